"""What stands to the right of `=` in a text dump."""

import re
from collections import Counter
from collections.abc import Sequence

from ascmodel.errors import InputError
from ascmodel.formats.assembly import NamedWire
from ascmodel.formats.graphdef.attributes import read_attrs
from ascmodel.formats.graphdef.fields import FlatFields, prefixed
from ascmodel.formats.graphdef.scalars import read_scalar
from ascmodel.formats.graphdef.schema import API_UNIT
from ascmodel.formats.graphdef.textproto import parse, quote
from ascmodel.i18n import tr
from ascmodel.ir.enums import ALLOC_BUFFER, ALLOC_QUEUE, enum_names
from ascmodel.ir.node import AttrValue
from ascmodel.symbols import Expr, parse_wire

_WIRE = re.compile(r"(?:, )|(.*?)\.y(?:\[(\d{1,9})\])?(?:, |\Z)")
_ATTR_NAME = re.compile(r'"(?>(?:[^"\\]|\\.)*)"?|\.([A-Za-z_]\w*+) = ')
_CONDITIONS, _UNITS, _POSITIONS = (
    tuple(map(str.lower, enum_names(path))) for path in ("sched.exec_condition", "api.unit", "outputs.mem.position")
)
_MEMORY = {
    "tensor_id": "mem.tensor_id",
    "reuse_id": "mem.reuse_id",
    "que_id": "que.id",
    "depth": "que.depth",
    "buf_num": "que.buf_num",
    "buf_id": "buf.id",
}


class AxisNames:
    """A dump calls axes by name, where a graph has ids."""

    def __init__(self) -> None:
        self._ids: dict[str, list[int]] = {}
        self._missing = 0

    def add(self, name: str, axis_id: int) -> None:
        self._ids.setdefault(name, []).append(axis_id)
        self._missing = max(self._missing, axis_id + 1)

    def repeated(self) -> list[str]:
        return [name for name, ids in self._ids.items() if len(ids) > 1]

    def ids(self, text: str) -> tuple[int, ...]:
        return self._resolve(items(text, "{}"))

    def scheduling(self, key: str, text: str) -> FlatFields:
        """A line's entries for `Node.kept`."""
        if key == "loop_axis":
            return {} if text == "-1" else {"sched.loop_axis": self._resolve([text])[0]}
        if key == "exec_condition":
            return _unless(0, "sched.exec_condition", _number_of(text, _CONDITIONS, len(_CONDITIONS) - 1))
        if key == "api.unit":
            return _unless(API_UNIT, key, _number_of(text, _UNITS, API_UNIT))
        if key in ("vectorized", "vectorized_strides"):
            pairs = [item.partition(":") for item in items(text, "{}")]
            axes, strides = self._resolve([pair[0] for pair in pairs]), tuple(parse_wire(pair[2]) for pair in pairs)
            return {"vectorized_axis": axes, "vectorized_strides": strides} if pairs else {}
        if key == "tmp_buf":
            buffers = (prefixed(f"tmp_buffers.{at}", _buffer(item)) for at, item in enumerate(items(text, "{}")))
            return {path: value for buffer in buffers for path, value in buffer.items()}
        return _memory(text) if key == "mem" else {key.replace(".", "_"): quote(text)}

    def _resolve(self, names: Sequence[str]) -> tuple[int, ...]:
        """A name that no axis has gets an id that none has, which the checks then report."""
        seen: Counter[str] = Counter()
        found = []
        for name in names:
            ids = self._ids.get(name, [self._missing])
            found.append(ids[min(seen[name], len(ids) - 1)])
            seen[name] += 1
        return tuple(found)


def items(text: str, brackets: str) -> list[str]:
    """A list in brackets, split at the commas outside any inner ones."""
    found, pending, depth = [], [], 0
    for piece in _inside(text, brackets).split(","):
        pending.append(piece)
        depth += piece.count("(") + piece.count("{") - piece.count(")") - piece.count("}")
        if not depth:
            found.append(",".join(pending).strip())
            pending = []
    if pending:
        raise _malformed(text)
    return found if found[-1] else found[:-1]


def exprs(text: str) -> tuple[Expr, ...]:
    return tuple(map(parse_wire, items(text, "()")))


def wires(text: str) -> list[NamedWire]:
    """Names are not quoted and may hold commas, so each ends at its `.y`."""
    body = _inside(text, "{}") if text.endswith("}") else text
    found, at = [], 0
    while at < len(body):
        if not (match := _WIRE.match(body, at)):
            raise _malformed(text)
        found.append((match[1] or "", int(match[2] or 0)))
        at = match.end()
    return found + [("", 0)] * body.endswith(", ")


def attrs(key: str, text: str) -> tuple[dict[str, AttrValue], dict[str, AttrValue]]:
    """`ir_attr.index` with `i: 0`, or `ir_attr` with `{.axis = i: 1.index = i: 0}`."""
    if key == "ir_attr":
        body = _inside(text, "{}")
        names = [match for match in _ATTR_NAME.finditer(body) if match[1]]
        ends = [*(match.start() for match in names[1:]), len(body)]
        pairs = [(match[1], body[match.end() : end]) for match, end in zip(names, ends, strict=False)]
    else:
        pairs = [(key.removeprefix("ir_attr."), text)]
    return read_attrs(tuple(("attr", (("key", quote(name)), ("value", parse(value)))) for name, value in pairs))


def _buffer(text: str) -> FlatFields:
    stated = _settings(text, "{}")
    return {
        "buf_desc.size": parse_wire(stated.get("size", "")),
        **_unless(-1, "buf_desc.life_time_axis_id", read_scalar("life_cycle", "int", stated.get("life_cycle") or "-1")),
        **_unless(0, "id", read_scalar("id", "int", stated.get("id") or stated.get("buf_id") or "0")),
    }


def _memory(text: str) -> FlatFields:
    hardware, bracket, rest = text.partition("[")
    stated = _settings(bracket + rest, "[]")
    fields = {path: read_scalar(key, "int", stated[key]) for key, path in _MEMORY.items() if key in stated}
    return {
        **{path: value for path, value in fields.items() if value != -1 and (value or path != "mem.reuse_id")},
        **_unless(
            0, "mem.alloc_type", ALLOC_QUEUE if "que_id" in stated else ALLOC_BUFFER if "buf_id" in stated else 0
        ),
        **_unless(0, "mem.position", _number_of(stated.get("pos", "GM"), _POSITIONS, len(_POSITIONS))),
        **_unless(0, "mem.hardware", int(hardware == "UB")),
    }


def _settings(text: str, brackets: str) -> dict[str, str]:
    return {key: value for key, _, value in (item.partition("=") for item in items(text, brackets))}


def _number_of(word: str, words: Sequence[str], otherwise: int) -> int:
    return words.index(word.lower()) if word.lower() in words else otherwise


def _unless(usual: int, path: str, value: int) -> FlatFields:
    return {} if value == usual else {path: value}


def _inside(text: str, brackets: str) -> str:
    if text[:1] + text[-1:] != brackets:
        raise _malformed(text)
    return text[1:-1]


def _malformed(text: str) -> InputError:
    return InputError(tr("This list is not complete: {text}", text=text[:60]))
