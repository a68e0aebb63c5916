"""Opening and pasting in the window: questions, notices, and looking again at what was read."""

from fractions import Fraction

import pytest
from driving import LEFT, NO_KEYS, choose, click_cell, column, finish_jobs, type_text
from openpyxl import Workbook
from qtpy.QtCore import Qt
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication, QDialogButtonBox

import hatmatrix
from hatmatrix.document import edits
from hatmatrix.regression.prediction import Prediction
from hatmatrix.ui.importing.review import ReviewDialog
from hatmatrix.ui.shell.overlays import Notice

LAB = "Lab 3\nsize,dose,gain\n1,5,2\n2,3,5\n4,3,6\n5,8,11\nTotal,19,24\n"


@pytest.fixture
def opened(tutor, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_state_path", lambda *_, **__: tmp_path / "state")

    def opened(content):
        path = tmp_path / "data.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        tutor.filing.open_file(path)
        return asking(tutor)

    return opened


def asking(tutor):
    finish_jobs(tutor)
    return next((d for d in tutor.findChildren(ReviewDialog) if d.isVisible()), None)


def review(tutor):
    QTest.mouseClick(tutor.findChild(Notice).button, LEFT)
    return asking(tutor)


def pick(dialog, option, text):
    box = dialog.form.boxes[option]
    assert box.isVisible()
    box.setCurrentText(text)
    box.activated.emit(box.findText(text))


def agree(tutor, dialog):
    QTest.mouseClick(dialog.buttons.button(QDialogButtonBox.StandardButton.Ok), LEFT)
    tutor.activateWindow()
    QApplication.processEvents()
    return asking(tutor)


def marks(dialog, j):
    model = dialog.source.model()
    role = Qt.ItemDataRole.AccessibleDescriptionRole
    return "".join(model.index(i, j).data(role)[0] for i in range(model.rowCount()))


def paste(tutor, text):
    QApplication.clipboard().setText(text)
    choose(tutor, "Edit", "Paste")
    return asking(tutor)


def test_one_click_from_the_notice_shows_the_chosen_cells(tutor, opened):
    assert opened(LAB) is None
    assert all(part in tutor.findChild(Notice).text() for part in ("Lab 3", "Total", "“gain”"))
    dialog = review(tutor)
    assert (marks(dialog, 1), dialog.form.cells.text()) == ("LHDDDDL", "A2:C6")
    pick(dialog, "response", "size")
    pick(dialog, "column", "dose")
    pick(dialog, "type", "Category")
    assert "size ~ gain" in dialog.outcome.text()
    agree(tutor, dialog)
    assert tutor.workspace.document.formula == "size ~ gain"
    assert tutor.workspace.snapshot.columns.is_text("dose")


def test_the_range_is_dragged_or_typed_and_the_header_can_be_data(tutor, opened):
    opened(LAB)
    dialog = review(tutor)
    view = dialog.source
    first, last = (view.visualRect(view.model().index(*at)).center() for at in ((2, 1), (4, 2)))
    QTest.mousePress(view.viewport(), LEFT, NO_KEYS, first)
    QTest.mouseMove(view.viewport(), last)
    QTest.mouseRelease(view.viewport(), LEFT, NO_KEYS, last)
    assert (dialog.form.cells.text(), marks(dialog, 0)) == ("B3:C5", "LLLLLLL")
    assert "no header" in dialog.question.text()
    for text, is_possible in (("nonsense", False), ("A3:B6", True)):
        dialog.form.cells.setFocus()
        dialog.form.cells.selectAll()
        QTest.keyClicks(dialog.form.cells, text)
        QTest.keyClick(dialog.form.cells, Qt.Key.Key_Return)
        assert dialog.buttons.button(QDialogButtonBox.StandardButton.Ok).isEnabled() == is_possible
    pick(dialog, "header", "Names the columns")
    agree(tutor, dialog)
    assert column(tutor, "5") == ["3", "3", "8"]


def test_the_encoding_can_be_changed(tutor, opened):
    opened("доза,рост\n1,2\n2,5\n4,6\n".encode("cp1251"))
    choose(tutor, "File", "Review")
    pick(dialog := asking(tutor), "encoding", "Cyrillic")
    agree(tutor, dialog)
    assert tutor.workspace.document.formula == "рост ~ доза"


def test_with_no_header_the_response_is_asked_for(tutor, opened):
    dialog = opened("3 1\n5 2\n9 4\n")
    assert dialog.choices.currentRow() == 1
    dialog.choices.setCurrentRow(0)
    assert agree(tutor, dialog) is None
    assert tutor.fit.beta == [1, 2]


def test_cancelling_a_question_leaves_the_present_work(tutor, opened):
    opened("3 1\n5 2\n9 4\n").reject()
    assert tutor.filing.name == "A first line"


def test_dates_are_asked_about_read_as_dates_and_can_be_typed(tutor, opened):
    dialog = opened("day,y\n01/02/2024,1\n03/02/2024,5\n04/02/2024,7\n")
    assert dialog.choices.item(0).text() == "Day first: 01/02/2024 is 1 February 2024"
    agree(tutor, dialog)
    click_cell(tutor, 3, "day")
    type_text("9 Feb 2024\t17\n")
    assert column(tutor, "day")[::3] == ["2024-02-01", "9 Feb 2024"]
    assert (tutor.fit.beta[1], len(tutor.fit.rows_used)) == (2, 4)
    assert Prediction.typed(tutor.workspace.fit, {"day": "2024-02-11"}, {}, {}).value == 21


def test_hidden_rows_and_sheets_are_asked_about_in_turn(tutor, opened, tmp_path):
    book = Workbook()
    for sheet in (book.active, book.create_sheet("Later")):
        for row in (["x", "y"], [1, 3], [2, 5], [3, 99], [4, 9]):
            sheet.append(row)
        sheet.row_dimensions[4].hidden = True
    book.save(tmp_path / "book.xlsx")
    dialog = agree(tutor, opened((tmp_path / "book.xlsx").read_bytes()))
    assert "hidden" in dialog.question.text()
    agree(tutor, dialog)
    assert (tutor.fit.beta, tutor.fit.rows_used) == ([1, 2], [1, 2, 4])


def test_a_column_s_menu_settles_typed_dates(tutor):
    click_cell(tutor, 0, "x")
    type_text("01/02/2024\n02/02/2024\n03/02/2024\n06/02/2024\n")
    click_cell(tutor, 0, "x")
    choose(tutor, "Model", "Column type", "Read 03/01/2024 as 3 January")
    assert (column(tutor, "x")[-1], tutor.fit.beta[1]) == ("2024-02-06", Fraction(15, 14))
    choose(tutor, "Model", "Column type", "Categories")
    assert tutor.fit.terms[1] == "x2024-02-02"


@pytest.mark.parametrize("intercept", [True, False])
def test_a_and_b_are_pasted_bare_and_a_table_keeps_the_intercept(tutor, intercept):
    tutor.workspace.edit(edits.switch_intercept, intercept)
    click_cell(tutor, 0, "x")
    paste(tutor, "u\tv\n1\t3\n2\t5\n4\t9\n")
    assert tutor.workspace.document.model.intercept == intercept
    click_cell(tutor, 2, "v")
    paste(tutor, "A = [4 0; 0 2; 1 1]; b = [2; 0; 11]")
    assert tutor.fit.beta == [1, 2]


def test_a_paste_is_read_again_in_its_own_place(tutor):
    click_cell(tutor, 0, "x")
    paste(tutor, "u\tv\n1\t3\n2\t5\nMean\t4\n")
    pick(dialog := review(tutor), "totals", "Keep as data")
    agree(tutor, dialog)
    assert column(tutor, "v") == ["3", "5", "4"]
    tutor.workspace.undo()
    assert column(tutor, "x") == ["1", "2", "3", "6"]


def test_a_long_open_yields_to_cancel_and_to_an_edit(tutor, opened, pausing, tmp_path):
    path = tmp_path / "long.csv"
    path.write_text("x,y\n" + "".join(f"{i % 97},{i * i % 101}\n" for i in range(3000)))
    workspace = tutor.workspace
    for interrupt in (
        workspace.jobs.cancel_all,
        lambda: workspace.preview(edits.set_cell, 0, 0, "7"),
    ):
        tutor.filing.open_file(path)
        assert workspace.jobs.running
        interrupt()
        finish_jobs(tutor)
        assert tutor.filing.name == "A first line"
    workspace.revert()
    tutor.filing.open_file(path)
    finish_jobs(tutor)
    assert tutor.fit.beta == hatmatrix.fit(path).beta
