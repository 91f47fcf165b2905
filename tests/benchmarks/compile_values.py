"""Whether the compiler's groups, run on the CPU just before tiling, compute what the graph does."""

import random
import re
from collections import deque
from functools import cache
from itertools import count
from math import prod
from unittest.mock import patch

import numpy as np
from msgspec.structs import replace

from ascmodel import Document, InputError, loads
from ascmodel.analysis.lifting import spell_out
from ascmodel.execution.program import program_of
from ascmodel.execution.run.equivalence import compare_values
from ascmodel.execution.run.inputs import Inputs
from ascmodel.execution.run.interpreter import Machine
from ascmodel.execution.run.plan import Plan
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Axis, Header
from ascmodel.ir.rewrite import map_axes
from ascmodel.symbols import ONE, product

GROUP_NUMBER = re.compile(r"_(\d+)_(ub_|r_multicore_(phase_\d_graph_)?)?BeforeAutoSchedule")
SEARCHES = 24
SEARCHED_ELEMENTS = 1_500_000
"""In all the searches of one graph together. It gets at least four."""


def sizes_of(document):
    return {name: 3 + at for at, name in enumerate(document.graphs[0].header.symbols)}


def elements_of(document):
    header = document.graphs[0].header
    return prod(header.size(axis).evaluate(sizes_of(document)) for axis in header.loops)


def alternatives_of(stages):
    """The groups of each alternative. One that reduces in two phases is taken with one core for the reduced axes."""
    alternatives, seen = [], set()
    for name in sorted(name for name in stages if "BeforeAutoSchedule" in name):
        number = GROUP_NUMBER.search(name)[1]
        if not alternatives or (number in seen and "_phase_2_" not in name):
            alternatives.append(Alternative())
            seen = set()
        seen.add(number)
        alternatives[-1].add(name, stages[name])
    # After a MatMul, an Nddma finds its own addresses, which its view does not give.
    return [each for each in alternatives if not {"MatMul", "Nddma"} <= each.ops]


class Alternative:
    def __init__(self):
        self.groups, self.has_two_phases = [], False

    def add(self, name, text):
        self.has_two_phases |= "_r_multicore" in name
        graph = spell_out(loads(text).analysis())
        self.groups.append(second_phase(graph, self.groups[-1]) if "_phase_2_" in name else graph)

    @property
    def ops(self):
        return {node.op for group in self.groups for node in group.nodes.values()}

    def document(self, order=iter):
        """The groups side by side, each on its own axes. They share buffers by index and by name."""
        axes, nodes, keys = [], {}, count()
        for graph in order(self.groups):
            # A dump of a MatMul's group does not list the axis that it sums over.
            pins = (pin for node in graph.nodes.values() for pin in node.pins)
            own = {a: Axis(a, f"k{a}", size) for pin in pins for a, size in zip(pin.axes, pin.repeats, strict=False)}
            own |= graph.header.by_id
            ids = {axis: len(axes) + at for at, axis in enumerate(own)}
            axes += [replace(axis, id=ids[axis.id], kind=0, parents=()) for axis in own.values()]
            moved = {key: next(keys) for key in graph.nodes}
            for key, node in graph.nodes.items():
                inputs = tuple(source and source._replace(node=moved[source.node]) for source in node.inputs)
                nodes[moved[key]] = replace(map_axes(node, ids), inputs=inputs)
        return Document([Graph(Header("groups", tuple(axes), graph_type=1), nodes)])


def second_phase(graph, first):
    """With numbers for the two sizes that the tiling function hands over from the first phase."""
    store = next(node for node in first.nodes.values() if node.name.endswith("phase_1_graphStore"))
    sizes = {"Rm_org_size": ONE, "A_org_size": product(store.pins[0].repeats)}

    def filled(some):
        return tuple(each.substitute(sizes) for each in some)

    axes = tuple(replace(axis, size=axis.size.substitute(sizes)) for axis in graph.header.axes)
    nodes = {
        key: replace(
            node,
            pins=tuple(replace(pin, repeats=filled(pin.repeats), strides=filled(pin.strides)) for pin in node.pins),
        )
        for key, node in graph.nodes.items()
    }
    return Graph(replace(graph.header, axes=axes), nodes)


def has_same_values(document, scheduled):
    """In the graph's own dtypes, on the usual inputs. None where they cannot be compared."""
    try:
        seeds = range(6 if any(node.op == "Concat" for node in document.graphs[0].nodes.values()) else 1)
        with patch.object(Inputs, "made_up", scaled_input):
            comparisons = [compare_values(document, scheduled, sizes_of(document), seed) for seed in seeds]
    except InputError as error:
        return False if re.search("in groups has no value: At these sizes", str(error)) else None
    return all(each.agrees for comparison in comparisons for each in comparison.outputs if not each.is_all_nan)


