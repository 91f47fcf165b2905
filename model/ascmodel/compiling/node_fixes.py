"""Fixes for the findings that are about one node."""

from ascmodel.analysis.analysis import Analysis
from ascmodel.compiling.names import operand_names, unsafe_names
from ascmodel.compiling.rules.obstacle import Obstacle
from ascmodel.findings import Fix
from ascmodel.i18n import tr
from ascmodel.ir.draft import Draft
from ascmodel.ir.node import Node
from ascmodel.ops.families.broadcast import broadcast_to
from ascmodel.ops.reporting import node_fix


def fix_of_node(analysis: Analysis, obstacle: Obstacle) -> Fix | None:
    key, port, node = obstacle.node, obstacle.port, analysis.graph.nodes[obstacle.node]
    if port is not None:
        context = analysis.context(key)
        given = {} if obstacle.code == "scalar-input" else context.view(port).extents
        grown = {axis: size for axis, size in analysis.views(key)[0].extents.items() if given.get(axis) is not size}
        return broadcast_to(context, port, grown)
    if obstacle.code == "compile-name":
        if name := unsafe_names(analysis.graph.nodes).get(key):
            return node_fix(tr("Rename it"), lambda draft, key: draft.update(key, name=name))
        return node_fix(tr("Rename the Loads"), _order_operands)
    if obstacle.code == "compile-gather-attribute":
        attrs = {**node.attrs, "negative_index_support": False}
        return node_fix(tr("Say that no index is negative"), lambda draft, key: draft.update(key, attrs=attrs))
    if obstacle.code == "compile-gather-axis":
        context = analysis.context(key)
        attrs = {**node.attrs, "axis": context.whole("axis") + len(context.view().axes)}
        return node_fix(tr("Count the axis from the front"), lambda draft, key: draft.update(key, attrs=attrs))
    if obstacle.code == "compile-clip-single":
        value, _, high = (bool(each and analysis.spec(each.node).family.is_scalar) for each in node.inputs)
        return None if value and high else node_fix(tr("Use Minimum and Maximum"), _clip_in_two_steps)
    if obstacle.code == "compile-op" and node.op == "Square":
        return node_fix(tr("Use Mul"), lambda draft, key: draft.update(key, op="Mul", inputs=node.inputs * 2))
    if obstacle.code == "compile-op":
        return node_fix(tr("Delete it"), lambda draft, key: draft.bypass(key, draft[key].inputs[0]))
    return None


def _order_operands(draft: Draft, _: int) -> None:
    for key, name in operand_names(draft.all_nodes()).items():
        draft.update(key, name=name)


def _clip_in_two_steps(draft: Draft, key: int) -> None:
    value, low, high = draft[key].inputs
    draft.update(key, op="Maximum", inputs=(value, low))
    draft.insert(key, 0, Node("minimum", "Minimum", (value, high)))
