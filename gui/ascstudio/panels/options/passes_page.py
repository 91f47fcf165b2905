"""The searchable table of options and passes."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QMenu, QPushButton

from ascmodel.i18n import mark, tr
from ascmodel.options.comparing import comparable_rows, compare_settings, level_differences
from ascmodel.options.edits import add_pass, forget_pass
from ascmodel.options.engine.registry import KIND_TITLES, LEVELS, Pass
from ascmodel.options.resolution import Resolution
from ascmodel.options.rows import FILTERS, OptionRow, search, summary, table_rows
from ascmodel.options.settings import PassKind
from ascmodel.options.spelling import NAME
from ascstudio.panels.options.other_settings import OtherSettings
from ascstudio.panels.options.pages import OptionsPage, add_row
from ascstudio.panels.options.row_model import OptionSheet
from ascstudio.panels.options.row_table import OptionsView
from ascstudio.panels.options.state import OptionsState
from ascstudio.widgets.labels import Note

_VIEWS = {
    "fired": mark("Matched this model"),
    "applied": mark("Changed this model"),
    "levels": mark("O1 against O3"),
    "compared": mark("Against other settings"),
}


class PassesPage(OptionsPage):
    def __init__(self, state: OptionsState) -> None:
        super().__init__(state)
        self.other = OtherSettings(state)
        self._beyond_rows: list[str] = []
        self.search = QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True)
        self.search.setToolTip(tr("Searches names and descriptions, in English and Chinese"))
        self.filter = QComboBox(maxVisibleItems=len(FILTERS) + len(_VIEWS))
        self.filter.setToolTip(tr("The rows to show"))
        for key, title in ({key: entry[0] for key, entry in FILTERS.items()} | _VIEWS).items():
            self.filter.addItem(tr(title), key)
        self.filter.setMinimumWidth(90)
        self.only_changed = QCheckBox(tr("Only changed"))
        self.table = OptionsView(state)
        self.table.extend_menu = self._extend_menu
        self.add_button = QPushButton(tr("Add this name as"))
        self.add_button.setVisible(False)
        self.add_button.setMenu(self._kinds_menu(QMenu(self.add_button)))
        self.details = Note()
        add_row(self.column, self.search, self.filter, self.only_changed, stretch=self.search)
        self.column.addWidget(self.table, 1)
        self.column.addWidget(self.add_button)
        self.column.addWidget(self.details)
        for signal in (self.search.textChanged, self.filter.currentIndexChanged, self.only_changed.toggled):
            signal.connect(self.refresh)
        self.table.current_changed.connect(self._describe)

    def refresh(self) -> None:
        resolution, view, query = self.state.resolution, self.filter.currentData(), self.search.text().strip()
        counts = resolution.settings.fusion_result
        marks = {finding.place.node: finding.severity for finding in reversed(self.state.findings)}
        rows, differences, sides = table_rows(resolution), [], ("", "")
        if view == "levels":
            differences, sides = level_differences(resolution.settings), LEVELS
        elif view == "compared" and (other := self.other.settings):
            rows = list(comparable_rows(resolution, Resolution(other)).values())
            differences, sides = compare_settings(resolution.settings, other), (tr("Here"), tr("There"))
        compared = {each.name: (each.old, each.new) for each in differences}
        names = {row.name for row in rows} if compared else set()
        self._beyond_rows = [f"{each.name}: {each.old} → {each.new}" for each in differences if each.name not in names]
        found = search(rows, query)
        if view in FILTERS:
            rows = list(filter(FILTERS[view][1], found))
        elif view in ("fired", "applied"):
            rows = [row for row in found if row.name in counts and (view == "fired" or counts[row.name].applied)]
        else:
            rows = [row for row in found if row.name in compared]
        if self.only_changed.isChecked():
            rows = [row for row in rows if row.changed or row.name in marks]
        can_add = not found and NAME.fullmatch(query) is not None
        self.add_button.setVisible(can_add)
        if can_add:
            self.table.empty_text = tr("No known name matches. The list is incomplete: you can add this name below.")
        elif found and view == "all":
            self.table.empty_text = tr("Nothing differs from the defaults. Clear “Only changed” to see every row.")
        elif view == "compared" and not compared:
            self.table.empty_text = (
                tr("The two have the same effect.")
                if self.other.settings
                else tr("Choose File, then “Compare with a file”.")
            )
        elif view in ("fired", "applied") and not counts:
            self.table.empty_text = tr("Import the fusion_result.json of a compilation to see which passes matched.")
        else:
            self.table.empty_text = tr("No row matches. Clear the search or the filters.")
        self.table.show_sheet(OptionSheet(rows, counts, compared, marks, resolution.stops, sides))
        self._describe()

    def show_view(self, view: str, *, only_changed: bool = False) -> None:
        self.search.clear()
        self.only_changed.setChecked(only_changed)
        self.filter.setCurrentIndex(self.filter.findData(view))

    def reveal(self, name: str | None) -> None:
        self.catch_up()
        if not self.table.select(name):
            self.show_view("all")
            self.table.select(name)

    def _describe(self) -> None:
        resolution, row = self.state.resolution, self.table.current
        if row is None and self.other.settings and self.filter.currentData() == "compared":
            self.details.tell("\n".join([self.other.caption, *self._beyond_rows]), "text")
        elif row is None:
            self.details.tell(summary(resolution), "error" if resolution.stops else "muted")
        else:
            why = self.table.sheet.reason(row)
            self.details.tell(f"{row.name} · {row.kind}\n{row.about(resolution)} {why}".replace("\n ", "\n"), "text")

    def _kinds_menu(self, menu: QMenu, name: str | None = None) -> QMenu:
        for kind, title in KIND_TITLES.items():
            menu.addAction(tr(title), partial(self._add, name, kind))
        return menu

    def _extend_menu(self, menu: QMenu, row: OptionRow) -> None:
        if row.name in self.state.settings.added_passes:
            label = tr("Forget this name")
            menu.addAction(label, lambda: self.state.edit(label, forget_pass(self.state.settings, row.name)))
        elif isinstance(row.item, Pass) and not row.item.listed:
            self._kinds_menu(menu.addMenu(tr("Add this name as")), row.name)

    def _add(self, name: str | None, kind: PassKind) -> None:
        added = name or self.search.text().strip()
        self.state.run(tr("Add {name}", name=added), lambda settings, _: (add_pass(settings, added, kind), ""))
