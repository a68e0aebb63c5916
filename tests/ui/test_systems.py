"""Linear algebra as a course of its own: A and b between brackets, in its own words."""

import re

import pytest
from driving import LEFT, choose, column, every_pane, grid, page_text, pane, press, show, type_text
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QTextEdit, QWidget

from hatmatrix.document.calculator import append_lines
from hatmatrix.files import examples
from hatmatrix.notation import Course
from hatmatrix.ui.core.commands import Menu
from hatmatrix.ui.mathview.page import Page
from hatmatrix.ui.plotting.plot import Plot
from hatmatrix.ui.shell.window import MainWindow


def choose_linear_algebra(tutor):
    QTest.mouseClick(tutor.activity_bar.courses.buttons[Course.LINEAR_ALGEBRA], LEFT)


@pytest.fixture
def blank(tutor):
    choose_linear_algebra(tutor)
    press("Ctrl+N")
    return tutor


def in_view(tutor, name):
    QApplication.processEvents()
    return pane(tutor, name).page.text_in_view()


@pytest.mark.parametrize(
    "keys",
    [
        "4\t0\t0\t2\t1\t1\t2\t0\t11\t",
        "4\t0\n0\t2\n1\t1\n\n2\n0\n11\n",
        "4\n0\n1\n\n0\n2\n1\n2\n0\n11\n",
    ],
    ids=["Tab", "row by row", "column by column"],
)
def test_nine_numbers_solve_a_system(blank, keys):
    type_text(keys)
    assert blank.fit.beta == [1, 2]
    assert (column(blank, "projection"), column(blank, "error")) == (list("443"), ["−2", "−4", "8"])
    assert "x̂ = " in in_view(blank, "derivation")
    assert "P = (1/21)[20, −2, 4;" in in_view(blank, "hat_matrix")
    assert "‖e‖ = 2√21" in pane(blank, "status").label.text()
    assert not pane(blank, "formula").isVisible()


def test_the_brackets_grow_and_each_entry_is_one_undo(blank):
    type_text("1\t0")
    press("Right")
    type_text("2/3\n")
    grid(blank).go_to(3, 0)
    type_text("5\n")
    size = pane(blank, "data_pane").size_boxes
    assert (size.rows.value(), size.columns.value()) == (4, 3)
    assert (column(blank, "a1"), column(blank, "a3")[0]) == (["1", "", "", "5"], "2/3")
    press("Ctrl+Z", "Ctrl+Z")
    assert (size.rows.value(), size.columns.value(), column(blank, "a2")[0]) == (3, 2, "0")


def test_the_size_can_be_stepped(tutor):
    choose_linear_algebra(tutor)
    size = pane(tutor, "data_pane").size_boxes
    size.columns.stepDown()
    size.rows.stepDown()
    assert (column(tutor, "a1"), column(tutor, "b")) == (["1", "1"], ["2", "1"])
    assert str(tutor.fit.beta[0]) == "3/2"


def test_p_needs_no_b(blank):
    type_text("1\t0\t1\t1\t1\t2\t")
    assert blank.fit is None
    assert "P = (1/6)[5, 2, −1; 2, 2, 2; −1, 2, 5]" in in_view(blank, "hat_matrix")
    assert "(1/6)[5, 2, −1;" in page_text(blank, pane(blank, "derivation").page)
    assert pane(blank, "projection_plot").plot.picture.marks
    assert column(blank, "error") == [""] * 3


def test_a_formula_is_there_for_whoever_asks(tutor):
    choose_linear_algebra(tutor)
    press("Ctrl+L")
    assert pane(tutor, "formula").text() == "b ~ 0 + a1 + a2"
    choose(tutor, "Model", "Back to matrices")
    assert not pane(tutor, "formula").isVisible()


def test_choosing_a_course_keeps_the_students_own_data(tutor):
    type_text("7\n")
    choose_linear_algebra(tutor)
    assert column(tutor, "x") == ["7", "2", "3", "6"]


def test_the_course_is_remembered(qtbot):
    for _ in range(2):
        window = MainWindow()
        qtbot.addWidget(window)
        window.show()
        opened_in = window.tutor.workspace.notation.course
        choose_linear_algebra(window.tutor)
        window.close()
    assert (opened_in, window.tutor.workspace.in_brackets) == (Course.LINEAR_ALGEBRA, True)


def menu_texts(menu):
    menu.aboutToShow.emit()
    for action in menu.actions():
        if action.isVisible():
            yield action.text()
            yield from menu_texts(action.menu()) if isinstance(action.menu(), Menu) else ()


