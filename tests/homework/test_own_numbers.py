"""Variants keep what makes the instructor's problem what it is. SymPy does the checking."""

from dataclasses import replace
from math import lcm

import pytest
from sympy import Matrix, Rational

from hatmatrix.document import Document, Table
from hatmatrix.document.assignment import Student
from hatmatrix.document.tasks import Task
from hatmatrix.errors import UserError
from hatmatrix.files import load_example
from hatmatrix.homework import Assignment, OwnNumbers, numbers_of, preview
from hatmatrix.homework.dealing import Dealer
from hatmatrix.homework.variants.by_hand import _LAYOUT_TRIES as FULL_STOCK
from hatmatrix.practice import make_skill_problem


@pytest.fixture(autouse=True)
def _small_stocks(monkeypatch):
    monkeypatch.setattr("hatmatrix.homework.variants.by_hand._LAYOUT_TRIES", 150)


def problem_of(formula, **columns):
    return Document(Table.of({name: text.split() for name, text in columns.items()}), formula)


def dealt(problem, count=12, answer="{betahat}", **terms):
    task = Task("part", "", problem.notation.say(answer), notation=problem.notation)
    problem = replace(problem, tasks=problem.tasks or (task,))
    dealer = Dealer(Assignment("", (problem,), **terms), 0, seed=5)
    return [dealer.deal(Student(str(k))) for k in range(count)], list(dealer.notices())


def cells(problem, name):
    return problem.table.column(problem.table.names.index(name))


def column(problem, name):
    return Matrix([Rational(cell) for cell in cells(problem, name)])


def system(problem):
    response, terms = problem.formula.split(" ~ ")
    names = terms.split(" + ")
    ones = [] if names[0] == "0" else [Matrix.ones(problem.table.row_count, 1)]
    columns = [column(problem, name) for name in names if name != "0"]
    return Matrix.hstack(*ones, *columns), column(problem, response)


def denominator(matrix):
    return lcm(*(entry.q for entry in matrix))


def test_three_hundred_lines_differ_and_are_as_kind(monkeypatch):
    monkeypatch.setattr("hatmatrix.homework.variants.by_hand._LAYOUT_TRIES", FULL_STOCK)
    variants, notices = dealt(load_example("first-line"), 300)
    solutions = set()
    for variant in variants:
        x, y = ([int(cell) for cell in cells(variant, name)] for name in "xy")
        det = 4 * sum(a * a for a in x) - sum(x) ** 2
        slope = Rational(4 * sum(a * b for a, b in zip(x, y, strict=True)) - sum(x) * sum(y), det)
        beta = ((sum(y) - slope * sum(x)) / 4, slope)
        assert x == sorted(set(x)) and min(x + y) > 0 and max(x + y) < 20
        assert slope > 0 and denominator(beta) <= 14
        solutions.add(beta)
    assert len(solutions) == 300 and not notices
    assert len({tuple(cells(variant, "x")) for variant in variants}) > 10


@pytest.mark.parametrize(
    "name",
    ["dependent-columns", "dummy-trap", "four-subspaces", "orthogonal-columns", "perfect-fit"],
)
def test_rank_dependencies_right_angles_and_fractions_are_kept(name):
    def character(problem):
        X, y = system(problem)
        kept = X[:, list(X.rref()[1])]
        beta = kept.solve_least_squares(y)
        zeros = [entry == 0 for entry in X.T * X]
        return (X.shape, X.nullspace(), zeros, kept * beta == y), denominator(beta)

    original = load_example(name)
    wanted, longest = character(original)
    variants, _ = dealt(original, 6)
    assert len({str(system(each)) for each in [original, *variants]}) == 7
    assert all(found == wanted and length <= longest for found, length in map(character, variants))


def test_powers_in_a_bare_matrix_stay_powers():
    for variant in dealt(load_example("parabola-as-a-system"))[0]:
        t = column(variant, "a2")
        assert set(cells(variant, "a1")) == {"1"} and column(variant, "a3") == t.applyfunc(
            lambda v: v * v
        )


def test_gram_schmidt_meets_no_new_root():
    original = problem_of("b ~ 0 + a1 + a2", a1="1 2 2", a2="3 3 0", b="1 4 2")
    for variant in dealt(original, 6)[0]:
        assert all(entry.is_rational for entry in system(variant)[0].QRdecomposition()[1])


