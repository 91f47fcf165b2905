"""The fields that several nodes have in common. Writing one changes them all, in one edit."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from msgspec.structs import replace

from ascmodel.analysis.analysis import Analysis
from ascmodel.analysis.inference import intent_of
from ascmodel.document.edits.nodes import start
from ascmodel.document.forms.fields import Field
from ascmodel.document.forms.node_fields import NodeForm
from ascmodel.document.forms.view_fields import ViewForm
from ascmodel.document.questions import Proposal, Question
from ascmodel.i18n import tr
from ascmodel.ir.graph import Edit

MAX_KINDS = 64
"""A selection with more different nodes than this shows no fields."""

_Pick = Callable[[NodeForm], Sequence[Field]]


class SharedForm:
    def __init__(self, analysis: Analysis, node_ids: Collection[int]) -> None:
        self._analysis, self._node_ids = analysis, sorted(node_ids)
        self._chosen = set(node_ids)
        kinds: dict[object, int] = {}
        for key in self._node_ids:
            kinds.setdefault((intent_of(analysis.graph.nodes[key]), analysis.views(key)), key)
            if len(kinds) > MAX_KINDS:
                kinds.clear()
                break
        self._forms = [NodeForm(analysis, key) for key in kinds.values()]

    def main_fields(self) -> list[Field]:
        """A name and an index belong to one node. A dtype is shown only where it is each node's own choice."""

        def pick(form: NodeForm) -> list[Field]:
            own = [field for field in form.main_fields()[1:] if field.label != "index"]
            has_view = not form.header.fused and self._analysis.views(form.node_id)
            return own + [field for field in (ViewForm(form, 0).fields()[:1] if has_view else ()) if not field.hint]

        return self._merged(pick)

    def schedule_fields(self) -> list[Field]:
        return self._merged(NodeForm.schedule_fields)

    def rows(self) -> list[tuple[int | None, list[Field]]]:
        """Where all of them walk memory, on the same axes."""
        views = [ViewForm(form, 0) for form in self._forms if not form.header.fused and form.family.is_known]
        if len(views) < len(self._forms) or not all(view.has_access and view.view.is_parallel for view in views):
            return []
        orders = {view.view.axes for view in views}

        def cells(position: int, form: NodeForm) -> list[Field]:
            return ViewForm(form, 0).rows()[position][1]

        axes = orders.pop() if len(orders) == 1 else ()
        return [(axis, self._merged(partial(cells, position))) for position, axis in enumerate(axes)]

    def _merged(self, pick: _Pick) -> list[Field]:
        tables = [{(f.label, f.kind, f.choices): f for f in pick(form) if f.write} for form in self._forms]
        common = (key for table in tables[:1] for key in table if all(key in other for other in tables))
        return [self._field(pick, [table[key] for table in tables]) for key in common]

    def _settled(self, proposal: Proposal) -> Edit:
        """A question gets the first answer that changes no input of a node that is not selected."""
        analysis, chosen = self._analysis, self._chosen
        edits = [each.edit for each in proposal.answers.values()] if isinstance(proposal, Question) else [proposal]
        *parts, last = (edit if isinstance(edit, Edit) else edit.edits[analysis.index] for edit in edits)
        consumers = analysis.wiring.consumers
        return next(
            (part for part in parts if all(consumers[key] <= chosen for key in part.nodes.keys() - chosen)), last
        )

    def _field(self, pick: _Pick, fields: list[Field]) -> Field:
        first, is_mixed = fields[0], len({field.text for field in fields}) > 1

        def write(text: str) -> Edit:
            draft = start(self._analysis)
            for key in self._node_ids:
                own = next(field for field in pick(NodeForm(self._analysis, key)) if field.label == first.label)
                if own.write:
                    draft.take(self._settled(own.write(text)))
            return draft.edit(tr("Change {field} of {count} nodes", field=first.label, count=len(self._node_ids)))

        shown = replace(first, text="", placeholder=tr("mixed")) if is_mixed else first
        return replace(shown, write=write, release=None, hold=None)
