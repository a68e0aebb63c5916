"""Names for columns, from headings that may be missing or repeated."""

import unicodedata
from collections.abc import Sequence
from itertools import count


def default_names(width: int) -> list[str]:
    """The last column is the response."""
    return ["x", "y"] if width == 2 else [*(f"x{j}" for j in range(1, width)), "y"]


def distinct_names(headings: Sequence[str]) -> list[str]:
    """As in R, a second x becomes x.1. A column with no heading is named by its place."""
    tidy = [unicodedata.normalize("NFC", " ".join(heading.split())) for heading in headings]
    taken = set(tidy)
    names: list[str] = []
    for j, heading in enumerate(tidy):
        name = heading or f"x{j + 1}"
        if name in names or (not heading and name in taken):
            name = next(f"{name}.{k}" for k in count(1) if f"{name}.{k}" not in taken)
        taken.add(name)
        names.append(name)
    return names
