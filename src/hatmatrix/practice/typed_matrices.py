"""Reads vectors and matrices that are typed on one line, as books and students print them."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import digit

from hatmatrix.document.document import Answer

_OPENING, _CLOSING = "([{<⟨", ")]}>⟩"
_TRANSPOSED = r"(?P<transposed>\s*(?:\^?\{?(?:T|t|\\top)\}?|ᵀ|['′]))?"
_BRACKETED = re.compile(
    r"(?P<factor>.*?)\s*(?:[*·⋅×]|\\cdot)?\s*"
    rf"[(\[<⟨](?P<inside>(?:[^()\[\]]|\((?:[^()]|\([^()]*\))*\))*)[)\]>⟩]{_TRANSPOSED}"
    r"(?:\s*/\s*(?P<divisor>.+))?"
)
_LATEX = [
    (r"\$|\\left|\\right|\\[,;!]", ""),
    (r"\\begin\{[bp]matrix\}", "["),
    (r"(?:\\\\\s*)?\\end\{[bp]matrix\}", "]"),
    (r"\\\\", ";"),
    (r"\s*&\s*", ", "),
    (r"\\([{}])", r"\1"),
    (r"\\langle", "⟨"),
    (r"\\rangle", "⟩"),
]
_SEPARATOR = re.compile(r"[,;]?\s+and\s+|[,;]|(?<=[)\]])\s+(?=[(\[])")
_ROUGHLY_NAMED = re.compile(r"^[^,;]*≈(?=\s*[(\[<⟨].*[,; ])")
_SPAN = re.compile(r"(?i)(?:(?:a )?basis(?: is)?|span(?: of)?)[\s:]*")
_ROWS_IN_BRACKETS = re.compile(r"\[\s*\[([^\[\]]*(?:\]\s*[,;]?\s*\[[^\[\]]*)+)\]\s*\]")
_NUMBERED = re.compile(r"\s*[^\W\d_]+\W?_?\{?([0-9₀-₉])\}?\s*=")
_ALONG_AN_AXIS = re.compile(
    r"\s*([-−+]?)\s*((?:\([^()]*\)|[0-9./√ ])*)\*?(?:([ijk])|e_?([1-9₁-₉]))"
)
_SIZE = re.compile(r"([0-9]+)\s*(?:[x×*]|by|rows?,?(?: and| by)?)\s*([0-9]+)(?: columns?)?")


class TypedMatrix(NamedTuple):
    """Cells as they stood on the line."""

    answer: Answer
    is_vectors: bool = False
    """Whether it was a list of vectors, each of which is now a column."""


def read_matrix(text: str, length: int) -> TypedMatrix | None:
    """Such as (1/√2)[1; 1], {(1, 0), (0, 1)} or C = 5, D = −3. A vector has `length` entries."""
    for pattern, plain in _LATEX:
        text = re.sub(pattern, plain, text)
    text = text.strip().removesuffix(".")
    if size := _SIZE.fullmatch(text):
        return TypedMatrix(Answer((size.groups(),)))
    pieces = named_entries(text) or _listed(last_side(text))
    vectors = [_matrix(piece) or _from_axes(piece, length) for piece in pieces]
    if len(vectors) == 1 and vectors[0]:
        return TypedMatrix(vectors[0])
    if all(vectors):
        return _side_by_side([vector for vector in vectors if vector])
    if len(pieces) > 1 and re.search(r"=|\band\b|^\{", text):
        return TypedMatrix(Answer((tuple(pieces),)))
    bare = _matrix(f"[{last_side(text)}]")
    return TypedMatrix(bare) if bare else None


def named_entries(text: str) -> list[str]:
    """The values in x₁ = 5, x₂ = −3, in the order of their numbers if they have them."""
    pieces = _split(text, _SEPARATOR)
    if len(pieces) < 2 or sum("=" in piece for piece in pieces) < 2:
        return []
    numbers = [digit(found[1]) for piece in pieces if (found := _NUMBERED.match(piece))]
    if len(numbers) == len(pieces):
        pieces = [piece for _, piece in sorted(zip(numbers, pieces, strict=True))]
    return list(map(last_side, pieces))


def last_side(text: str) -> str:
    """What a name or some working comes to, as in e = b − p = (1, −2, 1)."""
    return _ROUGHLY_NAMED.sub("", text.rpartition("=")[2]).strip()


def columns_of(matrix: Answer) -> list[tuple[str, ...]]:
    """With its common factor in each cell."""
    factor = matrix.factor.strip()
    return [
        tuple(f"({factor})*({cell})" if factor else cell for cell in column)
        for column in zip(*matrix.rows, strict=True)
    ]


def _listed(text: str) -> list[str]:
    """The members of a set or a span, or just the text."""
    if span := _SPAN.match(text):
        text = text[span.end() :]
    inside = text[1:-1].strip()
    is_wrapped = text[:1] == "{" or (text[:1] == "(" and not _matrix(text) and len(inside) > 1)
    if text and (is_wrapped or (span and inside[:1] in _OPENING)) and _closes_last(text):
        text = inside
    pieces = _split(text, _SEPARATOR)
    is_scaled = len(pieces) == 2 and not _matrix(pieces[0]) and _matrix(text)
    return [text] if is_scaled else pieces


def _depths(text: str) -> list[int]:
    """How many brackets are open after each character."""
    depths = [0]
    for character in text:
        depths.append(depths[-1] + (character in _OPENING) - (character in _CLOSING))
    return depths[1:]


def _closes_last(text: str) -> bool:
    *within, last = _depths(text)
    return last == 0 and all(within)


def _split(text: str, separator: re.Pattern[str]) -> list[str]:
    """Outside any brackets."""
    depths, pieces, start = _depths(text), [], 0
    for found in separator.finditer(text):
        if not depths[found.start()]:
            pieces.append(text[start : found.start()].strip())
            start = found.end()
    return [*pieces, text[start:].strip()]


def _matrix(text: str) -> Answer | None:
    text = _ROWS_IN_BRACKETS.sub(lambda m: "[" + re.sub(r"\]\s*[,;]?\s*\[", ";", m[1]) + "]", text)
    found = _BRACKETED.fullmatch(text.strip())
    rows = tuple(map(_cells, found["inside"].split(";"))) if found else ()
    if not found or len(set(map(len, rows))) != 1 or len(rows) * len(rows[0]) < 2:
        return None
    if len(rows) > 1 < len(rows[0]) and found["transposed"]:
        rows = tuple(zip(*rows, strict=True))
    # R writes a vector as c(1, 2).
    factor = {"-": "-1", "−": "-1", "c": ""}.get(found["factor"], found["factor"])
    return Answer(rows, f"({factor or 1})/({found['divisor']})" if found["divisor"] else factor)


def _cells(row: str) -> tuple[str, ...]:
    """With spaces and no ", " between the entries, a comma is a decimal comma."""
    row = row.strip()
    if "," not in row or (" " in row and ", " not in row and not re.search(r",\D| [-−+] ", row)):
        return tuple(_split(row, re.compile(r"(?<![-−+*/\s])\s+(?![-−+] |[*/\s])")))
    return tuple(_split(row, re.compile(r",(?![0-9])" if ", " in row else ",")))


def _from_axes(text: str, length: int) -> Answer | None:
    """Such as 5i + 2j − k, or e₁ − e₃."""
    cells, end = ["0"] * length, 0
    while term := _ALONG_AN_AXIS.match(text, end):
        place = "ijk".index(term[3]) if term[3] else digit(term[4]) - 1
        if place >= length or cells[place] != "0" or (end and not term[1]):
            return None
        cells[place], end = term[1] + (term[2].strip() or "1"), term.end()
    return Answer((tuple(cells),)) if 0 < end == len(text) else None


def _side_by_side(vectors: Sequence[Answer]) -> TypedMatrix | None:
    columns = [[cell for column in columns_of(vector) for cell in column] for vector in vectors]
    if len(set(map(len, columns))) > 1:
        return None
    return TypedMatrix(Answer(tuple(zip(*columns, strict=True))), is_vectors=True)
