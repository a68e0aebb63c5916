"""The formula line, the grid, and the line under it that explains any marked cell."""

from collections.abc import Callable
from functools import partial

from qtpy.QtCore import QPoint, Qt
from qtpy.QtGui import QColor, QPalette, QResizeEvent
from qtpy.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QPushButton,
    QToolButton,
    QWidget,
)

from hatmatrix.document import edits, letters
from hatmatrix.document.systems import is_system
from hatmatrix.errors import quoted
from hatmatrix.notation import listed, with_column_subscripts
from hatmatrix.regression import CellProblem
from hatmatrix.regression.left_out import Cause
from hatmatrix.ui.core.commands import Command, MenuBar, MenuName, pop_up
from hatmatrix.ui.core.pane import Pane, plain_label
from hatmatrix.ui.core.text import tooltip
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.grid.clipboard import Clipboard
from hatmatrix.ui.features.grid.editing import Editing
from hatmatrix.ui.features.grid.formula_line import FormulaLine
from hatmatrix.ui.features.grid.modelling import Modelling
from hatmatrix.ui.features.grid.system_size import SystemSize
from hatmatrix.ui.features.grid.view import Grid
from hatmatrix.ui.importing.importer import Put

_HOW_TO_TYPE_A_SYSTEM = (
    "Type each entry and press Tab, or paste. Type on a + to make {X} larger."
    " {y} may be left empty."
)


