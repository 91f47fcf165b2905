from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ascmodel.errors import InputError
from ascmodel.options.bisection.search import NextTrial, answered, next_step
from ascmodel.options.bisection.trials import candidates, start_bisection, trial_settings, with_passes_off
from ascmodel.options.exporting import export
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import SWITCH, Bisection, Counts, Settings

NAMES = tuple(f"P{number}" for number in range(48))


def search(judge, names=NAMES):
    bisection, promised = Bisection(names), []
    while isinstance(step := next_step(bisection), NextTrial):
        promised.append(step.left)
        answer = judge(set(step.off))
        bisection = answered(bisection, answer if isinstance(answer, str) else "good" if answer else "bad")
    return step, promised


def test_one_culprit_among_48_takes_at_most_9_trials_and_no_more_than_promised():
    for name in NAMES:
        outcome, promised = search(lambda off, name=name: name in off)
        assert outcome == ("found", (name,), ())
        assert len(promised) <= 9
        assert all(len(promised) - done <= left for done, left in enumerate(promised))


def test_two_culprits_among_48_take_at_most_17():
    for pair in combinations(NAMES, 2):
        outcome, promised = search(set(pair).issubset)
        assert (outcome.status, set(outcome.culprits)) == ("found", set(pair))
        assert len(promised) <= 17


@given(st.lists(st.sets(st.sampled_from(NAMES[:12]), min_size=1, max_size=4), min_size=1, max_size=3))
def test_the_result_cures_the_model_and_no_pass_can_be_left_out(cures):
    def is_good(off):
        return any(cure <= off for cure in cures)

    found = set(search(is_good, NAMES[:12])[0].culprits)
    assert is_good(found)
    assert not any(is_good(found - {name}) for name in found)
    assert (len(found) == 1) == any(len(cure) == 1 for cure in cures)


@pytest.mark.parametrize(
    ("answer", "status", "trials"), [("good", "not-bad", 1), ("bad", "not-cured", 2), ("skip", "skipped", 1)]
)
def test_both_ends_are_tested_first(answer, status, trials):
    outcome, promised = search(lambda off: answer)
    assert (outcome.status, outcome.culprits, len(promised)) == (status, (), trials)


@pytest.mark.parametrize("needed", NAMES[::5])
def test_the_search_goes_round_a_pass_that_cannot_be_tested_off(needed):
    for culprit in set(NAMES) - {needed}:
        outcome, _ = search(lambda off, culprit=culprit: "skip" if needed in off else culprit in off)
        assert outcome == ("found", (culprit,), ())


def test_no_culprit_is_named_without_a_good_trial():
    outcome, _ = search(lambda off: "skip" if "P7" in off else False)
    assert (outcome.status, outcome.culprits) == ("skipped", ())
    assert "P7" in outcome.suspects


def test_candidates_took_effect_and_may_be_turned_off():
    names = ("ConvBatchnormFusionPass", "EinsumPass", "Vendor", "TbeEltwiseFusionPass")
    counts = dict.fromkeys(names, Counts("graph", 2, 1)) | {"MatMulBiasAddFusionPass": Counts("graph", 2, 0)}
    settings = Settings(options={SWITCH: "TbeEltwiseFusionPass:off"}, fusion_result=counts)
    assert candidates(Resolution(settings)) == ("ConvBatchnormFusionPass", "Vendor")
    everything = candidates(Resolution(Settings()))
    assert {"PrunePass", "ConvBatchnormFusionPass"} <= set(everything)
    assert not {"InferShapePass", "EinsumPass"} & set(everything)
    with pytest.raises(InputError, match="nothing to search"):
        start_bisection(Resolution(Settings(fusion_result={"EinsumPass": Counts("graph", 1, 1)})))


@pytest.mark.parametrize("front_end", ["atc", "tensorflow2"])
def test_a_trial_turns_off_its_passes_and_no_other(front_end):
    before = Resolution(
        Settings(front_end, {"PrunePass": "true", SWITCH: "AddNPass:off"}, fusion_file="TbeEltwiseFusionPass:on\n")
    )
    off = candidates(before)
    after = Resolution(trial_settings(before.settings, off))
    assert {name for name in before.passes if before.runs(name) != after.runs(name)} == set(off)


@pytest.mark.parametrize("make_trial", [trial_settings, with_passes_off])
def test_a_switch_string_with_no_effect_stays_out_of_a_trials_file(make_trial):
    settings = Settings("tensorflow2", {SWITCH: "TbeEltwiseFusionPass:off"})
    text = export(Resolution(make_trial(settings, ["ConvBatchnormFusionPass"])), "fusion").text
    assert ("ConvBatchnormFusionPass" in text, "TbeEltwiseFusionPass" in text) == (True, False)
