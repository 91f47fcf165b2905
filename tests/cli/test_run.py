import json

import numpy as np
import pytest
from click.testing import CliRunner

from ascmodel import save
from ascstudio.cli import main
from tests.model.execution.graphs import changed, finished, loaded, softmax


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    builder = loaded(["n"], "bfloat16", "bfloat16").add("add", "l0", "l1").op("Gt", "gt", ["l0", "l1"], dtype="bool")
    save(finished(builder, "add", "gt"), tmp_path / "g.ascg")
    return tmp_path


def invoke(line):
    return CliRunner().invoke(main, line.split(), catch_exceptions=False)


def arrays(path):
    with np.load(path) as archive:
        return {name: (archive[name].dtype.name, archive[name].tolist()) for name in archive.files}


def test_npz_holds_flat_portable_arrays():
    np.savez("in.npz", in0=np.array([[1, 2], [3, 4]], np.float32), in1=np.full(4, 2.0), out0=np.zeros(1))
    assert invoke("run g.ascg --size n=4 --inputs in.npz --out out.npz").exit_code == 0
    assert arrays("out.npz") == {
        "in0": ("float32", [1, 2, 3, 4]),
        "in1": ("float32", [2, 2, 2, 2]),
        "out0": ("float32", [3, 4, 5, 6]),
        "out1": ("uint8", [0, 0, 1, 1]),
    }


def test_a_folder_holds_raw_memory_and_reads_back(folder):
    for line in ("--size n=5 --seed 3 --out raw", "--size n=5 --seed 3 --out a.npz", "--inputs raw --out b.npz"):
        assert invoke(f"run g.ascg {line}").exit_code == 0
    manifest = json.loads((folder / "raw/manifest.json").read_text())
    assert (manifest["sizes"], manifest["outputs"][0]["dtype"]) == ({"n": 5}, "bfloat16")
    assert (folder / "raw/out0.bin").stat().st_size == 10
    assert invoke("run g.ascg --size n=5 --inputs x1=raw/in1.bin --inputs raw/in0.bin --out c.npz").exit_code == 0
    assert arrays("a.npz") == arrays("b.npz") == arrays("c.npz")


def test_missing_inputs_are_made_up_only_on_request():
    np.save("x0.npy", np.ones(2))
    assert "No array is given for in1" in invoke("run g.ascg --size n=2 --inputs x0.npy").output
    invoke("run g.ascg --size n=2 --inputs x0.npy --fill counting --out o.npz")
    assert arrays("o.npz")["out0"][1] == [1, 2]


def test_no_data_of_the_user_is_overwritten(folder):
    invoke("run g.ascg --size n=2 --out golden.npz")
    (folder / "mine").mkdir()
    (folder / "mine/in0.bin").write_bytes(b"mine")
    before = {path: path.read_bytes() for path in folder.rglob("*.*")}
    for line in ("--inputs golden.npz --out golden.npz", "--out mine", "--out g.ascg"):
        assert invoke(f"run g.ascg --size n=2 {line}").exit_code == 2
    assert before == {path: path.read_bytes() for path in folder.rglob("*.*")}


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 cut", b"\x93NUMPY\x01\x00\x04\x00{'a'", b"1,2,3"])
def test_damaged_arrays(folder, content):
    (folder / "bad.npz").write_bytes(content)
    result = invoke("run g.ascg --size n=2 --inputs bad.npz")
    assert (result.exit_code, result.stderr.split(": ")[1]) == (2, "bad.npz")


def test_a_failed_run_writes_nothing(folder):
    np.savez("short.npz", in0=np.zeros(2), in1=np.zeros(1))
    result = invoke("run g.ascg --size n=2 --inputs short.npz --out o.npz --json")
    (finding,) = json.loads(result.stdout)["findings"]
    assert (result.exit_code, finding["node"], finding["code"]) == (1, "l1", "out-of-bounds")
    save(changed(softmax([2, 2]), "exp", op="Nop"), folder / "nop.ascg")
    assert invoke("run nop.ascg --out o.npz").exit_code == 2
    assert not (folder / "o.npz").exists()


def test_cost():
    sized, symbolic = (json.loads(invoke(f"cost g.ascg --json {sizes}").stdout) for sizes in ("--size n=10", ""))
    assert (sized["bytes_read"], sized["bytes_written"], sized["buffers"][0]["bytes_read"]) == (40, 30, 20)
    assert (symbolic["bytes_read"], symbolic["symbolic"]["bytes_read"]) == (None, "4*n")
    assert "--size n=N" in invoke("cost g.ascg").stdout
