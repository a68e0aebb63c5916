"""The table of marks, for an assignment or for a plain folder of documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from qtpy.QtCore import QObject, Qt
from qtpy.QtGui import QColor

from hatmatrix.homework import TOTAL, ClassResults, StudentResult
from hatmatrix.homework.assignment import AssignmentPart
from hatmatrix.practice import AnswerMark, AnswerVerdict, ClassMarks
from hatmatrix.practice.classwork import MarkedDocument
from hatmatrix.practice.origins import DataOrigin
from hatmatrix.ui.answering.feedback import SIGNS, colour_of, shown_verdict
from hatmatrix.ui.core.text import legible, tooltip
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.widgets.table_model import Index, TableModel

_Role = Qt.ItemDataRole
_LONGEST_HEADING = 14
_ORIGINS = {DataOrigin.CHANGED: "changed", DataOrigin.UNKNOWN: "unverified"}


class MarksCell(NamedTuple):
    """What one cell shows. A column is sorted by `number`, and then by `text`."""

    text: str = ""
    tip: str = ""
    verdict: AnswerVerdict | None = None
    number: float = -1


class MarksColumn(NamedTuple):
    """A heading. `key` is that of the part, or of the total, whose marks are under it."""

    heading: str
    tip: str = ""
    key: str | None = None


@dataclass(frozen=True)
class MarksTable:
    """A row for each student or document, in their own order."""

    columns: Sequence[MarksColumn] = ()
    rows: Sequence[Sequence[MarksCell]] = ()

    @classmethod
    def of_class(cls, results: ClassResults) -> "MarksTable":
        rates = results.success_rates
        columns = [
            *(MarksColumn("Id"), MarksColumn("Name")),
            MarksColumn(f"Score\nof {results.record.assignment.out_of:g}", key=TOTAL),
            MarksColumn("Flags"),
            *(_part_column(p.label, p.task.ask, p.key, rates[p.key]) for p in results.parts),
        ]
        return cls(columns, list(map(_student_row, results.students)))

    @classmethod
    def of_folder(cls, marks: ClassMarks) -> "MarksTable":
        labels = marks.labels
        columns = [MarksColumn("File"), MarksColumn("Score", key=TOTAL), MarksColumn("Flags")]
        for name, label in labels.items():
            asked = [d.marks for d in marks.documents if any(t.name == name for t in d.tasks)]
            right = sum(name in each and each[name].earned for each in asked)
            columns.append(_part_column(label, label, name, right / len(asked)))
        return cls(columns, [_document_row(marked, list(labels)) for marked in marks.documents])


def _part_column(label: str, ask: str, key: str, rate: float | None) -> MarksColumn:
    short = label if len(label) <= _LONGEST_HEADING else label[: _LONGEST_HEADING - 1] + "…"
    if rate is None:
        return MarksColumn(short, ask, key)
    tip = f"{ask}\nThose who handed in earned {rate:.0%} of its points."
    return MarksColumn(f"{short}\n{rate:.0%}", tip, key)


def _student_row(result: StudentResult) -> list[MarksCell]:
    student, flags, score = result.student, ", ".join(result.flags), MarksCell()
    if result.has_score:
        by_hand = "*" if TOTAL in result.overrides else ""
        score = MarksCell(f"{result.score:g}{by_hand}", number=result.score)
    return [
        *(MarksCell(student.id, student.id), MarksCell(student.name, student.name), score),
        MarksCell(flags, "\n".join(result.notes), number=-len(flags[:1])),
        *(_part_cell(result, part) for part in result.parts),
    ]


def _part_cell(result: StudentResult, part: AssignmentPart) -> MarksCell:
    if part.key not in result.overrides:
        return _mark_cell(result.marks.get(part.key)) if result.file else MarksCell()
    points = result.overrides[part.key]
    share = points / (part.task.points or 1)
    return MarksCell(f"{points:g}*", f"You gave {points:g} of {part.task.points:g}.", number=share)


def _mark_cell(mark: AnswerMark | None) -> MarksCell:
    if mark is None:
        return MarksCell("–", "Not answered.")
    verdict = shown_verdict(mark)
    return MarksCell(SIGNS[verdict], mark.message, verdict, mark.earned)


def _document_row(marked: MarkedDocument, names: Sequence[str]) -> list[MarksCell]:
    score, asked = MarksCell(), {task.name for task in marked.tasks}
    if marked.score is not None:
        score = MarksCell(f"{marked.score:g} of {marked.out_of:g}", number=marked.score)
    return [
        *(MarksCell(marked.file, f"{marked.file}\n{marked.title}"), score),
        MarksCell(flag := _ORIGINS.get(marked.origin, ""), number=-len(flag[:1])),
        *(_mark_cell(marked.marks.get(name)) if name in asked else MarksCell() for name in names),
    ]


class MarksModel(TableModel):
    """A MarksTable for Qt, in the order that the instructor has chosen."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.table = MarksTable()
        self.order: list[int] = []
        """For each row on show, its place in the table."""

    def show_table(self, table: MarksTable) -> None:
        """The rows stay where they are, so that one does not move away when its mark is changed."""
        with self.replacing(len(table.rows), len(table.columns)):
            if len(table.rows) != len(self.order):
                self.order = list(range(len(table.rows)))
            self.table = table

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        rows = self.table.rows
        with self.replacing(len(rows), len(self.table.columns)):
            self.order = list(range(len(rows)))
            if 0 <= column < len(self.table.columns):
                self.order.sort(
                    key=lambda i: (rows[i][column].number, rows[i][column].text.casefold()),
                    reverse=order == Qt.SortOrder.DescendingOrder,
                )

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        cell = self.table.rows[self.order[index.row()]][index.column()]
        if role == _Role.DisplayRole:
            return cell.text
        if role == _Role.ToolTipRole:
            return tooltip(cell.tip) or None
        if role == _Role.ForegroundRole and cell.verdict:
            return QColor(colour_of(cell.verdict, self._workspace.theme))
        if role == _Role.TextAlignmentRole and self.table.columns[index.column()].key:
            return Qt.AlignmentFlag.AlignCenter
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section < self._columns:
            return None
        column = self.table.columns[section]
        if role == _Role.ToolTipRole:
            return tooltip(column.tip) or None
        return legible(column.heading) if role == _Role.DisplayRole else None
