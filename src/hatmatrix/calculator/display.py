"""What is shown for a line, on screen and on paper."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from hatmatrix.language import (
    Identifier,
    Known,
    LineKind,
    LineResult,
    MatrixValue,
    Message,
    Misfit,
    Relation,
    Role,
    ShapeError,
    Statement,
    Truth,
    scalars,
)
from hatmatrix.language.tree import LETTER_ROLES, TextRange, Tree, equated, quantity, variables_in
from hatmatrix.notation import NumberStyle
from hatmatrix.typeset.entries import is_rounded_in
from hatmatrix.typeset.plain import Plain
from hatmatrix.typeset.trees import TreeWriter

_MOST_DECIMALS = 36
"""A matrix with more entries is not written a second time, in decimals."""

_GIVEN = frozenset(map(quantity, ("X", "y", "n", "p", "beta", "sigma")))
_WORD = re.compile(r"\w+")
_HIDDEN = "Hidden while you work it out yourself."


class Tone(Enum):
    """What kind of news a sentence is."""

    PLAIN = auto()
    TRUE = auto()
    TRUE_HERE = auto()
    """But not in general."""

    FALSE = auto()
    FAULT = auto()


@dataclass(frozen=True)
class Passage:
    """A sentence and then lines of mathematics, either of which may be absent."""

    prose: Message = ()
    lines: tuple[Statement, ...] = ()
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True, eq=False)
class LineDisplay:
    """All that a reader may see of one line."""

    passages: tuple[Passage, ...] = ()
    value: MatrixValue | None = None
    span: TextRange | None = None
    """The place at fault in the text."""

    misfit: ShapeError | None = None
    goal: str = ""
    """What there is to prove, if anything."""

    @property
    def vector(self) -> tuple[float, ...] | None:
        """The value, if it is a column in ℝ² or ℝ³ that a picture can hold."""
        if not self.value or self.value.lettered or self.value.shape not in ((2, 1), (3, 1)):
            return None
        entries = list(map(scalars.approximate, self.value.flat()))
        return tuple(map(float, entries)) if all(abs(e) < 10**100 for e in entries) else None


def display(
    result: LineResult, style: NumberStyle, concealed: bool = False, postponed: str = ""
) -> LineDisplay:
    """While results are `concealed`, nothing that follows from the grid's numbers is told.

    `postponed`, if there is any, is said in place of whatever follows from y.
    """
    if postponed and _may_solve(result):
        return _without_numbers(result, postponed)
    if concealed and _gives_away(result):
        return _without_numbers(result, _HIDDEN)
    if result.scope.numbers and _lacks_response(result):
        return _without_numbers(result, result.scope.numbers.obstacle)
    line = result.worked
    line = with_decimal(line, result.value, style) if line and result.value else line
    passages = [Passage(lines=(line,))] if line else []
    if result.kind is LineKind.FAULT:
        passages.append(Passage(result.message, tone=Tone.FAULT))
        if result.misfit and result.misfit.misfit is Misfit.PRODUCT:
            passages.append(Passage(("The first needs as many columns as the second has rows.",)))
        return LineDisplay(tuple(passages), span=_whole_word(result), misfit=result.misfit)
    if result.kind is LineKind.CLAIM:
        passages.append(Passage(result.message, tone=_tone(result)))
        passages += _example(result.example, is_general=not (result.here and result.here.example))
    elif result.message:
        passages.append(Passage(result.message))
    return LineDisplay(tuple(passages), result.value, goal=_goal(result))


def _tone(claim: LineResult) -> Tone:
    if not claim.holds:
        return Tone.FALSE
    return Tone.TRUE_HERE if claim.general and claim.general.verdict is Truth.FALSE else Tone.TRUE


def _whole_word(result: LineResult) -> TextRange | None:
    """The place at fault, to the end of a word that starts there."""
    if not result.span or not result.span.end:
        return None
    start, end = result.span
    word = _WORD.match(result.text, start)
    return (
        TextRange(start, word.end())
        if word and end == start + 1 and not result.misfit
        else result.span
    )


def with_decimal(line: Statement, value: MatrixValue, style: NumberStyle) -> Statement:
    """A line that ends in `value`, and then in its decimals if those say more."""
    if not _needs_decimal(value, style):
        return line
    return Statement((*line.sides, Known(value, decimals=True)), (*line.relations, Relation.EQUAL))


def _needs_decimal(value: MatrixValue, style: NumberStyle) -> bool:
    if (
        value.lettered
        or style.decimals
        or not 0 < value.shape[0] * value.shape[1] <= _MOST_DECIMALS
    ):
        return False
    numbers = (number for number in map(scalars.approximate, value.flat()) if number.q != 1)
    if value.fractions and not any(style.numeral(number).denominator for number in numbers):
        return False
    return not is_rounded_in(value, style)


def _example(example: tuple[Statement, ...], is_general: bool) -> Iterator[Passage]:
    if example:
        is_drawn = is_general or len(example) > 1
        yield Passage(("A counterexample:",) if is_drawn else (), example)


def _goal(result: LineResult) -> str:
    """An equation that is true in general, with this page's definitions written out."""
    line, scope, verdict = result.statement, result.scope, result.general
    if not line or not (result.here or verdict) or set(line.relations) != {Relation.EQUAL}:
        return ""
    roles = {name.role for name in scope.needs(line)}
    if roles and roles <= LETTER_ROLES:
        verdict = result.here
    if not verdict or not verdict.statement or verdict.verdict is not Truth.TRUE:
        return ""
    typed = result.text.partition("#")[0].strip()
    if Role.DEFINED not in roles and len(line.sides) == 2 and not typed.startswith("="):
        return typed
    first, *_, last = verdict.statement.rewritten(_written_out).sides
    return TreeWriter(scope.notation).prose((equated(first, last),), Plain())


