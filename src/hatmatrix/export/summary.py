"""The summary of a fit, as R's summary, confint, anova, vcov and predict give it."""

import math
from collections.abc import Callable, Sequence

from flint import fmpq

from hatmatrix.export.tabulation import (
    Entry,
    Section,
    Table,
    entry,
    figure,
    interval_entries,
    probability,
    probability_entry,
    square_entry,
)
from hatmatrix.notation import Notation, NumberStyle, counted, decimal, listed
from hatmatrix.regression import Design, Fit, Inference, Undefined
from hatmatrix.regression.anova import Source, decomposition, sequential
from hatmatrix.regression.columns import label_of
from hatmatrix.regression.distributions import long_root
from hatmatrix.regression.prediction import Prediction

__all__ = [
    "anova_section",
    "coefficient_rows",
    "coefficient_section",
    "coefficient_table",
    "covariance_section",
    "figure",
    "left_out_note",
    "notes",
    "prediction_section",
    "probability",
    "residual_quartiles",
    "summary_text",
]


def coefficient_table(inference: Inference, level: float | None = None) -> Table:
    """With a level, the confidence intervals too. Short fractions get a column of their own."""
    fit = inference.fit
    columns = {
        "": [Entry(column.name) for column in fit.design.columns],
        "Estimate": [entry(value, 4, fit.exact) for value in fit.coefficients],
        "Std. Error": [entry(_root(variance), 3) for variance in inference.variances],
        "t value": list(map(entry, inference.t)),
        "Pr(>|t|)": list(map(probability_entry, inference.p_values)),
    }
    if exact := _exact_estimates(fit):
        columns["Exact estimate" if level else "Exactly"] = list(map(Entry, exact))
    header, rows = list(columns), [list(row) for row in zip(*columns.values(), strict=True)]
    if level:
        header += _ends(level)
        for row, interval in zip(rows, inference.confidence_intervals(level), strict=True):
            row += interval_entries(interval)
    return Table(header, rows, pairs=[len(columns)] if level else [])


def coefficient_rows(inference: Inference) -> list[list[str]]:
    """Term, estimate, standard error, t and p."""
    return [row[:5] for row in coefficient_table(inference).texts()[1:]]


def left_out_note(design: Design) -> str:
    rows = [row + 1 for row in design.left_out()]
    if not rows:
        return ""
    return f"Row {rows[0]} is left out." if len(rows) == 1 else f"Rows {listed(rows)} are left out."


def notes(inference: Inference) -> list[str]:
    """What a reader needs in order not to misread the numbers."""
    fit = inference.fit
    lines = _dependency_notes(fit)
    if not fit.df_residual:
        lines.append("s, the standard errors and the tests are undefined: " + _why(inference.sigma))
    elif not fit.sse and fit.rank:
        lines.append("The tests are undefined: " + _why(inference.t[fit.kept[0]]))
    if isinstance(fit.r_squared, Undefined):
        lines.append("R² is undefined: " + _why(fit.r_squared))
    lines += _centring_notes(fit)
    if not fit.exact:
        lines.append("Some values cannot be fractions, so they were rounded to about 40 digits.")
    return lines


