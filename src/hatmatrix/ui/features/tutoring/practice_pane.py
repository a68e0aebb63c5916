"""Practice: a new problem, or a short question."""

from collections.abc import Callable

from flint import fmpq
from qtpy.QtCore import QRegularExpression, QTimer
from qtpy.QtGui import QRegularExpressionValidator
from qtpy.QtWidgets import QLineEdit, QSizePolicy

from hatmatrix.document import Document
from hatmatrix.practice import AnswerVerdict, Question, kind_titles
from hatmatrix.ui.core.pane import Pane, chooser, plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.tutoring.feedback import Feedback, Remark, flat_button
from hatmatrix.ui.features.tutoring.session import Session

_FRAMES = 20
_FRAME_MS = 50


class PracticePane(Pane):
    """Where a problem or a short question is chosen."""

    def __init__(self, workspace: Workspace, session: Session) -> None:
        super().__init__(workspace, "practice")
        self._session = session
        self._frame = 0
        self._player = QTimer(self)
        self._player.timeout.connect(self._play_frame)
        session.changed.connect(self.refresh)

        self._heading("A problem to work by hand")
        self.kinds = chooser(self, "Kind of problem")
        for name in kind_titles(workspace.notation):
            self.kinds.addItem("", name)
        self.kinds.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.kinds.currentIndexChanged.connect(self._choose_kind)
        self.seed = QLineEdit(self)
        self.seed.setAccessibleName("Seed")
        self.seed.setPlaceholderText("any seed")
        self.seed.setToolTip("The same kind and seed give the same problem on every computer")
        self.seed.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,9}"), self))
        self.seed.returnPressed.connect(self._start)
        self.start_button = flat_button(workspace, self, "Start", self._start)
        self.add_controls(self.kinds, self.seed, self.start_button)
        self.back_button = flat_button(workspace, self, "Back to my data", session.go_back)
        self.add_header_controls(self.back_button)

        self._heading("A short question")
        self.question = plain_label(self, wrap=True)
        self.add_controls(self.question)
        self.choices = [flat_button(workspace, self, "", self._choose) for _ in range(4)]
        self._choice_bar = self.add_controls(*self.choices, None)
        self.feedback = Feedback(self)
        self._feedback_bar = self.add_controls(self.feedback)
        self.ask_button = flat_button(workspace, self, "Ask me one", self._ask)
        self.next_button = flat_button(workspace, self, "On to a problem", self._start)
        self.add_controls(self.ask_button, self.next_button, None)

        self.column.addStretch(1)
        self.setFocusProxy(self.kinds)

    def redraw(self) -> None:
        question, chosen = self._session.question, self._session.chosen
        for index, title in enumerate(kind_titles(self.workspace.notation).values()):
            self.kinds.setItemText(index, title)
        self.seed.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 11))
        self.back_button.setVisible(self._session.can_go_back)
        self._choice_bar.setVisible(question is not None and chosen is None)
        self._feedback_bar.setVisible(chosen is not None)
        self.next_button.setVisible(chosen is not None)
        self.ask_button.setText("Ask me another" if question else "Ask me one")
        usual = "Give a size, or predict what an edit will do and then watch it happen."
        self.question.setText(question.text if question else usual)
        for k, button in enumerate(self.choices if question else ()):
            assert question
            button.setVisible(k < len(question.choices))
            button.setText(question.choices[k % len(question.choices)])
        if question and chosen is not None:
            right = chosen == question.answer
            opening = "Right." if right else "No."
            verdict = AnswerVerdict.CORRECT if right else AnswerVerdict.WRONG
            remark = Remark(f"{opening} {question.explanation}", verdict)
            self.feedback.tell([remark], self.workspace.theme)

    def _heading(self, text: str) -> None:
        heading = plain_label(self, text)
        font = heading.font()
        font.setBold(True)
        heading.setFont(font)
        self.column.addSpacing(8)
        self.add_controls(heading)

    def _choose_kind(self, index: int) -> None:
        self._session.kind = self.kinds.itemData(index)

    def _start(self) -> None:
        if self._session.start_problem(int(self.seed.text()) if self.seed.text() else None):
            self.seed.clear()

    def _ask(self) -> None:
        self._session.start_question()

    def _choose(self) -> None:
        self._session.choose(next(k for k, b in enumerate(self.choices) if b is self.sender()))
        self.next_button.setFocus()
        self._frame = 0
        self._player.start(_FRAME_MS)

    def _play_frame(self) -> None:
        """The whole edit is one step to undo. It stops if the student does anything else."""
        question, self._frame = self._session.question, self._frame + 1
        untouched = question and self.workspace.history.current == question.document
        if not question or not question.moves or not untouched or self._session.chosen is None:
            self._player.stop()
        elif self._frame < _FRAMES:
            self.workspace.preview(_played(question, self._frame))
        else:
            self._player.stop()
            self.workspace.edit(_played(question, _FRAMES))


def _played(question: Question, frame: int) -> Callable[[Document], Document]:
    return lambda _: question.played(fmpq(frame, _FRAMES))
