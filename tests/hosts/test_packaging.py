"""What an installed copy needs. The checks in tests/checks build and run real ones."""

from pathlib import Path

import pytest
import qtpy  # noqa: F401 (it picks its binding before the command asks for PySide6)

from hatmatrix.cli import main

ROOT = Path(__file__).parents[2]


@pytest.fixture
def self_test(qapp, monkeypatch, capsys):
    monkeypatch.setenv("QT_API", "pyside6")
    return lambda: (main(["--self-test"]), "".join(capsys.readouterr()))


def test_the_self_test_passes(self_test):
    status, report = self_test()
    assert status == 0 and "drew the Projection pane" in report


def test_the_self_test_fails_on_a_blank_plot(self_test, monkeypatch):
    monkeypatch.setattr("hatmatrix.ui.plotting.plot.Plot.show_picture", lambda *_: None)
    status, report = self_test()
    assert status == 1 and "The Fit pane is blank" in report


def test_the_self_test_fails_on_an_exception_that_qt_swallows(self_test, monkeypatch):
    def broken(pane):
        if pane.workspace.fit.n > 4:
            raise OSError("a damaged file")

    monkeypatch.setattr("hatmatrix.ui.shell.status.StatusLine.redraw", broken)
    status, report = self_test()
    assert status == 1 and "a damaged file" in report
