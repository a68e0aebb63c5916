"""Row reductions, proofs, choices, examples and moved points, by keys and mouse in the window."""

from dataclasses import replace

import pytest
from driving import LEFT, choose, drag, finish_jobs, pane, press, type_text
from plotting import pick_from
from practice.by_keys import enter, problem, said, signs
from practice.test_forms import CHOICE, EXAMPLE, POINT, PROOF
from qtpy.QtTest import QTest

from hatmatrix.document import Document, Table
from hatmatrix.document.assignment import Cover, Feedback, Student
from hatmatrix.document.problems import bound
from hatmatrix.notation import PRESETS
from hatmatrix.practice import Exercise, mark_document, right_answer, task_library
from hatmatrix.ui.features.practise.session import Session

ALGEBRA = PRESETS["linear-algebra"]
LIBRARY = {task.name: task for task in task_library(ALGEBRA)}


def system(*names):
    """[AᵀA | Aᵀb] is [3 3 | 6; 3 5 | 0]."""
    table = Table.of({"a1": ["1"] * 3, "a2": ["0", "1", "2"], "b": ["6", "0", "0"]})
    tasks = tuple(LIBRARY[name] for name in names)
    return Document(table, "b ~ 0 + a1 + a2", notation=ALGEBRA, exercise=True, tasks=tasks)


def line(task):
    table = Table.of({"x": ["1", "2", "3", "6"], "y": ["2", "5", "3", "8"]})
    return Document(table, "y ~ x", exercise=True, tasks=(task,))


def start(tutor, document, feedback=None):
    if feedback:
        tutor.set_data(bound(Cover("Week 4", feedback, student=Student("s1", "Ada")), [document]))
    else:
        tutor.findChild(Session).show(document)
    finish_jobs(tutor)
    return problem(tutor).work.editor


def test_a_reduction_is_typed_mended_and_undone(tutor):
    editor = start(tutor, system("normal_reduction"))
    enter("R2 - 3")
    assert "number cannot be added" in said(tutor) and not tutor.workspace.document.answers
    press("Ctrl+A")
    enter("R2 - R1", "0, 2, 6")
    assert "the order is 0 − 6, not 6 − 0" in said(tutor)
    wrong = [cell for row in editor.grid.cells for cell in row if cell.verdict == "wrong"]
    assert wrong == [editor.grid.cells[1][2]] and wrong[0].hasFocus()
    enter("-6")
    assert "A good move" in said(tutor) and editor.move_field.hasFocus()
    enter("swap 1 2")
    assert "R₁ ↔ R₂: [0, 2" in editor.history.text()
    QTest.mouseClick(editor.undo_button, LEFT)
    assert "↔" not in editor.history.text()
    choose(tutor, "Edit", "Undo")
    assert "↔" in editor.history.text()
    choose(tutor, "Edit", "Redo")
    enter("")
    assert "pivot of row 2 must be 1" in said(tutor)
    enter("R2/2", "0, 1, -3", "R1/3", "1, 1, 2", "R1 - R2", "1, 0, 5")
    assert signs(tutor) == "✓" and "5" in problem(tutor).parts["normal_reduction"].summary.text()


def test_a_reduction_is_clicked_with_the_arithmetic_left_to_the_tutor(tutor):
    editor = start(tutor, system("system_reduction"))
    editor.arithmetic.click()
    pick_from(editor.row_buttons[1], "R₂ ← R₂ − R₁")
    problem(tutor).work.hint_button.click()
    assert "R₃ ← R₃ − R₁" in problem(tutor).work.hints.text()
    pick_from(editor.row_buttons[2], "R₃ ← R₃ − R₁")
    assert "R₃ ← R₃ − 2R₂" in problem(tutor).work.hints.text()
    pick_from(editor.row_buttons[2], "Subtract a multiple of R₂…")
    QTest.keyClicks(editor.move_field, "2\r")
    assert signs(tutor) == "✓"


