"""From a formula's text to its terms, its labels, or a refusal that names the cause."""

import pytest

from hatmatrix.errors import TextError
from hatmatrix.syntax import NotANumber, book_label, read_formula, read_number
from hatmatrix.syntax.lettered import is_algebra

COLUMNS = ("x", "z", "g", "t", "m²", "study time", "y")


def read(text):
    return read_formula(text, COLUMNS, ("a", "c"))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("y ~ g/x - 1", "y ~ 0 + g + g:x"),
        ("y ~ (g + z)/x", "y ~ g + z + g:z:x"),
        ("y ~ g + (x + z) %in% g", "y ~ g + g:x + g:z"),
        ("y ~ offset(z) + x * (z > 3)", "y ~ x + (z > 3) + x:(z > 3) + offset(z)"),
        ("y ~ poly(t,2,raw=T)", "y ~ poly(t, 2, raw = T)"),
        ("y ~ x + x² + m²", "y ~ x + I(x^2) + m²"),
        ("y ~ (x + z)²", "y ~ x + z + x:z"),
        ("y ~ I(x²^3 + 3² * a⁻¹ + 2√x)", "y ~ I((x^2)^3 + 3^2 * a^-1 + 2 * sqrt(x))"),
        ("np.log(y) ~ C(g) + Q('study time')", "log(y) ~ factor(g) + `study time`"),
        ("y ~ C(g, Treatment(reference=2))", 'y ~ relevel(factor(g), ref = "2")'),
        ("fit <- lm(d$y ~ d$x, data = d)  # mine", "y ~ x"),
        ("smf.ols('y ~ C(g, levels=[2, 1])', df).fit()", "y ~ factor(g, levels = c(2, 1))"),
    ],
)
def test_what_a_formula_means(typed, meant):
    assert str(read(typed)) == meant
    assert read(meant) == read(typed)


@pytest.mark.parametrize(
    ("typed", "culprit", "reason"),
    [
        ("y ~ x + ns(z, df = 3)", "ns", "“ns” is not one of the functions"),
        ("y ~ cut(x, quantile(x)[2:3])", "cut", "“cut” is not one of"),
        ("y ~ np.std(x)", "np.std", "“np.std” is not one of"),
        ("y ~ C(g, Sum)", "Sum", "“Sum” cannot be used"),
        ("y ~ factor(g, ordered = TRUE)", "TRUE", "“ordered” cannot be used"),
        ("y ~ I(x %% 2)", "%%", "“%%” cannot be used"),
        ("y ~ x + (1 | g)", "|", "random effects"),
        ("lm(y ~ x, weights = z)", "weights", "“weights = z” cannot be used"),
        ("lm(y ~ x, data = d[-1, ])", "data", "cannot be used"),
        ("glm(y ~ x, family = binomial)", "glm", "“glm” does not fit"),
        ("y ~ 1*x", "*", r"write I\(1 \* x\)"),
        ("y ~ z + 0*x", "*", r"write I\(0 \* x\)"),
        ("y ~ 2*x", "*", r"write I\(2 \* x\)"),
        ("y ~ 1/x", "/", r"write I\(1/x\)"),
        ("y ~ a*x", "*", r"write I\(a \* x\)"),
        ("y ~ x:1", "1", "must use a column"),
        ("y ~ y*g", "y*", "is the response"),
        ("y ~ x:offset(z)", "offset", "term of its own"),
        ("y ~ log(poly(x, 2))", "poly", "term of its own"),
        ("y ~ poly(x, z, degree = 2)", "z", "degree|TRUE or FALSE"),
        ("y ~ poly(x, 2.5)", "2.5", "whole number"),
        ("y ~ max(x, 0)", "0", "use pmax"),
        ("y ~ I(x = 3)", "I", "column"),
        ("y ~ I(x^0,5)", "5", "Decimals take a point"),
        ("y ~ mean(x)", "mean", "must use a column"),
        ('y ~ "x"', '"', "takes no quotes"),
        ("y ~ I(k*x)", "k", "give it a value"),
    ],
)
def test_a_refusal_points_at_its_cause(typed, culprit, reason):
    with pytest.raises(TextError, match=reason) as caught:
        read(typed)
    assert typed[caught.value.position :].startswith(culprit)


@pytest.mark.parametrize(
    ("variable", "label"),
    [
        ("I(t^2)", "t²"),
        ("log(x)", "log x"),
        ("I(1/x)", "1/x"),
        ("I(x * z)", "x·z"),
        ("I(log(x)^2)", "(log x)²"),
        ("I(log(x) * z)", "(log x)·z"),
        ("log(x + 1, 2)", "log₂(x + 1)"),
        ("sqrt(x/z)", "√(x/z)"),
        ("I(x/(z * t))", "x/(z·t)"),
        ("I(x - (z - 1e5))", "x − (z − 100000)"),
        ("I((x - mean(x))^-2)", "(x − x\u0304)⁻²"),
        ("I(x^0.5)", "x^0.5"),
        ('I(x >= 3 & g != "a")', "[x ≥ 3 and g ≠ a]"),
        ("pmax(x - 4, 0)", "max(x − 4, 0)"),
    ],
)
def test_a_label_is_as_a_book_writes_it(variable, label):
    assert book_label(read(f"y ~ {variable}").variables[0]) == label


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("3²", "9"),
        ("-2²", "-4"),
        ("2⁻³", "1/8"),
        ("(1 + 2)³", "27"),
        ("3√4", "6"),
        ("log2(8)", "3"),
    ],
)
def test_cells_take_raised_digits_and_roots(cell, value):
    number, exact = read_number(cell)
    assert (str(number), exact) == (value, True)


@pytest.mark.parametrize("cell", ["1/2√3", "(1 < 2)", "1 > 0", "mean(3)", "m²"])
def test_cells_take_no_more_than_arithmetic(cell):
    with pytest.raises(NotANumber):
        read_number(cell)


@pytest.mark.parametrize(
    "cells",
    ["c a+c 3*a+c", "a -a", "t t² t³", "a a-1 a-2", "b b/2", "x1 x1+x2", "A 2*A", "a sqrt(a) 2a"],
)
def test_algebra_is_told_from_categories(cells):
    assert is_algebra(cells.split())


@pytest.mark.parametrize(
    "cells",
    [
        *("a b c", "A+ B- A", "a+ b- o+", "A B A+B", "a-1 a-2 b-1", "m f m/f", "y1 y2", "2a 2b 3a"),
        *("low low+n", "m/s km/h", "+ -", "(a) (b)", "A* A B", "n/a y", "T+1 T+2", "2x2 3x3"),
    ],
)
def test_categories_are_not_taken_for_algebra(cells):
    assert not is_algebra(cells.split())
