"""The application's window: the tutor, a title, and a way out."""

from importlib.resources import files

from qtpy.QtGui import QCloseEvent, QIcon
from qtpy.QtWidgets import QMainWindow

from hatmatrix.ui.commands import Command
from hatmatrix.ui.tutor import TutorWidget


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.tutor = tutor = TutorWidget(self)
        self.setCentralWidget(tutor)
        self.setWindowIcon(QIcon(str(files("hatmatrix.resources") / "icons" / "hatmatrix.png")))
        tutor.menu_bar.add("File", Command("Quit", self.close, "Ctrl+Q"))
        # Alt+letter reaches across a whole window, so only our own window has these.
        for title, menu in tutor.menu_bar.menus.items():
            menu.setTitle("E&xamples" if title == "Examples" else f"&{title}")
        tutor.filing.state_changed.connect(self._retitle)
        self._retitle()
        self.resize(self.screen().availableSize().boundedTo(tutor.size()))
        tutor.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.tutor.filing.may_close())

    def _retitle(self) -> None:
        filing = self.tutor.filing
        self.setWindowTitle(f"{filing.name}{'*' * filing.unsaved} – Hat Matrix")
