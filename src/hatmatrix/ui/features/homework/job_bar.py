"""Progress and Cancel inside a dialog, which would cover the tutor's own."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from qtpy.QtCore import Signal
from qtpy.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QWidget

from hatmatrix.errors import UserError
from hatmatrix.ui.core.jobs import Job, Jobs
from hatmatrix.ui.core.pane import plain_label

_T = TypeVar("_T")


class JobBar(QWidget):
    """Runs one job at a time, and shows while it runs."""

    busy_changed = Signal()
    stopped = Signal(str)
    """Why a job did not finish."""

    def __init__(self, jobs: Jobs, parent: QWidget) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._job: Job[Any] | None = None
        self.label, self.bar = plain_label(self), QProgressBar(self)
        self.bar.setAccessibleName("Progress")
        self.bar.setTextVisible(False)
        self.cancel_button = QPushButton("Cancel", self)
        self.cancel_button.setAutoDefault(False)
        self.cancel_button.clicked.connect(self.cancel)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for part in (self.label, self.bar, self.cancel_button):
            row.addWidget(part)
        self.hide()
        jobs.changed.connect(self._follow)

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def run(self, title: str, work: Callable[[], _T], done: Callable[[_T], object]) -> None:
        """In place of any job that is still running."""
        self._jobs.drop(self._job)
        job = Job(
            title=title,
            work=work,
            done=partial(self._finish, done),
            failed=self._fail,
            cancelled=partial(self._stop, "Cancelled. Nothing was written."),
            shows_progress=False,
        )
        self.label.setText(title)
        self.bar.setRange(0, 0)
        self._hold(job)
        self._jobs.start(job)

    def cancel(self) -> None:
        if (job := self._job) and job.cancelled:
            self._jobs.drop(job)
            job.cancelled()

    def _hold(self, job: Job[Any] | None) -> None:
        self._job = job
        self.setVisible(job is not None)
        self.busy_changed.emit()

    def _finish(self, done: Callable[[_T], object], outcome: _T) -> None:
        self._hold(None)
        done(outcome)

    def _fail(self, error: UserError) -> None:
        self._stop(str(error))

    def _stop(self, reason: str) -> None:
        self._hold(None)
        self.stopped.emit(reason)

    def _follow(self) -> None:
        if self._job:
            self.bar.setMaximum(self._job.progress[1])
            self.bar.setValue(self._job.progress[0])
