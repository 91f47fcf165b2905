import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, which is what Debian 12 has, matches those wrongly. Write (?>(?:...)*) instead."""
    sources = [path for folder in ("model", "gui") for path in (ROOT / folder).rglob("*.py")]
    assert sources and [path.name for path in sources if re.search(r"\)[*+?]\+", path.read_text("utf-8"))] == []
