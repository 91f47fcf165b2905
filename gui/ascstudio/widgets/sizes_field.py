"""A field for the value of each symbol, which starts from the graph's samples."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QLineEdit

from ascmodel.errors import InputError
from ascmodel.execution.program import Program
from ascmodel.execution.sizes import parse_sizes, sizes_for
from ascmodel.i18n import tr
from ascmodel.symbols import assignments

WITHOUT_SAMPLE = 16


class ChosenSizes(NamedTuple):
    typed: str
    offered: dict[str, int]
    sizes: dict[str, int]


class SizesField(QLineEdit):
    def __init__(self) -> None:
        super().__init__(placeholderText=tr("No symbols"), maxLength=10_000)
        self.setToolTip(tr("A value for each symbol, such as s0=32. The graph and its samples stay as they are."))
        self.setAccessibleName(tr("Sizes"))
        self._offered: dict[str, int] = {}

    def forget(self) -> None:
        self._offered = {}
        self.clear()

    def request(self) -> Callable[[Program], ChosenSizes]:
        """What the user changed, else the samples as they are now. The result may be called on any thread."""
        text, before = self.text(), self._offered
        try:
            typed = parse_sizes([text])
        except InputError:
            self._mark(invalid=True)
            raise
        self._mark(invalid=False)

        def choose(program: Program) -> ChosenSizes:
            offered = dict.fromkeys(program.symbols, WITHOUT_SAMPLE) | sizes_for(None, program)
            # A symbol that an edit has removed is dropped, but one that was mistyped is an error.
            kept = {name: size for name, size in typed.items() if name in offered or name not in before}
            changed = {name: size for name, size in kept.items() if size != before.get(name)}
            return ChosenSizes(text, offered, sizes_for(offered | changed, program))

        return choose

    def show_choice(self, choice: ChosenSizes) -> None:
        if self.text() == choice.typed:
            self._offered = choice.offered
            if assignments(choice.sizes) != choice.typed:
                self.setText(assignments(choice.sizes))
                self.setCursorPosition(0)

    def _mark(self, *, invalid: bool) -> None:
        if bool(self.property("invalid")) != invalid:
            self.setProperty("invalid", invalid)
            self.style().polish(self)
