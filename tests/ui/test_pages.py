"""The typeset panes: the derivation and the hat matrix."""

import re

import numpy as np
import pytest
from driving import LEFT, NO_KEYS, click_cell, page_text, pane, press, type_text
from plotting import pick_from
from pyqtgraph.functions import ndarray_from_qimage
from qtpy.QtCore import QPoint
from qtpy.QtGui import QColor, QImage, QPainter, QRegion
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QToolTip

from hatmatrix.algebra import T, symbols, times
from hatmatrix.files import load_example
from hatmatrix.typeset import Printer, Typst
from hatmatrix.ui.mathview.impression import Impression
from hatmatrix.ui.mathview.pictures import Compiled
from hatmatrix.ui.mathview.rendered_block import RenderedBlock


@pytest.fixture
def steps(tutor):
    pane(tutor, "derivation").unfold_all()
    return pane(tutor, "derivation").page


@pytest.fixture
def hat(tutor):
    return pane(tutor, "hat_matrix")


def scroll_to(page, expression):
    bar = page.verticalScrollBar()
    while bar.value() < bar.maximum():
        found = [(s, box) for s, box in page.visible_spots() if s.expression == expression]
        if found and all(page.viewport().rect().contains(box.toRect()) for _, box in found):
            return found
        bar.setValue(bar.value() + 120)
    raise AssertionError(f"{expression} was never in view")


def test_the_derivation_uses_the_students_numbers(tutor, steps):
    text = page_text(tutor, steps).replace(" ", "")
    assert "102−36β₀−138β₁+4β₀²+24β₀β₁+50β₁²" in text
    assert "(1/(4·50−12·12))[50,−12;−12,4]" in text
    assert "(1/14)[18;15]≈[1.2857;1.0714]" in text


def test_duke_forest(tutor, steps):
    tutor.set_data(load_example("duke-forest"))
    assert "[116652.3251; 159.4833]" in page_text(tutor, steps)
    assert "(116652.3251, 159.4833)" in pane(tutor, "status").label.text()


def test_a_dependency_is_named_and_the_derivation_goes_on(tutor, steps):
    tutor.set_data(
        {"quiz": [2, 3, 5, 6], "exam": [5, 4, 7, 6], "total": [7, 7, 12, 12], "y": [1, 2, 4, 3]}
    )
    before, _, after = page_text(tutor, steps).partition("total = quiz + exam")
    assert "normal equations" in before
    assert "The hat matrix" in after


def test_steps_are_revealed_from_the_keyboard(tutor, steps):
    press("Alt+Right", "Alt+Right", "Alt+Right", "Alt+Left")
    assert [block.number for block in steps.blocks if block.number] == [1, 2]


def test_the_readers_place_survives_an_edit(tutor, steps):
    scroll_to(steps, times(T(symbols.X), symbols.X))
    top = steps.block_at(QPoint(50, 0)).key
    click_cell(tutor, 4, "x")
    type_text("7\t9.5\n")
    assert steps.block_at(QPoint(50, 0)).key == top


def test_hovering_over_a_product_shows_its_sum(tutor, steps):
    _, box = scroll_to(steps, times(T(symbols.X), symbols.y))[1]
    QTest.mouseMove(steps.viewport(), box.center().toPoint() - QPoint(1, 0))
    QTest.mouseMove(steps.viewport(), box.center().toPoint())
    assert "1·2 + 2·5 + 3·3 + 6·8 = 69" in QToolTip.text()


def test_symbols_explain_themselves(steps):
    places = (QPoint(x, y) for x in range(20, 260, 4) for y in range(0, 330, 4))
    meanings = {steps.meaning_at(place).partition(":")[0] for place in places}
    assert {"X", "y", "β", "ε", "n", "p"} <= meanings


def test_a_screen_reader_gets_the_steps_in_view(steps):
    steps.setFocus()
    assert "y = β₀ + β₁x + ε" in steps.accessibleDescription()


def test_composed_lines_take_the_room_that_typst_gives_them(tutor, steps):
    workspace = tutor.workspace
    look = workspace.theme.look(2000)

    def ink(picture):
        image = QImage(2100, picture.height, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(0)
        with QPainter(image) as painter:
            Impression(picture, 0, 0).paint(painter, QRegion(image.rect()), QColor("black"))
        rows, columns = np.nonzero(ndarray_from_qimage(image).any(axis=2))
        return np.ptp(columns), np.ptp(rows)

    for block in (block for block in steps.blocks if block.boxed):
        composed = RenderedBlock(block, workspace.context, look, 1, workspace.atoms, None).picture
        markup = block.markup(Printer(Typst(), workspace.context, block.shapes))
        assert ink(composed) == pytest.approx(
            ink(Compiled(workspace.engine, markup, look, 1)), rel=0.1, abs=8
        )


def test_long_lines_stay_inside_the_page(tutor, steps):
    tutor.set_data(load_example("duke-forest"), "price ~ .")
    bar, widest = steps.verticalScrollBar(), 0
    while bar.value() < bar.maximum():
        widest = max(widest, *(box.right() for _, box in steps.visible_spots()), 0)
        bar.setValue(bar.value() + 500)
    assert 300 < widest <= steps.viewport().width()


def test_h_is_written_out_and_checked(tutor, hat):
    text = page_text(tutor, hat.page)
    assert "H = (1/28)[15, 11, 7, −5; 11, 9, 7, 1; 7, 7, 7, 7; −5, 1, 7, 25]" in text
    assert all(claim in text for claim in ("Hᵀ = H", "HH = H", "tr H = rank = 2", "Xᵀe = 0"))
    pick_from(hat.chooser, "I − H")
    assert "(1/28)[13, −11, −7, 5;" in page_text(tutor, hat.page)


def test_clicking_a_row_of_h_selects_it_and_writes_its_sum(tutor, hat):
    box = next(box for spot, box in hat.page.visible_spots() if spot.row == 3)
    QTest.mouseClick(hat.page.viewport(), LEFT, NO_KEYS, box.center().toPoint())
    assert pane(tutor, "data_pane").grid.currentIndex().row() == 3
    text = re.sub("[ ()]", "", page_text(tutor, hat.page))
    assert "ŷ₄=−5/28·2+1/28·5+1/4·3+25/28·8=54/7" in text


def test_the_lesson_is_hidden_and_shown_without_losing_its_numbers(tutor, steps):
    tutor.activity = "analyse"
    click_cell(tutor, 0, "x")
    type_text("0\n")
    tutor.activity = "explore"
    assert "[1, 0; 1, 2; 1, 3; 1, 6]" in steps.text_in_view()


def test_a_hidden_lesson_can_be_resized_after_the_model_has_shrunk(tutor, steps):
    tutor.set_data(load_example("duke-forest"), "price ~ area + bed")
    tutor.arrangement.bring_forward("code")
    tutor.set_data({"y": [4, 6]})
    tutor.resize(1100, 700)
    tutor.arrangement.bring_forward("derivation")
    assert "[4; 6] = [1; 1]β₀" in steps.text_in_view()
