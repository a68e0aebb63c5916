"""Zooming, panning, turning and dragging, by the mouse and by the keys."""

import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from driving import LEFT, NO_KEYS, click_cell, column, drag, pane, press, show, type_text
from plotting import double_click, marks, pick_from, wheel
from qtpy.QtCore import QEvent, QPointF, Qt
from qtpy.QtGui import QColor, QMouseEvent
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QAbstractButton, QApplication, QToolTip

from hatmatrix.document.calculator import append_lines
from hatmatrix.plotdata.marks import Arrow, Colour, Curve, Points, Shades

SHIFT = Qt.KeyboardModifier.ShiftModifier
DOZEN = {"x": [k * k % 13 for k in range(12)], "y": [k % 5 for k in range(12)]}


def ranges(plot):
    return np.array([plot.canvas.x_range, plot.canvas.y_range])


def shift_drag(plot, start, end):
    QTest.mousePress(plot.viewport(), LEFT, SHIFT, start.toPoint())
    move = QMouseEvent(QEvent.Type.MouseMove, end, end, Qt.MouseButton.NoButton, LEFT, SHIFT)
    QApplication.sendEvent(plot.viewport(), move)
    QTest.mouseRelease(plot.viewport(), LEFT, SHIFT, end.toPoint())


def pixel_of(projection, *entries):
    return projection.plot.canvas.point(*projection.turntable.camera.place([*entries, 0][:3]))


def test_every_plot_zooms_pans_and_comes_back_without_changing_anything(tutor):
    tutor.set_data(DOZEN)
    for name in (
        "fit_plot",
        "projection_plot",
        "hat_matrix",
        "bowl_plot",
        "residual_plot",
        "vectors_plot",
    ):
        plot = show(tutor, name).plot
        whole, pixel = ranges(plot), plot.canvas.rect.center() + QPointF(31, -22)
        under = plot.canvas.place(pixel)
        wheel(plot, pixel, 3)
        assert np.ptp(ranges(plot), axis=1) == pytest.approx(
            np.ptp(whole, axis=1) / 1.25**3, rel=0.08
        )
        assert (plot.canvas.point(*under) - pixel).manhattanLength() < 15
        before = plot.canvas.point(*under)
        shift_drag(plot, pixel, pixel + QPointF(-20, 10))
        assert (plot.canvas.point(*under) - before - QPointF(-20, 10)).manhattanLength() < 9
        assert plot.reset_button.isVisible()
        double_click(plot, plot.canvas.rect.bottomRight() - QPointF(15, 15))
        assert ranges(plot) == pytest.approx(whole)
        assert not plot.reset_button.isVisible()
        tutor.workspace.set_view(selected=None)
        plot.setFocus()
        press("+", "+")
        zoomed = ranges(plot)
        press("Shift+Right")
        assert ranges(plot)[0, 0] > zoomed[0, 0] > whole[0, 0]
        press("Home")
        assert ranges(plot) == pytest.approx(whole)
        assert plot.accessibleName()
    assert (tutor.workspace.history.can_undo, tutor.workspace.view.trial) == (False, None)


def test_zoomed_in_the_view_outlasts_edits_and_points_still_move_and_are_added(tutor):
    plot = pane(tutor, "fit_plot").plot
    wheel(plot, plot.canvas.point(2.5, 4), 5)
    zoomed = ranges(plot)
    drag(plot, plot.canvas.point(2, 5), plot.canvas.point(2, 4.4))
    assert column(tutor, "y")[1] == "4.4"
    control = Qt.KeyboardModifier.ControlModifier
    QTest.mouseClick(plot.viewport(), LEFT, control, plot.canvas.point(3.5, 3).toPoint())
    assert (column(tutor, "x")[4], column(tutor, "y")[4]) == ("3.5", "3")
    assert ranges(plot) == pytest.approx(zoomed)
    QTest.mouseClick(plot.reset_button, LEFT)
    assert plot.canvas.holds(6, 8)


def test_a_drag_on_nothing_pans_keeps_the_selection_and_the_line_follows(tutor):
    plot = pane(tutor, "fit_plot").plot
    tutor.workspace.set_view(selected=1)
    drag(plot, plot.canvas.point(5, 1), plot.canvas.point(1, 1))
    (line,) = marks(plot, Curve, Colour.FITTED)
    assert line.x[-1] == plot.canvas.x_range[1] == pytest.approx(10.5, abs=0.1)
    assert (tutor.workspace.view.selected, tutor.workspace.history.can_undo) == (1, False)


