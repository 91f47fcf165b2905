"""What lies outside the layers, named by what it does."""

import re
from functools import lru_cache
from itertools import chain, groupby
from typing import NamedTuple

import polars as pl

from ascmodel.profile.columns import filled, flags, integers, keys_of
from ascmodel.profile.detect.gradients import overlapped_gradient_sums
from ascmodel.profile.detect.layers import Kernels, is_cut_from
from ascmodel.profile.detect.named import layer_kernels
from ascmodel.profile.kernels.kinds import HEAVY, family, is_backward
from ascmodel.profile.kernels.runs import Runs
from ascmodel.profile.kernels.step import ProfileStep
from ascmodel.profile.setup import Config

CUT_OFF = "cut_off_layer"
_MEANINGS = {
    "kernels": "All kernels: no layer repeats",
    "preparation": "Kernels before the layers, such as masks and rotary tables",
    "embedding": "Kernels before the layers, with the embedding",
    "prediction_input": "The input of a prediction layer",
    "hoisted": "Work of the layers that the compiler moved out of them",
    "between_layers": "Kernels between layers",
    "after_layers": "Kernels after the layers",
    "head": "The output head",
    "sampling": "Choosing the next token",
    "loss": "The loss and its gradient",
    "head_backward": "The gradient of the output head",
    "input_backward": "The gradient of what comes before the layers",
    "pipeline_wait": "Sending to, or waiting for, another pipeline stage",
    "gradient_exchange": "Summing gradients across ranks",
    "optimizer": "Gradient clipping and the optimiser",
    "weight_exchange": "Gathering the updated weights",
    CUT_OFF: "A layer that the start or the end of the capture cuts short",
}
_COLLECTIVES = {"send": "send|rec(ei)?v", "sum": "reduce", "gather": "gather"}
_LOSS_KINDS = ("Exp", "Log")


class Stretch(NamedTuple):
    """Kernels outside the layers, and the first kernels of the layers around them."""

    before: int | None
    kernels: Kernels
    after: int | None
    look: int
    """Equal for stretches of the same kernels in the same order."""


def stretches(step: ProfileStep, runs: list[Kernels]) -> list[Stretch]:
    """A kernel that runs in the midst of a layer goes with the stretch before that layer."""
    order = step.in_time_order
    lasts = integers([step.primaries.get(run[-1], run[-1]) for run in runs])
    ending = filled(None, len(step)).scatter(lasts, integers([run[0] for run in runs]))[order]
    ends = ending.is_not_null().arg_true()
    bounds = pl.concat([integers([0]), ends, integers([len(order)])])
    free = Runs(order, bounds).keeping(~flags(len(step), Runs.of(runs).kernels)[order])
    looks = free.looks(keys_of(step.table["kind"][free.kernels]), step.table["communication"][free.kernels]).to_list()
    layers = ending[ends].to_list()
    return list(map(Stretch._make, zip([None, *layers], free.arrays(), [*layers, None], looks, strict=True)))


def other_parts(step: ProfileStep, kinds: dict[str, list[Kernels]], between: list[Stretch]) -> Config:
    """The `stages` of a config. Whatever does the same job is one part, with an instance for each time it does."""
    if not kinds:
        return {"kernels": _node("kernels", [range(len(step))], step)}
    layer_names = {run[0]: name for name, runs in kinds.items() for run in runs}
    is_training = any(is_backward(kind) or family(kind) == "optimizer" for kind in step.kinds.values)
    sums = overlapped_gradient_sums(step)
    hoisted = layer_kernels(step)
    apart = sums | hoisted
    known: dict[object, list[str]] = {}
    pieces: dict[str, list[Kernels]] = {}
    for before, kernels, after, look in between:
        if not kernels:
            continue
        earlier, later = (None if layer is None else layer_names[layer] for layer in (before, after))
        if (before is None or after is None) and _is_cut_off(step, kernels, kinds, lacks_start=before is None):
            labels = [CUT_OFF] * len(kernels)
        elif not (labels := known.get((earlier, later, look), [])):
            labels = known[earlier, later, look] = _labels(step, kernels, earlier, later, is_training)
        if apart and not apart.isdisjoint(kernels):
            labels = [
                "gradient_exchange" if kernel in sums else "hoisted" if kernel in hoisted else label
                for kernel, label in zip(kernels, labels, strict=True)
            ]
        jobs: dict[str, list[int]] = {}
        end = 0
        for label, alike in groupby(labels):
            start, end = end, end + len(list(alike))
            jobs.setdefault(label, []).extend(kernels[start:end])
        for label, members in jobs.items():
            pieces.setdefault(label, []).append(members)
    return {name: _node(name, runs, step) for name, runs in pieces.items()}


