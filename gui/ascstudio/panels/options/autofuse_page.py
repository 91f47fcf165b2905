"""The autofuse variables, flag by flag and as raw text."""

from functools import partial

from ascmodel.i18n import tr
from ascmodel.options.engine.autofuse import DFX, MAIN, variable_text, with_variable
from ascmodel.options.rows import flag_rows
from ascstudio.panels.options.marked_text import MarkedText
from ascstudio.panels.options.pages import OptionsPage
from ascstudio.panels.options.row_model import OptionSheet
from ascstudio.panels.options.row_table import OptionsView
from ascstudio.panels.options.state import OptionsState
from ascstudio.widgets.labels import Note, heading

_EXAMPLES = {MAIN: "--enable_autofuse=true", DFX: "--codegen_compile_debug=true"}


class AutofusePage(OptionsPage):
    def __init__(self, state: OptionsState) -> None:
        super().__init__(state)
        self.table = OptionsView(state)
        self.details = Note()
        self.texts = {
            name: MarkedText(name, tr("Such as {example}", example=example), lines=2)
            for name, example in _EXAMPLES.items()
        }
        self.column.addWidget(self.table, 1)
        self.column.addWidget(self.details)
        for name, text in self.texts.items():
            self.column.addWidget(heading(name))
            self.column.addWidget(text)
            text.edited.connect(partial(self._edit, name))
        self.table.current_changed.connect(self._describe)

    def refresh(self) -> None:
        settings = self.state.settings
        self.table.show_sheet(OptionSheet(flag_rows(settings)))
        for name, text in self.texts.items():
            findings = (finding for finding in self.state.findings if finding.place.node == name and finding.place.span)
            text.show_text(variable_text(settings, name), findings)

    def _describe(self) -> None:
        row = self.table.current
        self.details.tell(f"{row.name}\n{row.about(self.state.resolution)}" if row else "", "text")

    def _edit(self, name: str, text: str) -> None:
        self.state.edit(tr("Edit {name}", name=name), with_variable(self.state.settings, name, text))
