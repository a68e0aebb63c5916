"""Which tasks the student's own problem is marked on."""

from collections.abc import Callable

from qtpy.QtCore import Qt

from hatmatrix.document.tasks import Task
from hatmatrix.practice import tasks_of
from hatmatrix.practice.skills import task_library
from hatmatrix.practice.working_through import with_tasks
from hatmatrix.ui.answering.feedback import flat_button
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.practise.row_list import RowList


class OwnPartsPane(Pane):
    """The library's tasks, each with a tick."""

    def __init__(
        self, workspace: Workspace, start_blank: Callable[[], None], leave: Callable[[], None]
    ) -> None:
        super().__init__(workspace, "own_parts")
        self.tasks = RowList("Parts to work", self)
        self.tasks.chosen.connect(self._switch)
        self.column.addWidget(self.tasks, 1)
        self.blank_button = flat_button(workspace, self, "Empty the grid", start_blank)
        self.path_button = flat_button(workspace, self, "Back to my path", leave)
        self.add_controls(self.path_button, self.blank_button, None)
        self.setFocusProxy(self.tasks)

    def redraw(self) -> None:
        offered, chosen = self._offered(), {task.name for task in tasks_of(self.workspace.document)}
        self.tasks.show_rows([task.ask for task in offered], self.workspace.theme)
        for row, task in enumerate(offered):
            self.tasks.item(row).setCheckState(
                Qt.CheckState.Checked if task.name in chosen else Qt.CheckState.Unchecked
            )

    def _offered(self) -> list[Task]:
        """With any that the document has of its own."""
        library = self.result(task_library, self.workspace.notation)
        names = {task.name for task in library}
        return [*library, *(t for t in self.workspace.document.tasks if t.name not in names)]

    def _switch(self, row: int) -> None:
        offered = self._offered()
        chosen = {task.name for task in tasks_of(self.workspace.document)} ^ {offered[row].name}
        self.workspace.edit(with_tasks, tuple(task for task in offered if task.name in chosen))
