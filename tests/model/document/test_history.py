"""Thousands of seeded random edits, undos, saves and reloads."""

import random
from contextlib import suppress
from importlib.resources import files

import pytest
from msgspec.structs import replace

from ascmodel import InputError
from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.lifting import lift, spell_out
from ascmodel.document.document import Document
from ascmodel.document.edits import authoring, axes, nodes
from ascmodel.document.sizes.new_axis import add_axis
from ascmodel.formats import ascg
from ascmodel.ir.node import Access, Params, Source
from ascmodel.ir.view import Pin
from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.symbols import parse

EXAMPLES = sorted(
    (f for f in files("ascresources").joinpath("examples").iterdir() if f.name.endswith(".ascg")), key=str
)
COMMON_OPS = [name for name, spec in CATALOGUE.items() if spec.group in ("buffer", "memory", "shape")]
COMMON_OPS += ["Add", "Cast", "Sum", "MatMul"]
SIZES = ["1", "0", "-1", "2", "64", "s0", "s1", "2*s1", "s0 + 1", "s1/2", "ceil(s0/8)", "z0", "z1 - 1", "2**40"]


class Editor:
    """Each public method gives a random edit, sensible or not."""

    def __init__(self, rng, analysis):
        self.rng, self.analysis, self.graph = rng, analysis, analysis.graph

    def _node(self):
        return self.rng.choice(sorted(self.graph.nodes))

    def _axis(self):
        return self.rng.choice(self.graph.header.axes).id

    def _axes(self):
        ids = list(self.graph.header.by_id)
        return tuple(self.rng.sample(ids, self.rng.randint(0, len(ids))))

    def _size(self):
        return axes.read_formula(self.graph.header, self.rng.choice(SIZES))

    def _per_axis(self):
        return tuple((axis, self._size()) for axis in self._axes()[:1])

    def _source(self):
        node_id = self._node()
        return Source(node_id, self.rng.randrange(len(self.analysis.views(node_id))))

    def _update(self, **fields):
        return nodes.update(self.analysis, self._node(), "", **fields)

    def add(self):
        op = self.rng.choice(COMMON_OPS if self.rng.random() < 0.8 else list(CATALOGUE))
        return authoring.add_wired(self.analysis, op, (self.rng.randrange(900), self.rng.randrange(900)))

    def connect(self):
        node_id = self._node()
        return nodes.connect(
            self.analysis, self._source(), node_id, self.rng.randrange(len(self.graph.nodes[node_id].inputs) or 1)
        )

    def wire_blindly(self):
        return self._update(inputs=(self._source(), self._source()))

    def delete(self):
        return nodes.delete(self.analysis, {self._node()}, reconnect=self.rng.random() < 0.5)

    def rename(self):
        return self._update(name=self.rng.choice(["a", "a#1", 'q"\n<b>', "节点"]))

    def change_params(self):
        access = Access(
            self.rng.choice([None, self._axes()]), self._per_axis(), self._axes(), self._per_axis(), self._per_axis()
        )
        sizes = (self._size(), None, None)[: self.rng.randint(0, 3)]
        return self._update(
            params=Params(self.rng.choice([None, 1, 3]), self._axes(), sizes, self.rng.choice([None, access]))
        )

    def change_attrs(self):
        return self._update(
            attrs={"index": self.rng.randrange(3), "offset": self._size(), "axis": self.rng.randint(-3, 3)}
        )

    def pin(self):
        values = (self._size(), self.rng.choice([None, self._size()]))
        field, value = self.rng.choice([("dtype", 1), ("axes", self._axes()), ("repeats", values), ("strides", values)])
        return self._update(pins=(replace(Pin(), **{field: value}),))

    def resize(self):
        return axes.resize_axis(self.analysis, self._axis(), parse(self.rng.choice(SIZES)))

    def change_axes(self):
        if len(self.graph.header.axes) > self.rng.randint(1, 4):
            return axes.remove_axis(self.analysis, self._axis())
        if self.rng.random() < 0.3:
            return axes.add_extra_axis(self.analysis)
        return add_axis(Document([self.analysis.graph]), 0, outermost=self.rng.random() < 0.5).edits[0]

    def change_symbol(self):
        name = self.rng.choice(["s0", "s1", "k"])
        if self.rng.random() < 0.5:
            return axes.rename_symbol(self.analysis, name, self.rng.choice(["s0", "s1", "k"]))
        return axes.substitute_symbol(self.analysis, name, parse(self.rng.choice(SIZES)))

    def mend(self):
        fixes = [found.fix for found in self.analysis.findings() if found.fix]
        return self.rng.choice(fixes).apply(self.graph) if fixes else self.add()


MOVES = [name for name in vars(Editor) if not name.startswith("_")] + ["add", "connect", "connect", "connect", "mend"]


def derived(analysis):
    return [analysis.views(node_id) for node_id in sorted(analysis.graph.nodes)], analysis.findings()


@pytest.mark.parametrize("seed", range(20))
def test_random_editing(seed):
    rng = random.Random(seed)
    original = EXAMPLES[seed % len(EXAMPLES)].read_text(encoding="utf-8")
    document = ascg.read(original)
    analysis, undo_stack = document.analysis(), []
    for step in range(200):
        if undo_stack and rng.random() < 0.15:
            document.apply(undo_stack.pop())
        else:
            with suppress(InputError):
                move = rng.choice(MOVES) if analysis.graph.nodes else "add"
                edit = getattr(Editor(rng, analysis), move)()
                undo_stack.append(document.apply(edit)[0])
        if step % 4 == 0:
            assert derived(analysis) == derived(Analysis(analysis.graph))
        if step % 20 == 0:
            saved = ascg.write(document)
            reloaded = ascg.read(saved)
            assert (ascg.write(reloaded), derived(reloaded.analysis())) == (saved, derived(analysis))
            if not any(found.code == "invalid-size" for found in analysis.findings()):
                assert derived(Analysis(lift(spell_out(analysis))))[0] == derived(analysis)[0]
    while undo_stack:
        document.apply(undo_stack.pop())
    assert ascg.write(document) == original
    assert derived(analysis) == derived(ascg.read(original).analysis())
