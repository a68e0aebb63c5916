"""An orthonormal basis of col(X) in floating point, from which H and the leverages are drawn."""

from contextlib import suppress

import numpy as np
from flint import arb_mat, ctx, fmpq_mat

from hatmatrix.exact.doubles import Floats, doubles
from hatmatrix.exact.gram_schmidt import Orthogonalised, gram_schmidt, orthogonalise
from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.roots import long_root, root
from hatmatrix.progress import paced

_WELL_CONDITIONED = 1e4
_ILL_CONDITIONED = 1e9
_ACCURACY = 1e-11


def orthonormal_basis(independent: Matrix, gram: fmpq_mat) -> Floats:
    """The Q of Gram–Schmidt. Ill-conditioned columns are made perpendicular before rounding."""
    rank, frame = independent.shape[1], independent.left
    assert frame
    if rank > 2:
        with suppress(OverflowError, FloatingPointError), np.errstate(all="raise"):
            if (mixing := _orthonormalising(gram)) is not None:
                weights = mixing @ _rough(independent.core).T
                first = mixing @ _rough(independent.row(0).core)[0]
                basis: Floats = (weights @ frame.offsets).T + first
                return basis
    return precise_basis(independent, _ACCURACY)


def precise_basis(independent: Matrix, accuracy: float) -> Floats:
    """Q with each column within `accuracy` of its true place, before the last rounding."""
    if not independent.shape[1]:
        return np.empty(independent.shape)
    return _orthonormalised(independent, gram_schmidt(independent), accuracy)


def smoother_factor(columns: Matrix, gram: fmpq_mat, roots: Floats) -> Floats:
    """W^(1/2)·X·M, where MMᵀ is the inverse of `gram`: of XᵀWX, with or without a penalty."""
    if not columns.shape[1]:
        return np.empty(columns.shape)
    # An entry of the result is at most 1, so this is the accuracy that the heaviest row needs.
    accuracy = max(_ACCURACY / float(roots.max()), 1e-300)
    result: Floats = (
        _orthonormalised(columns, orthogonalise(columns, gram), accuracy) * roots[:, None]
    )
    return result


def root_weights(weights: Matrix) -> Floats:
    frame = weights.left
    if not frame or not frame.weighting:
        return np.ones(weights.shape[0])
    place, factor = frame.weighting.place, root(frame.weighting.factor)
    with suppress(OverflowError):
        plain = np.concatenate([slab.doubles(place) for slab in paced(frame.slabs)])
        if plain.min() > 1e-300 and 1e-100 < factor < 1e100:
            return np.asarray(np.sqrt(plain) * factor)
    return np.array(list(map(root, weights.values())))


def _orthonormalised(columns: Matrix, orthogonal: Orthogonalised, accuracy: float) -> Floats:
    n, rank = columns.shape
    shrinking = fmpq_mat(rank, rank)
    for j, square in enumerate(orthogonal.squares):
        shrinking[j, j] = 1 / long_root(square)
    return doubles(orthogonal.columns @ Matrix(shrinking), accuracy / n**0.5).T


def _rough(matrix: fmpq_mat) -> Floats:
    with ctx.workprec(64):
        entries = np.array(list(map(float, arb_mat(matrix).entries())))
    if not np.isfinite(entries).all():
        raise OverflowError
    return entries.reshape(matrix.nrows(), matrix.ncols())


def _orthonormalising(gram: fmpq_mat) -> Floats | None:
    """M for which XMᵀ is orthonormal, or None if X is too near dependent for floating point."""
    rough = _rough(gram)
    lengths = np.sqrt(rough.diagonal())
    cosines = rough / lengths / lengths[:, None]
    condition = np.linalg.cond(cosines)
    if condition > _ILL_CONDITIONED or lengths.min() < 1e-150:
        return None
    mixing: Floats = np.linalg.inv(np.linalg.cholesky(cosines)) / lengths
    if condition > _WELL_CONDITIONED:
        # A second pass, on the precise result of the first, removes the first one's error.
        with ctx.workprec(128):
            precise = arb_mat(mixing.tolist())
            left_over = (precise * arb_mat(gram) * precise.transpose()).tolist()
        mixing = np.linalg.inv(np.linalg.cholesky(np.array(left_over, float))) @ mixing
    return mixing
