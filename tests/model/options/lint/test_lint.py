import json

import pytest

from ascmodel.options.importing import import_text
from ascmodel.options.lint import fix_settings, lint
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import DISABLE_LIST, LEVEL, SWITCH, Settings

GRAPH, UB, PROTECTED = "ConvBatchnormFusionPass", "TbeEltwiseFusionPass", "EinsumPass"


def switch(text, **fields):
    return Settings(options={SWITCH: text}, **fields)


def file(graph=None, ub=None, **fields):
    return Settings(fusion_file=json.dumps({"Switch": {"GraphFusion": graph or {}, "UBFusion": ub or {}}}), **fields)


def findings(settings):
    return lint(Resolution(settings))


def codes(settings):
    return [finding.code for finding in findings(settings)]


def runs(settings, name):
    return Resolution(settings).verdicts[name].runs


@pytest.mark.parametrize("front_end", ["api", "atc", "tensorflow", "torchair"])
def test_clean_settings_have_no_findings(front_end):
    assert codes(switch(f"PrunePass:off;{GRAPH}:off;", front_end=front_end)) == []


@pytest.mark.parametrize(
    ("settings", "code", "name"),
    [
        (switch("AddNPass:off; PrunePass:off"), "switch-space", "PrunePass"),
        (switch("PrunePass: off"), "switch-space", "PrunePass"),
        (switch("PrunePass:off\n"), "switch-space", "PrunePass"),
        (switch("PrunePass：off"), "switch-full-width", "PrunePass"),
        (switch("AddNPass:off；PrunePass:off"), "switch-full-width", "PrunePass"),
        (switch("\u200bPrunePass:off"), "switch-full-width", "PrunePass"),
        (switch("ＰrunePass:off"), "switch-full-width", "PrunePass"),
        (switch("AddNPass:off,PrunePass:off"), "switch-separator", "PrunePass"),
        (switch("AddNPass,PrunePass:off"), "switch-separator", "PrunePass"),
        (switch("AddNPass:off\nPrunePass:off"), "switch-separator", "PrunePass"),
        (switch("PrunePass:offforbidden_close_pass:on"), "switch-separator", "PrunePass"),
        (switch("“PrunePass:off”"), "switch-quotes", "PrunePass"),
        (switch("PrunePass=off"), "switch-colon", "PrunePass"),
        (switch("PrunePass:OFF"), "switch-value", "PrunePass"),
        (switch("PrunePass:0"), "switch-value", "PrunePass"),
        (switch("PrunePass:false"), "switch-value", "PrunePass"),
        (switch("prunepass:off"), "misspelt-name", "PrunePass"),
        (switch("PurnePass:off"), "misspelt-name", "PrunePass"),
        (switch("ALL:off"), "switch-all", GRAPH),
        (switch("ge.oo.constantFolding:off"), "switch-forbidden", "ConstantFoldingPass"),
        (switch("fe_compile_o1_opt:off"), "switch-option", GRAPH),
        (switch(f"{UB}:off;", front_end="tensorflow2"), "switch-unreached", UB),
        (switch("AddNPass:off", global_options={SWITCH: "PrunePass:off"}), "hidden-switch", "PrunePass"),
        (file({UB: "off"}), "wrong-section", UB),
        (file({"PrunePass": "off"}), "wrong-section", "PrunePass"),
        (file({PROTECTED: "off"}), "protected-pass", PROTECTED),
        (file({PROTECTED: "off"}, front_end="atc"), "protected-pass", PROTECTED),
        (file({f"{GRAPH} ": "off"}), "file-space", GRAPH),
        (file({GRAPH.lower(): "off"}), "misspelt-name", GRAPH),
        (Settings(fusion_file=f"\ufeff{GRAPH}:off\n"), "file-space", GRAPH),
        (Settings(fusion_file=json.dumps({"Switch ": {"UBFusion": {UB: "off"}}})), "file-padded-key", UB),
        (Settings(options={"ConstantFoldingPass": "false"}), "key-skipped", "ConstantFoldingPass"),
        (Settings(options={"ge.oo.constantfolding": "false"}), "key-misspelt", "ConstantFoldingPass"),
        (Settings(options={"oo_level": "O1"}), "key-misspelt", "PrunePass"),
        (Settings(options={DISABLE_LIST: "PrunePass"}), "disable-list", "PrunePass"),
        (Settings(options={DISABLE_LIST: " RemoveSameConstPass"}), "disable-list", "RemoveSameConstPass"),
        (Settings(front_end="atc", atc_arguments=("--oo_levle=O1",)), "flag-misspelt", "PrunePass"),
    ],
)
def test_a_pass_meant_to_be_off_runs_until_the_fix(settings, code, name):
    (finding,) = findings(settings)
    assert finding.code == code
    assert runs(settings, name)
    fixed = finding.fix.apply(settings)
    assert not runs(fixed, name)
    assert code not in codes(fixed)


