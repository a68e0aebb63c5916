from dataclasses import replace

import pytest
from driving import choose
from practice import pencil
from practice.test_notation import foreign
from qtpy.QtCore import Qt
from qtpy.QtWidgets import QApplication, QDialog, QWidget

from hatmatrix.document import edits
from hatmatrix.document.document import Answer
from hatmatrix.files import save
from hatmatrix.notation import PRESETS
from hatmatrix.practice import ask, make_problem
from hatmatrix.typeset import Plain, Printer
from hatmatrix.ui.features.tutoring.tutoring import Tutoring
from hatmatrix.ui.mathview.page import Page
from hatmatrix.ui.widgets.messages import Button

PROBLEM = make_problem("line", 7)


@pytest.fixture
def keys(qtbot):
    """Types wherever the cursor is, with Enter for each comma and after each text."""

    def keys(*items):
        for item in items:
            if not isinstance(item, str):
                qtbot.keyClick(QApplication.focusWidget(), item)
                continue
            for text in item.split(", "):
                qtbot.keyClicks(QApplication.focusWidget(), text)
                qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)

    return keys


@pytest.fixture
def pane(tutor):
    tutor.findChild(Tutoring).session.start_problem(7)
    return tutor.findChild(QWidget, "check_my_work")


def said(pane):
    return pane.feedback.accessibleDescription()


def read(page, workspace):
    printer = Printer(Plain(), workspace.context)
    blocks = [block for block in page.blocks if block.key != "example"]
    return " ".join(" ".join([printer.prose(b.prose), *map(printer.line, b.lines)]) for b in blocks)


def answer_dialogs(monkeypatch, button):
    asked = []

    def ask(*question, **options):
        asked.append(question)
        return button

    monkeypatch.setattr("hatmatrix.ui.filing.saving.ask", ask)
    return asked


def test_from_blank_to_done_by_keyboard_with_two_slips(tutor, pane, keys):
    keys("2, 2, 3, 9, 9, 29, 2, 1, -6, -25, 2, 2, 29, -9, -9, 3")
    assert "1/det is missing" in said(pane)
    keys(Qt.Key.Key_PageDown, "2", "1", "51", "-21")
    assert "Right, given your own" in said(pane) and pane.task.name == "xtx_inv"
    keys(Qt.Key.Key_Left, "1/6, 8.5, -3.5, 3, 1, 3/2, -2, -11/2, 3, 1, 1/2, -1, 1/2")
    assert "observed minus fitted" in said(pane)
    keys("-1/2, 1, -1/2, 1, 1, 1.5, 3, 3", Qt.Key.Key_Left)
    keys("1/6, 5, 2, -1, 2, 2, 2, -1, 2, 5, 3, 1, 0.83, 0.33")
    assert tutor.workspace.view.concealed
    keys("0.833")
    assert "Done" in said(pane) and not tutor.workspace.view.concealed
    keys("")
    assert tutor.findChild(QWidget, "practice").choices[0].hasFocus()


def test_a_wrong_size_is_questioned_once(pane, keys):
    keys("3", "3")
    assert "is not 3 × 3" in said(pane) and not pane.editor.isVisible()
    keys("", "", "5, 7, 9, 7, 10, 13, 9, 13, 17")
    assert "XXᵀ" in said(pane)


def test_each_cell_is_marked_and_the_cursor_goes_to_the_wrong_one(pane, keys):
    keys("2, 2, 3, 9, 8, 29")
    marks = [cell.accessibleDescription() for row in pane.editor.cells for cell in row]
    assert marks == ["correct", "correct", "wrong", "correct"]
    keys("9")
    assert pane.steps.item(0).text().endswith("XᵀX  ✓") and pane.task.name == "xty"


def test_typed_markup_stays_text(tutor, pane, keys):
    keys("2", "2", "<b>", '#read("a")', "$", "1/0")
    assert "&lt;b&gt;" in pane.feedback.text()
    pane.go_to("xtx_inv")
    assert '#read("a")' in read(pane.page, tutor.workspace)


def test_hints_come_in_steps(tutor, pane):
    for hint in ("in pairs", "[1, 1, 1; 2, 3, 4]", "= 29", "[3, 9; 9, 29]"):
        assert hint not in read(pane.page, tutor.workspace)
        pane.hint_button.click()
        assert hint in read(pane.page, tutor.workspace)


def test_no_inverse(tutor):
    tutor.set_data(make_problem("dependent", 1).document)
    pane = tutor.findChild(QWidget, "check_my_work")
    pane.go_to("xtx_inv")
    pane.no_inverse.click()
    assert pane.steps.item(2).text().endswith("✓")


def test_no_tab_shows_an_answer_to_an_exercise(tutor, pane):
    for title in tutor.arrangement.places:
        tab = tutor.arrangement.bring_forward(title)
        assert tutor.workspace.view.concealed
        for page in tab.findChildren(Page):
            assert not any(block.lines for block in page.blocks), title


def test_own_data_is_hidden_only_while_it_is_worked_on(tutor):
    tutor.findChild(Tutoring).check_my_work()
    assert tutor.workspace.view.concealed
    tutor.arrangement.bring_forward("derivation")
    assert not tutor.workspace.view.concealed


def test_own_data_comes_back_with_its_history(tutor, monkeypatch):
    first = tutor.workspace.document
    tutor.workspace.edit(edits.set_cell, 0, 0, "17")
    own, session = tutor.workspace.document, tutor.findChild(Tutoring).session
    asked = answer_dialogs(monkeypatch, Button.Discard)
    session.start_problem()
    session.start_question()
    session.go_back()
    assert tutor.workspace.document == own and tutor.filing.unsaved and not asked
    tutor.workspace.undo()
    assert tutor.workspace.document == first


