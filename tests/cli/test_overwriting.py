"""A target is replaced only when it is our own earlier output of the same kind."""

import numpy as np
import pytest

from ascmodel import AscGraphBuilder, OverwriteError, load, save
from tests.cli.test_show_convert import run
from tests.model.formats.dump_samples import chain, onnx


def graph(name="g", size=4, outputs=1):
    builder = AscGraphBuilder(name).loops([size]).data("x").load("a", "x")
    for each in range(outputs):
        builder.store(f"s{each}", "a").output(f"y{each}", f"s{each}")
    return builder.build()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, document in {"g": graph(outputs=2), "edited": graph(size=8), "other": graph("other")}.items():
        save(document, f"{name}.ascg")
    return tmp_path


def write(target, source="g.ascg", *more):
    if target.endswith((".svg", ".png", ".pdf")):
        return run("render", source, target, *more)
    return (
        run("run", source, "--out", target, *more) if target.endswith("npz") else run("convert", source, target, *more)
    )


OUTPUTS = ["t.pbtxt", "t.pb", "t.py", "t.cpp", "t.svg", "t.png", "t.pdf", "t.npz"]


@pytest.mark.parametrize("target", OUTPUTS)
def test_regenerating_works(folder, target, qapp):
    assert write(target).exit_code == 0
    first = (folder / target).read_bytes()
    assert write(target, "edited.ascg").exit_code == 0 and (folder / target).read_bytes() != first


@pytest.mark.parametrize("target", [*OUTPUTS, "t.ascg"])
def test_other_work_needs_force(folder, target, qapp):
    (folder / target).write_text("import torch\n")
    result = write(target)
    assert (result.exit_code, (folder / target).read_text()) == (2, "import torch\n") and "--force" in result.stderr
    assert write(target, "g.ascg", "--force").exit_code == 0 and (folder / target).read_bytes() != b"import torch\n"


@pytest.mark.parametrize(
    ("target", "content"),
    [
        ("t.pbtxt", onnx(chain()).encode()),
        ("t.pbtxt", b'graph_name: "a"  # tuned by hand\n'),
        ("t.pb", b"\x0a\x10\x0a\x01x\x12\x0bPlaceholder"),
        ("t.py", b"import torch\n# Written by Asc Studio.\n"),
        ("t.svg", b'<?xml version="1.0"?><svg/>'),
    ],
    ids=range(5),
)
def test_a_look_alike_is_not_ours(folder, target, content, qapp):
    (folder / target).write_bytes(content)
    assert (write(target).exit_code, (folder / target).read_bytes()) == (2, content)


def test_a_document_is_replaced_only_by_itself(folder):
    assert write("g.ascg", "other.ascg").exit_code == 2 and load("g.ascg").graphs[0].name == "g"
    assert write("copy.ascg").exit_code == write("copy.ascg").exit_code == 0
    document = load("g.ascg")
    for path in ("g.ascg", "new.ascg", "new.ascg"):
        document.soc = "v1" if document.soc == "v2" else "v2"
        save(document, path)
    with pytest.raises(OverwriteError):
        save(document, "other.ascg")


def test_golden_data_belongs_to_its_graph(folder):
    np.savez("own.npz", in0=np.ones(4), out0=np.ones(4))
    assert write("own.npz").exit_code == 2
    for target in ("golden", "golden.npz"):
        codes = [run("run", name, "--out", target).exit_code for name in ("g.ascg", "edited.ascg", "other.ascg")]
        assert codes == [0, 0, 2] and run("run", "other.ascg", "--out", target, "--force").exit_code == 0
    assert sorted(path.name for path in (folder / "golden").iterdir()) == ["in0.bin", "manifest.json", "out0.bin"]


def test_a_test_case_belongs_to_its_graph():
    codes = [run("run", name, "--case", "case").exit_code for name in ("g.ascg", "edited.ascg", "other.ascg")]
    assert codes == [0, 0, 2] and load("case/input_ascir.py").graphs[0].name == "g"
    assert run("run", "other.ascg", "--case", "case", "--force").exit_code == 0


def test_golden_archives_do_not_rest_on_a_new_numpy(monkeypatch):
    """Before NumPy 2.2, savez stored its allow_pickle argument as one more array."""
    savez = np.savez
    monkeypatch.setattr(np, "savez", lambda file, **arrays: savez(file, **{f"{k}_": v for k, v in arrays.items()}))
    write("t.npz", "other.ascg")
    assert np.load("t.npz").files == ["in0", "out0"]
    assert run("run", "other.ascg", "--inputs", "t.npz").exit_code == 0


@pytest.mark.parametrize("target", ["t.pbtxt", "t.pb", "t.py", "t.cpp"])
def test_a_graph_with_errors_is_written_and_its_errors_listed(folder, target):
    builder = AscGraphBuilder().loops([4]).data("x").data("n", dtype="int32").load("a", "x").load("b", "n")
    save(builder.add("sum", "a", "b").store("s", "sum").output("y", "s").build(), "wrong.ascg")
    result = write(target, "wrong.ascg")
    assert result.exit_code == 1 and "sum: error" in result.stderr and (folder / target).exists()


def test_an_export_lists_what_stops_the_compiler_too():
    builder = AscGraphBuilder().loops([4, 8]).data("x").load("a", "x").sum("rows", "a", [1]).sum("all", "rows", [0])
    save(builder.store("s", "all").output("y", "s").build(), "sums.ascg")
    result = write("sums.py", "sums.ascg")
    assert result.exit_code == 1 and "[compile-mixed-reductions]" in result.stderr
