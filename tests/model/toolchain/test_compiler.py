import os
import subprocess
import sys
import time

import pytest

from ascmodel.document.fixing import make_compile
from ascmodel.overwriting import OverwriteError
from ascmodel.toolchain.compiler import compile_document
from ascmodel.toolchain.kernel_text import own_functions, tiling_structs
from ascmodel.toolchain.process import NoToolchain
from tests.model.compiling.graphs import softmax
from tests.model.compiling.test_rules import on
from tests.model.toolchain import stand_in

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the driver runs where the toolchain does")


@pytest.fixture
def python(tmp_path, monkeypatch):
    return stand_in.install(tmp_path, monkeypatch)


def is_gone(pid_file):
    """A process that has ended may wait a while to be reaped."""
    for _ in range(200):
        state = subprocess.run(
            ["ps", "-o", "stat=", "-p", pid_file.read_text()], capture_output=True, check=False
        ).stdout
        if state.strip()[:1] in (b"", b"Z"):
            return True
        time.sleep(0.01)
    return False


def test_a_compile_runs_in_an_empty_folder_for_the_device(python, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = compile_document(on(softmax([1]), "v1", device="910B3"), python)
    kernel = own_functions(result.answer.kernel)
    assert (result.cause, result.findings) == (None, [])
    assert "[[], ('2201', 40, 196608), {}]" in kernel and "__global__" in kernel and "Library" not in kernel
    assert tiling_structs(result.answer.tiling_data) == "struct AutofuseTilingData {\n  uint32_t block_dim;\n};\n"
    assert list(result.answer.stages.values()) == ["a stage"]
    assert [path.name for path in tmp_path.iterdir()] == ["site"]


def test_a_fused_kernel_is_built_around_its_graphs(python):
    document = softmax([1], 2, 12_000)
    document.change(make_compile(document).edit)
    kernel = compile_document(document, python, 2).answer.kernel
    assert "{'graph_type': 1}, 'Data', 'AscBackend', 'AscBackend', 'AscBackend', 'Output'" in kernel


def test_success_is_no_proof(python):
    result = compile_document(softmax([0]), python)
    assert [found.code for found in result.findings] == ["compile-row-order"]
    assert result.cause is None and "do not use" in result.summary


def test_a_failure_gives_the_first_real_cause_on_its_node(python):
    cause = compile_document(softmax([1], name="fails"), python).cause
    assert (cause.code, cause.place.node) == ("compile-failed", "exp")
    assert cause.message == "Cannot find loop axis for node: [exp_split_1]."


def test_a_crash_keeps_the_log_and_the_stages(python):
    result = compile_document(softmax([1], name="crashes"), python)
    assert (result.cause.code, len(result.answer.stages)) == ("compile-crashed", 1)
    assert "SIGKILL" in result.cause.message and "no matter" in result.answer.log


def test_a_hang_is_stopped_at_the_time_limit(python, tmp_path):
    assert compile_document(softmax([1], name="hangs"), python, timeout=1.5).cause.code == "compile-timeout"
    assert not (tmp_path / "pid").exists() or is_gone(tmp_path / "pid")


def test_cancel_stops_the_compiler(python, tmp_path):
    def cancel(_):
        if (tmp_path / "pid").exists() and (tmp_path / "pid").read_text():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        compile_document(softmax([1], name="hangs"), python, progress=cancel)
    assert is_gone(tmp_path / "pid")


def test_the_driver_needs_only_standard_input_and_output(python):
    """As through `docker exec -i`: pipes, another folder, and nothing of the environment."""
    command = f"sh -c 'cd / && cat | env -i PYTHONPATH={os.environ['PYTHONPATH']} {python} \"$@\" | cat' sh"
    assert compile_document(softmax([1]), command).answer.kernel


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("no-such-python", "no program called no-such-python"),
        (f"{stand_in.PYTHON} -I", "cannot import the toolchain"),
        (f"{stand_in.PYTHON} -c pass", "gave no answer"),
        ('python "', "quote"),
    ],
)
def test_without_a_toolchain_it_says_how_to_get_one(command, words):
    with pytest.raises(NoToolchain, match=f"{words}.*CANN toolkit"):
        compile_document(softmax([1]), command)


def test_its_files_replace_only_those_of_an_earlier_compile(python, tmp_path):
    out = tmp_path / "out"
    compile_document(softmax([1]), python).write(out)
    failed = compile_document(softmax([1], name="fails"), python)
    failed.write(out)
    assert sorted(path.name for path in out.rglob("*.*")) == [
        "ascgraph_00000_fails_AfterGraphPass_0.txt",
        "compile.log",
    ]
    (out / "kernel.cpp").write_text("mine")
    with pytest.raises(OverwriteError):
        failed.write(out)
    assert (out / "kernel.cpp").read_text() == "mine"
