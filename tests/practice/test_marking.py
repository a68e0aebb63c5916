from fractions import Fraction as F
from random import Random

import pytest
from practice import pencil
from practice.pencil import typed

from hatmatrix.document import Table, new_document
from hatmatrix.document.document import ANSWER_KEYS, Answer
from hatmatrix.notation import PRESETS
from hatmatrix.practice import KINDS, MISTAKES, TASKS, first_error, generate, make_problem, mark
from hatmatrix.practice.answers import NO_INVERSE
from hatmatrix.practice.hints import hints
from hatmatrix.regression import derive
from hatmatrix.typeset import Context, Engine, Look, Printer, Typst

X = pencil.each(F, [[1, 1], [1, 2], [1, 3], [1, 6]])
Y = pencil.each(F, [[2], [5], [3], [8]])
RIGHT = pencil.work(X, Y)


def fit_of(formula=None, **columns):
    table = Table.of({name: list(map(str, cells)) for name, cells in columns.items()})
    return derive(new_document(table, formula)).fit


FIT = fit_of(x=[1, 2, 3, 6], y=[2, 5, 3, 8])
DEPENDENT = fit_of(a=[0, 1, 2], b=[1, 2, 3], y=[6, 0, 0])


def column(*cells, factor=""):
    return Answer(tuple((cell,) for cell in cells), factor)


def verdicts(working, fit=FIT):
    marks = mark(fit, {key: typed(matrix) for key, matrix in working.items()})
    return {key: found.verdict for key, found in marks.items() if found.verdict != "correct"}


@pytest.mark.parametrize("kind", KINDS)
def test_no_right_answer_is_marked_wrong(kind):
    for problem in generate(kind, 5, 8):
        fit = derive(problem.document).fit
        for key, matrix in pencil.solution(problem).items():
            for answer in pencil.spellings(matrix):
                assert mark(fit, {key: answer})[key].verdict in ("correct", "rounded"), answer


def test_every_mistake_is_named_where_it_changes_the_numbers():
    named = set()
    for problem in generate("mixed", 2, 40):
        if problem.kind == "dependent":
            continue
        fit, right = derive(problem.document).fit, pencil.solution(problem)
        slips = [slip for slip in pencil.slips(problem) if slip[2] != right[slip[1]]]
        for _, key, matrix in slips:
            found = mark(fit, {key: typed(matrix)})[key]
            assert found.verdict == "wrong"
            assert found.mistake in {name for name, *result in slips if result == [key, matrix]}
            named.add(found.mistake)
    assert named == set(MISTAKES)


def test_a_guess_gets_no_name():
    random = Random(3)
    guesses = [pencil.guess(RIGHT["beta"], random) for _ in range(50)]
    assert {mark(FIT, {"beta": typed(guess)})["beta"].mistake for guess in guesses} == {None}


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
    assert mark(FIT, {"beta": column(*cells, factor=factor)})["beta"].verdict == verdict


def test_a_decimal_that_is_too_coarse_is_told_so():
    found = mark(FIT, {"leverage": column("0.5", "0.32", "0.25", "0.89")})["leverage"]
    assert (found.verdict, found.wrong_cells) == ("wrong", [[1, 1]])
    assert "rounded too far" in found.message


def test_a_small_entry_may_round_to_zero_only_beside_others_in_its_units():
    fit = fit_of(x=[0, 1, 2, 3], y=["1.001", "-1", "-1", "1"])
    assert mark(fit, {"beta": column("0.00", "0.00")})["beta"].verdict == "wrong"
    fit = fit_of("y ~ 1", y=["-1", "0.003", "1"])
    assert mark(fit, {"residuals": column("-1.00", "0.00", "1.00")})["residuals"].earned


def test_the_leverages_may_be_written_across():
    found = mark(FIT, {"leverage": typed([["15/28", "9/28", "1/3", "25/28"]])})["leverage"]
    assert found.wrong_cells == [[1, 3]]


def test_a_wrong_shape_is_named_in_the_courses_notation():
    found = mark(FIT, {"xty": typed([[18, 69]])})["xty"]
    assert "1 × 2" in found.message and "2 × 1" in found.message
    outer = typed(pencil.times(X, pencil.transpose(X)))
    assert "AAᵀ" in mark(FIT, {"xtx": outer}, PRESETS["linear-algebra"])["xtx"].message


