"""Answers as statistics books work them out and state them."""

import numpy as np
import pytest
from practice.exercises import column, exercise_of, marks_of

import hatmatrix
from hatmatrix.document.document import Answer
from hatmatrix.document.tasks import Task
from hatmatrix.errors import UserError
from hatmatrix.notation import PRESETS, Notation
from hatmatrix.practice import Exercise, make_skill_problem, mark_exercise, task_library
from hatmatrix.practice.hints import worked
from hatmatrix.practice.pictures.own_values import by_step, own_values
from hatmatrix.practice.spellings import readings
from hatmatrix.practice.working_through import obstacles
from hatmatrix.syntax import NotANumber

X = np.array([12, 19, 23, 31, 38, 44, 57.0])
Y = np.array([905, 842, 668, 641, 402, 433, 157.0])
SXX, SXY, SYY = np.cov(X, Y).flat[[0, 1, 3]] * 6
SLOPE = SXY / SXX
LEVEL, SSE = Y.mean() - SLOPE * X.mean(), SYY - SLOPE * SXY
INVERSE = np.linalg.inv([[7, X.sum()], [X.sum(), X @ X]])
ERRORS = np.sqrt(SSE / 5 * np.diag(INVERSE))


@pytest.fixture(scope="module")
def line():
    return exercise_of(tasks=task_library(Notation()), x=X, y=Y)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("2.5 hours per unit", [2.5]),
        ("2.5kg", [2.5]),
        ("MSE = 1,250.5 cm²", [1250.5]),
        ("2.5 m²/s²", [2.5]),
        ("-2.5 °C", [-2.5]),
        ("$2.50", [2.5]),
        ("2.5 (mg/l)", [2.5]),
        ("slope: 5/2 points", [2.5]),
        ("25 per cent", [0.25]),
        ("2.5 on 1 and 13 DF", [2.5]),
        ("3 thousand dollars", [3, 3000]),
        ("falls by 2.5 days", [-2.5]),
        ("2.5 cm lower", [-2.5]),
        ("an increase of 2.5", [2.5]),
    ],
)
def test_the_words_around_a_number(text, values):
    assert [float(number.value) for number in readings(text)] == values


@pytest.mark.parametrize("text", ["2x", "3 thirds", "2 or 3", "5 squared", "2 cm or less", "4 Sxx"])
def test_words_that_change_a_number_are_not_taken_for_units(text):
    with pytest.raises(NotANumber):
        readings(text)


@pytest.mark.parametrize(
    ("typed", "earned"),
    [
        ("ŷ = {a} {b}x", True),
        ("Y = {b}*X + {a}", True),
        ("ŷ = {b} + {a}x", False),
        (["b1 = {b}", "b0 = {a}"], True),
        ("slope = {b}, intercept = {a}", True),
        (["b1 = {a}", "b0 = {b}"], False),
    ],
)
def test_coefficients_as_an_equation_or_by_name(line, typed, earned):
    texts = [typed] if isinstance(typed, str) else typed
    mark = marks_of(line, beta=[t.format(a=f"{LEVEL:.1f}", b=f"{SLOPE:.2f}") for t in texts])[
        "beta"
    ]
    assert (mark.earned, mark.unreadable) == (earned, False)


@pytest.mark.parametrize(
    "form",
    [
        "{low} ≤ β ≤ {high}",
        "{high} > b1 > {low}",
        "95% CI: {low} to {high} units",
        "between {low} and {high}",
        "({low}, {high})",
        "{centre} ± {margin} mm",
    ],
)
@pytest.mark.parametrize(("t", "mistake"), [(2.571, None), (2.015, "one_tail")])
def test_an_interval_in_each_row(line, form, t, mistake):
    def stated(centre, margin):
        parts = {
            "low": centre - margin,
            "high": centre + margin,
            "centre": centre,
            "margin": margin,
        }
        return [form.format(**{name: f"{value:.2f}" for name, value in parts.items()}), ""]

    mark = marks_of(line, intervals=list(map(stated, (LEVEL, SLOPE), t * ERRORS)))["intervals"]
    assert (mark.earned, mark.mistake) == (not mistake, mistake)


def test_a_dash_between_the_ends_of_an_interval():
    exercise = exercise_of(tasks=[Task("range", "", "[min(x); max(x)]")], x=X, y=Y)
    assert all(marks_of(exercise, range=text)["range"].earned for text in ("12–57", "12 - 57"))


