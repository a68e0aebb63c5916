"""Which rows and columns of a long matrix are written, and the dots for the rest."""

from collections.abc import Sequence

MOST_SHOWN = 8


def shown(count: int) -> Sequence[int | None]:
    """The indices that are written, with None for the dots."""
    return range(count) if count <= MOST_SHOWN else [0, 1, 2, None, count - 1]


def dots(row: int | None, column: int | None) -> str:
    return "⋯" if row is not None else "⋮" if column is not None else "⋱"
