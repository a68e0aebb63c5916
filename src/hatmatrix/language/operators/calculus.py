"""Gradients, and expectations and variances under y = Xβ + ε with E ε = 0 and Var ε = σ²I.

Both nudge a variable and look at the values. For a quadratic that is exact, and it works for every
operator without a rule of its own.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING

from flint import fmpq

from hatmatrix.errors import TextError
from hatmatrix.language import linear
from hatmatrix.language.effort import spend
from hatmatrix.language.faults import Misfit, Refusal, ShapeError
from hatmatrix.language.fitting import Fitter
from hatmatrix.language.operators.indexing import INDEX, SUBSCRIPT
from hatmatrix.language.operators.rules import (
    BLANK,
    ShapeRule,
    from_parts,
    length_of,
    like_operand,
    shaped,
)
from hatmatrix.language.operators.statistics import ROOT
from hatmatrix.language.sizes import ONE, SCALAR, Dimensions
from hatmatrix.language.tree import Apply, Builtin, Form, Identifier, Tree, quantity
from hatmatrix.language.values import MatrixValue

if TYPE_CHECKING:
    from hatmatrix.language.environment import Environment

_TINY_STEP = fmpq(1, 2**80)
_Y, _NEW_ERROR, _SIGMA = map(quantity, ("y", "epsilon_new", "sigma"))
_MODEL = ("X", "y", "beta", "sigma")
RANDOM = frozenset({_Y, _NEW_ERROR})


def _fit_gradient(fitter: Fitter, tree: Apply) -> Tree:
    function, by = (fitter.firm(fitter.fit(part)) for part in tree.parts)
    if not isinstance(_entry_of(by)[0], Identifier):
        raise TextError("A gradient is with respect to a name, as in grad(f, u).", by.span.start)
    if fitter.is_number(function) or fitter.is_number(by):
        shape = by.shape if fitter.is_number(function) else function.shape
    elif ONE in fitter.shape(function):
        shape = Dimensions(length_of(fitter, by), length_of(fitter, function))
    elif fitter.match(function.shape, SCALAR):
        shape = by.shape
    else:
        raise ShapeError(Misfit.GRADIENT, function)
    return shaped(tree, [function, by], shape)


def _entry_of(by: Tree) -> Sequence[Tree]:
    """The variable, and the row and the column if just one entry of it is meant."""
    return by.parts_of(SUBSCRIPT) or by.parts_of(INDEX) or (by,)


def _gradient(environment: "Environment", tree: Apply) -> MatrixValue:
    function, by = tree.parts
    variable, *place = _entry_of(by)
    assert isinstance(variable, Identifier)
    at, is_exact = environment.value(variable), environment.degree(function, {variable}) <= 2
    if at.lettered and not is_exact:
        raise Refusal("With letters, only what is linear or quadratic has its gradient worked out.")
    step = fmpq(1) if is_exact else _TINY_STEP
    function = environment.hoisted(function, variable)
    rows, columns = at.shape
    places = [(i, j) for i in range(rows) for j in range(columns)]
    if place:
        environment.value(by)
        i, j = (environment.value(index).whole("An index") - 1 for index in place)
        places = [(i, j)]
    spend(len(places) * (100 + rows * columns))
    slopes = []
    for i, j in places:
        nudge = environment.unit_at(rows, columns, i, j).times(step)
        up, down = (
            environment.where({variable: v}).value(function) for v in (at + nudge, at - nudge)
        )
        slopes.append((up - down).times(1 / (2 * step)))
    if len(slopes) == 1 and by.shape == SCALAR:
        result = slopes[0]
    elif slopes[0].is_number:
        flat = [slope.entry for slope in slopes]
        result = MatrixValue.from_rows([flat[i * columns : (i + 1) * columns] for i in range(rows)])
    else:
        result = linear.beside([s if s.shape[1] == 1 else s.T for s in slopes]).T
    return result if is_exact else replace(result.rounded(), digits=20)


def _at_mean(environment: "Environment") -> "Environment":
    mean = environment.value(quantity("X")) @ environment.value(quantity("beta"))
    return environment.where({_Y: mean, _NEW_ERROR: MatrixValue.number(0)})


def _at_zero(environment: "Environment") -> "Environment":
    """Spread does not depend on β, so with β = 0 no letters are needed to find it."""
    names = (_Y, quantity("beta"), _NEW_ERROR)
    shapes = map(environment.scope.shape_of, names)
    return environment.where(
        dict(zip(names, (environment.filled(s, 0) for s in shapes), strict=True))
    )


def _nudged(still: "Environment", sign: int) -> Iterator["Environment"]:
    """With each error in turn at ±1. Uncorrelated errors act one at a time."""
    count = still.value(_Y).shape[0]
    spend(count * (200 + 8 * count))
    for k in range(count):
        yield still.where({_Y: still.unit_at(count, 1, k, 0).times(sign)})
    yield still.where({_NEW_ERROR: MatrixValue.number(sign)})


def _variance_of_errors(environment: "Environment") -> MatrixValue:
    return environment.value(_SIGMA) @ environment.value(_SIGMA)


def _expectation(environment: "Environment", tree: Apply) -> MatrixValue:
    degree = environment.degree(tree.parts[0], RANDOM)
    if degree > 2:
        raise Refusal("E( ) takes what is linear or quadratic in the responses.")
    function = environment.hoisted(tree.parts[0], *RANDOM, quantity("beta"))
    centre = _at_mean(environment).value(function) if degree else environment.value(function)
    if degree < 2:
        return centre
    is_steady = environment.degree(function, {*RANDOM, quantity("beta")}) <= 2
    still = _at_zero(environment)
    if not is_steady:
        still = still.where({quantity("beta"): environment.value(quantity("beta"))})
    level = still.value(function)
    bends = [nudged.value(function) - level for sign in (1, -1) for nudged in _nudged(still, sign)]
    return centre + reduce(MatrixValue.__add__, bends).times(fmpq(1, 2)) @ _variance_of_errors(
        environment
    )


def _slopes(environment: "Environment", function: Tree) -> MatrixValue:
    """The L with function = constant + L·(errors)."""
    if environment.degree(function, RANDOM) > 1:
        raise Refusal("Var( ) and Cov( ) take what is linear in the responses.")
    still = _at_zero(environment)
    if environment.degree(function, {*RANDOM, quantity("beta")}) > 1:
        still = still.where({quantity("beta"): environment.value(quantity("beta"))})
    function = environment.hoisted(function, *RANDOM, quantity("beta"))
    level = still.value(function)
    slopes = [nudged.value(function) - level for nudged in _nudged(still, 1)]
    return linear.beside([slope if slope.shape[1] == 1 else slope.T for slope in slopes])


def _spread(environment: "Environment", tree: Apply) -> MatrixValue:
    """The covariance over σ²."""
    slopes = [_slopes(environment, part) for part in tree.parts]
    return slopes[0] @ slopes[-1].T


def _covariance_shape(fitter: Fitter, *vectors: Tree) -> Dimensions:
    return Dimensions(length_of(fitter, vectors[0]), length_of(fitter, vectors[-1]))


def _fixed(tree: Apply, degrees: Sequence[float]) -> float:
    return 0


def _needing_data(rule: ShapeRule) -> ShapeRule:
    def fit(fitter: Fitter, tree: Apply) -> Tree:
        if not fitter.scope.sizes:
            reason = f"{tree.operator.name}( ) is about the model y = Xβ + ε, so it needs data."
            raise TextError(reason, tree.span.start)
        return rule(fitter, tree)

    return fit


GRADIENT = Builtin(
    "grad",
    ("grad", "gradient", "nabla", "diff"),
    ("f", "u?"),
    _fit_gradient,
    _gradient,
    form=Form.GRADIENT,
    degree=lambda tree, degrees: degrees[0],
    binds=True,
    bare=True,
    summary="The gradient with respect to β, or to the vector that is named second",
    example="grad(e'e)",
)
EXPECTATION = Builtin(
    "E",
    ("E",),
    shape=_needing_data(like_operand),
    value=_expectation,
    degree=_fixed,
    uses=_MODEL,
    binds=True,
    bare=True,
    summary="The expectation, under y = Xβ + ε",
    example="E(betahat)",
)
VARIANCE = Builtin(
    "Var",
    ("Var", "Cov", "var", "cov", "VAR", "COV", "V"),
    ("u", "v?"),
    _needing_data(from_parts(_covariance_shape)),
    lambda environment, tree: _spread(environment, tree) @ _variance_of_errors(environment),
    degree=_fixed,
    uses=_MODEL,
    binds=True,
    summary="The covariance matrix, with Var ε = σ²I. Cov(u, v) is that between two",
    example="Var(betahat)",
)
ESTIMATED_VARIANCE = Builtin(
    "vcov",
    ("vcov",),
    ("u", "v?"),
    VARIANCE.shape,
    lambda environment, tree: _spread(environment, tree) @ environment.value(quantity("MSE")),
    uses=("MSE",),
    binds=True,
)
DEVIATION = Builtin("σ", expand=lambda part: ROOT(VARIANCE(part)))
STANDARD_ERROR = Builtin(
    "se",
    ("se", "SE"),
    ("u",),
    expand=lambda part: ROOT(DIAGONAL_ENTRIES(ESTIMATED_VARIANCE(part))).changed(
        written=Apply(STANDARD_ERROR, (part,))
    ),
    summary="The standard error of each entry, with s² in place of σ²",
    example="se(betahat)",
)
DIAGONAL_ENTRIES = Builtin(
    "diag",
    shape=from_parts(lambda fitter, matrix: Dimensions(matrix.shape.rows, ONE)),
    value=lambda environment, tree: linear.diagonal(environment.value(tree.parts[0])),
)
HESSIAN = Builtin(
    "hessian",
    ("hessian", "Hess"),
    ("f", "u?"),
    expand=lambda f, *by: GRADIENT(GRADIENT(f, *by or [BLANK()]), *by or [BLANK()]),
)
FUNCTIONS = (GRADIENT, HESSIAN, EXPECTATION, VARIANCE, ESTIMATED_VARIANCE, STANDARD_ERROR)
