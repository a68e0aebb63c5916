"""What one cell holds: nothing, a number, or text with the reason that it is not a number."""

import re
import unicodedata
from collections.abc import Mapping

from hatmatrix import limits
from hatmatrix.errors import TextError, UserError, quoted
from hatmatrix.lazy import regex
from hatmatrix.syntax.arithmetic import FUNCTIONS, NoValue, Value, calculate, fraction
from hatmatrix.syntax.names import resolve_cell
from hatmatrix.syntax.parser import NUMBER, parse_expression, read_literal
from hatmatrix.syntax.tree import Name, Node

PLAIN_DECIMAL = regex(r"-?[0-9]{1,30}+(?:\.[0-9]{0,30}+)?+")
"""A number that every program reads alike, and that needs no check against the limits."""

MIXED_NUMBER = r"[0-9]{1,9} [0-9]{1,3}/[0-9]{1,3}"

_BLANKS = frozenset(["", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL"])
"""Missing in any column."""

_MISSING = frozenset(
    {blank.lower() for blank in _BLANKS}
    | {sign * count for sign in "-–—.*?" for count in range(1, 9)}
    | {"…", "−", ":", ".a", ".b", "n.a.", "n.a", "#na", "nat", "none", "missing", "#null!", "\\n"}
)
"""Missing among numbers, in any letter case. Among words, “-” or “none” is a category."""

_MIXED = regex(rf"([-−+]?)({MIXED_NUMBER}|[0-9]{{0,9}} ?[¼½¾⅐-⅞])")
_PI = ("pi", "π")
_LITERAL = regex(rf"([+\-−]?{NUMBER})(?:/([1-9][0-9]{{0,30}}))?")
_RAISED = "⁰¹²³⁴-⁹"
_WORD = regex(rf"{NUMBER}|(?i:{'|'.join(FUNCTIONS)}) *\(|([^\W\d{_RAISED}][^\W{_RAISED}]*)")
"""Without its bracket, the name of a function is a word, like exp for the experimental group."""

_BARE_ROOT = regex(r"(?<![^\W\d])sqrt ?(?=[0-9])")
_DATE = regex(
    r"[0-9]{4}([-/.])[0-9]{1,2}\1[0-9]{1,2}|[0-9]{4}-[0-9]{2}|0[1-9]/[12][0-9]{3}"
    r"|[0-9]{1,2}([-/.])[0-9]{1,2}\2(?:[0-9]{2}){1,2}"
)
_DASHED = regex(r"[0-9.]+(?:[-–][0-9.]+)+")
_TELEPHONE = regex(r"(?:\+[0-9]{1,3} )?\(?[0-9]{2,5}\)?(?:[-. ][0-9]{3,4})+[-. ][0-9]{4}")
_FORMATTED = regex(r"[-−+$€£\s]*[0-9][0-9.,'\s]*[%€]?")


class NotANumber(UserError):
    """The reason that a cell's text has no value."""


def is_blank(text: str) -> bool:
    return text.strip() in _BLANKS


def is_missing(text: str) -> bool:
    """Whether a cell is blank, or marks a missing value in a column of numbers."""
    return text.strip()[:20].lower() in _MISSING


def looks_numeric(text: str) -> bool:
    """Whether text that is not a number was meant as one, like 1,5 or 1/0, and so is no label."""
    text = text.strip()[: limits.CELL_CHARACTERS]
    if _is_date_or_range(text) or _TELEPHONE.fullmatch(text) or _unknown_words(text, {}):
        return False
    if _FORMATTED.fullmatch(text):
        return True
    return re.fullmatch(r"[-−+(.\w][-−+*/^().\s\w]*[\w)]", text) is not None


def read_number(text: str, symbols: Mapping[str, Value] | None = None) -> Value:
    """The value of a cell, in which `symbols` may appear. Raises NotANumber."""
    text = text.strip()
    try:
        return _read(text, symbols or {})
    except (TextError, NoValue) as error:
        raise NotANumber(f"{quoted(text)} is not a number. {error}".rstrip()) from None


def read_tree(text: str, symbols: Mapping[str, object]) -> Node:
    """The tree of a cell's arithmetic, with π recognised."""
    return resolve_cell(parse_expression(_as_sum(_BARE_ROOT.sub("√", text))), symbols)


def _as_sum(text: str) -> str:
    """A mixed number, such as 29 2/16 or 1½, with its plus sign. Other text stays as it is."""
    mixed = _MIXED.fullmatch(text)
    if not mixed:
        return text
    spelled = f"{mixed[2][:-1]} {unicodedata.normalize('NFKC', mixed[2][-1])}".replace("⁄", "/")
    *whole, part = (mixed[2] if "/" in mixed[2] else spelled).split()
    top, bottom = map(int, part.split("/"))
    return f"{mixed[1]}({' + '.join([*whole, part])})" if top < bottom else text


def _read(text: str, symbols: Mapping[str, Value]) -> Value:
    if len(text) > limits.CELL_CHARACTERS:
        raise NoValue(f"A number can have at most {limits.CELL_CHARACTERS} characters.")
    if _is_date_or_range(text):
        raise NoValue("It looks like a date or a range. For arithmetic, put spaces between.")
    if literal := _LITERAL.fullmatch(text):
        return Value(fraction(read_literal(literal[1])) / int(literal[2] or 1))
    text = _BARE_ROOT.sub("√", text)
    if _unknown_words(_as_sum(text), symbols):
        raise NoValue("")
    if _FORMATTED.fullmatch(text) and not re.fullmatch(r"[-−+\s]*[0-9.]+", text):
        raise NoValue("Use digits and a decimal point only, as in 1234.5.")
    known: dict[Node, Value] = {Name(name): value for name, value in symbols.items()}
    return calculate(read_tree(text, symbols), known)


def _unknown_words(text: str, symbols: Mapping[str, Value]) -> bool:
    return any(
        word and word not in symbols and word.lower() not in _PI for word in _WORD.findall(text)
    )


def _is_date_or_range(text: str) -> bool:
    """2024-05-17 and 18-25 are labels, although they could be read as subtractions."""
    if _DATE.fullmatch(text):
        return True
    if not _DASHED.fullmatch(text):
        return False
    first, second, *more = re.split("[-–]", text)
    try:
        return bool(more) or float(first) < float(second)
    except ValueError:
        return True
