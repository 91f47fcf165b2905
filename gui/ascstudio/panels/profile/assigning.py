"""The bar and the menu that give the selected kernels an owner."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QWidget

from ascmodel.i18n import tr
from ascmodel.profile.parts import edits
from ascmodel.profile.parts.breakdown import Part
from ascmodel.profile.timing.times import kernel_sum
from ascmodel.profile.units import duration
from ascstudio.panels.profile.forms import ask_exclusion, ask_new_layer, ask_new_part
from ascstudio.panels.profile.state import ProfileState
from ascstudio.widgets.labels import Note, mnemonic_free


def menu_text(text: str) -> str:
    return mnemonic_free(" ".join(text[:80].split()))


def assign(state: ProfileState, part: Part) -> None:
    kernels = state.selection
    state.edit(
        tr("Assign to {name}", name=part.name), lambda current: edits.assign(current, kernels, current.address_of(part))
    )


class SelectionBar(QWidget):
    def __init__(self, state: ProfileState) -> None:
        super().__init__()
        self._state = state
        self.summary = Note()
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self.fill_menu)
        self.button = QPushButton(tr("Assign to"))
        self.button.setMenu(self.menu)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.summary, 1)
        layout.addWidget(self.button)
        state.selected.connect(self.show_selection)

    def show_selection(self) -> None:
        review, selection = self._state.review, self._state.selection
        self.button.setEnabled(bool(selection))
        if review and selection:
            time = duration(kernel_sum(review.analysis.step, selection))
            self.summary.tell(tr("Selected: {count:,} · {time}", count=len(selection), time=time), "text")
        else:
            self.summary.tell(tr("No kernels selected"), "muted")

    def fill_menu(self) -> None:
        state, menu = self._state, self.menu
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        menu.clear()
        if not state.review:
            return
        breakdown = state.review.analysis.breakdown
        self._add_parts(menu, breakdown.roots)
        menu.addSeparator()
        menu.addAction(tr("A new part…"), partial(ask_new_part, state, self, breakdown))
        menu.addAction(tr("A new kind of layer…"), partial(ask_new_layer, state, self))
        menu.addAction(tr("Excluded kernels…"), partial(ask_exclusion, state, self))
        menu.addAction(
            tr("Nobody"), partial(state.edit, tr("Remove the owner"), partial(edits.unassign, kernels=state.selection))
        )

    def _add_parts(self, menu: QMenu, parts: list[Part]) -> None:
        for part in parts:
            if part.children:
                submenu = menu.addMenu(menu_text(part.name))
                self._add_parts(submenu, part.children)
                submenu.addSeparator()
                submenu.addAction(menu_text(tr("{name} itself", name=part.name)), partial(assign, self._state, part))
            elif part.placed:
                menu.addAction(menu_text(part.name), partial(assign, self._state, part))
