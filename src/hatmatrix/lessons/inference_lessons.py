"""The lessons on inference and on building a model. None is loaded until it is opened."""

from collections.abc import Sequence
from dataclasses import replace

from hatmatrix.lessons.deferred import deferred
from hatmatrix.lessons.step import Step, TypedHypothesis
from hatmatrix.regression import Fit


def _testing(typed: TypedHypothesis, fit: Fit) -> Sequence[Step]:
    from hatmatrix.lessons.linear_hypothesis import steps

    return steps(fit, typed)


INFERENCE_LESSONS = (
    deferred("gauss-markov", "The Gauss–Markov theorem", "gauss_markov"),
    deferred("likelihood", "Maximum likelihood", "likelihood"),
    deferred("distributions", "Why χ², t and F", "distributions"),
    deferred("intervals", "Intervals by hand", "intervals"),
    replace(deferred("hypothesis", "A linear hypothesis", "linear_hypothesis"), testing=_testing),
    deferred("units", "Units and correlation", "units"),
    deferred("collinearity", "Collinearity and the VIF", "collinearity"),
    deferred("omitted", "Omitted-variable bias", "omitted"),
    deferred("anova", "ANOVA as regression", "anova"),
)
