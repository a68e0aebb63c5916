"""The parts of the summary, apart from their pane so that listing them loads nothing."""

from enum import Enum


class SummaryPart(Enum):
    """What one of R's summary, anova, vcov and predict gives, with its title."""

    SUMMARY = "Summary"
    ANOVA = "Analysis of variance"
    COVARIANCE = "Variance of the coefficients"
    PREDICTION = "Predict"
