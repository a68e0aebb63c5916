"""A large workbook, read by a process of its own so that the window stays alive."""

import pickle
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from hatmatrix.errors import UserError
from hatmatrix.files.importing.context import ImportContext
from hatmatrix.files.importing.source import Row, Source
from hatmatrix.files.importing.sources.workbooks import read_sheet
from hatmatrix.files.processes import run_module
from hatmatrix.progress import checkpoint

_CELLS_AT_ONCE = 50_000


def read_in_process(data: bytes, context: ImportContext) -> Source:
    """As `read_sheet`. Only this program's own objects are pickled, in a private folder."""
    try:
        with TemporaryDirectory(prefix="hatmatrix-", ignore_cleanup_errors=True) as folder:
            request, result = Path(folder, "request"), Path(folder, "result")
            request.write_bytes(pickle.dumps((data, context.options)))
            if not run_module(__name__, [str(request), str(result)], Path(folder, "errors")):
                raise UserError("It is damaged, or too large for this computer’s memory.")
            return _take_in(result, context)
    except OSError as error:
        raise UserError(f"There is no room to unpack it. {error.strerror}.") from None


def _take_in(result: Path, context: ImportContext) -> Source:
    with result.open("rb") as file:
        context.sheets, context.sheet, notices, outcome = pickle.load(file)
        context.notices += notices
        if isinstance(outcome, UserError):
            raise outcome
        source: Source = outcome
        rows: list[Row] = []
        while piece := pickle.load(file):
            checkpoint()
            rows += piece
    return replace(source, rows=rows)


def _main(request: Path, result: Path) -> None:
    data, options = pickle.loads(request.read_bytes())
    context, source = ImportContext(options), Source()
    outcome: Source | UserError
    try:
        source = read_sheet(data, context)
        outcome = replace(source, rows=[])
    except UserError as error:
        outcome = error
    step = 1 + _CELLS_AT_ONCE // max([1, *map(len, source.rows)])
    with result.open("wb") as file:
        pickle.dump((context.sheets, context.sheet, context.notices, outcome), file)
        # The last piece is empty.
        for start in range(0, len(source.rows) + step, step):
            pickle.dump(source.rows[start : start + step], file)


if __name__ == "__main__":
    _main(*map(Path, sys.argv[1:]))
