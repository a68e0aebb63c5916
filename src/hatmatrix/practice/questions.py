"""Short questions on a straight-line problem: dimensions, and the effect of an edit."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from flint import fmpq

from hatmatrix.document import Document
from hatmatrix.document.edits import set_cell
from hatmatrix.notation import Notation, NumberStyle, plain_text
from hatmatrix.practice.problems import Dice, make_problem
from hatmatrix.regression import Fit, derive

_X, _Y = 0, 1
_TRENDS = ("It rises", "It stays the same", "It falls")
_SHAPES = [
    ("{X}{T}{X}", "pp", "{X}{T} is {p} × {n}, and {X} is {n} × {p}."),
    ("{X}{X}{T}", "nn", "{X} is {n} × {p}, and {X}{T} is {p} × {n}."),
    ("{X}{T}{y}", "p1", "It has one entry for each column of {X}."),
    ("({X}{T}{X})⁻¹{X}{T}", "pn", "It turns the {n} entries of {y} into the {p} of {betahat}."),
    ("{H}", "nn", "It turns the {n} entries of {y} into the {n} entries of {yhat}."),
    ("{H}{X}", "np", "{H} leaves each column of {X} as it is."),
    ("{X}{betahat}", "n1", "It has one fitted value for each row."),
    ("{e}{T}{e}", "11", "A row times a column is one number."),
    ("{e}{e}{T}", "nn", "A column times a row is a whole table of products."),
    ("{X}{T}{e}", "p1", "It has one zero for each column of {X}."),
]

_Moves = Mapping[tuple[int, int], int]


@dataclass(frozen=True)
class Question:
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
        make_problem("line", dice.roll(10**6, 10**8)).document,
        title=f"A short question, seed {seed}",
        note="",
        exercise=False,
        notation=notation or Notation(),
    )
    return _on_dimensions(dice, document) if dice.roll(0, 2) == 0 else _on_an_edit(dice, document)


def _on_dimensions(dice: Dice, document: Document) -> Question:
    say, n = document.notation.say, document.table.row_count
    sizes = {"n": n, "p": 2, "1": 1}
    product, shape, why = dice.pick(_SHAPES)
    shapes = ["11", "p1", "n1", "pp", "pn", "np", "nn"]
    while len(shapes) > 4:
        shapes.remove(dice.pick([other for other in shapes if other != shape]))
    choices = tuple(" × ".join(str(sizes[side]) for side in sides) for sides in shapes)
    text = f"A straight line is fitted to these {n} points. What size is {say(product)}?"
    answer = shapes.index(shape)
    return Question(document, text, choices, answer, f"It is {choices[answer]}. {say(why)}", {})


def _on_an_edit(dice: Dice, document: Document) -> Question:
    n = document.table.row_count
    row, step = dice.roll(0, n - 1), dice.roll(2, 4)
    end, outward = dice.pick([(0, -step), (n - 1, step)])
    one = (f"In row {row + 1}, y goes up by {step}.", {(row, _Y): step})
    every_y = (f"Every y goes up by {step}.", {(i, _Y): step for i in range(n)})
    every_x = (f"Every x goes up by {step}.", {(i, _X): step for i in range(n)})
    away = (f"In row {end + 1}, x moves {step} further from the others.", {(end, _X): outward})
    measures: dict[str, Callable[[Fit], fmpq]] = {
        (slope := "the slope"): lambda fit: fit.beta[1, 0],
        (intercept := "the intercept"): lambda fit: fit.beta[0, 0],
        (sse := document.notation.say("{SSE}")): lambda fit: fit.sse,
        (own := f"the leverage of row {row + 1}"): lambda fit: fit.leverage(row),
        (far := f"the leverage of row {end + 1}"): lambda fit: fit.leverage(end),
        (residual := "its residual"): lambda fit: fit.residuals[row, 0],
    }
    cases = [
        (one, slope, "A point lifts its own side of the line, and has no pull at the mean of x."),
        (one, own, "Leverage depends on {X} alone."),
        (one, residual, "The line follows only part of the way. That part is the leverage."),
        (every_y, slope, "The intercept takes up the whole shift."),
        (every_y, sse, "The line moves with the points, so no residual changes."),
        (every_x, intercept, "The line slides to the right with the points, at the same slope."),
        (every_x, own, "The column space of {X} is the same as before, and so is {H}."),
        (away, far, "Leverage grows with the distance from the mean of x."),
    ]
    (edit, moves), quantity, why = dice.pick(cases)
    question = Question(document, f"{edit} What happens to {quantity}?", _TRENDS, 0, "", moves)
    before, after = (
        measures[quantity](derive(question.played(part)).strict_fit()) for part in (0, 1)
    )
    start, finish = map(NumberStyle().text, (before, after))
    answer = 1 + (after < before) - (after > before)
    change = f"at {start}" if before == after else f"from {start} to {finish}"
    explanation = f"{_TRENDS[answer]}, {change}. {document.notation.say(why)}"
    return replace(question, answer=answer, explanation=explanation)
