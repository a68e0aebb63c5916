"""One sheet of an xlsx, xls or ods workbook, as rows of text."""

import io
import re
import zipfile
import zlib
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError
from python_calamine import SheetTypeEnum as Kind
from python_calamine import SheetVisibleEnum as Visibility

from hatmatrix import limits
from hatmatrix.document.table import check_size
from hatmatrix.errors import UserError, quoted
from hatmatrix.files.importing.context import MARGIN, Reading, Row, check_extent
from hatmatrix.files.importing.number_formats import is_figure
from hatmatrix.files.importing.objects import cell_text
from hatmatrix.files.importing.options import Ambiguous, Choice
from hatmatrix.notation import listed
from hatmatrix.progress import checkpoint

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_DAMAGED = "It is damaged, or is not a spreadsheet."
_FAULTS = (
    *(CalamineError, ElementTree.ParseError, zipfile.BadZipFile, zlib.error),
    *(EOFError, OSError, RuntimeError, ValueError),
)
"""zipfile raises all of the general ones for damaged archives."""

_UNPACKED_BYTES = 10 * limits.FILE_BYTES
_FAR_RIGHT = re.compile(rb'<c r="(?:[A-Z]{3}|[T-Z][A-Z])[0-9]+"[^>]*[^/]><[vif]')


def read_sheet(data: bytes, reading: Reading) -> list[Row]:
    """Raises Ambiguous if several sheets hold numbers."""
    try:
        sheet = _chosen_sheet(data, reading)
        check_extent(sheet.height, sheet.width)
        rows = sheet.iter_rows(preserve_errors=True)
        return reading.collect([_text(value, reading.stored) for value in row] for row in rows)
    except PasswordError:
        raise UserError("It has a password. Save a copy without one.") from None
    except UserError:
        raise
    except _FAULTS:
        raise UserError(_DAMAGED) from None


def _chosen_sheet(data: bytes, reading: Reading) -> "CalamineSheet":
    parts = _Parts(data)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == Kind.WorkSheet]
    names = [sheet.name for sheet in sheets if sheet.visible == Visibility.Visible]
    if reading.options.sheet is not None:
        names = [_named(reading.options.sheet, [sheet.name for sheet in sheets])]
    if len(names) > 1:
        names = [n for n in names if parts.is_large(n) or _has_numbers(workbook, n)] or names[:1]
        reading.notices += [f"Read the sheet {quoted(name)}." for name in names]
    if not names:
        raise UserError("It holds no data.")
    if len(names) > 1:
        choices = [Choice(name, name) for name in names]
        raise Ambiguous(f"The workbook has {len(names)} sheets.", "sheet", choices)
    parts.check_extent(names[0])
    checkpoint()
    sheet = workbook.get_sheet_by_name(names[0], load_merged_cells=False)
    if not sheet.height:
        raise UserError("It holds no data.")
    return sheet


def _has_numbers(workbook: CalamineWorkbook, name: str) -> bool:
    """Not so for a page of notes."""
    rows = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(nrows=2 * MARGIN)
    return sum(any(is_figure(str(value)) for value in row) for row in rows) > 1


def _named(wanted: str, names: list[str]) -> str:
    """By its name, in any letter case, or by its place, from 1."""
    spellings = {str(k + 1): name for k, name in enumerate(names)}
    spellings |= {name.strip().casefold(): name for name in names}
    if name := wanted if wanted in names else spellings.get(wanted.strip().casefold()):
        return name
    sheets = listed(list(map(quoted, names)))
    raise UserError(f"It has no sheet named {quoted(wanted)}, only {sheets}.")


def _text(value: object, stored: set[str]) -> str:
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, bool):
        return str(value).upper()
    # A spreadsheet works to 15 digits, and shows 0.1 + 0.2 as 0.3.
    if isinstance(value, float) and not value.is_integer():
        stored.add(text := f"{value:.15g}")
        return text
    return cell_text(value)


class _Parts:
    """A look inside an xlsx file, because one far-off cell makes calamine fill in all the rest."""

    def __init__(self, data: bytes) -> None:
        self._sheets: dict[str, zipfile.ZipInfo] = {}
        if not data.startswith(b"PK"):
            return
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        members = {member.filename: member for member in self._archive.infolist()}
        if sum(member.file_size for member in members.values()) > _UNPACKED_BYTES:
            raise UserError(f"Unpacked, a workbook can have at most {_UNPACKED_BYTES // 10**6} MB.")
        book, links = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
        if book not in members or links not in members:
            return
        targets = {link.get("Id"): link.get("Target", "") for link in self._tree(links)}
        for sheet in self._tree(book).iterfind(".//{*}sheet"):
            link = next((v for key, v in sheet.items() if key.endswith("}id")), None)
            path = "xl/" + targets.get(link, "").removeprefix("/xl/")
            if path in members:
                self._sheets[sheet.get("name", "")] = members[path]

    def is_large(self, name: str) -> bool:
        """Whether the sheet declares a size that is slow or unsafe to load just for a look."""
        return not self._is_within(name, "[A-Z]?[A-Z][0-9]{1,3}")

    def check_extent(self, name: str) -> None:
        if self._is_within(name, "[A-R]?[A-Z]1?[0-9]{1,5}"):
            return
        xml = self._xml(name, _UNPACKED_BYTES)
        start = xml.rfind(b'<c r="', 0, max(0, xml.rfind(b"<v>"), xml.rfind(b"<is>")))
        last = re.match(rb'<c r="[A-Z]+([0-9]{1,9})"', xml[start : start + 30])
        rows = int(last[1]) if last else 0
        check_extent(rows, 0)
        if rows > limits.MODEL_COLUMNS and _FAR_RIGHT.search(xml):
            check_size(0, limits.TABLE_COLUMNS + 1)

    def _is_within(self, name: str, corner: str) -> bool:
        if name not in self._sheets:
            return True
        declared = re.search(rb'<dimension ref="(?:\w+:)?(\w+)"', self._xml(name, 2000))
        if declared:
            return re.fullmatch(corner, declared[1].decode()) is not None
        return self._sheets[name].file_size < 10**6

    def _xml(self, name: str, size: int) -> bytes:
        with self._archive.open(self._sheets[name]) as part:
            return part.read(size)

    def _tree(self, name: str) -> ElementTree.Element:
        return ElementTree.fromstring(self._archive.read(name))
