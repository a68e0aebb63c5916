"""Choosing what to mark, and the table of marks with a student's working beside it."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from qtpy.QtCore import QSize, Qt
from qtpy.QtWidgets import QDialog, QPlainTextEdit, QSplitter, QVBoxLayout, QWidget

from hatmatrix.errors import UserError
from hatmatrix.homework import TOTAL, ClassResults, IssueRecord, mark_class, override
from hatmatrix.notation import counted
from hatmatrix.practice import ClassMarks, mark_folder
from hatmatrix.ui.core.commands import Command, Entry
from hatmatrix.ui.core.pane import plain_label
from hatmatrix.ui.core.text import legible
from hatmatrix.ui.features.homework.controls import push_button, row_of, say
from hatmatrix.ui.features.homework.job_bar import JobBar
from hatmatrix.ui.features.homework.marking.sources import Sources
from hatmatrix.ui.features.homework.marking.table import MarksModel, MarksTable
from hatmatrix.ui.features.homework.marking.table_view import MarksView
from hatmatrix.ui.features.homework.marking.working_view import WorkingView
from hatmatrix.ui.features.homework.marking.writing import MarksWriter
from hatmatrix.ui.stage import Stage
from hatmatrix.ui.widgets.buttons import FlatButton

_SIGNS = "✓ right    → follows from an earlier error    ✗ wrong    – not answered"
_SIZE, _FRAME = QSize(1280, 680), QSize(16, 64)
_WIDEST_COLUMN = 170
_ROWS_MEASURED = 400


class MarksWindow(QDialog):
    """The marks of an assignment, or of a plain folder of documents. It leaves the tutor usable."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.widget)
        self.setWindowTitle("Marks")
        self._workspace = workspace = stage.workspace
        self._marks: ClassResults | ClassMarks | None = None
        self.job = JobBar(workspace.jobs, self)
        self.job.busy_changed.connect(self._follow)
        self.job.stopped.connect(self._complain)
        self._writer = MarksWriter(self.job, self._tell, self)
        self.sources = Sources(stage, self)
        self.sources.changed.connect(self._mark_afresh)
        self.sources.refused.connect(self._complain)
        self.model = MarksModel(workspace, self)
        self.table = MarksView(self.model, self)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self._sort)
        self.table.selectionModel().currentChanged.connect(self._show_working)
        self.signs = plain_label(self, wrap=True)
        self.remarks = QPlainTextEdit(self)
        self.remarks.setAccessibleName("The commonest mistakes, and the files that were not marked")
        self.remarks.setReadOnly(True)
        self.remarks.setTabChangesFocus(True)
        self.working = WorkingView(workspace, self)
        self.working.part_chosen.connect(self._go_to_part)
        self.working.overridden.connect(self._override)
        self.table.edit_begun.connect(self.working.edit_points)
        self.prompt = plain_label(self, wrap=True)
        self.prompt.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message = plain_label(self, wrap=True)
        self.again_button = push_button(self, "Mark again", self._mark)
        self.gradebook_button = FlatButton(workspace, "Write the gradebook", self)
        self.gradebook_button.offer(self._gradebooks)
        self.feedback_button = FlatButton(workspace, "Write feedback PDFs…", self)
        self.feedback_button.clicked.connect(self._write_feedback)
        self._lay_out()
        self.resize(_SIZE.boundedTo(self.screen().availableSize() - _FRAME))

    def begin_homework(self, issued_to: Path | None) -> None:
        """It opens as it was left, unless something else has been issued since."""
        self._come_forward()
        self.sources.begin_homework(issued_to)

    def begin_folder(self) -> None:
        if self.sources.begin_folder():
            self._come_forward()

    def done(self, result: int) -> None:
        self.job.cancel()
        super().done(result)

    def _come_forward(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()

    def _lay_out(self) -> None:
        above, left = QWidget(self), QSplitter(Qt.Orientation.Vertical, self)
        column = QVBoxLayout(above)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.table, 1)
        column.addWidget(self.signs)
        self._results = across = QSplitter(self)
        for splitter, parts, sizes in (
            (left, (above, self.remarks), [7500, 2500]),
            (across, (left, self.working), [6000, 4000]),
        ):
            splitter.setChildrenCollapsible(False)
            for part in parts:
                splitter.addWidget(part)
            splitter.setSizes(sizes)
        buttons = (self.gradebook_button, self.feedback_button)
        close = push_button(self, "Close", self.reject)
        column = QVBoxLayout(self)
        column.addLayout(row_of(self.sources, self.again_button, stretching=self.sources))
        column.addWidget(across, 1)
        column.addWidget(self.prompt, 1)
        column.addLayout(row_of(self.message, self.job, *buttons, close, stretching=self.message))

    def _follow(self) -> None:
        is_idle = not self.job.is_busy
        for part in (self.sources, self.working):
            part.setEnabled(is_idle)
        self.again_button.setEnabled(is_idle and self.sources.is_complete)
        for button in (self.gradebook_button, self.feedback_button):
            button.setVisible(is_idle and isinstance(self._marks, ClassResults))

    def _mark_afresh(self) -> None:
        """The marks of other work must not stay on show under the new names."""
        self._show(None)
        self.table.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.message.clear()
        self.prompt.setText(self.sources.next_step)
        if self.sources.is_complete:
            self._mark()

    def _mark(self) -> None:
        handed_in, record = self.sources.handed_in, self.sources.record
        assert handed_in
        self.message.clear()
        if record:
            self.job.run("Marking…", partial(_marked_class, handed_in, record.folder), self._show)
        else:
            work = partial(mark_folder, handed_in, self._workspace.notation)
            self.job.run("Marking…", work, self._show)

    def _show(self, marks: ClassResults | ClassMarks | None) -> None:
        self._marks = marks
        if isinstance(marks, ClassResults):
            table, remarks = MarksTable.of_class(marks), marks.remarks()
            self._tell(_summary(marks))
        elif marks:
            table, remarks = MarksTable.of_folder(marks), marks.remarks(self._workspace.notation)
            self._tell(f"Marked {counted(len(marks.documents), 'document')}.")
        else:
            table, remarks = MarksTable(), []
        self._results.setVisible(marks is not None)
        self.prompt.setVisible(marks is None)
        self.model.show_table(table)
        self._fit_columns()
        by_hand = (
            "    * set by you: click a mark and type" if isinstance(marks, ClassResults) else ""
        )
        say(self.signs, _SIGNS + by_hand, self._workspace.theme.muted)
        if (text := legible("\n".join(remarks))) != self.remarks.toPlainText():
            self.remarks.setPlainText(text)
        self._show_working()
        self._follow()

    def _fit_columns(self) -> None:
        table, advance = self.model.table, self.fontMetrics().horizontalAdvance
        for j, column in enumerate(table.columns):
            texts = {*column.heading.split("\n"), *(r[j].text for r in table.rows[:_ROWS_MEASURED])}
            widest = max(advance(text[:60]) for text in texts) + 16
            self.table.setColumnWidth(j, min(widest, _WIDEST_COLUMN))

    @property
    def _chosen(self) -> tuple[int, str] | None:
        """The place of the student or document, and the key of the part."""
        index = self.table.currentIndex()
        if not index.isValid() or index.row() >= len(self.model.order):
            return None
        return self.model.order[index.row()], self.model.table.columns[index.column()].key or TOTAL

    def _show_working(self) -> None:
        marks, chosen = self._marks, self._chosen
        if chosen and isinstance(marks, ClassResults):
            self.working.show_student(marks, marks.students[chosen[0]], chosen[1])
        elif chosen and isinstance(marks, ClassMarks) and self.sources.handed_in:
            self.working.show_file(self.sources.handed_in, marks.documents[chosen[0]])
        else:
            self.working.clear()

    def _sort(self, column: int, order: Qt.SortOrder) -> None:
        chosen, index = self._chosen, self.table.currentIndex()
        self.model.sort(column, order)
        if chosen:
            row = self.model.order.index(chosen[0])
            self.table.setCurrentIndex(self.model.index(row, index.column()))
        self.table.scrollToTop()

    def _go_to_part(self, key: str) -> None:
        column = [column.key for column in self.model.table.columns].index(key)
        self.table.setCurrentIndex(self.model.index(self.table.currentIndex().row(), column))

    def _override(self, points: float | None) -> None:
        marks, chosen = self._marks, self._chosen
        if chosen and isinstance(marks, ClassResults):
            try:
                self._show(override(marks, marks.students[chosen[0]].student.id, chosen[1], points))
            except UserError as error:
                self._complain(str(error))
            self.table.setFocus()

    def _gradebooks(self) -> Iterator[Entry]:
        assert isinstance(self._marks, ClassResults)
        write = partial(self._writer.gradebook, self._marks)
        yield Command("From the roster that it was issued to…", write)
        yield Command("From a newer export of the gradebook…", partial(write, is_newer=True))

    def _write_feedback(self) -> None:
        assert isinstance(self._marks, ClassResults)
        self._writer.feedback(self._marks)

    def _tell(self, text: str) -> None:
        say(self.message, text, self._workspace.theme.ink)

    def _complain(self, text: str) -> None:
        say(self.message, text, self._workspace.theme.error)


def _marked_class(handed_in: Path, issued_to: Path) -> ClassResults:
    """The record is read again, since late students may have been added."""
    return mark_class(handed_in, IssueRecord.read(issued_to))


def _summary(results: ClassResults) -> str:
    scores = [result.score for result in results.students if result.has_score]
    present = sum(result.file is not None for result in results.students)
    sentences = [f"{present:,} of {len(results.students):,} handed in."]
    if scores:
        out_of = results.record.assignment.out_of
        sentences.append(f"The mean is {sum(scores) / len(scores):.1f} of {out_of:g}.")
    if results.unread:
        sentences.append(f"Not marked: {counted(len(results.unread), 'file')}.")
    return " ".join(sentences)
