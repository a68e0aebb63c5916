from hashlib import sha256
from math import lcm

import pytest
from practice import pencil

from hatmatrix.practice import KINDS, ask, generate, make_problem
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


def test_a_predicted_edit_does_what_the_answer_says():
    def measure(question, part):
        table = question.played(part).table
        x, y = (pencil.each(pencil.F, pencil.transpose([table.column(j)])) for j in (0, 1))
        return pencil.work([[1, v] for (v,) in x], y)["beta"][1][0]

    questions = [q for q in map(ask, range(80)) if "the slope" in q.text]
    for question in questions:
        before, after = measure(question, 0), measure(question, 1)
        trend = "rises" if after > before else "falls" if after < before else "stays"
        assert trend in question.choices[question.answer]
    assert len({question.answer for question in questions}) == 3


def test_a_question_on_sizes_has_one_right_choice():
    questions = [q for q in map(ask, range(120)) if q.text.endswith("is H?")]
    assert questions
    for question in questions:
        n = question.document.table.row_count
        assert len(set(question.choices)) == 4
        assert question.choices[question.answer] == f"{n} × {n}"