def test_the_keys_alone_choose_move_and_add_a_point(tutor):
    pane(tutor, "fit_plot").setFocus()
    press("Space", "Space", "Space", "Shift+Space", "Up", "Ins")
    assert column(tutor, "y") == ["2", "5.5", "3", "8", "4"]


def test_a_hollow_point_can_be_selected_and_says_why_it_is_left_out(tutor):
    tutor.set_data({"x": [1, 2, 3, 6], "z": [1, 3, "", 2], "y": [2, 5, 3, 8]})
    fit = pane(tutor, "fit_plot")
    pick_from(fit.controls.button, "Against x")
    fit.plot.hovered.emit(fit.plot.canvas.point(3, 3))
    assert "Row 3 is left out." in QToolTip.text()
    QToolTip.hideText()
    drag(fit.plot, fit.plot.canvas.point(3, 3), fit.plot.canvas.point(4, 6))
    assert (tutor.workspace.view.selected, tutor.workspace.history.can_undo) == (2, False)


def test_on_either_scale_a_dragged_point_gets_round_cells(tutor):
    tutor.set_data({"x": [1, 10, 100], "y": [2, 30, 90]}, "log(y) ~ log(x)")
    fit = pane(tutor, "fit_plot")
    at = fit.plot.canvas.point
    drag(fit.plot, at(np.log(10), np.log(30)), at(np.log(40), np.log(7)))
    assert (column(tutor, "x")[1], column(tutor, "y")[1]) == ("40", "7")
    fit.controls.original.click()
    at = fit.plot.canvas.point
    drag(fit.plot, at(40, 7), at(60, 70))
    assert (column(tutor, "x")[1], column(tutor, "y")[1]) == ("60", "70")


def test_dates_are_ticked_and_dragged_as_dates(tutor):
    tutor.set_data({"day": ["2024-03-01", "2024-03-09", "2024-03-20"], "y": [1, 4, 2]}, "y ~ day")
    plot = pane(tutor, "fit_plot").plot
    assert all(text.startswith("2024-0") for _, text in plot.ticks[0])
    drag(plot, plot.canvas.point(19791, 4), plot.canvas.point(19795, 4))
    assert column(tutor, "day")[1] == "2024-03-13"


def test_the_plane_turns_and_its_points_select_their_rows(tutor):
    tutor.set_data({"a": [1, 2, 3, 6], "b": [0, 4, 1, 3], "y": [2, 5, 3, 9]})
    fit = pane(tutor, "fit_plot")
    pick_from(fit.controls.button, "3D: a and b")
    (before,) = marks(fit.plot, Points)
    corner = fit.plot.canvas.rect.topLeft() + QPointF(5, 5)
    drag(fit.plot, corner, corner + QPointF(60, 0))
    (after,) = marks(fit.plot, Points)
    assert after.x != pytest.approx(before.x)
    drag(fit.plot, fit.plot.canvas.point(after.x[2], after.y[2]), corner)
    assert (tutor.workspace.view.selected, tutor.workspace.history.can_undo) == (2, False)
    double_click(fit.plot, corner)
    assert marks(fit.plot, Points, Colour.INK)[0].x == pytest.approx(before.x)


@pytest.mark.parametrize("size", ["1e150", "1e300"])
def test_a_huge_trial_beta_is_drawn_truly_or_said_to_be_far_off(tutor, size):
    plot, bowl = pane(tutor, "fit_plot").plot, show(tutor, "bowl_plot")
    whole = ranges(bowl.plot)
    bowl.setFocus()
    type_text(f"-4{size[1:]}, {size}\n")
    assert ranges(bowl.plot) == pytest.approx(whole)
    assert "far outside" in bowl.plot.accessibleDescription()
    image = plot.viewport().grab().toImage()
    if size == "1e150":
        at = plot.canvas.point(4, 7).toPoint()
        near = [QColor(image.pixel(at.x() + k, at.y())).green() for k in (-4, -1, 0, 4)]
        assert min(near[1:3]) < 100 < 200 < min(near[0], near[3])
    tutor.workspace.set_view(bands=True, selected=0)
    assert "far outside" in show(tutor, "projection_plot").plot.accessibleDescription()
    tutor.grab()


def test_the_arrows_move_the_trial_beta_in_the_bowl(tutor):
    bowl = show(tutor, "bowl_plot")
    bowl.plot.setFocus()
    press("Right", "Right", "Down")
    first, second = map(float, bowl.typed.text().split(","))
    assert first > 9 / 7 + 0.5
    assert second < 15 / 14
    press("Esc")
    assert bowl.typed.text() == ""


