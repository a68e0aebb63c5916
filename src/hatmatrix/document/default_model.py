"""The model that a table gets when nobody has written one."""

from collections.abc import Collection, Mapping
from itertools import chain

from hatmatrix import limits
from hatmatrix.document.table import Table
from hatmatrix.errors import UserError
from hatmatrix.syntax import Formula, Name, looks_numeric, read_numbers
from hatmatrix.syntax.column_types import ColumnType, find_format, opens_with_numbers, sample_of
from hatmatrix.syntax.lettered import is_algebra


def default_formula(
    table: Table,
    types: Mapping[str, ColumnType] | None = None,
    response: str | None = None,
    hidden: Collection[str] = (),
) -> str:
    """The column named y, else the last numeric one, against the other numeric columns.

    A date, a time or a logical column joins in only where the model would have no predictor.
    """
    names = [name for name in table.names if name not in hidden] or table.names
    found = {name: apparent_type(table, name, (types or {}).get(name)) for name in names}
    used = [name for name in names if found[name] is ColumnType.NUMBER]
    response = response or next((name for name in ("y", "Y") if name in names), None)
    if len({*used, response} - {None}) < 2:
        others = (n for n in names if found[n] is not ColumnType.CATEGORY and n not in used)
        extra = next((name for name in others if name != response), None)
        used = [name for name in names if name in used or name == extra]
    measured = [name for name in used if found[name] is not ColumnType.DATE]
    response = response or (measured or names)[-1]
    terms = tuple((Name(name),) for name in used if name != response)
    if len(terms) > limits.OPERATORS:
        raise UserError(
            f"X can have at most {limits.MODEL_COLUMNS} columns, but there are {len(terms)} "
            "numeric predictors. Give a formula that picks some."
        )
    return str(Formula(Name(response), terms))


def apparent_type(table: Table, name: str, stated: ColumnType | None = None) -> ColumnType:
    """A third of numbers is enough, so that stray words are pointed at and hide no predictor."""
    if stated:
        return stated
    column = table.names.index(name)
    if table.blocks and opens_with_numbers(table.blocks[0].columns[column]):
        return ColumnType.NUMBER
    sample = sample_of(chain.from_iterable(block.columns[column] for block in table.blocks))
    cell_format = find_format(sample)
    if cell_format.type is not ColumnType.NUMBER:
        return cell_format.type
    problems = read_numbers(sample, None, cell_format).problems if sample else {}
    if problems and is_algebra(set(sample)):
        return ColumnType.NUMBER
    words = sum(not looks_numeric(sample[i]) for i in problems)
    return ColumnType.NUMBER if sample and 3 * words <= 2 * len(sample) else ColumnType.CATEGORY
