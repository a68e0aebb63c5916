"""The summary of a fit as R prints it, and the notes that go with the numbers."""

from collections.abc import Sequence

from hatmatrix.exact.rationals import Rational
from hatmatrix.exact.roots import long_root
from hatmatrix.notation import NumberStyle, counted, listed, plain_text
from hatmatrix.progress import paced
from hatmatrix.regression import Design, Fit, Inference, Undefined, criteria
from hatmatrix.regression.left_out import Cause, LeftOut
from hatmatrix.regression.quartiles import residual_quartiles
from hatmatrix.regression.ridge import leave_one_out_error
from hatmatrix.summary.tabulation import (
    Entry,
    StatisticsTable,
    entry,
    figure,
    interval_entries,
    probability,
    probability_entry,
)


def coefficient_table(inference: Inference, level: float | None = None) -> StatisticsTable:
    """With a level, the confidence intervals too. Short fractions get a column of their own."""
    fit = inference.fit
    columns = {
        "": [Entry(column.name) for column in fit.design.columns],
        "Estimate": [entry(value, 4, fit.exact) for value in fit.coefficients],
        "Std. Error": [entry(standard_error(variance), 3) for variance in inference.variances],
        "t value": list(map(entry, inference.t)),
        "Pr(>|t|)": list(map(probability_entry, inference.p_values)),
    }
    if fit.ridge:
        columns, level = dict(list(columns.items())[:2]), None
    if exact := _exact_estimates(fit):
        columns["Exact estimate" if level else "Exactly"] = list(map(Entry, exact))
    header, rows = list(columns), [list(row) for row in zip(*columns.values(), strict=True)]
    if level:
        header += interval_headings(level)
        for row, interval in zip(rows, inference.confidence_intervals(level), strict=True):
            row += interval_entries(interval)
    return StatisticsTable(header, rows, is_whole=True)


def left_out_note(design: Design) -> str:
    rows = [row + 1 for row in design.left_out()]
    if not rows:
        return ""
    named = f"Row {rows[0]} is" if len(rows) == 1 else f"Rows {listed(rows)} are"
    is_zero = design.weights and all(
        design.why_left_out(row - 1) == LeftOut(Cause.ZERO_WEIGHT) for row in paced(rows)
    )
    return f"{named} left out, with weight 0." if is_zero else f"{named} left out."


def notes(inference: Inference) -> list[str]:
    """What a reader needs in order not to misread the numbers."""
    fit = inference.fit
    lines = dependency_notes(fit)
    if fit.ridge:
        lines.append("s, the tests and the intervals are undefined: " + _why(inference.sigma))
    elif not fit.df_residual:
        lines.append("s, the standard errors and the tests are undefined: " + _why(inference.sigma))
    elif not fit.sse and fit.rank:
        lines.append("The tests are undefined: " + _why(inference.t[fit.kept[0]]))
    if isinstance(fit.r_squared, Undefined):
        lines.append("R² is undefined: " + _why(fit.r_squared))
    lines += centring_notes(fit)
    if any(dependency.slack for dependency in fit.dependencies):
        lines.append("≈ means to within the rounding of the digits that were saved.")
    if not fit.residuals.exact:
        lines.append("Some values cannot be fractions, so they were rounded to about 40 digits.")
    return lines


