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

from ascmodel.files import readable
from ascmodel.findings import Severity
from ascmodel.i18n import tr
from ascstudio.panels.problems import PROBLEMS
from ascstudio.session import soc_titles
from ascstudio.tasks import TaskBar
from ascstudio.widgets.icons import IconButton
from ascstudio.window.menus import Menus
from ascstudio.window.workspace import Workspace

ICON_SIZE = 19
REMARK_MS = 6000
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
        row.addWidget(window.tabs.bar)
        row.addStretch()
        self.addWidget(tabs)
        self.soc = QComboBox()
        self.soc.setToolTip(tr("The chip that ops and dtypes are checked against"))
        self.soc.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.soc.addItems(list(soc_titles().values()))
        self.soc.activated.connect(lambda position: window.session.choose_soc(list(soc_titles())[position]))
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
        self.soc.setCurrentIndex(list(soc_titles()).index(session.document.soc))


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
        self.addPermanentWidget(self.remark, 2)
        self.addPermanentWidget(tasks, 2)
        self.addPermanentWidget(self.size_text)
        self.addPermanentWidget(self.problems)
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
        if not self._window.has_document:
            return
        errors, warnings = session.findings.count(Severity.ERROR), session.findings.count(Severity.WARNING)
        tally = tr("Errors: {errors}   Warnings: {warnings}", errors=errors, warnings=warnings)
        self.problems.setText(tally if errors or warnings else tr("No problems"))
