import json
import shutil

import pytest
from driving import LEFT, NO_KEYS, choose, click_cell, finish_jobs, from_menu, type_text
from export.running import pdf_text
from homework.classroom import solved
from qtpy.QtCore import Qt
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QLabel

from hatmatrix.files import save
from hatmatrix.practice import make_problem
from hatmatrix.ui.features.homework.marking.window import MarksWindow


@pytest.fixture
def handed_in(issued, tmp_path):
    """Ann is right, Bo slips in the slope and goes on rightly, and Cy hands in nothing."""
    (folder := tmp_path / "in").mkdir()
    for student, slip in (("s1", 0), ("s2", 1)):
        fields = json.loads((issued / "students" / f"{student}.hatmatrix").read_text())
        fields["answers"] = solved(fields, slip)
        (folder / f"upload {student}.hatmatrix").write_text(json.dumps(fields))
    (folder / "broken.hatmatrix").write_text("{")
    return shutil.make_archive(folder, "zip", folder)


@pytest.fixture
def window(tutor, issued, handed_in, point_to):
    click_cell(tutor, 0, "y")
    type_text("99\n")
    choose(tutor, "Teach", "Mark homework")
    window = tutor.findChild(MarksWindow)
    point_to(issued)
    window.sources.issued_button.click()
    point_to(handed_in)
    window.sources.zip_button.click()
    return window


def rows(window):
    model = window.table.model()
    columns = range(model.columnCount())
    return [[model.index(i, j).data() for j in columns] for i in range(model.rowCount())]


def click(window, row, column):
    place = window.table.visualRect(window.table.model().index(row, column)).center()
    QTest.mouseClick(window.table.viewport(), LEFT, NO_KEYS, place)


def working(window):
    return "\n".join(
        each.text() for each in window.working.findChildren(QLabel) if each.isVisible()
    )


def test_the_table_has_marks_flags_rates_and_the_files_that_were_not_read(window):
    assert rows(window) == [
        ["s1", "Ann", "6.5", "", "✓", "✓", "✓"],
        ["s2", "<b>Bo</b>", "3.5", "", "✗", "→", "→"],
        ["s3", "Cy", "", "missing", "", "", ""],
    ]
    assert window.table.model().headerData(4, Qt.Orientation.Horizontal).endswith("50%")
    assert "broken.hatmatrix" in window.remarks.toPlainText()
    assert window.message.text().startswith("2 of 3 handed in.")
    assert window.minimumSizeHint().width() < 1300 and window.minimumSizeHint().height() < 680


def test_a_click_shows_the_working_and_leaves_the_instructors_own(window, tutor):
    own = tutor.workspace.document
    window.table.horizontalHeader().setSortIndicator(2, Qt.SortOrder.AscendingOrder)
    assert [row[0] for row in rows(window)] == ["s3", "s2", "s1"]
    click(window, 1, 4)
    assert "<b>Bo</b> (s2): 3.5 of 6.5" in working(window) and "Find SSE." in working(window)
    assert tutor.workspace.document is own and tutor.filing.unsaved


def test_an_override_survives_marking_again_and_reaches_gradebook_and_feedback(
    window, point_to, tmp_path
):
    click(window, 1, 4)
    window.working.points.selectAll()
    QTest.keyClicks(window.working.points, "1.5")
    QTest.keyClick(window.working.points, Qt.Key.Key_Return)
    window.again_button.click()
    assert rows(window)[1][2:5] == ["5", "overridden", "1.5*"]
    point_to(tmp_path / "marks.csv")
    window.gradebook_button.click()
    from_menu("From the roster that it was issued to…")
    lines = (tmp_path / "marks.csv").read_text().splitlines()
    assert lines == ["name,id,login,Week 3", "Ann,s1,al,6.5", "<b>Bo</b>,s2,bb,5", "Cy,s3,cc,"]
    point_to(tmp_path)
    window.feedback_button.click()
    names = sorted(path.name for path in (tmp_path / "feedback").iterdir())
    assert names == ["s1-feedback.pdf", "s2-feedback.pdf"]
    text = pdf_text(tmp_path / "feedback" / "s2-feedback.pdf")
    assert "Your mark is 5 of 6.5." in text and "1.5 of 3" in text and "✗" in text
    window.working.reset_button.click()
    assert rows(window)[1][2:5] == ["3.5", "", "✗"]
    window.feedback_button.click()
    assert "3.5 of 6.5" in pdf_text(tmp_path / "feedback" / "s2-feedback.pdf")


def test_marking_can_be_cancelled(window, tutor, pausing):
    window.again_button.click()
    assert window.job.isVisible()
    window.job.cancel_button.click()
    finish_jobs(tutor)
    assert "Cancelled" in window.message.text() and len(rows(window)) == 3


def test_a_folder_with_no_record_is_explained(window, point_to, tmp_path):
    point_to(tmp_path / "in")
    window.sources.issued_button.click()
    assert "No assignment was issued" in window.message.text()


def test_a_plain_folder_is_marked_on_its_own_data(window, tutor, point_to, tmp_path):
    (folder := tmp_path / "plain").mkdir()
    save(make_problem("line", 3).document, folder / "ann.hatmatrix")
    click(window, 1, 6)
    point_to(folder)
    choose(tutor, "Teach", "Mark a folder")
    assert rows(window) == [["ann.hatmatrix", "0 of 9", "", *"–" * 9]]
    assert not window.gradebook_button.isVisible()
    click(window, 0, 0)
    assert "Find XᵀX." in working(window)


def test_a_mark_is_typed_over_and_an_id_is_not(window):
    def type_at(row, column, text):
        click(window, row, column)
        for letter in text:
            QTest.keyClick(window.focusWidget(), letter)
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Return)

    type_at(1, 4, "2.5")
    type_at(2, 2, "1")
    type_at(0, 0, "4")
    assert [row[2] for row in rows(window)] == ["6.5", "6", "1*"]
    assert rows(window)[1][4] == "2.5*" and window.isVisible()
    assert "broken.hatmatrix: It is damaged" in window.remarks.toPlainText()
