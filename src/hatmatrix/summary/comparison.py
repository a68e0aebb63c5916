"""Several fits side by side, as a table and some sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from flint import fmpq

from hatmatrix.exact.rationals import Rational, nearly
from hatmatrix.notation import Notation, NumberStyle, counted, listed, plain_text
from hatmatrix.notation.alike import shared_style, trimmed
from hatmatrix.plotdata.influence_arrays import Measures
from hatmatrix.regression import Fit, Inference, Undefined, criteria
from hatmatrix.regression.comparison import Mismatch, Nesting, mismatch
from hatmatrix.summary.tabulation import Entry, Statistic, entry, figure, probability
from hatmatrix.summary.text import standard_error
from hatmatrix.syntax.arithmetic import fraction

_CLOSE = 1e-9


class RowKind(IntEnum):
    """The parts of the table, from the top."""

    MODEL = 0
    SQUARES = 1
    MEASURE = 2
    COEFFICIENT = 3
    ERROR = 4


class _Measure(NamedTuple):
    title: str
    meaning: str
    best: int = 0
    """1 if more is better, −1 if less is, and 0 if a larger model always wins."""


@dataclass(frozen=True)
class ComparisonRow:
    """One quantity, with an entry for each fit."""

    kind: RowKind
    title: str
    entries: Sequence[Entry]
    meaning: str = ""
    best: frozenset[int] = frozenset()
    """The fits that do best by it, among those that can be compared with the last."""


@dataclass(frozen=True)
class Comparison:
    """The table of the pinned fits and the present one, and what cannot be compared in it."""

    headings: Sequence[str] = ()
    rows: Sequence[ComparisonRow] = ()
    warnings: Sequence[str] = ()
    apart: frozenset[int] = frozenset()
    """The fits whose measures cannot be compared with those of the last."""


_MEASURES = (
    _Measure("s", "The residual standard error. Smaller is better.", -1),
    _Measure("RMSE (÷ n)", "The root of the mean squared residual: it divides by n."),
    _Measure("Adjusted R²", "R², less a charge for each column. Larger is better.", 1),
    _Measure("AIC", "As R's AIC() gives it. Smaller is better.", -1),
    _Measure("BIC", "As R's BIC() gives it. Smaller is better.", -1),
    _Measure("PRESS", "The sum of squared leave-one-out residuals. Smaller is better.", -1),
)
_MISMATCHES = {
    Mismatch.ROWS: "other rows",
    Mismatch.RESPONSE: "another response, or other values of it",
    Mismatch.WEIGHTS: "other weights",
}


def measures_of(fit: Fit) -> list[Entry]:
    """Those that judge a model. A pinned fit's are worked out only once."""
    inference = Inference(fit)
    return [
        entry(standard_error(fit.sigma_squared)),
        entry(criteria.rmse(fit)),
        entry(inference.adjusted_r_squared, exact=fit.residuals.exact),
        entry(criteria.aic(fit), 2),
        entry(criteria.bic(fit), 2),
        entry(Measures(fit).press, 2),
    ]


def side_by_side(
    fits: tuple[Fit, ...],
    measures: tuple[list[Entry], ...],
    notation: Notation,
    style: NumberStyle,
) -> Comparison:
    """The last fit is the present one, and each of the others is judged against it."""
    faults = [mismatch(fit, fits[-1]) for fit in fits]
    rows = [*_model_rows(fits), *_estimate_rows(fits, notation, style)]
    rivals = [k for k, fault in enumerate(faults) if not fault]
    for measure, entries in zip(_MEASURES, zip(*measures, strict=True), strict=True):
        best = _best({k: entries[k].value for k in rivals}, measure.best)
        rows.append(ComparisonRow(RowKind.MEASURE, measure.title, entries, measure.meaning, best))
    rows.sort(key=lambda row: min(row.kind, RowKind.COEFFICIENT))
    warnings = []
    for fault, words in _MISMATCHES.items():
        if numbers := [k + 1 for k, found in enumerate(faults) if found is fault]:
            one = len(numbers) == 1
            warnings.append(
                f"{'Fit' if one else 'Fits'} {listed(numbers)} {'has' if one else 'have'} {words}, "
                f"so {'its' if one else 'their'} s, R², AIC, BIC and PRESS cannot be compared "
                "with the present ones."
            )
    headings = [*(f"Fit {k}" for k in range(1, len(fits))), "Now"]
    return Comparison(headings, rows, warnings, frozenset(range(len(fits))).difference(rivals))


