"""Judges a typed line of matrix algebra."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise

from hatmatrix.algebra import Expression, Line, Values, chain, equation
from hatmatrix.algebra.from_syntax import to_expression
from hatmatrix.algebra.nodes import value
from hatmatrix.algebra.shapes import Shaped, ShapeError, fit_shapes
from hatmatrix.algebra.trials import small_counterexample
from hatmatrix.errors import TextError, UserError
from hatmatrix.lessons import Prose
from hatmatrix.notation import Notation, listed
from hatmatrix.practice.misconceptions import diagnose, holds
from hatmatrix.syntax.algebra import NAMES, Tree, name, parse_algebra

_HEAVIEST = 300
_NEEDS = {
    "inverse": "Only a square matrix can have an inverse.",
    "power": "Only a square matrix has powers.",
    "tr": "Only a square matrix has a trace.",
    "reciprocal": "Only a number can be a divisor. For a matrix, multiply by ^-1.",
    "grad": "Only a number has a gradient.",
}
_CLASHES = {
    "product": "They cannot be multiplied.",
    "sum": "They cannot be added.",
    "equation": "They cannot be equal.",
}


@dataclass(frozen=True)
class Judgement:
    verdict: str
    """true, false, shape or unreadable. In a lesson, also repeat or unrelated."""

    message: Prose
    mistake: str | None = None
    example: Sequence[Line] = ()
    """A counterexample: the data, and then the two sides."""

    values: Values = field(default_factory=lambda: Values({}))
    """The numbers in the example."""


@cache
def spellings(notation: Notation) -> dict[str, str]:
    """The usual names, and the course's own letters, which win where the two disagree."""
    keys = set(NAMES.values())
    return NAMES | {str(glyph): key for key, glyph in notation.glyphs.items() if key in keys}


def read_line(text: str, notation: Notation) -> tuple[Tree, ...]:
    """Raises UserError."""
    if not text.strip():
        raise UserError("The line is empty.")
    sides = parse_algebra(text, spellings(notation))
    if sum(map(_weight, sides)) > _HEAVIEST:
        raise UserError("This line has too many products, powers and inverses to try.")
    gradients = (part for side in sides for part in side.walk() if part.kind == "grad")
    if any(_degree(part.parts[0]) > 2 for part in gradients):
        raise UserError(notation.say("grad( ) takes only what is linear or quadratic in {beta}."))
    if notation.columns == "p+1":
        # Here p counts the columns after the first.
        fewer = Tree("alias", parse_algebra("p - 1"), notation.glyphs["p"].letter)
        sides = tuple(s.rewritten(lambda t: fewer if t == name("p") else t) for s in sides)
    return sides


def preview(text: str, notation: Notation) -> Line:
    """The line as typed, whatever its shapes. Raises UserError."""
    return equation(*map(to_expression, read_line(text, notation)))


def unreadable(error: UserError, notation: Notation) -> Judgement:
    if not isinstance(error, TextError):
        return Judgement("unreadable", (str(error),))
    message = f"{error.reason} (character {error.position + 1})"
    if "symbols" in error.reason:
        known = dict.fromkeys(str(notation.glyphs[key]) for key in NAMES.values())
        message += f" They are {listed(list(known), most=len(known))}."
    return Judgement("unreadable", (message,))


def verify(text: str, notation: Notation | None = None) -> Judgement:
    """For any X of full column rank with n > p > 1, any y and any β."""
    notation = notation or Notation()
    try:
        sides = read_line(text, notation)
    except UserError as error:
        return unreadable(error, notation)
    if len(sides) < 2:
        return Judgement("unreadable", ("Write an equation, with = between its two sides.",))
    return judge(sides, notation)


def judge(sides: Sequence[Tree], notation: Notation) -> Judgement:
    found = _fault(sides, notation)
    if not found:
        return Judgement("true", ("It holds in every trial, on random matrices of several sizes.",))
    broken = next((pair for pair in pairwise(sides) if not holds(pair)), None)
    if broken and (misconception := diagnose(broken)):
        message = (*found.message, " ", notation.say(misconception.advice))
        return replace(found, message=message, mistake=misconception.name)
    at_best = [s.rewritten(lambda t: name("betahat") if t == name("beta") else t) for s in sides]
    if at_best != list(sides) and holds(at_best):
        note = notation.say(" It holds for {betahat}, typed betahat, but {beta} is any vector.")
        return replace(found, message=(*found.message, note))
    return found


def _fault(sides: Sequence[Tree], notation: Notation) -> Judgement | None:
    try:
        readings = [fit_shapes(sides, spare) for spare in "np"]
    except ShapeError as error:
        return Judgement("shape", _shape_message(error, notation))
    first, second = ([to_expression(side.tree) for side in shaped] for shaped in readings)
    found = small_counterexample(first)
    if not found or (first != second and not small_counterexample(second)):
        return None
    if not found.sides:
        return Judgement("false", ("It divides by zero, or inverts a matrix with no inverse.",))
    left, right = found.sides
    data = [equation(symbol, value(symbol)) for symbol in _data_in(sides)]
    outcome = chain(left, "=", value(left), "≠", value(right), "=", right)
    return Judgement("false", ("This is false.",), None, [*data, outcome], found.values)


def _data_in(sides: Sequence[Tree]) -> list[Expression]:
    used = {part.value for side in sides for part in side.walk() if part.kind == "name"}
    needed = {
        "X": {"X", "H", "betahat", "yhat", "e", "SSE", "epsilon"},
        "y": {"y", "betahat", "yhat", "e", "SSE", "epsilon"},
        "beta": {"beta", "epsilon"},
    }
    keys = [key for key, users in needed.items() if used & users] or ["n", "p"]
    return [to_expression(name(key)) for key in keys]


def _shape_message(error: ShapeError, notation: Notation) -> Prose:
    def described(culprit: Shaped) -> Prose:
        sizes = (size if size == "1" else f"{{{size}}}" for size in culprit[1:])
        return to_expression(culprit.tree), notation.say(" is {} × {}".format(*sizes))

    first, *others = map(described, error.culprits)
    if others:
        return (*first, ", but ", *others[0], f". {_CLASHES[error.problem]}")
    return (*first, f". {_NEEDS[error.problem]}")


def _weight(tree: Tree) -> int:
    """Roughly how many times longer than the data its numbers can become."""
    if tree.kind == "number":
        return 1 + len(str(tree.value)) // 6
    total = sum(map(_weight, tree.parts)) or 1
    if tree.kind == "power":
        return total * int(abs(tree.value)) * (3 if tree.value < 0 else 1)
    return total * (6 if tree.kind == "grad" else 1)


def _degree(tree: Tree) -> int:
    """In β. What is no polynomial counts as too high."""
    degrees = list(map(_degree, tree.parts)) or [int(tree.value in ("beta", "epsilon"))]
    if tree.kind == "reciprocal" or (tree.kind == "power" and tree.value < 0):
        return 3 * degrees[0]
    if tree.kind == "power":
        return int(tree.value) * degrees[0]
    return sum(degrees) if tree.kind == "product" else max(degrees)
