"""The skill of foreseeing what an edit does to a straight line, and the short questions."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from flint import fmpq

from hatmatrix.document.tasks import AnswerForm, Choice, Task
from hatmatrix.notation import Notation
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.problem import Column, Draft, Problem, check_seed
from hatmatrix.practice.problem_kinds import STRAIGHT_LINE
from hatmatrix.practice.skills import designs
from hatmatrix.practice.skills.designs import Sample, combination, dot
from hatmatrix.practice.skills.sheet import Sheet, Words
from hatmatrix.practice.skills.skill import BOTH, Skill
from hatmatrix.practice.wording import CourseTemplate, is_linear_algebra

SHORT_QUESTION = "question"
"""In place of the name of a kind or a skill."""

_ROWS = 5
_TRENDS = {"It rises": ">", "It stays the same": "=", "It falls": "<"}


class _Points(NamedTuple):
    """Points with their straight line, and the one row that a question is about."""

    x: Column
    y: Column
    row: int

    @property
    def centred(self) -> list[int]:
        """n times x − x̄."""
        return [_ROWS * value - sum(self.x) for value in self.x]

    @property
    def slope(self) -> fmpq:
        return fmpq(dot(self.centred, self.y), dot(self.centred, self.x))

    @property
    def level(self) -> fmpq:
        return (sum(self.y) - self.slope * sum(self.x)) / _ROWS

    @property
    def residuals(self) -> list[fmpq]:
        return [y - self.level - self.slope * x for x, y in zip(self.x, self.y, strict=True)]

    @property
    def leverage(self) -> fmpq:
        return fmpq(1, _ROWS) + fmpq(self.centred[self.row] ** 2, dot(self.centred, self.centred))


class _Measure(NamedTuple):
    """A number of the fit. In its formula, {M} stands for X and {v} for y, before or after."""

    words: Words
    formula: str
    of: Callable[[_Points], fmpq]


_SLOPE = _Measure("the slope", "(inv({M}{T}{M}) {M}{T}{v})[2]", lambda p: p.slope)
_LEVEL = _Measure(
    CourseTemplate("the intercept", "the line’s height at t = 0"),
    "(inv({M}{T}{M}) {M}{T}{v})[1]",
    lambda p: p.level,
)
_SSE = _Measure(
    CourseTemplate("{SSE}", "‖{e}‖²"),
    "norm({v} - {M} inv({M}{T}{M}) {M}{T}{v})^2",
    lambda p: sum((e * e for e in p.residuals), fmpq(0)),
)
_RESIDUAL = _Measure(
    CourseTemplate("the residual of row {row}", "entry {row} of {e}"),
    "({v} - {M} inv({M}{T}{M}) {M}{T}{v})[{row}]",
    lambda p: p.residuals[p.row],
)
_LEVERAGE = _Measure(
    CourseTemplate("the leverage of row {row}", "the diagonal entry of {H} in row {row}"),
    "({M} inv({M}{T}{M}) {M}{T})[{row}, {row}]",
    lambda p: p.leverage,
)


class _Edit(NamedTuple):
    """What is added to x and to y, and the measures that are worth asking about, with why."""

    words: str
    across: Column
    up: Column
    cases: Sequence[tuple[_Measure, str]]


def _edits(points: _Points, step: int) -> list[_Edit]:
    way, still = "up" if step > 0 else "down", [0] * _ROWS
    own = [int(k == points.row) for k in range(_ROWS)]
    side = points.centred[points.row]
    lifts = "A point tilts the line towards itself, and has no pull at the mean of {x}."
    follows = "The line follows the point only part of the way."
    edits = [
        _Edit(
            f"In row {{row}}, {{y}} goes {way} by {abs(step)}.",
            still,
            [step * k for k in own],
            [(_SLOPE, lifts), (_RESIDUAL, follows), (_LEVERAGE, "{H} depends on {X} alone.")],
        ),
        _Edit(
            f"Every {{y}} goes {way} by {abs(step)}.",
            still,
            [step] * _ROWS,
            [
                (_SLOPE, "The line moves with the points, and does not turn."),
                (_LEVEL, "The column of ones takes up the whole shift."),
                (_SSE, "The shift is in the column space of {X}, so {e} does not change."),
            ],
        ),
        _Edit(
            f"Every {{x}} goes {way} by {abs(step)}.",
            [step] * _ROWS,
            still,
            [
                (_LEVEL, "The line slides sideways with the points, at the same slope."),
                (_LEVERAGE, "The column space of {X} is the same as before, and so is {H}."),
            ],
        ),
        _Edit(
            "Every {x} is doubled.",
            points.x,
            still,
            [
                (_SLOPE, "The same rise is spread over twice the run, so the slope is halved."),
                (_SSE, "The column space of {X} is the same as before, and so is {e}."),
            ],
        ),
        _Edit("Every {y} is doubled.", still, points.y, [(_SSE, "Each entry of {e} doubles.")]),
    ]
    if side:
        outward = [k * (_ROWS if side > 0 else -_ROWS) for k in own]
        words = f"In row {{row}}, {{x}} moves {_ROWS} further from the mean."
        grows = "It grows with the distance from the mean of {x}."
        edits.append(_Edit(words, outward, still, [(_LEVERAGE, grows)]))
    return edits


def _literal(*columns: Column) -> str:
    return f"[{'; '.join(', '.join(map(str, row)) for row in zip(*columns, strict=True))}]"


def _ask_trend(dice: Dice, sample: Sample, sheet: Sheet) -> str:
    """Gives the expression for the new value of what it asks about."""
    columns = sample.data.layout.columns
    y = combination([*columns, sample.residuals], [*sample.coefficients, 1])
    before = _Points(columns[1], y, dice.roll(0, _ROWS - 1))
    edits = _edits(before, dice.roll(2, 4) * dice.pick((-1, 1)))
    edit, (measure, why) = dice.pick([(edit, case) for edit in edits for case in edit.cases])
    moved = (combination(pair, [1, 1]) for pair in ((before.x, edit.across), (y, edit.up)))
    change = measure.of(_Points(next(moved), next(moved), before.row)) - measure.of(before)
    still = [0] * _ROWS
    sheet.let(row=before.row + 1, M="{X}", v="{y}")
    old = sheet.say(measure.formula)
    if any(edit.across):
        sheet.let(M=f"({{X}} + {_literal(still, edit.across)})")
    if any(edit.up):
        sheet.let(v=f"({{y}} + {_literal(edit.up)})")
    new = sheet.say(measure.formula)
    ones = [still] if is_linear_algebra(sheet.notation) else []
    quantity = sheet.say(measure.words)
    sheet.tasks.append(
        Task(
            "trend",
            f"{sheet.say(edit.words)} What happens to {quantity}?",
            str(2 + (change < 0) - (change > 0)),
            form=AnswerForm.CHOICE,
            label="Your prediction",
            idea="Picture the points moving, and the line following them.",
            choices=tuple(
                Choice(text, f"{new} {sign} {old}", sheet.say(why))
                for text, sign in _TRENDS.items()
            ),
            edit=_literal(*ones, edit.across, edit.up),
            notation=sheet.notation,
        )
    )
    sheet.let(quantity=quantity, why=why)
    return new


def _predicting(dice: Dice, notation: Notation) -> Draft:
    sample = designs.measured_line(dice, _ROWS)
    sheet = Sheet(sample.data, notation)
    new = _ask_trend(dice, sample, sheet)
    idea = "{why} Work it out for the points as they are after the change."
    sheet.ask("afterwards", "Afterwards", "Find {quantity} after that change.", new, idea)
    return sheet.draft(STRAIGHT_LINE.template(notation) + " Predict first, and then work it out.")


_SIZES = (
    ("{X}{T}{X}", "pp", "{X}{T} is {p} × {n}, and {X} is {n} × {p}."),
    ("{X}{X}{T}", "nn", "{X} is {n} × {p}, and {X}{T} is {p} × {n}."),
    ("{X}{T}{y}", "p1", "It has one entry for each column of {X}."),
    ("({X}{T}{X})⁻¹{X}{T}", "pn", "It turns the {n} entries of {y} into the {p} of {betahat}."),
    ("{H}", "nn", "It turns the {n} entries of {y} into the {n} entries of {yhat}."),
    ("{H}{X}", "np", "{H} leaves each column of {X} as it is."),
    ("{X}{betahat}", "n1", "It has one entry for each row of {X}."),
    ("{e}{T}{e}", "11", "A row times a column is one number."),
    ("{e}{e}{T}", "nn", "A column times a row is a whole table of products."),
    ("{X}{T}{e}", "p1", "It has one zero for each column of {X}."),
)


def _ask_size(dice: Dice, sheet: Sheet) -> None:
    product, shape, why = map(sheet.say, dice.pick(_SIZES))
    others = dice.shuffled([s for s in ("11", "p1", "n1", "pp", "pn", "np", "nn") if s != shape])
    shapes, sizes = dice.shuffled([shape, *others[:3]]), {"n": _ROWS, "p": 2, "1": 1}
    choices = (
        Choice(f"{m} × {n}", f"[nrow({product}), ncol({product})] = [{m}, {n}]", why)
        for m, n in ((sizes[side] for side in sides) for sides in shapes)
    )
    sheet.tasks.append(
        Task(
            "size",
            f"What size is {product}?",
            str(shapes.index(shape) + 1),
            form=AnswerForm.CHOICE,
            label=f"The size of {product}",
            idea="A product has the rows of its first factor, and the columns of its last.",
            choices=tuple(choices),
            notation=sheet.notation,
        )
    )


def short_question(seed: int, notation: Notation | None = None) -> Problem:
    """One choice, on data of its own: a size, or the effect of an edit."""
    check_seed(seed)
    dice, notation = Dice(SHORT_QUESTION, seed), notation or Notation()
    sample = designs.measured_line(dice, _ROWS)
    sheet = Sheet(sample.data, notation)
    if dice.roll(0, 2):
        _ask_trend(dice, sample, sheet)
    else:
        _ask_size(dice, sheet)
    return Problem(SHORT_QUESTION, seed, notation, "A short question", sheet.draft(STRAIGHT_LINE))


SKILLS = (
    Skill(
        "predicting", CourseTemplate("Predict, then watch"), BOTH, ("formulas", "hat"), _predicting
    ),
)
