import re
from collections import Counter
from pathlib import Path

import grimp
import networkx as nx

ROOT = Path(__file__).parents[1]
SOURCES = [path for folder in ("model", "gui") for path in (ROOT / folder).rglob("*.py")]


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, which is what Debian 12 has, matches those wrongly. Write (?>(?:...)*) instead."""
    assert SOURCES and [path.name for path in SOURCES if re.search(r"\)[*+?]\+", path.read_text("utf-8"))] == []


def test_no_two_classes_share_a_name():
    names = Counter(
        name for path in SOURCES for name in re.findall(r"^class ([A-Z]\w*)", path.read_text("utf-8"), re.M)
    )
    assert len(names) > 300 and [name for name, count in names.items() if count > 1] == []


def test_no_modules_import_each_other():
    imports = grimp.build_graph("ascmodel", "ascstudio", exclude_type_checking_imports=True, cache_dir=None)
    links = nx.DiGraph({module: imports.find_modules_directly_imported_by(module) for module in imports.modules})
    assert len(links) > 300 and [part for part in nx.strongly_connected_components(links) if len(part) > 1] == []
