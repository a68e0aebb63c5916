"""Other values for a hand problem's predictors, with the same relations between the columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, pairwise
from math import prod

from flint import fmpq, fmpq_mat

from hatmatrix.homework.variants.cells import on_a_scale
from hatmatrix.practice.dice import Dice

Values = Mapping[str, Sequence[fmpq]]
_MOST_MULTIPLIED = 5
"""Among more columns than this, products are not looked for."""


@dataclass(frozen=True)
class _Relation:
    """A column as a sum of multiples of products of others. The product of none is the ones."""

    terms: Sequence[tuple[fmpq, tuple[str, ...]]]

    def column(self, values: Values, n: int) -> list[fmpq]:
        return [
            sum((k * prod(values[name][i] for name in names) for k, names in self.terms), fmpq(0))
            for i in range(n)
        ]


class PredictorColumns:
    """Each column is kept (ones, dummies, codes), made from others (a sum, a square), or drawn."""

    def __init__(
        self, cells: Mapping[str, Sequence[str]], n: int, intercept: bool, is_system: bool
    ) -> None:
        self._n = n
        scaled = {name: on_a_scale(column) for name, column in cells.items()}
        if any(None in counts for _, counts in scaled.values()):
            # What ties a column to one such as 1/√2 cannot be seen here, so all are kept.
            scaled = {}
        self._scales = {name: scale for name, (scale, _) in scaled.items()}
        self._counts = {name: [k or 0 for k in counts] for name, (_, counts) in scaled.items()}
        self._values = values = {
            name: [k * self._scales[name].step for k in counts]
            for name, counts in self._counts.items()
        }
        self._has_ones = intercept or any(len(set(column)) == 1 for column in values.values())
        self.is_bare = is_system and not self._has_ones
        """Whether it is a matrix in which the order of the rows and the signs mean nothing."""
        self._codes = [name for name, column in values.items() if _is_code(column)]
        dummies = [values[name] for name in self._codes]
        self._has_groups = self._has_ones or (
            len(dummies) > 1
            and not any(any(map(prod, zip(a, b, strict=True))) for a, b in combinations(dummies, 2))
        )
        self._relations: dict[str, _Relation] = {}
        self._sources: list[str] = []
        for name in sorted(values, key=lambda each: each not in self._codes):
            if relation := self._relation(name):
                self._relations[name] = relation
            else:
                self._sources.append(name)

    def draw(self, dice: Dice, freedom: int) -> dict[str, list[str]] | None:
        """The columns that differ, or None if one that is made from others would be less tidy."""
        values: dict[str, list[fmpq]] = dict(self._values)
        drawn = {}
        move = _scattered if self.is_bare else _moved
        is_sheared = self.is_bare and len(self._sources) > 1 and dice.roll(0, 1)
        for k, name in enumerate(self._sources):
            if name in self._codes and (self._has_groups or not freedom):
                continue
            if not is_sheared:
                counts = move(dice, self._counts[name], freedom)
                values[name] = [count * self._scales[name].step for count in counts]
            elif k:
                # Adding a multiple of an earlier column keeps the determinant, H and Q.
                earlier, factor = dice.pick(self._sources[:k]), fmpq(dice.roll(-2, 2))
                shear = _Relation([(fmpq(1), (name,)), (factor, (earlier,))])
                values[name] = shear.column(values, self._n)
        for name, relation in self._relations.items():
            values[name] = relation.column(values, self._n)
        for name, column in values.items():
            steps = [value / self._scales[name].step for value in column]
            was = self._counts[name]
            too_large = max(map(abs, steps)) > (2 + freedom) * max(map(abs, was)) + 2
            if self.is_bare and column.count(fmpq(0)) > was.count(0):
                return None
            may_change_sign = self.is_bare and freedom > 0
            if too_large or any(k.q != 1 for k in steps):
                return None
            if not may_change_sign and any(_loses_sign(int(k.p), was) for k in steps):
                return None
            if column != self._values[name]:
                drawn[name] = [self._scales[name].write(int(k.p)) for k in steps]
        return drawn

    def _relation(self, name: str) -> _Relation | None:
        column, known = self._values[name], [*self._sources, *self._relations]
        if self._has_ones and len(known) <= _MOST_MULTIPLIED:
            for size in (2, 3):
                for names in combinations_with_replacement(known, size):
                    product = _Relation([(fmpq(1), names)])
                    if product.column(self._values, self._n) == column:
                        return product
        terms: list[tuple[str, ...]] = [(source,) for source in self._sources]
        terms += [(other,) for other in self._relations]
        terms = [(), *terms] if self._has_ones else terms
        columns = [_Relation([(fmpq(1), names)]).column(self._values, self._n) for names in terms]
        reduced, rank = fmpq_mat([*columns, list(column)]).transpose().rref()
        pivots = [
            next(j for j, entry in enumerate(row) if entry) for row in reduced.tolist()[:rank]
        ]
        if len(terms) in pivots:
            return None
        return _Relation([(reduced[i, len(terms)], terms[j]) for i, j in enumerate(pivots)])


def _is_code(column: Sequence[fmpq]) -> bool:
    values = set(column)
    return len(values) == 1 or values in ({fmpq(0), fmpq(1)}, {fmpq(-1), fmpq(1)})


def _loses_sign(count: int, was: Sequence[int]) -> bool:
    """A count of things, a length or the x of log x stays positive."""
    return count < min(1, min(was)) if min(was) >= 0 else count > 0 > max(was)


def _moved(dice: Dice, counts: list[int], freedom: int) -> list[int]:
    """In the same order and with the same ties, so replicates and a far point remain."""
    levels = sorted(set(counts))
    reach = (3 + 2 * freedom) * max(1, (levels[-1] - levels[0]) // 8)
    moved = {levels[0]: levels[0] + dice.roll(-reach, reach)}
    stretch = dice.pick([None, None, None, 1, 1, 2])
    for low, high in pairwise(levels):
        gap = high - low
        play = 1 + freedom // 2 + gap // 3
        moved[high] = moved[low] + (
            gap * stretch if stretch else max(1, gap + dice.roll(-play, play))
        )
    column = [moved[count] for count in counts]
    centre = 0 if sum(counts) else sum(column) // len(column)
    return [count - centre for count in column]


def _scattered(dice: Dice, counts: list[int], freedom: int) -> list[int]:
    """A column of a bare matrix, in which order means nothing."""
    largest = max(map(abs, counts)) + 1 + freedom // 2
    lowest = min(1, min(counts)) if min(counts) >= 0 and not freedom else -largest
    return dice.rolls(len(counts), lowest, largest)
