"""The bowl that eᵀe makes over one or two coefficients, and a trial β on it."""

import numpy as np
from flint import fmpq

from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.rationals import Rational, nearly
from hatmatrix.exact.roots import long_root, root
from hatmatrix.exact.tables import identity, pivots, submatrix
from hatmatrix.notation import Notation, decimal, subscript
from hatmatrix.plotdata.axis import Axes, Axis
from hatmatrix.plotdata.floats import Floats, scale_around
from hatmatrix.plotdata.marks import (
    Caption,
    Colour,
    Curve,
    Dash,
    Label,
    Mark,
    Phrase,
    Points,
    Sample,
)
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.trial_beta import Split
from hatmatrix.plotdata.wording import Wording, lettered
from hatmatrix.regression.distributions import to_float
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.span import Span

_REACH = 2.6
"""How many contours fit between β̂ and the edge."""

_FARTHEST = 60
"""In contours. The axes reach no further for a trial β, or the bowl would shrink to a point."""

_ROUND_WITHIN = 20
"""In contours. If 0 is further from the bottom, the axes stay close to the bowl."""


def coefficient_names(fit: Fit, notation: Notation) -> list[str]:
    first = notation.first_coefficient(fit.leading_ones)
    return [notation.say("{beta}") + subscript(j + first) for j in range(fit.p)]


