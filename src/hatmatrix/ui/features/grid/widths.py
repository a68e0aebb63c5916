"""The sizes of the grid's rows and columns."""

from typing import TYPE_CHECKING

from qtpy.QtCore import QObject, Qt
from qtpy.QtWidgets import QApplication

from hatmatrix.ui.features.grid.sheet import Field, Kind

if TYPE_CHECKING:
    from hatmatrix.ui.features.grid.view import Grid


class Widths(QObject):
    """Wide enough for the rows in view. They never narrow again, so typing moves nothing."""

    def __init__(self, grid: "Grid") -> None:
        super().__init__(grid)
        self._grid = grid
        self._needed: dict[tuple[Kind, str], int] = {}
        self._dragged: dict[tuple[Kind, str], int] = {}
        self._fitting = False
        grid.verticalScrollBar().valueChanged.connect(self.fit)
        grid.horizontalScrollBar().valueChanged.connect(self.fit)
        grid.column_header.sectionResized.connect(self._keep)

    def forget(self) -> None:
        self._needed.clear()
        self._dragged.clear()

    def fit(self) -> None:
        grid = self._grid
        metrics, sheet = grid.fontMetrics(), grid.sheet
        height = metrics.height() + 9
        if grid.row_header.defaultSectionSize() != height:
            grid.row_header.setMinimumSectionSize(height)
            grid.row_header.setDefaultSectionSize(height)
        top, left = max(0, grid.rowAt(0)), grid.columnAt(0)
        right = grid.columnAt(grid.viewport().width()) % len(sheet.fields)
        rows = range(top, min(sheet.table.row_count, top + grid.viewport().height() // height + 1))
        keys = [(field.kind, field.name) for field in sheet.fields]
        for k, (field, key) in enumerate(zip(sheet.fields, keys, strict=True)):
            # Columns out of view are measured once, and again when they come into view.
            if not left <= k <= right and key in self._needed:
                continue
            cells = [sheet.cell(row, k) for row in rows]
            # Letters are narrower than digits, so "left out" must not pass for the longest.
            texts = ("⚠ " * cell.problem + cell.text[:40] for cell in cells if cell.content)
            longest = max(texts, key=len, default="") + " "
            needed = 9 + max(map(metrics.horizontalAdvance, (longest, field.name, _least(field))))
            self._needed[key] = max(self._needed.get(key, 0), min(needed, 12 * metrics.height()))
        spare = max(0, grid.viewport().width() - sum(self._needed[key] for key in keys))
        extra, was_fitting, self._fitting = min(spare // len(keys), 40), self._fitting, True
        for k, key in enumerate(keys):
            grid.setColumnWidth(k, self._dragged.get(key, self._needed[key] + extra))
        self._fitting = was_fitting

    def _keep(self, column: int, _: int, width: int) -> None:
        if not self._fitting and QApplication.mouseButtons() & Qt.MouseButton.LeftButton:
            field = self._grid.sheet.fields[column]
            self._dragged[field.kind, field.name] = width


def _least(field: Field) -> str:
    if field.kind is Kind.FITTED:
        return "left out"
    return "0" if field.column and not field.column.parts else "0000"
