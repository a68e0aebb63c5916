"""The choices that a report and a set of worksheets need."""

import secrets
from collections.abc import Callable
from functools import partial

from qtpy.QtCore import Qt
from qtpy.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QScrollArea,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from hatmatrix.lessons import Lesson, lessons_of
from hatmatrix.notation import Course, Notation
from hatmatrix.practice import Problem, generate, generate_skill, kind_titles, path_of
from hatmatrix.practice.problem import LARGEST_SEED
from hatmatrix.regression import Fit
from hatmatrix.ui.core.pane import plain_label
from hatmatrix.ui.core.text import legible, tooltip
from hatmatrix.ui.widgets.paper import PaperBox

_LARGEST_CLASS = 500


class _PaperDialog(QDialog):
    def __init__(self, title: str, purpose: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setMinimumWidth(420)
        self.form = QFormLayout(self)
        self.form.addRow(plain_label(self, purpose, wrap=True))

    def finish(self, action: str) -> None:
        self.paper = PaperBox(self)
        self.form.addRow("&Paper", self.paper)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        buttons.addButton(action, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.form.addRow(buttons)


class ReportDialog(_PaperDialog):
    def __init__(
        self, title: str, fit: Fit, course: Course, on_show: Lesson, parent: QWidget
    ) -> None:
        super().__init__(title, "The data, the results and the lessons that you tick.", parent)
        self.boxes: dict[str, QCheckBox] = {}
        choices, scroller = QWidget(self), QScrollArea(self)
        column = QVBoxLayout(choices)
        self._lessons = lessons_of(course)
        for lesson in self._lessons:
            obstacle = lesson.obstacle(fit)
            label = f"{lesson.title} (does not apply)" if obstacle else lesson.title
            box = self.boxes[lesson.name] = QCheckBox(label)
            box.setEnabled(not obstacle)
            box.setChecked(lesson.name == on_show.name and not obstacle)
            box.setToolTip(tooltip(obstacle.reason if obstacle else ""))
            column.addWidget(box)
        scroller.setWidget(choices)
        scroller.setMinimumWidth(choices.width() + 2 * self.fontMetrics().height())
        scroller.ensureWidgetVisible(self.boxes[on_show.name])
        self.form.addRow("Lessons", scroller)
        self.finish("Export…")

    @property
    def chosen_lessons(self) -> list[Lesson]:
        return [lesson for lesson in self._lessons if self.boxes[lesson.name].isChecked()]


class WorksheetDialog(_PaperDialog):
    def __init__(self, notation: Notation, parent: QWidget) -> None:
        purpose = (
            "A different problem for each student: sheets to print, a worked key, and documents "
            "to work in."
        )
        super().__init__("Make worksheets", purpose, parent)
        self.kind = QComboBox(self)
        for name, title in kind_titles(notation).items():
            self.kind.addItem(title, name)
        self._notation, self._first_skill = notation, self.kind.count()
        self.kind.insertSeparator(self._first_skill)
        for skill in path_of(notation.course):
            self.kind.addItem(legible(skill.title.say(notation)), skill.name)
        self.count, self.seed = QSpinBox(self), QSpinBox(self)
        self.count.setRange(1, _LARGEST_CLASS)
        self.count.setValue(30)
        self.seed.setRange(0, LARGEST_SEED)
        self.seed.setValue(secrets.randbelow(10_000))
        self.seed.setToolTip("The same seed gives the same set again")
        self.form.addRow("&Kind", self.kind)
        self.form.addRow("&How many", self.count)
        self.form.addRow("&Seed", self.seed)
        self.finish("Choose a folder…")

    @property
    def problems(self) -> Callable[[], list[Problem]]:
        """What makes those that were chosen: of a kind, or for a skill."""
        make = generate if self.kind.currentIndex() < self._first_skill else generate_skill
        choices = self.kind.currentData(), self.seed.value(), self.count.value()
        return partial(make, *choices, self._notation)
