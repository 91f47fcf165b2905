"""What a real compile came to. Success is no proof, so the kernel's text, its groups and their tiles are checked.

Nothing here may ask the compile rules, which are measured against it.
"""

import re

import tree_sitter_cpp
from tree_sitter import Language, Parser

from ascmodel.toolchain.kernel_text import own_functions
from tests.benchmarks.compile_tiles import gather_fault, mean_fault, tile_fault
from tests.benchmarks.compile_values import Search, alternatives_of, elements_of, has_same_values

PARSER = Parser(Language(tree_sitter_cpp.language()))
GENERATED = re.compile(r"(local|global|vreg|preg|sreg|scalar)_\d+\w*|[qb]\d+(_\w+)?|\w+_(actual|loop|axis|tail)_size")
MOST_ELEMENTS = 2_000_000

GOOD = ("same", "masked", "not compared")
"""`masked`: the compiler gets an inner value wrong, but the graph's outputs do not depend on it."""
PLAIN = ("refused", "crashed", "timeout", "broken", "wrong")
"""Failures that show in the exit, in the kernel's scopes, or in the values on the usual inputs."""
SUBTLE = {
    "outside": "a group reads outside a buffer",
    "hidden": "the values differ only on some inputs, or if another group ends last",
    "two phases": "only the alternative that reduces in two phases is wrong",
    "smaller": "too large to run, but the same groups are wrong at smaller sizes",
    "mean": "the kernel does not divide a Mean, or its divisor is missing",
    "tiles": "a candidate's loops do not fit its nodes",
}


def outcome_of(document, compile_it, smaller=None):
    """One of the words above, and a detail. `smaller` makes the same graph with smaller sizes."""
    compilation = compile_it(document)
    if cause := compilation.cause:
        return {"compile-failed": "refused", "compile-crashed": "crashed"}.get(cause.code, "timeout"), cause.message
    if fault := scope_fault(compilation.answer.kernel):
        return "broken", fault
    alternatives = alternatives_of(compilation.answer.stages)
    for ops in ({node.op for node in group.nodes.values()} for each in alternatives for group in each.groups):
        if "MatMul" in ops and (others := ops - {"MatMul", "Data", "Load", "Store", "Output", "Workspace"}):
            return "wrong", f"a MatMul's group is not scheduled, so it loses {min(others)}"
    if any(graph.header.fused for graph in document.graphs):
        outcome = "not compared", "a fused kernel"
    elif elements_of(document) <= MOST_ELEMENTS:
        outcome = value_outcome(document, alternatives)
    else:
        outcome = smaller_outcome(smaller(), compile_it, alternatives) if smaller else ("not compared", "too large")
    if outcome[0] in GOOD and (fault := mean_fault(compilation.answer.kernel)):
        return "mean", fault
    fault = outcome[0] in GOOD and (tile_fault(compilation.answer.stages) or gather_fault(compilation.answer.kernel))
    return ("tiles", fault) if fault else outcome


def value_outcome(document, alternatives):
    whole = [each.document() for each in alternatives if not each.has_two_phases]
    if False in (has_same_values(document, each) for each in whole):
        return "wrong", "other values"
    if not any("Workspace" in each.ops for each in alternatives):  # then groups run side by side, so any may end last
        whole += [each.document(reversed) for each in alternatives if len(each.groups) > 1]
    search = Search(document)
    faults = list(filter(None, map(search.fault_of, whole)))
    for each in (each for each in alternatives if each.has_two_phases):
        if fault := search.fault_of(each.document()):
            faults.append(fault if fault[0] in GOOD else ("two phases", fault[1]))
    faults = faults or list(filter(None, map(search.masked_fault_of, whole[:1])))
    return min(faults, key=lambda fault: fault[0] in GOOD, default=("same", ""))


def smaller_outcome(twin, compile_it, alternatives):
    """An alternative of the twin stands for one of the graph only if the compiler made the two alike."""
    shapes = [shape_of(each) for each in alternatives]
    alike = [each for each in alternatives_of(compile_it(twin).answer.stages) if shape_of(each) in shapes]
    if not alike:
        return "not compared", "too large, and lowered otherwise when smaller"
    outcome, detail = value_outcome(twin, alike)
    return (outcome, detail) if outcome in GOOD else ("smaller", f"{outcome}: {detail}")


def shape_of(alternative):
    nodes = (node for group in alternative.groups for node in group.nodes.values())
    return {(node.name, node.op, node.loops, *(pin.axes for pin in node.pins)) for node in nodes}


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
