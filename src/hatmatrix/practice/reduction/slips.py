"""The known slips in the arithmetic of a move, each replayed to see if it gives what was typed."""

from collections.abc import Iterator
from typing import NamedTuple

from flint import fmpq

from hatmatrix.algebra.elimination import Rows
from hatmatrix.practice.reduction.moves import RowCombination, RowMove, number_text

RIGHT_SIDE_LEFT = "row_right_side_left"
ORDER_REVERSED = "row_order_reversed"
SIGN_SLIPPED = "row_sign_slipped"
MULTIPLIER_LEFT = "row_multiplier_left"
SCALED_INVERSELY = "row_scaled_inversely"
OTHER_ROW_CHANGED = "row_other_changed"


class Slip(NamedTuple):
    """A number that a known mistake would put in a cell, and what to say if it is there."""

    mistake: str
    value: fmpq
    remark: str


def slips_at(move: RowMove, rows: Rows, row: int, column: int, bar: int) -> Iterator[Slip]:
    """For an entry of a row that the move changes. `rows` are as they were before it."""
    if bar and column >= bar:
        remark = "the whole row changes, on the right of the bar too"
        yield Slip(RIGHT_SIDE_LEFT, rows[row][column], remark)
    if isinstance(move, RowCombination):
        yield from _in_a_sum(move, rows, column)


def _in_a_sum(move: RowCombination, rows: Rows, column: int) -> Iterator[Slip]:
    right, arithmetic = move.entry(rows, column), move.arithmetic(rows, column)

    def with_multiplier(place: int, times: fmpq) -> fmpq:
        row, own = move.terms[place]
        return right + (times - own) * fmpq(rows[row][column])

    if len(move.terms) == 2 and move.terms[0][1] > 0 > move.terms[1][1]:
        turned = RowCombination(move.target, tuple((k, -t) for k, t in reversed(move.terms)))
        remark = f"the order is {arithmetic}, not {turned.arithmetic(rows, column)}"
        yield Slip(ORDER_REVERSED, -right, remark)
    for place, (row, times) in enumerate(move.terms):
        entry = rows[row][column]
        if times < 0 and entry < 0:
            remark = f"it is {arithmetic}, and two minus signs make a plus"
        else:
            remark = f"it is {arithmetic}, so mind the sign"
        yield Slip(SIGN_SLIPPED, with_multiplier(place, -times), remark)
        if abs(times) != 1:
            remark = f"it is {arithmetic}. The multiplier applies to every entry of row {row + 1}"
            yield Slip(MULTIPLIER_LEFT, with_multiplier(place, times / abs(times)), remark)
            remark = f"it is {arithmetic}. You multiplied by {number_text(abs(1 / times))}"
            yield Slip(SCALED_INVERSELY, with_multiplier(place, 1 / times), remark)
