"""The search for the passes that break a model: one trial at a time, answered by the user."""

from functools import partial, reduce

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QHeaderView, QPushButton, QVBoxLayout, QWidget

from ascmodel.findings import Severity
from ascmodel.i18n import mark, tr
from ascmodel.options.bisection.search import BisectOutcome, NextTrial, answered, next_step
from ascmodel.options.bisection.trials import candidates, start_bisection, trial_settings
from ascmodel.options.edits import set_pass
from ascmodel.options.engine.front_ends import FRONT_ENDS
from ascmodel.options.exporting import FORMS, export, gives_script, native_form
from ascmodel.options.resolution import Resolution
from ascmodel.options.settings import Bisection, Settings, TrialAnswer
from ascmodel.options.spelling import listed
from ascstudio.panels.options.marked_text import ChangedText
from ascstudio.panels.options.pages import SPACING, OptionsPage, add_row
from ascstudio.panels.options.state import OptionsState
from ascstudio.widgets.cell_table import Cell, Cells, CellTable
from ascstudio.widgets.labels import Note, heading

_SWITCH_FORM = "switch"
_ANSWERS: dict[TrialAnswer, tuple[str, str, str]] = {
    "good": (mark("Good"), "good", mark("With these settings the model is right")),
    "bad": (mark("Bad"), "error", mark("With these settings the model is still wrong or slow")),
    "skip": (mark("Skip"), "muted", mark("These settings cannot be tested")),
}
_HISTORY = (mark("Trial"), mark("Answer"), mark("Passes off"))


