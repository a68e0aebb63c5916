"""What can be said about a line while it is still being typed."""

import re
from contextlib import suppress

from hatmatrix import limits
from hatmatrix.calculator.words import completions, word_before
from hatmatrix.errors import UserError
from hatmatrix.language import Identifier, Role, Scope, ShapeError, Statement, parse
from hatmatrix.language.defining import heading_of
from hatmatrix.language.effort import allowance
from hatmatrix.language.reading import understood
from hatmatrix.language.resolving import interpretations
from hatmatrix.language.tree import equated

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_NEEDS_MORE = tuple("+-*/^=<>≤≥≠≈,;_\\·@")
_CELL = re.compile(r"[-−+]?[\d.]+(?:/\d+|[eE][-+]?\d+)?")


def glimpse(text: str, scope: Scope) -> Statement | None:
    """As it reads so far, with its open brackets closed. Nothing is worked out."""
    with suppress(UserError), allowance():
        heading = heading_of(text, scope)
        line = parse(text[heading.end if heading else 0 :] + _owed(text), scope)
        line = _likeliest(line, scope)
        if heading:
            name = Identifier(heading.name, Role.DEFINED, shape=line.sides[0].shape)
            return equated(name, *line.sides)
        return line
    return None


def _likeliest(line: Statement, scope: Scope) -> Statement:
    """With shapes, unless they do not fit or its first side is on the line above."""
    with suppress(ShapeError):
        if not line.continues:
            return understood(line, scope)[1]
    return next(interpretations(line, scope)).statement


def is_unfinished(text: str, cursor: int, scope: Scope) -> bool:
    """Whether it plainly has more to come, so that a complaint would be too early."""
    is_open = bool(_owed(text)) or text.rstrip().endswith(_NEEDS_MORE)
    return is_open or is_mid_word(text, cursor, scope)


def is_mid_word(text: str, cursor: int, scope: Scope) -> bool:
    """Whether the cursor follows the start of a known word, such as pro, which is no product."""
    return bool(completions(word_before(text, cursor), scope))


def before_word(text: str, cursor: int) -> str:
    """The whole part of a line that stands before a half-typed word."""
    return text[: cursor - len(word_before(text, cursor))].rstrip("".join((" ([", *_NEEDS_MORE)))


def is_claim(text: str, scope: Scope) -> bool:
    try:
        return not heading_of(text, scope) and bool(parse(text, scope).relations)
    except UserError:
        return False


def _owed(text: str) -> str:
    """The brackets that would close those still open."""
    owed: list[str] = []
    for character in text.partition("#")[0]:
        if character in _CLOSERS:
            owed.append(_CLOSERS[character])
        elif owed and character in _CLOSERS.values():
            owed.pop()
    return "".join(reversed(owed))


def pasted_lines(text: str) -> list[str]:
    """A matrix that runs over several lines stays one, and so does a block of spreadsheet cells."""
    rows = [row.strip() for row in text.splitlines() if row.strip()]
    is_block = len(rows) > 1 or "\t" in "".join(rows)
    if is_block and all(map(_CELL.fullmatch, text.split())):
        return ["[" + "; ".join(", ".join(row.split()) for row in rows) + "]"]
    lines: list[str] = []
    owed = ""
    for row in rows:
        if owed or (lines and lines[-1].count(r"\begin") > lines[-1].count(r"\end")):
            is_new_row = owed.startswith("]") and lines[-1][-1] not in "[,;" and row[0] != "]"
            lines[-1] += ("; " if is_new_row else " ") + row
        else:
            lines.append(row)
        owed = _owed(lines[-1][: limits.LINE_CHARACTERS])
        if len(lines) > limits.CALCULATOR_LINES or len(lines[-1]) > limits.LINE_CHARACTERS:
            break
    # A bracket that is never closed is a slip in one line, and must not swallow the rest.
    return rows if owed or sum(map(len, lines)) < sum(map(len, rows)) else lines
