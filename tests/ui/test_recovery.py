"""No sequence of commands, crashes and second windows loses work without a question."""

import signal
import sys
from dataclasses import replace
from itertools import count
from random import Random

import driving
import pytest
from filing import child, choose, click, files_in, first_x, start, state, tutor, type_x, user
from qtpy.QtWidgets import QFileDialog, QMessageBox

from hatmatrix.files import load, load_example, save
from hatmatrix.ui import TutorWidget
from hatmatrix.ui.features.practise.session import Session
from hatmatrix.ui.filing import crash_guard, recovery
from hatmatrix.ui.filing.offering import RecoveryOffers
from hatmatrix.ui.filing.recovery import AbandonedSearch, SafeCopy
from hatmatrix.ui.filing.work import Work
from hatmatrix.ui.widgets.messages import Button

__all__ = ["choose", "start", "state", "tutor", "user"]


def crash(tutor):
    """Leave on disk what a window leaves when it is killed, and forget its work."""
    save_state = tutor.filing.save_state
    save_state.update_copy()
    copies = save_state._guard._copies
    while copies:
        copies.popitem()[1].release()
    reset(tutor)


def reset(tutor):
    tutor.filing.save_state.aside.clear()
    tutor.set_data(load_example("first-line"))


def copied_x(state):
    return sorted(load(path).document.table.cell(0, 0) for path in state.rglob("*.hatmatrix"))


def move_to_another_computer(state):
    for lock in state.rglob("*.lock"):
        lock.write_text("4242\npython\nlab-12\n" + "f" * 32 + "\n")


def test_a_stale_copy_says_so_and_does_not_overwrite_the_newer_file(qtbot, start, user, tmp_path):
    path, first = tmp_path / "mine.hatmatrix", start()
    save(load_example("parabola"), path)
    first.open(path)
    type_x(qtbot, first, "71")
    crash(first)
    first.open(path)
    type_x(qtbot, first, "72")
    click(first, "Save")
    defaults = []

    def restore(box):
        defaults.append(box.defaultButton().text())
        box.button(QMessageBox.StandardButton.Yes).click()

    user.answers += [restore, "Cancel"]
    click(second := start(), "Save")
    assert (first_x(second), load(path).document.table.cell(0, 0)) == ("71", "72")
    assert defaults == ["Ask next time"]
    assert all(part in user.read[0] for part in (str(path), "Last changed", "saved again", "rows"))


def test_an_unfinished_formula_comes_back(qtbot, start, user):
    line = driving.pane(first := start(), "formula")
    line.end(False)
    qtbot.keyClicks(line, " + log(")
    crash(first)
    assert line.text() == "y ~ x"
    user.answers.append("Restore")
    assert driving.pane(start(), "formula").text() == "y ~ x + log("


def test_closing_asks_about_an_unfinished_formula(qtbot, tutor, user):
    line = driving.pane(tutor, "formula")
    line.end(False)
    qtbot.keyClicks(line, " + log(\r")
    user.answers += ["Cancel", "Close anyway"]
    assert not tutor.filing.may_close()
    assert "y ~ x + log(" in user.read[0]
    assert line.text() == "y ~ x + log("
    assert tutor.filing.may_close()
    line.setText("y ~ x")


def test_another_computers_copy_is_taken_only_once_its_window_is_gone(state):
    work, copy = Work(load_example("parabola"), None), SafeCopy()

    def offered(meanwhile):
        search = AbandonedSearch()
        found = list(search.first_look())
        meanwhile()
        return [abandoned.work.document for abandoned in (*found, *search.second_look())]

    copy.write(work)
    move_to_another_computer(state)
    assert offered(lambda: None) == [], "silent, but the drive passes its lock on"
    copy.release()
    (state / "unsaved" / f"{copy.name}.lock").touch()
    move_to_another_computer(state)
    heartbeat = state / "unsaved" / copy.name / "alive"
    assert offered(lambda: (driving.QTest.qWait(15), heartbeat.touch())) == [], "alive"
    assert offered(lambda: driving.QTest.qWait(15)) == [work.document]


def test_a_copy_that_was_removed_under_a_live_window_is_made_again(qtbot, tutor, state):
    type_x(qtbot, tutor, "71")
    tutor.filing.save_state.update_copy()
    next(state.rglob("*.hatmatrix")).unlink()
    qtbot.waitUntil(lambda: copied_x(state) == ["71"], timeout=10 * recovery.HEARTBEAT_MS)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_straight_after_an_edit_loses_nothing(name, state):
    with child(
        state,
        "sys.modules['hatmatrix.ui.filing.crash_guard'].CrashGuard.follow = lambda _: None",
        "workspace.edit(edits.set_cell, 0, 0, '77')",
        "QTimer.singleShot(0, print)",
    ) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.Signals[name])
            assert process.wait(30) == -signal.Signals[name]
        finally:
            process.kill()
    assert copied_x(state) == ["77"]


