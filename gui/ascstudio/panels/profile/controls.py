"""What the panel's actions do."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from ascmodel.files import refuse_to_overwrite
from ascmodel.i18n import mark, tr
from ascmodel.profile.config import save_config
from ascmodel.profile.setup import Config, ProfileSetup
from ascstudio.panels.profile.state import ProfileState
from ascstudio.widgets import dialogs

if TYPE_CHECKING:
    from ascmodel.profile.review import Review

_CAPTURES = mark("Captures (*.csv *.db *.zip *.gz *.tgz *.tar raw_ops*.json)")
_CONFIGS = mark("Configs (*.json)")
_REPORTS = {
    "html": mark("HTML report (*.html)"),
    "md": mark("Markdown report (*.md)"),
    "csv": mark("CSV table (*.csv)"),
}
_MOST_LISTED = 6


class ProfileControls:
    """Files are written with force, since the file dialog has asked before it names one that exists."""

    def __init__(self, state: ProfileState, parent: QWidget) -> None:
        self.state = state
        self._parent = parent

    def _folder(self) -> Path:
        setup = self.state.binding.value
        known = Path(setup.config_path or setup.capture or ".")
        # The examples lie inside the installation, which is no place for the user's files.
        return Path() if "ascresources" in known.parts else known if known.is_dir() else known.parent

    def open_capture(self) -> None:
        dialogs.choose_file(self._parent, tr("Open a capture"), self._folder(), self.state.open_path, tr(_CAPTURES))

    def open_folder(self) -> None:
        dialogs.choose_folder(self._parent, tr("Open a profiler folder"), self._folder(), self.state.open_path)

    def open_config(self) -> None:
        dialogs.choose_file(self._parent, tr("Open a config"), self._folder(), self.state.open_path, tr(_CONFIGS))

    def compare_with_file(self) -> None:
        title = tr("Compare with an earlier capture")
        dialogs.choose_file(self._parent, title, self._folder(), self._compare_with, tr(_CAPTURES))

    def compare_with_folder(self) -> None:
        dialogs.choose_folder(self._parent, tr("Compare with an earlier capture"), self._folder(), self._compare_with)

    def _compare_with(self, path: Path) -> None:
        self.state.set(tr("Compare with an earlier capture"), baseline_capture=str(path))

    def check_against(self) -> None:
        title = tr("Check against an earlier config")
        dialogs.choose_file(
            self._parent,
            title,
            self._folder(),
            lambda path: self.state.set(title, baseline_config=str(path)),
            tr(_CONFIGS),
        )

    def stop_checking(self) -> None:
        self.state.set(tr("Stop checking against it"), baseline_config=None)

    def close(self) -> None:
        self.state.binding.edit(tr("Close the profile"), ProfileSetup())

    def detect(self) -> None:
        self.state.set(tr("Detect layers"), config=None, config_path=None)

    def draft_shapes(self) -> None:
        from ascmodel.profile.parts.annotations import draft_shapes

        self.state.edit(tr("Draft shapes"), lambda breakdown: draft_shapes(breakdown.source, breakdown.step))

    def ask_model_facts(self) -> None:
        from ascstudio.panels.profile.forms import ask_model_facts

        ask_model_facts(self.state, self._parent)

    def _write(
        self,
        title: str,
        name: str,
        kinds: str,
        write: Callable[["Review", Path], Any],
        done: Callable[[Path, Any], object],
    ) -> None:
        def start(path: Path) -> None:
            def work(review: "Review") -> object:
                refuse_to_overwrite(path, *review.analysis.capture.files, review.setup.baseline_capture)
                return write(review, path)

            self.state.write(tr("Writing {name}…", name=path.name), work, lambda result: done(path, result))

        dialogs.choose_target(self._parent, title, self._folder() / name, start, tr(kinds))

    def _tell_saved(self, path: Path, notes: list[str] | None) -> None:
        self.state.told.emit("\n".join([tr("{name} is written.", name=path.name), *(notes or ())]), "muted")

    def save_config(self) -> None:
        def write(review: "Review", path: Path) -> tuple[ProfileSetup, Config]:
            save_config(path, config := review.analysis.breakdown.source, force=True)
            return review.setup, config

        def done(path: Path, saved: tuple[ProfileSetup, Config]) -> None:
            if saved[0] == self.state.binding.value:
                self.state.set(tr("Save the config"), config=saved[1], config_path=str(path))
            self._tell_saved(path, None)

        name = Path(self.state.binding.value.config_path or "analysis_config.json").name
        self._write(tr("Save the config"), name, _CONFIGS, write, done)

    def export_config(self) -> None:
        def write(review: "Review", path: Path) -> list[str]:
            from ascmodel.profile.parts.export import for_perf_breakdown

            exported, notes = for_perf_breakdown(review.analysis.breakdown), []
            save_config(path, exported.config, force=True)
            for title, lines in exported.account():
                more = len(lines) - _MOST_LISTED
                notes += [title, *(f"• {line}" for line in lines[:_MOST_LISTED])]
                notes += [tr("…and {count} more.", count=more)] * (more > 0)
            return notes

        self._write(tr("Export for perf-breakdown"), "analysis_config.v2.json", _CONFIGS, write, self._tell_saved)

    def export_report(self, suffix: str) -> None:
        def write(review: "Review", path: Path) -> None:
            from ascmodel.profile.reports.documents import analysis_report, write_report

            report = analysis_report(review.analysis, review.findings, review.comparison, review.job)
            write_report(path, report, force=True)

        self._write(tr("Export a report"), f"breakdown.{suffix}", _REPORTS[suffix], write, self._tell_saved)
