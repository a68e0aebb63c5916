"""The export commands: ask where, then write the file as a job, whole or not at all."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from qtpy.QtCore import QObject
from qtpy.QtWidgets import QFileDialog

from hatmatrix.errors import UserError, quoted
from hatmatrix.export.destination import WouldReplace, same_file, spare_document
from hatmatrix.export.formats import (
    DOCUMENT,
    FORMATS,
    PDF,
    PNG,
    SVG,
    ExportFormat,
    ExportRequest,
    has_only_calculations,
)
from hatmatrix.export.reports.worksheets import earlier_set, write_worksheets
from hatmatrix.files import write_bytes
from hatmatrix.files.recent import recent_files
from hatmatrix.lessons import Lesson, lesson_in
from hatmatrix.notation import counted
from hatmatrix.practice import Problem
from hatmatrix.ui.core.commands import Command, Entry
from hatmatrix.ui.core.jobs import Job
from hatmatrix.ui.features.exporting.dialogs import ReportDialog, WorksheetDialog
from hatmatrix.ui.plotting import paper
from hatmatrix.ui.plotting.plot import Plot
from hatmatrix.ui.stage import Stage
from hatmatrix.ui.widgets.messages import warn
from hatmatrix.ui.widgets.paper import usual_paper
from hatmatrix.ui.widgets.save_dialog import choose_destination, file_stem, may_replace

PICTURES = {PNG: paper.png, SVG: paper.svg}
"""The window saves a plot as it stands on screen."""


class Saver(QObject):
    """Writes the window's exports."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.widget)
        self._stage, self._parent = stage, stage.widget
        self._workspace = stage.workspace
        self._folder: Path | None = None
        """Where the last export went."""

    def commands(self) -> Iterator[Entry]:
        """Every format but the report and the document, which have commands of their own."""

        def command(title: str, run: Callable[[], None], format: ExportFormat) -> Command:
            return Command(f"{title}…", run, enabled=partial(self._can_export, format))

        for format in FORMATS:
            if format not in (PDF, DOCUMENT, *PICTURES):
                yield command(format.title, partial(self.export, format), format)
        yield None
        for pane, plot in (("fit_plot", "Fit"), ("projection_plot", "Projection")):
            for format in PICTURES:
                title = f"{plot} plot ({format.suffix[1:].upper()})"
                yield command(title, partial(self._save_pane, pane, format), format)

    def export(self, format: ExportFormat) -> None:
        workspace = self._workspace
        workspace.finish_typing()
        workspace.finish_refit()
        if not self._can_export(format):
            warn(self._parent, workspace.obstacle)
            return
        choices = self._report_choices(format) if format.has_lessons else ((), "")
        if choices and (path := self._destination(format)):
            snapshot, decimals = workspace.snapshot, workspace.view.decimals
            digits = workspace.view.digits
            lessons = list(map(self._workspace.as_set, choices[0]))
            has_plots = format.has_plots and snapshot.fit
            plots = paper.figures(snapshot, decimals, lessons, digits) if has_plots else None
            request = ExportRequest(snapshot, lessons, choices[1], decimals, plots)
            self._write(path, partial(format.write, request))

    def save_plot(self, plot: Plot, format: ExportFormat) -> None:
        if path := self._destination(format):
            data = PICTURES[format](plot.picture, plot.size(), plot.font())
            self._write(path, lambda: data)

    def choose_worksheets(self) -> None:
        dialog = WorksheetDialog(self._workspace.notation, self._parent)
        if dialog.exec():
            title = "Choose a folder for the worksheets"
            chosen = QFileDialog.getExistingDirectory(self._parent, title, str(self._start))
            folder, crowded = Path(chosen), "That folder already has worksheets or a key."
            if chosen and (not earlier_set(folder) or may_replace(self._parent, crowded)):
                self._write_worksheets(dialog.problems, folder, dialog.paper.name)
        dialog.deleteLater()

    @property
    def _start(self) -> Path:
        return self._folder or self._stage.filing.folder

    def _can_export(self, format: ExportFormat) -> bool:
        workspace = self._workspace
        has_page = not workspace.view.concealed and has_only_calculations(workspace.snapshot)
        return not workspace.obstacle or (format.has_lessons and has_page)

    def _save_pane(self, name: str, format: ExportFormat) -> None:
        plot = self._stage.places.bring_forward(name).findChild(Plot)
        assert plot
        self.save_plot(plot, format)

    def _report_choices(self, format: ExportFormat) -> tuple[Sequence[Lesson], str] | None:
        """The lessons and the paper."""
        workspace, course = self._workspace, self._workspace.notation.course
        if has_only_calculations(workspace.snapshot):
            return (), usual_paper()
        fit, lesson = workspace.snapshot.strict_fit(), lesson_in(course, workspace.view.lesson)
        dialog = ReportDialog(format.title, fit, course, lesson, self._parent)
        choices = (dialog.chosen_lessons, dialog.paper.name) if dialog.exec() else None
        dialog.deleteLater()
        return choices

    def _destination(self, format: ExportFormat) -> Path | None:
        name = f"{file_stem(self._stage.filing.name)}{format.name_ending}{format.suffix}"
        title = f"Export: {format.title}"
        return choose_destination(self._parent, title, self._start / name, format.title, _loss)

    def _write(self, path: Path, make: Callable[[], bytes]) -> None:
        def work() -> str:
            write_bytes(path, make())
            return f"Wrote {quoted(path.name)}."

        self._folder = path.parent
        self._start_job(f"Writing {quoted(path.name)}…", work, self._warn)

    def _write_worksheets(
        self, make: Callable[[], list[Problem]], folder: Path, paper: str, force: bool = False
    ) -> None:
        def work() -> str:
            problems = make()
            write_worksheets(problems, folder, paper, force)
            count = counted(len(problems), "problem")
            return f"Wrote {count} and the key to {quoted(folder.name)}."

        def failed(error: UserError) -> None:
            if not isinstance(error, WouldReplace):
                self._warn(error)
            elif may_replace(self._parent, error.fact, "Replace that work with the new set?"):
                self._write_worksheets(make, folder, paper, force=True)

        self._folder = folder
        self._start_job("Making worksheets…", work, failed)

    def _start_job(
        self, title: str, work: Callable[[], str], failed: Callable[[UserError], None]
    ) -> None:
        tell = self._workspace.noticed.emit
        cancelled = partial(tell, "Cancelled. Nothing was written.")
        self._workspace.jobs.start(
            Job(title=title, work=work, done=tell, failed=failed, cancelled=cancelled)
        )

    def _warn(self, error: UserError) -> None:
        warn(self._parent, str(error))


def _loss(path: Path) -> str:
    """What writing here would lose, beyond an earlier export."""
    try:
        spare_document(path)
    except WouldReplace as refusal:
        return refusal.fact
    if any(same_file(path, opened) for opened in recent_files()):
        return f"{quoted(path.name)} holds data that you opened, which would be lost."
    return ""
