"""A general solution as it is typed, such as (4 + t, 1 − t, t), as columns of numbers."""

import re
import unicodedata

from flint import fmpq

from hatmatrix import limits
from hatmatrix.document.document import Answer
from hatmatrix.errors import UserError, quoted
from hatmatrix.language import MatrixValue, Scope, scalars, value_of
from hatmatrix.notation import plain_text
from hatmatrix.practice.typed_matrices import named_entries, read_matrix

_LETTER = re.compile(r"\\?sqrt|\\d?frac|\^\{?T\}?|ᵀ|(\\[a-z]+|[A-Za-zα-ω](?:_?\{?[0-9]\}?|[₀-₉])?)")
_NAMED = re.compile(r"^[^{]*=")
_FOR = re.compile(r"[,;]?\s+(?:for|where|with)\b.*")
_REMARK = re.compile(
    _FOR.pattern + r"|(?:[,;]|\s\((?=[^()]*\)$))\s*(?:\w+ ?, ?)*[^,;()\[\]=]*"
    r"(?:∈|\\in\b|\b(?:in|free|real|any|arbitrary)\b)[^=]*$"
)
_SET = re.compile(r"\\?\{(.*?)\s*(?::|\||\\mid)[^|:]*\}")
_SPAN = re.compile(r"(?i)span\s*(\{.*\}|\(.*\))")
_IS_FREE = re.compile(r"(\w+) (?:is )?(?:free|arbitrary)")
_FREE = re.compile(r"(?:\S+ )?(?:is )?(?:free|any|anything|arbitrary)")
_MOST_LETTERS = 8
_MOST_ENTRIES = 12


def as_columns(answer: Answer) -> Answer:
    """The constants, and then what each letter multiplies. Raises UserError."""
    cells = [cell for row in answer.rows for cell in row]
    cells = _entries(cells[0].strip()) if is_in_one_cell(answer) else cells
    texts = [_tidied(cell, k) for k, cell in enumerate(cells)]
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


def is_in_one_cell(answer: Answer) -> bool:
    """Whether the first cell has the whole of it, as in (3, 0) + t(−2, 1)."""
    first, *others = (cell.strip() for row in answer.rows for cell in row)
    return not any(others) and bool(re.search(r"[,;\[]", _REMARK.sub("", first)))


def _entries(text: str) -> list[str]:
    """Of x₁ = 3 − t, x₂ = t. Anything else is one expression, with a letter for each in a span."""
    if len(text) > limits.CELL_CHARACTERS:
        return [text]
    free_named = _IS_FREE.sub(r"\1 = \1", text)
    for each in (free_named, text) if _is_among_the_entries(text) else (text,):
        if entries := named_entries(_REMARK.sub("", each)):
            return entries
    text = _SET.sub(r"\1", _NAMED.sub("", _FOR.sub("", text)).strip())
    text = _REMARK.sub("", _SPAN.sub(_spanned, text))
    return [text if re.search(r"[(\[<⟨][^)]*[,; ]|matrix", text) else f"({text})"]


def _is_among_the_entries(text: str) -> bool:
    """Whether what is called free is an unknown with no equation, and not a letter such as t."""
    named = re.findall(r"(\w+)\s*=", text)
    stems = {name.rstrip("_0123456789₀₁₂₃₄₅₆₇₈₉") for name in named}
    stems |= {"x", "y", "z"} if stems & {"x", "y"} else set()
    return any(free[0] in stems and free not in named for free in _IS_FREE.findall(text))


def _spanned(span: re.Match[str]) -> str:
    vectors = read_matrix(span[0], _MOST_ENTRIES)
    if not vectors:
        return span[0]
    rows, factor = vectors.answer.rows, vectors.answer.factor or "1"
    columns = zip(*rows, strict=True) if len(rows) > 1 else rows
    return " + ".join(f"ω{k} ({factor}) ({', '.join(c)})" for k, c in enumerate(columns))


def _tidied(cell: str, place: int) -> str:
    """As books write it, with "x =" in front, or "x₃ is free"."""
    text = _NAMED.sub("", _REMARK.sub("", cell.strip())).strip()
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
