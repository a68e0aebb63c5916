"""What the pictures of a simulation share: their axes, their colours and their captions."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

import numpy as np

from hatmatrix.exact.rationals import Rational
from hatmatrix.notation import Notation
from hatmatrix.plotdata.axis import Axes, Axis
from hatmatrix.plotdata.floats import Floats, scale_around
from hatmatrix.plotdata.marks import Caption, Colour, Dash, Phrase, Sample
from hatmatrix.plotdata.picture import Picture
from hatmatrix.regression.distributions import to_float
from hatmatrix.simulation.drawing import Estimates, Simulation
from hatmatrix.simulation.experiment import Flaw
from hatmatrix.simulation.verdicts import RIVAL_NAMES, Verdicts
from hatmatrix.syntax.arithmetic import fraction

TRUTH, RIVAL = Colour.TRIAL, Colour.PINNED
BEFORE = Phrase("before the change", Colour.MUTED, Sample(Dash.DOTTED))

_REACH = 3.5
"""Standard deviations that an axis holds on each side."""

_MOST_SHRINKING = 10
"""How many times narrower its content may become before an axis closes in."""


@dataclass(frozen=True)
class Focus:
    """What is being looked at. Coefficients are counted among the fitted ones."""

    notation: Notation
    coefficient: int
    partner: int
    """The cloud's other coefficient."""

    before: Simulation | None = None
    """The same experiment before the last change to X."""


class Chart(ABC):
    """One way to look at a simulation. `axes` are those that it would like."""

    axes: Axes
    tells_of_rival = True

    def __init__(self, simulation: Simulation, focus: Focus) -> None:
        self.simulation, self.focus, self.k = simulation, focus, focus.coefficient
        self.verdicts = Verdicts(simulation, focus.notation)

    @abstractmethod
    def drawn(self, axes: Axes) -> Picture:
        """With its key as the header, and what it shows as the footer."""

    def steadied(self, old: Axes, is_dragging: bool) -> Axes:
        """The old ranges for as long as they can serve, so that a change is seen as a change."""
        x, y = (_steadied(*pair, is_dragging) for pair in zip(old, self.axes, strict=True))
        return x, y

    def picture(self, axes: Axes) -> Picture:
        picture, verdicts = self.drawn(axes), self.verdicts
        said = list(picture.footer.phrases)
        if self.simulation.experiment.flaw is not Flaw.NONE:
            holding, failing = verdicts.survival(self.k)
            said = [Phrase(verdicts.errors), Phrase(holding, Colour.INK)]
            said.append(Phrase(failing, Colour.WARNING))
        if self.tells_of_rival:
            said.append(Phrase(verdicts.rivalry(self.k), RIVAL))
        said.append(Phrase(verdicts.dependence))
        header = Caption([Phrase(verdicts.label, Colour.INK), *picture.header.phrases], 2)
        return replace(picture, header=header, footer=Caption([p for p in said if p.text], 2))

    @property
    def estimators(self) -> list[tuple[Estimates, Colour]]:
        """From back to front."""
        ours, theirs = self.simulation.least_squares, self.simulation.rival
        return [*([(theirs, RIVAL)] if theirs else []), (ours, Colour.FITTED)]

    def rival_key(self, sample: Sample) -> list[Phrase]:
        name = RIVAL_NAMES.get(self.simulation.experiment.rival)
        return [Phrase(name.removeprefix("the "), RIVAL, sample)] if name else []

    def coefficient_axis(self, k: int, name: str = "", reach: float = _REACH) -> Axis:
        """It holds the usual formula's spread around the truth, and where each estimator falls."""
        simulation = self.simulation
        truth, usual = simulation.truth[k], float(simulation.standard_errors[k])
        spans = [(0.0, usual), *((e.bias[k], e.deviations[k]) for e, _ in self.estimators)]
        ends = np.array([bias + way * reach * size for bias, size in spans for way in (-1, 1)])
        axis = Axis(scale=scale_around(truth, fraction(usual) ** 2))
        column = simulation.fit.design.columns[simulation.solver.columns[k]]
        label = column.label if column.parts else "intercept"
        title = f"{name or self.verdicts.estimate_name(k)} ({label})"
        return Axis.around(title, placed(axis, truth, ends), scale=axis.scale)


def placed(axis: Axis, truth: Rational, errors: Floats) -> Floats:
    """Where values that are so far from the truth stand on an axis."""
    return axis.scale.plotted(truth) + errors / to_float(axis.scale.unit)


def _steadied(old: Axis, new: Axis, is_dragging: bool) -> Axis:
    if (old.name, old.scale) != (new.name, new.scale) or not new.content:
        return new
    low, high = new.content
    # The far tails may be cut off.
    margin = (high - low) / 8
    fits = old.low <= low + margin and high - margin <= old.high
    if is_dragging or (fits and new.span * _MOST_SHRINKING > old.span):
        return new.between(old.low, old.high)
    return new
