"""What a typed answer says, and how it compares with a matrix."""

import re
from collections.abc import Iterator
from functools import cached_property

from flint import fmpq

from hatmatrix.document.document import Answer
from hatmatrix.exact.rationals import nearly
from hatmatrix.practice.spellings import readings, shows_decimal_comma
from hatmatrix.practice.typed_numbers import Agreement, Precision, TypedNumber
from hatmatrix.progress import paced
from hatmatrix.regression import Matrix
from hatmatrix.syntax import NotANumber, is_blank

NONE = Answer((("none",),))
"""The answer where there is no inverse, or nothing in a basis."""

_DENIALS = (
    *("none", "singular", "no inverse", "does not exist", "dne", "undefined", "not invertible"),
    *("empty", "empty set", "no basis", "∅", "{}", "{ }", "{0}"),
    *("noninvertible", "non-invertible", "doesn't exist", "zero vector", "trivial", "ø"),
)
_DASHES = ("-", "−", "–", "—")
_ONE = TypedNumber.exactly(fmpq(1))

Agreements = list[list[Agreement]]


class ParsedAnswer:
    """The numbers of an answer: a common `factor`, and `cells` with None where there is none.

    `fault` says why the first such cell has no number.
    """

    def __init__(
        self,
        answer: Answer,
        expected: Matrix | None = None,
        *,
        blank_is_zero: bool = False,
        one_scale: bool = False,
    ) -> None:
        """Text with two readings, such as 1,286, takes the one nearer to what is `expected`.

        With `one_scale` the entries are in the same units, so the largest says what is too coarse.
        """
        self.shape = answer.shape
        self.fault = ""
        self._one_scale = one_scale
        texts = [answer.factor, *(text for row in answer.rows for text in row)]
        self._decimal_comma = any(map(shows_decimal_comma, texts))
        factors = self._read(answer.factor, "The factor") if answer.factor.strip() else [_ONE]
        options = [
            [
                self._read("0" if blank_is_zero and _is_left_out(text) else text, self._at(i, j))
                for j, text in enumerate(row)
            ]
            for i, row in enumerate(paced(answer.rows))
        ]
        if expected and expected.shape != self.shape:
            expected = None
        self.factor, self.cells = _choose(factors, options, expected)
        if self.factor.unit and self.factor.digits == 1 and _is_power_of_ten(self.factor.value):
            # 0.01 × 89 is another way to write 0.89.
            power, self.factor = abs(self.factor.value), TypedNumber.exactly(_sign(self.factor))
            if power != 1:
                self.cells = [[c and c.shifted(power) for c in row] for row in self.cells]

    @cached_property
    def matrix(self) -> Matrix:
        numbers = (self.factor, *(cell for row in self.cells for cell in row if cell))
        values = [[cell.value if cell else 0 for cell in row] for row in self.cells]
        return Matrix.of(values, all(n.is_fraction for n in numbers)) * self.factor.value

    @cached_property
    def decimals(self) -> list[TypedNumber]:
        """The cells that are written with places after the decimal mark, or a power of ten."""
        return [cell for row in self.cells for cell in row if cell and cell.unit and not cell.bare]

    def compare(self, right: Matrix) -> Agreements:
        """A rounded factor stands for one number, the same in every cell."""
        if right.shape != self.shape:
            return [[Agreement.DIFFERENT] * len(row) for row in self.cells]
        values, exact = right.tolist(), right.exact and self.factor.is_fraction
        best = self._compare(values, exact, self.factor.value)
        for factor in () if all_accepted(best) else self._unrounded_factors(values):
            fair = self.factor.digits > 1
            found = [
                [_through_factor(agreement, fair) for agreement in row]
                for row in self._compare(values, exact, factor)
            ]
            if _merit(found) > _merit(best):
                best = found
        return best

    def matches(self, matrix: Matrix) -> bool:
        """Whether every cell is equal to the matrix's, or is a fair rounding of it."""
        first = self.cells[0][0]
        if self.fault or not first or matrix.shape != self.shape:
            return False
        # Nearly every candidate fails at its first entry, which is quick to get.
        if self.factor is _ONE and not first.could_be(matrix[0, 0], matrix.exact, self._largest):
            return False
        return all_accepted(self.compare(matrix))

    @cached_property
    def _largest(self) -> fmpq:
        sizes = (abs(cell.value) for row in self.cells for cell in row if cell)
        return max(sizes, default=fmpq(0)) if self._one_scale else fmpq(0)

    def _compare(self, values: list[list[fmpq]], exact: bool, factor: fmpq) -> Agreements:
        if not factor:
            return [[Agreement.DIFFERENT if v else Agreement.EXACT for v in row] for row in values]

        def table(others: Precision | None) -> Agreements:
            return [
                [
                    cell.agreement(value / factor, exact, self._largest, others)
                    if cell
                    else Agreement.DIFFERENT
                    for cell, value in zip(cells, row, strict=True)
                ]
                for cells, row in zip(paced(self.cells), values, strict=True)
            ]

        found = table(None)
        if all_accepted(found):
            return found
        telling = [
            cell
            for cells, row in zip(self.cells, found, strict=True)
            for cell, agreement in zip(cells, row, strict=True)
            if cell and _shows_precision(cell, agreement)
        ]
        if not telling:
            return found
        return table(Precision(min(c.unit for c in telling), min(c.digits for c in telling)))

    def _unrounded_factors(self, values: list[list[fmpq]]) -> Iterator[fmpq]:
        """What the factor may be a rounding of: to suit the largest cell, and to suit them all."""
        factor = self.factor
        if not factor.unit or factor.is_short_whole:
            return
        pairs = [
            (cell, abs(value))
            for cells, row in zip(self.cells, values, strict=True)
            for cell, value in zip(cells, row, strict=True)
            if cell and cell.value and value
        ]
        if not pairs:
            return
        cell, size = max(pairs, key=lambda pair: abs(pair[0].value))
        spans = [(size, *sorted(map(abs, cell.span(padded=True)))) for cell, size in pairs]
        low = max(factor.least, *(size / most for size, _, most in spans))
        high = min(factor.beyond, *(size / least for size, least, _ in spans))
        for candidate in (size / abs(cell.value), (low + high) / 2):
            if candidate and factor.least <= candidate < factor.beyond:
                yield candidate * _sign(factor)

    def _at(self, row: int, column: int) -> str:
        return place(row, column, self.shape)

    def _read(self, text: str, where: str) -> list[TypedNumber]:
        try:
            if text.strip():
                return readings(text, self._decimal_comma)
            fault = f"{where} is blank."
        except NotANumber as error:
            fault = f"{where}: {error}"
        self.fault = self.fault or fault
        return []


