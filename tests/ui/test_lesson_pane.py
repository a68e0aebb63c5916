"""The lesson pane: an outline that unfolds, and stepping through it."""

from dataclasses import replace

import pytest
from driving import LEFT, click_cell, page_text, pane, press, type_text
from lessons.reading_back import misses
from plotting import pick_from
from qtpy.QtCore import QPoint
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication

from hatmatrix.files import load_example
from hatmatrix.lessons import Finding, lessons_of
from hatmatrix.notation import PRESETS, Course

SOLUTION = "β̂ = (XᵀX)⁻¹Xᵀy = (1/56)[50, −12; −12, 4][18; 69] = [9/7; 15/14]"


@pytest.fixture
def lesson(tutor):
    return pane(tutor, "derivation")


def click(button):
    QTest.mouseClick(button, LEFT)
    QApplication.processEvents()


def numbered(lesson):
    return [block.number for block in lesson.page.blocks if block.number]


def in_linear_algebra(tutor, data):
    tutor.set_data(data)
    tutor.workspace.edit(lambda document: replace(document, notation=PRESETS["linear-algebra"]))


def fits_a_page(lesson):
    lesson.page.setFixedSize(500, 590)
    QApplication.processEvents()
    return lesson.page.verticalScrollBar().maximum() == 0


def test_the_whole_way_from_the_squares_to_h_is_on_one_page(lesson):
    assert fits_a_page(lesson)
    text = lesson.page.text_in_view()
    results = ["102 − 36β₀", "[4, 12; 12, 50]β̂ = [18; 69]", SOLUTION, "(1/28)[15, 11, 7, −5;"]
    assert sorted(results, key=text.index) == results
    assert numbered(lesson) == []


def test_linear_algebra_opens_on_the_projection_with_every_result_in_view(tutor, lesson):
    in_linear_algebra(tutor, {"t": [0, 1, 2], "b": [6, 0, 0]})
    assert lesson.accessibleName() == "Least squares by projection"
    assert fits_a_page(lesson)
    text = lesson.page.text_in_view()
    for result in ("= [5; −3]", "p = Ax̂ = [5; 2; −1]", "e = b − p = [1; −2; 1]", "‖e‖ = √6"):
        assert result in text
    assert "P = A(AᵀA)⁻¹Aᵀ = (1/6)[5, 2, −1; 2, 2, 2; −1, 2, 5]" in text


def test_a_click_unfolds_a_result_in_place_and_it_stays_open_through_edits(tutor, lesson):
    heading = lesson.page.headings[3]
    place = heading.y()
    click(heading)
    assert (numbered(lesson), heading.y()) == ([14, 15, 16], place)
    click_cell(tutor, 0, "x")
    type_text("oops\n")
    tutor.set_data({"x": [2, 2, 2], "y": [1, 2, 4]})
    assert heading.accessibleName() == "One of infinitely many solutions, 3 steps"
    assert numbered(lesson) == [14, 15, 16]
    click(heading)
    assert numbered(lesson) == []
    assert "The columns are dependent: x = 2" in page_text(tutor, lesson.page)


def test_the_keyboard_moves_among_the_headings_and_unfolds_them(lesson):
    lesson.page.setFocus()
    press("Return", "Down", "Right")
    assert numbered(lesson) == [3, 4, 5, 6, 7, 8]
    press("Down", "Down", "Down", "Down")
    last = lesson.page.headings[5]
    assert last.hasFocus()
    assert lesson.page.viewport().rect().contains(last.geometry())
    press("Up", "Up", "Up", "Up", "Left", "Up", "Space")
    assert numbered(lesson) == [1, 2]
    press("Tab")
    assert lesson.page.headings[1].hasFocus()


def test_the_checks_can_be_hidden_but_row_operations_stay(tutor, lesson):
    pick_from(lesson.options_button, "Every step")
    assert "det(XᵀX) = 56" in page_text(tutor, lesson.page)
    pick_from(lesson.options_button, "Numeric checks")
    assert len(numbered(lesson)) == 23
    assert "56" not in page_text(tutor, lesson.page)
    lesson.choose("by-hand")
    pick_from(lesson.options_button, "Every step")
    assert "R₂ ← R₂ − 3R₁" in page_text(tutor, lesson.page)


