"""Python's own tables, such as a dict of lists or a data frame, as cells of text."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from datetime import datetime, time, timedelta
from itertools import compress, count, islice, repeat
from typing import Any

from hatmatrix import limits
from hatmatrix.document import Table
from hatmatrix.document.table import check_size
from hatmatrix.errors import UserError, quoted
from hatmatrix.files.importing.names import default_names, distinct_names
from hatmatrix.files.importing.source import collect
from hatmatrix.syntax import is_blank, looks_numeric, read_numbers
from hatmatrix.syntax.arithmetic import fraction
from hatmatrix.syntax.cells import is_missing
from hatmatrix.syntax.dates import write_time
from hatmatrix.syntax.packed import PackedCells, is_worth_packing

_NUMBER_TYPES = frozenset(
    ["float64", "int64", "int32", "int16", "int8", "uint32", "uint16", "uint8"]
)
_LISTED_TYPES = frozenset(["object", "str", "string", "bool"])
"""Those that `tolist` hands out as they are, and far sooner than a loop does."""


def cell_text(value: object) -> str:
    """A float is written as its shortest decimal form, and anything missing as a blank."""
    if isinstance(value, str):
        return str(value)
    is_local = isinstance(value, datetime) and value == value and value.tzinfo is None
    if isinstance(value, datetime) and is_local and value.time() == time():
        value = value.date()
    if isinstance(value, timedelta):
        return write_time(fraction(value.total_seconds()) / 3600)
    try:
        text = str(value)
    except ValueError:
        raise UserError(f"A number can have at most {limits.CELL_CHARACTERS} characters.") from None
    if text in ("True", "False"):
        return str(int(text == "True"))
    return "" if is_missing(text) else text.removesuffix(".0")


def read_object(data: Any) -> tuple[Table, dict[str, str]]:
    """The table, and the baseline of each column whose categories come in a stated order."""
    headings, columns = _columns(data)
    check_size(0, len(columns))
    cells: dict[str, Sequence[str]] = {}
    baselines: dict[str, str] = {}
    for name, column in zip(distinct_names(headings), columns, strict=True):
        categories = getattr(getattr(column, "dtype", None), "categories", None)
        if categories is None or not hasattr(coded := getattr(column, "array", column), "codes"):
            cells[name] = _cells(name, column)
        else:
            cells[name], first = _categories(coded.codes, list(_cells(name, categories)))
            baselines |= dict.fromkeys([name], first) if first else {}
    return Table.of(cells), baselines


def _columns(data: Any) -> tuple[list[str], list[Any]]:
    if isinstance(data, Mapping) or (hasattr(data, "columns") and hasattr(data, "items")):
        pairs = list(data.items())
        return [str(name) for name, _ in pairs], [column for _, column in pairs]
    if names := getattr(data, "columns", None) or getattr(getattr(data, "dtype", 0), "names", None):
        return list(map(str, names)), [data[name] for name in names]
    if getattr(data, "ndim", None) in (1, 2):
        columns = list(data.T) if data.ndim == 2 else [data]
        return default_names(len(columns)), columns
    raise UserError(
        "The data must be a path, a mapping of columns or a data frame, "
        f"but its type is {type(data).__name__}."
    )


def _cells(name: str, column: Any) -> Sequence[str]:
    is_column = isinstance(column, Iterable) and not isinstance(column, str | bytes | set)
    if not is_column or getattr(column, "ndim", 1) != 1:
        raise UserError(f"Column {quoted(name)} must be a list of values.")
    if isinstance(column, Sized):
        check_size(len(column), 1)
    if isinstance(column, Mapping):
        column = column.values()
    kind = str(getattr(column, "dtype", "")) if hasattr(column, "tolist") else ""
    if kind in _NUMBER_TYPES:
        return _array_cells(column)
    # A series widens float32 as it hands out its values, and 0.1 would become 0.10000000149.
    values = column.tolist() if kind in _LISTED_TYPES else getattr(column, "array", column)
    values = list(islice(values, limits.ROWS + 1))
    types = set(map(type, values))
    if types == {str}:
        return list[str](values)
    if types == {float}:
        return _array_cells(values)
    if types == {bool} or types == {int}:
        return list(map({value: cell_text(value) for value in set(values)}.__getitem__, values))
    if _are_whole_days(values):
        return [f"{v.days} days" if isinstance(v, timedelta) else cell_text(v) for v in values]
    return collect(map(cell_text, values), 10_000)


def _array_cells(numbers: Any) -> Sequence[str]:
    """For an array of doubles or whole numbers, or a list of doubles."""
    if not is_worth_packing(len(numbers), len(numbers)):
        return _number_cells(numbers if isinstance(numbers, list) else numbers.tolist())
    import numpy as np

    from hatmatrix.syntax.packed_columns import ArrayColumn

    if type(array := np.asanyarray(numbers)) is not np.ndarray:
        # It may have a mask.
        return _number_cells(array.tolist())
    return PackedCells(ArrayColumn(array, _number_cells), range(len(array)))


def _number_cells(numbers: list[float | None]) -> list[str]:
    """As `cell_text` writes them. Only a whole or a missing number needs more than `repr`."""
    cells = list(map(repr, numbers))
    for i in compress(count(), map(str.endswith, cells, repeat((".0", "nan", "None")))):
        cells[i] = cells[i][:-2] if cells[i].endswith(".0") else ""
    return cells


def _are_whole_days(values: list[object]) -> bool:
    """The difference of two dates counts in days, as the dates do."""
    spans = [value for value in values[:1000] if isinstance(value, timedelta)] and [
        value for value in values if isinstance(value, timedelta)
    ]
    return bool(spans) and not any(span % timedelta(1) for span in spans)


def _categories(codes: Any, levels: list[str]) -> tuple[list[str], str]:
    """Labels that a cell would read as numbers or blanks go in brackets, as in [4].

    `codes` has each row's place among the levels, or −1 for a blank.
    """
    import numpy as np

    check_size(len(codes), 1)
    numeric = read_numbers(levels).count or any(map(looks_numeric, levels))
    labels = [f"[{level}]" if level and (numeric or is_blank(level)) else level for level in levels]
    present = np.flatnonzero(np.bincount(codes[codes >= 0]))
    first = next(filter(None, map(labels.__getitem__, present)), "")
    return np.array([*labels, ""], object).take(codes).tolist(), first
