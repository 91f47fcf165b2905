import subprocess
import sys

import pytest

SCRIPT = """
import sys, threading, time
from PySide6.QtWidgets import QApplication
from ascmodel.storage.documents import examples
from ascmodel.formats.dispatch import load
from ascstudio.session import Session

class Watcher:
    def find_spec(self, name, path, target=None):
        if name in ("pyqtgraph", "polars", "numpy"):
            print(name, threading.current_thread() is threading.main_thread())

app = QApplication([])
(session := Session()).open(load(examples()["softmax"]))
sys.meta_path.insert(0, Watcher())
{start}
panel.show()
deadline = time.monotonic() + 30
while not panel.{result} and time.monotonic() < deadline:
    app.processEvents()
    time.sleep(0.01)
"""


@pytest.mark.parametrize(
    ("start", "result"),
    [
        ("from ascstudio.panels.values import ValuesPanel\n(panel := ValuesPanel(session)).run()", "results"),
        ("from ascstudio.panels.cost import CostPanel\npanel = CostPanel(session)", "curve"),
    ],
    ids=["values", "cost"],
)
def test_slow_libraries_are_loaded_off_the_window_thread(start, result):
    command = [sys.executable, "-c", SCRIPT.format(start=start, result=result)]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "pyqtgraph False" in said and "True" not in said
