"""Where to sample a curve so that it is drawn smoothly, and never across a pole or a jump."""

import math
from collections.abc import Callable, Iterable
from itertools import pairwise

from flint import arb, fmpq

from hatmatrix.exact.matrix import Matrix
from hatmatrix.progress import paced

_FIRST_STRETCHES = 30
_HALVINGS = 13
_MOST_SAMPLES = 2500
_TOLERANCE = 0.005
"""How far a column of X may stray from a straight segment, as a share of its usual range."""


def traced(
    row: Callable[[float], Matrix | None], low: float, high: float
) -> list[tuple[float, Matrix | None]]:
    """Places in order with their rows of X, and None wherever the curve is broken.

    A stretch is halved until it is straight. A continuous curve soon is, so a stretch that is
    still bent when far narrower than a pixel holds a break. This looks at X and not at ŷ, so it
    finds a pole however small its coefficient is.
    """
    # Uneven places cannot keep step with a periodic column.
    shares = [(k + 0.3 * math.sin(k * k)) / _FIRST_STRETCHES for k in range(_FIRST_STRETCHES)]
    xs = [*(low + (high - low) * share for share in shares), high]
    rows = {x: row(x) for x in paced(xs)}
    tamed = _taming(rows.values())
    seen = {x: tamed(found) for x, found in rows.items()}
    stretches = [(a, b, math.inf) for a, b in pairwise(xs)]
    for _ in range(_HALVINGS):
        halves, bent = [], []
        for a, b, before in paced(stretches):
            middle = (a + b) / 2
            rows[middle] = row(middle)
            seen[middle] = tamed(rows[middle])
            bend = _bend(seen[a], seen[middle], seen[b])
            # Just after a sharp bend, a midpoint may lie on the segment by chance.
            if bend > _TOLERANCE or before > 8 * _TOLERANCE:
                halves += [(a, middle, bend), (middle, b, bend)]
            if bend > _TOLERANCE:
                bent.append(middle)
        stretches = halves
        if len(rows) + len(stretches) > _MOST_SAMPLES:
            break
    else:
        rows |= dict.fromkeys(bent)
    return sorted(rows.items(), key=lambda sample: sample[0])


def _taming(rows: Iterable[Matrix | None]) -> Callable[[Matrix | None], list[float]]:
    """Measures each column by its usual range, and far outside that by its logarithm."""
    ranges = []
    for values in map(sorted, zip(*(row.core.entries() for row in rows if row), strict=True)):
        low, high = values[len(values) // 10], values[-1 - len(values) // 10]
        ranges.append(((low + high) / 2, high - low or values[-1] - values[0] or fmpq(1)))

    def tamed(row: Matrix | None) -> list[float]:
        pairs = zip(row.core.entries() if row else [], ranges, strict=False)
        return [float(arb((value - middle) / span).asinh()) for value, (middle, span) in pairs]

    return tamed


def _bend(start: list[float], middle: list[float], end: list[float]) -> float:
    """Infinite where the curve begins or ends."""
    if not (start and middle and end):
        return math.inf if start or middle or end else 0
    return max(abs(m - (a + b) / 2) for a, m, b in zip(start, middle, end, strict=True))
