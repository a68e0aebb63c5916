"""Tab follows the layout, pane by pane. Qt's own order is that in which the panes were made."""

from collections.abc import Iterator, Sequence

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QTabBar, QWidget


def move_focus(panes: Sequence[QWidget], forward: bool) -> bool:
    """From either end, on to a host's controls. False if the focus is on none of the stops."""
    stops = list(dict.fromkeys(stop for pane in panes for stop in _pane_stops(pane)))
    at = next((k for k, stop in enumerate(stops) if stop.hasFocus()), None)
    if at is None:
        return False
    at += 1 if forward else -1
    outside = None if 0 <= at < len(stops) else _beyond(stops, forward)
    target = stops[at % len(stops)] if outside is None else outside
    target.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    return True


def _pane_stops(pane: QWidget) -> list[QWidget]:
    """Its main control comes first."""
    main = pane
    while proxy := main.focusProxy():
        main = proxy
    return [*_stops(main), *_stops(pane)]


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if _is_stop(widget):
        yield widget
    if isinstance(widget, QTabBar):
        return
    layout = widget.layout()
    children = [c for c in widget.children() if isinstance(c, QWidget) and not c.isWindow()]
    children.sort(key=lambda child: (layout.indexOf(child) if layout else 0, child.y(), child.x()))
    for child in children:
        yield from _stops(child)


def _beyond(stops: list[QWidget], forward: bool) -> QWidget | None:
    widget = start = stops[0]
    step = QWidget.nextInFocusChain if forward else QWidget.previousInFocusChain
    while (following := step(widget)) is not None and following is not start:
        widget = following
        if _is_stop(widget) and widget not in stops and not isinstance(widget.parent(), QTabBar):
            return widget
    return None


def _is_stop(widget: QWidget) -> bool:
    wanted = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
    return bool(wanted) and widget.isVisible() and widget.isEnabled()
