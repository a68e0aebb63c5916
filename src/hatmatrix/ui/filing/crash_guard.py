"""Keeps the copies on disk in step with a window's work."""

from collections.abc import Callable, Iterable
from time import monotonic

from qtpy.QtCore import QObject, QTimer, Signal

from hatmatrix.errors import UserError
from hatmatrix.ui.filing.recovery import HEARTBEAT_MS, SafeCopy
from hatmatrix.ui.filing.work import Work

_SOONEST_MS = 150
_REST = 20
"""The pause before a copy, as a multiple of the time that the last one took."""


class CrashGuard(QObject):
    """Holds one SafeCopy for each piece of work that `at_risk` gives, and no others."""

    failed = Signal()
    """No copy can be written. It is emitted once."""

    def __init__(self, at_risk: Callable[[], Iterable[Work]], parent: QObject) -> None:
        super().__init__(parent)
        self._at_risk = at_risk
        self._copies: dict[Work, SafeCopy] = {}
        self._pause = _SOONEST_MS
        self._has_failed = False
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.update)

    def follow(self) -> None:
        """Something has changed. What is safe now loses its copy at once, and the rest follows."""
        works = list(self._at_risk())
        self._keep_only(works)
        if works and not 0 <= self._timer.remainingTime() <= self._pause:
            self._timer.start(self._pause)

    def update(self) -> bool:
        """Write what has changed, now. While there are copies, this is also their heartbeat."""
        works, started, is_safe = list(self._at_risk()), monotonic(), True
        for work in works:
            if work not in self._copies:
                self._copies[work] = SafeCopy()
            try:
                self._copies[work].write(work)
            except (OSError, UserError):
                is_safe = False
        self._keep_only(works)
        self._pause = min(
            HEARTBEAT_MS, max(_SOONEST_MS, int(_REST * 1000 * (monotonic() - started)))
        )
        if works:
            self._timer.start(HEARTBEAT_MS)
        if not is_safe and not self._has_failed:
            self._has_failed = True
            self.failed.emit()
        return is_safe

    def discard(self) -> None:
        """Delete every copy. Work that is still at risk a moment later is copied again."""
        self._keep_only([])
        self._timer.start(_SOONEST_MS)

    def _keep_only(self, works: list[Work]) -> None:
        for work in self._copies.keys() - works:
            self._copies.pop(work).discard()
