"""A course's symbols, and numbers as they are shown."""

from decimal import Decimal
from fractions import Fraction
from itertools import product

import pytest
import sympy
from flint import fmpq
from hypothesis import given
from hypothesis import strategies as st

from hatmatrix.exact.roots import surd
from hatmatrix.notation import (
    PRESETS,
    Notation,
    NumberStyle,
    decimal,
    linear_combination,
    listed,
    plain_text,
)

EVERY = [
    Notation(*choices)
    for choices in product(PRESETS, "T′", "yY", ("SSE", "SSR", "RSS"), ("p", "p+1"))
]


@pytest.mark.parametrize(
    ("preset", "text"),
    [
        ("statistics", "Xᵀ y β̂ ŷ e H SST"),
        ("kutner", "X′ Y b Ŷ e H SSTO"),
        ("linear-algebra", "Aᵀ b x̂ p e P SST"),
    ],
)
def test_presets(preset, text):
    assert PRESETS[preset].say("{X}{T} {y} {betahat} {yhat} {e} {H} {SST}") == text


def test_no_two_quantities_share_a_symbol_in_any_notation():
    names = ["y", "yhat", "ybar", "beta", "betahat", "e", "epsilon", "H", "I", "n", "p"]
    for notation, data in product(EVERY, ["X", "x", "column"]):
        symbols = [notation.glyphs[name] for name in [data, *names, "SSE", "SSM", "SST"]]
        assert len(set(symbols)) == len(symbols), notation


def test_a_users_text_is_not_a_template():
    assert Notation().say("{X}: {name}", name="{y}") == "X: {y}"


@pytest.mark.parametrize(
    ("style", "value", "text"),
    [
        (NumberStyle(), fmpq(-9, 7), "−9/7"),
        (NumberStyle(decimals=True), fmpq(9, 7), "≈1.2857"),
        (NumberStyle(decimals=True), fmpq(9, 2), "4.5"),
        (NumberStyle(typed_decimals=True), fmpq(497, 50), "9.94"),
        (NumberStyle(), fmpq(123456789, 1234567), "≈100.0001"),
        (NumberStyle(), fmpq(1, 3 * 10**20), "≈3.333×10⁻²¹"),
        (NumberStyle(), fmpq(10**20 - 1), "≈1.000×10²⁰"),
    ],
)
def test_numbers_are_shown_as_a_person_would_write_them(style, value, text):
    assert style.text(value) == text


fractions = st.builds(
    lambda top, bottom, power: Fraction(top, bottom) * Fraction(10) ** power,
    st.integers(-(10**9), 10**9),
    st.integers(1, 10**6),
    st.integers(-30, 30),
)


@given(fractions)
def test_a_decimal_is_right_to_its_last_digit_and_says_whether_it_is_rounded(value):
    numeral = decimal(fmpq(value.numerator, value.denominator), places=4)
    shown = Decimal(numeral.ascii)
    assert abs(Fraction(shown) - value) <= Fraction(10) ** shown.as_tuple().exponent / 2
    assert numeral.rounded == (Fraction(shown) != value)
    assert bool(shown) == bool(value)


@given(fractions)
def test_plain_text_loses_nothing(value):
    assert Fraction(plain_text(fmpq(value.numerator, value.denominator))) == value


def test_a_common_denominator_comes_out_in_front():
    denominator, numerals = NumberStyle().factored([fmpq(9, 7), fmpq(-15, 14)])
    assert (denominator, list(map(str, numerals))) == (14, ["18", "−15"])


@given(st.integers(-50, 50), st.integers(1, 9), st.integers(1, 500), st.integers(1, 20))
def test_a_surd_has_the_same_value_and_no_square_under_its_root(a, b, c, d):
    top, top_root, bottom, bottom_root = surd(fmpq(a, b), fmpq(c, d))
    written = top * sympy.sqrt(top_root) / (bottom * sympy.sqrt(bottom_root))
    assert written == sympy.Rational(a, b) / sympy.sqrt(sympy.Rational(c, d))
    assert set(sympy.factorint(top_root * bottom_root).values()) <= {1}


def test_words():
    style = NumberStyle()
    terms = [(fmpq(9, 7), ""), (fmpq(15, 14), "x"), (fmpq(0), "w"), (fmpq(-1), "z")]
    text = linear_combination((style.numeral(value), name) for value, name in terms)
    assert text == "9/7 + (15/14) x − z"
    assert listed([1, 2, 3, 4, 5], most=3) == "1, 2, 3 and 2 more"
