"""The picture of a shape error: each matrix as a rectangle, with the sizes that clash marked."""

from qtpy.QtCore import QLineF, QPointF, QRectF, Qt
from qtpy.QtGui import QPainter, QPen

from hatmatrix.language import Misfit, ShapeError
from hatmatrix.language.explaining import shape_text
from hatmatrix.language.sizes import Size
from hatmatrix.notation import Notation
from hatmatrix.typeset import Plain
from hatmatrix.typeset.trees import TreeWriter
from hatmatrix.ui.core.text import legible
from hatmatrix.ui.core.theme import Theme, faded

_MOST_CELLS = 6
"""A longer side is drawn one cell longer than this, without its grid."""

_CELL = 0.62
"""In heights of a line of text."""

_NEED_SQUARE = (Misfit.INVERSE, Misfit.POWER, Misfit.SQUARE, Misfit.TRACE, Misfit.DETERMINANT)


def height_of(error: ShapeError, em: int) -> int:
    return round(em * (2.4 + _CELL * max(_cells(tree.shape.rows) for tree in error.culprits)))


def clashes(error: ShapeError) -> list[tuple[bool, bool]]:
    """For each matrix, whether its rows are at fault, and whether its columns are."""
    first, last = error.culprits[0].shape, error.culprits[-1].shape
    if error.misfit is Misfit.PRODUCT:
        return [(False, True), (True, False)]
    if error.misfit in _NEED_SQUARE:
        return [(True, True)]
    rows = first.rows != last.rows and error.misfit is not Misfit.STACKED
    columns = first.columns != last.columns and error.misfit not in (Misfit.BESIDE, Misfit.LENGTHS)
    return [(rows, columns)] * len(error.culprits)


def draw_shapes(
    painter: QPainter, corner: QPointF, error: ShapeError, notation: Notation, theme: Theme
) -> None:
    metrics = painter.fontMetrics()
    em, x = metrics.height(), corner.x()
    for tree, (bad_rows, bad_columns) in zip(error.culprits, clashes(error), strict=False):
        rows, columns = shape_text(tree.shape, notation).split(" × ")
        x += metrics.horizontalAdvance(rows) + 6
        width, height = (round(_CELL * em) * _cells(size) for size in tree.shape[::-1])
        box = QRectF(round(x) + 0.5, round(corner.y() + 1.1 * em) + 0.5, width, height)
        painter.fillRect(box, faded(theme.panel))
        painter.setPen(faded(theme.rule))
        for k in _inner_lines(tree.shape.rows):
            y = box.top() + k * round(_CELL * em)
            painter.drawLine(QLineF(box.left(), y, box.right(), y))
        for k in _inner_lines(tree.shape.columns):
            across = box.left() + k * round(_CELL * em)
            painter.drawLine(QLineF(across, box.top(), across, box.bottom()))
        painter.setPen(faded(theme.muted))
        painter.drawRect(box)
        name = legible(TreeWriter(notation).prose((tree,), Plain()))
        name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, max(width, 5 * em))
        painter.drawText(QPointF(box.left(), box.bottom() + em), name)
        left = QPointF(x - 6 - metrics.horizontalAdvance(rows), box.center().y() + em / 3)
        above = QPointF(box.center().x() - metrics.horizontalAdvance(columns) / 2, box.top() - 5)
        for is_bad, place, label, end in (
            (bad_rows, left, rows, box.bottomLeft()),
            (bad_columns, above, columns, box.topRight()),
        ):
            painter.setPen(QPen(faded(theme.error), 3) if is_bad else QPen(faded(theme.muted)))
            painter.drawText(place, label)
            painter.drawLine(QLineF(box.topLeft(), end))
        x += max(width, metrics.horizontalAdvance(name)) + em


def _cells(size: Size) -> int:
    return _MOST_CELLS + 1 if size.terms else max(1, min(size.constant, _MOST_CELLS + 1))


def _inner_lines(size: Size) -> range:
    return range(1, _cells(size) if _cells(size) <= _MOST_CELLS else 0)
