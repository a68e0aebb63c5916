"""Random models of every kind, and their values worked out apart from Fit."""

import random
from dataclasses import replace
from functools import cache

import sympy
from flint import fmpq, fmpq_mat

from hatmatrix.algebra import Values, times, weighting
from hatmatrix.algebra import symbols as s
from hatmatrix.document import Table, new_document
from hatmatrix.lessons import lessons_of
from hatmatrix.notation import Course
from hatmatrix.regression import Matrix, derive

KINDS = {
    "line": (4, "y ~ a"),
    "long line": (9, "y ~ a"),
    "plane": (5, "y ~ a + b"),
    "five columns": (7, "y ~ a + b + c + d"),
    "ten columns": (11, "y ~ a*b*c + d + I(a^2)"),
    "decimals": (5, "tenths ~ a + I(b/10)"),
    "dependent": (6, "y ~ a + b + I(a + b)"),
    "dependent early": (5, "y ~ a + I(2*a) + b + I(a - b)"),
    "zero column first": (4, "y ~ 0 + zero + a + b"),
    "no intercept": (5, "y ~ 0 + a + b"),
    "ones first": (4, "y ~ 0 + one + a"),
    "ones last": (4, "y ~ 0 + a + one"),
    "ones between": (5, "y ~ 0 + a + one + b"),
    "ones hidden": (6, "y ~ 0 + group + a"),
    "groups": (7, "y ~ group"),
    "group means": (4, "y ~ 0 + group"),
    "one column": (3, "y ~ 0 + a"),
    "only ones": (3, "y ~ 1"),
    "one row": (1, "y ~ 0 + a"),
    "square": (3, "y ~ a + b"),
    "square line": (2, "y ~ a"),
    "wide": (2, "y ~ a + b + c"),
    "all zero": (3, "y ~ 0 + zero + I(2*zero)"),
    "constant predictor": (4, "y ~ one"),
    "perfect": (4, "twice ~ a + b"),
    "constant response": (4, "one ~ a"),
    "nothing explained": (4, "even ~ step"),
    "leverage 1": (5, "y ~ a + lone"),
    "logarithm": (5, "y ~ log(step)"),
    "dependent logarithms": (5, "sqrt(step) ~ a + log(b^2) + log(b^4)"),
    "ones by rounding": (5, "y ~ 0 + I(sin(a)^2) + I(cos(a)^2)"),
    "weighted": (4, "y ~ a"),
    "weighted, long": (9, "y ~ 0 + a + b"),
    "weighted, dependent": (5, "y ~ a + b + I(a + b)"),
    "equal weights": (4, "y ~ a"),
    "ridge": (4, "y ~ a + b"),
    "ridge, dependent": (8, "y ~ 0 + a + I(2*a)"),
    "ridge, weighted": (5, "y ~ a + b"),
    "ridge, only ones": (3, "y ~ 1"),
}

_METHODS = {
    "weighted": {"weights": "step"},
    "weighted, long": {"weights": "1/step"},
    "weighted, dependent": {"weights": "step^2"},
    "equal weights": {"weights": "2*one"},
    "ridge": {"ridge": "4"},
    "ridge, dependent": {"ridge": "1/2"},
    "ridge, weighted": {"ridge": "3", "weights": "step"},
    "ridge, only ones": {"ridge": "1"},
}


def fit_of(columns, formula, **method):
    table = Table.of({name: list(map(str, cells)) for name, cells in columns.items()})
    return derive(replace(new_document(table, formula), **method)).strict_fit()


@cache
def model(kind, seed=0):
    rows, formula = KINDS[kind]
    chance = random.Random(f"{kind} {seed}")
    columns = {name: chance.sample([*range(-9, 0), *range(1, 13)], rows) for name in "abcdy"}
    if seed:
        columns["a"] = [f"{top}/{chance.choice([1, 2, 3])}" for top in columns["a"]]
    columns |= {
        "twice": [2 * b + 1 for b in columns["b"]],
        "tenths": [chance.randint(1, 999) / 10 for _ in range(rows)],
        "one": [1] * rows,
        "zero": [0] * rows,
        "lone": [1] + [0] * (rows - 1),
        "step": range(1, rows + 1),
        "even": [min(k, rows - 1 - k) for k in range(rows)],
        "group": ["uvw"[k % 3] for k in range(rows)],
    }
    return fit_of(columns, formula, **_METHODS.get(kind, {}))


def steps_of(fit, course=Course.STATISTICS):
    """Each lesson that applies, with each of its steps and the step's number."""
    for lesson in lessons_of(course):
        if not lesson.obstacle(fit):
            for number, step in enumerate(lesson.steps(fit), 1):
                yield lesson, number, step


