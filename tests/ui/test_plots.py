from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from driving import LEFT, NO_KEYS, choose, click_cell, column, drag, pane, press, show, type_text
from plotting import marks, pick_from
from qtpy.QtCore import QPointF
from qtpy.QtGui import QColor
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QToolTip

from hatmatrix.files import examples, load_example
from hatmatrix.plotdata.marks import Arrow, Colour, Curve, Region, Squares


@pytest.fixture
def plot(tutor):
    return pane(tutor, "fit_plot").plot


@pytest.fixture
def space(tutor):
    return pane(tutor, "projection_plot").plot


def colour_at(plot, x, y):
    return QColor(plot.viewport().grab().toImage().pixel(plot.canvas.point(x, y).toPoint())).name()


def test_points_and_residuals_are_where_the_numbers_say(tutor, plot):
    theme = tutor.workspace.theme
    assert colour_at(plot, 2, 5) == theme.ink
    assert colour_at(plot, 5, 2) == theme.paper
    assert colour_at(plot, 2, 4.2) != theme.paper
    assert "ŷ = 9/7 + (15/14) x" in plot.accessibleDescription()


def test_a_drag_snaps_holds_the_axes_still_and_is_one_undo(tutor, plot):
    axes, at = (plot.picture.x, plot.picture.y), plot.canvas.point
    drag(plot, at(6, 8), at(5, 4), at(4.07, 0.43), release=False)
    assert (plot.picture.x, plot.picture.y) == axes
    assert (column(tutor, "x")[3], column(tutor, "y")[3]) == ("4", "0.5")
    QTest.mouseRelease(plot.viewport(), LEFT)
    press("Ctrl+Z")
    assert column(tutor, "y")[3] == "8"
    assert not tutor.workspace.history.can_undo


def test_dragging_straight_up_leaves_x_and_h_alone(tutor, plot):
    tutor.set_data({"x": ["1/3", "2", "3"], "y": [1, 5, 3]})
    before, start = tutor.fit.leverage, plot.canvas.point(1 / 3, 1)
    drag(plot, start, start + QPointF(2, -60))
    assert (column(tutor, "x")[0], tutor.fit.leverage) == ("1/3", before)
    assert column(tutor, "y")[0] != "1"


def test_a_double_click_adds_a_point_and_delete_removes_it(tutor, plot):
    QTest.mouseDClick(plot.viewport(), LEFT, NO_KEYS, plot.canvas.point(5, 2).toPoint())
    assert (column(tutor, "x")[4], column(tutor, "y")[4]) == ("5", "2")
    plot.setFocus()
    press("Up")
    assert column(tutor, "y")[4] == "2.5"
    press("Del")
    assert column(tutor, "x") == ["1", "2", "3", "6"]


def test_selecting_a_point_selects_its_row_and_shows_its_weights(tutor, plot):
    QTest.mouseClick(plot.viewport(), LEFT, NO_KEYS, plot.canvas.point(6, 8).toPoint())
    assert pane(tutor, "data_pane").grid.currentIndex().row() == 3
    assert [text for _, text, _ in plot.placed_labels] == ["−5/28", "1/28", "1/4", "25/28"]
    (without,) = marks(plot, Curve, Colour.MUTED)
    assert without.y == pytest.approx(7 / 3 + np.asarray(without.x) / 2)


def test_several_predictors_say_what_is_plotted(tutor, plot):
    tutor.set_data({"a": [1, 2, 3, 6], "b": [0, 1, 0, 3], "y": [2, 5, 3, 8]})
    assert plot.picture.x.title == "fitted value ŷ"
    pick_from(pane(tutor, "fit_plot").controls.button, "Against b")
    assert plot.picture.x.title == "b"
    assert "The line has a at its mean." in plot.accessibleDescription()
    (line,) = marks(plot, Curve, Colour.FITTED)
    assert np.interp(1, line.x, line.y) == pytest.approx(4.5)


def test_a_factor_gives_one_line_for_each_group(tutor, plot):
    tutor.set_data({"x": [1, 2, 1, 2], "g": list("aabb"), "y": [1, 2, 5, 8]}, "y ~ x * g")
    slopes = [np.diff(line.y) / np.diff(line.x) for line in marks(plot, Curve, Colour.FITTED)]
    assert np.ravel(slopes) == pytest.approx([1, 3])


def test_the_axes_come_back_after_a_message(tutor, plot):
    before = plot.viewport().grab().toImage()
    for formula in ("y ~ 0", "y ~ x"):
        tutor.set_data({"x": [1, 2, 3, 6], "y": [2, 5, 3, 8]}, formula)
        plot.viewport().repaint()
    assert plot.viewport().grab().toImage() == before


