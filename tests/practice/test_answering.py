"""The editors for each form of value, the picture, and an assignment's feedback."""

from dataclasses import replace

import numpy as np
import pytest
from driving import choose, pane, press, type_text
from practice.by_keys import enter, foot, problem, said, signs

from hatmatrix.document import Document, Table
from hatmatrix.document.assignment import Cover, Feedback, Student
from hatmatrix.document.problems import bound, problems_of
from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.notation import PRESETS
from hatmatrix.plotdata.marks import Colour, Curve
from hatmatrix.ui.answering.typeset_view import TypesetView
from hatmatrix.ui.features.practise.session import Session

ALGEBRA = PRESETS["linear-algebra"]
SYSTEM = {"a1": "1 1 0", "a2": "0 1 1", "b": "3 0 0"}
DEPENDENT = {"a1": "1 1 1", "a2": "2 2 2", "a3": "3 3 3", "b": "1 2 6"}


def task(name, answer, form=AnswerForm.MATRIX, **fields):
    return Task(name, f"Find {name}.", answer, form=form, label=name, notation=ALGEBRA, **fields)


def system(columns, *tasks):
    table = Table.of({name: cells.split() for name, cells in columns.items()})
    formula = "b ~ 0 + " + " + ".join(table.names[:-1])
    return Document(table, formula, notation=ALGEBRA, exercise=True, tasks=tasks)


def start(tutor, document):
    tutor.findChild(Session).show(document)
    return problem(tutor)


def arrows(tutor):
    return {vector.name: vector for vector in pane(tutor, "problem_picture").scene.vectors}


@pytest.mark.parametrize("typed", ["sqrt3", "3/sqrt(3)"])
def test_a_number_has_one_cell_and_takes_roots(tutor, typed):
    view = start(tutor, system(SYSTEM, task("d", "norm(e)")))
    assert view.work.editor.grid.shape == (1, 1) and not view.work.editor.size_entry.isVisible()
    enter(typed)
    assert signs(tutor) == "✓"


def test_a_unit_vector_takes_a_common_factor(tutor):
    view = start(tutor, system(SYSTEM, task("q", "a1/norm(a1)")))
    press("Left")
    enter("1/sqrt2, 1, 1, 0")
    assert signs(tutor) == "✓" and "√2" in view.parts["q"].summary.text()


def test_a_basis_has_as_many_vectors_as_the_student_gives(tutor):
    view = start(tutor, system(DEPENDENT, task("N", "null(A)", AnswerForm.BASIS)))
    assert view.work.editor.grid.shape == (3, 1)
    enter("2, -1, 0")
    assert signs(tutor) == "-" and view.work.editor.grid.cells[0][1].hasFocus()
    press("Return")
    assert signs(tutor) == "✗" and view.work.editor.grid.shape == (3, 1)
    press("Right")
    enter("3, 0")
    type_text("-1")
    press("Right")
    assert view.work.editor.grid.shape == (3, 3)
    view.work.check_button.click()
    assert signs(tutor) == "✓" and tutor.workspace.document.answers["N"].shape == (3, 2)


def test_a_basis_is_typed_straight_through_or_a_vector_at_a_time(tutor):
    start(tutor, system(DEPENDENT, task("N", "null(A)", AnswerForm.BASIS)))
    enter("2, -1, 0", "3, 0, -1")
    press("Return")
    assert signs(tutor) == "✓"
    start(tutor, system(DEPENDENT, task("again", "null(A)", AnswerForm.BASIS)))
    for line in ("(2,-1,0)", "[3 0 -1]", ""):
        type_text(line)
        press("Return")
    assert signs(tutor) == "✓"
    assert tutor.workspace.document.answers["again"].rows == (("2", "3"), ("-1", "0"), ("0", "-1"))


def test_a_whole_answer_in_the_first_cell_is_marked(tutor):
    every = task("all", "[xhat, null(A)]", AnswerForm.GENERAL_SOLUTION)
    start(tutor, system(DEPENDENT, task("v", "[2; -1; 0]/3"), every))
    for line in ("v = (2,-1,0)/3", "(3,0,0) + s(-2,1,0) + t(-3,0,1)"):
        type_text(line)
        press("Return")
    assert signs(tutor) == "✓✓"
    assert tutor.workspace.document.answers["v"].rows == (("2",), ("-1",), ("0",))


def test_a_size_is_typed_and_shown_as_rows_by_columns(tutor):
    sizes = (task(name, "[n; m]", AnswerForm.SIZE) for name in ("one", "two"))
    view = start(tutor, system(SYSTEM, *sizes))
    enter("3, 2")
    assert signs(tutor) == "✗-"
    enter("2, 3")
    type_text("2x3")
    press("Return")
    assert signs(tutor) == "✓✓"
    assert any(shown.text() == "2 × 3" for shown in view.findChildren(TypesetView))


def test_the_zero_space_is_ticked(tutor):
    view = start(tutor, system(SYSTEM, task("N", "null(A)", AnswerForm.BASIS)))
    assert view.work.editor.grid.shape == (2, 1)
    view.work.editor.none.click()
    assert signs(tutor) == "✓"


