"""How an editor uses the problem's picture."""

from collections.abc import Callable

from flint import fmpq
from qtpy.QtCore import QObject, QTimer, Signal

from hatmatrix.document import Document

_FRAMES = 20
_FRAME_MS = 50


class PictureLink(QObject):
    """Other data for the picture to draw, with their fit. The problem's own never change."""

    changed = Signal()
    moved = Signal(object)
    """The document as it is while a point is being dragged."""

    dropped = Signal(object)
    """The document once the point is let go, or has been moved by a key."""

    confirmed = Signal()
    """Enter was pressed in the picture, where a drag leaves the cursor."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.document: Document | None = None
        self.movable_row: int | None = None
        self.destination: Document | None = None
        """Where an edit that is being played ends, so that the axes can hold all of it."""

        self._played: Callable[[fmpq], Document] | None = None
        self._frame = 0
        self._player = QTimer(self)
        self._player.timeout.connect(self._play_frame)

    @property
    def is_playing(self) -> bool:
        return self._player.isActive()

    def show(self, document: Document, movable_row: int | None = None) -> None:
        self._put(document, movable_row)

    def play(self, played: Callable[[fmpq], Document]) -> None:
        """`played` gives the document when a part of an edit, from 0 to 1, has been made."""
        self._put(played(fmpq(0)), None, played(fmpq(1)))
        self._played, self._frame = played, 0
        self._player.start(_FRAME_MS)

    def clear(self) -> None:
        self._put(None, None)

    def _put(
        self, document: Document | None, row: int | None, destination: Document | None = None
    ) -> None:
        self._player.stop()
        if (document, row, destination) != (self.document, self.movable_row, self.destination):
            self.document, self.movable_row, self.destination = document, row, destination
            self.changed.emit()

    def _play_frame(self) -> None:
        assert self._played
        self._frame += 1
        if self._frame == _FRAMES:
            self._player.stop()
        self.document = self._played(fmpq(self._frame, _FRAMES))
        self.changed.emit()
