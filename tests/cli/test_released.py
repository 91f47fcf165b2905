"""What release 0.1 wrote and printed stays usable."""

import json
import shlex

import numpy as np
import pytest

from ascmodel.storage.documents import examples
from tests.cli.test_show_convert import run

MANIFEST = """{"graph": "softmax", "sizes": {"s0": 1, "s1": 2},
 "inputs": [{"name": "in0", "node": "x", "dtype": "float32", "elements": 2, "shape": [1, 2], "strides": [0, 1],
  "file": "in0.bin"}],
 "outputs": [{"name": "out0", "node": "y", "dtype": "float32", "elements": 2, "shape": [1, 2], "strides": [0, 1],
  "file": "out0.bin"}]}"""
ARRAYS = {"in0": np.log([1, 3], dtype=np.float32), "out0": np.array([0.25, 0.75], np.float32)}
KEYS = {
    "show softmax.ascg": "graphs",
    "check softmax.ascg --soc v1": "findings",
    "diff softmax.ascg softmax.ascg --values": "added removed changed axes skipped_fields skipped_graphs values",
    "run softmax.ascg": "graph sizes inputs outputs findings",
    "cost softmax.ascg": (
        "bytes_read bytes_written operations operations_per_byte peak_live_bytes fusion_saves_bytes strided_loads "
        "unaligned_loads symbolic buffers sizes findings"
    ),
    "rule rule_pool.json --input n,16,33 --input 16": "shapes compile_time_shapes dtypes dtype_names findings",
    "options options-atc.sh --mend --to atc": "table reasons passes findings export",
    "profile report profile-synthetic.csv": (
        "step steps kernel_count wall_us busy_us kernel_sum_us coverage nodes kernel_types findings"
    ),
    "profile detect profile-synthetic.csv -o {folder}/config.json": "step layers needs findings",
    "profile compare profile-synthetic.csv profile-synthetic-slower.csv": (
        "verdict alike delta_us kernel_delta_us idle_delta_us cause nodes kernel_types findings"
    ),
}


@pytest.fixture(autouse=True)
def among_the_examples(monkeypatch):
    monkeypatch.chdir(examples()["softmax"].parent)


@pytest.mark.parametrize("command", KEYS)
def test_commands_and_their_keys_stay(command, tmp_path):
    result = run(*(word.format(folder=tmp_path) for word in shlex.split(command)), "--json")
    assert result.exit_code == 0 and set(KEYS[command].split()) - json.loads(result.stdout).keys() == set()


@pytest.mark.parametrize("name", ["golden", "golden.npz"])
def test_golden_data_is_read(tmp_path, name):
    np.savez(tmp_path / "golden.npz", **ARRAYS)
    (tmp_path / "golden").mkdir()
    (tmp_path / "golden/manifest.json").write_text(MANIFEST)
    for key, array in ARRAYS.items():
        array.tofile(tmp_path / f"golden/{key}.bin")
    sizes = ("--size", "s0=1", "--size", "s1=2") if name.endswith("npz") else ()
    result = run("run", "softmax.ascg", *sizes, "--inputs", str(tmp_path / name), "--out", str(tmp_path / "new.npz"))
    assert result.exit_code == 0
    np.testing.assert_allclose(np.load(tmp_path / "new.npz")["out0"], ARRAYS["out0"], rtol=1e-6)
