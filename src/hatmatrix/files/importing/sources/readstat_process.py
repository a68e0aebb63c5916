"""The program that reads a Stata, SPSS or SAS file, and writes what it finds as lines of JSON."""

import io
import json
import struct
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import pyreadstat

from hatmatrix import limits
from hatmatrix.document.table import check_size
from hatmatrix.errors import UserError
from hatmatrix.files.importing.objects import cell_text
from hatmatrix.files.importing.source import check_long_texts
from hatmatrix.files.importing.sources.statistical import StatisticalFormat

_READERS: dict[StatisticalFormat, Callable[..., Any]] = {
    StatisticalFormat.STATA: pyreadstat.read_dta,
    StatisticalFormat.SPSS: pyreadstat.read_sav,
    StatisticalFormat.SPSS_PORTABLE: pyreadstat.read_por,
    StatisticalFormat.SAS: pyreadstat.read_sas7bdat,
    StatisticalFormat.SAS_TRANSPORT: pyreadstat.read_xport,
}
_CELLS_IN_A_LINE = 20_000


def _messages(read: Callable[..., Any], catalogue: str) -> Iterator[dict[str, object]]:
    _, about = read(metadataonly=True)
    names: list[str] = about.column_names
    check_size(about.number_rows or 0, len(names))
    if not names:
        raise UserError("It holds no data.")
    yield {"rows": [names], "labels": _labels(about, catalogue)}
    kinds = [about.readstat_variable_types[name] for name in names]
    writers = [_single_text if kind == "float" else cell_text for kind in kinds]
    texts = [name for name, kind in zip(names, kinds, strict=True) if kind == "string"]
    done = characters = 0
    while done != about.number_rows:
        # The steps start small, because Stata can repeat one long text in every row.
        step = 200 + 3 * done if texts else limits.ROWS + 1
        values, _ = read(row_offset=done, row_limit=step)
        count = len(values[names[0]])
        check_size(done := done + count, 0)
        sizes = (len(text or "") for name in texts for text in values[name])
        characters += sum(size for size in sizes if size > limits.CELL_CHARACTERS)
        check_long_texts(characters)
        columns = (map(write, values[name]) for write, name in zip(writers, names, strict=True))
        rows = zip(*columns, strict=True)
        while some := list(islice(rows, _CELLS_IN_A_LINE // len(names))):
            yield {"rows": some}
        if count < step:
            break


def _labels(about: Any, catalogue: str) -> list[tuple[int, dict[str, str]]]:
    """For each labelled column, its place and the label of each code, the lowest code first."""
    labels = about.variable_value_labels
    if catalogue and not labels:
        sets = pyreadstat.read_sas7bcat(catalogue, output_format="dict")[1].value_labels
        labels = {name: sets[key] for name, key in about.variable_to_label.items() if key in sets}
    return [
        (
            about.column_names.index(name),
            {cell_text(c): own[c] for c in sorted(own, key=_code_order)},
        )
        for name, own in labels.items()
    ]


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


def _main(kind: str, data: str, result: str, catalogue: str, encoding: str) -> None:
    reader = partial(_READERS[StatisticalFormat[kind]], output_format="dict")
    if encoding and StatisticalFormat[kind] is not StatisticalFormat.SPSS_PORTABLE:
        reader = partial(reader, encoding=encoding)
    content = Path(data).read_bytes()
    with Path(result).open("w", encoding="ascii") as lines:
        try:
            for message in _messages(lambda **how: reader(io.BytesIO(content), **how), catalogue):
                print(json.dumps(message), file=lines)
        except UnicodeError:
            refusal = "Its text needs an encoding to be chosen, such as cp1252."
            print(json.dumps({"refusal": refusal}), file=lines)
        except UserError as error:
            print(json.dumps({"refusal": str(error)}), file=lines)


if __name__ == "__main__":
    _main(*sys.argv[1:])
