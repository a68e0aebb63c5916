"""The skill of telling true from false, where "false" has to be shown by a counterexample."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from flint import fmpz_mat

from hatmatrix.document.tasks import AnswerForm, Choice, Task
from hatmatrix.notation import Notation
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.problem import Column, Layout, ProblemData, ProblemDraft
from hatmatrix.practice.skills import designs
from hatmatrix.practice.skills.designs import WholeData, combination, dot, primitive
from hatmatrix.practice.skills.sheet import TaskSheet
from hatmatrix.practice.skills.skill import BOTH, Skill
from hatmatrix.practice.wording import CourseTemplate

_ROWS = 4


class _Vectors(NamedTuple):
    """A problem's columns, its fitted values and its residuals."""

    columns: Sequence[Column]
    fitted: Column
    residuals: Column

    @property
    def response(self) -> list[int]:
        return combination([self.fitted, self.residuals], [1, 1])


class _Assertion(NamedTuple):
    """A statement about every vector u. Its texts are templates for `Notation.say`."""

    words: str
    truth: str
    """A claim that holds just when the statement does."""

    premise: str
    failure: str
    """With `premise`, the conditions on a counterexample."""

    reason: str
    counterexamples: Callable[[_Vectors], Sequence[Column]] = lambda vectors: ()
    is_on_columns: bool = False
    """Whether u has an entry for each column, and not for each row."""


def _kernel(rows: Sequence[Column]) -> list[list[int]]:
    """Short whole vectors at right angles to all of the rows."""
    basis, count = fmpz_mat([list(row) for row in rows]).nullspace()
    vectors = [primitive(list(map(int, v))) for v in basis.transpose().tolist()[:count]]
    return [list(map(int, v)) for v in fmpz_mat(vectors).lll().tolist()] if vectors else []


def _off_the_line(candidates: Sequence[Column], line: Column) -> list[Column]:
    return [u for u in candidates if designs.gram_determinant([u, line])]


_PERPENDICULAR = "{X}{T}u = 0"
_NOT_ZERO = "u ≠ 0"
_LOSS = "norm(u)^2 - norm({H} u)^2"

_ASSERTIONS = (
    _Assertion(
        "If {X}{T}u = 0, then u = 0.",
        "rank({X}) = nrow({X})",
        _PERPENDICULAR,
        _NOT_ZERO,
        "{X}{T}u = 0 only says that u is at right angles to each column, as {e} is.",
        lambda v: _kernel(v.columns),
    ),
    _Assertion(
        "Projecting shortens every vector but 0: ‖{H}u‖ < ‖u‖.",
        "{H} = 0",
        f"{_LOSS} <= 0 # ‖u‖² − ‖{{H}}u‖² = 0",
        _NOT_ZERO,
        "{H} leaves alone whatever is in the column space already.",
        lambda v: v.columns,
    ),
    _Assertion(
        "If u has the same projection as {y}, then u = {y}.",
        "{H} = I",
        "{H} u - {H} {y} = 0 # {H}u − {H}{y} = 0",
        "u - {y} ≠ 0 # u − {y} ≠ 0",
        "Adding a vector at right angles to the columns does not change a projection.",
        lambda v: [combination([v.response, u], [1, 1]) for u in _kernel(v.columns)],
    ),
    _Assertion(
        "If u is at right angles to {y} and to the first column of {X}, then {H}u = 0.",
        "rank([{X}, {y}]) = 2",
        "[{y}, {X}[, 1]]{T} u = 0 # dot products of 0 with {y} and with the first column",
        "{H} u ≠ 0 # {H}u ≠ 0",
        "{H}u = 0 needs u to be at right angles to every column.",
        lambda v: [u for u in _kernel([v.response, v.columns[0]]) if dot(u, v.columns[1])],
    ),
    _Assertion(
        "If {X}{T}u = 0, then the entries of u add to 0.",
        "{H} ones(nrow({X})) = ones(nrow({X}))",
        _PERPENDICULAR,
        "sum(u) ≠ 0 # a sum that is not 0",
        "The sum is the dot product with the ones vector, and here that vector {is_or_not} "
        "in the column space.",
        lambda v: [u for u in _kernel(v.columns) if sum(u)],
    ),
    _Assertion(
        "If {X}{T}u = 0, then u is a multiple of {e}.",
        "rank({X}) = nrow({X}) - 1",
        _PERPENDICULAR,
        "rank([u, {e}]) = 2 # rank [u {e}] = 2",
        "The vectors at right angles to the columns fill a space of dimension {n} less the rank.",
        lambda v: _off_the_line(_kernel(v.columns), v.residuals),
    ),
    _Assertion(
        "If {H}u = u, then u is a multiple of {yhat}.",
        "rank({X}) = 1",
        "{H} u - u = 0 # {H}u − u = 0",
        "rank([u, {yhat}]) = 2 # rank [u {yhat}] = 2",
        "{H} keeps every vector of the column space, and not only those along {yhat}.",
        lambda v: _off_the_line(v.columns, v.fitted),
    ),
    _Assertion(
        "If {X}u = 0, then u = 0.",
        "rank({X}) = ncol({X})",
        "{X} u = 0 # {X}u = 0",
        _NOT_ZERO,
        "{X}u is a combination of the columns, and this set of columns {is_or_not} independent.",
        lambda v: _kernel(list(zip(*v.columns, strict=True))),
        is_on_columns=True,
    ),
    _Assertion(
        "If {X}{T}{X}u = 0, then {X}u = 0.",
        "rank({X}{T}{X}) = rank({X})",
        "{X}{T}{X} u = 0 # {X}{T}{X}u = 0",
        "{X} u ≠ 0 # {X}u ≠ 0",
        "Multiplying by u{T} gives ‖{X}u‖² = 0.",
        is_on_columns=True,
    ),
    _Assertion(
        "If {H}u = 0, then u is at right angles to every column of {X}.",
        "{X}{T}{H} = {X}{T}",
        "{H} u = 0 # {H}u = 0",
        "{X}{T}u ≠ 0",
        "{X}{T}u equals {X}{T}{H}u, because {H} keeps the columns.",
    ),
    _Assertion(
        "If {H}u = u and {X}{T}u = 0, then u = 0.",
        "rank([I - {H}; {X}{T}]) = nrow({X})",
        "[{H} u - u; {X}{T}u] = 0 # {H}u − u = 0 and {X}{T}u = 0",
        _NOT_ZERO,
        "Such a u is in the column space and at right angles to it, so u{T}u = 0.",
    ),
    _Assertion(
        "Projecting never lengthens a vector: ‖{H}u‖ ≤ ‖u‖.",
        "{H}{T}{H} = {H}",
        f"{_LOSS} < 0 # ‖u‖² − ‖{{H}}u‖² < 0",
        _NOT_ZERO,
        "By Pythagoras, ‖u‖² is ‖{H}u‖² and the square of the length that is left.",
    ),
    _Assertion(
        "If u is a combination of the columns of {X}, then u{T}{e} = 0.",
        "{X}{T}{e} = 0",
        "{H} u - u = 0 # {H}u − u = 0",
        "u{T}{e} ≠ 0",
        "{e} is at right angles to each column, and so to each combination of them.",
    ),
)


