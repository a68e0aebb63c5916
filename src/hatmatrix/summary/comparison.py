"""Two fits side by side, as a table and a sentence."""

from collections.abc import Iterator

from hatmatrix.exact.rationals import Rational
from hatmatrix.notation import Notation, NumberStyle, counted, plain_text
from hatmatrix.notation.alike import shared_style, trimmed
from hatmatrix.regression import Fit, Undefined
from hatmatrix.regression.comparison import Nesting
from hatmatrix.summary.tabulation import Entry, figure, probability

_Key = tuple[int, str]
"""A row's section, and its name."""


def side_by_side(
    fits: tuple[Fit | None, ...], notation: Notation, style: NumberStyle
) -> list[list[Entry]]:
    """A row's name, then an entry for each fit. All the numbers have one style."""
    columns = [dict(_entries(fit, notation)) if fit else {} for fit in fits]
    entries = (entry for column in columns for entry in column.values())
    numbers = ((e.value, e.exact) for e in entries if isinstance(e.value, Rational))
    style = shared_style(numbers, style)

    def written(entry: Entry) -> Entry:
        if isinstance(entry.value, Rational):
            return entry._replace(text=str(trimmed(entry.value, entry.exact, style)))
        return entry._replace(text="undefined") if entry.value else entry

    keys = dict.fromkeys(key for column in columns for key in column)
    return [
        [Entry(key[1]), *(written(column.get(key, Entry(""))) for column in columns)]
        for key in sorted(keys, key=lambda key: key[0])
    ]


def f_test_sentence(nesting: Nesting | Undefined) -> str:
    if isinstance(nesting, Undefined):
        return f"There is no F test, because {nesting.reason}."
    f, df = nesting.f_statistic, nesting.larger.df_residual
    opening = f"The larger model adds {counted(nesting.df, 'dimension')}."
    if isinstance(f, Undefined):
        return f"{opening} F is undefined, because {f.reason}."
    test = f"F = {figure(f)} on {nesting.df} and {df} degrees of freedom"
    return f"{opening} {test}, p-value {probability(nesting.p_value)}."


def _entries(fit: Fit, notation: Notation) -> Iterator[tuple[_Key, Entry]]:
    yield (0, "Model"), Entry(str(fit.design.model))
    if fit.design.weights:
        yield (0, "Weights"), Entry(fit.design.weights.name)
    if fit.ridge:
        yield (0, "Ridge λ"), Entry(plain_text(fit.ridge))
    yield (0, "Rows"), Entry(f"{fit.n:,}")
    for column, coefficient in zip(fit.design.columns, fit.coefficients, strict=True):
        yield (1, column.name), Entry("", coefficient, fit.exact)
    exact = fit.residuals.exact
    yield (
        (2, notation.say("{SSE} = {e}{T}W{e}" if fit.is_weighted else "{SSE} = {e}{T}{e}")),
        Entry("", fit.sse, exact),
    )
    yield (2, "R²" if fit.centred else "Uncentred R²"), Entry("", fit.r_squared, exact)
