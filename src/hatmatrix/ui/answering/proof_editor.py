"""The editor for a proof, which is the Proofs pane's own."""

from collections.abc import Sequence

from qtpy.QtWidgets import QVBoxLayout, QWidget

from hatmatrix import limits
from hatmatrix.document.document import Proof
from hatmatrix.practice import AnswerVerdict
from hatmatrix.practice.forms.proof import answer_from, proof_of
from hatmatrix.proofs import LinkVerdict
from hatmatrix.proofs.written import check_written
from hatmatrix.ui.answering.editor import AnswerEditor, ProblemPart
from hatmatrix.ui.answering.feedback import Remark
from hatmatrix.ui.answering.picture_link import PictureLink
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.mathview.block import Block
from hatmatrix.ui.mathview.proof_writer import ProofWriter

_TALLEST = 60
"""In lines of text. A longer proof scrolls."""


class ProofEditor(AnswerEditor):
    """The chain so far, and a field for its next line. Only a false line counts as a slip."""

    def __init__(self, workspace: Workspace, picture: PictureLink, parent: QWidget) -> None:
        super().__init__(workspace, picture, parent)
        self._part: ProblemPart | None = None
        self._proof = Proof("")
        self.writer = ProofWriter(workspace, lambda: self._proof, self._store, self)
        self.writer.changed.connect(self._draw)
        self.writer.finished.connect(self.submitted)
        self.writer.page.laid_out.connect(self._take_height)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.writer.page)
        column.addWidget(self.writer.field)

    def show_part(self, part: ProblemPart) -> None:
        self._proof = proof_of(part.task, part.answer)
        if self._part is None:
            self.writer.begin(len(self._proof.lines))
        self._part, self.writer.tells = part, part.helps
        self.writer.states_goal = part.task.answer not in part.task.ask
        self._draw()

    def enter(self) -> None:
        self.writer.field.setFocus()

    def submit(self) -> None:
        assert self._part
        field = self.writer.field
        if field.text() != self.writer.loaded:
            self.writer.enter_line(field.text())
        elif self._proof.lines and (not self._part.helps or self.is_complete(self._part)):
            self.submitted.emit()
        else:
            self.remarked.emit(Remark("It is not proved yet. Go on to the goal’s other side."))
            self.enter()

    def buttons(self) -> Sequence[QWidget]:
        return (self.writer.take_back_button,)

    def prompt(self, part: ProblemPart) -> str:
        example = part.task.notation.say("{X}({X}'{X})^-1{X}'")
        return f"Type what it equals next, such as {example}, and press Enter."

    @classmethod
    def is_complete(cls, part: ProblemPart) -> bool:
        return check_written(proof_of(part.task, part.answer)).checked.arrives and bool(part.answer)

    @classmethod
    def summary(cls, part: ProblemPart) -> Sequence[Block]:
        written = check_written(proof_of(part.task, part.answer))
        lines = filter(None, [written.start, *(row.statement for row in written.rows)])
        return [Block("answer", list(lines))] if written.rows else []

    def _draw(self) -> None:
        self.writer.follow(self._proof)
        self.writer.show_proof(check_written(self._proof), when_proved="Proved")

    def _take_height(self) -> None:
        page, line = self.writer.page, self.fontMetrics().height()
        page.setFixedHeight(min(page.content_height, _TALLEST * line))

    def _store(self, lines: list[str]) -> bool:
        assert self._part
        if len(lines) > limits.PROOF_LINKS:
            message = f"A proof can have at most {limits.PROOF_LINKS} lines."
            self.remarked.emit(Remark(message, AnswerVerdict.WRONG))
            return False
        old, answer = self._proof.lines, answer_from(lines)
        self._proof = proof_of(self._part.task, answer)
        self.edited.emit(answer)
        written = check_written(self._proof)
        new = (row for row in written.rows if lines[row.line] not in old)
        has_slipped = any(row.link.verdict is LinkVerdict.FALSE for row in new)
        if self._part.helps and (written.checked.proved or has_slipped):
            self.submitted.emit()
            if has_slipped:
                self.remarked.emit(Remark("Mend the line that is marked ✗, or take it back."))
        return True
