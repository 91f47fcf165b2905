"""The few questions that need a dialog. None blocks: each calls back with the answer."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6 import QtWidgets  # PySide builds a class when it is first named, which slows the start
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QGuiApplication

from ascmodel.i18n import tr
from ascstudio.widgets.save_dialog import save_dialog


def ask(parent: QtWidgets.QWidget, question: str, choices: Mapping[str, Callable[[], object]]) -> None:
    """The first choice is the default and loses nothing. Cancel is added."""
    box = QtWidgets.QMessageBox(QtWidgets.QMessageBox.Icon.NoIcon, "Asc Studio", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    roles = [QtWidgets.QMessageBox.ButtonRole.AcceptRole] + [QtWidgets.QMessageBox.ButtonRole.DestructiveRole] * len(
        choices
    )
    runs = {box.addButton(title, role): run for (title, run), role in zip(choices.items(), roles, strict=False)}
    box.setDefaultButton(next(iter(runs)))
    box.setEscapeButton(box.addButton(tr("Cancel"), QtWidgets.QMessageBox.ButtonRole.RejectRole))
    box.finished.connect(lambda: next((run() for button, run in runs.items() if button is box.clickedButton()), None))
    _open(box)


def choose_file(parent: QtWidgets.QWidget, folder: Path, then: Callable[[Path], object]) -> None:
    dialog = QtWidgets.QFileDialog(parent, tr("Open"), str(folder))
    dialog.setFileMode(QtWidgets.QFileDialog.FileMode.ExistingFile)
    _open_for_path(dialog, then)


def choose_folder(parent: QtWidgets.QWidget, folder: Path, then: Callable[[Path], object]) -> None:
    dialog = QtWidgets.QFileDialog(parent, tr("Open a dump folder or a profiler's output"), str(folder))
    dialog.setFileMode(QtWidgets.QFileDialog.FileMode.Directory)
    _open_for_path(dialog, then)


def choose_target(
    parent: QtWidgets.QWidget, title: str, kind: str, suggestion: Path, then: Callable[[Path], object]
) -> None:
    _open_for_path(save_dialog(parent, title, suggestion, f"{kind} (*{suggestion.suffix})"), then)


def show_text(parent: QtWidgets.QWidget | None, lead: str, text: str) -> QtWidgets.QDialog:
    dialog = QtWidgets.QDialog(parent)
    dialog.setWindowTitle("Asc Studio")
    body = QtWidgets.QPlainTextEdit(text, readOnly=True)
    body.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    buttons = QtWidgets.QDialogButtonBox()
    buttons.addButton(tr("Close"), QtWidgets.QDialogButtonBox.ButtonRole.RejectRole).setDefault(True)
    copy = buttons.addButton(tr("Copy"), QtWidgets.QDialogButtonBox.ButtonRole.ActionRole)
    copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(text))
    buttons.rejected.connect(dialog.reject)
    column = QtWidgets.QVBoxLayout(dialog)
    column.addWidget(QtWidgets.QLabel(lead, textFormat=Qt.TextFormat.PlainText, wordWrap=True))
    column.addWidget(body)
    column.addWidget(buttons)
    dialog.resize(720, 440)
    _open(dialog)
    return dialog


def _open_for_path(dialog: QtWidgets.QFileDialog, then: Callable[[Path], object]) -> None:
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    dialog.resize(760, 480)
    if splitter := dialog.findChild(QtWidgets.QSplitter):  # Qt's own dialog cuts the names in its side bar short
        splitter.setSizes([140, 600])
    _open(dialog)


def _open(dialog: QtWidgets.QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
