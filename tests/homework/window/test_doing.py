import pytest
from driving import choose, click_cell, drag, from_menu, grid, pane, press, show, type_text
from export.running import pdf_text
from homework.window.users import notice
from qtpy.QtCore import QPoint, QPointF
from qtpy.QtWidgets import QApplication

from hatmatrix.document import Document, Table
from hatmatrix.document.tasks import Task
from hatmatrix.errors import UserError
from hatmatrix.files import load, save
from hatmatrix.homework import Assignment, issue, read_roster
from hatmatrix.typeset import Plain, Printer
from hatmatrix.ui.filing import autosave


@pytest.fixture
def mine(tutor, issued, monkeypatch):
    monkeypatch.setattr(autosave, "_PAUSE_MS", 0)
    tutor.open(path := issued / "students" / "s1.hatmatrix")
    QApplication.processEvents()
    return path


def strip(tutor):
    return pane(tutor, "homework_saving").label.text()


def in_a_cell(tutor):
    click_cell(tutor, 0, "y")
    type_text("9\n")


def pasting(tutor):
    QApplication.clipboard().setText("5\t6")
    click_cell(tutor, 0, "x")
    press("Ctrl+V")


def deleting(tutor):
    click_cell(tutor, 0, "x")
    press("Delete")


def in_the_formula(tutor):
    press("Ctrl+L")
    type_text("y ~ 1")


def dragging(tutor):
    fit = show(tutor, "fit_plot")
    table = tutor.workspace.document.table
    start = QPointF(*fit.plot.canvas.pixel(*(float(table.cell(0, j)) for j in range(2))))
    drag(fit.plot, start, start + QPointF(5, 20), start + QPointF(5, 40))


ROUTES = {
    "cell": in_a_cell,
    "paste": pasting,
    "delete": deleting,
    "formula": in_the_formula,
    "drag": dragging,
    "intercept": lambda tutor: pane(tutor, "data_pane").intercept.click(),
    "row": lambda tutor: choose(tutor, "Edit", "Use this row"),
    "column": lambda tutor: choose(tutor, "Edit", "Add a predictor"),
    "ridge": lambda tutor: choose(tutor, "Model", "Ridge"),
    "weights": lambda tutor: choose(tutor, "Model", "Weight the rows by", "1/x"),
    "course": lambda tutor: choose(tutor, "View", "Linear algebra"),
}


def test_no_route_changes_the_data_or_the_model_and_each_says_why(tutor, mine):
    given, data = tutor.workspace.document, pane(tutor, "data_pane")
    tutor.activity = "explore"
    for name, route in ROUTES.items():
        pane(tutor, "notice").hide()
        grid(tutor).setFocus()
        route(tutor)
        assert notice(tutor).startswith("This is homework"), name
        assert tutor.workspace.latest == given, name
        assert data.formula.text() == "y ~ x" and data.intercept.isChecked(), name
    with pytest.raises(UserError, match="locked"):
        tutor.set_data(mine, "y ~ 0 + x")


def calculate(tutor, line):
    (calculator := show(tutor, "calculator")).setFocus()
    type_text(f"{line}\n")
    printer = Printer(Plain(), tutor.workspace.context)
    return calculator, " ".join(block.text(printer) for block in calculator.sheet.blocks)


@pytest.mark.parametrize("place", ["X", "y"])
def test_the_calculator_keeps_its_lines_but_cannot_put_one_in_the_grid(tutor, mine, place):
    given = tutor.workspace.document
    calculator, _ = calculate(tutor, "[1; 2; 3; 4; 9]")
    press("Up")
    calculator.sheet.menu_wanted.emit(QPoint())
    from_menu(f"Make it the grid’s {place}")
    assert "data and model are locked" in notice(tutor)
    now = tutor.workspace.latest
    assert now.calculator == ("[1; 2; 3; 4; 9]",) and now.has_same_fit(given)


def test_the_calculator_adds_up_real_data_and_not_a_hand_problem(tutor, mine, roster, tmp_path):
    assert "Hidden" in calculate(tutor, "sum(y)")[1]
    table = Table.of({"x": list(map(str, range(30))), "y": [str(k * k % 211) for k in range(30)]})
    problem = Document(table, "y ~ x", tasks=(Task("line", "Fit it.", "betahat"),))
    issue(Assignment("Real", (problem,)), read_roster(roster), tmp_path / "real", seed=1)
    tutor.open(tmp_path / "real" / "students" / "s1.hatmatrix")
    QApplication.processEvents()
    total = sum(map(int, tutor.workspace.document.table.column(1)))
    assert f"= {total}" in calculate(tutor, "sum(y)")[1]
    assert tutor.workspace.view.concealed


def test_work_is_saved_as_it_is_typed_and_before_anything_else_is_opened(tutor, mine, qtbot):
    type_text("2\n1\n41")
    qtbot.waitUntil(lambda: not tutor.filing.unsaved)
    assert load(mine).document.answers["line"].rows[0] == ("41",)
    assert "Hand in “s1.hatmatrix”" in strip(tutor)
    type_text("7")
    tutor.set_data({"x": [1, 2], "y": [3, 5]})
    assert load(mine).document.answers["line"].rows[0] == ("417",)


def test_a_read_only_file_is_said_to_be_so_until_the_work_is_saved_elsewhere(
    tutor, mine, qtbot, point_to, tmp_path
):
    mine.chmod(0o444)
    type_text("2\n1\n41")
    qtbot.waitUntil(lambda: "not being saved" in strip(tutor))
    assert "read-only" in strip(tutor) and tutor.filing.unsaved
    point_to(tmp_path / "mine.hatmatrix")
    pane(tutor, "homework_saving").save_button.click()
    assert "Hand in “mine.hatmatrix”" in strip(tutor)
    assert load(tmp_path / "mine.hatmatrix").document.answers


def test_another_windows_changes_are_not_written_over(tutor, mine, qtbot, issued):
    save(other := load(issued / "students" / "s2.hatmatrix").document, mine)
    type_text("2\n1\n41")
    qtbot.waitUntil(lambda: "another window" in strip(tutor))
    assert load(mine).document == other


def test_the_working_is_printed(tutor, mine, point_to, tmp_path):
    type_text("2\n1\n41\n77/3")
    point_to(tmp_path / "working.pdf")
    choose(tutor, "File", "Print my working")
    text = pdf_text(tmp_path / "working.pdf")
    assert "Ann (s1)" in text and "77/3" in text and text.count("Not answered.") == 2


def test_the_record_of_an_issue_opens_as_a_copy(tutor, issued):
    for name in ("assignment.hatmatrix", "issued/s1.hatmatrix"):
        tutor.open(issued / "instructor" / name)
        assert tutor.filing.path is None and "a copy" in notice(tutor)
