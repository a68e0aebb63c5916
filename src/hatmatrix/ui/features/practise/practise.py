"""The Practise activity's panes and commands, and when the other panes hide their results."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from qtpy.QtCore import QObject

from hatmatrix.document import Document
from hatmatrix.files.disk import PROGRESS_SUFFIX
from hatmatrix.ui.core.commands import Command, MenuName
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.places import Area, Place
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.features.practise.session import Session
from hatmatrix.ui.stage import Stage

if TYPE_CHECKING:
    from hatmatrix.ui.features.practise.problem_pane import ProblemPane


class Practise(QObject):
    """The Practise activity. Its panes, and all that marks, are loaded when first wanted."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.widget)
        self._stage = stage
        self._workspace = workspace = stage.workspace
        self._revealed = self._is_opening = False
        self.session = Session(stage)
        self._add_places()
        self._add_commands()
        stage.filing.hand_over(PROGRESS_SUFFIX, self._open_progress)
        workspace.opened.connect(self._begin)
        workspace.changing.connect(self._follow)
        workspace.changed.connect(self._enter_if_opening)

    def check_my_work(self) -> ProblemPane:
        """Of a set problem, or else of the data in the grid."""
        self._workspace.set_view(checks_own_problem=not _is_set(self._workspace.document))
        return self._enter()

    def check_own_problem(self) -> None:
        """Back to the student's own data, with the grid to type in."""
        session, workspace = self.session, self._workspace
        was_practising = session.is_practising
        if was_practising:
            session.go_back()
        if was_practising and session.is_practising:
            return
        workspace.set_view(checks_own_problem=True)
        if _is_set(workspace.document):
            self._stage.filing.new()
        else:
            self._stage.places.bring_forward("data_pane").enter()

    def _add_places(self) -> None:
        places, workspace, here = self._stage.places, self._workspace, [Activity.PRACTISE]
        self._problem = places.add(
            Place(
                name="check_my_work",
                title="Check my work",
                area=Area.WORK,
                activities=here,
                make=self._make_problem_pane,
            )
        )
        self._path = places.add(
            Place(
                name="practice",
                title="Your path",
                area=Area.DATA,
                activities=here,
                make=self._make_path_pane,
                applies=lambda: not (self._is_on_own_problem() or workspace.document.cover),
                comes_forward=True,
            )
        )
        places.add(
            Place(
                name="assignment_parts",
                title="The assignment",
                area=Area.DATA,
                activities=here,
                make=self._make_assignment_pane,
                applies=lambda: workspace.document.cover is not None,
                comes_forward=True,
            )
        )
        places.add(
            Place(
                name="own_parts",
                title="Parts to work",
                area=Area.RESULTS,
                activities=here,
                make=self._make_own_parts_pane,
                applies=self._is_on_own_problem,
            )
        )
        places.add(
            Place(
                name="problem_picture",
                title="Picture",
                area=Area.PLOTS,
                activities=here,
                make=self._make_picture_pane,
            )
        )

    def _add_commands(self) -> None:
        session, workspace = self.session, self._workspace
        self._stage.menus.add(
            MenuName.PRACTICE,
            Command("Check my work", self.check_my_work, shortcut="Ctrl+M"),
            Command("Hint", self._hint, shortcut="Ctrl+G"),
            Command(
                "Show the results while I work",
                self._switch_revealed,
                shortcut="Ctrl+Shift+M",
                checked=lambda: self._revealed,
                enabled=lambda: workspace.document.student is None,
            ),
            Command(
                "Clear my answers",
                lambda: session.attempt.clear(),
                enabled=lambda: bool(workspace.document.answers),
            ),
            None,
            Command("Choose a problem…", self._choose_problem, shortcut="Ctrl+Shift+J"),
            Command("New problem", session.another, shortcut="Ctrl+J"),
            Command("Short question", session.start_question),
            Command("Back to my data", session.go_back, enabled=lambda: session.can_go_back),
            None,
            Command("Next on my path", lambda: session.walk.go_on()),
            Command("Keep my progress…", lambda: session.walk.kept.keep()),
            Command("Open my progress…", lambda: session.walk.kept.choose_file()),
        )

    def _make_problem_pane(self) -> ProblemPane:
        from hatmatrix.ui.features.practise.problem_pane import ProblemPane

        self.session.attempt.changed.connect(self._follow)
        return ProblemPane(self._workspace, self.session)

    def _make_path_pane(self) -> Pane:
        from hatmatrix.ui.features.practise.path_pane import PathPane

        return PathPane(self._workspace, self.session.walk, self.check_own_problem)

    def _make_assignment_pane(self) -> Pane:
        from hatmatrix.ui.features.practise.assignment_pane import AssignmentPane

        return AssignmentPane(self._workspace, self.session.attempt)

    def _make_own_parts_pane(self) -> Pane:
        from hatmatrix.ui.features.practise.own_parts_pane import OwnPartsPane

        return OwnPartsPane(self._workspace, self._stage.filing.new, self._show_path)

    def _make_picture_pane(self) -> Pane:
        from hatmatrix.ui.features.practise.picture_pane import ProblemPicturePane

        return ProblemPicturePane(self._workspace, self.session.attempt)

    def _is_on_own_problem(self) -> bool:
        return self._workspace.view.checks_own_problem and not _is_set(self._workspace.document)

    def _enter(self) -> ProblemPane:
        pane = self._stage.places.show_pane(self._problem)
        pane.enter()
        return pane

    def _show_path(self) -> None:
        self._workspace.set_view(checks_own_problem=False, activity=Activity.PRACTISE)
        if self._path.is_offered_in(Activity.PRACTISE):
            self._stage.places.show_pane(self._path).enter()

    def _open_progress(self, path: Path) -> None:
        self.session.walk.kept.open(path)
        self._show_path()

    def _follow(self) -> None:
        """An exercise hides the results until it is done. Other data does while it is worked on."""
        workspace = self._workspace
        working = self._is_opening or workspace.view.activity is Activity.PRACTISE
        by_hand = (working or _is_for_a_student(workspace.document)) and not self._revealed
        workspace.set_view(concealed=by_hand and not self.session.attempt.is_done)

    def _begin(self) -> None:
        """A document with working in it opens on that working."""
        document, self._revealed = self._workspace.document, False
        has_own_working = bool(document.answers) and document.cover is None
        self._is_opening = _is_for_a_student(document) or has_own_working

    def _enter_if_opening(self) -> None:
        if self._is_opening:
            self._is_opening = False
            self.check_my_work()

    def _switch_revealed(self) -> None:
        self._revealed = not self._revealed
        if self._revealed and self.session.is_practising:
            self.session.walk.note_help()
        self._follow()

    def _hint(self) -> None:
        if not self._problem.pane.isVisible():
            self.check_my_work()
        self.session.attempt.hint()

    def _choose_problem(self) -> None:
        from hatmatrix.ui.features.practise.problem_dialog import ProblemDialog

        ProblemDialog(self.session, self._workspace.notation, self._stage.widget).open()


def _is_set(document: Document) -> bool:
    """Whether its data and its questions are somebody else's choice."""
    return document.exercise or document.cover is not None


def _is_for_a_student(document: Document) -> bool:
    """An instructor's own copy of an assignment is not."""
    return document.student is not None if document.cover else document.exercise
