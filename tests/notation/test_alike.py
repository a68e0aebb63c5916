"""One style of number in a table."""

import pytest
from flint import fmpq

from hatmatrix.notation import NumberStyle
from hatmatrix.notation.alike import alike, grouped, table_style, trimmed

SHORT, LONG = fmpq(9856, 8119), fmpq(311961234567, 10**11 + 3)


def test_one_decimal_turns_the_fractions_beside_it():
    assert list(map(str, alike([SHORT, LONG, fmpq(2)], True, NumberStyle()))) == [
        "≈1.2139",
        "≈3.1196",
        "2",
    ]
    assert list(map(str, alike([SHORT, fmpq(2)], True, NumberStyle()))) == ["9856/8119", "2"]


@pytest.mark.parametrize(
    ("column", "in_decimals"),
    [([SHORT] * 50, False), ([SHORT] * 49 + [LONG], True), ([SHORT] * 51, True)],
)
def test_a_table_has_one_style_down_to_its_last_row(column, in_decimals):
    style = table_style(len(column), lambda row: [(column[row], True)], NumberStyle())
    assert style.decimals == in_decimals


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        ("≈−116652.325100", "≈−116,652.325100"),
        ("12345678", "12,345,678"),
        ("-3786", "-3,786"),
        ("999.9999", "999.9999"),
        ("0.000012345", "0.000012345"),
        ("123456/7", "123456/7"),
        ("7/123456", "7/123456"),
        ("2.735e+12", "2.735e+12"),
    ],
)
def test_long_whole_parts_are_grouped(number, expected):
    assert grouped(number) == expected


def test_a_large_result_drops_its_places():
    texts = [str(trimmed(LONG * 10**k, True, NumberStyle())) for k in (5, 10, 12)]
    assert texts == ["≈311961.2346", "≈31196123456", "≈3.120×10¹²"]
