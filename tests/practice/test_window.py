"""Check my work, and problems by kind and seed."""

from dataclasses import replace

import pytest
from driving import choose, click_cell, every_pane, page_text, pane, press, type_text
from practice import pencil
from practice.by_keys import answer_dialogs, enter, foot, open_task, problem, said, signs
from practice.test_notation import foreign
from qtpy.QtCore import Qt
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication, QDialog

from hatmatrix.document import Table, edits, new_document
from hatmatrix.document.document import Answer
from hatmatrix.document.tasks import REVEALED
from hatmatrix.files import save
from hatmatrix.practice import make_problem
from hatmatrix.ui.features.practise.session import Session
from hatmatrix.ui.mathview.page import Page
from hatmatrix.ui.widgets.messages import Button

PROBLEM = make_problem("line", 7)


@pytest.fixture
def view(tutor):
    tutor.findChild(Session).start_problem(7)
    return problem(tutor)


def opened(tutor, tmp_path, document, answers):
    save(replace(document, answers=answers), tmp_path / "a.hatmatrix")
    tutor.open(tmp_path / "a.hatmatrix")
    return problem(tutor)


def tick(tutor, words):
    tasks = pane(tutor, "own_parts").tasks
    tasks.setCurrentItem(tasks.findItems(words, Qt.MatchFlag.MatchContains)[0])
    QTest.keyClick(tasks, Qt.Key.Key_Space)


def test_from_blank_to_done_by_keyboard_with_two_slips(tutor, view):
    enter("2, 2, 3, 9, 9, 29, 2, 1, -6, -25, 2, 2, 29, -9, -9, 3")
    assert "1/det is missing" in said(tutor)
    press("PgDown")
    enter("2, 1, 51, -21")
    assert "Right, given your own" in view.parts["beta"].outcome.accessibleDescription()
    assert open_task(tutor).name == "xtx_inv" and signs(tutor) == "✓✓✗→-----"
    press("Left")
    enter("1/6, 8.5, -3.5, 3, 1, 3/2, -2, -11/2, 3, 1, 1/2, -1, 1/2")
    assert "observed minus fitted" in said(tutor)
    enter("-1/2, 1, -1/2, 1.5, 3, 3")
    press("Left")
    enter("1/6, 5, 2, -1, 2, 2, 2, -1, 2, 5, 3, 1, 0.83, 0.33")
    assert tutor.workspace.view.concealed
    enter("0.833")
    assert "Done" in foot(tutor) and not tutor.workspace.view.concealed
    assert view.parts["xtx_inv"].summary.text().endswith("[29, −9; −9, 3]")
    enter("")
    assert tutor.findChild(Session).is_question and view.work.isAncestorOf(tutor.focusWidget())


def test_a_wrong_size_is_questioned_once(tutor, view):
    enter("3, 3")
    assert "is not 3 × 3" in said(tutor) and not view.work.editor.grid.isVisible()
    enter("", "", "5, 7, 9, 7, 10, 13, 9, 13, 17")
    assert "XXᵀ" in said(tutor)


def test_each_cell_is_marked_and_the_cursor_goes_to_the_wrong_one(tutor, view):
    enter("2, 2, 3, 9, 8, 29")
    marks = [cell.accessibleDescription() for row in view.work.editor.grid.cells for cell in row]
    assert marks == ["correct", "correct", "wrong", "correct"]
    enter("9")
    assert signs(tutor) == "✓--------" and open_task(tutor).name == "xty"


def test_typed_markup_stays_text(tutor, view):
    enter("2", "2", "<b>", '#read("a")', "$", "1/0")
    assert "&lt;b&gt;" in view.work.feedback.text()
    press("PgDown")
    assert '#read("a")' in view.parts["xtx"].summary.text()


def test_hints_come_in_steps_and_outlast_undo(tutor, view):
    enter("2, 2")
    for hint in ("in pairs", "[1, 1, 1; 2, 3, 4]", "= 29", "[3, 9; 9, 29]"):
        assert hint not in view.work.hints.text()
        press("Ctrl+G")
        assert hint in view.work.hints.text()
    assert view.work.editor.grid.cells[0][0].hasFocus()
    choose(tutor, "Edit", "Undo")
    document = tutor.workspace.document
    assert (document.answers, document.hints_used) == ({}, {"xtx": REVEALED})
    assert view.work.editor.size_entry.rows.hasFocus()
    view.work.hint_button.click()
    assert signs(tutor) == "✓--------"


def test_typing_never_scrolls_and_the_cursor_stays_in_view(tutor, view):
    tutor.resize(1000, 460)
    press("PgUp", "PgUp")
    enter("3, 3")
    for _ in range(8):
        QApplication.processEvents()
        cell, before = tutor.focusWidget(), view.scroller.verticalScrollBar().value()
        assert cell.visibleRegion().boundingRect() == cell.rect()
        type_text("12")
        QApplication.processEvents()
        assert cell.hasFocus() and view.scroller.verticalScrollBar().value() == before > 0
        press("Return")


def test_no_pane_shows_an_answer_to_an_exercise(tutor, view):
    for shown in every_pane(tutor):
        assert tutor.workspace.view.concealed
        for page in shown.findChildren(Page):
            assert not any(block.lines for block in page.blocks), shown.objectName()


def test_own_data_is_hidden_only_while_it_is_worked_on(tutor):
    press("Ctrl+M")
    assert tutor.workspace.view.concealed and pane(tutor, "data_pane").isVisible()
    tutor.arrangement.bring_forward("derivation")
    assert not tutor.workspace.view.concealed


