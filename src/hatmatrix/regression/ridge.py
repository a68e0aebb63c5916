"""How a ridge fit changes with λ."""

from flint import fmpq

from hatmatrix.exact.rationals import Rational
from hatmatrix.progress import paced
from hatmatrix.regression import undefined
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.undefined import Undefined


def leave_one_out_error(fit: Fit) -> Rational | Undefined:
    """The mean of wᵢ(eᵢ / (1 − hᵢᵢ))²: each row predicted from the others, with the same λ."""
    total: Rational = fmpq(0)
    for position in paced(range(fit.n)):
        if (leverage := fit.leverage(position)) == 1:
            return undefined.SOME_LEVERAGE_ONE
        total += fit.weight(position) * (fit.residuals[position, 0] / (1 - leverage)) ** 2
    return total / fit.n