class Bowl:
    """eᵀe over the chosen coefficients, with the others at their best: SSE + dᵀ·curvature·d."""

    def __init__(self, fit: Fit, chosen: tuple[int, ...]) -> None:
        self.shown, fit = fit, fit.unpenalised
        """The fit on show. With ridge, it is not the one at the bottom."""
        self.fit, self.chosen = fit, chosen
        gram, units = fit.xtx.core, Matrix(identity(fit.p))
        others = [j for j in range(fit.p) if j not in chosen]
        if not fit.full_rank:
            others = [others[k] for k in pivots(submatrix(gram, others, others))]
        span = Span(gram, others)
        self._moves = [
            units.column(j) - Matrix(span.weights(submatrix(gram, range(fit.p), [j])))
            for j in chosen
        ]
        self.curvature = [[a.dot(Matrix(gram) @ b) for b in self._moves] for a in self._moves]
        self.depth = fit.sse + fit.sst / 50 or fit.y.inner(fit.y) / 4 or fmpq(1)
        """Contour k lies k² times this above the bottom, so the contours are evenly spaced."""
        (a, *_), (b, *_), (*_, c) = self.curvature[0], self.curvature[-1], self.curvature[-1]
        self._sine_squared = fmpq(1) if len(chosen) == 1 else 1 - b * b / (a * c or fmpq(1))
        self.flat = not (a and c and self._sine_squared)
        """With dependent columns the bowl is a trough, along which ŷ does not move."""
        self.reaches: list[Rational] = [
            self.depth / ((own or self.depth) if self.flat else own * self._sine_squared)
            for own in (a, c)[: len(chosen)]
        ]
        """For each chosen coefficient, the square of how far the first contour is from β̂."""
        pairs = list(zip(chosen, self.reaches, strict=True))
        self.scales = [scale_around(fit.beta[j, 0], reach) for j, reach in pairs]
        self.height = scale_around(fit.sse, self.depth**2)
        self.bottom = self.place(fit.beta)
        self.units = np.array(
            [root(r / s.unit**2) for r, s in zip(self.reaches, self.scales, strict=True)]
        )

    def place(self, beta: Matrix) -> Floats:
        pairs = zip(self.chosen, self.scales, strict=True)
        return np.array([scale.plotted(beta[j, 0]) for j, scale in pairs])

    def is_near(self, beta: Matrix) -> bool:
        return bool((np.abs(self.place(beta) - self.bottom) < _FARTHEST * self.units).all())

    def contours(self, k: float) -> list[Floats]:
        """Curves as 2 × m arrays of steps from β̂, in units of the root of `reaches`."""
        (a, b), (_, c) = self.curvature
        if not self.flat:
            angles = np.linspace(0, 2 * np.pi, 73)
            cos, sin = root(b * b / (a * c), -b), root(self._sine_squared)
            return [k * np.array([np.cos(angles), cos * np.cos(angles) + sin * np.sin(angles)])]
        across = np.array([float(bool(a)), -1.0 if b < 0 else float(bool(c))])
        if not across.any():
            return []
        along = np.outer([-across[1], across[0]], [-1e4, 1e4])
        return [along + (side * k * across / (across @ across))[:, None] for side in (-1, 1)]

    @property
    def has_circle(self) -> bool:
        """Whether the penalty rests on both of the chosen coefficients, and on no other."""
        return (
            bool(self.shown.ridge) and len(self.chosen) == 2 and self._penalised == {*self.chosen}
        )

    @property
    def _penalised(self) -> set[int]:
        return {j for j, column in enumerate(self.fit.design.columns) if column.parts}

    def penalty_contour(self) -> Floats | None:
        """Where the penalty is as it is at the ridge β̂, if it rests on the chosen two alone."""
        beta, penalised = self.shown.beta, self._penalised
        if not (self.shown.ridge and len(self.chosen) == 2 and penalised <= {*self.chosen}):
            return None
        if not self.has_circle:
            along = np.array([float(j not in penalised) for j in self.chosen]) * self.units
            line: Floats = self.place(beta)[:, None] + np.outer(along, [-1e4, 1e4])
            return line
        radius = long_root(beta[self.chosen[0], 0] ** 2 + beta[self.chosen[1], 0] ** 2)
        angles = np.linspace(0, 2 * np.pi, 181)
        ends = [(scale.plotted(fmpq(0)), to_float(radius / scale.unit)) for scale in self.scales]
        turns = np.cos(angles), np.sin(angles)
        return np.array(
            [zero + size * turn for (zero, size), turn in zip(ends, turns, strict=True)]
        )

    def parabola(self, xs: Floats) -> Floats:
        """eᵀe as plotted, over a single coefficient."""
        rise = 0 if self.flat else float(self.depth / self.height.unit)
        steps: Floats = (xs - self.bottom[0]) / self.units[0]
        return self.height.plotted(self.fit.sse) + rise * steps**2

    def beta_at(self, values: list[fmpq]) -> Matrix:
        """With these values for the chosen coefficients, and the others at their best."""
        fit, given = self.fit, dict(zip(self.chosen, values, strict=True))
        beta = fit.beta
        for move, (j, value) in zip(self._moves, given.items(), strict=True):
            beta += move * (value - fit.beta[j, 0])
        entries = [given[j] if j in given else beta[j, 0] for j in range(fit.p)]
        is_whole = all(isinstance(entry, fmpq) for entry in entries)
        exact = (fit.exact and is_whole) or len(given) == fit.p
        return Matrix.of([[nearly(entry)] for entry in entries], exact)


def bowl_axes(bowl: Bowl, trial: Matrix | None, notation: Notation) -> Axes:
    names, axes = coefficient_names(bowl.fit, notation), []
    near = (beta for beta in (trial, bowl.shown.beta) if beta and bowl.is_near(beta))
    own = np.array([bowl.bottom, *map(bowl.place, near)]).T
    if (circle := _round_circle(bowl)) is not None:
        own = np.hstack([own, circle])
    for k, (j, scale) in enumerate(zip(bowl.chosen, bowl.scales, strict=True)):
        column = bowl.fit.design.columns[j]
        meaning = column.label if column.parts else notation.either("Intercept", "constant")
        ends = bowl.bottom[k] + (_REACH if circle is None else 1) * bowl.units[k] * np.array(
            [-1, 1]
        )
        axes.append(
            Axis.around(f"{names[j]} ({lettered(meaning, notation)})", ends, own[k], scale=scale)
        )
    if len(axes) == 1:
        heights = bowl.parabola(np.array([axes[0].low, bowl.bottom[0], axes[0].high]))
        axes.append(Axis.around(_height_name(bowl.fit, notation), heights, scale=bowl.height))
    return axes[0], axes[1]


