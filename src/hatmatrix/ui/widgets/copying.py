"""Puts cells on the clipboard."""

import csv
import io
from collections.abc import Sequence

from qtpy.QtCore import QMimeData, QStringListModel
from qtpy.QtWidgets import QApplication

from hatmatrix.export.cells import table_without_fractions


def copy_cells(rows: Sequence[Sequence[str]]) -> str:
    """Gives the text that was copied. A spreadsheet takes the table that goes with it instead."""
    written = io.StringIO()
    csv.writer(written, "excel-tab", lineterminator="\n").writerows(rows)
    data = _empty_mime_data()
    data.setText(text := written.getvalue().removesuffix("\n"))
    if table := table_without_fractions(rows):
        data.setHtml(table)
    QApplication.clipboard().setMimeData(data)
    return text


def _empty_mime_data() -> QMimeData:
    """Qt makes it. One made in Python crashes the exit, if the clipboard outlives Python."""
    model = QStringListModel([""])
    data = model.mimeData([model.index(0)])
    data.setParent(None)
    data.clear()
    return data
