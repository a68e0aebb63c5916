"""Where a feature's panes go, as far as the feature needs to know."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any, Generic, Protocol, TypeVar

from hatmatrix.ui.core.commands import Title
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.view import Activity

_Pane = TypeVar("_Pane", bound=Pane)


class Area(IntEnum):
    """The window's five places: two on the left, one in the middle and two on the right."""

    DATA = auto()
    RESULTS = auto()
    WORK = auto()
    PLOTS = auto()
    GEOMETRY = auto()


@dataclass(eq=False, kw_only=True)
class Place(Generic[_Pane]):
    """A pane's entry in the window. The pane is made when it is first needed."""

    name: str
    """Stable, and the same as the pane's object name."""

    title: Title
    area: Area
    activities: Collection[Activity]
    make: Callable[[], _Pane]
    applies: Callable[[], bool] | None = None
    """While this is false, the pane is neither shown nor offered."""

    comes_forward: bool = False
    """Whether it takes over its area each time that it begins to apply."""

    made: _Pane | None = None

    @property
    def pane(self) -> _Pane:
        if self.made is None:
            self.made = self.make()
        return self.made

    def is_offered_in(self, activity: Activity) -> bool:
        return activity in self.activities and (self.applies is None or self.applies())


class Places(Protocol):
    """The window's arrangement, as features see it."""

    def add(self, place: Place[_Pane]) -> Place[_Pane]:
        """Of the panes that share an area, the first to be added shows first."""

    def add_strip(self, place: Place[Any]) -> None:
        """A few controls, with no title, that stand under the area's pane while they apply."""

    def show_pane(self, place: Place[_Pane]) -> _Pane:
        """Bring it into view, changing the activity if need be."""

    def bring_forward(self, name: str) -> Pane:
        """`show_pane`, for the pane with this name."""
