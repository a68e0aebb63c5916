"""The tutor as a guest in someone else's window."""

import gc
import json
import os
import re
import subprocess
import sys
import weakref
from fractions import Fraction
from pathlib import Path

import pytest
from driving import choose, click_cell, column, every_pane, grid, pane, press, show, type_text
from qtpy.QtCore import QEvent, QObject, Qt
from qtpy.QtGui import QAction, QColor, QKeySequence, QPalette
from qtpy.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDockWidget,
    QLineEdit,
    QMainWindow,
)

from hatmatrix.ui import TutorWidget
from hatmatrix.ui.mathview.page import Page

OTHER = {"a": [1, 2, 4, 5, 7], "b": [3, 1, 4, 1, 5]}


def delete(widget):
    widget.hide()
    widget.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def python(code):
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, env=os.environ)
    assert done.returncode == 0, done.stderr
    return done.stdout


class Host(QMainWindow):
    """An editor with shortcuts of its own, as an IDE has."""

    def __init__(self):
        super().__init__()
        self.editor = QLineEdit(self)
        self.editor.setReadOnly(True)
        self.setCentralWidget(self.editor)
        self.ran = []
        for keys in ("Ctrl+D", "Ctrl+Z", "F9"):
            action = QAction(keys, self)
            action.setShortcut(QKeySequence(keys))
            action.triggered.connect(self._record)
            self.addAction(action)
        self.resize(1366, 730)

    def dock(self):
        dock = QDockWidget(self)
        dock.setWidget(TutorWidget(dock))
        self.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, dock)
        dock.show()
        self.widen(dock.widget(), 420)
        return dock.widget()

    def widen(self, tutor, width):
        QApplication.processEvents()
        self.resizeDocks([tutor.parentWidget()], [width], Qt.Orientation.Horizontal)
        QApplication.processEvents()

    def _record(self):
        self.ran.append(self.sender().text())


@pytest.fixture
def host(qtbot):
    window = Host()
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    yield window
    delete(window)


def test_presenting_in_a_narrow_dock_under_a_style_sheet(host):
    host.setStyleSheet("QWidget { color: black }")
    tutor = host.dock()
    host.widen(tutor, 680)
    size = grid(tutor).font().pointSizeF()
    choose(tutor, "Teach", "Present")
    assert pane(tutor, "fit_plot").isVisible()
    assert grid(tutor).font().pointSizeF() == pytest.approx(1.3 * size)
    tutor.viewing.present()
    assert grid(tutor).font().pointSizeF() == size


def test_a_row_that_is_left_out_stays_in_view_above_the_notice(host):
    tutor = host.dock()
    tutor.set_data({"x": list(range(60)), "y": [k % 7 for k in range(60)]})
    tutor.workspace.set_view(selected=40)
    choose(tutor, "Edit", "Use this row")
    QApplication.processEvents()
    view = grid(tutor)
    assert tutor.workspace.fit.n == 59
    assert view.viewport().rect().contains(view.visualRect(view.currentIndex()).center())


def test_the_example_in_the_manual_runs():
    page = (Path(__file__).parents[2] / "docs" / "plugins.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(from qtpy.*?)```", page, re.DOTALL)[1]
    assert len(list(filter(None, example.splitlines()))) == 10
    closing = "tutor.settled.connect(application.quit)\napplication.exec()"
    printed = python(example.replace("application.exec()", closing))
    assert printed == "[Fraction(9, 7), Fraction(15, 14)]\n"


GLOBALS = """
import gc, json, locale, os, signal, sys, threading, warnings
from qtpy.QtCore import QLocale
from qtpy.QtWidgets import QApplication, QToolTip

app = QApplication([])
import flint, numpy, pyqtgraph, sympy

def state():
    return {name: repr(value) for name, value in dict(
        style=(app.style().objectName(), app.styleSheet()), palette=app.palette().cacheKey(),
        fonts=(app.font().toString(), QToolTip.font().toString()), icon=app.windowIcon().isNull(),
        names=(app.applicationName(), app.organizationName(), app.objectName()),
        quitting=app.quitOnLastWindowClosed(), cursor=app.overrideCursor(),
        locale=(QLocale().name(), locale.setlocale(locale.LC_ALL)), folder=os.getcwd(),
        hooks=(sys.excepthook, sys.displayhook, sys.stdout, signal.getsignal(signal.SIGINT)),
        limits=(sys.getrecursionlimit(), sys.get_int_max_str_digits()), path=sys.path,
        collector=(gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()),
        threads=threading.active_count(), environment=dict(os.environ), warnings=warnings.filters,
        plots=pyqtgraph.CONFIG_OPTIONS, numpy=(numpy.geterr(), numpy.get_printoptions()),
        precision=flint.ctx.prec,
    ).items()}

before = state()
from hatmatrix.ui import TutorWidget
tutor = TutorWidget()
tutor.show()
tutor.set_data({"x": [1, 2, 3, 5], "y": [2, 5, 3, 9]}, "y ~ log(x)")
for name in tutor.arrangement.places:
    tutor.arrangement.bring_forward(name)
    app.processEvents()
print(json.dumps([before, state()]))
"""


