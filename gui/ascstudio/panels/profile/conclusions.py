"""Advice, as the window lists findings. A click selects its kernels, and a link acts on it."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QFocusEvent

from ascmodel.findings import Finding, Fix
from ascmodel.i18n import tr
from ascmodel.profile.advice import Advice
from ascmodel.profile.units import duration
from ascstudio.panels.profile.state import ProfileState
from ascstudio.widgets.findings_list import FindingRows


class Conclusions(FindingRows[Advice]):
    def __init__(self, state: ProfileState, *, fits: bool = False) -> None:
        super().__init__(tr("Nothing stands out."), fits=fits)
        self._state = state
        self.setAccessibleName(tr("Conclusions"))
        self.chosen.connect(lambda advice: state.select(advice.kernels, self))
        state.selected.connect(self._follow)
        self.fix_chosen.connect(lambda fix: fix.apply(state))

    def _follow(self, source: object) -> None:
        if source is not self:
            self.setCurrentIndex(QModelIndex())
            self.viewport().update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt would mark the first row, although its kernels are not selected."""

    def finding(self, row: Advice) -> Finding:
        return Finding(row.code, row.severity, row.text)

    def describe(self, row: Advice) -> str:
        return f"{row.text}\n{tr('At stake: {time}', time=duration(row.time))}"

    def fixes(self, row: Advice) -> Sequence[Fix]:
        chain, rank, review, job = row.chain, row.rank, self._state.review, self._state.job
        if chain is not None:
            return [Fix(tr("Draft as a graph"), lambda state: state.draft(chain), "profile")]
        others = [each.rank for each in job.ranks if each.has_kernels] if job else []
        if rank in others and review and rank != review.analysis.capture.rank:
            return [Fix(tr("Open rank {rank}", rank=rank), lambda state: state.open_rank(rank), "profile")]
        return []
