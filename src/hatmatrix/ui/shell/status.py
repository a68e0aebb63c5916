"""The line at the foot of the tutor."""

from qtpy.QtGui import QResizeEvent
from qtpy.QtWidgets import QWidget

from hatmatrix.notation import counted
from hatmatrix.notation.alike import alike, grouped, trimmed
from hatmatrix.regression import Undefined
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
        self._zoom = 0.0
        self.redraw()

    def redraw(self) -> None:
        if self._zoom != self.workspace.theme.zoom:
            self._zoom, font = self.workspace.theme.zoom, self.font()
            # A size up, so that the hat on β̂ stands clear. Past 1.5 the line would not fit.
            font.setPointSizeF(max(10, font.pointSizeF()) * min(self._zoom, 1.5))
            self.label.setFont(font)
            self._holder.setFixedHeight(self.label.fontMetrics().height() + 8)
            self._place_label()
        fit, style, say = self.workspace.fit, self.workspace.style, self.workspace.notation.say
        if fit is None:
            self.label.setText(self.workspace.obstacle)
            return
        rows = counted(fit.n, "row")
        if left_out := self.workspace.document.table.row_count - fit.n:
            rows += f" ({left_out:,} left out)"
        parts = [rows, counted(fit.p, "column")]
        if not self.workspace.view.concealed:
            why = "".join(f" ({d.text(style)})" for d in fit.dependencies[:1] if fit.p <= 6)
            exact = fit.residuals.exact
            parts += [f"rank {fit.rank}{why}", "exact" if exact else "≈ about 40 digits"]
            if fit.p <= 4:
                beta = alike([fit.beta[j, 0] for j in range(fit.p)], fit.exact, style)
                sign = "≈" if any(numeral.rounded for numeral in beta) else "="
                name = say("{betahat}" if fit.full_rank else "one of many solutions: {betahat}")
                parts.append(f"{name} {sign} ({', '.join(n.bare for n in beta)})")
            parts.append(f"{say('{e}{T}{e}')} {grouped(trimmed(fit.sse, exact, style).equated)}")
            if not isinstance(fit.r_squared, Undefined):
                name = "R²" if fit.centred else "uncentred R²"
                parts.append(f"{name} {style.numeral(fit.r_squared, exact).equated}")
        self.label.setText("  ·  ".join(parts))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_label()

    def _place_label(self) -> None:
        self.label.setGeometry(6, 0, self.width() - 6, self._holder.maximumHeight())
