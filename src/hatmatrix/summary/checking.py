"""For building a model: what its coefficients mean, collinearity, and a typed hypothesis."""

from dataclasses import replace

from hatmatrix.exact.roots import root
from hatmatrix.notation import Notation, NumberStyle, counted, listed
from hatmatrix.regression import Fit, Inference, Undefined
from hatmatrix.regression.collinearity import correlations, inflation_factors
from hatmatrix.regression.hypothesis import Hypothesis
from hatmatrix.summary.meanings import coefficient_meanings
from hatmatrix.summary.tabulation import (
    Entry,
    Section,
    StatisticsTable,
    entry,
    figure,
    interval_entries,
    probability,
    square_entry,
)
from hatmatrix.summary.text import dependency_notes, interval_headings, standard_error

_HIGH_INFLATION = 10


def meaning_section(fit: Fit) -> Section:
    pairs = zip(fit.design.columns, coefficient_meanings(fit), strict=True)
    return [f"{column.name}: {meaning}" for column, meaning in pairs]


def collinearity_section(fit: Fit) -> Section:
    has_penalty, fit = bool(fit.ridge), fit.unpenalised
    factors, matrix = inflation_factors(fit), correlations(fit)
    if not factors:
        return ["The model has no predictor, so there is nothing to correlate."]
    rows = [
        [Entry(column.name), *[entry(factor)] * 3]
        if isinstance(factor, Undefined)
        else [
            Entry(column.name),
            entry(factor, 2, fit.X.exact),
            entry(1 - 1 / factor, exact=fit.X.exact),
            entry(root(factor)),
        ]
        for column, factor in factors.items()
    ]
    high = [
        column.name
        for column, factor in factors.items()
        if not isinstance(factor, Undefined) and factor > _HIGH_INFLATION
    ]
    reading = (
        "VIF = 1/(1 − R²), where R² is from fitting that column on the others. Its standard error "
        "is √VIF times what it would be if they were uncorrelated with it."
    )
    notes = [f"Above {_HIGH_INFLATION}, a common warning level: {listed(high)}."] if high else []
    if has_penalty:
        notes.append("These VIFs are for the fit with no penalty.")
    if fit.is_weighted:
        notes.append("The VIFs and the correlations are weighted.")
    if not fit.design.model.intercept:
        notes.append("Where the others cannot make a column of ones, that R² is uncentred.")
    if fit.dependencies:
        notes += [*dependency_notes(fit), "These VIFs are those of the columns that remain."]
    names = [column.name for column in matrix]
    cells = [[Entry(column.name), *map(entry, row)] for column, row in matrix.items()]
    return [
        StatisticsTable(["", "VIF", "R² on the others", "√VIF"], rows),
        reading,
        *notes,
        "Correlations, over the rows that are used:",
        StatisticsTable(["", *names], cells),
    ]


def hypothesis_advice(fit: Fit) -> Section:
    """How to type one, in the model's own terms."""
    names = [column.name for column in fit.design.columns]
    first, last = names[min(1, fit.p - 2)], names[-1]
    examples = [f"{last} = 1", f"{first} = {last}", f"{first} = 0, {last} = 0"]
    return [
        "Type an equation in which each term's name stands for its coefficient. "
        "Several, with commas between them, are tested together. For example:",
        "\n".join(f"    {example}" for example in examples[: 1 if fit.p == 1 else None]),
        f"The terms are {listed(names, len(names))}.",
    ]


def hypothesis_section(
    hypothesis: Hypothesis, level: float, notation: Notation, style: NumberStyle
) -> Section:
    fit, source = hypothesis.fit, hypothesis.source
    style = replace(style, typed_decimals=True)
    texts = [equation.text(fit.design.columns, style) for equation in hypothesis.equations]
    section: Section = [f"Hypothesis: {listed(texts, len(texts))}."]
    if hypothesis.repeated:
        extra = counted(hypothesis.repeated, "more equation")
        section.append(f"That leaves out {extra}, which would add nothing.")
    f, s2 = source.f_statistic, fit.sigma_squared
    if isinstance(f, Undefined):
        section.append(f"F is undefined: {f.reason}.")
    else:
        section.append(
            f"F = {figure(f)} on {source.df} and {fit.df_residual:,} degrees of freedom, "
            f"p-value {probability(source.p_value)}.\n{_verdict(source.p_value, level)}"
        )
    rows = []
    for k, text in enumerate(texts):
        estimate = hypothesis.estimates[k, 0]
        variance = s2 if isinstance(s2, Undefined) else s2 * hypothesis.spread[k, k]
        rows.append(
            [
                Entry(text.rpartition(" = ")[0]),
                entry(estimate, 4, hypothesis.estimates.exact),
                entry(standard_error(variance), 3),
                *interval_entries(Inference(fit).interval(estimate, variance, level)),
            ]
        )
    exact = fit.residuals.exact and hypothesis.d.exact
    models = [
        [Entry(name), Entry(f"{df:,}"), square_entry(square, exact)]
        for name, df, square in (
            ("With the hypothesis", fit.df_residual + source.df, fit.sse + source.sum_of_squares),
            ("Full model", fit.df_residual, fit.sse),
            ("Difference", source.df, source.sum_of_squares),
        )
    ]
    return [
        *section,
        StatisticsTable(["", "Estimate", "Std. Error", *interval_headings(level)], rows, pairs=[3]),
        StatisticsTable(["", "df", notation.sse], models),
    ]


def _verdict(p_value: float | Undefined, level: float) -> str:
    assert isinstance(p_value, float)
    opening = f"At the {100 * (1 - level):.3g}% level, the data"
    if p_value < 1 - level:
        return f"{opening} reject the hypothesis."
    return f"{opening} do not reject the hypothesis. That does not show it to be true."
