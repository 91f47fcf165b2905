"""Formulas against what PyTorch computed for the same programs, and the formulas of real graphs."""

import json
import re

import numpy as np
import pytest

from ascmodel import InputError, Severity, load, loads
from ascmodel.execution.program import program_of
from ascmodel.execution.run import run
from ascmodel.execution.run.plan import Plan
from ascmodel.formula_view.writer import write_formula
from tests.conformance.data import CONFORMANCE
from tests.model.formula.printing import assert_prints_right

PROGRAMS = sorted(path.parent for path in (CONFORMANCE / "inductor" / "lowered").glob("*/golden.npz"))


def annotated(folder):
    """The program with its comments as annotations, and the value of each symbol. As in PyTorch, 1 is never one."""
    text, sizes = (folder / "program.txt").read_text(), {}
    header, rest = text.split("\n", 1)
    for name, dtype, shape in re.findall(r"^# (\w+): (\w+) (\[.*\])$", text, re.MULTILINE):
        dims = json.loads(shape)
        for place, size in enumerate(dims):
            is_free = "_dynamic" in folder.name or ("_batch" in folder.name and place < len(dims) - 1)
            if is_free and size > 1 and not folder.name.startswith(TIED):
                dims[place], sizes[f"n{size}"] = f"n{size}", size
        header = re.sub(rf"\b{name}\b(?=[,)])", f'{name}: "{dtype}[{", ".join(map(str, dims))}]"', header)
    return f"{header}\n{rest}", sizes


TIED = ("repeat_kv", "slice_assign", "merge_heads", "rotary", "transformer")
"""Their sizes depend on each other, which their comments do not say."""


def test_all_goldens_are_covered():
    assert len(PROGRAMS) == 79


@pytest.mark.parametrize("folder", PROGRAMS, ids=lambda folder: folder.name)
def test_gives_pytorchs_values(folder):
    text, sizes = annotated(folder)
    golden, arrays = json.loads((folder / "golden.json").read_text()), np.load(folder / "golden.npz")
    document = loads(text)
    assert not [found for found in document.findings() if found.severity is Severity.ERROR]
    order = re.findall(r"^# (\w+): \w+ \[", text, re.MULTILINE)
    inputs = {f"in{order.index(each['argument'])}": arrays[each["array"]] for each in golden["inputs"]}
    if folder.name.startswith("slice_assign"):  # PyTorch's kernel never sees `out`, so its golden data has 0 there
        inputs["in0"] = np.zeros(45, np.float32)
    result = run(document, sizes, inputs)
    assert result.is_complete, result.findings
    for output in golden["outputs"]:
        addresses = np.tensordot(output["strides"], np.indices(output["shape"]), 1).astype(int)
        computed = result.outputs[f"out{output['result']}"].astype(float)
        computed = (
            computed[output["offset_in_result"] + addresses]
            if output.get("has_gaps")
            else computed.reshape(output["shape"])
        )
        expected = arrays[output["array"]][addresses].astype(float)
        np.testing.assert_allclose(computed, expected, output["rtol"], output["atol"])


FOLDERS = {"graphs": "*/*/graph.pbtxt", "inductor": "*/*/asc_graph.py", "compile": "graphs/*0*.ascg"}


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_graph_that_runs_prints_as_a_formula_with_its_values(folder):
    printed = 0
    for path in sorted((CONFORMANCE / folder).glob(FOLDERS[folder])):
        document, original = small_run(path)
        if original:
            assert_prints_right(write_formula(document).text, original)
            printed += 1
    assert printed > 100


def small_run(path):
    try:
        document, golden = load(path), path.with_name("golden.json")
        sizes = {name: 6 + 4 * (place % 3) for place, name in enumerate(program_of(document).symbols)}
        sizes = json.loads(golden.read_text())["sizes"] if golden.exists() else sizes
        if max(Plan(program_of(document), sizes).lengths.values(), default=0) > 100_000:
            return None, None
        result = run(document, sizes)
    except InputError:
        return None, None
    return document, result if result.is_complete else None


@pytest.mark.parametrize(
    "case", ["lowered/layer_norm_static", "multigraph/layer_norm_static", "lowered/layer_norm_batch"]
)
def test_a_layer_norm_takes_six_lines_at_most(case):
    assert len(write_formula(load(CONFORMANCE / "inductor" / case / "asc_graph.py")).text.splitlines()) <= 6
