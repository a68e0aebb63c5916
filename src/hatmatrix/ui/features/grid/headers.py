"""The grid's headers, with the tick boxes that switch columns and rows on and off."""

from typing import cast

from qtpy.QtCore import QObject, QPoint, QRect, QSize, Qt, Signal
from qtpy.QtGui import QColor, QFont, QFontInfo, QMouseEvent, QPainter, QPaintEvent
from qtpy.QtWidgets import QHeaderView, QStyle, QStyleOptionButton, QWidget

from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.grid import brackets
from hatmatrix.ui.features.grid.model import GridModel

_CENTRE = Qt.AlignmentFlag.AlignCenter


class _Header(QHeaderView):
    switched = Signal(int, bool)

    def __init__(
        self, orientation: Qt.Orientation, workspace: Workspace, model: GridModel, parent: QWidget
    ) -> None:
        super().__init__(orientation, parent)
        self._workspace = workspace
        self._model = model
        self.setSectionsClickable(True)

    def switch(self, section: int) -> bool | None:
        raise NotImplementedError

    @property
    def _side(self) -> int:
        """Of a tick box."""
        return round(13 * self._workspace.theme.zoom)

    def box(self, section: int) -> QRect:
        """Where a section's tick box is."""
        start, side = self.sectionViewportPosition(section), self._side
        if self.orientation() == Qt.Orientation.Horizontal:
            return QRect(start + 4, (self.height() // 2 - side) // 2 + 2, side, side)
        return QRect(3, start + (self.sectionSize(section) - side) // 2, side, side)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._toggled(event):
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._toggled(event):
            super().mouseDoubleClickEvent(event)

    def _toggled(self, event: QMouseEvent) -> bool:
        point: QPoint = event.position().toPoint()
        section = self.logicalIndexAt(point)
        state = self.switch(section) if section >= 0 else None
        if state is None or event.button() != Qt.MouseButton.LeftButton:
            return False
        hit = self.box(section).adjusted(-2, -2, 2, 2).contains(point)
        if hit:
            self.switched.emit(section, not state)
        return hit

    def _paint_frame(self, painter: QPainter, rect: QRect, section: int, colour: str) -> None:
        painter.fillRect(rect, QColor(self._workspace.theme.rule))
        painter.fillRect(rect.adjusted(0, 0, -1, -1), QColor(colour))
        if (state := self.switch(section)) is not None:
            option = QStyleOptionButton()
            option.initFrom(self)
            # The Windows style would animate every box as though they were one.
            option.styleObject = cast(QObject, None)
            option.rect = self.box(section)
            flags = QStyle.StateFlag
            option.state = flags.State_Enabled | (flags.State_On if state else flags.State_Off)
            self.style().drawPrimitive(
                QStyle.PrimitiveElement.PE_IndicatorCheckBox, option, painter, self
            )


class ColumnHeader(_Header):
    """The quantity's symbol, and under it the column's name."""

    def __init__(self, workspace: Workspace, model: GridModel, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, workspace, model, parent)

    def switch(self, section: int) -> bool | None:
        return self._model.sheet.fields[section].switch

    def sizeHint(self) -> QSize:
        lines = 1.3 if self._model.sheet.in_brackets else 2
        return QSize(0, round(lines * self.fontMetrics().height()) + 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        sheet, theme = self._model.sheet, self._workspace.theme
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme.paper))
            font = QFont(self.font())
            font.setBold(True)
            font.setPointSizeF(1.25 * QFontInfo(font).pointSizeF())
            painter.setFont(font)
            for field, left, right in brackets.spans(sheet, self) if sheet.in_brackets else ():
                painter.setPen(QColor(theme.hues[field.colour]))
                painter.drawText(QRect(left, 0, right - left, self.height()), _CENTRE, field.symbol)
        if not sheet.in_brackets:
            super().paintEvent(event)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        field, theme = self._model.sheet.fields[section], self._workspace.theme
        self._paint_frame(painter, rect, section, theme.panel)
        painter.setPen(QColor(theme.hues[field.colour]))
        half = rect.height() // 2
        name = self.fontMetrics().elidedText(
            field.name, Qt.TextElideMode.ElideRight, rect.width() - 4
        )
        painter.setFont(self.font())
        if name == field.name or not field.is_result:
            painter.drawText(rect.adjusted(0, half - 2, 0, -2), _CENTRE, name)
        bold = QFont(self.font())
        bold.setBold(True)
        painter.setFont(bold)
        crowded = field.switch is not None and rect.width() < 5 * self._side
        painter.drawText(rect.adjusted(self._side * crowded, 2, 0, -half), _CENTRE, field.symbol)


class RowHeader(_Header):
    """The row's number, and whether it is used."""

    def __init__(self, workspace: Workspace, model: GridModel, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Vertical, workspace, model, parent)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def switch(self, section: int) -> bool | None:
        table = self._model.sheet.table
        return table.is_on(section) if section < table.row_count else None

    def sizeHint(self) -> QSize:
        widest = "0" * len(str(self._model.sheet.table.row_count))
        return QSize(self._side + 12 + self.fontMetrics().horizontalAdvance(widest), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        """A host's style sheet would colour the room after the last row."""
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(self._workspace.theme.paper))
        super().paintEvent(event)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        view = self._workspace.view
        paper = view.theme.selection if section == view.selected else view.theme.panel
        self._paint_frame(painter, rect, section, paper)
        painter.setPen(QColor(view.theme.muted))
        text = str(section + 1) if section < self._model.sheet.table.row_count else "+"
        painter.drawText(rect.adjusted(self._side + 4, 0, 0, 0), _CENTRE, text)
