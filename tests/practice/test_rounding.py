from fractions import Fraction as F
from random import Random

import pytest
from practice import pencil, students
from practice.exercises import column, exercise_of
from practice.pencil import typed

from hatmatrix.document.document import Answer
from hatmatrix.practice import Exercise, first_error, generate, mark_exercise
from hatmatrix.progress import watching

X = pencil.each(F, [[1, 2], [1, 3], [1, 5], [1, 7], [1, 12]])
Y = pencil.each(F, [[4], [3], [8], [9], [17]])
LINE = exercise_of(x=[2, 3, 5, 7, 12], y=[4, 3, 8, 9, 17])
RIGHT = pencil.work(X, Y)


def places(count):
    return students.Habit(count, False, False, students.SPELLINGS[0], 1)


def full_rank_cases(count):
    problems = [p for p in generate("mixed", 21, count) if p.kind != "dependent"]
    return [(Exercise.of(problem.document), *pencil.design(problem)) for problem in problems]


def lost(marks):
    return {key: found.message for key, found in marks.items() if not found.settled}


def test_students_who_round_and_carry_values_forward_lose_nothing():
    random = Random(8)
    real = [*students.real_data()] * 3
    for case in (*real, *full_rank_cases(70)):
        exercise, *data = case
        habit = students.Habit.drawn(random, fine=case in real)
        answers = students.handed_in(students.paper(*data, habit, random), habit)
        assert lost(mark_exercise(exercise, answers)) == {}, answers


def test_a_wrong_digit_in_a_rounded_paper_seldom_earns_a_mark():
    random, earned = Random(9), []
    for exercise, *data in full_rank_cases(50):
        habit = students.Habit.drawn(random)
        values = students.paper(*data, habit, random)
        key = random.choice(list(values))
        wrong = values | {key: students.spoiled(values[key], habit, random, (3, 60))}
        earned.append(mark_exercise(exercise, students.handed_in(wrong, habit))[key].earned)
    assert sum(earned) <= 1


@pytest.mark.parametrize("count", [2, 3, 4, 6])
def test_a_rounded_inverse_scores_more_than_a_forgotten_determinant(count):
    habit = places(count)
    careful, careless = (
        mark_exercise(LINE, students.handed_in(pencil.work(X, Y, xtx_inv=inverse), habit))
        for inverse in (pencil.each(habit.short, RIGHT["xtx_inv"]), pencil.adjugate(RIGHT["xtx"]))
    )
    assert not first_error(careful) and "rounding" in careful["beta"].message
    assert (careful["beta"].mistake == "inverse_rounded") == (count < 6)
    assert sum(found.earned for found in careless.values()) == 8


@pytest.mark.parametrize(("count", "score"), [(6, 9), (2, 8)])
def test_an_exact_inverse_keyed_in_as_decimals_costs_at_most_one_mark(count, score):
    habit = places(count)
    working = pencil.work(X, Y, xtx_inv=pencil.each(habit.short, RIGHT["xtx_inv"]))
    answers = students.handed_in(working, places(6)) | {"xtx_inv": typed(RIGHT["xtx_inv"])}
    assert sum(found.earned for found in mark_exercise(LINE, answers).values()) == score


def test_the_intercept_may_come_from_the_rounded_slope():
    # The slope is 431/314 ≈ 1.37, and 41/5 − 1.37 × 29/5 = 0.254, where the intercept is 0.2389.
    assert RIGHT["beta"] == [[F(75, 314)], [F(431, 314)]]
    assert mark_exercise(LINE, {"beta": column("0.254", "1.37")})["beta"].from_rounding
    assert not mark_exercise(LINE, {"beta": column("0.264", "1.37")})["beta"].earned
    assert not mark_exercise(LINE, {"beta": column("0.08", "1.40")})["beta"].earned


def test_the_sum_of_squares_by_each_shortcut():
    (a,), (b,) = beta = [[F("0.239")], [F("1.373")]]
    sxx, sxy, syy = F(314, 5), F(431, 5), F(614, 5)
    for sse in (syy - b * sxy, syy - b * b * sxx, 459 - a * 41 - b * 324):
        answers = students.handed_in({"beta": beta, "sse": [[sse]]}, places(3))
        assert mark_exercise(LINE, answers)["sse"].from_rounding
        assert not mark_exercise(LINE, {"sse": answers["sse"]})["sse"].earned


