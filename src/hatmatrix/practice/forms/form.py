"""What a form of answer provides."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from hatmatrix.document.document import Answer
from hatmatrix.document.tasks import Task
from hatmatrix.practice.exercise import Exercise
from hatmatrix.practice.explanation import Hint, WorkedStep
from hatmatrix.practice.verdicts import AnswerMark

Answers = Mapping[str, Answer]
"""All of a student's, under the names of the tasks."""


@dataclass(frozen=True, kw_only=True)
class FormRules:
    """How one form of answer is marked and taught."""

    mark: Callable[[Exercise, Task, Answers], AnswerMark]
    """The task's own answer is among them, and is not blank."""

    right_answer: Callable[[Exercise, Task], Answer]
    """One that earns the mark. Raises UserError if the task cannot be done on these numbers."""

    hints: Callable[[Exercise, Task, Answers], Sequence[Hint]]
    """REVEALED of them, of which the last gives the answer."""

    worked: Callable[[Exercise, Task], Sequence[WorkedStep]]
