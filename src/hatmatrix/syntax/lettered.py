"""Telling a column of algebra, such as c, a+c, 3*a+c, from categories, such as a, b or A+, B-."""

from collections.abc import Collection

from hatmatrix.lazy import regex
from hatmatrix.syntax.arithmetic import FUNCTIONS
from hatmatrix.syntax.tree import SUPERSCRIPTS

_ALPHABETIC = rf"[^\W\d_{SUPERSCRIPTS}₀-₉]"
LETTER = regex(
    rf"(?<!{_ALPHABETIC})(?<![0-9._])({_ALPHABETIC})_?([0-9₀-₉]*+)(?!{_ALPHABETIC}|[(_])"
)
"""One letter, and the digits that number it: a, y1, x₂."""

_CALL = regex(rf"(?:{'|'.join(FUNCTIONS)}) *\(")
_OPERAND = rf"(?:[0-9.]++|{_ALPHABETIC}(?!{_ALPHABETIC})|pi|\)|[₀-₉{SUPERSCRIPTS}])"
_SHAPE = regex(rf"(?:[-−+*×·/^(√_⁻ ]*+{_OPERAND})++")
_CERTAIN = regex(r"[0-9] *[*×·] *[^\W\d]|[^\W\d] *(?:[*×·^]+|\^-) *[0-9]|√")
_LIKELY = regex(rf"[\w)] *[+*×·^] *[\w(]|^[-−]|[{SUPERSCRIPTS}]")
_POSSIBLE = regex(r"\w *[-−] *\w|[0-9] */|/ *[0-9]")


def is_algebra(words: Collection[str]) -> bool:
    """Whether a column's different words are all arithmetic in single letters, and meant so.

    A, B and A+B are treatments, and a-1 and b-2 are codes. So without a product or a power of a
    number it takes small letters, and for a dash or a stroke one that also stands alone.
    """
    if not all(_SHAPE.fullmatch(_CALL.sub("(", word)) for word in words):
        return False
    lettered = [word for word in words if LETTER.search(word)]
    if any(_CERTAIN.search(word) or _CALL.search(word) for word in lettered):
        return True
    return any(
        _LIKELY.search(word)
        or (_POSSIBLE.search(word) and any(m[0] in words for m in LETTER.finditer(word)))
        for word in lettered
        if word.islower()
    )


def letters_in(text: str) -> list[str]:
    """Those that could be symbols, each once."""
    return list(dict.fromkeys(match[0] for match in LETTER.finditer(text) if match[0] != "π"))
