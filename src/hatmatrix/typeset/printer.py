"""Writes lines and sentences in a dialect, and keeps a spot for each number in them."""

from collections.abc import Iterable
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, cast

from sympy import Basic

from hatmatrix.algebra import Expression, Line, Symbolic
from hatmatrix.algebra.nodes import Manner, manner_of
from hatmatrix.typeset.dialect import Dialect
from hatmatrix.typeset.inspection import is_fraction
from hatmatrix.typeset.letters import Context
from hatmatrix.typeset.numbers import NumberWriter, Spot, has_denominator
from hatmatrix.typeset.parts import Part, Sign, beside, render
from hatmatrix.typeset.working import MOST_DIGITS, USUAL_DIGITS, WORKED, PrintedWorking
from hatmatrix.typeset.writer import Kept, Writer

if TYPE_CHECKING:
    from hatmatrix.language.tree import Statement, Tree
    from hatmatrix.typeset.trees import TreeWriter

Sides = list[list[Part]]
"""A line's sides, each with its relation in front, as pieces between which it may break."""

_ROW_RELATIONS = ("∼", "←")
_IS_ROUNDED = attrgetter("rounded")


class Printer:
    """Turns expressions, lines and prose into one dialect's text, with the student's numbers."""

    def __init__(
        self, dialect: Dialect, context: Context, shapes: bool = False, kept: Kept | None = None
    ) -> None:
        """`kept` may be handed on to a printer with the same letters and other numbers."""
        self._d = dialect
        self._context = context
        self._numbers = NumberWriter()
        self._displayed = Writer(context, self._numbers, shapes, kept)
        # Dimensions under a symbol would break up the lines of a sentence.
        self._inline = Writer(context, self._numbers, False, None if shapes else kept)

    @cached_property
    def _typed(self) -> "TreeWriter":
        """The opening screen has no typed lines, so it does not wait for the language to load."""
        from hatmatrix.typeset.trees import TreeWriter

        return TreeWriter(self._context.notation, self._context.style)

    @property
    def spots(self) -> list[Spot]:
        return self._numbers.spots

    @property
    def used_numbers(self) -> bool:
        return bool(self._displayed.lookups or self._inline.lookups)

    def expression(self, expression: Expression) -> str:
        return render(self._displayed.expression(expression), self._d)

    def sides(self, line: "Line | Statement") -> Sides:
        """The line as trees, in no dialect yet."""
        if not isinstance(line, Line):
            return self._typed.sides(line)
        return self._sides(line, self._displayed)

    def line(self, line: "Line | Statement") -> str:
        d = self._d
        return d.line([[render(piece, d) for piece in side] for side in self.sides(line)])

    def prose(self, parts: "Iterable[str | Symbolic | Line | Tree | Statement]") -> str:
        d = self._d

        def written(part: "str | Symbolic | Line | Tree | Statement") -> str:
            if isinstance(part, str):
                return d.words(part)
            if not isinstance(part, Line | Basic):
                return self._typed.prose((cast("Tree | Statement", part),), d)
            if isinstance(part, Line):
                sides = self._sides(part, self._inline)
                return d.inline(render(beside(*(piece for side in sides for piece in side)), d))
            return d.inline(render(self._inline.expression(part), d))

        return "".join(map(written, parts))

    def _sides(self, line: Line, writer: Writer) -> Sides:
        """An = beside a rounded number becomes ≈."""
        sides: Sides = []
        was_rounded = False
        for k, side in list(enumerate(line.sides))[line.continues :]:
            if k and self._repeats(line.sides[k - 1], side):
                continue
            relation, start = line.relations[k - 1] if k else "", len(self._numbers.spots)
            self._numbers.marking = relation in _ROW_RELATIONS
            between_equals = relation == "=" and line.relations[k : k + 1] == ("=",)
            pieces = self._multiplying_out(side, writer, may_go=between_equals)
            self._numbers.marking = False
            if not pieces:
                continue
            rounded = self._has_rounded(start)
            if relation:
                sign = "≈" if relation == "=" and (was_rounded or rounded) else relation
                pieces[0] = beside(Sign(sign), pieces[0])
            sides.append(pieces)
            was_rounded = rounded
        return sides

    def _multiplying_out(self, side: Expression, writer: Writer, may_go: bool) -> list[Part]:
        """A side whose printed numbers give its value, or nothing if they would be too long."""
        start, context = len(self.spots), self._context
        pieces = writer.pieces(side)
        if manner_of(side) not in WORKED or not self._has_rounded(start):
            return pieces
        working = PrintedWorking(side, self.spots[start:], context.values, context.style)
        digits = working.digits(working.readable_digits if may_go else MOST_DIGITS)
        if digits == USUAL_DIGITS:
            return pieces
        del self.spots[start:]
        if digits is None and may_go:
            return []
        self._numbers.digits = digits or MOST_DIGITS
        pieces = writer.pieces(side)
        self._numbers.digits = None
        return pieces

    def _has_rounded(self, start: int) -> bool:
        return any(map(_IS_ROUNDED, self._numbers.spots[start:]))

    def _repeats(self, previous: Expression, side: Expression) -> bool:
        """Whether `side` would be the same decimal or fraction as was just written."""
        values, style = self._context.values, self._context.style
        if manner_of(side) is Manner.DECIMALS and manner_of(previous) is Manner.VALUE:
            return not has_denominator(values.of(side), style)
        if manner_of(side) is not Manner.VALUE or not is_fraction(previous):
            return False
        parts = previous.args[0], previous.args[1].base
        if any(manner_of(part) is not Manner.VALUE for part in parts):
            return False
        number = values.of(side)
        if not has_denominator(number, style):
            return False
        return [values.of(part).scalar for part in parts] == [number.scalar.p, number.scalar.q]
