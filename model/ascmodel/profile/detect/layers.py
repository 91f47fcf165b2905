"""The layers of a step, sorted into kinds, with the communication that belongs to them."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, starmap
from typing import NamedTuple

import polars as pl

from ascmodel.profile.columns import filled, following, indices, integers, previous, running_total
from ascmodel.profile.detect.clusters import MOST_KINDS, cluster, frozen
from ascmodel.profile.detect.cuts import cut_layers
from ascmodel.profile.detect.gradients import overlapped_gradient_sums
from ascmodel.profile.detect.named import named_layers
from ascmodel.profile.detect.sequence import Bag, KernelSequence, KernelSpan, likeness, token
from ascmodel.profile.detect.stacks import anchorings
from ascmodel.profile.detect.stragglers import stragglers
from ascmodel.profile.detect.tiling import retiled
from ascmodel.profile.kernels.kinds import HEAVY, family
from ascmodel.profile.kernels.runs import Runs
from ascmodel.profile.kernels.step import ProfileStep
from ascmodel.progress import Progress, unwatched

Kernels = Sequence[int]

_MOST_ROUNDS = 12


class _LayerKind(NamedTuple):
    sequence: KernelSequence
    layers: list[Sequence[int]]
    """The positions of each."""

    def kernels(self, layer: Sequence[int]) -> list[int]:
        return [kernel for kernel in self.sequence.kernels[integers(layer)].to_list() if kernel is not None]


def find_layers(step: ProfileStep, progress: Progress = unwatched) -> list[list[Kernels]]:
    """For each kind of layer, in order of appearance, the kernels of each of its runs."""
    owners = filled(None, len(step))
    kinds: list[int] = []

    def add(runs: Runs) -> None:
        rows = pl.DataFrame({"kernel": runs.kernels, "layer": runs.numbers + len(kinds)})
        owners.scatter(*(rows.drop_nulls() if runs.kernels.has_nulls() else rows))
        kinds.extend([kinds[-1] + 1 if kinds else 0] * len(runs))

    for runs in (named := named_layers(step)):
        add(Runs.of(runs))
    if not named:
        for kind in _repeating_layers(step, progress):
            positions = Runs.of(kind.layers)
            add(Runs(kind.sequence.kernels[positions.kernels], positions.bounds))
        _add_communication(step, owners, kinds)
    if step.primaries:
        owners = owners[step.table["duplicate_of"].fill_null(indices(len(step)))]
    found: dict[int, list[Kernels]] = {}
    for number, run in zip(kinds, _kernels_by_owner(owners, len(kinds)), strict=True):
        found.setdefault(number, []).append(run)
    return sorted(found.values(), key=lambda kind: kind[0][0])


def _kernels_by_owner(owners: pl.Series, count: int) -> list[Kernels]:
    """A range where they follow each other, as they mostly do."""
    lengths, values = owners.rle().struct.unnest()
    ranges: list[list[range]] = [[] for _ in range(count)]
    for owner, end, length in zip(values.to_list(), lengths.cum_sum().to_list(), lengths.to_list(), strict=True):
        if owner is not None:
            ranges[owner].append(range(end - length, end))
    return [own[0] if len(own) == 1 else list(chain(*own)) for own in ranges]


def _repeating_layers(step: ProfileStep, progress: Progress) -> list[_LayerKind]:
    sequence = whole = KernelSequence.of(step)
    kinds: list[_LayerKind] = []
    for round_number in range(_MOST_ROUNDS):
        progress(round_number / (round_number + 2))
        found = _likeliest_layers(sequence, is_first=not kinds)
        if not found:
            break
        kinds += [_LayerKind(sequence, layers) for layers in found.kinds]
        sequence = sequence.without(found.taken)
    return _without_cut_off(whole, kinds)


def _without_cut_off(whole: KernelSequence, kinds: list[_LayerKind]) -> list[_LayerKind]:
    """A capture may begin or end in the middle of a layer."""
    repeated = [kind.kernels(kind.layers[len(kind.layers) // 2]) for kind in kinds if len(kind.layers) > 1]

    def is_cut_off(layer: Sequence[int], kind: _LayerKind) -> bool:
        run = kind.kernels(layer)
        is_first, is_last = run[0] == whole.kernels[0], run[-1] == whole.kernels[-1]
        if not (is_first or is_last) or list(map(len, kind.layers)).count(len(layer)) > 1:
            return False
        return any(is_cut_from(whole.step, run, other, lacks_start=is_first) for other in repeated)

    for kind in kinds:
        for at in [at for at in {0, len(kind.layers) - 1} if is_cut_off(kind.layers[at], kind)]:
            kind.layers[at] = ()
    return [kind._replace(layers=layers) for kind in kinds if (layers := list(filter(None, kind.layers)))]


def is_cut_from(step: ProfileStep, piece: Kernels, layer: Kernels, lacks_start: bool) -> bool:
    """Whether the piece is such a layer without its start, or else without its end, and so lacks real work."""
    own, whole = ([token(step.kinds[k]) for k in run if not step.communication[k]] for run in (piece, layer))
    if not 0 < len(own) < len(whole):
        return False
    lacking = Counter(whole) - Counter(own)
    fits = likeness(Counter(own), Counter(whole[-len(own) :] if lacks_start else whole[: len(own)])) >= 0.9
    return fits and any(family(name) in HEAVY for name in lacking)


class _Found(NamedTuple):
    kinds: list[list[Sequence[int]]]
    """For each kind, the positions of each layer."""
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
        if moves:
            for layer, span in enumerate(stack):
                layers.append(sorted([at for at in range(*span) if at not in moves] + arrivals.get(layer, [])))
                bags.append(Counter(sequence.tokens.of(layers[-1])))
        else:
            layers += starmap(range, stack)
            bags += map(sequence.bag, stack)
    numbers, usual = cluster(bags)
    kinds: dict[int, list[Sequence[int]]] = {}
    for layer, (positions, number) in enumerate(zip(layers, numbers, strict=True)):
        if layer in edges and not bags[layer].keys() <= usual[number].keys():
            for position in _set_up_work(sequence, positions, usual[number]):
                taken[position] = False
            positions = [position for position in positions if taken[position]]
        kinds.setdefault(number, []).append(positions)
    twins = Counter(frozen(bags))
    regular = sum(count * sum(times for _, times in bag) for bag, count in twins.items() if count > 1)
    return _Found(list(kinds.values()), taken, regular)


def _set_up_work(sequence: KernelSequence, positions: Sequence[int], usual: Bag) -> list[int]:
    """A stack's first layer often prepares what all of them use, such as rotary tables. That is a stage's work."""
    tokens = sequence.tokens
    foreign = [at for at in positions if tokens[at] not in usual and family(tokens[at]) not in HEAVY]
    return foreign if len(foreign) <= len(positions) - usual.total() else []


def _add_communication(step: ProfileStep, owners: pl.Series, kind_numbers: list[int]) -> None:
    """A collective goes with the layer around it or before it, unless it is one that opens every layer."""
    gaps, sizes = _collectives(step, owners), Counter(kind_numbers)
    opens: Counter[tuple[int, str]] = Counter()
    closes: Counter[tuple[int, str]] = Counter()
    for earlier, later, found in gaps:
        for counts, layer in ((closes, earlier), (opens, later)) if earlier != later else ():
            if layer is not None:
                for name in set(step.kinds.of(found)):
                    counts[kind_numbers[layer], name] += 1

    def share(counts: Counter[tuple[int, str]], layer: int | None, kernel: int) -> float:
        return 0 if layer is None else counts[kind_numbers[layer], step.kinds[kernel]] / sizes[kind_numbers[layer]]

    opening = {name for _, name in opens if _total(opens, name) > _total(closes, name)}
    apart = overlapped_gradient_sums(step)
    joining: dict[int, int] = {}
    for earlier, later, found in gaps:
        for kernel in found:
            if kernel in apart:
                continue
            if later is not None and step.kinds[kernel] in opening and share(opens, later, kernel) > 0.75:
                joining[kernel] = later
            elif earlier is not None and (later is not None or share(closes, earlier, kernel) > 0.5):
                joining[kernel] = earlier
    owners.scatter(integers(list(joining)), integers(list(joining.values())))


def _total(counts: Counter[tuple[int, str]], name: str) -> int:
    return sum(count for (_, other), count in counts.items() if other == name)


def _collectives(step: ProfileStep, owners: pl.Series) -> list[tuple[int | None, int | None, Kernels]]:
    """Each group of adjacent collectives, after the layers of the computing kernels before and after it."""
    order = step.in_time_order
    talks, layers = step.table["communication"][order], owners[order]
    begins, ends = (talks & ~previous(talks, False)).arg_true(), (talks & ~following(talks, False)).arg_true()
    groups = Runs(order.filter(talks), running_total(ends - begins + 1)).arrays()
    return list(zip(previous(layers)[begins].to_list(), following(layers)[ends].to_list(), groups, strict=True))
