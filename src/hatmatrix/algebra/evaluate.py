"""The exact value of an expression. A scalar is a 1×1 matrix."""

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import reduce

import sympy
from flint import fmpq
from sympy.matrices.expressions.matexpr import MatrixElement

from hatmatrix.algebra import nodes
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.blocks import inverse_root, scalar, side_by_side, square_root, without_row
from hatmatrix.algebra.build import Expression, T, inv, minus, times
from hatmatrix.algebra.elimination import Operation
from hatmatrix.algebra.weighting import weighting_values
from hatmatrix.exact.tables import identity
from hatmatrix.regression import Fit, Matrix

Source = Callable[[], Matrix]

_INVERSE = inv(times(T(s.X), s.X))

DEFINITIONS: dict[Expression, Expression] = {
    s.X_kept: s.X,
    s.betahat: times(_INVERSE, T(s.X), s.y),
    s.betahat_kept: times(inv(times(T(s.X_kept), s.X_kept)), T(s.X_kept), s.y),
    s.H: times(s.X_kept, inv(times(T(s.X_kept), s.X_kept)), T(s.X_kept)),
    s.yhat: times(s.X, s.betahat),
    s.e: minus(s.y, s.yhat),
    s.epsilon: minus(s.y, times(s.X, s.beta)),
    s.SSE: times(T(s.e), s.e),
}
"""What a symbol means where it is not given."""


class Values:
    """The symbols' values, each worked out when it is first needed.

    A value is given as a matrix, a function that returns one, or an expression in other symbols.
    """

    def __init__(self, given: Mapping[Expression, Matrix | Source | Expression]) -> None:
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
            s.nullity: scalar(fit.p - fit.rank),
            s.N: lambda: side_by_side(list(map(fit.null_vector, fit.dependencies))),
        }
        if fit.full_rank:
            given[_INVERSE] = lambda: fit.inverse
        return cls({**given, **weighting_values(fit)})

    def where(self, changes: Mapping[Expression, Matrix | Source]) -> "Values":
        return Values({**self._given, **changes})

    def of(self, expression: Expression) -> Matrix:
        """Raises ZeroDivisionError for the inverse of a singular matrix."""
        known = self._known.get(expression)
        if known is None:
            given = self._given.get(expression)
            if given is None:
                given = self._work_out(expression)
            elif isinstance(given, sympy.Basic):
                given = self.of(given)
            known = self._known[expression] = given if isinstance(given, Matrix) else given()
        return known

    def whole(self, expression: Expression) -> int:
        """A size or an index."""
        return int(expression.p) if expression.is_Integer else int(self.of(expression).scalar)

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
            case nodes.ChosenColumns():
                return self.of(args[0]).columns(list(map(self.whole, args[2:])))
            case nodes.Beside():
                return side_by_side(list(map(self.of, args[1:])))
            case nodes.Without():
                return without_row(self.of(args[0]), self.whole(args[1]))
            case nodes.Reduced():
                return self._reduced(*args)
            case nodes.Derived():
                return expression.of(*map(self.of, args[2:]))
            case nodes.InverseRoot():
                return inverse_root(self.of(args[0]))
            case sympy.Pow() if args[1] == sympy.S.Half:
                return square_root(self.of(args[0]))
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
            case nodes.Expectation():
                bends = (up + down - centre * 2 for up, centre, down in self._nudged(args[0]))
                spread = reduce(operator.add, bends) * (self.of(s.sigma).scalar ** 2 / 2)
                return next(self._nudged(args[0]))[1] + spread
            case nodes.Variance():
                slopes = side_by_side([up - centre for up, centre, _ in self._nudged(args[0])])
                return slopes @ slopes.T * self.of(s.sigma).scalar ** 2
            case nodes.Gradient():
                return self._differences(args[0])
            case nodes.Hessian():
                return self._differences(nodes.Gradient(args[0]))
        raise KeyError(f"{type(expression).__name__} has no value here")

    def _product(self, factors: tuple[Expression, ...]) -> Matrix:
        numbers = [self.of(factor) for factor in factors if not factor.is_Matrix]
        matrices = [self.of(factor) for factor in factors if factor.is_Matrix]
        product = reduce(operator.matmul, matrices) if matrices else numbers.pop()
        for number in numbers:
            product = product * number.scalar
            product = product if number.exact else replace(product, exact=False)
        return product

    def _power(self, base: Matrix, exponent: int) -> Matrix:
        if base.shape != (1, 1):
            return reduce(operator.matmul, [base] * exponent)
        return scalar(base.scalar**exponent, base.exact)

    def _reduced(self, start: Expression, *operations: Expression) -> Matrix:
        if not operations:
            return self.of(start)
        before = self.of(nodes.Reduced(start, *operations[:-1]))
        rows = Operation(*map(int, operations[-1])).applied_to(before.tolist())
        return Matrix.of(rows, before.exact)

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

    def _nudged(self, function: Expression) -> Iterator[tuple[Matrix, ...]]:
        """For each error in turn, the values where it is 1, 0 and −1, and the others are 0.

        Uncorrelated errors act one at a time, so these give a quadratic's mean exactly.
        """
        mean = self.of(s.X) @ self.of(s.beta)
        still = self.where({s.y: mean, s.new_error: scalar(0)})
        units = Matrix(identity(self.whole(s.n)))
        nudges = [(s.y, units.column(k)) for k in range(units.shape[0])]
        for symbol, unit in [*nudges, (s.new_error, scalar(1))]:
            up, down = (still.where({symbol: still.of(symbol) + unit * k}) for k in (1, -1))
            yield up.of(function), still.of(function), down.of(function)