def test_timestamps_are_told_apart(tutor, plot):
    tutor.set_data({"t": [1_760_000_000 + 10 * k for k in range(4)], "y": [2, 5, 3, 8]})
    assert plot.picture.x.title == "t − 1760000000"


def test_one_outlier_shows_among_many_points(tutor, plot):
    tutor.set_data({"x": range(3000), "y": [100 if k == 700 else k % 7 for k in range(3000)]})
    assert QColor(colour_at(plot, 700, 100)).lightness() < 150


def test_the_bands_widen_away_from_the_mean(tutor, plot):
    choose(tutor, "View", "Confidence")
    prediction, confidence = (np.asarray(r.y) for r in marks(plot, Region))
    half = len(confidence) // 2
    x, widths = marks(plot, Region)[0].x[:half], (confidence[:half] - confidence[::-1][:half]) / 2
    t, s2 = 4.302652729749, 69 / 28
    assert widths == pytest.approx(t * np.sqrt(s2 * (1 / 4 + (x - 3) ** 2 / 14)))
    assert (prediction[:half] > confidence[:half]).all()


class TestProjection:
    def test_pythagoras_is_exact(self, space):
        assert "102 = 1359/14 + 69/14" in space.accessibleDescription()

    def test_labels_never_cover_each_other(self, tutor, space):
        for example in examples():
            tutor.set_data(load_example(example.name))
            for _ in range(3):
                places = [place for _, _, place in space.placed_labels]
                needed = {label for label in space.picture.labels if not label.optional}
                assert needed <= {label for label, _, _ in space.placed_labels}
                assert not any(a.intersects(b) for a, b in combinations(places, 2))
                if not space.picture.framed:
                    drag(space, QPointF(100, 100), QPointF(170, 115))

    def test_it_turns_with_the_mouse_and_not_with_an_edit(self, tutor, space):
        projection = pane(tutor, "projection_plot")
        before = projection.turntable.camera
        click_cell(tutor, 1, "y")
        type_text("6\n")
        assert projection.turntable.camera == before
        drag(space, QPointF(100, 100), QPointF(150, 100))
        assert projection.turntable.camera.azimuth == pytest.approx(before.azimuth + 0.5)

    @pytest.mark.parametrize(
        ("y", "words"), [([3, 5, 7], "e = 0: y already lies in col(X)"), ([1, -2, 1], "ŷ = 0")]
    )
    def test_degenerate_fits_are_explained(self, tutor, space, y, words):
        tutor.set_data({"x": [1, 2, 3], "y": y})
        assert words in space.accessibleDescription()

    def test_data_far_along_the_ones_vector_are_centred(self, tutor, space):
        tutor.set_data({"x": [1, 2, 3, 6], "y": [1002, 1005, 1003, 1008]})
        assert "21 = 225/14 + 69/14" in space.accessibleDescription()

    def test_a_higher_rank_is_a_labelled_slice(self, tutor, space):
        tutor.set_data({"x": [1, 2, 3, 6], "y": [2, 5, 3, 8]}, "y ~ x + I(x^2)")
        assert "A slice of ℝ⁴ through the mean" in space.accessibleDescription()


class TestTrialLine:
    def test_a_typed_beta_shows_in_every_plot(self, tutor, plot, space):
        choose(tutor, "Model", "Try your own")
        type_text("1, 1\n")
        assert "6 = 69/14 + 15/14" in pane(tutor, "bowl_plot").plot.accessibleDescription()
        assert marks(plot, Squares)[0].end == pytest.approx([2, 3, 4, 7])
        show(tutor, "projection_plot")
        assert len(marks(space, Arrow, Colour.TRIAL)) == 2

    def test_the_line_can_be_dragged_without_touching_the_data(self, tutor, plot):
        drag(plot, plot.canvas.point(4.5, 9 / 7 + 4.5 * 15 / 14), plot.canvas.point(4.5, 3))
        (line,) = marks(plot, Curve, Colour.TRIAL)
        assert np.interp(4.5, line.x, line.y) == pytest.approx(3, abs=0.15)
        assert not tutor.workspace.history.can_undo

    def test_along_a_trough_the_fit_does_not_move(self, tutor):
        tutor.set_data({"a": [1, 2, 3], "b": [2, 4, 6], "y": [1, 2, 4]}, "y ~ 0 + a + b")
        bowl = show(tutor, "bowl_plot")
        bowl.setFocus()
        type_text("3/14, 1/2\n")
        assert "5/14 = 5/14 + 0" in bowl.plot.accessibleDescription()
        assert "A trough" in bowl.plot.accessibleDescription()

    def test_the_bowl_can_be_clicked(self, tutor):
        bowl = show(tutor, "bowl_plot")
        QTest.mouseClick(
            bowl.plot.viewport(), LEFT, NO_KEYS, bowl.plot.canvas.point(3, 1).toPoint()
        )
        assert [float(Fraction(v)) for v in bowl.typed.text().split(",")] == pytest.approx(
            [3, 1], abs=0.05
        )