def test_each_lesson_offers_the_next_even_where_it_does_not_apply(lesson):
    titles = [each.title for each in lessons_of(Course.STATISTICS)]
    for title in [*titles[1:], titles[0]]:
        button = lesson.page.next_lesson_button
        assert button.isVisible()
        assert button.text().endswith(f": {title}")
        button.click()
        assert lesson.accessibleName() == title


def test_a_lesson_that_does_not_apply_opens_an_example_where_it_does(tutor, lesson):
    lesson.choose("dependent")
    click(lesson.page.example_button)
    assert "The null space" in page_text(tutor, lesson.page)
    assert not lesson.page.example_button.isVisible()


def test_stepping_holds_each_finding_back_until_its_step(tutor, lesson):
    click(lesson.step_button)
    while "[18; 15]" not in (text := page_text(tutor, lesson.page)):
        assert "9/7" not in text
        assert tutor.workspace.view.withheld == {Finding.SOLUTION, Finding.HAT}
        click(lesson.next_button)
    assert tutor.workspace.view.withheld == {Finding.HAT}
    click(lesson.next_button)
    assert SOLUTION in page_text(tutor, lesson.page)
    assert numbered(lesson) == [17]
    click(lesson.outline_button)
    assert not tutor.workspace.view.withheld


def test_presenting_starts_at_the_first_step_and_ends_at_the_outline(tutor, lesson):
    press("F5")
    assert numbered(lesson) == [1]
    assert Finding.SOLUTION in tutor.workspace.view.withheld
    press("PgDown", "F5")
    assert SOLUTION in page_text(tutor, lesson.page)
    assert not tutor.workspace.view.withheld


def test_another_activity_holds_nothing_back(tutor, lesson):
    press("Alt+Right")
    tutor.activity = "analyse"
    assert not tutor.workspace.view.withheld
    tutor.activity = "explore"
    assert Finding.SOLUTION in tutor.workspace.view.withheld


def test_a_heading_has_no_numbers_to_point_at(tutor, lesson):
    tutor.set_data(load_example("duke-forest"))
    point = lesson.page.headings[1].geometry().center() + QPoint(0, -14)
    assert (lesson.page.spot_at(point), lesson.page.meaning_at(point)) == (None, "")


def test_the_working_on_the_page_multiplies_out(tutor, lesson):
    data = {"year": range(2015, 2021), "y": [3.1, 3.9, 3.4, 4.7, 5.3, 5.2]}
    for source, formula in [(load_example("duke-forest"), None), (data, "y ~ year + I(year^2)")]:
        tutor.set_data(source, formula)
        for show in (lesson.fold_all, lesson.unfold_all):
            show()
            found = list(filter(None, map(misses, page_text(tutor, lesson.page).splitlines())))
            assert all(max(miss) <= 1 for miss in found)
        assert len(found) > 2


def test_a_narrow_pane_keeps_its_title_and_moves_buttons_to_the_menu(tutor, lesson):
    assert lesson.write_button.isVisible()
    tutor.resize(1024, 730)
    QApplication.processEvents()
    QApplication.processEvents()
    title = lesson.header.itemAt(0).widget()
    assert title.width() >= title.sizeHint().width()
    assert not lesson.write_button.isVisible()
    pick_from(lesson.options_button, "A line to try myself")
    assert lesson.next_line.isVisible()
    pick_from(lesson.options_button, "Only the results")
    assert SOLUTION in page_text(tutor, lesson.page)


def test_with_b_empty_the_lessons_show_what_needs_only_a(tutor, lesson):
    tutor.set_data(load_example("onto-a-plane"))
    press("Ctrl+N")
    type_text("1\t0\t1\t1\t1\t2\t")
    text = page_text(tutor, lesson.page)
    assert text.startswith("Until you type b, the numbers are those of A alone.")
    assert "x̂ = (AᵀA)⁻¹Aᵀb = (1/6)[5, −3; −3, 3]Aᵀb\n" in text
    lesson.choose("qr")
    assert "R = [√3, √3; 0, √2]" in page_text(tutor, lesson.page)
    lesson.choose("squares")
    assert "there are none yet" in page_text(tutor, lesson.page)


def test_linear_algebra_is_offered_an_example_of_its_own(tutor, lesson):
    tutor.set_data(load_example("onto-a-plane"))
    lesson.choose("dependent")
    click(lesson.page.example_button)
    assert "AN = 0" in page_text(tutor, lesson.page)
