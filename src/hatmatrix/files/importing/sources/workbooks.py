"""One sheet of an xlsx, ods or xls workbook."""

import io
import struct
import zipfile
import zlib
from collections.abc import Iterable
from itertools import islice
from typing import Protocol
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError
from python_calamine import SheetTypeEnum as SheetType
from python_calamine import SheetVisibleEnum as Visibility

from hatmatrix.errors import UserError, quoted
from hatmatrix.files.importing.context import ImportContext
from hatmatrix.files.importing.number_formats import is_value
from hatmatrix.files.importing.options import Ambiguous, ImportChoice
from hatmatrix.files.importing.source import MARGIN, CellRange, Source, check_extent
from hatmatrix.files.importing.sources.ods import survey_ods
from hatmatrix.files.importing.sources.sheet_survey import DAMAGED, SheetSurvey, check_packing
from hatmatrix.files.importing.sources.xlsx import XlsxParts
from hatmatrix.notation import listed
from hatmatrix.progress import checkpoint, is_watched

_FAULTS = (
    *(CalamineError, ElementTree.ParseError, zipfile.BadZipFile, zlib.error, struct.error),
    *(EOFError, OSError, RuntimeError, ValueError, OverflowError),
)
"""zipfile raises all of the general ones for damaged archives."""

_SHEETS_LOOKED_AT = 20
_LARGE_SHEET = 500_000
_QUICK_WORKBOOK = 2_000_000
"""Bytes, unpacked, that calamine gets through before a window would be seen to stall."""


class Workbook(Protocol):
    names: list[str]
    visible: list[str]

    def is_large(self, name: str) -> bool:
        """Whether the sheet is too slow to load just for a look."""

    def read(self, name: str, most_rows: int | None = None) -> Source: ...


def read_sheet(data: bytes, context: ImportContext) -> Source:
    """Raises Ambiguous if several sheets hold numbers."""
    try:
        if is_watched() and _is_slow(data):
            from hatmatrix.files.importing.sources.workbook_process import read_in_process

            return read_in_process(data, context)
        workbook = _opened(data)
        context.sheets, context.sheet = workbook.names, _chosen_sheet(workbook, context)
        return workbook.read(context.sheet)
    except PasswordError:
        raise UserError("It has a password. Save a copy without one.") from None
    except UserError:
        raise
    except _FAULTS:
        raise UserError(DAMAGED) from None


def _is_slow(data: bytes) -> bool:
    """calamine reads a sheet in one call, which can be neither paused nor cancelled."""
    parts = zipfile.ZipFile(io.BytesIO(data)).infolist() if data.startswith(b"PK") else ()
    return sum(part.file_size for part in parts) > _QUICK_WORKBOOK


def _opened(data: bytes) -> Workbook:
    if data.startswith(b"PK"):
        return _ZippedWorkbook(data)
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise PasswordError
    from hatmatrix.files.importing.sources.xls import XlsWorkbook

    return XlsWorkbook(data)


def _chosen_sheet(workbook: Workbook, context: ImportContext) -> str:
    if context.options.sheet is not None:
        return _named(context.options.sheet, workbook.names)
    names = workbook.visible
    if not names:
        raise UserError("It holds no data.")
    if 1 < len(names) <= _SHEETS_LOOKED_AT:
        names = [name for name in names if _may_have_numbers(workbook, name)] or names[:1]
        context.notices += [f"Read the sheet {quoted(name)}." for name in names]
    if len(names) > 1:
        choices = [ImportChoice(name, name) for name in names]
        raise Ambiguous(f"The workbook has {len(names)} sheets.", "sheet", choices)
    return names[0]


def _may_have_numbers(workbook: Workbook, name: str) -> bool:
    """Not so for a page of notes."""
    if workbook.is_large(name):
        return True
    try:
        rows = workbook.read(name, 2 * MARGIN).rows
    except UserError:
        return True
    return len(list(islice((row for row in rows if any(map(is_value, row))), 2))) > 1


def _named(wanted: str, names: list[str]) -> str:
    """By its name, in any letter case, or by its place, from 1."""
    spellings = {str(k + 1): name for k, name in enumerate(names)}
    spellings |= {name.strip().casefold(): name for name in names}
    if name := wanted if wanted in names else spellings.get(wanted.strip().casefold()):
        return name
    sheets = listed(list(map(quoted, names)))
    raise UserError(f"It has no sheet named {quoted(wanted)}, only {sheets}.")


class _ZippedWorkbook:
    """An xlsx or ods file. Its XML is surveyed before calamine, which has no limits, reads it."""

    def __init__(self, data: bytes) -> None:
        archive = zipfile.ZipFile(io.BytesIO(data))
        check_packing(archive)
        self._parts = XlsxParts(archive)
        self._ods_surveys = survey_ods(archive) if "content.xml" in archive.namelist() else None
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetType.WorkSheet]
        self.names = [sheet.name for sheet in sheets]
        self.visible = [sheet.name for sheet in sheets if sheet.visible == Visibility.Visible]

    def is_large(self, name: str) -> bool:
        return self._parts.size_of(name) > _LARGE_SHEET

    def read(self, name: str, most_rows: int | None = None) -> Source:
        is_ods = self._ods_surveys is not None
        survey = (self._ods_surveys or {}).get(name) or self._parts.survey(name) or SheetSurvey()
        checkpoint()
        sheet = self._book.get_sheet_by_name(name, load_merged_cells=not is_ods)
        if sheet.start is None:
            return Source()
        check_extent(sheet.height, sheet.width)
        for (top, left), (bottom, right) in () if is_ods else sheet.merged_cell_ranges:
            survey.merged.append(CellRange(range(top, bottom + 1), range(left, right + 1)))
        # The rows start at the top of the sheet, but at the first column that is used.
        rows: Iterable[list[object]] = sheet.iter_rows(preserve_errors=True)  # type: ignore[assignment]
        first = sheet.start[0]
        rows = islice(rows, first, most_rows and first + most_rows)
        return survey.source(rows, sheet.start, _error_text)


def _error_text(value: object) -> str | None:
    return value.value if isinstance(value, CellError) else None
