import csv
from xml.etree import ElementTree

import numpy as np
import pytest
from driving import choose, click_cell, page_text, pane, press, show, type_text
from export.running import AWKWARD, HOSTILE
from qtpy.QtCore import Qt, QTimer
from qtpy.QtGui import QColor, QContextMenuEvent, QImage, QPalette, QTextDocument
from qtpy.QtWidgets import QApplication, QFileDialog, QLabel, QMenu, QTableView, QTabWidget, QWidget

from hatmatrix.files import load, load_example, save
from hatmatrix.practice import make_problem
from hatmatrix.ui.features.exporting import Exporting
from hatmatrix.ui.widgets import save_dialog
from hatmatrix.ui.widgets.messages import Button


@pytest.fixture
def save_to(monkeypatch, tmp_path):
    """What the user will type into the file dialog."""

    def save_to(name):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / name), ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / name))
        return tmp_path / name

    return save_to


def in_next_dialog(fill):
    def act():
        dialog = QApplication.activeModalWidget()
        fill(dialog)
        dialog.accept()

    QTimer.singleShot(0, act)


def answer(monkeypatch, asked, *buttons):
    answers = iter(buttons)
    monkeypatch.setattr(
        save_dialog, "ask", lambda _, text, *a, **k: asked.append(text) or next(answers)
    )


def right_click(widget, point, title):
    view = widget.viewport()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, view.mapToGlobal(point))
    QApplication.sendEvent(view, event)
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu)
    action = next(action for action in menu.actions() if action.text().startswith(title))
    menu.close()
    action.trigger()
    return QApplication.clipboard()


def unfolded_lesson(tutor):
    lesson = tutor.arrangement.bring_forward("derivation")
    lesson.unfold_all()
    QApplication.processEvents()
    return lesson.page


def on_a_number(page, shape, tutor):
    values = tutor.workspace.context.values
    spots = page.visible_spots()
    return next(r for s, r in spots if values.of(s.expression).shape == shape).center().toPoint()


def test_the_matrix_under_the_mouse_is_copied(tutor):
    page = unfolded_lesson(tutor)
    point = on_a_number(page, (4, 2), tutor)
    assert right_click(page, point, "Copy this matrix for a").text() == "1\t1\n1\t2\n1\t3\n1\t6\n"
    image = right_click(page, point, "Copy this matrix as an image").image()
    assert image.width() < image.height() < 400


def test_a_step_is_copied_with_its_reason_and_its_numbers(tutor):
    page = unfolded_lesson(tutor)
    point = on_a_number(page, (4, 2), tutor)
    reason, general, numbers = (
        right_click(page, point, "Copy this step as LaTeX").text().split("\n")
    )
    assert reason.startswith("Stack the rows")
    assert r"\mathbf{X}" in general and r"\boldsymbol{\beta}" in general
    assert r"1 & 1 \\ 1 & 2 \\ 1 & 3 \\ 1 & 6" in numbers
    assert right_click(page, point, "Copy this step as an image").image().width() > 400


def test_the_file_menu_copies_all_of_a_large_hat_matrix(tutor):
    tutor.set_data(load_example("duke-forest"))
    choose(tutor, "File", "Copy a matrix", "H", "Copy for R")
    assert QApplication.clipboard().text().count("/") == 98 * 98


def test_results_of_float_data_are_copied_as_decimals_from_every_table(tutor):
    x, y = np.random.default_rng(2).normal(size=(2, 6))
    tutor.set_data({"x": list(x), "y": list(y)})
    line = np.polyfit(x, y, 1)
    click_cell(tutor, 0, "fitted")
    press("Ctrl+C")
    assert float(QApplication.clipboard().text()) == pytest.approx(np.polyval(line, x[0]), 1e-13)
    table = show(tutor, "compare").table
    table.selectAll()
    table.setFocus()
    press("Ctrl+C")
    copied = {
        row[0]: row[-1]
        for row in csv.reader(QApplication.clipboard().text().splitlines(), "excel-tab")
    }
    assert float(copied["x"]) == pytest.approx(line[0], 1e-13)


def test_nothing_gives_the_answers_away_while_they_are_hidden(tutor):
    tutor.set_data(make_problem("line", 1).document)
    code = tutor.arrangement.bring_forward("code")
    assert code.listing.toPlainText().startswith("Hidden while")
    assert [entry.title for entry in tutor.findChild(Exporting).copier.matrices()] == ["X", "y"]
    assert not any(
        entry.enabled() for entry in tutor.findChild(Exporting).saver.commands() if entry
    )


def test_plots_are_light_even_in_a_dark_window(tutor, save_to):
    palette = tutor.palette()
    palette.setColor(QPalette.ColorRole.Base, QColor("#202020"))
    tutor.setPalette(palette)
    plot = pane(tutor, "fit_plot").plot
    copied = right_click(plot, plot.rect().center(), "Copy the plot").image()
    assert copied.size() == plot.size() * 3
    assert copied.pixelColor(5, 5) == QColor("white")
    path = save_to("plot.png")
    right_click(plot, plot.rect().center(), "Save the plot as PNG")
    assert QImage(str(path)).convertToFormat(copied.format()) == copied


def test_a_plot_as_svg_keeps_a_hostile_name_as_text(tutor, save_to):
    tutor.set_data(AWKWARD["hostile"])
    path = save_to("plot.svg")
    choose(tutor, "File", "Export as", "Fit plot (SVG)")
    assert HOSTILE in [element.text for element in ElementTree.parse(path).iter()]


