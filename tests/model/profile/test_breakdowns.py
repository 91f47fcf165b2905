"""Configs over a step whose layers run on several streams, in another order each time."""

import contextlib
import copy
import json
import random

import pytest

from ascmodel.errors import InputError
from ascmodel.profile.analysis import analyse
from ascmodel.profile.checks import check
from ascmodel.profile.comparison import compare
from ascmodel.profile.config import read_config, save_config
from ascmodel.profile.detect.draft import detect
from ascmodel.profile.parts import edits
from ascmodel.profile.parts.annotations import draft_shapes
from ascmodel.profile.parts.breakdown import Breakdown
from ascmodel.profile.parts.export import for_perf_breakdown
from ascmodel.profile.parts.fitting import fit
from ascmodel.profile.parts.model_facts import GroupFacts, ModelFacts, model_facts, with_model_facts
from ascmodel.profile.reports.documents import analysis_report, as_csv, as_html, as_markdown
from ascmodel.profile.setup import ProfileSetup
from tests.model.profile.synthetic import ATTENTION, Model

MODEL = Model(["dense"] * 3 + ["moe"] * 4, "mla", tensor_parallel=True, fragments=True)


@pytest.fixture
def capture(capture_of):
    return capture_of(MODEL)


@pytest.fixture
def breakdown(capture):
    step = capture.step()
    return Breakdown(step, draft_shapes(detect(step), step))


def part(breakdown, path):
    return next(part for part in breakdown.parts if part.path == path)


def codes(breakdown, **options):
    return {finding.code.partition(".")[2] for finding in check(breakdown, **options).findings}


def is_exact(breakdown):
    return codes(breakdown) <= {"architecture.A6", "architecture.A9"}


def first_generation(breakdown):
    def layer(key, numbers):
        return {"layer_indices": numbers}, {"name": key, "op_indices": part(breakdown, key).runs[1]}

    layers = {"dense_layer": layer("dense_layer", [0, 1, 2]), "moe_layer": layer("moe_layer", [3, 4, 5, 6])}
    return {
        "model_name": "m",
        "mine": {"keep": None},
        "stages": breakdown.config["stages"],
        "layer_types": {key: pair[0] for key, pair in layers.items()},
        "layer_structure": {key: pair[1] for key, pair in layers.items()},
    }


def test_an_edit_to_one_run_reaches_the_same_kernel_in_every_run(breakdown):
    step, layer, before = breakdown.step, part(breakdown, "moe_layer"), copy.deepcopy(breakdown.config)
    side = [[k for k in run if step.table["stream"][k] == "3"] for run in layer.runs]
    assert len({tuple(k - run[0] for k in kernels) for run, kernels in zip(layer.runs, side, strict=True)}) > 1
    edited = Breakdown(
        step, edits.assign_to_new(breakdown, side[2], part(breakdown, "moe_layer/attention").placed.address, "kv")
    )
    new = part(edited, "moe_layer/attention/kv")
    assert new.runs == side
    assert new.placed.node.kernels[0].name == "MatMul", "annotations move with their kernels"
    assert is_exact(edited) and breakdown.config == before


def test_kernels_leave_all_runs_together_and_come_back_together(breakdown):
    step, core = breakdown.step, part(breakdown, "dense_layer/attention/core")
    without = Breakdown(step, edits.unassign(breakdown, core.runs[1]))
    assert part(without, "(no owner)").kernels == core.kernels
    restored = Breakdown(step, edits.assign(without, core.runs[2], core.placed.address))
    assert part(restored, core.path).runs == core.runs
    assert restored.config["trace_instances"] == breakdown.config["trace_instances"]


def test_a_collective_moves_with_its_fragment(breakdown):
    fragment, summary = next(iter(breakdown.step.primaries.items()))
    edited = Breakdown(breakdown.step, edits.assign_to_new(breakdown, [fragment], ("runtime_auxiliary",), "comm"))
    assert len(part(edited, "comm").kernels) == 6 and summary in part(edited, "comm").kernels
    assert codes(edited) - codes(breakdown) == {"coverage.unannotated"}, "a stage lists, and annotates, every run"


