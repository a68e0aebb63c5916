"""The one kind of question. A task is plain data, so a document holds all that marks it."""

from dataclasses import field
from enum import StrEnum
from typing import NamedTuple

from hatmatrix.notation import Notation
from hatmatrix.records import record

REVEALED = 4
"""In a count of hints: the idea, the formula and the working come before the answer."""


class AnswerForm(StrEnum):
    """What counts as an answer. The values are those of the JSON."""

    MATRIX = "matrix"
    """A matrix, a vector or a number."""

    LIST = "list"
    """Numbers written down or across."""

    SIZE = "size"
    """A number of rows and a number of columns."""

    INVERSE = "inverse"
    """A matrix, or the statement that there is none."""

    SOLUTION = "solution"
    """Any solution of the normal equations."""

    GENERAL_SOLUTION = "general-solution"
    """Entries with letters, for the value's first column plus any combination of its others."""

    BASIS = "basis"
    """Any basis, as columns, of the space that the value's columns span."""

    DIRECTION = "direction"
    """Any multiple of the value but 0."""

    ROW_REDUCTION = "row-reduction"
    ECHELON_FORM = "echelon-form"
    """A row reduction that may stop at any echelon form."""

    PROOF = "proof"
    CHOICE = "choice"
    EXAMPLE = "example"
    """Any value that meets the conditions."""

    POINT = "point"
    """A row of the data, moved until the conditions hold."""


class Choice(NamedTuple):
    """One of a task's options, which is the right one if its claim holds on the data."""

    text: str
    claim: str
    why: str = ""


class WrongFormula(NamedTuple):
    """What a task's answer would be under a known mistake."""

    mistake: str
    expression: str


@record
class Task:
    """One thing that a student is asked to find."""

    name: str
    """Its key among the answers, which later tasks' expressions may also use."""

    ask: str
    answer: str
    """An expression of the calculator's language, on the problem's data."""

    points: float = 1
    form: AnswerForm = AnswerForm.MATRIX
    label: str = ""
    """What the answer is called in a line of working, such as v₂."""

    idea: str = ""
    """The first hint."""

    routes: tuple[str, ...] = ()
    """Other expressions for the same value."""

    mistakes: tuple[WrongFormula, ...] = ()
    choices: tuple[Choice, ...] = ()
    conditions: tuple[str, ...] = ()
    row: int = 0
    """The row that moves, counting from 1."""

    edit: str = ""
    """An expression for what an edit adds to the table, which is played out after a choice."""

    notation: Notation = field(default_factory=Notation)
    """The letters that its expressions are written in, which it keeps."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "mistakes", tuple(WrongFormula(*each) for each in self.mistakes))

    @property
    def title(self) -> str:
        return self.label or self.name
