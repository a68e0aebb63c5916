"""Single numbers by which models of the same response are judged against each other."""

import math
from collections.abc import Iterable

from flint import arb, ctx, fmpq

from hatmatrix.exact.frame import Frame
from hatmatrix.exact.rationals import Rational, nearly
from hatmatrix.exact.roots import long_root
from hatmatrix.progress import paced
from hatmatrix.regression import undefined
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.influence import Influence
from hatmatrix.regression.undefined import Undefined

_BITS = 128
_UNBOUNDED = Undefined("the fit is perfect, so the likelihood has no maximum")


def rmse(fit: Fit) -> fmpq:
    """√(SSE/n). It divides by n, where s divides by the residual degrees of freedom."""
    return long_root(fit.sse / fit.n)


def log_likelihood(fit: Fit) -> float | Undefined:
    """Its maximum under normal errors: −(n/2)(log(2π·SSE/n) + 1), plus ½Σ log wᵢ."""
    if fit.ridge:
        return undefined.RIDGE
    if not fit.sse:
        return _UNBOUNDED
    with ctx.workprec(_BITS):
        spread = (2 * arb.pi() * nearly(fit.sse) / fit.n).log() + 1
        return float((_log_weights(fit.space.frame) - spread * fit.n) / 2)


def _log_weights(frame: Frame) -> arb:
    """Σ log wᵢ."""
    if not (weighting := frame.weighting):
        return arb(0)
    logarithms = (slab.logarithm(weighting.place) for slab in paced(frame.slabs))
    return sum(logarithms, arb(weighting.factor).log() * frame.n)


def aic(fit: Fit) -> float | Undefined:
    """−2ℓ + 2(rank + 1). As in R's AIC(), σ counts as a parameter."""
    return _penalised(fit, 2)


def bic(fit: Fit) -> float | Undefined:
    """−2ℓ + (rank + 1)·log n."""
    return _penalised(fit, math.log(fit.n))


def press(rows: Iterable[Influence]) -> Rational | Undefined:
    """Σwᵢ(eᵢ/(1 − hᵢᵢ))², to 30 digits. The exact sum has a denominator as long as the table."""
    total = arb(0)
    for row in rows:
        if not row.spare:
            return undefined.SOME_LEVERAGE_ONE
        with ctx.workprec(_BITS):
            missed = arb(nearly(row.residual)) / arb(nearly(row.spare))
            total += missed * missed * row.weight
    return total.mid().fmpq()


def _penalised(fit: Fit, price: float) -> float | Undefined:
    top = log_likelihood(fit)
    return top if isinstance(top, Undefined) else price * (fit.rank + 1) - 2 * top
