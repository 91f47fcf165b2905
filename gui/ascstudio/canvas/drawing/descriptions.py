"""What a tooltip says about a node, and a tag about an axis."""

from ascmodel.analysis.analysis import Analysis
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import dtype_name
from ascmodel.ops.reporting import listed
from ascstudio.canvas.drawing.card_text import view_table
from ascstudio.shown_findings import findings_at
from ascstudio.theme import SEVERITY_SIGNS

_MOST_LISTED = 8


def axis_roles(analysis: Analysis, axis: int) -> dict[int, str]:
    """The nodes that do something to the axis, and what."""
    roles, name = {}, analysis.graph.header.axis_name(axis)
    for node_id in analysis.graph.nodes:
        if (family := analysis.spec(node_id).family).role and axis in family.role_axes(analysis.context(node_id)):
            roles[node_id] = tr(family.role, axis=name)
    return roles


def describe_node(analysis: Analysis, node_id: int) -> list[str]:
    node, hint = analysis.graph.nodes[node_id], analysis.spec(node_id).hint
    lines = [f"{node.op}  {node.name}", hint]
    for port in range(min(len(analysis.views(node_id)), _MOST_LISTED)):
        lines += describe_view(analysis, node_id, port)
    if node.inner is not None:
        lines.append(tr("Double-click to open"))
    if node.is_pinned:
        lines.append(tr("Underlined values are pinned by hand. Release them in the inspector."))
    return lines + describe_findings(analysis, node_id)


def describe_view(analysis: Analysis, node_id: int, port: int) -> list[str]:
    header, views = analysis.graph.header, analysis.views(node_id)
    if header.fused or port >= len(views):
        return []
    columns = view_table(header, views[port]).columns
    axes, repeats, strides = (
        listed([f"{cell.text} = {cell.number}" if cell.number else cell.text for cell in (c[row] for c in columns)])
        for row in range(3)
    )
    return [
        tr("{dtype} on the axes {axes}", dtype=dtype_name(views[port].dtype), axes=axes),
        tr("Repeats {values}", values=repeats),
        tr("Strides {values}", values=strides),
    ]


def describe_findings(analysis: Analysis, node_id: int, port: int | None = None) -> list[str]:
    findings = [finding for finding in findings_at(analysis, node_id) if port in (None, finding.place.port)]
    return [f"{SEVERITY_SIGNS[finding.severity]} {finding.message}" for finding in findings[:_MOST_LISTED]]
