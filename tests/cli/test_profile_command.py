import json
import os
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest
from click.testing import CliRunner

from ascstudio.cli import main
from tests.model.profile.jobs import write_job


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


@pytest.mark.parametrize("name", ["r.html", "r.md", "r.csv", "r.json"])
def test_a_report_replaces_only_a_report(run, name):
    write_job(Path("job"))
    for line in ("report a.csv", "compare a.csv b.csv", "ranks job", "report b.csv"):
        run(f"{line} --out {name}")
    shutil.copy("b.csv", name)
    assert "--force" in run(f"report a.csv --out {name}", 2) and Path(name).read_bytes() == Path("b.csv").read_bytes()
    run(f"report a.csv --out {name} --force")


@pytest.mark.parametrize("line", ["detect a.csv", "export a.csv -c source.json"])
def test_a_config_that_would_change_is_kept(run, line):
    run("detect a.csv -o source.json")
    for _ in range(2):
        run(f"{line} -o c.json")
    edited = Path("c.json").read_text(encoding="utf-8").replace("Attention block", "Mine")
    Path("c.json").write_text(edited, encoding="utf-8")
    assert "--force" in run(f"{line} -o c.json", 2) and Path("c.json").read_text(encoding="utf-8") == edited
    run(f"{line} -o c.json --force")


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems have no such names.")
def test_a_name_that_is_not_utf8_and_a_terminal_without_the_micro_sign(run):
    shutil.copy("a.csv", name := os.fsdecode("采集.csv".encode("gbk")))
    for line in (f"report {name}", f"compare {name} b.csv"):
        for suffix in ("html", "md", "json"):
            run(f"{line} --out r.{suffix}")
        command = [sys.executable, "-m", "ascstudio", "profile", *line.split()]
        assert b" us" in subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "gbk"})


def test_from_a_job_to_its_slow_stage_to_a_graph(run):
    write_job(Path("job"))
    assert "Pipeline stage 1" in run("ranks job")
    assert [rank["compute_us"] for rank in run("ranks job --json")["ranks"]] == [100, 100, 300, 300]
    assert [run(f"report job {option} --json")["rank"] for option in ("", "--rank 1")] == [2, 1]
    run("draft job -o chain.py")
    assert CliRunner().invoke(main, ["check", "chain.py"]).exit_code == 0
    assert "no chain 2" in run("draft job --chain 2", 2) and "not one job" in run("ranks a.csv", 2)


def test_the_page_has_conclusions_and_a_timeline_and_loads_nothing(run):
    write_job(Path("job"))
    run("report job --out r.html")
    page = Path("r.html").read_text(encoding="utf-8")
    assert "Pipeline stage 1" in page and "<rect" in page and 'id="mark1"' in page
    assert "<script" not in page and "http:" not in page and "src=" not in page


def test_a_config_for_other_kernels_of_the_same_number_is_doubted(run):
    run("detect a.csv -o c.json")
    Path("other.csv").write_text(Path("a.csv").read_text(encoding="utf-8").replace("GroupedMatmul", "Other"))
    assert "names 2 kernels wrongly" in run("report other.csv -c c.json")