def visible_texts(tutor):
    for widget in tutor.findChildren(QWidget):
        if not widget.isVisible():
            continue
        yield from (widget.toolTip(), widget.accessibleName())
        if isinstance(widget, QLabel | QAbstractButton):
            yield widget.text()
        elif isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        elif isinstance(widget, QTextEdit):
            yield widget.toPlainText()
        elif isinstance(widget, Page):
            yield page_text(tutor, widget)
        elif isinstance(widget, Plot):
            yield widget.picture.description
    for field in grid(tutor).sheet.fields:
        yield from (field.name, field.symbol, field.about)


STATISTICS_SYMBOLS = r"β|ŷ|ε|\b[XH]\b|Xᵀ"
STATISTICS_WORDS = r"(?i:predictor|intercept|leverage|response|p-value|fitted value)|~|I\("
LINEAR_ALGEBRA_SYMBOLS = r"x̂|Aᵀ|col\(A\)|\bAx\b|\bPb\b"


def strays(tutor, pattern):
    texts = [*visible_texts(tutor)]
    for menu in tutor.menu_bar.menus.values():
        texts += menu_texts(menu)
    return {line for text in texts for line in text.split("\n") if re.search(pattern, line)}


def test_linear_algebra_shows_nothing_of_statistics(tutor):
    """Analyse is statistics that the student has asked for, but it still uses their letters."""
    choose_linear_algebra(tutor)
    found = set()
    for name in ("onto-a-plane", "line-as-a-system", "many-solutions"):
        tutor.filing.open_example(name)
        for _ in every_pane(tutor):
            asked = tutor.activity == "analyse"
            found |= strays(tutor, STATISTICS_SYMBOLS + ("" if asked else f"|{STATISTICS_WORDS}"))
    assert found == set()


def test_statistics_shows_nothing_of_linear_algebra(tutor):
    found = set()
    for _ in every_pane(tutor):
        found |= strays(tutor, LINEAR_ALGEBRA_SYMBOLS)
    assert found == set()


def test_each_example_of_linear_algebra_is_a_system(tutor):
    for example in examples(Course.LINEAR_ALGEBRA):
        tutor.filing.open_example(example.name)
        assert tutor.workspace.in_brackets and tutor.fit, example.name


def test_the_cursor_stays_after_the_last_entry_and_tab_then_leaves(blank):
    type_text("4\t0\t0\t2\t1\t1\t2\t0\t11\t")
    assert grid(blank).hasFocus()
    press("Tab")
    assert not grid(blank).hasFocus()


def test_columns_have_their_subscripts_in_messages(blank):
    type_text("1\t3\t2\t6\t0\t0\t")
    assert "a₂ = 3 a₁" in pane(blank, "status").label.text()
    assert "a₂ = 3 a₁" in in_view(blank, "derivation")
    grid(blank).go_to(1, 1)
    type_text("6//\n")
    assert pane(blank, "message").text().startswith("Entry 2 of a₂: ")


def test_three_columns_that_begin_with_ones_are_only_vectors(blank):
    QApplication.clipboard().setText("A = [1 3 5; 1 1 0; 1 1 2; 1 3 3]; b = [3; 5; 7; -3]")
    press("Ctrl+V")
    assert blank.fit.beta == [10, -6, 2]
    assert not pane(blank, "fit_plot").isVisible()
    names = [vector.name for vector in pane(blank, "projection_plot").scene.vectors]
    assert "a₁" in names and "1" not in names


def test_columns_with_roots_stay_exact_in_the_calculator(blank):
    type_text("1/sqrt(2)\t1/sqrt(3)\t0\t1/sqrt(3)\t-1/sqrt(2)\t1/sqrt(3)\t6\t0\t0\t")
    blank.workspace.edit(append_lines, ["A'A", "xhat", "A'[1; -2; 3]", "A xhat"])
    text = page_text(blank, show(blank, "calculator").sheet)
    for result in ("= [1, 0; 0, 1]", "= [3√2; 2√3]", "= [−√2; ", "= [5; 2; −1]"):
        assert result in text


def test_a_length_keeps_a_short_fraction_under_its_root(blank):
    type_text("1\t0\t1\t1\t0\t1\t2\t1\t3\t")
    captions = {phrase.text for phrase in pane(blank, "projection_plot").scene.phrases}
    assert {"‖p‖ = √(26/3)", "‖e‖ = 4/√3"} <= captions
