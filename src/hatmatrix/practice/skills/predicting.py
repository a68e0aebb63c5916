"""The skill of foreseeing what an edit does to a straight line."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from flint import fmpq

from hatmatrix.document.tasks import AnswerForm, Choice, Task
from hatmatrix.notation import Notation, NumberStyle
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.problem import Column, ProblemDraft
from hatmatrix.practice.skills import designs
from hatmatrix.practice.skills.designs import WholeData, combination, dot
from hatmatrix.practice.skills.sheet import TaskSheet, Words, signed
from hatmatrix.practice.skills.skill import BOTH, FIT, Skill
from hatmatrix.practice.wording import CourseTemplate, is_linear_algebra

ROWS = 5
_TRENDS = {"It rises": ">", "It stays the same": "=", "It falls": "<"}


class _Points(NamedTuple):
    """Points with their straight line, and the one row that a question is about."""

    x: Column
    y: Column
    row: int

    @property
    def centred(self) -> list[int]:
        """x − x̄. Every edit keeps the mean whole."""
        return [value - sum(self.x) // ROWS for value in self.x]

    @property
    def spread(self) -> int:
        return dot(self.centred, self.centred)

    @property
    def slope(self) -> fmpq:
        return fmpq(dot(self.centred, self.y), self.spread)

    def at_row(self, step: int) -> list[int]:
        return [step if k == self.row else 0 for k in range(ROWS)]

    def outward(self, step: int) -> list[int]:
        return self.at_row(step if self.centred[self.row] >= 0 else -step)

    def moved(self, across: Column, up: Column) -> "_Points":
        x, y = (combination(pair, [1, 1]) for pair in ((self.x, across), (self.y, up)))
        return _Points(x, y, self.row)

    @property
    def level(self) -> fmpq:
        return (sum(self.y) - self.slope * sum(self.x)) / ROWS

    @property
    def residuals(self) -> list[fmpq]:
        return [y - self.level - self.slope * x for x, y in zip(self.x, self.y, strict=True)]

    @property
    def leverage(self) -> fmpq:
        return fmpq(1, ROWS) + fmpq(self.centred[self.row] ** 2, self.spread)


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


class _Sequel(NamedTuple):
    """A number to work out for a larger change, which the picture has not shown."""

    measure: _Measure
    change: str
    formula: str
    idea: str


class _Edit(NamedTuple):
    """What is added to x and to y, and the measures that are worth asking about, with why."""

    words: str
    across: Column
    up: Column
    cases: Sequence[tuple[_Measure, str]]
    sequel: _Sequel


_ONE_RESPONSE = _Sequel(
    _SLOPE,
    "{y} in row {row} goes up by {k}",
    "{slope} + {k} ({own} - {mean})/{spread}",
    "The slope changes by the rise, times that row’s {x} − {xbar}, over Σ({x} − {xbar})².",
)
_EVERY_RESPONSE = _Sequel(
    _LEVEL,
    "every {y} is tripled, and then goes up by {k}",
    "3 {level} + {k}",
    "Whatever is done to every {y} is done to the line’s height too.",
)
_EVERY_PREDICTOR = _Sequel(
    _LEVEL,
    "every {x} goes up by {k}",
    "{level} - {k} {slope}",
    "The new line’s height at 0 is the old line’s height at −{k}.",
)
_STRETCHED = _Sequel(
    _SLOPE,
    "every {x} is multiplied by {k}",
    "{slope}/{k}",
    "The same rise is spread over a longer run.",
)
_MAGNIFIED = _Sequel(
    _SSE,
    "every {y} is multiplied by {k}",
    "{k}^2 norm({e})^2",
    "Each entry of {e} is multiplied by {k}, and then squared.",
)
_FURTHER = _Sequel(
    _LEVERAGE,
    "{x} in row {row} becomes {new_x}",
    "1/5 + {far}^2/{far_spread}",
    "It is 1/5 + ({x} − {xbar})²/Σ({x} − {xbar})², with the new {x} and the new mean.",
)


def _edits(points: _Points, step: int) -> list[_Edit]:
    way = f"{'up' if step > 0 else 'down'} by {abs(step)}"
    still, every = [0] * ROWS, [step] * ROWS
    same_space = "The column space of {X} is the same as before, and so are {H} and {e}."
    of_one = [
        (_SLOPE, "A point tilts the line towards itself, and has no pull at the mean of {x}."),
        (_RESIDUAL, "The line follows the point only part of the way."),
        (_LEVERAGE, "{H} depends on {X} alone."),
    ]
    of_lifting = [
        (_SLOPE, "The line moves with the points, and does not turn."),
        (_LEVEL, "The column of ones takes up the whole shift."),
        (_SSE, "The shift is in the column space of {X}, so {e} does not change."),
    ]
    of_sliding = [
        (_LEVEL, "The line slides sideways with the points, at the same slope."),
        (_LEVERAGE, same_space),
    ]
    of_stretching = [(_SLOPE, "The same rise is spread over twice the run."), (_SSE, same_space)]
    of_doubling = [(_SSE, "Each entry of {e} doubles.")]
    of_leaving = [(_LEVERAGE, "It grows with the distance from the mean of {x}.")]
    one, outward = points.at_row(step), points.outward(ROWS)
    leaves = f"In row {{row}}, {{x}} becomes {signed(points.x[points.row] + sum(outward))}."
    return [
        _Edit(f"In row {{row}}, {{y}} goes {way}.", still, one, of_one, _ONE_RESPONSE),
        _Edit(f"Every {{y}} goes {way}.", still, every, of_lifting, _EVERY_RESPONSE),
        _Edit(f"Every {{x}} goes {way}.", every, still, of_sliding, _EVERY_PREDICTOR),
        _Edit("Every {x} is doubled.", points.x, still, of_stretching, _STRETCHED),
        _Edit("Every {y} is doubled.", still, points.y, of_doubling, _MAGNIFIED),
        _Edit(leaves, outward, still, of_leaving, _FURTHER),
    ]


def _literal(*columns: Column) -> str:
    return f"[{'; '.join(', '.join(map(str, row)) for row in zip(*columns, strict=True))}]"


def points_of(dice: Dice, sample: WholeData) -> _Points:
    columns = sample.data.layout.columns
    y = combination([*columns, sample.residuals], [*sample.coefficients, 1])
    return _Points(columns[1], y, dice.roll(0, ROWS - 1))


def ask_trend(dice: Dice, before: _Points, sheet: TaskSheet) -> _Edit:
    edits = _edits(before, dice.roll(2, 4) * dice.pick((-1, 1)))
    edit, (measure, why) = dice.pick([(edit, case) for edit in edits for case in edit.cases])
    start, end = measure.of(before), measure.of(before.moved(edit.across, edit.up))
    first, last = map(NumberStyle().text, (start, end))
    why += f" It stays at {first}." if start == end else f" It goes from {first} to {last}."
    still = [0] * ROWS
    sheet.let(row=before.row + 1, M="{X}", v="{y}")
    old = sheet.say(measure.formula)
    sheet.let(M=f"({{X}} + {_literal(still, edit.across)})", v=f"({{y}} + {_literal(edit.up)})")
    new = sheet.say(measure.formula)
    ones = [still] if is_linear_algebra(sheet.notation) else []
    choices = (
        Choice(text, f"{new} {sign} {old}", sheet.say(why)) for text, sign in _TRENDS.items()
    )
    sheet.tasks.append(
        Task(
            "trend",
            f"{sheet.say(edit.words)} What happens to {sheet.say(measure.words)}?",
            str(2 + (end < start) - (end > start)),
            form=AnswerForm.CHOICE,
            label="Your prediction",
            idea="Picture the points moving, and the line following them.",
            choices=tuple(choices),
            edit=_literal(*ones, edit.across, edit.up),
            notation=sheet.notation,
        )
    )
    return edit


def _predicting(dice: Dice, notation: Notation) -> ProblemDraft:
    sample = designs.measured_line(dice, ROWS)
    sheet, points = TaskSheet(sample.data, notation), points_of(dice, sample)
    sequel = ask_trend(dice, points, sheet).sequel
    far = points.moved(points.outward(10), [0] * ROWS)
    level, slope = sample.coefficients
    steepness = abs(slope) if abs(slope) > 1 else ""
    sheet.let(
        k=dice.pick((5, 10)),
        own=points.x[points.row],
        mean=sum(points.x) // ROWS,
        spread=points.spread,
        far=abs(far.centred[far.row]),
        far_spread=far.spread,
        new_x=far.x[far.row],
        line=f"{signed(level)} {'+' if slope > 0 else '−'} {steepness}{{x}}",
    )
    question = f"Start again from the given points. Find {sheet.say(sequel.measure.words)} if "
    sheet.ask("afterwards", "New value", f"{question}{sequel.change}.", sequel.formula, sequel.idea)
    return sheet.draft("The least squares line through these points is {y} = {line}.")


SKILLS = (
    Skill(
        "predicting",
        CourseTemplate("Predict, then watch"),
        BOTH,
        ("formulas", "hat"),
        _predicting,
        given=FIT,
    ),
)
