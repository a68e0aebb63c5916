"""The measures as a Qt item model. Exact values are worked out only for cells that are shown."""

import math
from typing import Any, NamedTuple

import numpy as np
from qtpy.QtCore import QObject, Qt

from hatmatrix.exact.rationals import Rational
from hatmatrix.export.cells import as_copied
from hatmatrix.export.results_csv import as_decimal
from hatmatrix.notation import NumberStyle, decimal
from hatmatrix.notation.alike import Flagged, grouped, table_style
from hatmatrix.plotdata.gaps import INFINITE
from hatmatrix.plotdata.influence_arrays import Measure, Measures, Positions, rule_for
from hatmatrix.regression import Fit, Undefined
from hatmatrix.summary.tabulation import whole_value
from hatmatrix.ui.core.text import tooltip
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.diagnostics.definitions import Definition, definitions
from hatmatrix.ui.widgets.table_model import Index, TableModel

FLAG = "⚑"

_Role = Qt.ItemDataRole
_DISPLAY, _TIP = int(_Role.DisplayRole), int(_Role.ToolTipRole)


class Heading(NamedTuple):
    measure: Measure
    definition: Definition
    below: str
    """The measure's symbol, or for DFBETAS the name of the coefficient."""


class Sorting(NamedTuple):
    measure: Measure
    descending: bool


def _order(measures: Measures, sorting: Sorting | None) -> Positions:
    return measures.order(*sorting) if sorting else np.arange(measures.fit.n)


class InfluenceModel(TableModel):
    """One row for each observation that is used."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.measures: Measures | None = None
        self.headings: list[Heading] = []
        self.sorting: Sorting | None = None
        self._order: Positions = np.arange(0)
        self._texts: dict[tuple[int, int], str] = {}
        self._styles: dict[int, NumberStyle] = {}

    def follow(self, measures: Measures) -> None:
        headings, n = self._headings(measures.fit), measures.fit.n
        if self.sorting and self.sorting.measure not in (heading.measure for heading in headings):
            self.sorting = None
        order = self._workspace.snapshot.result(_order, measures, self.sorting)
        with self.replacing(n, len(headings)):
            self.measures, self.headings, self._order = measures, headings, order
            self._texts, self._styles = {}, {}

    def position(self, row: int) -> int:
        return int(self._order[row])

    def row_of(self, position: int) -> int:
        return int(np.argmax(self._order == position))

    def text(self, row: int, column: int) -> str:
        if (row, column) not in self._texts:
            flag = f"{FLAG} " if self._flagged(row, column) else ""
            self._texts[row, column] = flag + self._written(self._value(row, column), column)
        return self._texts[row, column]

    def whole(self, row: int, column: int) -> str:
        """What is copied."""
        value = self._value(row, column)
        if isinstance(value, Rational):
            return as_copied(value, self._exact(column), self._workspace.style)
        return "undefined" if isinstance(value, Undefined) else as_decimal(float(value))

    def rule(self, column: int) -> str:
        """Such as "above 2p/n = 0.4", or nothing where no rule applies."""
        assert self.measures
        fit, say, heading = self.measures.fit, self._workspace.notation.say, self.headings[column]
        rule = rule_for(heading.measure, fit)
        if rule is None:
            return ""
        sign, _, digits = decimal(rule.cutoff).equated.partition(" ")
        cutoff = f"{sign} ±{digits}" if "±" in heading.definition.rule else f"{sign} {digits}"
        rank = say("{p}") if fit.full_rank else "·rank"
        return say(heading.definition.rule, rank=rank, cutoff=cutoff).replace("(·", "(")

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TIP) or not index.isValid():
            return None
        row, column = index.row(), index.column()
        return self.text(row, column) if role == _DISPLAY else tooltip(self._tip(row, column))

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        across = orientation == Qt.Orientation.Horizontal
        count = len(self.headings if across else self._order)
        if role != _DISPLAY or self.measures is None or not 0 <= section < count:
            return None
        if across:
            heading = self.headings[section]
            return f"{heading.definition.title} {heading.below}".strip()
        return str(self.measures.fit.frame.table_row(self.position(section)) + 1)

    def _headings(self, fit: Fit) -> list[Heading]:
        *singles, (name, dfbetas) = definitions(
            fit.full_rank, fit.is_weighted, bool(fit.ridge)
        ).items()
        say, columns = self._workspace.notation.say, enumerate(fit.design.columns)
        return [
            *(Heading(Measure(key), single, say(single.symbol)) for key, single in singles),
            *(Heading(Measure(name, j), dfbetas, column.name) for j, column in columns),
        ]

    def _value(self, row: int, column: int) -> Rational | float | Undefined:
        assert self.measures
        return self.headings[column].measure.of(self.measures.row(self.position(row)))

    def _flagged(self, row: int, column: int) -> bool:
        assert self.measures
        return bool(self.measures.flags(self.headings[column].measure)[self.position(row)])

    def _exact(self, column: int) -> bool:
        assert self.measures
        fit = self.measures.fit
        is_leverage = self.headings[column].measure.name == "leverage"
        return fit.space.exact if is_leverage else fit.residuals.exact

    def _style(self, column: int) -> NumberStyle:
        """A column is read by comparing, so if some of it has to be decimals, all of it is."""

        def numbers_in(row: int) -> list[Flagged]:
            value = self._value(row, column)
            return [(value, self._exact(column))] if isinstance(value, Rational) else []

        if column not in self._styles:
            self._styles[column] = table_style(len(self._order), numbers_in, self._workspace.style)
        return self._styles[column]

    def _written(self, value: Rational | float | Undefined, column: int) -> str:
        if isinstance(value, Undefined):
            return "undefined"
        if isinstance(value, Rational):
            return grouped(self._style(column).text(value, self._exact(column)))
        numeral = decimal(value)
        return str(numeral) if self._exact(column) or math.isinf(value) else f"≈{numeral.bare}"

    def _tip(self, row: int, column: int) -> str:
        value = self._value(row, column)
        lines = [whole_value(value, self._exact(column))]
        if isinstance(value, float) and math.isinf(value):
            lines.append(f"Infinite: {INFINITE}.")
        if self._flagged(row, column):
            lines.append(f"Flagged {self.rule(column)}.")
        return "\n".join(lines)
