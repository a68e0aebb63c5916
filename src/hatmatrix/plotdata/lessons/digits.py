"""How many digits the normal equations and QR get right, against how many are kept."""

import numpy as np

from hatmatrix.exact.few_digits import DIGITS, SolvingMethod
from hatmatrix.plotdata.axis import Axis
from hatmatrix.plotdata.marks import (
    Caption,
    Colour,
    Curve,
    Dash,
    Mark,
    Phrase,
    Points,
    Region,
    Sample,
    Shape,
)
from hatmatrix.plotdata.picture import Picture
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.rounded_routes import RoundedRoutes

_LOOKS = {
    SolvingMethod.NORMAL_EQUATIONS: ("Normal equations", Colour.RESIDUAL, Shape.SQUARE),
    SolvingMethod.QR: ("QR", Colour.FITTED, Shape.DISC),
}

_MOST_FOR_EVERY_K = 5000
"""Rows times the square of the rank. Past it, QR in every k would take several frames."""

_FEWER = (2, 4, 8, 12, 16)

Accuracies = dict[SolvingMethod, dict[int, float]]


def accuracies(fit: Fit, chosen: int) -> Accuracies:
    """The digits that are right, for each k. A large problem has only a few, and `chosen`."""
    routes = RoundedRoutes(fit)
    kept = DIGITS if fit.n * fit.rank**2 <= _MOST_FOR_EVERY_K else sorted({*_FEWER, chosen})
    return {route: {k: routes.correct_digits(route, k) for k in kept} for route in SolvingMethod}


def digits_picture(right: Accuracies, digits: int) -> Picture:
    kept, top = np.array(list(right[SolvingMethod.QR]), float), DIGITS[-1] + 1
    band = digits + np.array([-0.4, 0.4, 0.4, -0.4])
    marks: list[Mark] = [
        Region(band, [-1, -1, top, top], Colour.SELECTED, 0.35),
        Curve(kept, kept, Colour.MUTED, 1, Dash.DOTTED),
    ]
    phrases = []
    for route, (name, colour, shape) in _LOOKS.items():
        heights = np.array(list(right[route].values()), float)
        marks += [Curve(kept, heights, colour, 1.5), Points(kept, heights, colour, 3, shape=shape)]
        phrases.append(Phrase(name, colour, Sample(Dash.SOLID, shape)))
    phrases.append(Phrase("None lost", Colour.MUTED, Sample(Dash.DOTTED)))
    x = Axis("Digits kept, k", DIGITS[0] - 1, top, whole=True)
    return Picture(marks, x, Axis("Digits right", -1, top, whole=True), footer=Caption(phrases, 1))
