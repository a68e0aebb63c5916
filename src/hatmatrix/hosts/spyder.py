"""The Spyder plugin. Spyder imports this at every start, so the tutor waits until it is seen."""

from collections.abc import Callable
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from qtpy.QtCore import QTimer
from qtpy.QtGui import QIcon, QPaintEvent
from qtpy.QtWidgets import QVBoxLayout, QWidget
from spyder.api.plugins import Plugins, SpyderDockablePlugin
from spyder.api.widgets.main_widget import PluginMainWidget

from hatmatrix.errors import UserError

if TYPE_CHECKING:
    from hatmatrix.ui import TutorWidget

_TITLE = "Hat Matrix"


class HatMatrixPane(PluginMainWidget):
    tutor: "TutorWidget | None" = None

    def get_title(self) -> str:
        return _TITLE

    def get_focus_widget(self) -> QWidget:
        return self.tutor or self

    def setup(self) -> None:
        self._column = QVBoxLayout()
        self._column.addStretch()
        self.setLayout(self._column)
        self._waking = QTimer(self)
        self._waking.setSingleShot(True)
        self._waking.timeout.connect(self._wake)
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

            self.tutor = TutorWidget(self)
            self.tutor.filing.guard_against_crashes()
            self.tutor.menu_bar.add(
                MenuName.FILE,
                Command("Load from the console…", self.load),
                Command("Send results to the console…", self.send),
            )
            self._column.addWidget(self.tutor, 1)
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
