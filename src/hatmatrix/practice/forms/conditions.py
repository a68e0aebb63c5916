"""What an example or a moved point must meet: claims, each perhaps with its words after a #."""

from collections.abc import Sequence
from typing import NamedTuple

from hatmatrix.document.tasks import Task
from hatmatrix.errors import UserError
from hatmatrix.language import (
    DoesNotExist,
    Environment,
    MatrixValue,
    Scope,
    evaluate,
    read,
    scalars,
)
from hatmatrix.language.effort import allowance
from hatmatrix.language.testing import failure_on
from hatmatrix.notation.numerals import decimal
from hatmatrix.practice.verdicts import AnswerMark, AnswerVerdict

EXAMPLE_NAME = "u"
"""What the conditions call the student's example."""

_MOST_SHOWN = 8


class CheckedCondition(NamedTuple):
    """A condition, whether it is met, and the value that it tests."""

    words: str
    is_met: bool
    left: MatrixValue | None = None

    @property
    def reading(self) -> str:
        """That value as a few numbers, or nothing if it is not that."""
        value = self.left
        if not value or value.lettered or value.shape[1] > 1 or value.shape[0] > _MOST_SHOWN:
            return ""
        numbers = map(scalars.approximate, value.flat())
        shown = [decimal(number, 2, 2).bare for number in numbers]
        return shown[0] if value.is_number else f"({', '.join(shown)})"


def words_of(condition: str) -> str:
    claim, _, words = condition.partition("#")
    return words.strip() or claim.strip()


def check_condition(condition: str, scope: Scope) -> CheckedCondition:
    """One that has no value on these numbers is not met. Raises UserError if it is no claim."""
    line, environment = read(condition.partition("#")[0], scope), Environment(scope)
    if not line.relations or line.continues or scope.has_letters(line):
        raise UserError("A condition is a claim about the numbers, such as X'u = 0.")
    try:
        with allowance():
            is_met = failure_on(line, environment) is None
            return CheckedCondition(
                words_of(condition), is_met, evaluate(line.sides[-2], environment)
            )
    except DoesNotExist:
        return CheckedCondition(words_of(condition), False)


def check_conditions(task: Task, scope: Scope) -> list[CheckedCondition]:
    if not task.conditions:
        raise UserError("It has no conditions to meet.")
    return [check_condition(condition, scope) for condition in task.conditions]


def mark_for(conditions: Sequence[CheckedCondition]) -> AnswerMark:
    for condition in conditions:
        if not condition.is_met:
            now = f", and yours gives {condition.reading}" if condition.reading else ""
            return AnswerMark(AnswerVerdict.WRONG, f"It needs {condition.words}{now}.", [])
    return AnswerMark(AnswerVerdict.CORRECT, "That meets every condition.", [])
