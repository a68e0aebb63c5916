"""The menu that shows a column's type, and states another."""

from collections.abc import Iterator
from functools import partial

from hatmatrix.document.stated_types import set_date_order, set_type
from hatmatrix.syntax.column_types import ColumnType
from hatmatrix.syntax.dates import DateOrder
from hatmatrix.ui.core.commands import Command, Entry, Submenu
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.grid.view import Grid

_TITLES = {
    ColumnType.NUMBER: "Numbers",
    ColumnType.DATE: "Dates",
    ColumnType.TIME: "Times",
    ColumnType.LOGICAL: "TRUE and FALSE",
    ColumnType.CATEGORY: "Categories",
}
_ORDERS = {
    DateOrder.DAY: "Read 03/01/2024 as 3 January",
    DateOrder.MONTH: "Read 03/01/2024 as 1 March",
}


def type_menu(workspace: Workspace, grid: Grid) -> Submenu:
    def entries() -> Iterator[Entry]:
        name, edit = grid.field.name, workspace.edit
        present = workspace.snapshot.columns.type_of(name)
        for stated, title in _TITLES.items():
            is_present = partial(bool, stated is present)
            yield Command(title, partial(edit, set_type, name, stated), checked=is_present)
        yield None
        is_stated = partial(bool, name in workspace.document.types)
        yield Command("As the cells show", partial(edit, set_type, name, None), enabled=is_stated)
        for order, title in _ORDERS.items() if present is ColumnType.DATE else ():
            yield Command(title, partial(edit, set_date_order, name, order))

    return Submenu(
        "Column type",
        entries,
        lambda: grid.field.index is not None,
        lambda: not workspace.in_brackets,
    )
