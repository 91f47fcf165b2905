"""The commands that ask for a file: opening, comparing, saving and exporting."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QFileDialog, QWidget

from ascmodel.files import refuse_to_overwrite
from ascmodel.i18n import mark, tr
from ascmodel.profile.config import save_config
from ascstudio.panels.profile.state import ProfileState
from ascstudio.widgets.save_dialog import ask_target

if TYPE_CHECKING:
    from ascmodel.profile.parts.export import ExportedConfig
    from ascmodel.profile.review import Review

_CAPTURES = mark("Captures (*.csv raw_ops*.json)")
_CONFIGS = mark("Configs (*.json)")
REPORTS = {"html": mark("HTML report (*.html)"), "md": mark("Markdown report (*.md)"), "csv": mark("CSV table (*.csv)")}
_MOST_LISTED = 6


class FileCommands:
    def __init__(self, state: ProfileState, parent: QWidget) -> None:
        self._state = state
        self._parent = parent

    def _folder(self) -> Path:
        setup = self._state.binding.value
        known = Path(setup.config_path or setup.capture or ".")
        # The examples lie inside the installation, which is no place for the user's files.
        return Path() if "ascresources" in known.parts else known if known.is_dir() else known.parent

    def _ask_open(self, title: str, kinds: str, use: Callable[[Path], object]) -> None:
        filters = f"{tr(kinds)};;{tr('All files (*)')}"
        if path := QFileDialog.getOpenFileName(self._parent, title, str(self._folder()), filters)[0]:
            use(Path(path))

    def open_capture(self) -> None:
        self._ask_open(tr("Open a capture"), _CAPTURES, self._state.open_path)

    def open_folder(self) -> None:
        if path := QFileDialog.getExistingDirectory(self._parent, tr("Open a profiler folder"), str(self._folder())):
            self._state.open_path(Path(path))

    def open_config(self) -> None:
        self._ask_open(tr("Open a config"), _CONFIGS, self._state.open_path)

    def choose_baseline_capture(self) -> None:
        title = tr("Compare with an earlier capture")
        self._ask_open(title, _CAPTURES, lambda path: self._state.set(title, baseline_capture=str(path)))

    def choose_baseline_config(self) -> None:
        title = tr("Check against an earlier config")
        self._ask_open(title, _CONFIGS, lambda path: self._state.set(title, baseline_config=str(path)))

    def _ask_save(self, title: str, name: str, kinds: str) -> Path | None:
        return ask_target(self._parent, title, self._folder() / name, tr(kinds))

    def _write(
        self, path: Path | None, write: Callable[["Review", Path], Any], done: Callable[[Path, Any], object]
    ) -> None:
        def start() -> None:
            if path and (review := self._state.review):

                def work(_: object) -> object:
                    refuse_to_overwrite(path, *review.analysis.capture.files, review.setup.baseline_capture)
                    return write(review, path)

                self._state.run(tr("Writing {name}…", name=path.name), work, lambda result: done(path, result))

        self._state.when_idle(start)

    def _tell_saved(self, path: Path, notes: list[str] | None) -> None:
        self._state.told.emit("\n".join([tr("{name} is written.", name=path.name), *(notes or ())]), "muted")

    def save_config(self) -> None:
        def write(review: "Review", path: Path) -> object:
            save_config(path, config := review.analysis.breakdown.source, force=True)
            return config

        def done(path: Path, config: object) -> None:
            self._state.set(tr("Save the config"), config=config, config_path=str(path))
            self._tell_saved(path, None)

        name = Path(self._state.binding.value.config_path or "analysis_config.json").name
        self._write(self._ask_save(tr("Save the config"), name, _CONFIGS), write, done)

    def export_config(self) -> None:
        from ascmodel.profile.parts.export import for_perf_breakdown

        def write(review: "Review", path: Path) -> list[str]:
            save_config(path, (exported := for_perf_breakdown(review.analysis.breakdown)).config, force=True)
            return _export_notes(exported)

        self._write(
            self._ask_save(tr("Export for perf-breakdown"), "analysis_config.v2.json", _CONFIGS),
            write,
            self._tell_saved,
        )

    def export_report(self, suffix: str) -> None:
        from ascmodel.profile.reports.documents import analysis_report, write_report

        def write(review: "Review", path: Path) -> None:
            write_report(path, analysis_report(review.analysis, review.findings, review.comparison), force=True)

        self._write(
            self._ask_save(tr("Export a report"), f"breakdown.{suffix}", REPORTS[suffix]), write, self._tell_saved
        )


def _export_notes(exported: "ExportedConfig") -> list[str]:
    notes = []
    for title, lines in exported.account():
        more = len(lines) - _MOST_LISTED
        notes += [title, *(f"• {line}" for line in lines[:_MOST_LISTED])]
        notes += [tr("…and {count} more.", count=more)] * (more > 0)
    return notes
