"""Columns and runs agree with plain lists."""

import random
from itertools import combinations_with_replacement

import polars as pl
import pytest

from ascmodel.profile.columns import Coded, indices, integers, mapped, numbered, packed, passing
from ascmodel.profile.detect.sequence import KernelSequence
from ascmodel.profile.kernels.runs import Runs
from ascmodel.profile.kernels.step import ProfileStep


@pytest.mark.parametrize("count", [0, 5, 20_000])
@pytest.mark.parametrize("bits", [1, 8, 9, 17, 33, 64])
def test_packed_numbers_are_the_same_numbers(count, bits):
    numbers = list(map(random.Random(bits).getrandbits, [bits] * count))
    assert packed(pl.Series(numbers, dtype=pl.UInt64)).tolist() == numbers


def test_texts_are_numbered_converted_and_tested_with_their_nulls():
    column = pl.Series(["b", None, " a", "b", "a"], dtype=pl.Categorical)
    assert [each.to_list() for each in numbered(column)] == [[0, 1, 2, 4], [0, 1, 2, 0, 3]]
    assert mapped(column, str.strip).to_list() == ["b", None, "a", "b", "a"]
    assert passing(column, str.isalpha).to_list() == [True, False, False, True, True]
    assert Coded(column).of(range(2, -1, -1)) == [" a", "", "b"]


@pytest.mark.parametrize("seed", range(10))
def test_runs_behave_as_lists(seed):
    rng = random.Random(seed)
    given = [
        rng.choice([range(at, at + rng.randrange(4)), sorted(rng.sample(range(30), rng.randrange(5)))])
        for at in range(rng.randrange(12))
    ]
    runs, lists = Runs.of(given), list(map(list, given))
    assert runs == lists and runs[-1:] == lists[-1:]
    assert runs.totals(runs.kernels).to_list() == list(map(sum, lists))
    assert runs.keeping(runs.kernels % 2 == 0) == [[kernel for kernel in run if kernel % 2 == 0] for run in lists]
    pieces, firsts, lasts = runs.pieces()
    assert pieces.totals(lasts - firsts + 1).to_list() == list(map(len, lists))
    looks = runs.looks(runs.kernels % 3)
    spread = runs.spread(looks, ([kernel % 3 for kernel in lists[number]] for number in looks.arg_unique()))
    assert spread.to_list() == (runs.kernels % 3).to_list()


def test_different_bags_of_kernels_have_different_keys():
    pairs = list(combinations_with_replacement(range(40), 2))
    names = pl.Series([f"Kernel{number}" for number in range(40)], dtype=pl.Categorical)
    tokens = names[integers([number for pair in pairs for number in pair])]
    step = ProfileStep("0", pl.DataFrame({"type": tokens, "inputs": tokens}))
    sequence = KernelSequence(step, indices(len(tokens)), tokens)
    assert len(set(sequence.keys([(at, at + 2) for at in range(0, len(tokens), 2)]))) == len(pairs)
