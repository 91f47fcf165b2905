"""The loops on the left, the tiles and UB on the right, and the candidates behind them."""

from collections.abc import Sequence

from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QPlainTextEdit,
    QPushButton,
    QSplitter,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from ascmodel.analysis.analysis import Analysis
from ascmodel.devices import device_of
from ascmodel.errors import InputError
from ascmodel.files import read_text
from ascmodel.i18n import tr
from ascmodel.progress import Progress
from ascmodel.schedule.candidates import Candidate
from ascmodel.schedule.tiles import fits, verdict
from ascmodel.schedule.ub import value_of
from ascstudio.panels.schedule.candidate_list import CandidateList
from ascstudio.panels.schedule.loop_bar import LoopBar
from ascstudio.panels.schedule.outlines import OutlineList, OutlineRow, axis_rows, loop_rows
from ascstudio.panels.schedule.size_controls import SizeControls
from ascstudio.panels.schedule.ub_picture import Gauge, RoomList
from ascstudio.session import Change, Session
from ascstudio.tasks import TaskBar
from ascstudio.widgets import dialogs
from ascstudio.widgets.labels import Note, describe
from ascstudio.widgets.when_seen import PAUSE_MS, WhenSeen

_FEW_NODES = 100
"""Up to here the panel follows an edit at once, and not on a thread."""


class SchedulePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._chosen: dict[str, int] = {}
        self.candidate: Candidate | None = None
        self.device = device_of(None)
        self.controls: SizeControls | None = None
        self._reading = WhenSeen(self, self._read)
        self._build()
        session.graph_changed.connect(self._on_graph_changed)
        session.graph_replaced.connect(self._request)
        session.binding("device").changed.connect(self._request)

    def choose_largest(self) -> None:
        if self.controls and self.candidate and self.candidate.ub and not self.controls.choose_largest():
            self.status.tell(tr("No tile fits: even with tile sizes of 1, UB is too small for these sizes."), "error")

    def show_text(self) -> None:
        """The file as it is on disk, at the selected node."""
        path, graph = self._session.document.path, self._session.graph
        if not path:
            self.status.tell(tr("This graph was not read from a file."), "muted")
            return
        try:
            body = dialogs.show_text(self, path.name, read_text(path)).findChild(QPlainTextEdit)
        except InputError as error:
            self._fail(error)
            return
        for node_id in sorted(self._session.selection)[:1]:
            name = graph.nodes[node_id].name
            if body and not body.find(f"] {name} :"):
                body.find(f'"{name}"')

    def _build(self) -> None:
        session = self._session
        self.bar, self.status, self.tasks = LoopBar(session), Note(), TaskBar()
        self.bar.failed.connect(self._fail)
        self.largest_button, self.text_button = QPushButton(tr("Largest tile that fits")), QPushButton(tr("File text"))
        self.largest_button.clicked.connect(self.choose_largest)
        self.text_button.clicked.connect(self.show_text)
        top = QHBoxLayout()
        top.addWidget(QLabel(tr("Loops")))
        top.addWidget(self.bar, 1)
        top.addWidget(self.largest_button)
        top.addWidget(self.text_button)
        self.loops, self.axes, self.candidates = OutlineList(session), OutlineList(session), CandidateList(session)
        self.tabs = QTabWidget(documentMode=True)
        for page, title in ((self.loops, tr("Nest")), (self.axes, tr("Axes")), (self.candidates, tr("Candidates"))):
            self.tabs.addTab(page, title)
        self.tabs.currentChanged.connect(self._show_page)
        self.gauge, self.rooms, self._memory = Gauge(), RoomList(session), QWidget()
        self.formula = Note()
        self.rooms.chosen.connect(lambda room: self.formula.tell(f"{room.name} = {room.slot_bytes}"))
        self._right = QVBoxLayout(self._memory)
        self._right.setContentsMargins(6, 0, 0, 0)
        self._right.setSpacing(4)
        for widget in (self.gauge, self.status, self.rooms, self.formula):
            self._right.addWidget(widget, widget is self.rooms)
        halves = QSplitter(childrenCollapsible=False)
        for at, half in enumerate((self.tabs, self._memory)):
            halves.addWidget(half)
            halves.setStretchFactor(at, 1 + at)
        halves.setSizes([360, 640])
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 4, 6, 4)
        column.setSpacing(4)
        column.addLayout(top)
        column.addWidget(self.tasks)
        column.addWidget(halves, 1)

    def _on_graph_changed(self, change: Change) -> None:
        if change.edit.header and change.inverse.header:
            old, new = change.inverse.header.samples, change.edit.header.samples
            for name in new:
                if old.get(name) != new[name]:
                    self._chosen.pop(name, None)
        if change.alters_graph:
            self._request()

    def _request(self) -> None:
        self.tasks.cancel()
        # The id of a loop that is still shown may be another axis's by now.
        self.bar.setEnabled(bool(self.candidate and self.candidate.header == self._session.graph.header))
        self._reading.request(0 if len(self._session.graph.nodes) <= _FEW_NODES else PAUSE_MS)

    def _read(self) -> None:
        live, graph = self._session.analysis, self._session.graph.snapshot()

        def work(progress: Progress) -> tuple[Candidate, list[OutlineRow], list[OutlineRow]]:
            candidate = Candidate(Analysis(graph, live.soc, live.rules, live.index))
            progress(0.5)
            return candidate, [*loop_rows(candidate)], [*axis_rows(candidate)]

        slow = len(graph.nodes) > _FEW_NODES
        self.tasks.run(tr("Reading…"), work, lambda result: self._show(*result), self._fail, slow=slow)

    def _show(self, candidate: Candidate, loops: Sequence[OutlineRow], axes: Sequence[OutlineRow]) -> None:
        document = self._session.document
        self.candidate, self.device = candidate, device_of(document.soc, document.device)
        self.bar.show_loops(candidate)
        self.loops.show_rows(loops)
        self.loops.follow_selection()
        self.axes.show_rows(axes)
        self.rooms.show_rooms(candidate)
        self.gauge.setVisible(candidate.ub is not None)
        self.formula.tell(f"UB = {candidate.ub.formula}" if candidate.ub else "")
        self.largest_button.setEnabled(bool(candidate.ub and candidate.cuts))
        self.text_button.setEnabled(bool(self._session.document.path))
        if self.controls:
            self.controls.hide()
            self.controls.deleteLater()
        self.controls = SizeControls(candidate, self.device, self._chosen)
        self.controls.changed.connect(self._show_sizes)
        self._right.insertWidget(0, self.controls)
        self._show_sizes()
        self._show_page()

    def _show_sizes(self) -> None:
        assert self.candidate and self.controls
        use, sizes, device = self.candidate.ub, self.controls.sizes, self.device
        if use:
            counts = {room.name: value_of(room.bytes, sizes) for room in use.rooms}
            self.rooms.show_bytes(counts)
            self.gauge.show_bytes([count or 0 for count in counts.values()], use.reserved, device.ub_bytes)
        is_wrong = use and fits(use, sizes, device) is False
        is_shown = self.candidate.is_scheduled
        self.status.tell(
            verdict(self.candidate.header, use, sizes, device) if is_shown else "", "error" if is_wrong else "text"
        )

    def _show_page(self) -> None:
        """The table of candidates needs the whole width."""
        is_list = self.tabs.currentWidget() is self.candidates
        self._memory.setVisible(not is_list)
        if is_list and self.controls:
            self.candidates.read(self.controls.sizes, self.device)

    def _fail(self, error: InputError) -> None:
        self.status.tell(describe(error), "error")
