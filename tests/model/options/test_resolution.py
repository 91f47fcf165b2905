import json
from importlib.resources import files

import pytest

from ascmodel.errors import InputError
from ascmodel.options.comparing import compare_settings, level_differences
from ascmodel.options.edits import add_pass, set_pass
from ascmodel.options.engine.registry import shipped_registry
from ascmodel.options.resolution import Resolution
from ascmodel.options.rows import flag_rows, search, table_rows
from ascmodel.options.settings import LEVEL, SWITCH, Settings


def test_the_registry_is_whole():
    registry = shipped_registry()
    engine = sum(known.kind == "engine" for known in registry.passes.values())
    assert (len(registry.options), engine, len(registry.passes) - engine) == (10, 114, 416)


@pytest.mark.parametrize(
    ("front_end", "runs"), [("api", False), ("torchair", False), ("atc", True), ("tensorflow", True)]
)
def test_the_front_end_decides_protected_passes_at_o1(front_end, runs):
    assert Resolution(Settings(front_end, {LEVEL: "O1"})).verdicts["EinsumPass"].runs == runs


def test_torchair_forces_the_sorting_at_o1():
    table = Resolution(Settings("torchair", {LEVEL: "O1", "ge.topoSortingMode": "0"})).table
    assert (table.get("ge.topoSortingMode"), table.get("ge.exportCompileStat")) == ("3", "2")


def test_the_order_of_sections_does_not_matter_for_an_unknown_pass():
    text = '{"Switch": {"UBFusion": {"Xyzzy": "off"}, "GraphFusion": {"Xyzzy": "on"}}}'
    assert Resolution(Settings(fusion_file=text)).verdicts["Xyzzy"].runs


def test_a_reason_names_the_winner_and_what_it_overrode():
    settings = Settings(options={SWITCH: "ConstantFoldingPass:on"}, session_options={"ge.oo.constantFolding": "false"})
    winner, overridden = Resolution(settings).verdicts["ConstantFoldingPass"].reason.split("Overridden:")
    assert "switch string" in winner
    assert "ge.oo.constantFolding" in overridden
    assert "session" in overridden


def test_setting_a_pass_keeps_its_place_and_other_entries():
    settings = Settings(options={SWITCH: "junk; PrunePass:0;AddNPass:off", "PrunePass": "true"})
    assert set_pass(settings, "PrunePass", "off").options == {SWITCH: "junk;PrunePass:off;AddNPass:off"}


def test_setting_and_resetting_leaves_nothing_behind():
    assert set_pass(set_pass(Settings(), "PrunePass", "off"), "PrunePass", None) == Settings()


def test_a_pass_in_the_file_is_set_in_the_file():
    settings = set_pass(Settings(fusion_file="TbeEltwiseFusionPass:off\n"), "TbeEltwiseFusionPass", "on")
    assert settings == Settings(fusion_file="TbeEltwiseFusionPass:on\n")


@pytest.mark.parametrize("name", ["a;b", "", "PrunePass", "ge.oo.level"])
def test_names_that_cannot_be_added(name):
    with pytest.raises(InputError):
        add_pass(Settings(), name, "graph")


def test_level_differences_respect_other_settings():
    differences = {each.name: each[2:4] for each in level_differences(Settings(options={SWITCH: "PrunePass:on"}))}
    assert differences["AddNPass"] == ("off", "on")
    assert differences["ge.exportCompileStat"] == ("absent", "1")
    assert "PrunePass" not in differences


def test_all_on_leaves_only_the_real_change():
    text = '{"Switch": {"GraphFusion": {"ALL": "on", "ConvBatchnormFusionPass": "off"}, "UBFusion": {"ALL": "on"}}}'
    settings = Settings(options={SWITCH: "PrunePass:on"}, fusion_file=text)
    assert [row.name for row in table_rows(Resolution(settings)) if row.changed] == ["ConvBatchnormFusionPass"]


def test_a_setting_that_is_overridden_counts_as_changed():
    assert [row.name for row in table_rows(Resolution(Settings(fusion_file="EinsumPass:off"))) if row.changed] == [
        "EinsumPass"
    ]


def test_configurations_are_compared_by_effect():
    by_file = Settings("atc", fusion_file="TbeEltwiseFusionPass:off\n")
    by_string = Settings("tensorflow", {LEVEL: "O3", SWITCH: "TbeEltwiseFusionPass:off;PrunePass:on"})
    assert compare_settings(by_file, by_string) == []
    other = Settings("atc", {SWITCH: "Vendor:off"}, autofuse_flags="--max_fusion_size=8")
    assert [(each.name, each.old, each.new) for each in compare_settings(by_file, other)] == [
        ("TbeEltwiseFusionPass", "off", "on"),
        ("Vendor", "on", "off"),
        ("max_fusion_size", "64", "8"),
    ]


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("REMOVE cast format_opt", "CastRemovePass"),
        ("dilated convolution", "SpaceToBatchConv2dBatchToSpacePass"),
        ("空洞卷积", "SpaceToBatchConv2dBatchToSpacePass"),
    ],
)
def test_search_takes_names_and_descriptions_in_any_order_case_and_language(query, name):
    assert [row.name for row in search(table_rows(Resolution(Settings())), query)] == [name]


def test_every_engine_pass_is_described_and_no_description_lacks_a_pass_or_a_language():
    described = json.loads((files("ascresources") / "passes.json").read_bytes())["passes"]
    passes = shipped_registry().passes
    assert {name for name, known in passes.items() if known.kind == "engine"} <= described.keys() <= passes.keys()
    assert all(english.isascii() and not chinese.isascii() for english, chinese in described.values())


def test_a_bad_autofuse_value_falls_back_to_the_default():
    rows = {row.name: row for row in flag_rows(Settings(autofuse_flags="--recomputation_threshold=256"))}
    assert (rows["recomputation_threshold"].setting, rows["recomputation_threshold"].state) == ("256", "1")


def test_a_description_from_the_unofficial_copy_says_so():
    resolution = Resolution(Settings())
    marked = {row.name for row in table_rows(resolution) if "unofficial" in row.about(resolution)}
    assert "HostBNFusionPass" in marked
    assert all(resolution.passes[name].gate != "engine" for name in marked)
