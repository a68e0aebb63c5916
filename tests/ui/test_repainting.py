"""Only what an edit changes is painted again, and the screen is still just as a fresh one."""

import random

import pytest
from driving import finish_jobs, grid, pane, press, show, type_text
from qtpy.QtCore import QEvent, QObject
from qtpy.QtGui import QImage, QRegion
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication

from hatmatrix.document import edits
from hatmatrix.files import load_example
from hatmatrix.files.examples import OPENING
from hatmatrix.notation import Course
from hatmatrix.ui import TutorWidget
from hatmatrix.ui.plotting.plot import Plot


def settle(tutor):
    finish_jobs(tutor)
    for _ in range(3):
        QApplication.processEvents()


def pixels(pixmap):
    return pixmap.toImage().convertToFormat(QImage.Format.Format_RGB32)


def on_screen(widget):
    """What has been painted so far, with no new painting."""
    window = widget.window()
    corner = widget.mapTo(window, widget.rect().topLeft())
    area = corner.x(), corner.y(), widget.width(), widget.height()
    return pixels(QApplication.primaryScreen().grabWindow(window.winId(), *area))


def columns(rows, chance):
    return {name: [str(chance.randint(0, 20)) for _ in range(rows)] for name in ("x", "y")}


def change(tutor, chance):
    """An edit that may move the axes, break a line, widen a column or leave a row out."""
    workspace, table = tutor.workspace, tutor.workspace.document.table
    row, column = chance.randrange(min(table.row_count, 9)), chance.randrange(len(table.names))
    small = str(chance.randint(0, 20))
    text = chance.choice([small] * 6 + ["2/3", "-1.25", "123456", "", "oops"])
    if chance.random() < 0.25:
        workspace.set_view(selected=chance.choice([row, None]))
    else:
        workspace.edit(edits.set_cell, row, column, text)
    settle(tutor)


@pytest.fixture
def window(tutor):
    """Wholly on the screen, where it can be read back."""
    tutor.window().resize(
        tutor.window().size().boundedTo(QApplication.primaryScreen().size() * 0.98)
    )
    tutor.window().move(0, 0)
    settle(tutor)
    return tutor


@pytest.mark.parametrize("rows", [None, 6, 40, 700])
def test_what_is_on_the_screen_is_what_a_whole_painting_gives(window, rows):
    chance = random.Random(rows or 0)
    window.set_data(columns(rows, chance) if rows else load_example(OPENING[Course.LINEAR_ALGEBRA]))
    window.workspace.set_view(selected=1)
    settle(window)
    for step in range(16):
        change(window, chance)
        assert on_screen(window) == pixels(window.grab()), step


def test_typing_scrolling_and_pointing_leave_nothing_behind(window):
    window.set_data(columns(5, random.Random(1)))
    pane(window, "derivation").unfold_all()
    page, hat = pane(window, "derivation").page, pane(window, "hat_matrix").page
    grid(window).setFocus()
    spots = [box.center().toPoint() for _, box in hat.visible_spots()]
    for step, action in enumerate(
        [
            lambda: type_text("1234\n"),
            lambda: page.verticalScrollBar().setValue(130),
            lambda: (type_text("7"), press("Escape")),
            lambda: QTest.mouseMove(hat.viewport(), spots[2]),
            lambda: QTest.mouseMove(hat.viewport(), spots[-1]),
            lambda: press("Ctrl+Z"),
            lambda: window.workspace.set_view(decimals=True),
            pane(window, "derivation").fold_all,
        ]
    ):
        action()
        settle(window)
        assert on_screen(window) == pixels(window.grab()), step


@pytest.mark.parametrize("rows", [5, 40])
def test_what_is_kept_between_edits_is_what_a_new_window_makes(tutor, qtbot, rows):
    window, chance = tutor, random.Random(rows)
    window.set_data(columns(rows, chance))
    for _ in range(12):
        change(window, chance)
    fresh = TutorWidget()
    qtbot.addWidget(fresh)
    fresh.show()
    fresh.set_data(window.workspace.document)
    fresh.workspace.set_view(selected=window.workspace.view.selected)
    settle(fresh)
    for name in ("derivation", "hat_matrix"):
        assert pixels(pane(window, name).page.grab()) == pixels(pane(fresh, name).page.grab())
    # The axes stay where they were for as long as they can, so the new plot is given them.
    used, new = pane(window, "fit_plot").plot, Plot()
    qtbot.addWidget(new)
    new.resize(used.size())
    new.show()
    new.show_picture(used.picture, window.workspace.theme)
    used.forget_layout()
    used.arrange()
    assert pixels(used.grab()) == pixels(new.grab())


class Painted(QObject):
    """The part of a widget that has been painted since this was made."""

    def __init__(self, widget):
        super().__init__(widget)
        self.region = QRegion()
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.region = self.region.united(event.region())
        return False


def test_an_edit_to_y_leaves_x_and_the_general_formulas_unpainted(window):
    window.set_data({"x": [1, 2, 3, 5, 8], "y": [2, 3, 5, 4, 9]})
    page, cells = show(window, "derivation").page, grid(window)
    settle(window)
    on_page, on_grid = Painted(page.viewport()), Painted(cells.viewport())
    window.workspace.edit(edits.set_cell, 2, 1, "6")
    settle(window)
    x, y = (cells.visualRect(cells.model().index(2, k)) for k in (1, 2))
    assert on_grid.region.intersects(y) and not on_grid.region.intersects(x)
    model = page.tops()[1][1]
    assert not on_page.region.isEmpty() and on_page.region.boundingRect().top() > model + 20
