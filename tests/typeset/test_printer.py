"""What is written must mean what was built."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lessons.models import fit_of
from sympy import Rational

from hatmatrix.algebra import (
    T,
    entry,
    equation,
    inv,
    minus,
    negative,
    over,
    plus,
    power,
    root,
    times,
)
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import (
    Letter,
    decimals,
    entries,
    named,
    over_roots,
    tidy,
    unfactored,
    value,
)
from hatmatrix.algebra.symbols import H, X, beta, betahat, e, y
from hatmatrix.notation import PRESETS, Notation
from hatmatrix.syntax import read_number
from hatmatrix.typeset import Context, Plain, Printer

LINE = fit_of({"x": [1, 2, 3, 6], "y": [2, 5, 3, 8]}, "y ~ x")
XtX = times(T(X), X)


def printer(fit=LINE, notation=PRESETS["statistics"], shapes=False, decimals=False):
    return Printer(Plain(), Context.of(fit, notation, decimals), shapes)


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        (times(inv(XtX), T(X), y), "(XᵀX)⁻¹Xᵀy"),
        (T(minus(y, times(X, beta))), "(y − Xβ)ᵀ"),
        (minus(y, minus(y, e)), "y − (y − e)"),
        (negative(times(H, y)), "−Hy"),
        (times(4, power(3, 2)), "4·3²"),
        (power(-3, 2), "(−3)²"),
        (value(betahat), "(1/14)[18; 15]"),
        (decimals(betahat), "[1.2857; 1.0714]"),
        (entries(beta), "[β₀; β₁]"),
        (entry(H, 0, 3), "h₁₄"),
        (named(betahat, "betahat_(#)", 3, s.n), "β̂₍₄₎"),
        (tidy(plus(times(0, e), times(1, y), times(value(Rational(-2)), e))), "y − 2e"),
        (over_roots(XtX, XtX), "[2, (6√2/5); 6, 5√2]"),
        (times(value(entry(betahat, 1)), e), "(15/14)e"),
        (times(root(2), e), "(√2)e"),
        (over(1, times(s.n, s.SSE)), "(1/(nSSE))"),
        (s.X_kept, "X_{*}"),
        (unfactored(betahat), "[9/7; 15/14]"),
        (plus(Letter("y12"), Letter("p"), Letter("beta")), "y₁₂ + p + beta"),
    ],
)
def test_an_expression_is_written_as_it_was_built(expression, text):
    assert printer().expression(expression) == text


class Arithmetic(Plain):
    """Writes what Python can work out, keeping the printer's own brackets and adjacent digits."""

    def number(self, numeral):
        return f"({numeral.bare})" if numeral.denominator else numeral.bare

    def fraction(self, top, bottom):
        return f"(({top})/({bottom}))"

    def scripts(self, base, below="", above=""):
        return f"{base}^{above}"


numbers = st.builds(Rational, st.integers(-12, 12), st.integers(1, 4))
trees = st.recursive(
    numbers | numbers.map(value),
    lambda parts: st.one_of(
        *(st.builds(join, parts, parts) for join in (plus, minus, times)),
        st.builds(negative, parts),
        st.builds(tidy, parts),
        st.builds(power, parts, st.just(2)),
        st.builds(over, parts, st.integers(2, 5)),
    ),
    max_leaves=6,
)


@settings(max_examples=400)
@given(trees)
def test_written_arithmetic_reads_back_to_the_same_number(tree):
    context = Context.of(LINE, Notation())
    text = Printer(Arithmetic(), context).expression(tree)
    spaced = re.sub(r"(?<=[\d)])(?=\()|(?<=\))(?=\d)", "*", text)
    assert read_number(f"({spaced})").number == context.values.of(tree).scalar, text


def test_an_equals_sign_beside_a_rounded_number_becomes_approximate():
    line = equation(s.SSE, value(s.SSE), decimals(s.SSE))
    assert printer().line(line) == "SSE = 69/14 ≈ 4.9286"
    assert printer(decimals=True).line(line) == "SSE ≈ 4.9286"


def test_a_fraction_already_in_lowest_terms_is_written_once():
    fraction = over(value(Rational(15)), value(Rational(14)))
    line = equation(entry(betahat, 1), fraction, value(entry(betahat, 1)))
    assert printer().line(line) == "β̂₁ = (15/14)"


def test_observations_keep_their_row_numbers_and_long_vectors_are_elided():
    fit = fit_of({"x": ["", *range(20)], "y": range(21)}, "y ~ x")
    assert printer(fit).expression(entries(e)) == "[e₂; e₃; e₄; ⋮; e₂₁]"


def test_shapes_follow_the_notation_and_stay_out_of_sentences():
    writer = printer(notation=Notation(columns="p+1"), shapes=True)
    assert writer.expression(T(X)) == "Xᵀ((p + 1) × n)"
    assert writer.prose(["So ", X]) == "So X"


@pytest.mark.parametrize(("preset", "text"), [("kutner", "b₀ + b₁"), ("linear-algebra", "x̂₁ + x̂₂")])
def test_coefficients_are_numbered_as_the_course_does(preset, text):
    total = plus(entry(betahat, 0), entry(betahat, 1))
    assert printer(notation=PRESETS[preset]).expression(total) == text


def test_columns_with_roots_are_written_in_roots_but_logarithms_are_not():
    columns = {"u": ["1/√2", "1/√2", 0], "v": ["1/√3", "-1/√3", "1/√3"], "y": [1, 2, 4]}
    fit = fit_of(columns, "y ~ 0 + u + v")
    written = printer(fit)
    assert written.line(equation(XtX, value(XtX))) == "XᵀX = [1, 0; 0, 1]"
    assert written.line(equation(betahat, value(betahat))) == "β̂ = [(3/√2); √3]"
    assert written.expression(value(entry(X, 1, 1))) == "−(1/√3)"
    assert printer(fit, decimals=True).expression(value(betahat)) == "[2.1213; 1.7321]"
    logs = printer(fit_of(columns, "log(y) ~ 0 + u + v"))
    assert logs.line(equation(betahat, value(betahat))) == "β̂ ≈ [0.4901; 0.4002]"
