"""The whole tutor as one widget. It changes nothing outside itself."""

from os import PathLike

from qtpy.QtCore import QEvent, Signal
from qtpy.QtGui import QPainter, QPaintEvent
from qtpy.QtWidgets import QVBoxLayout, QWidget

from hatmatrix.errors import UserError, quoted
from hatmatrix.export.result import FitResult
from hatmatrix.files import Loaded, load, load_example
from hatmatrix.files.examples import OPENING
from hatmatrix.notation import Course, listed
from hatmatrix.ui.core.commands import Command, MenuBar, MenuName
from hatmatrix.ui.core.places import Area
from hatmatrix.ui.core.theme import faded
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.filing import Filing
from hatmatrix.ui.shell.activity_bar import ActivityBar
from hatmatrix.ui.shell.arrangement import Arrangement
from hatmatrix.ui.shell.courses import Courses
from hatmatrix.ui.shell.feature_list import FEATURES
from hatmatrix.ui.shell.help import Help
from hatmatrix.ui.shell.overlays import JobProgress, Notice
from hatmatrix.ui.shell.shortcuts import ShortcutClaim
from hatmatrix.ui.shell.status import StatusLine
from hatmatrix.ui.shell.tab_order import move_focus
from hatmatrix.ui.shell.viewing import Viewing
from hatmatrix.ui.stage import Stage


class TutorWidget(QWidget):
    """The tutor, menus included, for a window of its own or a place in another program."""

    settled = Signal()
    """Emitted once after each change, when every visible pane holds its final content."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.workspace = workspace = Workspace(load_example(OPENING[Course.STATISTICS]), self)
        self.menu_bar = menus = MenuBar(self)
        ShortcutClaim(self, menus)
        self.filing = filing = Filing(workspace, menus, self)
        self.arrangement = places = Arrangement(workspace, self)
        stage = Stage(workspace=workspace, places=places, menus=menus, filing=filing, widget=self)
        self.viewing = Viewing(stage, places)
        self.courses = Courses(stage)
        for feature in FEATURES:
            feature.install(stage)
        Help(menus, self)
        menus.add_keys(Command("Cancel long work", workspace.jobs.cancel_all, shortcut="Ctrl+."))
        self.activity_bar = ActivityBar(workspace, filing, self.viewing, self.courses, self)
        self._status = StatusLine(workspace, self)

        column = QVBoxLayout(self)
        column.setContentsMargins(7, 0, 7, 0)
        column.setSpacing(2)
        column.setMenuBar(menus)
        column.addWidget(self.activity_bar)
        column.addWidget(places, 1)
        column.addWidget(self._status)
        self.setMinimumSize(340, 360)
        self.resize(1366, 730)

        notice = Notice(self)
        JobProgress(workspace.jobs, self)
        workspace.noticed.connect(notice.tell)
        workspace.offered.connect(notice.tell)
        self.viewing.under_way.connect(notice.hide)
        workspace.changed.connect(self._follow_view)
        workspace.settled.connect(self.settled)
        self._follow_palette()
        places.arrange()
        self._follow_view()
        self.setFocusProxy(places.cards[Area.DATA])

    @property
    def fit(self) -> FitResult | None:
        """The fit of the data on show, or None while there is none."""
        self.workspace.finish_refit()
        return FitResult(self.workspace.fit) if self.workspace.fit else None

    @property
    def activity(self) -> str:
        """One of "explore", "calculate", "analyse" and "practise", or "homework" as it is set."""
        return self.workspace.view.activity.value

    @activity.setter
    def activity(self, name: str) -> None:
        offered = [each.value for each in Activity if each.suits(self.workspace.document)]
        if name not in offered:
            known = listed(offered, len(offered))
            raise UserError(f"There is no activity called {quoted(str(name))}. There are {known}.")
        self.workspace.set_view(activity=Activity(name))

    def set_data(self, data: object, formula: str | None = None) -> None:
        """Show a path, a mapping of columns or a data frame, in place of the present work."""
        self.show_loaded(load(data, formula))

    def open(self, path: str | PathLike[str]) -> None:
        """Raises UserError if the file cannot be read, and then leaves the present work."""
        self.set_data(path)

    def show_loaded(self, loaded: Loaded) -> None:
        self.filing.adopt(loaded)

    def focusNextPrevChild(self, forward: bool) -> bool:
        moved = move_focus([self.activity_bar, *self.arrangement.visible_cards()], forward)
        return moved or super().focusNextPrevChild(forward)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._follow_palette()
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), faded(self.workspace.theme.panel))

    def _follow_view(self) -> None:
        view = self.workspace.view
        practice = self.menu_bar.menus[MenuName.PRACTICE].menuAction()
        practice.setVisible(view.activity is Activity.PRACTISE)
        if self.activity_bar.isHidden() != view.presenting:
            for part in (self.menu_bar, self.activity_bar, self._status):
                part.setVisible(not view.presenting)
            edge = 7 if view.presenting else 0
            self.setContentsMargins(0, edge, 0, edge)

    def _follow_palette(self) -> None:
        self.workspace.set_view(theme=self.workspace.theme.matching(self.palette()))
        self.update()
