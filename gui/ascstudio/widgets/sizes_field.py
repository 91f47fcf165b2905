"""A field for the value of each symbol, which starts from the graph's samples."""

from PySide6.QtWidgets import QLineEdit

from ascmodel.analysis.program import Program
from ascmodel.analysis.sizes import parse_sizes, sizes_for
from ascmodel.errors import InputError
from ascmodel.i18n import tr
from ascmodel.ops.problems import assignments

WITHOUT_SAMPLE = 16


class SizesField(QLineEdit):
    def __init__(self) -> None:
        super().__init__(placeholderText=tr("No symbols"), maxLength=10_000)
        self.setToolTip(tr("A value for each symbol, such as s0=32. The graph and its samples stay as they are."))
        self.setAccessibleName(tr("Sizes"))
        self._offered: dict[str, int] = {}

    def forget(self) -> None:
        self._offered = {}
        self.clear()

    def sizes(self, program: Program) -> dict[str, int]:
        """What the user changed, else the samples as they are now. The field then shows all of them."""
        try:
            typed = parse_sizes([self.text()])
            sizes_for({name: size for name, size in typed.items() if name not in self._offered}, program)
        except InputError:
            self._mark(faulty=True)
            raise
        self._mark(faulty=False)
        offered = dict.fromkeys(program.symbols, WITHOUT_SAMPLE) | sizes_for(None, program)
        changed = {name: size for name, size in typed.items() if name in offered and size != self._offered.get(name)}
        self._offered, sizes = offered, offered | changed
        if sizes != typed:
            self.setText(assignments(sizes))
            self.setCursorPosition(0)
        return sizes

    def _mark(self, *, faulty: bool) -> None:
        if bool(self.property("faulty")) != faulty:
            self.setProperty("faulty", faulty)
            self.style().polish(self)
