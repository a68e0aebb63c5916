"""Saves a student's homework as they go."""

from qtpy.QtCore import QObject, QTimer, Signal

from hatmatrix.errors import UserError, quoted
from hatmatrix.ui.filing.save_state import SaveState

_PAUSE_MS = 500


class Autosave(QObject):
    """Keeps an issued document's file up to date. It never replaces another window's changes."""

    tried = Signal()

    def __init__(self, state: SaveState, parent: QObject) -> None:
        super().__init__(parent)
        self._state = state
        self._failure = state.shown, ""
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.save_now)
        state.changed.connect(self._follow)

    @property
    def obstacle(self) -> str:
        """Why the homework on show is not being saved, or nothing if it is."""
        shown, (work, reason) = self._state.shown, self._failure
        if shown.origin is None:
            return "It has no file yet."
        return reason if work is shown and shown.unsaved else ""

    def save_now(self) -> None:
        work = self._state.shown
        if not (self._is_due and work.origin):
            return
        self._failure = work, ""
        try:
            if work.origin.has_changed:
                name = quoted(work.origin.path.name)
                raise UserError(f"{name} was changed by another window or program.")
            self._state.save(work, work.origin.path)
        except UserError as error:
            self._failure = work, str(error)
        self._timer.stop()
        self.tried.emit()

    @property
    def _is_due(self) -> bool:
        work = self._state.shown
        return work.document.student is not None and work.unsaved

    def _follow(self) -> None:
        if not self._timer.isActive() and self._is_due:
            self._timer.start(_PAUSE_MS)
