"""The table's columns as numbers or categories, and the variables that a formula makes of them."""

import math
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from flint import fmpq

from hatmatrix.document import Document
from hatmatrix.errors import quoted
from hatmatrix.notation import decimal
from hatmatrix.regression.block_cache import BlockCache
from hatmatrix.syntax import (
    Call,
    Name,
    Node,
    NoValue,
    Numbers,
    Value,
    calculate,
    is_blank,
    looks_numeric,
    names_in,
    read_number,
    read_numbers,
    write,
)
from hatmatrix.syntax.column_types import SAMPLE, CellFormat, ColumnType, find_format, sample_of
from hatmatrix.syntax.numbers import Reading, gather, too_fine
from hatmatrix.syntax.tree import walk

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


def label_of(variable: Node) -> str:
    """R's name for a variable, without backticks."""
    return write(variable, spell=str)


class Columns:
    """Everything here is a list with one item for each block of the table."""

    def __init__(self, document: Document, memo: BlockCache) -> None:
        self._table = document.table
        self._symbols = {name: read_number(text) for name, text in document.symbols.items()}
        self._stated = document.types
        self._memo = memo
        self._formats: dict[str, CellFormat] = {}
        self._numbers: dict[str, list[Numbers]] = {}
        self._textual: dict[str, bool] = {}
        self._variables: dict[Node, list[Numbers]] = {}

    def cell_format(self, name: str) -> CellFormat:
        """How the column's cells are read, and how a value is written in one."""
        if name not in self._formats:
            sample: list[str] = []
            for cells in self._cells(name):
                sample += self._memo.get(cells, "sample", sample_of, cells)
                if len(sample) >= SAMPLE:
                    break
            question = (tuple(sample[:SAMPLE]), self._stated.get(name))
            self._formats[name] = self._memo.get(find_format, question, find_format, *question)
        return self._formats[name]

    def type_of(self, name: str) -> ColumnType:
        """Unless a type is stated, two or more different words and no number are categories."""
        found = self.cell_format(name).type
        if found is not ColumnType.NUMBER or name in self._stated:
            return found
        if name not in self._textual:
            self._textual[name] = not any(run.count for run in self.numbers(name)) and _are_words(
                [self._memo.get(cells, "words", _words, cells) for cells in self._cells(name)]
            )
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

    def is_categorical(self, variable: Node) -> bool:
        if isinstance(variable, Name):
            return self.type_of(variable.name) in (ColumnType.CATEGORY, ColumnType.LOGICAL)
        return isinstance(variable, Call) and variable.function == "factor"

    def values(self, variable: Node) -> list[Numbers]:
        """A numeric variable: a column, or arithmetic on columns."""
        if variable not in self._variables:
            runs = (
                self.numbers(variable.name) if isinstance(variable, Name) else self._built(variable)
            )
            self._variables[variable] = [run.rounded for run in runs] if _too_fine(runs) else runs
        return self._variables[variable]

    def labels(self, variable: Node) -> list[Labels]:
        """A categorical variable. Numbers are labelled by value, so 2 and 2.0 are one category."""
        inner = variable.operand if isinstance(variable, Call) else variable
        if not isinstance(inner, Name):
            runs = self.values(inner)
            return [self._memo.get(run, "labels", _labels, run, CellFormat()) for run in runs]
        cell_format = self.cell_format(inner.name)
        return [
            self._memo.get(run, "labels of cells", _cell_labels, run, cells, cell_format)
            for run, cells in zip(self.numbers(inner.name), self._cells(inner.name), strict=True)
        ]

    def means_in(self, variable: Node) -> dict[Node, Value]:
        """The value of each mean(…): over the column's numbers in the rows that are on."""
        calls = (node for node in walk(variable) if isinstance(node, Call))
        return {call: self._mean(names_in(call)[0]) for call in calls if call.function == "mean"}

    def _mean(self, name: str) -> Value:
        total, count, exact = fmpq(0), 0, True
        for run, block in zip(self.values(Name(name)), self._table.blocks, strict=True):
            off = block.switched_off - run.blank - run.problems.keys()
            numerator = sum(run.numerators) - sum(run.numerators[i] for i in off)
            total += fmpq(numerator, run.denominator)
            count += run.count - len(off)
            exact = exact and run.approximate <= off
        return Value(total / max(count, 1), exact)

    def _built(self, variable: Node) -> list[Numbers]:
        means = self.means_in(variable)
        inputs = zip(*map(self.numbers, names_in(variable)), strict=True)
        return [
            self._memo.get(
                runs[0], (variable, runs, *means.values()), _build, variable, runs, means
            )
            for runs in inputs
        ]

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


def _too_fine(runs: Sequence[Numbers]) -> bool:
    common = 1
    for denominator in {run.denominator for run in runs}:
        common = math.lcm(common, denominator)
        if too_fine(common):
            return True
    return False


def _words(cells: Sequence[str]) -> set[str] | None:
    """The different words, or None if a cell was meant as a number."""
    words = {cell.strip() for cell in set(cells) if not is_blank(cell)}
    return None if any(map(looks_numeric, words)) else words


def _are_words(blocks: list[set[str] | None]) -> bool:
    seen: set[str] = set()
    for words in blocks:
        if words is None:
            return False
        if len(seen) < 2:
            seen |= words
    return len(seen) >= 2


def _labels(run: Numbers, cell_format: CellFormat) -> Labels:
    values = {top: fmpq(top, run.denominator) for top in set(run.numerators)}
    names = {top: cell_format.write(value) or _level(value) for top, value in values.items()}
    return Labels([names[numerator] for numerator in run.numerators], run.blank, run.problems)


def _cell_labels(run: Numbers, cells: Sequence[str], cell_format: CellFormat) -> Labels:
    """A cell that has no value is labelled by its text. So is a sign such as “-” beside “+”."""
    labels, blank = _labels(run, cell_format).labels, run.blank
    if cell_format.type in (ColumnType.NUMBER, ColumnType.CATEGORY):
        blank = frozenset(i for i in blank if is_blank(cells[i]))
    for i in (*run.problems, *(run.blank - blank)):
        labels[i] = cells[i].strip()
    return Labels(labels, blank, {})


def _level(value: fmpq) -> str:
    """R's 15 digits, but a whole number keeps them all, so that long codes stay apart."""
    return str(value) if value.q == 1 else decimal(value, digits=15).ascii


def _build(variable: Node, runs: Sequence[Numbers], means: Mapping[Node, Value]) -> Numbers:
    names = [Name(name) for name in names_in(variable)]
    known = dict(means)

    def reading(i: int) -> Reading:
        for name, run in zip(names, runs, strict=True):
            value = run[i]
            if not isinstance(value, Value):
                # A cell that is not a number is reported under its own column.
                return None
            known[name] = value
        try:
            return calculate(variable, known)
        except NoValue as error:
            return f"{label_of(variable)} has no value here. {error}"

    return gather([reading(i) for i in range(len(runs[0].numerators))])
