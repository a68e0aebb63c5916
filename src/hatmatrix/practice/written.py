"""A typed answer as mathematics to print, right or wrong."""

import re

from hatmatrix.algebra import Expression, Line, equation, over, times
from hatmatrix.algebra.build import negative, root
from hatmatrix.algebra.nodes import DOTS, Words, array
from hatmatrix.document.document import Answer

_MOST_SHOWN = 8
_LONGEST_CELL = 24
_NUMBER = "[0-9]{1,9}"
_ROOT = rf"(?:({_NUMBER})\*?)?(?:sqrt|√)(?:({_NUMBER})|\(({_NUMBER})\))"


def as_written(answer: Answer, as_vectors: bool = False) -> list[Line]:
    """One line, or with `as_vectors` one for each column. Nothing in it is worked out."""
    rows = [list(map(_written, row[:_MOST_SHOWN])) for row in answer.rows[:_MOST_SHOWN]]
    if max(answer.shape) > _MOST_SHOWN:
        rows.append([DOTS] * len(rows[0]))
    if answer.shape == (1, 1):
        values = [rows[0][0]]
    elif as_vectors:
        values = [array([[cell] for cell in column]) for column in zip(*rows, strict=True)]
    else:
        values = [array(rows)]
    factor = [_written(answer.factor)] if answer.factor.strip() else []
    return [equation(times(*factor, value) if factor else value) for value in values]


def _written(text: str) -> Expression:
    """Fractions and roots are set as a book would. Anything else stays as it was typed."""
    typed = text.strip().replace("-", "−")
    parts = [_term(part.strip()) for part in typed.removeprefix("−").split("/")]
    if len(parts) > 2 or None in parts:
        return Words(typed[:_LONGEST_CELL] or "0")
    size = over(*parts) if len(parts) == 2 else parts[0]
    return negative(size) if typed.startswith("−") else size


def _term(text: str) -> Expression | None:
    if re.fullmatch(_NUMBER, text):
        return Words(text)
    if found := re.fullmatch(_ROOT, text):
        surd = root(Words(found[2] or found[3]))
        return times(Words(found[1]), surd) if found[1] else surd
    return None
