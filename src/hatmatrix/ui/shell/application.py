"""Opening the window, from the command or from Python."""

import os
import sys
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import TracebackType

from qtpy.QtCore import QEvent, QObject, QThread, QTimer
from qtpy.QtGui import QFileOpenEvent
from qtpy.QtWidgets import QApplication

from hatmatrix.errors import UserError
from hatmatrix.files import Loaded
from hatmatrix.files.recent import remember
from hatmatrix.ui.filing.filing import Filing
from hatmatrix.ui.filing.offering import RecoveryOffers
from hatmatrix.ui.filing.recovery import Abandoned
from hatmatrix.ui.filing.termination import before_termination
from hatmatrix.ui.shell.tutor import TutorWidget
from hatmatrix.ui.shell.window import MainWindow
from hatmatrix.ui.widgets.messages import warn

_NAME = "hatmatrix"
_SORRY = "Something went wrong inside Hat Matrix. It is not your fault."
_KEPT = "Your data is still here, and you can save it."
_windows: list[MainWindow] = []
"""A window with no parent lives only as long as Python refers to it."""


def open_window(source: Loaded | Callable[[Filing], object] | None) -> TutorWidget:
    """Blocks until the window closes, unless someone else runs the event loop.

    A function is called once the window is showing, to open a file with its dialogs.
    """
    application = QApplication.instance() or own_application()
    window = _new_window()
    if isinstance(source, Loaded):
        window.tutor.show_loaded(source)
        if source.path:
            remember(source.path)
    window.show()
    start = _Start(window, source)
    QTimer.singleShot(0, start.run)
    if application.objectName() == _NAME and not _loop_is_run_for_us():
        hook, sys.excepthook = sys.excepthook, _Apology(window).report
        try:
            with before_termination(_copy_unsaved_work):
                interrupted = application.exec()
        finally:
            sys.excepthook = hook
        if interrupted:
            raise KeyboardInterrupt
    return window.tutor


def lacks_display() -> bool:
    """If so, Qt would abort the whole process as it starts."""
    variables = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform == "linux" and not any(map(os.getenv, variables))


@cache
def own_application() -> QApplication:
    """Kept for good: PyQt5 destroys every window along with its last reference."""
    if lacks_display():
        raise UserError("The window cannot open, because there is no display here.")
    application = _Application()
    application.setObjectName(_NAME)
    # Wayland takes a window's icon and name from the menu entry.
    application.setDesktopFileName(_NAME)
    return application


def _loop_is_run_for_us() -> bool:
    """After `%gui qt`, IPython runs it whenever the prompt is waiting."""
    ipython = sys.modules.get("IPython")
    loop = getattr(ipython and ipython.get_ipython(), "active_eventloop", None) or ""
    return loop.startswith("qt") or QThread.currentThread().loopLevel() > 0


def _new_window() -> MainWindow:
    window = MainWindow()
    window.tutor.filing.guard_against_crashes()
    _windows[:] = [*filter(MainWindow.isVisible, _windows), window]
    return window


def _copy_unsaved_work() -> None:
    for window in _windows:
        window.tutor.filing.save_state.update_copy()


def _free_window(window: MainWindow | None) -> MainWindow:
    """This one if no work in it would be displaced, or else a new one."""
    return window if window and window.tutor.filing.save_state.is_idle else _new_window()


class _Application(QApplication):
    """Ours also opens the files that macOS sends as events, as when one is dropped on the Dock."""

    def __init__(self) -> None:
        super().__init__([_NAME])
        self._waiting: list[Path] = []
        # macOS also sends one for each file on the command line, even the script that Python runs.
        self._named_at_launch = {Path(argument).absolute() for argument in sys.orig_argv}

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QFileOpenEvent) and event.file()):
            return super().event(event)
        path = Path(event.file()).absolute()
        if path in self._named_at_launch:
            self._named_at_launch.remove(path)
        else:
            self._waiting.append(path)
            QTimer.singleShot(0, self._open_next)
        return True

    def _open_next(self) -> None:
        """One at a time, so that each finds the window of the one before in use."""
        if self.activeModalWidget() or any(w.tutor.workspace.jobs.running for w in _windows):
            QTimer.singleShot(100, self._open_next)
            return
        window = _free_window(next(filter(MainWindow.isVisible, reversed(_windows)), None))
        window.show()
        window.tutor.filing.open_file(self._waiting.pop(0))


class _Start(QObject):
    """What needs a window to ask in: opening a file, and offering work back after a crash."""

    def __init__(self, window: MainWindow, source: object) -> None:
        super().__init__(window)
        self._window, self._source = window, source

    def run(self) -> None:
        if callable(self._source):
            self._source(self._window.tutor.filing)
        RecoveryOffers(self._window, self._restore).start()

    def _restore(self, abandoned: Abandoned) -> None:
        window = _free_window(self._window)
        window.tutor.filing.restore(abandoned)
        window.show()


class _Apology(QObject):
    """Shows an exception that nothing caught. The document is immutable, so it is still whole."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._reported: list[str] = []
        self._is_showing = False
        self._quiet = QTimer(self)
        self._quiet.setSingleShot(True)

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        _copy_unsaved_work()
        if isinstance(error, KeyboardInterrupt):
            QApplication.exit(1)
            return
        sys.__excepthook__(kind, error, trace)
        details = "".join(traceback.format_exception(error))
        if self._is_showing:
            return
        if details not in self._reported:
            self._reported.append(details)
            self._is_showing = True
            QTimer.singleShot(0, self._show)
        elif not self._quiet.isActive():
            # A fault in painting comes back whenever a message goes away, so repeats are muted.
            self._quiet.start(10_000)
            self._window.tutor.workspace.noticed.emit(f"{_SORRY} {_KEPT}")

    def _show(self) -> None:
        warn(QApplication.activeWindow() or self._window, _SORRY, _KEPT, self._reported[-1])
        self._is_showing = False
