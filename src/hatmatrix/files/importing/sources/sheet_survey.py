"""What a sheet holds besides its values, and whether those are safe to load.

A few bytes of a workbook can stand for millions of cells, so sizes are checked beforehand.
"""

import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from hatmatrix import limits
from hatmatrix.errors import UserError
from hatmatrix.files.importing.objects import cell_text
from hatmatrix.files.importing.source import (
    CellRange,
    Row,
    Source,
    cell_name,
    check_extent,
    check_long_texts,
    collect,
)
from hatmatrix.progress import checkpoint

DAMAGED = "It is damaged, or is not a spreadsheet."
_FIFTEEN_DIGITS = "%.15g"
"""A spreadsheet works to that many, and shows 0.1 + 0.2 as 0.3."""

_PIECE = 500_000
_LONGEST_ROW = 20_000_000
_ALWAYS_UNPACKED = 10_000_000
_MOST_EMPTY_PER_FILLED = 20


@dataclass
class SheetSurvey:
    """One sheet's extent and layout, in the sheet's own rows and columns, counted from 0."""

    bounds: CellRange | None = None
    """Around the cells that have a value."""

    written: int = 0
    """How many cells the file spells out."""

    characters: int = 0
    """Of long texts, as often as they are repeated."""

    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merged: list[CellRange] = field(default_factory=list)
    uncalculated: list[tuple[int, int]] = field(default_factory=list)

    @property
    def area(self) -> int:
        return len(self.bounds.rows) * len(self.bounds.columns) if self.bounds else 0

    def include(self, rows: range, columns: range) -> None:
        """Raises UserError as soon as the cells reach past a table's limits."""
        self.bounds = CellRange(
            *(
                range(min(old.start, new.start), max(old.stop, new.stop))
                for old, new in zip(self.bounds or (rows, columns), (rows, columns), strict=True)
            )
        )
        try:
            check_extent(*(span.stop - span.start for span in self.bounds))
        except UserError as error:
            raise UserError(f"{error} {self._reach()}") from None

    def check(self, area_of_others: int = 0) -> None:
        check_long_texts(self.characters)
        allowed = max(limits.SPARSE_CELLS, _MOST_EMPTY_PER_FILLED * self.written)
        if self.area and self.area + area_of_others > allowed:
            raise UserError(
                "A sheet whose cells are nearly all empty or repeated can span at most "
                f"{limits.SPARSE_CELLS:,} of them. {self._reach()}"
            )

    def source(
        self,
        values: Iterable[Sequence[object]],
        origin: tuple[int, int],
        error_text: Callable[[object], str | None] = lambda _: None,
    ) -> Source:
        """`values` starts at the row and column `origin`."""
        texts: set[str] = set()

        def other(value: object) -> str:
            if isinstance(value, str):
                texts.add(value.strip())
                return value
            if isinstance(value, bool):
                return str(value).upper()
            return error_text(value) or cell_text(value)

        def written(row: Sequence[object]) -> Row:
            if row.count("") == len(row):
                return ()
            if set(map(type, row)) == {float}:
                return tuple((f"{_FIFTEEN_DIGITS} " * len(row) % tuple(row)).split())
            return tuple([_FIFTEEN_DIGITS % v if type(v) is float else other(v) for v in row])

        rows = collect(map(written, values), 300)
        top, left = origin
        width = max(map(len, rows), default=0)
        return Source(
            rows,
            origin,
            texts=texts,
            hidden_rows=_within(self.hidden_rows, top, len(rows)),
            hidden_columns=_within(self.hidden_columns, left, width),
            merged=[
                cells.moved(-top, -left)
                for cells in self.merged
                if cells.columns.start < left + width and cells.rows.start < top + len(rows)
            ],
            uncalculated=[(row - top, column - left) for row, column in self.uncalculated],
        )

    def _reach(self) -> str:
        assert self.bounds
        corner = cell_name(self.bounds.rows.stop - 1, self.bounds.columns.stop - 1)
        return f"This sheet’s cells reach to {corner}. Delete any that are far from the table."


def check_packing(archive: zipfile.ZipFile) -> None:
    parts = archive.infolist()
    unpacked = sum(part.file_size for part in parts)
    if unpacked > limits.UNPACKED_BYTES:
        raise UserError(
            f"Unpacked, a workbook can have at most {limits.UNPACKED_BYTES // 10**6} MB."
        )
    packed = sum(part.compress_size for part in parts)
    if unpacked > max(_ALWAYS_UNPACKED, limits.PACKING * packed):
        raise UserError(
            f"A workbook can unpack to at most {limits.PACKING} times its size. "
            "Save the sheet as a CSV file."
        )


def pieces(archive: zipfile.ZipFile, name: str, ending: bytes) -> Iterator[bytes]:
    """A part's XML, a little at a time, cut only after `ending`."""
    rest = b""
    with archive.open(name) as part:
        while more := part.read(max(_PIECE, len(rest))):
            checkpoint()
            whole, found, rest = (rest + more).rpartition(ending)
            if len(rest) > _LONGEST_ROW:
                raise UserError(f"A row of a sheet can take at most {_LONGEST_ROW // 10**6} MB.")
            if found:
                yield whole + found
    yield rest


def _within(spans: Iterable[range], start: int, count: int) -> set[int]:
    """Counted from `start`."""
    found: set[int] = set()
    reached = start
    for span in sorted(spans, key=lambda span: span.start):
        found.update(range(max(span.start, reached) - start, min(span.stop - start, count)))
        reached = max(reached, span.stop)
    return found
