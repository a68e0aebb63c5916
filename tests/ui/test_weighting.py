"""Weights and ridge in the window."""

from driving import choose, click_cell, column, page_text, pane, press, show, type_text
from qtpy.QtCore import Qt
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QAbstractButton, QLabel

from hatmatrix.document.weighting import set_ridge, set_weights
from hatmatrix.files import load_example

DATA = {"x": [0, 1, 2, 3], "w": [4, 4, 3, 1], "y": [1, 2, 3, 8]}


def retype(box, text):
    box.setFocus()
    box.selectAll()
    type_text(f"{text}\n")


def test_a_column_becomes_the_weights_and_undo_takes_them_away(tutor):
    tutor.set_data(DATA, "y ~ x")
    before = column(tutor, "fitted")
    click_cell(tutor, 0, "w")
    choose(tutor, "Model", "Weight the rows by", "w")
    # XᵀWX = [12 13; 13 25] and XᵀWy = (29, 50), so the line is (75 + 223x)/131.
    assert column(tutor, "fitted")[:2] == ["75/131", "298/131"]
    assert "Weighted least squares" in pane(tutor, "derivation").heading()
    assert "WH" in page_text(tutor, pane(tutor, "hat_matrix").page)
    assert "eᵀWe" in pane(tutor, "status").label.text()
    press("Ctrl+Z")
    assert column(tutor, "fitted") == before
    assert not pane(tutor, "weighting").isVisible()
    assert "calculus" in pane(tutor, "derivation").heading()


def test_arithmetic_shows_in_the_grid_and_a_mistake_loses_nothing(tutor):
    tutor.workspace.start(load_example("weighted"))
    box = pane(tutor, "weighting").weights.box
    retype(box, "1/w")
    assert column(tutor, "1/w") == ["1/4", "1/4", "1/3", "1"]
    retype(box, "1/v")
    assert "“v”" in pane(tutor, "notice").text()
    assert ("^" in pane(tutor, "notice").text(), box.cursorPosition()) == (False, 2)
    assert (tutor.workspace.document.weights, box.text()) == ("1/w", "1/v")


def test_lambda_slides_and_the_paths_follow(tutor):
    tutor.set_data(DATA, "y ~ x")
    choose(tutor, "Model", "Ridge penalty")
    controls, paths = pane(tutor, "weighting"), pane(tutor, "ridge_paths")
    # Sxy = 11 and Sxx = 5, so the slope is 11/(5 + λ), and tr H is 1 + 5/(5 + λ).
    assert tutor.workspace.fit.beta[1, 0] * 6 == 11
    assert "effective degrees of freedom ≈ 1.833" in paths.plot.picture.description
    QTest.keyClick(controls.slider, Qt.Key.Key_Right)
    assert controls.ridge.box.text() == "1.5"
    retype(controls.ridge.box, "5")
    assert "effective degrees of freedom = 1.5" in paths.plot.picture.description
    retype(controls.ridge.box, "-2")
    assert "cannot be negative" in pane(tutor, "notice").text()
    assert tutor.workspace.document.ridge == "5"
    assert "ridge shrinks" in show(tutor, "summary").view.toPlainText()
    assert "undefined" in show(tutor, "anova").view.toPlainText()
    controls.ridge.remove_button.click()
    assert tutor.workspace.fit.is_ordinary


def test_the_hand_calculation_declines(tutor):
    tutor.workspace.start(load_example("weighted"))
    check = show(tutor, "check_my_work")
    assert "ordinary least squares" in check.caption.text() and not check.parts


AWKWARD = [
    ("y ~ x + I(2*x)", "w", ""),
    ("y ~ x + I(2*x)", "", "2"),
    ("y ~ 0 + I(0*x)", "", "1"),
    ("y ~ 1", "log(w + 1)", "1"),
    ("I(2*x + 1) ~ x", "x", ""),
    ("y ~ x + w + I(x^2)", "1e-200*w", "1e100"),
]


def test_every_pane_copes(tutor):
    workspace = tutor.workspace
    for formula, weights, ridge in AWKWARD:
        tutor.set_data(DATA, formula)
        workspace.edit(set_weights, weights)
        workspace.edit(set_ridge, ridge)
        assert not workspace.fit.is_ordinary
        workspace.select_position(0)
        for name, place in tutor.arrangement.places.items():
            if place.applies is None or place.applies():
                assert show(tutor, name).isVisible(), (formula, name)


def test_weights_can_be_typed_beside_a_system(tutor):
    tutor.workspace.start(load_example("no-solution"))
    choose(tutor, "Model", "Weight the rows by", "A new column")
    type_text("4\n")
    assert column(tutor, "weights") == ["4", "1", "1"]
    assert tutor.workspace.fit.p == 2
    assert "Weighted least squares" in pane(tutor, "derivation").heading()


def test_with_ridge_no_title_promises_a_projection(tutor):
    tutor.workspace.start(load_example("no-solution"))
    tutor.workspace.edit(set_ridge, "2")
    titles = [label.text() for label in tutor.findChildren(QAbstractButton) if label.isVisible()]
    titles += [label.text() for label in tutor.findChildren(QLabel) if label.isVisible()]
    assert "Smoother" in titles
    assert "Projection matrix" not in titles


def test_panes_say_what_is_weighted_and_what_is_penalised(tutor):
    tutor.workspace.start(load_example("weighted"))
    assert "not weighted" in show(tutor, "residual_plot").plot.picture.description
    assert "are weighted" in show(tutor, "collinearity").view.toPlainText()
    tutor.workspace.start(load_example("ridge"))
    assert "with no penalty" in show(tutor, "collinearity").view.toPlainText()
