"""The panel: level and front end on top, the pages, and the switch string with its findings."""

import os
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLabel,
    QMenu,
    QPushButton,
    QSplitter,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from ascmodel.errors import InputError
from ascmodel.findings import Finding, Fix
from ascmodel.i18n import tr
from ascmodel.options import importing
from ascmodel.options.engine.autofuse import VARIABLES
from ascmodel.options.engine.front_ends import FRONT_ENDS, title
from ascmodel.options.engine.registry import DEFAULT_LEVEL, LEVELS
from ascmodel.options.lint import fix_settings, is_mechanical
from ascmodel.options.settings import LEVEL, Settings
from ascstudio.binding import Binding
from ascstudio.panels.options.autofuse_page import AutofusePage
from ascstudio.panels.options.bisect_page import BisectPage
from ascstudio.panels.options.call_chooser import CallChooser
from ascstudio.panels.options.export_page import ExportPage
from ascstudio.panels.options.marked_text import MAX_LINES, MarkedText
from ascstudio.panels.options.pages import SPACING, add_row
from ascstudio.panels.options.passes_page import PassesPage
from ascstudio.panels.options.sources_page import SourcesPage
from ascstudio.panels.options.state import OptionsState
from ascstudio.tasks import TaskBar
from ascstudio.widgets import dialogs
from ascstudio.widgets.findings_list import FindingsList
from ascstudio.widgets.labels import Note, describe, heading
from ascstudio.widgets.pending import HasPendingText

SIDE_BY_SIDE = 820
SIDE_WIDTH = 380
PASSES_HEIGHT = 245
SWITCH_LINES = 3
FINDINGS_IN_VIEW = 2
LINES_PER_FINDING = 6
QUICK_BYTES = 8 * 2**10
QUICK_FIXES = 20


class _OptionFindings(FindingsList):
    def place(self, row: Finding) -> str:
        return tr("Line {line}", line=row.place.line) if row.place.file else ""


