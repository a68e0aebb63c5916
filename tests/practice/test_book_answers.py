"""Answers to a book's exercises, typed as the book or a student prints them."""

import pytest
from practice.exercises import exercise_of, marks_of

from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.notation import PRESETS
from hatmatrix.practice import make_skill_problem, right_answer, task_library
from hatmatrix.practice.exercise import Exercise
from hatmatrix.practice.hints import worked
from hatmatrix.syntax import read_number
from hatmatrix.typeset import Context, Plain, Printer

ALGEBRA = PRESETS["linear-algebra"]
LIBRARY = {task.name: task for task in task_library(ALGEBRA)}
TALL = {"a1": [1, 1, 1], "a2": [0, 1, 2], "b": [6, 0, 0]}
FLAT = {"a1": [1, 2], "a2": [2, 4], "a3": [1, 3], "b": [3, 7]}


def marked(task, typed, columns=TALL):
    formula = "b ~ 0 + " + " + ".join(name for name in columns if name != "b")
    exercise = exercise_of(formula, [task], ALGEBRA, **columns)
    return marks_of(exercise, **{task.name: typed})[task.name]


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("xtx", "[[3,3],[3,5]]", "[[3,3],[3,4]]"),
        ("xtx_inv", r"\frac{1}{6}\begin{pmatrix}5&-3\\-3&3\end{pmatrix}", "(1/6)[[5, 3], [3, 3]]"),
        ("pseudoinverse", "1/6 [5 -3; 2 0; -1 3]^T", "1/6 [5 -3; 2 0; -1 3]"),
        ("beta", "C = 5 and D = -3", "C = -3 and D = 5"),
        ("beta", "x2 = -3, x1 = 5", "x2 = 5, x1 = -3"),
        ("beta", ["x₁ = 5", "x₂ = −3"], ["x₁ = 5", "x₂ = 3"]),
        ("beta", ["(5, -3)", ""], ["(5, 3)", ""]),
        ("beta", "x̂ ≈ (5.00, -3.00)", "x̂ ≈ (5.10, -3.00)"),
        ("null_space", "N(A) = {0}", "N(A) = {(1, 0)}"),
        ("null_space", "only the zero vector", "c(1, -1)"),
        ("left_null_space", "c(1, -2, 1)", "the zero vector only"),
        ("fitted", "5i + 2j - k", "5i + 2j + k"),
        ("fitted", "(1/2)·(10, 4, -2)", "(1/2)·(5, 2, -1)"),
        ("residuals", "e = b - p = (1, -2, 1)", "e = p - b = (-1, 2, -1)"),
        ("sse", "‖e‖² = 1 + 4 + 1 = 6", "1 + 4 + 1 = 7"),
        ("distance", "sqrt(6) ≈ 2.4", "√7 ≈ 2.65"),
        ("distance", "root 6 units", "6 units"),
        ("column_space", "v1 = (1,1,1), v2 = (0,1,2)", "v1 = (1,1,1), v2 = (2,2,2)"),
        ("column_space", ["(1,1,1)", "(0,1,2)"], ["(1,0,0)", "(0,1,0)"]),
        ("row_space", "{e1, e2}", "{e1}"),
        ("left_null_space", "span{(−1, 2, −1)}", "span((1, 2, 1))"),
        ("orthogonal", "(1,1,1), (-2,0,2)", "(1,1,1), (0,1,2)"),
        ("orthogonal", [["2", "1"], ["2", "0"], ["2", "-1"]], [["2", "0"]] * 3),
        ("orthonormal", "q1 = (1,1,1)/√3, q2 = (-1,0,1)/√2", "q1 = (1,1,1), q2 = (-1,0,1)"),
        ("triangle", [["6/2√3", "√3"], ["0", "1/2√8"]], [["1/2√3", "√3"], ["0", "√2"]]),
        ("eigenvalues", "4 ± √10", "4 ± √11"),
        ("singular_values", "√(4+√10), √(4−√10)", "4+√10, 4−√10"),
        ("singular_values", "σ1 = 2.676, σ2 = 0.915", "σ1 = 2.676, σ2 = 0.838"),
        ("reduced_matrix", ["(2) - (1)", "(3) - (1)", "R32(-2)"], ["(2) - (1)"]),
    ],
)
def test_a_spelling_earns_the_mark_only_with_the_right_numbers(name, right, wrong):
    assert marked(LIBRARY[name], right).settled
    assert not marked(LIBRARY[name], wrong).earned