@pytest.mark.parametrize(
    ("settings", "code", "name"),
    [
        (file({GRAPH: "on"}, options={LEVEL: "O1"}, front_end="atc"), "on-at-O1", GRAPH),
        (file({GRAPH: "on "}), "file-space", GRAPH),
        (Settings(options={"PrunePass": "1"}), "key-value", "PrunePass"),
        (switch("InferShapePass:off"), "correctness-pass", "InferShapePass"),
        (switch(f"{PROTECTED}:off"), "correctness-pass", PROTECTED),
        (Settings(options={LEVEL: "O1"}), "protected-passes-off", PROTECTED),
    ],
)
def test_a_pass_is_off_until_the_fix(settings, code, name):
    (finding,) = findings(settings)
    assert finding.code == code
    assert not runs(settings, name)
    assert runs(finding.fix.apply(settings), name)


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        (Settings(options={SWITCH: "PrunePass:off", "PrunePass": "true"}), "hidden-setting"),
        (Settings(options={SWITCH: "ConstantFoldingPass:on", DISABLE_LIST: "ConstantFoldingPass"}), "hidden-setting"),
        (file({GRAPH: "off"}, options={SWITCH: f"{GRAPH}:on"}), "hidden-setting"),
        (Settings(options={LEVEL: "O3"}, session_options={LEVEL: "O1"}), "hidden-setting"),
        (switch("forbidden_close_pass:off", front_end="atc"), "hidden-setting"),
        (switch("PrunePass:off;PrunePass:on"), "switch-repeated"),
        (switch("PrunePass:off;;"), "switch-empty"),
        (Settings(fusion_file="{}\nA:off"), "file-trailing-text"),
        (Settings(fusion_file='{"Switch": {}, "Switch": {}}'), "file-repeated-key"),
    ],
)
def test_removing_a_dead_setting_changes_no_verdict(settings, code):
    (finding,) = findings(settings)
    assert finding.code == code
    fixed = finding.fix.apply(settings)
    assert codes(fixed) == []
    assert [v.runs for v in Resolution(fixed).verdicts.values()] == [
        v.runs for v in Resolution(settings).verdicts.values()
    ]


def test_under_tensorflow_2_only_some_passes_can_be_set_at_all():
    settings = switch(f"PrunePass:off;{UB}:off", front_end="tensorflow2")
    assert "never hands" in Resolution(settings).verdicts[UB].reason
    fixed = fix_settings(settings)
    (finding,) = findings(fixed)
    assert (runs(fixed, UB), runs(fixed, "PrunePass"), finding.fix) == (False, True, None)
    assert "PrunePass" in finding.message


def test_the_engines_own_sample_file_is_clean():
    assert codes(file({"TfMergeSubFusionPass": "on"})) == []


def test_a_finding_spans_its_entry_and_says_what_really_happens():
    (finding,) = findings(switch("AddNPass:off; PrunePass:off"))
    assert finding.place.span == (13, 27)
    assert "PrunePass keeps running" in finding.message


def test_an_unknown_pass_is_kept_and_can_be_added():
    settings = switch("VendorXyzzy:off")
    (finding,) = findings(settings)
    assert (finding.code, finding.severity) == ("unknown-pass", "warning")
    assert not runs(settings, "VendorXyzzy")
    assert fix_settings(settings) == settings
    assert codes(finding.fix.apply(settings)) == []


