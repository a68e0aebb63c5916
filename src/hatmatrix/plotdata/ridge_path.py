"""How ridge shrinks each coefficient as λ grows."""

import math
from dataclasses import dataclass
from itertools import cycle

import numpy as np
from flint import fmpq

from hatmatrix.exact.rationals import nearly
from hatmatrix.notation import Notation, decimal, plain_text
from hatmatrix.plotdata.axis import Axes, Axis
from hatmatrix.plotdata.floats import Floats, Scale, scale_around
from hatmatrix.plotdata.marks import Caption, Colour, Curve, Dash, Mark, Phrase, Points, Sample
from hatmatrix.plotdata.picture import Picture
from hatmatrix.progress import paced
from hatmatrix.regression import Fit, Undefined
from hatmatrix.regression.ridge import NormalEquations, leave_one_out_error


@dataclass(frozen=True, eq=False)
class Paths:
    """The penalised coefficients at each of a range of λ, which a move of the slider keeps."""

    columns: list[int]
    powers: Floats
    """log₁₀ λ."""

    heights: Floats
    """A row for each of the columns."""

    scale: Scale

    @classmethod
    def of(cls, equations: NormalEquations) -> "Paths":
        columns = [j for j, is_penalised in enumerate(equations.is_penalised) if is_penalised]
        penalties = equations.penalties()
        solutions = [list(map(nearly, equations.solution(k))) for k in paced(penalties)]
        largest = max((solutions[0][j] ** 2 for j in columns), default=fmpq(0))
        scale = scale_around(fmpq(0), largest)
        heights = [[scale.plotted(beta[j]) for beta in solutions] for j in columns]
        return cls(columns, np.array(list(map(_log, penalties))), np.array(heights), scale)

    def axes(self, notation: Notation) -> Axes:
        name = notation.either("coefficient", "entry of {betahat}")
        up = Axis.around(name, self.heights.ravel(), np.zeros(1), scale=self.scale)
        low, high = float(self.powers[0]), float(self.powers[-1])
        return Axis("log₁₀ λ", low, high, content=(low, high), whole=True), up


def paths_picture(paths: Paths, fit: Fit, axes: Axes, notation: Notation) -> Picture:
    if not paths.columns:
        return Picture.saying("There is no column for the penalty to act on.")
    x, y = axes
    marks: list[Mark] = [Curve([x.low, x.high], [0, 0], Colour.RULE, 1)]
    key = []
    for j, heights, dash in zip(paths.columns, paths.heights, cycle(Dash), strict=False):
        marks.append(Curve(paths.powers, heights, Colour.X, 2, dash))
        key.append(Phrase(fit.design.columns[j].label, Colour.X, Sample(dash=dash)))
    if fit.ridge:
        here = _log(fit.ridge)
        present = np.array([paths.scale.plotted(fit.beta[j, 0]) for j in paths.columns])
        marks.append(Curve([here, here], [y.low, y.high], Colour.FITTED, 1))
        marks.append(Points(np.full(len(present), here), present, Colour.FITTED))
    header = Caption(key if len(key) <= len(Dash) else [], 1)
    return Picture(marks, x, y, header=header, footer=Caption(_facts(fit, notation), 2))


def _facts(fit: Fit, notation: Notation) -> list[Phrase]:
    name = notation.either("effective degrees of freedom", "tr {H}")
    facts = [
        Phrase(f"λ = {plain_text(fit.ridge)}", Colour.FITTED),
        Phrase(f"{name} {decimal(fit.space.effective_df).equated}", Colour.INK),
    ]
    error = leave_one_out_error(fit)
    said = "is undefined" if isinstance(error, Undefined) else f"≈ {decimal(error).bare}"
    return [*facts, Phrase(f"leave-one-out error {said}", Colour.INK)]


def _log(penalty: fmpq) -> float:
    return math.log10(int(penalty.p)) - math.log10(int(penalty.q))
