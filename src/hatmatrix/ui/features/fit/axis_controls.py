"""The controls by which the user chooses what the fit is plotted against."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from qtpy.QtCore import QObject, Qt, Signal
from qtpy.QtWidgets import QCheckBox, QWidget

from hatmatrix.plotdata.fit.axis_choice import AxisChoice, has_original_scale, option_title, options
from hatmatrix.plotdata.fit.predictors import Across, Predictors
from hatmatrix.ui.core.commands import Command, Entry
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.widgets.buttons import FlatButton

_ORIGINAL = "Original scale"
_WIDEST = 9
"""Of the button's text, in heights of a line."""


class AxisControls(QObject):
    """A menu where there are several predictors, or else a tick box for the original scale."""

    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.choice = AxisChoice()
        self.button = FlatButton(workspace, "", parent)
        self.button.setAccessibleName("What the fit is plotted against")
        self.button.offer(self.entries)
        self.original = QCheckBox(_ORIGINAL, parent)
        self.original.setToolTip("Plot the columns as they were typed, with no logarithm or power")
        self.original.clicked.connect(self._switch_scale)
        self._options: list[Across] = []
        self._shown = Across()
        self._can_switch = False
        self.hide()

    def follow(self, predictors: Predictors, shown: Across, concealed: bool) -> None:
        """Show the choices that there are, and the one that is in force."""
        self._options = options(predictors, concealed)
        self._shown, self._can_switch = shown, has_original_scale(predictors, shown)
        has_menu, metrics = len(self._options) > 1, self.button.fontMetrics()
        if has_menu:
            title = option_title(shown, self._workspace.notation)
            room = _WIDEST * metrics.height()
            self.button.setText(metrics.elidedText(title, Qt.TextElideMode.ElideRight, room))
        self.button.setVisible(has_menu)
        self.original.setChecked(self.choice.original)
        self.original.setVisible(self._can_switch and not has_menu)

    def hide(self) -> None:
        self.button.hide()
        self.original.hide()

    def entries(self) -> Iterator[Entry]:
        for option in self._options:
            title = option_title(option, self._workspace.notation)
            is_shown = partial(bool, option.sources == self._shown.sources)
            yield Command(
                title[0].upper() + title[1:], partial(self._choose, option), checked=is_shown
            )
        if self._can_switch:
            yield None
            yield Command(
                _ORIGINAL, self._switch_scale, checked=partial(bool, self.choice.original)
            )

    def _choose(self, option: Across) -> None:
        self.choice = replace(self.choice, chosen=option)
        self.changed.emit()

    def _switch_scale(self) -> None:
        self.choice = replace(self.choice, original=not self.choice.original)
        self.changed.emit()