def test_the_code_tab_follows_an_edit_and_keeps_its_place(tutor, save_to):
    tutor.resize(1366, 420)
    code = tutor.arrangement.bring_forward("code")
    QApplication.processEvents()
    code.listing.verticalScrollBar().setValue(5)
    click_cell(tutor, 0, "y")
    type_text("2/3\n")
    assert "y = c(2/3, 5, 3, 8)" in code.listing.toPlainText()
    assert code.listing.verticalScrollBar().value() == 5
    code.python.click()
    code.copy_button.click()
    path = save_to("fit")
    code.save_button.click()
    assert "np.array([2/3, 5, 3, 8], float)" in QApplication.clipboard().text()
    assert path.with_suffix(".py").read_text() == QApplication.clipboard().text()


def test_a_report_has_the_lessons_that_were_ticked(tutor, save_to):
    def fill(dialog):
        dialog.boxes["geometry"].click()
        dialog.boxes["calculus"].click()
        dialog.paper.setCurrentText("Letter")

    path = save_to("handout.tex")
    in_next_dialog(fill)
    choose(tutor, "File", "Export as", "LaTeX")
    source = path.read_text()
    assert "letterpaper" in source and source.count(r"\step{1}") == 1
    assert "Least squares by calculus" not in source
    path = save_to("handout.pdf")
    in_next_dialog(id)
    choose(tutor, "File", "Export a report")
    assert path.read_bytes().startswith(b"%PDF")


def test_worksheets_from_the_dialog(tutor, save_to):
    folder = save_to("class")
    in_next_dialog(lambda dialog: dialog.count.setValue(3))
    choose(tutor, "Teach", "Make worksheets")
    assert len(list(folder.glob("*.hatmatrix"))) == 3
    assert sorted(path.name for path in folder.glob("*.pdf")) == ["key.pdf", "worksheets.pdf"]


def test_the_opened_data_is_not_replaced_without_a_question(tutor, save_to, monkeypatch):
    path, asked = save_to("data.csv"), []
    path.write_text(data := "x,y\n1,2\n2,5\n3,3\n")
    tutor.filing.open_file(path)
    answer(monkeypatch, asked, Button.Cancel)
    choose(tutor, "File", "Export as", "Results table")
    assert asked == ["“data.csv” holds data that you opened, which would be lost."]
    assert path.read_text() == data
    path = save_to("results.csv")
    choose(tutor, "File", "Export as", "Results table")
    assert [row["row"] for row in csv.DictReader(path.read_text().splitlines())] == ["1", "2", "3"]


def test_a_users_own_key_is_named_before_it_is_replaced(tutor, save_to, monkeypatch):
    (folder := save_to("class")).mkdir()
    (folder / "key.pdf").write_text("mine")
    answer(monkeypatch, asked := [], Button.Yes, Button.Cancel, Button.Yes, Button.Yes)
    for start in (b"mine", b"%PDF"):
        in_next_dialog(lambda dialog: dialog.count.setValue(1))
        choose(tutor, "Teach", "Make worksheets")
        assert (folder / "key.pdf").read_bytes().startswith(start) and "“key.pdf”" in asked[-1]


def test_a_document_under_another_name_is_not_replaced_unasked(tutor, save_to, monkeypatch):
    save(load_example("parabola"), path := save_to("work.csv"))
    answer(monkeypatch, asked := [], Button.Cancel)
    choose(tutor, "File", "Export as", "Results table")
    assert "document" in asked[0] and load(path).document == load_example("parabola")


def test_a_long_export_can_be_cancelled(tutor, save_to, pausing):
    folder = save_to("class")
    in_next_dialog(lambda dialog: dialog.count.setValue(500))
    choose(tutor, "Teach", "Make worksheets")
    assert [job.title for job in tutor.workspace.jobs.running] == ["Making worksheets…"]
    tutor.workspace.jobs.cancel_all()
    assert not tutor.workspace.jobs.running and not folder.exists()


def test_no_pane_reads_a_hostile_name_as_markup(tutor):
    tutor.set_data(AWKWARD["hostile"])
    tutor.workspace.pin()
    tutor.workspace.set_view(selected=1)
    for title in tutor.arrangement.places:
        for book in tutor.arrangement.bring_forward(title).findChildren(QTabWidget):
            for index in range(book.count()):
                book.setCurrentIndex(index)
        QApplication.processEvents()
    guessed = [widget.toolTip() for widget in tutor.findChildren(QWidget)]
    labels = tutor.findChildren(QLabel)
    guessed += [label.text() for label in labels if label.textFormat() != Qt.TextFormat.PlainText]
    tip = Qt.ItemDataRole.ToolTipRole
    for model in (view.model() for view in tutor.findChildren(QTableView)):
        for j in range(model.columnCount()):
            guessed.append(model.headerData(j, Qt.Orientation.Horizontal, tip))
            guessed += [model.index(i, j).data(tip) for i in range(model.rowCount())]
    naming = [text for text in guessed if text and "#read" in text]
    assert naming
    for text in naming:
        shown = QTextDocument()
        shown.setHtml(text)
        assert shown.toPlainText().count("%<i>") == text.count("#read"), text
    assert HOSTILE in page_text(tutor, unfolded_lesson(tutor))
