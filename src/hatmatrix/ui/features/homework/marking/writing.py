"""What marking ends with: the gradebook, and a feedback PDF for each student."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from qtpy.QtWidgets import QFileDialog, QWidget

from hatmatrix.errors import UserError, quoted
from hatmatrix.export.destination import WouldReplace
from hatmatrix.export.homework import write_feedback
from hatmatrix.homework import ClassResults, marks_suffix, write_marks
from hatmatrix.notation import counted
from hatmatrix.ui.features.homework.job_bar import JobBar
from hatmatrix.ui.widgets.paper import usual_paper
from hatmatrix.ui.widgets.save_dialog import choose_destination, file_stem, may_replace


class MarksWriter:
    """Asks where, writes as a job, and hands `tell` a sentence about it."""

    def __init__(self, job: JobBar, tell: Callable[[str], None], parent: QWidget) -> None:
        self._job, self._tell, self._parent = job, tell, parent

    def gradebook(self, results: ClassResults, is_newer: bool = False) -> None:
        """The roster that it was issued to, or a newer export that is asked for."""
        record, newer = results.record, None
        if is_newer:
            title, start = "Choose the newer export of the gradebook", str(record.folder.parent)
            if not (newer := QFileDialog.getOpenFileName(self._parent, title, start)[0]):
                return
        try:
            suffix = marks_suffix(record, newer)
        except UserError as error:
            self._job.stopped.emit(str(error))
            return
        suggestion = record.folder / f"{file_stem(record.assignment.title)} marks{suffix}"
        if path := choose_destination(self._parent, "Write the gradebook", suggestion, "Marks"):
            work = partial(_written_gradebook, results, path, newer)
            self._job.run(f"Writing {quoted(path.name)}…", work, self._tell)

    def feedback(self, results: ClassResults) -> None:
        title, start = "Choose where to put the folder “feedback”", str(results.record.folder)
        if chosen := QFileDialog.getExistingDirectory(self._parent, title, start):
            folder = Path(chosen)
            self._feedback(results, folder if folder.name == "feedback" else folder / "feedback")

    def _feedback(self, results: ClassResults, folder: Path, force: bool = False) -> None:
        paper = usual_paper()

        def work() -> int | WouldReplace:
            try:
                return write_feedback(results, folder, paper, force)
            except WouldReplace as refusal:
                return refusal

        def done(outcome: int | WouldReplace) -> None:
            if isinstance(outcome, int):
                self._tell(f"Wrote feedback for {counted(outcome, 'student')} in {folder}.")
            elif may_replace(self._parent, outcome.fact, "Replace it with the new feedback?"):
                self._feedback(results, folder, force=True)

        self._job.run("Writing the feedback…", work, done)


def _written_gradebook(results: ClassResults, path: Path, newer: str | None) -> str:
    heading = write_marks(results, path, roster=newer)
    blank = sum(not result.has_score for result in results.students)
    rest = f" Missing work, of {counted(blank, 'student')}, is given no mark." if blank else ""
    return f"Wrote {quoted(path.name)}, with the marks under {quoted(heading)}.{rest}"