def test_a_pinned_fit_stands_beside_the_present_one(tutor, plot, space):
    press("Ctrl+B")
    pane(tutor, "data_pane").intercept.click()
    compare = pane(tutor, "compare")
    rows = range(compare.table.rowCount())
    table = {
        compare.table.verticalHeaderItem(r).text(): [
            compare.table.item(r, k).text() for k in (0, 1)
        ]
        for r in rows
    }
    assert (table["(Intercept)"], table["x"]) == (["9/7", ""], ["15/14", "69/50"])
    assert table["SSE = eᵀe"] == ["69/14", "339/50"]
    assert "F = 0.7513 on 1 and 2 degrees of freedom" in compare.verdict.text()
    assert len(marks(plot, Curve, Colour.PINNED)) == 1
    show(tutor, "projection_plot")
    assert "102 = 4761/50 + 339/50" in space.accessibleDescription()
    assert {"ŷ", "pinned ŷ"} <= {text for _, text, _ in space.placed_labels}


@pytest.mark.parametrize("formula", ["y ~ 1", "y ~ x + z"])
def test_a_pinned_line_stays_in_view_when_columns_come_and_go(tutor, plot, formula):
    tutor.set_data({"x": [1, 2, 3, 6], "z": [0, 2, 1, 0], "y": [2, 5, 3, 8]}, "y ~ x")
    press("Ctrl+B", "Ctrl+L")
    type_text(f"{formula}\n")
    (pinned,), (now,) = marks(plot, Curve, Colour.PINNED), marks(plot, Curve, Colour.FITTED)
    assert plot.picture.x.title == "x"
    assert pinned.y == pytest.approx(9 / 7 + 15 / 14 * pinned.x)
    assert np.interp(3, now.x, now.y) == pytest.approx(4.5)


@pytest.mark.parametrize(("name", "function"), [("log", np.log), ("sqrt", np.sqrt)])
def test_a_point_follows_the_mouse_through_a_function_of_y(tutor, plot, name, function):
    tutor.set_data({"x": [1, 2, 3], "y": [2, 90, 30]}, f"{name}(y) ~ x")
    QTest.mouseDClick(plot.viewport(), LEFT, NO_KEYS, plot.canvas.point(2, function(4)).toPoint())
    assert (column(tutor, "x")[3], column(tutor, "y")[3]) == ("2", "4")
    drag(plot, plot.canvas.point(1, function(2)), plot.canvas.point(1, function(50)))
    assert column(tutor, "y")[0] == "50"


def test_a_point_that_cannot_move_up_says_why(tutor, plot):
    tutor.set_data({"x": [1, 2, 3], "y": [2, 10, 9]}, "I(y/x) ~ x")
    drag(plot, plot.canvas.point(1, 2), plot.canvas.point(1, 4))
    assert "change its cells in the grid" in pane(tutor, "notice").text()


def test_a_point_tells_its_row(tutor, plot):
    plot.hovered.emit(plot.canvas.point(6, 8))
    assert "Row 4<br>y = 8<br>x = 6" in QToolTip.text()
    QToolTip.hideText()


def test_many_categories_keep_names_that_can_be_told_apart(tutor, plot):
    tutor.set_data({"g": [f"treatment {k:02}" for k in range(30)], "y": range(30)}, "y ~ g")
    ticks = plot.picture.x.ticks(380, 7, upright=False)
    assert len(ticks) > 4
    assert all(text.endswith(f"{place - 1:02}") for place, text in ticks)


def test_an_equation_does_not_mix_fractions_with_rounded_decimals(tutor, plot):
    tutor.set_data({"x": [0, 7], "y": ["1/3", "12345/99991"]})
    assert "ŷ ≈ 0.3333 − 0.02998 x" in plot.accessibleDescription()


def test_a_bowl_with_no_contours_says_why(tutor):
    tutor.set_data({"a": [1, 2], "b": [3, 1], "c": [0, 5], "y": [4, 4]})
    plot = show(tutor, "bowl_plot").plot
    assert "Level everywhere" in plot.accessibleDescription()


def test_the_list_of_axes_stands_above_the_plot(tutor, plot, qtbot):
    with qtbot.waitSignal(tutor.settled):
        tutor.set_data({"a": [1, 2, 4, 4], "b": [3, 1, 0, 5], "y": [4, 4, 1, 2]})
    against = pane(tutor, "fit_plot").controls.button
    assert tutor.childAt(against.mapTo(tutor, against.rect().center())) is against
    assert against.x() > 0
