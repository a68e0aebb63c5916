"""What every answer's editor has in common."""

from collections.abc import Sequence
from dataclasses import dataclass

from qtpy.QtCore import Signal
from qtpy.QtWidgets import QWidget

from hatmatrix.document.document import Answer
from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.practice import AnswerMark, Exercise, is_complete
from hatmatrix.practice.working_through import obstacles
from hatmatrix.ui.answering.feedback import SIGNS, shown_verdict
from hatmatrix.ui.answering.picture_link import PictureLink
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.mathview.block import Block


@dataclass(frozen=True)
class ProblemPart:
    """One task of the problem on show, and how the student stands with it."""

    exercise: Exercise
    task: Task
    answer: Answer | None = None
    marked: Answer | None = None
    """The answer as it was when it was last checked."""

    mark: AnswerMark | None = None
    """Of `marked`, as far as the student may be told."""

    tells: bool = True
    """Whether the student may be told what is right and what is wrong."""

    helps: bool = True
    """Whether they may also be told where, and why, and have arithmetic done for them."""

    @property
    def form(self) -> AnswerForm:
        return self.task.form if self.obstacle else self.exercise.form(self.task)

    @property
    def obstacle(self) -> str:
        """Why it has no answer on these numbers, or nothing if it has one."""
        return self.exercise.snapshot.result(obstacles, self.exercise).get(self.task.name, "")

    @property
    def sign(self) -> str:
        """Where no verdict may be given, a dot says that the part is answered."""
        if self.standing:
            return SIGNS[shown_verdict(self.standing)]
        return "•" if self.is_checked and not self.tells else ""

    @property
    def is_checked(self) -> bool:
        """Whether the answer has been checked, and not changed since."""
        return self.marked is not None and self.marked == self.answer

    @property
    def standing(self) -> AnswerMark | None:
        """The mark of the answer as it is now."""
        return self.mark if self.is_checked else None


class AnswerEditor(QWidget):
    """Where one task's answer is given. A subclass writes `show_part`, `enter` and `summary`.

    It keeps nothing that is in the answer, so Undo and reopening need no care.
    """

    edited = Signal(object)
    """The new Answer, or None for none. It is stored as one undo step."""

    submitted = Signal()
    """The stored answer is to be checked."""

    remarked = Signal(object)
    """A Remark, which is shown until the next edit."""

    keeps_verdict = False
    """Whether a wrong answer's verdict stays on show while the answer is changed."""

    def __init__(self, workspace: Workspace, picture: PictureLink, parent: QWidget) -> None:
        super().__init__(parent)
        self.workspace, self.picture = workspace, picture

    def show_part(self, part: ProblemPart) -> None:
        """At every redraw while its part is open. It leaves the cursor where it is."""
        raise NotImplementedError

    def enter(self) -> None:
        """Take the cursor, where there is something to do."""
        raise NotImplementedError

    def demonstrate(self, part: ProblemPart) -> None:
        """In place of `show_part`, for a part that is done for the student."""

    def submit(self) -> None:
        """Check was pressed."""
        self.submitted.emit()

    def buttons(self) -> Sequence[QWidget]:
        """Its own, which stand beside Check and Hint."""
        return ()

    def prompt(self, part: ProblemPart) -> str:
        """What to type or press next, for when there is no verdict to read."""
        return ""

    @classmethod
    def is_complete(cls, part: ProblemPart) -> bool:
        """Whether an answer that was not checked by itself is far enough on to be marked."""
        return part.answer is not None and is_complete(part.exercise, part.task, part.answer)

    @classmethod
    def lead_in(cls, part: ProblemPart) -> str:
        """What stands before the summary, in place of the question."""
        return part.task.label

    @classmethod
    def summary(cls, part: ProblemPart) -> Sequence[Block]:
        """The answer, for the line that a part folds to."""
        raise NotImplementedError
