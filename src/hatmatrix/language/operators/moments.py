"""Expectations and variances, under y = Xβ + ε with E ε = 0 and Var ε = σ²I, or σ²W⁻¹.

For products and sums, the part that is random is read off the tree, which takes no longer with
200,000 rows. For anything else each error is nudged in turn, which is exact up to quadratics.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import TYPE_CHECKING

from flint import fmpq

from hatmatrix.errors import TextError
from hatmatrix.language import linear
from hatmatrix.language.effort import spend
from hatmatrix.language.faults import Refusal
from hatmatrix.language.fitting import Fitter
from hatmatrix.language.operators.arithmetic import NEGATIVE, PRODUCT, SUM, TRANSPOSE
from hatmatrix.language.operators.calculus import in_letters_from_numbers
from hatmatrix.language.operators.geometry import SQUARED_NORM
from hatmatrix.language.operators.indexing import INDEX, SUBSCRIPT
from hatmatrix.language.operators.rules import (
    BLANK,
    as_column,
    from_parts,
    length_of,
    like_operand,
    of_values,
)
from hatmatrix.language.operators.series import MEAN, TOTAL
from hatmatrix.language.operators.statistics import ROOT
from hatmatrix.language.sizes import ONE, SCALAR, Dimensions
from hatmatrix.language.tree import Apply, Builtin, Identifier, Known, Tree, quantity
from hatmatrix.language.values import MatrixValue

if TYPE_CHECKING:
    from hatmatrix.language.environment import Environment

_Y, _NEW_ERROR, _BETA = map(quantity, ("y", "epsilon_new", "beta"))
_MODEL = ("X", "y", "beta", "sigma")
_RANDOM = frozenset({_Y, _NEW_ERROR})


class _Irregular(Exception):
    """The random part cannot be read off the tree."""


def _slopes(environment: "Environment", tree: Tree) -> MatrixValue:
    """The L for which the entries of a vector or a number are a constant plus Lε."""
    n = environment.scope.sizes["n"]
    if not environment.degree(tree, _RANDOM):
        length = tree.shape.columns if tree.shape.rows == ONE else tree.shape.rows
        return environment.filled(Dimensions(length, n), 0)
    if tree == _Y:
        return environment.identity(environment.size(n))
    if isinstance(tree, Identifier) and (meaning := environment.scope.meaning(tree)):
        return _slopes(environment, meaning)
    if not isinstance(tree, Apply) or ONE not in tree.shape:
        raise _Irregular
    if tree.applies(SUM):
        return reduce(MatrixValue.__add__, (_slopes(environment, part) for part in tree.parts))
    if tree.applies(PRODUCT):
        return _product_slopes(environment, tree.parts)
    inner = _slopes(environment, tree.parts[0])
    if tree.applies(NEGATIVE, TRANSPOSE):
        return -inner if tree.applies(NEGATIVE) else inner
    if tree.applies(TOTAL, MEAN):
        count = inner.shape[0]
        total = environment.filled(Dimensions.of(1, count), 1) @ inner
        return total.times(fmpq(1, count)) if tree.applies(MEAN) else total
    if tree.applies(SUBSCRIPT, INDEX) and tree.parts[0].shape.columns == ONE:
        return environment.value(INDEX(Known(inner), tree.parts[1], BLANK()))
    raise _Irregular


def _product_slopes(environment: "Environment", factors: Sequence[Tree]) -> MatrixValue:
    place = next(k for k, factor in enumerate(factors) if environment.degree(factor, _RANDOM))
    random, before, after = factors[place], factors[:place], factors[place + 1 :]
    others = (
        environment.value(PRODUCT(*before, *after))
        if _is_at_an_end(random, before, after)
        else None
    )
    if others is None:
        raise _Irregular
    if random.shape == SCALAR:
        return as_column(others) @ _slopes(environment, random)
    return (others if random.shape.columns == ONE else others.T) @ _slopes(environment, random)


def _is_at_an_end(random: Tree, before: Sequence[Tree], after: Sequence[Tree]) -> bool:
    beyond = after if random.shape.columns == ONE else before
    return random.shape == SCALAR or all(factor.shape == SCALAR for factor in beyond)


def _variances(environment: "Environment") -> list[fmpq]:
    """Of each error, over σ²: 1/wᵢ, and then 1 for a new row's. Empty if there are no weights."""
    fit = environment.scope.numbers.fit if environment.scope.numbers else None
    if not fit or not fit.is_weighted:
        return []
    spend(4 * fit.n)
    return [*(1 / fit.space.weight(position) for position in range(fit.n)), fmpq(1)]


