"""What differs on macOS: its keys, how they are written, and files that arrive as events."""

import re
import subprocess
import sys

import pytest
import qtpy
from driving import column, every_pane, grid, press, show
from qtpy.QtWidgets import QLabel, QWidget

from hatmatrix.files import load_example, save
from hatmatrix.ui.core.keys import spelled
from hatmatrix.ui.shell.manual import Manual

OF_OTHER_SYSTEMS = re.compile(r"\bCtrl\b|\b(Alt|Shift)\+|\bF11\b")
TAKEN_BY_MACOS = {
    *("Ctrl+H", "Ctrl+M", "Ctrl+Space", "Ctrl+Tab", "Ctrl+`", "Ctrl+Shift+Q", "F11"),
    *("Ctrl+Alt+H", "Ctrl+Alt+M", "Ctrl+Alt+D", "Meta+Ctrl+Q", "Meta+Ctrl+D"),
}


@pytest.fixture
def mac(monkeypatch, request):
    monkeypatch.setattr("hatmatrix.ui.core.keys.ON_MAC", True)
    return request.getfixturevalue("tutor")


def shortcuts(tutor):
    actions = tutor.menu_bar.with_shortcuts
    return {keys.toString() for action in actions for keys in action.shortcuts()}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Save as (Ctrl+Shift+S)", "Save as (⇧⌘S)"),
        ("Ctrl++, Ctrl+- or **Cancel** (Ctrl+.).", "⌘+, ⌘- or **Cancel** (⌘.)."),
        ("Ctrl+M, Alt+Right, Alt+Up and F11", "⌃⌘M, ⌥⌘→, ⌥↑ and ⌃⌘F"),
        ("Ctrl+click, or add Ctrl. Shift+Enter", "⌘-click, or add ⌘. ⇧↩"),
        ("Shift the line by x+1", "Shift the line by x+1"),
    ],
)
def test_spelling(monkeypatch, text, expected):
    for on_mac in (False, True):
        monkeypatch.setattr("hatmatrix.ui.core.keys.ON_MAC", on_mac)
        assert spelled(text) == (expected if on_mac else text)


def test_no_tip_label_or_page_of_the_manual_names_the_keys_of_another_system(mac):
    texts = []
    for _ in every_pane(mac):
        texts += [widget.toolTip() for widget in mac.findChildren(QWidget)]
        texts += [label.text() for label in mac.findChildren(QLabel)]
    press("F1")
    manual = mac.findChild(Manual)
    for row in manual.rows.values():
        manual.contents.setCurrentRow(row)
        texts += manual.text.toPlainText().splitlines()
    assert {text for text in texts if OF_OTHER_SYSTEMS.search(text)} == set()
    assert "⇧⌘S" in texts


def test_keys_that_macos_takes_or_types_with_are_moved(mac):
    assert not shortcuts(mac) & TAKEN_BY_MACOS
    assert not [keys for keys in shortcuts(mac) if keys.startswith("Alt+")]
    press("Alt+Space")
    assert len(grid(mac).selectionModel().selectedColumns()) == 1
    press("Ctrl+Alt+2")
    assert mac.activity == "calculate"


def test_no_shortcut_is_one_that_linux_input_methods_take(tutor):
    assert not shortcuts(tutor) & {"Ctrl+Shift+U", "Ctrl+Space", "Ctrl+;"}


def test_a_point_is_added_without_an_insert_key(tutor):
    show(tutor, "fit_plot").plot.setFocus()
    press("Shift+Return")
    assert len(column(tutor, "x")) == 5


FINDER = """
import sys
from qtpy.QtCore import QTimer
from qtpy.QtGui import QFileOpenEvent
from hatmatrix.ui.shell.application import open_window, own_application

def titles():
    windows = filter(lambda widget: widget.isVisible(), application.topLevelWidgets())
    return sorted(window.windowTitle().split()[0] for window in windows)

def look():
    if "second" in titles():
        print(*titles())
        application.exit(0)

application = own_application()
for name in (sys.argv[1], "first.hatmatrix", "second.hatmatrix"):
    application.sendEvent(application, QFileOpenEvent(name))
timer = QTimer(timeout=look)
timer.start(20)
open_window(None)
"""


@pytest.mark.skipif(not qtpy.PYSIDE6, reason="PyQt cannot make such an event")
def test_each_file_that_macos_sends_gets_a_window_unless_it_was_an_argument(tmp_path):
    for name in ("argument", "first", "second"):
        save(load_example("mean"), tmp_path / f"{name}.hatmatrix")
    command = [sys.executable, "-c", FINDER, "argument.hatmatrix"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.stdout.split() == ["first", "second"], done.stderr
