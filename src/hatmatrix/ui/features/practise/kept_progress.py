"""The student's progress, and the file in which they choose to keep it."""

from pathlib import Path

from qtpy.QtCore import QObject, Signal
from qtpy.QtWidgets import QFileDialog

from hatmatrix.errors import UserError, quoted
from hatmatrix.files.disk import PROGRESS_SUFFIX
from hatmatrix.practice.path.progress import PathProgress
from hatmatrix.practice.path.progress_file import read_progress, write_progress
from hatmatrix.ui.filing.work import Origin
from hatmatrix.ui.stage import Stage
from hatmatrix.ui.widgets.messages import Button, ask, warn
from hatmatrix.ui.widgets.save_dialog import choose_destination

_KIND = "Hat Matrix progress"


class KeptProgress(QObject):
    """Progress that is written nowhere but the student's own file, and then at every change."""

    changed = Signal()
    replaced = Signal()
    """A file was opened, or the progress was put away."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.widget)
        self._stage = stage
        self.progress = self._kept = PathProgress()
        self._origin: Origin | None = None
        stage.filing.ask_before_closing(self.may_let_go)

    @property
    def path(self) -> Path | None:
        return self._origin.path if self._origin else None

    @property
    def is_unkept(self) -> bool:
        """Without a file, a student who has finished no problem has nothing to lose."""
        return self.progress != self._kept and self.progress.finished > 0

    def update(self, progress: PathProgress) -> None:
        if progress == self.progress:
            return
        self.progress = progress
        if self._origin and self._origin.has_changed:
            name = quoted(self._origin.path.name)
            self._lose_file(f"{name} was changed by something else, so it is left as it is.")
        elif self._origin:
            try:
                self._write(self._origin.path)
            except UserError as error:
                self._lose_file(str(error))
        self.changed.emit()

    def keep(self) -> bool:
        """Ask where. False if the student draws back, or it cannot be written there."""
        stage = self._stage
        suggestion = self.path or stage.filing.folder / f"My progress{PROGRESS_SUFFIX}"
        path = choose_destination(
            stage.widget, "Keep my progress", suggestion, _KIND, self._objection
        )
        if path is None:
            return False
        try:
            self._write(path)
        except UserError as error:
            warn(stage.widget, str(error), "Your progress is still here. Keep it somewhere else.")
            return False
        self.changed.emit()
        return True

    def choose_file(self) -> None:
        start, kinds = (
            str(self._stage.filing.folder),
            f"{_KIND} (*{PROGRESS_SUFFIX});;All files (*)",
        )
        chosen, _ = QFileDialog.getOpenFileName(
            self._stage.widget, "Open my progress", start, kinds
        )
        if chosen:
            self.open(Path(chosen))

    def open(self, path: Path) -> None:
        """A file that cannot be read changes nothing, and is never written to."""
        try:
            read_progress(path)
            # The answer may be to keep the present progress in this very file.
            if self.may_let_go():
                self._take(read_progress(path), Origin.of(path))
        except UserError as error:
            warn(self._stage.widget, str(error), "The file has been left as it is.")

    def put_away(self) -> None:
        """Leave an empty path for the next person."""
        if self.may_let_go():
            self._take(PathProgress(), None)

    def may_let_go(self) -> bool:
        if not self.is_unkept:
            return True
        answer = ask(
            self._stage.widget,
            "Keep your progress on the path?",
            "It goes in a file of your own. Otherwise this computer forgets it.",
            {Button.Save: "&Keep it…", Button.Discard: "&Forget it", Button.Cancel: "Cancel"},
        )
        return answer == Button.Discard or (answer == Button.Save and self.keep())

    def _objection(self, path: Path) -> str:
        """Someone who forgot to open their file must not save an hour's work over a term's."""
        is_own = self._origin and path.absolute() == self.path and not self._origin.has_changed
        if is_own or not path.exists():
            return ""
        return f"{quoted(path.name)} holds other progress, which would be lost."

    def _take(self, progress: PathProgress, origin: Origin | None) -> None:
        self.progress, self._kept, self._origin = progress, progress, origin
        self.replaced.emit()

    def _write(self, path: Path) -> None:
        write_progress(self.progress, path)
        self._kept, self._origin = self.progress, Origin.of(path)

    def _lose_file(self, reason: str) -> None:
        self._origin = None
        self._stage.workspace.noticed.emit(f"{reason} Keep your progress again, in another file.")
