import pytest
from driving import LEFT, NO_KEYS, choose, click_cell, column, grid, headers, pane, press, type_text
from qtpy.QtCore import Qt
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication, QDialog


def message(tutor):
    return pane(tutor, "message").text()


def formula(tutor):
    return pane(tutor, "formula").text()


def tick(header, section):
    QTest.mouseClick(header.viewport(), LEFT, NO_KEYS, header.box(section).center())


def test_the_opening_example(tutor):
    assert headers(tutor) == ["1", "x", "y", "fitted", "residual", "leverage"]
    assert column(tutor, "1") == ["1"] * 4
    assert column(tutor, "fitted") == ["33/14", "24/7", "9/2", "54/7"]
    assert column(tutor, "residual") == ["−5/14", "11/7", "−3/2", "2/7"]
    assert column(tutor, "leverage") == ["15/28", "9/28", "1/4", "25/28"]


def test_the_item_model_keeps_qts_rules(tutor, qtmodeltester):
    qtmodeltester.check(grid(tutor).model(), force_py=True)
    assert grid(tutor).model().rowCount() == 5


def test_a_homework_example_is_typed_into_a_blank_one(tutor, qtbot):
    choose(tutor, "File", "New")
    dialog = tutor.findChild(QDialog)
    dialog.rows.setValue(2)
    dialog.accept()
    with qtbot.waitActive(tutor):
        tutor.activateWindow()
    type_text("0\t0\n1\t8\t3\t8\n4\t20\n")
    assert column(tutor, "fitted") == ["1", "5", "13", "17"]
    assert tutor.fit.sse == 44


def test_the_panes_follow_each_key_and_escape_takes_it_back(tutor):
    click_cell(tutor, 3, "y")
    type_text("12")
    assert column(tutor, "fitted")[3] == "79/7"
    type_text("/")
    assert column(tutor, "fitted")[3] == "79/7"
    assert QApplication.focusWidget().text() == "12/"
    press("Escape")
    assert column(tutor, "y")[3] == "8"
    assert not tutor.workspace.history.can_undo


def test_arrows_leave_a_typed_cell_but_move_within_one_opened_by_f2(tutor):
    type_text("7")
    press("Right")
    type_text("29+2/16")
    press("Down", "F2", "End", "Left")
    type_text("1\n")
    assert (column(tutor, "x")[0], column(tutor, "y")[:2]) == ("7", ["29+2/16", "15"])


def test_a_bad_cell_keeps_its_text_and_only_its_row_is_left_out(tutor):
    click_cell(tutor, 1, "y")
    type_text("<b>5\n")
    assert column(tutor, "y")[1] == "<b>5"
    assert column(tutor, "fitted")[1] == "left out"
    assert tutor.fit.rows_used == [1, 3, 4]
    assert message(tutor).startswith("Row 2, column “y”: “<b>5” is not a number")
    assert "&lt;b&gt;5" in grid(tutor).model().index(1, 2).data(Qt.ItemDataRole.ToolTipRole)


def test_a_half_typed_row_is_left_out(tutor):
    click_cell(tutor, 4, "x")
    type_text("9\t")
    assert column(tutor, "fitted")[3:] == ["54/7", "left out"]
    assert "(1 left out)" in pane(tutor, "status").label.text()


def test_results_cannot_be_typed_over(tutor):
    click_cell(tutor, 0, "fitted")
    type_text("9")
    assert column(tutor, "fitted")[0] == "33/14"
    assert "worked out for you" in pane(tutor, "notice").text()


def test_the_switches_and_the_formula_are_one_model(tutor):
    tick(grid(tutor).column_header, 1)
    assert (formula(tutor), set(column(tutor, "fitted"))) == ("y ~ 1", {"9/2"})
    press("Ctrl+L")
    type_text("y ~ 0 + x + I(x^2)\n")
    assert headers(tutor)[:3] == ["x", "x²", "y"]
    assert column(tutor, "x²") == ["1", "4", "9", "36"]
    assert not pane(tutor, "data_pane").intercept.isChecked()
    pane(tutor, "data_pane").intercept.click()
    assert formula(tutor) == "y ~ x + I(x^2)"


def test_a_faulty_formula_is_pointed_at_and_changes_nothing(tutor):
    press("Ctrl+L")
    type_text("y ~ 0 + xx\n")
    assert message(tutor) == "y ~ 0 + ▶xx\nThere is no column named “xx”. Did you mean x?"
    assert (formula(tutor), tutor.fit.formula) == ("y ~ 0 + xx", "y ~ x")
    press("Escape")
    assert formula(tutor) == "y ~ x"


def test_a_row_is_switched_off_by_its_tick_box(tutor):
    tick(grid(tutor).row_header, 3)
    assert column(tutor, "fitted") == ["17/6", "10/3", "23/6", "left out"]


