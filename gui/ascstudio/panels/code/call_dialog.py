"""Asking for the arguments of a C++ function that nothing in its file calls."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from ascmodel.document.document import Document
from ascmodel.errors import InputError
from ascmodel.formats import dispatch
from ascmodel.i18n import tr
from ascmodel.ir.provenance import SourceFile
from ascstudio.tasks import TaskBar
from ascstudio.widgets.labels import Note

_WIDTH_EMS = 36


class CallDialog(QDialog):
    def __init__(self, parent: QWidget, file: SourceFile, then: Callable[[Document, str], object]) -> None:
        """`then` gets the graphs of the call, and the call."""
        super().__init__(parent)
        self._file, self._then = file, then
        self.setWindowTitle(tr("Call a function"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.function, self.arguments, self.status, self.tasks = QComboBox(), QLineEdit(), Note(), TaskBar()
        self.function.addItems([signature.partition("(")[0] for signature in file.uncalled])
        self.function.currentIndexChanged.connect(self._show_parameters)
        self.parameters = Note()
        buttons = QDialogButtonBox()
        buttons.addButton(tr("Open"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole)
        buttons.accepted.connect(self._call)
        buttons.rejected.connect(self.reject)
        self.rejected.connect(self.tasks.cancel)
        form = QFormLayout(self)
        form.addRow(tr("Function"), self.function)
        form.addRow(tr("Parameters"), self.parameters)
        form.addRow(tr("Arguments"), self.arguments)
        for widget in (self.tasks, self.status, buttons):
            form.addRow(widget)
        self.arguments.setPlaceholderText(tr("As in C++, such as {example}", example="2, {32, 64}, DT_FLOAT16"))
        self.setMinimumWidth(_WIDTH_EMS * self.fontMetrics().height())
        self._show_parameters()
        self.arguments.setFocus()

    def _show_parameters(self) -> None:
        self.parameters.tell(self._file.uncalled[self.function.currentIndex()].partition("(")[2][:-1], "muted")

    def _call(self) -> None:
        call = f"{self.function.currentText()}({self.arguments.text().strip()})"

        def done(document: Document) -> None:
            self.accept()
            self._then(document, call.partition("(")[0].rpartition("::")[2])

        def refuse(error: InputError) -> None:
            self.status.tell(error.message, "error")

        self.tasks.run(
            tr("Reading {name}", name=call),
            lambda progress: dispatch.loads(self._file.text, progress, calls=[call], path=self._file.path),
            done,
            refuse,
        )
