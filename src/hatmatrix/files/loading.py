"""From anything that holds data to a document."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from hatmatrix.document import Document, Table, new_document
from hatmatrix.document.edits import set_formula
from hatmatrix.errors import UserError, quoted
from hatmatrix.files.disk import check_length, read_bytes
from hatmatrix.files.importing.context import Reading, Row
from hatmatrix.files.importing.delimited import split_text
from hatmatrix.files.importing.layout import arrange
from hatmatrix.files.importing.matrices import read_matrices
from hatmatrix.files.importing.names import default_names
from hatmatrix.files.importing.objects import read_object
from hatmatrix.files.importing.options import Ambiguous, Options
from hatmatrix.files.importing.printouts import as_table, without_fences
from hatmatrix.files.importing.text import decode_text, plain_lines
from hatmatrix.files.saved import SUFFIX, decode
from hatmatrix.notation import listed

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How xlsx and ods files begin, and how xls files do."""


@dataclass(frozen=True)
class Loaded:
    document: Document
    path: Path | None = None
    """The saved document that this came from, which Save overwrites. Never a data file."""

    notices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Pasted:
    names: tuple[str, ...] | None
    """None when the text has no header row."""

    columns: list[list[str]]
    notices: tuple[str, ...] = ()


def load(
    data: object,
    formula: str | None = None,
    options: Options | None = None,
) -> Loaded:
    """Read a path, a mapping of columns, a data frame, a Document or a Loaded.

    Raises Ambiguous for a file that needs `options`.
    """
    if isinstance(data, Document):
        data = Loaded(data)
    if isinstance(data, Loaded):
        if formula is None:
            return data
        return replace(data, document=set_formula(data.document, formula))
    if not isinstance(data, str | os.PathLike):
        table, baselines = read_object(data)
        return Loaded(replace(new_document(table, formula), baselines=baselines))
    path = Path(os.path.expanduser(data))  # noqa: PTH111 (Path's own raises for an unknown user)
    content = read_bytes(path)
    is_document = path.suffix.lower() == SUFFIX
    if is_document or b'"format": "hatmatrix"' in content[:100]:
        saved = path.absolute() if is_document else None
        return load(Loaded(decode(content, path.name), saved), formula)
    reading = Reading(options or Options())
    try:
        table = _read_table(content, reading)
    except Ambiguous:
        raise
    except UserError as error:
        raise UserError(f"{quoted(path.name)} cannot be read. {error}") from None
    document = replace(new_document(table, formula), title=path.stem)
    return Loaded(document, notices=tuple(reading.notices))


def read_clipboard(text: str, options: Options | None = None) -> Pasted:
    """Read as a file is, but cells copied from a grid keep their shape. Raises Ambiguous."""
    check_length(len(text))
    reading = Reading(options or Options(), pasted=True)
    names, columns = arrange(_text_rows(text, reading), reading)
    return Pasted(None if names is None else tuple(names), columns, tuple(reading.notices))


def _read_table(content: bytes, reading: Reading) -> Table:
    if content.startswith(_WORKBOOKS):
        from hatmatrix.files.importing.sheets import read_sheet

        rows = read_sheet(content, reading)
    else:
        rows = _text_rows(decode_text(content, reading.options.encoding), reading)
    names, columns = arrange(rows, reading)
    if not columns:
        raise UserError("It holds no data.")
    if names is None:
        names = default_names(len(columns))
        reading.notices.append(f"There is no header, so the columns are named {listed(names)}.")
    return Table.of(dict(zip(names, columns, strict=True)))


def _text_rows(text: str, reading: Reading) -> list[Row]:
    text = without_fences(plain_lines(text))
    rows = None if reading.options.delimiter else read_matrices(text)
    return rows or split_text(as_table(text), reading)
