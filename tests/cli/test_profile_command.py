import json
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest
from click.testing import CliRunner

from ascstudio.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, source in (("a.csv", "profile-synthetic.csv"), ("b.csv", "profile-synthetic-slower.csv")):
        shutil.copy(files("ascresources") / "examples" / source, name)

    def invoke(line, status=0):
        result = CliRunner().invoke(main, ["profile", *line.split()], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in line else result.output

    return invoke


def test_report_needs_no_config(run):
    report = run("report a.csv --json")
    assert (report["step"], report["kernel_count"], report["findings"]) == ("1", 241, [])
    assert report["busy_us"] < report["wall_us"] < report["kernel_sum_us"]
    assert {node["path"]: node["instances"] for node in report["nodes"] if node["depth"] == 1} == {
        "embedding": 1, "dense_layer": 3, "moe_layer": 4, "head": 1, "sampling": 1,
    }  # fmt: skip
    assert run("report a.csv --step 2 --json")["step"] == "2"
    assert "  attention" in run("report a.csv")


@pytest.mark.parametrize(
    ("name", "start"), [("r.html", "<!doctype"), ("r.md", "# Profile"), ("r.csv", "path,"), ("r.json", "{")]
)
def test_report_files(run, name, start):
    run(f"report a.csv --out {name}")
    text = Path(name).read_text(encoding="utf-8-sig")
    assert text.startswith(start) and "moe_layer" in text


def test_captures_of_different_models_are_compared_with_a_warning(run):
    Path("other.csv").write_text("Name,Type,Start Time(us),Duration(us)\nconv,Conv2D,0,5\npool,MaxPool,10,5\n")
    assert "may not correspond" in run("compare other.csv a.csv")
    assert [run(f"compare {name} a.csv --json")["alike"] for name in ("other.csv", "a.csv")] == [False, True]


def test_detect_then_check(run):
    said = run("detect a.csv -o c.json")
    assert "kernels one owner" in said and "only you can supply" in said
    result = run("check a.csv -c c.json --baseline c.json --json")
    assert result["summary"]["exact_coverage_pct"] == 100
    assert ("v2.architecture.A9", "warning") in [(f["code"], f["severity"]) for f in result["findings"]]
    config = json.loads(Path("c.json").read_text(encoding="utf-8"))
    config["architecture"]["layer_groups"][0]["model_layer_range"] = [0, 6]
    Path("c.json").write_text(json.dumps(config))
    assert "A9" in run("check a.csv -c c.json", 1)
    config["architecture"]["num_main_layers"] = 7
    Path("c.json").write_text(json.dumps(config))
    assert "A6" in run("check a.csv -c c.json")
    run("check a.csv -c c.json --strict", 1)


def test_a_config_that_does_not_fit_is_said_to_and_can_still_be_exported(run):
    Path("c.json").write_text('{"stages": {"s": {"name": "s", "op_indices": [0, 999]}}, "mine": 1}')
    assert "no owner: 240" in run("report a.csv -c c.json")
    assert run("export a.csv -c c.json -o up.json --json")["dropped"] == ["$.mine"]


def test_compare(run):
    result = run("compare a.csv b.csv --json")
    assert (result["kernel_types"][0]["type"], result["cause"]) == ("GroupedMatmul", "kernel")
    assert "slower" in run("compare a.csv b.csv --steps 2 1 -o r.csv")
    assert Path("r.csv").read_text(encoding="utf-8-sig").startswith("path,before_kernel_count")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("report absent.csv", "absent.csv"),
        ("report a.csv --step 9", "The steps are: 1, 2"),
        ("report a.csv --out a.csv", "is an input"),
        ("report . --out b.csv", "holds no"),
        ("report a.csv --out r.txt", "must end in"),
        ("check a.csv -c b.csv", "not valid JSON"),
    ],
)
def test_unusable_input(run, line, words):
    assert words in run(line, 2)


def test_a_report_does_not_replace_the_capture_inside_a_folder(run):
    shutil.copy("a.csv", "kernel_details.csv")
    assert "is an input" in run("report . --out kernel_details.csv", 2)


def test_a_report_loads_nothing_heavy_but_polars(run):
    script = (
        "import sys; from ascstudio.cli import main;"
        "main(['profile', 'report', 'a.csv', '--json'], standalone_mode=False);"
        "sys.exit(', '.join({'numpy', 'sympy', 'networkx', 'PySide6', 'jinja2'} & sys.modules.keys()) or 0)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr == ""
