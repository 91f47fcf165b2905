"""CPU time of a verdict against that of the toolchain's compile, and of an edit in the window with its verdict.

python tests/benchmarks/compile_speed.py [PYTHON_COMMAND HOW_IT_WAS_BUILT]

The toolchain is timed inside its process, from `schedule` to the end of `codegen`, with no dumps. The verdict is that
of a document that was just read, so it includes the analysis. How the toolchain was optimised is printed with them.
"""

import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time

from ascmodel import AscGraphBuilder, load
from ascmodel.formats.dispatch import dumps
from ascmodel.storage.documents import examples, snapshot

TIMED = """
import json, time
from autofuse.pyautofuse import Autofuser, AutofuserOptions, ascir
ascir.utils.set_platform("2201", 48, 196608)
taken = []
for _ in range(3):
    graph, fuser = ascir.utils.deserialize("asc_graph", TEXT), Autofuser(AutofuserOptions())
    start = time.process_time()
    fuser.codegen(fuser.schedule(graph))
    taken.append(time.process_time() - start)
print("\\n" + json.dumps(min(taken)))
"""


def layers(count, axis=1):
    """About `count` nodes that need whole rows, so that every rule runs. Over axis 0 they do not compile."""
    builder, value = AscGraphBuilder("layers").loops(["s0", "s1"]).data("x").load("v", "x"), "v"
    for at in range((count - 4) // 24):
        builder.max(f"top{at}", value, [axis]).broadcast(f"tops{at}", f"top{at}").sub(f"less{at}", value, f"tops{at}")
        value = f"less{at}"
        for step in range(21):
            builder.op(("Abs", "Exp", "Relu")[step % 3], name := f"step{at}_{step}", [value])
            value = name
    return builder.store("store", value).output("y", "store").build()


def median_ms(act, rounds=21):
    taken = []
    for turn in range(rounds):
        start = time.process_time()
        act(turn)
        taken.append(time.process_time() - start)
    return statistics.median(taken) * 1000


def against_toolchain(python, built):
    print(f"toolchain: {built}")
    documents = {name: load(path) for name, path in examples().items() if path.suffix == ".ascg"}
    for name, document in {**documents, "100 nodes": layers(100)}.items():
        document.swap("soc", "v1")
        ours = median_ms(lambda _, document=document: snapshot(document).verdict())
        with tempfile.TemporaryDirectory() as folder:
            program = f"TEXT = {dumps(document, '.pbtxt')[0]!a}\n{TIMED}"
            done = subprocess.run(
                [*shlex.split(python), "-"], input=program, cwd=folder, capture_output=True, text=True
            )
        theirs = json.loads(done.stdout.splitlines()[-1]) * 1000
        print(f"{name}: verdict {ours:.2f} ms, compile {theirs:.0f} ms, {theirs / ours:.0f}x")


def in_window():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from ascmodel.document.edits import nodes
    from ascstudio.window.main import MainWindow

    app = QApplication([])
    window = MainWindow()
    window.resize(1366, 768)
    window.show()
    for count, axis in ((100, 1), (100, 0), (1000, 1), (1000, 0)):
        session = window.show_document(layers(count, axis), "layers").session
        session.reveal([key := session.graph.find("step0_1")])

        def edit(turn, session=session, key=key):
            session.apply(nodes.update(session.analysis, key, "Edit", op=("Neg", "Exp")[turn % 2]))
            app.processEvents()
            app.processEvents()

        def edit_and_pause(turn, session=session):
            edit(turn)
            session.foretell()

        app.processEvents()
        shown, whole = median_ms(edit), median_ms(edit_and_pause)
        print(f"{count} nodes, {session.verdict.text}: on screen in {shown:.1f} ms, with its verdict in {whole:.1f} ms")
    window.retire()


if __name__ == "__main__":
    if len(sys.argv) == 3:
        against_toolchain(*sys.argv[1:])
    in_window()
