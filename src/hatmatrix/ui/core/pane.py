"""What every pane has in common: it redraws from the workspace, and only while it can be seen."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import TypeVar, TypeVarTuple

from qtpy.QtCore import Qt, Signal
from qtpy.QtGui import QHideEvent, QPainter, QPaintEvent, QShowEvent
from qtpy.QtWidgets import QComboBox, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from hatmatrix.errors import UserError
from hatmatrix.lessons import Finding
from hatmatrix.ui.core.commands import Entry
from hatmatrix.ui.core.jobs import Job
from hatmatrix.ui.core.text import legible
from hatmatrix.ui.core.workspace import Workspace

WITHHELD = "This comes later in the lesson."

_T = TypeVar("_T")
_Inputs = TypeVarTuple("_Inputs")


class _NotReady(Exception):
    """Ends a redraw that has asked for a result which is still being worked out."""


class Pane(QWidget):
    """One view of the workspace. A subclass writes `redraw`."""

    refreshed = Signal()
    """Its heading, or whether it is behind, may have changed."""

    def __init__(self, workspace: Workspace, name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setObjectName(name)
        self.workspace = workspace
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)
        self.header = QHBoxLayout()
        """The row that holds the title, when the pane is in the window."""

        self.header.setSpacing(4)
        self.column.addLayout(self.header)
        self.is_behind = True
        """Whether what it shows is older than the workspace."""

        self._job: Job[object] | None = None
        self._awaited: object = None
        self._can_wait = False
        workspace.changed.connect(self.refresh)

    @property
    def withholds_solution(self) -> bool:
        return Finding.SOLUTION in self.workspace.view.withheld

    @property
    def obstacle(self) -> str:
        """Why nothing that follows from β̂ can be shown, or nothing if it can."""
        return self.workspace.obstacle or (WITHHELD if self.withholds_solution else "")

    def redraw(self) -> None:
        raise NotImplementedError

    def heading(self) -> str | None:
        """A title in place of the usual one, such as the name of the lesson on show."""
        return None

    def alternatives(self) -> Iterable[Entry]:
        """What else this pane can show. A click on its title offers them."""
        return ()

    def needed_width(self) -> int:
        """What it takes to show whole, for a pane that cannot wrap or shrink what it shows."""
        return 0

    def enter(self) -> None:
        """Take the keyboard, where there is something to do."""
        if self.focusProxy():
            # Without the Tab key, Qt draws a focus ring only for a shortcut.
            self.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def result(self, function: Callable[[*_Inputs], _T], *inputs: *_Inputs) -> _T:
        """`snapshot.result`, as a job. Ask before changing any widget.

        If it takes long, `redraw` stops here, and starts again once the result is there.
        """
        results = self.workspace.snapshot.results
        if self._can_wait and not results.has(function, *inputs):
            self._wait_for((function, inputs), partial(results.get, function, *inputs))
        return results.get(function, *inputs)

    def refresh(self) -> None:
        """Redraw now or, if other panes have used up this turn, in the next."""
        self.is_behind = True
        if self.isVisible() and not self.workspace.refitting:
            with suppress(_NotReady):
                if self.workspace.jobs.is_turn_over and not self._is_working:
                    self._wait_for(None, lambda: None)
                self._catch_up()
        self.refreshed.emit()

    def add_header_controls(self, *controls: QWidget) -> None:
        """A few small controls beside the title."""
        for control in controls:
            self.header.addWidget(control)

    def add_controls(self, *controls: QWidget | None) -> QWidget:
        """A row of controls. None is a gap that takes up the spare width."""
        bar = QWidget(self)
        row = QHBoxLayout(bar)
        row.setContentsMargins(6, 4, 6, 4)
        for control in controls:
            # In PyQt5 a list with no entries yet counts as false.
            if control is None:
                row.addStretch()
            else:
                row.addWidget(control)
        self.column.addWidget(bar)
        return bar

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self.is_behind:
            self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._stop_working()

    @property
    def _is_working(self) -> bool:
        return self.workspace.jobs.is_running(self._job)

    def _catch_up(self) -> None:
        outer, self._can_wait = self._can_wait, True
        try:
            with self.workspace.jobs.turn():
                self.redraw()
        finally:
            self._can_wait = outer
        self.is_behind = False
        self._stop_working()

    def _wait_for(self, question: object, work: Callable[[], object]) -> None:
        if not (self._is_working and question == self._awaited):
            self._stop_working()
            job: Job[object] = Job(
                title="Working it out…",
                work=work,
                done=self._resume,
                failed=self._resume,
                cancelled=self.refreshed.emit,
                yields_to_edits=True,
            )
            self.workspace.jobs.start(job)
            self._job, self._awaited = job, question
        if self._is_working:
            raise _NotReady

    def _resume(self, _: object | UserError) -> None:
        """A job that ends in its first turn is still inside the redraw that started it."""
        if self._job:
            self._job = None
            with suppress(_NotReady):
                self._catch_up()
            self.refreshed.emit()

    def _stop_working(self) -> None:
        job, self._job, self._awaited = self._job, None, None
        if job:
            self.workspace.jobs.drop(job)


class _Label(QLabel):
    def paintEvent(self, event: QPaintEvent) -> None:
        text = legible(self.text())
        if text == self.text():
            super().paintEvent(event)
            return
        flags = self.alignment() | (
            Qt.TextFlag.TextWordWrap if self.wordWrap() else Qt.TextFlag.TextDontClip
        )
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), flags, text)


def plain_label(parent: QWidget, text: str = "", wrap: bool = False) -> QLabel:
    """A label that never reads its text as markup."""
    label = _Label(text, parent)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(wrap)
    return label


def chooser(parent: QWidget, accessible_name: str) -> QComboBox:
    """A drop-down list that long entries cannot force wide."""
    box = QComboBox(parent)
    box.setAccessibleName(accessible_name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(8)
    return box


def offer(box: QComboBox, entries: list[str], default: int = 0) -> None:
    """Set a list's entries, keeping the choice if it is still among them."""
    if entries != [box.itemText(k) for k in range(box.count())]:
        chosen = box.currentText()
        box.clear()
        box.addItems(entries)
        box.setCurrentIndex(entries.index(chosen) if chosen in entries else default)
