"""Text that is typed but not yet in the document.

A widget that can hold such text also derives from `HasPendingText`, and that is all: the window finds it in any panel
or canvas. Before a save, an export or a close, the window commits the text and asks about what is left. What is left
also goes into the recovery copy, and comes back after a change of language.
"""

from collections.abc import Sequence

from PySide6.QtWidgets import QTabWidget, QWidget

from ascmodel.storage.recovery import PendingText


class HasPendingText:
    def commit_text(self) -> None:
        """Put into the document whatever can go there as it is."""

    def pending_texts(self) -> Sequence[PendingText]:
        """What would be lost if the widget went away now."""
        return ()

    def restore_text(self, pending: PendingText) -> bool:
        """Take back a text from `pending_texts`, if it is this widget's. The window shows any that no widget takes."""
        return False

    def show_text_of(self, pending: PendingText) -> None:
        """Bring one of `pending_texts` into view, once the window has raised the panel."""


def text_holders(root: QWidget) -> list[HasPendingText]:
    return [widget for widget in (root, *root.findChildren(QWidget)) if isinstance(widget, HasPendingText)]


def give_focus(widget: QWidget) -> None:
    """Also where it lies on a page behind another's tab."""
    for tabs in widget.window().findChildren(QTabWidget):
        for page in filter(None, map(tabs.widget, range(tabs.count()))):
            if page.isAncestorOf(widget):
                tabs.setCurrentWidget(page)
    widget.setFocus()
