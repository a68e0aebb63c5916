"""Stata, SPSS and SAS files, with their value labels."""

import io
import re
import struct
import warnings
from collections.abc import Callable
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Any

from hatmatrix import limits
from hatmatrix.document.table import check_size
from hatmatrix.errors import UserError
from hatmatrix.files.disk import read_bytes
from hatmatrix.files.importing.context import ImportContext
from hatmatrix.files.importing.objects import cell_text
from hatmatrix.files.importing.source import Row, Source, check_long_texts, collect
from hatmatrix.progress import checkpoint

_CELLS_AT_ONCE = 100_000
_MOST_PASSES = 12
"""The library finds a row of a compressed file only by going through all those before it."""


class StatisticalFormat(Enum):
    """Each with how its files begin."""

    STATA = rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01"
    SPSS = rb"\$FL[23]@\(#\)"
    SPSS_PORTABLE = rb"(?s:.{40})ASCII SPSS PORT FILE"
    SAS = rb"\0{12}\xc2\xea\x81\x60"
    SAS_TRANSPORT = rb"HEADER RECORD\*{7}LIB"


def statistical_format(content: bytes) -> StatisticalFormat | None:
    return next((kind for kind in StatisticalFormat if re.match(kind.value, content)), None)


def read_statistical(
    content: bytes, kind: StatisticalFormat, path: Path, context: ImportContext
) -> Source:
    read = partial(_call, _reader(kind, context.options.encoding), content)
    _, about = read(metadataonly=True)
    names: list[str] = about.column_names
    check_size(about.number_rows or 0, len(names))
    if not names:
        raise UserError("It holds no data.")
    writers = [
        _single_text if about.readstat_variable_types[name] == "float" else cell_text
        for name in names
    ]
    texts = [name for name in names if about.readstat_variable_types[name] == "string"]
    most = max(_CELLS_AT_ONCE // len(names), (about.number_rows or limits.ROWS) // _MOST_PASSES)
    rows: list[Row] = [names]
    characters = 0
    while len(rows) - 1 != about.number_rows:
        # The steps start small, because Stata can repeat one long text in every row.
        step = min(most, 200 + 2 * len(rows)) if texts else most
        values, _ = read(row_offset=len(rows) - 1, row_limit=step)
        sizes = (len(text or "") for name in texts for text in values[name])
        check_long_texts(
            characters := characters + sum(n for n in sizes if n > limits.CELL_CHARACTERS)
        )
        columns = (map(write, values[name]) for write, name in zip(writers, names, strict=True))
        rows += collect(zip(*columns, strict=True))
        check_size(len(rows) - 1, 0)
        if len(values[names[0]]) < step:
            break
    labels = about.variable_value_labels or _catalogue_labels(about, path)
    value_labels = {
        names.index(name): {cell_text(code): found[code] for code in sorted(found, key=_code_order)}
        for name, found in labels.items()
    }
    source = Source(rows, texts=set(), is_one_table=True, is_text=True)
    source.value_labels.update(value_labels)
    return source


def _reader(kind: StatisticalFormat, encoding: str | None) -> Callable[..., Any]:
    import pyreadstat

    if kind is StatisticalFormat.SPSS_PORTABLE:
        return pyreadstat.read_por
    readers: dict[StatisticalFormat, Callable[..., Any]] = {
        StatisticalFormat.STATA: pyreadstat.read_dta,
        StatisticalFormat.SPSS: pyreadstat.read_sav,
        StatisticalFormat.SAS: pyreadstat.read_sas7bdat,
        StatisticalFormat.SAS_TRANSPORT: pyreadstat.read_xport,
    }
    return partial(readers[kind], encoding=encoding)


def _call(reader: Callable[..., Any], content: bytes, **arguments: Any) -> Any:
    from pyreadstat import PyreadstatError, ReadstatError

    checkpoint()
    try:
        with warnings.catch_warnings(action="ignore"):
            return reader(io.BytesIO(content), output_format="dict", **arguments)
    except UnicodeError:
        raise UserError("Its text needs an encoding to be chosen, such as cp1252.") from None
    except (PyreadstatError, ReadstatError, OverflowError, ValueError, MemoryError) as error:
        raise UserError(f"It is damaged, or of a kind that is not known ({error}).") from None


def _catalogue_labels(about: Any, path: Path) -> dict[str, Any]:
    """SAS keeps its labels in a file of their own, beside the data."""
    import pyreadstat

    places = (path.with_suffix(".sas7bcat"), path.with_name("formats.sas7bcat"))
    catalogue = next(filter(Path.is_file, places), None)
    if catalogue is None or not about.variable_to_label:
        return {}
    sets = _call(pyreadstat.read_sas7bcat, read_bytes(catalogue))[1].value_labels
    return {name: sets[used] for name, used in about.variable_to_label.items() if used in sets}


def _code_order(code: float | str) -> tuple[bool, float | str]:
    return isinstance(code, str), code


def _single_text(value: object) -> str:
    """Stata keeps 0.1 in four bytes, which as a double would read 0.10000000149."""
    if not isinstance(value, float) or value != value:
        return cell_text(value)
    packed = struct.pack("f", value)
    shorter = (float(f"{value:.{digits}g}") for digits in range(6, 9))
    return cell_text(
        next((v for v in shorter if struct.pack("f", v) == packed), float(f"{value:.9g}"))
    )
