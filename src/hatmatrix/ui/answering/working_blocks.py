"""A task's hints and its worked steps, as blocks."""

from collections.abc import Iterable, Iterator

from hatmatrix.practice import WorkedStep
from hatmatrix.practice.hints import worked
from hatmatrix.ui.answering.editor import ProblemPart
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.mathview.block import Block


def working_blocks(workspace: Workspace, part: ProblemPart) -> list[Block]:
    return list(step_blocks(workspace.snapshot.result(worked, part.exercise, part.task)))


def step_blocks(steps: Iterable[WorkedStep]) -> Iterator[Block]:
    for number, step in enumerate(steps, 1):
        if step.prose:
            yield Block(number, prose=step.prose)
        if step.lines:
            yield Block(-number, step.lines, indented=True)
