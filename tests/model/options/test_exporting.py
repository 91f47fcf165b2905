import json
import shutil
import subprocess

import pytest

from ascmodel.options.exporting import export
from ascmodel.options.importing import import_text
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import LEVEL, SWITCH, Settings


def exported(settings, form):
    return export(Resolution(settings), form)


def lost(settings, form):
    return " ".join(note.message for note in exported(settings, form).notes if note.code == "export-lost")


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
def test_a_real_shell_hands_atc_the_very_text():
    text = "A:off; 'B' \"C\" $(echo x) `echo y` $HOME\n\\中"
    settings = Settings("atc", {SWITCH: text}, atc_arguments=("--model=a b.onnx", "$(echo z)=1"), autofuse_flags=text)
    script = 'atc() { printf "%s\\0" "$AUTOFUSE_FLAGS" "$@"; }\n' + exported(settings, "atc").text
    words = subprocess.run(["sh"], input=script.encode(), capture_output=True, check=True).stdout.decode().split("\0")
    assert words == [text, "--model=a b.onnx", "$(echo z)=1", f"--optimization_switch={text}", ""]


def test_the_map_spells_out_the_marker_that_atc_appends():
    options = json.loads(exported(Settings("atc", {LEVEL: "O1"}), "map").text)
    assert options == {LEVEL: "O1", SWITCH: "forbidden_close_pass:on"}


@pytest.mark.parametrize("front_end", ["atc", "tensorflow2"])
def test_tensorflow_2_gets_a_fusion_switch_file_in_place_of_the_string(front_end):
    settings = Settings(front_end, {SWITCH: "TbeEltwiseFusionPass:off;PrunePass:off"})
    text = exported(settings, "tensorflow2").text
    assert "fusion_switch_file" in text
    assert "optimization_switch" not in text
    assert json.loads(exported(settings, "fusion").text)["Switch"]["UBFusion"] == {"TbeEltwiseFusionPass": "off"}
    assert "(1): PrunePass" in lost(settings, "tensorflow2")


def test_an_unchanged_fusion_switch_file_comes_back_as_it_was():
    text = '{"Switch":{"GraphFusion":{"ALL":"off"}}}'
    assert exported(Settings(fusion_file=text), "fusion").text == text


def test_an_option_that_a_form_lacks_becomes_switches():
    result = exported(Settings(options={"ge.oo.deadCodeElimination": "false"}), "tensorflow")
    assert "CondRemovePass:off" in result.text
    assert "ge.oo.deadCodeElimination" in result.notes[0].message


@pytest.mark.parametrize(
    ("settings", "form", "name"),
    [
        (Settings(options={"ge.topoSortingMode": "2"}), "tensorflow2", "ge.topoSortingMode"),
        (Settings(options={"ge.topoSortingMode": "2", LEVEL: "O1"}), "torchair", "ge.topoSortingMode"),
        (Settings(options={"tf_op_fussion": "false"}), "atc", "tf_op_fussion"),
        (Settings(options={SWITCH: "PrunePass:off"}), "fusion", "PrunePass"),
        (Settings(options={SWITCH: "EinsumPass:off"}), "fusion", "EinsumPass"),
        (Settings(options={LEVEL: "O1"}), "fusion", LEVEL),
        (Settings(autofuse_flags="--enable_autofuse=true"), "map", "autofuse"),
    ],
)
def test_what_a_form_cannot_express_is_named(settings, form, name):
    assert name in lost(settings, form)


def test_a_file_turns_a_pass_on_at_o1_through_the_exception_list():
    settings = Settings(options={LEVEL: "O1", SWITCH: "TbeEltwiseFusionPass:on"})
    assert json.loads(exported(settings, "fusion").text)["ExceptionalPassOfO1Level"] == ["TbeEltwiseFusionPass"]


def test_priorities_survive():
    priority = {"GraphFusion": {"Top": {"A": "5"}}}
    text = exported(Settings(fusion_file=json.dumps({"Priority": priority})), "fusion").text
    assert json.loads(text)["Priority"] == priority


def test_text_that_backticks_would_run_is_not_written_between_them():
    script = "log=`atc --model=a`\n"
    result = exported(import_text(Settings(), script).settings.with_switch("`date`"), "atc")
    assert (result.text, [note.code for note in result.notes]) == (script, ["export-lost"])
