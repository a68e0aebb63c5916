"""Row reduction ends where SymPy's does, by the steps that a person would take."""

import sympy
from flint import fmpq
from hypothesis import given
from hypothesis import strategies as st

from hatmatrix.algebra.elimination import OperationKind, plan


def exact(rows):
    return [list(map(fmpq, row)) for row in rows]


@given(st.lists(st.lists(st.integers(-3, 3), min_size=4, max_size=4), min_size=1, max_size=5))
def test_the_plan_reaches_the_reduced_echelon_form(data):
    Z = sympy.Matrix(data)
    table = Z[:, :3].T * Z
    rows = exact([list(map(int, row)) for row in table.tolist()])
    for operation in plan(rows):
        before, rows = rows, operation.applied_to(rows)
        assert rows != before
    assert sympy.Matrix([list(map(str, row)) for row in rows]) == table.rref()[0]


def test_a_pivot_of_one_is_swapped_to_the_top():
    assert plan(exact([[3, 1, 5], [1, 2, 4]]))[0][:3] == (OperationKind.SWAP, 0, 1)


def test_a_row_is_divided_at_once_only_if_it_stays_whole():
    assert plan(exact([[4, 12, 20], [12, 50, 69]]))[0].kind == OperationKind.SCALE
    assert plan(exact([[4, 12, 18], [12, 50, 69]]))[0].kind == OperationKind.CLEAR
