"""Opening the window, from the command or from Python."""

from qtpy.QtWidgets import QApplication

from hatmatrix.files import Loaded
from hatmatrix.ui.tutor import TutorWidget
from hatmatrix.ui.window import MainWindow


def open_window(loaded: Loaded | None) -> TutorWidget:
    """Blocks until the window closes, unless someone else's application is already there."""
    hosted = QApplication.instance() is not None
    application = QApplication.instance() or QApplication(["hatmatrix"])
    window = MainWindow()
    if loaded:
        window.tutor.show_loaded(loaded)
    window.show()
    if not hosted:
        application.exec()
    return window.tutor