def all_accepted(agreements: Agreements) -> bool:
    return all(agreement.accepted for row in agreements for agreement in row)


def count_accepted(agreements: Agreements) -> int:
    return sum(agreement.accepted for row in agreements for agreement in row)


def place(row: int, column: int, shape: tuple[int, int]) -> str:
    if shape[1] > 1:
        return f"Row {row + 1}, column {column + 1}"
    return f"Entry {row + 1}" if shape[0] > 1 else "The answer"


def says_none(answer: Answer) -> bool:
    """A name may come first, as in N(A) = {0}."""
    text = answer.rows[0][0].rpartition("=")[2].strip(" .").lower()
    return answer.shape == (1, 1) and re.sub(r"\b(?:the|only|just) | only$", "", text) in _DENIALS


def _choose(
    factors: list[TypedNumber], options: list[list[list[TypedNumber]]], expected: Matrix | None
) -> tuple[TypedNumber, list[list[TypedNumber | None]]]:
    """One reading of the factor, and one of each cell."""
    if not factors:
        return _ONE, [[None] * len(row) for row in options]

    def distance(value: fmpq, i: int, j: int) -> fmpq:
        """The ratio of the larger to the smaller."""
        sizes = sorted([abs(value), abs(nearly(expected[i, j])) if expected else fmpq(1)])
        return sizes[1] / sizes[0] if sizes[0] else sizes[1]

    def nearest(cell: list[TypedNumber], scale: fmpq, i: int, j: int) -> TypedNumber | None:
        if len(cell) < 2:
            return cell[0] if cell else None
        return min(cell, key=lambda number: distance(number.value * scale, i, j))

    def misfit(factor: TypedNumber) -> fmpq:
        """One cell cannot tell, since 7,500/2,500 is the same in both readings."""
        cells = (
            (cell, i, j) for i, row in enumerate(options) for j, cell in enumerate(row) if cell
        )
        gaps = (min(distance(factor.value * n.value, i, j) for n in cell) for cell, i, j in cells)
        return sum(gaps, fmpq(0))

    factor = min(factors, key=misfit) if len(factors) > 1 else factors[0]
    return factor, [
        [nearest(cell, factor.value, i, j) for j, cell in enumerate(row)]
        for i, row in enumerate(options)
    ]


def _shows_precision(cell: TypedNumber, agreement: Agreement) -> bool:
    is_long_decimal = cell.digits > 2 and not cell.bare
    return agreement is Agreement.ROUNDED or (agreement is Agreement.EXACT and is_long_decimal)


def _is_left_out(text: str) -> bool:
    return is_blank(text) or text.strip() in _DASHES


def _is_power_of_ten(value: fmpq) -> bool:
    return str(abs(value.p) * value.q).rstrip("0") == "1" and 1 in (abs(value.p), value.q)


def _sign(number: TypedNumber) -> fmpq:
    return fmpq(-1 if number.value < 0 else 1)


def _through_factor(agreement: Agreement, fair: bool) -> Agreement:
    if not agreement.accepted:
        return agreement
    return Agreement.ROUNDED if fair else Agreement.COARSE


def _merit(agreements: Agreements) -> tuple[bool, int]:
    """An answer that is only too coarse is better told so than called wrong."""
    near = all(found is not Agreement.DIFFERENT for row in agreements for found in row)
    return near, count_accepted(agreements)
