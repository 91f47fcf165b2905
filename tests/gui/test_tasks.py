import threading
import time

import pytest
from PySide6.QtCore import Qt, QTimer

from ascmodel.errors import InputError
from ascstudio.tasks import TaskBar


@pytest.fixture
def bar(qtbot):
    qtbot.addWidget(bar := TaskBar())
    return bar


def endless(stopped):
    def work(progress):
        try:
            while True:
                progress(0.5)
                time.sleep(0.002)
        finally:
            stopped.set()

    return work


def test_work_runs_on_a_thread_and_its_result_arrives_on_the_gui_thread(bar, qtbot):
    seen = []
    bar.run("x", lambda _: threading.get_ident(), lambda worker: seen.extend([worker, threading.get_ident()]), print)
    assert bar.busy
    qtbot.waitUntil(lambda: not bar.busy)
    assert seen[0] != seen[1] == threading.get_ident()
    assert bar.isHidden()


def test_input_errors_go_to_failed_and_others_to_the_exception_hook(bar, qtbot):
    def refuse(_):
        raise InputError("bad")

    errors = []
    bar.run("x", refuse, print, errors.append)
    qtbot.waitUntil(lambda: not bar.busy)
    with qtbot.captureExceptions() as unexpected:
        bar.run("x", lambda _: 1 / 0, print, errors.append)
        qtbot.waitUntil(lambda: not bar.busy)
    assert [error.message for error in errors] == ["bad"]
    assert unexpected[0][0] is ZeroDivisionError


def test_cancel_stops_the_work_and_calls_nothing(bar, qtbot):
    stopped, calls = threading.Event(), []
    bar.run("x", endless(stopped), calls.append, calls.append)
    qtbot.waitUntil(lambda: bar.isVisible() and bar.bar.value() == 500)
    with qtbot.waitSignal(bar.cancelled):
        qtbot.mouseClick(bar.cancel_button, Qt.MouseButton.LeftButton)
    assert stopped.wait(5)
    assert (calls, bar.busy, bar.isHidden()) == ([], False, True)


def test_a_new_run_supersedes_the_old(bar, qtbot):
    stopped, calls = threading.Event(), []
    bar.run("old", endless(stopped), calls.append, calls.append)
    bar.run("new", lambda _: "new", calls.append, calls.append)
    qtbot.waitUntil(lambda: not bar.busy)
    assert stopped.wait(5)
    assert calls == ["new"]


def test_the_window_handles_events_between_the_steps_that_a_result_needs(bar, qtbot):
    seen = []

    def steps():
        for step in "ab":
            seen.append(step)
            QTimer.singleShot(0, lambda: seen.append("event"))
            yield

    bar.run("x", lambda _: "result", seen.append, print, needs=steps())
    qtbot.waitUntil(lambda: not bar.busy)
    assert seen == ["a", "event", "b", "event", "result"]
