"""Formulas in the grid: the order of X, its headings, offsets, and the offer of symbols."""

import pytest
from driving import choose, click_cell, column, headers, pane, press, type_text
from qtpy.QtWidgets import QApplication

RESULTS = ["fitted", "residual", "leverage"]


def enter(tutor, formula):
    press("Ctrl+L")
    type_text(formula + "\n")


@pytest.fixture
def table(tutor):
    tutor.set_data(
        {"a": [1, 2, 4, 7, 8], "g": list("uvuvv"), "b": [3, 1, 4, 1, 5], "y": [2, 7, 1, 8, 2]}
    )
    return tutor


@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        ("y ~ I(a^2) + a", ["1", "a²", "a", "g", "b", "y"]),
        ("y ~ b + a", ["1", "b", "g", "a", "y"]),
        ("y ~ g + b + log(a)", ["1", "a", "g", "[g = v]", "b", "log a", "y"]),
        ("log(y) ~ 0 + b + I(1/b) + a + a:b", ["b", "g", "1/b", "a", "b·a", "y", "log y"]),
    ],
)
def test_the_grid_has_the_columns_of_x_in_their_order(table, formula, shown):
    enter(table, formula)
    assert headers(table) == shown + RESULTS
    labels = [one.label for one in table.workspace.fit.design.columns]
    assert [name for name in shown if name in labels] == labels


def test_typing_and_pasting_follow_the_order_that_is_shown(table):
    enter(table, "y ~ b + a")
    click_cell(table, 0, "b")
    type_text("10\tv\t20\t")
    assert [column(table, name)[0] for name in "bga"] == ["10", "v", "20"]
    QApplication.clipboard().setText("11\tu\t21\n12\tu\t22")
    click_cell(table, 0, "b")
    choose(table, "Edit", "Paste")
    assert (column(table, "b")[:3], column(table, "a")[:3]) == (
        ["11", "12", "4"],
        ["21", "22", "4"],
    )
    assert table.workspace.document.table.names == ("a", "g", "b", "y")


def test_an_offset_shows_what_is_projected_and_what_is_fitted(table):
    enter(table, "y ~ offset(b)")
    assert column(table, "y − b") == ["−1", "6", "−3", "7", "−3"]
    assert (column(table, "fitted")[0], column(table, "fitted + b")[0]) == ("6/5", "21/5")


def test_poly_leaves_the_results_as_fractions(tutor):
    enter(tutor, "y ~ x + I(x^2)")
    plain = [column(tutor, name) for name in RESULTS]
    enter(tutor, "y ~ poly(x, 2)")
    assert headers(tutor)[:4] == ["1", "x", "poly₁(x)", "poly₂(x)"]
    assert [column(tutor, name) for name in RESULTS] == plain


def test_algebra_typed_down_a_column_is_offered_its_symbols(tutor):
    click_cell(tutor, 0, "x")
    type_text("c\na+c\n3*a+c\n4*a+c\n")
    button = pane(tutor, "data_pane").symbol_button
    assert tutor.fit is None
    assert pane(tutor, "message").text() == "The letters in column “x” have no values yet."
    assert button.text() == "Make c and a symbols"
    button.click()
    assert (tutor.fit.terms, tutor.fit.df_residual) == (["(Intercept)", "x"], 2)


def test_letters_typed_down_a_column_are_categories(tutor):
    click_cell(tutor, 0, "x")
    type_text("A+\nB-\nA+\nB-\n")
    assert tutor.fit.terms == ["(Intercept)", "xB-"]
    assert not pane(tutor, "data_pane").symbol_button.isVisible()


def test_letters_in_the_formula_are_offered_as_symbols(tutor):
    enter(tutor, "y ~ I(a*x + c)")
    pane(tutor, "data_pane").symbol_button.click()
    assert column(tutor, "(a·x + c)") == ["5", "7", "9", "15"]
    pane(tutor, "sliders").rows[0].remove_button.click()
    assert list(tutor.workspace.document.symbols) == ["a", "c"]
    choose(tutor, "Edit", "Undo")
    assert (pane(tutor, "formula").text(), tutor.workspace.document.symbols) == ("y ~ x", {})
