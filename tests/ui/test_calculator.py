"""The calculator in the window, by keys and mouse."""

import subprocess
import sys
from dataclasses import replace

import pytest
from driving import (
    LEFT,
    NO_KEYS,
    click_cell,
    column,
    finish_jobs,
    from_menu,
    pane,
    press,
    show,
    type_text,
)
from qtpy.QtCore import QPoint
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QAbstractButton, QApplication

from hatmatrix.document import edits
from hatmatrix.document.calculator import append_lines
from hatmatrix.document.pasting import fill
from hatmatrix.language import ShapeError
from hatmatrix.typeset import Plain, Printer
from hatmatrix.ui.features.calculator.links import LineAction


@pytest.fixture
def calculator(tutor, monkeypatch):
    monkeypatch.setattr("hatmatrix.ui.mathview.line_field.PAUSE", 10**7)
    found = show(tutor, "calculator")
    found.setFocus()
    return found


def lines(calculator):
    return list(calculator.workspace.document.calculator)


def paste(text):
    QApplication.clipboard().setText(text)
    press("Ctrl+V")


def shown(calculator, place=None):
    """What is typeset in one row, or in all."""
    printer = Printer(Plain(), calculator.workspace.context)
    blocks = (block for block in calculator.sheet.blocks if place in (None, block.key[0]))
    return "\n".join(filter(None, (block.text(printer) for block in blocks)))


def rest(calculator):
    calculator.editor._resting.start(0)
    QApplication.processEvents()


def click_link(calculator, index, link):
    button = calculator.sheet.buttons[index, link]
    assert button.isVisible()
    QTest.mouseClick(button, LEFT)


def test_a_page_follows_the_grid_and_each_line_is_one_undo(tutor, calculator):
    type_text("X'X\nu = X'y\nnorm(u)\n")
    assert shown(calculator, 0) == "XᵀX = [4, 12; 12, 50]"
    assert shown(calculator, 2) == "‖u‖ = 3√565 ≈ 71.3092"
    click_cell(tutor, 0, "x")
    type_text("0\n")
    assert shown(calculator, 0) == "XᵀX = [4, 11; 11, 49]"
    assert "[18; 67]" in shown(calculator, 1)
    calculator.setFocus()
    press("Ctrl+Z", "Ctrl+Z")
    assert lines(calculator) == ["X'X", "u = X'y"]
    type_text("2u\n")
    assert shown(calculator, 2) == "2u = [36; 138]"


def test_lines_are_edited_inserted_moved_and_deleted_by_keys(calculator):
    type_text("a = 1\na + 1\n3\n")
    press("Up", "Up", "Up")
    type_text("0\n")
    assert shown(calculator, 1) == "a + 1 = 11"
    press("Shift+Return")
    type_text("7\n")
    assert lines(calculator) == ["a = 10", "a + 1", "7", "3"]
    press("Alt+Up", "Alt+Up")
    assert lines(calculator) == ["a = 10", "3", "a + 1", "7"]
    press("Backspace", "Backspace")
    assert lines(calculator) == ["a = 10", "a + 1", "7"]
    type_text("99")
    press("Esc", "Down", "Ctrl+A", "Delete", "Down")
    assert lines(calculator) == ["a = 10", "7"]
    assert calculator.editor.text() == "7"


def test_a_click_goes_to_a_line_and_enters_the_one_that_is_left(calculator):
    type_text("1 + 2\n5")
    QTest.mouseClick(calculator.sheet.viewport(), LEFT, NO_KEYS, QPoint(9, 16))
    assert lines(calculator) == ["1 + 2", "5"]
    type_text("4")
    assert shown(calculator, 0) == "41 + 2 = 43"


def test_an_edit_of_the_grid_keeps_the_cursor_and_the_scroll_position(tutor, calculator):
    paste("\n".join(f"{k} X'y" for k in range(2, 32)))
    press("Up", "Up", "Home")
    type_text("1")
    place, bar = calculator.editor.pos(), calculator.sheet.verticalScrollBar()
    tutor.workspace.edit(edits.set_cell, 0, 1, "3")
    assert bar.value() > 0
    assert calculator.editor.hasFocus()
    assert (calculator.editor.pos(), calculator.editor.cursorPosition()) == (place, 1)
    assert shown(calculator, 28) == "130Xᵀy = [2470; 9100]"
    assert tutor.workspace.unfinished.texts == {"calculator": "130 X'y"}