def scaled_input(inputs, name, *arguments, made_up=Inputs.made_up):
    """After the first seed, each input has a scale of its own, so that any of them may hold the largest value."""
    array = made_up(inputs, name, *arguments)
    is_scaled = inputs.seed and array.dtype.kind == "f"
    return array * random.Random(f"{inputs.seed}{name}").choice((0.0625, 1, 16)) if is_scaled else array


class Search:
    """Looks for an input on which the groups differ. A later Max or Relu hides most faults from the usual inputs.

    It computes in float64, so that a small difference counts, unless a far smaller change of the inputs makes one too.
    """

    def __init__(self, document):
        self.sizes = sizes_of(document)
        self.plan = Plan(program_of(document), self.sizes)
        self.count = min(max(SEARCHED_ELEMENTS // elements_of(document), 4), SEARCHES)
        self.inputs, self.expected = cache(self._inputs), cache(lambda seed: outputs_of(self.plan, self.inputs(seed)))

    def fault_of(self, scheduled):
        """An outcome and its detail, or None."""
        plan = Plan(program_of(scheduled), self.sizes)
        for seed in range(self.count):
            expected, got = self.expected(seed), outputs_of(plan, self.inputs(seed))
            if not expected.is_complete:
                return "not compared", expected.findings[0].message
            if outside := next((found for found in got.findings if found.code == "out-of-bounds"), None):
                return "outside", f"{outside.place.node}: {outside.message}"
            if not got.is_complete:
                return "not compared", got.findings[0].message
            for name, array in expected.outputs.items():
                if name not in got.outputs or got.outputs[name].size != array.size:
                    return "hidden", f"{name} has another length"
                differs = ~is_near(array, got.outputs[name], 1e-6)
                if differs.any() and self._is_steady(seed, name):
                    return "hidden", f"{name} differs on input {seed}"
        return None

    def masked_fault_of(self, scheduled):
        """An op that computes a value which it never has in the graph, though no output shows it, as in x / x."""
        plans = self.plan, Plan(program_of(scheduled), self.sizes)
        for seed in range(2):
            expected, got = (values_of(plan, self.inputs(seed)) for plan in plans)
            for name, array in got.items():
                known = np.sort(expected.get(re.sub(r"_split_\d+|_softmax", "", name), array), axis=None)
                above = np.searchsorted(known, array).clip(max=known.size - 1)
                if not (is_near(known[above], array, 1e-6) | is_near(known[above - 1], array, 1e-6)).all():
                    return "masked", f"{name} has other values"
        return None

    def _inputs(self, seed):
        """Each input has a level and a spread of its own, so that it can be the largest, or be all of one sign."""
        arrays = {buffer.name: array for buffer, array in Inputs(seed=seed).fill(self.plan).items()}
        for name, array in arrays.items():
            if array.dtype.kind == "f":
                rng = np.random.default_rng([seed, *name.encode()])
                level, spread = rng.choice((0, 0, 0.1, -0.1, 1, -1, 3, -3)), rng.choice((0.002, 0.05, 0.3, 1))
                arrays[name] = level + spread * rng.standard_normal(array.size)
        return arrays

    def _is_steady(self, seed, name):
        rng, arrays = np.random.default_rng(seed), self.inputs(seed)
        for _ in range(6):
            moved = {
                key: array * (1 + 1e-13 * rng.standard_normal(array.size)) if array.dtype.kind == "f" else array
                for key, array in arrays.items()
            }
            if not is_near(self.expected(seed).outputs[name], outputs_of(self.plan, moved).outputs[name], 1e-7).all():
                return False
        return True


def machine_for(plan, arrays):
    return Machine(plan, {buffer: arrays[name] for name, buffer in plan.program.inputs.items()}, exact=True)


@np.errstate(all="ignore")
def outputs_of(plan, arrays):
    machine = machine_for(plan, arrays)
    deque(machine.advance(plan.program.needed), maxlen=0)
    return machine.outcome()


@np.errstate(all="ignore")
def values_of(plan, arrays):
    """By the name of each op."""
    computed = machine_for(plan, arrays).advance(plan.program.needed)
    return {step.name: np.array(values[0].array, float) for step, values in computed if len(values) == 1}


def is_near(first, second, tolerance):
    return np.isclose(first, second, rtol=tolerance, atol=tolerance / 1000, equal_nan=True)
