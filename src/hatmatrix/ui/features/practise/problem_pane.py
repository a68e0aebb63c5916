"""The problem on show, with what to do next at its foot."""

from collections.abc import Iterator
from functools import partial

from qtpy.QtCore import Qt

from hatmatrix.document.problems import needs_calculator
from hatmatrix.practice.path.progress import PathStep
from hatmatrix.ui.answering.data_blocks import MOST_ROWS_SHOWN
from hatmatrix.ui.answering.feedback import FeedbackLabel, flat_button, mute
from hatmatrix.ui.answering.problem_view import ProblemView
from hatmatrix.ui.core.commands import Command, Entry
from hatmatrix.ui.core.pane import plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.practise.guidance import SUPPORT_TITLES, outlook, skill_title
from hatmatrix.ui.features.practise.session import Session
from hatmatrix.ui.widgets.buttons import FlatButton


class ProblemPane(ProblemView):
    """The middle of Practise, for a problem of the path, an assignment or the student's own."""

    def __init__(self, workspace: Workspace, session: Session) -> None:
        super().__init__(workspace, session.attempt, "check_my_work")
        self._session = session
        self.counter = plain_label(self)
        self.support_button = FlatButton(workspace, "", self)
        self.support_button.setAccessibleDescription("How much is done for you")
        self.support_button.offer(self._supports)
        self.back_button = flat_button(workspace, self, "Back to my data", session.go_back)
        self.add_header_controls(self.counter, self.support_button, self.back_button)
        self.outcome = FeedbackLabel(self)
        self.outcome.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.next_button = flat_button(workspace, self, "", self._go_on)
        self.next_button.installEventFilter(self)
        self.add_controls(self.outcome, self.next_button)
        session.walk.changed.connect(self.refresh)

    def heading(self) -> str | None:
        document = self.workspace.document
        if step := self._session.walk.step:
            return skill_title(step.skill, document.notation)
        if document.cover and document.other_problems:
            return ": ".join(
                filter(None, [f"Problem {document.cover.position + 1}", document.title])
            )
        if document.cover:
            return document.cover.title or document.title or "Assignment"
        return document.title if document.exercise and document.title else None

    def statement(self) -> str:
        document = self.workspace.document
        if document.student:
            return f"For {document.student}\n{document.note}".strip()
        if document.exercise or document.cover:
            return document.note
        if self.workspace.view.checks_own_problem:
            if self.workspace.snapshot.without_response:
                return document.notation.say("Without {y}, tick the parts that need only {X}.")
            return "Type your problem’s numbers at the left. Then work any of these by hand."
        return "Follow your path at the left, or work any of these by hand for the data on show."

    def about_data(self) -> str:
        workspace, fit = self.workspace, self.workspace.columns_fit
        if not fit or fit.n <= MOST_ROWS_SHOWN or workspace.view.has_grid:
            return super().about_data()
        if needs_calculator(workspace.document):
            advice = workspace.notation.say("Calculate shows them, and works with {X} and {y}.")
            return f"{super().about_data()} {advice}"
        grid = workspace.notation.either("Data", "Matrices")
        return f"{super().about_data()} To see them, choose {grid} under the left pane’s title."

    def show_outcome(self) -> None:
        session, names, step = self._session, list(self.parts), self._session.walk.step
        at = names.index(self.attempt.current) + 1 if self.attempt.current in names else 0
        self.counter.setText(f"Part {at} of {len(names)} " if at and len(names) > 1 else "")
        mute(self.counter, self.workspace.theme)
        self.support_button.setText(SUPPORT_TITLES[step.support] if step else "")
        self.support_button.setVisible(step is not None)
        self.back_button.setVisible(session.can_go_back and session.is_practising and not step)
        found = outlook(session, self.workspace)
        self.outcome.tell([found.remark], self.workspace.theme)
        self.next_button.setText(found.action)
        self.next_button.set_leading(found.is_due)
        self.next_button.setVisible(bool(found.action))

    def rest_cursor(self) -> None:
        if self.next_button.isHidden():
            super().rest_cursor()
        else:
            self.next_button.setFocus()

    def _go_on(self) -> None:
        outlook(self._session, self.workspace).run()

    def _supports(self) -> Iterator[Entry]:
        walk = self._session.walk
        if step := walk.step:
            for support, title in SUPPORT_TITLES.items():
                start = partial(walk.start, PathStep(step.skill, support))
                yield Command(title, start, checked=partial(bool, support is step.support))