def test_a_line_is_typeset_as_it_is_typed_and_judged_when_typing_rests(calculator):
    type_text("inv(X'X")
    rest(calculator)
    assert shown(calculator) == "(XᵀX)⁻¹"
    type_text(") = X'X")
    assert shown(calculator) == "(XᵀX)⁻¹ = XᵀX"
    rest(calculator)
    assert "False on these numbers" in shown(calculator)


def test_a_fault_is_pointed_at_but_not_in_the_middle_of_a_word(calculator):
    type_text("2 + ran")
    rest(calculator)
    assert shown(calculator) == "2"
    type_text("c(X)\n")
    assert "Did you mean rank?" in shown(calculator)
    assert calculator.sheet.rows[0].display.span == (4, 8)


def test_claims_and_shapes(calculator):
    paste("H^2 = H\n(X'X)^-1 X' X = X'X\n(H X)' = H' X'\nX y")
    assert "True on these numbers, and in general." in shown(calculator, 0)
    assert "≠" in shown(calculator, 1)
    assert "reverse" in shown(calculator, 2)
    drawn = [block.source for block in calculator.sheet.blocks if block.key[0] == 3]
    assert any(isinstance(source, ShapeError) for source in drawn)


def test_completion(calculator):
    type_text("rr")
    assert calculator.editor.offers.isVisible()
    type_text("\tX)")
    assert calculator.editor.text() == "rref(X)"
    type_text("\n")
    assert lines(calculator) == ["rref(X)"]


def test_the_list_of_functions_types_an_example_or_a_call(calculator):
    def pick(start):
        QTest.mouseClick(calculator.functions_button, LEFT)
        listing = calculator.functions
        item = next(
            i for i in map(listing.item, range(listing.count())) if i.text().startswith(start)
        )
        listing.scrollToItem(item)
        QTest.mouseClick(listing.viewport(), LEFT, NO_KEYS, listing.visualItemRect(item).center())
        assert not listing.isVisible()

    pick("X'X")
    calculator.editor.selectAll()
    pick("det(")
    assert shown(calculator) == "det(XᵀX) = 56"


def test_steps_unfold_and_stay_so_through_an_edit(calculator):
    type_text("det(X'X)\n")
    click_link(calculator, 0, LineAction.STEPS)
    assert "4·50 − 12·12 = 56" in shown(calculator)
    press("Up")
    type_text("/2\n")
    assert "4·50 − 12·12 = 56" in shown(calculator)
    press("Up", "Ctrl+Return")
    assert "4·50" not in shown(calculator)


def test_a_drawn_vector_follows_the_grid_even_from_behind_the_picture(tutor, calculator):
    type_text("u = X'y\n")
    click_link(calculator, 0, LineAction.DRAW)
    assert tutor.workspace.view.vectors == (("u", (18, 69), None),)
    calculator.hide()
    tutor.workspace.edit(edits.set_cell, 0, 1, "3")
    assert tutor.workspace.view.vectors == (("u", (19, 70), None),)
    tutor.workspace.edit(replace, exercise=True)
    assert tutor.workspace.view.vectors == ()


def test_hand_work_hides_only_what_follows_from_the_grid(tutor, calculator):
    paste("X\nu = X'y\n2u\n[1 2][3; 4]\nH^2 = H\nSSE = 69/14\ninv(H)\nsum(x)")
    tutor.workspace.edit(replace, exercise=True)
    assert "[1, 1; 1, 2; 1, 3; 1, 6]" in shown(calculator, 0)
    for place in (1, 2, 5, 6, 7):
        assert "while you work it out" in shown(calculator, place)
        assert not calculator.sheet.rows[place].links
    assert "= 11" in shown(calculator, 3)
    assert "True in general." in shown(calculator, 4)
    assert "True on" not in shown(calculator)


def test_without_a_response_what_needs_only_the_matrix_works(tutor, calculator):
    tutor.workspace.edit(fill, range(4), [1], "")
    paste("X'X\nbetahat\nH H = H\nX'e = 0")
    assert shown(calculator, 0) == "XᵀX = [4, 12; 12, 50]"
    assert calculator.sheet.rows[1].display.value is None
    assert "True on these numbers" in shown(calculator, 2)
    assert shown(calculator, 3) == "Xᵀe = 0\n✓ True in general."


