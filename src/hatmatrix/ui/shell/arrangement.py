"""Where the panes go: three columns in a window, two in a dock, and one in a narrow dock."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any, TypeVar

from qtpy.QtCore import Qt
from qtpy.QtGui import QResizeEvent
from qtpy.QtWidgets import QApplication, QSizePolicy, QSplitter, QWidget

from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.places import Area, Place
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.shell.card import Card

_Pane = TypeVar("_Pane", bound=Pane)

LEFT, RIGHT = frozenset([Area.DATA, Area.RESULTS]), frozenset([Area.PLOTS, Area.GEOMETRY])
_GAP = 7


class _Room(Enum):
    """The least width of each arrangement. Areas with no room share the card under the data."""

    THREE_COLUMNS = 900
    TWO_COLUMNS = 560
    ONE_COLUMN = 0


_WITHOUT_ROOM: Mapping[_Room, frozenset[Area]] = {
    _Room.THREE_COLUMNS: frozenset(),
    _Room.TWO_COLUMNS: RIGHT,
    _Room.ONE_COLUMN: RIGHT | {Area.WORK},
}
_WIDTHS = {
    Activity.EXPLORE: [4400, 5150, 3950],
    Activity.CALCULATE: [4400, 5400, 3700],
    Activity.ANALYSE: [4100, 6050, 3350],
    Activity.PRACTISE: [3150, 6450, 3900],
    Activity.HOMEWORK: [3700, 5300, 4500],
}
_USUAL = {activity: [widths, [4700, 5300], [5000, 5000]] for activity, widths in _WIDTHS.items()}


class Arrangement(QSplitter):
    """Five cards, which show the panes of the present activity."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.places: dict[str, Place[Any]] = {}
        self._strips: list[Place[Any]] = []
        self._chosen: dict[Activity, list[Place[Any]]] = {activity: [] for activity in Activity}
        """The panes that the user has asked for, the latest first."""

        self.shown: frozenset[Area] = frozenset(Area)
        self.filled: Card | None = None
        self._room = _Room.THREE_COLUMNS
        self.cards = {area: Card(workspace, self._choose, self) for area in Area}
        self._left, self._right = (QSplitter(Qt.Orientation.Vertical, self) for _ in range(2))
        cards = self.cards
        for splitter, members in (
            (self._left, [cards[Area.DATA], cards[Area.RESULTS]]),
            (self._right, [cards[Area.PLOTS], cards[Area.GEOMETRY]]),
            (self, [self._left, cards[Area.WORK], self._right]),
        ):
            splitter.setChildrenCollapsible(False)
            splitter.setHandleWidth(_GAP)
            for member in members:
                splitter.addWidget(member)
        for card in cards.values():
            card.fill_switched.connect(self._switch_sender)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._activity = workspace.view.activity
        self._proportions = dict(_USUAL)
        self.reset()
        self._last_offered: list[Place[Any]] = []
        workspace.changed.connect(self._follow)

    def add(self, place: Place[_Pane]) -> Place[_Pane]:
        self.places[place.name] = place
        return place

    def add_strip(self, place: Place[Any]) -> None:
        self._strips.append(place)

    def show_pane(self, place: Place[_Pane]) -> _Pane:
        now = self._workspace.view.activity
        activity = now if now in place.activities else next(iter(place.activities))
        self._chosen[activity] = [place, *(p for p in self._chosen[activity] if p is not place)]
        self.shown |= {place.area}
        if self.filled is not self._card_for(place):
            self.filled = None
        self._workspace.set_view(activity=activity)
        self.arrange()
        return place.pane

    def _choose(self, place: Place[Any]) -> None:
        """A pane that is picked from a title takes the keyboard, ready to be typed in."""
        self.show_pane(place).enter()

    def bring_forward(self, name: str) -> Pane:
        pane: Pane = self.show_pane(self.places[name])
        return pane

    @property
    def offered(self) -> list[Place[Any]]:
        """The panes of the present activity that apply to the document."""
        activity = self._workspace.view.activity
        return [place for place in self.places.values() if place.is_offered_in(activity)]

    def visible_cards(self) -> list[Card]:
        return [card for card in self.cards.values() if card.isVisible()]

    def focused_card(self) -> Card | None:
        focused = QApplication.focusWidget()
        return next((c for c in self.visible_cards() if focused and c.isAncestorOf(focused)), None)

    def enter(self, card: Card) -> None:
        """Give a card the keyboard. Without a main control, its title takes it."""
        if card.pane:
            card.pane.enter()
        if self.focused_card() is not card:
            card.title.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def make_room(self) -> None:
        """Widen the left column until the data show whole, up to three fifths of the window."""
        self.refresh()
        pane, (left, *others) = self.cards[Area.DATA].pane, self.sizes()
        if pane and sum(others):
            wanted = max(left, min(pane.needed_width() + 12, 0.6 * (left + sum(others))))
            share = 1 - (wanted - left) / sum(others)
            self.setSizes([round(wanted), *(round(size * share) for size in others)])

    def show_only(self, areas: Iterable[Area]) -> None:
        """A column that comes back gets its usual share, whatever the others had taken."""
        self._note_proportions()
        self.shown, self.filled = frozenset(areas), None
        self.arrange()
        self._apply_proportions()

    def switch_filled(self, card: Card | None) -> None:
        """Let a card fill the window, or put the others back."""
        self.filled = None if self.filled else card
        self.arrange()

    def reset(self) -> None:
        self.show_only(Area)
        self.proportions = _USUAL

    @property
    def proportions(self) -> dict[Activity, list[list[int]]]:
        """For each activity, the widths of the columns and the heights within the outer two."""
        self._note_proportions()
        return dict(self._proportions)

    @proportions.setter
    def proportions(self, proportions: Mapping[Activity, list[list[int]]]) -> None:
        self._proportions |= proportions
        self._apply_proportions()

    def arrange(self) -> None:
        """Bring the cards in line with the activity, and with which panes apply."""
        activity, had_focus = self._workspace.view.activity, self.focused_card()
        turned = activity is not self._activity
        if turned:
            self._note_proportions()
            self._activity, self.filled = activity, None
        offered = self.offered
        wanted = {self._card_for(place) for place in offered if place.area in self.shown}
        # Whatever areas are switched off, an activity never opens on an empty window.
        wanted = wanted or {self._card_for(place) for place in offered}
        if self.filled not in wanted:
            self.filled = None
        for card in self.cards.values():
            is_wanted = card is self.filled if self.filled else card in wanted
            own = [place for place in offered if is_wanted and self._card_for(place) is card]
            self._fill(card, own)
        self._show_columns()
        if turned:
            self._apply_proportions()
        if had_focus and not self.focused_card() and (cards := self.visible_cards()):
            self.enter(had_focus if had_focus in cards else cards[0])

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = next(room for room in _Room if self.width() >= room.value)
        if room is not self._room:
            self._room, self.filled = room, None
            for card in self.cards.values():
                card.hold(None, (), ())
            self.arrange()
            self._apply_proportions()
        super().resizeEvent(event)

    def _follow(self) -> None:
        activity = self._workspace.view.activity
        places = (*self.places.values(), *self._strips)
        before, self._last_offered = (
            self._last_offered,
            [p for p in places if p.is_offered_in(activity)],
        )
        arriving = [p for p in self._last_offered if p.comes_forward and p not in before]
        # An area with no room of its own shares a card, which may hold the lesson itself.
        leading = [p for p in arriving if self._card_for(p) is self.cards[p.area]]
        self._chosen[activity] = [
            *leading,
            *(p for p in self._chosen[activity] if p not in leading),
        ]
        if (before, self._activity) != (self._last_offered, activity):
            self.arrange()

    def _card_for(self, place: Place[Any]) -> Card:
        return self.cards[Area.RESULTS if place.area in _WITHOUT_ROOM[self._room] else place.area]

    def _fill(self, card: Card, offered: list[Place[Any]]) -> None:
        chosen = [place for place in self._chosen[self._activity] if place in offered]
        strips = [
            strip
            for strip in self._strips
            if offered and self._card_for(strip) is card and strip.is_offered_in(self._activity)
        ]
        card.hold(next(iter(chosen + offered), None), offered, strips)
        card.setFocusProxy(card.pane or card.title)
        card.fill_button.setChecked(card is self.filled)
        if card.isHidden() == bool(offered):
            card.setVisible(bool(offered))

    def _show_columns(self) -> None:
        visible = {area for area, card in self.cards.items() if card.place}
        for splitter, pair in ((self._left, LEFT), (self._right, RIGHT)):
            if splitter.isHidden() == bool(visible & pair):
                splitter.setVisible(bool(visible & pair))
            # Two panes that have the whole window stand side by side.
            beside = visible == pair and self._room is not _Room.ONE_COLUMN
            way = Qt.Orientation.Horizontal if beside else Qt.Orientation.Vertical
            if splitter.orientation() != way:
                splitter.setOrientation(way)

    def _note_proportions(self) -> None:
        """A splitter that has a hidden member says nothing about that member's share."""
        splitters = zip(
            (self, self._left, self._right), self._proportions[self._activity], strict=True
        )
        self._proportions[self._activity] = [
            splitter.sizes() if self.isVisible() and all(splitter.sizes()) else before
            for splitter, before in splitters
        ]

    def _apply_proportions(self) -> None:
        splitters = (self, self._left, self._right)
        widths, *heights = self._proportions[self._activity]
        if self._room is _Room.TWO_COLUMNS:
            widths = _WIDTHS[Activity.EXPLORE]
        for splitter, sizes in zip(splitters, (widths, *heights), strict=True):
            # Sizes below a card's minimum would be raised to it before being shared out.
            splitter.setSizes([size * 10_000 // sum(sizes) for size in sizes])

    def _switch_sender(self) -> None:
        card = self.sender()
        assert isinstance(card, Card)
        self.switch_filled(card)
