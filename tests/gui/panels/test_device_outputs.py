import numpy as np

from ascstudio.panels.values.panel import ValuesPanel
from ascstudio.session import Session
from tests.model.execution.graphs import softmax


def test_a_device_output_that_differs_shows_where(qtbot, tmp_path):
    session = Session()
    session.open(softmax())
    qtbot.addWidget(panel := ValuesPanel(session))
    panel.show()
    panel.sizes.selectAll()
    qtbot.keyClicks(panel.sizes, "s0=600 s1=4\r")
    qtbot.waitUntil(lambda: panel.inspection is not None)
    run = panel.inspection.run
    theirs = run.outputs["out0"].copy()
    theirs[1001] += 1
    np.savez(tmp_path / "device.npz", in0=run.inputs["in0"], out0=theirs)
    panel.expect([str(tmp_path / "device.npz")])
    qtbot.waitUntil(lambda: not panel.tasks.busy)
    assert "differs" in panel.status.text() and "1 of 2400" in panel.results.caption.text()
    assert panel.results.table.currentIndex().row() == 250
    assert np.argwhere(panel.results.row.sheet.outside((512, 4))).tolist() == [[213, 1]]