class TestVectors:
    def test_in_the_plane_b_and_a_column_are_dragged_with_one_undo_each(self, tutor):
        tutor.set_data({"a": [2, 1], "b": [1, 3]}, "b ~ 0 + a")
        space = pane(tutor, "projection_plot")
        start, stops = pixel_of(space, 1, 3), [pixel_of(space, 2, 2), pixel_of(space, -1.2, 2.1)]
        held = ranges(space.plot)
        drag(space.plot, start, *stops, release=False)
        assert column(tutor, "b") == ["-1", "2"]
        assert ranges(space.plot) == pytest.approx(held)
        QTest.mouseRelease(space.plot.viewport(), LEFT)
        drag(space.plot, pixel_of(space, 2, 1), pixel_of(space, 0, 1))
        assert column(tutor, "a") == ["0", "1"]
        assert marks(space.plot, Arrow, Colour.FITTED)[0].tip == pytest.approx((0, 2))
        press("Ctrl+Z", "Ctrl+Z")
        assert (column(tutor, "b"), tutor.workspace.history.can_undo) == (["1", "3"], False)

    def test_in_space_the_tip_follows_the_mouse_and_shift_takes_it_in_depth(self, tutor):
        tutor.set_data({"t": [0, 1, 2], "b": ["13/2", 0, 0]}, "b ~ t")
        space, b = pane(tutor, "projection_plot"), np.array([6.5, 0, 0])
        depth = np.eye(3)[np.abs(space.turntable.camera.directions[2]).argmax()]
        moved = b + (1 - depth) * [-2.5, 1, 2]
        drag(space.plot, pixel_of(space, *b), pixel_of(space, *moved))
        assert [float(Fraction(v)) for v in column(tutor, "b")] == list(moved)
        deeper = np.where(depth, 2, moved)
        shift_drag(space.plot, pixel_of(space, *moved), pixel_of(space, *deeper))
        assert [float(Fraction(v)) for v in column(tutor, "b")] == list(deeper)

    def test_escape_cancels_a_drag(self, tutor):
        tutor.set_data({"a": [2, 1], "b": [1, 3]}, "b ~ 0 + a")
        space = pane(tutor, "projection_plot")
        drag(space.plot, pixel_of(space, 1, 3), pixel_of(space, 3, 3), release=False)
        QTest.keyClick(space.plot, Qt.Key.Key_Escape)
        QTest.mouseRelease(space.plot.viewport(), LEFT)
        assert (column(tutor, "b"), tutor.workspace.history.can_undo) == (["1", "3"], False)

    def test_the_keys_reach_every_entry(self, tutor):
        tutor.set_data({"t": [0, 1, 2], "b": [6, 0, 0]}, "b ~ t")
        space = pane(tutor, "projection_plot")
        space.setFocus()
        press("Space", "Space", "Right", "Up", "PgDown")
        assert np.abs(np.array(column(tutor, "t"), float) - [0, 1, 2]).tolist() == [1, 1, 1]
        assert any(text.startswith("t = (") for _, text, _ in space.plot.placed_labels)

    def test_the_calculators_vectors_show_in_their_own_pane(self, tutor):
        tutor.set_data({"a": [2, 1], "b": [1, 3]}, "b ~ 0 + a")
        vectors = show(tutor, "vectors_plot")
        calculator = pane(tutor, "calculator")
        calculator.setFocus()
        type_text("u = [-1; 2]\n")
        buttons = calculator.findChildren(QAbstractButton)
        next(b for b in buttons if b.accessibleName().startswith("Draw line 1")).click()
        assert marks(vectors.plot, Arrow, Colour.TRIAL)[0].tip == pytest.approx((-1, 2))
        assert vectors.accessibleName() == "Vectors in ℝ²"
        assert not marks(show(tutor, "projection_plot").plot, Arrow, Colour.TRIAL)

    @pytest.mark.parametrize(
        ("typed", "dragged"),
        [("u = [-1; 2]", "u = [2; 2]"), ("u := (−1, 4/2) # mine", "u := (2, 4/2) # mine")],
    )
    def test_a_typed_vector_is_dragged_and_its_line_follows(self, tutor, typed, dragged):
        tutor.set_data({"a": [2, 1], "b": [1, 3]}, "b ~ 0 + a")
        vectors = show(tutor, "vectors_plot")
        tutor.workspace.edit(append_lines, [typed, "-u/2"])
        for number in (1, 2):
            buttons = pane(tutor, "calculator").findChildren(QAbstractButton)
            next(b for b in buttons if b.accessibleName().startswith(f"Draw line {number}")).click()
        drag(
            vectors.plot, pixel_of(vectors, -1, 2), pixel_of(vectors, 0, 2), pixel_of(vectors, 2, 2)
        )
        assert tutor.workspace.document.calculator == (dragged, "-u/2")
        assert [v.entries for v in tutor.workspace.view.vectors] == [(2, 2), (-1, -1)]
        press("Ctrl+Z")
        assert [v.entries for v in tutor.workspace.view.vectors] == [(-1, 2), (0.5, -1)]


