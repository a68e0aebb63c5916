"""Issuing an assignment: the roster, the folder, and then what to hand out and what to keep."""

from functools import partial
from pathlib import Path

from qtpy.QtCore import Qt, QUrl, Signal
from qtpy.QtGui import QDesktopServices
from qtpy.QtWidgets import QDialog, QFileDialog, QLineEdit, QVBoxLayout, QWidget

from hatmatrix.document.problems import turn_to
from hatmatrix.errors import quoted
from hatmatrix.export.homework import ALL_SHEETS, KEYS, issue_papers
from hatmatrix.homework import Assignment, Issued, issue
from hatmatrix.homework.drafts import unfinished
from hatmatrix.homework.record import ASSIGNMENT, INSTRUCTOR, STUDENTS
from hatmatrix.notation import counted
from hatmatrix.ui.core.pane import plain_label
from hatmatrix.ui.features.homework.controls import push_button, row_of, say
from hatmatrix.ui.features.homework.job_bar import JobBar
from hatmatrix.ui.features.homework.roster_view import RosterView
from hatmatrix.ui.stage import Stage
from hatmatrix.ui.widgets.paper import PaperBox
from hatmatrix.ui.widgets.save_dialog import file_stem


def open_issuing(stage: Stage) -> "IssueDialog | None":
    """Unless a problem is unfinished, which is then put on show."""
    workspace = stage.workspace
    workspace.finish_typing()
    if lack := unfinished(workspace.document):
        position, what = lack
        workspace.edit(turn_to, position)
        stage.places.bring_forward("set_homework")
        workspace.noticed.emit(f"It cannot be issued yet. {what}")
        return None
    dialog = IssueDialog(stage, Assignment.of(workspace.document))
    dialog.open()
    return dialog


class IssueDialog(QDialog):
    """Asks for the roster and a folder, and issues the assignment as a job."""

    issued = Signal(object)
    """The folder."""

    def __init__(self, stage: Stage, assignment: Assignment) -> None:
        super().__init__(stage.widget)
        self._stage, self._assignment = stage, assignment
        self._title = assignment.title.strip() or "Homework"
        self.setWindowTitle(f"Issue {self._title}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.job = JobBar(stage.workspace.jobs, self)
        self.job.busy_changed.connect(self._follow)
        self.job.stopped.connect(self._complain)
        self._choices = QWidget(self)
        self.roster = RosterView(stage, self._choices)
        self.roster.changed.connect(self._take_roster)
        self.folder = QLineEdit(self._choices)
        self.folder.setAccessibleName("Folder")
        self.folder.textChanged.connect(self._follow)
        self.paper = PaperBox(self._choices)
        self.message = plain_label(self, wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.issue_button = push_button(self, "Issue", self._issue)
        self.issue_button.setDefault(True)
        self.show_button = push_button(self, "Show the folder", self._show_folder)
        self.show_button.hide()
        self.close_button = push_button(self, "Close", self.reject)
        form = self.roster.form
        browse = push_button(self._choices, "Choose…", self._choose_folder)
        form.addRow("Issue to", row_of(self.folder, browse))
        form.addRow("Paper", row_of(self.paper, None))
        self._choices.setLayout(form)
        column = QVBoxLayout(self)
        column.addWidget(self._choices, 1)
        column.addWidget(self.message)
        column.addWidget(self.job)
        column.addLayout(row_of(None, self.show_button, self.issue_button, self.close_button))
        self.resize(620, 500)
        self._follow()
        self.roster.choose_button.setFocus()

    def done(self, result: int) -> None:
        self.job.cancel()
        self.roster.job.cancel()
        super().done(result)

    @property
    def _target(self) -> Path:
        return self._stage.filing.folder / self.folder.text().strip()

    def _follow(self) -> None:
        is_busy, roster = self.job.is_busy, self.roster.roster
        self._choices.setEnabled(not is_busy)
        self.issue_button.setEnabled(bool(roster and self.folder.text().strip()) and not is_busy)
        who = f" to {counted(len(roster.students), 'student')}" if roster else ""
        self.issue_button.setText(f"Issue{who}")

    def _take_roster(self) -> None:
        """A new folder beside the roster is offered."""
        self.message.clear()
        if (roster := self.roster.roster) and not self.folder.text():
            self.folder.setText(str(roster.path.parent / file_stem(self._title)))
        self._follow()

    def _choose_folder(self) -> None:
        start = str(self._target.parent if self.folder.text() else self._stage.filing.folder)
        if chosen := QFileDialog.getExistingDirectory(self, "Issue to this folder", start):
            self.folder.setText(chosen)

    def _issue(self) -> None:
        assert self.roster.roster
        papers = partial(issue_papers, paper=self.paper.name)
        work = partial(issue, self._assignment, self.roster.roster, self._target, papers=papers)
        self.message.clear()
        self.job.run("Issuing…", work, self._report)

    def _complain(self, reason: str) -> None:
        say(self.message, reason, self._stage.workspace.theme.error)

    def _report(self, issued: Issued) -> None:
        self.issued.emit(issued.record.folder)
        say(self.message, "\n\n".join(_statement(issued)), self._stage.workspace.theme.ink)
        for part in (self._choices, self.issue_button):
            part.hide()
        self.show_button.show()
        self.close_button.setDefault(True)
        self.close_button.setFocus()
        self.resize(self.width(), self.heightForWidth(self.width()))

    def _show_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(self._target)))


def _statement(issued: Issued) -> list[str]:
    record, added = issued.record, len(issued.added)
    if not added:
        return [f"Everyone on this roster already has their files in {record.folder}."]
    earlier = len(record.students) - added
    rest = (
        f" The files of the other {earlier:,} are as they were, so the new keys and sheets have a "
        "number after their names."
    )
    name = {path: quoted(Path(path).name) for path in (ALL_SHEETS, KEYS, ASSIGNMENT)}
    return [
        f"Issued to {counted(added, 'student')}, in {record.folder}.{rest if earlier else ''}",
        f"Hand out what is in “{STUDENTS}”. Each student has two files, named by their id: a "
        "document to work in and hand back, and the same problems as a PDF.",
        f"Keep the folder “{INSTRUCTOR}” to yourself, because the work is marked against it. It "
        f"has the worked answers in {name[KEYS]}, every sheet in {name[ALL_SHEETS]} for printing, "
        f"and {name[ASSIGNMENT]} to use again.",
        "When the work is in, use Teach ▸ Mark homework.",
        *issued.notices,
    ]
