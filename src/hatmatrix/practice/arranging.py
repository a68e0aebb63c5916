"""An answer as it was written, brought to the rows and columns that it is compared in."""

import re
from dataclasses import replace

from hatmatrix.document.document import Answer
from hatmatrix.document.tasks import AnswerForm

_TRANSPOSED = r"(?:\s*(?:\^?\{?(?:T|t|\\top)\}?|ᵀ|['′]))?"
_BRACKETED = re.compile(
    rf"(?P<factor>.*?)\s*\*?\s*[(\[<⟨](?P<inside>(?:[^()\[\]]|\([^()]*\))*)[)\]>⟩]{_TRANSPOSED}"
    r"(?:\s*/\s*(?P<divisor>.+))?"
)
_NAMED = re.compile(r"[^=(\[]*=(?!=)")
_VECTORS = re.compile(r"(?<=[)\]>⟩ᵀT'])\s*(?:,|;|and)\s*(?=.*[(\[<⟨])")
_PLUS_OR_MINUS = re.compile(r"(.+?)\s*(?:±|\+/?-|\\pm)\s*(.+)")
_EITHER_WAY = (
    AnswerForm.LIST,
    AnswerForm.DIRECTION,
    AnswerForm.BASIS,
    AnswerForm.GENERAL_SOLUTION,
)


def arranged(answer: Answer, form: AnswerForm, shape: tuple[int, int]) -> Answer:
    """With a vector that is typed in one cell spread out, and turned if its form allows that."""
    if answer.shape == (1, 1) and shape != (1, 1) and form is not AnswerForm.GENERAL_SOLUTION:
        spread = _spread(answer, form, shape)
        answer = spread or answer
        form = AnswerForm.LIST if spread and 1 in shape else form
    rows, columns = answer.shape
    is_turned = columns == shape[0] != rows or (rows == shape[1] != columns == shape[0] == 1)
    return turned(answer) if form in _EITHER_WAY and is_turned else answer


def turned(answer: Answer) -> Answer:
    return replace(answer, rows=tuple(zip(*answer.rows, strict=True)))


def _spread(answer: Answer, form: AnswerForm, shape: tuple[int, int]) -> Answer | None:
    """Such as (1, −1, 0), (1/√2)[1; 1], {(1, 0), (0, 1)} or 1.07 ± 1.81."""
    text = answer.rows[0][0].strip()
    text = text[found.end() :].strip() if (found := _NAMED.match(text)) else text
    if form is AnswerForm.BASIS:
        pieces = _VECTORS.split(text.removeprefix("span").strip(" {}"))
        vectors = [_matrix(piece) for piece in pieces]
        if len(vectors) > 1:
            return _side_by_side(vectors, answer.factor)
    if (found := _PLUS_OR_MINUS.fullmatch(text)) and sorted(shape) == [1, 2]:
        centre, margin = found.groups()
        return replace(answer, rows=((f"{centre} - ({margin})",), (f"{centre} + ({margin})",)))
    matrix = _matrix(text) or _matrix(f"[{text}]")
    if not matrix or (matrix.factor and answer.factor.strip()):
        return None
    return replace(matrix, factor=matrix.factor or answer.factor)


def _matrix(text: str) -> Answer | None:
    found = _BRACKETED.fullmatch(text.strip())
    rows = tuple(map(_cells, found["inside"].split(";"))) if found else ()
    if not found or len(set(map(len, rows))) != 1 or len(rows) * len(rows[0]) < 2:
        return None
    factor = {"-": "-1", "−": "-1"}.get(found["factor"], found["factor"])
    return Answer(rows, f"({factor or 1})/({found['divisor']})" if found["divisor"] else factor)


def _cells(row: str) -> tuple[str, ...]:
    """With spaces and no ", " between the entries, a comma is a decimal comma."""
    row = row.strip()
    by_commas = "," in row and (" " not in row or ", " in row)
    return tuple(
        map(str.strip, re.split(", " if ", " in row else ",", row) if by_commas else row.split())
    )


def _side_by_side(vectors: list[Answer | None], factor: str) -> Answer | None:
    columns = [
        [f"({v.factor})*({cell})" if v.factor else cell for row in v.rows for cell in row]
        for v in vectors
        if v
    ]
    if len(columns) < len(vectors) or len(set(map(len, columns))) > 1:
        return None
    return Answer(tuple(zip(*columns, strict=True)), factor)
