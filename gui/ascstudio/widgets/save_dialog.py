"""Asking for a file to write."""

from __future__ import annotations

from pathlib import Path

from PySide6 import QtWidgets  # PySide builds a class when it is first named, which slows the start


def save_dialog(parent: QtWidgets.QWidget, title: str, suggestion: Path, kinds: str) -> QtWidgets.QFileDialog:
    """The dialog adds the suffix itself, so that it asks about the very file that would be replaced."""
    dialog = QtWidgets.QFileDialog(parent, title, str(suggestion.parent), kinds)
    dialog.setAcceptMode(QtWidgets.QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggestion.suffix)
    dialog.selectFile(suggestion.name)
    return dialog


def ask_target(parent: QtWidgets.QWidget, title: str, suggestion: Path, kinds: str) -> Path | None:
    """Waits for the answer."""
    dialog = save_dialog(parent, title, suggestion, kinds)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path
