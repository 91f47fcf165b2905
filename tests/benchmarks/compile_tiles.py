"""Faults in how the candidates are tiled, read from their last stage. Any of them may be the one that runs."""

from collections import defaultdict

from ascmodel import loads
from ascmodel.ir.header import AxisKind
from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.symbols import ONE, ZERO, multiplied_out, product
from ascmodel.traversal import reachable

REDUCING = 5
"""The compute type."""
BUFFERS = ("Data", "Output", "Workspace", "Scalar", "ScalarData")


def tile_fault(stages):
    """The first phase of a reduction over cores is meant to leave partial results."""
    names = (name for name in stages if "AutoFuseAfterOptimize" in name and "_phase_1_" not in name)
    return next((fault for name in names for fault in Candidate(stages[name]).faults()), "")


class Candidate:
    def __init__(self, text):
        document = loads(text)
        self.analysis, self.header, self.nodes = (
            document.analysis(),
            document.graphs[0].header,
            document.graphs[0].nodes,
        )
        self.readers = defaultdict(list)
        for key, node in self.nodes.items():
            for source in filter(None, node.inputs):
                self.readers[source.node].append(key)

    def faults(self):
        for key, node in self.nodes.items():
            if node.op not in BUFFERS and self.in_tile(key):
                yield from self.misfit_loops(key)
                if node.op == "Softmax":
                    yield from self.cut_softmax(key)
                elif node.op in CATALOGUE and CATALOGUE[node.op].compute_type == REDUCING:
                    yield from self.partial_reduction(key)

    def in_tile(self, key):
        return self.analysis.kept(key).get("outputs.0.vectorized_axis", ())

    def view(self, key):
        return self.analysis.views(key)[0]

    def misfit_loops(self, key):
        """A loop runs for the size of its axis, whatever the repeats of the nodes in it."""
        header, pieces = self.header, defaultdict(dict)
        for axis, repeat in self.view(key).extents.items():
            pieces[header.roots[axis]][axis] = repeat
        for roots, repeats in pieces.items():
            walked, size = product(tuple(repeats.values())), product(tuple(map(header.size, roots)))
            is_looped = not set(self.in_tile(key)).issuperset(repeats)
            if is_looped and walked is not ONE and multiplied_out(walked - size) is not ZERO:
                yield f"{self.nodes[key].name} has {walked} elements along a loop that runs for {size}"

    def cut_softmax(self, key):
        last = self.view(key).axes[-1]
        if last not in self.in_tile(key) or self.header.by_id[last].kind == AxisKind.TILE_IN:
            yield f"{self.nodes[key].name} sees only a piece of each row"

    def partial_reduction(self, key):
        source = self.nodes[key].inputs[0]
        given, made = self.analysis.views(source.node)[source.port].extents, self.view(key).extents
        outer = {axis for axis in made if made[axis] is ONE is not given.get(axis, ONE)}.difference(self.in_tile(key))
        blocks = [axis.id for axis in self.header.axes if axis.kind == AxisKind.BLOCK_OUT]
        if not outer.isdisjoint(reachable(blocks, lambda axis: self.header.by_id[axis].parents)):
            yield f"an axis that {self.nodes[key].name} reduces is spread over the cores"
        for later in reachable(self.readers[key], self.readers.__getitem__):
            views = () if self.nodes[later].op in BUFFERS else self.analysis.views(later)
            if any(view.extents.get(axis, ONE) is not ONE for view in views for axis in outer):
                yield f"{self.nodes[later].name} uses {self.nodes[key].name} before it is complete"