def test_a_set_reduction_starts_from_the_students_own_earlier_answer(tutor):
    start(tutor, system("xty", "normal_reduction"), Feedback.NONE)
    press("PgDown")
    assert not problem(tutor).work.editor.history.isVisible()
    press("PgUp")
    enter("6, 2")
    editor = problem(tutor).work.editor
    assert "2]" in editor.history.text() and not editor.arithmetic.isVisible()
    enter("R2 - R1", "0, 2, -4", "R2/2", "0, 1, -2", "R1/3", "1, 1, 2", "R1 - R2", "1, 0, 4", "")
    assert signs(tutor) == "••"
    assert mark_document(tutor.workspace.document)["normal_reduction"].verdict == "follows"


def test_without_feedback_a_slip_is_carried_on_in_silence(tutor):
    editor = start(tutor, system("normal_reduction"), Feedback.NONE)
    enter("R2 - R1", "0, 2, 7")
    assert "7]" in editor.history.text() and "check" not in said(tutor)
    assert editor.move_field.hasFocus()


def test_the_students_own_system_can_be_row_reduced(tutor):
    tutor.set_data(replace(system("system_reduction"), exercise=False))
    choose(tutor, "Practice", "Check my work")
    problem(tutor).work.editor.arithmetic.click()
    enter("R2 - R1; R3 - R1", "R3 - 2R2")
    assert signs(tutor) == "✓"


def test_a_proof_is_checked_a_line_at_a_time(tutor):
    editor = start(tutor, line(PROOF))
    enter("X X'")
    assert "✗" in editor.writer.page.text_in_view() and signs(tutor) == "✗"
    QTest.mouseClick(editor.writer.take_back_button, LEFT)
    enter("H X(X'X)^-1X'")
    assert "the definition of H" in editor.writer.page.text_in_view()
    enter("X(X'X)^-1X'", "H")
    assert signs(tutor) == "✓"


def test_without_feedback_a_proof_has_no_verdicts(tutor):
    editor = start(tutor, line(PROOF), Feedback.NONE)
    enter("X X'", "H")
    shown = editor.writer.page.text_in_view()
    assert "XXᵀ" in shown and "✗" not in shown and "false" not in shown


def test_a_prediction_is_chosen_and_then_played(tutor, qtbot):
    editor = start(tutor, line(CHOICE))
    press("Down", "Return")
    assert "No. It climbs." in said(tutor)
    QTest.mouseClick(editor.labels[1], LEFT)
    press("Return")
    assert signs(tutor) == "✓"
    qtbot.waitUntil(lambda: not editor.picture.is_playing)
    finish_jobs(tutor)
    assert pane(tutor, "problem_picture").scatter.y[1] == 8
    assert tutor.workspace.document.table.cell(1, 1) == "5"


def test_false_needs_a_counterexample(tutor):
    start(tutor, line(EXAMPLE))
    press("Left", "Return")
    assert signs(tutor) == "✗"
    press("Right")
    enter("4, -5, 0, 1")
    assert signs(tutor) == "✓"


@pytest.mark.parametrize("by_mouse", [True, False])
def test_a_point_is_moved_until_the_conditions_hold(tutor, by_mouse):
    editor = start(tutor, line(POINT))
    assert "○ A leverage above 0.95: now 0.89" in editor.conditions.accessibleDescription()
    if by_mouse:
        plot = pane(tutor, "problem_picture").plot
        drag(plot, *(plot.canvas.point(*place) for place in ((6, 8), (9, 8), (14, 9.3))))
        assert float(editor.cells[0].text()) == pytest.approx(14, abs=0.5)
        press("Return")
    else:
        type_text("14")
        press("Return", "Return")
        assert signs(tutor) == "-" and "Not yet" in said(tutor)
        press("Up", "Up", "Return")
    assert signs(tutor) == "✓" and tutor.workspace.document.table.cell(3, 0) == "6"


@pytest.mark.parametrize(("task", "heights"), [(POINT, [2, 5, 3, 8]), (CHOICE, [2, 8, 3, 8])])
def test_a_worked_example_shows_its_edit_in_the_picture(tutor, qtbot, task, heights):
    document = line(task)
    answers = {task.name: right_answer(Exercise.of(document), task)}
    tutor.findChild(Session).show(replace(document, answers=answers), given=[task.name])
    finish_jobs(tutor)
    qtbot.waitUntil(lambda: not problem(tutor).attempt.picture.is_playing)
    finish_jobs(tutor)
    scatter = pane(tutor, "problem_picture").scatter
    assert list(scatter.y) == heights and scatter.x[3] == (12 if task is POINT else 6)
