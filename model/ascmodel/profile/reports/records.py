"""The JSON form. Times are microseconds, and null where they are withheld."""

from typing import TYPE_CHECKING, Any

from ascmodel.profile.analysis import StepAnalysis
from ascmodel.profile.parts.breakdown import Part
from ascmodel.profile.timing.metrics import Figures, Times
from ascmodel.profile.units import microseconds

if TYPE_CHECKING:
    from ascmodel.profile.comparison import StepComparison, TimeChange

Record = dict[str, Any]

_FIGURES = ("wall", "busy", "kernel_sum", "total_cost", "bubble")


def _times(times: Times) -> Record:
    return {
        "kernel_count": times.kernel_count,
        **{f"{name}_us": microseconds(getattr(times, name)) for name in _FIGURES},
    }


def node_record(part: Part, figures: Figures) -> Record:
    spread = figures.spread
    return {
        "path": part.path,
        "name": part.name,
        "depth": part.depth,
        "section": part.section,
        "instances": len(part.runs),
        **_times(figures.times),
        "share": figures.share,
        "min_us": spread and microseconds(spread.lowest),
        "median_us": spread and microseconds(spread.median),
        "max_us": spread and microseconds(spread.highest),
        "outliers": [part.labels[run] for run in spread.outliers] if spread else [],
        "diagnoses": [diagnosis.code for diagnosis in figures.diagnoses],
    }


def analysis_record(analysis: StepAnalysis) -> Record:
    return {
        "step": analysis.step.id,
        "steps": [step.id for step in analysis.capture.steps],
        **_times(analysis.totals),
        "detected": analysis.is_detected,
        "coverage": {"by_count": analysis.coverage.by_count, "by_time": analysis.coverage.by_time},
        "nodes": [node_record(part, figures) for part, figures in analysis.figures.items()],
        "kernel_types": [
            {"type": kind, "kernel_count": count, "kernel_sum_us": microseconds(total)}
            for kind, count, total in analysis.kinds
        ],
    }


def _change(change: "TimeChange") -> Record:
    before, after = (
        {
            "kernel_count": side.kernel_count,
            "time_us": microseconds(change.time(side)),
            "kernel_time_us": microseconds(side.kernel_time),
            "idle_time_us": microseconds(side.idle_time),
        }
        for side in (change.before, change.after)
    )
    return {
        "before": before,
        "after": after,
        "delta_us": microseconds(change.growth),
        "kernel_delta_us": microseconds(change.kernel_growth),
        "idle_delta_us": microseconds(change.idle_growth),
        "cause": change.cause or None,
    }


def comparison_record(comparison: "StepComparison") -> Record:
    return {
        "steps": [comparison.before_step, comparison.after_step],
        "verdict": comparison.verdict,
        "alike": comparison.is_alike,
        **_change(comparison.total),
        "nodes": [{"path": change.name, **_change(change)} for change in comparison.nodes],
        "kernel_types": [{"type": change.name, **_change(change)} for change in comparison.kinds],
    }
