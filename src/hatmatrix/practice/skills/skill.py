"""One thing to learn, with a generator of problems that practise it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from hatmatrix.notation import Course, Notation
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.form_mistakes import mistakes_of
from hatmatrix.practice.hand_calculation import STEPS
from hatmatrix.practice.mistakes import MISTAKES
from hatmatrix.practice.problem import ProblemDraft
from hatmatrix.practice.wording import CourseTemplate

BOTH = (Course.STATISTICS, Course.LINEAR_ALGEBRA)
STATISTICS = (Course.STATISTICS,)
LINEAR_ALGEBRA = (Course.LINEAR_ALGEBRA,)

FIT, FIT_AND_SSE, SUMMARY = ("betahat",), ("betahat", "SSE"), ("betahat", "xbar", "MSE")
"""What a statement may give."""

DraftMaker = Callable[[Dice, Notation], ProblemDraft]


@dataclass(frozen=True)
class Skill:
    """A step on a course's path."""

    name: str
    title: CourseTemplate
    courses: tuple[Course, ...]
    lessons: tuple[str, ...]
    """The names of the lessons that teach it, the closest first."""

    generate: DraftMaker
    """Its numbers come from the dice alone, so they are the same in every notation."""

    samples: int = 1
    """How many of its first seeds it takes to meet every sort of task that it sets."""

    given: tuple[str, ...] = ()
    """The keys of the quantities whose values its statement gives, which need no finding."""

    @cached_property
    def mistakes(self) -> tuple[str, ...]:
        """The names of the known mistakes that can be made at one of its tasks."""
        drafts = (self.generate(Dice(self.name, seed), Notation()) for seed in range(self.samples))
        tasks = [task for draft in drafts for task in draft.tasks]
        steps = {step.name for step in STEPS.values() if any(map(step.is_spelt_by, tasks))}
        own = {name for task in tasks for name in mistakes_of(task)}
        return tuple(name for name, m in MISTAKES.items() if name in own or steps & {*m.replays})


def of_statistics(
    name: str,
    title: str,
    lessons: tuple[str, ...],
    generate: DraftMaker,
    given: tuple[str, ...] = (),
) -> Skill:
    return Skill(name, CourseTemplate(title), STATISTICS, lessons, generate, given=given)
