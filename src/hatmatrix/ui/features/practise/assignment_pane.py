"""An assignment's problems and parts, with their points."""

from typing import NamedTuple

from qtpy.QtCore import QModelIndex, QPersistentModelIndex, Qt
from qtpy.QtGui import QPainter
from qtpy.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from hatmatrix.document import Document
from hatmatrix.document.assignment import Feedback
from hatmatrix.document.problems import problems_of
from hatmatrix.errors import UserError
from hatmatrix.practice import mark_document, tasks_of
from hatmatrix.ui.answering.attempt import ProblemAttempt
from hatmatrix.ui.answering.feedback import SIGNS, points_text, shown_verdict
from hatmatrix.ui.core.pane import Pane, plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.practise.row_list import RowList

_POINTS = Qt.ItemDataRole.AccessibleDescriptionRole


class _ListedPart(NamedTuple):
    position: int
    task: str | None
    """None for a problem's own heading."""

    text: str
    points: float


class AssignmentPane(Pane):
    """Every part of every problem. Choosing one opens it."""

    def __init__(self, workspace: Workspace, attempt: ProblemAttempt) -> None:
        super().__init__(workspace, "assignment_parts")
        self._attempt = attempt
        self._rows: list[_ListedPart] = []
        self.student = plain_label(self, wrap=True)
        self.add_controls(self.student)
        self.parts = RowList("Problems and parts", self)
        self.parts.setItemDelegate(_WithPoints(self.parts))
        self.parts.chosen.connect(self._choose)
        self.column.addWidget(self.parts, 1)
        self.total = plain_label(self, wrap=True)
        self.add_controls(self.total)
        self.setFocusProxy(self.parts)
        attempt.changed.connect(self.refresh)
        attempt.turned.connect(self.refresh)

    def heading(self) -> str | None:
        cover = self.workspace.document.cover
        return cover.title if cover else None

    def redraw(self) -> None:
        document, rows = self.workspace.document, []
        if document.cover is None:
            return
        problems = problems_of(document)
        for position, problem in enumerate(problems):
            tasks, signs = (
                tasks_of(problem),
                self._signs(problem, position == document.cover.position),
            )
            if len(problems) > 1:
                title = ": ".join(filter(None, [f"Problem {position + 1}", problem.title]))
                rows.append(_ListedPart(position, None, title, sum(task.points for task in tasks)))
            for number, task in enumerate(tasks, 1):
                text = f"{signs.get(task.name) or '○'}  {number}  {task.ask or task.title}"
                rows.append(_ListedPart(position, task.name, text, task.points))
        self._rows, places = rows, [(row.position, row.task) for row in rows]
        here = document.cover.position, self._attempt.current
        marked = places.index(here) if here in places else -1
        headings = [k for k, row in enumerate(rows) if row.task is None]
        self.parts.show_rows([row.text for row in rows], self.workspace.theme, marked, headings)
        for k, row in enumerate(rows):
            self.parts.item(k).setData(_POINTS, f"{row.points:g}")
        self.student.setText(str(document.student or "As a student will see it"))
        self.total.setText(f"{points_text(sum(row.points for row in rows if row.task))} in all.")

    def _signs(self, problem: Document, is_on_show: bool) -> dict[str, str]:
        """A dot is an answer with no verdict."""
        signs = {name: "•" for name, answer in problem.answers.items() if not answer.is_blank}
        if not signs or self._attempt.feedback is Feedback.NONE:
            return signs
        try:
            marks = self._attempt.marks if is_on_show else self.result(mark_document, problem)
        except UserError:
            return signs
        readable = {name: mark for name, mark in marks.items() if not mark.unreadable}
        return signs | {name: SIGNS[shown_verdict(mark)] for name, mark in readable.items()}

    def _choose(self, row: int) -> None:
        position, task, *_ = self._rows[row]
        self._attempt.open_problem(position)
        assert task
        self._attempt.open(task)


class _WithPoints(QStyledItemDelegate):
    """Keeps the right end of each row for its points."""

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        points, words = f"{index.data(_POINTS)} pt ", QStyleOptionViewItem(option)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, option.palette.highlight())
            words.state &= ~QStyle.StateFlag.State_Selected
        words.rect = option.rect.adjusted(
            0, 0, -option.fontMetrics.horizontalAdvance(f" {points}"), 0
        )
        super().paint(painter, words, index)
        painter.drawText(
            option.rect, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, points
        )
