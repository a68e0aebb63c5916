"""What R's summary, confint, anova, vcov and predict give, as tables and paragraphs."""

from collections.abc import Sequence

from hatmatrix.exact.rationals import Rational
from hatmatrix.notation import Notation, NumberStyle, counted, decimal
from hatmatrix.notation.alike import alike, grouped, shared_style, trimmed
from hatmatrix.progress import paced
from hatmatrix.regression import Fit, Inference, Undefined, undefined
from hatmatrix.regression.anova import VariationSource, decomposition, sequential
from hatmatrix.regression.columns import label_of
from hatmatrix.regression.distributions import t_quantile
from hatmatrix.regression.prediction import Prediction
from hatmatrix.regression.quartiles import residual_quartiles
from hatmatrix.summary.back_transform import original_scale_section
from hatmatrix.summary.tabulation import (
    Entry,
    Section,
    StatisticsTable,
    entry,
    interval_entries,
    probability,
    probability_entry,
    square_entry,
)
from hatmatrix.summary.text import (
    centring_notes,
    coefficient_table,
    criteria_line,
    dependency_notes,
    interval_headings,
    left_out_note,
    method_lines,
    notes,
    quartile_table,
    residuals_title,
    ridge_lines,
    standard_error,
)

_NO_ANOVA = (
    "The analysis of variance is undefined: with ridge, {e} is not perpendicular to {yhat}, "
    "so the sums of squares do not add up."
)


def coefficient_section(
    inference: Inference,
    level: float,
    notation: Notation,
    style: NumberStyle,
    residual_order: Sequence[int] | None = None,
) -> Section:
    """summary(lm) and confint. `residual_order` is as for `residual_quartiles`."""
    fit = inference.fit

    def stated(name: str, value: Rational | Undefined) -> str:
        return _stated(name, value, style, fit.residuals.exact)

    r_squared = stated("R²" if fit.centred else "R² (uncentred)", fit.r_squared)
    lines = [
        f"{stated(notation.sse, fit.sse)} on {counted(fit.df_residual, 'degree')} of freedom",
        f"{stated('s²', fit.sigma_squared)},  {_rounded('s', inference.sigma)}",
        f"{r_squared},  {stated('adjusted R²', inference.adjusted_r_squared)}",
    ]
    f, p = inference.f_statistic, inference.f_p_value
    if fit.ridge:
        lines = [stated(notation.sse, fit.sse), r_squared, *ridge_lines(fit)]
    elif isinstance(f, Undefined):
        # Without an error to compare with, the notes give the reason for all the tests at once.
        lines.append(f"F is undefined: {f.reason}." if fit.sse else "F is undefined")
    else:
        lines.append(
            f"{_rounded('F', f)} on {fit.df_model} and {fit.df_residual:,} df,  "
            f"p-value {probability(p)}"
        )
    return [
        coefficient_table(inference, level),
        "\n".join([*method_lines(fit), *lines, criteria_line(fit)]),
        *filter(None, [left_out_note(fit.design), *notes(inference)]),
        quartile_table(residuals_title(fit), residual_quartiles(fit, residual_order)),
    ]


def anova_section(fit: Fit, notation: Notation) -> Section:
    """The sums of squares, with each one's degrees of freedom as the dimension of its subspace."""
    if fit.ridge:
        return [notation.say(_NO_ANOVA)]
    model, error, total = decomposition(fit)

    def row(name: str, source: VariationSource, shown: int = 4) -> list[Entry]:
        entries = [square_entry(source.sum_of_squares, fit.residuals.exact)]
        if shown > 1:
            entries.append(square_entry(source.mean_square, fit.residuals.exact))
        if shown == 4:
            entries.append(square_entry(source.f_statistic, fit.residuals.exact))
            entries.append(probability_entry(source.p_value))
        blanks = [Entry("")] * (4 - shown)
        return [Entry(name), Entry(str(source.df)), *entries, *blanks]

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
    section: Section = [StatisticsTable(["", *header], rows), notation.say(dimensions)]
    if isinstance(model.f_statistic, Undefined):
        section.append(f"F is undefined: {model.f_statistic.reason}.")
    if fit.is_weighted:
        section.append("Lengths, means and right angles are those of the weights: ‖v‖² = Σ wᵢvᵢ².")
    section += centring_notes(fit)
    if len(fit.design.model.terms) > 1 and (terms := sequential(fit)):
        rows = [row(":".join(map(label_of, term)), source) for term, source in terms.items()]
        section += ["What each term adds to those above it:", StatisticsTable(["", *header], rows)]
    return section


