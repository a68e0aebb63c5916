"""At the projector: each pane comes in whole, and none tells β̂ before the lesson does."""

import pytest
from driving import finish_jobs, grid, headers, page_text, pane, press, show
from qtpy.QtWidgets import QApplication

from hatmatrix.document.calculator import append_lines
from hatmatrix.files import load_example


@pytest.mark.parametrize("width", [1024, 1366])
def test_a_picture_that_replaces_the_data_gets_its_share(tutor, width):
    tutor.resize(width, 768)
    tutor.workspace.start(load_example("duke-forest"))
    press("F5", "1", "2", "5")
    assert pane(tutor, "projection_plot").width() > 0.38 * width


def test_the_data_are_whole_in_each_activity(tutor):
    tutor.resize(1024, 768)
    press("F5", "1", "Alt+3")
    assert grid(tutor).horizontalScrollBar().maximum() == 0


def test_the_newest_step_stays_in_view_when_a_pane_comes_in(tutor):
    tutor.resize(1024, 768)
    tutor.workspace.start(load_example("duke-forest"))
    press("F5", "4", *["PgDown"] * 7, "1")
    bar = pane(tutor, "derivation").page.verticalScrollBar()
    assert bar.value() == bar.maximum() > 0


def test_the_opening_notice_goes_with_the_first_step(tutor):
    press("F5")
    assert pane(tutor, "notice").isVisible()
    press("PgDown")
    assert not pane(tutor, "notice").isVisible()


def test_other_activities_wait_for_the_lesson(tutor):
    tutor.workspace.edit(append_lines, ["X'X", "u = inv(X'X)X'y", "2u"])
    press("F5", "Alt+2")
    finish_jobs(tutor)
    text = page_text(tutor, pane(tutor, "calculator").sheet)
    assert "[4, 12; 12, 50]" in text and "/7" not in text
    assert show(tutor, "summary").view.toPlainText() == "This comes later in the lesson."
    press("F5")
    assert "9/7" in show(tutor, "summary").view.toPlainText()


def test_presenting_from_another_activity_holds_nothing_back(tutor):
    press("Alt+3", "F5")
    assert "9/7" in pane(tutor, "summary").view.toPlainText()


def test_a_dock_offers_problems_under_the_data(tutor):
    tutor.resize(680, 500)
    QApplication.processEvents()
    tutor.activity = "practise"
    assert pane(tutor, "practice").isVisible() and pane(tutor, "check_my_work").isVisible()


def test_the_data_stay_whole_when_the_lesson_fills_in_their_results(tutor, qtbot):
    tutor.resize(1024, 768)
    tutor.workspace.start(load_example("duke-forest"))
    press("F5", "1")
    with qtbot.waitSignal(tutor.settled):
        pane(tutor, "derivation").show_outline()
    QApplication.processEvents()
    assert not tutor.workspace.view.withheld
    view, last = grid(tutor), headers(tutor).index("leverage")
    assert view.columnViewportPosition(last) + view.columnWidth(last) <= view.viewport().width()
