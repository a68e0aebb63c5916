"""The controls that set up an experiment: the truth, the errors, the rival and the seed."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from flint import fmpq
from qtpy.QtCore import QObject, Qt, Signal
from qtpy.QtGui import QKeyEvent
from qtpy.QtWidgets import QWidget

from hatmatrix.errors import UserError
from hatmatrix.notation import decimal, plain_text
from hatmatrix.regression import Fit
from hatmatrix.simulation.experiment import (
    Experiment,
    Flaw,
    Rival,
    entries_of,
    omittable,
    read_beta,
    read_positive,
    read_whole,
)
from hatmatrix.ui.core.commands import Command, Draft, Entry, Submenu
from hatmatrix.ui.core.pane import plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.widgets.buttons import FlatButton

_FLAWS = {
    Flaw.NONE: "Assumptions hold",
    Flaw.SKEWED: "Skewed errors",
    Flaw.HEAVY_TAILS: "Heavy tails",
    Flaw.UNEQUAL_VARIANCE: "Unequal variance",
    Flaw.CORRELATED: "Correlated errors",
    Flaw.OMITTED: "Omitted column",
}
_RIVALS = {
    Rival.NONE: "No rival",
    Rival.END_POINTS: "End points",
    Rival.WEIGHTED: "Weighted fit",
    Rival.RIDGE: "Ridge",
}
_RIVAL_ENTRIES = _RIVALS | {Rival.END_POINTS: "The line through the two end points"}


class _Field(Draft):
    """A labelled line, whose text is entered when the user leaves it or presses Enter."""

    def __init__(self, parent: QWidget, label: str, name: str, digits: int = 0) -> None:
        super().__init__(parent)
        self.label = plain_label(parent, label)
        self.label.setBuddy(self)
        self.setAccessibleName(name)
        self.setToolTip(name)
        self._digits = digits
        self.shown = ""

    def put(self, text: str) -> None:
        """Typing that is under way is left alone."""
        if self._digits:
            self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * self._digits) + 10)
        if text != self.text() and (text != self.shown or not self.isModified()):
            self.setText(text)
            self.setCursorPosition(0)
        self.shown = text

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.text() != self.shown:
            self.setText(self.shown)
        else:
            super().keyPressEvent(event)


class ExperimentControls(QObject):
    """Keeps the experiment. Its truth is taken from the fit once, so a drag leaves it alone."""

    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.experiment: Experiment | None = None
        self._model: object = None
        self.beta = _Field(parent, "", "The true coefficients")
        self.sigma = _Field(parent, "σ", "The true standard deviation of the errors", 8)
        self.penalty = _Field(parent, "λ", "The penalty of ridge", 9)
        self.seed = _Field(parent, "Seed", "The seed: the same one gives the same errors", 5)
        self._readers: dict[_Field, Callable[[Experiment, str], Experiment]] = {
            self.beta: self._with_beta,
            self.sigma: lambda old, text: replace(old, sigma=read_positive(text, "σ")),
            self.penalty: lambda old, text: replace(old, penalty=read_positive(text, "λ")),
            self.seed: lambda old, text: replace(old, seed=read_whole(text, "The seed")),
        }
        for field in self._readers:
            field.editingFinished.connect(self.enter_typing)
            field.interrupted.connect(self.enter_typing)
        self.refit = FlatButton(workspace, "From fit", parent)
        self.refit.setAccessibleName("Take the truth from the present fit")
        self.refit.setToolTip("Take the present fit’s coefficients and s as the truth")
        self.refit.clicked.connect(self._take_fit)
        self.flaw = FlatButton(workspace, "", parent)
        self.flaw.setToolTip("Break one assumption, and see what survives")
        self.flaw.offer(self._flaws)
        self.rival = FlatButton(workspace, "", parent)
        self.rival.setToolTip("Give the same samples to another estimator")
        self.rival.offer(self._rivals)

    def forget(self) -> None:
        self.experiment = None
        for field in self._readers:
            field.setModified(False)

    def experiment_for(self, fit: Fit) -> Experiment:
        """A model with other columns, another response or other weights gets a new truth."""
        design, level = fit.design, self._workspace.view.confidence
        usual, old = self._workspace.snapshot.result(Experiment.like, fit), self.experiment
        model = design.columns, design.response, design.weights
        if old and model != self._model:
            old = replace(old, beta=usual.beta, sigma=usual.sigma, omitted=None, penalty=None)
        experiment = old or usual
        omitted = experiment.omitted if experiment.omitted in omittable(fit) else None
        self.experiment, self._model = replace(experiment, omitted=omitted, level=level), model
        return self.experiment

    def change(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.changed.emit()

    def follow(self, fit: Fit, experiment: Experiment) -> None:
        usual = self._workspace.snapshot.result(Experiment.like, fit)
        self.beta.label.setText(self._workspace.notation.say("True {beta}"))
        self.beta.put(", ".join(map(_short, experiment.beta)))
        self.sigma.put(_short(experiment.sigma))
        self.seed.put(str(experiment.seed))
        self.penalty.put(_short(experiment.penalty) if experiment.penalty else "")
        for widget in (self.penalty.label, self.penalty):
            widget.setVisible(experiment.rival is Rival.RIDGE)
        self.refit.setEnabled((usual.beta, usual.sigma) != (experiment.beta, experiment.sigma))
        self.flaw.setText(_FLAWS[experiment.flaw])
        self.flaw.setAccessibleName(f"The assumption that is broken: {self.flaw.text()}")
        self.rival.setText(_RIVALS[experiment.rival])
        self.rival.setAccessibleName(f"The rival of least squares: {self.rival.text()}")

    def enter_typing(self) -> bool:
        """Whether all of it could be read. What could not stays in its line, to be mended."""
        is_read = True
        for field, read in self._readers.items():
            if self.experiment and field.isModified() and field.text() != field.shown:
                try:
                    experiment = read(self.experiment, field.text())
                except UserError as error:
                    self._workspace.noticed.emit(str(error))
                    is_read = False
                else:
                    field.setModified(False)
                    self.change(experiment)
        return is_read

    def _with_beta(self, old: Experiment, text: str) -> Experiment:
        """An entry that was not retyped keeps the digits that are not shown."""
        fit = self._workspace.fit
        if fit is None or fit.p != len(old.beta):
            return old
        typed = read_beta(text, fit, self._workspace.notation)
        if len(parts := entries_of(text)) == fit.p:
            entries = zip(parts, typed, old.beta, strict=True)
            typed = tuple(was if part == _short(was) else now for part, now, was in entries)
        return replace(old, beta=typed)

    def _take_fit(self) -> None:
        if self.experiment and (fit := self._workspace.fit):
            usual = Experiment.like(fit)
            self.beta.setModified(False)
            self.sigma.setModified(False)
            if self.refit.hasFocus():
                self.beta.setFocus()
            self.change(replace(self.experiment, beta=usual.beta, sigma=usual.sigma))

    def _option(self, title: str, chosen: Experiment) -> Command:
        is_chosen = partial(bool, chosen == self.experiment)
        return Command(title, partial(self.change, chosen), checked=is_chosen)

    def _flaws(self) -> Iterator[Entry]:
        fit, experiment = self._workspace.fit, self.experiment
        for flaw, title in _FLAWS.items() if fit and experiment else ():
            assert fit and experiment
            if flaw is Flaw.OMITTED and omittable(fit):
                yield Submenu(title, partial(self._omissions, fit, replace(experiment, flaw=flaw)))
            else:
                yield self._option(title, replace(experiment, flaw=flaw, omitted=None))
            if flaw is Flaw.NONE:
                yield None

    def _omissions(self, fit: Fit, experiment: Experiment) -> Iterator[Entry]:
        for j in omittable(fit):
            title = f"Fit without {fit.design.columns[j].label}"
            yield self._option(title, replace(experiment, omitted=j))
        yield self._option("A hidden column z", replace(experiment, omitted=None))

    def _rivals(self) -> Iterator[Entry]:
        if experiment := self.experiment:
            for rival, title in _RIVAL_ENTRIES.items():
                yield self._option(title, replace(experiment, rival=rival))


def _short(value: fmpq) -> str:
    text = plain_text(value)
    return text if len(text) <= 8 else decimal(value).ascii
