"""Small fits for tests, and an independent route to their values through SymPy's own matrices."""

from fractions import Fraction

import sympy
from hypothesis import strategies as st

from hatmatrix.document import Table, new_document
from hatmatrix.regression import derive


def document_of(formula=None, **columns):
    """Each column is a list, or a string of cells with spaces between and _ for a blank."""

    def cells(values):
        texts = values.split() if isinstance(values, str) else map(str, values)
        return ["" if text == "_" else text for text in texts]

    return new_document(Table.of({name: cells(v) for name, v in columns.items()}), formula)


def fit_of(formula=None, **columns):
    return derive(document_of(formula, **columns)).strict_fit()


def explicit(matrix):
    return sympy.Matrix([[sympy.Rational(str(v)) for v in row] for row in matrix.tolist()])


def projection(X):
    """H, by the pseudo-inverse, which needs no independent columns."""
    return X * X.pinv()


@st.composite
def free_matrices(draw, rows=(1, 6), columns=(1, 4)):
    """Columns x1, x2, … and y. Entries are few enough that X is often singular."""
    n, p = draw(st.integers(*rows)), draw(st.integers(*columns))
    entry = st.sampled_from([0, 0, 1, 1, 2, -1, 3, Fraction(1, 2), Fraction(-2, 3)])
    column = st.lists(entry, min_size=n, max_size=n)
    return {name: draw(column) for name in [*(f"x{j + 1}" for j in range(p)), "y"]}
