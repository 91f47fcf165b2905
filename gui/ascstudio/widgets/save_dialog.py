"""Asking for a file to write."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget


def save_dialog(parent: QWidget, title: str, suggestion: Path, kinds: str) -> QFileDialog:
    """The dialog adds the suffix itself, so that it asks about the very file that would be replaced."""
    dialog = QFileDialog(parent, title, str(suggestion.parent), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggestion.suffix)
    dialog.selectFile(suggestion.name)
    return dialog


def ask_target(parent: QWidget, title: str, suggestion: Path, kinds: str) -> Path | None:
    """Waits for the answer."""
    dialog = save_dialog(parent, title, suggestion, kinds)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path
