"""One block as it was last printed, which is kept for as long as it stays right."""

from functools import cached_property

from qtpy.QtCore import QPointF, QRectF

from hatmatrix.algebra import Line
from hatmatrix.lessons.matrix_only import shows_only_x
from hatmatrix.typeset import Context, Dialect, Look, Printer, Typst
from hatmatrix.typeset.writer import Kept
from hatmatrix.ui.core.atoms import Atoms
from hatmatrix.ui.mathview.block import Block
from hatmatrix.ui.mathview.glossary import Glossed
from hatmatrix.ui.mathview.pictures import Compiled, Composed


class RenderedBlock:
    """A block's picture, and the numbers in it."""

    def __init__(
        self,
        block: Block,
        context: Context,
        look: Look,
        ratio: float,
        atoms: Atoms,
        previous: "RenderedBlock | None",
    ) -> None:
        self.block, self._context = block, context
        self._setting = look, ratio, _numbering(context)
        alike = previous and (previous.block, previous._setting) == (block, self._setting)
        self._kept: Kept = previous._kept if previous and alike else {}
        printer = Printer(Typst(), context, block.shapes, self._kept)
        lines = [] if block.prose or block.heading else list(map(printer.sides, block.lines))
        markup = "" if lines else block.markup(printer)
        self.spots, self._live = printer.spots, printer.used_numbers
        self.picture: Compiled | Composed
        self._content: object = markup, lines, block.abreast, look, ratio
        if previous and previous._content == self._content:
            self.picture = previous.picture
        elif lines and (self._live or block.abreast or not isinstance(block.lines[0], Line)):
            before = previous.picture if previous else None
            reused = before if isinstance(before, Composed) else None
            self.picture = Composed(atoms, lines, look, ratio, block.abreast, reused)
        else:
            self.picture = Compiled(atoms.engine, markup or self._write(Typst()), look, ratio)

    def serves(self, block: Block, context: Context, look: Look, ratio: float) -> bool:
        if block != self.block or (self._live and not self._has_numbers_of(context)):
            return False
        if (look, ratio, _numbering(context)) != self._setting:
            return False
        self._context = context
        return True

    def meaning_at(self, point: QPointF) -> str:
        near = (text for text, box in self._symbols if box.adjusted(-1, -3, 1, 3).contains(point))
        return next(near, "")

    @cached_property
    def _symbols(self) -> list[tuple[str, QRectF]]:
        return self.picture.symbols(self._write, Glossed(self._context.notation))

    def _has_numbers_of(self, context: Context) -> bool:
        before, block = self._context, self.block
        if context is before:
            return True
        same_x = context.fit and before.fit and context.fit.space is before.fit.space
        lines = (part for part in (*block.prose, *block.lines) if not isinstance(part, str))
        return bool(same_x) and all(isinstance(line, Line) and shows_only_x(line) for line in lines)

    def _write(self, dialect: Dialect) -> str:
        return self.block.markup(Printer(dialect, self._context, self.block.shapes))


def _numbering(context: Context) -> object:
    """What the letters and their subscripts, and the digits of typed lines, depend on."""
    fit = context.fit
    return context.notation, context.style, fit and (fit.leading_ones, fit.frame.numbering)
