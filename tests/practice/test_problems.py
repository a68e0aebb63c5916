from dataclasses import replace
from hashlib import sha256
from math import lcm

import pytest
from practice import pencil

from hatmatrix.document import Document, Table
from hatmatrix.document.document import ProblemSeed
from hatmatrix.notation import PRESETS
from hatmatrix.practice import KINDS, generate, in_notation, make_problem
from hatmatrix.practice.problems import remake
from hatmatrix.regression import derive


def denominator(matrix):
    return lcm(*(value.denominator for row in matrix for value in row))


@pytest.mark.parametrize("kind", KINDS)
def test_problems_are_clean_at_every_step(kind):
    for problem in (make_problem(kind, seed) for seed in range(40)):
        X, y = pencil.design(problem)
        working = pencil.work(X, y)
        assert 3 <= len(y) <= 6 and denominator(X) == denominator(y) == 1
        assert working["sse"] != [[0]] and denominator(working["beta"]) <= 2
        assert max(denominator(working["xtx_inv"]), denominator(working["hat"])) <= 60
        assert derive(problem.document).fit.full_rank == (kind != "dependent")


def meets_its_point(problem):
    X, y = pencil.design(problem)
    n, p, points = len(X), len(X[0]), set(map(tuple, X))
    if problem.kind == "leverage":
        return pencil.work(X, y)["leverage"][-1][0] > max(0.8, 2 * p / n)
    if problem.kind == "groups":
        return len(points) == p and all(X.count(row) > 1 for row in X)
    if problem.kind == "two-predictors":
        return len(points) == n and pencil.work(X, y)["xtx_inv"][1][2] != 0
    # With no more different rows than columns, the fit would only pass through their means.
    return len(points) > p or problem.kind == "matrix"


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_meets_its_point(kind):
    assert all(meets_its_point(make_problem(kind, seed)) for seed in range(60))


@pytest.mark.parametrize("kind", KINDS)
def test_a_batch_is_of_even_difficulty(kind):
    workings = [pencil.work(*pencil.design(problem)) for problem in generate(kind, 2, 12)]
    assert len({(len(w["hat"]), len(w["xtx"])) for w in workings}) == 1
    hardest = [max(denominator(w["xtx_inv"]), denominator(w["hat"])) for w in workings]
    assert max(hardest) <= max(10, 3 * min(hardest))


def test_nothing_on_the_page_gives_the_answer_away():
    for notation in PRESETS.values():
        for kind, twin in (("dependent", "two-predictors"), ("leverage", "line")):
            one, other = (make_problem(name, 5, notation) for name in (kind, twin))
            assert (one.title, one.draft.statement) == (other.title, other.draft.statement)


def test_some_problems_have_a_story_that_suits_their_numbers():
    problems = [make_problem("line", seed) for seed in range(150)]
    assert 50 < sum(bool(problem.draft.story) for problem in problems) < 130
    cars = [problem for problem in problems if "used cars" in problem.statement]
    seedlings = [problem for problem in problems if "Seedlings" in problem.statement]
    assert seedlings and "x is the fertiliser (g)" in seedlings[0].statement
    for problem in (*cars, *seedlings):
        X, y = pencil.design(problem)
        assert min(y)[0] > 0 and min(X)[1] >= 0
        assert (pencil.work(X, y)["beta"][1][0] < 0) == (problem in cars)


def test_a_problem_of_an_earlier_edition_is_left_as_it_is():
    table = Table.of({"x": ["0", "0", "1", "2"], "y": ["1", "3", "2", "7"]})
    origin = ProblemSeed("parabola", 4)
    old = Document(table, "y ~ x + I(x^2)", title="A parabola, seed 4", problem=origin)
    notation = PRESETS["linear-algebra"]
    assert remake(origin, notation) is None
    assert in_notation(old, notation) == replace(old, notation=notation)
    assert remake(ProblemSeed("line", 4), notation) == make_problem("line", 4, notation)


def test_a_batch_has_no_repeats_and_each_seed_stands_alone():
    problems = generate("line", 4, 300)
    assert len({str(sorted(zip(*p.columns.values(), strict=True))) for p in problems}) == 300
    assert all(make_problem("line", problem.seed) == problem for problem in problems)


def test_a_seed_on_a_printed_worksheet_keeps_its_problem():
    assert make_problem("line", 7).columns == {"x": ["2", "3", "4"], "y": ["1", "-1", "-6"]}
    assert digest(("line", "origin", "matrix", "groups", "dependent")) == "06b9d7ff026b2ce7"
    assert digest(("parabola", "two-predictors", "leverage")) == "d9c0303244769f95"


def digest(kinds):
    tables = [make_problem(kind, seed).columns for kind in kinds for seed in range(30)]
    return sha256(str(tables).encode()).hexdigest()[:16]
