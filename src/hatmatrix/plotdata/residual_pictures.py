"""The six residual plots: where each row's point lies, and the lines that go with them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

import numpy as np

from hatmatrix.notation import counted, decimal
from hatmatrix.plotdata import residual_plots
from hatmatrix.plotdata.axis import Axes, Axis
from hatmatrix.plotdata.floats import Floats, Scale, floats, scale_for
from hatmatrix.plotdata.gaps import gap_sentences
from hatmatrix.plotdata.influence_arrays import Measure, Measures
from hatmatrix.plotdata.marks import Caption, Colour, Curve, Dash, Label, Mark, Phrase, Points, halo
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.residual_axes import Placing
from hatmatrix.plotdata.wording import Wording
from hatmatrix.regression import Matrix, Undefined

Guides = tuple[Sequence[Mark], Sequence[Label]]

_RSTANDARD, _LEVERAGE, _COOK = Measure("rstandard"), Measure("leverage"), Measure("cooks_distance")
_CONTOURS = (0.5, 1)
_LABELLED, _ALL_LABELLED = 3, 8


class ResidualPlot(Enum):
    """The plots, by their titles."""

    AGAINST_FITTED = "Residuals against fitted"
    AGAINST_COLUMN = "Residuals against a column"
    NORMAL = "Normal Q-Q"
    SCALE_LOCATION = "Scale-location"
    AGAINST_LEVERAGE = "Residuals against leverage"
    ADDED_VARIABLE = "Added variable"


@dataclass(frozen=True, eq=False)
class Cloud:
    """One residual plot's points, and how to read them."""

    x: Floats
    y: Floats
    x_title: str
    y_title: str
    extremity: Floats
    """The rows where this is greatest in size are labelled."""

    reading: str
    """What to look for."""

    guides: Callable[[Axis, Axis], Guides]
    gaps: str = ""
    """Which rows have no point, and why."""

    from_zero: bool = False
    """Whether the horizontal axis takes in 0, as the vertical one always does."""

    across: Axis | None = None
    """The horizontal axis, where it may have dates or categories along it."""

    @cached_property
    def axes(self) -> Axes:
        zero = np.zeros(1)
        across = self.across or Axis.around(self.x_title, self.x, zero[: self.from_zero])
        return across, Axis.around(self.y_title, self.y, zero)

    @cached_property
    def extremes(self) -> list[int]:
        """The positions that are labelled."""
        if len(self.y) <= _ALL_LABELLED:
            return list(map(int, np.flatnonzero(~np.isnan(self.y))))
        sizes = np.nan_to_num(np.abs(self.extremity))
        return [int(k) for k in np.argpartition(-sizes, _LABELLED)[:_LABELLED] if sizes[k]]


def cloud_of(
    measures: Measures, plot: ResidualPlot, j: int, wording: Wording, placing: Placing | None = None
) -> Cloud | Undefined:
    """`j` is the column of X that is added, and `placing` what the residuals are set against."""
    clouds = _Clouds(measures, wording)
    match plot:
        case ResidualPlot.AGAINST_FITTED:
            return clouds.against_fitted()
        case ResidualPlot.AGAINST_COLUMN:
            assert placing
            return clouds.against_column(placing)
        case ResidualPlot.NORMAL:
            return clouds.normal()
        case ResidualPlot.SCALE_LOCATION:
            return clouds.scale_location()
        case ResidualPlot.AGAINST_LEVERAGE:
            return clouds.against_leverage()
        case ResidualPlot.ADDED_VARIABLE:
            return clouds.added_variable(j)


def residual_picture(
    cloud: Cloud, measures: Measures, axes: Axes, position: int | None, wording: Wording
) -> Picture:
    """`position` is the selected observation's."""
    guides, labels = cloud.guides(*axes)
    marks: list[Mark] = [*guides, Points(cloud.x, cloud.y, Colour.RESIDUAL)]
    labelled, row_of = cloud.extremes, measures.fit.frame.table_row
    if position is not None and not np.isnan(cloud.y[position]):
        x, y = cloud.x[[position]], cloud.y[[position]]
        marks += [halo(x[0], y[0]), Points(x, y, Colour.RESIDUAL)]
        labelled = list(dict.fromkeys([position, *labelled]))
    numbers = [
        Label(str(row_of(k) + 1), (cloud.x[k], cloud.y[k]), towards=(1, 0), bold=False)
        for k in labelled
    ]
    header = [] if position is None else _about(measures, position, wording)
    footer = Phrase(cloud.gaps, Colour.INK) if cloud.gaps else Phrase(cloud.reading)
    return Picture(marks, *axes, [*numbers, *labels], Caption(header, 1), Caption([footer], 2))


def _about(measures: Measures, position: int, wording: Wording) -> list[Phrase]:
    row, say = measures.row(position), wording.notation.say
    names = say("{h}"), "r", "D", say("{e}")
    values = row.leverage, row.rstandard, row.cooks_distance, row.residual
    stated = (
        f"{name} {'undefined' if isinstance(value, Undefined) else decimal(value).equated}"
        for name, value in zip(names, values, strict=True)
    )
    heading = f"Row {measures.fit.frame.table_row(position) + 1}:"
    return [Phrase(text, Colour.INK) for text in (heading, *stated)]


