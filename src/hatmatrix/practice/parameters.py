"""A general solution as it is typed, such as (4 + t, 1 − t, t), as columns of numbers."""

import re
import unicodedata

from flint import fmpq

from hatmatrix import limits
from hatmatrix.document.document import Answer
from hatmatrix.errors import UserError, quoted
from hatmatrix.language import MatrixValue, Scope, scalars, value_of
from hatmatrix.notation import plain_text

_LETTER = re.compile(r"\\?sqrt|\\d?frac|\^\{?T\}?|ᵀ|(\\[a-z]+|[A-Za-zα-ω](?:_?\{?[0-9]\}?|[₀-₉])?)")
_NAMED = re.compile(r"^[^=(\[]*=")
_REMARK = re.compile(r"[,;]?\s+(?:for|where|with)\b.*|[,;]\s*[^,;()\[\]]*(?:∈|\bin\b|\bfree\b).*")
_FREE = re.compile(r"(?:\S+ )?(?:is )?(?:free|any|anything|arbitrary)")
_MOST_LETTERS = 8
_MOST_ENTRIES = 12


def as_columns(answer: Answer) -> Answer:
    """The constants, and then what each letter multiplies. Raises UserError."""
    texts = [_tidied(cell, k) for k, cell in enumerate(c for row in answer.rows for c in row)]
    if 1 not in answer.shape or len(texts) > _MOST_ENTRIES:
        raise UserError("Give one column, with a letter such as t for each free variable.")
    names = (_name(found) for text in texts for found in _LETTER.finditer(text))
    letters = list(dict.fromkeys(filter(None, names)))
    if len(letters) > _MOST_LETTERS:
        raise UserError("Use one letter, such as t, for each free variable.")
    start = _at(texts, dict.fromkeys(letters, 0))
    moves = [
        [b - a for a, b in zip(start, _at(texts, {n: int(n == one) for n in letters}), strict=True)]
        for one in letters
    ]
    trial = {name: 2 * k + 3 for k, name in enumerate(letters)}
    for k, value in enumerate(_at(texts, trial)):
        if value != start[k] + sum(
            t * move[k] for t, move in zip(trial.values(), moves, strict=True)
        ):
            raise UserError("Each entry should be a number plus multiples of the letters.")
    in_decimals = any(re.search(r"\.[0-9]", text) for text in texts)
    rows = zip(start, *moves, strict=True)
    return Answer(tuple(tuple(_text(v, in_decimals) for v in row) for row in rows), answer.factor)


def _tidied(cell: str, place: int) -> str:
    """As books write it, with "x =" in front, or "x₃ is free"."""
    text = _REMARK.sub("", _NAMED.sub("", cell.strip())).strip()
    if not text:
        raise UserError(f"Entry {place + 1} is blank.")
    if len(text) > limits.CELL_CHARACTERS:
        raise UserError(f"An entry can have at most {limits.CELL_CHARACTERS} characters.")
    return f"x{place + 1}" if _FREE.fullmatch(text) else text


def _name(found: re.Match[str]) -> str:
    return re.sub(r"[_{}]", "", unicodedata.normalize("NFKC", found[1] or ""))


def _at(texts: list[str], values: dict[str, int]) -> list[fmpq]:
    def number(found: re.Match[str]) -> str:
        return f" ({values[_name(found)]}) " if found[1] else found[0]

    entries: list[fmpq] = []
    for text in texts:
        try:
            # In 1/2t the t multiplies the half, and so must the bracket that takes its place.
            value: MatrixValue = value_of(_LETTER.sub(number, text), Scope.free())
            entries += map(scalars.approximate, value.flat())
        except UserError:
            raise UserError(f"{quoted(text)} cannot be read. Write it like 4 + 2t.") from None
    return entries


def _text(value: fmpq, in_decimals: bool) -> str:
    """A decimal stays one, since it may be a rounding."""
    if not in_decimals:
        return str(value)
    return plain_text(value)