def summary_text(fit: Fit) -> str:
    """What `hatmatrix fit` prints."""
    inference = Inference(fit)
    uncentred = "" if fit.centred else " (uncentred)"
    lines = [
        f"Formula: {fit.design.model}",
        f"{counted(fit.n, 'row')}, rank {fit.rank}. {left_out_note(fit.design)}".rstrip(),
        *["", "Residuals:", *_quartile_table("", residual_quartiles(fit)).lines()],
        *["", "Coefficients:", *coefficient_table(inference).lines(), ""],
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


def coefficient_section(
    inference: Inference,
    level: float,
    notation: Notation,
    style: NumberStyle,
    residual_order: Sequence[int] | None = None,
) -> Section:
    """summary(lm) and confint. `residual_order` is as for `residual_quartiles`."""
    fit = inference.fit

    def stated(name: str, value: fmpq | Undefined) -> str:
        return _stated(name, value, style, fit.exact)

    r_squared = stated("R²" if fit.centred else "R² (uncentred)", fit.r_squared)
    lines = [
        f"{stated(notation.sse, fit.sse)} on {counted(fit.df_residual, 'degree')} of freedom",
        f"{stated('s²', fit.sigma_squared)},  {_rounded('s', inference.sigma)}",
        f"{r_squared},  {stated('adjusted R²', inference.adjusted_r_squared)}",
    ]
    f, p = inference.f_statistic, inference.f_p_value
    if isinstance(f, Undefined):
        # Without an error to compare with, the notes give the reason for all the tests at once.
        lines.append(f"F is undefined: {f.reason}." if fit.sse else "F is undefined")
    else:
        lines.append(
            f"{_rounded('F', f)} on {fit.df_model} and {fit.df_residual:,} df,  "
            f"p-value {probability(p)}"
        )
    return [
        coefficient_table(inference, level),
        "\n".join(lines),
        *filter(None, [left_out_note(fit.design), *notes(inference)]),
        _quartile_table("Residuals", residual_quartiles(fit, residual_order)),
    ]


def anova_section(fit: Fit, notation: Notation) -> Section:
    """The sums of squares, with each one's degrees of freedom as the dimension of its subspace."""
    model, error, total = decomposition(fit)

    def row(name: str, source: Source, shown: int = 4) -> list[Entry]:
        entries = [
            square_entry(value, fit.exact)
            for value in (source.sum_of_squares, source.mean_square, source.f_statistic)
        ]
        if shown == 4:
            entries.append(probability_entry(source.p_value))
        blanks = [Entry("")] * (4 - shown)
        return [Entry(name), Entry(str(source.df)), *entries[:shown], *blanks]

    header = ["df", "Sum Sq", "Mean Sq", "F value", "Pr(>F)"]
    rows = [row("Model", model), row("Residuals", error, 2), row("Total", total, 1)]
    about, less, apart = (
        (" − {ybar}1", " − 1", ", perpendicular to 1") if fit.centred else ("", "", "")
    )
    dimensions = (
        "Degrees of freedom are dimensions:\n"
        f"{{SSM}} = ‖{{yhat}}{about}‖², in col({{X}}){apart}: rank{less} = {model.df}.\n"
        f"{{SSE}} = ‖{{e}}‖², perpendicular to col({{X}}): {{n}} − rank = {error.df:,}.\n"
        f"{{SST}} = ‖{{y}}{about}‖², in the two together: {{n}}{less} = {total.df:,}."
    )
    section: Section = [Table(["", *header], rows), notation.say(dimensions)]
    if isinstance(model.f_statistic, Undefined):
        section.append(f"F is undefined: {model.f_statistic.reason}.")
    section += _centring_notes(fit)
    if len(fit.design.model.terms) > 1 and (terms := sequential(fit)):
        rows = [row(":".join(map(label_of, term)), source) for term, source in terms.items()]
        section += ["What each term adds to those above it:", Table(["", *header], rows)]
    return section


def covariance_section(inference: Inference, notation: Notation, style: NumberStyle) -> Section:
    fit, covariance = inference.fit, inference.covariance
    formula = notation.say("Var({betahat}) = σ²({X}{T}{X})⁻¹, estimated by s²({X}{T}{X})⁻¹")
    if isinstance(covariance, Undefined):
        return [f"{formula}.", f"s² is undefined: {covariance.reason}."]
    names = [fit.design.columns[j].name for j in fit.kept]
    rows = [
        [Entry(name), *(Entry(style.text(value, fit.exact), value, fit.exact) for value in row)]
        for name, row in zip(names, covariance.entries(fit.kept, fit.kept), strict=True)
    ]
    return [
        f"{formula},\nwhere {_stated('s²', fit.sigma_squared, style, fit.exact)}:",
        Table(["", *names], rows),
        "The square roots of the diagonal are the standard errors.",
        *_dependency_notes(fit),
    ]


def prediction_section(
    prediction: Prediction, level: float, notation: Notation, style: NumberStyle
) -> Section:
    fit, say, row = prediction.fit, notation.say, prediction.row
    numbers = ", ".join(style.text(value, row.exact) for value in row.tolist()[0])
    place = say("{column}₀{T} = ({numbers})", numbers=numbers)
    if broken := prediction.broken:
        return [
            say(
                "{yhat}₀ is undefined: it is not estimable here. In every row of the data "
                "{relation}, and {column}₀ breaks that, so coefficients that fit equally well "
                "give different predictions.",
                relation=broken.text(style),
            ),
            place,
        ]
    value = _stated(
        say("{yhat}₀ = {column}₀{T}{betahat}"), prediction.value, style, prediction.exact
    )
    if isinstance(fit.sigma_squared, Undefined):
        return [value, f"The intervals are undefined: {fit.sigma_squared.reason}.", place]
    rows = [
        [
            Entry(name),
            *interval_entries(prediction.interval(level, new)),
            entry(_root(prediction.variance(new)), 3),
        ]
        for name, new in (("Confidence", False), ("Prediction", True))
    ]
    leverage = say("{h}₀ = {column}₀{T}({X}{T}{X})⁻¹{column}₀")
    return [
        value,
        Table(["", *_ends(level), "Std. Error"], rows, pairs=[1]),
        say(
            "The confidence interval, {yhat}₀ ± t·s√{h}₀, is for the mean of {y} at {column}₀. "
            "The prediction interval, {yhat}₀ ± t·s√(1 + {h}₀), is for one new {y}."
        ),
        f"{place}\n{_stated(leverage, prediction.leverage, style, row.exact and fit.X.exact)}",
    ]


def residual_quartiles(fit: Fit, order: Sequence[int] | None = None) -> list[fmpq]:
    """The minimum, the three quartiles and the maximum, interpolated as R does.

    Given the positions in the order of their residuals, only the few that matter are worked out.
    """
    ranked = (lambda k: fit.residuals[order[k], 0]) if order else _ranked_residuals(fit)
    places = (divmod(k * (fit.n - 1), 4) for k in range(5))
    quartiles = (((4 - r) * ranked(i) + r * ranked(i + bool(r))) / 4 for i, r in places)
    return [value if value**2 > fit.noise else fmpq(0) for value in quartiles]


def _ranked_residuals(fit: Fit) -> Callable[[int], fmpq]:
    runs = list(fit.residuals.runs())
    common = math.lcm(*(denominator for _, denominator in runs))
    ordered: list[int] = []
    for run, denominator in runs:
        ordered += run if denominator == common else map((common // denominator).__mul__, run)
    ordered.sort()
    return lambda k: fmpq(ordered[k], common)


def _dependency_notes(fit: Fit) -> list[str]:
    style = NumberStyle(typed_decimals=fit.design.has_decimals)
    return [
        f"{dependency.text(style)}, so {dependency.column.label} gets no coefficient."
        for dependency in fit.dependencies
    ]


def _centring_notes(fit: Fit) -> list[str]:
    if not fit.centred:
        return ["R² and F are uncentred: no combination of the columns is a column of ones."]
    if fit.design.model.intercept:
        return []
    return [
        "R² and F are centred, because the columns can make a column of ones. "
        "R prints the uncentred ones for this formula."
    ]


def _quartile_table(name: str, quartiles: Sequence[fmpq]) -> Table:
    return Table(["", "Min", "1Q", "Median", "3Q", "Max"], [[Entry(name), *map(entry, quartiles)]])


def _ends(level: float) -> list[str]:
    return [f"{side} {100 * level:g}%" for side in ("Lower", "Upper")]


def _root(variance: fmpq | Undefined) -> fmpq | Undefined:
    return variance if isinstance(variance, Undefined) else long_root(variance)


def _stated(name: str, value: fmpq | Undefined, style: NumberStyle, exact: bool) -> str:
    """Such as "s² = 69/28 ≈ 2.464"."""
    if isinstance(value, Undefined):
        return f"{name} is undefined"
    numeral = style.numeral(value, exact)
    written = f"{name} {numeral.equated}"
    return _rounded(written, value) if numeral.denominator else written


def _rounded(name: str, value: fmpq | float | Undefined) -> str:
    if isinstance(value, Undefined):
        return f"{name} is undefined"
    return f"{name} {decimal(value, 3).equated}"


def _exact_estimates(fit: Fit) -> list[str]:
    """The coefficients as fractions, if they are short and add something to the decimals."""
    numerals = [NumberStyle().numeral(fit.beta[j, 0], fit.exact) for j in range(fit.p)]
    if any(n.rounded for n in numerals) or not any(n.denominator for n in numerals):
        return []
    return [numeral.ascii if j in fit.kept else "" for j, numeral in enumerate(numerals)]


def _why(value: object) -> str:
    assert isinstance(value, Undefined)
    return f"{value.reason}."
