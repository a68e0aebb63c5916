"""What a student is told about an answer that is not simply right."""

from collections.abc import Sequence

from hatmatrix.document.tasks import AnswerForm
from hatmatrix.notation import counted, listed
from hatmatrix.practice.answers import Agreements, ParsedAnswer, place
from hatmatrix.practice.method import Method
from hatmatrix.practice.typed_numbers import Agreement
from hatmatrix.regression import Matrix


def labels(methods: Sequence[Method]) -> str:
    return listed([method.label for method in methods])


def difference(parsed: ParsedAnswer, right: Matrix, cells: Agreements) -> str:
    """What is wrong, without giving the right numbers away."""
    if parsed.shape != right.shape:
        if right.shape == (1, 1):
            return "This should be one number."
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


def existence(method: Method, is_denial: bool) -> str:
    """A template, for where the student or the data says that there is no inverse or basis."""
    exists = method.right is not None
    if method.form is AnswerForm.BASIS:
        if exists:
            return "This space holds more than the zero vector."
        only_zero = "holds only the zero vector, so its basis is empty."
        return f"Correct: it {only_zero}" if is_denial else f"This space {only_zero}"
    if method.key != "xtx_inv":
        if exists:
            return "Its determinant is not 0, so the inverse exists."
        return "Correct: its determinant is 0." if is_denial else "Its determinant is 0."
    if exists:
        return "The columns of {X} are independent, so it exists."
    if is_denial:
        return "Correct: the columns of {X} are dependent."
    return "{X}{T}{X} has no inverse: its determinant is 0."


def after_error(used: Sequence[Method], source: Method) -> str:
    return f"Right, given your own {labels(used)}. The first error is in {source.label}."


def after_choice(used: Sequence[Method]) -> str:
    return f"Correct, for the {labels(used)} that you chose."


def same_rounding(source: Method) -> str:
    return f"Right, given the rounded inverse that you used for {source.label}."


def after_rounding(used: Sequence[Method], source: Method, slight: bool) -> str:
    given = f"your own {labels(used)}" if used else "the entries that you rounded"
    cause = source.label if used else "them"
    if slight:
        return f"Right, given {given}. The last digits differ because of rounding."
    is_inverse = source.form is AnswerForm.INVERSE
    advice = "Keep 1/det in front, and divide last." if is_inverse else "Keep more digits."
    return f"Right, given {given}, but rounding {cause} has moved it far from exact. {advice}"
