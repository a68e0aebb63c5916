"""A command uses the Qt binding that is installed."""

import os
from types import SimpleNamespace

import pytest

from hatmatrix.cli import binding, main


def install(monkeypatch, *names):
    """The others have left an empty folder."""

    def find_spec(name):
        return SimpleNamespace(origin="__init__.py" if name in names else None)

    monkeypatch.setattr(binding, "find_spec", find_spec)


@pytest.mark.parametrize(
    ("installed", "asked", "chosen"),
    [
        (["PyQt5"], "", "pyqt5"),
        (["PyQt5"], "pyside6", "pyqt5"),
        (["PyQt5", "PySide6"], "", "pyside6"),
        (["PyQt5", "PySide6"], "pyqt5", "pyqt5"),
        (["PySide6"], "pyqt", "pyside6"),
    ],
)
def test_the_choice(monkeypatch, installed, asked, chosen):
    install(monkeypatch, *installed)
    monkeypatch.setenv("QT_API", asked)
    binding.choose_binding()
    assert os.environ["QT_API"] == chosen


def test_with_none_it_says_what_to_install(monkeypatch, capsys):
    install(monkeypatch)
    assert main([]) == 2
    assert "pip install PySide6-Essentials" in capsys.readouterr().err
