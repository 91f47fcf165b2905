"""The small dialogs of the panel. Each stays open, with the reason beside the field, until its edit is made."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QLabel, QLineEdit, QWidget
from shiboken6 import isValid

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.profile.config import Address
from ascmodel.profile.parts import edits, model_facts
from ascmodel.profile.parts.breakdown import Breakdown, Part
from ascmodel.profile.parts.schema import EXCLUSION_REASONS
from ascmodel.profile.setup import Config
from ascstudio.panels.profile.state import ProfileState
from ascstudio.widgets.labels import Note


class FormField(NamedTuple):
    label: str
    text: str = ""
    hint: str = ""
    parse: Callable[[str], object] = str
    """Raises `InputError` for a bad entry."""
    choices: Sequence[tuple[str, object]] = ()


class EditForm(QDialog):
    """`change` gets the breakdown and the value of each field. If it refuses, the first text field is blamed."""

    def __init__(
        self,
        state: ProfileState,
        parent: QWidget,
        title: str,
        about: str,
        fields: list[FormField],
        change: Callable[..., Config],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(440)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._state, self._fields, self._change = state, fields, change
        self._seen = state.review
        self.editors = [_editor(field) for field in fields]
        self.errors = [Note(tone="error") for _ in fields]
        self._layout = QFormLayout(self)
        self._layout.addRow(Note(about))
        for field, editor, note in zip(fields, self.editors, self.errors, strict=True):
            self._layout.addRow(QLabel(field.label, textFormat=Qt.TextFormat.PlainText), editor)
            self._layout.addRow("", note)
            self._layout.setRowVisible(note, False)
        buttons = QDialogButtonBox()
        buttons.addButton(tr("OK"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole)
        buttons.accepted.connect(self.submit)
        buttons.rejected.connect(self.reject)
        self._layout.addRow(buttons)
        self.open()

    def submit(self) -> None:
        values: list[Any] = [
            field.choices[editor.currentIndex()][1] if isinstance(editor, QComboBox) else editor.text()
            for field, editor in zip(self._fields, self.editors, strict=True)
        ]
        for position, (field, value) in enumerate(zip(self._fields, values, strict=True)):
            try:
                field.parse(value)
                self._blame(position, "")
            except InputError as error:
                self._blame(position, error.message)
        if not any(note.text() for note in self.errors):
            self._state.edit(
                self.windowTitle(),
                lambda breakdown: self._change(breakdown, *values),
                self._on_done,
                self._on_failed,
                self._seen,
            )

    def _on_done(self) -> None:
        if isValid(self):
            self.accept()

    def _on_failed(self, error: InputError) -> None:
        if isValid(self):
            self._blame(next(at for at, field in enumerate(self._fields) if not field.choices), error.message)

    def _blame(self, position: int, message: str) -> None:
        self.errors[position].tell(message)
        self._layout.setRowVisible(self.errors[position], bool(message))
        self.resize(self.width(), self.heightForWidth(self.width()))


def _editor(field: FormField) -> QComboBox | QLineEdit:
    if not field.choices:
        return QLineEdit(field.text, placeholderText=field.hint)
    box = QComboBox()
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for text, _ in field.choices:
        box.addItem(text)
    box.setCurrentText(field.text)
    return box


def ask_new_part(state: ProfileState, parent: QWidget, breakdown: Breakdown) -> None:
    kernels = state.selection
    places: list[tuple[str, Address | Part]] = [
        (tr("(outside the layers)"), ("stages",)),
        (tr("(a new runtime entry)"), ("runtime_auxiliary",)),
    ]
    places += [(part.path, part) for part in breakdown.parts if part.placed]
    owners = [breakdown.parts[owner].path.split("/") for owner in breakdown.owners_of(kernels)]
    shared = "/".join(names[0] for names in takewhile(lambda names: len(set(names)) == 1, zip(*owners, strict=False)))
    EditForm(
        state,
        parent,
        tr("Assign to a new part"),
        tr("A part inside a layer is made in every instance of that layer."),
        [FormField(tr("Name")), FormField(tr("Inside"), shared, choices=places)],
        lambda current, name, place: edits.assign_to_new(
            current, kernels, current.address_of(place) if isinstance(place, Part) else place, name
        ),
    )


def ask_new_layer(state: ProfileState, parent: QWidget) -> None:
    kernels = state.selection
    about = tr("The selected kernels are taken as one instance of a layer. The others are found for you.")
    EditForm(
        state,
        parent,
        tr("Make a layer"),
        about,
        [FormField(tr("Name"))],
        lambda current, name: edits.make_layer(current, kernels, name),
    )


def ask_exclusion(state: ProfileState, parent: QWidget) -> None:
    kernels = state.selection
    EditForm(
        state,
        parent,
        tr("Exclude kernels"),
        tr("Only the profiler's own kernels and bookkeeping may be excluded."),
        [
            FormField(tr("Reason"), choices=[(reason, reason) for reason in EXCLUSION_REASONS]),
            FormField(tr("Evidence")),
        ],
        lambda current, reason, evidence: edits.exclude(current, kernels, reason, evidence),
    )


def ask_description(state: ProfileState, parent: QWidget, part: Part) -> None:
    if placed := part.placed:
        fields = [
            FormField(tr("Name"), part.name),
            FormField(tr("Meaning"), str(placed.node.semantic or "")),
            FormField(tr("Source"), str(placed.node.code_ref or ""), "model.py:12-30"),
        ]
        EditForm(
            state,
            parent,
            tr("Edit a part"),
            part.path,
            fields,
            lambda current, *texts: edits.describe_node(current, current.address_of(part), *texts),
        )


def ask_model_facts(state: ProfileState, parent: QWidget) -> None:
    if not state.review:
        return
    facts = model_facts.model_facts(state.review.analysis.breakdown.config)
    fields = [
        FormField(tr("Model name"), facts.name),
        FormField(tr("Number of layers"), facts.layer_count, "", model_facts.parse_count),
        FormField(tr("Defined in"), facts.sources, "model.py:1-400, config.json:12", model_facts.parse_references),
    ]
    for group in facts.groups:
        fields += [
            FormField(tr("{type}: layers", type=group.type), group.layers, "0-2, 5", model_facts.parse_layers),
            FormField(tr("{type}: source", type=group.type), group.source, "model.py:120", model_facts.parse_reference),
        ]

    def change(breakdown: Breakdown, name: str, count: str, sources: str, *rest: Any) -> Config:
        typed = zip(facts.groups, rest[::2], rest[1::2], strict=True)
        groups = [model_facts.GroupFacts(group.type, layers, source) for group, layers, source in typed]
        return model_facts.with_model_facts(breakdown.config, model_facts.ModelFacts(name, count, sources, groups))

    about = tr(
        "perf-breakdown asks for these, and a capture cannot tell them. "
        "Source files are looked up beside the saved config."
    )
    EditForm(state, parent, tr("Model facts"), about, fields, change)
