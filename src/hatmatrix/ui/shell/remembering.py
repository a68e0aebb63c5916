"""The application's layout, zoom and course, from one run to the next. No data is kept here."""

import json
from contextlib import suppress
from typing import Any

from qtpy.QtCore import QSettings, QSize, Qt
from qtpy.QtWidgets import QMainWindow

from hatmatrix.notation import PRESETS
from hatmatrix.ui.core.places import Area
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.shell.tutor import TutorWidget

_SMALLEST = QSize(480, 400)
_FRAME = QSize(0, 32)
"""Room for a title bar, whose real height is not known until the window shows."""


def fit_on_screen(window: QMainWindow, size: QSize) -> None:
    window.resize(size.boundedTo(window.screen().availableSize() - _FRAME))


class RememberedLayout:
    """Keeps how a window looks in the user's settings."""

    def __init__(self, window: QMainWindow, tutor: TutorWidget) -> None:
        self._window, self._tutor = window, tutor
        self._settings = QSettings(
            QSettings.Format.IniFormat, QSettings.Scope.UserScope, "hatmatrix", "window", window
        )

    def restore(self) -> None:
        # Settings that cannot be understood only mean the usual layout.
        with suppress(ValueError, TypeError, KeyError, OverflowError):
            self._apply(json.loads(str(self._settings.value("layout"))))

    def save(self) -> None:
        viewing, arrangement = self._tutor.viewing, self._tutor.arrangement
        if viewing.presenting:
            viewing.present()
        size = self._window.normalGeometry().size()
        layout = {
            "size": [size.width(), size.height()],
            "maximised": self._window.isMaximized(),
            "zoom": self._tutor.workspace.theme.zoom,
            "shown": sorted(area.name for area in arrangement.shown),
            "proportions": arrangement.proportions,
            "notation": self._tutor.workspace.notation.letters,
        }
        self._settings.setValue("layout", json.dumps(layout))

    def _apply(self, layout: dict[str, Any]) -> None:
        window, arrangement = self._window, self._tutor.arrangement
        fit_on_screen(window, QSize(*layout["size"]).expandedTo(_SMALLEST))
        if layout["maximised"]:
            window.setWindowState(Qt.WindowState.WindowMaximized)
        if layout["zoom"] != 1:
            self._tutor.viewing.set_zoom(min(3, max(0.8, layout["zoom"])))
        arrangement.show_only([Area[name] for name in layout["shown"]] or Area)
        arrangement.proportions = {
            Activity(name): [
                [max(1, int(size)) for size in sizes] for sizes in (across, left, right)
            ]
            for name, (across, left, right) in dict(layout["proportions"]).items()
        }
        self._tutor.courses.write_in(PRESETS[layout["notation"]])
