"""A column that is far longer or shorter than y is drawn as a multiple of itself."""

from flint import fmpq

from hatmatrix.exact.rationals import Rational
from hatmatrix.notation import Notation, decimal
from hatmatrix.plotdata.floats import power_of_ten
from hatmatrix.plotdata.wording import lettered
from hatmatrix.regression.coding import Column


def tidy_multiple(ratio: Rational, has_axes: bool) -> fmpq:
    """`ratio` is its squared length over y's. Among real axes it stays itself for much longer."""
    least, most = (fmpq(1, 900), 900) if has_axes else (fmpq(1, 50), 2)
    if not ratio or least < ratio < most:
        return fmpq(1)
    decade = fmpq(10) ** (-(power_of_ten(ratio) // 2) - 2)
    candidates = (decade * k for k in (500, 200, 100, 50, 20, 10, 5, 2, 1))
    return next(m for m in candidates if m * m * ratio < fmpq(1, 2))


def column_name(
    column: Column, multiple: fmpq, centred: bool, rows: int, notation: Notation
) -> str:
    """A multiple of the ones spells out its entries, since "5 × 1" would read as a size."""
    name = lettered(column.label, notation)
    name = f"centred {name}" if centred else name
    if multiple == 1:
        return name
    if not column.parts:
        name = ", ".join(["1"] * rows) if rows <= 3 else "1, …, 1"
    is_one_word = column.typed and not centred
    return f"{decimal(multiple).bare}·{name if is_one_word else f'({name})'}"
