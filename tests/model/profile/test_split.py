"""Every moment of a step belongs to exactly one part."""

import random

import pytest

from ascmodel.profile.advice.step import advise
from ascmodel.profile.analysis import analyse
from ascmodel.profile.comparison import compare
from ascmodel.profile.kernels.moments import step_splits
from ascmodel.profile.reports.colours import COMMUNICATION, kernel_colours, part_colours
from tests.model.profile.jobs import HEADER, kernel
from tests.model.profile.synthetic import random_model


def stages(**parts):
    return {"stages": {name: {"name": name, "op_indices": kernels} for name, kernels in parts.items()}}


def assert_adds_up(analysis):
    figures, roots = analysis.figures, analysis.breakdown.roots
    assert sum(figures[root].share for root in roots) == pytest.approx(1)
    for field in range(4):
        assert sum(figures[root].split[field] for root in roots) == pytest.approx(analysis.split[field], abs=1)
    for part in figures:
        assert sum(figures[child].share for child in part.children) <= figures[part].share + 1e-12


@pytest.mark.parametrize("seed", range(40))
def test_shares_add_up_on_random_streams_and_owners(capture_of, seed):
    rng = random.Random(seed)
    spans = sorted((rng.randrange(200), rng.randrange(30), rng.random() < 0.3) for _ in range(rng.randint(2, 40)))
    rows = [
        kernel(f"hcom_send__1_{at}_1" if talks else "Add", start, length, stream=rng.randrange(4))
        for at, (start, length, talks) in enumerate(spans)
    ]

    def node(name, depth):
        children = [node(f"{name}{number}", depth - 1) for number in range(rng.randrange(3) if depth else 0)]
        return {"name": name, "op_indices": rng.sample(range(len(rows)), len(rows) // 4), "children": children}

    analysis = analyse(capture_of(rows, header=HEADER), {"stages": {name: node(name, 2) for name in "abc"}})
    assert_adds_up(analysis)
    computing, talking = (
        {moment for start, length, talks in spans if talks == side for moment in range(start, start + length)}
        for side in (False, True)
    )
    wall = max(start + length for start, length, _ in spans) - spans[0][0]
    counted = (len(computing), len(talking), len(computing & talking), wall - len(computing | talking))
    assert analysis.split[:4] == tuple(1000 * time for time in counted)
    assert step_splits(analysis.step.table.with_columns(step=1))[1] == analysis.split


@pytest.mark.parametrize("seed", range(12))
def test_detected_shares_add_up_and_no_two_parts_share_a_colour(capture_of, seed):
    assert_adds_up(analysis := analyse(capture_of(random_model(seed), seed)))
    breakdown = analysis.breakdown
    colours = [c for part, c in zip(breakdown.parts, part_colours(breakdown), strict=True) if not part.children]
    assert len(set(colours)) == len(colours)


def test_a_part_whose_kernels_lie_apart_does_not_take_its_siblings_time(capture_of):
    capture = capture_of([kernel("Add", 0, 1), kernel("Mul", 1, 98), kernel("Add", 99, 1)], header=HEADER)
    apart, _ = analyse(capture, stages(apart=[0, 2], between=[1])).figures.values()
    assert (apart.times.wall, apart.share, apart.bubble) == (100_000, 0.02, 0)
    assert [diagnosis.code for diagnosis in apart.diagnoses] == ["CLEAN_SEQUENTIAL"]


def test_a_part_that_mostly_communicates_is_said_to(capture_of):
    capture = capture_of([kernel("Add", 0, 20), kernel("hcom_allReduce__1_1_1", 30, 70)], header=HEADER)
    analysis = analyse(capture, stages(update=[0, 1]))
    assert [each.code for figures in analysis.figures.values() for each in figures.diagnoses] == ["COMMUNICATION_BOUND"]
    advice = {each.code: (each.time, list(each.kernels)) for each in advise(analysis)}
    assert advice["communication"] == (70_000, [1]) and advice["idle"] == (10_000, [1])
    palette, places = kernel_colours(analysis.breakdown)
    assert palette[places[1]] == COMMUNICATION != palette[places[0]]


def test_advice_is_ranked_by_time_but_lacking_coverage_leads(capture_of):
    capture = capture_of([kernel("Add", 0, 2), kernel("hcom_allReduce__1_1_1", 30, 70)], header=HEADER)
    assert [each.code for each in advise(analyse(capture))] == ["communication", "idle", "kernel"]
    assert advise(analyse(capture, stages(rest=[1])))[0].code == "coverage"


def test_equal_steps_that_spend_their_time_differently_are_not_called_the_same(capture_of):
    before, after = (
        capture_of([kernel("Add", 0, time), kernel("hcom_send__1_1_1", time, 100 - time)], header=HEADER)
        for time in (20, 60)
    )
    assert "compute +40.00 µs, communication -40.00 µs" in compare(before, after).verdict


def test_what_bounds_a_kernel_and_how_near_a_matmul_is_to_the_peak(capture_of):
    header = f"{HEADER},Block Dim,aicore_time(us),aic_total_cycles,aic_mac_ratio,aic_mte2_ratio"
    rows = [
        f"{kernel(kind, 200 * at, 100, inputs, outputs, 'DT_BF16;DT_BF16>DT_BF16')},20,{time},{time * 33000},0.85,0.9"
        for at, (kind, inputs, outputs, time) in enumerate(
            [
                ("MatMulV3", "1024,4096;1024,2048", "4096,2048", 100),
                ("MatMulV2", "64,256,16,16;128,64,16,16", "128,256,16,16", 100),
                ("Odd", "8", "8", 7000),
            ]
        )
    ]
    analysis = analyse(capture_of([row.replace("AI_VECTOR_CORE", "AI_CORE") for row in rows], header=header))
    groups = {group.kind: group for group in analysis.groups}
    assert analysis.chip[:2] == (20, 1650)
    for kind in ("MatMulV3", "MatMulV2"):
        assert groups[kind].of_peak == pytest.approx(2 * 4096 * 1024 * 2048 / 100e-6 / (20 * 1650e6 * 8192))
        assert groups[kind].bounds == ["mac"]
    assert groups["Odd"].ratios == {}, "its counters cannot be its own"
