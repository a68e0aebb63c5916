"""The summary of a fit, in the order that R's summary(lm) prints it."""

import math
from collections.abc import Sequence

from flint import fmpq

from hatmatrix.notation import NumberStyle, counted, decimal, listed
from hatmatrix.regression import Design, Fit, Inference, Undefined

_SMALLEST_P = 1e-300


def figure(value: fmpq | float | Undefined, places: int = 0) -> str:
    """A statistic as it stands in a table, where everything is understood to be rounded."""
    return "undefined" if isinstance(value, Undefined) else decimal(value, places).ascii


def probability(value: float | Undefined) -> str:
    return f"< {_SMALLEST_P}" if isinstance(value, float) and value < _SMALLEST_P else figure(value)


def coefficient_rows(inference: Inference) -> list[list[str]]:
    """Term, estimate, standard error, t and p."""
    fit = inference.fit
    return [
        [column.name, figure(estimate, 4), figure(error, 3), figure(t), probability(p)]
        for column, estimate, error, t, p in zip(
            fit.design.columns,
            fit.coefficients,
            inference.std_errors,
            inference.t,
            inference.p_values,
            strict=True,
        )
    ]


def left_out_note(design: Design) -> str:
    rows = [row + 1 for row in design.left_out()]
    if not rows:
        return ""
    return f"Row {rows[0]} is left out." if len(rows) == 1 else f"Rows {listed(rows)} are left out."


def notes(inference: Inference) -> list[str]:
    """What a reader needs in order not to misread the numbers."""
    fit = inference.fit
    style = NumberStyle(typed_decimals=fit.design.has_decimals)
    lines = [
        f"{dependency.text(style)}, so {dependency.column.label} gets no coefficient."
        for dependency in fit.dependencies
    ]
    if not fit.df_residual:
        lines.append("s, the standard errors and the tests are undefined: " + _why(inference.sigma))
    elif not fit.sse and fit.rank:
        lines.append("The tests are undefined: " + _why(inference.t[fit.kept[0]]))
    if isinstance(fit.r_squared, Undefined):
        lines.append("R² is undefined: " + _why(fit.r_squared))
    if not fit.centred:
        lines.append("R² and F are uncentred: no combination of the columns is a column of ones.")
    elif not fit.design.model.intercept:
        lines.append(
            "R² and F are centred, because the columns can make a column of ones. "
            "R prints the uncentred ones for this formula."
        )
    if not fit.exact:
        lines.append("Some values cannot be fractions, so they were rounded to about 40 digits.")
    return lines


def summary_text(fit: Fit) -> str:
    inference = Inference(fit)
    header = ["", "Estimate", "Std. Error", "t value", "Pr(>|t|)"]
    rows = [header, *coefficient_rows(inference)]
    if exact := _exact_estimates(fit):
        rows = [[*row, fraction] for row, fraction in zip(rows, ["Exactly", *exact], strict=True)]
    uncentred = "" if fit.centred else " (uncentred)"
    lines = [
        f"Formula: {fit.design.model}",
        f"{counted(fit.n, 'row')}, rank {fit.rank}. {left_out_note(fit.design)}".rstrip(),
        *["", "Residuals:", *_residual_lines(fit)],
        *["", "Coefficients:", *_aligned(rows), ""],
        f"Residual standard error: {figure(inference.sigma)} "
        f"on {counted(fit.df_residual, 'degree')} of freedom",
        f"Residual sum of squares: {figure(fit.sse, 4)}",
        f"Multiple R-squared{uncentred}: {figure(fit.r_squared)}, "
        f"Adjusted R-squared: {figure(inference.adjusted_r_squared)}",
    ]
    if fit.df_model:
        lines.append(
            f"F-statistic: {figure(inference.f_statistic)} on {fit.df_model} and "
            f"{fit.df_residual} DF, p-value: {probability(inference.f_p_value)}"
        )
    remarks = notes(inference)
    return "\n".join([*lines, "", *remarks] if remarks else lines)


def residual_quartiles(fit: Fit) -> list[fmpq]:
    """The minimum, the three quartiles and the maximum, interpolated as R does."""
    runs = list(fit.residuals.runs())
    common = math.lcm(*(denominator for _, denominator in runs))
    ordered: list[int] = []
    for run, denominator in runs:
        ordered += run if denominator == common else map((common // denominator).__mul__, run)
    ordered.sort()
    places = (divmod(k * (fit.n - 1), 4) for k in range(5))
    return [fmpq((4 - r) * ordered[i] + r * ordered[i + bool(r)], 4 * common) for i, r in places]


def _residual_lines(fit: Fit) -> list[str]:
    quartiles = [figure(value) for value in residual_quartiles(fit)]
    return _aligned([["", "Min", "1Q", "Median", "3Q", "Max"], ["", *quartiles]])


def _exact_estimates(fit: Fit) -> list[str]:
    """The coefficients as fractions, if they are short and add something to the decimals."""
    numerals = [NumberStyle().numeral(fit.beta[j, 0], fit.exact) for j in range(fit.p)]
    if any(n.rounded for n in numerals) or not any(n.denominator for n in numerals):
        return []
    return [numeral.ascii if j in fit.kept else "" for j, numeral in enumerate(numerals)]


def _why(value: object) -> str:
    assert isinstance(value, Undefined)
    return f"{value.reason}."


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    ]
