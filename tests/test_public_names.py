"""What the manual shows of the library stays where it is."""

import re
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest

import ascmodel

PAGES = [*(Path(__file__).parents[1] / "docs").glob("*.md")]

RELEASED = {
    "ascmodel": "AscGraphBuilder Document Finding InputError Severity load loads save",
    "ascmodel:Document": "analysis findings graphs notices",
    "ascmodel:Finding": "code message place severity",
    "ascmodel:AscGraphBuilder": (
        "abs add broadcast build cast concat data div exp extra_axis gather load loops max maximum minimum mul neg op "
        "output reduce relu scalar scalar_data select split sqrt store sub sum transpose workspace"
    ),
    "ascmodel.diff": "compare_documents",
    "ascmodel.execution.cost": "cost_of",
    "ascmodel.execution.program": "program_of",
    "ascmodel.execution.run": "run",
    "ascmodel.execution.run.equivalence": "compare_values",
    "ascmodel.formats.dump_folder": "read_folder",
    "ascmodel.symbols": (
        "Expr ONE Shape Verdict ZERO as_expr at_most ceiling compare contiguous_strides counterexample floor is_name "
        "is_one is_whole maximum minimum negated parse parse_wire product symbol total warm_up witness"
    ),
    "ascmodel.symbols:Expr": (
        "evaluate integer kind number operands split_coefficient substitute symbols terms text valid wire"
    ),
    "ascmodel.formats.cpp_writer": "write",
    "ascmodel.formats.python_reader": "read",
    "ascmodel.formats.dispatch": "dumps export",
    "ascmodel.options.exporting": "export",
    "ascmodel.options.importing": "import_text",
    "ascmodel.options.lint": "lint mend_slips",
    "ascmodel.options.resolution": "Resolution",
    "ascmodel.options.settings": "Settings",
    "ascmodel.profile.analysis": "analyse",
    "ascmodel.profile.capture": "read_capture",
    "ascmodel.profile.checks": "check",
    "ascmodel.profile.config": "read_config",
    "ascmodel.rules": "parse_tensor read_rule write_rule",
}


@pytest.mark.parametrize("home", RELEASED)
def test_released_names_stay(home):
    module, _, name = home.partition(":")
    owner = getattr(import_module(module), name) if name else import_module(module)
    fields = getattr(owner, "__annotations__", ())
    assert [each for each in RELEASED[home].split() if not hasattr(owner, each) and each not in fields] == []


def test_the_package_exports_what_it_lists():
    assert all(hasattr(ascmodel, name) for name in ascmodel.__all__)
    assert set(RELEASED["ascmodel"].split()) <= set(ascmodel.__all__)


def test_dotted_names_in_the_manual_exist():
    named = {name for page in PAGES for name in re.findall(r"`(ascmodel(?:\.\w+)+)", page.read_text("utf-8"))}
    assert named and all(resolve_name(name) for name in named)
