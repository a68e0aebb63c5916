"""The ways in which people write a number in an answer."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from flint import fmpq

from hatmatrix import limits
from hatmatrix.errors import UserError, quoted
from hatmatrix.practice.typed_numbers import TypedNumber
from hatmatrix.practice.unit_words import without_words
from hatmatrix.syntax import NotANumber, read_number

_SIGNS = str.maketrans("−–—‐‑‒×✕·⋅∙∗÷⁄∕[{]}’ᴇ⏨", "------******///(())'ee")
_LATEX = {r"\times": "*", r"\cdot": "*", r"\approx": "≈", r"\%": "%", r"\,": " ", "{,}": ","}
_LATEX_FRACTION = re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}")
_VULGAR = re.compile(r"[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+")
_RAISED = re.compile(r"[⁺⁻]?[⁰¹²³⁴-⁹]+")
_OVERLINED = re.compile(r"(?:[0-9][\u0304\u0305])+")

_ROUGHLY = re.compile(r"(?:[≈≃≅≐~]=?|about|approx\.?) ?(.+)|(.+?) ?\.\.\.")
_ROUNDED_TO = re.compile(r"(.+?) ?\((?:to )?[0-9]+ ?(?:s\.? ?f|d\.? ?p|sig\.? figs?)\.?\)")
_SCALES = {"%": -2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_NAMED_SCALE = re.compile(rf"(.+?) ?({'|'.join(_SCALES)})")
_EXPONENT = r"(?:\( ?)?(?P<exponent>[+-]? ?[0-9]{1,4})(?: ?\))?"
_POWER_OF_TEN = re.compile(
    rf"(?:(?P<front>.+?) ?(?P<sign>[*x/]) ?)?(?:\( ?)?10 ?(?:\^|\*\*) ?{_EXPONENT}\)?"
)
_E_NOTATION = re.compile(rf"(?P<front>[0-9., ']*[0-9.]) ?(?P<sign>ee?|d) ?{_EXPONENT}")
_MIXED = re.compile(r"([0-9]+)(?: and | |_)([0-9]+) ?/ ?([1-9][0-9]*)")
_RECURRING = re.compile(r"([0-9]*)[.,]([0-9]*)\(([0-9]+)\)")
_TERM = r"-? ?(?:\([^()]*\)|[0-9.,' ]+(?:e[+-]?[0-9]+)?)"
_FRACTION = re.compile(rf"({_TERM}) ?/ ?({_TERM})")
_DECIMAL = re.compile(r"(?=.*[0-9])([0-9]*)(?:[.,]([0-9]*|(?:[0-9]{3} )+[0-9]{1,3}))?")
_GROUPED = re.compile(
    r"([1-9][0-9]{0,2}([,.' _])(?:[0-9]{3}\2)*[0-9]{3}|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3})"
    r"(?:(?!\2)[.,]([0-9]*))?"
)
_IN_ARITHMETIC = re.compile(r"(?<![0-9^])([0-9]*)\.([0-9]+)(?![0-9e])")
_UNDER_A_ROOT = re.compile(r"(?:(?<=√)|(?<=√\()|(?<=sqrt)|(?<=sqrt\())([0-9]{4,})()(?=\)?$)")
"""So long a whole number, as in √2384, is a rounded variance."""

_LABEL = re.compile(r"^[^\W\d_][^:;,]{0,24}(?:: ?| is )")
_FREEDOM = re.compile(
    r",? (?:on |with |\()[0-9]+(?:(?:, ?| and )[0-9]+)? ?(?:d\.?f\.?|degrees of freedom)\)?$"
)
_HAS_ROOT = re.compile(r"√|sqrt|frac|[0-9)] ?\(")
_ROOT_IN_WORDS = re.compile(r"(?<![a-z])(?:(?:square )?root(?: of)?|rt) ?(?=[0-9(])")
_ROOT_BELOW = re.compile(r"/((?:[0-9]+|(?:√|sqrt)[0-9]+)(?:√|sqrt)(?:[0-9]+|\([0-9]+\)))")
"""1/2√3 is written both for (1/2)√3 and for 1/(2√3)."""

_DECIMAL_COMMA = re.compile(r"(?<![0-9])0,[0-9]|[0-9],(?:[0-9]{1,2}|[0-9]{4,})(?![0-9,])")


def readings(text: str, decimal_comma: bool = False) -> list[TypedNumber]:
    """What the text may mean: 1,286 has two readings. Raises NotANumber if it has none.

    A single point groups thousands only for a writer who is known to use the `decimal_comma`.
    """
    if len(text) <= limits.CELL_CHARACTERS:
        result = _result(text)
        if found := _numbers(result, decimal_comma):
            return found
        named = _FREEDOM.sub("", _LABEL.sub("", _plain(result)))
        bare = without_words(named) or ([named] if named != _plain(result) else [])
        if found := [number for each in bare for number in _numbers(each, decimal_comma)]:
            return found
    # The reason quotes the student's own text.
    value = read_number(text)
    return [TypedNumber.exactly(value.number, value.exact)]


def _numbers(text: str, decimal_comma: bool) -> list[TypedNumber]:
    plain = _plain(text)
    if found := list(_read(plain, decimal_comma)):
        return found
    if worked := _arithmetic(plain) or _arithmetic(text):
        below = _ROOT_BELOW.sub(r"/(\1)", plain)
        other = _arithmetic(below) if below != plain else None
        return [worked, other] if other else [worked]
    return []


def _result(text: str) -> str:
    """What a name or some working comes to, as in ‖e‖² = 1 + 4 + 1 = 6 or √6 ≈ 2.449."""
    if "=" in text and not re.search(r"[<>!=≈~]=|=.*(?:[,;] |\bor\b|\band\b).*=", text):
        text = text.rpartition("=")[2]
    before, roughly, after = text.rpartition("≈")
    if before.strip():
        is_exact = "." not in before and _worked_out(_plain(before))
        return before if is_exact else roughly + after
    return text


def _arithmetic(text: str) -> TypedNumber | None:
    """Such as 1 + 2/7 or 2/√3. A decimal in it, as in √2.46, may be a rounding."""
    if (value := _worked_out(text)) is None:
        return None
    spread, digits = fmpq(0), []
    for found in (*_IN_ARITHMETIC.finditer(text), *_UNDER_A_ROOT.finditer(text)):
        part = TypedNumber.of_digits(found[1], found[2])
        moved = f"{text[: found.start()]}({part.value + part.unit / 2}){text[found.end() :]}"
        if part.digits > 1 and (other := _worked_out(moved)):
            spread += abs(other.value - value.value)
            digits.append(part.digits)
    size = abs(value.value)
    if not spread or not size:
        return value
    least = max(fmpq(0), size - spread)
    return replace(value, least=least, beyond=size + spread, unit=spread, digits=min(digits))


def _worked_out(text: str) -> TypedNumber | None:
    with suppress(NotANumber):
        value = read_number(text)
        return TypedNumber.exactly(value.number, value.exact)
    if not _HAS_ROOT.search(text):
        return None
    from hatmatrix.language import Scope, scalars, value_of

    with suppress(UserError):
        if (found := value_of(text, Scope.free())).is_number:
            return TypedNumber.exactly(scalars.approximate(found.entry), bool(found.fractions))
    return None


def shows_decimal_comma(text: str) -> bool:
    """Whether it has a comma that cannot be grouping thousands."""
    return _DECIMAL_COMMA.search(text) is not None


def _plain(text: str) -> str:
    """With one spelling for each sign, and with raised digits and ¼ written on the line."""
    if "\\" in text or "{" in text:
        for command, sign in _LATEX.items():
            text = text.replace(command, sign)
        text = _LATEX_FRACTION.sub(r" \1/\2", text.strip("$ "))
    text = _VULGAR.sub(lambda match: " " + unicodedata.normalize("NFKC", match[0]), text)
    text = _RAISED.sub(r"^\g<0>", text).replace("^^", "^")
    text = _OVERLINED.sub(lambda match: f"({match[0][::2]})", text)
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    text = _ROOT_IN_WORDS.sub("√", " ".join(text.lower().split()))
    return text.removeprefix("=").removesuffix(" units").strip()


def _read(text: str, decimal_comma: bool) -> Iterator[TypedNumber]:
    """Nothing for other arithmetic, such as 1 + 2/7, which is exact."""

    def inner(part: str) -> Iterator[TypedNumber]:
        return _read(part.strip(), decimal_comma)

    if plain := list(_digits(text, decimal_comma)):
        yield from plain
    elif text.startswith(("+", "-")):
        yield from (-number if text[0] == "-" else number for number in inner(text[1:]))
    elif match := _ROUGHLY.fullmatch(text) or _ROUNDED_TO.fullmatch(text):
        yield from (replace(n, bare=False) for n in inner(match[match.lastindex or 1]))
    elif _is_bracketed(text):
        yield from inner(text[1:-1])
    elif match := _NAMED_SCALE.fullmatch(text):
        yield from _scaled(inner(match[1]), _SCALES[match[2]], text)
    elif match := _E_NOTATION.fullmatch(text) or _POWER_OF_TEN.fullmatch(text):
        exponent = int(match["exponent"].replace(" ", ""))
        front = inner(match["front"] or "1")
        yield from _scaled(front, -exponent if match["sign"] == "/" else exponent, text)
    elif match := _MIXED.fullmatch(text):
        whole, top, bottom = map(int, match.groups())
        if top < bottom:
            yield TypedNumber.exactly(whole + fmpq(top, bottom))
        if len(match[2]) == 3 and len(match[1]) <= 3:
            yield TypedNumber.exactly(fmpq(1000 * whole + top, bottom))
    elif match := _RECURRING.fullmatch(text):
        cycle = fmpq(int(match[3]), 10 ** len(match[3]) - 1)
        yield TypedNumber.exactly((int(f"0{match[1]}{match[2]}") + cycle) / 10 ** len(match[2]))
    elif match := _FRACTION.fullmatch(text):
        yield from (a.over(b) for a in inner(match[1]) for b in inner(match[2]) if b.value)


def _digits(text: str, decimal_comma: bool) -> Iterator[TypedNumber]:
    decimal, grouped = _DECIMAL.fullmatch(text), _GROUPED.fullmatch(text)
    if decimal:
        yield TypedNumber.of_digits(decimal[1], decimal[2] and decimal[2].replace(" ", ""))
    if grouped and (decimal_comma or not decimal or "," in text):
        yield TypedNumber.of_digits(re.sub("[^0-9]", "", grouped[1]), grouped[3])


def _scaled(numbers: Iterator[TypedNumber], exponent: int, text: str) -> Iterator[TypedNumber]:
    for number in numbers:
        shifted = number.shifted(fmpq(10) ** exponent)
        size, bound = abs(shifted.value), fmpq(10) ** limits.MAGNITUDE
        if abs(exponent) > 2 * limits.MAGNITUDE or (size and not 1 / bound <= size <= bound):
            raise NotANumber(
                f"{quoted(text)} is not between 1e-{limits.MAGNITUDE} and 1e{limits.MAGNITUDE}."
            )
        yield shifted


def _is_bracketed(text: str) -> bool:
    """Whether the first bracket closes at the very end, unlike that of (1)/(2)."""
    depth = 0
    for place, letter in enumerate(text, 1):
        depth += (letter == "(") - (letter == ")")
        if depth <= 0:
            return place == len(text) > 1
    return False
