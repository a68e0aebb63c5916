"""A command is one record. Menus, context menus and shortcuts are all made from those."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from qtpy.QtCore import QPoint, Qt, Signal
from qtpy.QtGui import QAction, QKeySequence
from qtpy.QtWidgets import QApplication, QLineEdit, QMenu, QMenuBar, QWidget


@dataclass(frozen=True)
class Command:
    title: str
    """Plain text: an & in it stays an &."""

    run: Callable[[], object]
    shortcut: str = ""
    """Alternatives are separated by "; "."""

    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    scope: QWidget | None = None
    """Where the shortcut works, if not throughout the tutor."""


@dataclass(frozen=True)
class Submenu:
    title: str
    entries: Callable[[], Iterable["Entry"]]
    """Called each time that it opens, so its commands take no shortcuts."""

    enabled: Callable[[], bool] | None = None


Entry = Command | Submenu | None
"""None is a dividing line."""


class Draft(QLineEdit):
    """A line whose text is entered before any command runs, so that the command sees it."""

    interrupted = Signal()


class Action(QAction):
    def __init__(self, command: Command, parent: QWidget) -> None:
        super().__init__(command.title.replace("&", "&&"), parent)
        self.command = command
        self.setCheckable(command.checked is not None)
        self.setShortcuts(QKeySequence.listFromString(command.shortcut))
        self.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.triggered.connect(self._run)

    def refresh(self) -> None:
        if self.command.enabled:
            self.setEnabled(self.command.enabled())
        if self.command.checked:
            self.setChecked(self.command.checked())

    def _run(self) -> None:
        if isinstance(draft := QApplication.focusWidget(), Draft):
            draft.interrupted.emit()
        self.command.run()


class Menu(QMenu):
    def __init__(
        self,
        title: str,
        parent: QWidget,
        entries: Callable[[], Iterable[Entry]] | None = None,
        enabled: Callable[[], bool] | None = None,
    ) -> None:
        super().__init__(title.replace("&", "&&"), parent)
        self._entries, self._enabled = entries, enabled
        self.aboutToShow.connect(self._prepare)

    def extend(self, entries: Iterable[Entry]) -> list[Action]:
        actions = []
        for entry in entries:
            if entry is None:
                self.addSeparator()
            elif isinstance(entry, Submenu):
                self.addMenu(Menu(entry.title, self, entry.entries, entry.enabled))
            else:
                actions.append(Action(entry, self))
                self.addAction(actions[-1])
        return actions

    def _prepare(self) -> None:
        if self._entries:
            self.clear()
            for child in self.children():
                if isinstance(child, Menu):
                    child.deleteLater()
            self.extend(self._entries())
        for child in self.children():
            if isinstance(child, Action):
                child.refresh()
            elif isinstance(child, Menu) and child._enabled:
                child.menuAction().setEnabled(child._enabled())


def pop_up(parent: QWidget, place: QPoint, entries: Iterable[Entry]) -> None:
    """A context menu at a place on the screen."""
    menu = Menu("", parent)
    menu.extend(entries)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(place)


class MenuBar(QMenuBar):
    """It lives inside the tutor, so the commands are within reach in any host."""

    TITLES = ("File", "Edit", "Examples", "Model", "View", "Practice", "Help")

    def __init__(self, tutor: QWidget) -> None:
        super().__init__(tutor)
        self.setNativeMenuBar(False)
        self._tutor = tutor
        self.menus = {title: Menu(title, self) for title in self.TITLES}
        self.with_shortcuts: list[Action] = []
        for menu in self.menus.values():
            self.addMenu(menu)

    def add(self, title: str, *entries: Entry) -> None:
        """Append a section to one of the menus."""
        menu = self.menus[title]
        for action in menu.extend([None, *entries] if menu.actions() else entries):
            if action.command.shortcut:
                self._listen(action)

    def add_keys(self, *commands: Command) -> None:
        """Shortcuts that are in no menu."""
        for command in commands:
            self._listen(Action(command, self))

    def refresh(self) -> None:
        """A shortcut works without its menu opening, so these are kept up to date."""
        for action in self.with_shortcuts:
            action.refresh()

    def _listen(self, action: Action) -> None:
        (action.command.scope or self._tutor).addAction(action)
        self.with_shortcuts.append(action)
