"""What the lessons on inference share: the model for the errors, and what is estimated under it."""

from dataclasses import replace
from functools import cache

from sympy import Symbol

from hatmatrix.algebra import Expression, T, dot, entry, minus, plus, power, root, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import function_of, named
from hatmatrix.lessons.basis import WHOLE, Basis, needs_a_column, opening
from hatmatrix.lessons.phrases import Xbeta, s_squared, say
from hatmatrix.lessons.step import Obstacle, Step
from hatmatrix.regression import Fit

variance = power(s.sigma, 2)
degrees = minus(s.n, s.rank)


def needs_spare_rows(fit: Fit) -> Obstacle | None:
    if fit.df_residual:
        return needs_a_column(fit)
    reason = (
        "There are only as many rows as independent columns. The fit passes through every point,"
        " and nothing is left to estimate the errors from."
    )
    return Obstacle(reason, "first-line")


def needs_scatter(fit: Fit) -> Obstacle | None:
    if (obstacle := needs_spare_rows(fit)) or fit.sse:
        return obstacle
    reason = (
        "The fit is perfect, so the errors' variance is estimated as 0. This lesson needs points"
        " that scatter about the fit."
    )
    return Obstacle(reason, "first-line")


@cache
def stated_model(basis: Basis) -> Step:
    """The opening step, for a lesson that goes on to estimate or test one coefficient."""
    step = opening(basis)
    caution = say(
        " Every coefficient below belongs to the model with those columns alone. In the whole"
        " model, one that is caught in a dependency cannot be estimated or tested."
    )
    return step if basis == WHOLE else replace(step, reason=(*step.reason, *caution))


def truth(basis: Basis) -> Expression:
    """The β that can be estimated."""
    return s.beta if basis == WHOLE else named(times(basis.inverse, T(basis.X), Xbeta), "beta_*")


def standard_error(basis: Basis, j: Expression) -> Expression:
    """se(β̂ⱼ), where j counts the independent columns."""
    spread = root(times(s_squared, entry(basis.inverse, j, j)))
    return function_of(spread, Symbol("se"), entry(basis.betahat, j))


def new_values(basis: Basis) -> tuple[Expression, Expression]:
    """The prediction at a new row, and what is then observed there."""
    predicted = named(dot(s.new_row, basis.betahat), "yhat_new")
    return predicted, named(plus(dot(s.new_row, truth(basis)), s.new_error), "y_new")


def studied(fit: Fit) -> int:
    """Among the independent columns, the place of the first that is not the ones."""
    return int(fit.rank > 1 and fit.X.column(fit.kept[0]).equals(fit.ones))


def name_of_column(fit: Fit, j: int) -> str:
    column = fit.design.columns[j]
    return column.label if column.parts else "the ones"
