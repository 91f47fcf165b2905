import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from ascmodel import load
from ascstudio.cli import main

FORMULA = 'def f(x: "float16[n, 8]"):\n    return x * 2, (x > 0).sum(-1)\n'
X = np.linspace(-2, 2, 24).astype(np.float16).reshape(3, 8)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("f.py").write_text(FORMULA)
    np.save("x.npy", X)


def invoke(line):
    return CliRunner().invoke(main, f"run {line}".split(), catch_exceptions=False)


def compare(options):
    return invoke(f"f.py --size n=3 --inputs x.npy {options}")


def test_outputs_within_rounding_agree():
    np.savez("device.npz", out0=X.astype(np.float32) * 2.001, out1=(X > 0).sum(-1))
    result = compare("--expect device.npz")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "The outputs agree.")
    assert compare("--expect device.npz --rtol 1e-5").exit_code == 1


def test_a_mismatch_gives_its_figures_and_worst_elements():
    theirs = X * 2
    theirs[1, 2] += 0.5
    theirs[2, 7] += 3
    theirs.tofile("Output_0.bin")
    result = compare("--expect Output_0.bin --json")
    (check,) = json.loads(result.stdout)["compared"]
    assert (result.exit_code, check["outside"], check["elements"], check["max_abs_error"]) == (1, 2, 24, 3)
    a, b = (each.astype(float).ravel() for each in (X * 2, theirs))
    assert check["cosine"] == pytest.approx(a @ b / np.sqrt((a @ a) * (b @ b)))
    assert check["max_rel_error"] == pytest.approx(np.abs((a - b) / a).max())
    assert check["worst"][0] == {"index": 23, "position": [2, 7], "ours": 4, "theirs": 7}
    assert "Not compared, since no array was given: out1." in compare("--expect Output_0.bin").stdout


def test_a_nan_on_one_side_and_an_integer_off_by_one_differ():
    np.save("a.npy", np.where(X > 1.9, np.nan, X * 2))
    np.save("b.npy", (X > 0).sum(-1) + 1)
    assert json.loads(compare("--expect out0=a.npy --json").stdout)["compared"][0]["max_abs_error"] == "inf"
    assert [compare(f"--expect out1=b.npy {more}").exit_code for more in ("", "--atol 1")] == [1, 0]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [("out0.bin", b"\0" * 46, "has 23 elements"), ("out5.bin", b"", "no output called"), ("o.npy", b"x", "damaged")],
)
def test_an_unusable_file_is_no_mismatch(name, content, reason):
    Path(name).write_bytes(content)
    result = compare(f"--expect {name}")
    assert result.exit_code == 2 and reason in result.stderr


def test_outputs_that_are_all_nan_prove_nothing():
    np.save("x.npy", X * np.nan)
    np.savez("device.npz", out0=X * np.nan)
    result = compare("--expect device.npz")
    assert result.exit_code == 1 and result.stdout.endswith("both give only NaN.\n")


def test_golden_data_brings_its_inputs():
    for target in ("golden.npz", "golden"):
        assert compare(f"--out {target}").exit_code == 0
        assert invoke(f"f.py --size n=3 --expect {target}").stdout.endswith("agree.\n")


def test_a_case_is_written_as_the_tool_reads_it():
    assert compare("--case case").exit_code in (0, 1)
    config = json.loads(Path("case/ascir.json").read_text())["kernel_config"]
    assert (config["input_shapes"], config["output_shapes"]) == ("3,8", "3,8;3,1")
    assert (config["output_num"], config["output_data_types"]) == ("2", "float16,int64")
    assert not load("case/input_ascir.py").graphs[0].header.symbols
    for name in ("input", "out"):
        Path("tool", name).mkdir(parents=True)
    subprocess.run([sys.executable, Path("case/gen_input.py").absolute()], cwd="tool/input", check=True)
    assert Path("tool/input/Data_0.bin").read_bytes() == X.tobytes()
    assert Path("tool/out/golden.bin").read_bytes() == (X * 2).tobytes()
    assert Path("tool/out/golden_1.bin").read_bytes() == (X > 0).sum(-1).astype(np.int64).tobytes()


def test_a_case_is_compared_with_the_device_before_its_golden_data():
    compare("--case case")
    assert invoke("case/input_ascir.py").stdout.endswith("agree.\n")
    (X * 3).tofile("case/out/Output_0.bin")
    assert invoke("case/input_ascir.py").exit_code == 1


def test_a_case_of_someone_else_is_not_replaced():
    Path("case").mkdir()
    Path("case/gen_input.py").write_text("mine")
    assert compare("--case case").exit_code == 2
    assert [path.name for path in Path("case").iterdir()] == ["gen_input.py"]


def test_a_case_folder_opens_on_its_device():
    compare("--case case")
    config = Path("case/ascir.json")
    config.write_text(config.read_text().replace("910B1", "910B3").replace('"input_num": "1"', '"input_num": "2"'))
    document = load("case")
    assert (document.soc, document.device, [found.code for found in document.notices]) == (
        "v1",
        "910B3",
        ["case-config"],
    )
    for command in ("show", "check", "formula"):
        assert CliRunner().invoke(main, [command, "case"], catch_exceptions=False).exit_code == 0
