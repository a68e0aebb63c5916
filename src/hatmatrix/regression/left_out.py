"""Why a row takes no part in the fit."""

from enum import Enum, auto
from typing import NamedTuple

from hatmatrix.errors import quoted


class Cause(Enum):
    SWITCHED_OFF = auto()
    BLANK = auto()
    UNLISTED = auto()
    """Its category is not among the levels that the formula states."""

    ZERO_WEIGHT = auto()
    NO_VALUE = auto()
    """A cell is not a number, or a variable such as log(x) has no value."""


class LeftOut(NamedTuple):
    """The reason that a row is left out. As text, it is a sentence."""

    cause: Cause
    column: str = ""
    problem: str = ""

    def __str__(self) -> str:
        match self.cause:
            case Cause.SWITCHED_OFF:
                return "It is switched off."
            case Cause.ZERO_WEIGHT:
                return "Its weight is 0."
            case Cause.BLANK:
                return f"{quoted(self.column)} is blank."
            case Cause.UNLISTED:
                return f"Its {quoted(self.column)} is not among the levels in the formula."
        return self.problem
