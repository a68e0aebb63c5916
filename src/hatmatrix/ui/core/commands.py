"""A command is one record. Menus, context menus and shortcuts are all made from those."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum

from qtpy.QtCore import QPoint, Qt, Signal
from qtpy.QtGui import QAction
from qtpy.QtWidgets import QApplication, QLineEdit, QMenu, QMenuBar, QWidget

from hatmatrix.ui.core.keys import sequences

Title = str | Callable[[], str]
"""A function, where the words depend on the course."""


def text_of(title: Title) -> str:
    return title if isinstance(title, str) else title()


@dataclass(frozen=True)
class Command:
    """Something that the user can do, from a menu, a button or the keyboard."""

    title: Title
    """Plain text: an & in it stays an &."""

    run: Callable[[], object]
    _: KW_ONLY
    shortcut: str = ""
    """As on Windows, with "; " between alternatives. A text that names it is `keys.spelled`."""

    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    applies: Callable[[], bool] | None = None
    """While this is false, it is in no menu and its shortcut does nothing."""

    scope: QWidget | None = None
    """Where the shortcut works, if not throughout the tutor."""


@dataclass(frozen=True)
class Submenu:
    """A menu inside another."""

    title: str
    entries: Callable[[], Iterable["Entry"]]
    """Called each time that it opens, so its commands take no shortcuts."""

    enabled: Callable[[], bool] | None = None
    applies: Callable[[], bool] | None = None


Entry = Command | Submenu | None
"""None is a dividing line."""


class Draft(QLineEdit):
    """A line whose text is entered before any command runs, so that the command sees it."""

    interrupted = Signal()


class Action(QAction):
    """A command as Qt knows it."""

    def __init__(self, command: Command, parent: QWidget) -> None:
        super().__init__(text_of(command.title).replace("&", "&&"), parent)
        self.command = command
        self.setCheckable(command.checked is not None)
        self.setShortcuts(sequences(command.shortcut))
        self.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.triggered.connect(self._run)

    def refresh(self) -> None:
        if callable(self.command.title):
            self.setText(self.command.title().replace("&", "&&"))
        if self.command.applies:
            self.setVisible(self.command.applies())
        if self.command.enabled:
            self.setEnabled(self.command.enabled())
        if self.command.checked:
            self.setChecked(self.command.checked())

    def _run(self) -> None:
        if isinstance(draft := QApplication.focusWidget(), Draft):
            draft.interrupted.emit()
        self.command.run()


class Menu(QMenu):
    """A menu of commands, which is brought up to date each time that it opens."""

    def __init__(self, title: str, parent: QWidget, submenu: Submenu | None = None) -> None:
        super().__init__(title.replace("&", "&&"), parent)
        self._submenu = submenu
        self.aboutToShow.connect(self._prepare)

    def extend(self, entries: Iterable[Entry]) -> list[Action]:
        actions = []
        for entry in entries:
            if entry is None:
                self.addSeparator()
            elif isinstance(entry, Submenu):
                self.addMenu(Menu(entry.title, self, entry))
            else:
                actions.append(Action(entry, self))
                self.addAction(actions[-1])
        return actions

    def _prepare(self) -> None:
        if self._submenu:
            self.clear()
            for child in self.children():
                if isinstance(child, Menu):
                    child.deleteLater()
            self.extend(self._submenu.entries())
        for child in self.children():
            if isinstance(child, Action):
                child.refresh()
            elif isinstance(child, Menu) and (submenu := child._submenu):
                child.menuAction().setVisible(not submenu.applies or submenu.applies())
                child.menuAction().setEnabled(not submenu.enabled or submenu.enabled())


def pop_up(parent: QWidget, place: QPoint, entries: Iterable[Entry]) -> None:
    """A context menu at a place on the screen."""
    menu = Menu("", parent)
    menu.extend(entries)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(place)


class MenuName(StrEnum):
    """The menus that features add commands to."""

    FILE = "File"
    EDIT = "Edit"
    MODEL = "Model"
    VIEW = "View"
    PRACTICE = "Practice"
    TEACH = "Teach"
    HELP = "Help"


class MenuBar(QMenuBar):
    """The tutor's menus. They live inside it, so the commands are within reach in any host."""

    def __init__(self, tutor: QWidget) -> None:
        super().__init__(tutor)
        self.setNativeMenuBar(False)
        self._tutor = tutor
        self.menus = {name: Menu(name.value, self) for name in MenuName}
        self.with_shortcuts: list[Action] = []
        for menu in self.menus.values():
            self.addMenu(menu)

    def add(self, name: MenuName, *entries: Entry) -> None:
        """Append a section to one of the menus."""
        menu = self.menus[name]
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
