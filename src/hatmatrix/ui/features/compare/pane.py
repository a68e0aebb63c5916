"""The pinned fit beside the present one."""

from collections.abc import Iterator
from typing import Any

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QHeaderView, QPushButton, QTableWidget, QTableWidgetItem

from hatmatrix.exact.rationals import Rational
from hatmatrix.notation import NumberStyle, counted, exact_text
from hatmatrix.notation.alike import grouped, shared_style
from hatmatrix.regression import Fit, Undefined
from hatmatrix.regression.comparison import Nesting
from hatmatrix.summary.tabulation import figure, probability
from hatmatrix.ui.core.pane import Pane, plain_label, tooltip
from hatmatrix.ui.core.workspace import Workspace

_Value = tuple[Rational | Undefined | str, bool]
"""With whether it is exact."""


class _Item(QTableWidgetItem):
    """A cell of the table. Its tooltip is made on demand, since a whole fraction may be slow."""

    value: _Value = ("", True)

    def show_value(self, value: _Value, style: NumberStyle) -> None:
        content, exact = self.value = value
        if isinstance(content, Rational):
            self.setText(grouped(style.text(content, exact)))
        else:
            self.setText("undefined" if isinstance(content, Undefined) else content)

    def data(self, role: int) -> Any:
        if role != Qt.ItemDataRole.ToolTipRole:
            return super().data(role)
        content, exact = self.value
        if isinstance(content, Undefined):
            return tooltip(f"Undefined: {content.reason}")
        return tooltip(content if isinstance(content, str) else exact_text(content, exact))


class ComparePane(Pane):
    """The coefficients and sums of squares of two fits, and the F test between them."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "compare")
        self.pin_button, self.unpin_button = (
            QPushButton("Pin this fit", self),
            QPushButton("Unpin", self),
        )
        self.pin_button.clicked.connect(workspace.pin)
        self.unpin_button.clicked.connect(workspace.unpin)
        self.add_controls(self.pin_button, self.unpin_button, None)
        self.table = table = QTableWidget(0, 3, self)
        table.setAccessibleName("The two fits")
        table.setHorizontalHeaderLabels(["", "Pinned", "Now"])
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.verticalHeader().hide()
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setTabKeyNavigation(False)
        table.setWordWrap(False)
        self.column.addWidget(table, 1)
        self.verdict = plain_label(self, wrap=True)
        self.add_controls(self.verdict)

    def redraw(self) -> None:
        workspace, pinned = self.workspace, self.workspace.view.pinned
        fits = [pinned and pinned.fit, workspace.fit]
        self.pin_button.setEnabled(not workspace.obstacle)
        self.unpin_button.setEnabled(pinned is not None)
        columns = [
            dict(self._values(fit)) if fit and not workspace.obstacle else {} for fit in fits
        ]
        keys = sorted(dict.fromkeys([*columns[0], *columns[1]]), key=lambda key: key[0])
        self.table.setRowCount(len(keys))
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        cells = (cell for values in columns for cell in values.values())
        numbers = ((value, exact) for value, exact in cells if isinstance(value, Rational))
        style = shared_style(numbers, workspace.style)
        for row, key in enumerate(keys):
            for k, value in enumerate([(key[1], True), *(c.get(key, ("", True)) for c in columns)]):
                self._item(row, k).show_value(value, style)
        self.verdict.setText(workspace.obstacle or self._verdict())

    def _values(self, fit: Fit) -> Iterator[tuple[tuple[int, str], _Value]]:
        """Each is keyed by its section and its name."""
        yield (0, "Model"), (str(fit.design.model), True)
        yield (0, "Rows"), (f"{fit.n:,}", True)
        for column, coefficient in zip(fit.design.columns, fit.coefficients, strict=True):
            yield (1, column.name), (coefficient, fit.exact)
        exact = fit.residuals.exact
        yield (2, self.workspace.notation.say("{SSE} = {e}{T}{e}")), (fit.sse, exact)
        yield (2, "R²" if fit.centred else "Uncentred R²"), (fit.r_squared, exact)

    def _item(self, row: int, column: int) -> _Item:
        item = self.table.item(row, column)
        if not isinstance(item, _Item):
            self.table.setItem(row, column, item := _Item())
            side = Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft
            item.setTextAlignment(side | Qt.AlignmentFlag.AlignVCenter)
        return item

    def _verdict(self) -> str:
        nesting = self.workspace.nesting
        if nesting is None:
            return "Pin this fit, and then change a value, a row, a column or the intercept."
        if not isinstance(nesting, Nesting):
            return f"There is no F test, because {nesting.reason}."
        f, df = nesting.f_statistic, nesting.larger.df_residual
        opening = f"The larger model adds {counted(nesting.df, 'dimension')}."
        if isinstance(f, Undefined):
            return f"{opening} F is undefined, because {f.reason}."
        test = f"F = {figure(f)} on {nesting.df} and {df} degrees of freedom"
        return f"{opening} {test}, p-value {probability(nesting.p_value)}."
