"""The exact value of an expression. A scalar is a 1×1 matrix."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import reduce

import sympy
from flint import fmpq
from sympy.matrices.expressions.matexpr import MatrixElement

from hatmatrix.algebra import nodes
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.build import Expression, T, inv, minus, times
from hatmatrix.regression import Fit, Matrix
from hatmatrix.regression.matrix import identity

Source = Callable[[], Matrix]

DEFINITIONS: dict[Expression, Expression] = {
    s.X_kept: s.X,
    s.betahat: times(inv(times(T(s.X), s.X)), T(s.X), s.y),
    s.betahat_kept: times(inv(times(T(s.X_kept), s.X_kept)), T(s.X_kept), s.y),
    s.H: times(s.X_kept, inv(times(T(s.X_kept), s.X_kept)), T(s.X_kept)),
    s.yhat: times(s.X, s.betahat),
    s.e: minus(s.y, s.yhat),
    s.epsilon: minus(s.y, times(s.X, s.beta)),
    s.SSE: times(T(s.e), s.e),
}
"""What a symbol means where it is not given."""


def scalar(number: fmpq | int, exact: bool = True) -> Matrix:
    return Matrix.of([[number]], exact)


class Values:
    """The symbols' values, each worked out when it is first needed."""

    def __init__(self, given: Mapping[Expression, Matrix | Source]) -> None:
        self._given = given
        self._known: dict[Expression, Matrix] = {}

    @classmethod
    def of_fit(cls, fit: Fit) -> "Values":
        given: dict[Expression, Matrix | Source] = {
            s.n: scalar(fit.n),
            s.p: scalar(fit.p),
            s.rank: scalar(fit.rank),
            s.X: fit.X,
            s.y: fit.y,
            s.ones: fit.ones,
            s.betahat: fit.beta,
            s.yhat: fit.fitted,
            s.e: fit.residuals,
            s.H: lambda: fit.hat,
            s.I: lambda: fit.identity,
            s.X_kept: lambda: fit.X.columns(fit.kept),
            s.betahat_kept: lambda: fit.beta.T.columns(fit.kept).T,
            s.z: lambda: fit.null_vector(fit.dependencies[0]),
        }
        if fit.full_rank:
            given[inv(times(T(s.X), s.X))] = lambda: fit.inverse
        return cls(given)

    def where(self, changes: Mapping[Expression, Matrix | Source]) -> "Values":
        return Values({**self._given, **changes})

    def of(self, expression: Expression) -> Matrix:
        """Raises ZeroDivisionError for the inverse of a singular matrix."""
        if expression not in self._known:
            given = self._given.get(expression)
            if given is None:
                given = self._work_out(expression)
            self._known[expression] = given if isinstance(given, Matrix) else given()
        return self._known[expression]

    def whole(self, expression: Expression) -> int:
        """A size or an index."""
        return int(expression) if expression.is_Integer else int(self.of(expression).scalar)

    def _work_out(self, expression: Expression) -> Matrix:
        if expression in DEFINITIONS:
            return self.of(DEFINITIONS[expression])
        args = expression.args
        match expression:
            case nodes.ShownMatrix() | nodes.ShownScalar():
                return self.of(args[0])
            case sympy.Rational():
                return scalar(fmpq(expression.p, expression.q))
            case MatrixElement():
                matrix = self.of(args[0])
                return scalar(matrix[self.whole(args[1]), self.whole(args[2])], matrix.exact)
            case nodes.Row():
                return self.of(args[0]).row(self.whole(args[1]))
            case sympy.Transpose():
                return self.of(args[0]).T
            case sympy.Inverse():
                return self.of(args[0]).inverse()
            case sympy.Mul():
                return self._product(args)
            case sympy.Add():
                return reduce(operator.add, map(self.of, args))
            case sympy.Pow() | sympy.MatPow() if args[1].is_Integer:
                return self._power(self.of(args[0]), int(args[1]))
            case sympy.Identity():
                return Matrix(identity(self.whole(args[0])))
            case sympy.ZeroMatrix():
                return self._zero(args[0]) @ self._zero(args[1]).T
            case sympy.Trace():
                return scalar(self.of(args[0]).trace(), self.of(args[0]).exact)
            case sympy.Determinant():
                return scalar(self.of(args[0]).dense().core.det(), self.of(args[0]).exact)
            case nodes.SquaredLength():
                return self.of(args[0]).T @ self.of(args[0])
            case nodes.Array():
                rows = [list(map(self.of, row)) for row in args[0]]
                exact = all(item.exact for row in rows for item in row)
                return Matrix.of([[item.scalar for item in row] for row in rows], exact)
            case sympy.Sum():
                index, low, high = args[1]
                places = range(self.whole(low), self.whole(high) + 1)
                return reduce(
                    operator.add, (self.where({index: scalar(k)}).of(args[0]) for k in places)
                )
            case nodes.Gradient():
                return self._differences(args[0])
            case nodes.Hessian():
                return self._differences(nodes.Gradient(args[0]))
        raise KeyError(f"{type(expression).__name__} has no value here")

    def _product(self, factors: tuple[Expression, ...]) -> Matrix:
        numbers = [self.of(factor) for factor in factors if not factor.is_Matrix]
        matrices = [self.of(factor) for factor in factors if factor.is_Matrix]
        product = reduce(operator.matmul, matrices) if matrices else scalar(1)
        for number in numbers:
            product = replace(product * number.scalar, exact=product.exact and number.exact)
        return product

    def _power(self, base: Matrix, exponent: int) -> Matrix:
        if base.shape != (1, 1):
            return reduce(operator.matmul, [base] * exponent)
        return scalar(base.scalar**exponent, base.exact)

    def _zero(self, size: Expression) -> Matrix:
        """A vector of zeros. One with n entries is kept in the same form as y."""
        return (
            replace(self.of(s.y) * 0, exact=True)
            if size == s.n
            else Matrix.of([[0]] * self.whole(size))
        )

    def _differences(self, function: Expression) -> Matrix:
        """Central differences in β, which are the exact derivatives of a quadratic."""
        beta, units = self.of(s.beta), Matrix(identity(self.whole(s.p)))
        rows = []
        for k in range(units.shape[0]):
            up, down = (self.where({s.beta: beta + units.column(k) * sign}) for sign in (1, -1))
            rows += ((up.of(function) - down.of(function)) * fmpq(1, 2)).T.tolist()
        return Matrix.of(rows)