def test_a_removed_layer_can_be_made_again_from_one_run(breakdown):
    step, layer = breakdown.step, part(breakdown, "moe_layer")
    without = Breakdown(step, edits.remove_node(breakdown, layer.placed.address))
    assert part(without, "(no owner)").kernels == layer.kernels
    assert part(Breakdown(step, edits.make_layer(without, layer.runs[2], "mine")), "mine").runs == layer.runs


def test_edits_that_make_no_sense_are_refused(breakdown):
    address = part(breakdown, "dense_layer/mlp").placed.address
    for attempt, words in (
        (lambda: edits.describe_node(breakdown, address, "attention", "", ""), "taken"),
        (lambda: edits.assign_to_new(breakdown, [0], ("stages",), " "), "Enter a name"),
        (lambda: edits.exclude(breakdown, [0], "profiler_marker", ""), "Say why"),
        (lambda: edits.make_layer(breakdown, [3], "x"), "in a layer already"),
    ):
        with pytest.raises(InputError, match=words):
            attempt()


def test_random_edits_never_list_a_kernel_twice_or_lose_one(breakdown):
    rng, made = random.Random(0), 0
    for number in range(60):
        first = rng.randrange(len(breakdown.step) - 4)
        kernels = range(first, first + rng.randint(1, 4))
        address = rng.choice([part.placed.address for part in breakdown.parts if part.placed])
        with contextlib.suppress(InputError):
            if number % 3 == 0:
                config = edits.assign_to_new(breakdown, kernels, address, f"n{number}")
            elif number % 7 == 0 and len(address) > 2:
                config = edits.remove_node(breakdown, address)
            else:
                config = edits.assign(breakdown, kernels, address)
            breakdown, made = Breakdown(breakdown.step, config), made + 1
            faults = {"coverage.C1", "coverage.C2", "templates.SL1", "templates.SL2", "templates.SL5", "templates.SL7"}
            assert not codes(breakdown) & faults
    assert made > 30


def test_generation_one_expands_to_the_same_runs(breakdown):
    expanded = Breakdown(breakdown.step, first_generation(breakdown))
    assert [root.runs for root in expanded.roots] == [root.runs for root in breakdown.roots]
    assert [entry["model_layer_index"] for entry in expanded.config["trace_instances"]] == list(range(7))
    assert expanded.expansion_findings == [] and expanded.config["mine"] == {"keep": None}


def test_generation_one_says_where_the_kernels_do_not_match(breakdown):
    config = first_generation(breakdown)
    config["layer_types"]["moe_layer"]["layer_indices"] += [7]
    (finding,) = Breakdown(breakdown.step, config).expansion_findings
    assert finding.place.node == "layer_structure/moe_layer" and "number 7" in finding.message


def test_saving_keeps_unknown_keys_and_an_export_accounts_for_them(breakdown, tmp_path):
    config = first_generation(breakdown)
    config["layer_structure"]["moe_layer"]["颜色"] = [1.5, "[\n 1]"]
    save_config(tmp_path / "c.json", config)
    assert read_config(tmp_path / "c.json") == config
    exported = for_perf_breakdown(Breakdown(breakdown.step, config))
    assert sorted(exported.dropped) == ["$.mine", "$.structures.moe_layer.颜色"]
    assert fit(exported.config).violations == []
    assert exported.config["architecture"]["num_main_layers"] == "unknown" and len(exported.needs) == 4


