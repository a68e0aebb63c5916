"""A typed answer as mathematics to print, right or wrong."""

import re
from collections.abc import Sequence
from functools import lru_cache

from hatmatrix.algebra import Expression, Line, T, equation, over, times
from hatmatrix.algebra.build import negative, root
from hatmatrix.algebra.nodes import DOTS, Words, array
from hatmatrix.document.document import Answer

_MOST_SHOWN = 8
_LONGEST_CELL = 24
_NUMBER = "[0-9]{1,9}"
_ROOT = rf"(?:({_NUMBER})\*?)?(?:sqrt|√)(?:({_NUMBER})|\(({_NUMBER})\))"


@lru_cache(maxsize=256)
def as_written(answer: Answer, as_vectors: bool = False, across: bool = False) -> Sequence[Line]:
    """One line, or with `as_vectors` one for each column. Nothing in it is worked out.

    With `across`, a column is written as a transposed row, which takes the height of one line.
    """
    rows = [row[:_MOST_SHOWN] for row in answer.rows[:_MOST_SHOWN]]
    is_cut = max(answer.shape) > _MOST_SHOWN
    if answer.shape == (1, 1):
        values = [_written(rows[0][0])]
    elif as_vectors or answer.shape[1] == 1:
        values = [_column(column, is_cut, across) for column in zip(*rows, strict=True)]
    else:
        write = _written if len(rows) == 1 else _on_one_level
        cells = [list(map(write, row)) for row in rows]
        values = [array([*cells, *([[DOTS] * len(rows[0])] if is_cut else [])])]
    factor = [_written(answer.factor)] if answer.factor.strip() else []
    return tuple(equation(times(*factor, value)) for value in values)


def _column(texts: Sequence[str], is_cut: bool, across: bool) -> Expression:
    cells = [*map(_written if across else _on_one_level, texts), *([DOTS] if is_cut else [])]
    return T(array([cells])) if across else array([[cell] for cell in cells])


def _on_one_level(text: str) -> Expression:
    typed = re.sub(r"\*?sqrt", "√", text.strip()).replace("-", "−")
    return Words(typed[:_LONGEST_CELL] or "?")


def _written(text: str) -> Expression:
    """Fractions and roots are set as a book would. Anything else stays as it was typed."""
    typed = text.strip().replace("-", "−")
    parts = [_term(part.strip()) for part in typed.removeprefix("−").split("/")]
    if len(parts) > 2 or None in parts:
        return _on_one_level(text)
    size = over(*parts) if len(parts) == 2 else parts[0]
    return negative(size) if typed.startswith("−") else size


def _term(text: str) -> Expression | None:
    if re.fullmatch(_NUMBER, text):
        return Words(text)
    if found := re.fullmatch(_ROOT, text):
        surd = root(Words(found[2] or found[3]))
        return times(Words(found[1]), surd) if found[1] else surd
    return None