def summary_text(fit: Fit) -> str:
    """What `hatmatrix fit` prints."""
    inference = Inference(fit)
    degrees = counted(fit.df_residual, "degree")
    error = f"Residual standard error: {figure(inference.sigma)} on {degrees} of freedom"
    kind = "Weighted residual" if fit.is_weighted else "Residual"
    uncentred = "" if fit.centred else " (uncentred)"
    lines = [
        f"Formula: {fit.design.model}",
        *method_lines(fit),
        f"{counted(fit.n, 'row')}, rank {fit.rank}. {left_out_note(fit.design)}".rstrip(),
        *["", f"{residuals_title(fit)}:", *quartile_table("", residual_quartiles(fit)).lines()],
        *["", "Coefficients:", *coefficient_table(inference).lines(), ""],
        *(ridge_lines(fit) if fit.ridge else [error]),
        f"{kind} sum of squares: {figure(fit.sse, 4)}",
        f"Multiple R-squared{uncentred}: {figure(fit.r_squared)}, "
        f"Adjusted R-squared: {figure(inference.adjusted_r_squared)}",
    ]
    if fit.df_model and not fit.ridge:
        lines.append(
            f"F-statistic: {figure(inference.f_statistic)} on {fit.df_model} and "
            f"{fit.df_residual} DF, p-value: {probability(inference.f_p_value)}"
        )
    lines.append(criteria_line(fit))
    remarks = notes(inference)
    return "\n".join([*lines, "", *remarks] if remarks else lines)


def method_lines(fit: Fit) -> list[str]:
    """How the fit differs from ordinary least squares."""
    weights = fit.design.weights
    lines = [f"Weights: {weights.name}"] if weights else []
    return [*lines, f"Ridge: λ = {plain_text(fit.ridge)}"] if fit.ridge else lines


def ridge_lines(fit: Fit) -> list[str]:
    return [
        f"Effective degrees of freedom: {figure(fit.space.effective_df)}",
        f"Leave-one-out mean squared error: {figure(leave_one_out_error(fit))}",
    ]


def residuals_title(fit: Fit) -> str:
    return "Weighted residuals" if fit.is_weighted else "Residuals"


def criteria_line(fit: Fit) -> str:
    rmse = f"RMSE (divided by n = {fit.n:,}): {figure(criteria.rmse(fit))}"
    return (
        rmse
        if fit.ridge
        else f"{rmse}, AIC: {figure(criteria.aic(fit), 2)}, BIC: {figure(criteria.bic(fit), 2)}"
    )


def dependency_notes(fit: Fit) -> list[str]:
    style = NumberStyle(typed_decimals=fit.design.has_decimals)
    if fit.ridge:
        relations = (dependency.text(style, r_names=True) for dependency in fit.dependencies)
        return [
            f"{relation}, yet the penalty makes every coefficient unique." for relation in relations
        ]
    return [
        f"{dependency.text(style, r_names=True)}, so {dependency.column.name} gets no coefficient."
        for dependency in fit.dependencies
    ]


def centring_notes(fit: Fit) -> list[str]:
    if not fit.centred and fit.ridge:
        return ["R² is uncentred, since there is no intercept."]
    if not fit.centred:
        return ["R² and F are uncentred: no combination of the columns is a column of ones."]
    if fit.design.model.intercept:
        return []
    return [
        "R² and F are centred, because the columns can make a column of ones. "
        "R prints the uncentred ones for this formula."
    ]


def quartile_table(name: str, quartiles: Sequence[Rational]) -> StatisticsTable:
    return StatisticsTable(
        ["", "Min", "1Q", "Median", "3Q", "Max"], [[Entry(name), *map(entry, quartiles)]]
    )


def interval_headings(level: float) -> list[str]:
    return [f"{side} {100 * level:g}%" for side in ("Lower", "Upper")]


def standard_error(variance: Rational | Undefined) -> Rational | Undefined:
    return variance if isinstance(variance, Undefined) else long_root(variance)


def _exact_estimates(fit: Fit) -> list[str]:
    """The coefficients as fractions, if they are short and add something to the decimals."""
    numerals = [NumberStyle().numeral(fit.beta[j, 0], fit.exact) for j in range(fit.p)]
    if any(n.rounded for n in numerals) or not any(n.denominator for n in numerals):
        return []
    return [
        numeral.ascii if j in fit.space.span.chosen else "" for j, numeral in enumerate(numerals)
    ]


def _why(value: object) -> str:
    assert isinstance(value, Undefined)
    return f"{value.reason}."
