"""Copy as: the context menus of typeset pages and of plots."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from qtpy.QtCore import QObject, QPoint
from qtpy.QtGui import QImage
from qtpy.QtWidgets import QApplication, QWidget

from hatmatrix.algebra import Expression, Line, minus
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import value
from hatmatrix.calculator.sending import typed_lines
from hatmatrix.document.calculator import append_lines
from hatmatrix.export.copying import WholeMatrix, passage
from hatmatrix.export.formats import PNG, SVG
from hatmatrix.export.reports.pdf import snippet_png
from hatmatrix.language import Scope, Statement
from hatmatrix.lessons import Step
from hatmatrix.lessons.phrases import XtX, XtX_inverse, Xty
from hatmatrix.typeset import Dialect, Plain, Printer, Typst
from hatmatrix.typeset.latex import Latex
from hatmatrix.ui.core.commands import Command, Entry, Submenu
from hatmatrix.ui.core.jobs import Job
from hatmatrix.ui.features.exporting.saver import Saver
from hatmatrix.ui.mathview.page import Block, Page
from hatmatrix.ui.plotting import paper
from hatmatrix.ui.plotting.plot import Plot
from hatmatrix.ui.stage import Stage

_GIVEN = (s.X, s.y)
_RESULTS = (XtX, Xty, XtX_inverse, s.betahat, s.yhat, s.e, s.H, minus(s.I, s.H))
_TEXTS = {
    "as LaTeX": WholeMatrix.latex,
    "for a spreadsheet": WholeMatrix.spreadsheet,
    "for R": WholeMatrix.r,
    "for numpy": WholeMatrix.numpy,
}


class Copier(QObject):
    def __init__(self, stage: Stage, saver: Saver) -> None:
        super().__init__(stage.widget)
        self._workspace = stage.workspace
        self._places = stage.places
        self._saver = saver

    def entries(self, widget: QWidget, place: QPoint) -> Iterator[Entry]:
        if isinstance(widget, Plot):
            yield Command("Copy the plot as an image", partial(self._copy_plot, widget))
            yield Command("Save the plot as PNG…", partial(self._saver.save_plot, widget, PNG))
            yield Command("Save the plot as SVG…", partial(self._saver.save_plot, widget, SVG))
        elif isinstance(widget, Page):
            yield from self._page_entries(widget, widget.viewport().mapFromGlobal(place))

    def matrices(self) -> Iterator[Entry]:
        """While the student works by hand, only what the problem gives."""
        fit = self._workspace.fit
        if fit is None:
            yield Command("There is no fit yet", bool, enabled=bool)
            return
        printer = Printer(Plain(), self._workspace.context)
        for matrix in (*_GIVEN, *(() if self._workspace.obstacle else _RESULTS)):
            if fit.full_rank or matrix != XtX_inverse:
                commands = partial(self._matrix_commands, matrix, "Copy")
                yield Submenu(printer.expression(matrix), commands)

    def _page_entries(self, page: Page, point: QPoint) -> Iterator[Entry]:
        block, spot = page.block_at(point), page.spot_at(point)
        if spot:
            shape = self._workspace.context.values.of(spot.expression).shape
            what = "number" if shape == (1, 1) else "matrix"
            yield from self._matrix_commands(spot.expression, f"Copy this {what}")
            yield None
        if block:
            # A step's blocks are taken from the page, so that what it hides is not copied.
            is_step = isinstance(block.source, Step)
            blocks = [b for b in page.blocks if b.source is block.source] if is_step else [block]
            opening = "Copy this step" if is_step else "Copy this line"
            yield Command(f"{opening} as LaTeX", partial(self._copy_blocks, blocks, Latex()))
            yield Command(f"{opening} as text", partial(self._copy_blocks, blocks, Plain()))
            yield Command(f"{opening} as an image", partial(self._copy_image, blocks))
            if texts := self._typed(block):
                yield Command("Send to the calculator", partial(self._send, texts))
            yield None
        yield Submenu("Copy a matrix", self.matrices)

    def _typed(self, block: Block) -> list[str]:
        """The formulas under the mouse, unless their numbers are not the student's."""
        workspace = self._workspace
        formulas = () if block.context else block.lines or block.prose
        return typed_lines(formulas, workspace.context, Scope.of(workspace.snapshot))

    def _send(self, texts: Sequence[str]) -> None:
        if self._workspace.edit(append_lines, texts):
            self._places.bring_forward("calculator").enter()

    def _matrix_commands(self, matrix: Expression, opening: str) -> Iterator[Entry]:
        for title, write in _TEXTS.items():
            yield Command(f"{opening} {title}", partial(self._copy_matrix, matrix, write))
        picture = Block("matrix", [Line((value(matrix),), ())])
        yield Command(f"{opening} as an image", partial(self._copy_image, [picture]))

    def _copy_matrix(self, matrix: Expression, write: Callable[[WholeMatrix], str]) -> None:
        self._workspace.finish_refit()
        context = self._workspace.context
        self._workspace.jobs.start(
            Job(
                title="Copying the matrix…",
                work=lambda: write(WholeMatrix(context.values.of(matrix), context.style)),
                done=QApplication.clipboard().setText,
            )
        )

    def _copy_blocks(self, blocks: Sequence[Block], dialect: Dialect) -> None:
        context = self._workspace.context
        texts = (
            passage(Printer(dialect, context, block.shapes), block.prose, _whole(block.lines))
            for block in blocks
        )
        QApplication.clipboard().setText("\n".join(filter(None, texts)))

    def _copy_image(self, blocks: Sequence[Block]) -> None:
        context = self._workspace.context
        markup = "".join(
            replace(block, heading="", number=None, lines=_whole(block.lines)).markup(
                Printer(Typst(), context, block.shapes)
            )
            for block in blocks
        )
        QApplication.clipboard().setImage(QImage.fromData(snippet_png(markup)))

    def _copy_plot(self, plot: Plot) -> None:
        QApplication.clipboard().setImage(paper.image(plot.picture, plot.size(), plot.font()))


def _whole(lines: Sequence[Line | Statement]) -> list[Line | Statement]:
    """A copy has nothing above it, so its first line cannot open with an = sign."""
    return [replace(line, continues=line.continues and k > 0) for k, line in enumerate(lines)]
