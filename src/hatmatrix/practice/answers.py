"""What a typed answer says: its numbers, and the values that they could be roundings of."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from pathlib import Path

from flint import fmpq

from hatmatrix.document.document import ANSWER_KEYS, Answer
from hatmatrix.errors import UserError, quoted
from hatmatrix.files.disk import read_bytes
from hatmatrix.notation import listed
from hatmatrix.regression import Matrix
from hatmatrix.syntax import NotANumber, is_blank, read_number
from hatmatrix.syntax.parser import NUMBER

NO_INVERSE = Answer((("none",),))

_DENIALS = ("none", "singular", "no inverse", "does not exist", "undefined")
_DECIMAL = re.compile(rf"[+\-−]?({NUMBER})")
_ROUNDING_NOISE = fmpq(1, 10**30)


@dataclass(frozen=True)
class Figure:
    """A typed number. A decimal stands for every size from `least` up to, but not, `beyond`."""

    value: fmpq
    least: fmpq
    beyond: fmpq
    coarse: bool = False

    @classmethod
    def read(cls, text: str) -> "Figure":
        value = read_number(text).number
        size, literal = abs(value), _DECIMAL.fullmatch(text.strip())
        if not literal:
            return cls(value, size, size)
        _, digits, exponent = Decimal(literal[1].replace("−", "-")).as_tuple()
        unit, count = fmpq(10) ** int(exponent), len(digits)
        if exponent == 0 and count < 3:
            # A small whole number claims to be exact.
            return cls(value, size, size)
        coarse = not value or (count < 2 and int(exponent) > -2)
        return cls(value, max(fmpq(0), size - unit / 2), size + unit, coarse)

    def __mul__(self, other: "Figure") -> "Figure":
        return Figure(
            self.value * other.value,
            self.least * other.least,
            self.beyond * other.beyond,
            self.coarse or other.coarse,
        )

    def beside(self, largest: fmpq) -> "Figure":
        fine = 10 * (self.beyond - abs(self.value)) <= largest
        return replace(self, coarse=self.coarse and not fine)

    def compare(self, right: fmpq, exact: bool) -> str:
        """One of correct, rounded, coarse and wrong."""
        if self.value == right:
            return "correct"
        if not exact and abs(self.value - right) < abs(right) * _ROUNDING_NOISE:
            return "correct"
        if self.value * right >= 0 and self.least <= abs(right) < self.beyond:
            return "coarse" if self.coarse else "rounded"
        return "wrong"


class Reading:
    """`figures` has None for a cell with no number, and `fault` says why for the first of them."""

    def __init__(
        self, answer: Answer, optional_rows: Sequence[int] = (), one_scale: bool = False
    ) -> None:
        """A blank in one of `optional_rows` counts as 0.

        With `one_scale` the entries are in the same units, so the largest says what is too coarse.
        """
        self.shape = answer.shape
        self.fault = ""
        factor = self._read(answer.factor.strip() or "1", "The factor")
        self.figures: list[list[Figure | None]] = []
        for i, row in enumerate(answer.rows):
            texts = ["0" if i in optional_rows and is_blank(cell) else cell for cell in row]
            cells = [self._read(text, place(i, j, self.shape)) for j, text in enumerate(texts)]
            self.figures.append([cell * factor if cell and factor else None for cell in cells])
        if one_scale:
            largest = max(map(abs, self.matrix.core.entries()))
            self.figures = [[f and f.beside(largest) for f in row] for row in self.figures]

    @cached_property
    def matrix(self) -> Matrix:
        return Matrix.of([[cell.value if cell else 0 for cell in row] for row in self.figures])

    def compare(self, right: Matrix) -> list[list[str]]:
        if right.shape != self.shape:
            return [["wrong"] * len(row) for row in self.figures]
        return [
            [
                cell.compare(value, right.exact) if cell else "wrong"
                for cell, value in zip(row, values, strict=True)
            ]
            for row, values in zip(self.figures, right.tolist(), strict=True)
        ]

    def matches(self, matrix: Matrix) -> bool:
        """Whether every cell is equal to the matrix's, or is a fair rounding of it."""
        first, accepted = self.figures[0][0], ("correct", "rounded")
        if self.fault or not first or matrix.shape != self.shape:
            return False
        # Nearly every candidate fails at its first entry, which is quick to get.
        return first.compare(matrix[0, 0], matrix.exact) in accepted and all(
            verdict in accepted for row in self.compare(matrix) for verdict in row
        )

    def _read(self, text: str, where: str) -> Figure | None:
        try:
            if text.strip():
                return Figure.read(text)
            fault = f"{where} is blank."
        except NotANumber as error:
            fault = f"{where}: {error}"
        self.fault = self.fault or fault
        return None


def place(row: int, column: int, shape: tuple[int, int]) -> str:
    if shape[1] > 1:
        return f"Row {row + 1}, column {column + 1}"
    return f"Entry {row + 1}" if shape[0] > 1 else "The answer"


def denies_inverse(answer: Answer) -> bool:
    return answer.shape == (1, 1) and answer.rows[0][0].strip().lower() in _DENIALS


def read_answers(path: Path) -> dict[str, Answer]:
    """A JSON object of numbers, lists of numbers, lists of rows, or {"factor": …, "rows": …}."""
    name = quoted(path.name)
    try:
        fields = json.loads(read_bytes(path), parse_int=str, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        raise UserError(f"{name} is not JSON. Line {error.lineno} cannot be read.") from None
    except (UnicodeError, RecursionError):
        raise UserError(f"{name} is not JSON.") from None
    keys = f"The keys are {listed(ANSWER_KEYS, most=len(ANSWER_KEYS))}."
    if not isinstance(fields, dict) or not fields:
        raise UserError(f'{name} must hold answers such as {{"beta": ["1", "1/2"]}}. {keys}')
    answers = {}
    for key, value in fields.items():
        if key not in ANSWER_KEYS:
            raise UserError(f"{name} has an answer for {quoted(key)}. {keys}")
        try:
            answers[key] = _answer(key, value)
        except UserError as error:
            raise UserError(f"In {name}, “{key}” cannot be read. {error}") from None
    return answers


def _answer(key: str, value: object) -> Answer:
    factor = ""
    if isinstance(value, dict) and set(value) == {"factor", "rows"}:
        factor, value = value["factor"], value["rows"]
    if key == "xtx_inv" and value is None:
        return NO_INVERSE
    items = value if isinstance(value, list) else [value]
    rows = [item if isinstance(item, list) else [item] for item in items]
    if key == "beta":
        rows = [["NA" if cell is None else cell for cell in row] for row in rows]
    if not isinstance(factor, str) or {type(cell) for row in rows for cell in row} != {str}:
        raise UserError("Give a number, a list of numbers or a list of rows.")
    if len(set(map(len, rows))) > 1:
        raise UserError("Its rows are not equally long.")
    answer = Answer(tuple(tuple(map(str, row)) for row in rows), factor)
    fault = Reading(answer, range(len(rows)) if key == "beta" else ()).fault
    if fault and not (key == "xtx_inv" and denies_inverse(answer)):
        raise UserError(fault)
    return answer
