"""y and the line through one column; and the projections onto two such lines, added up."""

import math

import numpy as np

from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.rationals import Rational
from hatmatrix.exact.roots import root
from hatmatrix.notation import linear_combination, subscript
from hatmatrix.plotdata.floats import Floats
from hatmatrix.plotdata.lessons.sketch import ORIGIN, Sketch, direction
from hatmatrix.plotdata.marks import Colour, Dash, Phrase
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.wording import Wording
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.lines import ColumnLines

_COLUMN_LENGTHS = (0.25, 1.6)
"""Beside a y of length 1. A column outside these is drawn shorter or longer than it is."""

_NO_COLUMN = "Every column is all zeros, so there is no line."


def _number(fit: Fit, j: int, wording: Wording) -> str:
    return subscript(j + wording.notation.first_coefficient(fit.leading_ones))


def _name(fit: Fit, j: int, wording: Wording) -> str:
    return wording.notation.say("{column}") + _number(fit, j, wording)


def _unit_in_plane(column: Matrix) -> Floats:
    """For a column with two entries."""
    square = column.dot(column)
    return np.array([root(column[i, 0] ** 2 / square, column[i, 0]) for i in range(2)])


def _drawn_length(square: Rational, scale: Rational) -> float:
    return float(np.clip(root(square / scale), *_COLUMN_LENGTHS))


def line_picture(fit: Fit, wording: Wording, has_y: bool, solved: bool) -> Picture:
    """In the plane of the first column and y. With two rows, that plane is drawn as it is."""
    lines, say, sketch = ColumnLines(fit), wording.notation.say, Sketch()
    if not lines.places:
        return Picture.saying(_NO_COLUMN)
    j = lines.places[0]
    a, name = fit.X.column(j), _name(fit, j, wording)
    scale = fit.y.dot(fit.y) or fit.xtx[j, j]
    along, across = np.eye(2)
    if fit.n == 2:
        for axis in (along, across):
            sketch.line(axis, Colour.RULE)
        along = _unit_in_plane(a)
        turn = a[0, 0] * fit.y[1, 0] - a[1, 0] * fit.y[0, 0]
        across = np.array([-along[1], along[0]]) * (1 if turn >= 0 else -1)
    sketch.line(along)
    sketch.arrow(ORIGIN, along * _drawn_length(fit.xtx[j, j], scale), Colour.X, name, -across)
    if not has_y:
        return sketch.picture([Phrase(say("Type {y} to see its projection onto this line."))])
    shadow = lines.weight(j) * fit.xty[j, 0]
    foot = along * root(shadow / scale, fit.xty[j, 0])
    tip = foot + across * root(abs(fit.y.dot(fit.y) - shadow) / scale)
    sketch.arrow(ORIGIN, tip, Colour.INK, say("{y}"))
    phrases, theta = [], f"θ{_number(fit, j, wording)}"
    if lines.angle:
        angles = np.linspace(0, math.atan2(tip @ across, tip @ along), 25)[:, None]
        arc = 0.17 * (np.cos(angles) * along + np.sin(angles) * across)
        sketch.path(arc, Colour.MUTED)
        if angles[-1, 0] > 0.2:
            sketch.name(theta, arc[12], Colour.MUTED, direction(arc[12]))
        phrases.append(Phrase(f"{theta} is {lines.angle}", Colour.INK))
    if solved:
        alone = len(lines.places) == 1
        projection = say("{yhat}") if alone else say("proj({y}, {a})", a=name)
        sketch.right_angle(foot, -foot if foot.any() else along, tip - foot)
        sketch.arrow(ORIGIN, foot, Colour.FITTED, projection, -across)
        sketch.arrow(foot, tip, Colour.RESIDUAL)
        if alone:
            sketch.name(say("{e}"), (foot + tip) / 2, Colour.RESIDUAL, direction(foot))
        weight = wording.style.numeral(lines.weight(j), fit.exact)
        sign, multiple = "≈" if weight.rounded else "=", linear_combination([(weight, name)])
        phrases.append(Phrase(f"{projection} {sign} {multiple}", Colour.FITTED))
    if not _COLUMN_LENGTHS[0] <= root(fit.xtx[j, j] / scale) <= _COLUMN_LENGTHS[1]:
        phrases.append(Phrase(f"{name} is not drawn to its length."))
    sketch.bring_forward(Colour.X)
    return sketch.picture(phrases)


def adding_picture(fit: Fit, wording: Wording, has_y: bool, solved: bool) -> Picture:
    """In the plane of two columns: the first two that are not perpendicular, if there are any."""
    lines, say, sketch = ColumnLines(fit), wording.notation.say, Sketch()
    if len(lines.places) < 2:
        return Picture.saying("This needs two columns that are not all zeros.")
    i, j = lines.slanted or lines.places[:2]
    gram, names = fit.xtx, [_name(fit, k, wording) for k in (i, j)]
    cosine_squared = gram[i, j] ** 2 / (gram[i, i] * gram[j, j])
    cosine, sine = root(cosine_squared, gram[i, j]), root(abs(1 - cosine_squared))
    units = np.array([[1, 0], [cosine, sine]])
    # Gram–Schmidt gives the part of y along the plane's second axis.
    rest = gram[j, j] - gram[i, j] ** 2 / gram[i, i]
    beyond = fit.xty[j, 0] - gram[i, j] * lines.weight(i)
    second = beyond**2 / rest if sine > 1e-15 else 0 * rest
    scale = lines.weight(i) * fit.xty[i, 0] + second or gram[i, i]
    for unit, k, name, side in zip(units, (i, j), names, (-1, 1), strict=True):
        sketch.line(unit)
        tip = unit * _drawn_length(gram[k, k], scale)
        sketch.arrow(ORIGIN, tip, Colour.X, name, side * np.array([-unit[1], unit[0]]))
    if not lines.slanted:
        sketch.right_angle(ORIGIN, *units)
    if not (has_y and solved):
        perpendicular = "not perpendicular" if lines.slanted else "perpendicular"
        return sketch.picture([Phrase(f"{names[0]} and {names[1]} are {perpendicular}.")])
    feet = [
        unit * root(lines.weight(k) * fit.xty[k, 0] / scale, fit.xty[k, 0])
        for unit, k in zip(units, (i, j), strict=True)
    ]
    nearest, total = feet[0] + np.array([0, root(second / scale, beyond)]), feet[0] + feet[1]
    agree = not lines.slanted or not (fit.xty[i, 0] or fit.xty[j, 0])
    for foot, unit in zip(feet, units, strict=True):
        sketch.path([foot, nearest], Colour.RESIDUAL, Dash.DOTTED)
        sketch.right_angle(foot, -foot if foot.any() else unit, nearest - foot)
        if not agree:
            sketch.path([foot, total], Colour.TRIAL, Dash.DASHED)
        sketch.arrow(ORIGIN, foot, Colour.TRIAL)
    whole = fit.rank <= 2 and (sine > 1e-15 or fit.rank == 1)
    target = say("{yhat}") if whole else say("{y}’s projection")
    if not agree:
        sketch.arrow(ORIGIN, total, Colour.TRIAL, "sum")
    sketch.arrow(ORIGIN, nearest, Colour.FITTED, f"{target} = sum" if agree else target)
    verdict = "add up to" if agree else "do not add up to"
    onto = target if whole else "the one onto their plane"
    text = f"The projections onto {names[0]} and {names[1]} {verdict} {onto}."
    sketch.bring_forward(Colour.X)
    return sketch.picture([Phrase(text, Colour.INK)])
