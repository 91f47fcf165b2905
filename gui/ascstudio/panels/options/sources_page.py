"""Option keys in their three scopes, and the text of the fusion switch file."""

from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QCompleter,
    QHeaderView,
    QLineEdit,
    QPushButton,
    QTableWidget,
    QTableWidgetItem,
)

from ascmodel.errors import InputError
from ascmodel.findings import Finding
from ascmodel.i18n import tr
from ascmodel.options.edits import with_file_text
from ascmodel.options.engine.registry import shipped_registry
from ascmodel.options.settings import CONTROL_KEYS, OptionScope
from ascmodel.storage.recovery import PendingText
from ascstudio.panels.options.marked_text import MarkedText
from ascstudio.panels.options.pages import OptionsPage, add_row
from ascstudio.panels.options.state import OptionsState
from ascstudio.widgets.labels import Note, describe, heading, tooltip
from ascstudio.widgets.pending import HasPendingText, give_focus

VALUE = 2


class SourcesPage(OptionsPage, HasPendingText):
    def __init__(self, state: OptionsState) -> None:
        super().__init__(state)
        self._listed: list[tuple[OptionScope, str, str]] = []
        self.keys = QTableWidget(0, 3)
        self.keys.setShowGrid(False)
        self.keys.setWordWrap(False)
        self.keys.setHorizontalHeaderLabels([tr("Scope"), tr("Key"), tr("Value")])
        self.keys.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.keys.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.keys.verticalHeader().hide()
        self.keys.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header = self.keys.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.scope = QComboBox()
        self.scope.setToolTip(tr("The graph scope wins over the session, and the session over global."))
        self.scope.addItems(get_args(OptionScope))
        self.key = QLineEdit(placeholderText=tr("Key"))
        completer = QCompleter([*CONTROL_KEYS, *shipped_registry().keys], self.key)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.key.setCompleter(completer)
        self.value = QLineEdit(placeholderText=tr("Value"))
        self.value.setMaximumWidth(90)
        self.add_button = QPushButton(tr("Set"))
        self.add_button.setEnabled(False)
        self.remove_button = QPushButton(tr("Remove"))
        self.remove_button.setEnabled(False)
        self.file = MarkedText(
            tr("Fusion switch file"), tr("None. Import a file, or type JSON or Name:off lines here.")
        )
        self.file.setObjectName("fusion file")
        self.file_error = Note(tone="error")

        add_row(self.column, heading(tr("Option keys")), None, self.remove_button)
        self.column.addWidget(self.keys, 2)
        add_row(self.column, self.scope, self.key, self.value, self.add_button, stretch=self.key)
        self.column.addWidget(heading(tr("Fusion switch file")))
        self.column.addWidget(self.file, 3)
        self.column.addWidget(self.file_error)

        self.key.textChanged.connect(lambda text: self.add_button.setEnabled(bool(text.strip())))
        self.add_button.clicked.connect(self._add)
        self.value.returnPressed.connect(self.add_button.click)
        self.remove_button.clicked.connect(lambda: self._change(self.keys.currentRow(), None))
        self.keys.itemSelectionChanged.connect(lambda: self.remove_button.setEnabled(bool(self.keys.selectedItems())))
        self.keys.itemChanged.connect(lambda item: self._change(item.row(), item.text()))
        self.file.edited.connect(self._edit_file)

    def refresh(self) -> None:
        settings = self.state.settings
        self._listed = [(scope, key, value) for scope, keys in settings.scopes.items() for key, value in keys.items()]
        self.keys.blockSignals(True)
        self.keys.setRowCount(len(self._listed))
        for row, cells in enumerate(self._listed):
            for column, text in enumerate(cells):
                item = self.keys.item(row, column) or self._new_item(row, column)
                item.setText(text)
                item.setToolTip(tooltip(text))
        self.keys.blockSignals(False)
        self.remove_button.setEnabled(bool(self.keys.selectedItems()))
        before = self.file.text
        self.file.show_text(
            settings.fusion_file or "",
            (finding for finding in self.state.findings if finding.place.line and not finding.place.file),
        )
        if self.file.text != before:
            self.file_error.tell("")

    def reveal(self, finding: Finding) -> None:
        self.catch_up()
        rows = [row for row, (_, key, _) in enumerate(self._listed) if key == finding.place.node]
        if finding.place.line:
            self.file.reveal(finding.place)
        elif rows:
            self.keys.setCurrentCell(rows[-1], VALUE)

    def commit_text(self) -> None:
        if editor := self.keys.indexWidget(self.keys.currentIndex()):
            self.keys.commitData(editor)

    def pending_texts(self) -> list[PendingText]:
        key, value = self.key.text(), self.value.text()
        return [PendingText(tr("Option keys"), f"{key}={value}", "key")] if key.strip() else []

    def restore_text(self, pending: PendingText) -> bool:
        if pending.key == "key":
            key, _, value = pending.text.partition("=")
            self.key.setText(key)
            self.value.setText(value)
        return pending.key == "key"

    def show_text_of(self, pending: PendingText) -> None:
        give_focus(self.value)

    def _new_item(self, row: int, column: int) -> QTableWidgetItem:
        item = QTableWidgetItem()
        if column != VALUE:
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
        self.keys.setItem(row, column, item)
        return item

    def _set(self, scope: OptionScope, key: str, value: str | None) -> None:
        self.state.edit(tr("Edit {name}", name=key), self.state.settings.in_scope(scope, key, value))

    def _add(self) -> None:
        self._set(get_args(OptionScope)[self.scope.currentIndex()], self.key.text().strip(), self.value.text())
        self.key.clear()
        self.value.clear()

    def _change(self, row: int, value: str | None) -> None:
        scope, key, _ = self._listed[row]
        self._set(scope, key, value)

    def _edit_file(self, text: str) -> None:
        try:
            settings = with_file_text(self.state.settings, text)
        except InputError as error:
            self.file_error.tell(tr("Not applied. {cause}", cause=describe(error)))
        else:
            self.file_error.tell("")
            self.state.edit(tr("Edit the fusion switch file"), settings)