def test_with_the_model_facts_every_check_passes(breakdown, tmp_path):
    (tmp_path / "src").mkdir()
    (tmp_path / "src" / "model.py").write_text("a\nb\n")
    groups = [GroupFacts("dense_layer", "0-2", "model.py:1"), GroupFacts("moe_layer", "3-6", "src/model.py:2")]
    facts = ModelFacts("toy", "7", "model.py:1-2", groups)
    complete = Breakdown(breakdown.step, with_model_facts(breakdown.config, facts))
    assert model_facts(complete.config) == facts
    assert codes(complete, source_folders=[tmp_path]) == set() and for_perf_breakdown(complete).needs == []
    assert codes(complete) == {"architecture.A6", "structure.V4"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[T=16, 512], [512, 96] → [T, 96]", set()),
        ("[T, 96] → [T, 512]", {"shapes.swapped"}),
        ("[512, 16] -> [16, 96]", {"shapes.swapped"}),
        ("[16, 16, 512] → [16, 96]", {"shapes.swapped"}),
        ("[16, 77] → [16, 96]", {"shapes.V1"}),
        ("", {"coverage.C5"}),
    ],
)
def test_shape_annotations(breakdown, text, expected):
    config = copy.deepcopy(breakdown.config)
    entry = config["structures"]["dense_layer"]["children"][0]["children"][1]["kernels"]
    next(e for e in entry if e["shape_semantic"].endswith("[16, 96]"))["shape_semantic"] = text
    assert codes(Breakdown(breakdown.step, config)) - codes(breakdown) == expected


def test_the_fix_for_missing_shapes_clears_every_such_finding(capture):
    step = capture.step()
    bare = Breakdown(step, detect(step))
    fix = next(finding.fix for finding in check(bare).findings if finding.code == "v2.coverage.unannotated")
    assert is_exact(Breakdown(step, fix.apply(ProfileSetup(config=bare.source)).config))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"stages": {\n"a": }}', "2:6: This is not valid JSON"),
        ('{"stages": {"a": {"op_indices": ["1"]}}}', "op_indices"),
        ('{"schema_version": 2, "trace_instances": [{"op_range": [0, 99999999999999999999999]}]}', "limit"),
        ('{"stages": ' + "[" * 5000 + "]" * 5000 + "}", "nested"),
        ("[1]", "one JSON object"),
        ('{"name": "x"}', "not an analysis config"),
    ],
)
def test_an_unusable_config_is_refused(tmp_path, text, words):
    (tmp_path / "c.json").write_text(text)
    with pytest.raises(InputError, match=words):
        read_config(tmp_path / "c.json")


@pytest.mark.parametrize("generation", [1, 2])
def test_a_damaged_config_gives_findings_or_a_clear_error(capture, breakdown, generation):
    rng, results = random.Random(generation), 0
    sound = json.dumps(breakdown.config if generation == 2 else first_generation(breakdown))
    for _ in range(80):
        config = holder = json.loads(sound)
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.8):
                break
            holder = holder[key]
        holder[key] = rng.choice([None, -1, 10**15, "x", [], {}, [-3], True, 1.5, [{}], [None]])
        with contextlib.suppress(InputError):
            damaged = analyse(capture, config).breakdown
            results += check(damaged, baseline=breakdown.config).summary["total_ops"] > 0
            assert fit(for_perf_breakdown(damaged).config).violations == []
    assert results > 30


def test_runs_are_summed_and_an_outlier_is_named(capture_of):
    rows, start = [], 0
    for run in range(6):
        for name, duration in (("RmsNorm", 10), ("MatMul", 90 if run == 4 else 20)):
            rows.append(f"1,2,{name},{name},AI_CORE,{start},{duration},0,N/A,N/A")
            start += duration + (1000 if name == "MatMul" else 5)
    ((layer, figures),) = analyse(capture_of(rows)).figures.items()
    assert figures.times == (12, 280_000, 250_000, 250_000, 250_000)
    assert figures.spread == (35_000, 35_000, 105_000, {4: 105_000}) and layer.labels[4] == "layer.4"


def test_a_comparison_finds_the_slower_kernels(capture, capture_of):
    slower = capture_of(Model(**vars(MODEL) | {"slower": {"GroupedMatmul": 5}}))
    result = compare(capture, slower)
    assert (result.kinds[0].name, result.total.cause) == ("GroupedMatmul", "kernel")
    assert {change.name for change in result.nodes[:3]} == {"moe_layer", "moe_layer/moe", "moe_layer/moe/experts"}
    assert sum(change.idle_growth for change in result.nodes if "/" not in change.name) == result.total.idle_growth
    assert result.total.growth == analyse(slower).totals.wall - analyse(capture).totals.wall
    assert "slower" in result.verdict and "faster" in compare(slower, capture).verdict
    assert "same time" in compare(capture, capture).verdict


