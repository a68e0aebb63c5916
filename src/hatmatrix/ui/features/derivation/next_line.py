"""Write the next line: the field under a lesson that is being revealed a step at a time."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from qtpy.QtCore import Signal
from qtpy.QtGui import QFocusEvent
from qtpy.QtWidgets import QWidget

from hatmatrix.language import Scope, Statement
from hatmatrix.lessons import Step
from hatmatrix.typeset import Context
from hatmatrix.ui.core.theme import Theme
from hatmatrix.ui.mathview.block import Block
from hatmatrix.ui.mathview.line_field import ChainField
from hatmatrix.ui.mathview.verdict_blocks import verdict_blocks

if TYPE_CHECKING:
    from hatmatrix.proofs.next_line import Challenge, LineReply


class NextLine(ChainField):
    """A field that judges what is typed against the step that comes next."""

    changed = Signal()
    passed = Signal()
    """The next step has been written rightly, or the student has asked to see it."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__("The next line", parent)
        self._step: Step | None = None
        self._number = 0
        self._challenge: Challenge | None = None
        self._reply: LineReply | None = None
        self._praised = 0
        """The number of the step that has just been written rightly."""
        self.textEdited.connect(self._type)
        self.submitted.connect(self._submit)

    def ask_for(self, steps: Sequence[Step], index: int, context: Context) -> None:
        from hatmatrix.proofs.next_line import challenge

        step = steps[index] if index < len(steps) else None
        if step is self._step and context.notation == self.scope.notation:
            return
        old = self._number, self._challenge
        self._step, self._number, self.scope = step, index + 1, Scope.general(context.notation)
        self._challenge = challenge(steps, index, context) if step else None
        if old != (self._number, self._challenge):
            self._reply = None
            self.load("")
        self.setReadOnly(self._challenge is None)
        if self._challenge:
            self.setPlaceholderText("Write the next line, or press Enter to see it")
        elif step:
            self.setPlaceholderText("The next step is not one to type. Enter shows it.")
        else:
            self.setPlaceholderText("That was the last step.")

    def prompt(self, theme: Theme) -> Iterator[Block]:
        """What goes under the steps that are showing."""
        if self._praised and self._praised == self._number - 1:
            yield Block("praise", prose=("✓ Your line is right.",), indented=True)
        if not (self._step and self._challenge and (self.hasFocus() or self.text())):
            return
        yield Block("task", (), self._step.reason, self._step.heading, self._number)
        start, line = self._challenge.start, self.preview()
        if line:
            yield Block("preview", [line.after(start) if line.continues else line], indented=True)
        else:
            blank = (Statement((start,)), " = ?")
            yield Block("preview", prose=blank, indented=True, colour=theme.ink)
        if reply := self._reply:
            self.point_at(reply.judgement.span, theme.error)
            colour = theme.error if reply.is_wrong else ""
            yield from verdict_blocks("typed", reply.message, reply.judgement, colour)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.changed.emit()

    def _type(self) -> None:
        self._praised, self._reply = 0, None
        self.changed.emit()

    def _submit(self, text: str) -> None:
        self._praised = 0
        if self._challenge and text.strip():
            self._reply = self._challenge.judge(text)
            if not self._reply.is_accepted:
                self.changed.emit()
                return
            self._praised = self._number
        self.passed.emit()
