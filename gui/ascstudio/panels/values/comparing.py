"""A device's outputs beside those of a run."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ascmodel.i18n import tr
from ascmodel.ops.reporting import listed

if TYPE_CHECKING:
    from ascmodel.execution.run.expected import OutputCheck
    from ascmodel.execution.run.inspection import Inspection


def compare(inspection: "Inspection", paths: Sequence[str]) -> None:
    """Each output's sheet takes its check."""
    from ascmodel.execution.run.expected import check_outputs, read_expected

    checks = check_outputs(inspection.run, read_expected(paths)) if paths and inspection.run.is_complete else []
    by_name = {check.name: check for check in checks}
    for row in inspection.rows:
        if row.sheet and row.sheet.buffer:
            row.sheet.check = by_name.get(row.sheet.buffer)


def checks_of(inspection: "Inspection") -> "list[OutputCheck]":
    checks = (row.sheet.check for row in inspection.rows if row.sheet)
    return list({check.name: check for check in checks if check}.values())


def verdict(checks: "Sequence[OutputCheck]") -> tuple[str, str]:
    """A sentence and its tone."""
    if wrong := [check.node for check in checks if check.outside]:
        return tr(
            "The device's output differs in {names}. The heat map shows where, in red.", names=", ".join(wrong)
        ), "error"
    if all_nan := [check.node for check in checks if check.is_all_nan]:
        return tr("Nothing is proved for {names}: both give only NaN.", names=", ".join(all_nan)), "warning"
    return tr("The device's output agrees in {names}.", names=", ".join(check.node for check in checks)), "good"


def figures(check: "OutputCheck") -> str:
    sentence = tr(
        "{outside} of {count} outside the tolerance. Largest error {absolute}, relative {relative}. Cosine {cosine}.",
        outside=check.outside,
        count=check.elements,
        absolute=f"{check.max_abs_error:.3g}",
        relative=f"{check.max_rel_error:.3g}",
        cosine="–" if check.cosine is None else f"{check.cosine:.6f}",
    )
    worst = "; ".join(f"{listed(each.position)} {each.ours:.4g} → {each.theirs:.4g}" for each in check.worst[:3])
    return f"{sentence} {tr('Worst: {elements}', elements=worst)}" if worst else sentence
