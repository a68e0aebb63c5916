"""What the stages of one reading share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeVar

from hatmatrix import limits
from hatmatrix.document.table import check_size
from hatmatrix.files.importing.options import Options
from hatmatrix.progress import checkpoint

MARGIN = 100
"""The most rows of titles above a table, or of notes below it."""

Row = Sequence[str]
_T = TypeVar("_T")


@dataclass
class Reading:
    options: Options
    pasted: bool = False
    delimiter: str | None = None
    """Found by the first stage. None for a sheet or a matrix."""

    stored: set[str] = field(default_factory=set)
    """The decimals that a sheet holds as numbers, whose meaning is not in doubt."""

    bare_row_names: bool = True
    """Whether a header that is one cell short means R's row names."""

    notices: list[str] = field(default_factory=list)

    @property
    def is_range(self) -> bool:
        """Cells copied from a grid, whose blanks hold their places."""
        return self.pasted and self.delimiter in ("\t", "")

    def collect(self, items: Iterable[_T]) -> list[_T]:
        """`list(items)`, with a checkpoint now and then."""
        found: list[_T] = []
        items = iter(items)
        while chunk := list(islice(items, 2000)):
            found += chunk
            checkpoint()
        return found


def filled_cells(row: Row) -> list[str]:
    return [cell.strip() for cell in row if cell.strip()]


def check_extent(rows: int, columns: int) -> None:
    """Refuse early what cannot fit, even without its titles, notes and row names."""
    # A few long rows may be variables written across the page.
    if rows <= limits.MODEL_COLUMNS and columns <= limits.ROWS + 1:
        return
    check_size(rows - 2 * MARGIN, columns - 3)
