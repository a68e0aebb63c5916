"""Each equation of Xβ = y as a line, so that a solution would be a point on them all."""

from itertools import combinations

import numpy as np
from flint import fmpq

from hatmatrix.exact.rationals import nearly
from hatmatrix.exact.roots import long_root
from hatmatrix.notation import listed
from hatmatrix.plotdata.axis import Axis
from hatmatrix.plotdata.bowl import coefficient_names
from hatmatrix.plotdata.floats import Floats, scale_around
from hatmatrix.plotdata.marks import Caption, Colour, Curve, Label, Mark, Phrase, Points
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.wording import Wording
from hatmatrix.regression.distributions import to_float
from hatmatrix.regression.fit import Fit

MOST_EQUATIONS = 12

_FARTHEST_CROSSING = 8
"""In typical distances from β̂ to a line. Nearly parallel lines cross too far off to be shown."""


def equations_picture(fit: Fit, wording: Wording, has_y: bool, solved: bool) -> Picture:
    """Over the first two unknowns, with any others held at β̂. One unknown gives upright lines."""
    say = wording.notation.say
    if not has_y:
        return Picture.saying(say("Type {y} to see each equation as a line."))
    rows, columns = range(min(fit.n, MOST_EQUATIONS)), range(min(fit.p, 2))
    slopes = [list(map(nearly, row)) for row in fit.X.entries(rows, columns)]
    misses = [nearly(row[0]) for row in fit.residuals.entries(rows, [0])]
    gap = sum((miss**2 for miss in misses), fmpq(0))
    sizes = [sum((row[j] ** 2 for row in slopes), fmpq(0)) for j in columns]
    reaches = [
        gap / size if gap and size else nearly(fit.beta[j, 0]) ** 2 or fmpq(1)
        for j, size in enumerate(sizes)
    ]
    scales = [scale_around(fit.beta[j, 0], reaches[j]) for j in columns]
    # Each line is normal·step = miss, where a step from β̂ is in units of the reaches' roots.
    steps = [long_root(reach) for reach in reaches]
    lines: dict[int, tuple[Floats, float]] = {}
    for i, row in enumerate(slopes):
        scaled = [*(a * step for a, step in zip(row, steps, strict=True)), fmpq(0)][:2]
        if size := max(map(abs, scaled)):
            lines[i] = np.array([to_float(a / size) for a in scaled]), to_float(misses[i] / size)
    centre = np.array([*(scales[j].plotted(fit.beta[j, 0]) for j in columns), 0][:2])
    units = np.array([*(to_float(steps[j] / scales[j].unit) for j in columns), 1][:2])
    shown = centre + units * _worth_showing(list(lines.values()))
    names = coefficient_names(fit, wording.notation)
    axes = [Axis.around(names[j], shown[:, j], scale=scales[j]) for j in columns]
    axes += [Axis("", -0.9, 0.9, categories=(" ",))][: 2 - len(axes)]
    marks: list[Mark] = []
    labels: list[Label] = []
    for i, (normal, miss) in lines.items():
        foot = centre + units * normal * miss / (normal @ normal)
        along = units * np.array([-normal[1], normal[0]])
        x, y = (foot + np.outer([-1e3, 1e3], along)).T
        marks.append(Curve(x, y, Colour.X, 1.5))
        if len(lines) <= MOST_EQUATIONS // 2:
            at = _near_the_edge(foot, along * (-1) ** i, axes)
            labels.append(Label(f"row {fit.frame.table_row(i) + 1}", at, Colour.X, bold=False))
    if solved:
        marks.append(Points(centre[:1], centre[1:], Colour.FITTED, 5))
        labels.insert(0, Label(say("{betahat}"), (centre[0], centre[1]), Colour.FITTED))
    absent = [fit.frame.table_row(i) + 1 for i in rows if i not in lines]
    return Picture(
        marks, axes[0], axes[1], labels, footer=Caption(_phrases(fit, wording, absent), 2)
    )


def _worth_showing(lines: list[tuple[Floats, float]]) -> Floats:
    """Some room about β̂, each line's nearest point, and the crossings that are not far off."""
    feet = [normal * miss / (normal @ normal) for normal, miss in lines]
    crossings = [
        np.linalg.solve([a[0], b[0]], [a[1], b[1]])
        for a, b in combinations(lines, 2)
        if abs(np.linalg.det([a[0], b[0]])) > 1e-9
    ]
    near = [point for point in [*feet, *crossings] if max(abs(point)) < _FARTHEST_CROSSING]
    points: Floats = 1.25 * np.array([[-1, -1], [1, 1], *near])
    return points


def _near_the_edge(start: Floats, along: Floats, axes: list[Axis]) -> tuple[float, float]:
    exits = [
        ((axis.high if way > 0 else axis.low) - at) / way
        for at, way, axis in zip(start, along, axes, strict=True)
        if way
    ]
    across, up = (start + 0.8 * min(exits) * along).tolist()
    return across, up


def _phrases(fit: Fit, wording: Wording, absent: list[int]) -> list[Phrase]:
    say = wording.notation.say
    outcome = "No point satisfies them all." if fit.sse else "They all meet."
    phrases = [Phrase("Each line is one equation.", Colour.X), Phrase(outcome, Colour.INK)]
    if fit.p > 2:
        phrases.append(Phrase(say("The other unknowns are held at {betahat}.")))
    if fit.n > MOST_EQUATIONS:
        phrases.append(Phrase(f"The first {MOST_EQUATIONS} rows are drawn."))
    if absent:
        rows = f"Rows {listed(absent)} have" if len(absent) > 1 else f"Row {absent[0]} has"
        phrases.append(Phrase(f"{rows} only zeros here, and no line."))
    return phrases
