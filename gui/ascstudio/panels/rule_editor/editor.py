"""The list of custom ops, and the form in which one is written and saved."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QListWidget,
    QPushButton,
    QSplitter,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import FLOAT32
from ascmodel.ops.catalogue import CATALOGUE
from ascmodel.ops.definitions import definition_of, formula_findings
from ascmodel.overwriting import write_output
from ascmodel.rules import op_name_error, read_rule, read_rule_file, write_rule
from ascmodel.storage.recovery import PendingText
from ascstudio.binding import Binding
from ascstudio.panels.rule_editor.rule_text import RuleText
from ascstudio.panels.rule_editor.try_out import TryOut
from ascstudio.widgets import dialogs
from ascstudio.widgets.labels import Note
from ascstudio.widgets.pending import HasPendingText


@dataclass(eq=False)
class _RuleDraft:
    name: str
    text: str
    saved: str | None = None
    """The text in the document; None until the first save."""
    tried: dict[int, str] = field(default_factory=dict)

    @property
    def unsaved(self) -> bool:
        return self.text != self.saved


class RuleEditor(QWidget, HasPendingText):
    """Edits op name -> rule text. What is typed is kept as a draft per op until it is saved."""

    def __init__(self, binding: Binding[dict[str, str]], parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._binding = binding
        self._drafts: list[_RuleDraft] = []
        self._stacked = QStackedWidget()
        empty = Note(
            tr(
                "A custom op takes its shapes and dtypes from a JSON rule, or its meaning from a formula.\n"
                "Choose New, or import a rule file."
            )
        )
        empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stacked.addWidget(empty)
        self._stacked.addWidget(self._build_form())
        layout = QHBoxLayout(self)
        layout.addWidget(self._build_list())
        layout.addWidget(self._stacked, 1)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(
                QKeySequence(keys), self, self.save_button.click, context=Qt.ShortcutContext.WidgetWithChildrenShortcut
            )
        binding.changed.connect(self._follow_document)
        self._follow_document()

    def _build_list(self) -> QWidget:
        self.ops = QListWidget()
        self.ops.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.ops.currentRowChanged.connect(self._show_current)
        self.new_button = _button(tr("New"), self.add_example)
        self.delete_button = _button(tr("Delete"), self._delete)
        self.import_button = _button(tr("Import…"), self.choose_file)
        self.export_button = _button(tr("Export…"), self._ask_export)
        self.file_error = Note(tone="error")
        side = QWidget()
        grid = QGridLayout(side)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(self.ops, 0, 0, 1, 2)
        for index, button in enumerate((self.new_button, self.delete_button, self.import_button, self.export_button)):
            grid.addWidget(button, 1 + index // 2, index % 2)
        self.formula_button = _button(tr("New from a formula"), self.add_formula)
        grid.addWidget(self.formula_button, 3, 0, 1, 2)
        grid.addWidget(self.file_error, 4, 0, 1, 2)
        side.setFixedWidth(12 * self.fontMetrics().height())
        return side

    def _build_form(self) -> QWidget:
        self.name = QLineEdit()
        self.name.textEdited.connect(self._on_edited)
        self.name_error = Note(tone="error")
        self.revert_button = _button(tr("Revert"), self._revert)
        self.save_button = _button(tr("Save op"), self._save)
        self.save_button.setToolTip(tr("Store the rule in the document and list the op in the palette (Ctrl+Enter)"))
        self.rule = RuleText()
        self.rule.edit.textChanged.connect(self._on_edited)
        self.try_out = TryOut()
        self.try_out.edited.connect(self._refresh)
        top = QHBoxLayout()
        for widget in (QLabel(tr("Name")), self.name, self.revert_button, self.save_button):
            top.addWidget(widget)
        self._halves = QSplitter(childrenCollapsible=False)
        self._halves.addWidget(self.rule)
        self._halves.addWidget(self.try_out)
        self._halves.setSizes([1000, 1000])
        form = QWidget()
        layout = QVBoxLayout(form)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(top)
        layout.addWidget(self.name_error)
        layout.addWidget(self._halves, 1)
        return form

    def pending_texts(self) -> list[PendingText]:
        drafts = (draft for draft in self._drafts if draft.unsaved)
        return [PendingText(tr("Custom op {name}", name=draft.name), draft.text, draft.name) for draft in drafts]

    def restore_text(self, pending: PendingText) -> bool:
        draft = next((draft for draft in self._drafts if draft.name == pending.key and not draft.unsaved), None)
        if draft is None:
            self._drafts.append(draft := _RuleDraft(pending.key, ""))
        draft.text = pending.text
        self._list(draft)
        return True

    def show_text_of(self, pending: PendingText) -> None:
        self._list(next((draft for draft in self._drafts if draft.name == pending.key), None))

    def import_file(self, path: str | Path) -> None:
        try:
            text = read_rule_file(path).text
        except InputError as error:
            self.file_error.tell(f"{Path(path).name}: {error.message}")
        else:
            words = re.findall("[A-Za-z][A-Za-z0-9]*", Path(path).stem)
            self._add("".join(word[0].upper() + word[1:] for word in words)[:60], text)

    def export_file(self, path: str | Path) -> None:
        try:
            write_output(path, definition_of(self.rule.text).rule or "", force=True)  # the dialog has asked
        except InputError as error:
            self.file_error.tell(f"{Path(path).name}: {error.message}")
        else:
            self.file_error.tell("")

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._drafts:
            self._refresh()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() > min(60 * self.fontMetrics().height(), 3 * self.height() // 2)
        self._halves.setOrientation(Qt.Orientation.Horizontal if wide else Qt.Orientation.Vertical)
        super().resizeEvent(event)

    @property
    def _current(self) -> _RuleDraft | None:
        row = self.ops.currentRow()
        return self._drafts[row] if 0 <= row < len(self._drafts) else None

    def _follow_document(self) -> None:
        """Take over what an edit, an undo or another document brought, and keep what is typed but not saved."""
        current, rules = self._current, self._binding.value
        kept = []
        for draft in self._drafts:
            stored = None if draft.saved is None else rules.get(draft.name)
            if not draft.unsaved:
                if stored is None:
                    continue
                draft.text = stored
            draft.saved = stored
            kept.append(draft)
        listed = {draft.name for draft in kept if draft.saved is not None}
        self._drafts = kept + [_RuleDraft(name, text, text) for name, text in rules.items() if name not in listed]
        self._list(current)

    def _list(self, current: _RuleDraft | None) -> None:
        row = self._drafts.index(current) if current in self._drafts else max(self.ops.currentRow(), 0)
        with QSignalBlocker(self.ops):
            self.ops.clear()
            self.ops.addItems([_caption(draft) for draft in self._drafts])
            self.ops.setCurrentRow(min(row, len(self._drafts) - 1))
        self._show_current()

    def _show_current(self) -> None:
        draft = self._current
        self._stacked.setCurrentIndex(draft is not None)
        self.delete_button.setEnabled(draft is not None)
        self.export_button.setEnabled(draft is not None)
        self.file_error.tell("")
        if draft:
            self.name.setText(draft.name)
            self.try_out.typed = draft.tried
            if self.rule.text != draft.text:
                with QSignalBlocker(self.rule.edit):
                    self.rule.edit.setPlainText(draft.text)
            self._refresh()

    def _on_edited(self) -> None:
        if draft := self._current:
            draft.name, draft.text = self.name.text().strip(), self.rule.text
            self._refresh()

    def _refresh(self) -> None:
        if not (draft := self._current):
            return
        is_new = draft.saved is None
        error = op_name_error(draft.name, self._taken_names(draft)) if is_new else None
        self.name_error.tell(error or "")
        self.name.setReadOnly(not is_new)
        self.name.setToolTip("" if is_new else tr("Nodes refer to a saved op by its name, so the name stays."))
        self.save_button.setEnabled(draft.unsaved and not error)
        self.revert_button.setEnabled(draft.unsaved and not is_new)
        self.ops.currentItem().setText(_caption(draft))
        rule_text, findings = definition_of(self.rule.text).rule, formula_findings(self.rule.text)
        self.try_out.setVisible(rule_text is not None)
        self.export_button.setEnabled(rule_text is not None)
        if rule_text is not None:
            rule = read_rule(rule_text)
            findings = [*rule.findings, *self.try_out.run(rule), *findings]
        self.rule.show_findings(findings)

    def _taken_names(self, asking: _RuleDraft | None) -> list[str]:
        return [*CATALOGUE, *(draft.name for draft in self._drafts if draft is not asking)]

    def add_example(self) -> None:
        self._add("", write_rule([["s0", "s1"], ["s1", "s2"]], [["s0", "s2"]], [FLOAT32]))

    def add_formula(self) -> None:
        self._add("SwiGlu", "def swiglu(gate, up):\n    return F.silu(gate) * up\n")

    def _add(self, stem: str, text: str) -> None:
        names = (f"{stem or 'CustomOp'}{number if number > 1 else ''}" for number in count(1))
        self._drafts.append(
            _RuleDraft(next(name for name in names if not op_name_error(name, self._taken_names(None))), text)
        )
        self._list(self._drafts[-1])
        self.name.setFocus()
        self.name.selectAll()

    def _save(self) -> None:
        if draft := self._current:
            draft.saved = draft.text
            label = tr("Save custom op {name}", name=draft.name)
            self._binding.edit(label, {**self._binding.value, draft.name: draft.text})
            self._refresh()

    def _revert(self) -> None:
        if (draft := self._current) and draft.saved is not None:
            self.rule.replace_text(draft.saved)

    def _delete(self) -> None:
        if draft := self._current:
            self._drafts.remove(draft)
            self._list(None)
            if draft.saved is not None:
                rules = {name: text for name, text in self._binding.value.items() if name != draft.name}
                self._binding.edit(tr("Delete custom op {name}", name=draft.name), rules)

    def choose_file(self) -> None:
        dialogs.choose_file(self, tr("Import a rule"), Path(), self.import_file, tr("Inference rules (*.json)"))

    def _ask_export(self) -> None:
        suggestion, kinds = Path(f"{self.name.text()}.json"), tr("Inference rules (*.json)")
        dialogs.choose_target(self, tr("Export the rule"), suggestion, self.export_file, kinds)


def _caption(draft: _RuleDraft) -> str:
    return f"{draft.name} •" if draft.unsaved else draft.name


def _button(text: str, action: Callable[[], None]) -> QPushButton:
    button = QPushButton(text, autoDefault=False)
    button.clicked.connect(action)
    return button
