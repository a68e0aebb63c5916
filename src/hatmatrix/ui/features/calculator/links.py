"""The small buttons at the end of a line."""

from enum import Enum

from qtpy.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from qtpy.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from qtpy.QtWidgets import QWidget

from hatmatrix.ui.core.theme import faded
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.widgets.buttons import FlatButton


class LineAction(Enum):
    """What can be done with a line. The value is the button's text."""

    STEPS = "steps"
    DRAW = "draw"
    PROVE = "prove it"


_NAMES = {
    LineAction.STEPS: "Show the steps of line {}",
    LineAction.DRAW: "Draw line {} among the vectors",
    LineAction.PROVE: "Prove line {}",
}


def link_width(link: LineAction, widget: QWidget) -> int:
    metrics = widget.fontMetrics()
    return metrics.horizontalAdvance(link.value) + round(1.4 * metrics.height())


class LinkButton(FlatButton):
    """A word in the accent colour, after an arrow or a tick box."""

    def __init__(self, workspace: Workspace, link: LineAction, index: int, parent: QWidget) -> None:
        super().__init__(workspace, link.value, parent)
        self._link = link
        self.setCheckable(link is not LineAction.PROVE)
        self.setAccessibleName(_NAMES[link].format(index + 1))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(link_width(self._link, self), self.fontMetrics().height() + 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, em = self._workspace.theme, self.fontMetrics().height()
        box = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        fill = theme.panel if self.underMouse() else theme.paper
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(faded(theme.ink if self.hasFocus() else fill))
            painter.setBrush(faded(fill))
            painter.drawRoundedRect(box, 4, 4)
            painter.setPen(QPen(faded(theme.X), 1.2))
            painter.drawText(
                box.adjusted(1.1 * em, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, self.text()
            )
            painter.translate(0.55 * em, box.center().y())
            if self._link is LineAction.DRAW:
                self._draw_tick_box(painter, 0.3 * em)
            else:
                painter.rotate(90 if self.isChecked() else 0)
                painter.setBrush(faded(theme.X))
                corners = (QPointF(x, y) * 0.17 * em for x, y in ((-0.6, -1), (-0.6, 1), (1, 0)))
                painter.drawPolygon(QPolygonF(list(corners)))

    def _draw_tick_box(self, painter: QPainter, reach: float) -> None:
        painter.drawRect(QRectF(-reach, -reach, 2 * reach, 2 * reach))
        if self.isChecked():
            painter.drawLine(QLineF(-0.6 * reach, 0, -0.15 * reach, 0.55 * reach))
            painter.drawLine(QLineF(-0.15 * reach, 0.55 * reach, 0.65 * reach, -0.6 * reach))
