"""A last chance to copy unsaved work, when the system tells our own application to end."""

import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from qtpy.QtCore import QSocketNotifier

_ENDINGS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


@contextmanager
def before_termination(last_act: Callable[[], None]) -> Iterator[None]:
    """Inside, a signal that would end the process calls `last_act` first, and then does so.

    A signal that is ignored, as under nohup, or that a script handles itself, is left alone.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def end(number: int, frame: object) -> None:
        try:
            last_act()
        finally:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)

    ours = [number for number in _ENDINGS if signal.getsignal(number) == signal.SIG_DFL]
    for number in ours:
        signal.signal(number, end)
    try:
        with _waking_qt():
            yield
    finally:
        for number in ours:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def _waking_qt() -> Iterator[None]:
    """Python handles a signal only when Python code runs, which an idle window never does."""
    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda *_: reader.recv(64))
        before = signal.set_wakeup_fd(writer.fileno())
        try:
            yield
        finally:
            signal.set_wakeup_fd(before)
            notifier.setEnabled(False)