def _written_out(tree: Tree) -> Tree:
    is_name = isinstance(tree.written, Identifier) and tree.written.role is Role.DEFINED
    return tree.changed(written=None) if is_name else tree


def _gives_away(result: LineResult) -> bool:
    line = result.statement
    if not line or result.misfit:
        return False
    sides = line.sides[result.kind is LineKind.DEFINITION :]
    if len(sides) == 1 and (sides[0] in _GIVEN or _is_column(sides[0])):
        return False
    if result.kind is LineKind.FAULT:
        # The name that it failed to define is not in the scope.
        known = result.scope.definitions
        names = variables_in(line)
        sides = tuple(name for name in names if name.role is not Role.DEFINED or name.key in known)
    needs = result.scope.needs(Statement(sides))
    return any(name in (quantity("X"), quantity("y")) or _is_column(name) for name in needs)


def _may_solve(result: LineResult) -> bool:
    if result.kind is LineKind.FAULT or not (result.statement and _gives_away(result)):
        return False
    sides = result.statement.sides[result.kind is LineKind.DEFINITION :]
    needs = result.scope.needs(Statement(sides))
    return quantity("y") in needs or any(map(_is_column, needs))


def _is_column(tree: Tree) -> bool:
    return isinstance(tree, Identifier) and tree.role is Role.COLUMN


def _lacks_response(result: LineResult) -> bool:
    """Whether it is a claim about y, while y is empty."""
    numbers, line = result.scope.numbers, result.statement
    if not (numbers and line and result.general) or numbers.has_response or result.misfit:
        return False
    return quantity("y") in result.scope.needs(line)


def _without_numbers(result: LineResult, reason: str) -> LineDisplay:
    """The line with only its general verdict, if it has one, and why that is all."""
    assert result.statement
    passages, general = [Passage(lines=(result.statement,))], result.general
    if general and general.verdict is Truth.TRUE:
        passages.append(Passage((f"True in general.{general.remarks}",), tone=Tone.TRUE))
    elif general:
        verdict = general.message if general.holds_if else (f"False in general.{general.remarks}",)
        passages += [Passage(verdict, tone=Tone.FALSE), Passage((f"On these numbers: {reason}",))]
    else:
        passages.append(Passage((reason,)))
    return LineDisplay(tuple(passages), goal=_goal(result))
