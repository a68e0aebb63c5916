"""A prediction of log y, √y or the like, brought back to the scale of y."""

import numpy as np

from hatmatrix.exact.rationals import Rational
from hatmatrix.plotdata.fit.original_scale import inverse_of
from hatmatrix.regression import Undefined
from hatmatrix.regression.distributions import to_float
from hatmatrix.regression.inference import Interval
from hatmatrix.regression.prediction import Prediction
from hatmatrix.regression.scales import logarithm_of
from hatmatrix.summary.tabulation import Entry, Section, StatisticsTable, entry
from hatmatrix.summary.text import interval_headings
from hatmatrix.syntax.arithmetic import fraction

_NO_SUCH_VALUE = Undefined("no value of the response gives that")


def original_scale_section(prediction: Prediction, level: float) -> Section:
    """Empty unless the response is a transformation of one column that can be undone."""
    fit = prediction.fit
    response = fit.design.model.response
    if not (inverse := inverse_of(fit.design, response)):
        return []
    name, s2 = inverse.column.name, fit.sigma_squared

    def back(*heights: Rational, saturate: bool = False) -> list[Entry]:
        values = np.sort(inverse.of(np.array(list(map(to_float, heights))), saturate)).tolist()
        return [entry(_NO_SUCH_VALUE if np.isnan(value) else value, 2) for value in values]

    (centre,) = back(prediction.value)
    lines = [f"Back on the scale of {name}, the prediction is {centre.shown}."]
    if isinstance(centre.value, Undefined):
        return [f"No value of {name} gives that prediction, so it cannot be brought back."]
    if isinstance(s2, Undefined):
        return [*lines]
    rows = []
    for title, new in (("Confidence", False), ("Prediction", True)):
        interval = prediction.interval(level, new)
        assert isinstance(interval, Interval)
        rows.append([Entry(title), *back(*interval.ends, saturate=True)])
    reading = (
        "These are the same ends, transformed back. "
        f"The prediction and the confidence interval are for the median of {name}, not its mean."
    )
    if log := logarithm_of(response):
        (mean,) = back(prediction.value + s2 * fraction(log.of_base) / 2)
        reading += f" With normal errors the mean is higher: about {mean.shown}."
    return [*lines, StatisticsTable([name, *interval_headings(level)], rows, pairs=[1]), reading]