def _times_errors(environment: "Environment", slopes: MatrixValue) -> MatrixValue:
    """L·Var(ε)/σ²."""
    if not (variances := _variances(environment)):
        return slopes
    rows = [[a * v for a, v in zip(row, variances, strict=False)] for row in slopes.rows()]
    return MatrixValue.from_rows(rows, slopes.digits)


def _bend(environment: "Environment", tree: Tree) -> MatrixValue:
    """(E f(y) − f(E y))/σ², for an f that is at most quadratic."""
    if environment.degree(tree, _RANDOM) < 2:
        return environment.filled(tree.shape, 0)
    if isinstance(tree, Identifier) and (meaning := environment.scope.meaning(tree)):
        return _bend(environment, meaning)
    if terms := tree.parts_of(SUM):
        return reduce(MatrixValue.__add__, (_bend(environment, term) for term in terms))
    if negated := tree.parts_of(NEGATIVE):
        return -_bend(environment, negated[0])
    if vector := tree.parts_of(SQUARED_NORM):
        slopes = _slopes(environment, vector[0])
        if not _variances(environment):
            return MatrixValue.number(slopes.squared_length())
        return MatrixValue.number((_times_errors(environment, slopes) @ slopes.T).trace())
    factors = list(tree.parts_of(PRODUCT))
    places = [k for k, factor in enumerate(factors) if environment.degree(factor, _RANDOM)]
    if len(places) == 1:
        factors[places[0]] = Known(_bend(environment, factors[places[0]]))
        return environment.value(PRODUCT(*factors))
    if len(places) != 2 or any(factors[k].shape == SCALAR for k in places):
        raise _Irregular
    first, last = places
    left, right = (_slopes(environment, factors[k]) for k in places)
    left = _times_errors(environment, left)
    if factors[first].shape.rows == ONE == factors[last].shape.columns:
        inner = environment.value(PRODUCT(Known(left.T), *factors[first + 1 : last], Known(right)))
        middle = MatrixValue.number(inner.trace())
    elif last == first + 1 and factors[first].shape.columns == ONE:
        middle = left @ right.T
    else:
        raise _Irregular
    return environment.value(PRODUCT(*factors[:first], Known(middle), *factors[last + 1 :]))


def _nudges(environment: "Environment", tree: Tree, sign: int) -> Iterator[MatrixValue]:
    """How the value changes as each error in turn goes from 0 to ±1."""
    names = [*_RANDOM, _BETA]
    function = environment.hoisted(tree, *names)
    if environment.degree(tree, names) <= environment.degree(tree, _RANDOM):
        # Then the changes do not depend on β, and at β = 0 they need no letters.
        environment = environment.where(
            {_BETA: environment.filled(environment.scope.shape_of(_BETA), 0)}
        )
    count = environment.size(environment.scope.sizes["n"])
    spend(count * (200 + 8 * count))
    still = environment.where({_Y: linear.zeros(count, 1), _NEW_ERROR: MatrixValue.number(0)})
    level = still.value(function)
    for k in range(count):
        yield still.where({_Y: still.unit_at(count, 1, k, 0).times(sign)}).value(function) - level
    yield still.where({_NEW_ERROR: MatrixValue.number(sign)}).value(function) - level


def _times_variance(environment: "Environment", value: MatrixValue) -> MatrixValue:
    sigma = environment.value(quantity("sigma")) if not value.is_zero() else None
    return value @ (sigma @ sigma) if sigma else value


def _expectation(environment: "Environment", tree: Apply) -> MatrixValue:
    (function,) = tree.parts
    degree = environment.degree(function, _RANDOM)
    if degree > 2:
        raise Refusal("E( ) takes what is linear or quadratic in the responses.")
    centre = _at_mean(environment, function, degree)
    if degree < 2:
        return centre
    try:
        bend = _bend(environment, function)
    except _Irregular:
        variances = _variances(environment)
        changes = (
            change.times(variances[k]) if variances else change
            for sign in (1, -1)
            for k, change in enumerate(_nudges(environment, function, sign))
        )
        bend = reduce(MatrixValue.__add__, changes).times(fmpq(1, 2))
    return centre + _times_variance(environment, bend)


