"""A fit's problem, solved again in arithmetic of a few digits."""

from hatmatrix.exact import few_digits
from hatmatrix.exact.few_digits import RoundedWork, SolvingMethod
from hatmatrix.regression.fit import Fit


class RoundedRoutes:
    """The normal equations and QR on the independent columns, for at most `MOST_ROWS` rows."""

    def __init__(self, fit: Fit) -> None:
        self._columns = few_digits.columns_in(fit.X.columns(fit.kept), fit.y)
        self._exact = fit.beta.T.columns(fit.kept).T.core

    def work(self, route: SolvingMethod, digits: int) -> RoundedWork:
        return route.method(self._columns, digits)

    def is_exact(self, route: SolvingMethod, digits: int) -> bool:
        return bool(self.work(route, digits).solution == self._exact)

    def correct_digits(self, route: SolvingMethod, digits: int) -> float:
        return few_digits.correct_digits(self.work(route, digits), self._exact, digits)
