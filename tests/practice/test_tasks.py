"""Tasks other than the nine steps are marked from their expressions alone."""

import json
import math
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from practice.exercises import exercise_of, marks_of

from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.errors import UserError
from hatmatrix.files.saved import decode, encode
from hatmatrix.notation import PRESETS
from hatmatrix.practice import Exercise, check_tasks, mark_exercise, right_answer, score
from hatmatrix.practice.hints import hints, worked
from hatmatrix.typeset import Context, Engine, Look, Plain, Printer, Typst

XS, YS = [1, 2, 3, 6], [2, 5, 3, 8]
T_975_2 = 4.302653
MARGIN = "qt(0.975, n - p) se1"
INFERENCE = (
    Task("b0", "", "betahat[1]"),
    Task("b1", "", "betahat_1", points=2),
    Task("sse", "", "SSE"),
    Task("s2", "", "MSE", mistakes=[("residuals_unsquared", "sum(abs(e))/(n - p)")]),
    Task("se1", "", "se(betahat)[2]"),
    Task("t", "", "b1/se1", points=0.5),
    Task("ci", "", f"[b1 - {MARGIN}, b1 + {MARGIN}]", form=AnswerForm.LIST),
    Task("r2", "", "R^2"),
)
LINE = exercise_of(tasks=INFERENCE, x=XS, y=YS)


def inference(slope=None, keep=float):
    """As a student works it, who may start from their own slope and round each step."""
    x, y = np.array(XS), np.array(YS)
    sxx = ((x - x.mean()) ** 2).sum()
    b1 = keep(slope or np.polyfit(x, y, 1)[0])
    b0 = keep(y.mean() - b1 * x.mean())
    sse = keep(((y - b0 - b1 * x) ** 2).sum())
    s2 = keep(sse / 2)
    se = keep(math.sqrt(s2 / sxx))
    ends = [f"{keep(b1 + sign * round(T_975_2, 3) * se):.6g}" for sign in (-1, 1)]
    r2 = keep(1 - sse / ((y - y.mean()) ** 2).sum())
    found = {"b0": b0, "b1": b1, "sse": sse, "s2": s2, "se1": se, "t": keep(b1 / se), "r2": r2}
    return {name: f"{value:.6g}" for name, value in found.items()} | {"ci": ends}


def verdicts(marks):
    return {name: found.verdict for name, found in marks.items()}


@pytest.mark.parametrize("name", PRESETS)
def test_each_of_the_nine_steps_has_the_value_of_its_expression(name):
    exercise = exercise_of(notation=PRESETS[name], x=XS, y=YS)
    for task in exercise.tasks:
        assert exercise.right(task).rows() == exercise.method(task).right.tolist()


@pytest.mark.parametrize("places", [2, 3, 4])
def test_a_student_who_rounds_every_step_earns_every_point(places):
    marks = marks_of(LINE, **inference(keep=lambda value: round(value, places)))
    assert all(found.settled for found in marks.values())
    assert score(LINE.tasks, marks) == 8.5


def test_a_wrong_slope_costs_only_its_own_points():
    marks = marks_of(LINE, **inference(slope=2))
    assert {name for name, found in marks.items() if found.verdict != "follows"} == {"b1"}
    assert {found.source for found in marks.values()} == {None, "b1"}
    assert score(LINE.tasks, marks) == 6.5


def test_follow_through_passes_over_a_task_that_was_skipped():
    own = inference(slope=2)
    assert marks_of(LINE, sse=own["sse"], se1=own["se1"])["se1"].verdict == "follows"
    assert marks_of(LINE, se1=own["se1"])["se1"].verdict == "wrong"


@pytest.mark.parametrize(
    ("name", "typed", "earned"),
    [
        ("t", "2.548", True),  # 1.07/0.42
        ("t", "2.62", False),
        ("t", "51/20", False),
        ("se1", "sqrt(2.46/14)", True),
        ("se1", "√138/28", True),
        ("se1", "sqrt(2.56/14)", False),
        ("se1", "0.43", False),
        ("ci", ["-0.736", "2.876"], True),  # 1.07 ± 4.30 × 0.42
        ("ci", "1.07 ± 1.81", True),
        ("ci", "(-0.73, 2.88)", True),
        ("ci", "1.07 ± 0.82", False),
        ("r2", "76.5%", True),
        ("r2", "0.75", False),
    ],
)
def test_rounding_on_the_way_is_allowed_for_and_no_more(name, typed, earned):
    assert marks_of(LINE, **{name: typed})[name].earned == earned


@pytest.mark.parametrize(("typed", "earned"), [("1.994", True), ("2.000", True), ("2.06", False)])
def test_the_nearest_rows_of_a_table_are_accepted(typed, earned):
    task = Task("t", "", "qt(0.975, n - p)")
    exercise = exercise_of(tasks=[task], x=range(72), y=[k * k % 7 for k in range(72)])
    assert marks_of(exercise, t=typed)["t"].earned == earned


def test_a_mistake_is_replayed_on_the_data():
    residuals = YS - np.polyval(np.polyfit(XS, YS, 1), XS)
    found = marks_of(LINE, s2=f"{abs(residuals).sum() / 2:.3f}")["s2"]
    assert (found.verdict, found.mistake) == ("wrong", "residuals_unsquared")


def test_guesses_earn_nothing():
    random = Random(4)
    for _ in range(10):
        guesses = {task.name: f"{random.uniform(-9, 9):.3f}" for task in INFERENCE}
        assert score(INFERENCE, marks_of(LINE, **guesses)) == 0


