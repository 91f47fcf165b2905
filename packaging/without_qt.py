"""Print what the command line needs, one requirement to a line: every dependency but Qt's."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).resolve().parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
print(*(line for line in project["dependencies"] if not line.startswith(("PySide6", "pyqtgraph"))), sep="\n")
