"""The contours of eᵀe over two coefficients, and a trial β to move across them."""

import re

import numpy as np
from flint import fmpq
from qtpy.QtCore import QPointF
from qtpy.QtWidgets import QLineEdit, QToolButton

from hatmatrix.errors import UserError
from hatmatrix.notation import decimal, plain_text, subscript
from hatmatrix.plotdata.fitted_curve import snapped, tidy_step
from hatmatrix.plotdata.floats import Scale, scale_around
from hatmatrix.plotdata.trial_beta import Bowl, Split
from hatmatrix.regression import Fit, Matrix
from hatmatrix.regression.distributions import root
from hatmatrix.syntax import read_number
from hatmatrix.ui.core.pane import Pane, chooser, offer, plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.fit.picture import split_text
from hatmatrix.ui.plotting.lettering import Caption, Label
from hatmatrix.ui.plotting.marks import Curve, Mark, Points
from hatmatrix.ui.plotting.picture import Axis, Picture
from hatmatrix.ui.plotting.plot import Plot

_REACH = 2.6
"""How many contours fit between β̂ and the edge."""


class BowlPane(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "bowl_plot")
        self.caption = plain_label(self)
        self.typed = QLineEdit(self)
        self.typed.setAccessibleName("Your own coefficients")
        self.typed.returnPressed.connect(self._read_trial)
        self.clear_button = QToolButton(self)
        self.clear_button.setText("Clear")
        self.clear_button.clicked.connect(self._clear)
        self.across, self.up = chooser(self, "Coefficient across"), chooser(self, "Coefficient up")
        for box in (self.across, self.up):
            box.setMinimumContentsLength(2)
            box.setToolTip(box.accessibleName())
            box.activated.connect(self.refresh)
        self.add_controls(self.caption, self.typed, self.clear_button, self.across, self.up)
        self.plot = Plot(workspace, self)
        self.plot.setAccessibleName("Contours of the sum of squares")
        self.plot.pressed.connect(self._move_trial)
        self.plot.dragged.connect(self._move_trial)
        self.column.addWidget(self.plot, 1)
        self.setFocusProxy(self.typed)
        self._bowl: Bowl | None = None
        self._scales: list[Scale] = []
        self._axes: list[Axis] = []
        self._trial_shown: Matrix | None = None

    def redraw(self) -> None:
        workspace, fit, trial = self.workspace, self.workspace.fit, self.workspace.view.trial
        self.caption.setText(workspace.notation.say("Your {beta}"))
        self.clear_button.setEnabled(trial is not None)
        if trial is not self._trial_shown:
            self._trial_shown = trial
            self.typed.setText(", ".join(map(_short, trial.core.entries())) if trial else "")
        if fit is None or workspace.obstacle:
            self._bowl = None
            self.plot.show_picture(Picture.saying(workspace.obstacle))
            return
        first = workspace.notation.first_coefficient(fit.leading_ones)
        names = [workspace.notation.say("{beta}") + subscript(j + first) for j in range(fit.p)]
        self.typed.setPlaceholderText(f"Type {', '.join(names[:4])}{', …' * (fit.p > 4)}, or drag")
        chosen = self._chosen(fit, names)
        if self._bowl is None or (self._bowl.fit, self._bowl.chosen) != (fit, chosen):
            self._bowl = Bowl(fit, chosen)
        if not self.plot.dragging:
            self._lay_axes(self._bowl, names)
        self.plot.show_picture(self._picture(self._bowl, trial))

    def _chosen(self, fit: Fit, names: list[str]) -> tuple[int, ...]:
        for box, default in ((self.across, max(0, fit.p - 2)), (self.up, fit.p - 1)):
            if box.count() != fit.p:
                box.clear()
            offer(box, names, default)
            box.setVisible(fit.p > 2)
        if self.across.currentIndex() == self.up.currentIndex():
            self.up.setCurrentIndex((self.across.currentIndex() + 1) % fit.p)
        return tuple(dict.fromkeys([self.across.currentIndex(), self.up.currentIndex()]))

    def _lay_axes(self, bowl: Bowl, names: list[str]) -> None:
        fit, trial = bowl.fit, self.workspace.view.trial
        previous, self._scales, self._axes = [*self._axes, None, None], [], []
        for j, reach, old in zip(bowl.chosen, bowl.reaches, previous, strict=False):
            scale = scale_around(fit.beta[j, 0], reach)
            ends = scale.plotted(fit.beta[j, 0]) + _REACH * root(reach / scale.unit**2) * np.array(
                [-1, 1]
            )
            own = np.array([scale.plotted(trial[j, 0])] if trial else [])
            column = fit.design.columns[j]
            title = scale.title(f"{names[j]} ({column.name if column.parts else 'Intercept'})")
            self._scales.append(scale)
            self._axes.append(Axis.around(title, ends, own, previous=old))

    def _picture(self, bowl: Bowl, trial: Matrix | None) -> Picture:
        fit, say = bowl.fit, self.workspace.notation.say
        best = np.array(
            [
                scale.plotted(fit.beta[j, 0])
                for j, scale in zip(bowl.chosen, self._scales, strict=True)
            ]
        )
        units = np.array(
            [root(r / scale.unit**2) for r, scale in zip(bowl.reaches, self._scales, strict=True)]
        )
        own = (
            [scale.plotted(trial[j, 0]) for j, scale in zip(bowl.chosen, self._scales, strict=True)]
            if trial
            else []
        )
        marks: list[Mark] = []
        labels: list[Label] = []
        if len(bowl.chosen) == 1:
            height = scale_around(fit.sse, bowl.depth**2)
            xs = np.linspace(self._axes[0].low, self._axes[0].high, 49)
            rise = float(bowl.depth / height.unit) * (not bowl.flat)
            ys = height.plotted(fit.sse) + rise * ((xs - best[0]) / units[0]) ** 2
            marks.append(Curve(xs, ys, "residual"))
            y_axis = Axis.around(height.title(say("{e}{T}{e}")), ys)
            best = np.append(best, height.plotted(fit.sse))
            own += [height.plotted(Split.at(fit, trial).total)] if trial else []
        else:
            y_axis = self._axes[1]
            for k in range(not bowl.flat, 6):
                for steps in bowl.contours(k):
                    x, y = best[:, None] + units[:, None] * steps
                    marks.append(
                        Curve(x, y, "residual" if k else "fitted", 1 if k else 2, opacity=1 - k / 8)
                    )
                if 0 < k < 3 and not bowl.flat:
                    level = decimal(fit.sse + k * k * bowl.depth, digits=3).bare
                    labels.append(
                        Label(level, (x[0], y[0]), "residual", (1, 0), bold=False, backed=True)
                    )
        for place, colour, name in ((best, "fitted", "{betahat}"), (own, "trial", "{beta}")):
            if len(place):
                marks.append(Points(np.array(place[:1]), np.array(place[1:]), colour))
                labels.insert(0, Label(say(name), (place[0], place[1]), colour))
        return Picture(marks, self._axes[0], y_axis, labels, footer=Caption(self._phrases(bowl), 2))

    def _phrases(self, bowl: Bowl) -> list[tuple[str, str]]:
        workspace, fit, say = self.workspace, bowl.fit, self.workspace.notation.say
        texts = split_text(
            fit, workspace.view.trial or fit.beta, workspace.notation, workspace.style
        )
        phrases = [(text, "trial" if workspace.view.trial else "ink") for text in texts]
        if not any(bowl.curvature.entries()):
            phrases.append((say("Level everywhere: {yhat} does not move."), "fitted"))
        elif bowl.flat:
            phrases.append((say("A trough: along it, {yhat} does not move."), "fitted"))
        elif fit.p > 2:
            phrases.append(("The others take their best values.", "muted"))
        elif fit.p == 2:
            phrases.append((say("Each curve joins {beta} with equal {e}{T}{e}."), "muted"))
        return phrases

    def _move_trial(self, pixel: QPointF) -> None:
        if self._bowl:
            places = zip(self.plot.canvas.place(pixel), self._scales, self._axes, strict=False)
            values = [
                snapped(scale.value(at), tidy_step(axis.span / 80) * scale.unit)
                for at, scale, axis in places
            ]
            self.workspace.set_view(trial=self._bowl.beta_at(values))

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
        self._trial_shown = Matrix.of([[v.number] for v in values], all(v.exact for v in values))
        self.workspace.set_view(trial=self._trial_shown)

    def _clear(self) -> None:
        self.workspace.set_view(trial=None)


def _short(value: fmpq) -> str:
    text = plain_text(value)
    return text if len(text) < 16 else decimal(value, digits=10).ascii
