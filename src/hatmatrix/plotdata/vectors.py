"""Vectors that the user has named, to be drawn beside the data's own."""

from typing import NamedTuple


class NamedVector(NamedTuple):
    """A column vector and its label."""

    name: str
    entries: tuple[float, ...]
    line: int | None = None
    """The calculator's line that holds its entries as plain numbers, if there is one."""