def test_an_error_is_still_traced_through_rounded_work():
    working = pencil.work(X, Y, xty=pencil.each(F, [[41], [342]]))
    marks = mark_exercise(LINE, students.handed_in(working, places(3)))
    assert set(lost(marks)) == {"xty", "beta", "fitted", "residuals", "sse"}
    assert marks["sse"].earned and marks["sse"].source == "xty"


def test_any_solution_may_be_rounded_when_columns_are_dependent():
    random = Random(5)
    for problem in generate("dependent", 4, 60):
        exercise, habit = Exercise.of(problem.document), students.Habit.drawn(random)
        values, _ = students.dependent_paper(problem, habit, random)
        assert lost(mark_exercise(exercise, students.handed_in(values, habit))) == {}
        wrong = [[value + (k == 1) * F(1, 2)] for k, (value,) in enumerate(values["beta"])]
        assert not mark_exercise(exercise, {"beta": places(3).written(wrong)})["beta"].earned


def test_a_rounded_solution_with_several_free_coefficients():
    a = [1, 2, 4, 7]
    exercise = exercise_of(
        a=a, b=[3 * v for v in a], c=[5 - v for v in a], d=[2] * 4, y=[3, 1, 6, 5]
    )
    (level,), (slope,) = pencil.work([[F(1), F(v)] for v in a], [[3], [1], [6], [5]])["beta"]
    random = Random(6)
    for _ in range(25):
        b, c, d = (F(random.randint(-40, 40), 13) for _ in range(3))
        beta = [[level - 5 * c - 2 * d], [slope - 3 * b + c], [b], [c], [d]]
        assert mark_exercise(exercise, {"beta": places(2).written(beta)})["beta"].earned
        beta[1][0] += F(1, 10)
        assert not mark_exercise(exercise, {"beta": places(2).written(beta)})["beta"].earned


@pytest.mark.parametrize("blank", ["", " ", "NA", "-"])
def test_a_blank_is_zero_in_any_place_if_columns_are_dependent(blank):
    exercise = exercise_of(a=[0, 1, 2], b=[1, 2, 3], y=[6, 0, 0])
    for beta in ((blank, "-8", "5"), ("8", blank, "-3"), ("5", "-3", blank)):
        assert mark_exercise(exercise, {"beta": column(*beta)})["beta"].verdict == "correct"
    assert not mark_exercise(exercise, {"beta": column(blank, "-3", "5")})["beta"].earned
    assert not mark_exercise(exercise_of(x=[0, 1], y=[0, 2]), {"beta": column(blank, "2")})[
        "beta"
    ].earned


def test_marking_can_be_interrupted():
    def cancel(done, total):
        raise KeyboardInterrupt

    with watching(cancel), pytest.raises(KeyboardInterrupt):
        mark_exercise(LINE, {"sse": column("12.345")})


def test_groups_of_thousands_in_both_the_factor_and_the_entries():
    exercise = exercise_of(x=[10, 40, 70, 90], y=[1, 2, 4, 3])
    answer = Answer((("14,700", "-210"), ("-210", "4")), "1/14,700")
    assert mark_exercise(exercise, {"xtx_inv": answer})["xtx_inv"].verdict == "correct"


def test_fitted_values_from_a_books_rounded_equation_with_no_beta_written():
    xs = [20, 30, 50, 70, 120]
    exercise = exercise_of(x=xs, y=[41, 30, 83, 97, 170])
    b0, b1 = round(float(exercise.fit.beta[0, 0]), 1), round(float(exercise.fit.beta[1, 0]), 3)
    fitted = [f"{b0 + b1 * x:.2f}" for x in xs]
    assert mark_exercise(exercise, {"fitted": column(*fitted)})["fitted"].verdict == "follows"
    fitted[2] = f"{float(fitted[2]) + 0.3:.2f}"
    assert mark_exercise(exercise, {"fitted": column(*fitted)})["fitted"].verdict == "wrong"
