"""A table has one style of number, long numbers are grouped, and coefficients stay together."""

import pytest
from driving import column, grid, headers, press, show
from qtpy.QtCore import Qt

from hatmatrix.document import edits
from hatmatrix.files import load_example


def texts(table):
    return [table.item(row, k).text() for row in range(2, table.rowCount()) for k in (1, 2)]


def test_compare_turns_wholly_to_decimals(tutor):
    tutor.set_data({"x": [1, 2, 3, 6], "y": [2, 5, 3, 8]}, "y ~ x")
    press("Ctrl+B")
    table = show(tutor, "compare").table
    assert "9/7" in texts(table)
    tutor.workspace.edit(edits.set_cell, 3, 1, "812345")
    assert not any("/" in text for text in texts(table))
    assert texts(table)[:2] == ["≈1.2857", "≈−319,131.1071"]
    assert "9/7" in table.item(2, 1).data(Qt.ItemDataRole.ToolTipRole)


@pytest.mark.parametrize("width", [1024, 1366])
def test_the_coefficient_table_is_grouped_and_never_split(tutor, width):
    tutor.resize(width, 768)
    tutor.workspace.start(load_example("duke-forest"))
    words = show(tutor, "summary").view.toPlainText()
    assert words.count("(Intercept)") == 1
    assert "116,652.3251" in words
    assert "Upper 95%" in words


def test_the_results_in_the_grid_share_one_style(tutor):
    tutor.set_data({"x": [1, 2, 3, 6], "y": [2, 5, 3, 8]}, "y ~ x")
    assert (column(tutor, "fitted")[0], column(tutor, "leverage")[0]) == ("33/14", "15/28")
    tutor.workspace.edit(edits.set_cell, 3, 1, "81234567")
    assert (column(tutor, "fitted")[0], column(tutor, "leverage")[0]) == ("≈−14,506,169", "≈0.5357")
    model = grid(tutor).model()
    leverage = model.index(0, headers(tutor).index("leverage"))
    assert "= 15/28" in leverage.data(Qt.ItemDataRole.ToolTipRole)
