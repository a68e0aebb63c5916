"""Saving with the user at hand: the questions that keep work and files from being lost."""

from pathlib import Path

from qtpy.QtCore import QStandardPaths
from qtpy.QtWidgets import QWidget

from hatmatrix.errors import UserError, quoted
from hatmatrix.files import SUFFIX
from hatmatrix.files.recent import remember
from hatmatrix.notation import listed
from hatmatrix.ui.filing.save_state import SaveState
from hatmatrix.ui.filing.work import Work
from hatmatrix.ui.widgets.messages import Button, ask
from hatmatrix.ui.widgets.save_dialog import choose_destination, file_stem


class Saving:
    """Saves any of a window's work. Each method gives False if the user draws back."""

    def __init__(self, state: SaveState, parent: QWidget) -> None:
        self._state, self._parent = state, parent
        self.last_opened: Path | None = None

    def folder(self, work: Work) -> Path:
        """Where a file dialog starts."""
        known = work.origin.path if work.origin else self.last_opened
        documents = QStandardPaths.writableLocation(
            QStandardPaths.StandardLocation.DocumentsLocation
        )
        folders = [*([known.parent] if known else []), Path(documents)]
        return next((folder for folder in folders if folder.is_dir()), Path.home())

    def may_let_go(self, work: Work) -> bool:
        if not work.unsaved:
            return True
        aside = ", which you set aside to practise" if work in self._state.aside else ""
        answer = ask(
            self._parent,
            f"Save the changes to {quoted(work.name)}{aside}?",
            "They will be lost if you don’t.",
            {Button.Save: "&Save", Button.Discard: "&Don’t save", Button.Cancel: "Cancel"},
        )
        return answer == Button.Discard or (answer == Button.Save and self.save(work))

    def may_close(self, work: Work) -> bool:
        """A document holds only what can be read, so saving does not keep an unfinished line."""
        if not self.may_let_go(work):
            return False
        if not work.typed or work.unsaved:
            return True
        answer = ask(
            self._parent,
            f"You have not finished typing {listed(list(map(quoted, work.typed.values())))}.",
            "An unfinished line is not saved, and will be lost if you close.",
            {Button.Discard: "&Close anyway", Button.Cancel: "Cancel"},
        )
        return answer == Button.Discard

    def save(self, work: Work) -> bool:
        if work.origin is None:
            return self.save_as(work)
        if not work.origin.has_changed:
            return self._save_to(work, work.origin.path)
        answer = ask(
            self._parent,
            f"{quoted(work.origin.path.name)} has changed since this work was opened or saved.",
            "Replacing it would lose those changes. Save under another name to keep both.",
            {Button.Save: "&Save as…", Button.Yes: "&Replace", Button.Cancel: "Cancel"},
        )
        if answer == Button.Save:
            return self.save_as(work, " (2)")
        return answer == Button.Yes and self._save_to(work, work.origin.path)

    def save_as(self, work: Work, ending: str = "") -> bool:
        suggestion = self.folder(work) / f"{file_stem(work.name)}{ending}{SUFFIX}"
        path = choose_destination(self._parent, "Save as", suggestion, "Hat Matrix documents")
        return path is not None and self._save_to(work, path)

    def _save_to(self, work: Work, path: Path) -> bool:
        try:
            self._state.save(work, path)
        except UserError as error:
            buttons = {Button.Save: "&Save as…", Button.Cancel: "Cancel"}
            answer = ask(self._parent, str(error), "Your work is still here, unsaved.", buttons)
            return answer == Button.Save and self.save_as(work)
        remember(path)
        return True
