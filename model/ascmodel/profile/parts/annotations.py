"""`shape_semantic`: which kernels lack it, and drafts from the shapes that were recorded."""

from collections.abc import Iterator
from typing import NamedTuple

from ascmodel.profile.columns import distinct_rows, packed
from ascmodel.profile.config import Annotation, Outline, PlacedNode, at, copied, outline
from ascmodel.profile.kernels.kinds import NAMES, is_listed, is_relative
from ascmodel.profile.kernels.step import KernelShape, ProfileStep
from ascmodel.profile.setup import Config


class MissingShape(NamedTuple):
    placed: PlacedNode
    kernel: int | None
    name: str
    entry: int | None
    """The position in the node's `kernels`, if it has an entry."""

    @property
    def path(self) -> str:
        return entry_path(self.placed, self.kernel)


def entry_path(placed: PlacedNode, kernel: int | None) -> str:
    return f"{placed.path}/kernels[index={'?' if kernel is None else kernel}]"


def short_name(annotation: Annotation) -> str:
    return annotation.name.rpartition("/")[2]


def gaps(view: Outline, step: ProfileStep) -> Iterator[MissingShape]:
    """Entries without a shape, and kernels that should have an entry and have none."""
    pairs = step.table["op", "kind"]
    firsts, numbers = distinct_rows(pairs)
    names, codes = [_telling_name(op or "", kind or "") for op, kind in pairs[firsts].rows()], packed(numbers)
    for placed in view.placed_nodes():
        for position, annotation in enumerate(placed.node.kernels):
            if not annotation.shape_semantic:
                known = step.existing(() if annotation.index is None else [annotation.index])
                name = short_name(annotation) or "".join(names[codes[k]] for k in known)
                yield MissingShape(placed, annotation.index, name, position)
    annotated = {annotation.index for placed in view.placed_nodes() for annotation in placed.node.kernels}
    for placed in view.placed_nodes():
        for kernel in step.existing(dict.fromkeys(placed.node.own)):
            name = names[codes[kernel]]
            if name and kernel not in annotated and kernel not in step.primaries:
                yield MissingShape(placed, kernel, name, None)


def misnamed(view: Outline, step: ProfileStep) -> int:
    """How many entries name another kernel than the one at their index."""
    entries = [entry for placed in view.placed_nodes() for entry in placed.node.kernels if entry.name]
    return sum(
        short_name(entry) not in (step.ops[at].rpartition("/")[2], step.kinds[at])
        for entry in entries
        for at in step.existing([] if entry.index is None else [entry.index])
    )


def _telling_name(op: str, kind: str) -> str:
    names = (op.rpartition("/")[2], kind)
    return next((name for test in (is_listed, is_relative) for name in names if test(name)), "")


def draft_shapes(config: Config, step: ProfileStep) -> Config:
    """Annotate each kernel that needs it with its recorded shapes. What is already written stays."""
    result = copied(config)
    drafts: dict[int, str] = {}
    for gap in gaps(outline(config), step):
        is_wanted = is_listed(gap.name) or is_relative(gap.name) or gap.name in NAMES.advised
        if gap.kernel is None or not is_wanted or not 0 <= gap.kernel < len(step):
            continue
        if (signature := step.signatures[gap.kernel]) not in drafts:
            drafts[signature] = describe(*step.shapes(gap.kernel))
        node = at(result, gap.placed.address)
        if gap.entry is None:
            entries = node["kernels"] = node.get("kernels") or []
            name, kind = step.ops[gap.kernel], step.kinds[gap.kernel]
            entries.append({"index": gap.kernel, "name": name, "semantic": kind, "shape_semantic": drafts[signature]})
        else:
            node["kernels"][gap.entry]["shape_semantic"] = drafts[signature]
    return result


def describe(inputs: list[KernelShape], outputs: list[KernelShape]) -> str:
    sides = [", ".join(str(list(shape)) for shape in side) for side in (inputs, outputs)]
    return " → ".join(sides).strip() if inputs or outputs else "shapes not recorded"
