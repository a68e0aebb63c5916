"""Every line of every worked step is true, by SymPy's arithmetic."""

import random
from functools import reduce
from itertools import pairwise

import pytest
import sympy

from hatmatrix.calculator.working import has_working, working
from hatmatrix.files import load
from hatmatrix.language import Apply, Known, NumberLiteral, Relation, Scope, calculate
from hatmatrix.language import operators as op
from hatmatrix.regression import derive
from hatmatrix.typeset import Context, Plain, Printer

DATA = Scope.of(derive(load({"x": [1, 2, 4, 7], "y": [3, 1, 6, 8]}, "y ~ x").document))


def steps_of(line, scope=DATA):
    [result] = calculate([line], scope)
    assert result.value, result.message
    return result, working(result)


def text_of(line, scope=DATA):
    printer = Printer(Plain(), Context())
    steps = steps_of(line, scope)[1]
    return "\n".join(" ".join([printer.prose(s.prose), *map(printer.line, s.lines)]) for s in steps)


def arithmetic(tree):
    """Of a side that is all numbers, or else None."""
    if isinstance(tree, Known):
        return tree.value.to_sympy()
    if isinstance(tree, NumberLiteral):
        return sympy.Rational(str(tree.value))
    rules = {
        op.SUM: lambda *terms: reduce(lambda a, b: a + b, terms),
        op.PRODUCT: lambda *factors: reduce(lambda a, b: a * b, factors),
        op.NEGATIVE: lambda a: -a,
        op.RECIPROCAL: lambda a: 1 / a,
        op.DETERMINANT: lambda a: a.det(),
    }
    if not isinstance(tree, Apply) or tree.operator not in rules:
        return None
    parts = list(map(arithmetic, tree.parts))
    return None if any(part is None for part in parts) else rules[tree.operator](*parts)


def check(line):
    """Equal sides are equal, and each row operation does what is written beside it."""
    result, steps = steps_of(line)
    checked, before = 0, None
    for step in steps:
        for statement in step.lines:
            sides = [sympy.Matrix([v]) for v in map(arithmetic, statement.sides) if v is not None]
            for left, right in pairwise(sides):
                assert (left - right).applyfunc(sympy.simplify).is_zero_matrix, line
                checked += 1
            if statement.relations == (Relation.ROW_EQUIVALENT,):
                assert (operated(before, *step.prose[2:]) - sides[0]).expand().is_zero_matrix, line
                checked += 1
            before = sides[-1] if sides else before
    return result.value.to_sympy(), steps, checked


def operated(matrix, target, arrow, source):
    def place(row):
        return int(row.key.removeprefix("R_")) - 1

    def row_of(tree):
        if not isinstance(tree, Apply):
            return arithmetic(tree) if isinstance(tree, Known) else matrix[place(tree), :]
        first, *rest = map(row_of, tree.parts)
        if tree.applies(op.NEGATIVE):
            return -first
        return first + rest[0] if tree.applies(op.SUM) else first * rest[0]

    after = matrix.copy()
    after[place(target), :] = row_of(source)
    if "↔" in arrow:
        after[place(source), :] = matrix[place(target), :]
    return after


def last_table(steps):
    lines = (line for step in steps for line in step.lines if line.continues)
    return arithmetic([*lines][-1].sides[0])


def random_matrix(chance, rows, columns):
    return sympy.Matrix(rows, columns, lambda *_: chance.choice([0, 0, 1, -1, 2, 3, -4, 5]))


def typed(matrix):
    return "[" + "; ".join(", ".join(map(str, row)) for row in matrix.tolist()) + "]"


@pytest.mark.parametrize("seed", range(12))
def test_each_method_on_random_matrices(seed):
    chance, size = random.Random(seed), 2 + seed % 3
    square, wide = random_matrix(chance, size, size), random_matrix(chance, size, size + 1)
    vector = random_matrix(chance, size + 1, 1)
    value, _, checked = check(f"{typed(square)} {typed(wide)} {typed(vector)}")
    assert value == square * wide * vector
    assert checked >= 2 * size
    value, _, checked = check(f"det({typed(square)})")
    assert value == square.det()
    assert checked or not all(map(any, square.tolist()))
    _, steps, checked = check(f"rref({typed(wide)})")
    assert last_table(steps) == wide.rref()[0] if checked else wide == wide.rref()[0]
    _, steps, _ = check(f"null({typed(wide)})")
    assert arithmetic(steps[-1].lines[-1].sides[-1]) == sympy.Matrix.hstack(*wide.nullspace())
    if square.det():
        _, steps, checked = check(f"inv({typed(square)})")
        assert checked
        assert size == 2 or last_table(steps)[:, size:] == square.inv()
    _, steps, checked = check(f"proj({typed(vector)}, {typed(wide.T)})")
    assert checked
    assert sympy.Matrix([arithmetic(steps[-1].lines[-1].sides[-1])]).is_zero_matrix
    value, _, checked = check(f"orth({typed(wide.T)})")
    assert checked
    assert (value.T * value).expand() == sympy.eye(wide.rank())


@pytest.mark.parametrize(
    "line",
    [
        "inv(X'X) X'y",
        "2 X'y / 3",
        "(X'X)^3",
        "e'e",
        "proj(X)",
        "proj(y, x)",
        "gs([1 2 1; 1 2 0; 0 0 3])",
        "inv([a b; c d])",
        "det([1 - t, 2, 0; 2, 1 - t, 1; 0, 1, 3 - t])",
        "rref([1 sqrt(2) 3; sqrt(2) 1 0])",
        "det([1 2 3 4; 2 4 6 8; 0 1 0 1; 5 0 0 2])",
    ],
)
def test_roots_letters_and_the_grid(line):
    assert check(line)[2]


def test_the_steps_go_from_the_inside_outwards():
    text = text_of("inv(X'X) X'y + [1; 0]")
    marks = ["[XᵀX]₁₂ = 1·1 + 1·2 + 1·4 + 1·7 = 14", "det(XᵀX) = 4·70 − 14·14 = 84", "whole line"]
    places = list(map(text.index, marks))
    assert places == sorted(places)


def test_an_augmented_matrix_keeps_its_bar():
    assert "R₂ ← R₂ − R₁ ∼ [1, 1 | 3; 0, 1 | −2;" in text_of("rref([X y])")


def test_the_null_space_is_read_off():
    assert "x₁ = −2x₂ + 3x₃" in text_of("null([1 2 -3; -2 -4 6])")
    assert "only the zero vector" in text_of("null(X)")


def test_a_column_space_and_two_eigenvalues_are_worked():
    assert "pivots are in columns 1 and 3" in text_of("col([1 2 0; 2 4 1])")
    assert "only pivot is in column 1" in text_of("span([1; 2], [2; 4])")
    assert "λ² − 10λ + 21 = 0" in text_of("eigvals([5 2; 2 5])")
    assert "for a 2 × 2 matrix" in text_of("eigvals(I(3))")


def test_what_is_too_large_or_rounded_is_said_to_be():
    assert "up to 8 rows" in text_of("inv(2 I(9))")
    assert "rounded" in text_of("rref([log(2) 1; 1 1])")
    long = Scope.of(derive(load({"x": range(500), "y": [1, 3] * 250}, "y ~ x").document))
    assert "1·0 + 1·1 + 1·2 + ⋯ + 1·499 = 124750" in text_of("X'X", long).replace('"', "")


@pytest.mark.parametrize("line", ["2 X", "X'", "sum(e_i^2)", "1/3", "H = H", "X X"])
def test_some_lines_have_no_steps(line):
    assert not has_working(calculate([line], DATA)[0])
