"""The shape rule of a product, which also decides how its factors are grouped.

A run such as eᵀe is a number wherever it stands. A divisor is the shortest run that is a number,
so eeᵀ/eᵀe y needs no brackets. Between two vectors, · is their dot product.
"""

from collections import deque

from hatmatrix.language.faults import Misfit, ShapeError
from hatmatrix.language.fitting import Fitter, Openness
from hatmatrix.language.operators.arithmetic import (
    ENTRYWISE_PRODUCT,
    ENTRYWISE_QUOTIENT,
    POWER,
    PRODUCT,
    RECIPROCAL,
    TRANSPOSE,
)
from hatmatrix.language.sizes import ONE, SCALAR, Dimensions
from hatmatrix.language.tree import Apply, Form, Identifier, Joint, NumberLiteral, Tree


def fit_product(fitter: Fitter, tree: Apply) -> Tree:
    chain = _Factors(fitter)
    waiting = deque(_fitted(fitter, factor) for factor in tree.parts)
    while waiting:
        factor = waiting.popleft()
        if factor.applies(RECIPROCAL):
            chain.divide(factor, waiting)
        else:
            chain.multiply(factor, waiting)
    return chain.result(tree)


def _fitted(fitter: Fitter, factor: Tree) -> Tree:
    """A divisor is fitted as it stands, since it may be just the start of a number."""
    if isinstance(factor, Apply) and factor.applies(RECIPROCAL):
        return factor.changed(parts=(fitter.firm(fitter.fit(factor.parts[0])),))
    fitted = fitter.fit(factor)
    return fitted if fitted.joint is factor.joint else fitted.changed(joint=factor.joint)


def _joined(factors: list[Tree], shape: Dimensions) -> Tree:
    return factors[0] if len(factors) == 1 else PRODUCT(*factors).changed(shape=shape)


class _Run:
    """Factors that chain, with the numbers that stand among them."""

    def __init__(self, factors: list[Tree], shape: Dimensions) -> None:
        self.factors = factors
        self.shape = shape

    def tree(self) -> Tree:
        return _joined(self.factors, self.shape)


