"""Expressions for logarithms, and for the t and F distributions, under R's names."""

from flint import fmpq
from sympy import Rational, Symbol

from hatmatrix.algebra.blocks import scalar
from hatmatrix.algebra.build import Expression, entry
from hatmatrix.algebra.nodes import Derived, decimals, function_of, named
from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.rationals import exactly, nearly
from hatmatrix.regression.distributions import f_tail, t_quantile
from hatmatrix.syntax.arithmetic import calculate, fraction
from hatmatrix.syntax.tree import Call, Constant, Fixed, Function


class _Pi(Derived):
    """(1, 1)."""

    def of(self, *operands: Matrix) -> Matrix:
        return scalar(*calculate(Constant(), {}))


class _Log(Derived):
    """(1, 1, number)."""

    def of(self, *operands: Matrix) -> Matrix:
        number = Fixed(nearly(operands[0].scalar), operands[0].exact)
        return scalar(*calculate(Call(Function.LOG, number), {}))


class _QuantileOfT(Derived):
    """(1, 1, probability above ½, degrees of freedom)."""

    def of(self, *operands: Matrix) -> Matrix:
        below, degrees = (exactly(operand.scalar) for operand in operands)
        return scalar(fraction(t_quantile(float(2 * below - 1), int(degrees))), exact=False)


class _BelowT(Derived):
    """(1, 1, t, degrees of freedom)."""

    def of(self, *operands: Matrix) -> Matrix:
        t, degrees = (operand.scalar for operand in operands)
        tail = fraction(f_tail(t * t, 1, int(degrees))) / 2
        return scalar(1 - tail if t > 0 else tail, exact=False)


class _BelowF(Derived):
    """(1, 1, F, degrees of freedom on top, and below)."""

    def of(self, *operands: Matrix) -> Matrix:
        f, top, bottom = (operand.scalar for operand in operands)
        return scalar(1 - fraction(f_tail(max(f, fmpq(0)), int(top), int(bottom))), exact=False)


PI = named(entry(_Pi(1, 1)), "π")


def _called(kind: type[Derived], name: str, *arguments: Expression) -> Expression:
    return function_of(entry(kind(1, 1, *arguments)), Symbol(name), *arguments)


def log(number: Expression) -> Expression:
    return _called(_Log, "log", number)


def qt(below: Rational, degrees: Expression) -> Expression:
    return _called(_QuantileOfT, "qt", decimals(below), degrees)


def pt(t: Expression, degrees: Expression) -> Expression:
    return _called(_BelowT, "pt", t, degrees)


def pf(f: Expression, top: Expression, bottom: Expression) -> Expression:
    return _called(_BelowF, "pf", f, top, bottom)
