"""What a student has done on the path, and how each problem changes that."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum, auto

RUN = 3
"""Whole problems right in a row, without hints, that make a skill learned."""

FIRST_GAP = 8
"""Problems until a learned skill returns. The gap doubles each time that it is still known."""

LONGEST_GAP = 128


class Support(IntEnum):
    """How much of a problem is done for the student, in the order that a skill goes through."""

    EXAMPLE = 0
    MOST_STEPS = 1
    SOME_STEPS = 2
    NONE = 3


class Purpose(Enum):
    """Why a problem is set."""

    LEARN = auto()
    MEND = auto()
    REVIEW = auto()


@dataclass(frozen=True)
class PathStep:
    """One problem on the path, before its numbers are drawn."""

    skill: str
    support: Support
    purpose: Purpose = Purpose.LEARN
    showing: str | None = None
    """A mistake that would show in it."""


@dataclass(frozen=True)
class SkillRecord:
    """How far a student is with one skill."""

    support: Support = Support.EXAMPLE
    """That of its next problem."""

    run: int = 0
    learned: bool = False
    gap: int = FIRST_GAP
    due: int = 0
    """The count of finished problems at which it returns, once it is learned."""

    mistakes: tuple[str, ...] = ()
    """Those that were named, and have not been avoided since."""

    @property
    def dots(self) -> int:
        return RUN if self.learned else self.run


@dataclass(frozen=True)
class PathProgress:
    """A student's record in both courses. It holds no name, no date and no answer."""

    skills: Mapping[str, SkillRecord] = field(default_factory=dict)
    finished: int = 0
    """Problems, in all."""

    current: str = ""
    """The skill that was last being learned."""

    def of(self, skill: str) -> SkillRecord:
        return self.skills.get(skill, SkillRecord())

    def after_slip(self, skill: str) -> "PathProgress":
        """A wrong answer or a hint ends the run at once, so leaving the problem hides nothing."""
        due = min(self.of(skill).due, self.finished + FIRST_GAP)
        return self._with(skill, replace(self.of(skill), run=0, gap=FIRST_GAP, due=due))

    def after_mistake(self, skill: str, mistake: str) -> "PathProgress":
        record = self.of(skill)
        if mistake in record.mistakes:
            return self
        return self._with(skill, replace(record, mistakes=(*record.mistakes, mistake)))

    def after_problem(self, step: PathStep, unaided: bool, made: Collection[str]) -> "PathProgress":
        """It is `unaided` with no hint and no wrong answer. `made` has its named mistakes."""
        record, finished = self.of(step.skill), self.finished + 1
        counts = unaided and step.support is Support.NONE
        run = min(RUN, record.run + counts)
        gap = min(LONGEST_GAP, 2 * record.gap) if record.learned and counts else record.gap
        record = SkillRecord(
            support=max(record.support, Support(min(step.support + 1, Support.NONE))),
            run=run,
            learned=record.learned or run == RUN,
            gap=gap,
            due=finished + gap,
            mistakes=tuple(m for m in record.mistakes if m != step.showing or m in made),
        )
        current = self.current if self.of(step.skill).learned else step.skill
        return replace(self._with(step.skill, record), finished=finished, current=current)

    def _with(self, skill: str, record: SkillRecord) -> "PathProgress":
        return replace(self, skills={**self.skills, skill: record})
