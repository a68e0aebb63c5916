"""The path in the window, and the file that keeps it."""

import os
from pathlib import Path

import pytest
from driving import choose, finish_jobs, pane, press
from practice.by_keys import answer_dialogs, enter, finish, foot, give, problem, read_on, said
from qtpy.QtCore import Qt
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QFileDialog

from hatmatrix.document import edits
from hatmatrix.document.document import Answer
from hatmatrix.practice.path.progress import PathProgress, PathStep, Support
from hatmatrix.practice.path.progress_file import read_progress, write_progress
from hatmatrix.ui.features.practise.session import Session
from hatmatrix.ui.widgets.messages import Button

SKILL = "normal-equations"


@pytest.fixture
def walk(tutor, monkeypatch):
    monkeypatch.setattr("hatmatrix.ui.features.practise.path_walk.any_seed", lambda: 4)
    press("Alt+4")
    return tutor.findChild(Session).walk


def standing(tutor):
    item = pane(tutor, "practice").skills.currentItem()
    return item.data(Qt.ItemDataRole.AccessibleDescriptionRole)


def whole_problem(tutor, walk):
    walk.start(PathStep(SKILL, Support.NONE))
    finish(tutor)


def keep_in(monkeypatch, path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))


def test_a_new_student_learns_the_first_skill_by_keys_alone(tutor, walk):
    pane(tutor, "practice").start_button.click()
    view, seen = problem(tutor), []
    assert view.parts[view.attempt.current].working.text() and not view.work.editor.isVisible()
    for _ in range(6):
        seen.append(view.support_button.text())
        finish(tutor)
        last = foot(tutor), standing(tutor)
        read_on(tutor, view.next_button)
    assert seen[:3] == ["Worked example", "Mostly done for you", "Partly done for you"]
    assert seen[3:] == ["Whole problem"] * 3 and "learned it" in last[0] and last[1] == "learned"
    assert walk.step == PathStep(walk.skills[1].name, Support.EXAMPLE)


def test_the_list_stays_still_when_a_skill_is_clicked(tutor, walk):
    skills = pane(tutor, "practice").skills
    (item,) = skills.findItems("Fitting a parabola", Qt.MatchFlag.MatchContains)
    skills.scrollToItem(item, skills.ScrollHint.PositionAtBottom)
    place = skills.visualItemRect(item)
    QTest.mouseClick(skills.viewport(), Qt.MouseButton.LeftButton, pos=place.center())
    finish_jobs(tutor)
    assert walk.step.skill == "curve-fitting" and skills.visualItemRect(item) == place


def test_enter_shows_all_of_a_long_step_before_the_next(tutor, walk):
    tutor.resize(1000, 460)
    walk.start(PathStep(SKILL, Support.EXAMPLE))
    press("Up")
    view = problem(tutor)
    first, button = view.attempt.current, view.work.onward_button
    assert button.hasFocus() and button.visibleRegion().isEmpty()
    press("Return")
    assert view.attempt.current == first and view.scroller.verticalScrollBar().value() > 0


@pytest.mark.parametrize("aid", ["Ctrl+G", "Ctrl+Shift+M"])
def test_help_ends_the_run_and_a_typing_slip_does_not(tutor, walk, aid):
    walk.start(PathStep(SKILL, Support.NONE))
    give(tutor, Answer((("1", "2"), ("3", "4//"))))
    finish(tutor)
    assert standing(tutor) == "1 of 3 in a row"
    press("Return", aid)
    assert standing(tutor) == "0 of 3 in a row"
    finish(tutor)
    assert standing(tutor) == "0 of 3 in a row" and "does not count" in foot(tutor)


def test_a_named_mistake_comes_back(tutor, walk):
    walk.start(PathStep(SKILL, Support.NONE))
    x = [int(cell) for cell in tutor.workspace.document.table.column(0)]
    enter(f"2, 2, {len(x)}, {sum(x)}, {sum(x)}, {sum(x) ** 2}")
    assert "square" in said(tutor).lower()
    finish(tutor)
    press("Return")
    assert walk.step.showing == "square_of_sum" and "mistake" in foot(tutor)
    finish(tutor)
    assert walk.next.showing is None


def test_changed_data_earn_nothing(tutor, walk):
    walk.start(PathStep(SKILL, Support.NONE))
    tutor.workspace.edit(edits.set_cell, 0, 1, "0.5")
    finish(tutor)
    assert walk.progress == PathProgress() and "does not count" in foot(tutor)


def test_an_unfinished_problem_waits_while_the_student_goes_elsewhere(tutor, walk, monkeypatch):
    asked = answer_dialogs(monkeypatch, Button.Cancel)
    walk.start(PathStep(SKILL, Support.NONE))
    enter("2, 2, 4")
    begun = tutor.workspace.document
    pane(tutor, "practice").enter()
    press("Down", "Return")
    assert walk.step.skill != SKILL
    pane(tutor, "practice").enter()
    press("Up", "Return")
    assert tutor.workspace.document == begun and not asked


def test_progress_is_written_only_where_the_student_says(tutor, walk, tmp_path, monkeypatch):
    tutor.filing.guard_against_crashes()
    whole_problem(tutor, walk)
    asked = answer_dialogs(monkeypatch, Button.Cancel, Button.Save)
    assert not tutor.filing.may_close() and asked == ["Keep your progress on the path?"]
    keep_in(monkeypatch, tmp_path / "ada")
    assert tutor.filing.may_close()
    whole_problem(tutor, walk)
    assert read_progress(tmp_path / "ada.hatprogress").of(SKILL).run == 2
    assert tutor.filing.may_close() and len(asked) == 2
    pane(tutor, "practice").away_button.click()
    assert walk.progress == PathProgress()
    tutor.filing.open_file(tmp_path / "ada.hatprogress")
    assert (
        standing(tutor) == "2 of 3 in a row" and "“ada”" in pane(tutor, "practice").keeping.text()
    )
    files = [p for p in Path(os.environ["XDG_DATA_HOME"]).parent.rglob("*") if p.is_file()]
    assert not [p for p in files if b"hatprogress" in p.read_bytes() or b"run" in p.read_bytes()]


def test_a_damaged_file_is_explained_and_left_alone(tutor, walk, tmp_path, monkeypatch):
    (path := tmp_path / "ada.hatprogress").write_text('{"format": "hatmatrix-prog')
    asked = answer_dialogs(monkeypatch, Button.Ok)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    choose(tutor, "Practice", "Open my progress")
    whole_problem(tutor, walk)
    assert "damaged" in asked[0] and path.read_text() == '{"format": "hatmatrix-prog'


def test_keeping_does_not_quietly_replace_an_earlier_file(tutor, walk, tmp_path, monkeypatch):
    write_progress(PathProgress(finished=90), path := tmp_path / "ada.hatprogress")
    asked = answer_dialogs(monkeypatch, Button.Cancel)
    keep_in(monkeypatch, path)
    pane(tutor, "practice").keep_button.click()
    assert "would be lost" in asked[0] and read_progress(path).finished == 90


def test_a_file_that_another_window_wrote_is_not_overwritten(tutor, walk, tmp_path, qtbot):
    write_progress(PathProgress(), path := tmp_path / "ada.hatprogress")
    tutor.filing.open_file(path)
    write_progress(PathProgress(finished=9), path)
    with qtbot.waitSignal(tutor.workspace.noticed) as notice:
        whole_problem(tutor, walk)
    assert "changed by something else" in notice.args[0]
    assert read_progress(path).finished == 9 and walk.kept.is_unkept
