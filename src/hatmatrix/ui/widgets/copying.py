"""Puts cells on the clipboard."""

import csv
import io
from collections.abc import Sequence

from qtpy.QtCore import QMimeData
from qtpy.QtWidgets import QApplication

from hatmatrix.export.cells import table_without_fractions


def copy_cells(rows: Sequence[Sequence[str]]) -> str:
    """Gives the text that was copied. A spreadsheet takes the table that goes with it instead."""
    written = io.StringIO()
    csv.writer(written, "excel-tab", lineterminator="\n").writerows(rows)
    data = QMimeData()
    data.setText(text := written.getvalue().removesuffix("\n"))
    if table := table_without_fractions(rows):
        data.setHtml(table)
    QApplication.clipboard().setMimeData(data)
    return text