def test_only_the_wrong_end_is_blamed_among_ends_from_a_table(line):
    ends = np.c_[[LEVEL, SLOPE]] + np.outer(2.57 * ERRORS.round(2), [-1, 1]) + [[0, 0], [0, 3]]
    mark = marks_of(line, intervals=[[f"{end:.3f}" for end in row] for row in ends])["intervals"]
    assert mark.to_json()["wrong_cells"] == [[2, 2]]


def test_the_shortcut_for_sse_with_a_rounded_slope(line):
    shortcut = SYY - round(SLOPE, 2) * round(SXY, 1)
    beta = [f"{LEVEL:.2f}", f"{SLOPE:.2f}"]
    for name, value in (("sse", shortcut), ("variance", shortcut / 5)):
        assert marks_of(line, beta=beta, **{name: f"{value:.2f}"})[name].earned
        assert not marks_of(line, beta=beta, **{name: f"{value * 1.03:.2f}"})[name].earned
    # With no slope on the page, only a small change is put down to rounding it.
    assert not marks_of(line, sse=f"{shortcut:.2f}")["sse"].earned
    assert marks_of(line, sse=f"{SYY - round(SLOPE, 3) * SXY:.2f}")["sse"].earned


def test_covariances_follow_from_a_rounded_inverse_and_the_right_mse(line):
    def cells(matrix):
        return [[f"{value:.6g}" for value in row] for row in matrix]

    inverse = INVERSE.round(4)
    marks = marks_of(line, xtx_inv=cells(inverse), covariance=cells(inverse * SSE / 5))
    assert marks["covariance"].earned


def test_f_as_the_square_of_a_rounded_t_and_s_from_a_whole_mse(line):
    f, s = f"{round(SLOPE / ERRORS[1], 2) ** 2:.3f}", f"sqrt({SSE / 5:.0f})"
    assert all(mark.earned for mark in marks_of(line, f_ratio=f, deviation=s).values())


def test_the_diagnostics_of_the_library(line):
    e, h = Y - LEVEL - SLOPE * X, 1 / 7 + (X - X.mean()) ** 2 / SXX
    r = e / np.sqrt(SSE / 5 * (1 - h))
    marks = marks_of(
        line,
        adjusted_r_squared=f"{1 - 6 / 5 * SSE / SYY:.4f}",
        studentised_residuals=[f"{value:.3f}" for value in r],
        cooks_distances=[f"{value:.4f}" for value in r**2 / 2 * h / (1 - h)],
    )
    assert [mark.earned for mark in marks.values()] == [True] * 3


def test_a_hypothesis_may_say_slope():
    fit = hatmatrix.fit({"x": X, "y": Y})
    assert fit.test("slope = -15") == fit.test("x = -15")


def test_only_a_value_from_the_table_may_have_either_sign():
    tasks = Task("critical", "", "qt(0.975, 5)"), Task("rows", "", "n")
    marks = marks_of(exercise_of(tasks=tasks, x=X, y=Y), critical="t* = ±2.571", rows="±7")
    assert [mark.earned for mark in marks.values()] == [True, False]


def test_a_part_whose_shapes_do_not_fit_leaves_the_others():
    exercise = exercise_of(tasks=[Task("square", "", "X X"), Task("rows", "", "n")], x=X, y=Y)
    assert list(obstacles(exercise)) == ["square"] and marks_of(exercise, rows="7")["rows"].earned
    with pytest.raises(UserError, match="shapes"):
        marks_of(exercise, square="1")
    one_row = exercise_of("y ~ x", task_library(Notation()), x=[2], y=[5])
    assert marks_of(one_row, xty=["5", "10"])["xty"].earned


@pytest.mark.parametrize("notation", ["statistics", "kutner", "linear-algebra"])
def test_a_slope_and_an_intercept_are_drawn_as_a_line(notation):
    exercise = Exercise.of(make_skill_problem("line-formulas", 3, PRESETS[notation]).document)

    def drawn(**answers: Answer):
        return by_step(own_values(exercise, answers, mark_exercise(exercise, answers))).get("beta")

    assert drawn(line_slope=column("17")) is None
    line = drawn(line_slope=column("17"), line_level=column("-40"))
    assert line.value.tolist() == [[-40], [17]] and not line.is_right


def test_a_worked_example_does_not_find_what_the_problem_gives():
    exercise = Exercise.of(make_skill_problem("slope-interval", 3).document)
    openings = {step.prose[0] for task in exercise.tasks for step in worked(exercise, task)}
    assert "The problem gives " in openings and "First find " not in openings
