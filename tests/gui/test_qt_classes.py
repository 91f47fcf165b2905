import subprocess
import sys

import pytest

SCRIPT = """
import os, sys
from PySide6 import QtCore, QtGui, QtWidgets
from ascmodel.formats.dispatch import load
from ascmodel.storage.documents import examples
from ascstudio.panels.cost.panel import CostPanel
from ascstudio.panels.values.panel import ValuesPanel
from ascstudio.session import Session

class Watcher:
    def find_spec(self, name, path, target=None):
        if name == "pyqtgraph":
            print(sum(len(set(dir(module)) - vars(module).keys()) for module in (QtCore, QtGui, QtWidgets)), flush=True)
            os._exit(0)

app = QtWidgets.QApplication([])
(session := Session()).open(load(examples()["softmax"]))
sys.meta_path.insert(0, Watcher())
{start}
app.exec()
"""
STARTS = {
    "values": "(panel := ValuesPanel(session)).run()",
    "cost": "(panel := CostPanel(session)).show()",
}


@pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
def test_no_qt_class_is_left_for_the_worker_that_imports_pyqtgraph(start):
    command = [sys.executable, "-c", SCRIPT.format(start=start)]
    assert subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stdout.strip() == "0"
