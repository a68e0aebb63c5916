"""Short questions on a straight-line problem: dimensions, and the effect of an edit."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from flint import fmpq

from hatmatrix.document import Document
from hatmatrix.document.edits import set_cell
from hatmatrix.exact.rationals import Rational
from hatmatrix.notation import Notation, NumberStyle, plain_text
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.hand_calculation import STEPS
from hatmatrix.practice.problems import make_problem
from hatmatrix.practice.wording import CourseTemplate, is_linear_algebra
from hatmatrix.regression import Fit, derive

_TRENDS = ("It rises", "It stays the same", "It falls")
_SHAPES = [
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
]

_LIFTS = CourseTemplate(
    "A point lifts its own side of the line, and has no pull at the mean of {x}."
)
_FOLLOWS_PARTLY = CourseTemplate(
    "The line follows only part of the way. That part is the leverage.",
    "{yhat} follows only part of the way. That part is the row’s diagonal entry of {H}.",
)
_TAKES_UP = CourseTemplate(
    "The intercept takes up the whole shift.", "The column of ones takes up the whole shift."
)
_MOVES_WITH = CourseTemplate(
    "The line moves with the points, so no residual changes.",
    "The shift lies in the column space of {X}, so {e} does not change.",
)
_SLIDES = CourseTemplate("The line slides to the right with the points, at the same slope.")
_GROWS = CourseTemplate(
    "Leverage grows with the distance from the mean of {x}.",
    "That entry grows with the distance from the mean of {x}.",
)

_Moves = Mapping[tuple[int, int], int]


class _Edit(NamedTuple):
    words: CourseTemplate
    moves: _Moves


class _Measure(NamedTuple):
    words: CourseTemplate
    of: Callable[[Fit], Rational]


@dataclass(frozen=True)
class Question:
    """A question with a few choices, about its own small data."""

    seed: int
    document: Document
    text: str
    choices: tuple[str, ...]
    answer: int
    """Its place among the choices."""

    explanation: str
    moves: _Moves
    """What the edit adds to each cell, by row and column."""

    def played(self, part: fmpq | int) -> Document:
        """The document when this part of the edit, from 0 to 1, has been made."""
        document = self.document
        for (row, column), change in self.moves.items():
            value = int(self.document.table.cell(row, column)) + change * part
            document = set_cell(document, row, column, plain_text(fmpq(value)))
        return document


def ask(seed: int, notation: Notation | None = None) -> Question:
    """A question with data of its own, so that playing it out gives no problem away."""
    dice = Dice("question", seed)
    document = replace(
        make_problem("line", dice.roll(10**6, 10**8), notation).document,
        title=f"A short question, seed {seed}",
        note="",
        exercise=False,
        problem=None,
    )
    make = _on_dimensions if dice.roll(0, 2) == 0 else _on_an_edit
    return make(seed, dice, document)


def _on_dimensions(seed: int, dice: Dice, document: Document) -> Question:
    say, n = document.notation.say, document.table.row_count
    sizes = {"n": n, "p": 2, "1": 1}
    product, shape, why = dice.pick(_SHAPES)
    shapes = ["11", "p1", "n1", "pp", "pn", "np", "nn"]
    while len(shapes) > 4:
        shapes.remove(dice.pick([other for other in shapes if other != shape]))
    choices = tuple(" × ".join(str(sizes[side]) for side in sides) for sides in shapes)
    setting = CourseTemplate(
        "A straight line is fitted to these {count} points.", "{X} has {count} rows and 2 columns."
    )
    text = f"{setting.say(document.notation, count=n)} What size is {say(product)}?"
    answer = shapes.index(shape)
    return Question(
        seed, document, text, choices, answer, f"It is {choices[answer]}. {say(why)}", {}
    )


def _on_an_edit(seed: int, dice: Dice, document: Document) -> Question:
    n, notation = document.table.row_count, document.notation
    *_, x, y = range(len(document.table.names))
    row, step = dice.roll(0, n - 1), dice.roll(2, 4)
    end, outward = dice.pick([(0, -step), (n - 1, step)])
    one = _Edit(CourseTemplate("In row {row}, {y} goes up by {step}."), {(row, y): step})
    every_y = _Edit(
        CourseTemplate("Every {y} goes up by {step}.", "Every entry of {y} goes up by {step}."),
        {(i, y): step for i in range(n)},
    )
    every_x = _Edit(
        CourseTemplate("Every {x} goes up by {step}."), {(i, x): step for i in range(n)}
    )
    away = _Edit(
        CourseTemplate("In row {end}, {x} moves {step} further from the others."),
        {(end, x): outward},
    )
    slope = _Measure(
        CourseTemplate("the slope", "the slope, {betahat}₂"), lambda fit: fit.beta[1, 0]
    )
    level = _Measure(CourseTemplate("the intercept", "{betahat}₁"), lambda fit: fit.beta[0, 0])
    sse = _Measure(STEPS["sse"].label, lambda fit: fit.sse)
    own = _Measure(
        CourseTemplate("the leverage of row {row}", "the diagonal entry of {H} in row {row}"),
        lambda fit: fit.leverage(row),
    )
    far = _Measure(
        CourseTemplate("the leverage of row {end}", "the diagonal entry of {H} in row {end}"),
        lambda fit: fit.leverage(end),
    )
    residual = _Measure(
        CourseTemplate("its residual", "that row’s entry of {e}"), lambda fit: fit.residuals[row, 0]
    )
    cases = [
        (one, slope, _LIFTS),
        (one, own, CourseTemplate("Leverage depends on {X} alone.", "{H} depends on {X} alone.")),
        (one, residual, _FOLLOWS_PARTLY),
        (every_y, slope, _TAKES_UP),
        (every_y, sse, _MOVES_WITH),
        (every_x, level, _SLIDES),
        (
            every_x,
            own,
            CourseTemplate("The column space of {X} is the same as before, and so is {H}."),
        ),
        (away, far, _GROWS),
    ]
    edit, measure, why = dice.pick(cases)
    change, quantity = (
        words.say(notation, row=row + 1, end=end + 1, step=step)
        for words in (edit.words, measure.words)
    )
    text = f"{change} What happens to {quantity}?"
    if is_linear_algebra(notation):
        text = notation.say("The columns of {X} are 1 and {x}. ") + text
    question = Question(seed, document, text, _TRENDS, 0, "", edit.moves)
    before, after = (measure.of(derive(question.played(part)).strict_fit()) for part in (0, 1))
    start, finish = map(NumberStyle().text, (before, after))
    answer = 1 + (after < before) - (after > before)
    course = f"at {start}" if before == after else f"from {start} to {finish}"
    explanation = f"{_TRENDS[answer]}, {course}. {why.say(notation)}"
    return replace(question, answer=answer, explanation=explanation)