def test_a_comparison_tells_idle_time_from_kernel_time(capture_of):
    before, after = (capture_of([f"1,2,Add,Add,AI_CORE,{at * gap},5,0,N/A,N/A" for at in range(3)]) for gap in (6, 20))
    total = compare(before, after).total
    assert (total.cause, total.idle_growth, total.kernel_growth) == ("idle", 28_000, 0)


@pytest.mark.parametrize("config_is_for_first", [True, False])
def test_a_config_is_carried_over_to_a_capture_with_other_indices(
    capture, breakdown, capture_of, monkeypatch, config_is_for_first
):
    monkeypatch.setitem(ATTENTION, "mla", ATTENTION["mla"].replace("InterleaveRope", "InterleaveRope Neg"))
    pair = [capture, capture_of(Model(**vars(MODEL) | {"lead_in": "Cast Cast GatherV2"}), seed=5)]
    result = compare(*(pair if config_is_for_first else pair[::-1]), breakdown.config)
    grown = {c.name: abs(c.after.kernel_count - c.before.kernel_count) for c in result.nodes}
    grown = {name: count for name, count in grown.items() if count}
    assert {name: count for name, count in grown.items() if "/" not in name} == {
        "embedding": 2,
        "dense_layer": 3,
        "moe_layer": 4,
    }
    assert not any("mlp" in name or "core" in name for name in grown)


def test_names_stay_text_in_reports(capture):
    name = '=1+1|<script>*"x"*\n[a](b)'
    report = analysis_report(analyse(capture, {"stages": {"s": {"name": name, "op_indices": [0]}}}))
    assert "<script>" not in as_html(report) and "&lt;script&gt;" in as_html(report)
    assert r'| =1+1\|\<script\>\*"x"\* \[a\](b) |' in as_markdown(report)
    assert "\"'=1+1|" in as_csv(report)


@pytest.mark.parametrize("place", range(1, 10))
def test_a_repeat_with_one_more_kernel_keeps_all_its_own(capture_of, place):
    names = ["ArgMaxV2", "Cast", "ConcatD", "Less", "Sub", "Add", "Fill", "Exp", "Relu", "Sqrt"]
    kinds = [*names, "MatMul", *names[:place], "Neg", *names[place:], "MatMul"]
    step = capture_of([f"1,2,{kind},{kind},AI_CORE,{at},1,0,N/A,N/A" for at, kind in enumerate(kinds)]).step()
    repeated = {"name": "verify", "instance_indices": [0, 1], "op_indices": list(range(10))}
    breakdown = Breakdown(
        step, {"stages": {"body": {"name": "body", "op_indices": [10, 22]}}, "runtime_auxiliary": [repeated]}
    )
    assert part(breakdown, "(no owner)").kernels == [11 + place] and breakdown.expansion_findings == []


def test_of_two_parts_with_one_name_the_one_that_was_meant_is_found(capture):
    children = [{"name": "norm", "op_indices": [kernel]} for kernel in range(2)]
    before = Breakdown(capture.step(), {"stages": {"s": {"name": "s", "children": children}}})
    first, second = before.roots[0].children
    after = Breakdown(before.step, edits.remove_node(before, before.address_of(first)))
    assert after.address_of(second) == ("stages", "s", "children", 0)
    with pytest.raises(InputError, match="no longer"):
        after.address_of(first)


def test_schema_errors_are_in_plain_words(breakdown):
    config = breakdown.config | {"stages": 3, "trace_scope": {"kind": "mine"}, "dataflow": {"nodes": []}}
    assert dict(fit(config).violations) == {
        "$.stages": "3 is not allowed: Expected `object`, got `int`",
        "$.trace_scope.kind": "\"mine\" is not allowed: Invalid enum value 'mine'",
        "$.dataflow": "The key “edges” is required.",
    }
