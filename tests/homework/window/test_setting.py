import pytest
from driving import LEFT, NO_KEYS, choose, finish_jobs, from_menu, pane, press, type_text
from homework.window.users import notice, set_homework, tick
from qtpy.QtCore import QPoint
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication, QLabel

from hatmatrix.document.assignment import Feedback
from hatmatrix.document.problems import problems_of
from hatmatrix.files import load, load_example, save
from hatmatrix.ui.features.homework.issuing import IssueDialog


def preview_text(tutor):
    labels = pane(tutor, "homework_preview").findChildren(QLabel)
    return "\n".join(label.text() for label in labels if label.isVisible())


def add_own(editor, typed):
    editor.own_button.click()
    QApplication.processEvents()
    type_text(typed)
    return list(editor.rows.values())[-1]


@pytest.fixture
def dialog(tutor, point_to, roster):
    editor = set_homework(tutor)
    type_text("Week 3")
    tick(tutor, "Find the coefficients")
    editor.issue_button.click()
    dialog = tutor.findChild(IssueDialog)
    point_to(roster)
    dialog.roster.choose_button.click()
    return dialog


def test_three_parts_are_set_by_keys_and_clicks_and_opened_again(tutor, point_to, tmp_path):
    editor = set_homework(tutor)
    type_text("Week 3\t\tFit it.")
    tick(tutor, "Find the residuals")
    tick(tutor, "Find the coefficients")
    add_own(editor, "Predict at 7.\tbetahat[1] + 7 betahat[2]\t2.5\t")
    editor.feedback.setFocus()
    press("Down")
    values = [row.value.text() for row in editor.rows.values()]
    assert values == ["(9/7, 15/14)", "(−5/14, 11/7, −3/2, 2/7)", "123/14"]
    assert editor.total.text() == "4.5 points in all"
    assert "Fit it." in preview_text(tutor) and "Predict at 7." in preview_text(tutor)
    assert tutor.filing.unsaved
    point_to(tmp_path / "week.hatmatrix")
    choose(tutor, "File", "Save")
    tutor.filing.open_example("outlier")
    assert tutor.activity == "explore"
    assert not tutor.activity_bar.activities.buttons["homework"].isVisible()
    tutor.open(tmp_path / "week.hatmatrix")
    assert tutor.activity == "homework" and editor.title.text() == "Week 3"
    assert tutor.workspace.document.cover.feedback is Feedback.VERDICTS
    assert [row.value.text() for row in editor.rows.values()] == values


def test_a_fault_is_shown_in_its_own_part_and_the_draft_is_kept(tutor, point_to, tmp_path):
    editor = set_homework(tutor)
    faulty = add_own(editor, "First.\tX y")
    sound = add_own(editor, "Second.\t2 + 3")
    assert "4 × 2" in faulty.value.text() and sound.value.text() == "5"
    assert "Second." in preview_text(tutor) and "First." not in preview_text(tutor)
    later = add_own(editor, "Third.\t2*part2")
    assert later.value.text() == "10"
    point_to(tmp_path / "draft.hatmatrix")
    choose(tutor, "File", "Save")
    kept = load(tmp_path / "draft.hatmatrix").document.tasks
    assert [task.answer for task in kept] == ["X y", "2 + 3", "2*part2"]


def test_a_spell_of_typing_is_one_undo_and_survives_a_tick(tutor):
    editor = set_homework(tutor)
    type_text("Week 3")
    tick(tutor, "Find the residuals")
    choose(tutor, "Edit", "Undo")
    assert editor.title.text() == "Week 3" and not editor.rows
    choose(tutor, "Edit", "Undo")
    assert editor.title.text() == ""


def test_saving_an_assignment_does_not_replace_the_example_that_it_came_from(
    tutor, point_to, tmp_path
):
    save(load_example("outlier"), tmp_path / "lecture.hatmatrix")
    tutor.open(tmp_path / "lecture.hatmatrix")
    set_homework(tutor)
    point_to(tmp_path / "week.hatmatrix")
    choose(tutor, "File", "Save")
    assert load(tmp_path / "lecture.hatmatrix").document == load_example("outlier")
    assert load(tmp_path / "week.hatmatrix").document.is_assignment


