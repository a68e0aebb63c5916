"""Shared set-up: no display is needed, nothing touches the user's folders, and seeds are fixed."""

import math
import os

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("QT_API", "pyside6")
os.environ.setdefault("PYTEST_QT_API", os.environ["QT_API"])
os.environ.setdefault("QT_FONT_DPI", "96")

pytest_plugins = ["qt5_like_qt6"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def qapp(qapp):
    """With no display, Qt 5 has 12-point type at 100 dots an inch. Layouts are tested at 9."""
    font = qapp.font()
    font.setPointSize(9)
    qapp.setFont(font)
    return qapp


@pytest.fixture(autouse=True)
def _own_folders(tmp_path_factory, monkeypatch):
    from qtpy.QtCore import QSettings

    home = tmp_path_factory.mktemp("home")
    for name in ("DATA", "STATE", "CONFIG"):
        monkeypatch.setenv(f"XDG_{name}_HOME", str(home / name.lower()))
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(home / "config"))


@pytest.fixture(autouse=True)
def _whole_turns(monkeypatch):
    """Jobs never pause unless a test asks, so no test depends on the machine's speed."""
    monkeypatch.setattr("hatmatrix.ui.core.jobs.TURN", math.inf)


@pytest.fixture
def pausing(monkeypatch):
    """Every job pauses at every checkpoint, and shows its progress at once."""
    monkeypatch.setattr("hatmatrix.ui.core.jobs.TURN", 0)
    monkeypatch.setattr("hatmatrix.ui.shell.overlays.PATIENCE", 0)
    monkeypatch.setattr("hatmatrix.ui.shell.card.VEIL_DELAY", 0)


@pytest.fixture
def tutor(qtbot):
    """The whole tutor on screen at 1366×730, showing x = 1, 2, 3, 6 and y = 2, 5, 3, 8."""
    from qtpy.QtCore import QEvent
    from qtpy.QtWidgets import QApplication

    from hatmatrix.ui import TutorWidget

    widget = TutorWidget()
    with qtbot.waitActive(widget):
        widget.show()
        widget.activateWindow()
    widget.setFocus()
    QApplication.processEvents()
    yield widget
    widget.hide()
    widget.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
