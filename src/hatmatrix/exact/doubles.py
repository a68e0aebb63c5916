"""Exact columns as doubles, with a bound on the error, however much cancels on the way."""

import sys
from contextlib import suppress

import numpy as np
from flint import arb, arb_mat, ctx, fmpq_mat
from numpy.typing import NDArray

from hatmatrix.exact.cores import LongMatrix
from hatmatrix.exact.frame import Frame
from hatmatrix.exact.matrix import Matrix
from hatmatrix.progress import checkpoint, paced

Floats = NDArray[np.float64]

_FIRST_BITS = 192
_MARGIN_BITS = 80
_FEW = 100
_BATCH = 60_000
"""Products of balls between two checkpoints."""


def doubles(matrix: Matrix, tolerance: float) -> Floats:
    """The columns of Z·C, one to a row, each entry within `tolerance` before its last rounding."""
    frame, core = matrix.left, matrix.stored
    assert frame and not matrix.right and tolerance > 0
    if isinstance(core, LongMatrix):
        result = _from_balls(frame, core.ball, core.bits, tolerance)
        if result is not None:
            return result
    else:
        with suppress(OverflowError, FloatingPointError), np.errstate(all="raise"):
            rough = _floats(core).T
            if _error_bound(frame, rough, 0) < tolerance / 2:
                return _summed(frame, rough, frame.slabs[0].first * core)
    bits = _FIRST_BITS
    while True:
        with ctx.workprec(bits):
            weights = arb_mat(matrix.core)
        if (result := _from_balls(frame, weights, bits, tolerance)) is not None:
            return result
        bits *= 2


def _from_balls(frame: Frame, weights: arb_mat, bits: int, tolerance: float) -> Floats | None:
    """In floating point if its error bound allows, or else in balls if they are narrow enough."""
    with ctx.workprec(bits):
        first = arb_mat(frame.slabs[0].first) * weights
    if _total_radius(first) > tolerance / 2:
        return None
    with suppress(OverflowError, FloatingPointError), np.errstate(all="raise"):
        rough = _floats(weights).T
        error = _error_bound(frame, rough, float(_total_radius(weights)))
        if error < tolerance / 2:
            return _summed(frame, rough, first)
        # Usually the terms are no larger than their ranges, and then fewer bits are enough.
        enough = _MARGIN_BITS + int(np.log2(error) - np.log2(tolerance))
        if enough < bits and (found := _enclosed(frame, weights, enough, tolerance)) is not None:
            return found
    return _enclosed(frame, weights, bits, tolerance)


def _error_bound(frame: Frame, rough: Floats, radius: float) -> float:
    """Of `_summed`, for weights that were within `radius` of the truth before their rounding."""
    # A weight that is too small for a double may still meet a column that is huge.
    doubt = np.abs(rough) * (frame.width * sys.float_info.epsilon) + (radius + 1e-300)
    with np.errstate(under="ignore"):
        return float((doubt @ frame.reach).max())


def _summed(frame: Frame, rough: Floats, first: arb_mat | fmpq_mat) -> Floats:
    """`first` is the first row of the result, to which the others' offsets are added."""
    result: Floats = rough @ frame.offsets
    result += _floats(first).T
    return result


def _enclosed(frame: Frame, weights: arb_mat, bits: int, tolerance: float) -> Floats | None:
    step = max(1, _BATCH // (len(frame.slabs[0].rows) * frame.width))
    lines = weights.transpose().tolist()
    batches = [arb_mat(lines[k : k + step]).transpose() for k in range(0, len(lines), step)]
    blocks = []
    for slab in paced(frame.slabs):
        parts = []
        for batch in batches:
            checkpoint()
            with ctx.workprec(bits):
                balls = slab.enclose(batch)
            if _total_radius(balls) > tolerance:
                return None
            parts.append(_floats(balls))
        blocks.append(np.concatenate(parts))
    return np.concatenate(blocks, axis=1)


def _floats(table: arb_mat | fmpq_mat) -> Floats:
    return np.array(list(map(float, table.entries()))).reshape(table.nrows(), table.ncols())


def _total_radius(balls: arb_mat) -> arb:
    rows, columns = balls.nrows(), balls.ncols()
    if rows * columns <= _FEW:
        return sum(map(arb.rad, balls.entries()), arb(0))
    errors = balls - balls.mid()
    total = fmpq_mat(1, rows, [1] * rows) * errors * fmpq_mat(columns, 1, [1] * columns)
    radius: arb = total[0, 0].rad()
    return radius
