"""The line under a field that says what is wrong with it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from ascstudio.theme import theme


class Complaint(QLabel):
    def __init__(self) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.hide()

    def say(self, problem: str | None) -> None:
        self.setText(problem or "")
        self.setVisible(bool(problem))
        if problem:
            self.setStyleSheet(f"color: {theme().error}")
