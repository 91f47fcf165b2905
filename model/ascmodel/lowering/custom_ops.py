"""A custom op that has a formula is run, judged and exported as the ops that it stands for."""

from typing import NamedTuple

from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.errors import InputError
from ascmodel.findings import Severity
from ascmodel.i18n import tr
from ascmodel.ir.node import Source
from ascmodel.ops.definitions import definition_of


class Meanings(NamedTuple):
    analysis: Analysis
    """With ordinary ops in place of the custom ones."""
    owners: dict[int, int]
    """From each of those nodes to the custom op that it is part of."""
    failures: dict[int, str]
    """Why a custom op could not be replaced."""


def with_meanings(analysis: Analysis) -> Analysis:
    meanings = meanings_of(analysis)
    for node_id, reason in meanings.failures.items():
        raise InputError(tr("Node {name}: {reason}", name=analysis.graph.nodes[node_id].name, reason=reason))
    return meanings.analysis


def meanings_of(analysis: Analysis) -> Meanings:
    """The node that gives an op's first result takes its id and name. An op that has an error stays as it is."""
    formulas = {op: formula for op, text in analysis.rules.items() if (formula := definition_of(text).formula)}
    if not formulas or not any(node.op in formulas for node in analysis.graph.nodes.values()):
        return Meanings(analysis, {}, {})
    owners: dict[int, int] = {}
    failures = {}
    expanded = Analysis(analysis.graph.snapshot(), analysis.soc, analysis.rules, analysis.index)
    for node_id in analysis.wiring.order():
        node = expanded.graph.nodes.get(node_id)
        if (
            node
            and node.op in formulas
            and all(found.severity is not Severity.ERROR for found in analysis.findings_of(node_id))
        ):
            try:
                owners |= dict.fromkeys(_expand(expanded, node_id, formulas[node.op]), node_id)
            except InputError as error:
                failures[node_id] = error.message
    return Meanings(expanded, owners, failures)


def _expand(analysis: Analysis, node_id: int, formula: str) -> list[int]:
    """Returns the ids of the nodes that stand for it."""
    from ascmodel.lowering.grafting import graft, term_of
    from ascmodel.tensors.meaning import Meaning
    from ascmodel.tensors.terms.conditions import noting_conditions

    meaning, draft, node = Meaning(formula), analysis.draft(), analysis.graph.nodes[node_id]
    sources = [source for source in node.inputs if source]
    with noting_conditions() as conditions:
        results = meaning.results([term_of(analysis, source, is_numpy=meaning.is_numpy) for source in sources])
    draft.header = draft.header.with_conditions(conditions)
    ends = graft(analysis, draft, results, meaning.labels)
    moved = {Source(node_id, port): end for port, end in enumerate(ends)}
    draft.remove({node_id})
    if first := draft.nodes.get(ends[0].node):
        del draft.nodes[ends[0].node]
        draft.nodes[node_id] = replace(first, name=node.name)
        renumbered = {ends[0]._replace(port=port): Source(node_id, port) for port in (0, 1)}
        for key, added in list(draft.nodes.items()):
            if added:
                draft.update(key, inputs=tuple(each and renumbered.get(each, each) for each in added.inputs))
        moved = {old: renumbered.get(new, new) for old, new in moved.items()}
    parts = list(draft.nodes)
    for key in analysis.wiring.consumers[node_id]:
        draft.update(key, inputs=tuple(each and moved.get(each, each) for each in draft[key].inputs))
    analysis.apply(draft.edit(""))
    draft = analysis.draft()
    draft.remove(
        {key for key, _ in sources if analysis.spec(key).family.is_load and not analysis.wiring.consumers[key]}
    )
    analysis.apply(draft.edit(""))
    return parts
