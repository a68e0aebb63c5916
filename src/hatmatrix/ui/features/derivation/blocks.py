"""A lesson's headlines and steps as blocks for a page."""

from collections.abc import Iterator
from functools import partial

from hatmatrix.lessons import LessonSection, Step
from hatmatrix.ui.mathview.block import Block


def headline_blocks(section: LessonSection, place: int, shapes: bool) -> Iterator[Block]:
    """The section that reaches β̂ is set off in a box."""
    if section.remark:
        yield Block(("remark", place), prose=section.remark, indented=True)
    if section.headline:
        yield Block(
            ("headline", place),
            section.headline,
            indented=True,
            boxed=section.solves,
            shapes=shapes,
            abreast=True,
        )


def step_blocks(step: Step, number: int, shapes: bool, checks: bool) -> Iterator[Block]:
    """Numbers that are the whole of a step, such as a row operation, are no check, and stay."""
    yield Block((number, "reason"), prose=step.reason, number=number, source=step)
    mathematics = partial(Block, indented=True, shapes=shapes or step.shapes, source=step)
    if step.general:
        yield mathematics((number, "general"), step.general)
    if step.numbers and (checks or not step.general):
        yield mathematics((number, "numbers"), step.numbers, boxed=True)
