"""The sizes of the grid's rows and columns."""

from qtpy.QtCore import QObject, Qt
from qtpy.QtWidgets import QApplication, QTableView

from hatmatrix.ui.features.grid.brackets import INSET
from hatmatrix.ui.features.grid.fields import Field, FieldKind
from hatmatrix.ui.features.grid.model import GridModel


class Widths(QObject):
    """Wide enough for the rows in view. They never narrow again, so typing moves nothing."""

    def __init__(self, grid: QTableView, model: GridModel) -> None:
        super().__init__(grid)
        self._grid, self._model = grid, model
        self._needed: dict[tuple[FieldKind, str], int] = {}
        self._dragged: dict[tuple[FieldKind, str], int] = {}
        self._fitting = False
        self.total = 0
        """The least width that shows the model and its results whole."""

        grid.verticalScrollBar().valueChanged.connect(self.fit)
        grid.horizontalScrollBar().valueChanged.connect(self.fit)
        grid.horizontalHeader().sectionResized.connect(self._keep)

    def forget(self) -> None:
        self._needed.clear()
        self._dragged.clear()

    def fit(self) -> None:
        grid = self._grid
        metrics, sheet = grid.fontMetrics(), self._model.sheet
        height = metrics.height() + (14 if sheet.in_brackets else 9)
        if grid.verticalHeader().defaultSectionSize() != height:
            grid.verticalHeader().setMinimumSectionSize(height)
            grid.verticalHeader().setDefaultSectionSize(height)
        top, left = max(0, grid.rowAt(0)), grid.columnAt(0)
        right = grid.columnAt(grid.viewport().width()) % len(sheet.fields)
        rows = range(top, min(sheet.table.row_count, top + grid.viewport().height() // height + 1))
        margin = 9 + 2 * INSET if sheet.in_brackets else 9
        keys = [(field.kind, field.name) for field in sheet.fields]
        for k, (field, key) in enumerate(zip(sheet.fields, keys, strict=True)):
            # Columns out of view are measured once, and again when they come into view.
            if not left <= k <= right and key in self._needed:
                continue
            cells = [sheet.cell(row, k) for row in rows]
            # Letters are narrower than digits, so "left out" must not pass for the longest.
            texts = (cell.shown[:40] for cell in cells if cell.content)
            longest = max(texts, key=len, default="") + " "
            others = ["00"] if sheet.in_brackets else [_least(field)]
            others += [field.name] if not (sheet.in_brackets or field.is_result) else []
            needed = margin + max(map(metrics.horizontalAdvance, (longest, *others)))
            self._needed[key] = max(self._needed.get(key, 0), min(needed, 12 * metrics.height()))
        widths = [self._needed[key] for key in keys]
        last = max(k for k, field in enumerate(sheet.fields) if field.is_result)
        self.total = sum(widths[: last + 1])
        # A result has its symbol, so its name is the first thing to go when room is short.
        named = [
            max(width, 9 + metrics.horizontalAdvance(field.name)) if field.is_result else width
            for field, width in zip(sheet.fields, widths, strict=True)
        ]
        room = grid.viewport().width()
        widths = named if sum(named) <= room and not sheet.in_brackets else widths
        extra = min(max(0, room - sum(widths)) // len(keys), 14 if sheet.in_brackets else 40)
        was_fitting, self._fitting = self._fitting, True
        for k, (key, width) in enumerate(zip(keys, widths, strict=True)):
            grid.setColumnWidth(k, self._dragged.get(key, width + extra))
        self._fitting = was_fitting

    def _keep(self, column: int, _: int, width: int) -> None:
        if not self._fitting and QApplication.mouseButtons() & Qt.MouseButton.LeftButton:
            field = self._model.sheet.fields[column]
            self._dragged[field.kind, field.name] = width


def _least(field: Field) -> str:
    if field.kind is FieldKind.FITTED:
        return "left out"
    return "0" if field.column and not field.column.parts else "0000"
