"""One open document: a session, with the name, origin and recovery copy that a window gives it."""

from pathlib import Path

from PySide6.QtCore import Signal

from ascmodel.document.document import Document
from ascmodel.document.questions import Proposal
from ascmodel.files import readable
from ascmodel.ir.document_edit import DocumentEdit
from ascmodel.profile.setup import ProfileSetup
from ascmodel.storage.documents import first_to_show
from ascmodel.storage.origin import Origin
from ascstudio.session import Session
from ascstudio.window.files.recovery_copy import RecoveryCopy
from ascstudio.window.preferences import Preferences


class OpenDocument(Session):
    saved = Signal()

    def __init__(self, document: Document, name: str, origin: Origin | None, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.pieces_folder = preferences.folder and preferences.folder / "pieces"
        self.recovery = RecoveryCopy(preferences.recovery_folder) if preferences.recovery_folder else None
        self._viewing_steps: set[int] = set()
        self.take(document, name, origin)

    def take(self, document: Document, name: str, origin: Origin | None) -> None:
        self.name, self.origin = readable(name), origin
        self.open(document, first_with_error(document))

    @property
    def folder(self) -> Path:
        return super().folder if self.origin else self.preferences.last_folder

    @property
    def is_modified(self) -> bool:
        """Until a document has a file, looking at a capture in it is no work that could be lost."""
        if self.origin or self.history.cleanIndex() < 0:
            return not self.history.isClean()
        return not self._viewing_steps.issuperset(range(self.history.index()))

    def apply(self, edit: Proposal) -> None:
        if edit:
            is_viewing = _only_views(edit, self.document.profile)
            (self._viewing_steps.add if is_viewing else self._viewing_steps.discard)(self.history.index())
        super().apply(edit)

    def recall(self, key: str) -> str:
        return self.preferences.text(key)

    def remember(self, key: str, value: str) -> None:
        self.preferences.set(key, value)

    def mark_saved(self, origin: Origin) -> None:
        self.name, self.origin = readable(Path(origin.path).name), origin
        self.preferences.note_recent(Path(origin.path))
        self.history.setClean()
        self.saved.emit()


def _only_views(edit: object, old: ProfileSetup) -> bool:
    """Whether it does no more than choose which profile files to look at, and which part of them."""
    if not isinstance(edit, DocumentEdit) or edit.edits or edit.graphs is not None or len(edit.sections) != 1:
        return False
    new = edit.sections.get("profile")
    return isinstance(new, ProfileSetup) and (new.config in (None, old.config) or new.config_path != old.config_path)


def first_with_error(document: Document) -> int:
    """The graph to open on: the usual one, unless only others have an error."""
    usual = first_to_show(document)
    forecasts = document.forecasts() if len(document.graphs) > 1 else []
    failing = [index for index, each in enumerate(forecasts) if each.fails_everywhere]
    return failing[0] if failing and usual not in failing else usual
