"""From anything that holds data to a document."""

import csv
import os
from dataclasses import dataclass, replace
from pathlib import Path

from hatmatrix.document import Document, Table, new_document
from hatmatrix.document.edits import set_formula
from hatmatrix.files.disk import read_bytes
from hatmatrix.files.objects import read_object
from hatmatrix.files.options import Options
from hatmatrix.files.saved import SUFFIX, decode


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


def load(data: object, formula: str | None = None, options: Options | None = None) -> Loaded:
    """Read a path, a mapping of columns, a data frame, a Document or a Loaded."""
    if isinstance(data, Document):
        data = Loaded(data)
    if isinstance(data, Loaded):
        return (
            data if formula is None else replace(data, document=set_formula(data.document, formula))
        )
    if not isinstance(data, str | os.PathLike):
        table, baselines = read_object(data)
        return Loaded(replace(new_document(table, formula), baselines=baselines))
    path = Path(data)
    if path.suffix.lower() == SUFFIX:
        return load(Loaded(decode(read_bytes(path), path.name), path.absolute()), formula)
    names, *rows = csv.reader(read_bytes(path).decode("utf-8-sig").splitlines())
    table = Table.of(dict(zip(names, zip(*rows, strict=False), strict=False)))
    return Loaded(replace(new_document(table, formula), title=path.stem))


def read_clipboard(text: str, options: Options | None = None) -> Pasted:
    rows = [line.split("\t") for line in text.splitlines()]
    return Pasted(None, [list(cells) for cells in zip(*rows, strict=False)])
