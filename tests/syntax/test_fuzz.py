"""Any text gives a value or a located error. The examples are what fuzzing once found."""

from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import hatmatrix
from hatmatrix import UserError
from hatmatrix.errors import TextError
from hatmatrix.syntax import NotANumber, Value, read_formula, read_number, read_numbers

THOROUGH = settings(max_examples=300)
COLUMNS = ("x", "z", "y", "my name")
PIECES = [
    *"0129.+-*/^():~ `\\xyze,\n−×²π",
    *("1e300", "1e-300", "999", "pi", "**", "`my name`"),
    *(f"{name}(" for name in ("log", "exp", "sqrt", "sin", "I", "factor", "mean")),
]
TEXT = st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text()
SUMS = st.recursive(
    st.fractions(-50, 50, max_denominator=20).map(lambda q: (f"({q})", q)),
    lambda part: st.tuples(part, part).flatmap(
        lambda pair: st.sampled_from(
            [
                (f"({pair[0][0]} + {pair[1][0]})", pair[0][1] + pair[1][1]),
                (f"({pair[0][0]} - {pair[1][0]})", pair[0][1] - pair[1][1]),
                (f"{pair[0][0]} * {pair[1][0]}", pair[0][1] * pair[1][1]),
                (f"(-({pair[0][0]})^2)", -(pair[0][1] ** 2)),
            ]
        )
    ),
    max_leaves=5,
)


@THOROUGH
@given(TEXT)
def test_a_cell_is_a_value_or_says_why_not(text):
    in_bulk = read_numbers(["1.5", text])[1]
    try:
        value = read_number(text)
    except NotANumber as error:
        assert "is not a number" in str(error)
        assert in_bulk in (None, str(error))
    else:
        assert isinstance(in_bulk, Value)
        assert float(in_bulk.number) == pytest.approx(float(value.number), rel=1e-15)


@given(SUMS)
def test_arithmetic_agrees_with_pythons_fractions(written):
    text, expected = written
    assert Fraction(str(read_number(text).number)) == expected


@THOROUGH
@given(TEXT | TEXT.map("y ~ {}".format))
@example("y ~ `" + "\\`" * 100_000)
def test_a_formula_is_a_model_that_reads_back_or_a_located_error(text):
    try:
        model = read_formula(text, COLUMNS)
    except TextError as error:
        assert 0 <= error.position <= len(text)
    else:
        again = read_formula(str(model), COLUMNS)
        assert (again.response, again.intercept) == (model.response, model.intercept)
        assert list(map(set, again.terms)) == list(map(set, model.terms))


@pytest.mark.parametrize(
    ("cell", "formula", "limit"),
    [
        ("9^9^9^9", "y ~ x", "at most 1000"),
        ("1e999999999", "y ~ x", "1e300"),
        ("(" * 5000 + "1" + ")" * 5000, "y ~ x", "200 characters"),
        ("(" * 21 + "1" + ")" * 21, "y ~ x", "20 deep"),
        ("(1+1/7^300)^1000", "y ~ x", "1000 digits"),
        ("1", "y ~ " + "(" * 5000 + "x" + ")" * 5000, "20 deep"),
        ("1", "y ~ I(x^9^9^9)", "at most 1000"),
        ("__import__('os').getcwd()", "y ~ x", "not a number"),
    ],
    ids=lambda value: value[:12],
)
def test_refusals_name_the_limit(cell, formula, limit):
    with pytest.raises(UserError, match=limit):
        hatmatrix.fit({"x": ["2", cell], "y": [1, 2]}, formula)


def test_a_factor_with_20000_levels_is_refused():
    with pytest.raises(UserError, match="at most 50"):
        hatmatrix.fit({"x": range(20_000), "y": range(20_000)}, "y ~ factor(x)")