@pytest.mark.parametrize("answer", ["betahat", "β̂", "(X'X)^-1 X'y", "solve(t(X) %*% X) %*% X'y"])
def test_a_task_that_asks_for_a_step_is_marked_as_that_step(answer):
    tasks = [Task("gram", "", "t(X) %*% X"), Task("slope", "", answer)]
    exercise = exercise_of(tasks=tasks, x=XS, y=YS)
    assert marks_of(exercise, slope=["15/14", "9/7"])["slope"].mistake == "coefficients_reversed"
    marks = marks_of(exercise, gram=[["4", "12"], ["12", "40"]], slope=["-27/4", "15/4"])
    assert (marks["slope"].verdict, marks["slope"].source) == ("follows", "gram")


def test_parts_called_a_and_b_do_not_hide_the_letters_of_linear_algebra():
    notation = PRESETS["linear-algebra"]
    answers = {"a": "A'A", "b": "A'b", "c": "norm(b)^2"}
    tasks = [Task(name, "", answer, notation=notation) for name, answer in answers.items()]
    exercise = exercise_of("b ~ 0 + a1", tasks, notation, a1=[1, 2], b=[3, 4])
    assert set(verdicts(marks_of(exercise, a="5", b="11", c="25")).values()) == {"correct"}


def test_weights_are_followed_through_too():
    tasks = (Task("beta", "", "betahat"), Task("fitted", "", "yhat"))
    document = exercise_of("y ~ x", tasks, x=XS, w=[1, 2, 2, 1], y=YS).document
    exercise = Exercise.of(replace(document, weights="w"))
    slope, intercept = np.polyfit(XS, YS, 1, w=np.sqrt([1, 2, 2, 1]))
    assert marks_of(exercise, beta=[f"{intercept:.4f}", f"{slope:.4f}"])["beta"].settled
    marks = marks_of(exercise, beta=["1", "3"], fitted=["4", "7", "10", "19"])
    assert verdicts(marks) == {"beta": "wrong", "fitted": "follows"}


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("1/(betahat[2] - 15/14)", "zero"),
        ("X X", "fails"),
        ("=betahat", "carry on"),
        ("betahat = 1", "claim"),
        ("k betahat", "letters"),
        ("betahat[7]", "fails"),
    ],
)
def test_a_task_that_cannot_be_answered_is_named(answer, reason):
    exercise = exercise_of(tasks=[INFERENCE[0], Task("odd", "", answer)], x=XS, y=YS)
    with pytest.raises(UserError, match=r"“odd” fails") as caught:
        check_tasks(exercise)
    assert reason in str(caught.value)


def test_the_right_answers_earn_their_marks_and_all_working_can_be_typeset():
    context = Context.of(LINE.fit, LINE.notation)
    printer, markup = Printer(Typst(), context), ""
    answers = {task.name: right_answer(LINE, task) for task in LINE.tasks}
    assert set(verdicts(mark_exercise(LINE, answers)).values()) == {"correct", "rounded"}
    for task in LINE.tasks:
        steps = [step for hint in hints(LINE, task, {}) for step in hint.steps]
        for step in (*steps, *worked(LINE, task), *worked(LINE, task, brief=True)):
            markup += printer.prose(step.prose) + "".join(map(printer.line, step.lines))
    assert Engine().png(markup, Look()).startswith(b"\x89PNG")


def test_hints_lead_up_to_the_answer_without_giving_it():
    printer = Printer(Plain(), Context.of(LINE.fit, LINE.notation))
    shown = [
        " ".join(printer.line(line) for step in hint.steps for line in step.lines)
        for hint in hints(LINE, INFERENCE[3], {})
    ]
    assert "n − p" in shown[1] and "4 − 2" in shown[2]
    assert ["69/28" in text for text in shown] == [False, False, False, True]


def test_a_key_works_a_three_by_three_inverse():
    exercise = exercise_of(x=XS, z=[1, 0, 0, 1], y=YS)
    printer = Printer(Plain(), Context.of(exercise.fit, exercise.notation))
    steps = worked(exercise, exercise.tasks[2], brief=True)
    assert sum("←" in printer.prose(step.prose) for step in steps) > 5
    assert printer.line(steps[-1].lines[0]).startswith("(XᵀX)⁻¹ = (1/52)[51, −10, −16;")


def test_a_document_keeps_its_tasks_whole():
    other = Task("p", "Find p.", "P b", idea="Project.", notation=PRESETS["linear-algebra"])
    document = replace(LINE.document, tasks=(*INFERENCE, other), hints_used={"t": 2})
    assert decode(encode(document), "a") == document
    assert json.loads(encode(document))["tasks"][1] == {
        "name": "b1",
        "ask": "",
        "answer": "betahat_1",
        "points": 2,
    }


@pytest.mark.parametrize("name", ["h", "ha", "hat", "b", "ba", "bar", "S", "t"])
def test_a_column_does_not_take_the_hat_off_a_quantity(name):
    tasks = [Task(answer, "", answer) for answer in ("betahat", "yhat", "ybar", "SS_E")]
    exercise = exercise_of(tasks=tasks, **{name: XS}, y=YS)
    marks = marks_of(exercise, betahat=["9/7", "15/14"], ybar="4.5", SS_E="69/14")
    assert set(verdicts(marks).values()) == {"correct"}


def test_a_triangle_may_be_left_blank_below_its_diagonal():
    exercise = exercise_of(tasks=[Task("triangle", "", "R"), Task("gram", "", "X'X")], x=XS, y=YS)
    marks = marks_of(exercise, triangle=[["2", "6"], ["", "√14"]], gram=[["4", "12"], ["", "50"]])
    assert marks["triangle"].earned and marks["gram"].unreadable
