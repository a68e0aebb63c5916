"""A table has one style of number, long numbers are grouped, and coefficients stay together."""

import pytest
from driving import column, grid, headers, press, show
from qtpy.QtCore import Qt

from hatmatrix.document import edits
from hatmatrix.files import load_example


def texts(table):
    return [table.item(row, k).text() for row in range(2, table.rowCount()) for k in (0, 1)]


def test_compare_turns_wholly_to_decimals(tutor):
    tutor.set_data({"x": [1, 2, 3, 6], "y": [2, 5, 3, 8]}, "y ~ x")
    press("Ctrl+B")
    table = show(tutor, "compare").table
    assert "9/7" in texts(table)
    tutor.workspace.edit(edits.set_cell, 3, 1, "812345")
    assert not any("/" in text for text in texts(table))
    row = [table.verticalHeaderItem(k).text() for k in range(table.rowCount())].index("(Intercept)")
    assert [table.item(row, k).text() for k in (0, 1)] == ["1.2857", "-319,131.1071"]
    assert "9/7" in table.item(row, 0).data(Qt.ItemDataRole.ToolTipRole)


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


@pytest.mark.parametrize("size", [(680, 500), (1024, 768)])
@pytest.mark.parametrize("example", ["first-line", "duke-forest"])
def test_the_coefficients_need_no_scrolling_in_a_narrow_pane(tutor, size, example):
    tutor.resize(*size)
    tutor.workspace.start(load_example(example))
    view = show(tutor, "summary").view
    assert view.horizontalScrollBar().maximum() == 0
    assert view.toPlainText().count("(Intercept)") == 1


def test_a_long_note_gives_way_to_the_rows(tutor):
    tutor.resize(1024, 768)
    tutor.workspace.start(load_example("duke-forest"))
    note = show(tutor, "data_pane").message
    assert note.text().endswith("…")
    assert "OpenIntro" in note.toolTip()


@pytest.mark.parametrize("size", [(680, 500), (1024, 768)])
def test_the_first_example_needs_no_scrolling_sideways(tutor, size):
    tutor.resize(*size)
    for name in ("derivation", "calculator", "summary"):
        show(tutor, name)
        assert grid(tutor).horizontalScrollBar().maximum() == 0


def test_a_laptop_has_room_for_the_coefficients_in_rows(tutor):
    tutor.resize(1366, 768)
    words = show(tutor, "summary").view.toPlainText()
    assert words.index("Upper 95%") < words.index("(Intercept)")
