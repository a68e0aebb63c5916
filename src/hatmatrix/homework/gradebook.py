"""A gradebook's export as rows of text, with what it takes to write it back as it came."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from hatmatrix import limits
from hatmatrix.errors import UserError
from hatmatrix.files import SUFFIX, Options
from hatmatrix.files.importing.context import ImportContext
from hatmatrix.files.importing.options import DELIMITERS
from hatmatrix.files.importing.source import MARGIN, Row, Source, collect, filled_cells
from hatmatrix.files.importing.sources.any_source import read_file_source
from hatmatrix.files.importing.sources.text import decode_text
from hatmatrix.files.saved import decode

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
_END = "\0"
"""No gradebook has this, so it comes back as a row of its own unless a quote swallows it."""


@dataclass(frozen=True)
class TextLayout:
    """How rows are spelled in a text file. The defaults are those that Excel opens rightly."""

    delimiter: str = ","
    encoding: str = "utf-8"
    byte_order_mark: bytes = codecs.BOM_UTF8
    line_end: str = "\r\n"
    quotes_all: bool = False
    declaration: str = ""
    """A first line such as sep=; that tells a spreadsheet the delimiter."""

    def encode(self, rows: Sequence[Row]) -> bytes:
        lines = [self.declaration, *map(self._line, rows)]
        return self.byte_order_mark + "".join(lines).encode(self.encoding, "replace")

    def _line(self, row: Row) -> str:
        line = io.StringIO()
        # Only with its own line end does the library quote both kinds of line break.
        csv.writer(
            line,
            delimiter=self.delimiter,
            quoting=csv.QUOTE_ALL if self.quotes_all else csv.QUOTE_MINIMAL,
        ).writerow(row)
        return line.getvalue().removesuffix("\r\n") + self.line_end


@dataclass(frozen=True)
class Gradebook:
    """Every cell of the export. No cell is taken for a number, so 007 stays 007."""

    source: Source
    layout: TextLayout | None = None
    """None unless it is delimited text."""

    sheet: str | None = None


def read_gradebook(
    content: bytes, path: Path, options: Options, is_id_heading: Callable[[str], bool]
) -> Gradebook:
    """A table of names may hold no number, so its delimiter is found from its headings."""
    if path.suffix.lower() == SUFFIX:
        table = decode(content, path.name).table
        columns = map(table.column, range(len(table.names)))
        return Gradebook(Source([table.names, *zip(*columns, strict=True)]))
    # Every workbook and statistical file has a zero byte, and text only if it is UTF-16 or UTF-32.
    is_text = (
        content.startswith(tuple(_MARKS)) or options.encoding or b"\0" not in content.rstrip(b"\0")
    )
    if is_text and (delimited := _delimited(content, options, is_id_heading)):
        return delimited
    context = ImportContext(options)
    read_file_source(content, path, context)
    return Gradebook(context.source, sheet=context.sheet)


def _delimited(
    content: bytes, options: Options, is_id_heading: Callable[[str], bool]
) -> Gradebook | None:
    """None for a printed table, which is left to the general reader."""
    text = decode_text(content, options.encoding)
    mark = next((mark for mark in _MARKS if content.startswith(mark)), b"")
    encoding = options.encoding or (
        "utf-8" if text.encode(errors="replace") == content else "cp1252"
    )
    text = text.lstrip("\ufeff").rstrip("\0\x1a").replace("\r\r\n", "\r\n")
    declared = re.match(r'"?sep=([,;|\t])"?[,;\t]*(\r\n?|\n)', text)
    text = text[declared.end() if declared else 0 :]
    head = list(islice(io.StringIO(text[:1_000_000], newline=""), MARGIN))
    candidates = declared[1] if declared else DELIMITERS.get(options.delimiter or "", ",\t;|")
    headers = (
        (len(cells), delimiter, line)
        for line in head
        for delimiter in candidates.strip(" ")
        if any(map(is_id_heading, cells := next(csv.reader([line[:100_000]], delimiter=delimiter))))
    )
    _, delimiter, header = max(headers, key=lambda found: found[0], default=(0, "", ""))
    if not delimiter or header.lstrip().startswith("|"):
        return None
    ending = re.search(r"\r\n?|\n", text)
    layout = TextLayout(
        delimiter,
        _MARKS.get(mark, encoding),
        mark,
        ending[0] if ending else "\r\n",
        bool(re.fullmatch(f'(?:"(?:[^"]|"")*+"[{delimiter}]?)++', header.rstrip("\r\n"))),
        declared[0] if declared else "",
    )
    return Gradebook(Source(_split(text, delimiter), delimiter=delimiter), layout)


def _split(text: str, delimiter: str) -> list[Row]:
    ended = text if text.endswith(("\n", "\r")) else text + "\n"
    # In “7, "Lee, Ann"” the space is no part of the cell, and must not hide its quotes.
    is_spaced = delimiter != "\t" and f'{delimiter} "' in text and f'{delimiter}"' not in text
    lines = io.StringIO(ended + _END, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=is_spaced)
    most = 2 * (limits.STUDENTS + MARGIN)
    try:
        rows: list[Row] = collect(islice(reader, most))
        if len(rows) == most:
            if any(map(filled_cells, (row for row in reader if row != [_END]))):
                raise too_many_students()
            return rows
    except csv.Error:
        rows = []
    if not rows or rows.pop() != [_END]:
        raise UserError("A quotation mark in it is never closed.")
    return rows


def too_many_students() -> UserError:
    return UserError(f"A class can have at most {limits.STUDENTS:,} students.")