class TestHeatMap:
    def test_it_is_whole_and_true_and_zooms_to_single_entries(self, tutor):
        x = np.arange(900) % 17
        x[555] = 400
        tutor.set_data({"x": x.tolist(), "y": list(range(900))})
        plot = pane(tutor, "hat_matrix").plot
        (shades,) = marks(plot, Shades)
        assert (shades.top_left, shades.bottom_right) == ((0.5, -0.5), (900.5, -900.5))
        assert all(plot.canvas.holds(*corner) for corner in (shades.top_left, shades.bottom_right))
        assert shades.strengths.max() == pytest.approx(1)
        wheel(plot, plot.canvas.point(556, -556), 18)
        (shades,), X = marks(plot, Shades), np.column_stack([np.ones(900), x])
        H, (left, top) = X @ np.linalg.pinv(X), shades.top_left
        rows, columns = shades.strengths.shape
        block = H[int(-top) :, int(left) :][:rows, :columns] / H.max()
        assert shades.strengths * np.abs(shades.strengths) == pytest.approx(block)
        assert rows < 20

    def test_an_entry_tells_its_exact_value_and_selects_its_row(self, tutor):
        tutor.set_data({"x": range(1, 13), "y": [k * k for k in range(12)]})
        plot = pane(tutor, "hat_matrix").plot
        plot.hovered.emit(plot.canvas.point(1, -1))
        assert "Row 1, column 1 (the leverage)<br>= 23/78<br>≈ 0.294872" in QToolTip.text()
        QToolTip.hideText()
        QTest.mouseClick(plot.viewport(), LEFT, NO_KEYS, plot.canvas.point(3, -7).toPoint())
        QTest.keyClick(plot, Qt.Key.Key_Down)
        assert tutor.workspace.view.selected == 7

    def test_an_edit_to_y_draws_nothing_again(self, tutor):
        tutor.set_data(DOZEN)
        click_cell(tutor, 1, "y")
        plot = pane(tutor, "hat_matrix").plot
        before = plot.picture
        QTest.keyClicks(QApplication.focusWidget(), "7")
        assert (column(tutor, "y")[1], plot.picture) == ("7", before)


def test_a_problem_shows_its_vectors_but_not_the_answer_and_they_stay_put(tutor):
    tutor.set_data({"a": [2, 1], "b": [1, 3]}, "b ~ 0 + a")
    tutor.set_data(replace(tutor.workspace.document, exercise=True))
    space = show(tutor, "projection_plot")
    assert {arrow.colour for arrow in marks(space.plot, Arrow)} == {Colour.INK, Colour.X}
    assert "=" not in space.plot.accessibleDescription()
    drag(space.plot, pixel_of(space, 1, 3), pixel_of(space, 3, 3))
    assert tutor.workspace.document.table.cell(0, 1) == "1"


def test_the_command_draws_without_the_tutor_or_sympy(tmp_path):
    program = (
        "import sys; from hatmatrix.cli import main\n"
        "main(['export', '--example', 'first-line', '-o', sys.argv[1]])\n"
        "print([m for m in sys.modules if m == 'sympy' or 'workspace' in m or 'features' in m])"
    )
    command = [sys.executable, "-c", program, str(tmp_path / "fit.svg")]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "[]\n"
    assert "9/7" in (tmp_path / "fit.svg").read_text("utf-8")


def test_points_with_no_place_paint_nothing(tutor):
    plot = pane(tutor, "fit_plot").plot
    nowhere = Points(np.array([np.nan]), np.array([1.0]))
    blank = replace(plot.picture, marks=[], labels=[])
    images = []
    for picture in (blank, replace(blank, marks=[nowhere, Points(np.empty(0), np.empty(0))])):
        plot.show_picture(picture, tutor.workspace.theme)
        images.append(plot.viewport().grab().toImage())
    assert images[0] == images[1]


def test_what_a_lesson_has_not_reached_is_in_no_plot(tutor):
    pane(tutor, "derivation").step_button.click()
    assert not marks(pane(tutor, "fit_plot").plot, Curve)
    arrows = marks(pane(tutor, "projection_plot").plot, Arrow)
    assert {arrow.colour for arrow in arrows} == {Colour.INK, Colour.X}
    assert not any(block.lines for block in pane(tutor, "hat_matrix").page.blocks)
    assert not show(tutor, "bowl_plot").plot.picture.marks
