"""A look inside an ods file, for what calamine does not tell or does not guard against."""

import html
import re
import zipfile

from hatmatrix.files.importing.source import CellRange
from hatmatrix.files.importing.sources.sheet_survey import SheetSurvey, pieces

_TAG = re.compile(rb"<table:table(|-row|-column)([\s/][^>]*)?>")
_CELL = re.compile(rb"<table:(?:covered-)?table-cell\b")
_HAS_VALUE = re.compile(rb"office:(?:[a-z]+-)?value|<text:p")
_HIDDEN = re.compile(rb"""table:visibility=["'](?:collapse|filter)""")
_REPEATS = re.compile(rb"""columns-repeated=["']([0-9]{1,18})""")
_SPACES = re.compile(rb"""text:c=["']([0-9]{1,18})""")
_NEEDS_A_LOOK = re.compile(rb"""-spanned|table:formula|text:c=|columns-repeated=["'][0-9]{2}""")
_LONG_CELL = 400


def survey_ods(archive: zipfile.ZipFile) -> dict[str, SheetSurvey]:
    """By the sheets' names. calamine loads them all at once, so each must be within the limits."""
    named: list[tuple[str, SheetSurvey]] = []
    survey, row, column = SheetSurvey(), 0, 0
    for xml in pieces(archive, "content.xml", b"</table:table-row>"):
        parts = _TAG.split(xml)
        for kind, tag, content in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            tag = tag or b""
            if kind == b"-row":
                rows = range(row, row := row + _count(tag, b"rows-repeated"))
                survey.hidden_rows += [rows] if _HIDDEN.search(tag) else []
                _measure_row(content, rows, survey)
            elif kind == b"-column":
                columns = range(column, column := column + _count(tag, b"columns-repeated"))
                survey.hidden_columns += [columns] if _HIDDEN.search(tag) else []
            else:
                name = re.search(rb"""table:name=(["'])(.*?)\1""", tag)
                survey, row, column = SheetSurvey(), 0, 0
                named.append((html.unescape(name[2].decode()) if name else "", survey))
    unwritten = characters = 0
    for _, survey in named:
        characters = survey.characters = survey.characters + characters
        survey.check(unwritten)
        unwritten += max(0, survey.area - 2 * survey.written)
    return dict(named)


def _measure_row(xml: bytes, rows: range, survey: SheetSurvey) -> None:
    last = max(map(xml.rfind, (b"office:", b"<text:p", b"table:formula")))
    if last < 0:
        return
    # The empty cells that fill up the rest of the row cost nothing.
    after = _CELL.search(xml, last)
    xml = xml[: after.start()] if after else xml
    if len(rows) == 1 and not _NEEDS_A_LOOK.search(xml):
        count, repeats = xml.count(b"<table:table-cell"), _REPEATS.findall(xml)
        survey.written += count
        survey.include(rows, range(count + sum(map(int, repeats)) - len(repeats)))
        return
    column = 0
    for cell in _CELL.split(xml)[1:]:
        tag = cell.partition(b">")[0]
        columns = range(column, column := column + _count(tag, b"columns-repeated"))
        if _HAS_VALUE.search(cell):
            survey.written += 1
            survey.include(rows, columns)
            size = len(cell) + sum(map(int, _SPACES.findall(cell)))
            survey.characters += size * len(rows) * len(columns) if size > _LONG_CELL else 0
        elif b"table:formula" in tag:
            survey.uncalculated.append((rows.start, columns.start))
        if b"-spanned" in tag:
            down = range(rows.start, rows.start + _count(tag, b"rows-spanned"))
            across = range(columns.start, columns.start + _count(tag, b"columns-spanned"))
            survey.merged.append(CellRange(down, across))


def _count(tag: bytes, name: bytes) -> int:
    found = re.search(name + rb"""=["']([0-9]{1,18})""", tag) if name in tag else None
    return int(found[1]) if found else 1
