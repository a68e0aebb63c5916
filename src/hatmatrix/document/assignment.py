"""What makes a document an assignment, and one student's copy of it."""

from enum import StrEnum

from hatmatrix.records import record


class Feedback(StrEnum):
    """What a student is told while working. The values are those of the JSON."""

    HINTS = "hints"
    """Verdicts, named mistakes, hints and the answer."""

    VERDICTS = "verdicts"
    """Right or wrong, and no more."""

    NONE = "none"


@record
class Student:
    """One person on a roster."""

    id: str
    name: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id


@record
class Cover:
    """What holds for a whole assignment, whichever of its problems is on show."""

    title: str = ""
    feedback: Feedback = Feedback.HINTS
    own_numbers: bool = True
    sample_rows: int | None = None
    """How many rows of a real data set each student gets, if the instructor chose."""

    student: Student | None = None
    """Who this copy was issued to. The instructor's own has nobody."""

    issue: str = ""
    """Tells the copies of one issue from those of any other. It is no secret, and no seal."""

    position: int = 0
    """The place of the problem on show among all of them, from 0."""
