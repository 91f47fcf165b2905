"""The window's ways to other graphs. Its widgets are imported and built late, to keep the start quick."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from msgspec import structs
from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from ascmodel.document.document import Document
from ascmodel.formats import dispatch
from ascmodel.i18n import tr
from ascmodel.progress import Progress
from ascmodel.storage.documents import snapshot
from ascstudio.actions import Action
from ascstudio.widgets import dialogs

if TYPE_CHECKING:
    from ascmodel.formats.dump_folder import Stage
    from ascstudio.canvas import Canvas
    from ascstudio.compare.pages import Side, Stepper
    from ascstudio.compare.view import CompareView
    from ascstudio.panels.graphs.breadcrumb import Breadcrumb
    from ascstudio.panels.graphs.panel import GraphsPanel
    from ascstudio.window.main import MainWindow

DOCK = "graphs"
TREE_EMS = 18


class Navigator(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self._view: CompareView | None = None
        self._stepper: Stepper | None = None
        self.breadcrumb: Breadcrumb | None = None
        self._document: Document | None = None
        window.canvas.entered.connect(self.enter)
        self._session.graph_replaced.connect(self.follow_document)
        # Nothing happens to the document out of sight, and its panels never stand beside another graph.
        for signal in (
            window.session.history.indexChanged,
            window.session.reveal_requested,
            window.docks.maximised_changed,
        ):
            signal.connect(self.show_editor)

    @property
    def is_comparing(self) -> bool:
        return self._window.stack.currentWidget() is self._view

    @property
    def canvas(self) -> "Canvas":
        """The one on view."""
        return self.view.canvas if self.is_comparing else self._window.canvas

    @property
    def view(self) -> "CompareView":
        if self._view is None:
            from ascstudio.compare.view import CompareView

            self._view = CompareView(self._window.stack)
            self._view.step_requested.connect(self.step)
            self._view.edit_requested.connect(self.edit_stage)
            self._view.close_requested.connect(self._close)
        return self._view

    @property
    def panel(self) -> "GraphsPanel":
        panel: GraphsPanel = self._window.docks[DOCK].panel
        return panel

    def build_panel(self) -> "GraphsPanel":
        from ascstudio.panels.graphs.panel import GraphsPanel

        panel = GraphsPanel(self._session)
        panel.graph_picked.connect(self._show_graph)
        panel.stage_picked.connect(self.show_stage)
        panel.stage_taken.connect(self.edit_stage)
        return panel

    def build_ahead(self) -> None:
        """For an idle moment, so that the first dump folder opens as quickly as later ones."""
        self._window.docks[DOCK].build()
        self.view.ensurePolished()

    def commands(self, of_canvas: Sequence[Action]) -> Iterator[Action]:
        """Ours, after the canvas's own, which now act on whichever canvas is on view."""
        window, files = self._window, self._window.files
        for action in of_canvas:
            run, enabled = partial(self._run, action), partial(self._is_enabled, action)
            checked = partial(self._is_checked, action) if action.checked else None
            yield structs.replace(action, run=run, enabled=enabled, checked=checked)
        yield Action(
            "compare.folder",
            tr("Open dump folder…"),
            lambda: dialogs.choose_folder(window, tr("Open"), files.folder, self.open_folder),
            "tools/compare",
        )
        yield Action(
            "compare.file",
            tr("Compare with file…"),
            lambda: dialogs.choose_file(window, tr("Open"), files.folder, self.compare_with),
            "tools/compare",
            ("Ctrl+Shift+D",),
        )
        yield Action("go.outer", tr("Outer graph"), self._go_out, "go/graphs", ("Alt+Up",), self._is_inside)

    def enter(self, node_id: int) -> None:
        if (inner := self._session.graph.nodes[node_id].inner) is not None:
            self._session.show_graph(inner)

    def open_folder(self, path: Path) -> None:
        from ascstudio.compare.pages import Stepper

        files = self._window.files
        label = tr("Opening {name}", name=path.name)
        files.tasks.run(label, partial(Stepper, path), partial(self._show_folder, path), files.refuse)
        # At launch this spares building and painting the editor's panels, only to hide them.
        files.tasks.wait_briefly()

    def show_stage(self, stage: "Stage") -> None:
        if self._stepper:
            self.panel.mark(stage)
            self.view.show_stage(self._stepper, stage)
            self._show_view()

    def step(self, by: int) -> None:
        if self.view.stage:
            self.panel.tree.step(by)

    def edit_stage(self, stage: "Stage") -> None:
        self._window.files.open(stage.files[0])

    def compare_with(self, path: Path) -> None:
        """The file is the old side, and the open document, as it is now, the new one."""
        from ascstudio.compare.pages import Side

        files, document = self._window.files, self._session.document
        copy = replace(snapshot(document), notices=document.notices, is_script=document.is_script)
        ours = Side(files.name, copy)
        title = str(Path(*path.parts[-2:])) if path.name == files.name else path.name

        def sides(progress: Progress) -> "tuple[Side, Side]":
            return Side(title, dispatch.load(path, progress)), ours

        self.view.show_pair(title, ours.title, sides)
        self._show_view()
        self.view.setFocus()

    def show_editor(self) -> None:
        if self.is_comparing:
            self.view.tasks.cancel()
            self._put_on_view(self._window.canvas)
            self._window.docks.unmaximise()
            if self._window.docks[DOCK].is_built:
                self.panel.mark(None)
            self._refresh_breadcrumb()

    def follow_document(self) -> None:
        self.show_editor()
        self._refresh_breadcrumb()
        if self._session.document is not self._document and len(self._session.document.graphs) > 1:
            self._window.docks.bring_up(DOCK)
        self._document = self._session.document

    def _refresh_breadcrumb(self) -> None:
        if self.breadcrumb is None and len(self._session.document.graphs) > 1:
            from ascstudio.panels.graphs.breadcrumb import Breadcrumb

            self.breadcrumb = Breadcrumb(self._session)
            column = cast(QVBoxLayout, cast(QWidget, self._window.stack.parent()).layout())
            column.insertWidget(column.indexOf(self._window.stack), self.breadcrumb)
        if self.breadcrumb:
            self.breadcrumb.refresh()

    def _show_folder(self, path: Path, stepper: "Stepper") -> None:
        window = self._window
        window.docks.bring_up(DOCK).show_folder(stepper.folder, stepper.first)
        self._stepper = stepper
        self.show_stage(stepper.first)
        self.panel.setFocus()
        window.preferences.note_recent(str(path.absolute()))
        window.files.state_changed.emit()

    def _show_view(self) -> None:
        """The other panels are about the document, so they make way."""
        window, dock = self._window, self._window.docks[DOCK]
        if not self.is_comparing:
            window.docks.maximise(dock, beside_centre=True)
            self._put_on_view(self.view)
            window.resizeDocks([dock], [TREE_EMS * window.fontMetrics().height()], Qt.Orientation.Horizontal)
            if self.breadcrumb:
                self.breadcrumb.hide()

    def _put_on_view(self, widget: QWidget) -> None:
        """A widget that stayed in the stack would go on claiming its least size."""
        window, leaving = self._window, self.canvas
        if widget is window.canvas:
            window.stack.removeWidget(self.view)
        else:
            window.stack.setCurrentIndex(window.stack.addWidget(widget))
        self.canvas.adopt_settings(leaving)
        for tally in (window.status.size_text, window.status.problems):
            tally.setVisible(widget is window.canvas)

    def _show_graph(self, index: int) -> None:
        self.show_editor()
        if index != self._session.index:
            self._session.show_graph(index)

    def _close(self) -> None:
        self.show_editor()
        self._window.canvas.setFocus()

    def _is_inside(self) -> bool:
        return not self.is_comparing and any(self._session.document.wrappers_of(self._session.index))

    def _go_out(self) -> None:
        if self.breadcrumb:
            self.breadcrumb.go_out()

    def _twin(self, action: Action) -> Action:
        if not self.is_comparing:
            return action
        return next(twin for twin in self.view.canvas.commands() if twin.id == action.id)

    def _run(self, action: Action) -> None:
        self._twin(action).run()

    def _is_enabled(self, action: Action) -> bool:
        return self._twin(action).is_enabled

    def _is_checked(self, action: Action) -> bool:
        return self._twin(action).is_checked