@pytest.mark.parametrize("tab", ["derivation", "check_my_work"])
def test_a_saved_exercise_resumes_at_its_first_error(tutor, tmp_path, tab):
    tutor.arrangement.bring_forward(tab)
    answers = {"xtx": Answer((("3", "9"), ("9", "29"))), "xty": Answer((("-6",), ("25",)))}
    save(replace(PROBLEM.document, answers=answers), tmp_path / "a.hatmatrix")
    tutor.open(tmp_path / "a.hatmatrix")
    pane = tutor.findChild(QWidget, "check_my_work")
    assert pane.isVisible() and tutor.workspace.view.concealed and "minus sign" in said(pane)
    assert pane.editor.cells[1][0].hasFocus()


def test_a_predicted_edit_plays_out(tutor, qtbot, monkeypatch):
    seed = next(seed for seed in range(99) if ask(seed).moves)
    monkeypatch.setattr("hatmatrix.ui.features.tutoring.session._any_seed", lambda: seed)
    tutor.findChild(Tutoring).session.start_question()
    pane, question = tutor.findChild(Tutoring).practice(), ask(seed)
    pane.choices[question.answer].click()
    assert said(pane).startswith("✓ Right.")
    qtbot.waitUntil(lambda: tutor.workspace.history.current == question.played(1))
    tutor.workspace.undo()
    assert tutor.workspace.document == question.document


def test_writing_the_next_line(tutor, keys):
    pane = tutor.arrangement.bring_forward("derivation")
    pane.write()
    while "four terms" not in read(pane.page, tutor.workspace):
        keys("")
    revealed = pane.revealed
    keys("y'y + beta'X'Xbeta")
    assert "cross terms" in read(pane.page, tutor.workspace) and pane.revealed == revealed
    keys(" - 2y'Xbeta")
    assert pane.revealed == revealed + 1 and pane.next_line.text() == ""


def test_marking_a_folder(tutor, tmp_path):
    save(replace(PROBLEM.document, answers={"sse": Answer((("0",),))}), tmp_path / "ada.hatmatrix")
    (tmp_path / "bob.hatmatrix").write_text("")
    tutor.findChild(Tutoring).show_marks(tmp_path)
    dialog = tutor.findChild(QDialog)
    assert [dialog.table.item(0, k).text() for k in (0, 7, 10)] == ["ada.hatmatrix", "✗", "0 of 9"]
    assert "unsquared" in dialog.notes.toPlainText() and "bob" in dialog.notes.toPlainText()
    dialog.close()


def handed_in(tutor, tmp_path, document, answers):
    save(replace(document, answers=answers), tmp_path / "a.hatmatrix")
    tutor.open(tmp_path / "a.hatmatrix")
    return tutor.findChild(QWidget, "check_my_work")


def test_done_goes_when_the_data_change(tutor, tmp_path):
    answers = {key: pencil.typed(matrix) for key, matrix in pencil.solution(PROBLEM).items()}
    pane = handed_in(tutor, tmp_path, PROBLEM.document, answers)
    pane.check_button.click()
    assert "Done" in said(pane)
    tutor.workspace.edit(edits.set_cell, 0, 0, "1")
    assert "Done" not in said(pane) and "✗" in said(pane) and tutor.workspace.view.concealed
    tutor.workspace.undo()
    assert "Done" in said(pane)


def test_work_from_a_rounded_inverse_moves_on_and_gets_done(tutor, tmp_path, keys):
    X, y = pencil.design(PROBLEM)
    inverse = pencil.each(
        lambda v: pencil.F(pencil.to_places(v, 4)), pencil.solution(PROBLEM)["xtx_inv"]
    )
    answers = {
        key: pencil.typed(matrix, lambda v: pencil.to_places(v, 4))
        for key, matrix in pencil.work(X, y, xtx_inv=inverse).items()
        if key not in ("beta", "sse")
    }
    pane = handed_in(tutor, tmp_path, PROBLEM.document, answers)
    keys("2", "1", "8,5002", "-3 1/2")
    assert "because of rounding" in said(pane) and pane.task.name == "sse"
    keys("1", "1", "1.5*10^0")
    assert "Done" in said(pane) and not tutor.workspace.view.concealed


def test_a_blank_coefficient_keeps_its_mark(tutor, tmp_path, keys):
    problem = make_problem("dependent", 1)
    first, second, _ = (str(value) for (value,) in pencil.solution(problem)["beta"])
    pane = handed_in(tutor, tmp_path, problem.document, {})
    pane.go_to("beta")
    keys("3", "1", first, second, "")
    pane.go_to("xtx_inv")
    pane.no_inverse.click()
    assert [pane.steps.item(row).text()[-1] for row in (2, 3)] == ["✓", "✓"]


def test_the_panes_speak_linear_algebra_as_soon_as_it_is_chosen(tutor, pane):
    choose(tutor, "View", "Linear algebra")
    problems = tutor.findChild(Tutoring).practice()
    texts = [pane.statement.text(), said(pane), tutor.workspace.document.title]
    texts += [pane.steps.item(row).text() for row in range(pane.steps.count())]
    texts += map(problems.kinds.itemText, range(problems.kinds.count()))
    assert foreign(texts, "linear-algebra") == [] and "AᵀA" in texts[0]


def test_a_short_question_is_asked_again_in_the_new_course(tutor, qtbot):
    tutoring = tutor.findChild(Tutoring)
    tutoring.session.start_question(3)
    choose(tutor, "View", "Linear algebra")
    expected = ask(3, PRESETS["linear-algebra"]).text
    qtbot.waitUntil(lambda: tutoring.practice().question.text() == expected)
    assert tutor.workspace.document.table.names == ("a1", "a2", "b")
