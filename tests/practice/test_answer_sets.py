"""Where many answers are right, any of them earns the mark, and nothing else does."""

from random import Random

import pytest
import sympy
from practice.exercises import exercise_of, marks_of

from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.practice import mark_exercise, right_answer

V2 = "(X[,2] - proj(X[,2], X[,1]))"
TASKS = (
    Task("v2", "", V2, form=AnswerForm.DIRECTION, label="v₂"),
    Task("q2", "", f"{V2}/norm({V2})", label="q₂"),
    Task("r22", "", f"norm({V2})"),
    Task("null", "", "null(X)", form=AnswerForm.BASIS),
    Task("col", "", "X", form=AnswerForm.BASIS),
    Task("all", "", "[betahat, null(X)]", form=AnswerForm.GENERAL_SOLUTION),
)
DEPENDENT = exercise_of(tasks=TASKS, u=[0, 1, 2], v=[1, 2, 3], y=[6, 0, 0])


def marked(name, typed):
    return marks_of(DEPENDENT, **{name: typed})[name]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("v2", ["2", "0", "-2"]),
        ("v2", [["-1/3", "0", "1/3"]]),
        ("v2", "(−1, 0, 1)ᵀ"),
        ("v2", "v = [1 0 -1]"),
        ("q2", ["-1/sqrt2", "0", "√2/2"]),
        ("q2", [r"-\frac{1}{\sqrt{2}}", "0", "1/sqrt(2)"]),
        ("q2", "(1/√2)(-1, 0, 1)"),
        ("q2", "(-1,0,1)/√2"),
        ("q2", ["-.707", "0", ".707"]),
        ("null", ["3", "3", "-3"]),
        ("null", ["0.577", "0.577", "-0.577"]),
        ("col", [["1", "0"], ["1", "1"], ["1", "2"]]),
        ("col", [["1", "1", "1"], ["3", "2", "1"]]),
        ("col", "{(1, 2, 3), (1, 0, -1)}"),
        ("col", [["1/√3", "1/√2"], ["1/√3", "0"], ["1/√3", "-1/√2"]]),
        ("all", ["4 + t", "-4 + t", "1 - t"]),
        ("all", "(5 − s, −3 − s, s)"),
        ("all", ["5 - x3", "-3 - x_3", "x₃ is free"]),
        ("all", "x = (5, -3, 0) + t(2, 2, -2), t in R"),
        ("all", "[5; -3; 0] + c[1; 1; -1]"),
        ("all", ["5 + t/2", "t/2 - 3", "-0.5t"]),
    ],
)
def test_a_right_answer_as_a_book_prints_it(name, typed):
    assert marked(name, typed).settled


@pytest.mark.parametrize(
    ("name", "typed", "message"),
    [
        ("v2", ["0", "0", "0"], "except 0"),
        ("v2", ["2", "1", "-2"], "Entry 2 is not right."),
        ("null", "none", "more than the zero vector"),
        ("null", ["0", "0", "0"], "zero vector is in no basis"),
        ("null", ["1", "1"], "3 entries"),
        ("col", ["1", "1", "1"], "does not span"),
        ("col", "(1, 1, 1), (2, 2, 2)", "not independent"),
        ("col", "(1, 1, 1), (0, 1, 2), (1, 2, 3)", "not independent"),
        ("col", "(1, 1, 1), (0, 1, 3)", "Vector 2 is not in the space"),
        ("all", ["5", "-3", "0"], "there are more"),
        ("all", "(5, -3, 1) + t(1, 1, -1)", "not a solution"),
        ("all", "(5, -3, 0) + t(1, 1, 1)", "null space"),
        ("all", ["5 - t^2", "-3 - t^2", "t^2"], "multiples of the letters"),
        ("all", ["5 -", "1", "t"], "cannot be read"),
    ],
)
def test_a_wrong_answer_is_told_what_it_lacks(name, typed, message):
    found = marked(name, typed)
    assert not found.earned and message in found.message


def test_a_sign_is_carried_on_but_a_scale_is_not():
    marks = marks_of(DEPENDENT, v2=["3", "0", "-3"], q2="(1, 0, -1)/√2", r22="3√2")
    assert [found.verdict for found in marks.values()] == ["correct", "correct", "wrong"]
    assert not marked("q2", "(1, 0, -1)/√2").earned


def test_a_unit_vector_follows_from_a_wrong_direction():
    marks = marks_of(DEPENDENT, v2="(1, 1, -2)", q2="(1, 1, -2)/√6")
    assert (marks["q2"].verdict, marks["q2"].source) == ("follows", "v2")


def test_the_basis_of_the_zero_space_is_empty():
    exercise = exercise_of(tasks=TASKS[3:4], x=[0, 1, 2], y=[6, 0, 0])
    assert [marks_of(exercise, null=t)["null"].earned for t in ("∅", "none", ["0", "0"])] == [
        True,
        True,
        False,
    ]


def test_the_tutors_own_answers_are_right():
    answers = {task.name: right_answer(DEPENDENT, task) for task in TASKS}
    assert answers["all"].rows == (("5 - t",), ("-3 - t",), ("t",))
    assert {found.verdict for found in mark_exercise(DEPENDENT, answers).values()} == {"correct"}


def test_any_basis_of_a_random_null_space():
    random = Random(7)

    def drawn(rows, columns):
        return sympy.Matrix(rows, columns, lambda *_: random.randint(-3, 3))

    for _ in range(15):
        A = drawn(3, 2) * drawn(2, 4)
        columns = {f"a{j}": list(A[:, j]) for j in range(4)}
        exercise = exercise_of("b ~ 0 + a0 + a1 + a2 + a3", TASKS[3:4], **columns, b=[1, 2, 4])
        basis = sympy.Matrix.hstack(*A.nullspace())
        mixing = drawn(basis.cols, basis.cols)
        typed = [list(map(str, row)) for row in (basis * mixing).tolist()]
        assert marks_of(exercise, null=typed)["null"].earned == (mixing.det() != 0)
