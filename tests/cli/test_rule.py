import json
from importlib.resources import files

from click.testing import CliRunner

from ascstudio.cli import main

EXAMPLE = files("ascresources") / "examples" / "rule_pool.json"


def run(*args):
    return CliRunner().invoke(main, ["rule", *map(str, args)])


def test_json_has_numbers_and_expressions():
    result = run(EXAMPLE, "--input", "n,16,33", "--input", "16", "--json")
    assert result.exit_code == 0
    assert json.loads(result.stdout) == {
        "shapes": [["n", 16, 17], ["n", 1]],
        "compile_time_shapes": [[-1, -1, -1], [-1, 1]],
        "dtypes": [1, 0],
        "dtype_names": ["float16", "float32"],
        "findings": [],
    }


def test_without_inputs_the_rule_is_tried_on_its_own_symbols():
    result = run(EXAMPLE)
    assert result.exit_code == 0
    assert "[s0, s1, ceil(s2/2)]  float16" in result.stdout


def test_errors_exit_1_with_their_line():
    result = run(EXAMPLE, "--input", "4,16,33", "--input", "12", "--outputs", 1)
    assert result.exit_code == 1
    assert "rule_pool.json:3: error [symbol_mismatch]" in result.stdout
    assert "[output_missing]" in result.stdout


def test_a_windows_file_reads_the_same(tmp_path):
    path = tmp_path / "规则.json"
    path.write_bytes(EXAMPLE.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    assert run(path, "--json").stdout == run(EXAMPLE, "--json").stdout


def test_unusable_input_exits_2(tmp_path):
    (tmp_path / "cut.json").write_text(EXAMPLE.read_text()[:60])
    (tmp_path / "binary.json").write_bytes(bytes(range(256)))
    for args, hint in [
        ([tmp_path / "cut.json"], "cut short"),
        ([tmp_path / "binary.json"], "binary file"),
        ([tmp_path / "absent.json"], "absent.json"),
        ([EXAMPLE, "--input", "4x3"], "--input '4x3'"),
    ]:
        result = run(*args)
        assert result.exit_code == 2
        assert hint in result.stderr
