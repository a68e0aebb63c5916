"""What a student is told about an answer that is not simply right."""

from collections.abc import Collection

from hatmatrix.notation import Notation, counted, listed
from hatmatrix.practice.answers import Agreements, ParsedAnswer, place
from hatmatrix.practice.hand_calculation import TASKS
from hatmatrix.practice.task import AnswerForm
from hatmatrix.practice.typed_numbers import Agreement
from hatmatrix.regression import Matrix


def labels(names: Collection[str], notation: Notation) -> str:
    return listed([task.label.say(notation) for task in TASKS.values() if task.name in names])


def difference(parsed: ParsedAnswer, right: Matrix, cells: Agreements) -> str:
    """What is wrong, without giving the right numbers away."""
    if parsed.shape != right.shape:
        return "This is {} × {}, but it should be {} × {}.".format(*parsed.shape, *right.shape)
    if parsed.fault:
        return parsed.fault
    off = [(i, j) for i, row in enumerate(cells) for j, v in enumerate(row) if not v.accepted]
    where = place(*off[0], parsed.shape)
    if all(cells[i][j] is Agreement.COARSE for i, j in off):
        if parsed.factor.digits == 1 and not parsed.factor.bare:
            where = "The factor"
        return f"{where} is rounded too far. Give a fraction, or more digits."
    if len(off) == 1:
        return f"{where} is not right."
    others = counted(len(off) - 1, "other")
    return f"{where} is not right, nor {'is' if len(off) == 2 else 'are'} {others}."


def after_error(used: Collection[str], source: str, notation: Notation) -> str:
    own, first = labels(used, notation), labels([source], notation)
    return f"Right, given your own {own}. The first error is in {first}."


def same_rounding(source: str, notation: Notation) -> str:
    return f"Right, given the rounded inverse that you used for {labels([source], notation)}."


def after_rounding(used: Collection[str], source: str, slight: bool, notation: Notation) -> str:
    given = f"your own {labels(used, notation)}" if used else "the entries that you rounded"
    cause = labels([source], notation) if used else "them"
    if slight:
        return f"Right, given {given}. The last digits differ because of rounding."
    is_inverse = TASKS[source].form is AnswerForm.INVERSE
    advice = "Keep 1/det in front, and divide last." if is_inverse else "Keep more digits."
    return f"Right, given {given}, but rounding {cause} has moved it far from exact. {advice}"
