"""The two panes and the Practice menu, and when the other panes hide their results."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from qtpy.QtCore import QObject
from qtpy.QtWidgets import QFileDialog

from hatmatrix import practice
from hatmatrix.document import Document
from hatmatrix.ui.core.commands import Command, MenuName
from hatmatrix.ui.core.jobs import Job
from hatmatrix.ui.core.places import Area, Place
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.features.tutoring.checked_answers import CheckedAnswers
from hatmatrix.ui.features.tutoring.session import Session
from hatmatrix.ui.stage import Stage

if TYPE_CHECKING:
    from hatmatrix.practice import ClassMarks
    from hatmatrix.ui.features.tutoring.check_pane import CheckPane
    from hatmatrix.ui.features.tutoring.practice_pane import PracticePane


class Tutoring(QObject):
    """The Practise activity's panes and commands."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.widget)
        self._stage = stage
        self._workspace = workspace = stage.workspace
        self._revealed = self._is_opening = False
        self._checked = CheckedAnswers(workspace)
        self.session = session = Session(stage, self._checked)
        practise = [Activity.PRACTISE]
        self._check = stage.places.add(
            Place(
                name="check_my_work",
                title="Check my work",
                area=Area.WORK,
                activities=practise,
                make=self._make_check_pane,
            )
        )
        self._practice = stage.places.add(
            Place(
                name="practice",
                title="Problems",
                area=Area.RESULTS,
                activities=practise,
                make=self._make_practice_pane,
            )
        )
        stage.menus.add(
            MenuName.PRACTICE,
            Command("Check my work", self.check_my_work, shortcut="Ctrl+M"),
            Command("Hint", self._hint, shortcut="Ctrl+G"),
            Command(
                "Show the results while I work",
                self._switch_revealed,
                shortcut="Ctrl+Shift+M",
                checked=lambda: self._revealed,
            ),
            Command(
                "Clear my answers", self._clear, enabled=lambda: bool(workspace.document.answers)
            ),
            None,
            Command("Choose a problem…", self._choose_problem, shortcut="Ctrl+Shift+J"),
            Command("New problem", session.start_problem, shortcut="Ctrl+J"),
            Command("Short question", session.start_question),
            Command("Back to my data", session.go_back, enabled=lambda: session.can_go_back),
        )
        stage.menus.add(MenuName.TEACH, Command("Mark a folder of documents…", self._choose_folder))
        workspace.opened.connect(self._begin)
        workspace.changing.connect(self._follow)
        workspace.changed.connect(self._enter_if_opening)
        session.changed.connect(self._follow)
        session.asked.connect(self._show_question)

    def check_my_work(self) -> CheckPane:
        pane = self._stage.places.show_pane(self._check)
        pane.enter()
        return pane

    def practice(self) -> PracticePane:
        return self._stage.places.show_pane(self._practice)

    def show_marks(self, folder: Path) -> None:
        work = partial(practice.mark_folder, folder, self._workspace.notation)
        done = partial(self._show_class, folder)
        self._workspace.jobs.start(Job(title="Marking…", work=work, done=done))

    def _show_class(self, folder: Path, marks: ClassMarks) -> None:
        from hatmatrix.ui.features.tutoring.class_marks import ClassMarksDialog

        dialog = ClassMarksDialog(marks, folder, self._workspace, self._stage.widget)
        dialog.opened.connect(self._stage.filing.open_file)
        dialog.show()

    def _make_check_pane(self) -> CheckPane:
        from hatmatrix.ui.features.tutoring.check_pane import CheckPane

        pane = CheckPane(self._workspace, self._checked, self.session.go_on)
        pane.checked.connect(self._follow)
        return pane

    def _make_practice_pane(self) -> PracticePane:
        from hatmatrix.ui.features.tutoring.practice_pane import PracticePane

        return PracticePane(self._workspace, self.session)

    def _follow(self) -> None:
        """An exercise hides the results until it is done. Other data does while it is worked on."""
        workspace, question = self._workspace, self.session.question
        working = self._is_opening or workspace.view.activity is Activity.PRACTISE
        guessing = question is not None and not question.moves and self.session.chosen is None
        by_hand = workspace.document.exercise or guessing or (working and question is None)
        workspace.set_view(concealed=by_hand and not self._revealed and not self._checked.done)

    def _begin(self) -> None:
        """A document with working in it opens on that working."""
        self._revealed = False
        self._is_opening = bool(
            self._workspace.document.exercise or self._workspace.document.answers
        )

    def _enter_if_opening(self) -> None:
        if self._is_opening:
            self._is_opening = False
            self.check_my_work()

    def _switch_revealed(self) -> None:
        self._revealed = not self._revealed
        self._follow()

    def _hint(self) -> None:
        if not self._check.pane.isVisible():
            self.check_my_work()
        self._check.pane.hint()

    def _clear(self) -> None:
        self._workspace.edit(_cleared)
        self.check_my_work().go_to(next(iter(practice.STEPS)))

    def _choose_problem(self) -> None:
        self.practice().setFocus()

    def _show_question(self) -> None:
        self.practice().choices[0].setFocus()

    def _choose_folder(self) -> None:
        start = str(self._stage.filing.folder)
        if chosen := QFileDialog.getExistingDirectory(self._stage.widget, "Mark a folder", start):
            self.show_marks(Path(chosen))


def _cleared(document: Document) -> Document:
    return replace(document, answers={})
