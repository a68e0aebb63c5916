"""Reads a typed move, and says why one that is not a row operation is not."""

import re
from collections import deque

from flint import fmpq

from hatmatrix import limits
from hatmatrix.algebra.elimination import Rows
from hatmatrix.errors import UserError, quoted
from hatmatrix.practice.reduction.moves import RowCombination, RowMove, RowSwap, row_name
from hatmatrix.practice.reduction.spelling import spelled

_TOKEN = re.compile(r"#\d+|\d+\.?\d*|\.\d+|[a-z]+|\S", re.ASCII)
_COLUMN = re.compile(r"(?<![a-z])(?:c|cols?|columns?)[ _(]*\d|column")
_ELEMENTARY = re.compile(r"#([1-8])(?!\1)([1-8]) ?(\([^#]+\))")
_EXAMPLES = "Write a move such as R2 − 3R1, R2/3 or swap 1 2."
_NO_PRODUCTS = (
    "Rows cannot be multiplied or divided by rows: that would change the solutions. "
    "Multiply a row by a number, or add a multiple of another row."
)
_NO_CHANGE = "That move changes nothing."

_Sum = dict[int | None, fmpq]
"""The multiplier of each row, in the order written. Under None is a plain number."""


class IllegalMove(UserError):
    """A move that can be read, but is not a row operation."""


def read_moves(text: str, rows: Rows) -> list[RowMove]:
    """The moves of one line, to be made in turn on these rows. Raises UserError."""
    if len(text) > limits.CELL_CHARACTERS:
        raise UserError(f"A move can have at most {limits.CELL_CHARACTERS} characters.")
    moves = []
    for spelling in spelled(text):
        moves.append(_read(spelling, rows))
        rows = moves[-1].applied_to(rows)
    if not moves:
        raise UserError(_EXAMPLES)
    return moves


def _read(spelling: str, rows: Rows) -> RowMove:
    if _COLUMN.search(spelling):
        raise IllegalMove("Work on rows only. An operation on columns would mix up the unknowns.")
    if elementary := _ELEMENTARY.fullmatch(spelling):
        return _elementary(elementary[1], elementary[2], elementary[3], rows)
    sides = [_SumReader(side, len(rows)).whole() for side in re.split("[=↔]", spelling)]
    if len(sides) > 2:
        raise UserError("A move has one arrow. Put a comma between two moves.")
    if any(side.keys() == {None} for side in sides):
        raise UserError(f"Say which rows the move is on. {_EXAMPLES}")
    if any(side.get(None) for side in sides):
        raise IllegalMove(
            "A number cannot be added to a row: that would change the solutions. "
            "Add a multiple of another row, as in R2 − 3R1."
        )
    sums = [{row: times for row, times in side.items() if row is not None} for side in sides]
    alone = [next(iter(each)) for each in sums if list(each.values()) == [1]]
    if "↔" in spelling:
        if len(alone) < 2:
            raise IllegalMove("A swap is of two whole rows, as in R1 ↔ R2. For more, use →.")
        if alone[0] == alone[1]:
            raise IllegalMove(_NO_CHANGE)
        return RowSwap(*alone)
    if len(sums) == 1:
        return _legal(_implied_target(sums[0], rows), sums[0])
    if not alone:
        raise UserError("One side of the arrow is just the row that changes: R2 → R2 − 3R1.")
    return _legal(alone[0], sums[1] if sums[0] == {alone[0]: 1} else sums[0])


def _elementary(first: str, second: str, multiplier: str, rows: Rows) -> RowMove:
    """E₂₁(k) adds k times row 1 to row 2. Some books write that as E₁₂(k).

    So it is read the other way round if only that clears the entry under or over a row's first.
    """
    pairs = ((first, second), (second, first))
    moves = [_read(f"#{a}=#{a}+{multiplier}*#{b}", rows) for a, b in pairs]
    for move, pair in zip(moves, pairs, strict=True):
        target, source = (int(row) - 1 for row in pair)
        lead = next((j for j, entry in enumerate(rows[source]) if entry), 0)
        if rows[target][lead] and not move.applied_to(rows)[target][lead]:
            return move
    return moves[0]


