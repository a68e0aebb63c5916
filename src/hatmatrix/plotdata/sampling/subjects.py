"""The pictures that a simulation has, and which of them apply."""

from enum import Enum

from hatmatrix.errors import UserError
from hatmatrix.plotdata.sampling.chart import Chart, Focus
from hatmatrix.plotdata.sampling.cloud import EstimateCloud
from hatmatrix.plotdata.sampling.histograms import (
    CoefficientHistogram,
    THistogram,
    VarianceHistogram,
)
from hatmatrix.plotdata.sampling.intervals import Intervals
from hatmatrix.plotdata.sampling.lines import Lines
from hatmatrix.simulation.drawing import Simulation


class Subject(Enum):
    """What is pictured. The value is a template for its title."""

    LINES = "Fitted lines"
    CLOUD = "Cloud of {betahat}"
    COEFFICIENT = "One coefficient"
    VARIANCE = "Histogram of s²"
    T = "Histogram of t"
    INTERVALS = "Intervals"


_CHARTS: dict[Subject, type[Chart]] = {
    Subject.LINES: Lines,
    Subject.CLOUD: EstimateCloud,
    Subject.COEFFICIENT: CoefficientHistogram,
    Subject.VARIANCE: VarianceHistogram,
    Subject.T: THistogram,
    Subject.INTERVALS: Intervals,
}


def chart_of(subject: Subject, simulation: Simulation, focus: Focus) -> Chart:
    """Raises UserError where there is no such picture."""
    if subject is Subject.CLOUD and simulation.solver.rank < 2:
        raise UserError("A cloud needs two coefficients. Choose “One coefficient” above.")
    if subject in (Subject.VARIANCE, Subject.T, Subject.INTERVALS) and not simulation.solver.df:
        raise UserError(
            "With as many coefficients as rows, every draw is fitted perfectly. "
            "So there is no s², no t and no interval. Add a row."
        )
    return _CHARTS[subject](simulation, focus)
