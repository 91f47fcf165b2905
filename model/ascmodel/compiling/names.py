"""Names that are safe in the kernel's C++, into which the compiler pastes them as they are."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from ascmodel.analysis.buffers import SIDES
from ascmodel.compiling.flow import MATMUL, kind_of
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Header
from ascmodel.ir.node import Node
from ascmodel.ir.rewrite import map_exprs
from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.symbols import symbol

_KEYWORDS = (
    "alignas alignof and asm auto bitand bitor bool break case catch char class compl const constexpr continue "
    "decltype default delete do double else enum explicit export extern false float for friend goto half if inline int "
    "long mutable namespace new noexcept not nullptr operator or private protected public register return short signed "
    "sizeof static struct switch template this throw true try typedef typeid typename union unsigned using virtual "
    r"void volatile while xor u?int\d+_t bfloat16_t size_t"
).replace(" ", "|")
_IN_KERNEL = re.compile(
    rf"{_KEYWORDS}|t|tpipe|gm_tiling_data|block_dim(_offset)?|workspace\d*|[qb]\d+(_(buf|size|reuse).*)?"
    r"|(global|local|tmp_buf)_\d+(_.*)?|.*_(axis|loop|actual|tail)_size"
)
_IN_TILING = re.compile(
    rf"{_KEYWORDS}|block_dim|corenum|ub_size|hbm_size|tiling(_key|_data)?|res_limit|config_file|topn|blockDim"
    r"|workspace(\d+|s|Size)|[qb]\d+_size"
)
_IN_LOOPS = re.compile(rf"{_KEYWORDS}|t|tpipe|block_dim")
_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9_]*")


class SafeNames(NamedTuple):
    """New names for what needs one."""

    nodes: dict[int, str]
    axes: dict[str, str]
    symbols: dict[str, str]
    graph: str | None


def safe_names(graph: Graph) -> SafeNames:
    header = graph.header
    axes = _renamed([axis.name for axis in header.axes], "axis", lambda name: _is_plain(name, _IN_LOOPS))
    symbols = _renamed(header.symbols, "n", lambda name: _is_plain(name, _IN_TILING))
    is_named = bool(_as_compiled(header.name)) and not re.fullmatch(_KEYWORDS, header.name)
    return SafeNames(
        unsafe_names(graph.nodes) | operand_names(graph.nodes), axes, symbols, None if is_named else "kernel"
    )


def unsafe_names(nodes: Mapping[int, Node]) -> dict[int, str]:
    """Inputs and outputs become the kernel's parameters."""
    seen: set[str] = set()
    unsafe = []
    for key, node in sorted(item for item in nodes.items() if item[1].op in SIDES):
        name = _as_compiled(node.name)
        if not name or name in seen or name in CATALOGUE or _IN_KERNEL.fullmatch(name):
            unsafe.append(key)
        seen.add(name)
    taken = {_as_compiled(node.name) for node in nodes.values()} if unsafe else set()
    return {
        key: _free_name(nodes[key].name, "input" if nodes[key].op != "Output" else "output", taken) for key in unsafe
    }


def operand_names(nodes: Mapping[int, Node]) -> dict[int, str]:
    """The kernel passes the operands of a MatMul in the order of their Loads' names, whichever ports they feed."""
    renamed: dict[int, str] = {}
    for product in (node for node in nodes.values() if kind_of(node.op) is MATMUL):
        loads = {source.node: nodes[source.node].name for source in product.inputs if source}
        if list(loads.values()) != sorted(loads.values()):
            taken = {node.name for node in nodes.values()}
            renamed |= {key: _free_name(f"operand{port + 1}", "load", taken) for port, key in enumerate(loads)}
    return renamed


def with_safe_names(spelled: Graph, names: SafeNames) -> Graph:
    nodes = {key: replace(node, name=names.nodes.get(key, node.name)) for key, node in spelled.nodes.items()}
    axes = tuple(replace(axis, name=names.axes.get(axis.name, axis.name)) for axis in spelled.header.axes)
    header: Header = replace(spelled.header, name=names.graph or spelled.name, axes=axes)
    if values := {old: symbol(new) for old, new in names.symbols.items()}:
        header, nodes = map_exprs((header, nodes), lambda size: size.substitute(values))
    return Graph(header, nodes, spelled.positions, spelled.notes)


@lru_cache(maxsize=4096)
def _as_compiled(name: str) -> str:
    """Each run of other characters than ASCII letters and digits becomes one underscore."""
    return re.sub(r"[^A-Za-z0-9]+", "_", name).removeprefix("_")


def _is_plain(name: str, reserved: re.Pattern[str]) -> bool:
    return bool(_PLAIN.fullmatch(name)) and not reserved.fullmatch(name)


def _renamed(names: Iterable[str], kind: str, is_safe: Callable[[str], bool]) -> dict[str, str]:
    taken = set(names)
    return {name: _free_name(name, kind, taken) for name in sorted(taken) if not is_safe(name)}


def _free_name(name: str, kind: str, taken: set[str]) -> str:
    stem = _as_compiled(name).strip("_")
    stem = f"{stem}_{kind}" if stem[:1].isalpha() else f"{kind}{stem}"
    taken.add(free := next(each for number in count() if (each := f"{stem}{number or ''}") not in taken))
    return free
