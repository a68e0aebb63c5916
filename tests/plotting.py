"""Ways to read a picture, and to work a plot's controls."""

import numpy as np
from driving import LEFT, NO_KEYS, from_menu
from qtpy.QtCore import QPoint, QPointF, Qt
from qtpy.QtGui import QWheelEvent
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication


def marks(picture, kind, colour=None):
    """Of a picture, or of the plot that shows one."""
    found = getattr(picture, "picture", picture).marks
    return [mark for mark in found if isinstance(mark, kind) and colour in (None, mark.colour)]


def pieces(curve):
    """The unbroken parts of a curve, as arrays of x and y."""
    places = np.array([curve.x, curve.y], float)
    parts = np.split(places, np.flatnonzero(np.isnan(places).any(axis=0)), axis=1)
    parts = [part[:, ~np.isnan(part).any(axis=0)] for part in parts]
    return [part for part in parts if part.shape[1] > 1]


def pick_from(button, *titles):
    """From the menu that a button opens, and from any menus inside it."""
    QTest.mouseClick(button, LEFT)
    from_menu(*titles)


def pick_by_title(pane, title):
    """One of a pane's own alternatives."""
    pick_from(pane.parent().title, title)


def wheel(plot, pixel, notches):
    turn, none = QPoint(0, 120 * notches), Qt.MouseButton.NoButton
    places = pixel, QPointF(plot.mapToGlobal(pixel.toPoint()))
    event = QWheelEvent(*places, QPoint(), turn, none, NO_KEYS, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(plot.viewport(), event)


def double_click(plot, pixel):
    """With the press and release that come first on a real screen."""
    for send in (QTest.mouseClick, QTest.mouseDClick):
        send(plot.viewport(), LEFT, NO_KEYS, pixel.toPoint())
