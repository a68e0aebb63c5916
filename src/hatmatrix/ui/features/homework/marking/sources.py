"""What is marked, and what it is marked against."""

from pathlib import Path

from qtpy.QtCore import Signal
from qtpy.QtWidgets import QFileDialog, QLabel, QWidget

from hatmatrix.errors import UserError
from hatmatrix.homework import IssueRecord
from hatmatrix.ui.core.pane import plain_label
from hatmatrix.ui.core.text import tooltip
from hatmatrix.ui.features.homework.controls import push_button, row_of
from hatmatrix.ui.stage import Stage

_LONGEST_NAME = 32


class Sources(QWidget):
    """A row of buttons: the folder that homework was issued to, and the work that was handed in."""

    changed = Signal()
    refused = Signal(str)

    def __init__(self, stage: Stage, parent: QWidget) -> None:
        super().__init__(parent)
        self._filing = stage.filing
        self.record: IssueRecord | None = None
        self.handed_in: Path | None = None
        self._is_homework, self._title = False, ""
        self._offered: Path | None = None
        self.issued_label, self.work_label = plain_label(self), plain_label(self)
        self.issued_button = push_button(self, "Choose…", self._choose_issued)
        self.issued_button.setAccessibleName("Choose the folder that it was issued to")
        self.folder_button = push_button(self, "A folder…", self._choose_folder)
        self.zip_button = push_button(self, "A zip…", self._choose_zip)
        row = row_of(self.issued_label, self.issued_button)
        row.addSpacing(24)
        row.addLayout(row_of(self.work_label, self.folder_button, self.zip_button, None))
        row.setContentsMargins(0, 0, 0, 0)
        self.setLayout(row)

    @property
    def is_complete(self) -> bool:
        return self.handed_in is not None and (self.record is not None or not self._is_homework)

    @property
    def next_step(self) -> str:
        if self.is_complete:
            return ""
        if self._is_homework and not self.record:
            return "First choose the folder that you issued the homework to. It holds “instructor”."
        return "Choose the work that was handed in: a folder, or the zip from your course site."

    def begin_homework(self, issued_to: Path | None) -> None:
        if self._is_homework and issued_to == self._offered:
            return
        self._is_homework, self._offered = True, issued_to
        self.record = self.handed_in = None
        self._announce()
        if issued_to:
            self._read_record(issued_to)

    def begin_folder(self) -> bool:
        """Whether one was chosen."""
        if chosen := QFileDialog.getExistingDirectory(
            self._dialogs_parent, "Mark a folder", self._start
        ):
            self._is_homework, self.record, self.handed_in = False, None, Path(chosen)
            self._announce()
        return bool(chosen)

    @property
    def _dialogs_parent(self) -> QWidget | None:
        return self if self.isVisible() else self.window().parentWidget()

    @property
    def _start(self) -> str:
        known = self.handed_in or (self.record and self.record.folder)
        return str(known.parent if known else self._filing.folder)

    def _choose_issued(self) -> None:
        title = "Choose the folder that the homework was issued to"
        if chosen := QFileDialog.getExistingDirectory(self, title, self._start):
            self._read_record(Path(chosen))

    def _read_record(self, folder: Path) -> None:
        try:
            record = IssueRecord.read(folder)
            title = record.assignment.title
        except UserError as error:
            self.refused.emit(str(error))
            return
        self.record, self._is_homework, self._title = record, True, title
        self._announce()

    def _choose_folder(self) -> None:
        self._take(QFileDialog.getExistingDirectory(self, "Choose the work", self._start))

    def _choose_zip(self) -> None:
        self._take(QFileDialog.getOpenFileName(self, "Choose the zip", self._start, "*.zip")[0])

    def _take(self, chosen: str) -> None:
        if chosen:
            self.handed_in = Path(chosen)
            self._announce()

    def _announce(self) -> None:
        self.window().setWindowTitle(f"Marks: {self._title}" if self.record else "Marks")
        _name(self.issued_label, "Issued to", self.record.folder if self.record else None)
        _name(self.work_label, "Handed in", self.handed_in)
        self.zip_button.setVisible(self._is_homework)
        self.changed.emit()


def _name(label: QLabel, what: str, path: Path | None) -> None:
    name = path.name if path else ""
    short = name if len(name) <= _LONGEST_NAME else name[:_LONGEST_NAME] + "…"
    label.setText(f"{what}: {short}".strip())
    label.setToolTip(tooltip(str(path or "")))
