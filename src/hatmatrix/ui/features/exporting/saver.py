"""The export commands: ask where, show progress, and write the file whole or not at all."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from qtpy.QtCore import QObject
from qtpy.QtWidgets import QFileDialog

from hatmatrix.errors import UserError, quoted
from hatmatrix.export.destination import same_file
from hatmatrix.export.reports.pdf import report_pdf
from hatmatrix.export.reports.report import Report
from hatmatrix.export.reports.tex import report_tex
from hatmatrix.export.reports.worksheets import earlier_set, write_worksheets
from hatmatrix.export.results_csv import results_csv
from hatmatrix.export.scripts.numpy_script import NumpyScript
from hatmatrix.export.scripts.r_script import RScript
from hatmatrix.export.scripts.script import Script
from hatmatrix.files import write_bytes
from hatmatrix.files.recent import recent_files
from hatmatrix.lessons import LESSONS, lesson_in
from hatmatrix.notation import counted
from hatmatrix.practice import generate
from hatmatrix.ui.core.commands import Command, Entry
from hatmatrix.ui.core.progress import Cancelled, watched
from hatmatrix.ui.features.exporting import pictures
from hatmatrix.ui.features.exporting.dialogs import ReportDialog, WorksheetDialog
from hatmatrix.ui.plotting.plot import Plot
from hatmatrix.ui.stage import Stage
from hatmatrix.ui.widgets.messages import Button, ask, warn


@dataclass(frozen=True)
class Format:
    title: str
    suffix: str


PDF, TEX = Format("PDF report", ".pdf"), Format("LaTeX source", ".tex")
CSV = Format("Results table", ".csv")
PNG, SVG = Format("PNG picture", ".png"), Format("SVG picture", ".svg")
SCRIPTS: dict[type[Script], Format] = {
    RScript: Format("R script", ".R"),
    NumpyScript: Format("Python script", ".py"),
}


class Saver(QObject):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.widget)
        self._stage, self._parent = stage, stage.widget
        self._workspace = stage.workspace
        self._folder: Path | None = None
        """Where the last export went."""

    def commands(self) -> Iterator[Entry]:
        def command(title: str, run: Callable[[], None]) -> Command:
            return Command(f"{title}…", run, enabled=partial(bool, not self._workspace.obstacle))

        yield command(TEX.title, partial(self.choose_report, TEX))
        for language, format in SCRIPTS.items():
            yield command(format.title, partial(self.save_script, language))
        yield command(f"{CSV.title} (CSV)", partial(self._save, CSV, self._results, " results"))
        yield None
        for pane, plot in (("fit_plot", "Fit"), ("projection_plot", "Projection")):
            for format in (PNG, SVG):
                title = f"{plot} plot ({format.suffix[1:].upper()})"
                yield command(title, partial(self._save_pane, pane, format))

    def choose_report(self, format: Format = PDF) -> None:
        lesson = lesson_in(self._workspace.notation.course, self._workspace.view.lesson)
        fit = self._workspace.fit
        assert fit
        dialog = ReportDialog(format.title, fit, LESSONS[lesson.name], self._parent)
        if dialog.exec():
            self._save(format, partial(self._report, format, dialog))
        dialog.deleteLater()

    def choose_worksheets(self) -> None:
        dialog = WorksheetDialog(self._parent)
        if dialog.exec():
            title = "Choose a folder for the worksheets"
            chosen = QFileDialog.getExistingDirectory(self._parent, title, str(self._start))
            folder, crowded = Path(chosen), "That folder already has a set of worksheets."
            if chosen and (not earlier_set(folder) or self._may_replace(crowded)):
                self._attempt(folder, partial(self._worksheets, dialog, folder))
        dialog.deleteLater()

    def save_script(self, language: type[Script]) -> None:
        self._save(SCRIPTS[language], lambda: str(language(self._workspace.snapshot)).encode())

    def save_plot(self, plot: Plot, format: Format) -> None:
        draw = pictures.png if format == PNG else pictures.svg
        self._save(format, lambda: draw(plot.picture, plot.size(), plot.font()), " plot")

    @property
    def _start(self) -> Path:
        return self._folder or self._stage.filing.folder

    def _save_pane(self, name: str, format: Format) -> None:
        plot = self._stage.places.bring_forward(name).findChild(Plot)
        assert plot
        self.save_plot(plot, format)

    def _results(self) -> bytes:
        return results_csv(self._workspace.snapshot)

    def _report(self, format: Format, dialog: ReportDialog) -> bytes:
        snapshot, decimals = self._workspace.snapshot, self._workspace.view.decimals
        assert snapshot.fit
        plots = pictures.figures(snapshot, decimals) if format == PDF else {}
        choices = dialog.chosen_lessons, dialog.paper.name, decimals, plots
        report = Report(snapshot.document, snapshot.fit, *choices)
        return (report_pdf if format == PDF else report_tex)(report)

    def _worksheets(self, dialog: WorksheetDialog, folder: Path) -> str:
        problems = generate(dialog.kind.currentData(), dialog.seed.value(), dialog.count.value())
        write_worksheets(problems, folder, dialog.paper.name)
        self._folder = folder
        return f"Wrote {counted(len(problems), 'problem')} and the key to {quoted(folder.name)}."

    def _save(self, format: Format, make: Callable[[], bytes], ending: str = "") -> None:
        self._workspace.finish_typing()
        self._workspace.finish_refit()
        stem = " ".join(re.findall(r"[\w'’,()-]+", self._stage.filing.name))[:80]
        chosen, _ = QFileDialog.getSaveFileName(
            self._parent,
            f"Export: {format.title}",
            str(self._start / f"{stem or 'Untitled'}{ending}{format.suffix}"),
            f"{format.title} (*{format.suffix})",
        )
        # The dialog has asked about the name that was typed, and not about one with a suffix added.
        typed = chosen.lower().endswith(format.suffix.lower())
        path = Path(chosen if typed else chosen + format.suffix)

        def write() -> str:
            if self._workspace.obstacle and format not in (PNG, SVG):
                raise UserError(self._workspace.obstacle)
            write_bytes(path, make())
            self._folder = path.parent
            return f"Wrote {quoted(path.name)}."

        if chosen and self._may_write(path, confirmed=typed):
            self._attempt(path, write)

    def _may_write(self, path: Path, confirmed: bool) -> bool:
        name = quoted(path.name)
        if any(same_file(path, opened) for opened in recent_files()):
            return self._may_replace(f"{name} holds data that you opened, which would be lost.")
        return confirmed or not path.is_file() or self._may_replace(f"{name} already exists.")

    def _attempt(self, path: Path, write: Callable[[], str]) -> None:
        try:
            with watched(self._parent, f"Writing {quoted(path.name)}…"):
                done = write()
        except UserError as error:
            warn(self._parent, str(error))
        except Cancelled:
            self._workspace.noticed.emit("Cancelled. Nothing was written.")
        else:
            self._workspace.noticed.emit(done)

    def _may_replace(self, fact: str) -> bool:
        buttons = {Button.Yes: "&Replace", Button.Cancel: "Cancel"}
        return ask(self._parent, fact, "Replace it?", buttons) == Button.Yes
