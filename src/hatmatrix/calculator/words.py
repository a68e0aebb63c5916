"""The words that a line can be completed with, and the list of examples, in a course's letters."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hatmatrix.language import Scope
from hatmatrix.language import operators as op
from hatmatrix.language.operators import calculus, statistics
from hatmatrix.language.spelling import GREEK
from hatmatrix.language.tree import Builtin
from hatmatrix.notation import Notation

_SPELT = {letter: word for word, letter in GREEK.items()}
_WORD_AT_END = re.compile(r"(?<![\w\\`.])[A-Za-z]\w+$")

_QUANTITIES = {
    "betahat": "The least squares solution",
    "yhat": "The projection of {y} onto the columns of {X}",
    "ybar": "The mean of {y}",
    "beta": "Any vector of coefficients",
    "SSE": "The sum of the squared residuals",
    "SSM": "The sum of squares that the model explains",
    "SST": "The total sum of squares",
}
_BASICS = {
    "{X}'{X}": "A product. The transpose is typed '",
    "inv({X}'{X}) {X}'{y}": "The least squares solution, which is also typed {betahat}",
    "u = [1; -2; 1]": "A name for the lines below. In a matrix, ; starts a new row",
    "[{X} {y}]": "Matrices side by side",
    "{X}[2, 1]": "An entry. {X}[2, ] is a row, and {X}[, 1] is a column",
    "{H}^2 = {H}": "A claim, which is judged on these numbers and in general",
}


class Suggestion(NamedTuple):
    """Something to type, and what it means."""

    text: str
    meaning: str
    function: str = ""
    """The word that calls it, if it is a function."""


def as_typed(notation: Notation) -> dict[str, str]:
    """Each quantity on a plain keyboard, by its key: betahat is xhat in linear algebra."""
    return {
        key: _SPELT.get(glyph.letter, glyph.letter) + glyph.accent
        for key, glyph in notation.glyphs.items()
    }


def word_before(text: str, cursor: int) -> str:
    """The word that is being typed, once it has two letters."""
    found = _WORD_AT_END.search(text[:cursor][-80:])
    is_inside = text[cursor : cursor + 1].isalnum() or "#" in text[:cursor]
    return found[0] if found and not is_inside else ""


def completions(start: str, scope: Scope) -> list[Suggestion]:
    """The user's own names first. A name that is typed in full needs none."""
    found = [word for word in _words(scope) if start and word.text.strip("`").startswith(start)]
    if any(word.text == start for word in found):
        return []
    unique = {word.text: word for word in found}.values()
    return sorted(unique, key=lambda word: word.function != start)


def examples(notation: Notation) -> dict[str, list[Suggestion]]:
    """The list of functions, under its headings."""
    typed = as_typed(notation)
    basics = [Suggestion(k.format_map(typed), v.format_map(typed)) for k, v in _BASICS.items()]
    listed = [function for function in op.FUNCTIONS if function.summary]
    statistical = [f for f in listed if f in (*statistics.FUNCTIONS, *calculus.FUNCTIONS)]
    statistical.remove(op.ROOT)
    return {
        "To begin with": basics,
        "Matrices and vectors": [_example(f, notation) for f in listed if f not in statistical],
        "Calculus and statistics": [_example(function, notation) for function in statistical],
    }


def _example(function: Builtin, notation: Notation) -> Suggestion:
    example = function.example.replace("betahat", as_typed(notation)["betahat"])
    return Suggestion(example, _summary(function, notation), function.spellings[0])


def _summary(function: Builtin, notation: Notation) -> str:
    model = notation.say("{y} = {X}{beta}")
    return function.summary.replace("y = Xβ", model).replace("β", notation.say("{beta}"))


def _words(scope: Scope) -> Iterator[Suggestion]:
    notation = scope.notation
    yield from (Suggestion(name, "Defined above") for name in scope.definitions)
    for name in sorted(scope.numbers.names if scope.numbers else ()):
        yield Suggestion(name if name.isidentifier() else f"`{name}`", "From the grid")
    if scope.counts:
        typed = as_typed(notation)
        yield from (Suggestion(typed[key], notation.say(text)) for key, text in _QUANTITIES.items())
    for function in op.FUNCTIONS:
        if function.summary:
            word = max(function.spellings[:2], key=len) if function is op.TRANSPOSE else ""
            word = word or function.spellings[0]
            signature = f"{word}({', '.join(p.rstrip('?') for p in function.parameters)})"
            yield Suggestion(signature, _summary(function, notation), word)
