import json
import subprocess
import sys
from importlib.resources import files

import pytest
from click.testing import CliRunner

from ascstudio.cli import main

EXAMPLES = files("ascresources") / "examples"


def run(*arguments):
    return CliRunner().invoke(main, ["options", *map(str, arguments)], catch_exceptions=False)


def report(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def test_with_no_front_end_it_is_the_cpp_api():
    result = report("--level", "O1")
    assert "forbidden_close_pass" not in result["table"]
    assert not result["passes"]["EinsumPass"]["runs"]
    assert report("--level", "O1", "--front-end", "atc")["passes"]["EinsumPass"]["runs"]


def test_a_space_leaves_the_pass_running():
    arguments = ("--switch", "AddNPass:off; PrunePass:off")
    result = report(*arguments)
    assert result["table"][" PrunePass"] == "off"
    assert result["passes"]["PrunePass"]["runs"]
    assert "O3" in result["passes"]["PrunePass"]["reason"]
    assert [finding["code"] for finding in result["findings"]] == ["switch-space"]
    assert run(*arguments).exit_code == 1


def test_an_unknown_pass_is_only_a_warning():
    assert run("--switch", "VendorXyzzy:off").exit_code == 0
    assert report("--switch", "VendorXyzzy:off", "--known", "VendorXyzzy")["findings"] == []


def test_a_rejected_value_gives_no_table():
    result = report("--option", "ge.exportCompileStat=")
    assert (result["table"], result["passes"], result["findings"][0]["code"]) == ({}, {}, "E10001")
    assert result["error"]["parameter"] == "ge.exportCompileStat"


def test_scopes_and_refresh():
    result = report(
        "--global-option", "ge.oo.level=O1", "--session-option", "ge.oo.level=O3", "--refresh", "PrunePass:off"
    )
    assert (result["passes"]["AddNPass"]["runs"], result["passes"]["PrunePass"]["runs"]) == (True, False)


def test_mend_and_export():
    result = run(EXAMPLES / "options-atc.sh", "--mend", "--to", "atc")
    assert result.exit_code == 0
    lines = (EXAMPLES / "options-atc.sh").read_text().splitlines()
    fixed = '    --optimization_switch="PrunePass:off;CastRemovePass:off;AddNPass:off;TensorMoveDeletePass:off"'
    assert result.stdout.splitlines() == [*lines[:-1], fixed]


def test_notes_do_not_mix_with_the_export():
    result = run("--switch", "PrunePass:off", "--to", "fusion")
    assert "Switch" in json.loads(result.stdout)
    assert "PrunePass" in result.stderr


def test_the_table_of_passes_that_fired():
    result = run(EXAMPLES / "options-fusion-switch.cfg", "--fusion-result", EXAMPLES / "options-fusion-result.json")
    (line,) = (line for line in result.stdout.splitlines() if line.startswith("ConvBatchnormFusionPass"))
    assert line.split()[3:6] == ["off", "53", "53"]


def test_a_document(tmp_path):
    path = tmp_path / "work.ascg"
    path.write_text(json.dumps({"format": "ascg", "version": 1, "options": {"options": {"ge.oo.level": "O1"}}}))
    assert not report(path)["passes"]["PrunePass"]["runs"]
    assert report(path, "--level", "O3")["passes"]["PrunePass"]["runs"]


def test_a_malformed_file_is_reported_with_its_line(tmp_path):
    path = tmp_path / "switch.cfg"
    path.write_text("A:off\n# why\n")
    result = run("--fusion-switch-file", path)
    assert result.exit_code == 2
    assert f"{path}:2:" in result.stderr


@pytest.mark.parametrize(
    "arguments", [["--option", "novalue"], ["--to", "pdf"], ["missing.json"], ["--switch", "\udcff:on"]]
)
def test_unusable_input(arguments):
    assert run(*arguments).exit_code == 2


def test_it_loads_nothing_heavy():
    script = "import sys; from ascstudio.cli import main; main(['options'], standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"PySide6", "sympy", "networkx", "numpy"} & set(loaded)


def test_a_call_is_chosen_by_its_number(tmp_path):
    path = tmp_path / "build.sh"
    path.write_bytes(b"atc --m=$1 --oo_level=O1\r\natc --m=$2\r\n")
    assert "--call" in run(path).stdout
    result = run(path, "--call", 2, "--switch", "PrunePass:off", "--to", "atc")
    assert result.stdout_bytes == b"atc --m=$1 --oo_level=O1\r\natc --m=$2 --optimization_switch=PrunePass:off\r\n"


def test_rows_are_filtered_to_those_that_changed_the_model_and_sorted():
    lines = run(EXAMPLES / "options-fusion-result.json", "--show", "applied", "--sort", "applied").stdout.splitlines()
    assert [line.split()[0] for line in lines[2:]] == ["ConvBatchnormFusionPass", "AutomaticUbFusion"]


def test_diff_compares_options_by_effect(tmp_path):
    def diff(old, new):
        result = CliRunner().invoke(main, ["diff", str(tmp_path / old), str(tmp_path / new), "--json"])
        return result.exit_code, [(each["name"], each["new"]) for each in json.loads(result.stdout)["options"]]

    (tmp_path / "a.cfg").write_text("TbeEltwiseFusionPass:off\n")
    (tmp_path / "b.sh").write_text("atc --optimization_switch=TbeEltwiseFusionPass:off")
    (tmp_path / "c.sh").write_text("atc --precision_mode=force_fp32")
    for name, options in (("d", {}), ("e", {"PrunePass": "false"})):
        (tmp_path / f"{name}.ascg").write_text(
            json.dumps({"format": "ascg", "version": 1, "options": {"options": options}})
        )
    assert diff("a.cfg", "b.sh") == (0, [])
    assert diff("b.sh", "c.sh") == (1, [("TbeEltwiseFusionPass", "on"), ("--precision_mode", "force_fp32")])
    assert diff("d.ascg", "e.ascg") == (1, [("PrunePass", "off")])
