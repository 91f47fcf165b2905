"""A chain of profiled kernels as a new document. This is where profiles and graphs meet."""

from ascmodel.document.document import Document
from ascmodel.document.edits.notes import add_frame
from ascmodel.execution.cost import cost_of, spell_count
from ascmodel.execution.program import program_of
from ascmodel.findings import Finding, Severity
from ascmodel.formula.reader import read_formula
from ascmodel.i18n import tr
from ascmodel.ir.document_edit import widened
from ascmodel.profile.fusion.chains import Chain
from ascmodel.profile.fusion.drafts import draft_chain
from ascmodel.profile.units import duration


def chain_document(chain: Chain) -> Document:
    """Each node with a guessed input gets a frame that says so, which the user removes once it is checked.

    So does each node that wraps a graph with such nodes.
    """
    draft = draft_chain(chain)
    document = read_formula(draft.text)
    sources: dict[str, list[str]] = {}
    for source, target in draft.guesses:
        sources.setdefault(target, []).append(source)
    guessed = [sum(len(sources.get(node.name, ())) for node in graph.nodes.values()) for graph in document.graphs]
    for index, graph in enumerate(document.graphs):
        for key, node in list(graph.nodes.items()):
            if node.name in sources:
                title = tr("guessed wire: {names}", names=", ".join(sources[node.name]))
            elif node.inner is not None and (count := guessed[node.inner]):
                title = tr("guessed wires inside: {count}", count=count)
            else:
                continue
            document.change(widened(add_frame(graph, title, {key}), index))
    notes = [_summary(chain, document), *draft.notes]
    document.notices = [*document.notices, *(Finding("draft", Severity.INFO, note) for note in notes)]
    return document


def _summary(chain: Chain, document: Document) -> str:
    totals = cost_of(program_of(document, None)).totals
    return tr(
        "As drafted: {verdict}. It moves {bytes} bytes. Apart, its kernels moved {apart} in {time} each time.",
        verdict=document.verdict().text,
        bytes=spell_count(sum(totals[key].at({}) or 0 for key in ("bytes_read", "bytes_written"))),
        apart=spell_count(chain.wiring.traffic),
        time=duration(chain.time / chain.instance_count),
    )
