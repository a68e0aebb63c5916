"""The list of tasks to tick."""

from qtpy.QtCore import Qt
from qtpy.QtGui import QMouseEvent
from qtpy.QtWidgets import QFrame, QListWidget, QListWidgetItem

from hatmatrix.document import setting
from hatmatrix.document.tasks import Task
from hatmatrix.homework.drafts import DraftData, tasks_to_tick
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.text import legible, tooltip
from hatmatrix.ui.core.workspace import Workspace

_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class _TickList(QListWidget):
    """A list in which a click anywhere on a line ticks it."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Qt makes a line current when its words are pressed, but not when its box is."""
        super().mousePressEvent(event)
        self.setCurrentIndex(self.indexAt(event.position().toPoint()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        item = self.itemAt(event.position().toPoint())
        if item and event.button() == Qt.MouseButton.LeftButton and item is self.currentItem():
            item.setCheckState(_UNCHECKED if item.checkState() == _CHECKED else _CHECKED)


class LibraryPane(Pane):
    """Every task that can be asked about the problem on show, with those that are asked ticked."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "parts_to_tick")
        self._tasks: tuple[Task, ...] = ()
        self.list = _TickList(self)
        self.list.setAccessibleName("Parts to ask for. Space ticks one")
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.setWordWrap(True)
        self.list.setSpacing(1)
        self.list.itemChanged.connect(self._tick)
        self.column.addWidget(self.list, 1)
        self.setFocusProxy(self.list)

    def redraw(self) -> None:
        document = self.workspace.document
        tasks = self.result(tasks_to_tick, DraftData.of(self.workspace.snapshot))
        self.list.blockSignals(True)
        if tasks != self._tasks:
            self._tasks = tasks
            self.list.clear()
            for task in tasks:
                QListWidgetItem(legible(task.ask), self.list).setToolTip(tooltip(task.answer))
        asked = {task.name for task in document.tasks}
        for row, task in enumerate(tasks):
            self.list.item(row).setCheckState(_CHECKED if task.name in asked else _UNCHECKED)
        self.list.blockSignals(False)

    def _tick(self, item: QListWidgetItem) -> None:
        task, is_ticked = self._tasks[self.list.row(item)], item.checkState() == _CHECKED
        self.workspace.finish_typing()
        if is_ticked:
            self.workspace.edit(setting.tick_task, task, self._tasks)
        else:
            self.workspace.edit(setting.remove_task, task.name)