def covariance_section(inference: Inference, notation: Notation, style: NumberStyle) -> Section:
    fit, covariance = inference.fit, inference.covariance
    gram = _gram(fit, notation)
    formula = notation.say("Var({betahat}) = σ²({gram})⁻¹, estimated by s²({gram})⁻¹", gram=gram)
    if fit.ridge:
        return [f"The standard errors are undefined: {undefined.RIDGE.reason}."]
    if isinstance(covariance, Undefined):
        return [f"{formula}.", f"s² is undefined: {covariance.reason}."]
    names = [fit.design.columns[j].name for j in fit.kept]
    table = [covariance.entries([j], fit.kept)[0] for j in paced(fit.kept)]
    shared = shared_style(((value, fit.exact) for row in table for value in row), style)
    rows = [
        [
            Entry(name),
            *(Entry(str(trimmed(value, fit.exact, shared)), value, fit.exact) for value in row),
        ]
        for name, row in zip(paced(names), table, strict=True)
    ]
    return [
        f"{formula},\nwhere {_stated('s²', fit.sigma_squared, style, fit.residuals.exact)}:",
        StatisticsTable(["", *names], rows),
        "The square roots of the diagonal are the standard errors.",
        *dependency_notes(fit),
    ]


def prediction_section(
    prediction: Prediction, level: float, notation: Notation, style: NumberStyle
) -> Section:
    fit, say, row = prediction.fit, notation.say, prediction.row
    numerals = alike(row.tolist()[0], row.exact, style)
    sign = "≈" if any(numeral.rounded for numeral in numerals) else "="
    place = say("{column}₀{T}") + f" {sign} ({', '.join(numeral.bare for numeral in numerals)})"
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
    offset = f" + {fit.design.offset.label}" if fit.design.offset else ""
    formula = say("{yhat}₀ = {column}₀{T}{betahat}") + offset
    value = _stated(formula, prediction.value, style, prediction.exact)
    back = original_scale_section(prediction, level)
    if isinstance(fit.sigma_squared, Undefined):
        return [value, f"The intervals are undefined: {fit.sigma_squared.reason}.", *back, place]
    rows = [
        [
            Entry(name),
            *interval_entries(prediction.interval(level, new)),
            entry(standard_error(prediction.variance(new)), 3),
        ]
        for name, new in (("Confidence", False), ("Prediction", True))
    ]
    leverage = say("{h}₀ = {column}₀{T}({gram})⁻¹{column}₀", gram=_gram(fit, notation))
    return [
        value,
        StatisticsTable(["", *interval_headings(level), "Std. Error"], rows, pairs=[1]),
        say(
            "The confidence interval, {yhat}₀ ± t·s√{h}₀, is for the mean of {y} at {column}₀. "
            "The prediction interval, {yhat}₀ ± t·s√(1 + {h}₀), is for one new {y}"
            + (" of weight 1." if fit.is_weighted else ".")
        ),
        f"Here {_rounded('t', t_quantile(level, fit.df_residual))}, on "
        f"{counted(fit.df_residual, 'degree')} of freedom, "
        f"and {_rounded('s', Inference(fit).sigma)}.",
        *back,
        f"{place}\n{_stated(leverage, prediction.leverage, style, row.exact and fit.X.exact)}",
    ]


def _gram(fit: Fit, notation: Notation) -> str:
    return notation.say("{X}{T}W{X}" if fit.is_weighted else "{X}{T}{X}")


def _stated(name: str, value: Rational | Undefined, style: NumberStyle, exact: bool) -> str:
    """Such as "s² = 69/28 ≈ 2.464"."""
    if isinstance(value, Undefined):
        return f"{name} is undefined"
    numeral = trimmed(value, exact, style)
    written = f"{name} {grouped(numeral.equated)}"
    return _rounded(written, value) if numeral.denominator else written


def _rounded(name: str, value: Rational | float | Undefined) -> str:
    if isinstance(value, Undefined):
        return f"{name} is undefined"
    return f"{name} {grouped(decimal(value, 3).equated)}"
