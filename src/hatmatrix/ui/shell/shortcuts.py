"""While the focus is in the tutor, its shortcuts win over the host's.

Qt runs neither of two shortcuts with the same keys, and a host has its own Ctrl+S and Ctrl+Z. So
the tutor claims its keys before Qt looks them up, and runs the command when they are delivered.
"""

from qtpy.QtCore import QEvent, QObject
from qtpy.QtGui import QAction, QKeyEvent
from qtpy.QtWidgets import QApplication, QWidget

from hatmatrix.ui.core.commands import MenuBar
from hatmatrix.ui.core.keys import pressed

_KEYS = QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress


class ShortcutClaim(QObject):
    """A filter on the tutor's keys. It brings the commands up to date just before each lookup."""

    def __init__(self, tutor: QWidget, menus: MenuBar) -> None:
        super().__init__(tutor)
        self._menus = menus
        tutor.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind not in _KEYS:
            return False
        assert isinstance(event, QKeyEvent)
        focus, is_tutor = QApplication.focusWidget(), watched is self.parent()
        if not is_tutor:
            watched.removeEventFilter(self)
        elif kind == QEvent.Type.ShortcutOverride:
            self._menus.refresh()
        action = self._action_for(event, focus) if watched is focus or is_tutor else None
        if action is None or focus is None:
            return False
        if kind == QEvent.Type.KeyPress:
            if watched is not focus or not action.isEnabled():
                return False
            action.trigger()
        elif is_tutor:
            # This gets as far as the tutor only if no editor inside it wants the keys.
            event.accept()
            focus.installEventFilter(self)
        return kind == QEvent.Type.KeyPress or is_tutor

    def _action_for(self, event: QKeyEvent, widget: QWidget | None) -> QAction | None:
        """The nearest one with these keys, from the focus outwards, and an enabled one if any."""
        keys = pressed(event)
        found = []
        while widget is not None:
            found += [action for action in widget.actions() if keys in action.shortcuts()]
            widget = None if widget is self.parent() else widget.parentWidget()
        return max(found, key=QAction.isEnabled, default=None)
