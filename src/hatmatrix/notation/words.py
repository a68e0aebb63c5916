"""Numbers inside sentences."""

from collections.abc import Iterable, Sequence

from hatmatrix.notation.numerals import Numeral


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[object], most: int = 6) -> str:
    """Such as "2, 4 and 7", or "1, 2, 3 and 20 more"."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def linear_combination(terms: Iterable[tuple[Numeral, str]]) -> str:
    """Such as "9/7 + (15/14) x − z". A term with no name is the constant."""
    text = ""
    for numeral, name in terms:
        if numeral.digits == "0":
            continue
        size = numeral._replace(negative=False).bare
        if name and size == "1":
            size = ""
        elif name and numeral.denominator:
            size = f"({size})"
        sign = (" − " if numeral.negative else " + ") if text else "−" if numeral.negative else ""
        joint = "·" if size and name[:1].isdigit() else " "
        text += sign + f"{size}{joint}{name}".strip()
    return text or "0"
