"""The contours of eᵀe over two coefficients, and a trial β to move across them."""

import re
from collections.abc import Iterator
from functools import partial

from flint import fmpq
from qtpy.QtCore import QPointF, Qt
from qtpy.QtGui import QKeyEvent
from qtpy.QtWidgets import QLineEdit

from hatmatrix.errors import UserError
from hatmatrix.notation import decimal, plain_text
from hatmatrix.plotdata.bowl import Bowl, bowl_axes, bowl_picture, coefficient_names
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.rounding import snapped, tidy_step
from hatmatrix.regression import Matrix
from hatmatrix.syntax import read_number
from hatmatrix.ui.core.commands import Command, Entry, Submenu
from hatmatrix.ui.core.pane import plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.plotting.plot import ARROWS, Drag
from hatmatrix.ui.widgets.buttons import FlatButton
from hatmatrix.ui.widgets.plot_pane import PlotPane


class BowlPane(PlotPane):
    """The sum of squares as a bowl, in which the student's own β is typed, clicked or dragged."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "bowl_plot", "Contours of the sum of squares")
        self.axes_button = FlatButton(workspace, "Axes", self)
        self.axes_button.setAccessibleName("The coefficients on the axes")
        self.axes_button.offer(self._axis_menus)
        self.add_header_controls(self.axes_button)
        self.caption = plain_label(self)
        self.typed = QLineEdit(self)
        self.typed.setAccessibleName("Your own coefficients")
        self.typed.returnPressed.connect(self._read_trial)
        self.clear_button = FlatButton(workspace, "Clear", self)
        self.clear_button.clicked.connect(self._clear)
        self._entry = self.add_controls(self.caption, self.typed, self.clear_button)
        self.column.addWidget(self.plot, 1)
        self.setFocusProxy(self.typed)
        self.bowl: Bowl | None = None
        self._chosen: list[int] = []
        self._trial_typed: Matrix | None = None
        self._before_click: Matrix | None = None
        self.plot.pressed.connect(self._press)
        self.plot.double_clicked.connect(self._take_back_click)
        self.plot.key_pressed.connect(self._key)

    def start_afresh(self) -> None:
        super().start_afresh()
        self._chosen = []

    def redraw(self) -> None:
        workspace, trial, notation = (
            self.workspace,
            self.workspace.view.trial,
            self.workspace.notation,
        )
        fit = None if self.obstacle else workspace.fit
        if fit is None:
            self.bowl, picture = None, Picture.saying(self.obstacle)
        else:
            is_choice_valid = self._chosen and max(self._chosen) < fit.p and fit.p > 2
            chosen = self._chosen if is_choice_valid else range(fit.p)[-2:]
            bowl = self.result(Bowl, fit, tuple(chosen))
            axes = self.plot.framing.axes(
                *workspace.snapshot.result(bowl_axes, bowl, trial, notation)
            )
            picture = self.result(bowl_picture, bowl, axes, trial, self.wording)
            self.bowl, names = bowl, coefficient_names(fit, notation)
            more = ", …" if fit.p > 4 else ""
            self.typed.setPlaceholderText(f"Type {', '.join(names[:4])}{more}, or drag")
        self.axes_button.setVisible(fit is not None and fit.p > 2)
        self._entry.setVisible(fit is not None)
        self.caption.setText(notation.say("Your {beta}"))
        self.clear_button.setEnabled(trial is not None)
        if trial is not self._trial_typed:
            self._trial_typed = trial
            self.typed.setText(", ".join(map(_short, trial.core.entries())) if trial else "")
        self.show_picture(picture)

    def move_trial(self, pixel: QPointF) -> None:
        self._put_trial(*self.plot.canvas.place(pixel))

    def _axis_menus(self) -> Iterator[Entry]:
        for k, title in enumerate(("Across", "Up")):
            yield Submenu(title, partial(self._coefficients, k))

    def _coefficients(self, k: int) -> Iterator[Entry]:
        if bowl := self.bowl:
            names = coefficient_names(bowl.fit, self.workspace.notation)
            for j, (name, column) in enumerate(zip(names, bowl.fit.design.columns, strict=True)):
                is_shown = partial(bool, bowl.chosen[k] == j)
                yield Command(
                    f"{name} ({column.label})", partial(self._choose, k, j), checked=is_shown
                )

    def _choose(self, k: int, j: int) -> None:
        """Choosing the other axis's coefficient swaps the two."""
        if self.bowl:
            shown = self.bowl.chosen
            self._chosen = [shown[k] if other == j else other for other in shown]
            self._chosen[k] = j
            self.refresh()

    def _press(self, pixel: QPointF) -> None:
        self._before_click = self.workspace.view.trial
        if self.bowl and not self.plot.is_shifted and self.plot.canvas.rect.contains(pixel):
            self.plot.begin(_TrialDrag(self, self._before_click))
            self.move_trial(pixel)

    def _take_back_click(self) -> None:
        """A double-click that resets the view was not meant to move β."""
        if self.plot.is_moved:
            self.workspace.set_view(trial=self._before_click)

    def _key(self, event: QKeyEvent) -> None:
        key, trial, picture = Qt.Key(event.key()), self.workspace.view.trial, self.plot.picture
        if key == Qt.Key.Key_Escape and trial:
            self._clear()
        elif key in ARROWS and self.bowl:
            start = self.bowl.place(
                trial if trial and self.bowl.is_near(trial) else self.bowl.shown.beta
            )
            moves = zip(start.tolist(), ARROWS[key], (picture.x, picture.y), strict=False)
            self._put_trial(
                *(at + way * float(tidy_step(axis.span / 25)) for at, way, axis in moves)
            )
        else:
            return
        event.accept()

    def _put_trial(self, *place: float) -> None:
        if self.bowl and not self.is_behind:
            axes = (self.plot.picture.x, self.plot.picture.y)[: len(self.bowl.chosen)]
            values = [
                snapped(axis.scale.value(at), tidy_step(axis.span / 80) * axis.scale.unit)
                for at, axis in zip(place, axes, strict=False)
            ]
            self.workspace.set_view(trial=self.bowl.beta_at(values))

    def _read_trial(self) -> None:
        fit, text = self.workspace.fit, self.typed.text().strip(" []")
        if fit is None or not text:
            self._clear()
            return
        parts = re.split("[,;]", text) if re.search("[,;]", text) else text.split()
        try:
            if len(parts) != fit.p:
                raise UserError(
                    f"Type one number for each of the {fit.p} columns, with commas between."
                )
            values = [read_number(part) for part in parts]
        except UserError as error:
            self.workspace.noticed.emit(str(error))
            return
        self._trial_typed = Matrix.of([[v.number] for v in values], all(v.exact for v in values))
        self.workspace.set_view(trial=self._trial_typed)

    def _clear(self) -> None:
        self.workspace.set_view(trial=None)


class _TrialDrag(Drag):
    def __init__(self, pane: BowlPane, before: Matrix | None) -> None:
        self._pane, self._before = pane, before

    def move(self, pixel: QPointF) -> None:
        self._pane.move_trial(pixel)

    def cancel(self) -> None:
        self._pane.workspace.set_view(trial=self._before)


def _short(value: fmpq) -> str:
    text = plain_text(value)
    return text if len(text) < 16 else decimal(value, digits=10).ascii
