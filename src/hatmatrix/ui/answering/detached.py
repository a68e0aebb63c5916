"""A problem that is not the window's document."""

from collections.abc import Mapping

from qtpy.QtWidgets import QVBoxLayout, QWidget

from hatmatrix.document import Document
from hatmatrix.practice import AnswerMark
from hatmatrix.ui.answering.attempt import ProblemAttempt
from hatmatrix.ui.answering.problem_view import ProblemView
from hatmatrix.ui.core.workspace import Workspace


class DetachedProblem(QWidget):
    """A problem in a workspace of its own, such as a preview or a student's handed-in work."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._outer = workspace
        self.workspace = own = Workspace(workspace.document, self, workspace.snapshot)
        own.engine, own.atoms = workspace.engine, workspace.atoms
        self.attempt = ProblemAttempt(own, self)
        self.view = ProblemView(own, self.attempt, "detached_problem", self)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.view)
        workspace.changed.connect(self._follow_look)
        self._follow_look()

    def show_document(
        self, document: Document, marks: Mapping[str, AnswerMark] | None = None
    ) -> None:
        """It can be tried out. With `marks` it is read only, and shows them all."""
        bar = self.view.scroller.verticalScrollBar()
        place = bar.value() if marks is None else 0
        self.attempt.expect(marks=marks)
        self.workspace.start(document, self.workspace.snapshot)
        bar.setValue(place)

    def _follow_look(self) -> None:
        self.workspace.set_view(theme=self._outer.theme, decimals=self._outer.view.decimals)
