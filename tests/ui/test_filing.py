"""Opening, saving and never losing work, in the real window."""

import os
from fractions import Fraction

import driving
import pytest
from driving import pane
from filing import (
    child,
    choose,
    click,
    files_in,
    first_x,
    menu_item,
    start,
    state,
    tutor,
    type_x,
    user,
)
from qtpy.QtCore import QMimeData, QPointF, Qt, QUrl
from qtpy.QtGui import QDragEnterEvent, QDropEvent
from qtpy.QtWidgets import QApplication

from hatmatrix.files import load, load_example, save
from hatmatrix.ui.shell.overlays import Notice

__all__ = ["choose", "start", "state", "tutor", "user"]


def test_save_takes_a_cell_that_is_still_being_typed(qtbot, tutor, choose, tmp_path):
    type_x(qtbot, tutor, "1/3", enter=False)
    assert tutor.window().windowTitle().startswith("A first line*")
    choose(tmp_path / "mine")
    click(tutor, "Save")
    assert load(tmp_path / "mine.hatmatrix").document.table.cell(0, 0) == "1/3"
    assert tutor.window().windowTitle() == "mine – Hat Matrix"


def test_a_data_file_is_never_overwritten_and_becomes_recent(qtbot, tutor, choose, tmp_path):
    path = tmp_path / "marks.csv"
    path.write_text("x,y\n1,2\n2,4\nTotal,6\n")
    choose(path)
    click(tutor, "Open…")
    assert "Total 6" in tutor.findChild(Notice).text()
    type_x(qtbot, tutor, "7")
    click(tutor, "Save")
    assert path.read_text() == "x,y\n1,2\n2,4\nTotal,6\n"
    recent = menu_item(tutor.menu_bar.menus["File"], "Open recent").menu()
    menu_item(recent, "marks.csv  ").trigger()
    assert first_x(tutor) == "1"


def test_replacing_unsaved_work_asks_first(qtbot, tutor, user):
    type_x(qtbot, tutor, "7")
    user.answers += ["Cancel", "Cancel", "Don’t save"]
    assert not tutor.window().close()
    driving.choose(tutor, "File", "Examples", "A parabola")
    assert first_x(tutor) == "7"
    driving.choose(tutor, "File", "Examples", "A parabola")
    assert first_x(tutor) == "-2"


def test_a_failed_save_keeps_the_mark_and_the_window(qtbot, tutor, user, choose, tmp_path):
    type_x(qtbot, tutor, "7")
    choose(tmp_path / "gone" / "mine.hatmatrix")
    user.answers += ["Save", "Cancel"]
    assert not tutor.window().close()
    assert "folder does not exist" in user.read[-1]
    assert "*" in tutor.window().windowTitle()


def test_save_asks_before_undoing_another_windows_save(qtbot, tutor, user, tmp_path):
    path = tmp_path / "shared.hatmatrix"
    save(load_example("outlier"), path)
    tutor.open(path)
    save(load_example("parabola"), path)
    os.utime(path, (0, 0))
    type_x(qtbot, tutor, "7")
    user.answers.append("Cancel")
    click(tutor, "Save")
    assert load(path).document == load_example("parabola")


def test_a_damaged_file_leaves_the_present_work(tutor, user, tmp_path):
    (tmp_path / "bad.hatmatrix").write_text('{"format": "hatm')
    user.answers.append("OK")
    tutor.filing.open_file(tmp_path / "bad.hatmatrix")
    assert "damaged" in user.read[0]
    assert tutor.fit.beta == [Fraction(9, 7), Fraction(15, 14)]


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")
def test_a_dropped_ambiguous_file_is_previewed(qtbot, tutor, user, tmp_path):
    (tmp_path / "doses.txt").write_text("x\ty\n1,250\t5\n2,750\t8\n")
    previews = []

    def pick_second(dialog):
        for row in (0, 1):
            dialog.choices.setCurrentRow(row)
            previews.append(dialog.result_table.model().index(0, 0).data())
        dialog.accept()

    user.answers.append(pick_second)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(tmp_path / "doses.txt"))])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(tutor, QDragEnterEvent(QPointF(9, 9).toPoint(), *how))
    QApplication.sendEvent(tutor, QDropEvent(QPointF(9, 9), *how))
    qtbot.waitUntil(lambda: tutor.fit.beta == [Fraction(5, 2), 2])
    assert previews == ["1250", "1.250"]


def test_an_ambiguous_paste_is_previewed(qtbot, tutor, user):
    QApplication.clipboard().setText("1,5\n2,25")
    user.answers.append(lambda dialog: (dialog.choices.setCurrentRow(1), dialog.accept()))
    pane(tutor, "data_pane").grid.go_to_typed(0, 0)
    click(tutor, "Paste", "Edit")
    qtbot.waitUntil(lambda: tutor.filing.unsaved)
    assert tutor.workspace.document.table.column(0) == ["1.5", "2.25", "3", "6"]


def test_the_title_and_note_are_one_undo(qtbot, tutor, user):
    def describe(dialog):
        dialog.title.clear()
        qtbot.keyClicks(dialog.title, "<b>Mine")
        dialog.note.setPlainText("Week 3")
        dialog.accept()

    user.answers.append(describe)
    click(tutor, "Title and note")
    assert tutor.window().windowTitle().startswith("<b>Mine*")
    assert pane(tutor, "data_pane").message.text() == "Week 3"
    tutor.workspace.undo()
    assert not tutor.filing.unsaved


def test_windows_keep_their_own_copies_and_leave_nothing(qtbot, start, user, state):
    first = start()
    type_x(qtbot, first, "71")
    qtbot.waitUntil(lambda: any(state.rglob("*.hatmatrix")))
    second = start()
    type_x(qtbot, second, "72")
    second.filing.save_state.update_copy()
    user.answers += ["Don’t save"] * 2
    second.window().close()
    assert [load(path).document.table.cell(0, 0) for path in state.rglob("*.hatmatrix")] == ["71"]
    first.window().close()
    assert not files_in(state)


def test_work_is_offered_back_after_a_kill_in_mid_edit(qtbot, start, user, state, tmp_path):
    path = tmp_path / "mine.hatmatrix"
    save(load_example("parabola"), path)
    opening = f"filing.open_file(pathlib.Path({str(path)!r}))"
    with child(state, opening, "workspace.preview(edits.set_cell, 0, 0, '77')") as process:
        try:
            qtbot.waitUntil(lambda: any(state.rglob("origin")), timeout=60_000)
        finally:
            process.kill()
    assert load(path).document == load_example("parabola")
    user.answers += ["Ask next time", "Restore"]
    assert first_x(start()) == "1"
    tutor = start()
    assert (first_x(tutor), tutor.window().windowTitle()) == ("77", "mine* – Hat Matrix")
    click(tutor, "Save")
    assert load(path).document.table.cell(0, 0) == "77"
    assert not files_in(state / "unsaved")


def test_an_unexpected_exception_is_shown_and_the_data_is_kept(state):
    with child(
        state,
        "workspace.edit(edits.set_cell, 0, 0, '77')",
        "def look():",
        "    if box := QApplication.activeModalWidget():",
        "        print(box.text().split()[:3], workspace.document.table.cell(0, 0))",
        "timer = QTimer(filing); timer.timeout.connect(look); timer.start(10)",
        "1 / 0",
    ) as process:
        try:
            assert process.stdout.readline().strip() == "['Something', 'went', 'wrong'] 77"
        finally:
            process.kill()
    assert any(state.rglob("*.hatmatrix"))