def test_own_data_comes_back_with_its_history(tutor, monkeypatch):
    first = tutor.workspace.document
    tutor.workspace.edit(edits.set_cell, 0, 0, "17")
    own, asked = tutor.workspace.document, answer_dialogs(monkeypatch, Button.Discard)
    press("Ctrl+J")
    choose(tutor, "Practice", "Short question")
    choose(tutor, "Practice", "Next on my path")
    pane(tutor, "practice").own_button.click()
    assert tutor.workspace.document == own and tutor.filing.unsaved and not asked
    assert pane(tutor, "data_pane").isAncestorOf(tutor.focusWidget())
    tutor.workspace.undo()
    assert tutor.workspace.document == first


def test_a_problem_is_chosen_by_kind_and_seed(tutor, qtbot):
    press("Ctrl+Shift+J")
    dialog = tutor.findChild(QDialog)
    dialog.kinds.setCurrentIndex(dialog.kinds.findData("origin"))
    QTest.keyClicks(dialog.seed, "12\r")
    assert tutor.workspace.document == make_problem("origin", 12).document


def test_own_problem_is_marked_on_ticked_tasks_in_either_course(tutor):
    press("Ctrl+M")
    click_cell(tutor, 3, "x")
    enter("4")
    tick(tutor, "distance from")
    press("Ctrl+M", "PgUp")
    enter("sqrt(8.2)")
    assert signs(tutor) == "---------✓"
    choose(tutor, "View", "Linear algebra")
    asks = [task.ask for task in problem(tutor).attempt.tasks]
    assert foreign(asks, "linear-algebra") == [] and signs(tutor) == "---------✓"
    tick(tutor, "distance from")
    assert tutor.workspace.document.tasks == () and signs(tutor) == "-" * 9
    pane(tutor, "own_parts").path_button.click()
    assert pane(tutor, "practice").skills.hasFocus()


def test_a_part_that_these_numbers_do_not_allow_leaves_the_others(tutor):
    tutor.set_data(new_document(Table.of({"x": ["1", "2"], "y": ["3", "5"]})))
    press("Ctrl+M")
    tick(tutor, "t statistic")
    press("Ctrl+M", "PgUp")
    assert "cannot be worked" in said(tutor)
    press("PgDown")
    enter("2, 2, 2, 3, 3, 5")
    assert signs(tutor) == "✓---------"


def test_a_saved_exercise_resumes_at_its_first_error(tutor, tmp_path):
    answers = {"xtx": Answer((("3", "9"), ("9", "29"))), "xty": Answer((("-6",), ("25",)))}
    view = opened(tutor, tmp_path, PROBLEM.document, answers)
    assert view.isVisible() and tutor.workspace.view.concealed and "minus sign" in said(tutor)
    assert view.work.editor.grid.cells[1][0].hasFocus()


def test_done_goes_when_the_data_change(tutor, tmp_path):
    answers = {key: pencil.typed(matrix) for key, matrix in pencil.solution(PROBLEM).items()}
    opened(tutor, tmp_path, PROBLEM.document, answers)
    assert "Done" in foot(tutor)
    tutor.workspace.edit(edits.set_cell, 0, 0, "1")
    assert "Done" not in foot(tutor) and "✗" in said(tutor) and tutor.workspace.view.concealed
    tutor.workspace.undo()
    assert "Done" in foot(tutor)


def test_work_from_a_rounded_inverse_moves_on_and_gets_done(tutor, tmp_path):
    X, y = pencil.design(PROBLEM)
    inverse = pencil.each(
        lambda v: pencil.F(pencil.to_places(v, 4)), pencil.solution(PROBLEM)["xtx_inv"]
    )
    answers = {
        key: pencil.typed(matrix, lambda v: pencil.to_places(v, 4))
        for key, matrix in pencil.work(X, y, xtx_inv=inverse).items()
        if key not in ("beta", "sse")
    }
    view = opened(tutor, tmp_path, PROBLEM.document, answers)
    enter("2", "1", "8,5002", "-3 1/2")
    assert "because of rounding" in view.parts["beta"].outcome.accessibleDescription()
    assert open_task(tutor).name == "sse" and not view.work.editor.size_entry.isVisible()
    enter("1.5*10^0")
    assert "Done" in foot(tutor) and not tutor.workspace.view.concealed


def test_no_inverse_and_a_blank_coefficient_keep_their_marks(tutor, tmp_path):
    dependent = make_problem("dependent", 1)
    first, second, _ = (str(value) for (value,) in pencil.solution(dependent)["beta"])
    view = opened(tutor, tmp_path, dependent.document, {})
    press("PgDown", "PgDown")
    view.work.editor.none.click()
    enter("3", "1", first, second, "")
    assert signs(tutor) == "--✓✓-----" and "no inverse" in view.parts["xtx_inv"].summary.text()


def test_the_panes_speak_linear_algebra_as_soon_as_it_is_chosen(tutor, view):
    choose(tutor, "View", "Linear algebra")
    skills = pane(tutor, "practice").skills
    texts = [view.story.text(), said(tutor), view.data.text(), view.heading()]
    texts += [part.accessibleName() for part in view.parts.values()]
    texts += [skills.item(row).text() for row in range(skills.count())]
    assert foreign(texts, "linear-algebra") == [] and "AᵀA" in texts[4]


def test_writing_the_next_line(tutor):
    lesson = tutor.arrangement.bring_forward("derivation")
    lesson.write()
    while "four terms" not in page_text(tutor, lesson.page):
        enter("")
    revealed = lesson.revealed
    enter("y'y + beta'X'Xbeta")
    assert "cross terms" in page_text(tutor, lesson.page) and lesson.revealed == revealed
    enter(" - 2y'Xbeta")
    assert lesson.revealed == revealed + 1 and lesson.next_line.text() == ""
