"""What goes on paper, as data. `pdf` and `tex` each set the same parts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from hatmatrix.algebra import Line
from hatmatrix.language import Message, Statement
from hatmatrix.lessons import Prose, Step
from hatmatrix.typeset import Context

PAPERS = {"a4": "A4", "letter": "Letter"}

_TABLE_WIDTH = 88
"""In characters."""

WIDEST_CELL = 36
"""Characters. A longer cell wraps."""


@dataclass(frozen=True)
class Title:
    text: str
    below: str = ""


@dataclass(frozen=True)
class SectionHeading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    prose: Prose | Message

    @property
    def introduces(self) -> bool:
        """Whether it belongs on the same page as what follows."""
        return isinstance(self.prose[-1], str) and self.prose[-1].endswith(":")


@dataclass(frozen=True)
class Display:
    line: Line | Statement


@dataclass(frozen=True)
class NumberedStep:
    number: int
    step: Step


@dataclass(frozen=True)
class Plots:
    """SVG pictures side by side, by their captions."""

    pictures: Mapping[str, bytes]


@dataclass(frozen=True)
class PrintedTable:
    """A table whose first row is its header, and whose first column names its rows."""

    rows: Sequence[Sequence[str]]

    @property
    def widths(self) -> list[int]:
        return [max(map(len, column)) for column in zip(*self.rows, strict=True)]

    def fitted_to_page(self) -> Iterator["PrintedTable"]:
        """A wide table in several bands of columns, or a long narrow one folded side by side."""
        widths = [min(width, WIDEST_CELL) + 3 for width in self.widths]
        bands = [[0]]
        for j in range(1, len(widths)):
            if sum(widths[k] for k in bands[-1]) + widths[j] > _TABLE_WIDTH:
                bands.append([0])
            bands[-1].append(j)
        header, *body = self.rows
        folds = min(_TABLE_WIDTH // sum(widths), len(body) // 8)
        if folds < 2:
            yield from (
                PrintedTable([[row[j] for j in band] for row in self.rows]) for band in bands
            )
            return
        height = -(-len(body) // folds)
        body += [[""] * len(header)] * (height * folds - len(body))
        folded = [[cell for row in body[i::height] for cell in row] for i in range(height)]
        yield PrintedTable([[*header] * folds, *folded])


PaperPart = Title | SectionHeading | Paragraph | Display | NumberedStep | Plots | PrintedTable


class Printable(Protocol):
    """Any report, as `pdf` and `tex` need it."""

    @property
    def title(self) -> str: ...
    @property
    def paper(self) -> str: ...
    @property
    def context(self) -> Context: ...
    def parts(self) -> Iterator[PaperPart]: ...
