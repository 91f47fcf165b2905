"""The examples in the docs run as they are written, and the docs agree with the code."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("ascstudio ")]


def run(arguments, folder):
    environment = {**os.environ, "PYTHONUTF8": "1"}
    return subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, encoding="utf-8", timeout=120
    )


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python") or commands(p)], ids=lambda page: page.name)
def test_examples_run(page, tmp_path):
    shutil.copytree(str(files("ascresources") / "examples"), tmp_path / "examples")
    for code in blocks(page, "python"):
        result = run(["-c", code], tmp_path)
        assert result.returncode == 0, result.stderr
    for arguments in commands(page):
        result = run(["-m", "ascstudio", *arguments], tmp_path)
        # 1 is an answer: an example may show findings, or files that differ.
        assert result.returncode in (0, 1) and "Traceback" not in result.stderr, (arguments, result.stderr)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_graph_finding_code_is_documented():
    model = ROOT / "model" / "ascmodel"
    source = "".join(
        path.read_text(encoding="utf-8") for f in ("ops", "analysis") for path in (model / f).rglob("*.py")
    )
    codes = set(re.findall(r'(?:Finding|shape_error|unequal|return )\(?\s*"([a-z]+(?:-[a-z]+)+)"', source))
    table = (ROOT / "docs" / "findings.md").read_text(encoding="utf-8")
    assert len(codes) > 30 and {code for code in codes if f"`{code}`" not in table} == set()
