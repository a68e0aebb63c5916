"""The tutor from scripts, prompts and notebooks."""

import os
import subprocess
import sys

import pytest

import hatmatrix

DATA = {"x": [1, 2, 3, 6], "y": [2, 5, 3, 8]}
PRELUDE = f"""
import sys, types, hatmatrix
from qtpy.QtCore import QTimer
from hatmatrix.ui.shell.window import MainWindow

def close_at_once(window, event):
    QTimer.singleShot(0, window.close)

MainWindow.showEvent = close_at_once
data = {DATA}
"""


def script(code, **variables):
    command, environment = [sys.executable, "-c", code], os.environ | variables
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, env=environment)
    assert done.returncode == 0, done.stderr
    return done.stdout.split("\n")[:-1]


def test_a_script_waits_for_each_window_until_ipython_runs_the_event_loop():
    code = """
first, second = hatmatrix.show(data), hatmatrix.show(data, "y ~ 1")
print(second.isVisible(), *first.fit.beta, *second.fit.beta)
shell = types.SimpleNamespace(active_eventloop="qt6")
sys.modules["IPython"] = types.SimpleNamespace(get_ipython=lambda: shell)
print(hatmatrix.show(data).isVisible())
"""
    assert script(PRELUDE + code) == ["False 9/7 15/14 9/2", "True"]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can lack a display")
def test_without_a_display_a_notebook_gets_an_error_and_keeps_its_kernel():
    code = "import hatmatrix\ntry: hatmatrix.show()\nexcept hatmatrix.UserError as e: print(e)"
    (message,) = script(code, DISPLAY="", WAYLAND_DISPLAY="", QT_QPA_PLATFORM="")
    assert "no display" in message


def test_a_notebook_shows_the_solution_as_mathematics():
    latex = hatmatrix.fit(DATA)._repr_latex_()
    assert r"\frac{1}{14} \begin{bmatrix} 18 \\ 15 \end{bmatrix}" in latex
    assert r"\frac{1}{14} \begin{bmatrix} -5 \\ 22 \\ -21 \\ 4 \end{bmatrix}" in latex


def test_dependent_columns_are_shown_without_an_inverse():
    shown = hatmatrix.fit({**DATA, "z": [2, 4, 6, 12]})._repr_markdown_()
    assert "^{- 1}" not in shown and "z gets no coefficient" in shown


def test_a_name_stays_inside_the_block_of_plain_text():
    result = hatmatrix.fit({"g": ["1 a", "z```<b>$"] * 2, "y": DATA["y"]}, "y ~ g")
    mathematics, summary, rest = result._repr_markdown_().split("````")
    assert "<b>" not in mathematics and summary.strip() == repr(result) and not rest


def test_a_damaged_document_that_is_double_clicked_is_explained_in_the_window(tmp_path):
    (path := tmp_path / "week 1.hatmatrix").write_text("{")
    code = f"""
from qtpy.QtWidgets import QApplication, QMessageBox
from hatmatrix.cli import main

QMessageBox.exec = lambda box: (print(box.text()), QApplication.exit(0))
main(["--ask", {str(path)!r}])
"""
    assert "week 1.hatmatrix" in script(code)[0]
