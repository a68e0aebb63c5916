"""What is typeset under an answer: the student's earlier answers, and the hints asked for."""

from hatmatrix.document import Document
from hatmatrix.practice import Task
from hatmatrix.practice.hand_calculation import builds_on
from hatmatrix.practice.hints import as_written, hints
from hatmatrix.regression import Fit
from hatmatrix.ui.mathview.page import Block

_KEYS = (
    "Fractions such as 9/7 and decimals are both welcome. Page Up and Page Down move between "
    "the steps, and you may skip any."
)


def hint_blocks(task: Task, shown: int, fit: Fit, document: Document) -> list[Block]:
    """With the first `shown` hints."""
    lines = [
        as_written(earlier, answer, fit, document.notation)
        for earlier in builds_on(task)
        if (answer := document.answers.get(earlier.name)) and earlier.is_complete(answer, fit)
    ]
    blocks = [Block("earlier", lines, ("From your working:",))] if lines else []
    steps = hints(task, fit, document.notation)[:shown] if shown else []
    for number, step in enumerate(steps, 1):
        blocks.append(Block(number, prose=step.reason, number=number))
        if step.general or step.numbers:
            blocks.append(Block(-number, [*step.general, *step.numbers], indented=True))
    return blocks or [Block("keys", prose=(_KEYS,))]
