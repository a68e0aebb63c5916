"""Linear equations in the coefficients, read from text such as "hp = disp, wt = -3"."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from flint import fmpq

from hatmatrix import limits
from hatmatrix.errors import TextError, UserError, quoted
from hatmatrix.notation import NumberStyle, listed, subscript
from hatmatrix.notation.words import linear_combination
from hatmatrix.regression.coding import Column
from hatmatrix.regression.columns import label_of
from hatmatrix.syntax import NoValue, calculate, names_in, parse_expression, write
from hatmatrix.syntax.parser import NUMBER
from hatmatrix.syntax.tree import Binary, Bracket, Name, Node, Operator, Unary

_SEPARATOR = re.compile(r"[,;\n&]+|\band\b")
_LABEL = re.compile(r"\A\s*H(?:_?[0oO]|₀|_\{0\})\s*:\s+|\A\s*H₀:")
"""As books start a hypothesis. Without the space, H0:x could be an interaction."""
_EQUALS = re.compile("==?")
_INEQUALITY = re.compile("[<>≤≥≠]|!=")
_NUMBER = re.compile(NUMBER)
_CONSTANT = re.compile(r"(?:sqrt|log|log2|log10|exp)(?=\s*\(\s*[\d.])")
_WORD = re.compile(r"`[^`]*`?|[^\W\d][\w.]*(?:\([^()]*\)[\w.]*)?")
_ZERO = fmpq(0)
_GREEK = ("β", "beta", "b")


class Equation(NamedTuple):
    """weights·β = constant."""

    weights: tuple[fmpq, ...]
    constant: fmpq = _ZERO
    exact: bool = True

    def text(self, columns: Sequence[Column], style: NumberStyle) -> str:
        """Such as "hp − disp = 0"."""
        numerals = (style.numeral(w, self.exact or w.q == 1) for w in self.weights)
        left = linear_combination(zip(numerals, (column.name for column in columns), strict=True))
        return f"{left} = {style.numeral(self.constant, self.exact or self.constant.q == 1).bare}"

    def plus(self, other: "Equation", times: fmpq | int = 1) -> "Equation":
        weights = tuple(a + times * b for a, b in zip(self.weights, other.weights, strict=True))
        constant = self.constant + times * other.constant
        return Equation(weights, constant, self.exact and other.exact)


def read_equations(text: str, columns: Sequence[Column], first: int = 0) -> list[Equation]:
    """`first` is the number of the first coefficient, for names such as β1. Raises UserError.

    A chain such as a = b = 0 is several equations, and so is a term that has several columns.
    """
    if len(text) > limits.HYPOTHESIS_CHARACTERS:
        raise UserError(
            f"A hypothesis can have at most {limits.HYPOTHESIS_CHARACTERS:,} characters."
        )
    return list(_Reader(columns, first).equations(_LABEL.sub("", text)))


def example_for(columns: Sequence[Column]) -> str:
    """An equation to show how one is typed."""
    return f"{min((c.name for c in columns if c.parts), key=len, default=columns[0].name)} = 0"


class _Reader:
    """Puts a number in backticks in the place of each term, and leaves the rest to the parser."""

    def __init__(self, columns: Sequence[Column], first: int) -> None:
        self._columns = columns
        self._places: list[Sequence[int]] = []
        self._example = example_for(columns)
        spelt = dict(_spellings(columns, first))
        self._patterns = [
            (_pattern(name), spelt[name]) for name in sorted(spelt, key=len, reverse=True)
        ]

    def equations(self, text: str) -> Iterator[Equation]:
        marked = "".join(self._pieces(text))
        if _INEQUALITY.search(marked):
            raise UserError(
                f"A hypothesis is an equation, such as {self._example}. "
                "The test is against any departure from it, up or down."
            )
        chains = [_EQUALS.split(part) for part in _SEPARATOR.split(marked) if part.strip()]
        if not chains or any(len(sides) < 2 for sides in chains):
            raise UserError(f"Each equation needs an equals sign, as in {self._example}.")
        for sides in chains:
            forms = [form for side in sides for form in self._side(side)]
            *others, last = forms
            pairs = pairwise(forms) if any(last.weights) else ((form, last) for form in others)
            yield from (left.plus(right, -1) for left, right in pairs)

    def _pieces(self, text: str) -> Iterator[str]:
        at, after_number = 0, False
        while at < len(text):
            number = _NUMBER.match(text, at)
            matches = ((pattern.match(text, at), places) for pattern, places in self._patterns)
            found, places = next((pair for pair in matches if pair[0]), (None, ()))
            if found and (not number or found.end() > number.end()):
                self._places.append(places)
                yield f"{'*' if after_number else ''}`{len(self._places) - 1}`"
            elif found := number or _CONSTANT.match(text, at):
                yield found[0]
            elif (found := _WORD.match(text, at)) and found[0] != "and":
                raise self._unknown(found[0])
            else:
                yield found[0] if found else "*(" if after_number and text[at] == "(" else text[at]
            if text[at] == "\n" or not text[at].isspace():
                after_number = found is number if found else text[at] == ")"
            at = found.end() if found else at + 1

    def _unknown(self, word: str) -> UserError:
        names = listed([column.name for column in self._columns], most=12)
        return UserError(
            f"{quoted(word.strip('`'))} is not a term of the model, which has {names}."
        )

    def _side(self, text: str) -> list[Equation]:
        """Each as the equation "side = 0"."""
        if not text.strip():
            raise UserError(f"An equals sign needs something on each side, as in {self._example}.")
        try:
            tree = parse_expression(text)
            if isinstance(tree, Name):
                return list(map(self._unit, self._places[int(tree.name)]))
            return [self._form(tree)]
        except TextError as error:
            raise UserError(re.sub(r"`(\d+)`", self._name_at, error.reason)) from None
        except NoValue as error:
            raise UserError(str(error)) from None

    def _name_at(self, mark: re.Match[str]) -> str:
        return listed([self._columns[j].name for j in self._places[int(mark[1])]])

    def _unit(self, place: int | None) -> Equation:
        return Equation(tuple(fmpq(int(j == place)) for j in range(len(self._columns))))

    def _form(self, tree: Node) -> Equation:
        if not names_in(tree):
            number, exact = calculate(tree, {})
            return self._unit(None)._replace(constant=-number, exact=exact)
        match tree:
            case Name(mark):
                if len(places := self._places[int(mark)]) > 1:
                    names = listed([self._columns[j].name for j in places])
                    raise UserError(f"That term has the coefficients {names}. Name one of them.")
                return self._unit(places[0])
            case Bracket(inner) | Unary(Operator.PLUS, inner):
                return self._form(inner)
            case Unary(Operator.MINUS, inner):
                return self._unit(None).plus(self._form(inner), -1)
            case Binary(Operator.PLUS | Operator.MINUS as sign, left, right):
                return self._form(left).plus(self._form(right), 1 if sign is Operator.PLUS else -1)
            case Binary(Operator.TIMES, factor, inner) if not names_in(factor):
                return self._scaled(inner, factor)
            case Binary(Operator.TIMES, inner, factor) if not names_in(factor):
                return self._scaled(inner, factor)
            case Binary(Operator.OVER, inner, factor) if not names_in(factor):
                return self._scaled(inner, Binary(Operator.OVER, parse_expression("1"), factor))
        written = re.sub(r"`(\d+)`", self._name_at, write(tree))
        raise UserError(
            f"{quoted(written)} is neither a term of the model nor linear in its coefficients. "
            "They can only be added, subtracted and multiplied by numbers."
        )

    def _scaled(self, tree: Node, factor: Node) -> Equation:
        number, exact = calculate(factor, {})
        return self._unit(None)._replace(exact=exact).plus(self._form(tree), number)


def _spellings(columns: Sequence[Column], first: int) -> Iterator[tuple[str, Sequence[int]]]:
    """Each way to name some columns. Where two are spelt alike, the later one counts."""
    for j in range(len(columns)):
        number = j + first
        for mark in (str(number), f"_{number}", subscript(number)):
            yield from ((letter + mark, [j]) for letter in _GREEK)
    if len(slopes := [j for j, column in enumerate(columns) if column.parts]) == 1:
        yield from ((word, slopes) for word in ("slope", "Slope"))
    terms: dict[str, list[int]] = {}
    for j, column in enumerate(columns):
        if not column.parts:
            yield from ((word, [j]) for word in ("intercept", "Intercept"))
            continue
        yield column.label, [j]
        yield Column(column.parts[::-1]).name, [j]
        names = {":".join(map(label_of, column.term))}
        if len(column.parts) == 1 and column.parts[0].level and len(column.sources) == 1:
            names |= column.sources
        for name in names:
            terms.setdefault(name, []).append(j)
    yield from terms.items()
    yield from ((column.name, [j]) for j, column in enumerate(columns))


def _pattern(name: str) -> re.Pattern[str]:
    """Spaces and backticks around its words do not matter."""
    words = map(re.escape, re.findall(r"\w+|[^\s`]", name))
    body = r"[\s`]*".join(words)
    return re.compile(rf"`{body}`|(?:`(?=[^`]*`))?{body}(?![\w.])" if body else "(?!)")
