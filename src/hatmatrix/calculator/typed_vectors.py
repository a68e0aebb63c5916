"""A line such as `u = [1; -2; 1]`, whose numbers can be changed by dragging its arrow."""

import re
from collections.abc import Mapping
from itertools import count

_NUMBER = r"[-−]?[0-9]+(?:\.[0-9]+|/[0-9]+)?"
_LINE = re.compile(
    rf"(?P<name>\w+)\s*:?=\s*[\[(]\s*(?P<entries>{_NUMBER}(?:[\s,;]+{_NUMBER}){{1,2}})\s*[\])]"
    r"(?:['′ᵀ]|\^T)?\s*(?:#.*)?"
)


def typed_name(line: str) -> str | None:
    """The vector's name, if the line does nothing but give it two or three plain numbers."""
    found = _LINE.fullmatch(line)
    return found["name"] if found else None


def with_entries(line: str, texts: Mapping[int, str]) -> str:
    """The line as it was typed, but for the entries at those places."""
    if not (found := _LINE.fullmatch(line)):
        return line
    (start, end), places = found.span("entries"), count()
    entries = re.sub(_NUMBER, lambda old: texts.get(next(places), old[0]), line[start:end])
    return line[:start] + entries + line[end:]
