"""The numbered tasks of a problem, each with its verdict."""

from collections.abc import Mapping

from qtpy.QtCore import QSize, Qt
from qtpy.QtGui import QColor, QPalette
from qtpy.QtWidgets import QFrame, QListWidget, QWidget

from hatmatrix.notation import Notation
from hatmatrix.practice import TASKS, AnswerMark
from hatmatrix.ui.core.text import legible
from hatmatrix.ui.core.theme import Theme, faded
from hatmatrix.ui.features.tutoring.feedback import SIGNS, colour_of, shown_verdict


class TaskList(QListWidget):
    """A narrow list, in which the current row is the task being worked on."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Step of the calculation")
        self.setToolTip("Page Up and Page Down move between the steps")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.addItems(list(TASKS))
        self.setCurrentRow(0)

    def show_marks(self, marks: Mapping[str, AnswerMark], notation: Notation, theme: Theme) -> None:
        metrics, palette = self.fontMetrics(), self.palette()
        current = shown_verdict(found) if (found := marks.get(self.current_name)) else None
        palette.setColor(QPalette.ColorRole.Base, QColor(theme.paper))
        palette.setColor(QPalette.ColorRole.Highlight, faded(theme.X, 0.16))
        palette.setColor(QPalette.ColorRole.HighlightedText, QColor(colour_of(current, theme)))
        self.setPalette(palette)
        self.setFixedWidth(metrics.horizontalAdvance("9   (XᵀX)⁻¹  ✓") + metrics.height())
        for row, task in enumerate(TASKS.values()):
            verdict = shown_verdict(marks[task.name]) if task.name in marks else None
            item = self.item(row)
            text = f"{row + 1}   {task.label.say(notation)}  {SIGNS[verdict]}"
            item.setText(legible(text.strip()))
            item.setForeground(QColor(colour_of(verdict, theme)))
            item.setSizeHint(QSize(0, metrics.height() + 10))

    @property
    def current_name(self) -> str:
        return list(TASKS)[self.currentRow()]

    def select(self, name: str) -> None:
        """Without a signal, since the caller knows."""
        was_blocked = self.blockSignals(True)
        self.setCurrentRow(list(TASKS).index(name))
        self.blockSignals(was_blocked)
