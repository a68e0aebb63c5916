"""The pinned fit beside the present one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from flint import fmpq
from qtpy.QtCore import Qt
from qtpy.QtWidgets import QHeaderView, QPushButton, QTableWidget, QTableWidgetItem

from hatmatrix.notation import counted, exact_text
from hatmatrix.regression import Fit, Undefined
from hatmatrix.regression.comparison import Nesting
from hatmatrix.summary.tabulation import figure, probability
from hatmatrix.ui.core.pane import Pane, plain_label, tooltip
from hatmatrix.ui.core.workspace import Workspace

_Entry = tuple[str, str]
"""A cell's text and its tooltip."""

_Value = tuple[fmpq | Undefined | str, bool]
"""With whether it is exact."""


class ComparePane(Pane):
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
        for row, key in enumerate(keys):
            entries = self._written([values.get(key, ("", True)) for values in columns])
            for k, (text, tip) in enumerate([(key[1], key[1]), *entries]):
                item = self.table.item(row, k)
                if item is None:
                    self.table.setItem(row, k, item := QTableWidgetItem())
                    side = Qt.AlignmentFlag.AlignRight if k else Qt.AlignmentFlag.AlignLeft
                    item.setTextAlignment(side | Qt.AlignmentFlag.AlignVCenter)
                item.setText(text)
                item.setToolTip(tooltip(tip))
        self.verdict.setText(workspace.obstacle or self._verdict())

    def _values(self, fit: Fit) -> Iterator[tuple[tuple[int, str], _Value]]:
        """Each is keyed by its section and its name."""
        yield (0, "Model"), (str(fit.design.model), True)
        yield (0, "Rows"), (f"{fit.n:,}", True)
        for column, coefficient in zip(fit.design.columns, fit.coefficients, strict=True):
            yield (1, column.name), (coefficient, fit.exact)
        yield (2, self.workspace.notation.say("{SSE} = {e}{T}{e}")), (fit.sse, fit.exact)
        yield (2, "R²" if fit.centred else "Uncentred R²"), (fit.r_squared, fit.exact)

    def _written(self, pair: Sequence[_Value]) -> Iterator[_Entry]:
        """If one number of the two has to be a decimal, both are."""
        style = self.workspace.style
        if any(isinstance(v, fmpq) and style.numeral(v, exact).rounded for v, exact in pair):
            style = replace(style, decimals=True)
        for value, exact in pair:
            if isinstance(value, Undefined):
                yield "undefined", f"Undefined: {value.reason}"
            elif isinstance(value, str):
                yield value, value
            else:
                yield style.text(value, exact), exact_text(value, exact)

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
