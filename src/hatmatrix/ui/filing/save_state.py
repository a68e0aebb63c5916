"""All the work that a window holds: what is on show, what is set aside, and what is saved."""

from pathlib import Path

from qtpy.QtCore import QObject, Signal
from qtpy.QtWidgets import QApplication, QWidget

from hatmatrix.document import History
from hatmatrix.files import save
from hatmatrix.regression import Snapshot
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.filing.crash_guard import CrashGuard
from hatmatrix.ui.filing.work import Origin, Work


class SaveState(QObject):
    """The work in one window. It asks no questions: Filing does."""

    changed = Signal()

    def __init__(self, workspace: Workspace, widget: QWidget) -> None:
        super().__init__(widget)
        self.shown = Work(workspace.document, workspace.document, is_example=True)
        self.aside: dict[Work, History] = {}
        """Oldest first."""

        self._workspace = workspace
        self._widget = widget
        self._guard: CrashGuard | None = None
        self._may_be_closing = False
        workspace.changed.connect(self._follow)
        workspace.drafted.connect(self._follow)
        workspace.unfinished.changed.connect(self._follow)

    @property
    def path(self) -> Path | None:
        return self.shown.origin.path if self.shown.origin else None

    @property
    def is_idle(self) -> bool:
        """Whether the work on show is an example that has only been looked at."""
        work, history = self.shown, self._workspace.history
        touched = work.unsaved or work.typed or work.origin or history.can_undo or history.can_redo
        return work.is_example and not touched

    def show(
        self, work: Work, snapshot: Snapshot | None = None, history: History | None = None
    ) -> None:
        """In place of the work on show, which is let go unless it has been set aside."""
        self.shown, typed, self._may_be_closing = work, work.typed, False
        self._workspace.start(history.current if history else work.document, snapshot, history)
        self._workspace.unfinished.restore(typed)

    def set_aside(self) -> None:
        """Keep the work on show, for `bring_back`. The caller then shows something else."""
        work, history = self.shown, self._workspace.history
        if self.aside and self.is_idle:
            # An example that was only looked at must not hide the student's own data.
            return
        history.commit(work.document)
        self.aside = {older: past for older, past in self.aside.items() if older.unsaved}
        self.aside[work] = history

    def bring_back(self) -> None:
        work, history = self.aside.popitem()
        self.show(work, history=history)

    def save(self, work: Work, path: Path) -> None:
        """Raises UserError, and then nothing has changed."""
        save(work.document, path)
        work.saved, work.origin = work.document, Origin.of(path)
        self._follow()

    def guard_against_crashes(self) -> None:
        if self._guard is None:
            self._guard = CrashGuard(self._at_risk, self)
            self._guard.failed.connect(self._warn)
            application = QApplication.instance()
            assert isinstance(application, QApplication)
            application.commitDataRequest.connect(self._copy_before_logout)
            application.aboutToQuit.connect(self.closed)
            self._guard.follow()

    def update_copy(self) -> bool:
        """Copy the unsaved work at once. False if that could not be done."""
        return self._guard is not None and self._guard.update()

    def expect_to_close(self, agreed: bool) -> None:
        """The copies go if the user has agreed. They come back if the window stays after all."""
        self._may_be_closing = agreed
        if agreed and self._guard:
            self._guard.discard()

    def closed(self) -> None:
        """Work that the user agreed to let go leaves no copy. Any other leaves a fresh one."""
        if self._may_be_closing and self._guard:
            self._guard.discard()
            self._guard.deleteLater()
            self._guard = None
        self.update_copy()

    def _at_risk(self) -> list[Work]:
        if self._may_be_closing and not self._widget.window().isVisible():
            return []
        return [work for work in (*self.aside, self.shown) if work.unsaved or work.typed]

    def _follow(self) -> None:
        work, latest = self.shown, self._workspace.latest
        if latest is not work.document:
            self._may_be_closing = self._may_be_closing and latest == work.document
        work.document, work.typed = latest, self._workspace.unfinished.texts
        if self._guard:
            self._guard.follow()
        self.changed.emit()

    def _copy_before_logout(self, manager: object) -> None:
        self.update_copy()

    def _warn(self) -> None:
        self._workspace.noticed.emit(
            "No spare copy of your work can be kept on this computer, so save it often."
        )
