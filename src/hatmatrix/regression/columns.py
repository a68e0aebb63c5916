"""The table's columns as numbers or categories."""

import math
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, count
from operator import eq
from typing import NamedTuple

from flint import fmpq

from hatmatrix.document import Document
from hatmatrix.errors import quoted
from hatmatrix.notation import decimal
from hatmatrix.regression.block_cache import BlockCache
from hatmatrix.syntax import (
    Name,
    Node,
    Numbers,
    Value,
    is_blank,
    looks_numeric,
    read_number,
    read_numbers,
    write,
)
from hatmatrix.syntax.cells import PLAIN_DECIMAL
from hatmatrix.syntax.column_types import (
    SAMPLE,
    CellFormat,
    ColumnType,
    find_format,
    opens_with_numbers,
    sample_of,
)
from hatmatrix.syntax.lettered import is_algebra

_SIGNS_FIRST = {ord(sign): k for k, sign in enumerate(" _-–,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~≤≥$")}
"""Unicode's order, which R follows: signs come before digits, so <18 comes before 18-25."""


class CellProblem(NamedTuple):
    row: int
    """Counted from 0 among all the rows of the table."""

    column: str
    reason: str

    def __str__(self) -> str:
        return f"Row {self.row + 1}, column {quoted(self.column)}: {self.reason}"


@dataclass(frozen=True, eq=False)
class Labels:
    """One block of a variable that is made of categories."""

    labels: Sequence[str]
    blank: frozenset[int]
    problems: Mapping[int, str]
    unlisted: frozenset[int] = frozenset()
    """The rows that are blank because the formula's list of levels passes over theirs."""


class _Distinct(NamedTuple):
    """What the different cells of one block are."""

    labels: dict[str, str]
    blanks: set[str]
    words: set[str] | None
    """None if a cell is a number, or was meant as one."""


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
            self._formats[name] = self._shown_format(name)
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
        blocks = zip(self._cells(name), self._distinct(name), strict=True)
        question = ("labels", self.cell_format(name), *self._symbols.items())
        return [self._memo.get(cells, question, _labels, cells, found) for cells, found in blocks]

    def in_order(self, variable: Node, levels: Iterable[str]) -> list[str]:
        """In any order that the document states for a column, and otherwise alphabetical."""
        orders = self._document.level_orders
        stated = orders.get(variable.name, ()) if isinstance(variable, Name) else ()
        places = {unicodedata.normalize("NFC", level): k for k, level in enumerate(stated)}
        return sorted(levels, key=lambda level: (places.get(level, math.inf), level_order(level)))

    def _shown_format(self, name: str) -> CellFormat:
        stated, sample = self._stated.get(name), list[str]()
        for cells in self._cells(name):
            if not (stated or sample) and opens_with_numbers(cells):
                return CellFormat()
            sample += self._memo.get(cells, "sample", sample_of, cells)
            if len(sample) >= SAMPLE:
                break
        if not stated and self._only_resembles_symbols(sample):
            return CellFormat(ColumnType.CATEGORY)
        question = (tuple(sample[:SAMPLE]), stated)
        return self._memo.get(find_format, question, find_format, *question)

    def _only_resembles_symbols(self, sample: list[str]) -> bool:
        """The groups a, b, a, b stay categories when the formula has I(a*x + b)."""
        words, symbols = set(sample), self._symbols.keys()
        if not words & symbols or not words & symbols <= set(self._document.model.symbols):
            return False
        is_groups = len(words) > 1 and (len(words) < len(sample) or not words <= symbols)
        return is_groups and all(map(str.isalpha, words))

    def _words(self, name: str) -> set[str]:
        """The different words, if the column has no number and no cell was meant as one."""
        if any(PLAIN_DECIMAL.fullmatch(cells[0]) for cells in self._cells(name)):
            return set()
        words: set[str] = set()
        for found in self._distinct(name):
            if found.words is None:
                return set()
            words |= found.words
        return words

    def _distinct(self, name: str) -> Iterator[_Distinct]:
        """Blocks of categories mostly have the same different cells, which are read only once."""
        how = self._symbols, self.cell_format(name)
        question = (self.cell_format(name), *self._symbols.items())
        for cells in self._cells(name):
            different: frozenset[str] = self._memo.get(cells, "different", frozenset, cells)
            yield self._memo.get(_distinct, (different, question), _distinct, different, *how)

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


def labelled(run: Numbers, name: Callable[[fmpq], str]) -> Labels:
    names = {top: name(fmpq(top, run.denominator)) for top in set(run.numerators)}
    return Labels([names[numerator] for numerator in run.numerators], run.blank, run.problems)


def _distinct(
    different: frozenset[str], symbols: Mapping[str, Value], cell_format: CellFormat
) -> _Distinct:
    """A cell that has no value is labelled by its text. So is a sign such as “-” beside “+”."""
    cells = list(different)
    run = read_numbers(cells, symbols, cell_format)
    named = labelled(run, lambda value: cell_format.write(value) or level_of(value)).labels
    labels, blank = dict(zip(cells, named, strict=True)), run.blank
    if cell_format.type in (ColumnType.NUMBER, ColumnType.CATEGORY):
        blank = frozenset(i for i in blank if is_blank(cells[i]))
    labels |= {cells[i]: cells[i].strip() for i in (*run.problems, *(run.blank - blank))}
    words = {cell.strip() for cell in cells if not is_blank(cell)}
    has_numbers = run.count or any(map(looks_numeric, words))
    return _Distinct(labels, {cells[i] for i in blank}, None if has_numbers else words)


def _labels(cells: Sequence[str], found: _Distinct) -> Labels:
    is_own = all(map(eq, found.labels, found.labels.values()))
    labels = tuple(cells) if is_own else list(map(found.labels.__getitem__, cells))
    blank = compress(count(), map(found.blanks.__contains__, cells)) if found.blanks else ()
    return Labels(labels, frozenset(blank), {})


def level_of(value: fmpq) -> str:
    """R's 15 digits, but a whole number keeps them all, so that long codes stay apart."""
    return str(value) if value.q == 1 else decimal(value, digits=15).ascii
