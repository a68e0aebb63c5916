"""The data with each row's results, as CSV that a spreadsheet reads as numbers and as text."""

import csv
import io
import math
from collections.abc import Callable, Iterator
from itertools import count

from hatmatrix.exact.rationals import Rational
from hatmatrix.notation import decimal
from hatmatrix.progress import paced
from hatmatrix.regression import Influence, Snapshot, Undefined
from hatmatrix.regression.distributions import to_float
from hatmatrix.syntax import Value
from hatmatrix.syntax.cells import PLAIN_DECIMAL

_MEASURES: dict[str, Callable[[Influence], Rational | float | Undefined]] = {
    "rstandard": lambda row: row.rstandard,
    "rstudent": lambda row: row.rstudent,
    "cooks_distance": lambda row: row.cooks_distance,
    "dffits": lambda row: row.dffits,
    "covratio": lambda row: row.covratio,
}


def as_text(cell: str) -> str:
    """Behind an apostrophe, if a spreadsheet would otherwise run it as a formula."""
    risky = cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r"))
    return f"'{cell}" if risky else cell


def as_decimal(value: Rational | float | Undefined) -> str:
    """Every digit that a double holds. An undefined value is blank."""
    if isinstance(value, Undefined):
        return ""
    if isinstance(value, float):
        return repr(value).removesuffix(".0").replace("inf", "Inf")
    number = to_float(value)
    if math.isinf(number) or (value and not number):
        return decimal(value, digits=17).ascii
    return as_decimal(number)


def results_csv(snapshot: Snapshot) -> bytes:
    """One line for each row of the table. A row that is left out has a reason, and no results."""
    output = io.StringIO()
    csv.writer(output).writerows(_rows(snapshot))
    text = output.getvalue()
    # Without the byte order mark, Excel misreads anything but ASCII.
    return text.encode("ascii" if text.isascii() else "utf-8-sig", "replace")


def _rows(snapshot: Snapshot) -> Iterator[list[str]]:
    table, fit = snapshot.document.table, snapshot.fit
    assert fit
    results = ["fitted", "residual", "leverage", *_MEASURES]
    results += [f"dfbetas_{column.name}" for column in fit.design.columns]
    reasons = ["left_out"] if fit.n < table.row_count else []
    first, *added = (_unused(name, table.names) for name in ("row", *results, *reasons))
    yield list(map(as_text, [first, *table.names, *added]))
    used = zip(fit.design.with_offset(fit.fitted).values(), Influence.of_all(fit), strict=True)
    for row in paced(range(table.row_count)):
        cells = [str(row + 1), *(_cell(snapshot, row, j) for j in range(len(table.names)))]
        if fit.frame.position(row) is None:
            yield [*cells, *[""] * len(results), as_text(str(fit.design.why_left_out(row) or ""))]
            continue
        fitted, influence = next(used)
        measures = [measure(influence) for measure in _MEASURES.values()]
        values = [fitted, influence.residual, influence.leverage, *measures, *influence.dfbetas]
        yield [*cells, *map(as_decimal, values), *[""] * len(reasons)]


def _cell(snapshot: Snapshot, row: int, column: int) -> str:
    table = snapshot.document.table
    text = table.cell(row, column)
    if PLAIN_DECIMAL.fullmatch(text):
        return text
    block, i = table.locate(row)
    name = table.names[column]
    value = snapshot.columns.numbers(name)[block][i]
    if not isinstance(value, Value):
        return as_text(text)
    return snapshot.columns.cell_format(name).write(value.number) or as_decimal(value.number)


def _unused(name: str, taken: tuple[str, ...]) -> str:
    """The data's own columns keep their names."""
    return next(new for k in count() if (new := f"{name}.{k}" if k else name) not in taken)
