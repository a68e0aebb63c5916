"""The View menu: the activity, number style, zoom, which panes show, and presenting."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from qtpy.QtCore import QEvent, QObject, Qt, Signal
from qtpy.QtGui import QFont, QKeyEvent
from qtpy.QtWidgets import QApplication

from hatmatrix.ui.core.commands import Command, MenuName
from hatmatrix.ui.core.places import Area
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.shell.arrangement import LEFT, RIGHT, Arrangement
from hatmatrix.ui.stage import Stage

ACTIVITY_KEYS = {activity: f"Alt+{k}" for k, activity in enumerate(Activity, 1)}
_AREA_TITLES = {
    Area.DATA: "Top left pane",
    Area.RESULTS: "Bottom left pane",
    Area.WORK: "Middle pane",
    Area.PLOTS: "Top right pane",
    Area.GEOMETRY: "Bottom right pane",
}
_AREA_KEYS = {str(k): area for k, area in enumerate(Area, 1)}
_ZOOMS = (0.8, 0.9, 1, 1.15, 1.3, 1.5, 1.75, 2, 2.5, 3)
_COLUMN_WIDTH = 380
"""What a column needs at a zoom of 1, to show its pane whole."""


class _Layout(NamedTuple):
    zoom: float
    shown: frozenset[Area]
    proportions: dict[Activity, list[list[int]]]


class Viewing(QObject):
    """The commands that change how the window is laid out, and never the document."""

    under_way = Signal()
    """The presenter has used one of the keys that the opening notice tells of."""

    switching = Signal(bool)
    """Presenting is about to start, or to end. A host may change the tutor's size for it."""

    def __init__(self, stage: Stage, arrangement: Arrangement) -> None:
        super().__init__(stage.widget)
        self._widget, self._arrangement = stage.widget, arrangement
        self._workspace = workspace = stage.workspace
        self._before_presenting: _Layout | None = None
        self._withheld = workspace.view.withheld
        workspace.settled.connect(self._make_room_for_results)
        arrangement.installEventFilter(self)
        add = partial(stage.menus.add, MenuName.VIEW)
        add(*map(self._activity_command, Activity))
        add(
            Command(
                "Decimals instead of fractions",
                lambda: workspace.set_view(decimals=not workspace.view.decimals),
                shortcut="Ctrl+D",
                checked=lambda: workspace.view.decimals,
            ),
            Command("Zoom in", partial(self._zoom_by, 1), shortcut="Ctrl++; Ctrl+="),
            Command("Zoom out", partial(self._zoom_by, -1), shortcut="Ctrl+-"),
        )
        add(
            Command("Move to the next pane", self._next_pane, shortcut="F6"),
            Command(
                "Fill the window with this pane",
                lambda: arrangement.switch_filled(arrangement.focused_card()),
                shortcut="F4",
                checked=lambda: arrangement.filled is not None,
            ),
            *(self._area_command(area, f"Ctrl+{key}") for key, area in _AREA_KEYS.items()),
            Command("Reset the layout and zoom", self.reset, shortcut="Ctrl+0"),
        )
        stage.menus.add(
            MenuName.TEACH,
            Command("Present", self.present, shortcut="F5", checked=lambda: self.presenting),
        )

    @property
    def presenting(self) -> bool:
        return self._before_presenting is not None

    def turn_to(self, activity: Activity) -> None:
        """Its main pane gets the keyboard, except in Explore, which starts from the data."""
        self._workspace.finish_typing()
        self._workspace.set_view(activity=Activity(activity))
        if self.presenting:
            self._arrangement.make_room()
        card = self._arrangement.cards[Area.DATA if activity == Activity.EXPLORE else Area.WORK]
        if card.isVisible():
            self._arrangement.enter(card)

    def set_zoom(self, zoom: float) -> None:
        parent = self._widget.parentWidget()
        font = QFont(parent.font() if parent else QApplication.font())
        if font.pointSizeF() > 0:
            font.setPointSizeF(font.pointSizeF() * zoom)
            size = f"{font.pointSizeF()}pt"
        else:
            font.setPixelSize(round(font.pixelSize() * zoom))
            size = f"{font.pixelSize()}px"
        self._arrangement.setFont(font)
        if self._arrangement.testAttribute(Qt.WidgetAttribute.WA_StyleSheet):
            # Under a host's style sheet, Qt passes no font on to a widget's children.
            self._arrangement.setStyleSheet(f"* {{ font-size: {size} }}")
        weight = zoom * (1.3 if self.presenting else 1)
        theme = replace(self._workspace.theme, zoom=zoom, weight=max(1, weight))
        self._workspace.set_view(theme=theme, presenting=self.presenting)

    def reset(self) -> None:
        self.switching.emit(False)
        self._before_presenting = None
        self._arrangement.reset()
        self.set_zoom(1)

    def present(self) -> None:
        """Start presenting, or leave it for the layout that was there before."""
        arrangement, zoom = self._arrangement, self._workspace.theme.zoom
        self.switching.emit(not self.presenting)
        if before := self._before_presenting:
            self._before_presenting = None
            arrangement.show_only(before.shown)
            arrangement.proportions = before.proportions
            self.set_zoom(before.zoom)
            return
        self._before_presenting = _Layout(zoom, arrangement.shown, arrangement.proportions)
        if arrangement.shown == frozenset(Area) and not arrangement.filled:
            has_plot = any(place.area is Area.PLOTS for place in arrangement.offered)
            arrangement.show_only([Area.WORK, Area.PLOTS if has_plot else Area.GEOMETRY])
        self.set_zoom(max(zoom, 1.5 if self._widget.width() >= 1200 else 1.3))
        self._workspace.noticed.emit(
            "Page Down reveals a step. The keys 1 to 5 bring panes in and out, and Esc leaves."
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While presenting, a key that no pane has wanted chooses the panes or leaves."""
        if not (self.presenting and isinstance(event, QKeyEvent)):
            return False
        area = _AREA_KEYS.get(event.text())
        if area or event.key() in (Qt.Key.Key_PageDown, Qt.Key.Key_Escape):
            self.under_way.emit()
        if event.type() != QEvent.Type.KeyPress:
            return False
        if area:
            self._switch_area(area)
        elif event.key() == Qt.Key.Key_Escape:
            self.present()
        else:
            return False
        return True

    def _activity_command(self, activity: Activity) -> Command:
        return Command(
            activity.value.capitalize(),
            partial(self.turn_to, activity),
            shortcut=ACTIVITY_KEYS[activity],
            checked=lambda: self._workspace.view.activity is activity,
            applies=lambda: activity.suits(self._workspace.document),
        )

    def _area_command(self, area: Area, keys: str) -> Command:
        return Command(
            _AREA_TITLES[area],
            partial(self._switch_area, area),
            shortcut=keys,
            checked=lambda: area in self._arrangement.shown,
        )

    def _switch_area(self, area: Area) -> None:
        """On a projector with no room for three columns, one side makes way for the other."""
        shown = self._arrangement.shown ^ {area} or self._arrangement.shown
        room = self._arrangement.width() / self._workspace.theme.zoom / _COLUMN_WIDTH
        if self.presenting and room < 3 and Area.WORK in shown and shown & LEFT and shown & RIGHT:
            shown -= RIGHT if area in LEFT else LEFT
        self._arrangement.show_only(shown)
        if self.presenting:
            self._arrangement.make_room()

    def _make_room_for_results(self) -> None:
        """The grid grows when the lesson fills in its question marks."""
        before, self._withheld = self._withheld, self._workspace.view.withheld
        if self.presenting and self._withheld < before:
            self._arrangement.make_room()

    def _next_pane(self) -> None:
        cards, focused = self._arrangement.visible_cards(), self._arrangement.focused_card()
        if cards:
            after = cards.index(focused) + 1 if focused else 0
            self._arrangement.enter(cards[after % len(cards)])

    def _zoom_by(self, steps: int) -> None:
        nearest = min(_ZOOMS, key=lambda zoom: abs(zoom - self._workspace.theme.zoom))
        self.set_zoom(_ZOOMS[max(0, min(_ZOOMS.index(nearest) + steps, len(_ZOOMS) - 1))])
