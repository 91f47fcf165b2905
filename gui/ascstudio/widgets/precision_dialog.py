"""Set precision: two dtypes, for the kernel or for the selected nodes."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QDialogButtonBox, QFormLayout, QWidget

from ascmodel.document.edits.precision import PRECISIONS, set_precision
from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ir.dtypes import BFLOAT16, FLOAT32, dtype_name
from ascstudio.session import Session
from ascstudio.widgets.labels import Note


class PrecisionDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Set precision"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session = session
        self.stored, self.computed = _dtypes(BFLOAT16), _dtypes(FLOAT32)
        self.only_selected = QCheckBox(tr("Only the selected nodes ({count})", count=len(session.selection)))
        self.only_selected.setEnabled(bool(session.selection))
        self.only_selected.setChecked(len(session.selection) > 1)
        self._note = Note(tr("Casts go after the Loads and before the Stores. Reductions stay in float32."))
        buttons = QDialogButtonBox()
        buttons.addButton(tr("Set precision"), QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole)
        buttons.accepted.connect(self._apply)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow(tr("Inputs and outputs"), self.stored)
        form.addRow(tr("Compute in"), self.computed)
        for part in (self.only_selected, self._note, buttons):
            form.addRow(part)
        self.setMinimumWidth(24 * self.fontMetrics().height())

    def _apply(self) -> None:
        session, dtypes = self._session, (self.stored.currentData(), self.computed.currentData())
        selection = session.selection if self.only_selected.isChecked() else frozenset()
        try:
            edit = set_precision(session.document, session.index, *dtypes, selection)
        except InputError as error:
            self._note.tell(error.message)
            return
        self.accept()
        session.apply(edit)
        session.status.emit(tr("The precision is set.") if edit else tr("That is the precision already."))


def _dtypes(chosen: int) -> QComboBox:
    box = QComboBox()
    for dtype in PRECISIONS:
        box.addItem(dtype_name(dtype), dtype)
    box.setCurrentIndex(PRECISIONS.index(chosen))
    return box