class DataPane(Pane):
    """Where the data and the model are typed."""

    def __init__(
        self, workspace: Workspace, clipboard: Callable[[Put], None], parent: QWidget
    ) -> None:
        super().__init__(workspace, "data_pane", parent)
        self.formula = FormulaLine(workspace, self)
        self.formula.read.connect(self._explain)
        self.size_boxes = SystemSize(workspace, self)
        self.intercept = QCheckBox("Intercept", self)
        self.intercept.setToolTip("Put a column of ones in front of the others")
        self.intercept.clicked.connect(self._switch_intercept)
        self._add = add = QToolButton(self)
        add.setText("+")
        add.setToolTip("Add a column")
        add.setAccessibleName("Add a column")
        self.header.addWidget(self.formula, 100)
        self.add_header_controls(self.intercept, add, self.size_boxes)

        self.grid = Grid(workspace, self)
        self.editing = Editing(workspace, self.grid)
        self.clipboard = Clipboard(workspace, self.grid, clipboard)
        self._modelling = Modelling(workspace, self.grid)
        add.clicked.connect(self.editing.add_predictor)
        for widget in (self.grid, self.grid.column_header, self.grid.row_header):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            widget.customContextMenuRequested.connect(self._context_menu)
        self.column.addWidget(self.grid, 1)
        self.setFocusProxy(self.grid)
        workspace.typing_interrupted.connect(self.grid.finish_editing)

        self.message = plain_label(self, wrap=True)
        self.message.setObjectName("message")
        self.symbol_button = QPushButton(self)
        self.symbol_button.clicked.connect(self._make_symbols)
        self._message_bar = self.add_controls(self.message, self.symbol_button)
        self.formula.left.connect(self.grid.setFocus)
        self.grid.selectionModel().currentChanged.connect(self._explain)
        self.redraw()

    def add_commands(self, menu_bar: MenuBar, bring_forward: Callable[[], object]) -> None:
        editing, workspace = self.editing, self.workspace
        for section in (
            editing.history_commands,
            self.clipboard.commands,
            editing.row_commands,
            editing.column_commands,
        ):
            menu_bar.add(MenuName.EDIT, *section())
        menu_bar.add(
            MenuName.MODEL,
            Command(
                lambda: (
                    "Use a table and a formula" if workspace.in_brackets else "Edit the formula"
                ),
                partial(self._focus_formula, bring_forward),
                shortcut="Ctrl+L",
            ),
            Command(
                lambda: workspace.notation.either("Intercept", "A column of ones"),
                self._switch_intercept,
                checked=lambda: workspace.document.model.intercept,
                applies=lambda: not workspace.in_brackets,
            ),
            Command(
                "Back to matrices",
                partial(workspace.set_view, wants_formula=False),
                applies=lambda: workspace.view.wants_formula and is_system(workspace.document),
            ),
            None,
            *self._modelling.commands(),
        )

    def refresh(self) -> None:
        # The grid's model answers for the data even while it is hidden, so it never waits.
        self.redraw()
        self.is_behind = False
        self.refreshed.emit()

    def redraw(self) -> None:
        self.grid.follow()
        self.formula.follow()
        workspace, either = self.workspace, self.workspace.notation.either
        if workspace.in_brackets:
            self.size_boxes.follow()
        self.size_boxes.setVisible(workspace.in_brackets)
        for control in (self.formula, self.intercept, self._add):
            control.setVisible(not workspace.in_brackets)
        self.intercept.setText(either("Intercept", "Ones"))
        self.intercept.setChecked(workspace.document.model.intercept)
        self._explain()

    def needed_width(self) -> int:
        return self.grid.needed_width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._explain()

    def _focus_formula(self, bring_forward: Callable[[], object]) -> None:
        bring_forward()
        self.workspace.set_view(wants_formula=True)
        self.formula.setFocus()
        self.formula.selectAll()

    def _switch_intercept(self) -> None:
        self.workspace.edit(edits.switch_intercept, not self.workspace.document.model.intercept)

    def _explain(self) -> None:
        problem, theme = self._problem(), self.workspace.theme
        index = self.grid.currentIndex()
        text = problem or self._guidance(max(0, index.row()))
        note = self.workspace.document.note
        self.message.setToolTip(tooltip(note) if note and not text else "")
        text = text or self._note()
        self.message.setText(text if len(text) < 260 else f"{text[:250]}…")
        if text:
            palette, colour = (
                QPalette(self.message.palette()),
                theme.error if problem else theme.muted,
            )
            palette.setColor(QPalette.ColorRole.WindowText, QColor(colour))
            if palette != self.message.palette():
                self.message.setPalette(palette)
        names = list(self._offered_symbols()) if problem else []
        self.symbol_button.setVisible(bool(names))
        if names:
            what = "a symbol" if len(names) == 1 else "symbols"
            self.symbol_button.setText(
                f"Make {listed(names, 2) if len(names) < 3 else 'them'} {what}"
            )
        self._message_bar.setVisible(bool(text))

    def _note(self) -> str:
        """The document's. Where the rows need the room, it is cut to two lines."""
        view, document, metrics = self.workspace.view, self.workspace.document, self.fontMetrics()
        is_hidden = view.concealed or view.presenting or self.height() < 220 * view.theme.zoom
        if is_hidden or not document.note:
            return ""
        rows = (document.table.row_count + 4) * self.grid.row_header.defaultSectionSize()
        lines = max(2, (self.height() - rows) // metrics.lineSpacing())
        room = int((lines - 0.3) * (self.width() - 12))
        return metrics.elidedText(document.note, Qt.TextElideMode.ElideRight, room)

    def _guidance(self, row: int) -> str:
        """About the current row, or about how to go on typing."""
        workspace, left_out = self.workspace, self.grid.sheet.left_out(row)
        if left_out and left_out.cause is not Cause.BLANK:
            return self.grid.sheet.why_left_out(row)
        if workspace.fit is None and workspace.in_brackets:
            return workspace.notation.say(_HOW_TO_TYPE_A_SYSTEM)
        return (
            "Type a number, then Tab or Enter to move on." if left_out and not workspace.fit else ""
        )

    def _problem(self) -> str:
        if error := self.formula.error:
            before, after = error.text[: error.position][-24:], error.text[error.position :][:24]
            return f"{before}▶{after}\n{error.reason}"
        snapshot = self.grid.sheet.snapshot
        if self.grid.sheet.is_behind:
            return ""
        if snapshot.design is None:
            return snapshot.obstacle
        cell = self._marked_cell()
        if cell and snapshot.columns.holds_algebra(cell.column) and self._offered_symbols():
            return f"The letters in column {quoted(cell.column)} have no values yet."
        if cell and self.workspace.in_brackets:
            return f"Entry {cell.row + 1} of {with_column_subscripts(cell.column)}: {cell.reason}"
        return str(cell or "")

    def _marked_cell(self) -> CellProblem | None:
        """The current cell if it is marked, and otherwise the first that the model trips over."""
        snapshot, row, field = (
            self.grid.sheet.snapshot,
            self.grid.currentIndex().row(),
            self.grid.field,
        )
        typed = field.index is not None and 0 <= row < snapshot.document.table.row_count
        if typed and (reason := snapshot.cell_problem(row, field.name)):
            return CellProblem(row, field.name, reason)
        return next(snapshot.design.problems(), None) if snapshot.design else None

    def _offered_symbols(self) -> dict[str, str]:
        """Those that would mend the formula being typed, or else the marked cell."""
        if self.formula.error:
            return letters.offered_in_formula(self.workspace.document, self.formula.text())
        cell, document = self._marked_cell(), self.grid.sheet.snapshot.document
        return letters.offered(document, cell.row, cell.column) if cell else {}

    def _make_symbols(self) -> None:
        formula = self.formula.text() if self.formula.error else ""
        self.workspace.edit(letters.add_symbols, self._offered_symbols(), formula)
        self.grid.setFocus()

    def _context_menu(self, point: QPoint) -> None:
        grid, editing, source = self.grid, self.editing, self.sender()
        if source is grid.column_header:
            grid.point_at_column(grid.column_header.logicalIndexAt(point))
            entries = [*self._modelling.commands(), None, *editing.column_commands()]
        elif source is grid.row_header:
            grid.point_at_row(grid.row_header.logicalIndexAt(point))
            entries = editing.row_commands()
        else:
            entries = [*self.clipboard.commands(), None, *editing.row_commands(), None]
            entries += [*editing.column_commands(), None, *self._modelling.commands()]
        assert isinstance(source, QAbstractItemView)
        pop_up(self, source.viewport().mapToGlobal(point), entries)
