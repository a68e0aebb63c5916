"""Stata, SPSS and SAS files. A damaged one can crash their library, so it runs in a process."""

import re
from enum import Enum
from pathlib import Path

from hatmatrix.errors import UserError
from hatmatrix.files.importing.context import ImportContext
from hatmatrix.files.importing.source import Row, Source
from hatmatrix.progress import checkpoint

_PROGRAM = "hatmatrix.files.importing.sources.readstat_process"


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
    from tempfile import TemporaryDirectory

    from hatmatrix.files.processes import run_module

    # SAS keeps its labels in a file of their own, beside the data.
    beside = (path.with_suffix(".sas7bcat"), path.with_name("formats.sas7bcat"))
    catalogue = next(filter(Path.is_file, beside), "")
    source = Source(texts=set(), is_one_table=True, is_text=True)
    try:
        with TemporaryDirectory(prefix="hatmatrix-", ignore_cleanup_errors=True) as folder:
            data, result = Path(folder, "data"), Path(folder, "result")
            data.write_bytes(content)
            arguments = [kind.name, data, result, catalogue, context.options.encoding or ""]
            if not run_module(_PROGRAM, list(map(str, arguments)), Path(folder, "errors")):
                raise UserError("It is damaged, or of a kind that is not known.")
            _take_in(result, source)
    except OSError as error:
        raise UserError(f"There is no room to unpack it. {error.strerror}.") from None
    return source


def _take_in(result: Path, source: Source) -> None:
    import json

    rows: list[Row] = []
    with result.open(encoding="ascii") as lines:
        for message in map(json.loads, lines):
            checkpoint()
            if "refusal" in message:
                raise UserError(message["refusal"])
            rows += map(tuple, message.get("rows", ()))
            source.value_labels.update(message.get("labels", ()))
    source.rows = rows
