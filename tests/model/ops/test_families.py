import re
import subprocess
import sys
from pathlib import Path

import pytest

import ascmodel
from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.ops.families import FAMILIES
from ascmodel.ops.family import Family

KNOWN = {name: family for name, family in FAMILIES.items() if family.is_known}
WITHOUT_VALUES = {"conv"}
WITHOUT_COST = {"custom"}


def defines(family, method):
    return getattr(type(family), method) is not getattr(Family, method)


@pytest.mark.parametrize("name", KNOWN)
def test_a_family_is_complete(name):
    family = KNOWN[name]
    assert "key" in vars(type(family)) and defines(family, "derive")
    assert defines(family, "evaluate") or family.is_buffer or name in WITHOUT_VALUES
    is_free = family.moves_values or family.is_buffer or family.is_scalar
    assert defines(family, "operations") or is_free or name in WITHOUT_COST
    assert bool(family.parameter) == bool(family.role) == defines(family, "chosen")
    assert defines(family, "lift") or not family.parameter
    assert {*family.usually_fed_by, *family.usually_read_by} <= CATALOGUE.keys()
    assert name == "custom" or any(spec.family is family for spec in CATALOGUE.values())


def test_no_code_tests_the_name_of_a_family():
    root = Path(ascmodel.__file__).parents[2]
    sources = [path for folder in ("model", "gui") for path in (root / folder).rglob("*.py")]
    by_name = re.compile(r"""\.family(\.key)? (==|!=|in|not in) [("]|families import FAMILIES""")
    assert [path.name for path in sources if by_name.search(path.read_text("utf-8"))] == ["catalogue.py"]


def test_only_ops_and_the_formula_printer_import_the_class_of_a_family():
    root = Path(ascmodel.__file__).parents[2]
    sources = [
        path
        for folder in ("model", "gui")
        for path in (root / folder).rglob("*.py")
        if "ops" not in path.relative_to(root).parts
    ]
    of_class = re.compile(r"ops\.families\.\w+ import .*\b[A-Z][a-z]")
    assert [path.name for path in sources if of_class.search(path.read_text("utf-8"))] == ["values.py"]


def test_checking_a_graph_loads_no_heavy_library():
    example = Path(ascmodel.__file__).parents[2] / "resources" / "ascresources" / "examples" / "softmax.ascg"
    code = "import sys, ascmodel; ascmodel.load(sys.argv[1]).findings(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code, example], capture_output=True, text=True, check=True).stdout
    assert "ascmodel.ops.families.reduce" in loaded
    assert {"numpy", "sympy", "networkx", "polars"}.isdisjoint(loaded.split())
