"""Makes Qt 5's test functions behave as Qt 6's do, so the same tests run on both."""

import os

import pytest
import qtpy
from qtpy.QtCore import QEvent, QPointF, Qt
from qtpy.QtGui import QMouseEvent
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication


@pytest.fixture(autouse=qtpy.QT5, scope="session")
def _runtime_folder(tmp_path_factory):
    """Qt 5 warns if there is none, and a warning fails a test."""
    os.environ.setdefault("XDG_RUNTIME_DIR", str(tmp_path_factory.mktemp("runtime")))


@pytest.fixture(autouse=qtpy.QT5)
def _mouse_moves_are_events(monkeypatch):
    """Qt 5 moves the real pointer instead, which offscreen goes nowhere."""
    held = []
    press, release = QTest.mousePress, QTest.mouseRelease

    def move(widget, place):
        none = Qt.MouseButton.NoButton
        places = QPointF(place), QPointF(widget.mapToGlobal(place))
        buttons = none, held[-1] if held else none, Qt.KeyboardModifier.NoModifier
        QApplication.sendEvent(widget, QMouseEvent(QEvent.Type.MouseMove, *places, *buttons))

    def hold(widget, button, *more, **named):
        held.append(button)
        press(widget, button, *more, **named)

    def let_go(*arguments, **named):
        held.clear()
        release(*arguments, **named)

    for name, function in (("mouseMove", move), ("mousePress", hold), ("mouseRelease", let_go)):
        monkeypatch.setattr(QTest, name, function)


@pytest.fixture(autouse=qtpy.QT5)
def _activation_is_delivered(monkeypatch):
    """Qt 5 answers at once, even with a change of the active window still in the queue."""
    wait = QTest.qWaitForWindowActive

    def deliver_and_wait(*arguments):
        QApplication.processEvents()
        return wait(*arguments)

    monkeypatch.setattr(QTest, "qWaitForWindowActive", deliver_and_wait)
