"""Formulas in the cells' letters, against SymPy's own matrices."""

from dataclasses import replace

import pytest
import sympy
from sympy import Matrix, Rational, symbols

from hatmatrix.algebra.symbolic import symbolic_json
from hatmatrix.document import Table, new_document

a, b, c = symbols("a b c")


def results(formula, values="a=7", **columns):
    table = Table.of({name: cells.split() for name, cells in columns.items()})
    letters = dict(pair.split("=") for pair in values.split())
    return symbolic_json(replace(new_document(table, formula), symbols=letters))


def same(texts, expected):
    pairs = zip(texts, expected, strict=True)
    return all(sympy.cancel(sympy.sympify(text) - value) == 0 for text, value in pairs)


@pytest.mark.parametrize(
    ("formula", "x", "y", "row"),
    [
        ("y ~ x", "1 2 3 a", "2 5 3 8", lambda x: [1, x]),
        ("y ~ x", "1 -a 0.5 (a+1)/3", "2 b 3 a*b", lambda x: [1, x]),
        ("y ~ 0 + x", "1/a 2 a^2 a^-1", "2 5 1/b 8", lambda x: [x]),
        ("y ~ x + I(x^2)", "1 2 3 a", "2 5 3 8", lambda x: [1, x, x**2]),
        ("y ~ I(1/x)", "1 2 4 a", "2 5 3 8", lambda x: [1, 1 / x]),
        ("y ~ I(x - mean(x))", "1 2 3 a", "2 5 3 8", lambda x: [1, x - (6 + a) / 4]),
    ],
)
def test_formulas_agree_with_explicit_matrices(formula, x, y, row):
    found = results(formula, "a=7 b=2", x=x, y=y)
    xs, ys = ([sympy.sympify(cell, rational=True) for cell in cells.split()] for cells in (x, y))
    X = Matrix(list(map(row, xs)))
    weights = ((X.T * X).to_DM().to_field().inv() * X.T.to_DM()).to_Matrix()
    assert same(found["beta"], weights * Matrix(ys))
    assert same(found["leverage"], (X * weights).diagonal())
    assert same(found["fitted"], X * weights * Matrix(ys))


def test_a_column_of_letters_gives_linear_combinations():
    found = results("y ~ x", "y1=1 y2=4 y3=2 y4=9", x="1 2 3 6", y="y1 y2 y3 y4")
    y1, y2, _, y4 = symbols("y1:5")
    assert same(found["beta"][1:], [(-2 * y1 - y2 + 3 * y4) / 14])
    assert found["leverage"] == ["15/28", "9/28", "1/4", "25/28"]


def test_formulas_do_not_depend_on_the_present_value_even_where_the_rank_drops():
    at = [results("y ~ x", f"a={value}", x="2 2 2 a", y="1 2 3 4") for value in (2, 5)]
    assert at[0] == at[1]
    assert at[0]["leverage"] == ["1/3", "1/3", "1/3", "1"]


def test_a_dependent_column_has_no_formula_and_categories_are_dummies():
    found = results("y ~ g + x + I(2*x)", g="u v u v", x="1 2 3 a", y="2 5 3 8")
    X = Matrix([[1, 0, 1], [1, 1, 2], [1, 0, 3], [1, 1, a]])
    assert found["beta"][3] is None
    assert same(found["beta"][:3], (X.T * X).inv() * X.T * Matrix([2, 5, 3, 8]))


def test_rows_that_are_left_out_are_left_out_of_the_formulas():
    found = results("y ~ 1", x="1 2 3", y="a NA 2")
    assert same(found["beta"], [a * Rational(1, 2) + 1])


@pytest.mark.parametrize(
    ("formula", "x", "drops"),
    [
        ("y ~ x", "1 2 3 a", []),
        ("y ~ x", "2 2 2 a", [["Eq(a, 2)"]]),
        ("y ~ x", "2 2 2 a^2", [["Eq(a**2 - 2, 0)"]]),
        ("y ~ x", "-2 -2 -2 a^2", []),
        ("y ~ x", "1 1 a b", [["Eq(a, 1)", "Eq(b, 1)"]]),
        ("y ~ x", "a a b c", [["Eq(a, c)", "Eq(b, c)"]]),
        ("y ~ x", "1 2 a b", []),
        ("y ~ x + I(x^2)", "1 1 3 a", [["Eq(a, 1)"], ["Eq(a, 3)"]]),
        ("y ~ 0 + x", "1/a 1/a 0 0", []),
        ("y ~ 0 + x + y2", "a a a a", []),
    ],
)
def test_where_the_rank_drops(formula, x, drops):
    found = results(formula, "a=7 b=2 c=3", x=x, y2="1 1 1 1", y="2 5 3 8")
    assert found["rank_drops"] == drops


def test_names_that_sympy_reserves_are_still_symbols():
    found = results("y ~ 1", "E=1 lambda=2 α=3", y="E lambda α")
    assert same(found["beta"], [sum(symbols("E lambda α")) / 3])


@pytest.mark.parametrize(
    ("formula", "x", "reason"),
    [
        ("y ~ x", "1 2 3 log(a)", "log(a) does more"),
        ("y ~ x", "1 2 3 2^a", "whole power"),
        ("y ~ x", "1 2 sqrt(2) a", "has to be rounded"),
        ("y ~ x", "1 2 3 (a+1)^200", "too long"),
        ("y ~ factor(x)", "1 1 2 a", "categories"),
        ("y ~ x", "a " + "1 " * 100, "at most 100 rows"),
        ("y ~ x + I(x^2) + I(x^3)", " ".join(f"a+{k}*b+c/{k}" for k in range(1, 30)), "too long"),
    ],
)
def test_past_the_limit_there_is_a_notice(formula, x, reason):
    found = results(formula, "a=7 b=2 c=3", x=x, y=" ".join(map(str, range(len(x.split())))))
    assert found["beta"] is None
    assert reason in found["notice"]
