"""One block as it was last printed, which is kept for as long as it stays right."""

from functools import cached_property
from typing import TYPE_CHECKING

from qtpy.QtCore import QPointF, QRectF

from hatmatrix.typeset import Context, Dialect, Look, Printer, Typst
from hatmatrix.typeset.writer import Kept
from hatmatrix.ui.mathview.atoms import Atoms
from hatmatrix.ui.mathview.glossary import Glossed
from hatmatrix.ui.mathview.outline import Outline
from hatmatrix.ui.mathview.pictures import Compiled, Composed

if TYPE_CHECKING:
    from hatmatrix.ui.mathview.page import Block


class RenderedBlock:
    def __init__(
        self,
        block: "Block",
        context: Context,
        look: Look,
        ratio: float,
        atoms: Atoms,
        previous: "RenderedBlock | None",
    ) -> None:
        self.block, self._context, self._setting = (
            block,
            context,
            (look, ratio, _numbering(context)),
        )
        outline, only_lines = Outline(), not block.prose and not block.heading
        alike = previous and (previous.block, previous._setting) == (block, self._setting)
        self._kept: Kept = previous._kept if previous and alike else {}
        printer = Printer(outline if only_lines else Typst(), context, block.shapes, self._kept)
        markup = block.markup(printer)
        self.spots, self._live = printer.spots, printer.used_numbers
        self.picture: Compiled | Composed
        self._content: object = markup, outline.lines, look, ratio
        if previous and previous._content == self._content:
            self.picture = previous.picture
        elif outline.lines and self._live:
            self.picture = Composed(atoms, outline.lines, look, ratio)
        else:
            whole = self._write(Typst()) if only_lines else markup
            self.picture = Compiled(atoms.engine, whole, look, ratio)

    def serves(self, block: "Block", context: Context, look: Look, ratio: float) -> bool:
        if block != self.block or (self._live and context is not self._context):
            return False
        if (look, ratio, _numbering(context)) != self._setting:
            return False
        self._context = context
        return True

    @cached_property
    def height(self) -> int:
        return round(self.picture.image.height() / self.picture.image.devicePixelRatio())

    def meaning_at(self, point: QPointF) -> str:
        near = (text for text, box in self._symbols if box.adjusted(-1, -3, 1, 3).contains(point))
        return next(near, "")

    @cached_property
    def _symbols(self) -> list[tuple[str, QRectF]]:
        return self.picture.symbols(self._write, Glossed(self._context.notation))

    def _write(self, dialect: Dialect) -> str:
        return self.block.markup(Printer(dialect, self._context, self.block.shapes))


def _numbering(context: Context) -> object:
    """What the letters and their subscripts depend on."""
    fit = context.fit
    return context.notation, fit and (fit.leading_ones, fit.frame.numbering)
