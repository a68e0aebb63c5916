"""What leaving out one row would change, from the closed forms and never from a refit."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from flint import arb, ctx, fmpq

from hatmatrix.exact.matrix import NOISE, Matrix
from hatmatrix.exact.rationals import Rational, exactly, nearly
from hatmatrix.exact.roots import long_root, root
from hatmatrix.progress import paced
from hatmatrix.regression import undefined
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.rounding import approximation
from hatmatrix.regression.undefined import Undefined

if TYPE_CHECKING:
    from hatmatrix.exact.double_doubles import DoubleDoubles

_Real = TypeVar("_Real", arb, "DoubleDoubles")

_BITS = 128
_CANCELLING = arb(0.9)
SMALLEST_PULL = root(NOISE)
"""With an approximate X, a pull below this is rounding."""


class _Doubles(NamedTuple):
    """The measures that take a root or a high power."""

    rstandard: float | Undefined
    rstudent: float | Undefined
    covratio: float | Undefined
    lever: float | Undefined
    """e / (s₍ᵢ₎(1 − h)), which turns a pull into DFFITS or DFBETAS."""

    root_leverage: float = 0


class _Pulls:
    """√wᵢ[(XᵀX)⁻¹xᵢ]ⱼ / √(XᵀX)⁻¹ⱼⱼ for each row i and column j. They lie between −1 and 1."""

    def __init__(self, fit: Fit) -> None:
        self._fit = fit

    def at(self, position: int) -> list[float]:
        pulls = [column[position] for column in self._columns]
        if not self._fit.is_weighted:
            return pulls
        root_weight = root(self._fit.weight(position))
        return [pull * root_weight for pull in pulls]

    @cached_property
    def _columns(self) -> list[list[float]]:
        return [self._column(j) for j in range(self._fit.p)]

    def _column(self, j: int) -> list[float]:
        direction, size = pull_of(self._fit, j)
        top, bottom = int(size.p), int(size.q)
        pulls: list[float] = []
        for run, denominator in direction.runs():
            divisor = denominator * top
            pulls += [numerator * bottom / divisor for numerator in run]
        return pulls


class _Scales:
    """What the measures of every row are scaled by."""

    def __init__(self, fit: Fit, sse: Rational) -> None:
        self._fit, self.sse = fit, sse
        self.obstacle = without_variance(fit)

    @cached_property
    def of_cooks_distance(self) -> Rational:
        return cooks_scale(self._fit, self.sse)

    @cached_property
    def balls(self) -> tuple[arb, arb]:
        """SSE, and the root of its degrees of freedom."""
        with ctx.workprec(_BITS):
            return arb(nearly(self.sse)), arb(self._fit.df_residual).sqrt()


class Influence:
    """The measures for the row at one position. e is its residual and h its leverage.

    With weights, √w·e takes the place of e wherever it is divided by s, as in R.
    """

    def __init__(
        self,
        fit: Fit,
        position: int,
        residual: Rational,
        leverage: Rational,
        scales: _Scales,
        pulls: _Pulls | None = None,
    ) -> None:
        self.fit = fit
        self.position = position
        self.residual = residual
        self.leverage = leverage
        self.weight = fit.weight(position)
        self.spare = 1 - leverage
        self._scales, self._shared_pulls = scales, pulls

    @classmethod
    def at(cls, fit: Fit, position: int) -> "Influence":
        e, h = fit.residuals[position, 0], fit.leverage(position)
        return cls(fit, position, e, h, _Scales(fit, fit.sse))

    @classmethod
    def of_all(cls, fit: Fit, positions: Sequence[int] | None = None) -> list["Influence"]:
        """Of every row, or of those at `positions`, with the same digits as among all."""
        # Beside whole fractions, a ball would only be in the way.
        scales, pulls = _Scales(fit, exactly(fit.sse)), _Pulls(fit)
        if positions is None:
            rows = zip(range(fit.n), fit.residuals.values(), fit.leverages, strict=True)
        else:
            residuals = [exactly(fit.residuals[i, 0]) for i in paced(positions)]
            leverages = [exactly(fit.leverage(i)) for i in paced(positions)]
            rows = zip(positions, residuals, leverages, strict=True)
        return [cls(fit, position, e, h, scales, pulls) for position, e, h in rows]

    @property
    def loo_residual(self) -> Rational | Undefined:
        """e / (1 − h): y less its prediction from the other rows."""
        return self.residual / self.spare if self.spare else undefined.LEVERAGE_ONE

    @property
    def beta_without(self) -> Matrix | Undefined:
        """β̂ − (XᵀX)⁻¹x·e / (1 − h)."""
        loo = self.loo_residual
        return (
            loo
            if isinstance(loo, Undefined)
            else self.fit.beta - self._direction * (loo * self.weight)
        )

    @property
    def rstandard(self) -> float | Undefined:
        """e / (s√(1 − h))."""
        return self._doubles.rstandard

    @property
    def cooks_distance(self) -> Rational | Undefined:
        """e²h / (rank · s²(1 − h)²)."""
        if obstacle := self._obstacle:
            return obstacle
        if not self.fit.rank:
            return undefined.NO_PREDICTOR
        scale = self.weight * self._scales.of_cooks_distance
        return (self.residual / self.spare) ** 2 * (self.leverage * scale)

    @property
    def rstudent(self) -> float | Undefined:
        """e / (s₍ᵢ₎√(1 − h)), where s₍ᵢ₎ comes from the fit without this row."""
        return self._doubles.rstudent

    @property
    def dffits(self) -> float | Undefined:
        """e√h / (s₍ᵢ₎(1 − h))."""
        return self._levered([self._doubles.root_leverage])[0]

    @cached_property
    def dfbetas(self) -> Sequence[float | Undefined]:
        """(β̂ⱼ − β̂ⱼ₍ᵢ₎) / (s₍ᵢ₎√(XᵀX)⁻¹ⱼⱼ), for each column j."""
        values = self._levered(self._pulls)
        for dependency in () if self.fit.ridge else self.fit.dependencies:
            values[dependency.index] = undefined.DEPENDENT
        return values

    @property
    def covratio(self) -> float | Undefined:
        """(s₍ᵢ₎² / s²)^rank / (1 − h)."""
        return self._doubles.covratio

    @property
    def _obstacle(self) -> Undefined | None:
        return self._scales.obstacle or (None if self.spare else undefined.LEVERAGE_ONE)

    @property
    def _direction(self) -> Matrix:
        return self.fit.inverse @ self.fit.X.row(self.position).T

    @property
    def _pulls(self) -> list[float]:
        if self._shared_pulls:
            return self._shared_pulls.at(self.position)
        inverse, direction = self.fit.inverse.stored, self._direction.stored
        changes = (direction[j, 0] for j in range(self.fit.p))
        return [
            root(c * c * self.weight / inverse[j, j], c) if c else 0.0
            for j, c in enumerate(changes)
        ]

    @cached_property
    def _doubles(self) -> _Doubles:
        """In 128 bits, which is much quicker than fractions. What may cancel is done exactly."""
        fit, df = self.fit, self.fit.df_residual
        if obstacle := self._obstacle:
            return _Doubles(obstacle, obstacle, obstacle, obstacle)
        sse, root_df = self._scales.balls
        with ctx.workprec(_BITS):
            spare = arb(nearly(self.spare))
            share = arb(nearly(self.residual)) / (sse * spare / self.weight).sqrt()
            rstandard = share * root_df
            if df == 1:
                return _Doubles(float(rstandard), *(undefined.NO_SPARE_DEGREE,) * 3)
            root_h = float(arb(nearly(self.leverage)).sqrt())
            if abs(share) < _CANCELLING:
                kept = 1 - share * share
            elif (kept := arb(nearly(self._sse_without / self._scales.sse))).is_zero():
                infinity = math.copysign(math.inf, float(share))
                covratio = 0.0 if fit.rank else 1.0
                return _Doubles(float(rstandard), infinity, covratio, infinity, root_h)
            balls = rstandard, *studentised(rstandard, kept, spare, fit)
            return _Doubles._make([*map(float, balls), root_h])

    @property
    def _sse_without(self) -> Rational:
        fit = self.fit
        sse = self._scales.sse - self.weight * self.residual**2 / self.spare
        if fit.residuals.exact or isinstance(beta := self.beta_without, Undefined):
            return sse
        noise = approximation(fit.design, fit.y - fit.X @ beta, self.position)
        return sse if sse > noise else fmpq(0)

    def _levered(self, pulls: Sequence[float]) -> list[float | Undefined]:
        lever = self._doubles.lever
        if isinstance(lever, Undefined):
            return [lever] * len(pulls)
        floor = 0 if self.fit.space.exact else SMALLEST_PULL
        nothing = undefined.ZERO_OVER_ZERO if math.isinf(lever) else 0.0
        return [pull * lever if lever and abs(pull) > floor else nothing for pull in pulls]


def studentised(
    rstandard: _Real, kept: _Real, spare: _Real, fit: Fit
) -> tuple[_Real, _Real, _Real]:
    """rstudent, COVRATIO and the lever. `kept` is the share of SSE left without the row."""
    shrinkage = kept * fit.df_residual / (fit.df_residual - 1)
    rstudent = rstandard / shrinkage.sqrt()
    return rstudent, shrinkage**fit.rank / spare, rstudent / spare.sqrt()


def cooks_scale(fit: Fit, sse: Rational) -> Rational:
    """1 / (rank · s²)."""
    return fit.df_residual / (fit.rank * sse)


def pull_of(fit: Fit, j: int) -> tuple[Matrix, fmpq]:
    """Column j of X(XᵀX)⁻¹, and the √(XᵀX)⁻¹ⱼⱼ that it is to be divided by."""
    inverse = fit.inverse.core
    return fit.X @ Matrix(inverse).column(j), long_root(inverse[j, j]) or fmpq(1)


def without_variance(fit: Fit) -> Undefined | None:
    """Why no residual of this fit can be divided by s."""
    if fit.ridge or not fit.df_residual:
        return undefined.RIDGE if fit.ridge else undefined.NO_DEGREES
    return None if fit.sse else undefined.PERFECT_FIT
