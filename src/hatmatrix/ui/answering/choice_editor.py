"""The editor for a choice, which plays out the edit that was predicted."""

from collections.abc import Sequence
from functools import partial

from qtpy.QtCore import QEvent, QObject, Qt
from qtpy.QtGui import QKeyEvent
from qtpy.QtWidgets import QButtonGroup, QGridLayout, QLabel, QRadioButton, QWidget

from hatmatrix.practice.forms.choice import answer_for, chosen, played
from hatmatrix.ui.answering.editor import AnswerEditor, ProblemPart
from hatmatrix.ui.answering.feedback import Remark
from hatmatrix.ui.answering.picture_link import PictureLink
from hatmatrix.ui.core.pane import plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.mathview.block import Block

_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class ChoiceEditor(AnswerEditor):
    """A round button beside each sentence, which wraps."""

    def __init__(self, workspace: Workspace, picture: PictureLink, parent: QWidget) -> None:
        super().__init__(workspace, picture, parent)
        self._part: ProblemPart | None = None
        self.options: list[QRadioButton] = []
        self.labels: list[QLabel] = []
        self._group = QButtonGroup(self)
        self._group.setExclusive(False)
        self._group.idClicked.connect(self._choose)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 2, 0, 2)
        self._grid.setColumnStretch(1, 1)

    def show_part(self, part: ProblemPart) -> None:
        self._part, choices = part, part.task.choices
        while len(self.options) < len(choices):
            self._add_option()
        for place, (option, label) in enumerate(zip(self.options, self.labels, strict=True)):
            text = choices[place].text if place < len(choices) else ""
            label.setText(text)
            option.setAccessibleName(text)
            option.setChecked(place == chosen(part.task, part.answer))
            for widget in (option, label):
                widget.setVisible(place < len(choices))

    def demonstrate(self, part: ProblemPart) -> None:
        if part.task.edit and self.picture.document is None:
            self.picture.play(partial(played, part.exercise, part.task))

    def enter(self) -> None:
        if self.options:
            next((each for each in self.options if each.isChecked()), self.options[0]).setFocus()

    def submit(self) -> None:
        assert self._part
        part = self._part
        if not any(option.isChecked() for option in self.options):
            self.remarked.emit(Remark("Choose one first."))
            return
        self.submitted.emit()
        if part.task.edit and part.helps:
            self.picture.play(partial(played, part.exercise, part.task))

    def prompt(self, part: ProblemPart) -> str:
        watch = " Then watch the picture." if part.task.edit and part.helps else ""
        return f"Click one, or use ↑, ↓ or its number, and press Enter.{watch}"

    @classmethod
    def summary(cls, part: ProblemPart) -> Sequence[Block]:
        place = chosen(part.task, part.answer)
        return [] if place is None else [Block("answer", prose=(part.task.choices[place].text,))]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, QLabel) and event.type() == QEvent.Type.MouseButtonRelease:
            self._choose(self.labels.index(watched))
            return True
        is_key = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        return isinstance(event, QKeyEvent) and is_key and self._press(event)

    def _press(self, event: QKeyEvent) -> bool:
        assert self._part
        count, place = len(self._part.task.choices), chosen(self._part.task, self._part.answer)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submit()
        elif step := _STEPS.get(event.key()):
            self._choose((min(step, 0) if place is None else place + step) % count)
        elif event.text() in [str(k + 1) for k in range(count)]:
            self._choose(int(event.text()) - 1)
        else:
            return False
        return True

    def _add_option(self) -> None:
        place = len(self.options)
        option, label = QRadioButton(f"{place + 1}.", self), plain_label(self, wrap=True)
        self._group.addButton(option, place)
        self._grid.addWidget(option, place, 0, Qt.AlignmentFlag.AlignTop)
        self._grid.addWidget(label, place, 1)
        for widget in (option, label):
            widget.installEventFilter(self)
        self.options.append(option)
        self.labels.append(label)

    def _choose(self, place: int) -> None:
        for k, option in enumerate(self.options):
            option.setChecked(k == place)
        self.options[place].setFocus()
        self.edited.emit(answer_for(place))
