"""Arithmetic on limbs, against Python's own whole numbers."""

from operator import mul

from hypothesis import given
from hypothesis import strategies as st

from hatmatrix.exact.limbs import Limbs, combination, products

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


def test_offsets_keep_what_differs_in_long_numbers():
    start = 2**96 - 2
    assert Limbs.of([start, start + 5, start - 70_000]).offsets().tolist() == [0, 5, -70_000]
