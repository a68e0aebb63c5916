"""Sentences about the rows for which a measure has no value."""

from hatmatrix.notation import listed
from hatmatrix.plotdata.influence_arrays import Measure, Measures, Positions
from hatmatrix.regression.fit import Fit

INFINITE = "without it the fit would be perfect"

_ROWS_NAMED = 4


def named_rows(fit: Fit, positions: Positions) -> str:
    """Such as "row 6", "rows 2 and 5" or "31 rows", by their numbers in the table."""
    if len(positions) > _ROWS_NAMED:
        return f"{len(positions):,} rows"
    numbers = [fit.frame.table_row(int(position)) + 1 for position in positions]
    return f"{'rows' if len(numbers) > 1 else 'row'} {listed(numbers)}"


def about_rows(state: str, fit: Fit, positions: Positions, reason: str) -> str:
    """Such as "Undefined for row 6: its leverage is 1"."""
    if len(positions) == fit.n:
        return f"{state} for every row: {reason}."
    each = "each of " if len(positions) > 1 else ""
    return f"{state} for {each}{named_rows(fit, positions)}: {reason}."


def gap_sentences(measures: Measures, measure: Measure, state: str = "Undefined") -> list[str]:
    gaps = measures.gaps(measure).items()
    return [about_rows(state, measures.fit, positions, gap.reason) for gap, positions in gaps]
