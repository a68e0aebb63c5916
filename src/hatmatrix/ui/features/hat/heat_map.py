"""A large H as colours. Only the entries in view are worked out."""

import numpy as np
from qtpy.QtCore import QPoint, QRect, Qt
from qtpy.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from qtpy.QtWidgets import QAbstractScrollArea, QFrame, QToolTip, QWidget

from hatmatrix.notation import decimal, exact_text
from hatmatrix.plotdata.floats import Floats, orthonormal_basis
from hatmatrix.regression import Fit
from hatmatrix.ui.core.pane import tooltip
from hatmatrix.ui.core.theme import faded
from hatmatrix.ui.core.workspace import Workspace

_BARS = 56
"""The width of the strip at the left, where each row's leverage is a bar."""


class HeatMap(QAbstractScrollArea):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._fit: Fit | None = None
        self._basis: Floats = np.empty((0, 0))
        self._leverages: Floats = np.empty(0)
        self._complement = False
        self._position: int | None = None
        self.setAccessibleName("Heat map of the hat matrix")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_fit(self, fit: Fit | None, complement: bool) -> None:
        if fit and fit is not self._fit:
            self._basis = orthonormal_basis(fit)
            self._leverages = np.einsum("ij,ij->i", self._basis, self._basis)
        self._fit, self._complement = fit, complement
        self._set_ranges()
        position, self._position = self._position, self._workspace.position
        if fit and self._position not in (None, position):
            for bar in (self.verticalScrollBar(), self.horizontalScrollBar()):
                if self._position and not 0 <= self._position - bar.value() < bar.pageStep():
                    bar.setValue(self._position - bar.pageStep() // 2)
                elif self._position == 0:
                    bar.setValue(0)
        self.viewport().update()

    def entry_at(self, point: QPoint) -> tuple[int, int] | None:
        """A leverage bar stands for its row's diagonal entry."""
        i = self.verticalScrollBar().value() + (point.y() - self._top) // self._cell
        j = self.horizontalScrollBar().value() + (point.x() - _BARS) // self._cell
        j = i if point.x() < _BARS else j
        inside = self._fit and point.y() >= self._top and max(i, j) < self._fit.n
        return (i, j) if inside else None

    def describe(self, i: int, j: int) -> str:
        fit = self._fit
        assert fit
        value = (fit.identity - fit.hat if self._complement else fit.hat)[i, j]
        place = f"Row {fit.frame.table_row(i) + 1}, column {fit.frame.table_row(j) + 1}"
        kind = " (the leverage)" if i == j and not self._complement else ""
        whole = f"= {exact_text(value)}\n" if fit.X.exact and value.q != 1 else ""
        return f"{place}{kind}\n{whole}{decimal(value, digits=6).equated}"

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_ranges()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        entry = self.entry_at(point)
        text = tooltip(self.describe(*entry)) if entry else ""
        QToolTip.showText(self.viewport().mapToGlobal(point), text, self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if entry := self.entry_at(event.position().toPoint()):
            self._position = entry[0]
            self._workspace.select_position(entry[0])

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._fit is None:
            return
        theme, cell, top = self._workspace.theme, self._cell, self._top
        rows, columns = (
            range(bar.value(), min(self._fit.n, bar.value() + bar.pageStep() + 1))
            for bar in (self.verticalScrollBar(), self.horizontalScrollBar())
        )
        largest = float(self._leverages.max()) or 1
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme.paper))
            area = QRect(_BARS, top, len(columns) * cell, len(rows) * cell)
            painter.drawImage(area, self._image(rows, columns, largest))
            ink, bars = QColor(theme.ink), QColor(theme.muted)
            painter.setPen(ink)
            lengths = self._leverages[rows.start : rows.stop] * ((_BARS - 8) / largest)
            for k, length in enumerate(np.rint(lengths).astype(int).tolist()):
                painter.fillRect(
                    _BARS - 3 - length, top + k * cell, length, cell - (cell > 3), bars
                )
            for i in range(max(rows.start, columns.start), min(rows.stop, columns.stop)):
                x, y = _BARS + (i - columns.start) * cell, top + (i - rows.start) * cell
                painter.drawRect(x, y, cell - 1, cell - 1)
            if self._position is not None and self._position in rows:
                y = top + (self._position - rows.start) * cell
                band = QRect(0, y - 1, area.right() + 1, cell + 1)
                painter.fillRect(band, faded(theme.selection, 0.55))
                painter.drawRect(band)
            self._paint_key(painter)

    @property
    def _cell(self) -> int:
        fitting = (self.viewport().width() - _BARS) // (self._fit.n if self._fit else 1)
        return fitting if 3 <= fitting <= 14 else 14 if fitting > 14 else 6

    @property
    def _top(self) -> int:
        return self.fontMetrics().height() + 2

    def _set_ranges(self) -> None:
        size = self.viewport().size()
        for bar, room in (
            (self.verticalScrollBar(), size.height() - self._top),
            (self.horizontalScrollBar(), size.width() - _BARS),
        ):
            bar.setPageStep(max(1, room // self._cell))
            bar.setRange(0, max(0, self._fit.n - bar.pageStep()) if self._fit else 0)

    def _image(self, rows: range, columns: range, largest: float) -> QImage:
        theme = self._workspace.theme
        block = self._basis[rows.start : rows.stop] @ self._basis[columns.start : columns.stop].T
        if self._complement:
            block = np.equal.outer(rows, columns) - block
        # The square root lets small weights show beside one large leverage.
        strength = np.sign(block) * np.sqrt(np.minimum(1, np.abs(block) / largest))
        levels = np.ascontiguousarray(np.rint(16 + 16 * strength), dtype=np.uint8)
        image = QImage(
            levels.data, len(columns), len(rows), len(columns), QImage.Format.Format_Indexed8
        )
        shades = (faded(theme.X if k > 16 else theme.residual, abs(k - 16) / 16) for k in range(33))
        image.setColorTable([shade.rgba() for shade in shades])
        return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)

    def _paint_key(self, painter: QPainter) -> None:
        theme, x = self._workspace.theme, 2
        keys = (("leverage", theme.muted), ("■ positive", theme.X), ("■ negative", theme.residual))
        for text, colour in keys:
            painter.setPen(QColor(colour))
            painter.drawText(x, self.fontMetrics().ascent(), text)
            x += self.fontMetrics().horizontalAdvance(text) + 16
