"""The JSON form. Times are microseconds, and null where they are withheld."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ascmodel.profile.advice import Advice
from ascmodel.profile.analysis import StepAnalysis
from ascmodel.profile.fusion.chains import Chain
from ascmodel.profile.parts.breakdown import Part
from ascmodel.profile.reports.report import Record, advice_records, split_record
from ascmodel.profile.timing.bounds import KernelGroup
from ascmodel.profile.timing.metrics import Figures
from ascmodel.profile.timing.times import Times
from ascmodel.profile.units import microseconds

if TYPE_CHECKING:
    from ascmodel.profile.comparison import StepComparison, TimeChange

_FIGURES = ("wall", "busy", "kernel_sum", "total_cost")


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
        "bubble_us": microseconds(figures.bubble),
        "share": figures.share,
        "time_us": microseconds(round(figures.split.total)) if figures.split else None,
        **split_record(figures.split),
        "min_us": spread and microseconds(spread.lowest),
        "median_us": spread and microseconds(spread.median),
        "max_us": spread and microseconds(spread.highest),
        "outliers": [part.labels[run] for run in spread.outliers] if spread else [],
        "diagnoses": [diagnosis.code for diagnosis in figures.diagnoses],
    }


def _group_record(group: KernelGroup) -> Record:
    return {
        "type": group.kind,
        "inputs": group.inputs,
        "dtypes": group.dtypes,
        "core": group.core,
        "blocks": group.blocks,
        "kernel_count": len(group.kernels),
        "kernel_sum_us": microseconds(group.time),
        "bounds": group.bounds,
        "ratios": {pipe: round(ratio, 3) for pipe, ratio in group.ratios.items()},
        "tflops": group.speed and group.speed / 1e12,
        "of_peak": group.of_peak,
    }


def chain_record(chain: Chain) -> Record:
    return {
        "types": chain.kinds,
        "shape": chain.wiring.frame,
        "instances": chain.instance_count,
        "kernel_count": len(chain.kernels),
        "kernel_sum_us": microseconds(chain.time),
        "idle_us": microseconds(chain.idle),
        "saving_us": microseconds(chain.saving),
        "kernels": list(chain.kernels),
    }


def analysis_record(analysis: StepAnalysis, advice: Sequence[Advice]) -> Record:
    split, capture, chip = analysis.split, analysis.capture, analysis.chip
    return {
        "step": analysis.step.id,
        "steps": [step.id for step in analysis.capture.steps],
        **_times(analysis.totals),
        "bubble_us": microseconds(split.idle) if split else None,
        **split_record(split),
        "host_idle_us": microseconds(split.host_idle) if split and analysis.step.knows_launches else None,
        "expert_exchange_us": microseconds(split.exchange) if split else None,
        "rank": capture.rank,
        "device": capture.device,
        "devices": capture.devices,
        "chip": chip and {"cores": chip.cores, "megahertz": chip.megahertz, "inferred": chip.is_inferred},
        "advice": advice_records(advice),
        "detected": analysis.is_detected,
        "coverage": {"by_count": analysis.coverage.by_count, "by_time": analysis.coverage.by_time},
        "nodes": [node_record(part, figures) for part, figures in analysis.figures.items()],
        "kernel_types": [
            {"type": kind, "kernel_count": count, "kernel_sum_us": microseconds(total)}
            for kind, count, total in analysis.kinds
        ],
        "kernel_groups": list(map(_group_record, analysis.groups)),
        "layers": [
            {"name": layer.name, "kernel_count": len(layer.kernels), **split_record(layer.split)}
            for layer in analysis.layers
        ],
        "chains": list(map(chain_record, analysis.chains)),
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
        "exposed_delta_us": None
        if change.idle_growth is None
        else microseconds(change.after.exposed - change.before.exposed),
        "cause": change.cause or None,
    }


def comparison_record(comparison: "StepComparison", advice: Sequence[Advice]) -> Record:
    return {
        "steps": [comparison.before_step, comparison.after_step],
        "verdict": comparison.verdict,
        "alike": comparison.is_alike,
        "notes": comparison.notes[1:],
        "advice": advice_records(advice),
        **_change(comparison.total),
        "nodes": [{"path": change.name, **_change(change)} for change in comparison.nodes],
        "kernel_types": [{"type": change.name, **_change(change)} for change in comparison.kinds],
    }
