"""Write the next line: the field under a lesson that is being revealed a step at a time."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from qtpy.QtCore import Signal
from qtpy.QtGui import QFocusEvent
from qtpy.QtWidgets import QWidget

from hatmatrix.algebra import equation
from hatmatrix.algebra.nodes import Words
from hatmatrix.lessons import Step
from hatmatrix.notation import Notation
from hatmatrix.ui.mathview.line_entry import LineEntry
from hatmatrix.ui.mathview.page import Block

if TYPE_CHECKING:
    from hatmatrix.practice.next_line import Challenge


class NextLine(LineEntry):
    changed = Signal()
    passed = Signal()
    """The next step has been written rightly, or the student has asked to see it."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__("The next line", parent)
        self._step: Step | None = None
        self._number = 0
        self._challenge: Challenge | None = None
        self._notation = Notation()
        self._praised = 0
        """The number of the step that has just been written rightly."""
        self.textEdited.connect(self._type)
        self.returnPressed.connect(self._submit)

    def ask_for(self, steps: Sequence[Step], index: int, notation: Notation) -> None:
        from hatmatrix.practice.next_line import challenge

        step, self._notation = steps[index] if index < len(steps) else None, notation
        if step is self._step:
            return
        old = self._number, self._challenge and self._challenge.lines
        self._step, self._number = step, index + 1
        self._challenge = challenge(steps, index) if step else None
        if old != (self._number, self._challenge and self._challenge.lines):
            self.clear()
        self.setReadOnly(self._challenge is None)
        if self._challenge:
            self.setPlaceholderText("Write the next line yourself, or press Enter to see it")
        elif step:
            self.setPlaceholderText("The next step is not one to type. Enter shows it.")
        else:
            self.setPlaceholderText("That was the last step.")

    def prompt(self) -> Iterator[Block]:
        """What goes under the steps that are showing."""
        if self._praised and self._praised == self._number - 1:
            yield Block("praise", prose=("✓ Your line agrees in every trial.",), indented=True)
        if self._step and self._challenge and (self.hasFocus() or self.text()):
            yield Block("task", (), self._step.reason, self._step.heading, self._number)
            blank = [equation(self._challenge.start, Words("?"))]
            blocks = list(self.blocks(self._challenge.preview, self._notation))
            if not blocks or blocks[0].key != "preview":
                yield Block("preview", blank, indented=True)
            yield from blocks

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.changed.emit()

    def _type(self) -> None:
        self._praised = 0
        self.changed.emit()

    def _submit(self) -> None:
        self._praised = 0
        if self._challenge and self.text().strip():
            self.judgement = self._challenge.judge(self.text(), self._notation)
            if self.judgement.verdict != "true":
                self.changed.emit()
                return
            self._praised = self._number
        self.passed.emit()
