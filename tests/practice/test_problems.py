from hashlib import sha256
from math import lcm

import pytest
from practice import pencil

from hatmatrix.practice import KINDS, generate, make_problem
from hatmatrix.regression import derive


def denominator(matrix):
    return lcm(*(value.denominator for row in matrix for value in row))


@pytest.mark.parametrize("kind", KINDS)
def test_problems_are_clean_at_every_step(kind):
    for problem in generate(kind, 11, 40):
        X, y = pencil.design(problem)
        working = pencil.work(X, y)
        assert 3 <= len(y) <= 6 and denominator(X) == denominator(y) == 1
        assert working["sse"] != [[0]] and denominator(working["beta"]) <= 2
        assert max(denominator(working["xtx_inv"]), denominator(working["hat"])) <= 60
        assert derive(problem.document).fit.full_rank == (kind != "dependent")
        assert kind != "leverage" or working["leverage"][-1][0] > 0.7


def test_a_batch_has_no_repeats_and_each_seed_stands_alone():
    problems = generate("line", 3, 300)
    assert len({str(sorted(zip(*p.columns.values(), strict=True))) for p in problems}) == 300
    assert all(make_problem("line", problem.seed) == problem for problem in problems)


def test_a_seed_on_a_printed_worksheet_keeps_its_problem():
    assert make_problem("line", 7).columns == {"x": ["2", "3", "4"], "y": ["1", "-1", "-6"]}
    everything = str([problem.columns for problem in generate("mixed", 1, 100)])
    assert sha256(everything.encode()).hexdigest()[:16] == "aef829c123653cb4"
