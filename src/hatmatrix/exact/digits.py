"""How many digits exact numbers take when they are written as decimals."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from flint import fmpz


class Digits(NamedTuple):
    """Of a decimal without trailing zeros: 0.0250 has 2 significant digits and 3 places."""

    significant: int
    places: int


def count_digits(numerators: Sequence[int], denominator: int) -> Counter[Digits]:
    """Whole numbers are not counted, and nothing is where some fraction has no last digit."""
    places = denominator.bit_length()
    widen, rest = divmod(10**places, denominator)
    if rest or denominator == 1:
        return Counter()
    texts = (str(fmpz(abs(top) * widen)) for top in numerators if top % denominator)
    lengths = Counter((len(text), len(text.rstrip("0"))) for text in texts)
    return Counter(
        {Digits(kept, places - whole + kept): count for (whole, kept), count in lengths.items()}
    )