class BisectPage(OptionsPage):
    def __init__(self, state: OptionsState) -> None:
        super().__init__(state)
        self._text = ""
        self._usual_form = ""
        self.title = heading("")
        self.explanation = Note(tone="text")
        self.start_button = QPushButton(tr("Start"))
        self.stop_button = QPushButton(tr("End the search"))
        self.apply_button = QPushButton(tr("Turn the culprits off"))
        self.form = QComboBox()
        self.form.addItem(tr("Switch string"), _SWITCH_FORM)
        for name, form in FORMS.items():
            if name != "autofuse":
                self.form.addItem(tr(form.title), name)
        self.copy_button = QPushButton(tr("Copy"))
        self.preview = ChangedText()
        self.status = Note()
        self.answer_buttons = {answer: QPushButton(tr(title)) for answer, (title, _, _) in _ANSWERS.items()}
        self.history = CellTable(by_rows=True)
        self.history.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)

        self._trial = QWidget()
        trial = QVBoxLayout(self._trial)
        trial.setContentsMargins(0, 0, 0, 0)
        trial.setSpacing(SPACING)
        add_row(trial, self.form, self.copy_button, stretch=self.form)
        trial.addWidget(self.preview, 1)
        trial.addWidget(self.status)
        add_row(trial, *self.answer_buttons.values())
        add_row(self.column, self.title, None, self.start_button, self.stop_button)
        self.column.addWidget(self.explanation)
        self.column.addWidget(self.apply_button)
        self.column.addWidget(self._trial, 100)
        self.column.addWidget(self.history, 50)
        self.column.addStretch(1)

        self.start_button.clicked.connect(self.start)
        self.stop_button.clicked.connect(self._stop)
        self.apply_button.clicked.connect(self._turn_culprits_off)
        self.form.activated.connect(self.refresh)
        self.copy_button.clicked.connect(self._copy)
        for answer, button in self.answer_buttons.items():
            button.setToolTip(tr(_ANSWERS[answer][2]))
            button.clicked.connect(partial(self._answer, answer))

    def refresh(self) -> None:
        bisection = self.state.settings.bisection
        step = next_step(bisection) if bisection else None
        self.start_button.setVisible(step is None)
        self.stop_button.setVisible(step is not None)
        self.apply_button.setVisible(isinstance(step, BisectOutcome) and self._still_runs(step.culprits))
        self._trial.setVisible(isinstance(step, NextTrial))
        self._show_history(bisection)
        if bisection and isinstance(step, NextTrial):
            self._show_trial(bisection, step)
        elif isinstance(step, BisectOutcome):
            self.title.setText(tr("Found") if step.status == "found" else tr("The search has ended"))
            self.explanation.tell("\n".join([str(step), listed(step.suspects)]).strip())
        else:
            self._show_start()

    def start(self) -> None:
        def work(settings: Settings, _: object) -> tuple[Settings, str]:
            return replace(settings, bisection=settings.bisection or start_bisection(Resolution(settings))), ""

        self.state.run(tr("Start the search"), work)
        self.copy_button.setFocus()

    def _show_start(self) -> None:
        count = len(candidates(self.state.resolution))
        self.title.setText(tr("Find the pass that breaks a model"))
        scope = (
            tr("Passes that took effect on this model and may be turned off: {count}.", count=count)
            if self.state.settings.fusion_result
            else tr(
                "Passes that may be turned off: {count}. Import the model's fusion_result.json to have fewer.",
                count=count,
            )
        )
        how = tr("Each trial turns some passes off. You compile and test the model with it, and answer good or bad.")
        self.explanation.tell(f"{how}\n\n{scope}")

    def _show_trial(self, bisection: Bisection, step: NextTrial) -> None:
        settings, total = self.state.settings, len(bisection.candidates)
        self.title.setText(tr("Trial {number} · about {left} to go", number=len(bisection.trials) + 1, left=step.left))
        if not step.off:
            task = tr("First test the model with all {total} candidates on. It should be bad.", total=total)
        elif len(step.off) == total:
            task = tr("Now test it with all {total} candidates off. It should be good.", total=total)
        else:
            task = tr("Test the model with {count} of {total} candidates off.", count=len(step.off), total=total)
        found = tr("Culprits so far: {names}.", names=", ".join(step.culprits)) if step.culprits else ""
        self.explanation.tell(f"{task} {found}".strip())
        takes_switch = FRONT_ENDS[settings.front_end].passes_switch
        native = native_form(settings.front_end)
        usual = "fusion" if not takes_switch else native if gives_script(settings, native) else _SWITCH_FORM
        if usual != self._usual_form:
            self._usual_form = usual
            self.form.setCurrentIndex(self.form.findData(usual))
        form, trial = self.form.currentData(), trial_settings(settings, step.off)
        if form == _SWITCH_FORM:
            self._text = trial.switch
            self.preview.show_text(self._text.replace(";", ";\n"))
            warnings = [] if takes_switch else [tr("Under this front end, use the fusion switch file.")]
        else:
            self._text, notes = export(Resolution(trial), form)
            self.preview.show_text(
                self._text, settings.script.text if settings.script and gives_script(settings, form) else None
            )
            warnings = [note.message for note in notes if note.severity is not Severity.INFO]
        self.preview.setPlaceholderText(tr("Empty: no pass is switched."))
        self.status.tell(" ".join(warnings), "warning")

    def _show_history(self, bisection: Bisection | None) -> None:
        trials = bisection.trials if bisection else ()

        def cell(row: int, column: int) -> Cell:
            number, (title, tone, _) = len(trials) - row, _ANSWERS[trials[-1 - row].answer]
            off = trials[number - 1].off
            names = f"{len(off)}: {listed(off)}" if off else "0"
            return (Cell(str(number)), Cell(tr(title), tone), Cell(names, tip=", ".join(off)))[column]

        self.history.show_cells(
            Cells(len(trials), len(_HISTORY), cell, lambda column: tr(_HISTORY[column]), is_text=bool)
        )
        self.history.horizontalHeader().setSectionResizeMode(len(_HISTORY) - 1, QHeaderView.ResizeMode.Stretch)
        self.history.setVisible(bisection is not None)

    def _still_runs(self, names: tuple[str, ...]) -> bool:
        verdicts = self.state.resolution.verdicts
        return any(name not in verdicts or verdicts[name].runs for name in names)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._text)
        if self.status.tone != "warning" or not self.status.text():
            self.status.tell(tr("Copied."), "good")

    def _answer(self, answer: TrialAnswer) -> None:
        settings = self.state.settings
        if settings.bisection:
            label = tr("Answer trial {number}", number=len(settings.bisection.trials) + 1)
            self.state.edit(label, replace(settings, bisection=answered(settings.bisection, answer)))

    def _stop(self) -> None:
        self.state.edit(tr("End the search"), replace(self.state.settings, bisection=None))

    def _turn_culprits_off(self) -> None:
        settings = self.state.settings
        culprits = next_step(settings.bisection).culprits if settings.bisection else ()
        turned_off = reduce(lambda now, name: set_pass(now, name, "off"), culprits, settings)
        self.state.edit(tr("Turn the culprits off"), turned_off)
