"""The Spyder plugin. Spyder imports this at every start, so the tutor waits until it is seen."""

from collections.abc import Callable
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from qtpy.QtCore import Qt, QTimer
from qtpy.QtGui import QFocusEvent, QIcon, QPaintEvent
from qtpy.QtWidgets import QApplication, QToolBar, QVBoxLayout, QWidget
from spyder.api.plugins import Plugins, SpyderDockablePlugin
from spyder.api.widgets.main_widget import PluginMainWidget

from hatmatrix.errors import UserError

if TYPE_CHECKING:
    from hatmatrix.ui import TutorWidget

_TITLE = "Hat Matrix"
# Spyder's style sheet would frame each view inside its card, put a patch behind each label, and
# colour the gaps between cards.
_STYLE = """
QSplitter, QSplitter::handle, QMenuBar { background: transparent; border: none; image: none }
#compare QHeaderView, #compare QHeaderView::section { background: transparent; border: none }
.QWidget, QLabel, QCheckBox, QRadioButton { background: transparent }
QAbstractScrollArea, QAbstractScrollArea:focus, QTableView:selected { border: none; padding: 0 }
QComboBox { min-width: 0; padding-right: 0 }
QCheckBox { spacing: 2px }
"""


class HatMatrixPane(PluginMainWidget):
    """The dock's content: two buttons for the console, and the tutor once it has been seen."""

    tutor: "TutorWidget | None" = None
    _is_maximised_to_present = False

    def get_title(self) -> str:
        return _TITLE

    def get_focus_widget(self) -> QWidget:
        return (self.tutor.focusWidget() or self.tutor) if self.tutor else self

    def setup(self) -> None:
        self._column = QVBoxLayout()
        self._column.addStretch()
        self.setLayout(self._column)
        self._waking = QTimer(self)
        self._waking.setSingleShot(True)
        self._waking.timeout.connect(self._wake)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        QApplication.instance().focusChanged.connect(self._follow_focus)  # type: ignore[union-attr]
        for name, text, icon, slot in (
            ("load_from_console", "Load from the console…", "fileimport", self.load),
            ("send_to_console", "Send results to the console…", "ipython_console", self.send),
        ):
            action = self.create_action(name, text, self.create_icon(icon), triggered=slot)
            self.add_item_to_toolbar(action, self.get_main_toolbar(), "exchange")

    def update_actions(self) -> None:
        """Both are always enabled, and say why when they can do nothing."""

    def paintEvent(self, event: QPaintEvent) -> None:
        # Spyder shows every pane for a moment while it lays them out, but paints only the seen.
        if self.tutor is None:
            self._waking.start(0)
        super().paintEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.tutor:
            self.get_focus_widget().setFocus()

    def _follow_focus(self, before: QWidget | None, now: QWidget | None) -> None:
        """A click on a menu, a button or a gap takes the keys too, or F5 would run a script."""
        is_inside = now is not None and self.isAncestorOf(now)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if is_inside else Qt.FocusPolicy.ClickFocus)

    def _make_room_to_present(self, presenting: bool) -> None:
        """A presentation has Spyder's whole window, and gives it back at the end."""
        for toolbar in self.findChildren(QToolBar):
            toolbar.setVisible(not presenting)
        window = self.get_plugin().main
        is_docked = self.window() is window and not self.get_maximized_state()
        if is_docked if presenting else self._is_maximised_to_present:
            focus = self.get_focus_widget()
            # Spyder maximises whichever pane has the keyboard.
            focus.setFocus()
            self.get_plugin().get_plugin(Plugins.Layout).maximize_action.setChecked(presenting)
            window.layout().activate()
            focus.setFocus()
        self._is_maximised_to_present = presenting and is_docked

    def load(self) -> None:
        from hatmatrix.hosts.dialogs import LoadDialog

        self._open(LoadDialog)

    def send(self) -> None:
        from hatmatrix.hosts.dialogs import SendDialog

        self._open(SendDialog)

    def _wake(self) -> None:
        if self.get_plugin().main.is_setting_up:
            self._waking.start(200)
        elif not self.visibleRegion().isEmpty():
            self._made_tutor()

    def _made_tutor(self) -> "TutorWidget":
        if self.tutor is None:
            from hatmatrix.ui import TutorWidget
            from hatmatrix.ui.core.commands import Command, MenuName

            self.setStyleSheet(self.styleSheet() + _STYLE)
            self.tutor = TutorWidget(self)
            self.tutor.filing.guard_against_crashes()
            self.tutor.menu_bar.add(
                MenuName.FILE,
                Command("Load from the console…", self.load),
                Command("Send results to the console…", self.send),
            )
            self.tutor.viewing.switching.connect(self._make_room_to_present)
            self._column.addWidget(self.tutor, 1)
            if self.hasFocus():
                self.tutor.show()
                self.tutor.setFocus()
        return self.tutor

    def _open(self, dialog: Callable[["TutorWidget", Any], Any]) -> None:
        from hatmatrix.hosts.spyder_console import SpyderConsole

        tutor = self._made_tutor()
        consoles = self.get_plugin().get_plugin(Plugins.IPythonConsole, error=False)
        try:
            dialog(tutor, SpyderConsole(consoles and consoles.get_current_shellwidget())).open()
        except UserError as error:
            tutor.workspace.noticed.emit(str(error))


class HatMatrixPlugin(SpyderDockablePlugin):
    NAME = CONF_SECTION = "hatmatrix"
    CONF_FILE = False
    RAISE_AND_FOCUS = True
    REQUIRES = [Plugins.Layout]  # noqa: RUF012
    OPTIONAL = [Plugins.Editor, Plugins.IPythonConsole]  # noqa: RUF012 (Spyder wants lists)
    # The editor's place is the only one that is large enough, and it leaves the console in view.
    TABIFY = [Plugins.Editor]  # noqa: RUF012
    WIDGET_CLASS = HatMatrixPane

    @staticmethod
    def get_name() -> str:
        return _TITLE

    @staticmethod
    def get_description() -> str:
        return "A tutor for least squares in matrix form."

    @classmethod
    def get_icon(cls) -> QIcon:
        return QIcon(str(files("hatmatrix.resources") / "icons" / "hatmatrix.png"))

    def on_initialize(self) -> None:
        self._is_new = self.get_conf("first_time", True)

    def on_mainwindow_visible(self) -> None:
        """Spyder raises a new pane, and this one would hide the user's code."""
        if self._is_new and (editor := self.get_plugin(Plugins.Editor, error=False)):
            editor.switch_to_plugin()

    def can_close(self) -> bool:
        tutor = self.get_widget().tutor
        return tutor is None or bool(tutor.filing.may_close())

    def on_close(self, cancelable: bool = False) -> None:
        """Only now is it certain: after `can_close`, any other plugin can still stop the exit."""
        if tutor := self.get_widget().tutor:
            tutor.filing.closed()
