"""The sizes of the grid's rows and columns."""

from qtpy.QtCore import QObject, Qt
from qtpy.QtWidgets import QApplication, QTableView

from hatmatrix.ui.features.grid.brackets import INSET
from hatmatrix.ui.features.grid.fields import Field, FieldKind
from hatmatrix.ui.features.grid.model import GridModel
from hatmatrix.ui.widgets.sections import in_view


class Widths(QObject):
    """Wide enough for the rows in view. They never narrow again, so typing moves nothing."""

    def __init__(self, grid: QTableView, model: GridModel) -> None:
        super().__init__(grid)
        self._grid, self._model = grid, model
        self._needed: dict[tuple[FieldKind, str], int] = {}
        self._dragged: dict[tuple[FieldKind, str], int] = {}
        self._fitted_for: object = None
        self._fitting = False
        self.total = 0
        """The least width that shows the model and its results whole."""

        grid.verticalScrollBar().valueChanged.connect(self.fit)
        grid.horizontalScrollBar().valueChanged.connect(self.fit)
        grid.horizontalHeader().sectionResized.connect(self._keep)

    def forget(self) -> None:
        self._needed.clear()
        self._dragged.clear()
        self._fitted_for = None

    def fit(self) -> None:
        grid, viewport = self._grid, self._grid.viewport()
        metrics, sheet, room = grid.fontMetrics(), self._model.sheet, viewport.width()
        height = metrics.height() + (14 if sheet.in_brackets else 9)
        if grid.verticalHeader().defaultSectionSize() != height:
            grid.verticalHeader().setMinimumSectionSize(height)
            grid.verticalHeader().setDefaultSectionSize(height)
        rows = in_view(grid.verticalHeader(), viewport.height())
        columns = in_view(grid.horizontalHeader(), room)
        margin = 9 + 2 * INSET if sheet.in_brackets else 9
        keys = [(field.kind, field.name) for field in sheet.fields]
        for k, (field, key) in enumerate(zip(sheet.fields, keys, strict=True)):
            # Columns out of view are measured once, and again when they come into view.
            if k not in columns and key in self._needed:
                continue
            # Letters are narrower than digits, so "left out" must not pass for the longest.
            texts = [cell.shown for cell in sheet.cells(rows, k) if cell.content]
            texts = [max(texts, key=len, default="")[:40] + " "]
            if key not in self._needed:
                texts += ["00"] if sheet.in_brackets else [_least(field)]
                texts += [field.name] if not (sheet.in_brackets or field.is_result) else []
            needed = margin + max(map(metrics.horizontalAdvance, texts))
            self._needed[key] = max(self._needed.get(key, 0), min(needed, 12 * metrics.height()))
        widths = [self._needed[key] for key in keys]
        if self._fitted_for == (widths, sheet.fields, room):
            return
        self._fitted_for = widths, sheet.fields, room
        last = max(k for k, field in enumerate(sheet.fields) if field.is_result)
        self.total = sum(widths[: last + 1])
        # A result has its symbol, so its name is the first thing to go when room is short.
        named = [
            max(width, 9 + metrics.horizontalAdvance(field.name)) if field.is_result else width
            for field, width in zip(sheet.fields, widths, strict=True)
        ]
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
