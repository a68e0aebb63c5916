"""Where the work is saved, whether it has changed since, and its copy against a crash."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from qtpy.QtCore import QObject, QTimer, Signal

from hatmatrix.document import Document
from hatmatrix.errors import UserError
from hatmatrix.files import save
from hatmatrix.ui.core.workspace import Workspace

if TYPE_CHECKING:
    from hatmatrix.ui.filing.recovery import SafeCopy


class SaveState(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.path: Path | None = None
        self._workspace = workspace
        self._saved: Document | None = workspace.document
        self._stamp: int | None = None
        self._copy: SafeCopy | None = None
        self._copied: Document | None = None
        self._has_warned = False
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.update_copy)
        workspace.changed.connect(self._follow)
        workspace.drafted.connect(self._follow)

    @property
    def unsaved(self) -> bool:
        """The notation carries over to the next example, so only a file can lose it."""
        document = self._workspace.latest
        if self._saved and self.path is None:
            document = replace(document, notation=self._saved.notation)
        return document != self._saved

    @property
    def changed_on_disk(self) -> bool:
        """Whether something else, such as another window, has written the file since."""
        return _stamp(self.path) not in (None, self._stamp)

    def mark(self, saved: Document | None, path: Path | None) -> None:
        """`saved` is what can be let go without asking."""
        self._saved, self.path, self._stamp = saved, path, _stamp(path)

    def save(self, path: Path) -> None:
        """Raises UserError, and then nothing has changed."""
        save(self._workspace.document, path)
        self.mark(self._workspace.document, path)
        self._follow()

    def keep_copy_in(self, copy: "SafeCopy") -> None:
        self.discard_copy()
        self._copy = copy

    def update_copy(self) -> None:
        document = self._workspace.latest
        if self._copy is None or not self.unsaved or document is self._copied:
            return
        try:
            self._copy.write(document, self.path)
            self._copied = document
        except (OSError, UserError):
            if not self._has_warned:
                self._has_warned = True
                self._workspace.noticed.emit(
                    "No spare copy of your work can be kept on this computer, so save it often."
                )

    def discard_copy(self) -> None:
        self._timer.stop()
        self._copied = None
        if self._copy:
            self._copy.discard()

    def _follow(self) -> None:
        if not self.unsaved:
            self.discard_copy()
        elif self._copy and not self._timer.isActive():
            # One second for a small table, and three for the longest.
            self._timer.start(1000 + self._workspace.document.table.row_count // 100)
        self.changed.emit()


def _stamp(path: Path | None) -> int | None:
    try:
        return path.stat().st_mtime_ns if path else None
    except OSError:
        return None
