"""Which tasks the student's own problem is marked on."""

from collections.abc import Callable, Iterator
from functools import partial

from qtpy.QtCore import Qt

from hatmatrix.document.tasks import Task
from hatmatrix.practice import hand_tasks, tasks_of
from hatmatrix.practice.skills import task_library
from hatmatrix.practice.working_through import with_tasks
from hatmatrix.ui.answering.feedback import flat_button
from hatmatrix.ui.core.commands import Command, Entry
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.practise.row_list import RowList
from hatmatrix.ui.widgets.buttons import FlatButton


class OwnPartsPane(Pane):
    """The library's tasks, each with a tick."""

    def __init__(
        self, workspace: Workspace, start_blank: Callable[[], None], leave: Callable[[], None]
    ) -> None:
        super().__init__(workspace, "own_parts")
        self.tick_button = FlatButton(workspace, "Tick", self)
        self.tick_button.offer(self._selections)
        self.add_header_controls(self.tick_button)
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
        chosen = {task.name for task in tasks_of(self.workspace.document)}
        self._tick(chosen ^ {self._offered()[row].name})

    def _selections(self) -> Iterator[Entry]:
        offered, row = self._offered(), self.tasks.currentRow()
        nine = {task.name for task in hand_tasks(self.workspace.notation)}
        yield Command("The nine steps", partial(self._tick, nine))
        alone = partial(self._tick, {offered[row].name})
        yield Command("Only the highlighted part", alone, enabled=partial(bool, row >= 0))
        yield Command("Every part", partial(self._tick, {task.name for task in offered}))

    def _tick(self, names: set[str]) -> None:
        self.workspace.edit(with_tasks, tuple(t for t in self._offered() if t.name in names))