def test_a_general_solution_takes_letters(tutor):
    start(tutor, system(DEPENDENT, task("all", "[xhat, null(A)]", AnswerForm.GENERAL_SOLUTION)))
    enter("3 - 2s - 3t, s, t")
    assert signs(tutor) == "✓"


def test_the_picture_draws_a_wrong_solution_and_gives_no_right_one_away(tutor):
    start(tutor, system(SYSTEM, task("x", "xhat"), task("err", "e"), task("d", "norm(e)")))
    assert set(arrows(tutor)) == {"a₁", "a₂", "b"}
    enter("1, 1")
    assert arrows(tutor)["your Ax̂"].tip == (1, 2, 1) == arrows(tutor)[""].tail
    assert "not perpendicular" in pane(tutor, "problem_picture").plot.picture.description
    enter("2, -1")
    assert set(arrows(tutor)) == {"a₁", "a₂", "b", "Ax̂"} and arrows(tutor)["Ax̂"].tip == (2, 1, -1)
    enter("1, -1, 1")
    assert arrows(tutor)["e"].tail == (2, 1, -1)


def test_the_picture_draws_a_wrong_gram_schmidt_vector_in_four_dimensions(tutor):
    columns = {"a1": "1 1 1 1", "a2": "2 0 2 4", "b": "0 0 0 0"}
    start(tutor, system(columns, task("v", "a2 - proj(a2, a1)", AnswerForm.DIRECTION)))
    enter("-2, -4, -2, 0")
    assert np.dot(arrows(tutor)["your v"].tip, arrows(tutor)["a₁"].tip) == pytest.approx(-8)
    assert "not perpendicular to a₁" in pane(tutor, "problem_picture").plot.picture.description


def test_the_picture_draws_the_students_own_line(tutor):
    press("Ctrl+M", "PgDown", "PgDown", "PgDown")
    plot = pane(tutor, "problem_picture").plot
    assert not [mark for mark in plot.picture.marks if isinstance(mark, Curve)]
    enter("2, 1, 1, 2")
    (line,) = [mark for mark in plot.picture.marks if isinstance(mark, Curve)]
    assert line.colour is Colour.TRIAL and np.allclose(line.y, 1 + 2 * np.array(line.x))


def assignment(tutor, feedback):
    first = replace(system(SYSTEM, task("x", "xhat", points=3), task("d", "e'e")), note="Solve it.")
    cover = Cover("Week 4", feedback, student=Student("s1", "Ada <b>"))
    tutor.set_data(bound(cover, [first, system(DEPENDENT, task("r", "rank(A)", points=0.5))]))
    return problem(tutor)


def test_an_assignment_opens_on_its_question_and_records_hints(tutor):
    view, parts = assignment(tutor, Feedback.HINTS), pane(tutor, "assignment_parts")
    assert "Ada <b> (s1)" in view.story.text() and "Solve it." in view.story.text()
    assert parts.parts.count() == 5 and parts.total.text() == "4.5 points in all."
    parts.enter()
    press("End", "Return", "Ctrl+G")
    enter("1")
    assert signs(tutor) == "✓" and parts.parts.item(4).text().startswith("✓")
    while tutor.workspace.history.can_undo:
        choose(tutor, "Edit", "Undo")
    first, second = problems_of(tutor.workspace.document)
    assert (first.hints_used, second.hints_used, second.answers) == ({}, {"r": 1}, {})
    assert signs(tutor) == "--"


def test_right_or_wrong_only_names_no_cell_and_draws_no_error(tutor):
    view = assignment(tutor, Feedback.VERDICTS)
    enter("2, 1")
    press("Ctrl+G", "Ctrl+Shift+M")
    assert said(tutor) == "✗ That is not right." and not view.work.hint_button.isVisible()
    assert [cell.verdict for (cell,) in view.work.editor.grid.cells] == [None, None]
    assert set(arrows(tutor)) == {"a₁", "a₂", "b"} and tutor.workspace.view.concealed
    assert not tutor.workspace.document.hints_used


def test_with_no_feedback_what_cannot_be_read_is_still_told(tutor):
    assignment(tutor, Feedback.NONE)
    enter("5, 1//2")
    assert said(tutor).startswith("✗ Entry 2") and signs(tutor) == "✗-"


def test_a_short_list_is_laid_out_across(tutor):
    view = start(tutor, system(SYSTEM, task("ends", "[1; 3]", AnswerForm.LIST)))
    assert view.work.editor.grid.shape == (1, 2) and not view.work.editor.factor.isVisible()
    enter("1, 3")
    assert signs(tutor) == "✓" and view.parts["ends"].summary.text() == "[1, 3]"


@pytest.mark.parametrize("answers", ["2, -1, 3", "5, 5, 5"])
def test_with_no_feedback_right_and_wrong_answers_look_alike(tutor, answers):
    view = assignment(tutor, Feedback.NONE)
    enter(answers)
    assert signs(tutor) == "••" and foot(tutor) == "Every part has an answer."
    assert set(arrows(tutor)) == {"a₁", "a₂", "b"} and tutor.workspace.view.concealed
    press("Return")
    assert list(view.parts) == ["r"] and view.work.editor.grid.cells[0][0].hasFocus()