def test_an_exit_that_is_cancelled_after_dont_save_leaves_the_work_guarded(
    qtbot, tutor, user, state
):
    type_x(qtbot, tutor, "71")
    user.answers += ["Don’t save", "Cancel", "Don’t save"]
    assert tutor.filing.may_close() and tutor.filing.unsaved
    qtbot.waitUntil(lambda: copied_x(state) == ["71"])
    assert not tutor.filing.may_close()
    assert tutor.filing.may_close()
    tutor.filing.closed()
    assert not tutor.filing.save_state.update_copy() and not files_in(state)


def test_own_data_outlives_an_example_between_two_problems(qtbot, tutor, user, state):
    session = tutor.findChild(Session)
    type_x(qtbot, tutor, "71")
    session.start_problem()
    tutor.filing.open_example("parabola")
    session.start_problem()
    qtbot.waitUntil(lambda: copied_x(state) == ["71"])
    user.answers.append("Cancel")
    assert not tutor.window().close() and "set aside" in user.read[0]
    session.go_back()
    assert (first_x(tutor), tutor.filing.unsaved, session.can_go_back) == ("71", True, False)
    tutor.workspace.undo()
    assert first_x(tutor) == "1"


def notes_in(documents):
    return {word for document in documents for word in document.note.split() if "№" in word}


class Lab:
    """Two windows, two files and a user who acts at random. Each edit leaves a numbered note."""

    def __init__(self, seed, folder, state, monkeypatch):
        self.random, self.state, self.numbers = Random(seed), state, count()
        self.files = [folder / "a.hatmatrix", folder / "b.hatmatrix"]
        self.tutors = [TutorWidget(), TutorWidget()]
        self.owed = set()
        self.asked = []
        for window in self.tutors:
            window.filing.guard_against_crashes()
        for module in ("filing.saving", "filing.offering", "widgets.save_dialog"):
            monkeypatch.setattr(f"hatmatrix.ui.{module}.ask", self.answer)
        monkeypatch.setattr(QFileDialog, "getSaveFileName", self.name_a_file)
        monkeypatch.setattr(crash_guard, "_SOONEST_MS", 10**6)

    def answer(self, parent, text, more, buttons, **options):
        self.asked.append(choice := self.random.choice(list(buttons)))
        if choice == Button.Yes:
            self.filed_when_asked |= self.filed()
        return choice

    def name_a_file(self, *_):
        # With no suffix, it is the program and not the system's dialog that must ask.
        return str(self.random.choice(self.files).with_suffix("")), ""

    def places(self):
        """The notes that each window, file and abandoned copy holds."""
        states = [tutor.filing.save_state for tutor in self.tutors]
        documents = [work.document for s in states for work in (s.shown, *s.aside)]
        documents += [load(path).document for path in self.state.rglob("*.hatmatrix")]
        return notes_in(documents) | self.filed()

    def filed(self):
        return notes_in(load(path).document for path in self.files if path.exists())

    def step(self):
        tutor, self.asked = self.random.choice(self.tutors), []
        filing, session = tutor.filing, tutor.findChild(Session)
        path = self.random.choice(self.files)
        actions = {
            "edit": lambda: self.edit(tutor),
            "edit again": lambda: self.edit(tutor),
            "open": lambda: path.exists() and filing.open_file(path),
            "new": lambda: filing.replace_with(load_example("mean")),
            "example": lambda: filing.open_example("outlier"),
            "problem": lambda: session.start_problem(1),
            "back": session.go_back,
            "save": filing.save,
            "save as": filing.save_as,
            "close": lambda: filing.may_close() and reset(tutor),
            "cancelled exit": filing.may_close,
            "crash": lambda: self.crash(tutor),
        }
        name, self.filed_when_asked = self.random.choice(list(actions)), set()
        actions[name]()
        held = self.places()
        if name == "cancelled exit":
            self.asked = [answer for answer in self.asked if answer != Button.Discard]
            filing.save_state.expect_to_close(False)
        if Button.Yes in self.asked and name != "crash":
            self.owed -= self.filed_when_asked - self.filed()
        if Button.Discard in self.asked:
            self.owed &= held
        assert self.owed <= held, name

    def edit(self, tutor):
        self.owed.add(note := f"№{next(self.numbers)}")
        tutor.workspace.edit(lambda document: replace(document, note=f"{document.note} {note}"))

    def crash(self, tutor):
        crash(tutor)
        assert self.owed <= self.places()
        restored = []

        def restore(abandoned):
            if restored:
                abandoned.copy.release()
            else:
                restored.append(tutor.filing.restore(abandoned))

        RecoveryOffers(tutor, restore).start()


@pytest.mark.parametrize("seed", [5, 6])
def test_no_sequence_loses_work_without_a_question(seed, qtbot, tmp_path, state, monkeypatch):
    lab = Lab(seed, tmp_path, state, monkeypatch)
    for window in lab.tutors:
        qtbot.addWidget(window)
    steps_with_work_at_stake = 0
    for _ in range(150):
        lab.step()
        steps_with_work_at_stake += bool(lab.owed)
    assert steps_with_work_at_stake > 50
    for window in lab.tutors:
        reset(window)
