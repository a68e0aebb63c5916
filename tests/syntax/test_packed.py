"""A packed column reads exactly as its cells do, one by one."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hatmatrix.files.importing.objects import cell_text
from hatmatrix.syntax import NotANumber, read_number, read_numbers
from hatmatrix.syntax.cells import is_missing
from hatmatrix.syntax.packed import PackedCells
from hatmatrix.syntax.packed_columns import ArrayColumn, TextColumn

MESSY = (
    st.from_regex(r"-?[0-9]{1,20}(\.[0-9]{0,20})?([eE][-+]?[0-9]{1,3})?", fullmatch=True)
    | st.text("0123456789.-+eE", max_size=8)
    | st.sampled_from(["", "NA", " 1", "1 ", "1\n2", "−2", "3/4", "é", "٣", "1,5", "-", "1e-05"])
)


def alone(cell):
    try:
        return None if is_missing(cell) else read_number(cell)
    except NotANumber as error:
        return str(error)


def check(cells, texts):
    run = read_numbers(cells)
    assert list(cells) == texts
    assert [run[i] for i in range(len(texts))] == list(map(alone, texts))
    assert run.has_decimals == any("." in text for text in texts)


def array_cells(numbers):
    column = ArrayColumn(np.array(numbers), lambda values: list(map(cell_text, values)))
    return PackedCells(column, range(len(numbers)))


@given(st.lists(MESSY, min_size=2, max_size=30))
def test_texts(texts):
    cells = PackedCells(TextColumn.of(texts), range(len(texts)))
    check(cells, texts)
    check(cells[1:], texts[1:])
    assert (cells, hash(cells), cells[-1]) == (tuple(texts), hash(tuple(texts)), texts[-1])


@given(
    st.lists(st.floats() | st.floats(-1e6, 1e6), min_size=1, max_size=20)
    | st.lists(st.integers(-(2**63), 2**63 - 1), min_size=1, max_size=20)
)
def test_arrays(numbers):
    check(array_cells(numbers), list(map(cell_text, numbers)))


RANDOM = np.random.default_rng(22)
POWERS = [2.0**k for k in range(-34, 56)] + [10.0**k for k in range(-11, 18)]
DOUBLES = {
    "powers and their neighbours": [
        x for p in POWERS for x in (p, -p, math.nextafter(p, 0), math.nextafter(p, math.inf))
    ],
    "every size": RANDOM.normal(size=3000) * 10.0 ** RANDOM.integers(-10, 17, 3000),
    "halfway between two decimals": RANDOM.integers(2**52, 2**53, 999) / np.resize([4, 8, 16], 999),
    "short but for the last": [*np.arange(500) / 10, 0.1 + 0.2],
    "more places further down": [*np.arange(500) / 10, 0.123456],
    "no point": [2e-05, 3.0, math.nan, -0.0],
}


@pytest.mark.parametrize("kind", DOUBLES)
def test_a_double_is_its_shortest_decimal(kind):
    numbers = list(map(float, DOUBLES[kind]))
    check(array_cells(numbers), list(map(cell_text, numbers)))


def test_ordinary_numbers_need_no_reading_one_by_one():
    numbers = RANDOM.normal(size=2000)
    texts = [*map(repr, numbers.tolist()), *(f"{x:.18e}" for x in numbers), "0", "-12"]
    assert not array_cells(numbers).odd_cells()
    assert not PackedCells(TextColumn.of(texts), range(len(texts))).odd_cells()
