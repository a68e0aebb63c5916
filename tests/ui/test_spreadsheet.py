"""The grid beside its usual paths: in mid-edit, at its edges, and across worked-out columns."""

import pytest
from driving import LEFT, NO_KEYS, choose, click_cell, column, grid, headers, pane, press, type_text
from qtpy.QtCore import QPoint
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication

from hatmatrix.files.recent import state_folder
from hatmatrix.files.saved import decode


def cursor(tutor):
    index = grid(tutor).currentIndex()
    return index.row(), headers(tutor)[index.column()]


def test_whole_rows_are_pasted_back_without_their_results(tutor):
    press("Shift+Down", "Shift+Space", "Ctrl+X")
    assert QApplication.clipboard().text().startswith("1\t1\t2\t33/14\t")
    click_cell(tutor, 4, "1")
    press("Ctrl+V")
    assert headers(tutor) == ["1", "x", "y", "fitted", "residual", "leverage"]
    assert column(tutor, "x") == ["", "", "3", "6", "1", "2"]
    assert column(tutor, "y") == ["", "", "3", "8", "2", "5"]


def test_results_alone_can_be_pasted_as_data(tutor):
    click_cell(tutor, 2, "fitted")
    press("Ctrl+Space", "Ctrl+C")
    click_cell(tutor, 0, "y")
    press("Ctrl+V")
    assert column(tutor, "residual") == ["0"] * 4


def test_a_paste_on_a_built_column_overwrites_nothing(tutor):
    choose(tutor, "Model", "Build", "Square")
    QApplication.clipboard().setText("7\n7")
    click_cell(tutor, 0, "x²")
    press("Ctrl+V")
    assert column(tutor, "y") == ["2", "5", "3", "8"]
    assert (cursor(tutor), column(tutor, "x2")) == ((0, "x2"), ["7", "7", "", ""])


def test_undo_drops_the_typing_and_then_goes_to_the_last_edit(tutor):
    type_text("7\n")
    click_cell(tutor, 4, "y")
    type_text("99")
    press("Ctrl+Z")
    assert column(tutor, "x") == ["7", "2", "3", "6"]
    press("Ctrl+Z")
    assert (column(tutor, "x")[0], cursor(tutor)) == ("1", (0, "x"))


def test_undo_reaches_the_history_from_the_formula_line(tutor):
    type_text("7\n")
    press("Ctrl+L")
    type_text("y ~ 1\n")
    press("Ctrl+Z", "Ctrl+Z")
    assert (tutor.fit.formula, column(tutor, "x")[0]) == ("y ~ x", "1")
    press("Escape")
    assert grid(tutor).hasFocus()


def test_a_command_first_enters_what_is_being_typed(tutor):
    type_text("7")
    choose(tutor, "Model", "Intercept")
    assert (column(tutor, "x")[0], cursor(tutor)) == ("7", (0, "x"))
    press("Ctrl+L")
    type_text("y ~ 0 + I(x^2)")
    choose(tutor, "Model", "Intercept")
    assert tutor.fit.formula == "y ~ I(x^2)"


@pytest.mark.parametrize(
    ("key", "place"),
    [
        ("Ctrl+Down", (3, "y")),
        ("Ctrl+Up", (0, "y")),
        ("Ctrl+Left", (1, "x")),
        ("Ctrl+Right", (1, "leverage")),
        ("Home", (1, "x")),
        ("Ctrl+Home", (0, "x")),
        ("Ctrl+End", (3, "y")),
    ],
)
def test_keys_jump_to_the_edges_of_the_data(tutor, key, place):
    click_cell(tutor, 1, "y")
    press(key)
    assert cursor(tutor) == place


def test_shift_selects_as_far_as_a_jump_goes(tutor):
    click_cell(tutor, 1, "y")
    press("Ctrl+Shift+Down", "Ctrl+C")
    assert QApplication.clipboard().text() == "5\n3\n8"


def test_the_cursor_stays_in_the_data_when_its_column_goes(tutor):
    click_cell(tutor, 2, "y")
    choose(tutor, "Edit", "Delete column")
    assert cursor(tutor) == (2, "x")


def test_results_are_not_cut_short_beside_a_row_left_out(tutor):
    x, y = [1, 2, 3, 5, 6, 7, 8, 9], [2, "", 6, 11, 12, 30, 15, 19]
    tutor.set_data({"x": x, "y": y, "note": ["a rather long remark on a row"] * 8}, "y ~ x")
    widest = max(map(grid(tutor).fontMetrics().horizontalAdvance, column(tutor, "fitted")))
    assert grid(tutor).columnWidth(3) >= widest + 9


def test_a_column_keeps_the_width_that_it_is_dragged_to(tutor):
    view, header = grid(tutor), grid(tutor).column_header
    width, edge = view.columnWidth(1), QPoint(header.sectionViewportPosition(2) - 1, 20)
    QTest.mousePress(header.viewport(), LEFT, NO_KEYS, edge)
    QTest.mouseMove(header.viewport(), edge + QPoint(50, 0))
    QTest.mouseRelease(header.viewport(), LEFT, NO_KEYS, edge + QPoint(50, 0))
    type_text("7\n")
    assert view.columnWidth(1) == width + 50


def test_the_recovery_copy_holds_text_that_is_not_yet_a_number(tutor):
    def copies():
        tutor.filing.save_state.update_copy()
        return [decode(p.read_bytes(), "") for p in state_folder().glob("unsaved/*/*.hatmatrix")]

    tutor.filing.guard_against_crashes()
    type_text("sqrt(2")
    assert [copy.table.cell(0, 0) for copy in copies()] == ["sqrt(2"]
    assert column(tutor, "fitted")[0] == "33/14"
    press("Escape")
    assert (copies(), tutor.filing.unsaved) == ([], False)


def test_tab_goes_from_the_grid_through_the_panes_in_order_and_back(tutor):
    names = ["data_pane", "hat_matrix", "derivation", "fit_plot", "projection_plot"]
    click_cell(tutor, 4, "y")
    visited = []
    while not visited or not grid(tutor).hasFocus():
        assert len(visited) < 100
        press("Tab")
        focus = QApplication.focusWidget()
        assert focus.accessibleName() or focus.text()
        visited += [name for name in names if pane(tutor, name).isAncestorOf(focus)]
    assert visited[:-1] == sorted(visited[:-1], key=names.index)
    assert set(visited) == set(names)


def from_heading(header, section, title):
    start = header.sectionViewportPosition(section) + 18
    header.customContextMenuRequested.emit(QPoint(start, start))
    menu = QApplication.activePopupWidget()
    next(action for action in menu.actions() if action.text() == title).trigger()
    menu.close()


def test_a_rows_menu_spares_the_rest_of_a_selected_column(tutor):
    press("Ctrl+Space")
    from_heading(grid(tutor).row_header, 2, "Delete row")
    assert column(tutor, "x") == ["1", "2", "6"]


def test_a_columns_menu_spares_the_rest_of_a_selected_row(tutor):
    press("Shift+Space")
    from_heading(grid(tutor).column_header, 2, "Delete column")
    assert (column(tutor, "x"), "y" in headers(tutor)) == (["1", "2", "3", "6"], False)


def test_the_last_of_many_columns_is_wide_enough(tutor):
    tutor.set_data({f"c{j}": [123456789, j] for j in range(150)}, "c0 ~ c1")
    width = grid(tutor).columnWidth(len(headers(tutor)) - 1)
    assert width > grid(tutor).fontMetrics().horizontalAdvance("123456789")
