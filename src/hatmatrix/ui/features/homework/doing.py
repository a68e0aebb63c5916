"""For a student with homework open: whether it is saved, and their working as a PDF."""

from collections.abc import Callable
from functools import partial

from hatmatrix.errors import UserError, quoted
from hatmatrix.files import write_bytes
from hatmatrix.ui.core.jobs import Job
from hatmatrix.ui.core.pane import Pane, plain_label
from hatmatrix.ui.core.text import tooltip
from hatmatrix.ui.features.homework.controls import row_of, say
from hatmatrix.ui.stage import Stage
from hatmatrix.ui.widgets.buttons import FlatButton
from hatmatrix.ui.widgets.messages import warn
from hatmatrix.ui.widgets.paper import usual_paper
from hatmatrix.ui.widgets.save_dialog import choose_destination, file_stem


class SavingStrip(Pane):
    """A line under the work that says which file to hand in, or why it is not being saved."""

    def __init__(self, stage: Stage, print_working: Callable[[], None]) -> None:
        super().__init__(stage.workspace, "homework_saving")
        self._filing = stage.filing
        self.label = plain_label(self, wrap=True)
        self.save_button = FlatButton(self.workspace, "Save as…", self)
        self.save_button.clicked.connect(self._filing.save_as)
        self.print_button = FlatButton(self.workspace, "Print my working…", self)
        self.print_button.clicked.connect(print_working)
        row = row_of(self.label, self.save_button, self.print_button, stretching=self.label)
        row.setContentsMargins(8, 4, 4, 2)
        row.setSpacing(6)
        self.column.addLayout(row)
        self._filing.state_changed.connect(self.refresh)

    def redraw(self) -> None:
        obstacle, path, theme = (
            self._filing.autosave.obstacle,
            self._filing.path,
            self.workspace.theme,
        )
        if obstacle or path is None:
            text = f"Your work is not being saved. {obstacle} Save it somewhere else."
            say(self.label, text, theme.error)
        else:
            say(self.label, f"Saved as you go. Hand in {quoted(path.name)}.", theme.muted)
        self.label.setToolTip(tooltip(str(path or "")))
        self.save_button.setVisible(bool(obstacle))
        self.print_button.setVisible(not obstacle)


def print_working(stage: Stage) -> None:
    from hatmatrix.export.homework import own_working

    workspace = stage.workspace
    workspace.finish_typing()
    suggestion = stage.filing.folder / f"{file_stem(stage.filing.name)} working.pdf"
    path = choose_destination(stage.widget, "Print my working", suggestion, "PDF")
    if path is None:
        return
    document, paper, tell = workspace.latest, usual_paper(), workspace.noticed.emit

    def work() -> str:
        write_bytes(path, own_working(document, paper))
        return f"Wrote {quoted(path.name)}."

    def failed(error: UserError) -> None:
        warn(stage.widget, str(error))

    cancelled = partial(tell, "Cancelled. Nothing was written.")
    title = f"Writing {quoted(path.name)}…"
    workspace.jobs.start(Job(title=title, work=work, done=tell, failed=failed, cancelled=cancelled))
