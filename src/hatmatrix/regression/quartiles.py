"""The five numbers that R prints for the residuals."""

import math
from collections.abc import Callable, Sequence

from flint import fmpq

from hatmatrix.exact.rationals import Rational
from hatmatrix.regression.fit import Fit


def residual_quartiles(fit: Fit, order: Sequence[int] | None = None) -> list[Rational]:
    """The minimum, the three quartiles and the maximum, interpolated as R does.

    Given the positions in the order of their residuals, only the few that matter are worked out.
    """
    ranked = (lambda k: fit.residuals[order[k], 0]) if order else _ranked_residuals(fit)
    places = (divmod(k * (fit.n - 1), 4) for k in range(5))
    quartiles = (((4 - r) * ranked(i) + r * ranked(i + bool(r))) / 4 for i, r in places)
    return [value if value**2 > fit.noise else fmpq(0) for value in quartiles]


def _ranked_residuals(fit: Fit) -> Callable[[int], Rational]:
    runs = list(fit.residuals.runs())
    common = math.lcm(*(denominator for _, denominator in runs))
    ordered: list[int] = []
    for run, denominator in runs:
        ordered += run if denominator == common else map((common // denominator).__mul__, run)
    ordered.sort()
    return lambda k: fmpq(ordered[k], common)