def test_rows_and_columns_come_and_go_and_all_of_it_undoes(tutor):
    start = tutor.workspace.document
    choose(tutor, "Edit", "Add a predictor")
    type_text("1\n0\n0\n1\n")
    assert (formula(tutor), tutor.fit.rank) == ("y ~ x + x2", 3)
    choose(tutor, "Edit", "Rename")
    dialog = tutor.findChild(QDialog)
    dialog.setTextValue("dose (mg)")
    dialog.accept()
    assert formula(tutor) == "y ~ x + `dose (mg)`"
    click_cell(tutor, 0, "x")
    for command in ("Insert row", "Delete column"):
        choose(tutor, "Edit", command)
    choose(tutor, "Model", "Make this column the response")
    assert (formula(tutor), column(tutor, "y")) == ("`dose (mg)` ~ y", ["", "2", "5", "3", "8"])
    end = tutor.workspace.document
    while tutor.workspace.history.can_undo:
        choose(tutor, "Edit", "Undo")
    assert (tutor.workspace.document, formula(tutor)) == (start, "y ~ x")
    while tutor.workspace.history.can_redo:
        choose(tutor, "Edit", "Redo")
    assert tutor.workspace.document == end


def test_a_range_is_copied_and_pasted_past_the_end_as_one_undo(tutor):
    click_cell(tutor, 0, "x")
    click_cell(tutor, 1, "y", Qt.KeyboardModifier.ShiftModifier)
    press("Ctrl+C")
    assert QApplication.clipboard().text() == "1\t2\n2\t5"
    click_cell(tutor, 4, "x")
    press("Ctrl+V")
    assert column(tutor, "y") == ["2", "5", "3", "8", "2", "5"]
    press("Ctrl+Z")
    assert column(tutor, "x") == ["1", "2", "3", "6"]


def test_a_table_with_a_header_replaces_the_example(tutor):
    QApplication.clipboard().setText("dose\tgroup\tgain\r\n1\ta\t3\r\n2\tb\t4\r\n4\ta\t9\r\n")
    press("Ctrl+V")
    assert (formula(tutor), column(tutor, "group")) == ("gain ~ dose", ["a", "b", "a"])
    tick(grid(tutor).column_header, 2)
    assert column(tutor, "[group = b]") == ["0", "1", "0"]
    click_cell(tutor, 0, "group")
    choose(tutor, "Model", "Baseline", "b")
    assert column(tutor, "[group = a]") == ["1", "0", "1"]


def test_delete_clears_only_cells_that_were_typed(tutor):
    click_cell(tutor, 0, "1")
    click_cell(tutor, 0, "leverage", Qt.KeyboardModifier.ShiftModifier)
    press("Del")
    assert (column(tutor, "x")[0], column(tutor, "y")[0], tutor.fit.rows_used) == (
        "",
        "",
        [2, 3, 4],
    )


@pytest.mark.parametrize(
    ("title", "name", "second"),
    [("Square", "x²", "4"), ("Log", "log x", "≈0.6931"), ("Centred", "(x − x\u0304)", "−1")],
)
def test_a_columns_menu_builds_the_usual_ones(tutor, title, name, second):
    choose(tutor, "Model", "Build", title)
    assert column(tutor, name)[1] == second


def test_a_letter_is_offered_as_a_symbol(tutor):
    click_cell(tutor, 3, "x")
    type_text("a\n")
    assert pane(tutor, "data_pane").symbol_button.text() == "Make a a symbol"
    pane(tutor, "data_pane").symbol_button.click()
    assert (column(tutor, "x")[3], tutor.fit.rows_used) == ("a", [1, 2, 3, 4])


def test_one_switch_turns_fractions_into_decimals(tutor):
    press("Ctrl+D")
    assert column(tutor, "fitted") == ["≈2.357", "≈3.429", "4.5", "≈7.714"]
    assert grid(tutor).model().index(0, 3).data(Qt.ItemDataRole.EditRole) == repr(33 / 14)


def test_other_columns_can_be_opened_under_the_cursor(tutor, qtbot):
    tutor.set_data({name: [1, 2, 3, 4] for name in "abcdefg"})
    click_cell(tutor, 3, "g")
    with qtbot.waitSignal(tutor.settled):
        tutor.set_data({"weight": [1, 2, 6]})
    assert column(tutor, "fitted") == ["3"] * 3


def test_settled_is_emitted_once_for_an_edit(tutor, qtbot):
    emitted = []
    tutor.settled.connect(lambda: emitted.append(column(tutor, "y")[0]))
    with qtbot.waitSignal(tutor.settled):
        grid(tutor).model().setData(grid(tutor).model().index(0, 2), "7")
    QApplication.processEvents()
    assert emitted == ["7"]
