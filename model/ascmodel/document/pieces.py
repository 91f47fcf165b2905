"""Ready-made groups of nodes, inserted as one edit."""

from msgspec import Struct
from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.document.authoring import Inlet, data_for, reads_buffers
from ascmodel.document.nodes import new_node, start
from ascmodel.i18n import mark, tr
from ascmodel.ir.dtypes import FLOAT32
from ascmodel.ir.graph import Edit, Graph, Point
from ascmodel.ir.header import Axis, Header
from ascmodel.ir.node import Params, Source
from ascmodel.layout.layers import lay_out
from ascmodel.layout.shapes import free_spot, shifted
from ascmodel.ops.catalogue import spec_of
from ascmodel.symbols import symbol

EPSILON = "1e-05"


class Piece(Struct, frozen=True):
    title: str
    steps: tuple[str, ...]
    """Each is a name, an op and its inputs. `<` is the piece's input; the last step is its output."""

    @property
    def reads(self) -> bool:
        return any("<" in step for step in self.steps)

    @property
    def feeds(self) -> bool:
        return self.steps[-1].split()[1] != "Output"


def _scaled_by_root_mean_square(value: str, mean: str) -> tuple[str, ...]:
    return (
        f"square Mul {value} {value}",
        f"{mean} Mean square",
        "epsilon Scalar",
        f"padded Add {mean} epsilon",
        "scale Rsqrt padded",
        "scale_wide Broadcast scale",
        f"normed Mul {value} scale_wide",
    )


PIECES = {
    "input": Piece(mark("Data + Load"), ("data Data", "load Load data")),
    "output": Piece(mark("Store + Output"), ("store Store <", "output Output store")),
    "softmax": Piece(
        mark("Softmax, step by step"),
        (
            "row_max Max <",
            "max_wide Broadcast row_max",
            "shifted Sub < max_wide",
            "exp Exp shifted",
            "row_total Sum exp",
            "total_wide Broadcast row_total",
            "ratio Div exp total_wide",
        ),
    ),
    "layer_norm": Piece(
        mark("Layer norm"),
        (
            "mean Mean <",
            "mean_wide Broadcast mean",
            "centred Sub < mean_wide",
            *_scaled_by_root_mean_square("centred", "variance"),
        ),
    ),
    "rms_norm": Piece(mark("RMS norm"), _scaled_by_root_mean_square("<", "mean_square")),
}


def insert_piece(
    analysis: Analysis, piece: Piece, position: Point, source: Source | None = None, inlet: Inlet | None = None
) -> Edit:
    """It works along the innermost axis. One that reads its input twice and has no `source` gets a Data and a Load."""
    draft, steps = start(analysis), piece.steps
    draft.header = header = _with_some_axes(draft.header)
    view = analysis.plain_views(source.node)[source.port] if source else None
    along = (view.axes if view and view.axes else header.loops)[-1:] or None
    if not source and piece.reads and piece.feeds:
        steps = (*PIECES["input"].steps, *(step.replace("<", "load") for step in steps))
    is_input = piece is PIECES["input"]
    if is_input and inlet and reads_buffers(analysis.spec(inlet.node)):
        steps = steps[:1]
    made: dict[str, Source | None] = {"<": source}
    for name, op, *inputs in map(str.split, steps):
        node = replace(new_node(analysis, op), name=name, inputs=tuple(made[each] for each in inputs))
        if op == "Data" and is_input and inlet:
            node = data_for(analysis, inlet)
        elif op == "Scalar":
            node = replace(node, attrs={"value": EPSILON}, params=Params(dtype=view.dtype if view else FLOAT32))
        elif spec_of(op).family.reduces or spec_of(op).family.expands:
            node = replace(node, params=Params(axes=along))
        made[name] = last = Source(draft.add(node))
    shape = lay_out(Graph(nodes={key: draft[key] for key in draft.nodes}))
    x, y = shape[last.node if inlet else min(shape)]
    shape = shifted(shape, (-x, -y))
    draft.positions.update(shifted(shape, free_spot(analysis.graph.positions.values(), position, shape.values())))
    if inlet:
        draft.wire(*inlet, last)
    return draft.edit(tr("Add {op}", op=tr(piece.title)))


def _with_some_axes(header: Header) -> Header:
    if header.axes or header.fused:
        return header
    axes = tuple(Axis(index, f"z{index}", symbol(f"s{index}")) for index in range(2))
    size_vars = tuple(dict.fromkeys((*header.size_vars, *(axis.size for axis in axes))))
    return replace(header, axes=axes, loops=(0, 1), size_vars=size_vars)