class OptionsPanel(QWidget, HasPendingText):
    def __init__(self, binding: Binding[Settings], parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.tasks = TaskBar()
        self.state = OptionsState(binding, self.tasks, self)
        self.findings: list[Finding] = []
        self.failure = Note(tone="error")
        self.status = Note()
        self.passes = PassesPage(self.state)
        self.sources = SourcesPage(self.state)
        self.autofuse = AutofusePage(self.state)
        self.bisect = BisectPage(self.state)
        self.calls = CallChooser(self.state)
        self.export = ExportPage(self.state, self)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.addTab(self.passes, tr("Passes"))
        self.tabs.addTab(self.sources, tr("Keys and file"))
        self.tabs.addTab(self.autofuse, tr("Autofuse"))
        self.tabs.addTab(self.bisect, tr("Bisect"))
        self.tabs.addTab(self.export, tr("Export"))
        self._splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._splitter.addWidget(self.tabs)
        self._splitter.addWidget(self._make_switch_section())
        self._splitter.setStretchFactor(0, 1)

        column = QVBoxLayout(self)
        column.setContentsMargins(8, 8, 8, 8)
        column.setSpacing(SPACING)
        self._add_top_row(column)
        column.addWidget(self.calls)
        column.addWidget(self.failure)
        column.addWidget(self.tasks)
        column.addWidget(self._splitter, 1)
        column.addWidget(self.status)

        self.state.changed.connect(self._refresh)
        self.state.succeeded.connect(self._show_outcome)
        self.state.failed.connect(self._show_failure)
        self.passes.other.changed.connect(self._show_comparison)
        self.tabs.currentChanged.connect(self._arrange)
        self.calls.refresh()
        self._refresh()

    def import_file(self, path: str | os.PathLike[str]) -> None:
        """A file that cannot be used is reported in the panel, and changes nothing."""
        size = 0
        with suppress(OSError):
            size = Path(path).stat().st_size
        label = tr("Import {name}", name=Path(path).name)
        self.state.run(label, lambda settings, _: importing.import_file(settings, path), slow=size > QUICK_BYTES)

    def import_text(self, text: str) -> None:
        self.state.run(
            tr("Paste settings"),
            lambda settings, _: importing.import_text(settings, text),
            slow=len(text) > QUICK_BYTES,
        )

    def reveal(self, finding: Finding) -> None:
        place, resolution = finding.place, self.state.resolution
        is_row = place.node in resolution.passes or place.node in resolution.registry.options
        if place.file and place.line:
            self.tabs.setCurrentWidget(self.export)
            self.export.reveal(place.line)
        elif place.node in VARIABLES:
            self.tabs.setCurrentWidget(self.autofuse)
            self.autofuse.catch_up()
            self.autofuse.texts[place.node].reveal(place)
        elif place.line or not (is_row or place.span):
            self.tabs.setCurrentWidget(self.sources)
            self.sources.reveal(finding)
        else:
            self.tabs.setCurrentWidget(self.passes)
            if is_row:
                self.passes.reveal(place.node)
            if place.span:
                self.switch.reveal(place)

    def choose_file_to_compare(self) -> None:
        dialogs.choose_file(self, tr("Compare with a file"), Path(), self.passes.other.read_file)

    def start_bisection(self) -> None:
        self.tabs.setCurrentWidget(self.bisect)
        self.bisect.start()

    def commit_text(self) -> None:
        self.state.finish()

    def sizeHint(self) -> QSize:
        return QSize(420, 640)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _add_top_row(self, column: QVBoxLayout) -> None:
        self.level = QComboBox()
        self.level.setToolTip(tr("O1 keeps only what graphs need; O3, the default, runs every optimisation."))
        self.level.addItems(LEVELS)
        self.level.setPlaceholderText("?")
        self.level.textActivated.connect(self._set_level)
        self.front_end = QComboBox()
        self.front_end.setToolTip(tr("The tool that hands these settings to the engine"))
        for front_end in FRONT_ENDS:
            self.front_end.addItem(title(front_end), front_end)
        self.front_end.setMinimumWidth(70)
        self.front_end.activated.connect(self._set_front_end)
        self.paste_button = QPushButton(tr("Paste"))
        self.paste_button.setToolTip(tr("Import an atc command, a switch string or JSON from the clipboard"))
        self.paste_button.clicked.connect(lambda: self.import_text(QGuiApplication.clipboard().text()))
        self.import_button = QPushButton(tr("File"))
        menu = QMenu(self.import_button)
        menu.addAction(tr("Import a file…"), self.choose_file)
        menu.addAction(tr("Compare with a file…"), self.choose_file_to_compare)
        menu.addAction(tr("Compare with the clipboard"), self.passes.other.read_clipboard)
        menu.addSeparator()
        self._forget = menu.addAction(tr("Forget the fusion result"), self._forget_result)
        self._forget_script = menu.addAction(tr("Forget the script"), self._drop_script)
        menu.addAction(tr("Reset all settings"), self._reset)
        self.import_button.setMenu(menu)
        add_row(column, QLabel(tr("Level")), self.level, self.front_end, None, self.paste_button, self.import_button)

    def _make_switch_section(self) -> QWidget:
        self._switch_title = heading(tr("Switch string"))
        self.switch = MarkedText(
            tr("Switch string"), tr("PassA:off;PassB:on, or paste an atc command"), lines=SWITCH_LINES
        )
        self.switch.edited.connect(self._set_switch)
        self.switch.setObjectName("switch string")
        self.switch.takes_paste = self._import_if_command
        self._findings_title = heading("")
        self.fix_button = QPushButton()
        self.fix_button.setToolTip(tr("Fix every mistake whose meaning is clear, as one undo step"))
        self.fix_button.clicked.connect(self.fix_all)
        self.findings_list = _OptionFindings()
        self.findings_list.chosen.connect(self.reveal)
        self.findings_list.fix_chosen.connect(self._fix)
        section = QWidget()
        column = QVBoxLayout(section)
        column.setContentsMargins(0, SPACING, 0, 0)
        column.setSpacing(SPACING)
        column.addWidget(self._switch_title)
        column.addWidget(self.switch, 2)
        add_row(column, self._findings_title, None, self.fix_button)
        column.addWidget(self.findings_list, 2)
        column.addStretch()
        self._arrangement: tuple[int, ...] = ()
        return section

    def _arrange(self) -> None:
        wide = self.width() >= SIDE_BY_SIDE
        with_switch = wide or self.tabs.currentWidget() is self.passes
        in_view = min(len(self.findings), FINDINGS_IN_VIEW)
        entries = min(max(self.switch.blockCount(), SWITCH_LINES), MAX_LINES)
        arrangement = (wide, with_switch, in_view, entries)
        if arrangement == self._arrangement:
            return
        self._arrangement = arrangement
        self._splitter.setHandleWidth(2 * SPACING if wide else 2)
        self._switch_title.setVisible(with_switch)
        self.switch.setVisible(with_switch)
        self.switch.set_grows(not wide)
        # Left alone, the tabs ask for the height of their tallest page, which a small screen lacks above the switch.
        self.tabs.setMinimumHeight(PASSES_HEIGHT if with_switch and not wide else 0)
        self.findings_list.setVisible(bool(self.findings))
        self._splitter.setOrientation(Qt.Orientation.Horizontal if wide else Qt.Orientation.Vertical)
        lines = (entries + 5 if with_switch else 3 * bool(in_view)) + LINES_PER_FINDING * in_view
        height = min(lines * self.fontMetrics().height(), self._splitter.height() // 2)
        whole, part = (self.width(), SIDE_WIDTH) if wide else (self._splitter.height(), height)
        self._splitter.setSizes([whole - part, max(part, 1)])

    def _refresh(self) -> None:
        settings, findings = self.state.settings, self.state.findings
        self.failure.tell("")
        self.status.tell("")
        self.level.setCurrentIndex(self.level.findText(settings.merged.get(LEVEL, DEFAULT_LEVEL)))
        self.front_end.setCurrentIndex(self.front_end.findData(settings.front_end))
        self._forget.setEnabled(bool(settings.fusion_result))
        self._forget_script.setEnabled(settings != settings.with_script(None))
        self.switch.show_text(
            settings.switch, (item for item in findings if item.place.span and item.place.node not in VARIABLES)
        )
        self._findings_title.setText(tr("Problems ({count})", count=len(findings)) if findings else tr("No problems"))
        self.findings_list.show_findings(findings)
        mistakes = sum(map(is_mechanical, findings))
        self.fix_button.setText(
            tr("Fix all") if mistakes == len(findings) else tr("Fix {count} of them", count=mistakes)
        )
        self.fix_button.setVisible(mistakes > 0)
        self.findings = findings
        self._arrange()

    def _show_outcome(self, before: Settings, summary: str) -> None:
        """After an import, show the rows that it bears on."""
        self.failure.tell("")
        after = self.state.settings
        self.status.tell(summary)
        if summary and after.fusion_result != before.fusion_result:
            self.passes.show_view("fired")
        elif summary and (after.merged, after.fusion_file) != (before.merged, before.fusion_file):
            self.passes.show_view("all", only_changed=True)

    def _show_comparison(self) -> None:
        self.failure.tell("")
        self.tabs.setCurrentWidget(self.passes)
        self.passes.show_view("compared")
        self.passes.refresh()

    def _show_failure(self, error: InputError) -> None:
        self.status.tell("")
        self.failure.tell(tr("Nothing was changed. {cause}", cause=describe(error)))

    def _set_level(self, level: str) -> None:
        self.state.edit(tr("Set the level to {level}", level=level), self.state.settings.with_key(LEVEL, level))

    def _set_front_end(self) -> None:
        self.state.edit(
            tr("Change the front end"), replace(self.state.settings, front_end=self.front_end.currentData())
        )

    def _set_switch(self, text: str) -> None:
        self.state.edit(tr("Edit the switch string"), self.state.settings.with_switch(text))

    def _import_if_command(self, text: str) -> bool:
        if is_command := importing.is_command(text):
            self.import_text(text)
        return is_command

    def choose_file(self) -> None:
        dialogs.choose_file(
            self, tr("Import options, a fusion switch file or a fusion result"), Path(), self.import_file
        )

    def _forget_result(self) -> None:
        self.state.edit(tr("Forget the fusion result"), replace(self.state.settings, fusion_result={}))

    def _drop_script(self) -> None:
        self.state.edit(tr("Forget the script"), self.state.settings.with_script(None))

    def _reset(self) -> None:
        self.state.edit(tr("Reset all settings"), Settings(added_passes=self.state.settings.added_passes))

    def _fix(self, fix: Fix) -> None:
        self.state.edit(fix.title, fix.apply(self.state.settings))

    def fix_all(self) -> None:
        slow = len(self.findings) > QUICK_FIXES
        self.state.run(
            tr("Fix the settings"), lambda settings, progress: (fix_settings(settings, progress), ""), slow=slow
        )
