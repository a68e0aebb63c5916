"""The File and Examples menus, and the questions that keep work from being lost."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from qtpy.QtCore import QObject, QStandardPaths, Qt, Signal
from qtpy.QtWidgets import QApplication, QFileDialog, QWidget

from hatmatrix.document import Document
from hatmatrix.errors import UserError, quoted
from hatmatrix.files import SUFFIX, Loaded, Options, Pasted, examples, load_example
from hatmatrix.files.recent import forget_recent_files, recent_files, remember
from hatmatrix.notation import Notation
from hatmatrix.regression import Snapshot
from hatmatrix.ui.core.commands import Command, Entry, MenuBar, MenuName, Submenu
from hatmatrix.ui.core.progress import Cancelled
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.filing.blank import BlankDialog
from hatmatrix.ui.filing.describing import DescriptionDialog
from hatmatrix.ui.filing.dropping import DropTarget
from hatmatrix.ui.filing.recovery import SafeCopy
from hatmatrix.ui.filing.save_state import SaveState
from hatmatrix.ui.importing.opening import read_file, read_pasted
from hatmatrix.ui.widgets.messages import Button, ask, warn

_DOCUMENTS = f"Hat Matrix documents (*{SUFFIX})"
_READABLE = f"Data and documents (*{SUFFIX} *.csv *.tsv *.txt *.dat *.md *.xlsx *.xls *.ods)"
_MOST_NOTICES = 6


class Filing(QObject):
    state_changed = Signal()
    """`name` or `unsaved` may have changed."""

    def __init__(self, workspace: Workspace, menus: MenuBar, tutor: QWidget) -> None:
        super().__init__(tutor)
        self._tutor = tutor
        self._workspace = workspace
        self._last_opened: Path | None = None
        self.save_state = SaveState(workspace, self)
        self.save_state.changed.connect(self.state_changed)
        # Queued, so that the program that the file came from does not wait on our dialogs.
        DropTarget(tutor).dropped.connect(self._open_dropped, Qt.ConnectionType.QueuedConnection)
        menus.add(
            MenuName.FILE,
            Command("New", self.new, shortcut="Ctrl+N"),
            Command("Open…", self._choose_file, shortcut="Ctrl+O"),
            Submenu("Open recent", self._recent_commands),
            Submenu("Examples", self.example_commands),
            None,
            Command("Save", self.save, shortcut="Ctrl+S"),
            Command("Save as…", self.save_as, shortcut="Ctrl+Shift+S"),
            Command("Title and note…", self._describe),
        )

    @property
    def name(self) -> str:
        """For the window's title."""
        return name_of(self._workspace.document, self.save_state.path)

    @property
    def path(self) -> Path | None:
        """Where the work is saved."""
        return self.save_state.path

    @property
    def unsaved(self) -> bool:
        return self.save_state.unsaved

    @property
    def folder(self) -> Path:
        """Where a file dialog starts."""
        known = self.save_state.path or self._last_opened
        documents = QStandardPaths.writableLocation(
            QStandardPaths.StandardLocation.DocumentsLocation
        )
        folders = [*([known.parent] if known else []), Path(documents)]
        return next((folder for folder in folders if folder.is_dir()), Path.home())

    def guard_against_crashes(self) -> None:
        """Keep a copy of unsaved work on disk. Whoever calls this must also call `may_close`."""
        self.save_state.keep_copy_in(SafeCopy())

    def adopt(
        self, loaded: Loaded, snapshot: Snapshot | None = None, keep_notation: bool = True
    ) -> None:
        """Show this in place of the present work, without asking.

        The course's notation carries over to anything that has none of its own.
        """
        document = loaded.document
        if keep_notation and loaded.path is None and document.notation == Notation():
            document = replace(document, notation=self._workspace.notation)
        self.save_state.mark(document, loaded.path)
        self._workspace.start(document, snapshot)
        if loaded.notices:
            self._workspace.noticed.emit("\n".join(loaded.notices[:_MOST_NOTICES]))

    def restore(self, copy: SafeCopy, loaded: Loaded) -> None:
        """Take over the work of a window that crashed. It is still unsaved."""
        self.save_state.keep_copy_in(copy)
        self.save_state.mark(None, loaded.path)
        self._workspace.start(loaded.document)

    def replace_with(self, document: Document) -> bool:
        """`adopt`, once the user has agreed to let go of any unsaved work."""
        if agreed := self._may_let_go():
            self.adopt(Loaded(document))
        return agreed

    def may_close(self) -> bool:
        """Asks about unsaved work. True also means that nothing is left behind."""
        if agreed := self._may_let_go():
            self.save_state.mark(self._workspace.document, self.save_state.path)
            self.save_state.discard_copy()
        return agreed

    def example_commands(self) -> list[Entry]:
        return [Command(e.title, partial(self.open_example, e.name)) for e in examples()]

    def open_example(self, name: str) -> None:
        try:
            self.replace_with(load_example(name))
        except UserError as error:
            # A course's own example is a file, which may have gone since the menu was made.
            warn(self._tutor, str(error))

    def open_file(
        self, path: Path, formula: str | None = None, options: Options | None = None
    ) -> None:
        """Open as the menu does, with questions and messages in place of exceptions."""
        # Asking comes first, because the answer may be to save over this very file.
        if not self._may_let_go():
            return
        try:
            loaded, snapshot = read_file(self._tutor, path, formula, options)
        except UserError as error:
            warn(self._tutor, str(error))
        except Cancelled:
            pass
        else:
            self._last_opened = path.absolute()
            remember(path)
            self.adopt(loaded, snapshot)

    def save(self) -> bool:
        path = self.save_state.path
        if path is None:
            return self.save_as()
        if self.save_state.changed_on_disk:
            return self._may_replace(path, "has been changed by something else") and self._save_to(
                path
            )
        return self._save_to(path)

    def save_as(self) -> bool:
        stem = " ".join(re.sub(r'[\\/:*?"<>|\0]', " ", self.name).split())[:80]
        suggestion = str(self.folder / f"{stem}{SUFFIX}")
        chosen, _ = QFileDialog.getSaveFileName(self._tutor, "Save as", suggestion, _DOCUMENTS)
        if not chosen:
            return False
        if chosen.lower().endswith(SUFFIX):
            return self._save_to(Path(chosen))
        # The dialog has asked about the name that was typed, and not about this one.
        path = Path(chosen + SUFFIX)
        return (not path.exists() or self._may_replace(path, "already exists")) and self._save_to(
            path
        )

    def read_clipboard(self) -> Pasted | None:
        """None if there is nothing to paste, in which case the user knows why."""
        try:
            if text := QApplication.clipboard().text():
                return read_pasted(self._tutor, text)
            self._workspace.noticed.emit("The clipboard has no text to paste.")
        except UserError as error:
            self._workspace.noticed.emit(str(error))
        except Cancelled:
            pass
        return None

    def _may_let_go(self) -> bool:
        self._workspace.finish_typing()
        if not self.unsaved:
            return True
        answer = ask(
            self._tutor,
            f"Save the changes to {quoted(self.name)}?",
            "They will be lost if you don’t.",
            {Button.Save: "&Save", Button.Discard: "&Don’t save", Button.Cancel: "Cancel"},
        )
        return answer == Button.Discard or (answer == Button.Save and self.save())

    def _may_replace(self, path: Path, why: str) -> bool:
        buttons = {Button.Yes: "&Replace", Button.Cancel: "Cancel"}
        question = "Replace it with the work in this window?"
        return ask(self._tutor, f"{quoted(path.name)} {why}.", question, buttons) == Button.Yes

    def _save_to(self, path: Path) -> bool:
        self._workspace.finish_typing()
        try:
            self.save_state.save(path)
        except UserError as error:
            buttons = {Button.Save: "&Save as…", Button.Cancel: "Cancel"}
            answer = ask(self._tutor, str(error), "Your work is still here, unsaved.", buttons)
            return answer == Button.Save and self.save_as()
        remember(path)
        return True

    def new(self) -> None:
        dialog = BlankDialog(self._workspace.notation, self._tutor)
        dialog.chosen.connect(self.replace_with)
        dialog.open()

    def _choose_file(self) -> None:
        kinds = f"{_READABLE};;All files (*)"
        chosen, _ = QFileDialog.getOpenFileName(self._tutor, "Open", str(self.folder), kinds)
        if chosen:
            self.open_file(Path(chosen))

    def _open_dropped(self, paths: list[Path]) -> None:
        if len(paths) == 1:
            self.open_file(paths[0])
        else:
            self._workspace.noticed.emit("Drop one file at a time.")

    def _recent_commands(self) -> Iterator[Entry]:
        paths = recent_files()
        for path in paths:
            yield Command(f"{path.name}  ({path.parent.name})", partial(self.open_file, path))
        yield None
        yield Command("Clear this list", forget_recent_files, enabled=partial(bool, paths))

    def _describe(self) -> None:
        dialog = DescriptionDialog(self._workspace.document, self._tutor)
        dialog.edited.connect(self._preview_description)
        if dialog.exec():
            self._workspace.edit(_described, *dialog.description)
        else:
            self._workspace.revert()
        dialog.deleteLater()

    def _preview_description(self, title: str, note: str) -> None:
        """A preview is kept against a crash, as any typing is."""
        self._workspace.preview(_described, title, note)


def name_of(document: Document, path: Path | None) -> str:
    return path.stem if path else document.title or "Untitled"


def _described(document: Document, title: str, note: str) -> Document:
    return replace(document, title=title, note=note)
