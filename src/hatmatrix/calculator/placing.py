"""Edits that put a value of the calculator in the grid."""

from dataclasses import replace

from hatmatrix.document import Document, Table, edits
from hatmatrix.errors import UserError
from hatmatrix.language import MatrixValue
from hatmatrix.notation import Course, counted
from hatmatrix.regression import derive
from hatmatrix.syntax import Formula, Name


def typed_entries(value: MatrixValue) -> list[list[str]]:
    """As they would be typed in a cell or a line."""
    return [[entry.replace("**", "^") for entry in row] for row in value.strings()]


def as_matrix(document: Document, value: MatrixValue) -> Document:
    """A new table, whose X is `value`. The response stays if it has as many rows."""
    columns = _columns(value)
    is_regression = document.notation.course is Course.STATISTICS
    has_ones = is_regression and len(columns) > 1 and set(columns[0]) == {"1"}
    columns = columns[has_ones:]
    stem, last = ("x", "y") if is_regression else ("a", "b")
    names = [f"{stem}{j + 1}" for j in range(len(columns))]
    names = [stem] if is_regression and len(names) == 1 else names
    response = _response(document)
    response = response if len(response) == len(columns[0]) else [""] * len(columns[0])
    model = Formula(Name(last), tuple((Name(name),) for name in names), intercept=has_ones)
    table = Table.of(dict(zip([*names, last], [*columns, response], strict=True)))
    kept = replace(document, title="", note="", baselines={}, level_orders={}, types={}, weights="")
    return replace(kept, table=table, formula=str(model))


def as_response(document: Document, value: MatrixValue) -> Document:
    """It goes in the rows that the fit uses. A response such as log(y) gets a new column."""
    [cells], rows = _columns(value), _rows_in_use(document)
    if len(cells) != len(rows):
        raise UserError(
            document.notation.say(
                "This vector has {entries}, but {X} has {rows}.",
                entries=f"{len(cells):,} entries",
                rows=counted(len(rows), "row"),
            )
        )
    response = document.model.response
    if not isinstance(response, Name):
        document = edits.insert_column(document, len(document.table.names))
        response = Name(document.table.names[-1])
        document = edits.set_response(document, response)
    column = document.table.names.index(response.name)
    texts = document.table.column(column)
    for row, cell in zip(rows, cells, strict=True):
        texts[row] = cell
    return replace(document, table=document.table.write(0, column, texts))


def _columns(value: MatrixValue) -> list[list[str]]:
    if value.lettered:
        raise UserError("Only numbers can go in the grid. Define the letters in a line above.")
    if not all(value.shape):
        raise UserError("This matrix has no columns to put in the grid.")
    return list(map(list, zip(*typed_entries(value), strict=True)))


def _rows_in_use(document: Document) -> list[int]:
    snapshot = derive(document)
    fit = snapshot.fit or snapshot.without_response
    return list(fit.frame.table_rows() if fit else range(document.table.row_count))


def _response(document: Document) -> list[str]:
    """As it is typed, where the response is just a column."""
    response = document.model.response
    if isinstance(response, Name):
        cells = document.table.column(document.table.names.index(response.name))
        return [cells[row] for row in _rows_in_use(document)]
    fit = derive(document).fit
    return _columns(MatrixValue.of(fit.y))[0] if fit else []
