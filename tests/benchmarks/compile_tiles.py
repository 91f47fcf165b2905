"""Faults in how the candidates are tiled, read from their last stage. Any of them may be the one that runs."""

import re
from collections import Counter, defaultdict

from ascmodel import loads
from ascmodel.ir.header import AxisKind
from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.symbols import ONE, ZERO, multiplied_out, product
from ascmodel.toolchain.kernel_text import own_functions
from ascmodel.traversal import reachable

REDUCING = 5
"""The compute type."""
BUFFERS = ("Data", "Output", "Workspace", "Scalar", "ScalarData")
GROUP = re.compile(r"_S\d+G\d+")
LONGEST_UNCUT = 256
"""The generated tiling function, built and run, never chose to cut a row of a Softmax up to this length."""
WORD = re.compile(r"\w+")


def tile_fault(stages):
    """The first phase of a reduction over cores is meant to leave partial results."""
    names = [
        name for name in stages if "AutoFuseAfterOptimize" in name and GROUP.search(name) and "_phase_1_" not in name
    ]
    groups = Counter(GROUP.search(name)[0] for name in names)
    candidates = (Candidate(stages[name], is_alone=groups[GROUP.search(name)[0]] == 1) for name in names)
    return next((fault for candidate in candidates for fault in candidate.faults()), "")


def is_reducing(op):
    return op in CATALOGUE and CATALOGUE[op].compute_type == REDUCING


class Candidate:
    def __init__(self, text, *, is_alone):
        """`is_alone`: its group has no other candidate."""
        self.is_alone, document = is_alone, loads(text)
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
                elif is_reducing(node.op):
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
        is_cut, in_tile = self.header.by_id[last].kind == AxisKind.TILE_IN, self.in_tile(key)
        length = self.header.size(self.header.roots[last][0]).integer
        has_choice = not (
            self.is_alone or any(is_reducing(each.op) and each.op != "Softmax" for each in self.nodes.values())
        )
        if last not in in_tile or (is_cut and not (has_choice and length and length <= LONGEST_UNCUT)):
            yield f"{self.nodes[key].name} sees only a piece of each row"

    def partial_reduction(self, key):
        name, source = self.nodes[key].name, self.nodes[key].inputs[0]
        given, made = self.analysis.views(source.node)[source.port].extents, self.view(key).extents
        outer = {axis for axis in made if made[axis] is ONE is not given.get(axis, ONE)}.difference(self.in_tile(key))
        loops = [axis for axis in self.header.loops_of(self.nodes[key]) if axis not in self.in_tile(key)]
        is_reduced = {axis: not outer.isdisjoint(self.sources(axis)) for axis in loops}
        if any(is_reduced[axis] and self.header.by_id[axis].kind == AxisKind.BLOCK_OUT for axis in loops):
            yield f"an axis that {name} reduces is spread over the cores"
        nest = [is_reduced[axis] for axis in loops if self.header.size(axis) is not ONE]
        if nest != sorted(nest):
            yield f"{name} starts anew inside the loop that it reduces"
        # The size of the axis gives a Mean its divisor, and tells where the padding of a row begins.
        sized = self.in_tile(key) if self.nodes[key].op == "Mean" else self.in_tile(key)[-1:]
        for axis in (axis for axis in sized if self.header.size(axis) is ONE is made[axis] is not given.get(axis, ONE)):
            yield f"{name} takes its {given[axis]} elements for 1"
        for later in reachable(self.readers[key], self.readers.__getitem__):
            views = () if self.nodes[later].op in BUFFERS else self.analysis.views(later)
            if any(view.extents.get(axis, ONE) is not ONE for view in views for axis in outer):
                yield f"{self.nodes[later].name} uses {name} before it is complete"

    def sources(self, axis):
        return reachable([axis], lambda each: self.header.by_id[each].parents)


def mean_fault(kernel):
    """A Mean is written as a sum. Its result must be divided later, and by something."""
    for function in own_functions(kernel).split("inline __aicore__ void")[1:]:
        if "dimr_recip = 1.0f / ();" in function:
            return "the divisor of a Mean is empty, which is not C++"
        for text in re.split(r"reduce_dim_a = ", function)[1:]:
            result = re.search(r"(?:ReduceSum\w*<.*>|DataCopyExtend)\((local_\d+)", text)[1]
            if f"Muls({result}, {result}, dimr_recip" not in function:
                return f"the Mean in {result} is never divided"
    return ""


def gather_fault(kernel):
    """On v1 the address in the table is spelled out, so it shows which loops it follows."""
    for function in own_functions(kernel).split("inline __aicore__ void")[1:]:
        if not (call := re.search(r"auto param_offset = (.*);|GatherExtend\(\w+, (.*\]),", function)):
            continue
        text, address = function[: call.start()], call[1] or call[2]
        values = dict(re.findall(r"(?:int\w*|auto) (\w+) = (.*);", re.sub(r"for \(.*", "", text)))
        followed = reachable(WORD.findall(address), lambda word, values=values: WORD.findall(values.get(word, "")))
        for loop in re.findall(r"for \(int (\w+) = 0", text):
            if loop not in followed and values.get(f"{loop.rstrip('TtBb')}_axis_size") != "1":
                return f"the address of a Gather ignores the loop {loop}"
        if (
            call[2]
            and (outer := re.search(r"(\w+)T \* [^]]*\* t->\w+\)\]$", address))
            and values[f"{outer[1]}_axis_size"] != "1"
        ):
            return f"a Gather looks for its indices along {outer[1]}"
        copy = re.search(r"\* (\d+)\], \w+\[param_offset\], 1, (\w+)_actual_size", function)
        if copy and int(copy[1]) > 16 and values[f"{copy[2]}_axis_size"] == "1":
            return f"a Gather copies one element of {copy[1]}"
        step = re.search(r"\+ (\w+) \* [^+]*$", address) if call[1] else None
        if step and not step[1].endswith("T") and values.get(f"{step[1]}_axis_size") != "1":
            return f"the address of a Gather takes {step[1]} for the number of a tile"
    return ""
