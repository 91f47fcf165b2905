import json
import sys

import pytest
from click.testing import CliRunner

from ascstudio.cli import main

NAMES = [f"Vendor{letter}Pass" for letter in "ABCDEFGH"]
STAND_IN = """
import json, os, sys
off = {entry.split(":")[0] for entry in os.environ["ASCSTUDIO_SWITCH"].split(";") if entry}
in_file = json.load(open(os.environ["ASCSTUDIO_FUSION_SWITCH_FILE"]))["Switch"]["GraphFusion"]
with open("log", "a") as log:
    print(off == {name for name, state in in_file.items() if state == "off"}, file=log)
print("compiling")
if os.path.exists("stop") and len(open("log").readlines()) == 4:
    sys.exit(130)
if "skip" in sys.argv and len(off) == 4 and "VendorAPass" in off:
    sys.exit(125)
sys.exit(0 if set(sys.argv[1:]) - {"skip"} <= off else 1)
"""


@pytest.fixture
def bisect(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ASCSTUDIO_HOME", str(tmp_path / "home"))
    counts = {name: {"match_times": "1", "effect_times": "1"} for name in NAMES}
    (tmp_path / "result.json").write_text(json.dumps({"graph_fusion": counts}))

    def run(*culprits, flags=()):
        command = [sys.executable, "-S", "-c", STAND_IN, *culprits]
        return CliRunner().invoke(main, ["bisect", *flags, "--fusion-result", "result.json", "--json", "--", *command])

    return run


def test_two_culprits_are_found_with_the_string_and_the_file_alike(bisect, tmp_path):
    result = bisect("VendorBPass", "VendorGPass", "skip")
    report = json.loads(result.stdout)
    assert (result.exit_code, sorted(report["culprits"])) == (0, ["VendorBPass", "VendorGPass"])
    assert (tmp_path / "log").read_text().split() == ["True"] * report["trials"]
    assert [trial["answer"] for trial in report["history"][:3]] == ["bad", "good", "skip"]


def test_it_goes_on_after_an_interruption(bisect, tmp_path):
    (tmp_path / "stop").touch()
    assert bisect("VendorHPass").exit_code == 2
    report = json.loads(bisect("VendorHPass").stdout)
    assert report["culprits"] == ["VendorHPass"]
    assert len((tmp_path / "log").read_text().split()) == report["trials"] + 1
    assert not list((tmp_path / "home").rglob("*.json"))


@pytest.mark.parametrize(("culprits", "status"), [((), "not-bad"), (("Elsewhere",), "not-cured")])
def test_it_makes_sure_of_both_ends(bisect, culprits, status):
    result = bisect(*culprits)
    assert (result.exit_code, json.loads(result.stdout)["status"]) == (1, status)


def test_the_settings_of_a_script_stay_and_the_script_is_not_run(bisect, tmp_path):
    (tmp_path / "build.sh").write_text("touch ran\natc --optimization_switch=VendorAPass:off\n")
    report = json.loads(bisect("VendorAPass", "VendorCPass", flags=["build.sh"]).stdout)
    assert (report["culprits"], report["candidates"], (tmp_path / "ran").exists()) == (["VendorCPass"], 7, False)


@pytest.mark.parametrize("arguments", [[], ["result.json"], ["--", "./no-such-program"]])
def test_unusable_input(bisect, arguments):
    assert CliRunner().invoke(main, ["bisect", *arguments], catch_exceptions=False).exit_code == 2


@pytest.mark.parametrize(
    ("guilty", "culprits"), [("TbeEltwiseFusionPass", ["TbeEltwiseFusionPass"]), ("PrunePass", [])]
)
def test_a_command_that_reads_only_the_file_is_not_misled(bisect, guilty, culprits):
    check = "import os, sys; sys.exit(sys.argv[1] not in open(os.environ['ASCSTUDIO_FUSION_SWITCH_FILE']).read())"
    result = CliRunner().invoke(main, ["bisect", "--json", "--", sys.executable, "-S", "-c", check, f'"{guilty}"'])
    report = json.loads(result.stdout)
    assert (report["culprits"], "not tested" in report["message"]) == (culprits, not culprits)
