"""The choice among the calls of an imported script."""

from PySide6.QtWidgets import QComboBox, QSizePolicy

from ascmodel.i18n import tr
from ascmodel.options.importing import choose_call
from ascmodel.options.scripts.script import all_calls, calls_agree
from ascstudio.panels.options.state import OptionsState


class CallChooser(QComboBox):
    """Hidden unless there is more than one."""

    def __init__(self, state: OptionsState) -> None:
        super().__init__()
        self._state = state
        self.setToolTip(tr("The call of the script that is shown and changed"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setPlaceholderText(tr("Choose a call…"))
        self.activated.connect(self._choose)
        state.changed.connect(self.refresh)

    def refresh(self) -> None:
        script = self._state.settings.script
        calls = all_calls(script)
        self.setVisible(len(calls) > 1)
        if not script or len(calls) < 2:
            return
        agree = calls_agree(calls)
        self.clear()
        if agree:
            self.addItem(tr("All {count} calls, which have the same options", count=len(calls)))
        for position, call in enumerate(calls):
            self.addItem(tr("Line {line}: {cause}", line=call.line, cause=call.summary), position)
        self.setCurrentIndex(self.findData(script.call) if script.call is not None else 0 if agree else -1)

    def _choose(self) -> None:
        position = self.currentData()
        self._state.run(tr("Choose a call"), lambda settings, _: (choose_call(settings, position), ""))