def test_nothing_global_changes():
    before, after = json.loads(python(GLOBALS))
    assert after == before


def test_shortcuts_go_to_whoever_has_the_focus(host):
    tutor = host.dock()
    host.editor.setFocus()
    press("Ctrl+D")
    assert host.ran == ["Ctrl+D"] and not tutor.workspace.view.decimals
    click_cell(tutor, 0, "y")
    type_text("7\n")
    press("Ctrl+D", "Ctrl+Z", "Ctrl+Z", "F9")
    assert tutor.workspace.view.decimals
    assert column(tutor, "y") == ["2", "5", "3", "8"]
    assert host.ran == ["Ctrl+D", "F9"]


def test_no_shortcut_reaches_outside_the_tutor(host):
    tutor = host.dock()
    panes = list(every_pane(tutor))
    reaching = [
        action.text()
        for action in tutor.findChildren(QAction)
        if action.shortcuts()
        and action.shortcutContext()
        in (Qt.ShortcutContext.WindowShortcut, Qt.ShortcutContext.ApplicationShortcut)
    ]
    mnemonics = [a.text() for a in tutor.menu_bar.actions() if "&" in a.text()]
    assert panes and not reaching and not mnemonics


def test_it_follows_the_palette_there_and_back(host):
    tutor = host.dock()
    page = pane(tutor, "derivation").findChild(Page)
    light, dark = host.palette(), QPalette(QColor("#303030"))
    dark.setColor(QPalette.ColorRole.Base, QColor("#101820"))
    for palette, paper, is_dark in ((dark, "#101820", True), (light, "#ffffff", False)):
        host.setPalette(palette)
        QApplication.processEvents()
        image = page.viewport().grab().toImage()
        places = [(x, y) for x in range(image.width()) for y in range(60)]
        shades = [image.pixelColor(*place).lightness() for place in places]
        assert image.pixelColor(0, 0).name() == paper
        assert max(shades) > 180 if is_dark else min(shades) < 80


def test_a_narrow_dock_has_one_column_and_a_wide_one_three(host):
    tutor = host.dock()
    assert tutor.width() == 420
    for shown in every_pane(tutor):
        # In Practise the path has the grid's place.
        assert shown.isVisible() and (grid(tutor).isVisible() or tutor.activity == "practise")
        assert 380 < shown.width() <= tutor.width() == 420
    host.widen(tutor, 1250)
    names = ("derivation", "fit_plot", "projection_plot", "hat_matrix", "data_grid")
    for name in names[:-1]:
        show(tutor, name)
    assert all(pane(tutor, name).isVisible() for name in names)


def test_two_tutors_share_nothing(host):
    first, second = host.dock(), host.dock()
    click_cell(first, 1, "y")
    type_text("9\n")
    press("Ctrl+D")
    assert column(first, "y") == ["2", "9", "3", "8"]
    assert column(second, "y") == ["2", "5", "3", "8"]
    assert second.workspace.view == type(second.workspace.view)(theme=second.workspace.theme)
    assert not second.filing.unsaved
    second.set_data(OTHER)
    delete(second.parentWidget())
    choose(first, "Edit", "Undo")
    assert first.fit.beta == [Fraction(9, 7), Fraction(15, 14)]


def use_and_delete(host):
    tutor = host.dock()
    tutor.set_data(OTHER)
    host.widen(tutor, 1250)
    click_cell(tutor, 0, "b")
    type_text("7\n")
    assert list(every_pane(tutor))
    workspace = tutor.workspace
    parts = [tutor, workspace, workspace.snapshot, workspace.fit, workspace.engine]
    references = list(map(weakref.ref, [*parts, workspace.document, workspace.context]))
    delete(tutor.parentWidget())
    return references


def census():
    # Qt lets go of a connection's Python side only once the objects before it have gone.
    for _ in range(3):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
    wrappers = sum(issubclass(type(item), QObject) for item in gc.get_objects())
    return len(QApplication.allWidgets()), wrappers


def test_a_deleted_tutor_leaves_nothing_behind(host):
    references = use_and_delete(host)
    before = census()
    for _ in range(2):
        references += use_and_delete(host)
    assert census() == before
    assert [type(alive).__name__ for ref in references if (alive := ref()) is not None] == []


def test_no_button_claims_an_alt_key_from_the_host(tutor):
    assert list(every_pane(tutor))
    buttons = tutor.findChildren(QAbstractButton)
    assert [button.text() for button in buttons if not button.shortcut().isEmpty()] == []
