"""The application's window: the tutor, a title, and a way out."""

from importlib.resources import files

from qtpy.QtCore import Qt
from qtpy.QtGui import QCloseEvent, QIcon
from qtpy.QtWidgets import QMainWindow

from hatmatrix.ui.core.commands import Command, MenuName
from hatmatrix.ui.shell.remembering import RememberedLayout, fit_on_screen
from hatmatrix.ui.shell.tutor import TutorWidget


class MainWindow(QMainWindow):
    """The tutor in a window of its own, which remembers its layout and course."""

    def __init__(self) -> None:
        super().__init__()
        self.tutor = tutor = TutorWidget(self)
        self.setCentralWidget(tutor)
        self.setWindowIcon(QIcon(str(files("hatmatrix.resources") / "icons" / "hatmatrix.png")))
        tutor.menu_bar.add(MenuName.FILE, Command("Quit", self.close, shortcut="Ctrl+Q"))
        tutor.menu_bar.add(
            MenuName.VIEW,
            Command(
                "Full screen", self._toggle_full_screen, shortcut="F11", checked=self.isFullScreen
            ),
        )
        # Alt+letter reaches across a whole window, so only our own window has these.
        for title, menu in tutor.menu_bar.menus.items():
            menu.setTitle(f"&{title}")
        tutor.filing.state_changed.connect(self._retitle)
        self._retitle()
        fit_on_screen(self, tutor.size())
        self._layout = RememberedLayout(self, tutor)
        self._layout.restore()
        tutor.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.tutor.filing.may_close())
        if event.isAccepted():
            self._layout.save()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _retitle(self) -> None:
        filing = self.tutor.filing
        self.setWindowTitle(f"{filing.name}{'*' * filing.unsaved} – Hat Matrix")
