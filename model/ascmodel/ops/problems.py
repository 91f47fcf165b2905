"""A finding before it is tied to a named node, and the mends that families offer."""

from collections.abc import Callable, Iterator, Sequence
from enum import Flag
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ascmodel.findings import Severity
from ascmodel.i18n import tr
from ascmodel.ir.draft import Draft
from ascmodel.ir.node import Node, Params, Source
from ascmodel.symbols import Expr, Verdict, assignments, compare, witness


class Doubt(Flag):
    """What a fault upstream has made unreliable. Problems that rest on it are withheld, so one fault is one finding."""

    NONE = 0
    UNPROVEN_SHAPE = 1
    """The doubt of a warning. It withholds no error, or a wrong graph would pass the check."""
    WRONG_SHAPE = 2
    SHAPE = 3
    DTYPE = 4
    ALL = 7


class Mend(Struct, frozen=True):
    title: str
    act: Callable[[Draft, int], object]


class Problem(Struct, frozen=True):
    code: str
    severity: Severity
    message: str
    port: int | None = None
    mend: Mend | None = None
    rests_on: Doubt = Doubt.NONE
    spreads: bool = True
    """False where the node's own view stays reliable."""

    @property
    def doubt(self) -> Doubt:
        """The doubt that it raises, which is also the least that explains it."""
        return self.rests_on if self.severity is Severity.ERROR else self.rests_on & ~Doubt.WRONG_SHAPE

    def at(self, port: int | None, mend: Mend | None = None) -> "Problem":
        return replace(self, port=port, mend=mend)


def shape_error(code: str, message: str, port: int | None = None, mend: Mend | None = None) -> Problem:
    return Problem(code, Severity.ERROR, message, port, mend, Doubt.SHAPE)


def unequal(code: str, left: Expr, right: Expr, message: str) -> Iterator[Problem]:
    """An error if two sizes provably differ, and a warning with a witness if they may."""
    verdict = Verdict.EQUAL if left is right else compare(left, right)
    if verdict is Verdict.DIFFERENT:
        yield shape_error(code, message)
    elif verdict is Verdict.UNKNOWN:
        sizes = witness(left, right)
        note = tr("They differ at {sizes}.", sizes=assignments(sizes)) if sizes else tr("They may differ.")
        yield Problem(code, Severity.WARNING, f"{message} {note}", rests_on=Doubt.SHAPE)


def listed(values: Sequence[object]) -> str:
    return f"[{', '.join(map(str, values))}]"


def insert(op: str, port: int, *, shared: bool = False, **params: Any) -> Mend:
    """A `shared` node serves every input that has the same source."""
    node = Node(op.lower(), op, params=Params(**params))

    def act(draft: Draft, node_id: int) -> None:
        sources = draft[node_id].inputs
        new = Source(draft.insert(node_id, port, node))
        if shared:
            draft.update(node_id, inputs=tuple(new if source == sources[port] else source for source in sources))

    return Mend(tr("Insert a {op}", op=op), act)


def release(port: int, *fields: str) -> Mend:
    def act(draft: Draft, node_id: int) -> None:
        pins = list(draft[node_id].pins)
        pins[port] = replace(pins[port], **dict.fromkeys(fields))
        draft.update(node_id, pins=tuple(pins))

    return Mend(tr("Release the pin"), act)


def set_params(title: str, **fields: Any) -> Mend:
    def act(draft: Draft, node_id: int) -> None:
        draft.update(node_id, params=replace(draft[node_id].params, **fields))

    return Mend(title, act)
