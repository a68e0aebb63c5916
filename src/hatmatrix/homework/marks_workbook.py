"""The marks as an xlsx workbook. A roster that was one keeps its other sheets and its formats."""

import io
import warnings
import zipfile

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell
from openpyxl.worksheet.worksheet import Worksheet

from hatmatrix.errors import UserError
from hatmatrix.homework.marks_file import MarkEntries
from hatmatrix.homework.roster import Roster
from hatmatrix.progress import paced


def workbook_with(roster: Roster, entries: MarkEntries) -> bytes:
    book, sheet = _opened(roster) if _is_xlsx(roster) else _copied(roster)
    top, left = roster.gradebook.source.origin
    if entries.is_new_column:
        sheet.insert_cols(left + entries.column + 1)
    for (i, j), value in entries.cells.items():
        _put(sheet, top + i, left + j, value)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def _is_xlsx(roster: Roster) -> bool:
    file = io.BytesIO(roster.content)
    return zipfile.is_zipfile(file) and "xl/workbook.xml" in zipfile.ZipFile(file).namelist()


def _opened(roster: Roster) -> tuple[Workbook, Worksheet]:
    """A formula becomes its value: the library cannot keep both, and an upload needs the value."""
    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(roster.content), data_only=True, keep_links=False)
        return book, book[roster.gradebook.sheet or ""]
    except (KeyError, TypeError, ValueError, IndexError, OSError):
        raise UserError("That roster cannot be written as a workbook. Choose CSV.") from None


def _copied(roster: Roster) -> tuple[Workbook, Worksheet]:
    book, source = Workbook(), roster.gradebook.source
    sheet = book.worksheets[0]
    top, left = source.origin
    for i, row in enumerate(paced(source.rows)):
        for j, cell in enumerate(row):
            is_number = source.texts is not None and cell.strip() not in source.texts
            if cell:
                _put(sheet, top + i, left + j, _number(cell) if is_number else cell)
    return book, sheet


def _number(cell: str) -> str | float:
    try:
        return float(cell)
    except ValueError:
        return cell


def _put(sheet: Worksheet, row: int, column: int, value: str | float) -> None:
    cell = sheet.cell(row + 1, column + 1)
    if not isinstance(cell, Cell):
        raise UserError(
            f"A mark cannot go in {cell.coordinate}, which is merged with another cell."
        )
    if isinstance(value, str):
        cell.value = ILLEGAL_CHARACTERS_RE.sub("", value)
        cell.data_type = "s"
    else:
        cell.value = value
