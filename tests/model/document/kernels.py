"""Small kernels of several graphs, and a way to compare what they compute."""

import numpy as np

from ascmodel import AscGraphBuilder, Document, Severity
from ascmodel.execution.run import run
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Header
from ascmodel.ir.node import Node, Source
from ascmodel.ir.view import NO_PIN


def start(sizes, name="graph", **load):
    return AscGraphBuilder(name).loops(sizes).data("x").load("a", "x", **load)


def finish(builder, last="n"):
    return builder.store("st", last).output("y", "st").build()


def chain(*documents):
    """A fused kernel in which each graph reads the one before it."""
    nodes = {0: Node("input0", "Data", attrs={"index": 0})}
    for inner in range(len(documents)):
        nodes[inner + 1] = Node(f"graph{inner}", "AscBackend", (Source(inner),), pins=(NO_PIN,), inner=inner)
    nodes[len(nodes)] = Node("output0", "Output", (Source(len(documents)),), {"index": 0})
    return Document([*(each.graphs[0] for each in documents), Graph(Header("kernel", fused=True), nodes)])


def mean_in_two(rows=(5, 16), length=7):
    """The second graph walks the rows flat, and has no axis for their length."""
    first = finish(start([*rows, length], "first").sum("n", "a", [len(rows)]))
    return chain(first, finish(start([int(np.prod(rows))], "second").scalar("k", f"{length}.0").div("n", "a", "k")))


def alarms(document):
    found = (found for index in range(len(document.graphs)) for found in document.analysis(index).findings())
    return [each for each in found if each.severity is not Severity.INFO]


def computed(document, **sizes):
    """The first input and the first output."""
    result = run(document, sizes or None)
    assert result.is_complete, [found.message for found in result.findings]
    return result.inputs["in0"].astype(float), result.outputs["out0"].astype(float)


def node(document, name, index=0):
    return document.graphs[index].nodes[document.graphs[index].find(name)]
