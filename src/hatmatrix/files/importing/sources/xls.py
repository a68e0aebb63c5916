"""Excel's older format. xlrd tells what is hidden, and loads no more than the file spells out."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import count
from typing import Any

import xlrd

from hatmatrix import limits
from hatmatrix.errors import UserError
from hatmatrix.files.importing.source import CellRange, Source
from hatmatrix.files.importing.sources.sheet_survey import DAMAGED, SheetSurvey
from hatmatrix.progress import checkpoint

_RECORDS_AT_ONCE = 5000


class XlsWorkbook:
    def __init__(self, data: bytes) -> None:
        with _faults_explained():
            self._book = xlrd.open_workbook(
                file_contents=data,
                logfile=io.StringIO(),
                formatting_info=True,
                on_demand=True,
                ragged_rows=True,
                ignore_workbook_corruption=True,
            )
        self.names: list[str] = self._book.sheet_names()
        pairs = zip(self.names, self._book._sheet_visibility, strict=False)
        self.visible = [name for name, hidden in pairs if not hidden]
        next_record, records = self._book.get_record_parts, count()

        def paced_record() -> Any:
            if next(records) % _RECORDS_AT_ONCE == 0:
                checkpoint()
            return next_record()

        # A sheet is loaded in one call, which asks the book for each of its records.
        self._book.get_record_parts = paced_record

    def is_large(self, name: str) -> bool:
        return False

    def read(self, name: str, most_rows: int | None = None) -> Source:
        with _faults_explained():
            sheet = self._book.sheet_by_name(name)
        survey = SheetSurvey(
            hidden_rows=[range(i, i + 1) for i, row in sheet.rowinfo_map.items() if row.hidden],
            hidden_columns=[range(j, j + 1) for j, col in sheet.colinfo_map.items() if col.hidden],
            merged=[CellRange(range(a, b), range(c, d)) for a, b, c, d in sheet.merged_cells],
        )
        rows = (self._values(sheet, i, survey) for i in range(sheet.nrows)[:most_rows])
        source = survey.source(rows, (0, 0))
        survey.check()
        return source

    def _values(self, sheet: Any, row: int, survey: SheetSurvey) -> list[Any]:
        values: list[Any] = sheet.row_values(row)
        if not (filled := len(values) - values.count("")):
            return []
        while values[-1] == "":
            values.pop()
        survey.written += filled
        survey.include(range(row, row + 1), range(len(values)))
        for j, kind in enumerate(sheet.row_types(row)[: len(values)]):
            if kind == xlrd.XL_CELL_TEXT and len(values[j]) > limits.CELL_CHARACTERS:
                survey.characters += len(values[j])
            elif kind == xlrd.XL_CELL_BOOLEAN:
                values[j] = bool(values[j])
            elif kind == xlrd.XL_CELL_ERROR:
                values[j] = xlrd.error_text_from_code.get(values[j], "#ERROR!")
            elif kind == xlrd.XL_CELL_DATE:
                values[j] = self._moment(values[j], sheet.cell_xf_index(row, j))
        survey.check()
        return values

    def _moment(self, days: float, style: int) -> object:
        """A format such as [h]:mm or mm:ss shows a duration, whatever the size of the number."""
        pattern = self._book.format_map[self._book.xf_list[style].format_key].format_str.lower()
        if days < 1 or "[h" in pattern or "[m" in pattern:
            return timedelta(days)
        return xlrd.xldate_as_datetime(days, self._book.datemode)


@contextmanager
def _faults_explained() -> Iterator[None]:
    """xlrd meets a damaged file with whatever error its own code runs into."""
    try:
        yield
    except (xlrd.XLRDError, xlrd.compdoc.CompDocError, AssertionError, LookupError, TypeError):
        raise UserError(f"{DAMAGED} If it has a password, save a copy without one.") from None