def _legal(target: int, multiples: dict[int, fmpq]) -> RowCombination:
    terms = tuple((row, times) for row, times in multiples.items() if times)
    if not terms:
        raise IllegalMove(
            f"That turns row {target + 1} into zeros, and its equation would be lost for good. "
            "A row may be multiplied by any number but 0."
        )
    if not multiples.get(target):
        own, other = row_name(target), row_name(terms[0][0])
        is_copy = [times for _, times in terms] == [1]
        advice = f"To swap, write {own} ↔ {other}." if is_copy else f"Keep {own} in the sum."
        raise IllegalMove(
            f"That overwrites row {target + 1} with other rows, so its equation is lost. {advice}"
        )
    if terms == ((target, fmpq(1)),):
        raise IllegalMove(_NO_CHANGE)
    return RowCombination(target, terms)


def _implied_target(multiples: dict[int, fmpq], rows: Rows) -> int:
    """With no arrow, it is the first row named, unless that one has a multiplier.

    Then it is the row in which the move clears an entry, as books differ on 2R₂ + R₁.
    """
    named = [row for row, times in multiples.items() if times] or list(multiples)
    if len(named) == 1 or multiples[named[0]] == 1:
        return named[0]
    move = RowCombination(named[0], tuple(multiples.items()))
    leads = {row: next((j for j, x in enumerate(rows[row]) if x), 0) for row in named}
    for pivot_row in sorted(named):
        column = leads[pivot_row]
        cleared = [row for row in named if row != pivot_row and rows[row][column]]
        if cleared and not move.entry(rows, column):
            return cleared[0]
    last = named[-1]
    return last if multiples[last] == 1 else named[0]


class _SumReader:
    """Reads one side of a move. 1/2R₁ is half of row 1."""

    def __init__(self, spelling: str, height: int) -> None:
        self._tokens = deque(_TOKEN.findall(spelling))
        self._height = height

    def whole(self) -> _Sum:
        found = self._sum(0)
        if self._tokens:
            raise UserError("A bracket is closed that was not opened.")
        return found

    @property
    def _next(self) -> str:
        return self._tokens[0] if self._tokens else ""

    def _sum(self, depth: int) -> _Sum:
        total = self._product(depth)
        while self._next in ("+", "-"):
            for row, times in self._product(depth).items():
                total[row] = total.get(row, fmpq(0)) + times
        return total

    def _product(self, depth: int) -> _Sum:
        product = self._factor(depth)
        while self._next not in ("", "+", "-", ")"):
            divides = self._next == "/"
            while self._next in ("*", "/"):
                self._tokens.popleft()
            factor = self._factor(depth)
            if factor.keys() != {None}:
                if divides or product.keys() != {None}:
                    raise IllegalMove(_NO_PRODUCTS)
                product, factor = factor, product
            if divides and not factor[None]:
                raise IllegalMove("Nothing can be divided by 0.")
            product = _times(product, 1 / factor[None] if divides else factor[None])
        return product

    def _factor(self, depth: int) -> _Sum:
        if not self._tokens:
            raise UserError(f"The move is not finished. {_EXAMPLES}")
        token = self._tokens.popleft()
        if token in ("+", "-"):
            return _times(self._factor(depth), fmpq(-1 if token == "-" else 1))
        if token == "(" and depth < limits.BRACKET_DEPTH:
            inside = self._sum(depth + 1)
            if not self._tokens:
                raise UserError("A bracket is not closed.")
            self._tokens.popleft()
            return inside
        if re.fullmatch(r"#[0-9]+", token):
            if not 1 <= int(token[1:]) <= self._height:
                raise IllegalMove(f"There is no row {token[1:]}. The last is row {self._height}.")
            return {int(token[1:]) - 1: fmpq(1)}
        if re.search("[0-9]", token):
            whole, _, places = token.partition(".")
            return {None: fmpq(int(whole + places), 10 ** len(places))}
        if token == "^":
            raise IllegalMove("A move has no powers. Multiply a row by a number, such as 1/2.")
        if token in ("√", "sqrt"):
            raise UserError("No root is needed. Multiply a row by a whole number or a fraction.")
        if token in ("r", "row"):
            raise UserError("Give each row its number, as in R2 − 3R1.")
        raise UserError(f"{quoted(token)} is not understood here. {_EXAMPLES}")


def _times(multiples: _Sum, number: fmpq) -> _Sum:
    return {row: times * number for row, times in multiples.items()}
