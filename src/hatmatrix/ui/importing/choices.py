"""The review's controls. Each shows what was found, and appears only where it applies."""

from collections.abc import Mapping
from functools import partial

from qtpy.QtCore import Signal
from qtpy.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from hatmatrix.files.attempts import Preview
from hatmatrix.files.importing.options import DELIMITERS
from hatmatrix.syntax.column_types import ColumnType
from hatmatrix.ui.core.pane import chooser

_AUTOMATIC = {"": "Automatic"}
_ENCODINGS = _AUTOMATIC | {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western (Windows)",
    "mac_roman": "Western (old Mac)",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
}
_SEPARATORS = {name: name.capitalize() for name in DELIMITERS}
_HEADERS = {"yes": "Names the columns", "no": "Is data"}
_LAYOUTS = {"columns": "In columns", "rows": "In rows"}
_MARKS = _AUTOMATIC | {"point": "Point, as in 2.5", "comma": "Comma, as in 2,5"}
_ORDERS = _AUTOMATIC | {
    f"{part}-first": f"{part.title()} first" for part in ("day", "month", "year")
}
_TOTALS = {"": "Leave out", "no": "Keep as data"}
_HIDDEN = {"skip": "Switch off", "use": "Use"}
_TYPES = {found.value: found.value.capitalize() for found in ColumnType}
_LABELS = {
    "sheet": "&Sheet",
    "range": "&Cells",
    "header": "&First row",
    "response": "&Response",
    "column": "Co&lumn",
    "type": "Its &type",
    "dates": "&Dates",
    "totals": "T&otals",
    "hidden_rows": "&Hidden rows",
    "variables": "&Variables",
    "delimiter": "Se&parator",
    "decimal": "Deci&mal mark",
    "encoding": "&Encoding",
}


class ChoicesForm(QWidget):
    """One control for each option of the reader."""

    changed = Signal(str, str)
    """An option and its value, which is empty to leave it to the file."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._preview: Preview | None = None
        self.cells = QLineEdit(self)
        self.cells.setAccessibleName("Cells")
        self.cells.editingFinished.connect(self._range_typed)
        self.boxes: dict[str, QComboBox] = {}
        for option, label in _LABELS.items():
            if option != "range":
                self.boxes[option] = box = chooser(self, label.replace("&", ""))
                box.setMinimumContentsLength(15)
                box.activated.connect(partial(self._picked, option))
            self._form.addRow(label, self.boxes.get(option, self.cells))

    def show_preview(self, preview: Preview, asked: str | None) -> None:
        """`asked` is the option that a question sets, which then needs no control."""
        self._preview = preview
        context = preview.attempt.context
        source, options, selection = context.source, context.options, context.selection
        bounds = selection and selection.bounds
        self.cells.setText(options.range or (source.name_of(bounds) if bounds else ""))
        names = preview.table.names if preview.table else ()
        columns = {self._key(j): name[:60] for j, name in enumerate(names)}
        response = None if preview.response is None else self._key(preview.response)
        is_free_form = not source.is_one_table
        has_text = source.delimiter is not None
        delimiter = next((k for k, v in DELIMITERS.items() if v == source.delimiter), None)
        for option, entries, value, applies in (
            ("sheet", {n: n for n in context.sheets}, context.sheet, len(context.sheets) > 1),
            ("header", _HEADERS, "yes" if context.has_header else "no", is_free_form),
            ("response", columns, response, response is not None and len(names) > 1),
            ("column", columns, self.boxes["column"].currentData(), bool(names)),
            ("dates", _ORDERS, options.dates, context.has_short_dates),
            ("totals", _TOTALS, options.totals, context.has_summaries or options.totals == "no"),
            ("hidden_rows", _HIDDEN, options.hidden_rows, options.hidden_rows is not None),
            ("variables", _LAYOUTS, "rows" if context.is_turned else "columns", context.may_turn),
            ("delimiter", _SEPARATORS, delimiter, has_text),
            ("decimal", _MARKS, options.decimal, has_text or options.decimal is not None),
            ("encoding", _ENCODINGS, options.encoding, source.is_text),
        ):
            self._offer(option, entries, value, applies and option != asked)
        self._show_type()

    def choose_column(self, place: int) -> None:
        if place >= 0:
            self.boxes["column"].setCurrentIndex(place)
            self._show_type()

    def _key(self, place: int) -> str:
        """With no header, a column's name changes with the response, so its place stands for it."""
        assert self._preview and self._preview.table
        has_header = self._preview.attempt.context.has_header
        return self._preview.table.names[place] if has_header else f"V{place + 1}"

    def _offer(
        self, option: str, entries: Mapping[str, str], value: str | None, shown: bool
    ) -> None:
        box = self.boxes[option]
        box.clear()
        if option == "encoding" and value and value not in entries:
            entries = {**entries, value: value}
        for key, label in entries.items():
            box.addItem(label, key)
        box.setCurrentIndex(max(0, box.findData(value or "")))
        self._form.setRowVisible(box, shown)

    def _show_type(self) -> None:
        types = self._preview.types if self._preview else ()
        found = types[self.boxes["column"].currentIndex()].value if types else None
        self._offer("type", _TYPES, found, bool(types))

    def _picked(self, option: str, index: int) -> None:
        value = self.boxes[option].itemData(index)
        if option == "column":
            self._show_type()
        elif option == "type":
            self.changed.emit(option, f"{self.boxes['column'].currentData()}={value}")
        else:
            self.changed.emit(option, value)

    def _range_typed(self) -> None:
        if self.cells.isModified():
            self.cells.setModified(False)
            self.changed.emit("range", self.cells.text().strip())
