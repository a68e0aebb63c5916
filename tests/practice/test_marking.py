from fractions import Fraction as F
from random import Random

import pytest
from practice import pencil
from practice.exercises import column, exercise_of
from practice.pencil import typed

from hatmatrix.notation import PRESETS
from hatmatrix.practice import (
    KINDS,
    MISTAKES,
    STEPS,
    Exercise,
    first_error,
    generate,
    make_problem,
    mark_exercise,
)
from hatmatrix.practice.answers import NONE
from hatmatrix.practice.hints import hints, worked
from hatmatrix.typeset import Context, Engine, Look, Printer, Typst

X = pencil.each(F, [[1, 1], [1, 2], [1, 3], [1, 6]])
Y = pencil.each(F, [[2], [5], [3], [8]])
RIGHT = pencil.work(X, Y)


LINE = exercise_of(x=[1, 2, 3, 6], y=[2, 5, 3, 8])
DEPENDENT = exercise_of(a=[0, 1, 2], b=[1, 2, 3], y=[6, 0, 0])


def verdicts(working, exercise=LINE):
    marks = mark_exercise(exercise, {key: typed(matrix) for key, matrix in working.items()})
    return {key: found.verdict for key, found in marks.items() if found.verdict != "correct"}


@pytest.mark.parametrize("kind", KINDS)
def test_no_right_answer_is_marked_wrong(kind):
    for problem in generate(kind, 5, 8):
        exercise = Exercise.of(problem.document)
        for key, matrix in pencil.solution(problem).items():
            for answer in pencil.spellings(matrix):
                assert mark_exercise(exercise, {key: answer})[key].verdict in (
                    "correct",
                    "rounded",
                ), answer


def test_every_mistake_is_named_where_it_changes_the_numbers():
    named = set()
    for problem in generate("mixed", 2, 40):
        if problem.kind == "dependent":
            continue
        exercise, right = Exercise.of(problem.document), pencil.solution(problem)
        slips = [slip for slip in pencil.slips(problem) if slip[2] != right[slip[1]]]
        for _, key, matrix in slips:
            found = mark_exercise(exercise, {key: typed(matrix)})[key]
            assert found.verdict == "wrong"
            assert found.mistake in {name for name, *result in slips if result == [key, matrix]}
            named.add(found.mistake)
    of_steps = {name for name, mistake in MISTAKES.items() if mistake.replays}
    assert named == of_steps | {"dropped_sign", "x_y_exchanged"}


def test_a_guess_gets_no_name():
    random = Random(3)
    guesses = [pencil.guess(RIGHT["beta"], random) for _ in range(50)]
    assert {mark_exercise(LINE, {"beta": typed(guess)})["beta"].mistake for guess in guesses} == {
        None
    }


@pytest.mark.parametrize(
    ("cells", "factor", "verdict"),
    [
        (("18/14", "15/14"), "", "correct"),
        (("18", "15"), "1/14", "correct"),
        (("1 + 2/7", " 15/14 "), "", "correct"),
        (("1.286", "1.071"), "", "rounded"),
        (("1.285", "1.07"), "", "rounded"),
        (("1.3", "1.1"), "", "rounded"),
        (("18", "15"), "0.0714", "rounded"),
        (("1.288", "1.071"), "", "wrong"),
        (("1.30", "1.071"), "", "wrong"),
        (("1", "1"), "", "wrong"),
        (("9/7", ""), "", "wrong"),
        (("9/7", "abc"), "", "wrong"),
        (("18", "15"), "1/0", "wrong"),
    ],
)
def test_fractions_factors_and_decimals(cells, factor, verdict):
    assert mark_exercise(LINE, {"beta": column(*cells, factor=factor)})["beta"].verdict == verdict


def test_a_decimal_that_is_too_coarse_is_told_so():
    found = mark_exercise(LINE, {"leverage": column("0.5", "0.32", "0.25", "0.89")})["leverage"]
    assert (found.verdict, found.wrong_cells) == ("wrong", [[1, 1]])
    assert "rounded too far" in found.message


def test_a_small_entry_may_round_to_zero_only_beside_others_in_its_units():
    exercise = exercise_of(x=[0, 1, 2, 3], y=["1.001", "-1", "-1", "1"])
    assert mark_exercise(exercise, {"beta": column("0.00", "0.00")})["beta"].verdict == "wrong"
    exercise = exercise_of("y ~ 1", y=["-1", "0.003", "1"])
    assert mark_exercise(exercise, {"residuals": column("-1.00", "0.00", "1.00")})[
        "residuals"
    ].earned


def test_the_leverages_may_be_written_across():
    found = mark_exercise(LINE, {"leverage": typed([["15/28", "9/28", "1/3", "25/28"]])})[
        "leverage"
    ]
    assert found.wrong_cells == [[1, 3]]


def test_a_wrong_shape_is_named_in_the_courses_notation():
    found = mark_exercise(LINE, {"xty": typed([[18, 69]])})["xty"]
    assert "1 × 2" in found.message and "2 × 1" in found.message
    outer = typed(pencil.times(X, pencil.transpose(X)))
    system = exercise_of(notation=PRESETS["linear-algebra"], x=[1, 2, 3, 6], y=[2, 5, 3, 8])
    assert "AAᵀ" in mark_exercise(system, {"xtx": outer})["xtx"].message


def test_everything_follows_from_one_slip():
    working = pencil.work(X, Y, xtx=pencil.each(F, [[4, 12], [12, 51]]))
    marks = mark_exercise(LINE, {key: typed(matrix) for key, matrix in working.items()})
    later = set(STEPS) - {"xtx", "xty"}
    assert verdicts(working) == {"xtx": "wrong"} | dict.fromkeys(later, "follows")
    assert marks["xtx"].wrong_cells == [[2, 2]]
    assert first_error(marks) == "xtx" == marks["sse"].source