def _at_mean(environment: "Environment", function: Tree, degree: float) -> MatrixValue:
    """Its value where there are no errors."""
    if not degree:
        return environment.value(function)
    X, beta = environment.value(quantity("X")), environment.value(_BETA)

    def at(coefficients: MatrixValue) -> MatrixValue:
        changes = {_BETA: coefficients, _Y: X @ coefficients, _NEW_ERROR: MatrixValue.number(0)}
        return environment.where(changes).value(function)

    return in_letters_from_numbers(
        environment, at, beta, environment.degree(function, {*_RANDOM, _BETA})
    )


def _spread(environment: "Environment", tree: Apply) -> MatrixValue:
    """The covariance over σ²."""
    if any(environment.degree(part, _RANDOM) > 1 for part in tree.parts):
        raise Refusal("Var( ) and Cov( ) take what is linear in the responses.")
    try:
        slopes = [_slopes(environment, part) for part in tree.parts]
    except _Irregular:
        changes = (_nudges(environment, part, 1) for part in tree.parts)
        slopes = [linear.beside(list(map(as_column, each))) for each in changes]
    return _times_errors(environment, slopes[0]) @ slopes[-1].T


def _check_data(fitter: Fitter, tree: Apply) -> None:
    if not fitter.scope.sizes:
        reason = f"{tree.operator.name}( ) is about the model y = Xβ + ε, so it needs data."
        raise TextError(reason, tree.span.start)


def _fit_expectation(fitter: Fitter, tree: Apply) -> Tree:
    _check_data(fitter, tree)
    return like_operand(fitter, tree)


def _fit_covariance(fitter: Fitter, tree: Apply) -> Tree:
    """That of two entries is an entry of the vectors', which is then worked out just once."""
    _check_data(fitter, tree)
    parts = [fitter.firm(fitter.fit(part)) for part in tree.parts]
    picks = [part.parts_of(SUBSCRIPT) for part in parts]
    shown = tree.changed(parts=tuple(parts))
    if all(p and fitter.shape(p[0]).columns == ONE for p in picks):
        shape = Dimensions(picks[0][0].shape.rows, picks[-1][0].shape.rows)
        whole = tree.changed(parts=tuple(pick[0] for pick in picks), shape=shape)
        return SUBSCRIPT(whole, picks[0][1], picks[-1][1]).changed(written=shown)
    return shown.changed(
        shape=Dimensions(length_of(fitter, parts[0]), length_of(fitter, parts[-1]))
    )


def _fixed(tree: Apply, degrees: Sequence[float]) -> float:
    return 0


EXPECTATION = Builtin(
    "E",
    ("E",),
    shape=_fit_expectation,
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
    _fit_covariance,
    lambda environment, tree: _times_variance(environment, _spread(environment, tree)),
    degree=_fixed,
    uses=_MODEL,
    binds=True,
    bare=True,
    summary="The covariance matrix, with Var ε = σ²I or σ²W⁻¹. Cov(u, v) is that between two",
    example="Var(betahat)",
)
ESTIMATED_VARIANCE = Builtin(
    "vcov",
    ("vcov",),
    ("u", "v?"),
    _fit_covariance,
    lambda environment, tree: _spread(environment, tree) @ environment.value(quantity("MSE")),
    uses=("MSE",),
    binds=True,
)
VARIANCES = Builtin(
    "diag",
    shape=from_parts(lambda fitter, matrix: Dimensions(matrix.shape.rows, ONE)),
    value=of_values(linear.diagonal),
)
STANDARD_ERROR: Builtin = Builtin(
    "se",
    ("se", "SE"),
    ("u",),
    expand=lambda u: ROOT(VARIANCES(ESTIMATED_VARIANCE(u))).changed(written=STANDARD_ERROR(u)),
    summary="The standard error of each entry, with s² in place of σ²",
    example="se(betahat)",
)
DEVIATION = Builtin("σ", expand=lambda u: ROOT(VARIANCE(u)))
FUNCTIONS = (EXPECTATION, VARIANCE, ESTIMATED_VARIANCE, STANDARD_ERROR)
