"""Names for columns, from headings that may be missing or repeated."""

import unicodedata
from collections.abc import Sequence
from itertools import count

from hatmatrix.errors import UserError, quoted
from hatmatrix.notation import listed


def default_names(width: int, response: int | None = None) -> list[str]:
    """The response is the last column, unless its place is given."""
    names = ["x"] if width == 2 else [f"x{j}" for j in range(1, width)]
    names.insert(len(names) if response is None else response, "y")
    return names


def r_names(width: int) -> list[str]:
    """What R calls the columns of a file with no header."""
    return [f"V{j + 1}" for j in range(width)]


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


def place_named(wanted: str, names: Sequence[str]) -> int:
    """A column by its name in any letter case, or by its place: 2, or V2 as in R."""
    places = {f"{prefix}{j + 1}": j for j in range(len(names)) for prefix in ("", "v")}
    places |= {name.casefold(): j for j, name in enumerate(names)}
    place = names.index(wanted) if wanted in names else places.get(wanted.strip().casefold())
    if place is None:
        known = listed(list(map(quoted, names)))
        raise UserError(f"There is no column named {quoted(wanted)}, only {known}.")
    return place