def test_following_through_skips_steps_and_survives_rounding():
    working = pencil.work(X, Y, xty=pencil.each(F, [[18], [70]]))
    answers = {key: typed(working[key], lambda v: pencil.to_places(v, 3)) for key in working}
    assert mark_exercise(LINE, answers)["sse"].verdict == "follows"
    assert (
        mark_exercise(LINE, {k: answers[k] for k in ("xty", "residuals")})["residuals"].verdict
        == "follows"
    )


def test_a_second_mistake_is_named_on_the_students_own_numbers():
    xtx = pencil.each(F, [[4, 12], [12, 51]])
    marks = mark_exercise(LINE, {"xtx": typed(xtx), "xtx_inv": typed(pencil.adjugate(xtx))})
    assert marks["xtx_inv"].mistake == "determinant_forgotten"


def test_work_without_the_ones_follows_through():
    found = verdicts(pencil.work([row[1:] for row in X], Y))
    assert [key for key in found if found[key] == "wrong"] == ["xtx", "xty"]


@pytest.mark.parametrize(
    "start",
    [
        {"beta": [[0], [0]]},
        {"xty": [[0], [0]]},
        {"xtx": [[F(1), F(0)], [F(0), F(1)]]},
        {"xtx_inv": [[0, 0], [0, 0]]},
        {"fitted": Y},
        {"hat": [[1] * 4] * 4},
    ],
)
def test_degenerate_answers_earn_nothing(start):
    found = verdicts(pencil.work(X, Y, **start))
    assert len(found) > 1 and set(found.values()) == {"wrong"}


def test_an_inverse_rounded_too_early():
    inverse = pencil.each(lambda v: F(pencil.to_places(v, 2)), RIGHT["xtx_inv"])
    working = pencil.work(X, Y, xtx_inv=inverse)
    answers = {k: typed(working[k], lambda v: pencil.to_places(v, 2)) for k in ("xtx_inv", "beta")}
    marks = mark_exercise(LINE, answers)
    assert (marks["xtx_inv"].verdict, marks["beta"].mistake) == ("rounded", "inverse_rounded")
    assert marks["beta"].settled and "Keep 1/det in front" in marks["beta"].message
    assert not mark_exercise(LINE, {"beta": answers["beta"]})["beta"].earned


@pytest.mark.parametrize(
    ("beta", "verdict"),
    [(("5", "-3", "NA"), "correct"), (("8", "0", "-3"), "correct"), (("5", "-3", "1"), "wrong")],
)
def test_any_solution_will_do_for_dependent_columns(beta, verdict):
    assert mark_exercise(DEPENDENT, {"beta": column(*beta)})["beta"].verdict == verdict


def test_no_inverse_is_right_only_for_dependent_columns():
    assert mark_exercise(DEPENDENT, {"xtx_inv": NONE})["xtx_inv"].verdict == "correct"
    assert mark_exercise(LINE, {"xtx_inv": NONE})["xtx_inv"].verdict == "wrong"
    assert mark_exercise(DEPENDENT, {"xtx_inv": typed([[1] * 3] * 3)})["xtx_inv"].verdict == "wrong"


def test_approximate_and_long_data():
    logs = exercise_of("y ~ log(x)", x=[1, 2, 4], y=[1, 2, 4])
    marks = mark_exercise(
        logs, {"beta": column("5/6", "2.164"), "hat": column("1"), "sse": column("1/6")}
    )
    assert [found.verdict for found in marks.values()] == ["rounded", "correct", "wrong"]
    long = exercise_of(x=range(3000), y=[2 * i + 1 + (i % 4 in (0, 3)) for i in range(3000)])
    marks = mark_exercise(
        long, {"beta": column("2", "3/2"), "hat": column("1"), "sse": column("123456")}
    )
    assert [found.mistake for found in marks.values()] == ["coefficients_reversed", None, None]


def test_any_mixture_of_shapes_gets_a_mark():
    random = Random(4)
    for exercise in (LINE, DEPENDENT, exercise_of("y ~ 0 + x", x=[0, 0], y=[1, 2])) * 25:
        sizes = [1, exercise.fit.p, exercise.fit.n]
        shapes = {key: (random.choice(sizes), random.choice(sizes)) for key in STEPS}
        answers = {
            key: typed([[random.randint(-2, 3) for _ in range(columns)] for _ in range(rows)])
            for key, (rows, columns) in shapes.items()
        }
        assert list(mark_exercise(exercise, answers)) == list(STEPS)


@pytest.mark.parametrize(
    "exercise",
    [
        LINE,
        DEPENDENT,
        Exercise.of(make_problem("parabola", 1).document),
        exercise_of("y ~ 0 + x", x=range(12), y=[1, 3] * 6),
        exercise_of("y ~ 0 + x", x=[0, 0], y=[1, 2]),
    ],
)
def test_every_hint_is_true_and_can_be_typeset(exercise):
    context = Context.of(exercise.fit, PRESETS["statistics"])
    printer, markup = Printer(Typst(), context), ""
    for task in exercise.tasks:
        rungs = hints(exercise, task, {})
        assert all(line.holds(context.values) for line in rungs[2].steps[0].lines)
        for step in (*(step for hint in rungs for step in hint.steps), *worked(exercise, task)):
            markup += printer.prose(step.prose) + "".join(map(printer.line, step.lines))
    assert Engine().png(markup, Look()).startswith(b"\x89PNG")