def test_cells_are_written_as_the_instructors_are():
    original = problem_of(
        "log(y) ~ x + g",
        x="10 20 40 70 80 9",
        y="0.4 1.5 2.2 6.1 7.3 5",
        g="a b a b a b",
        z="p q r s t u",
    )
    original = replace(original, table=original.table.switch_rows([5], on=False))
    for variant in dealt(original)[0]:
        assert all(cells(variant, name) == cells(original, name) for name in "gz")
        assert (variant.table.switched_off, cells(variant, "x")[5]) == ([5], "9")
        assert all(int(cell) % 10 == 0 for cell in cells(variant, "x")[:5])
        assert all(cell[-2] == "." and float(cell) > 0 for cell in cells(variant, "y")[:5])


def test_a_part_that_cannot_vary_is_pointed_out():
    variants, notices = dealt(load_example("three-groups"), 8, "{X}{T}{X}")
    assert notices == ["Part “part” has the same answer for everyone."]
    assert len({tuple(cells(variant, "height")) for variant in variants}) == 8


def test_a_sample_keeps_rare_categories_and_the_rank():
    n = 3000
    columns = {
        "x": [str(k) for k in range(n)],
        "g": ["rare" if k == 17 else "ab"[k % 2] for k in range(n)],
        "flag": [str(int(k == 2000)) for k in range(n)],
        "y": ["" if k % 10 == 3 else str(k * k % 97) for k in range(n)],
    }
    original = Document(Table.of(columns), "y ~ x + g + flag")
    rows = set(zip(*columns.values(), strict=True))
    assert numbers_of(original) is OwnNumbers.SAMPLE
    variants, _ = dealt(original, 4, sample_rows=30)
    samples = [
        list(zip(*(cells(each, name) for name in columns), strict=True)) for each in variants
    ]
    for sample in samples:
        assert len(set(sample)) == 30 and set(sample) <= rows and all(row[3] for row in sample)
        assert {"17", "2000"} <= {row[0] for row in sample}
    assert len(set(map(tuple, samples))) == 4
    with pytest.raises(UserError, match="from 7 to 2,699 rows"):
        dealt(original, sample_rows=2)


def test_a_generated_problem_keeps_the_instructors_parts_and_points():
    generated = make_skill_problem("leverages", 2).document
    original = replace(generated, tasks=(replace(generated.tasks[0], points=7),), title="Mine")
    assert numbers_of(original) is OwnNumbers.GENERATED
    for variant in dealt(original, 3)[0]:
        assert [task.points for task in variant.tasks] == [7] and variant.title == "Mine"
        assert variant.table != original.table
        assert variant.table.row_count == original.table.row_count


def test_a_draft_has_a_preview():
    draft = replace(load_example("first-line"), tasks=(Task("a", "", ""),))
    shown = preview(Assignment("", (draft,)))
    assert shown.student and shown.tasks == draft.tasks and shown.table != draft.table
    assert preview(Assignment("", (draft,), own_numbers=False)).table == draft.table


def test_a_curve_through_the_origin_keeps_its_points_in_order_and_its_shape():
    problem = problem_of("y ~ 0 + t + I(t^2)", t="1 2 4 5 7", y="3.1 5.2 8.4 9.0 8.8")
    for variant in dealt(problem)[0]:
        t, y = column(variant, "t"), column(variant, "y")
        rise, bend = Matrix.hstack(t, t.multiply_elementwise(t)).solve_least_squares(y)
        assert list(t) == sorted(set(t)) and min(t) > 0
        assert rise > 0 > bend and y[0] < y[2]


def test_no_student_gets_rows_that_need_no_work():
    for variant in dealt(problem_of("b ~ 0 + u + v", u="3 0 1", v="0 2 1", b="1 4 9"), 30)[0]:
        matrix, _ = system(variant)
        assert all(0 < leverage < 1 for leverage in (matrix * matrix.pinv()).diagonal())


def test_a_part_that_fails_on_any_sample_is_not_blamed_on_one():
    with pytest.raises(UserError, match=r"^The answer to “part” fails"):
        dealt(load_example("duke-forest"), answer="betahat + [1; 2; 3]")
