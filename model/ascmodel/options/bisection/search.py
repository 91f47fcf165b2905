"""Which passes to turn off next, and what the answers so far prove.

Halving finds one pass that must be off. That pass is then tried alone, and if the model is still bad the search goes
on among the others that were off beside it. This assumes that turning more passes off never makes a good model bad.
"""

import math
import random
from collections.abc import Generator, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ascmodel.i18n import mark, tr
from ascmodel.options.settings import Bisection, BisectTrial, TrialAnswer

MOST_SKIPS = 12
"""In a row, before the search gives up."""

BisectStatus = Literal["found", "not-bad", "not-cured", "skipped"]
_SENTENCES: dict[BisectStatus, str] = {
    "found": mark("The model is good with these passes off, and needs each of them off: {culprits}."),
    "not-bad": mark("The model is good with every pass on, so there is nothing to search for."),
    "not-cured": mark("The model is still bad with every candidate off, so the cause lies elsewhere."),
    "skipped": mark("Skipped trials stopped the search."),
}


class NextTrial(NamedTuple):
    off: tuple[str, ...]
    left: int
    """At most, this one included, if none is skipped and there is no further culprit."""
    culprits: tuple[str, ...] = ()
    """Those found so far."""


class BisectOutcome(NamedTuple):
    status: BisectStatus
    culprits: tuple[str, ...] = ()
    suspects: tuple[str, ...] = ()
    """What skipped trials left undecided."""

    def __str__(self) -> str:
        sentences = [tr(_SENTENCES[self.status], culprits=", ".join(self.culprits))]
        if self.culprits and self.status != "found":
            sentences.append(tr("Culprits so far: {names}.", names=", ".join(self.culprits)))
        if self.suspects:
            sentences.append(tr("Passes that are not yet cleared: {count}.", count=len(self.suspects)))
        return " ".join(sentences)


def next_step(bisection: Bisection) -> NextTrial | BisectOutcome:
    """The search is replayed, so the answers are all the state that there is."""
    answers = {frozenset(trial.off): trial.answer for trial in bisection.trials}
    search = _search(tuple(dict.fromkeys(bisection.candidates)))
    try:
        trial = next(search)
        while answer := answers.get(frozenset(trial.off)):
            trial = search.send(answer)
    except StopIteration as end:
        outcome: BisectOutcome = end.value
        return outcome
    return trial


def answered(bisection: Bisection, answer: TrialAnswer) -> Bisection:
    step = next_step(bisection)
    if isinstance(step, BisectOutcome):
        return bisection
    return replace(bisection, trials=(*bisection.trials, BisectTrial(step.off, answer)))


def _search(candidates: tuple[str, ...]) -> Generator[NextTrial, TrialAnswer, BisectOutcome]:
    if (answer := (yield NextTrial((), _left(candidates) + 2))) != "bad":
        return BisectOutcome("not-bad") if answer == "good" else BisectOutcome("skipped", (), candidates)
    # If this one is skipped the search goes on, since no culprit is named without a good trial.
    if (yield NextTrial(candidates, _left(candidates) + 1)) == "bad":
        return BisectOutcome("not-cured")
    best = latest = yield from _cure_among(candidates)
    # Some other pass may cure the model alone. It would be among those that no cure so far has used.
    while latest.status == "found" and len(best.culprits) > 1:
        candidates = tuple(name for name in candidates if name not in latest.culprits)
        if (yield NextTrial(candidates, 1, best.culprits)) != "good":
            break
        latest = yield from _cure_among(candidates)
        if latest.status == "found" and len(latest.culprits) < len(best.culprits):
            best = latest
    return best


def _cure_among(suspects: tuple[str, ...]) -> Generator[NextTrial, TrialAnswer, BisectOutcome]:
    """A set from which no pass can be left out."""
    culprits: tuple[str, ...] = ()
    while suspects:
        beside: tuple[str, ...] = ()
        while len(suspects) > 1:
            for half in _halves(suspects):
                if (answer := (yield NextTrial(culprits + beside + half, _left(suspects), culprits))) != "skip":
                    break
            else:
                return BisectOutcome("skipped", culprits, beside + suspects)
            if answer == "bad":
                beside, half = beside + half, tuple(name for name in suspects if name not in half)
            suspects = half
        if (answer := (yield NextTrial(culprits + beside + suspects, 2, culprits))) != "good":
            return BisectOutcome("not-cured") if answer == "bad" else BisectOutcome("skipped", culprits, suspects)
        culprits, suspects = culprits + suspects, beside
        if (answer := (yield NextTrial(culprits, 1, culprits))) == "skip":
            return BisectOutcome("skipped", culprits, suspects)
        if answer == "good":
            break
    return BisectOutcome("found", culprits)


def _left(suspects: Sequence[str]) -> int:
    return math.ceil(math.log2(max(len(suspects), 1))) + 1


def _halves(suspects: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """The first half, and then others to try if it is skipped."""
    size = len(suspects) // 2
    yield suspects[:size]
    yield suspects[size:]
    chance = random.Random(0)
    for attempt in range(MOST_SKIPS - 2):
        yield tuple(sorted(suspects, key=lambda _: chance.random())[: max(size >> attempt // 3, 1)])
