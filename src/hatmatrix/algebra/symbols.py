"""The quantities of least squares. A name here is a key of `Notation.glyphs`, or its own letter."""

from sympy import Add, Identity, Integer, MatrixSymbol, Symbol, ZeroMatrix

n, p, rank = (Symbol(name, integer=True, positive=True) for name in ("n", "p", "r"))
i, j, other = (Symbol(name, integer=True) for name in "ijk")
"""Indices count from 0, as SymPy's do, and are written counting from 1."""

last = Add._from_args((Integer(-1), n))
"""The index n − 1. Subtracting would make SymPy import its tensors, which slows the start."""

X = MatrixSymbol("X", n, p)
y = MatrixSymbol("y", n, 1)
ones = MatrixSymbol("1", n, 1)
beta = MatrixSymbol("beta", p, 1)
"""Any vector of coefficients."""

epsilon = MatrixSymbol("epsilon", n, 1)
betahat = MatrixSymbol("betahat", p, 1)
yhat = MatrixSymbol("yhat", n, 1)
e = MatrixSymbol("e", n, 1)
H = MatrixSymbol("H", n, n)
I = Identity(n)  # noqa: E741
SSE = Symbol("SSE")

X_kept = MatrixSymbol("X_*", n, rank)
"""X without its dependent columns. What follows the underscore is written as a subscript."""

betahat_kept = MatrixSymbol("betahat_*", rank, 1)
z = MatrixSymbol("z", p, 1)
"""A vector other than 0 with Xz = 0, which exists when the columns are dependent."""

c, v = MatrixSymbol("c", p, 1), MatrixSymbol("v", p, 1)
"""Any vectors, of which v is not 0."""

a = MatrixSymbol("a", n, 1)
"""Any weights for the rows."""

S = MatrixSymbol("S", p, p)
"""Any symmetric matrix."""

zero_p, zero_n = ZeroMatrix(p, 1), ZeroMatrix(n, 1)

nullity = Symbol("k", integer=True, positive=True)
N = MatrixSymbol("N", p, nullity)
"""A basis of the null space: for each dependent column, the z with a 1 in its place."""

t = MatrixSymbol("t", nullity, 1)
"""Any values of the free variables."""

M = MatrixSymbol("M", rank, rank)
"""Any invertible matrix."""

eigenvalue, eigenvector = Symbol("λ"), MatrixSymbol("w", n, 1)
"""Any pair of H's."""

sigma = Symbol("σ", positive=True)
new_row = MatrixSymbol("v_new", rank, 1)
"""The independent columns' values for a new observation. Rows are v, and columns x."""

new_error = Symbol("epsilon_new")
