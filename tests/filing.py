"""A user who answers dialogs, and windows that keep their copies in a folder of the test's."""

import os
import subprocess
import sys

import pytest
from driving import pane
from qtpy.QtCore import QObject, QTimer
from qtpy.QtWidgets import QApplication, QFileDialog, QMessageBox

from hatmatrix.files import load, load_example
from hatmatrix.ui.shell.application import open_window


class User(QObject):
    """Answers each modal dialog in turn: with the label of a button, or with a function."""

    def __init__(self):
        super().__init__()
        self.answers, self.read = [], []
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._look)
        self._timer.start(0)

    def _look(self):
        dialog = QApplication.activeModalWidget()
        if dialog is None or dialog.property("answered"):
            return
        dialog.setProperty("answered", True)
        answer = self.answers.pop(0) if self.answers else None
        if isinstance(dialog, QMessageBox):
            self.read.append(dialog.text())
        if callable(answer):
            answer(dialog)
        elif answer:
            next(b for b in dialog.buttons() if b.text().replace("&", "") == answer).click()
        else:
            dialog.reject()
            raise AssertionError(f"An unexpected dialog: {self.read[-1:]}")


@pytest.fixture
def user(qapp):
    user = User()
    yield user
    user._timer.stop()
    assert not user.answers


@pytest.fixture
def state(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_state_path", lambda *_, **__: tmp_path / "state")
    return tmp_path / "state"


@pytest.fixture
def start(qtbot, user, state):
    tutors = []

    def start():
        tutors.append(open_window(None))
        qtbot.wait(1)
        return tutors[-1]

    yield start
    for tutor in tutors:
        tutor.filing.adopt(load(load_example("outlier")))
        tutor.window().close()


@pytest.fixture
def tutor(start):
    return start()


@pytest.fixture
def choose(monkeypatch):
    """The system's own file dialogs cannot be driven."""

    def choose(path):
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))

    return choose


def menu_item(menu, title):
    menu.aboutToShow.emit()
    return next(action for action in menu.actions() if action.text().startswith(title))


def click(tutor, title, menu="File"):
    menu_item(tutor.menu_bar.menus[menu], title).trigger()


def type_x(qtbot, tutor, text, enter=True):
    grid = pane(tutor, "data_pane").grid
    grid.go_to_typed(0, 0)
    grid.edit(grid.currentIndex())
    editor = grid.indexWidget(grid.currentIndex())
    editor.selectAll()
    qtbot.keyClicks(editor, text)
    if enter:
        grid.finish_editing()


def first_x(tutor):
    return tutor.workspace.document.table.cell(0, 0)


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def child(state, *lines):
    """The application in a process of its own, running `lines` once its window is up."""
    script = "\n".join(
        [
            "import pathlib, platformdirs, sys",
            "platformdirs.user_state_path = lambda *_, **__: pathlib.Path(sys.argv[1])",
            "from hatmatrix.ui.shell.application import QApplication, QTimer, open_window",
            "from hatmatrix.document import edits",
            "from hatmatrix.ui.core import jobs; jobs.TURN = float('inf')",
            "def run(filing):",
            "    workspace = filing.parent().workspace",
            *(f"    {line}" for line in lines),
            "open_window(run)",
        ]
    )
    return subprocess.Popen(
        [sys.executable, "-u", "-c", script, state],
        env={**os.environ, "QT_QPA_PLATFORM": "offscreen"},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        encoding="utf-8",
        errors="replace",
    )
