"""Expressions that are typed into the search, and selections that are saved as pieces."""

import re
from collections.abc import Callable, Set
from functools import partial

from ascmodel.analysis.analysis import Analysis
from ascmodel.document.edits.authoring import Inlet
from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.graph import Edit, Point
from ascmodel.ir.node import Source
from ascstudio.canvas.popups import PickerChoice
from ascstudio.session import Session

_MOST_OPS_LISTED = 3
_IS_EXPRESSION = re.compile(r"^\s*[\d.]|[-+*/%@&|^~<>=(\[.]")
"""Mere words are a search."""


def expression_choice(
    analysis: Analysis,
    position: Point,
    source: Source | None,
    inlet: Inlet | None,
    add: Callable[[Edit], object],
    query: str,
) -> PickerChoice | None:
    if not _IS_EXPRESSION.search(query):
        return None
    from ascmodel.formula.inserting import insert_expression

    edit = insert_expression(analysis, query, position, source, inlet)
    ops = [node.op for key, node in edit.nodes.items() if node and key not in analysis.graph.nodes]
    detail = ", ".join(ops) if len(ops) <= _MOST_OPS_LISTED else tr("{count} nodes", count=len(ops))
    return PickerChoice(query.strip(), detail, "arithmetic", partial(add, edit))


def save_selection(session: Session, selection: Set[int], name: str) -> None:
    from ascmodel.formula_view.saving_pieces import formula_of_selection, save_piece

    if session.pieces_folder is None:
        raise InputError(tr("This window keeps no settings, so it cannot save a piece."))
    file = save_piece(
        session.pieces_folder, name, formula_of_selection(session.document, session.index, selection, name)
    )
    session.status.emit(tr("Saved as {path}. Press Tab and type its name to add it.", path=file))
