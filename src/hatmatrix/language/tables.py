"""A matrix of plain numbers, read in one go, since token by token a large one is slow."""

import re

from flint import fmpq, fmpq_mat

from hatmatrix.language.values import MatrixValue

FEWEST_ENTRIES = 17
"""A smaller matrix keeps its entries as they were typed."""

_NUMBER = r"-?(?:[0-9]{1,30}\.[0-9]{1,30}|[0-9]{1,30}(?:/[1-9][0-9]{0,29})?)"
_ROW = re.compile(rf" *{_NUMBER}(?:(?: *, *{_NUMBER})+|(?: +{_NUMBER})*) *")
BRACKETS = re.compile(rf"\[([-0-9./,; ]{{{FEWEST_ENTRIES},}})\]")


def table_in(text: str) -> MatrixValue | None:
    """None unless it is rows of numbers, all of one length, and there are enough of them."""
    lines = text.split(";")
    if len(lines) < 2 or not all(map(_ROW.fullmatch, lines)):
        return None
    rows = [line.replace(",", " ").split() for line in lines]
    if len({*map(len, rows)}) > 1 or len(rows) * len(rows[0]) < FEWEST_ENTRIES:
        return None
    return MatrixValue.of(fmpq_mat([list(map(_number, row)) for row in rows]))


def _number(text: str) -> fmpq:
    top, _, bottom = text.partition("/")
    before, _, after = top.partition(".")
    return fmpq(int(before + after), int(bottom or 10 ** len(after)))