class _Factors:
    """A product that is read from the left."""

    def __init__(self, fitter: Fitter) -> None:
        self._fitter = fitter
        self._numbers: list[Tree] = []
        """Those before the first matrix."""

        self._runs: list[_Run] = []
        """Each after the first starts with a row, and must end as a number."""

        self._clashes: list[ShapeError] = []
        self._soft: Tree | None = None

    def multiply(self, factor: Tree, rest: deque[Tree]) -> None:
        fitter = self._fitter
        if fitter.openness(factor.shape.rows) is Openness.NUMBER:
            self._settle_one(factor, rest)
        if fitter.is_number(factor) or factor is self._soft:
            self._add_number(factor)
        elif not self._runs:
            self._runs.append(_Run([factor], factor.shape))
        else:
            self._extend(factor)

    def divide(self, reciprocal: Tree, rest: deque[Tree]) -> None:
        fitter, (first,) = self._fitter, reciprocal.parts_of(RECIPROCAL)
        if fitter.shape(first).rows == ONE or self._is_dotted(first, rest):
            below = _Factors(fitter)
            below.multiply(first, rest)
            while below._runs and rest and not rest[0].applies(RECIPROCAL):
                below.multiply(rest.popleft(), rest)
            while not below._runs and rest and self._shares_divisor(first, rest[0]):
                below.multiply(rest.popleft(), rest)
            first = below.result(PRODUCT(first))
        elif fitter.entrywise and len(self._runs) + len(self._numbers) > 0:
            top = self.result(PRODUCT(reciprocal))
            if fitter.is_number(top) or fitter.match(top.shape, first.shape):
                quotient = ENTRYWISE_QUOTIENT(top, first).changed(shape=first.shape)
                self._numbers, self._runs = [], [_Run([quotient], first.shape)]
                return
        if not fitter.match(first.shape, SCALAR):
            raise ShapeError(Misfit.DIVISOR, first)
        self._add_number(RECIPROCAL(first))

    def result(self, tree: Apply) -> Tree:
        if self._clashes:
            raise self._clashes[0]
        factors = [*self._numbers, *(self._runs[0].factors if self._runs else ())]
        shape = self._runs[0].shape if self._runs else self._soft.shape if self._soft else SCALAR
        if len(factors) > 1:
            return tree.changed(parts=tuple(factors), shape=shape)
        return factors[0]

    def _settle_one(self, one: Tree, rest: deque[Tree]) -> None:
        """A 1 is the ones vector after a matrix and before a row. Among numbers it stays open."""
        fitter = self._fitter
        divides = bool(rest) and rest[0].applies(RECIPROCAL)
        after = next((f for f in rest if not fitter.is_number(f)), None)
        is_zero = fitter.shape(one).columns != ONE
        # The 1 of Xᵀ1/n belongs to the matrix that it touches.
        touches = bool(self._runs) and one.joint is Joint.TOUCH and not one.bracketed
        is_factor = isinstance(one, NumberLiteral) and divides and not touches
        if is_zero and fitter.leanings.zero_matrices:
            for size in one.shape:
                fitter.join(size, fitter.open(Openness.SPARE))
        elif is_zero or is_factor or not fitter.leanings.ones_first or self._soft:
            fitter.firm(one)
        elif after is None and not self._runs:
            self._soft = one
        elif after is None or fitter.shape(after).rows == ONE or after.joint is Joint.DOT:
            is_column = bool(self._runs) and fitter.find(self._runs[-1].shape.columns) == ONE
            (fitter.firm if is_column and one.joint is not Joint.DOT else fitter.widened)(one)
        else:
            fitter.firm(one)

    def _add_number(self, number: Tree) -> None:
        (self._runs[-1].factors if self._runs else self._numbers).append(number)

    def _extend(self, factor: Tree) -> None:
        fitter, run = self._fitter, self._runs[-1]
        rows = fitter.find(factor.shape.rows)
        is_column = fitter.find(run.shape.columns) == ONE
        if is_column and rows != ONE and factor.joint is Joint.DOT:
            if not fitter.join(run.shape.rows, rows):
                raise ShapeError(Misfit.LENGTHS, run.tree(), factor)
            run.factors = [TRANSPOSE(run.tree()).changed(shape=run.shape.T)]
            run.shape = run.shape.T
        elif factor.joint is Joint.DOT and fitter.find(run.shape.rows) == rows == ONE:
            factor = TRANSPOSE(factor).changed(shape=factor.shape.T)
            rows = fitter.find(factor.shape.rows)
        elif is_column and rows != ONE and fitter.entrywise and factor.joint is Joint.STAR:
            fitter.same(Misfit.PRODUCT, (run.tree(), factor))
            run.factors = [ENTRYWISE_PRODUCT(run.tree(), factor).changed(shape=run.shape)]
            return
        is_spare = fitter.openness(run.shape.columns) is Openness.SPARE
        if (is_spare and rows == ONE) or not fitter.join(run.shape.columns, rows):
            is_alike = is_column and fitter.shape(run.tree()) == fitter.shape(factor)
            self._clashes.append(
                ShapeError(Misfit.VECTORS if is_alike else Misfit.PRODUCT, run.tree(), factor)
            )
            if rows != ONE:
                raise self._clashes[0]
            self._runs.append(_Run([factor], factor.shape))
            return
        run.factors.append(
            factor.changed(joint=Joint.SPACE) if factor.joint is Joint.DOT else factor
        )
        run.shape = Dimensions(run.shape.rows, factor.shape.columns)
        if Dimensions(*map(fitter.find, run.shape)) == SCALAR:
            self._runs.pop()
            del self._clashes[max(0, len(self._runs) - 1) :]
            self._add_number(_joined(run.factors, SCALAR))

    def _is_dotted(self, first: Tree, rest: deque[Tree]) -> bool:
        is_column = self._fitter.shape(first).columns == ONE
        return is_column and bool(rest) and rest[0].joint is Joint.DOT

    def _shares_divisor(self, first: Tree, factor: Tree) -> bool:
        """As the s² of /ps² does, or the ‖v‖ of /‖u‖ ‖v‖. 1/2x is half of x."""
        if not self._fitter.is_number(factor) or first.bracketed or factor.bracketed:
            return False
        if _is_norm(first) and _is_norm(factor):
            return factor.joint in (Joint.SPACE, Joint.TOUCH)
        is_half = isinstance(first, NumberLiteral) and all(
            isinstance(n, NumberLiteral) for n in self._numbers
        )
        is_half = is_half and bool(self._numbers) and not self._runs
        return factor.joint is Joint.TOUCH and _is_letter(factor) and not is_half


def _is_norm(tree: Tree) -> bool:
    return isinstance(tree, Apply) and tree.operator.form in (Form.BARS, Form.SQUARED_BARS)


def _is_letter(tree: Tree) -> bool:
    return isinstance((tree.parts_of(POWER) or (tree,))[0], Identifier)
