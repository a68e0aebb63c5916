"""Where the panes go: three columns in a window, and one column in a narrow dock."""

from collections.abc import Callable, Iterable
from enum import Enum

from qtpy.QtCore import Qt
from qtpy.QtGui import QResizeEvent, QShowEvent
from qtpy.QtWidgets import QSizePolicy, QSplitter, QTabWidget, QVBoxLayout, QWidget

from hatmatrix.ui.shell.tab_order import move_focus

_NARROW = 790


class Area(Enum):
    DATA = "The data"
    RESULTS = "The results"
    WORK = "The algebra"
    PLOTS = "The fit"
    GEOMETRY = "The projection"


class Tab(QWidget):
    """Makes its pane when that is first needed, so a tab that is never opened costs nothing."""

    def __init__(
        self, area: Area, title: str, make: Callable[[], QWidget], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.area = area
        self.title = title
        self._make = make
        self._pane: QWidget | None = None
        self._box = QVBoxLayout(self)
        self._box.setContentsMargins(0, 0, 0, 0)

    @property
    def pane(self) -> QWidget:
        if self._pane is None:
            self._pane = self._make()
            self._pane.setAccessibleName(self.title)
            self._box.addWidget(self._pane)
            self._pane.show()
        return self._pane

    def showEvent(self, event: QShowEvent) -> None:
        self.pane.show()


class Arrangement(QSplitter):
    def __init__(self, data: QWidget, parent: QWidget) -> None:
        super().__init__(parent)
        self.tabs: dict[str, Tab] = {}
        self.shown: frozenset[Area] = frozenset(Area)
        self._narrow = False
        tabbed: list[Area] = list(Area)[1:]
        self._books = {area: QTabWidget(self) for area in tabbed}
        self._areas: dict[Area, QWidget] = {Area.DATA: data, **self._books}
        self._left, self._right = (QSplitter(Qt.Orientation.Vertical, self) for _ in range(2))
        for splitter, members in (
            (self._left, [data, self._books[Area.RESULTS]]),
            (self._right, [self._books[Area.PLOTS], self._books[Area.GEOMETRY]]),
            (self, [self._left, self._books[Area.WORK], self._right]),
        ):
            splitter.setChildrenCollapsible(False)
            for member in members:
                splitter.addWidget(member)
        for area, widget in self._areas.items():
            widget.setAccessibleName(area.value)
            widget.setMinimumSize(240, 130)
        for area, book in self._books.items():
            book.tabBar().setAccessibleName(f"{area.value}: tabs")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.reset()

    def add_tab(self, area: Area, title: str, make: Callable[[], QWidget]) -> Tab:
        tab = self.tabs[title] = Tab(area, title, make, self)
        self._book(tab).addTab(tab, title)
        return tab

    def bring_forward(self, title: str) -> QWidget:
        """Show the tab with this title, and return its pane."""
        tab = self.tabs[title]
        self._book(tab).setCurrentWidget(tab)
        if tab.area not in self.shown:
            self.show_only(self.shown | {tab.area})
        return tab.pane

    def visible_panes(self) -> list[QWidget]:
        return [widget for widget in self._areas.values() if widget.isVisible()]

    def enter(self, widget: QWidget) -> None:
        """Give one of `visible_panes` the keyboard. Without a main control, its tabs take it."""
        tab = widget.currentWidget() if isinstance(widget, QTabWidget) else None
        target = tab.pane if isinstance(tab, Tab) and tab.pane.focusProxy() else widget
        # Without the Tab key, Qt draws a focus ring only for a shortcut.
        target.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def show_only(self, areas: Iterable[Area]) -> None:
        self.shown = frozenset(areas)
        visible = {Area.DATA, Area.RESULTS} if self._narrow else self.shown
        for area, widget in self._areas.items():
            widget.setVisible(area in visible)
        for splitter, pair in (
            (self._left, {Area.DATA, Area.RESULTS}),
            (self._right, {Area.PLOTS, Area.GEOMETRY}),
        ):
            splitter.setVisible(bool(visible & pair))
            # Two panes that have the whole window stand side by side.
            beside = visible == pair and not self._narrow
            splitter.setOrientation(
                Qt.Orientation.Horizontal if beside else Qt.Orientation.Vertical
            )

    def reset(self) -> None:
        self.show_only(Area)
        self.proportions = [[4120, 5040, 4500], [4700, 5300], [5000, 5000]]

    @property
    def proportions(self) -> list[list[int]]:
        return [splitter.sizes() for splitter in (self, self._left, self._right)]

    @proportions.setter
    def proportions(self, sizes: list[list[int]]) -> None:
        for splitter, lengths in zip((self, self._left, self._right), sizes, strict=True):
            # A hidden pane reports a size of 0, and must not come back squeezed.
            usual = max(lengths) or 1
            splitter.setSizes([length or usual for length in lengths])

    def focusNextPrevChild(self, forward: bool) -> bool:
        moved = move_focus(self.visible_panes(), forward)
        return moved or super().focusNextPrevChild(forward)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._narrow != (self.width() < _NARROW):
            self._narrow = not self._narrow
            for book in self._books.values():
                book.blockSignals(True)
                while book.count():
                    book.removeTab(book.count() - 1)
            for tab in self.tabs.values():
                self._book(tab).addTab(tab, tab.title)
            self.show_only(self.shown)
        super().resizeEvent(event)

    def _book(self, tab: Tab) -> QTabWidget:
        return self._books[Area.RESULTS if self._narrow else tab.area]
