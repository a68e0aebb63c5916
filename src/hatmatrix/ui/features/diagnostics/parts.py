"""The parts of the summary, apart from their pane so that listing them loads nothing."""

from enum import Enum


class SummaryPart(Enum):
    """A set of tables about the fit, with its title."""

    SUMMARY = "Summary"
    ANOVA = "Analysis of variance"
    COVARIANCE = "Variance of the coefficients"
    COLLINEARITY = "Correlations and VIFs"
    HYPOTHESIS = "Test a hypothesis"
    PREDICTION = "Predict"
