"""One line of mathematics: expressions joined by relations. Every line is a claim."""

from dataclasses import dataclass

from sympy import Integer

from hatmatrix.algebra.build import Expression
from hatmatrix.algebra.evaluate import Values
from hatmatrix.exact.matrix import NOISE, Matrix

_ORDER = {">": (1,), "≥": (0, 1), "<": (-1,), "≤": (-1, 0)}


@dataclass(frozen=True, eq=False)
class Line:
    sides: tuple[Expression, ...]
    relations: tuple[str, ...]
    continues: bool = False
    """The first side stands on an earlier line, so this one opens with its relation."""

    def holds(self, values: Values) -> bool:
        sides = list(map(values.of, self.sides))
        for left, relation, right in zip(sides, self.relations, sides[1:], strict=False):
            if relation in _ORDER:
                gap = left.scalar - right.scalar
                if (gap > 0) - (gap < 0) not in _ORDER[relation]:
                    return False
            elif relation == "∼":
                if left.dense().core.rref() != right.dense().core.rref():
                    return False
            elif _agree(left, right) == (relation == "≠"):
                return False
        return True


def _agree(left: Matrix, right: Matrix) -> bool:
    """Exactly, unless a square root or the data had to be rounded."""
    if (left.exact and right.exact) or left.shape != right.shape:
        return left.equals(right)
    gap = left - right
    return gap.is_zero() or (gap.T @ gap).trace() <= NOISE * (left.T @ left).trace()


def chain(*items: Expression | str) -> Line:
    """Sides and relations in turn, as in chain(a, "=", b, "≥", 0).

    Also takes > < ≤ ≠, ∼ for row equivalence, and ← or ↔ for a row that becomes the other side.
    """
    sides = (Integer(side) if isinstance(side, int) else side for side in items[::2])
    return Line(tuple(sides), tuple(items[1::2]))


def equation(first: Expression, *others: Expression) -> Line:
    return chain(first, *(item for side in others for item in ("=", side)))


def then(previous: Expression, *sides: Expression) -> Line:
    """An equation that carries on from `previous` without repeating it."""
    line = equation(previous, *sides)
    return Line(line.sides, line.relations, continues=True)