def _node(name: str, runs: list[Kernels], step: ProfileStep) -> Config:
    kernels = step.with_fragments(chain.from_iterable(runs))
    repeats = {"stage_indices": list(range(len(runs)))} if len(runs) > 1 else {}
    return {"name": name, "semantic": _MEANINGS[name], "op_indices": kernels, **repeats}


def _is_cut_off(step: ProfileStep, kernels: Kernels, kinds: dict[str, list[Kernels]], lacks_start: bool) -> bool:
    """An output head also begins as a layer does, with a norm and a projection."""
    is_more = sum(family(step.kinds[kernel]) in HEAVY for kernel in kernels) > 1
    return is_more and any(is_cut_from(step, kernels, runs[len(runs) // 2], lacks_start) for runs in kinds.values())


class _Labeller:
    """Names the job of each kernel of one stretch. A job lasts until the next begins."""

    def __init__(self, step: ProfileStep, kernels: Kernels, first_job: str) -> None:
        self.kinds = step.kinds.of(kernels)
        self.labels = [first_job] * len(kernels)
        self.roles = [_role(kind, step.communication[kernel]) for kind, kernel in zip(self.kinds, kernels, strict=True)]
        self.settled = 0
        """No later job can begin before this place."""

    def places(self, *roles: str, begin: int = 0) -> list[int]:
        return [at for at in range(begin, len(self.roles)) if self.roles[at] in roles]

    def begin(self, job: str, places: list[int]) -> None:
        for at in places[:1]:
            self.labels[at:] = [job] * (len(self.labels) - at)

    def head(self, is_training: bool, layers_follow: bool) -> None:
        if not (products := self.places("matmul")):
            return
        ends = self.places("sampling", "loss", begin=products[0])
        if layers_follow and not ends and not self.places("embedding", begin=products[0]):
            return
        self.begin("head", [0])
        self.settled = ends[-1] if ends else products[0]
        if ends:
            samples = not is_training and self.places("sampling") and "loss" not in map(family, self.kinds)
            after_head = max(at for at in products if at < ends[0]) + 1
            computing = [at for at in range(after_head, len(self.roles)) if self.roles[at] not in ("sum", "gather")]
            self.begin("sampling" if samples else "loss", computing)
            self.begin("head_backward", self.places("matmul", "gradient", begin=ends[0]) if is_training else [])

    def end_of_backward(self, layers_follow: bool) -> None:
        if gradients := self.places("gradient"):
            self.begin("input_backward", [0])
            self.settled = gradients[-1]
            self.begin("preparation", self.places("send", begin=self.settled) if layers_follow else [])

    def update(self) -> None:
        updates, gradients = self.places("optimizer"), self.places("gradient")
        end = updates[0] if updates else len(self.roles)
        sums = [at for at in self.places("sum") if at < end and self.labels[at] not in ("head", "loss")]
        done = max([self.settled, *(at for at in gradients if at < end)])
        if updates:
            self.begin("optimizer", [at for at in sums if at >= done] or [min(done + bool(done), end)])
            self.settled = updates[-1]
        for at in sums:
            self.labels[at] = "gradient_exchange"
        for at in self.places("gather", begin=min(end, *sums, len(self.roles))):
            self.labels[at] = "weight_exchange"


@lru_cache(maxsize=2**17)
def _role(kind: str, is_communication: bool) -> str:
    if is_communication:
        return next((role for role, pattern in _COLLECTIVES.items() if re.search(pattern, kind.lower())), "")
    if family(kind) == "loss" or kind in _LOSS_KINDS:
        return "loss"
    return "gradient" if is_backward(kind) else family(kind)


def _labels(step: ProfileStep, kernels: Kernels, before: str | None, after: str | None, is_training: bool) -> list[str]:
    """`before` and `after` name the layers around the stretch."""
    went_back, goes_on = "backward" in (before or ""), after is not None and "backward" not in after
    if before is None or (went_back and goes_on):
        first_job = "preparation"
    else:
        first_job = "between_layers" if after else "input_backward" if went_back else "after_layers"
    jobs = _Labeller(step, kernels, first_job)
    if went_back and (goes_on or not after):
        jobs.end_of_backward(goes_on)
    elif before and not went_back:
        jobs.head(is_training, goes_on)
    if is_training and (after is None or jobs.places("optimizer")):
        jobs.update()
    if goes_on and (embeddings := jobs.places("embedding", begin=jobs.settled)):
        job = "prediction_input" if "prediction" in (after or "") else "embedding"
        jobs.begin(job, embeddings if jobs.settled else [0])
    return ["pipeline_wait" if role == "send" else label for role, label in zip(jobs.roles, jobs.labels, strict=True)]
