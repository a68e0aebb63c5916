"""The File and Examples menus, and the questions that keep work from being lost."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from qtpy.QtCore import QObject, Qt, Signal
from qtpy.QtWidgets import QApplication, QFileDialog, QWidget

from hatmatrix.document import Document
from hatmatrix.document.systems import blank_system
from hatmatrix.errors import UserError
from hatmatrix.files import SUFFIX, Loaded, Options, examples, load_example
from hatmatrix.files.loading import Request
from hatmatrix.files.recent import forget_recent_files, recent_files, remember
from hatmatrix.notation import Course, Notation
from hatmatrix.regression import Snapshot
from hatmatrix.ui.core.commands import Command, Entry, MenuBar, MenuName, Submenu
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.filing.autosave import Autosave
from hatmatrix.ui.filing.blank import BlankDialog
from hatmatrix.ui.filing.describing import DescriptionDialog
from hatmatrix.ui.filing.dropping import DropTarget
from hatmatrix.ui.filing.recovery import Abandoned
from hatmatrix.ui.filing.save_state import SaveState
from hatmatrix.ui.filing.saving import Saving
from hatmatrix.ui.filing.work import Origin, Work
from hatmatrix.ui.importing.importer import Importer, Put
from hatmatrix.ui.widgets.messages import warn

_READABLE = (
    f"Data and documents (*{SUFFIX} *.csv *.tsv *.txt *.dat *.data *.md *.xlsx *.xlsm *.xls *.ods "
    "*.dta *.sav *.zsav *.por *.sas7bdat *.xpt *.rda *.RData *.rds)"
)


class Filing(QObject):
    """Opens, saves and replaces the work in a tutor."""

    state_changed = Signal()
    """`name` or `unsaved` may have changed."""

    def __init__(self, workspace: Workspace, menus: MenuBar, tutor: QWidget) -> None:
        super().__init__(tutor)
        self._tutor = tutor
        self._workspace = workspace
        self.save_state = SaveState(workspace, tutor)
        self.autosave = Autosave(self.save_state, self)
        self.autosave.tried.connect(self.state_changed)
        self._saving = Saving(self.save_state, tutor)
        self._closing_questions: list[Callable[[], bool]] = []
        self._other_kinds: dict[str, Callable[[Path], None]] = {}
        self._importer = Importer(workspace, tutor, self.adopt, self.may_let_go)
        self.save_state.changed.connect(self.state_changed)
        # Queued, so that the program that the file came from does not wait on our dialogs.
        DropTarget(tutor).dropped.connect(self._open_dropped, Qt.ConnectionType.QueuedConnection)
        menus.add(
            MenuName.FILE,
            Command("New", self.new, shortcut="Ctrl+N"),
            Command("Open…", self._choose_file, shortcut="Ctrl+O"),
            Submenu("Open recent", self._recent_commands),
            self._importer.review_command(),
            Submenu("Examples", self.example_commands),
            None,
            Command("Save", self.save, shortcut="Ctrl+S"),
            Command("Save as…", self.save_as, shortcut="Ctrl+Shift+S"),
            Command("Title and note…", self._describe),
        )

    @property
    def name(self) -> str:
        """For the window's title."""
        return self.save_state.shown.name

    @property
    def path(self) -> Path | None:
        """Where the work is saved."""
        return self.save_state.path

    @property
    def unsaved(self) -> bool:
        return self.save_state.shown.unsaved

    @property
    def folder(self) -> Path:
        """Where a file dialog starts."""
        return self._saving.folder(self.save_state.shown)

    @property
    def has_work_aside(self) -> bool:
        return bool(self.save_state.aside)

    def guard_against_crashes(self) -> None:
        """Keep a copy of unsaved work on disk. Whoever calls this must also call `may_close`."""
        self.save_state.guard_against_crashes()

    def adopt(
        self, loaded: Loaded, snapshot: Snapshot | None = None, keep_notation: bool = True
    ) -> None:
        """Show this in place of the present work, without asking.

        The course's notation carries over to anything that has none of its own.
        """
        if self.save_state.shown.document.student:
            self._entered_work()
        document = loaded.document
        is_plain = loaded.path is None and document.cover is None
        if keep_notation and is_plain and document.notation == Notation():
            document = replace(document, notation=self._workspace.notation)
        origin = Origin.of(loaded.path) if loaded.path else None
        self.save_state.show(Work(document, document, origin), snapshot)
        self._importer.tell_about(loaded)

    def part_from_file(self) -> None:
        """The work on show goes on as a new document, so Save will not write over its file."""
        self.save_state.shown.origin, self.save_state.shown.is_example = None, False

    def set_aside(self) -> None:
        """Keep the present work for `bring_back`, before adopting something else.

        It stays guarded against a crash, and closing the window asks about it.
        """
        self._entered_work()
        self.save_state.set_aside()

    def bring_back(self) -> None:
        """Show what was last set aside, with its undo history, without asking."""
        self.save_state.bring_back()

    def restore(self, abandoned: Abandoned) -> None:
        """Take over the work of a window that stopped. It is still unsaved."""
        self.save_state.show(abandoned.work)
        if self.save_state.update_copy():
            abandoned.copy.discard()
        else:
            abandoned.copy.release()

    def replace_with(self, document: Document) -> bool:
        """`adopt`, once the user has agreed to let go of any unsaved work."""
        if agreed := self.may_let_go():
            self.adopt(Loaded(document))
        return agreed

    def may_let_go(self) -> bool:
        """Asks about the work on show, if it is unsaved."""
        return self._saving.may_let_go(self._entered_work())

    def let_go_unasked(self) -> None:
        """The work on show has served its purpose, unless it has a file or changes again."""
        if self.path is None:
            self.save_state.shown.saved = self._workspace.document
            self.state_changed.emit()

    def hand_over(self, suffix: str, opener: Callable[[Path], None]) -> None:
        """Files with this suffix are a feature's to open, and are never listed as recent."""
        self._other_kinds[suffix] = opener

    def ask_before_closing(self, may_close: Callable[[], bool]) -> None:
        """For a feature that holds something besides documents, which closing would lose."""
        self._closing_questions.append(may_close)

    def may_close(self) -> bool:
        """Asks about all unsaved work. It stays unsaved, in case the window stays open."""
        works = [self._entered_work(), *reversed(list(self.save_state.aside))]
        agreed = all(self._saving.may_close(work) for work in works)
        agreed = agreed and all(may_close() for may_close in self._closing_questions)
        self.save_state.expect_to_close(agreed)
        return agreed

    def closed(self) -> None:
        """For a host that deletes the tutor: work that `may_close` let go leaves no copy."""
        self.save_state.closed()

    def example_commands(self) -> list[Entry]:
        found = examples(self._workspace.notation.course)
        return [Command(title, partial(self.open_example, name)) for name, title in found]

    def open_example(self, name: str) -> None:
        try:
            if self.replace_with(load_example(name)):
                self.save_state.shown.is_example = True
        except UserError as error:
            # A course's own example is a file, which may have gone since the menu was made.
            warn(self._tutor, str(error))

    def open_file(
        self, path: Path, formula: str | None = None, options: Options | None = None
    ) -> None:
        """Open as the menu does, with questions and messages in place of exceptions."""
        if opener := self._other_kinds.get(path.suffix.lower()):
            opener(path)
        # Asking comes first, because the answer may be to save over this very file.
        elif self.may_let_go():
            self._importer.open(
                Request(path, formula, options or Options()), partial(self._note, path)
            )

    def save(self) -> bool:
        return self._saving.save(self._entered_work())

    def save_as(self) -> bool:
        return self._saving.save_as(self._entered_work())

    def read_clipboard(self, put: Put) -> None:
        """Hand the clipboard's cells to `put`, or tell the user why there are none."""
        if text := QApplication.clipboard().text():
            self._importer.paste(Request(text), put)
        else:
            self._workspace.noticed.emit("The clipboard has no text to paste.")

    def _note(self, opened: Path) -> None:
        self._saving.last_opened = opened.absolute()
        remember(opened)

    def _entered_work(self) -> Work:
        self._workspace.finish_typing()
        self.autosave.save_now()
        return self.save_state.shown

    def new(self) -> None:
        """A system grows as it is typed, so nobody is asked for its size."""
        notation = self._workspace.notation
        if notation.course is Course.LINEAR_ALGEBRA:
            self.replace_with(blank_system(3, 2, notation))
            return
        dialog = BlankDialog(self._tutor)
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


def _described(document: Document, title: str, note: str) -> Document:
    return replace(document, title=title, note=note)
