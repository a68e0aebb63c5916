"""Arithmetic on limbs, against Python's own whole numbers."""

from operator import mul

import mpmath
from flint import fmpq
from hypothesis import example, given
from hypothesis import strategies as st

from hatmatrix.exact.limbs import Limbs, combination, products
from hatmatrix.exact.logarithms import logarithms

EDGES = [
    sign * 2**bits + step
    for bits in (0, 15, 16, 32, 48, 63, 64, 80)
    for sign in (1, -1)
    for step in (-1, 0, 1)
]
NUMBERS = st.sampled_from(EDGES) | st.integers(-9, 9) | st.integers(-(10**60), 10**60)
COLUMNS = st.integers(1, 5).flatmap(
    lambda rows: st.lists(st.lists(NUMBERS, min_size=rows, max_size=rows), min_size=2, max_size=4)
)


def test_numbers_at_the_edges_of_limbs_come_back():
    for number in EDGES:
        limbs = Limbs.of([number, 0])
        assert (list(limbs), limbs[0], list(limbs[1:])) == ([number, 0], number, [0])


@given(COLUMNS, st.data())
def test_sums_and_products_are_exact(columns, data):
    packed = list(map(Limbs.of, columns))
    weights = [data.draw(NUMBERS) for _ in columns]
    assert packed == columns
    assert list(packed[0] * packed[1]) == list(map(mul, *columns[:2]))
    rows = zip(*columns, strict=True)
    assert list(combination(packed, weights)) == [sum(map(mul, weights, row)) for row in rows]
    gram = [[2 * sum(map(mul, a, b)) for b in columns] for a in columns]
    assert products([packed, packed]).tolist() == gram


def test_the_largest_limbs_in_the_most_rows_do_not_overflow():
    number = 2**160 - 1
    assert products([[Limbs.of([number] * 2000)]] * 100)[0, 0] == 200_000 * number**2


@given(
    st.lists(NUMBERS | st.integers(1, 10**17), min_size=1, max_size=30),
    st.sampled_from([1, 100, 10**16, 3**50]),
    st.sampled_from([None, 2, 10]),
)
@example([100, 1000, 99, 101, 0, -5], 100, 10)
@example([2**20, 1], 1, None)
@example([1], 1, 2)
def test_logarithms_have_144_bits_or_are_in_doubt(tops, bottom, base):
    found, unit, doubtful = logarithms(Limbs.of(tops), bottom, base and fmpq(base), 144)
    with mpmath.workprec(400):
        for i, top in enumerate(tops):
            true = mpmath.log(mpmath.mpf(top) / bottom, base) if top > 0 else 0
            assert (i in doubtful) == (abs(true - mpmath.nint(true)) <= 1e-6)
            if i not in doubtful:
                assert -0.001 < true * unit - found[i] < 1.001
                assert abs(found[i]) >= 2**144 - 1


def test_offsets_keep_what_differs_in_long_numbers():
    start = 2**96 - 2
    assert Limbs.of([start, start + 5, start - 70_000]).offsets().tolist() == [0, 5, -70_000]
