"""The formulas in the student's letters, as blocks of a page."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

from flint import fmpq
from sympy import Symbol

from hatmatrix.algebra import Expression, Line, entry, equation, over, times
from hatmatrix.algebra.build import root
from hatmatrix.algebra.nodes import array
from hatmatrix.algebra.polynomial_ratios import Polynomial, Ratio, expanded
from hatmatrix.algebra.symbolic import Formulas
from hatmatrix.algebra.symbols import H, betahat, yhat
from hatmatrix.lessons import Prose
from hatmatrix.lessons.phrases import say
from hatmatrix.notation import decimal, listed
from hatmatrix.ui.mathview.page import Block

_MOST_ROWS = 12
_MOST_IN_MATRIX = 5
_MOST_IN_FRACTION = 8
"""Terms. A fraction cannot break across lines, so a longer formula is written in parts."""


class FormulaBlocks:
    """Each part is made once, so that sliding a letter costs nothing here."""

    def __init__(self, formulas: Formulas) -> None:
        self._formulas = formulas
        self._n = n = len(formulas.leverage)
        self._rows = sorted([*dict.fromkeys([*formulas.lettered, *range(n)])][:_MOST_ROWS])
        self._hat_rows: dict[int, list[Block]] = {}

    def blocks(self, rank: int, position: int | None) -> Iterator[Block]:
        """`rank` is that of X at the letters' present values."""
        dropped = " It has dropped at the present values." if rank < self._formulas.rank else ""
        yield Block("rank", prose=(*self._drops, dropped))
        yield from self._results
        if self._matrix:
            yield Block("hat", heading="The hat matrix")
            yield Block("hat matrix", [self._matrix], indented=True)
            return
        i = position if position is not None else next(iter(self._formulas.lettered), 0)
        if i not in self._hat_rows:
            row = [(entry(H, i, j), self._formulas.hat(i, j)) for j in self._rows]
            note = say("{H} is too wide to show whole. Select an observation to see its row.")
            self._hat_rows[i] = [*_section("The hat matrix", row, note)]
        yield from self._hat_rows[i]

    @cached_property
    def _drops(self) -> Prose:
        rank, drops = str(self._formulas.rank), self._formulas.drops
        if not drops:
            return say("{X} has rank {count} for all real values of the letters.", count=rank)
        prose = [*say("{X} has rank {count}. That drops, and these formulas fail, ", count=rank)]
        for k, drop in enumerate(drops):
            prose.append(", or where " if k else "where ")
            prose += [part for line in drop.equations for part in (" and ", line)][1:]
            if drop.near:
                prose.append(f" (near {listed([decimal(root).bare for root in drop.near])})")
        return (*prose, ".")

    @cached_property
    def _results(self) -> list[Block]:
        formulas, rows = self._formulas, self._rows
        beta = [(self._coefficient(j), ratio) for j, ratio in enumerate(formulas.beta) if ratio]
        dependent = ("A dependent column gets none.",) * (len(beta) < len(formulas.beta))
        some = (f"For {len(rows)} of the {self._n} rows.",) * (len(rows) < self._n)
        return [
            *_section("Coefficients", beta, dependent),
            *_section("Leverage", [(entry(H, i, i), formulas.leverage[i]) for i in rows], some),
            *_section("Fitted values", [(entry(yhat, i), formulas.fitted[i]) for i in rows], some),
        ]

    def _coefficient(self, j: int) -> Expression:
        """That of a column such as scale(x) has a root in it, which goes on the left."""
        square = self._formulas.roots[j]
        return over(entry(betahat, j), root(square.expression())) if square else entry(betahat, j)

    @cached_property
    def _matrix(self) -> Line | None:
        """H with its common denominator in front, if that is small enough to read."""
        if self._n > _MOST_IN_MATRIX:
            return None
        size = range(self._n)
        table = [[self._formulas.hat(i, j) for j in size] for i in size]
        common = table[0][0].bottom
        for row in table:
            for _, bottom in row:
                common *= bottom / common.gcd(bottom)
        parts = [common, *(top * (common / bottom) for row in table for top, bottom in row)]
        if max(map(len, parts)) > 3:
            return None
        front, *tops = _whole(parts)
        matrix = array([tops[i * self._n : (i + 1) * self._n] for i in size])
        return equation(H, matrix if front == 1 else times(over(1, front), matrix))


def _section(
    heading: str, items: Sequence[tuple[Expression, Ratio]], note: Prose
) -> Iterator[Block]:
    yield Block(heading, prose=note, heading=heading)
    for k, (name, ratio) in enumerate(items):
        yield Block((heading, k), _lines(name, ratio), indented=True)


def _lines(name: Expression, ratio: Ratio) -> list[Line]:
    long = max(map(len, ratio)) > _MOST_IN_FRACTION
    if ratio.bottom.is_constant() and (long or ratio.top.total_degree() == 1):
        return [equation(name, expanded(ratio.top / ratio.bottom))]
    if not long:
        return [equation(name, ratio.expression())]
    bottom, top = _whole([ratio.bottom, ratio.top])
    names = Symbol("top"), Symbol("bottom")
    return [equation(name, over(*names)), *map(equation, names, (top, bottom))]


def _whole(parts: Sequence[Polynomial]) -> list[Expression]:
    """All scaled alike, to the smallest whole coefficients. The first starts with a plus."""
    numbers = [number for part in parts for number in part.coeffs()]
    unit = fmpq(math.gcd(*(int(k.p) for k in numbers)), math.lcm(*(int(k.q) for k in numbers)))
    return [expanded(part / (unit if numbers[0] > 0 else -unit)) for part in parts]
