"""The problem as a student would get it."""

from qtpy.QtCore import Qt

from hatmatrix.document import Document
from hatmatrix.document.setting import cover_of
from hatmatrix.errors import UserError
from hatmatrix.homework.drafts import DraftData, draft_answers, student_view
from hatmatrix.ui.answering.detached import DetachedProblem
from hatmatrix.ui.core.pane import Pane, plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.homework.controls import say
from hatmatrix.ui.widgets.buttons import FlatButton


class PreviewPane(Pane):
    """A made-up student's copy of the problem on show, which can be tried out."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "homework_preview")
        self._seed = 0
        self._shown: Document | None = None
        self.other_button = FlatButton(workspace, "Another student", self)
        self.other_button.clicked.connect(self._deal_again)
        self.add_header_controls(self.other_button)
        self.message = plain_label(self, wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.message.setMargin(8)
        self.problem = DetachedProblem(workspace, self)
        self.column.addWidget(self.message, 1)
        self.column.addWidget(self.problem, 1)
        self.problem.hide()

    def redraw(self) -> None:
        document, theme = self.workspace.document, self.workspace.theme
        answers = self.result(draft_answers, DraftData.of(self.workspace.snapshot), document.tasks)
        pairs = zip(document.tasks, answers, strict=True)
        tasks = tuple(task for task, answer in pairs if task.answer.strip() and not answer.is_fault)
        shown = None
        try:
            shown = self.result(student_view, document, tasks, self._seed) if tasks else None
            say(self.message, "The question appears here once it has a part.", theme.muted)
        except UserError as error:
            say(self.message, str(error), theme.error)
        if shown and shown != self._shown:
            self.problem.show_document(shown)
        self._shown = shown
        self.problem.setVisible(shown is not None)
        self.message.setVisible(shown is None)
        self.other_button.setVisible(shown is not None and cover_of(document).own_numbers)

    def _deal_again(self) -> None:
        self._seed += 1
        self.refresh()
