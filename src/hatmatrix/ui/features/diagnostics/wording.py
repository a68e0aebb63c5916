"""Words that the summary, the table and the plots share."""

from flint import fmpq

from hatmatrix.notation import decimal, exact_text, listed
from hatmatrix.plotdata.influence_arrays import Measure, Measures, Positions
from hatmatrix.regression import Fit, Undefined
from hatmatrix.summary.tabulation import Statistic

INFINITE = "without it the fit would be perfect"

_ROWS_NAMED = 4


def whole_value(value: Statistic, exact: bool) -> str:
    """What lies behind a rounded number, for a tooltip."""
    if isinstance(value, Undefined):
        return f"Undefined: {value.reason}."
    digits = decimal(value, digits=15).ascii
    if isinstance(value, fmpq) and exact:
        return exact_text(value) if value.q == 1 else f"{digits}\nExactly {exact_text(value)}"
    return digits


def named_rows(fit: Fit, positions: Positions) -> str:
    """Such as "row 6", "rows 2 and 5" or "31 rows", by their numbers in the table."""
    if len(positions) > _ROWS_NAMED:
        return f"{len(positions):,} rows"
    numbers = [fit.frame.table_row(int(position)) + 1 for position in positions]
    return f"row{'s' * (len(numbers) > 1)} {listed(numbers)}"


def about_rows(state: str, fit: Fit, positions: Positions, reason: str) -> str:
    """Such as "Undefined for row 6: its leverage is 1"."""
    if len(positions) == fit.n:
        return f"{state} for every row: {reason}."
    return f"{state} for {'each of ' * (len(positions) > 1)}{named_rows(fit, positions)}: {reason}."


def gap_sentences(measures: Measures, measure: Measure, state: str = "Undefined") -> list[str]:
    gaps = measures.gaps(measure).items()
    return [about_rows(state, measures.fit, positions, gap.reason) for gap, positions in gaps]