def test_a_name_that_another_release_spells_otherwise_is_left_alone():
    settings = switch("AddLayerNormV3FusionPass:off")
    assert [finding.severity for finding in findings(settings)] == ["info"]
    assert fix_settings(settings) == settings


def test_a_name_that_differs_in_a_digit_is_not_mended_unasked():
    settings = switch("TbeConv3DReluv2Pass:off")
    assert "TbeConv2DReluv2Pass" in findings(settings)[0].message
    assert fix_settings(settings) == settings


def test_mending_follows_one_slip_to_the_next():
    settings = Settings(options={LEVEL: "o3", SWITCH: "addnpass：OFF， PrunePas = 0;;"})
    assert fix_settings(settings).options == {LEVEL: "O3", SWITCH: "AddNPass:off;PrunePass:off;"}


def test_a_rejected_level_does_not_hide_other_faults():
    settings = Settings(front_end="atc", options={LEVEL: "O2", SWITCH: "PrunePass:0"})
    assert codes(settings) == ["E10001", "switch-value"]
    assert "--oo_level" in findings(settings)[0].message


def test_all_off_warns_once_about_risky_passes():
    assert codes(file({"ALL": "off"})) == ["correctness-pass"]


def test_a_pass_that_bypasses_its_switch_is_reported():
    assert "switch-bypassed" in codes(switch("ParallelGroupPass:off"))


def test_all_in_the_exception_list_is_reported():
    assert codes(Settings(fusion_file='{"ExceptionalPassOfO1Level": ["ALL"]}')) == ["file-exempt-all"]


def test_a_refused_file_in_a_document_is_a_finding():
    assert codes(Settings(fusion_file="A:0")) == ["file-refused"]


@pytest.mark.parametrize("gap", ["", " "])
def test_an_unquoted_semicolon_loses_the_rest_of_the_command(gap):
    line = f"atc --model=m --optimization_switch=AddNPass:off;{gap}PrunePass:off --oo_constant_folding=false --log=info"
    settings = import_text(Settings(), line).settings
    assert settings.options == {SWITCH: "AddNPass:off"}
    assert codes(settings) == ["shell-unquoted"]
    fixed = fix_settings(settings)
    assert fixed.options == {SWITCH: "AddNPass:off;PrunePass:off", "ge.oo.constantFolding": "false"}


def test_a_repeated_flag_is_merged():
    settings = import_text(
        Settings(), "--optimization_switch=AddNPass:off --optimization_switch=PrunePass:off"
    ).settings
    (finding,) = findings(settings)
    assert runs(settings, "AddNPass")
    assert finding.fix.apply(settings).switch == "AddNPass:off;PrunePass:off"


@pytest.mark.parametrize(
    ("text", "code", "fixed"),
    [
        ("--enable_autofuse=true --max_fusion_size=8", "autofuse-syntax", "--enable_autofuse=true;--max_fusion_size=8"),
        (
            "--enable_autofuse=true; --max_fusion_size=8",
            "autofuse-syntax",
            "--enable_autofuse=true;--max_fusion_size=8",
        ),
        ("enable_autofuse", "autofuse-syntax", "--enable_autofuse=true"),
        ("--enable_autofuse=True", "autofuse-value", "--enable_autofuse=true"),
        ("--enable_autofuze=true", "autofuse-misspelt", "--enable_autofuse=true"),
        ("--enable_autofuse=false;--enable_autofuse=true", "autofuse-repeated", "--enable_autofuse=true"),
        ("--enable_autofuse=true;--att_profiling=true", "autofuse-variable", "--enable_autofuse=true"),
        ("--max_fusion_size=8", "autofuse-inactive", "--max_fusion_size=8;--enable_autofuse=true"),
        (
            "--enable_autofuse=true;--autofuse_enable_pass=reduce, Concat",
            "autofuse-value",
            "--enable_autofuse=true;--autofuse_enable_pass=reduce,concat",
        ),
    ],
)
def test_autofuse_faults(text, code, fixed):
    settings = Settings(autofuse_flags=text)
    (finding,) = findings(settings)
    assert finding.code == code
    assert finding.fix.apply(settings).autofuse_flags == fixed
