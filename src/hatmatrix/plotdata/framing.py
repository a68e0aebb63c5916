"""Which part of a picture is in view: the whole of it, or what the user has zoomed in on."""

from hatmatrix.plotdata.axis import Axes, Axis

_CLOSEST, _FURTHEST = 1e-4, 100
"""The least and the greatest span, as a multiple of the whole picture's."""

_FEWEST_ROWS = 3


class Framing:
    """Turns the axes that a picture asks for into those that it gets.

    They stay where the user put them, and still during a drag. Otherwise they move only when
    the content has outgrown them, or has shrunk a good deal.
    """

    def __init__(self) -> None:
        self.shown: Axes | None = None
        self.whole: Axes = Axis(), Axis()
        self.is_chosen = False
        self.is_held = False

    def axes(self, x: Axis, y: Axis) -> Axes:
        old, self.whole = self.shown, (x, y)
        if old and (self.is_chosen or self.is_held):
            across, up = _carried(old[0], x), _carried(old[1], y)
            if across and up:
                self.shown = across, up
                return self.shown
        self.is_chosen = False
        self.shown = (_steadied(old[0], x), _steadied(old[1], y)) if old else (x, y)
        return self.shown

    def choose(self, across: tuple[float, float], up: tuple[float, float]) -> None:
        """Show these ranges, unless they are too close or too far."""
        x, y = _bounded(self.whole[0], *across), _bounded(self.whole[1], *up)
        if x and y:
            self.shown, self.is_chosen = (x, y), (x, y) != self.whole

    def reset(self) -> None:
        self.shown, self.is_chosen = None, False

    @property
    def magnification(self) -> float:
        if not (self.shown and self.is_chosen):
            return 1
        return max(whole.span / now.span for whole, now in zip(self.whole, self.shown, strict=True))


def _steadied(old: Axis, new: Axis) -> Axis:
    return new.between(old.low, old.high) if old.suits(new) else new


def _carried(old: Axis, new: Axis) -> Axis | None:
    """The old range on the new axis, if that measures the same thing and can show it."""
    if old.name != new.name or len(old.rows) != len(new.rows):
        return None
    if old.scale == new.scale:
        return new.between(old.low, old.high)
    low, high = (new.scale.plotted(old.scale.value(float(end))) for end in (old.low, old.high))
    return _bounded(new, low, high)


def _bounded(whole: Axis, low: float, high: float) -> Axis | None:
    span = high - low
    if whole.rows:
        # Outside a matrix there is nothing to see.
        if span >= whole.span:
            return whole
        low = max(whole.low, min(low, whole.high - span))
        return whole.between(low, low + span) if span >= _FEWEST_ROWS else None
    is_resolved = span > 1e-10 * max(abs(low), abs(high))
    if is_resolved and _CLOSEST * whole.span <= span <= _FURTHEST * whole.span:
        return whole.between(low, high)
    return None
