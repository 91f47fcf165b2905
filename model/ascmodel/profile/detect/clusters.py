"""Sorting layers into kinds by the kernels that they hold."""

from collections import Counter

from ascmodel.profile.detect.sequence import Bag, likeness
from ascmodel.profile.kernels.kinds import HEAVY, family

MOST_KINDS = 24


def frozen(bags: list[Bag]) -> list[frozenset[tuple[str, int]]]:
    """A key for each bag. Thousands of layers share a few bag objects."""
    keys = {identity: frozenset(bag.items()) for identity, bag in {id(bag): bag for bag in bags}.items()}
    return [keys[id(bag)] for bag in bags]


def cluster(bags: list[Bag]) -> tuple[list[int], list[Bag]]:
    """The kind of each layer, and the usual bag of each kind."""
    keys = frozen(bags)
    examples, counts = dict(zip(keys, bags, strict=True)), Counter(keys)
    usual: list[Bag] = []
    numbers = {}
    # Of bags that are as common, the one most like the others is the truest.
    sample = [examples[key] for key, _ in counts.most_common(MOST_KINDS)]
    ties = Counter(counts.values())

    def rank(key: frozenset[tuple[str, int]]) -> tuple[int, float]:
        return -counts[key], -sum(likeness(examples[key], bag) for bag in sample) if ties[counts[key]] > 1 else 0

    for key in sorted(counts, key=rank):
        bag = examples[key]
        nearest = sorted(range(len(usual)), key=lambda number: -likeness(bag, usual[number]))
        fitting = next((number for number in nearest if _is_variant(bag, usual[number], counts[key] > 1)), None)
        if fitting is None and len(usual) < MOST_KINDS:
            fitting = len(usual)
            usual.append(bag)
        numbers[key] = nearest[0] if fitting is None else fitting
    return [numbers[key] for key in keys], usual


def _is_variant(bag: Bag, usual: Bag, recurs: bool) -> bool:
    if HEAVY.intersection(map(family, bag)) != HEAVY.intersection(map(family, usual)):
        return False
    difference = Counter({name: abs(bag[name] - usual[name]) for name, _ in bag.items() ^ usual.items()})
    # A loop over experts runs a different number of times in each layer.
    if bag.keys() == usual.keys() and (not recurs or min(map(usual.__getitem__, difference)) > 2):
        return True
    if recurs:
        is_light = not any(family(name) in HEAVY for name in difference)
        return is_light and difference.total() <= max(1, usual.total() // 12)
    return difference.total() <= max(2, usual.total() // 4)