class _Clouds:
    def __init__(self, measures: Measures, wording: Wording) -> None:
        self._measures = measures
        self._fit = measures.fit
        self._say, self._either = wording.notation.say, wording.notation.either
        self._style = wording.style

    def against_fitted(self) -> Cloud:
        x, x_title = self._fitted()
        y, y_title, _ = _plotted(
            self._fit.residuals, self._either("residual {e}", "error {e}"), about_zero=True
        )
        trend = Curve(*residual_plots.trend(x, y), width=1.5)
        reading = "A curve suggests a missing term, and a funnel unequal variances."
        if self._fit.is_weighted:
            reading = "These are not weighted. Scale-location shows if the weights even the spread."
        if not self._fit.sse:
            reading = "The fit is perfect, so every residual is 0."
        return Cloud(x, y, x_title, y_title, y, reading, lambda a, _: ([_level(a), trend], []))

    def against_column(self, placing: Placing) -> Cloud | Undefined:
        x, axis, fitted = placing.values, placing.axis, self.against_fitted()
        missing = int(np.isnan(x).sum())
        if missing == len(x):
            return Undefined("that column has no value in any row that is used")
        y = np.where(np.isnan(x), np.nan, fitted.y)
        trend = [] if axis.categories else [Curve(*residual_plots.trend(x, y), width=1.5)]
        reading = "Any pattern here is something that the model has missed."
        return Cloud(
            x,
            y,
            axis.title,
            fitted.y_title,
            y,
            reading if self._fit.sse and not self._fit.is_weighted else fitted.reading,
            lambda a, _: ([_level(a), *trend], []),
            f"No point for {counted(missing, 'row')} with no value there." if missing else "",
            across=axis,
        )

    def normal(self) -> Cloud | Undefined:
        r = self._measures.floats(_RSTANDARD)
        scores = residual_plots.normal_scores(r)

        def guides(across: Axis, _: Axis) -> Guides:
            ends = np.array([across.low, across.high])
            return [
                Curve(ends, residual_plots.quartile_line(r, ends), Colour.MUTED, 1, Dash.DASHED)
            ], []

        reading = "With normal errors, the points stay near the line through the quartiles."
        titles = "normal quantile", "standardised residual r"
        return self._obstacle or Cloud(scores, r, *titles, r, reading, guides, self._gaps)

    def scale_location(self) -> Cloud | Undefined:
        (x, title), y = self._fitted(), np.sqrt(np.abs(self._measures.floats(_RSTANDARD)))
        trend = Curve(*residual_plots.trend(x, y), width=1.5)
        reading = "With equal variances, the points neither rise nor fall across the plot."
        return self._obstacle or Cloud(
            x, y, title, "√|standardised r|", y, reading, lambda *_: ([trend], []), self._gaps
        )

    def against_leverage(self) -> Cloud | Undefined:
        h, r, distance = map(self._measures.floats, (_LEVERAGE, _RSTANDARD, _COOK))
        titles = self._say("leverage {h}"), "standardised residual r"
        reading = "Influence takes both: beyond a dashed curve, Cook’s distance passes 0.5 or 1."
        return self._obstacle or Cloud(
            h, r, *titles, distance, reading, self._contours, self._gaps, from_zero=True
        )

    def added_variable(self, j: int) -> Cloud | Undefined:
        fit, added = self._fit, residual_plots.added_variable(self._fit, j)
        if isinstance(added, Undefined):
            return added
        name, response = fit.design.columns[j].label, fit.design.response.label
        x, x_title, across = _plotted(added.column, f"{name} | others", about_zero=True)
        y, y_title, up = _plotted(added.response, f"{response} | others", about_zero=True)

        def guides(axis: Axis, _: Axis) -> Guides:
            ends = [axis.low, axis.high]
            heights = [up.plotted(added.slope * across.value(float(end))) for end in ends]
            return [_level(axis), Curve(ends, heights)], []

        slope = self._style.numeral(added.slope, fit.exact).equated
        reading = (
            f"Slope {slope}, the coefficient. "
            "Each axis shows what the other columns leave unexplained."
        )
        return Cloud(x, y, x_title, y_title, floats(fit.residuals, up), reading, guides)

    @property
    def _obstacle(self) -> Undefined | None:
        """Why no row has a standardised residual."""
        gaps = self._measures.gaps(_RSTANDARD).items()
        return next((gap for gap, positions in gaps if len(positions) == self._fit.n), None)

    @property
    def _gaps(self) -> str:
        return " ".join(gap_sentences(self._measures, _RSTANDARD, "No point"))

    def _fitted(self) -> tuple[Floats, str]:
        return _plotted(self._fit.fitted, self._either("fitted value {yhat}", "projection {yhat}"))[
            :2
        ]

    def _contours(self, across: Axis, up: Axis) -> Guides:
        marks: list[Mark] = [_level(across)]
        labels = []
        h = min(max(across.high, 0.01), 1) * np.sin(np.linspace(0.02, np.pi / 2, 48)) ** 2
        for distance in _CONTOURS if self._fit.rank else ():
            r = residual_plots.cooks_contour(distance, self._fit.rank, h)
            inside = r < 2 * max(up.high, -up.low)
            inside[:-1] |= inside[1:]
            marks += [
                Curve(h[inside], side * r[inside], Colour.WARNING, 1, Dash.DASHED)
                for side in (1, -1)
            ]
            side, edge = max((1, up.high), (-1, -up.low), key=lambda pair: pair[1])
            if (shown := np.flatnonzero(r < 0.85 * edge)).size:
                at = float(h[shown[0]]), side * float(r[shown[0]])
                towards = (1, side) if distance == max(_CONTOURS) else (-1, -side)
                labels.append(Label(f"D = {distance}", at, Colour.WARNING, towards, bold=False))
        return marks, labels


def _plotted(vector: Matrix, name: str, about_zero: bool = False) -> tuple[Floats, str, Scale]:
    scale = Scale(power=scale_for(vector).power) if about_zero else scale_for(vector)
    return floats(vector, scale), scale.title(name), scale


def _level(across: Axis) -> Curve:
    return Curve([across.low, across.high], [0, 0], Colour.MUTED, 1, opacity=0.6)
