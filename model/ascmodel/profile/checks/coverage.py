"""Does every kernel have exactly one owner?"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.names import some
from ascmodel.profile.checks.annotated import lacking_shapes
from ascmodel.profile.checks.reporter import ERROR, WARNING, Reporter
from ascmodel.profile.config import Outline
from ascmodel.profile.kernels.kinds import NAMES, is_listed, is_relative
from ascmodel.profile.kernels.step import ProfileStep
from ascmodel.profile.parts.breakdown import Breakdown

_SAMPLE = 20
_report = Reporter(2, "coverage")


class Claims:
    """Who lists which kernel."""

    def __init__(self, breakdown: Breakdown) -> None:
        view, self._step = breakdown.outline, breakdown.step
        stages = [(placed.path, placed.node.own) for root in view.stage_roots() for placed in root.walk()]
        self._lists: dict[str, Sequence[tuple[str, Sequence[int]]]] = {
            "model_mapped": [*((f"trace_instances/{i.instance_id}", i.kernels) for i in view.trace_instances), *stages],
            "runtime_mapped": [
                (placed.path, placed.node.own) for root in view.runtime_roots() for placed in root.walk()
            ],
            "excluded": [("excluded_profiler_ops", entry.op_indices) for entry in view.excluded_profiler_ops],
            "unmapped": [("unmapped_ops", entry.op_indices) for entry in view.unmapped_ops],
        }
        listed = {key: list(chain.from_iterable(k for _, k in owners)) for key, owners in self._lists.items()}
        self.claimed = {key: set(kernels) for key, kernels in listed.items()}
        counts = Counter(chain(*listed.values()))
        existing = range(len(self._step))
        self.missing = [kernel for kernel in existing if kernel not in counts]
        self.duplicate = sorted(kernel for kernel, count in counts.items() if count > 1)
        self.out_of_range = sorted(counts.keys() - existing)

    def owners(self, kernel: int) -> list[str]:
        return [path for path, kernels in chain(*self._lists.values()) for _ in range(kernels.count(kernel))]

    def summary(self) -> dict[str, Any]:
        """With the keys of perf-breakdown's generation 2."""
        total, claimed = len(self._step), self.claimed
        exact = self._step.existing(claimed["model_mapped"] | claimed["runtime_mapped"] | claimed["excluded"])
        wrong = {"duplicate": self.duplicate, "out_of_range": self.out_of_range, "missing": self.missing}
        return {
            "total_ops": total,
            **{key: len(kernels) for key, kernels in claimed.items()},
            **{key: len(kernels) for key, kernels in wrong.items()},
            "exact_coverage_pct": round(100 * len(exact) / total, 2),
            **{f"{key}_sample": kernels[:_SAMPLE] for key, kernels in wrong.items()},
            "unmapped_sample": sorted(claimed["unmapped"])[:_SAMPLE],
        }

    def describe_missing(self, kernel: int) -> str:
        return tr("Kernel {index} ({kind}) has no owner.", index=kernel, kind=self._step.kinds[kernel])

    def describe_duplicate(self, kernel: int) -> str:
        return tr("Kernel {index} is listed more than once: {owners}.", index=kernel, owners=some(self.owners(kernel)))

    def describe_out_of_range(self, kernel: int) -> str:
        owner, last = self.owners(kernel)[0], len(self._step) - 1
        return tr("{owner} lists kernel {index}, but the step's last is {last}.", owner=owner, index=kernel, last=last)


def check(view: Outline, step: ProfileStep, claims: Claims, allow_unmapped: bool) -> Iterator[Finding]:
    yield from _report.each("C1", ERROR, claims.missing, claims.describe_missing)
    yield from _report.each("C2", ERROR, claims.duplicate, claims.describe_duplicate)
    yield from _report.each("C3", ERROR, claims.out_of_range, claims.describe_out_of_range)
    if unmapped := sorted(claims.claimed["unmapped"]):
        message = tr("{count} kernels are unmapped. A reason does not make an owner.", count=len(unmapped))
        yield _report("C4", WARNING if allow_unmapped else ERROR, "unmapped_ops", message, unmapped)
    yield from lacking_shapes(view, step, _report, "C5")
    excluded = step.existing(sorted(claims.claimed["excluded"]))
    yield from _report.each(
        "C6",
        ERROR,
        [kernel for kernel in excluded if kernel not in step.primaries and _does_model_work(step, kernel)],
        lambda kernel: tr(
            "Kernel {index} ({kind}) does the model's work and cannot be excluded.",
            index=kernel,
            kind=step.kinds[kernel],
        ),
    )
    for entry in view.excluded_profiler_ops:
        if not str(entry.evidence or "").strip():
            yield _report("C7", ERROR, "excluded_profiler_ops", tr("An exclusion gives no evidence."), entry.op_indices)


def _does_model_work(step: ProfileStep, kernel: int) -> bool:
    return any(
        is_listed(name)
        or is_relative(name)
        or name in NAMES.never_excluded
        or name.startswith(NAMES.never_excluded_prefixes)
        for name in (step.ops[kernel].partition("/")[0], step.kinds[kernel])
    )
