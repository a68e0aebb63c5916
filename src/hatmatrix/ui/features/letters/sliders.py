"""Each symbol's present value: a slider, a box to type it in, and a button to remove it."""

from dataclasses import replace
from typing import NamedTuple

from flint import fmpq
from qtpy.QtCore import Qt
from qtpy.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QScrollArea,
    QSlider,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from hatmatrix.algebra.symbolic import MOST_LETTERS
from hatmatrix.document import Document
from hatmatrix.errors import UserError
from hatmatrix.notation import plain_text
from hatmatrix.regression import Snapshot
from hatmatrix.syntax import Value, read_number
from hatmatrix.ui.core.pane import Pane, plain_label
from hatmatrix.ui.core.text import tooltip
from hatmatrix.ui.core.workspace import Workspace

_SLIDERS_IN_VIEW = 3
_ROWS_SEARCHED = 200
_REACH = 10
"""How many times the spread of its column a slider goes each way: enough for leverage near 1."""


class Track(NamedTuple):
    """Notch k of a slider stands for (first + k)·step."""

    step: fmpq
    first: int
    notches: int

    def value(self, notch: int) -> fmpq:
        return (self.first + notch) * self.step

    def notch(self, value: fmpq) -> int:
        return int((value / self.step + fmpq(1, 2)).floor()) - self.first


def track_for(snapshot: Snapshot, name: str, present: fmpq) -> Track:
    """Tidy steps about the plain numbers beside the symbol, reaching its present value too."""
    others = _neighbours(snapshot, name) or [fmpq(0)]
    reach = _REACH * ((max(others) - min(others)) or fmpq(1))
    middle = (max(others) + min(others)) / 2
    low, high = min(middle - reach, present), max(middle + reach, present)
    step = fmpq(1)
    while (high - low) / step > 1000:
        step *= 10
    while (high - low) / step <= 100:
        step /= 10
    first = int((low / step).floor())
    return Track(step, first, int((high / step).ceil()) - first)


def _neighbours(snapshot: Snapshot, name: str) -> list[fmpq]:
    table, symbols = snapshot.document.table, snapshot.document.symbols
    for title, column in (
        zip(table.names, table.blocks[0].columns, strict=True) if table.blocks else ()
    ):
        cells = column[:_ROWS_SEARCHED]
        if name in map(str.strip, cells):
            run = snapshot.columns.numbers(title)[0]
            plain = (run[i] for i, cell in enumerate(cells) if not any(s in cell for s in symbols))
            return [reading.number for reading in plain if isinstance(reading, Value)]
    return []


def with_value(document: Document, name: str, text: str) -> Document:
    """Raises UserError if the text is not a number."""
    read_number(text)
    return replace(document, symbols={**document.symbols, name: text.strip()})


def without_symbol(document: Document, name: str) -> Document:
    if name in document.model.symbols:
        raise UserError(f"The formula uses {name}. Take it out of the formula first.")
    return replace(document, symbols={k: v for k, v in document.symbols.items() if k != name})


class SymbolRow(QWidget):
    """One symbol's controls."""

    def __init__(self, workspace: Workspace, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.name = name
        self._track = Track(fmpq(1), 0, 0)
        self._sliding = False
        self.box = QLineEdit(self)
        self.box.setAccessibleName(f"Value of {name}")
        self.box.setMaximumWidth(90)
        self.box.editingFinished.connect(self._type)
        self.slider = QSlider(Qt.Orientation.Horizontal, self)
        self.slider.setAccessibleName(f"Slide {name}")
        self.slider.valueChanged.connect(self._slide)
        self.slider.sliderReleased.connect(self._let_go)
        self.remove_button = QToolButton(self)
        self.remove_button.setText("Remove")
        self.remove_button.setToolTip(
            tooltip(f"Stop treating {name} as a symbol. Its cells keep their text.")
        )
        self.remove_button.clicked.connect(self._remove)
        label = plain_label(self, f"{name} =")
        label.setMinimumWidth(36)
        label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        row = QHBoxLayout(self)
        row.setContentsMargins(6, 2, 6, 2)
        for control in (label, self.box, self.slider, self.remove_button):
            row.addWidget(control)

    def redraw(self) -> None:
        text = self._workspace.document.symbols[self.name]
        if not (self.box.hasFocus() and self.box.isModified()):
            self.box.setText(text)
            self.box.setCursorPosition(0)
        if self._sliding or self.slider.isSliderDown():
            return
        present = read_number(text).number
        self._track = track_for(self._workspace.snapshot, self.name, present)
        self.slider.blockSignals(True)
        self.slider.setRange(0, self._track.notches)
        self.slider.setValue(self._track.notch(present))
        self.slider.blockSignals(False)

    def _slide(self, notch: int) -> None:
        """While the handle is held this only previews, so that a whole slide is one undo."""
        workspace, self._sliding = self._workspace, True
        change = workspace.preview if self.slider.isSliderDown() else workspace.edit
        change(with_value, self.name, plain_text(self._track.value(notch)))
        self._sliding = False

    def _let_go(self) -> None:
        self._sliding = True
        self._workspace.edit(with_value, self.name, self._workspace.document.symbols[self.name])
        self._sliding = False

    def _type(self) -> None:
        if self.box.isModified() and self.name in self._workspace.document.symbols:
            self.box.setModified(False)
            self._workspace.edit(with_value, self.name, self.box.text())
            self.redraw()

    def _remove(self) -> None:
        self._workspace.edit(without_symbol, self.name)


class SlidersPane(Pane):
    """A row for each symbol."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "sliders")
        self.rows: list[SymbolRow] = []
        self._sliders = QScrollArea(self)
        self._sliders.setAccessibleName("The letters’ values")
        self._sliders.setWidgetResizable(True)
        self._sliders.setFrameShape(QFrame.Shape.NoFrame)
        self._sliders.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._panel = QWidget(self._sliders)
        self._stack = QVBoxLayout(self._panel)
        self._stack.setContentsMargins(0, 2, 0, 2)
        self._stack.setSpacing(0)
        self._sliders.setWidget(self._panel)
        self.column.addWidget(self._sliders)

    def redraw(self) -> None:
        names = list(self.workspace.document.symbols)[:MOST_LETTERS]
        if names != [row.name for row in self.rows]:
            for row in self.rows:
                row.hide()
                row.deleteLater()
            self.rows = [SymbolRow(self.workspace, name, self._panel) for name in names]
            for row in self.rows:
                self._stack.addWidget(row)
        for row in self.rows:
            row.redraw()
        heights = [row.sizeHint().height() for row in self.rows[:_SLIDERS_IN_VIEW]]
        self._sliders.setFixedHeight(sum(heights) + 4)
