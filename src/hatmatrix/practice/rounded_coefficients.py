"""What follows from coefficients that were rounded off the page, as a book rounds its equation."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import product

from flint import fmpq

from hatmatrix.practice.method import Method
from hatmatrix.practice.working import (
    BY_HAND,
    IMPOSSIBLE,
    Rounding,
    Working,
    is_near,
    to_digits,
    to_multiple,
)
from hatmatrix.progress import checkpoint
from hatmatrix.regression import Matrix


def from_rounded_beta(start: Working, method: Method) -> Iterator[Matrix]:
    """ŷ or e."""
    if method.key not in ("fitted", "residuals") or not start.fit.full_rank:
        return
    roundings = _roundings(places=range(1, 7), digits=range(3, 7))
    entries = [[rounding(b) for rounding in roundings] for (b,) in start["beta"].tolist()]
    # The two coefficients of a line are often given to different places.
    choices = product(*entries) if len(entries) == 2 else zip(*entries, strict=True)
    for beta in dict.fromkeys(choices):
        checkpoint()
        yield start.where({"beta": Matrix.of([[b] for b in beta])})[method.key]


def shortcut_squares(start: Working) -> Iterator[Matrix]:
    """SSE as Syy − b₁Sxy, which magnifies the rounding of the slopes, if that moves it little."""
    fit = start.fit
    if "sse" not in start.methods or fit.n > BY_HAND or not (fit.full_rank and fit.centred):
        return
    y, beta, right = start["y"], fit.beta, start["sse"]
    centred = y - fit.ones * fit.mean
    products = start["X"].T @ centred
    roundings = _roundings(places=range(2, 5), digits=range(3, 6))
    for rounded in dict.fromkeys(tuple(r(b) for (b,) in beta.tolist()) for r in roundings):
        checkpoint()
        with suppress(*IMPOSSIBLE):
            value = centred.T @ centred - Matrix.of([list(rounded)]) @ products
            if value.scalar != right.scalar and is_near(value, right):
                yield value


def _roundings(places: range, digits: range) -> list[Rounding]:
    return [
        *(partial(to_multiple, unit=fmpq(1, 10**k)) for k in places),
        *(partial(to_digits, digits=k) for k in digits),
    ]
