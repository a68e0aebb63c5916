"""What marking says of one answer."""

from dataclasses import dataclass
from enum import StrEnum


class AnswerVerdict(StrEnum):
    """How an answer, or one of its cells, was judged. The values are those of the JSON."""

    CORRECT = "correct"
    ROUNDED = "rounded"
    FOLLOWS = "follows"
    WRONG = "wrong"


@dataclass(frozen=True)
class AnswerMark:
    """The verdict on one answer, with its reason."""

    verdict: AnswerVerdict
    message: str
    cells: list[list[AnswerVerdict]]
    mistake: str | None = None
    source: str | None = None
    """For an answer that follows, the task where the difference began."""

    from_rounding: bool = False
    """Whether it follows from accepted roundings alone, and from no error."""

    unreadable: bool = False
    """Whether it is wrong only in that some cell is blank, or holds no number."""

    @property
    def earned(self) -> bool:
        return self.verdict is not AnswerVerdict.WRONG

    @property
    def is_exact(self) -> bool:
        return self.verdict is AnswerVerdict.CORRECT

    @property
    def settled(self) -> bool:
        """Whether nothing in it, or behind it, has to be done again."""
        return self.earned and (self.verdict is not AnswerVerdict.FOLLOWS or self.from_rounding)

    @property
    def wrong_cells(self) -> list[list[int]]:
        """Row and column, counting from 1, of each cell that differs from the right answer."""
        return [
            [i + 1, j + 1]
            for i, row in enumerate(self.cells)
            for j, verdict in enumerate(row)
            if verdict in (AnswerVerdict.FOLLOWS, AnswerVerdict.WRONG)
        ]

    def to_json(self) -> dict[str, object]:
        return {
            "verdict": self.verdict.value,
            "wrong_cells": self.wrong_cells,
            "mistake": self.mistake,
            "message": self.message,
            "follows_from": self.source,
        }
