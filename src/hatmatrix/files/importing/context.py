"""What the stages of one import share, and what they have to show for it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hatmatrix.errors import quoted
from hatmatrix.files.importing.options import Ambiguous, Options
from hatmatrix.files.importing.source import CellRange, Row, Source


@dataclass(eq=False, repr=False)
class Selection:
    """The part of a source that was taken as the table."""

    header: int | None
    rows: Sequence[int]
    columns: Sequence[int]

    @property
    def bounds(self) -> CellRange | None:
        rows = [*([] if self.header is None else [self.header]), *self.rows[:1], *self.rows[-1:]]
        if not rows or not self.columns:
            return None
        return CellRange(range(rows[0], rows[-1] + 1), range(self.columns[0], self.columns[-1] + 1))


@dataclass(eq=False, repr=False)
class ImportContext:
    """The record of one import. If a stage fails, it holds what the earlier ones found."""

    options: Options
    pasted: bool = False
    source: Source = field(default_factory=Source)
    selection: Selection | None = None
    sheets: Sequence[str] = ()
    sheet: str | None = None
    has_header: bool = True
    has_summaries: bool = False
    has_short_dates: bool = False
    """Whether any date was written with its year last."""

    is_turned: bool = False
    notices: list[str] = field(default_factory=list)
    doubts: dict[str, Ambiguous] = field(default_factory=dict)
    """By a column's name, a question that matters only if the model uses that column."""

    questions: list[Ambiguous] = field(default_factory=list)
    """Those that did not stop the import, but are worth asking of a user who is at hand."""

    response_taken: str | None = None

    @property
    def is_range(self) -> bool:
        """Cells copied from a grid, whose blanks hold their places."""
        return self.pasted and self.source.delimiter in ("\t", "")

    @property
    def may_turn(self) -> bool:
        """Whether the variables could be in rows."""
        bounds = self.selection and self.selection.bounds
        is_wide = bounds and len(bounds.rows) <= len(bounds.columns)
        return bool(is_wide or self.options.variables) and not self.source.is_one_table

    def tell_left_out(self, where: str, rows: Sequence[Row]) -> None:
        lines = [row for row in rows if any(c.isalnum() for cell in row for c in cell[:200])]
        if lines:
            shown = [quoted(" ".join(row)) for row in lines[: 2 if len(lines) > 3 else 3]]
            more = f" and {len(lines) - 2:,} more lines" if len(lines) > 3 else ""
            self.notices.append(f"Left out {where}: {', '.join(shown)}{more}.")
