"""What floats over the panes, so that nothing moves when it appears: notices, and progress."""

from time import monotonic

from qtpy.QtCore import Qt, QTimer
from qtpy.QtGui import QMouseEvent
from qtpy.QtWidgets import QFrame, QHBoxLayout, QProgressBar, QPushButton, QWidget

from hatmatrix.ui.core.commands import Command, text_of
from hatmatrix.ui.core.jobs import Jobs
from hatmatrix.ui.core.keys import spelled
from hatmatrix.ui.core.pane import plain_label

PATIENCE = 0.5
"""Seconds of work before its progress is shown."""


class _Overlay(QFrame):
    def __init__(self, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName(name)
        self.setStyleSheet(f"#{name} {{ background: #30343a; border-radius: 6px }}")
        self.label = plain_label(self, wrap=True)
        self.label.setStyleSheet("background: transparent; color: white")
        self.button = QPushButton(self)
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(12, 8, 12, 8)
        self._row.addWidget(self.label, 1)
        self._row.addWidget(self.button)
        self._tutor = parent
        self.hide()

    def text(self) -> str:
        return self.label.text()


class Notice(_Overlay):
    """A message near the foot of the tutor, perhaps with a button. A click dismisses it."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__("notice", parent)
        self._command: Command | None = None
        self.button.clicked.connect(self._run)
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.hide)

    def tell(self, text: str, command: Command | None = None) -> None:
        self._command = command
        self.label.setText(text)
        self.setAccessibleName(text)
        self.button.setVisible(command is not None)
        self.button.setText(text_of(command.title) if command else "")
        longest = max(map(self.label.fontMetrics().horizontalAdvance, text.split("\n")))
        beside = self.button.sizeHint().width() + 8 if command else 0
        width = min(min(longest + 36, 640) + beside, self._tutor.width() - 24)
        height = self.heightForWidth(width)
        left, top = (self._tutor.width() - width) // 2, self._tutor.height() - height - 40
        self.setGeometry(left, top, width, height)
        self.show()
        self.raise_()
        self._timer.start((10_000 if command else 5000) + 60 * len(text))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()

    def _run(self) -> None:
        self.hide()
        if self._command:
            self._command.run()


class JobProgress(_Overlay):
    """The progress of the oldest job, with Cancel, once it has taken a while."""

    def __init__(self, jobs: Jobs, parent: QWidget) -> None:
        super().__init__("progress", parent)
        self._jobs = jobs
        self._since: float | None = None
        self.label.setWordWrap(False)
        self.bar = QProgressBar(self)
        self.bar.setAccessibleName("Progress")
        self.bar.setTextVisible(False)
        self.bar.setFixedWidth(110)
        self._row.insertWidget(1, self.bar)
        self.button.setText("Cancel")
        self.button.setToolTip(spelled("Ctrl+."))
        self.button.clicked.connect(jobs.cancel_all)
        jobs.changed.connect(self._follow)

    def _follow(self) -> None:
        jobs = [job for job in self._jobs.running if job.shows_progress]
        if not jobs:
            self._since = None
            self.hide()
            return
        job = min(jobs, key=lambda job: job.started)
        # The wait is counted across jobs that follow one another, as a refit and its panes do.
        self._since = self._since or job.started
        if monotonic() - self._since < PATIENCE:
            return
        self.label.setText(job.title)
        self.bar.setMaximum(job.progress[1])
        self.bar.setValue(job.progress[0])
        self.resize(self.sizeHint().boundedTo(self._tutor.size()))
        self.move(self._tutor.width() - self.width() - 8, self._tutor.height() - self.height() - 4)
        self.show()
        self.raise_()