def _numbers(dice: Dice) -> tuple[ProblemData, WholeData]:
    """A line, two bare columns, or three of which the last depends on the others."""
    sort = dice.roll(0, 2)
    while True:
        sample = designs.matrix_sample(dice, _ROWS, 2) if sort else designs.small_line(dice, _ROWS)
        if len(set(zip(*sample.data.layout.columns, strict=True))) == _ROWS:
            break
    if sort < 2:
        return sample.data, sample
    columns = sample.data.layout.columns
    third = combination(columns, [dice.roll(1, 2), dice.nonzero(1)])
    return ProblemData(Layout.matrix(*columns, third), sample.data.response), sample


def _true_or_false(dice: Dice, notation: Notation) -> ProblemDraft:
    data, sample = _numbers(dice)
    columns = data.layout.columns
    vectors = _Vectors(columns, combination(columns[:2], sample.coefficients), sample.residuals)
    judged = [(each, each.counterexamples(vectors)) for each in dice.shuffled(_ASSERTIONS)]
    false, true = ([pair for pair in judged if bool(pair[1]) is fails] for fails in (True, False))
    sheet = TaskSheet(data, notation)
    count = dice.roll(1, 2)
    picked = dice.shuffled([*false[:count], *true[: 3 - count]])
    for number, (assertion, found) in enumerate(picked, 1):
        size = len(columns) if assertion.is_on_columns else _ROWS
        sheet.let(is_or_not="is not" if found else "is")
        example = found[0] if found else [0] * size
        sheet.tasks.append(
            Task(
                f"statement_{number}",
                sheet.say(f"True or false? {assertion.words}"),
                f"[{'; '.join(map(str, example))}]",
                form=AnswerForm.EXAMPLE,
                label=sheet.say(assertion.words),
                idea=sheet.say(
                    "Picture the column space of {X}, and the vectors at right angles to it. "
                    "Which vectors does the statement start from?"
                ),
                choices=(Choice("True", sheet.say(assertion.truth), sheet.say(assertion.reason)),),
                conditions=(sheet.say(assertion.premise), sheet.say(assertion.failure)),
                notation=notation,
            )
        )
    return sheet.draft(
        "Each statement is about this {X} and {y}, and about every vector u. One counterexample "
        "shows that a statement is false."
    )


SKILLS = (
    Skill(
        "true-or-false", CourseTemplate("True or false"), BOTH, ("geometry", "hat"), _true_or_false
    ),
)
