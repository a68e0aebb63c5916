"""What is laid over a plot of the fit, and the parts that its flat and its solid picture share."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from hatmatrix.exact.matrix import Matrix
from hatmatrix.notation import counted, listed
from hatmatrix.plotdata.fit.curves import Profile
from hatmatrix.plotdata.fit.predictors import Predictors, uses_only
from hatmatrix.plotdata.fit.scatter import Scatter
from hatmatrix.plotdata.floats import Floats
from hatmatrix.plotdata.marks import FEW, MANY, Colour, Dash, Phrase, Points, Sample, Shape
from hatmatrix.plotdata.trial_beta import Split
from hatmatrix.plotdata.wording import Wording, lettered
from hatmatrix.syntax import book_label, names_in

_MOST_KEYED = 12


@dataclass(frozen=True)
class Overlays:
    """How the fit is being looked at."""

    selected: int | None = None
    """A row of the table."""

    concealed: bool = False
    """Whether only the data may be shown."""

    focus: tuple[str, ...] = ()
    trial: Matrix | None = None
    pinned: Predictors | None = None
    influence: bool = True
    """Whether the selected row's weights are shown, and the fit without it."""

    bands: float | None = None
    """Their level of confidence."""

    def opacity(self, quantity: str) -> float:
        return 0.25 if self.focus and quantity not in self.focus else 1


def grouped_points(scatter: Scatter, x: Floats, y: Floats, opacity: float = 1) -> list[Points]:
    """Each group in its own shape, as far as there is room to see shapes."""
    groups, members = scatter.grouping.groups, scatter.grouping.members
    radii = np.full(len(x), 4.5 if len(x) <= FEW else 3.0)
    if not scatter.fit.is_weighted and (len(groups) == 1 or len(x) > MANY):
        return [Points(x, y, opacity=opacity)]
    if scatter.fit.is_weighted:
        sizes = scatter.fit.space.root_weights / scatter.fit.space.root_weights.max()
        radii *= np.clip(sizes / np.sqrt(np.mean(sizes**2)), 0.4, 2.2)
    if len(x) > MANY or scatter.axes[0].categories:
        return [Points(x, y, Colour.INK, radii, opacity)]
    return [
        Points(
            x[members == k], y[members == k], Colour.INK, radii[members == k], opacity, group.shape
        )
        for k, group in enumerate(groups)
    ]


def left_out_points(scatter: Scatter, x: Floats, y: Floats) -> Points:
    return Points(x, y, Colour.MUTED, 4.5 if scatter.fit.n <= FEW else 3, hollow=True)


def key(scatter: Scatter, with_lines: bool, wording: Wording) -> Iterator[Phrase]:
    """Names the groups. It stands above the plot, where no name can be taken for another line's."""
    groups = scatter.grouping.groups
    if len(groups) > _MOST_KEYED and with_lines:
        name = book_label(scatter.grouping.variables[0])
        yield Phrase(f"One for each of the {len(groups)} categories of {name}.")
    elif 1 < len(groups) <= _MOST_KEYED and not scatter.axes[0].categories:
        for group in groups if with_lines or scatter.fit.n <= MANY else ():
            shape = group.shape if scatter.fit.n <= MANY else None
            yield Phrase(
                lettered(group.name, wording.notation),
                Colour.INK,
                Sample(group.dash if with_lines else None, shape),
            )
    if scatter.fit.is_weighted and scatter.fit.n <= MANY:
        yield Phrase("A larger point has more weight.")
    placed = ~np.isnan(scatter.left_out).any(axis=0)
    if placed.any():
        axes = zip([*scatter.axes, scatter.y_axis], scatter.left_out[:, placed], strict=True)
        far = np.any([(values < axis.low) | (values > axis.high) for axis, values in axes], axis=0)
        beyond = f" ({counted(int(far.sum()), 'row')} far off the plot)" if far.any() else ""
        yield Phrase(f"left out{beyond}", sample=Sample(shape=Shape.DISC, hollow=True))


def held_phrase(scatter: Scatter, wording: Wording, figure: str) -> Phrase:
    """Says at what values of the other predictors the line or the plane is drawn."""
    design, either = scatter.fit.design, wording.notation.either
    numeric = [node for node in scatter.held if node not in design.categorical]
    held = [either("{v} at its mean", "{v} at its average", v=book_label(v)) for v in numeric]
    if len(held) > 1:
        held = [
            either("the other predictors at their means", "the other columns at their averages")
        ]
    held += [f"{book_label(v)} = {design.levels[v][0]}" for v in scatter.held if v not in numeric]
    return Phrase(lettered(f"The {figure} has {listed(held, 3)}.", wording.notation))


def trial_phrases(scatter: Scatter, beta: Matrix, wording: Wording) -> list[Phrase]:
    fit, notation, wording = scatter.fit, wording.notation, wording.for_trials
    total = wording.style.numeral(Split.at(fit, beta).total, fit.exact and beta.exact)
    name = notation.either("{SSE}({beta})", "‖{y} − {X}{beta}‖²")
    return [
        Phrase(wording.equation(fit, beta, notation.say("Yours: {y}")), Colour.TRIAL),
        Phrase(f"{name} {total.equated}", Colour.TRIAL),
    ]


def pinned_profile(scatter: Scatter, pinned: Predictors) -> Profile | None:
    """The pinned model along the same axes, if it is a function of what they measure."""
    across, design = scatter.choice.variables, pinned.fit.design
    if design.response != scatter.fit.design.response or scatter.choice.by_fitted:
        return None
    if not across and (pinned.variables or {*design.categorical} - {*scatter.grouping.variables}):
        return None
    if not all(uses_only(design.model.variables, node) for node in across):
        return None
    shown = {name for node in across for name in names_in(node)}
    others = (node for node in design.categorical if node not in scatter.grouping.variables)
    if any(shown.intersection(names_in(node)) for node in others):
        return None
    return Profile(pinned, across)


def pinned_phrase(pinned: Predictors, wording: Wording) -> Phrase:
    name = wording.notation.say("Pinned: {yhat}")
    text = wording.equation(pinned.fit, pinned.fit.beta, name)
    return Phrase(text, Colour.PINNED, Sample(Dash.DASHED))
