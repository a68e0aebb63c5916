"""Long work that leaves the window alive, without a thread or a second event loop.

A job is a greenlet on the window's own thread. It runs until the first checkpoint after its turn
is over, and a timer gives it the next turn. Short work is therefore done before `start` returns.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import Any, Generic, TypeVar

from flint import ctx
from greenlet import getcurrent, greenlet
from qtpy.QtCore import QObject, QTimer, Signal

from hatmatrix.errors import UserError
from hatmatrix.progress import watching

TURN = 0.035
"""Seconds of work before the window gets to paint and take keys again."""

_SAME_TURN = nullcontext()
_T = TypeVar("_T")


@dataclass(eq=False, kw_only=True)
class Job(Generic[_T]):
    """A piece of work, and what to do with its outcome."""

    title: str
    """Such as "Fitting…", for the progress bar."""

    work: Callable[[], _T]
    """It touches no widget, and calls `progress.checkpoint` often."""

    done: Callable[[_T], object]
    failed: Callable[[UserError], object] | None = None
    """By default the user is told in a notice."""

    cancelled: Callable[[], object] | None = None
    """Called if the user cancels, but not if the job is dropped."""

    yields_to_edits: bool = False
    """Whether an edit drops it, as it must when its outcome would replace the user's work."""

    shows_progress: bool = True
    """Whether the tutor shows its progress, which a dialog may do instead."""

    started: float = field(default_factory=monotonic, init=False)
    progress: tuple[int, int] = field(default=(0, 0), init=False)
    """Pieces done and pieces in all, with 0 for not known."""


class Jobs(QObject):
    """The jobs of one tutor, which take turns with each other and with the window."""

    changed = Signal()
    """A job has had a turn, or has ended."""

    noticed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._runners: dict[Job[Any], greenlet] = {}
        self._idle: list[greenlet] = []
        """An edit starts many small jobs, and a new greenlet would cost as much as one of them."""

        self._deadline: float | None = None
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._take_turn)
        self.destroyed.connect(partial(_end_all, self._runners, self._idle))

    @property
    def running(self) -> list[Job[Any]]:
        return list(self._runners)

    @property
    def is_turn_over(self) -> bool:
        return self._deadline is not None and monotonic() >= self._deadline

    def turn(self) -> AbstractContextManager[None]:
        """All the work that is started inside shares one turn."""
        return _SAME_TURN if self._deadline else self._new_turn()

    def is_running(self, job: Job[Any] | None) -> bool:
        return job in self._runners

    def start(self, job: Job[_T]) -> None:
        self._runners[job] = self._idle.pop() if self._idle else _new_runner()
        with self.turn():
            if self.is_turn_over:
                self._timer.start(0)
            else:
                self._advance(job)

    def finish(self, job: Job[Any] | None) -> None:
        """Run it to its end now, for a caller who cannot wait."""
        if job in self._runners:
            outer, self._deadline = self._deadline, math.inf
            try:
                self._advance(job)
            finally:
                self._deadline = outer

    def drop(self, job: Job[Any] | None) -> None:
        """End it where it is paused. Its `finally` clauses run, and none of its callbacks do."""
        runner = self._runners.pop(job, None) if job else None
        if runner is not None:
            _end(runner)
            self.changed.emit()

    def cancel_all(self) -> None:
        jobs = self.running
        for job in jobs:
            self.drop(job)
        for job in jobs:
            if job.cancelled:
                job.cancelled()

    @contextmanager
    def _new_turn(self) -> Iterator[None]:
        self._deadline = monotonic() + TURN
        try:
            yield
        finally:
            self._deadline = None

    def _take_turn(self) -> None:
        # If a job raises, the others must still get their turns.
        self._timer.start(0)
        with self.turn():
            for k, job in enumerate(self.running):
                if job in self._runners and (k == 0 or not self.is_turn_over):
                    self._advance(job)
        if not self._runners:
            self._timer.stop()
        self.changed.emit()

    def _advance(self, job: Job[Any]) -> None:
        runner = self._runners.pop(job)
        runner.parent = getcurrent()
        try:
            outcome = _switched(runner.switch, job, self._deadline)
        except UserError as error:
            if job.failed:
                job.failed(error)
            else:
                self.noticed.emit(str(error))
            return
        if outcome:
            self._idle.append(runner)
            job.done(outcome.pop())
        else:
            # It goes to the back of the queue.
            self._runners[job] = runner
            self._timer.start(0)


def _new_runner() -> greenlet:
    runner = greenlet(_serve)
    runner.switch()
    return runner


def _serve() -> None:
    """Runs job after job. It hands back each result in a list, and keeps nothing of it."""
    outcome: list[object] = []
    job: Job[Any] | None = None
    deadline = 0.0

    def pause_if_due(done: int, total: int) -> None:
        nonlocal deadline
        if job and total:
            job.progress = done, total
        if monotonic() >= deadline:
            _, deadline = _switched(_window().switch)

    with watching(pause_if_due):
        while True:
            job, deadline = _window().switch(outcome)
            assert job
            outcome.append(job.work())
            job = None


def _window() -> greenlet:
    window = getcurrent().parent
    assert window is not None
    return window


def _end(runner: greenlet) -> None:
    runner.parent = getcurrent()
    _switched(runner.throw)


def _end_all(runners: dict[Job[Any], greenlet], idle: list[greenlet], *_: object) -> None:
    """The collector cannot free a paused greenlet, so a deleted tutor ends its own."""
    while runners:
        _end(runners.popitem()[1])
    while idle:
        _end(idle.pop())


def _switched(switch: Callable[..., Any], *values: object) -> Any:
    """flint's working precision is global, so each side of a switch gets its own back."""
    precision = ctx.prec
    try:
        return switch(*values)
    finally:
        ctx.prec = precision
