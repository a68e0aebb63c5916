"""The sums that a simulation needs of its errors, a block of rows at a time.

Each block has its own stream of random numbers. So an edit to one row needs only that block's
errors drawn again, and the sums of all the others can be kept.
"""

from typing import NamedTuple

import numpy as np

from hatmatrix.exact.doubles import Floats
from hatmatrix.progress import checkpoint
from hatmatrix.simulation.noise import BLOCK, Noise

_CHUNK = 250_000
"""Errors drawn between two checkpoints."""

_MOST_KEPT = 4_000_000
"""Numbers, in all the blocks together."""

_ACCURACY = 1e-10


class ErrorSums(NamedTuple):
    """What is needed of the errors ε of every draw."""

    products: Floats
    """Some weights times ε, with one draw to a row."""

    squares: Floats
    """‖ε‖², for each draw."""

    last: Floats
    """The last draw's ε."""


class _BlockSums(NamedTuple):
    """One block's, for errors with those relative spreads, and with `basis` as the weights."""

    spreads: Floats
    basis: Floats
    """Orthonormal rows, so it serves for any weights that they span."""

    sums: ErrorSums

    def serves(self, weights: Floats, spreads: Floats, allowed: Floats) -> bool:
        missed = np.abs(weights - weights @ self.basis.T @ self.basis)
        return bool((missed <= allowed).all() and np.abs(spreads - self.spreads).max() <= _ACCURACY)


class SumCache:
    """The sums of the last simulation. They change no result, and only save work on the next."""

    def __init__(self) -> None:
        self._setting: object = None
        self._blocks: dict[int, _BlockSums] = {}

    def sums(self, noise: Noise, weights: Floats, draws: int) -> ErrorSums:
        """`weights` has a column for each row of the data."""
        count, n = weights.shape
        if self._setting != (setting := (noise.flaw, noise.seed, draws, n)):
            self._setting, self._blocks = setting, {}
        kept = self._blocks
        allowed = _ACCURACY * np.linalg.norm(weights, axis=1, keepdims=True) / n**0.5
        total = ErrorSums(np.zeros((draws, count)), np.zeros(draws), np.empty(n))
        for block, start in enumerate(range(0, n, BLOCK)):
            checkpoint()
            rows = slice(start, start + BLOCK)
            # An edit may stretch every error alike, which is no reason to draw them again.
            size = noise.spreads[start]
            own, spreads, found = weights[:, rows], noise.spreads[rows] / size, kept.get(block)
            if not (found and found.serves(own, spreads, allowed)):
                found = _summed(noise, block, own, spreads, draws)
                if draws * (count + 1) * (block + 1) <= _MOST_KEPT:
                    kept[block] = found
            total.products[:] += found.sums.products @ (found.basis @ own.T * size)
            total.squares[:] += found.sums.squares * size**2
            total.last[rows] = found.sums.last * size
        return total


def _summed(noise: Noise, block: int, weights: Floats, spreads: Floats, draws: int) -> _BlockSums:
    basis, step = np.linalg.qr(weights.T)[0].T, max(1, _CHUNK // len(spreads))
    products, squares = np.empty((draws, len(basis))), np.empty(draws)
    stream = noise.stream(block)
    starts = range(0, draws, step)
    for done, start in enumerate(starts, block * len(starts)):
        checkpoint(done, noise.blocks * len(starts))
        errors = stream(min(step, draws - start))
        errors *= spreads
        products[start : start + step] = errors @ basis.T
        squares[start : start + step] = np.einsum("ij,ij->i", errors, errors)
    return _BlockSums(spreads, basis, ErrorSums(products, squares, errors[-1].copy()))
