import json

import pytest
from click.testing import CliRunner

from ascmodel import load, save
from ascstudio.cli import main
from tests.model.compiling.graphs import finish, softmax, start
from tests.model.formats.dump_samples import three_view
from tests.model.toolchain import stand_in


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ASCSTUDIO_PYTHON", stand_in.install(tmp_path, monkeypatch))
    for name, document in {"rows": softmax([1]), "columns": softmax([0]), "long": softmax([1], 2, 12_000)}.items():
        save(document, f"{name}.ascg")
    return lambda line: CliRunner().invoke(main, line.split())


def test_check_gives_the_verdict_for_a_device(cli):
    result = cli("check rows.ascg --device Ascend950PR_957b")
    assert result.output == "rows.ascg: Compiles on Ascend 950PR_957x.\nNo problems found.\n"
    result = cli("check columns.ascg --json")
    assert (result.exit_code, json.loads(result.output)["verdicts"][0]["compiles"]) == (1, {"v1": False, "v2": False})
    assert (
        cli("check rows.ascg --device 910B3 --soc v2").exit_code == cli("check rows.ascg --device 123").exit_code == 2
    )


def test_fix_writes_a_graph_that_compiles_and_replaces_no_document(cli):
    result = cli("check columns.ascg --fix fixed.ascg")
    assert (result.exit_code, load("fixed.ascg").verdict().compiles) == (0, True)
    assert "Reorder the loops" in result.output
    assert cli("check long.ascg --fix columns.ascg").exit_code == 2
    assert "fused kernel" in cli("check long.ascg --fix x.pbtxt").output
    assert cli("check long.ascg --fix x.py").exit_code == 0 and load("x.py").verdict().compiles


def test_compile_prints_the_kernel_or_fails(cli, tmp_path):
    result = cli("compile rows.ascg --soc v2")
    assert result.exit_code == 0 and "struct AutofuseTilingData" in result.stdout and "'3510', 56" in result.stdout
    assert cli("compile columns.ascg").exit_code == 1
    assert cli("compile rows.ascg --python nowhere").exit_code == 2
    save(softmax([1], name="fails"), "fails.ascg")
    assert cli("compile fails.ascg --out out").exit_code == 1
    assert "Cannot find loop axis" in cli("check out").output


def dump(folder, document, *stages, platform="2201"):
    (inner := folder / "autofuse_compile_debug" / "ascgen_dump_pid_7").mkdir(parents=True)
    (folder / "run.py").write_text(f'# set_platform("3510")\nascir.utils.set_platform("{platform}", 48, 196608)\n')
    for number, stage in enumerate(stages):
        (inner / f"ascgraph_{number:05}_g_{stage}_0.txt").write_text(three_view(document))


def test_a_dump_is_checked_for_the_soc_of_the_script_beside_it(cli, tmp_path):
    sine = finish(start().op("Sin", "sin", ["lx"]), "sin")
    stages = ("AutoFuseBeforeRemoveDanglingNodes", "AutoFuseBeforeOptimize", "AutoFuseAfterOptimize")
    dump(tmp_path / "bad", sine, "AutoFuseBeforeOptimize", "AfterPreProcess")
    dump(tmp_path / "good", sine, *stages, platform="3510")
    dump(tmp_path / "odd", softmax([1]), *stages[:2])
    result = cli("check bad/autofuse_compile_debug")
    assert (result.exit_code, result.output.count("\n")) == (1, 1) and "sin: error [op-unsupported]" in result.output
    assert cli("check good").output == "No problems found.\n"
    assert "did not finish" in cli("check odd").output


def test_a_dump_is_checked_for_the_release_that_is_given(cli, tmp_path):
    document = finish(start().op("Softmax", "s", ["lx"]), "s")
    dump(tmp_path / "new", document, "AutoFuseBeforeOptimize", "AutoFuseAfterOptimize", platform="3510")
    assert "compile-release" not in cli("check new").output
    assert "compile-release" in cli("check new --release 9.1.0").output


def test_fix_writes_its_file_for_a_stage_of_a_dump_too(cli, tmp_path):
    dump(tmp_path / "bad", softmax([0]), "AutoFuseBeforeOptimize")
    (stage,) = tmp_path.glob("bad/**/ascgraph_*.txt")
    assert cli(f"check {stage.relative_to(tmp_path)} --fix fixed.ascg").exit_code == 0
    assert load("fixed.ascg").verdict().compiles


def test_compile_tells_apart_graphs_of_one_name(cli, tmp_path):
    chain = 'AscGraphBuilder("g").Loops({SIZE}).Data("x").Load("l", "x").Store("s", "l").Output("y", "s").Build();'
    tests = (f"TEST(A, {name}) {{ {chain.replace('SIZE', size)} }}" for name, size in (("One", "8"), ("Two", "16")))
    (tmp_path / "two.cpp").write_text("\n".join(tests))
    assert cli("compile two.cpp --graph Two").exit_code == 0
    assert "One, Two" in cli("compile two.cpp --graph g").output