def explicit(matrix):
    core = matrix.dense().core
    numbers = [sympy.Rational(int(k.p), int(k.q)) for k in core.entries()]
    return sympy.Matrix(core.nrows(), core.ncols(), numbers)


def exact(matrix):
    return Matrix(fmpq_mat(*matrix.shape, [fmpq(k.p, k.q) for k in matrix]))


def number(value):
    return Matrix.of([[value]])


def anything(fit, chance):
    """Values for the symbols that may be any matrix of their kind."""

    def matrix(rows, columns):
        return sympy.Matrix(rows, columns, lambda *_: chance.randint(1, 9) * chance.choice([1, -1]))

    square = matrix(fit.p, fit.p)
    return {
        **{symbol: exact(matrix(fit.p, 1)) for symbol in (s.beta, s.c, s.v)},
        s.a: exact(matrix(fit.n, 1)),
        s.S: exact(square + square.T),
        s.M: exact(matrix(fit.rank, fit.rank) + 99 * sympy.eye(fit.rank)),
        s.t: exact(matrix(fit.p - fit.rank, 1)),
        s.new_row: exact(matrix(fit.rank, 1)),
        s.i: number(0),
        s.new_error: number(chance.randint(1, 9)),
        s.sigma: number(fmpq(chance.randint(2, 9), 7)),
    }


def from_definitions(fit, chance):
    """Only X and y come from the fit. SymPy finds the pivots and the null space."""
    X = explicit(fit.X)
    rows, columns = X.shape
    kept = list(X.to_DM().to_field().rref()[1])
    basis = X[:, kept]
    hat = (
        basis * (basis.T * basis).to_DM().to_field().inv().to_Matrix() * basis.T
        if kept
        else X * X.T
    )
    given = {
        **anything(fit, chance),
        s.n: number(rows),
        s.p: number(columns),
        s.rank: number(len(kept)),
        s.nullity: number(columns - len(kept)),
        s.X: exact(X),
        s.y: exact(explicit(fit.y)),
        s.ones: replace(exact(explicit(fit.ones)), exact=fit.ones.exact),
        s.i: number(chance.choice([k for k in range(rows) if hat[k, k] != 1] or [0])),
        s.j: number(chance.randrange(max(len(kept), 1))),
        s.other: number(chance.randrange(columns)),
    }
    scale = chance.choice([0, 1]) if len(kept) < rows else 1
    onto = hat if scale else sympy.eye(rows) - hat
    given[s.eigenvalue] = number(scale)
    given[s.eigenvector] = exact(onto * sympy.Matrix([k * k + 2 for k in range(rows)]))
    if len(kept) < columns:
        null = X.nullspace()
        placing = sympy.MatrixSymbol("placing", s.p, s.rank)
        given |= {
            s.X_kept: exact(basis),
            s.N: exact(sympy.Matrix.hstack(*null)),
            s.z: exact(null[0]),
            placing: exact(sympy.eye(columns)[:, kept]),
            s.betahat: times(placing, s.betahat_kept) if kept else s.zero_p,
        }
    if not kept:
        given[s.H] = exact(hat)
    if not fit.is_ordinary:
        given |= _weighted_and_penalised(fit, X, kept)
    return Values(given)


def _weighted_and_penalised(fit, X, kept):
    """By SymPy's own inverse. A root that is not a fraction has 60 digits."""
    y, w = explicit(fit.y), explicit(fit.ones.weighted)
    W, penalty = sympy.diag(*w), sympy.Rational(str(fit.ridge))
    D = sympy.diag(*(int(bool(column.parts)) for column in fit.design.columns))
    placing = sympy.eye(fit.p)[:, list(range(fit.p)) if penalty else kept]
    solver = (placing.T * (X.T * W * X + penalty * D) * placing).inv() * placing.T * X.T * W
    roots = sympy.diag(*(sympy.Rational(sympy.sqrt(k).n(60)) for k in [*w, *[penalty] * fit.p]))
    values = {
        s.betahat: placing * solver * y,
        s.betahat_kept: solver * y,
        s.H: X * placing * solver,
        weighting.W: W,
        weighting.w: w,
        weighting.D: D,
        weighting.penalty: sympy.Matrix([penalty]),
    }
    stacked = {
        weighting.X_stacked: X.col_join(D),
        weighting.y_stacked: y.col_join(sympy.zeros(fit.p, 1)),
    }
    return {symbol: exact(matrix) for symbol, matrix in values.items()} | {
        symbol: replace(exact(roots * matrix), exact=False) for symbol, matrix in stacked.items()
    }
