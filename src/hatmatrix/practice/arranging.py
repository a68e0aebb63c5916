"""An answer as it was written, brought to the rows and columns that it is compared in."""

import re
from dataclasses import replace

from hatmatrix import limits
from hatmatrix.document.document import MOST_ANSWER_CELLS, Answer
from hatmatrix.document.tasks import AnswerForm
from hatmatrix.practice.answers import ParsedAnswer
from hatmatrix.practice.book_statements import restated
from hatmatrix.practice.typed_matrices import last_side, read_matrix

_PLUS_OR_MINUS = re.compile(r"(.+?)\s*(?:±|\+/?-|\\pm)\s*(.+)")
_EITHER_WAY = (
    AnswerForm.LIST,
    AnswerForm.SIZE,
    AnswerForm.DIRECTION,
    AnswerForm.BASIS,
    AnswerForm.GENERAL_SOLUTION,
)


def arranged(
    answer: Answer, form: AnswerForm, shape: tuple[int, int], descending: bool = False
) -> Answer:
    """With whole vectors that are typed in cells spread out, and turned if the form allows that.

    With `descending`, 4 ± √10 has its larger value first.
    """
    if form is AnswerForm.BASIS:
        answer = without_blank_vectors(answer)
    if stated := restated(answer, form, shape):
        return stated
    if spread := spread_out(answer, form, shape):
        is_reversed = descending and is_plus_or_minus(answer)
        answer = replace(spread, rows=spread.rows[::-1]) if is_reversed else spread
    rows, columns = answer.shape
    is_turned = columns == shape[0] != rows or (rows == shape[1] != columns == shape[0] == 1)
    return turned(answer) if form in _EITHER_WAY and is_turned else answer


def is_plus_or_minus(answer: Answer) -> bool:
    """Whether it is one text such as 4 ± √10."""
    texts = [cell for row in answer.rows for cell in row if cell.strip()]
    return len(texts) == 1 and bool(_PLUS_OR_MINUS.fullmatch(texts[0]))


def without_blank_vectors(answer: Answer) -> Answer:
    """One that was left blank is no part of a basis. The window opens one after each entry."""
    vectors = [each for each in zip(*answer.rows, strict=True) if any(map(str.strip, each))]
    return replace(answer, rows=tuple(zip(*vectors, strict=True))) if vectors else answer


def turned(answer: Answer) -> Answer:
    return replace(answer, rows=tuple(zip(*answer.rows, strict=True)))


def spread_out(answer: Answer, form: AnswerForm, shape: tuple[int, int]) -> Answer | None:
    """None unless one cell holds the whole answer, or each cell that is not blank a vector."""
    texts = [cell.strip() for row in answer.rows for cell in row if cell.strip()]
    if shape == (1, 1) or not texts or max(map(len, texts)) > limits.CELL_CHARACTERS:
        return None
    if len(texts) == 1 and answer.shape != (1, 1):
        # Among other cells, 1,5 and 1 1/2 are one number each.
        if not ParsedAnswer(Answer(((texts[0],),))).fault and not _is_compound(texts[0]):
            return None
    elif len(texts) > 1 and not all(read_matrix(t, shape[0]) and _is_vector(t) for t in texts):
        return None
    if sorted(shape) == [1, 2] and (pair := _PLUS_OR_MINUS.fullmatch(last_side(texts[0]))):
        centre, margin = pair.groups()
        return replace(answer, rows=((f"{centre} - ({margin})",), (f"{centre} + ({margin})",)))
    found = read_matrix(", ".join(texts), shape[0])
    if not found or (found.answer.factor and answer.factor.strip()):
        return None
    spread = replace(found.answer, factor=found.answer.factor or answer.factor)
    rows, columns = spread.shape
    if rows * columns > MOST_ANSWER_CELLS:
        return None
    is_rows = found.is_vectors and form is not AnswerForm.BASIS and spread.shape != shape
    is_across = 1 in spread.shape and (1 in shape or form is AnswerForm.BASIS)
    needs_turning = is_rows or (is_across and (rows == 1) != (shape[0] == 1))
    return turned(spread) if needs_turning else spread


def _is_compound(text: str) -> bool:
    """Whether it has names for several entries, though it ends in one number."""
    return text.count("=") > 1 and bool(re.search(r"[,;]|\band\b", text))


def _is_vector(text: str) -> bool:
    return bool(re.search(r"[(\[<⟨]", text) and ParsedAnswer(Answer(((text,),))).fault)