def test_everything_follows_from_one_slip():
    working = pencil.work(X, Y, xtx=pencil.each(F, [[4, 12], [12, 51]]))
    marks = mark(FIT, {key: typed(matrix) for key, matrix in working.items()})
    later = set(ANSWER_KEYS) - {"xtx", "xty"}
    assert verdicts(working) == {"xtx": "wrong"} | dict.fromkeys(later, "follows")
    assert marks["xtx"].wrong_cells == [[2, 2]]
    assert first_error(marks) == "xtx" == marks["sse"].source


def test_following_through_skips_steps_and_survives_rounding():
    working = pencil.work(X, Y, xty=pencil.each(F, [[18], [70]]))
    answers = {key: typed(working[key], lambda v: pencil.to_places(v, 3)) for key in working}
    assert mark(FIT, answers)["sse"].verdict == "follows"
    assert (
        mark(FIT, {k: answers[k] for k in ("xty", "residuals")})["residuals"].verdict == "follows"
    )


def test_a_second_mistake_is_named_on_the_students_own_numbers():
    xtx = pencil.each(F, [[4, 12], [12, 51]])
    marks = mark(FIT, {"xtx": typed(xtx), "xtx_inv": typed(pencil.adjugate(xtx))})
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
    marks = mark(FIT, answers)
    assert (marks["xtx_inv"].verdict, marks["beta"].mistake) == ("rounded", "inverse_rounded")
    assert marks["beta"].settled and "Keep 1/det in front" in marks["beta"].message
    assert not mark(FIT, {"beta": answers["beta"]})["beta"].earned


@pytest.mark.parametrize(
    ("beta", "verdict"),
    [(("5", "-3", "NA"), "correct"), (("8", "0", "-3"), "correct"), (("5", "-3", "1"), "wrong")],
)
def test_any_solution_will_do_for_dependent_columns(beta, verdict):
    assert mark(DEPENDENT, {"beta": column(*beta)})["beta"].verdict == verdict


def test_no_inverse_is_right_only_for_dependent_columns():
    assert mark(DEPENDENT, {"xtx_inv": NO_INVERSE})["xtx_inv"].verdict == "correct"
    assert mark(FIT, {"xtx_inv": NO_INVERSE})["xtx_inv"].verdict == "wrong"
    assert mark(DEPENDENT, {"xtx_inv": typed([[1] * 3] * 3)})["xtx_inv"].verdict == "wrong"


def test_approximate_and_long_data():
    logs = fit_of("y ~ log(x)", x=[1, 2, 4], y=[1, 2, 4])
    marks = mark(logs, {"beta": column("5/6", "2.164"), "hat": column("1"), "sse": column("1/6")})
    assert [found.verdict for found in marks.values()] == ["rounded", "correct", "wrong"]
    long = fit_of(x=range(3000), y=[2 * i + 1 + (i % 4 in (0, 3)) for i in range(3000)])
    marks = mark(long, {"beta": column("2", "3/2"), "hat": column("1"), "sse": column("123456")})
    assert [found.mistake for found in marks.values()] == ["coefficients_reversed", None, None]


def test_any_mixture_of_shapes_gets_a_mark():
    random = Random(4)
    for fit in (FIT, DEPENDENT, fit_of("y ~ 0 + x", x=[0, 0], y=[1, 2])) * 25:
        sizes = [1, fit.p, fit.n]
        shapes = {key: (random.choice(sizes), random.choice(sizes)) for key in ANSWER_KEYS}
        answers = {
            key: typed([[random.randint(-2, 3) for _ in range(columns)] for _ in range(rows)])
            for key, (rows, columns) in shapes.items()
        }
        assert list(mark(fit, answers)) == list(ANSWER_KEYS)


@pytest.mark.parametrize(
    "fit",
    [
        FIT,
        DEPENDENT,
        derive(make_problem("parabola", 1).document).fit,
        fit_of("y ~ 0 + x", x=range(12), y=[1, 3] * 6),
        fit_of("y ~ 0 + x", x=[0, 0], y=[1, 2]),
    ],
)
def test_every_hint_is_true_and_can_be_typeset(fit):
    context = Context.of(fit, PRESETS["statistics"])
    printer, markup = Printer(Typst(), context), ""
    for task in TASKS.values():
        idea, formula, worked, answer = hints(task, fit, context.notation)
        assert all(line.holds(context.values) for line in worked.numbers)
        markup += printer.prose(idea.reason)
        markup += "".join(map(printer.line, [*formula.general, *worked.numbers, *answer.numbers]))
    assert Engine().png(markup, Look()).startswith(b"\x89PNG")
