"""The words around a number in an answer: its unit, and which way a change goes."""

import re

_WORD = r"(?:°[a-z]?|[^\W\d_]+)\.?(?:\^-?[1-4])?"
_AFTER = re.compile(
    rf"(?P<number>.*[0-9).%]) ?(?P<open>\()?(?P<words>/?{_WORD}(?:[ /*-]{_WORD}){{0,6}})(?(open)\))"
)
_POWER_OF_A_UNIT = re.compile(r"(?<=[^\W\d_])\^-?[1-4]")
_CURRENCY = re.compile(r"^([-+]?) ?[$£€¥₹] ?| ?[$£€¥₹]$")
_FALLS = r"(?:decreas|declin|reduc)(?:e|es|ed|tion)|falls?|drops?|(?:goes )?down"
_RISES = r"increas(?:e|es|ed)|rises?|grows?|(?:goes )?up"
_CHANGE = re.compile(rf"(?:it |an? )?(?:(?P<falls>{_FALLS})|{_RISES})(?: by| of)? (?P<size>.+)")
_LESS = frozenset({"less", "lower", "fewer", "decrease", "fall", "drop", "down"})
_SCALES = frozenset({"thousand", "million", "billion", "trillion"})
_ONE_LETTER = frozenset("gmshl")
_ARITHMETIC = re.compile(
    r"pi|π|sqrt|root|squared|cubed|factorial|ln|log|exp|inf|or|and|not|to|over|plus|minus|negative"
    r"|half|halves|thirds?|quarters?|(?:four|fif|six|seven|eigh|nin|ten|hundred|thousand)ths?"
    r"|dozen|sigma|beta|lambda|[a-z]?(?:bar|hat)|s[xy]{2}|[sm]s[ert]o?"
)
"""Words that would change the number before them, and so are never passed over as a unit."""


def without_words(text: str) -> list[str]:
    """The numbers that plain, lower-case text such as "3.57 hours" or "falls by $4" may give.

    "4 thousand dollars" gives two, since the data may be in thousands.
    """
    if change := _CHANGE.fullmatch(text):
        sizes = without_words(change["size"]) or [change["size"]]
        return list(map(_negated, sizes)) if change["falls"] else sizes
    bare = _CURRENCY.sub(r"\1", text)
    found = _AFTER.fullmatch(bare)
    # The 2 of cm^2 is no part of the number.
    while found and _POWER_OF_A_UNIT.search(found["number"]):
        end = found["number"].rindex("^")
        found = _AFTER.fullmatch(bare[:end])
    if not found:
        return [bare] if bare != text else []
    first, *rest = words = re.findall(r"°[a-z]?|[^\W\d_]+", found["words"])
    if _ARITHMETIC.fullmatch(first) or (len(first) == 1 and first not in {*_ONE_LETTER, "°"}):
        return []
    if {"or", "not", "plus", "minus", "negative"} & {*rest}:
        return []
    numbers = [found["number"]]
    if first in ("percent", "pct") or words[:2] == ["per", "cent"]:
        numbers = [found["number"] + "%"]
    elif first in _SCALES:
        numbers.append(f"{found['number']} {first}")
    elif first == "hundred":
        numbers.append(f"{found['number']}e2")
    return list(map(_negated, numbers)) if _LESS & {*words} else numbers


def _negated(size: str) -> str:
    """A fall of −4 is taken to mean a fall of 4."""
    return f"-({size.removeprefix('-')})"
