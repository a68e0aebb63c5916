import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hatmatrix.syntax import NotANumber, parse_formula, read_number, read_numbers

EXACT = {
    "3": "3",
    "-0.25": "-1/4",
    ".97": "97/100",
    "2/3": "2/3",
    "1e-3": "1/1000",
    "29+2/16": "233/8",
    "−2^2": "-4",
    "2^-1": "1/2",
    "sqrt(9/4)": "3/2",
    "8^(2/3)": "4",
    "5-3": "2",
    "3 - 5": "-2",
}


@pytest.mark.parametrize("text", EXACT)
def test_exact_cells(text):
    number, exact = read_number(text)
    assert (str(number), exact) == (EXACT[text], True)


@pytest.mark.parametrize(
    ("text", "value"),
    [("sqrt(2)", math.sqrt(2)), ("PI/2", math.pi / 2), ("log(3)", math.log(3)), ("sin(pi)", 0)],
)
def test_approximate_cells(text, value):
    number, exact = read_number(text)
    assert (float(number), exact) == (pytest.approx(value, rel=1e-15, abs=0), False)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1/0", "divides by zero"),
        ("2/", "missing at the end"),
        ("1,5", "decimal point"),
        ("18-25", "range"),
        ("01/02/2024", "date"),
        ("01.02.2024", "date"),
        ("01/2024", "date"),
        ("((1+1/10^299)^3)^1000", "at most 1000 digits"),
        ("1000000^999", "1e300"),
        ("sqrt(-1)", "no square root"),
        ("9^9^9^9", "at most 1000"),
        ("1e999999999", "1e300"),
        ("(" * 30 + "1" + ")" * 30, "20 deep"),
        ("len('abc')", "not a number"),
    ],
)
def test_a_cell_that_is_not_a_number_says_why(text, reason):
    with pytest.raises(NotANumber, match=reason):
        read_number(text)


def test_a_run_of_cells_reads_as_each_one_does():
    run = read_numbers([*EXACT, "", "NA", "x"])
    assert [str(run[i].number) for i in range(len(EXACT))] == list(EXACT.values())
    assert (len(run.blank), len(run.problems)) == (2, 1)


@given(st.lists(st.from_regex(r"-?[0-9]{1,9}\.[0-9]{0,9}", fullmatch=True), min_size=1, max_size=4))
def test_decimals_read_in_bulk_are_exact(cells):
    run = read_numbers(cells)
    assert [Fraction(top, run.denominator) for top in run.numerators] == list(map(Fraction, cells))


@pytest.mark.parametrize("text", ["y~x", "y ~ a + b.c+d_2", "price ~ area + E"])
def test_a_plain_formula_reads_as_the_grammar_reads_it(text):
    assert repr(parse_formula(text)) == repr(parse_formula(text + "\t"))
