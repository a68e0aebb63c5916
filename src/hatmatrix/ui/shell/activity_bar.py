"""The row under the menus: the activities, and the few controls that all of them use."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from qtpy.QtCore import QRectF, Qt, Signal
from qtpy.QtGui import QPainter, QPaintEvent, QResizeEvent
from qtpy.QtWidgets import QButtonGroup, QHBoxLayout, QSizePolicy, QWidget

from hatmatrix.ui.core.keys import spelled
from hatmatrix.ui.core.theme import faded
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.filing import Filing
from hatmatrix.ui.shell.courses import COURSE_TITLES, Courses
from hatmatrix.ui.shell.viewing import ACTIVITY_KEYS, Viewing
from hatmatrix.ui.widgets.buttons import ButtonLook, FlatButton

_Choice = TypeVar("_Choice")


class Segments(QWidget, Generic[_Choice]):
    """A row of alternatives in one frame."""

    chosen = Signal(object)

    def __init__(
        self, workspace: Workspace, name: str, titles: Mapping[_Choice, str], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setAccessibleName(name)
        self._workspace = workspace
        self._group = QButtonGroup(self)
        self.buttons: dict[_Choice, FlatButton] = {}
        row = QHBoxLayout(self)
        row.setContentsMargins(2, 2, 2, 2)
        row.setSpacing(0)
        for choice, title in titles.items():
            button = self.buttons[choice] = FlatButton(workspace, title, self, ButtonLook.SEGMENT)
            button.setCheckable(True)
            button.setAccessibleName(f"{name}: {title}")
            button.clicked.connect(self._choose)
            self._group.addButton(button)
            row.addWidget(button)

    def mark(self, choice: _Choice) -> None:
        self.buttons[choice].setChecked(True)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(faded(self._workspace.theme.rule))
            painter.setBrush(faded(self._workspace.theme.paper))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)

    def _choose(self) -> None:
        self.chosen.emit(next(key for key, button in self.buttons.items() if button.isChecked()))


class ActivityBar(QWidget):
    """Controls that do not fit are left out, the least needed first. The menus have them all."""

    def __init__(
        self,
        workspace: Workspace,
        filing: Filing,
        viewing: Viewing,
        courses: Courses,
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self._workspace = workspace
        titles = {activity: activity.value.capitalize() for activity in Activity}
        self.activities = Segments(workspace, "Activity", titles, self)
        self.activities.chosen.connect(viewing.turn_to)
        for activity, button in self.activities.buttons.items():
            button.setToolTip(spelled(ACTIVITY_KEYS[activity]))
        self.courses = Segments(workspace, "Course", COURSE_TITLES, self)
        self.courses.chosen.connect(courses.choose)
        self.numbers = Segments(workspace, "Numbers", {False: "½", True: "0.5"}, self)
        self.numbers.setToolTip(spelled("Fractions or decimals (Ctrl+D)"))
        self.numbers.chosen.connect(self._choose_numbers)
        self.new_button, self.examples_button, self.present_button = (
            FlatButton(workspace, text, self) for text in ("New", "Examples", "Present")
        )
        self.new_button.clicked.connect(filing.new)
        self.examples_button.offer(filing.example_commands)
        self.present_button.clicked.connect(viewing.present)
        self._row = row = QHBoxLayout(self)
        row.setContentsMargins(0, 2, 0, 4)
        row.setSpacing(6)
        row.addWidget(self.activities)
        row.addStretch()
        for control in (
            *(self.new_button, self.examples_button),
            *(self.courses, self.numbers, self.present_button),
        ):
            row.addWidget(control, 0, Qt.AlignmentFlag.AlignVCenter)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        workspace.changed.connect(self._follow)
        self._follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_what_fits()

    def _show_what_fits(self) -> None:
        room = self.width() - self.activities.sizeHint().width()
        for control in (
            *(self.examples_button, self.courses),
            *(self.new_button, self.present_button, self.numbers),
        ):
            needed = control.sizeHint().width() + self._row.spacing()
            control.setVisible(needed <= room)
            room -= needed if needed <= room else 0

    def _follow(self) -> None:
        for activity, button in self.activities.buttons.items():
            if button.isHidden() == activity.suits(self._workspace.document):
                button.setVisible(button.isHidden())
                if self.isVisible():
                    self._show_what_fits()
        self.activities.mark(self._workspace.view.activity)
        self.courses.mark(self._workspace.notation.course)
        self.numbers.mark(self._workspace.view.decimals)

    def _choose_numbers(self, decimals: bool) -> None:
        self._workspace.set_view(decimals=decimals)
