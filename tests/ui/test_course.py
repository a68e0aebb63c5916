"""The Notation menu and the fit in letters."""

from dataclasses import replace

import pytest
from driving import (
    LEFT,
    NO_KEYS,
    choose,
    click_cell,
    column,
    page_text,
    pane,
    press,
    show,
    type_text,
)
from qtpy.QtCore import QPoint
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QStyle

from hatmatrix.document import Table, new_document


def letters(tutor, symbols, formula="y ~ x", **columns):
    table = Table.of({name: cells.split() for name, cells in columns.items()})
    tutor.workspace.start(replace(new_document(table, formula), symbols=symbols))
    return show(tutor, "letters")


def sliders(tutor):
    return pane(tutor, "sliders").rows


def derivation(tutor):
    pane(tutor, "derivation").unfold_all()
    return page_text(tutor, pane(tutor, "derivation").page)


@pytest.mark.parametrize(
    ("title", "line"),
    [
        ("Kutner", "b = (X′X)⁻¹X′Y"),
        ("Transpose:  X′", "β̂ = (X′X)⁻¹X′y"),
        ("Response:  Y", "β̂ = (XᵀX)⁻¹XᵀY"),
        ("Sum of squared residuals:  RSS", "squared residuals, RSS,"),
        ("X has p + 1", "X has n rows and (p + 1) columns"),
    ],
)
def test_a_notation_changes_the_derivation_and_can_be_undone(tutor, title, line):
    choose(tutor, "View", "Notation", title)
    assert line in derivation(tutor)
    choose(tutor, "Edit", "Undo")
    assert line not in derivation(tutor)


def test_the_menu_ticks_the_present_choices(tutor):
    choose(tutor, "View", "Notation", "Kutner")
    menu = next(a.menu() for a in tutor.menu_bar.menus["View"].actions() if a.text() == "Notation")
    menu.aboutToShow.emit()
    ticked = [action.text() for action in menu.actions() if action.isChecked()]
    assert ticked[:3] == ["Transpose:  X′", "Kutner’s letters:  X′, Y, b", "Response:  Y"]


def test_a_letter_made_a_symbol_brings_up_its_formulas(tutor):
    click_cell(tutor, 3, "x")
    type_text("a\n")
    pane(tutor, "data_pane").symbol_button.click()
    tab = pane(tutor, "letters")
    assert tab.isVisible()
    text = page_text(tutor, tab.page)
    assert "X has rank 2 for all real values" in text
    assert "h₄₄ = ((3a² − 12a + 14)/(3a² − 12a + 20))" in text
    assert "H = (1/(3a² − 12a + 20))[a² − 2a + 6," in text


def test_a_slide_outward_takes_leverage_to_one_and_is_one_undo(tutor):
    letters(tutor, {"a": "6"}, x="1 2 3 a", y="2 5 3 8")
    (row,) = sliders(tutor)
    slider = row.slider
    middle = slider.height() // 2
    x = 8 + QStyle.sliderPositionFromValue(0, slider.maximum(), slider.value(), slider.width() - 16)
    QTest.mousePress(slider, LEFT, NO_KEYS, QPoint(x, middle))
    for stop in (x + 20, x + 40, slider.width()):
        QTest.mouseMove(slider, QPoint(stop, middle))
    QTest.mouseRelease(slider, LEFT, NO_KEYS, QPoint(slider.width(), middle))
    assert row.box.text() == "22"
    assert 0.99 < tutor.fit.leverage[3] < 1
    choose(tutor, "Edit", "Undo")
    assert row.box.text() == "6"
    assert not tutor.workspace.history.can_undo


def test_a_value_can_be_typed_and_one_that_is_no_number_changes_nothing(tutor):
    tab = letters(tutor, {"a": "6"}, x="2 2 2 a", y="2 5 3 8")
    assert "fail, where a = 2.\n" in page_text(tutor, tab.page)
    for typed in ("4/2", "two"):
        sliders(tutor)[0].box.setFocus()
        sliders(tutor)[0].box.selectAll()
        type_text(f"{typed}\n")
        assert sliders(tutor)[0].box.text() == "4/2"
    assert "It has dropped at the present values." in page_text(tutor, tab.page)


def test_an_arrow_key_moves_a_slider_by_a_tidy_step(tutor):
    letters(tutor, {"a": "6"}, x="1 2 3 a", y="2 5 3 8")
    (row,) = sliders(tutor)
    row.slider.setFocus()
    press("Right")
    assert row.box.text() == "6.1"


def test_a_column_of_letters_shows_linear_combinations(tutor):
    values = {f"y{k}": str(k * k) for k in range(1, 5)}
    tab = letters(tutor, values, x="1 2 3 6", y="y1 y2 y3 y4")
    assert "β̂₁ = −(1/7)y₁ − (1/14)y₂ + (3/14)y₄" in page_text(tutor, tab.page)


def test_long_formulas_are_written_in_parts_and_a_wide_hat_matrix_by_rows(tutor):
    values = {"a": "1", "b": "5", "p": "2", "q": "9"}
    tab = letters(tutor, values, x="a b p 4 7 9", y="1 q 3 a 5 8")
    click_cell(tutor, 4, "y")
    text = page_text(tutor, tab.page)
    assert "β̂₁ = (top/(bottom))" in text
    assert "h₅₆ = " in text


def test_removing_a_symbol_keeps_the_cell(tutor):
    tab = letters(tutor, {"a": "6"}, x="1 2 3 a", y="2 5 3 8")
    sliders(tutor)[0].remove_button.click()
    assert column(tutor, "x")[3] == "a"
    assert tutor.fit.rows_used == [1, 2, 3]
    assert not tab.isVisible() and not pane(tutor, "sliders").isVisible()


def test_past_the_limit_the_numbers_are_shown_with_a_notice(tutor):
    tab = letters(tutor, {"a": "6"}, x="a " + "1 " * 100, y="3 " * 101)
    text = page_text(tutor, tab.page)
    assert "at most 100 rows" in text
    assert "β̂ = [3; 0]" in text
