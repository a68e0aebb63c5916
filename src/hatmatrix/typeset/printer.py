"""Writes lines and sentences in a dialect, and keeps a spot for each number in them."""

from collections.abc import Iterable

from hatmatrix.algebra import Expression, Line
from hatmatrix.typeset.dialect import Dialect
from hatmatrix.typeset.inspection import is_fraction, manner_of
from hatmatrix.typeset.letters import Context
from hatmatrix.typeset.numbers import NumberWriter, Spot, has_denominator
from hatmatrix.typeset.writer import Kept, Writer


class Printer:
    def __init__(
        self, dialect: Dialect, context: Context, shapes: bool = False, kept: Kept | None = None
    ) -> None:
        """`kept` may be handed on to a printer with the same letters and other numbers."""
        self._d = dialect
        self._context = context
        self._numbers = NumberWriter(dialect)
        self._displayed = Writer(dialect, context, self._numbers, shapes, kept)
        # Dimensions under a symbol would break up the lines of a sentence.
        self._inline = Writer(dialect, context, self._numbers, shapes=False)

    @property
    def spots(self) -> list[Spot]:
        return self._numbers.spots

    @property
    def used_numbers(self) -> bool:
        return bool(self._displayed.lookups or self._inline.lookups)

    def expression(self, expression: Expression) -> str:
        return self._displayed.expression(expression)

    def line(self, line: Line) -> str:
        return self._d.line(self._sides(line, self._displayed))

    def prose(self, parts: Iterable[str | Expression | Line]) -> str:
        d = self._d

        def written(part: str | Expression | Line) -> str:
            if isinstance(part, str):
                return d.words(part)
            if isinstance(part, Line):
                sides = self._sides(part, self._inline)
                return d.inline(d.beside(*(piece for side in sides for piece in side)))
            return d.inline(self._inline.expression(part))

        return "".join(map(written, parts))

    def _sides(self, line: Line, writer: Writer) -> list[list[str]]:
        """An = beside a rounded number becomes ≈."""
        sides: list[list[str]] = []
        was_rounded = False
        for k, side in list(enumerate(line.sides))[line.continues :]:
            if k and self._repeats(line.sides[k - 1], side):
                continue
            self._numbers.rounded = False
            pieces = writer.pieces(side)
            if k:
                relation = line.relations[k - 1]
                rounded = relation == "=" and (was_rounded or self._numbers.rounded)
                pieces[0] = self._d.beside(self._d.sign("≈" if rounded else relation), pieces[0])
            sides.append(pieces)
            was_rounded = self._numbers.rounded
        return sides

    def _repeats(self, previous: Expression, side: Expression) -> bool:
        """Whether `side` would be the same decimal or fraction as was just written."""
        values, style = self._context.values, self._context.style
        if manner_of(side) == "decimals" and manner_of(previous) == "value":
            return not has_denominator(values.of(side), style)
        if manner_of(side) != "value" or not is_fraction(previous):
            return False
        parts = previous.args[0], previous.args[1].base
        if any(manner_of(part) != "value" for part in parts):
            return False
        number = values.of(side)
        lowest = [values.of(part).scalar for part in parts] == [number.scalar.p, number.scalar.q]
        return lowest and has_denominator(number, style)