@pytest.mark.parametrize(
    "spelling",
    [
        "x1 = 2 - {k}t, x2 = t, x3 = 1",
        "x1 = 2 - {k}x2, x2 is free, x3 = 1",
        "x = 2 - {k}t, y = t, z = 1, t free",
        "{{(2 - {k}t, t, 1) : t in R}}",
        "(2, 0, 1) + span{{(-{k}, 1, 0)}}",
        "(2,0,1) + s(-{k},1,0), s real",
        "2 - {k}t, t, 1",
        "(x, y, z) = (2 - {k}t, t, 1)",
    ],
)
def test_a_general_solution_on_one_line(spelling):
    task = LIBRARY["every_solution"]
    assert marked(task, spelling.format(k=2), FLAT).settled
    wrong = marked(task, spelling.format(k=3), FLAT)
    assert not wrong.earned and "null space" in wrong.message


def test_a_root_of_a_root_has_a_key():
    exercise = exercise_of("b ~ 0 + a1 + a2", [LIBRARY["singular_values"]], ALGEBRA, **TALL)
    key = right_answer(exercise, exercise.tasks[0])
    assert marked(exercise.tasks[0], key.rows).settled and worked(exercise, exercise.tasks[0])


def test_vectors_left_at_their_length_are_named():
    assert marked(LIBRARY["orthonormal"], "(1,1,1), (-1,0,1)").mistake == "length_left"


@pytest.mark.parametrize(
    ("lines", "is_proved"),
    [
        (["A(A'A)^-1A'A(A'A)^-1A'  by definition", "A(A'A)^-1A' (since B^-1B = I)", "P. QED"], 1),
        (["LHS = A(A'A)^-1A'A(A'A)^-1A'", "A(A'A)^-1A'  [(A'A)^-1A'A = I]", "= RHS ∎"], 1),
        (["A(A'A)^-1A'A(A'A)^-1A'", "A(A'A)^-1A' (cancelling)", "P = RHS, as required"], 1),
        (["P (since P is idempotent)"], 0),
        (["LHS = RHS"], 0),
        (["A A' because the inverse cancels", "P"], 0),
    ],
)
def test_reasons_beside_a_proof_are_passed_over(lines, is_proved):
    task = Task("goal", "", "P^2 = P", form=AnswerForm.PROOF, notation=ALGEBRA)
    assert marked(task, lines).earned == is_proved


def test_a_cell_of_the_grid_takes_a_root_with_no_bracket():
    assert read_number("1/sqrt3") == read_number("1/sqrt(3)")
    assert read_number("2sqrt 2") == read_number("2√2")


@pytest.mark.parametrize(
    ("skill", "name", "has", "lacks"),
    [
        ("projection-matrix", "projection", "[Pb]₁", "x̂"),
        ("no-solution", "normal", "∼", "[,1]"),
        ("general-solution", "every_solution", "x = ", "(x̂)"),
    ],
)
def test_a_worked_example_answers_in_the_words_of_its_question(skill, name, has, lacks):
    exercise = Exercise.of(make_skill_problem(skill, 11, ALGEBRA).document)
    printer = Printer(Plain(), Context.of(exercise.fit, ALGEBRA))
    steps = worked(exercise, next(task for task in exercise.tasks if task.name == name))
    text = " ".join(printer.line(line) for step in steps for line in step.lines)
    assert has in text and lacks not in text
