"""The table's columns as numbers or categories."""

import math
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from flint import fmpq

from hatmatrix.document import Document
from hatmatrix.errors import quoted
from hatmatrix.notation import decimal
from hatmatrix.regression.block_cache import BlockCache
from hatmatrix.syntax import (
    Name,
    Node,
    Numbers,
    is_blank,
    looks_numeric,
    read_number,
    read_numbers,
    write,
)
from hatmatrix.syntax.column_types import SAMPLE, CellFormat, ColumnType, find_format, sample_of
from hatmatrix.syntax.lettered import is_algebra

_SIGNS_FIRST = {ord(sign): k for k, sign in enumerate(" _-–,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~≤≥$")}
"""Unicode's order, which R follows: signs come before digits, so <18 comes before 18-25."""


@dataclass(frozen=True)
class CellProblem:
    row: int
    """Counted from 0 among all the rows of the table."""

    column: str
    reason: str

    def __str__(self) -> str:
        return f"Row {self.row + 1}, column {quoted(self.column)}: {self.reason}"


@dataclass(frozen=True, eq=False)
class Labels:
    """One block of a variable that is made of categories."""

    labels: list[str]
    blank: frozenset[int]
    problems: Mapping[int, str]
    unlisted: frozenset[int] = frozenset()
    """The rows that are blank because the formula's list of levels passes over theirs."""


def label_of(variable: Node) -> str:
    """R's name for a variable, without backticks."""
    return write(variable, spell=str)


class Columns:
    """Everything here is a list with one item for each block of the table."""

    def __init__(self, document: Document, memo: BlockCache) -> None:
        self._document = document
        self._table = document.table
        self._symbols = {name: read_number(text) for name, text in document.symbols.items()}
        self._stated = document.types
        self._memo = memo
        self._formats: dict[str, CellFormat] = {}
        self._numbers: dict[str, list[Numbers]] = {}
        self._textual: dict[str, bool] = {}

    def cell_format(self, name: str) -> CellFormat:
        """How the column's cells are read, and how a value is written in one."""
        if name not in self._formats:
            sample: list[str] = []
            for cells in self._cells(name):
                sample += self._memo.get(cells, "sample", sample_of, cells)
                if len(sample) >= SAMPLE:
                    break
            question = (tuple(sample[:SAMPLE]), self._stated.get(name))
            found = self._memo.get(find_format, question, find_format, *question)
            if name not in self._stated and self._only_resembles_symbols(sample):
                found = CellFormat(ColumnType.CATEGORY)
            self._formats[name] = found
        return self._formats[name]

    def type_of(self, name: str) -> ColumnType:
        """Unless a type is stated, two or more different words and no number are categories."""
        found = self.cell_format(name).type
        if found is not ColumnType.NUMBER or name in self._stated:
            return found
        if name not in self._textual:
            words = self._words(name)
            self._textual[name] = len(words) >= 2 and not is_algebra(words)
        return ColumnType.CATEGORY if self._textual[name] else found

    def numbers(self, name: str) -> list[Numbers]:
        """Days for dates, hours for times, and 0 or 1 for a logical column."""
        if name not in self._numbers:
            cell_format = self.cell_format(name)
            question = ("numbers", cell_format, *self._symbols.items())
            self._numbers[name] = [
                self._memo.get(cells, question, read_numbers, cells, self._symbols, cell_format)
                for cells in self._cells(name)
            ]
        return self._numbers[name]

    def is_number(self, text: str) -> bool:
        return read_numbers([text], self._symbols).count == 1

    def is_text(self, name: str) -> bool:
        return self.type_of(name) is ColumnType.CATEGORY

    def is_categorical(self, name: str) -> bool:
        """Whether the column, as a term of a formula, gets dummy columns."""
        return self.type_of(name) in (ColumnType.CATEGORY, ColumnType.LOGICAL)

    def holds_algebra(self, name: str) -> bool:
        """Whether it is like c, a+c, 3*a+c, with letters that are not symbols yet."""
        if name in self._stated or self.cell_format(name).type is not ColumnType.NUMBER:
            return False
        return is_algebra(self._words(name))

    def labels(self, name: str) -> list[Labels]:
        """Numbers are labelled by value, so 2 and 2.0 are one category."""
        cell_format = self.cell_format(name)
        return [
            self._memo.get(run, "labels of cells", _cell_labels, run, cells, cell_format)
            for run, cells in zip(self.numbers(name), self._cells(name), strict=True)
        ]

    def in_order(self, variable: Node, levels: Iterable[str]) -> list[str]:
        """In any order that the document states for a column, and otherwise alphabetical."""
        orders = self._document.level_orders
        stated = orders.get(variable.name, ()) if isinstance(variable, Name) else ()
        places = {level: k for k, level in enumerate(stated)}
        return sorted(levels, key=lambda level: (places.get(level, math.inf), level_order(level)))

    def _only_resembles_symbols(self, sample: list[str]) -> bool:
        """The groups a, b, a, b stay categories when the formula has I(a*x + b)."""
        words, symbols = set(sample), self._symbols.keys()
        if not words & symbols or not words & symbols <= set(self._document.model.symbols):
            return False
        is_groups = len(words) > 1 and (len(words) < len(sample) or not words <= symbols)
        return is_groups and all(map(str.isalpha, words))

    def _words(self, name: str) -> set[str]:
        """The different words, if the column has no number and no cell was meant as one."""
        if any(run.count for run in self.numbers(name)):
            return set()
        blocks = [self._memo.get(cells, "words", _words, cells) for cells in self._cells(name)]
        return set() if None in blocks else set[str]().union(*filter(None, blocks))

    def _cells(self, name: str) -> Iterator[Sequence[str]]:
        column = self._table.names.index(name)
        return (block.columns[column] for block in self._table.blocks)


def level_order(level: str) -> tuple[float, str, str]:
    """Numbers by value, then words as a dictionary has them, whatever the machine's locale."""
    try:
        value = float(level) if level.lstrip("-")[:1].isdigit() else math.inf
    except ValueError:
        value = math.inf
    letters = (c for c in unicodedata.normalize("NFD", level) if not unicodedata.combining(c))
    return value, "".join(letters).casefold().translate(_SIGNS_FIRST), level.swapcase()


def _words(cells: Sequence[str]) -> set[str] | None:
    """The different words, or None if a cell was meant as a number."""
    words = {cell.strip() for cell in set(cells) if not is_blank(cell)}
    return None if any(map(looks_numeric, words)) else words


def labelled(run: Numbers, name: Callable[[fmpq], str]) -> Labels:
    names = {top: name(fmpq(top, run.denominator)) for top in set(run.numerators)}
    return Labels([names[numerator] for numerator in run.numerators], run.blank, run.problems)


def _cell_labels(run: Numbers, cells: Sequence[str], cell_format: CellFormat) -> Labels:
    """A cell that has no value is labelled by its text. So is a sign such as “-” beside “+”."""
    labels, blank = labelled(run, lambda v: cell_format.write(v) or level_of(v)).labels, run.blank
    if cell_format.type in (ColumnType.NUMBER, ColumnType.CATEGORY):
        blank = frozenset(i for i in blank if is_blank(cells[i]))
    for i in (*run.problems, *(run.blank - blank)):
        labels[i] = cells[i].strip()
    return Labels(labels, blank, {})


def level_of(value: fmpq) -> str:
    """R's 15 digits, but a whole number keeps them all, so that long codes stay apart."""
    return str(value) if value.q == 1 else decimal(value, digits=15).ascii