def f_test_sentence(number: int, nesting: Nesting | Undefined) -> str:
    """Between the pinned fit with that number and the present one."""
    pair = f"Fit {number} and the present fit:"
    if isinstance(nesting, Undefined):
        return f"{pair} there is no F test, because {nesting.reason}."
    f, df = nesting.f_statistic, nesting.larger.df_residual
    opening = f"{pair} the larger model adds {counted(nesting.df, 'dimension')}."
    if isinstance(f, Undefined):
        return f"{opening} F is undefined, because {f.reason}."
    test = f"F = {figure(f)} on {nesting.df} and {df} degrees of freedom"
    return f"{opening} {test}, p-value {probability(nesting.p_value)}."


def _best(values: dict[int, Statistic | None], way: int) -> frozenset[int]:
    """Nobody, where all are level."""
    scores = {k: _score(v) * way for k, v in values.items() if isinstance(v, Rational | float)}
    top = max(scores.values(), default=fmpq(0))
    best = frozenset(k for k, score in scores.items() if top - score <= abs(top) * _score(_CLOSE))
    return best if len(best) < len(scores) else frozenset()


def _score(value: Rational | float) -> fmpq:
    return fraction(value) if isinstance(value, float) else nearly(value)


def _model_rows(fits: Sequence[Fit]) -> Iterator[ComparisonRow]:
    texts = {
        "Model": [str(fit.design.model) for fit in fits],
        "Weights": [fit.design.weights.name if fit.design.weights else "" for fit in fits],
        "Ridge λ": [plain_text(fit.ridge) if fit.ridge else "" for fit in fits],
        "Rows": [f"{fit.n:,}" for fit in fits],
    }
    for title, row in texts.items():
        if any(row):
            yield ComparisonRow(RowKind.MODEL, title, list(map(Entry, row)))


def _estimate_rows(
    fits: Sequence[Fit], notation: Notation, style: NumberStyle
) -> Iterator[ComparisonRow]:
    """The coefficients and sums of squares, all in one style, and the standard errors."""
    coefficients = [dict(_coefficients(fit)) for fit in fits]
    squares = [dict(_squares(fit, notation)) for fit in fits]
    entries = [pair[0] for column in coefficients for pair in column.values()]
    entries += [each for column in squares for each in column.values()]
    style = shared_style(
        ((e.value, e.exact) for e in entries if isinstance(e.value, Rational)), style
    )

    def written(entry: Entry) -> Entry:
        if isinstance(entry.value, Rational):
            return entry._replace(text=trimmed(entry.value, entry.exact, style).ascii)
        return entry._replace(text="undefined") if entry.value else entry

    blank = Entry("")
    for name in dict.fromkeys(name for column in coefficients for name in column):
        estimates, errors = zip(*(c.get(name, (blank, blank)) for c in coefficients), strict=True)
        yield ComparisonRow(RowKind.COEFFICIENT, name, list(map(written, estimates)))
        yield ComparisonRow(RowKind.ERROR, "  std. error", errors, f"The standard error of {name}")
    for title in sorted({title for column in squares for title in column}):
        yield ComparisonRow(
            RowKind.SQUARES, title[1], [written(c.get(title, blank)) for c in squares]
        )


def _coefficients(fit: Fit) -> Iterator[tuple[str, tuple[Entry, Entry]]]:
    errors = map(standard_error, Inference(fit).variances)
    for column, value, error in zip(fit.design.columns, fit.coefficients, errors, strict=True):
        text = "" if isinstance(error, Undefined) else f"({figure(error)})"
        yield column.name, (Entry("", value, fit.exact), Entry(text, error))


def _squares(fit: Fit, notation: Notation) -> Iterator[tuple[tuple[int, str], Entry]]:
    """Each under its place in the table and its title."""
    exact = fit.residuals.exact
    title = notation.say("{SSE} = {e}{T}W{e}" if fit.is_weighted else "{SSE} = {e}{T}{e}")
    yield (0, title), Entry("", fit.sse, exact)
    yield (1, "R²" if fit.centred else "Uncentred R²"), Entry("", fit.r_squared, exact)