def bowl_picture(bowl: Bowl, axes: Axes, trial: Matrix | None, wording: Wording) -> Picture:
    fit, say = bowl.fit, wording.notation.say
    marks: list[Mark] = []
    labels: list[Label] = []
    if len(bowl.chosen) == 1:
        xs = np.linspace(axes[0].low, axes[0].high, 61)
        marks.append(Curve(xs, bowl.parabola(xs), Colour.RESIDUAL))
    for k in range(0 if bowl.flat else 1, 6) if len(bowl.chosen) == 2 else ():
        for steps in bowl.contours(k):
            x, y = bowl.bottom[:, None] + bowl.units[:, None] * steps
            colour, width = (Colour.RESIDUAL, 1) if k else (Colour.FITTED, 2)
            marks.append(Curve(x, y, colour, width, opacity=1 - k / 8))
            if 0 < k < 3 and not bowl.flat:
                level = decimal(fit.sse + k * k * bowl.depth, digits=3).bare
                labels.append(Label(level, (x[0], y[0]), colour, (1, 0), bold=False, backed=True))
    if (penalty := bowl.penalty_contour()) is not None:
        marks.append(Curve(penalty[0], penalty[1], Colour.FITTED, 1.5, Dash.DASHED))
        excess = Split.at(fit, bowl.shown.beta).excess
        for steps in bowl.contours(root(excess / bowl.depth)):
            x, y = bowl.bottom[:, None] + bowl.units[:, None] * steps
            marks.append(Curve(x, y, Colour.RESIDUAL, 1.5))
    for beta, colour, name in (
        (fit.beta if bowl.shown.ridge else None, Colour.MUTED, "λ = 0"),
        (bowl.shown.beta, Colour.FITTED, "{betahat}"),
        (trial, Colour.TRIAL, "{beta}"),
    ):
        if beta:
            across, up, *_ = *bowl.place(beta), bowl.height.plotted(Split.at(fit, beta).total)
            marks.append(Points(np.array([across]), np.array([up]), colour))
            labels.insert(0, Label(say(name), (across, up), colour))
    footer = Caption(_phrases(bowl, trial, wording), 2)
    return Picture(marks, *axes, labels, footer=footer, to_scale=_round_circle(bowl) is not None)


def _round_circle(bowl: Bowl) -> Floats | None:
    """The penalty's circle, if the contours can still be seen when it is drawn whole and round."""
    if not bowl.has_circle or bowl.scales[0].unit != bowl.scales[1].unit:
        return None
    reach = max(np.abs(bowl.bottom - bowl.place(bowl.fit.beta * 0)).max(), bowl.units.max())
    return bowl.penalty_contour() if reach < _ROUND_WITHIN * bowl.units.min() else None


def _height_name(fit: Fit, notation: Notation) -> str:
    return notation.say("{e}{T}W{e}" if fit.is_weighted else "{e}{T}{e}")


def _phrases(bowl: Bowl, trial: Matrix | None, wording: Wording) -> list[Phrase]:
    fit, say = bowl.fit, wording.notation.say
    texts = wording.split(bowl.shown, trial or bowl.shown.beta)
    phrases = [Phrase(text, Colour.TRIAL if trial else Colour.INK) for text in texts]
    if trial and not bowl.is_near(trial):
        phrases.append(Phrase(say("Your {beta} is far outside the picture."), Colour.TRIAL))
    if bowl.penalty_contour() is not None:
        phrases.append(Phrase("equal penalty", Colour.FITTED, Sample(Dash.DASHED)))
    if not any(map(any, bowl.curvature)):
        phrases.append(Phrase(say("Level everywhere: {yhat} does not move."), Colour.FITTED))
    elif bowl.flat:
        phrases.append(Phrase(say("A trough: along it, {yhat} does not move."), Colour.FITTED))
    elif fit.p > 2:
        phrases.append(Phrase("The others take their best values."))
    elif fit.p == 2:
        phrases.append(
            Phrase(
                say(
                    "Each curve joins {beta} with equal {sum}.",
                    sum=_height_name(fit, wording.notation),
                )
            )
        )
    return phrases
