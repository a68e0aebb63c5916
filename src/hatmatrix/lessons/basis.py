"""The independent columns of X, on which a lesson works when it needs an inverse."""

from functools import cache
from typing import NamedTuple

from hatmatrix.algebra import Expression, T, equation, inv, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import value
from hatmatrix.lessons.phrases import SIZES, say
from hatmatrix.lessons.step import Obstacle, Step
from hatmatrix.notation import NumberStyle, listed
from hatmatrix.regression import Fit


class Basis(NamedTuple):
    """Independent columns that span col(X), and their coefficients."""

    X: Expression
    betahat: Expression

    @classmethod
    def of(cls, fit: Fit) -> "Basis":
        return WHOLE if fit.full_rank else KEPT

    @property
    def gram(self) -> Expression:
        return times(T(self.X), self.X)

    @property
    def inverse(self) -> Expression:
        return inv(self.gram)

    @property
    def hat(self) -> Expression:
        return times(self.X, self.inverse, T(self.X))


WHOLE, KEPT = Basis(s.X, s.betahat), Basis(s.X_kept, s.betahat_kept)


def dependencies(fit: Fit) -> str:
    """Such as "total = quiz + exam"."""
    style = NumberStyle(typed_decimals=fit.design.has_decimals)
    return listed([dependency.text(style) for dependency in fit.dependencies[:3]]) + (
        f", and {len(fit.dependencies) - 3} more" if len(fit.dependencies) > 3 else ""
    )


def needs_a_column(fit: Fit) -> Obstacle | None:
    if fit.rank:
        return None
    return Obstacle("Every column is all zeros, so there is nothing to project onto.", "first-line")


@cache
def opening(basis: Basis) -> Step:
    """Says what n, p, the rank and the basis are."""
    general = [
        equation(basis.betahat, times(basis.inverse, T(basis.X), s.y)),
        equation(s.H, basis.hat),
    ]
    if basis == WHOLE:
        reason = say(SIZES + " The columns are independent, so its rank {rank} is {p}.")
    else:
        reason = say(
            SIZES + " Only {rank} are independent: that is its rank. They make up {X_kept}, which"
            " has the same column space."
        )
    numbers = [equation(basis.X, value(basis.X)), equation(s.rank, value(s.rank))]
    return Step(reason, general, numbers, focus=("X",))
