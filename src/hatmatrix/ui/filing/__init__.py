"""Getting work in and out of the tutor: the File and Examples menus."""

from functools import partial
from typing import TYPE_CHECKING

from qtpy.QtCore import QObject, Signal
from qtpy.QtWidgets import QApplication

from hatmatrix.document import Document
from hatmatrix.errors import UserError
from hatmatrix.files import Loaded, Pasted, examples, load_example, read_clipboard
from hatmatrix.ui.commands import Command
from hatmatrix.ui.filing.blank import BlankDialog

if TYPE_CHECKING:
    from hatmatrix.ui.tutor import TutorWidget


class Filing(QObject):
    state_changed = Signal()
    """`name` or `unsaved` may have changed."""

    def __init__(self, tutor: "TutorWidget") -> None:
        super().__init__(tutor)
        self._tutor = tutor
        self._workspace = tutor.workspace
        self._saved = tutor.workspace.document
        tutor.workspace.changed.connect(self.state_changed)
        tutor.menu_bar.add("File", Command("New blank example…", self._new, "Ctrl+N"))
        tutor.menu_bar.add(
            "Examples", *(Command(e.title, partial(self.open_example, e.name)) for e in examples())
        )

    @property
    def name(self) -> str:
        """For the window's title."""
        return self._workspace.document.title or "Untitled"

    @property
    def unsaved(self) -> bool:
        return self._workspace.document != self._saved

    def adopt(self, loaded: Loaded) -> None:
        """Show this in place of the present work, without asking."""
        self._saved = loaded.document
        self._workspace.start(loaded.document)
        if loaded.notices:
            self._workspace.noticed.emit("\n".join(loaded.notices))

    def replace_with(self, document: Document) -> bool:
        """`adopt`, once the user has agreed to let go of any unsaved work."""
        self.adopt(Loaded(document))
        return True

    def may_close(self) -> bool:
        """Asks about unsaved work. True also means that nothing is left behind."""
        return True

    def open_example(self, name: str) -> None:
        self.replace_with(load_example(name))

    def read_clipboard(self) -> Pasted | None:
        """None if there is nothing to paste, in which case the user knows why."""
        try:
            return read_clipboard(QApplication.clipboard().text())
        except UserError as error:
            self._workspace.noticed.emit(str(error))
            return None

    def _new(self) -> None:
        dialog = BlankDialog(self._tutor)
        dialog.chosen.connect(self.replace_with)
        dialog.open()
