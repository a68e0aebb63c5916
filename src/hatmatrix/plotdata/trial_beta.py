"""A β of the student's own choosing."""

from typing import NamedTuple

from flint import fmpq

from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.rationals import Rational
from hatmatrix.plotdata.floats import power_of_ten
from hatmatrix.plotdata.rounding import snapped
from hatmatrix.regression.fit import Fit


class Split(NamedTuple):
    """SSE(β) = SSE(β̂) + ‖X(β − β̂)‖². Each is worked out on its own, and with no penalty."""

    total: Rational
    least: Rational
    excess: Rational

    @classmethod
    def at(cls, fit: Fit, beta: Matrix) -> "Split":
        fit = fit.unpenalised
        errors, gap = fit.y - fit.X @ beta, fit.X @ (beta - fit.beta)
        return cls(errors.inner(errors), fit.sse, gap.inner(gap))


def pulled(fit: Fit, beta: Matrix, row: Matrix, height: fmpq, tolerance: fmpq) -> Matrix:
    """The β whose curve passes through `height` at `row`, moving the other fitted values least.

    So a line slides when it is pulled in the middle, and tilts when it is pulled near an end.
    """
    direction = fit.inverse @ row.T
    reach = (row @ direction).scalar
    if not reach:
        return beta
    return tidied(fit, beta + direction * ((height - (row @ beta).scalar) / reach), tolerance)


def tidied(fit: Fit, beta: Matrix, tolerance: fmpq) -> Matrix:
    """Each coefficient with the fewest digits that move the fitted values by about `tolerance`."""

    def tidy(j: int) -> fmpq:
        mean_square = fit.xtx[j, j] / fit.n
        power = power_of_ten(tolerance**2 / mean_square) // 2 if mean_square else -1
        return snapped(beta[j, 0], fmpq(10) ** power)

    return Matrix.of([[tidy(j)] for j in range(fit.p)])
