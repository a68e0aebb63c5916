"""The whole tutor as one widget. It changes nothing outside itself."""

from functools import partial
from os import PathLike

from qtpy.QtCore import QEvent, Signal
from qtpy.QtWidgets import QVBoxLayout, QWidget

from hatmatrix.export.result import FitResult
from hatmatrix.files import Loaded, load, load_example
from hatmatrix.ui.core.commands import MenuBar
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.bowl.pane import BowlPane
from hatmatrix.ui.features.compare.pane import ComparePane
from hatmatrix.ui.features.derivation.pane import DerivationPane
from hatmatrix.ui.features.diagnostics import Diagnostics
from hatmatrix.ui.features.exporting import Exporting
from hatmatrix.ui.features.fit.pane import FitPane
from hatmatrix.ui.features.grid import DataPane
from hatmatrix.ui.features.hat.pane import HatPane
from hatmatrix.ui.features.letters import Course
from hatmatrix.ui.features.projection.pane import ProjectionPane
from hatmatrix.ui.features.tutoring import Tutoring
from hatmatrix.ui.filing import Filing
from hatmatrix.ui.shell.arrangement import Area, Arrangement
from hatmatrix.ui.shell.help import Help
from hatmatrix.ui.shell.shortcuts import ShortcutClaim
from hatmatrix.ui.shell.status import Notice, StatusLine
from hatmatrix.ui.shell.viewing import Viewing


class TutorWidget(QWidget):
    settled = Signal()
    """Emitted once after each change, when every visible pane holds its final content."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.workspace = workspace = Workspace(load_example("first-line"), self)
        self.menu_bar = MenuBar(self)
        ShortcutClaim(self)
        self.filing = Filing(self)
        self.data_pane = DataPane(workspace, self.filing.read_clipboard, self)
        self.data_pane.add_commands(self.menu_bar)
        self.arrangement = Arrangement(self.data_pane, self)
        for area, title, pane in (
            (Area.WORK, "Derivation", partial(DerivationPane, workspace, self.filing.open_example)),
            (Area.PLOTS, "Fit", partial(FitPane, workspace)),
            (Area.GEOMETRY, "Projection", partial(ProjectionPane, workspace)),
            (Area.RESULTS, "Hat matrix", partial(HatPane, workspace)),
        ):
            self.arrangement.add_tab(area, title, pane).pane.show()
        self.diagnostics = Diagnostics(self)
        self.arrangement.add_tab(Area.RESULTS, "Compare", partial(ComparePane, workspace))
        self.arrangement.add_tab(Area.GEOMETRY, "Sum of squares", partial(BowlPane, workspace))
        self.viewing = Viewing(self)
        self.course = Course(self)
        self.tutoring = Tutoring(self)
        self.exporting = Exporting(self)
        self.help = Help(self)

        column = QVBoxLayout(self)
        column.setContentsMargins(4, 0, 4, 0)
        column.setSpacing(2)
        column.setMenuBar(self.menu_bar)
        column.addWidget(self.arrangement, 1)
        column.addWidget(StatusLine(workspace, self))
        self.setFocusProxy(self.data_pane.grid)
        self.setMinimumSize(260, 360)
        self.resize(1366, 730)
        workspace.noticed.connect(Notice(self).tell)
        workspace.changed.connect(self.menu_bar.refresh)
        workspace.settled.connect(self.settled)
        self._follow_palette()
        self.menu_bar.refresh()

    @property
    def fit(self) -> FitResult | None:
        """The fit on show, or None while there is none."""
        return FitResult(self.workspace.fit) if self.workspace.fit else None

    def set_data(self, data: object, formula: str | None = None) -> None:
        """Show a path, a mapping of columns or a data frame, in place of the present work."""
        self.show_loaded(load(data, formula))

    def open(self, path: str | PathLike[str]) -> None:
        """Raises UserError if the file cannot be read, and then leaves the present work."""
        self.set_data(path)

    def show_loaded(self, loaded: Loaded) -> None:
        self.filing.adopt(loaded)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._follow_palette()
        super().changeEvent(event)

    def _follow_palette(self) -> None:
        self.workspace.set_view(theme=self.workspace.theme.matching(self.palette()))
