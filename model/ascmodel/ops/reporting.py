"""Findings and fixes that many families share. They name no node: the analysis adds that."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from ascmodel.findings import Aspect, Finding, Fix, Place, Severity
from ascmodel.i18n import tr
from ascmodel.ir.draft import Draft
from ascmodel.ir.node import Node, Params, Source
from ascmodel.symbols import Expr, Verdict, assignments, compare, witness

NOT_RUNNABLE = "not-runnable"


class NoValue(Exception):
    """Stops the evaluation of a node. The finding says why."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.finding = Finding(code, Severity.ERROR, message)


def unknown_meaning(op: str) -> NoValue:
    return NoValue(NOT_RUNNABLE, tr("What {op} computes is not established, so it cannot be run.", op=op))


def mismatch(given: tuple[int, ...], wanted: tuple[int, ...]) -> NoValue:
    message = tr("At these sizes it gets {given} where it needs {wanted}.", given=listed(given), wanted=listed(wanted))
    return NoValue("run-shape", message)


def node_fix(title: str, act: Callable[[Draft, int], object]) -> Fix:
    return Fix(title, act, "node")


def shape_error(code: str, message: str, port: int | None = None, fix: Fix | None = None) -> Finding:
    return Finding(code, Severity.ERROR, message, Place(port=port), fix, Aspect.SHAPE)


def unequal(code: str, left: Expr, right: Expr, message: str) -> Iterator[Finding]:
    """An error if two sizes provably differ, and a warning with a witness if they may."""
    verdict = Verdict.EQUAL if left is right else compare(left, right)
    if verdict is Verdict.DIFFERENT:
        yield shape_error(code, message)
    elif verdict is Verdict.UNKNOWN:
        sizes = witness(left, right)
        note = tr("They differ at {sizes}.", sizes=assignments(sizes)) if sizes else tr("They may differ.")
        yield Finding(code, Severity.WARNING, f"{message} {note}", rests_on=Aspect.SHAPE)


def listed(values: Sequence[object]) -> str:
    return f"[{', '.join(map(str, values))}]"


def insert(op: str, port: int, *, shared: bool = False, **params: Any) -> Fix:
    """A `shared` node serves every input that has the same source."""
    node = Node(op.lower(), op, params=Params(**params))

    def act(draft: Draft, node_id: int) -> None:
        sources = draft[node_id].inputs
        new = Source(draft.insert(node_id, port, node))
        if shared:
            draft.update(node_id, inputs=tuple(new if source == sources[port] else source for source in sources))

    return node_fix(tr("Insert a {op}", op=op), act)


def release(port: int, *fields: str) -> Fix:
    def act(draft: Draft, node_id: int) -> None:
        pins = list(draft[node_id].pins)
        pins[port] = replace(pins[port], **dict.fromkeys(fields))
        draft.update(node_id, pins=tuple(pins))

    return node_fix(tr("Release the pin"), act)


def set_params(title: str, **fields: Any) -> Fix:
    def act(draft: Draft, node_id: int) -> None:
        draft.update(node_id, params=replace(draft[node_id].params, **fields))

    return node_fix(title, act)
