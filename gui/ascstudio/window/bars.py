"""The toolbar and the status bar."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLabel,
    QMenu,
    QSizePolicy,
    QStatusBar,
    QToolBar,
    QToolButton,
    QWidget,
)

from ascmodel.compiling.verdict import CompileVerdict
from ascmodel.devices import DEVICES
from ascmodel.files import readable
from ascmodel.findings import Severity
from ascmodel.i18n import tr
from ascstudio.panels.compile import COMPILE
from ascstudio.panels.problems import PROBLEMS
from ascstudio.session import soc_titles
from ascstudio.tasks import TaskBar
from ascstudio.theme import SEVERITY_SIGNS
from ascstudio.widgets.icons import IconButton
from ascstudio.widgets.labels import set_button_text, tooltip
from ascstudio.window.menus import Menus
from ascstudio.window.workspace import Workspace

ICON_SIZE = 19
REMARK_MS = 6000
VERDICT_EMS = 34
_VERDICT_SIGNS = {True: "✓", False: SEVERITY_SIGNS[Severity.ERROR], None: "?"}
GROUPS = (
    {"file.new": "new", "file.open": "open", "file.save": "save"},
    {"edit.undo": "undo", "edit.redo": "redo"},
    {"arrange.all": "layout", "view.fit": "fit"},
    {"go.find": "search", "tools.palette": "commands"},
)


class ToolBar(QToolBar):
    def __init__(self, window: Workspace, menus: Menus) -> None:
        super().__init__(tr("Toolbar"), movable=False)
        self.setObjectName("toolbar")
        self._window = window
        self.toggleViewAction().setVisible(False)
        self.buttons: dict[str, IconButton] = {}
        actions = {action.id: action for action in menus.table()}
        # In the menu these two name their step, which would go stale in a tooltip.
        titles = {"edit.undo": tr("Undo"), "edit.redo": tr("Redo")}
        self._exports = QMenu(self)
        menus.attach(self._exports, "file/export")
        for group in GROUPS:
            if group is not GROUPS[0]:
                self.addSeparator()
            for key, glyph in group.items():
                action = actions[key]
                tip = f"{titles.get(key, action.title).rstrip('…')}  {action.keys_text}"
                self.buttons[key] = self._add(IconButton(glyph, tip, partial(menus.perform, key), ICON_SIZE))
            if group is GROUPS[0]:
                self.buttons["export"] = self._add(IconButton("export", tr("Export"), self._offer_exports, ICON_SIZE))
        self.addSeparator()
        tabs = QWidget()
        tabs.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        row = QHBoxLayout(tabs)
        row.setContentsMargins(0, 0, 6, 0)
        row.addWidget(window.tabs.bar, 1)  # its size hint misses the tabs that open while it is hidden
        self.addWidget(tabs)
        self.soc = QComboBox()
        self.soc.setToolTip(tr("The SoC or the device that the kernel is checked and compiled for"))
        self.soc.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._targets: dict[tuple[str | None, str | None], str] = {
            (soc, None): title for soc, title in soc_titles().items()
        }
        self._targets |= {(device.soc, name): device.title for name, device in DEVICES.items()}
        self.soc.addItems(list(self._targets.values()))
        self.soc.setMaxVisibleItems(len(self._targets))
        self.soc.activated.connect(lambda position: window.session.choose_soc(*list(self._targets)[position]))
        self.addWidget(self.soc)
        window.state_changed.connect(self._refresh)
        self._refresh()

    def _add(self, button: IconButton) -> IconButton:
        button.tone = "text"
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.addWidget(button)
        return button

    def _offer_exports(self) -> None:
        button = self.buttons["export"]
        self._exports.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def _refresh(self) -> None:
        session, has_document = self._window.session, self._window.has_document
        self.buttons["edit.undo"].setEnabled(session.history.canUndo())
        self.buttons["edit.redo"].setEnabled(session.history.canRedo())
        self.buttons["file.save"].setEnabled(has_document)
        self.soc.setEnabled(has_document)
        soc, device = session.document.soc, session.document.device
        self.soc.setCurrentIndex(list(self._targets).index((soc, device if (soc, device) in self._targets else None)))


class StatusBar(QStatusBar):
    def __init__(self, window: Workspace, tasks: TaskBar) -> None:
        super().__init__(sizeGripEnabled=False)
        self._window = window
        self.remark = QLabel(textFormat=Qt.TextFormat.PlainText, indent=6)
        self.remark.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._eraser = QTimer(self, singleShot=True, interval=REMARK_MS)
        self._eraser.timeout.connect(self.remark.clear)
        self.size_text = QLabel(margin=2)
        self.problems = QToolButton()
        self.problems.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.problems.clicked.connect(lambda: window.go_to_panel(PROBLEMS))
        self.verdict = QToolButton()
        self.verdict.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.verdict.clicked.connect(self._follow_verdict)
        self.addPermanentWidget(self.remark, 2)
        self.addPermanentWidget(tasks, 2)
        self.addPermanentWidget(self.size_text)
        self.addPermanentWidget(self.problems)
        self.addPermanentWidget(self.verdict)
        tasks.hide()
        window.status.connect(self._say)
        window.state_changed.connect(self._refresh)
        self._refresh()

    def _say(self, text: str) -> None:
        self.remark.setText(" ".join(readable(text).split()))
        self._eraser.start()

    def _refresh(self) -> None:
        session = self._window.session
        self.problems.setVisible(self._window.has_document)
        count, selected = len(session.graph.nodes), len(session.selection)
        nodes = tr("Nodes: {count}", count=count)
        self.size_text.setText(tr("Selected: {part} of {count}", part=selected, count=count) if selected else nodes)
        self._show_verdict(session.verdict if self._window.has_document else None)
        if not self._window.has_document:
            return
        errors, warnings = session.findings.count(Severity.ERROR), session.findings.count(Severity.WARNING)
        tally = tr("Errors: {errors}   Warnings: {warnings}", errors=errors, warnings=warnings)
        self.problems.setText(tally if errors or warnings else tr("No problems"))

    def _show_verdict(self, verdict: CompileVerdict | None) -> None:
        self.verdict.setVisible(bool(verdict and verdict.by_soc))
        if verdict:
            text = (
                tr("{verdict}: {reason}", verdict=verdict.text, reason=verdict.reason)
                if verdict.reason
                else verdict.text
            )
            set_button_text(
                self.verdict, f"{_VERDICT_SIGNS[verdict.compiles]} {text}", VERDICT_EMS * self.fontMetrics().height()
            )
            self.verdict.setToolTip(tooltip(text, tr("Foretold by rules, without the toolchain.")))

    def _follow_verdict(self) -> None:
        verdict = self._window.session.verdict
        self._window.go_to_panel(PROBLEMS if verdict and verdict.compiles is False else COMPILE)
