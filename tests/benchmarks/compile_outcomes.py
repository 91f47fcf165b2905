"""What a real compile came to. Success is no proof, so the kernel's text and the values of its groups are checked."""

import random
import re
from itertools import count
from math import prod
from unittest.mock import patch

import tree_sitter_cpp
from msgspec.structs import replace
from tree_sitter import Language, Parser

from ascmodel import Document, InputError, loads
from ascmodel.analysis.lifting import spell_out
from ascmodel.execution.run.equivalence import compare_values
from ascmodel.execution.run.inputs import Inputs
from ascmodel.ir.graph import Graph
from ascmodel.ir.header import Header
from ascmodel.ir.rewrite import map_axes
from ascmodel.toolchain.kernel_text import own_functions

PARSER = Parser(Language(tree_sitter_cpp.language()))
GENERATED = re.compile(r"(local|global|vreg|preg|sreg|scalar)_\d+\w*|[qb]\d+(_\w+)?|\w+_(actual|loop|axis|tail)_size")
MOST_ELEMENTS = 2_000_000


def outcome_of(document, compilation):
    """`refused`, `crashed`, `timeout`, `broken`, `wrong`, `same` or `not compared`, and a detail."""
    if cause := compilation.cause:
        return {"compile-failed": "refused", "compile-crashed": "crashed"}.get(cause.code, "timeout"), cause.message
    if fault := scope_fault(compilation.answer.kernel):
        return "broken", fault
    alternatives = list(alternatives_of(compilation.answer.stages))
    for ops in ({node.op for node in group.graphs[0].nodes.values()} for each in alternatives for group in each):
        if "MatMul" in ops and (others := ops - {"MatMul", "Data", "Load", "Store", "Output", "Workspace"}):
            return "wrong", f"a MatMul's group is not scheduled, so it loses {min(others)}"
    is_fused = any(graph.header.fused for graph in document.graphs)
    same = [has_same_values(document, groups) for groups in ([] if is_fused else alternatives)]
    return ("wrong", "other values") if False in same else ("same" if True in same else "not compared", "")


def scope_fault(kernel):
    """A variable that is declared twice in one scope, or used where it is not declared."""
    text = re.sub(r"\b__\w+__\b|#else(?s:.*?)#endif|#.*", " ", own_functions(kernel))

    def walk(node, scopes):
        if node.type in ("function_definition", "for_statement") or (
            node.type == "compound_statement" and node.parent.type != "function_definition"
        ):
            scopes = [*scopes, set()]
        if node.type == "identifier":
            name, parent = node.text.decode(), node.parent
            if (
                (node in parent.children_by_field_name("declarator") and parent.type != "function_declarator")
                or (node == parent.child_by_field_name("declarator") and len(scopes) > 2)
                or parent.type == "reference_declarator"
            ):
                if name in scopes[-1]:
                    yield f"{name} is declared twice"
                scopes[-1].add(name)
            elif GENERATED.fullmatch(name) and not any(name in scope for scope in scopes):
                yield f"{name} is not declared"
        for child in node.children:
            yield from walk(child, scopes)

    return next(walk(PARSER.parse(text.encode()).root_node, [set()]), "")


def alternatives_of(stages):
    """The groups of each alternative, just before tiling. Those that reduce in two phases are left out."""
    groups = []
    for name in sorted(name for name in stages if "BeforeAutoSchedule" in name and "_r_multicore" not in name):
        if groups and "_0_BeforeAutoSchedule" in name:
            yield groups
            groups = []
        groups.append(loads(stages[name]))
    yield from [groups] if groups else []


def has_same_values(document, groups):
    """None where they cannot be compared."""
    header = document.graphs[0].header
    sizes = {name: 3 + at for at, name in enumerate(header.symbols)}
    if prod(header.size(axis).evaluate(sizes) for axis in header.loops) > MOST_ELEMENTS:
        return None
    scheduled = as_one_graph(groups)
    try:
        # A wrong Max or Min is often right by chance.
        seeds = range(6 if any(node.op == "Concat" for node in document.graphs[0].nodes.values()) else 1)
        with patch.object(Inputs, "made_up", scaled_input):
            outputs = [each for seed in seeds for each in compare_values(document, scheduled, sizes, seed).outputs]
    except InputError as error:
        return False if re.search("in groups has no value: At these sizes", str(error)) else None
    return all(each.agrees for each in outputs if not each.is_all_nan)


def scaled_input(inputs, name, *arguments, made_up=Inputs.made_up):
    """After the first seed, each input has a scale of its own, so that any of them may hold the largest value."""
    array = made_up(inputs, name, *arguments)
    is_scaled = inputs.seed and array.dtype.kind == "f"
    return array * random.Random(f"{inputs.seed}{name}").choice((0.0625, 1, 16)) if is_scaled else array


def as_one_graph(groups):
    """Side by side, each on its own axes. They share buffers by index and by name."""
    axes, nodes, keys = [], {}, count()
    for group in groups:
        graph = spell_out(group.analysis())
        ids = {axis.id: len(axes) + at for at, axis in enumerate(graph.header.axes)}
        axes += [replace(axis, id=ids[axis.id], kind=0, parents=()) for axis in graph.header.axes]
        moved = {key: next(keys) for key in graph.nodes}
        for key, node in graph.nodes.items():
            inputs = tuple(source and source._replace(node=moved[source.node]) for source in node.inputs)
            nodes[moved[key]] = replace(map_axes(node, ids), inputs=inputs)
    return Document([Graph(Header("groups", tuple(axes), graph_type=1), nodes)])