def test_the_menu_copies_a_value_and_puts_it_in_the_grid(tutor, calculator):
    type_text("2y\n")
    press("Up")
    calculator.sheet.menu_wanted.emit(QPoint())
    from_menu("Copy the value", "As text")
    assert QApplication.clipboard().text() == "[4; 10; 6; 16]"
    calculator.sheet.menu_wanted.emit(QPoint())
    from_menu("Make it the grid’s y")
    assert column(tutor, "y") == ["4", "10", "6", "16"]


def test_a_lesson_sends_a_formula(tutor):
    page = show(tutor, "derivation").page
    _, top = next((block, top) for block, top in page.tops() if block.lines)
    tutor.workspace.context_menu_wanted.emit(
        page, page.viewport().mapToGlobal(QPoint(60, round(top) + 8))
    )
    from_menu("Send to the calculator")
    assert tutor.activity == "calculate"
    assert "True" in shown(show(tutor, "calculator"))


def test_bad_lines_are_refused_and_the_others_go_on(pausing, tutor, calculator):
    paste("[1 2; 3 4]^999999999\nI(100000)\nu = u + 1\n2u\ndet(X'X)")
    type_text("1 + 1\n")
    finish_jobs(tutor)
    assert [bool(row.display.value) for row in calculator.sheet.rows[:6]] == [False] * 4 + [
        True
    ] * 2
    assert "itself" in shown(calculator, 2)


def test_another_document_brings_its_own_page(tutor, calculator):
    type_text("X'y\n")
    click_link(calculator, 0, LineAction.DRAW)
    other = append_lines(replace(tutor.workspace.document, calculator=()), ["5 + 5", "6"])
    tutor.workspace.start(other)
    assert shown(calculator, 0) == "5 + 5 = 10"
    assert tutor.workspace.view.vectors == ()
    type_text("7")
    tutor.workspace.finish_typing()
    assert lines(calculator) == ["5 + 5", "6", "7"]


def test_everything_has_an_accessible_name(calculator):
    type_text("X'y\n")
    press("Up")
    buttons = calculator.sheet.findChildren(QAbstractButton)
    assert len(buttons) == 2
    assert all(w.accessibleName() for w in (*buttons, calculator.sheet, calculator.functions))
    assert calculator.editor.accessibleName() == "Line 1"
    assert calculator.editor.accessibleDescription() == "Xᵀy = [18; 69]"


def test_a_claim_that_is_true_in_general_can_be_taken_to_a_proof(tutor, calculator):
    paste("M = I - H\nM M = M\nH y = y\nSSE = 69/14\n(B C)' = C' B'\nH' = H # symmetric")
    goals = [row.display.goal for row in calculator.sheet.rows[1:6]]
    assert goals == ["(I − H)(I − H) = I − H", "", "", "(B C)' = C' B'", "H' = H"]
    click_link(calculator, 5, LineAction.PROVE)
    assert tutor.workspace.document.proofs[-1].goal == "H' = H"
    assert pane(tutor, "proofs").isVisible()


def test_the_opening_screen_does_not_load_the_language():
    program = (
        "import sys; from qtpy.QtWidgets import QApplication; application = QApplication([]);"
        "from hatmatrix.ui import TutorWidget; tutor = TutorWidget(); tutor.show();"
        "application.processEvents(); print('hatmatrix.language' in sys.modules)"
    )
    run = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert run.stdout.split() == ["False"]


def test_the_shortcut_opens_it(tutor):
    press("Ctrl+Shift+L")
    type_text("tr(H)\n")
    assert shown(pane(tutor, "calculator")) == "tr(H) = 2"


def test_undo_takes_back_typing_first_and_then_lines(calculator):
    type_text("1\n2")
    press("Ctrl+Z")
    assert (lines(calculator), calculator.editor.text()) == (["1"], "")
    press("Ctrl+Z")
    assert lines(calculator) == []


def test_a_page_that_was_sent_to_its_top_while_hidden_comes_back(calculator):
    sheet = calculator.sheet
    welcome = sheet.text_in_view()
    sheet.hide()
    sheet.scroll_to_top()
    sheet.show()
    assert welcome.strip()
    assert sheet.text_in_view() == welcome


def test_a_line_that_carries_on_can_be_typed_a_key_at_a_time(tutor):
    tutor.activity = "calculate"
    pane(tutor, "calculator").setFocus()
    type_text("X'e\n= X'y - X'X betahat\n")
    assert tutor.workspace.document.calculator[:2] == ("X'e", "= X'y - X'X betahat")
