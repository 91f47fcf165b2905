import json
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import ascmodel
from ascmodel import AscGraphBuilder, InputError
from ascmodel.document.edits import axes
from ascmodel.formats import ascg
from ascmodel.symbols import parse

FORMAT_1 = Path(__file__).with_name("format_1.ascg")


def chain(length):
    builder = AscGraphBuilder().loops(["s0", 64]).data("x").load("n0", "x")
    for step in range(length):
        builder.abs(f"n{step + 1}", f"n{step}")
    return builder.build()


def test_format_1_opens_whole():
    """The sample uses every section. Never rewrite it: users' files look like this for good."""
    document = ascmodel.load(FORMAT_1)
    (graph, outer), analysis = document.graphs, document.analysis()

    def shown(name, port=0):
        view = analysis.views(graph.find(name))[port]
        return view.axes, [str(repeat) for repeat in view.repeats], [str(stride) for stride in view.strides]

    assert shown("flipped") == ((0, 1), ["s0", "32"], ["128", "-1"])
    assert shown("wide") == ((0, 1), ["s0", "32"], ["256", "1"])
    assert shown("y") == ((1, 0), ["8", "s0"], ["1", "8"])
    assert analysis.attrs(graph.find("flipped")) == {"offset": parse("31")}
    assert ("left-behind", "count") in [(found.code, found.place.node) for found in document.findings()]
    assert (graph.name, graph.header.samples, graph.header.axes[2].partner) == ("样例", {"s0": 8}, 3)
    assert [(note.text, len(note.members)) for note in graph.notes.values()] == [("A comment", 0), ("Mean", 2)]
    assert (graph.positions[graph.find("wide")], outer.nodes[outer.find("body")].inner) == ((0, 216), 0)
    assert (document.soc, document.options.switch) == ("v2", "ConstantFoldingPass:off")
    assert Path(document.profile.capture) == FORMAT_1.with_name("kernel_details.csv")
    assert document.profile.config == {"schema_version": 2, "mine": [1]}
    rewritten = json.loads(ascg.write(ascg.read(FORMAT_1.read_text("utf-8"))))
    assert rewritten == {**json.loads(FORMAT_1.read_bytes()), "version": 2}


def test_resizing_an_axis_changes_one_line_of_the_file():
    document = chain(20)
    before = ascg.write(document).splitlines()
    document.apply(axes.resize_axis(document.analysis(), 1, parse("128")))
    changed = [new for old, new in zip(before, ascg.write(document).splitlines(), strict=True) if old != new]
    assert [line.strip() for line in changed] == ['{"id": 1, "name": "z1", "size": "128"}']


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text.replace('"version": 2', '"version": 3'), "newer Asc Studio"),
        (lambda text: text[: len(text) // 2], r"g.ascg:\d+:.*cut short"),
        (lambda text: text.replace('"size": "64"', '"size": "64 +"'), r"graphs\[0\].axes\[1\].size"),
        (lambda text: text.replace('["n1"]', '["nope"]'), "nope"),
        (lambda text: text.replace('"inputs"', '"imputs"'), "imputs"),
        (lambda text: text.replace('{"index": 0}', '{"index": ' + "[" * 100_000 + "]" * 100_000 + "}"), "damaged"),
    ],
)
def test_a_damaged_or_newer_document_is_refused_with_the_cause(tmp_path, damage, words):
    path = tmp_path / "g.ascg"
    path.write_text(damage(ascg.write(chain(3))))
    with pytest.raises(InputError, match=words):
        ascmodel.load(path)


SAVER = """
import os, sys, ascmodel
documents = [ascmodel.load(path) for path in sys.argv[2:]]
ascmodel.save(documents[0], sys.argv[1])
for _ in sys.stdin:
    if child := os.fork():
        os.waitpid(child, 0)
        print("dead", flush=True)
        continue
    print(os.getpid(), flush=True)
    for _ in range(2000):
        for document in documents:
            ascmodel.save(document, sys.argv[1], force=True)
    os._exit(0)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_kill_during_a_save_never_damages_the_document(tmp_path):
    target, *sources = (tmp_path / name for name in ("target.ascg", "a.ascg", "b.ascg"))
    for source, length in zip(sources, (30, 120), strict=True):
        ascmodel.save(chain(length), source)
    whole, seen, rng = {source.read_bytes() for source in sources}, set(), random.Random(0)
    command = [sys.executable, "-c", SAVER, target, *sources]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as saver:
        for _ in range(100):
            saver.stdin.write("go\n")
            child = int(saver.stdout.readline())
            time.sleep(rng.uniform(0, 0.03))
            os.kill(child, signal.SIGKILL)
            assert saver.stdout.readline() == "dead\n"
            seen.add(target.read_bytes())
    assert seen == whole