def test_each_problem_keeps_its_own_parts_and_follows_the_course(tutor):
    editor = set_homework(tutor)
    tick(tutor, "Find XᵀX")
    editor.problems.add_button.click()
    from_menu("Generated, with the nine steps", "A parabola")
    assert editor.problems.chooser.text() == "Problem 2 of 2" and len(editor.rows) == 9
    choose(tutor, "View", "Linear algebra")
    asks = [problem.tasks[0].ask for problem in problems_of(tutor.workspace.document)]
    assert asks == ["Find AᵀA.", "Find AᵀA."]
    assert editor.numbers.currentText() == "Each gets a new problem of this kind"
    editor.problems.chooser.click()
    from_menu("Remove it")
    assert list(editor.rows) == ["xtx"]


def test_an_unfinished_problem_is_named_before_any_roster_is_asked_for(tutor):
    editor = set_homework(tutor)
    editor.issue_button.click()
    assert "Tick at least one part" in notice(tutor) and not tutor.findChild(IssueDialog)


def test_issuing_shows_the_roster_and_says_what_to_hand_out(dialog, tmp_path):
    model = dialog.roster.table.model()
    assert [model.index(1, j).data() for j in range(2)] == ["s2", "<b>Bo</b>"]
    dialog.roster.ids.activated.emit(dialog.roster.ids.findText("login"))
    assert model.index(1, 0).data() == "bb"
    assert dialog.issue_button.text() == "Issue to 3 students"
    dialog.issue_button.click()
    assert "Hand out" in dialog.message.text() and "Keep the folder" in dialog.message.text()
    folder = tmp_path / "Week 3"
    names = {path.name for path in (folder / "students").iterdir()}
    assert names == {f"{who}.{kind}" for who in ("al", "bb", "cc") for kind in ("pdf", "hatmatrix")}
    assert (folder / "instructor" / "keys.pdf").is_file()


def test_a_roster_with_no_column_called_id_asks_for_one(dialog, roster):
    roster.write_text("Who,Matrikel\nAnn,007\n")
    dialog.roster.choose_button.click()
    assert not dialog.issue_button.isEnabled() and "Choose" in dialog.roster.message.text()
    dialog.roster.ids.activated.emit(dialog.roster.ids.findText("Matrikel"))
    assert dialog.roster.table.model().index(0, 0).data() == "007"
    assert dialog.issue_button.isEnabled()


def test_cancelling_an_issue_writes_nothing(dialog, tutor, pausing, tmp_path):
    dialog.issue_button.click()
    assert dialog.job.isVisible() and not dialog.issue_button.isEnabled()
    dialog.job.cancel_button.click()
    finish_jobs(tutor)
    assert "Nothing was written" in dialog.message.text() and dialog.issue_button.isEnabled()
    assert not (tmp_path / "Week 3").exists()


def test_weighted_data_are_set_too(tutor):
    tutor.filing.open_example("weighted")
    editor = set_homework(tutor)
    assert editor.numbers.currentText() == "Each gets a variant of these"
    tick(tutor, "Find the coefficients")
    assert "Find the coefficients." in preview_text(tutor)


def test_a_click_on_the_box_itself_ticks_a_part_and_unticks_it(tutor):
    set_homework(tutor)
    ticks = pane(tutor, "parts_to_tick").list
    for row, asked in ((1, ["xty"]), (0, ["xtx", "xty"]), (1, ["xtx"])):
        line = ticks.visualItemRect(ticks.item(row))
        box = QPoint(line.left() + 9, line.center().y())
        QTest.mouseClick(ticks.viewport(), LEFT, NO_KEYS, box)
        QApplication.processEvents()
        assert [task.name for task in tutor.workspace.latest.tasks] == asked


def test_an_examples_remark_does_not_become_the_question(tutor):
    remark = tutor.workspace.document.note
    set_homework(tutor)
    tick(tutor, "Find the coefficients")
    assert remark and remark not in preview_text(tutor)
