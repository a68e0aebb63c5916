"""A choice among sentences about one coefficient."""

from collections.abc import Sequence
from typing import NamedTuple

from hatmatrix.document.tasks import AnswerForm, Choice, Task, WrongFormula
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.skills.sheet import TaskSheet


class Reading(NamedTuple):
    """A sentence about a coefficient, and the claim that it makes. Its texts are templates."""

    text: str
    claim: str
    why: str
    mistake: str = ""


SLOPE = "[0, 1] {betahat} = {b}"
AT_ONE = "[1, 1] {betahat} = {b}"
COMPARES = "A slope compares two predictions. It is not itself a prediction."


def ask_meaning(dice: Dice, sheet: TaskSheet, symbol: str, readings: Sequence[Reading]) -> None:
    """The first of the readings is the right one."""
    order = dice.shuffled(readings)
    sheet.tasks.append(
        Task(
            "meaning",
            sheet.say(f"What does {symbol} say?"),
            str(order.index(readings[0]) + 1),
            form=AnswerForm.CHOICE,
            label=sheet.say(symbol),
            idea="Write out the predictions that a sentence speaks of, and compare them.",
            choices=tuple(Choice(*map(sheet.say, reading[:3])) for reading in order),
            mistakes=tuple(WrongFormula(r.mistake, sheet.say(r.claim)) for r in order if r.mistake),
            notation=sheet.notation,
        )
    )
