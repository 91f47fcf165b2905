"""The toolbar and the status bar."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QLabel, QMenu, QSizePolicy, QStatusBar, QToolBar, QToolButton, QWidget

from ascmodel.findings import Severity
from ascmodel.i18n import tr
from ascstudio.session import soc_titles
from ascstudio.widgets.icons import IconButton
from ascstudio.window.menus import perform

if TYPE_CHECKING:
    from ascstudio.window.main import MainWindow

ICON_SIZE = 19
REMARK_MS = 6000
GROUPS = (
    {"file.new": "new", "file.open": "open", "file.save": "save"},
    {"edit.undo": "undo", "edit.redo": "redo"},
    {"arrange.all": "layout", "view.fit": "fit"},
    {"go.find": "search", "tools.commands": "commands"},
)


class ToolBar(QToolBar):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(tr("Toolbar"), movable=False)
        self.setObjectName("toolbar")
        self._session = session = window.session
        self.toggleViewAction().setVisible(False)
        self.buttons: dict[str, IconButton] = {}
        actions = {action.id: action for action in window.action_table()}
        # In the menu these two name their step, which would go stale in a tooltip.
        titles = {"edit.undo": tr("Undo"), "edit.redo": tr("Redo")}
        self._exports = QMenu(self)
        window.menus.attach(self._exports, "file/export")
        for group in GROUPS:
            if group is not GROUPS[0]:
                self.addSeparator()
            for key, glyph in group.items():
                action = actions[key]
                tip = f"{titles.get(key, action.title).rstrip('…')}  {action.keys_text}"
                self.buttons[key] = self._add(IconButton(glyph, tip, partial(perform, action), ICON_SIZE))
            if group is GROUPS[0]:
                self.buttons["export"] = self._add(IconButton("export", tr("Export"), self._offer_exports, ICON_SIZE))
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(spacer)
        self.soc = QComboBox()
        self.soc.setToolTip(tr("The chip that ops and dtypes are checked against"))
        self.soc.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.soc.addItems(list(soc_titles().values()))
        self.soc.activated.connect(lambda position: session.choose_soc(list(soc_titles())[position]))
        self.addWidget(self.soc)
        session.binding("soc").changed.connect(self._refresh)
        session.history.indexChanged.connect(self._refresh)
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
        self.buttons["edit.undo"].setEnabled(self._session.history.canUndo())
        self.buttons["edit.redo"].setEnabled(self._session.history.canRedo())
        self.soc.setCurrentIndex(list(soc_titles()).index(self._session.document.soc))


class StatusBar(QStatusBar):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(sizeGripEnabled=False)
        self._session, self._ledger = window.session, window.session.findings
        self.remark = QLabel(textFormat=Qt.TextFormat.PlainText, indent=6)
        self.remark.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._eraser = QTimer(self, singleShot=True, interval=REMARK_MS)
        self._eraser.timeout.connect(self.remark.clear)
        self.size_text = QLabel(margin=2)
        self.problems = QToolButton()
        self.problems.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.problems.clicked.connect(lambda: window.go_to_panel("problems"))
        self.addPermanentWidget(self.remark, 2)
        self.addPermanentWidget(window.files.tasks, 2)
        self.addPermanentWidget(self.size_text)
        self.addPermanentWidget(self.problems)
        window.files.tasks.hide()
        self._session.status.connect(self._say)
        for signal in (self._session.graph_changed, self._session.selection_changed, self._ledger.changed):
            signal.connect(self._refresh)
        self._refresh()

    def _say(self, text: str) -> None:
        self.remark.setText(" ".join(text.split()))
        self._eraser.start()

    def _refresh(self) -> None:
        count, selected = len(self._session.graph.nodes), len(self._session.selection)
        nodes = tr("Nodes: {count}", count=count)
        self.size_text.setText(tr("Selected: {part} of {count}", part=selected, count=count) if selected else nodes)
        errors, warnings = self._ledger.count(Severity.ERROR), self._ledger.count(Severity.WARNING)
        tally = tr("Errors: {errors}   Warnings: {warnings}", errors=errors, warnings=warnings)
        self.problems.setText(tally if errors or warnings else tr("No problems"))
