"""The line at the foot of the tutor."""

from collections.abc import Iterator

from qtpy.QtGui import QColor, QPalette, QResizeEvent
from qtpy.QtWidgets import QWidget

from hatmatrix.lessons import Finding
from hatmatrix.summary.headlines import rank_fact, size_facts, solution_facts
from hatmatrix.ui.core.pane import Pane, plain_label
from hatmatrix.ui.core.workspace import Workspace


class StatusLine(Pane):
    """The size and rank of the problem, and its headline results."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(workspace, "status", parent)
        # In a layout, each new text would have the whole window laid out again.
        self._holder = QWidget(self)
        self.column.addWidget(self._holder)
        self.label = plain_label(self._holder)
        # Then a new text needs nothing behind it painted again.
        self.label.setAutoFillBackground(True)
        self._zoom, self._panel = 0.0, ""
        self._parts = [""]
        self.redraw()

    def redraw(self) -> None:
        if self._zoom != self.workspace.theme.zoom:
            self._zoom, font = self.workspace.theme.zoom, self.font()
            # A size up, so that the hat on β̂ stands clear. Past 1.5 the line would not fit.
            font.setPointSizeF(max(10, font.pointSizeF()) * min(self._zoom, 1.5))
            self.label.setFont(font)
            self._holder.setFixedHeight(self.label.fontMetrics().height() + 8)
            self._place_label()
        if self._panel != self.workspace.theme.panel:
            self._panel, palette = self.workspace.theme.panel, QPalette()
            palette.setColor(QPalette.ColorRole.Window, QColor(self._panel))
            self.label.setPalette(palette)
        self._parts = list(self._facts())
        self._write()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_label()
        self._write()

    def _place_label(self) -> None:
        self.label.setGeometry(2, 0, self.width() - 2, self._holder.maximumHeight())

    def _write(self) -> None:
        """Facts that do not fit are left out whole."""
        metrics, room = self.label.fontMetrics(), self.width()

        def fits(text: str) -> bool:
            # Measuring takes as long as drawing, and figures are much narrower than a line is high.
            return (
                0.6 * len(text) * metrics.height() < room or metrics.horizontalAdvance(text) < room
            )

        texts = ("  ·  ".join(self._parts[:count]) for count in range(len(self._parts), 0, -1))
        self.label.setText(next(filter(fits, texts), self._parts[0]))

    def _facts(self) -> Iterator[str]:
        workspace, fit, view = self.workspace, self.workspace.columns_fit, self.workspace.view
        notation, style = workspace.notation, workspace.style
        if fit is None:
            yield "Nothing to solve yet" if workspace.in_brackets else workspace.obstacle
            return
        yield from size_facts(fit, workspace.document.table.row_count - fit.n, notation)
        if view.concealed:
            yield "results are hidden while you work"
            return
        yield rank_fact(fit, style)
        if workspace.fit and Finding.SOLUTION not in view.withheld:
            yield from self.result(solution_facts, fit, notation, style)
