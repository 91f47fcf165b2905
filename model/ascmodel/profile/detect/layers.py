"""The layers of a step, sorted into kinds, with the communication that belongs to them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ascmodel.profile.config import consecutive
from ascmodel.profile.detect.clusters import MOST_KINDS, cluster, frozen
from ascmodel.profile.detect.cuts import cut_layers
from ascmodel.profile.detect.gradients import overlapped_gradient_sums
from ascmodel.profile.detect.named import named_layers
from ascmodel.profile.detect.sequence import Bag, KernelSequence, KernelSpan, likeness, token
from ascmodel.profile.detect.stacks import anchorings
from ascmodel.profile.detect.stragglers import stragglers
from ascmodel.profile.detect.tiling import retiled
from ascmodel.profile.kernels.kinds import HEAVY, family
from ascmodel.profile.kernels.step import ProfileStep
from ascmodel.progress import Progress, unwatched

Kernels = list[int]

_MOST_ROUNDS = 12


def find_layers(step: ProfileStep, progress: Progress = unwatched) -> list[list[Kernels]]:
    """For each kind of layer, in order of appearance, the kernels of each of its runs."""
    kinds = named_layers(step) or _repeating_layers(step, progress)
    return sorted(([step.with_fragments(run) for run in kind] for kind in kinds), key=lambda kind: kind[0][0])


def _repeating_layers(step: ProfileStep, progress: Progress) -> list[list[Kernels]]:
    sequence = whole = KernelSequence.of(step)
    kinds: list[list[Kernels]] = []
    for round_number in range(_MOST_ROUNDS):
        progress(round_number / (round_number + 2))
        found = _likeliest_layers(sequence, is_first=not kinds)
        if not found:
            break
        kinds += found.kinds
        sequence = sequence.without(found.taken)
    kinds = _without_cut_off(whole, kinds)
    _add_communication(step, kinds)
    return kinds


def _without_cut_off(sequence: KernelSequence, kinds: list[list[Kernels]]) -> list[list[Kernels]]:
    """A capture may begin or end in the middle of a layer."""
    step, repeated = sequence.step, [kind[len(kind) // 2] for kind in kinds if len(kind) > 1]

    def is_whole(run: Kernels, kind: list[Kernels]) -> bool:
        is_first, is_last = run[0] == sequence.kernels[0], run[-1] == sequence.kernels[-1]
        if not (is_first or is_last) or sum(len(other) == len(run) for other in kind) > 1:
            return True
        return not any(is_cut_from(step, run, layer, lacks_start=is_first) for layer in repeated)

    return [whole for kind in kinds if (whole := [run for run in kind if is_whole(run, kind)])]


def is_cut_from(step: ProfileStep, piece: Kernels, layer: Kernels, lacks_start: bool) -> bool:
    """Whether the piece is such a layer without its start, or else without its end, and so lacks real work."""
    own, whole = ([token(step.kinds[k]) for k in run if not step.communication[k]] for run in (piece, layer))
    if not 0 < len(own) < len(whole):
        return False
    lacking = Counter(whole) - Counter(own)
    fits = likeness(Counter(own), Counter(whole[-len(own) :] if lacks_start else whole[: len(own)])) >= 0.9
    return fits and any(family(name) in HEAVY for name in lacking)


class _Found(NamedTuple):
    kinds: list[list[Kernels]]
    taken: bytearray
    """A flag for each position of the sequence."""
    regular: int
    """How many kernels lie in layers that have an exact twin."""


def _likeliest_layers(sequence: KernelSequence, is_first: bool) -> _Found | None:
    for anchoring in anchorings(sequence, is_first):
        if len(spans := cut_layers(sequence, anchoring)) > 1:
            stretches = [span for stack in anchoring.stacks for span in stack]
            other = retiled(sequence, spans, stretches)
            opinions = [spans] if other == spans else [spans, other]
            found = max((_take_layers(sequence, opinion) for opinion in opinions), key=lambda found: found.regular)
            if _is_credible(found, min(end - start for start, end in sequence.commonest(stretches, 3))):
                return found
    return None


def _is_credible(found: _Found, stretch: int) -> bool:
    """Layers come in a few kinds, and fill the stretches between their anchors."""
    count, kinds = sum(map(len, found.kinds)), len(found.kinds)
    return kinds < MOST_KINDS and 2 * kinds <= count + 1 and 2 * found.taken.count(1) > count * stretch


def _take_layers(sequence: KernelSequence, spans: list[KernelSpan]) -> _Found:
    taken = bytearray(len(sequence.tokens))
    stacks: list[list[KernelSpan]] = []
    for start, end in spans:
        taken[start:end] = b"\1" * (end - start)
        if not stacks or stacks[-1][-1][1] != start:
            stacks.append([])
        stacks[-1].append((start, end))
    layers: list[Sequence[int]] = []
    bags: list[Bag] = []
    edges = set()
    for stack in stacks:
        edges |= {len(layers), len(layers) + len(stack) - 1}
        moves = stragglers(sequence, stack, taken)
        arrivals: dict[int, list[int]] = {}
        for position, layer in moves.items():
            arrivals.setdefault(layer, []).append(position)
            taken[position] = True
        for layer, span in enumerate(stack):
            members = range(*span)
            layers.append(
                sorted([at for at in members if at not in moves] + arrivals.get(layer, [])) if moves else members
            )
            bags.append(Counter(sequence.tokens[at] for at in layers[-1]) if moves else sequence.bag(span))
    numbers, usual = cluster(bags)
    kinds: dict[int, list[Kernels]] = {}
    for layer, (positions, number) in enumerate(zip(layers, numbers, strict=True)):
        if layer in edges:
            for position in _set_up_work(sequence, positions, usual[number]):
                taken[position] = False
            positions = [position for position in positions if taken[position]]
        kinds.setdefault(number, []).append(list(map(sequence.kernels.__getitem__, positions)))
    twins = Counter(frozen(bags))
    regular = sum(count * sum(times for _, times in bag) for bag, count in twins.items() if count > 1)
    return _Found(list(kinds.values()), taken, regular)


def _set_up_work(sequence: KernelSequence, positions: Sequence[int], usual: Bag) -> list[int]:
    """A stack's first layer often prepares what all of them use, such as rotary tables. That is a stage's work."""
    tokens = sequence.tokens
    foreign = [at for at in positions if tokens[at] not in usual and family(tokens[at]) not in HEAVY]
    return foreign if len(foreign) <= len(positions) - usual.total() else []


def _add_communication(step: ProfileStep, kinds: list[list[Kernels]]) -> None:
    """A collective goes with the layer around it or before it, unless it is one that opens every layer."""
    runs = [run for kind in kinds for run in kind]
    kind_numbers = [number for number, kind in enumerate(kinds) for _ in kind]
    owners = {kernel: number for number, run in enumerate(runs) for kernel in run}
    gaps = [(owners.get(before), owners.get(after), found) for before, after, found in _collectives(step)]
    opens: Counter[tuple[int, str]] = Counter()
    closes: Counter[tuple[int, str]] = Counter()
    for earlier, later, found in gaps:
        for counts, layer in ((closes, earlier), (opens, later)) if earlier != later else ():
            counts.update({(kind_numbers[layer], step.kinds[kernel]) for kernel in found} if layer is not None else ())

    def share(counts: Counter[tuple[int, str]], layer: int | None, kernel: int) -> float:
        return 0 if layer is None else counts[kind_numbers[layer], step.kinds[kernel]] / len(kinds[kind_numbers[layer]])

    opening = {name for _, name in opens if _total(opens, name) > _total(closes, name)}
    apart = overlapped_gradient_sums(step)
    for earlier, later, found in gaps:
        for kernel in (kernel for kernel in found if kernel not in apart):
            if later is not None and step.kinds[kernel] in opening and share(opens, later, kernel) > 0.75:
                runs[later].append(kernel)
            elif earlier is not None and (later is not None or share(closes, earlier, kernel) > 0.5):
                runs[earlier].append(kernel)


def _total(counts: Counter[tuple[int, str]], name: str) -> int:
    return sum(count for (_, other), count in counts.items() if other == name)


def _collectives(step: ProfileStep) -> Iterator[tuple[int, int, list[int]]]:
    """Each group of adjacent collectives, with the computing kernels before and after it, or -1."""
    order, communication = step.in_time_order, step.communication
    places = [place for place, kernel in enumerate(order) if communication[kernel]]
    for adjacent in consecutive(places):
        first, last = adjacent[0], adjacent[-1]
        yield (
            order[first - 1] if first else -1,
            order[last + 1] if last + 1 < len(order) else -1,
            order[first : last + 1],
        )
