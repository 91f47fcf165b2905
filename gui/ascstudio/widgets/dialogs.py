"""Every question that needs a dialog. None blocks: each calls back with the answer, or never if it is cancelled."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import cast

from PySide6 import QtWidgets  # PySide builds a class when it is first named, which slows the start
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QGuiApplication

from ascmodel.files import readable
from ascmodel.i18n import tr

UsePath = Callable[[Path], object]


def ask(parent: QtWidgets.QWidget, question: str, choices: Mapping[str, Callable[[], object]]) -> None:
    """The first choice is the default, so it should lose nothing. Cancel is added."""
    _open(_message_box(parent, question, choices))


def confirm(parent: QtWidgets.QWidget, question: str, title: str, then: Callable[[], object]) -> None:
    """For a step that loses something. Cancel is the default."""
    box = _message_box(parent, question, {title: then})
    box.setDefaultButton(cast(QtWidgets.QPushButton, box.escapeButton()))
    _open(box)


def choose_file(parent: QtWidgets.QWidget, title: str, folder: Path, then: UsePath, kinds: str = "") -> None:
    """`kinds` is a filter such as `Configs (*.json)`. "All files" is added."""
    dialog = _file_dialog(parent, title, folder, _or_all(kinds), lambda paths: then(paths[0]))
    dialog.setFileMode(QtWidgets.QFileDialog.FileMode.ExistingFile)
    _open(dialog)


def choose_files(
    parent: QtWidgets.QWidget, title: str, folder: Path, then: Callable[[list[Path]], object], kinds: str = ""
) -> None:
    dialog = _file_dialog(parent, title, folder, _or_all(kinds), then)
    dialog.setFileMode(QtWidgets.QFileDialog.FileMode.ExistingFiles)
    _open(dialog)


def choose_folder(parent: QtWidgets.QWidget, title: str, folder: Path, then: UsePath) -> None:
    dialog = _file_dialog(parent, title, folder, "", lambda paths: then(paths[0]))
    dialog.setFileMode(QtWidgets.QFileDialog.FileMode.Directory)
    _open(dialog)


def choose_target(parent: QtWidgets.QWidget, title: str, suggestion: Path, then: UsePath, kinds: str = "") -> None:
    """The dialog adds the suffix itself, so that it asks about the very file that would be replaced."""
    dialog = _file_dialog(parent, title, suggestion.parent, kinds, lambda paths: then(paths[0]))
    dialog.setAcceptMode(QtWidgets.QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggestion.suffix)
    dialog.selectFile(readable(suggestion.name).replace("\ufffd", "_"))
    _open(dialog)


def show_text(parent: QtWidgets.QWidget | None, lead: str, text: str) -> QtWidgets.QDialog:
    dialog = QtWidgets.QDialog(parent)
    dialog.setWindowTitle("Asc Studio")
    body = QtWidgets.QPlainTextEdit(text, readOnly=True)
    body.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    buttons = QtWidgets.QDialogButtonBox()
    buttons.addButton(tr("Close"), QtWidgets.QDialogButtonBox.ButtonRole.RejectRole).setDefault(True)
    copy = buttons.addButton(tr("Copy"), QtWidgets.QDialogButtonBox.ButtonRole.ActionRole)
    copy.setAutoDefault(False)
    copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(text))
    buttons.rejected.connect(dialog.reject)
    column = QtWidgets.QVBoxLayout(dialog)
    column.addWidget(QtWidgets.QLabel(lead, textFormat=Qt.TextFormat.PlainText, wordWrap=True))
    column.addWidget(body)
    column.addWidget(buttons)
    dialog.resize(720, 440)
    _open(dialog)
    return dialog


def _message_box(
    parent: QtWidgets.QWidget, question: str, choices: Mapping[str, Callable[[], object]]
) -> QtWidgets.QMessageBox:
    role = QtWidgets.QMessageBox.ButtonRole
    box = QtWidgets.QMessageBox(QtWidgets.QMessageBox.Icon.NoIcon, "Asc Studio", readable(question), parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    runs = {
        box.addButton(title, role.DestructiveRole if position else role.AcceptRole): run
        for position, (title, run) in enumerate(choices.items())
    }
    box.setDefaultButton(next(iter(runs)))
    box.setEscapeButton(box.addButton(tr("Cancel"), role.RejectRole))
    box.finished.connect(lambda: next((run() for button, run in runs.items() if button is box.clickedButton()), None))
    return box


def _or_all(kinds: str) -> str:
    return kinds and f"{kinds};;{tr('All files (*)')}"


def _file_dialog(
    parent: QtWidgets.QWidget, title: str, folder: Path, kinds: str, then: Callable[[list[Path]], object]
) -> QtWidgets.QFileDialog:
    # Qt can neither enter nor name what is not UTF-8.
    folder = next(each for each in (folder, *folder.parents) if readable(str(each)) == str(each))
    dialog = QtWidgets.QFileDialog(parent, title, str(folder), kinds)
    dialog.accepted.connect(lambda: then([Path(name) for name in dialog.selectedFiles()]))
    dialog.resize(760, 480)
    if splitter := dialog.findChild(QtWidgets.QSplitter):  # Qt's own dialog cuts the names in its side bar short
        splitter.setSizes([140, 600])
    return dialog


def _open(dialog: QtWidgets.QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
