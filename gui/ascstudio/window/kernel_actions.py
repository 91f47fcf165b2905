"""The actions that change a whole kernel, and the questions that an edit may ask."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ascmodel.document.fixing import Fixed, fix_all
from ascmodel.document.questions import Question
from ascmodel.i18n import tr
from ascmodel.storage.documents import snapshot
from ascstudio.session import Session
from ascstudio.widgets import dialogs
from ascstudio.window.tabs.document_tab import DocumentTab

FEW_NODES = 150


def ask(session: Session, parent: QWidget, question: Question) -> None:
    choices = {answer.title: partial(session.apply, answer.edit) for answer in question.answers.values()}
    dialogs.ask(parent, "\n\n".join(filter(None, (question.text, "\n".join(question.details)))), choices)


def choose_precision(tab: DocumentTab) -> None:
    from ascstudio.widgets.precision_dialog import PrecisionDialog

    PrecisionDialog(tab.session, tab).open()


def fix_everything(tab: DocumentTab) -> None:
    session = tab.session
    copy = snapshot(session.document)

    def done(fixed: Fixed) -> None:
        if copy != session.document:
            session.status.emit(tr("The document changed meanwhile, so nothing was fixed."))
        elif fixed.edit:
            session.apply(fixed.edit)
            session.status.emit(tr("Fixes applied: {count}", count=len(fixed.findings)))
        else:
            session.status.emit(tr("Nothing here has a ready fix."))

    tab.saver.tasks.run(
        tr("Fixing…"),
        lambda progress: fix_all(copy, progress=progress),
        done,
        lambda error: session.status.emit(str(error)),
        slow=sum(len(graph.nodes) for graph in copy.graphs) > FEW_NODES or bool(copy.profile.capture),
    )
