"""How closely the columns follow each other: correlations, VIFs and singular values."""

from flint import acb_mat, ctx, fmpq

from hatmatrix.exact.matrix import NOISE, Matrix
from hatmatrix.exact.rationals import Rational
from hatmatrix.exact.roots import root
from hatmatrix.progress import paced
from hatmatrix.regression import undefined
from hatmatrix.regression.coding import Column
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.undefined import Undefined

_SPARE_BITS = 80
_CONSTANT = Undefined("a column that does not vary has no correlation")


def inflation_factors(fit: Fit) -> dict[Column, Rational | Undefined]:
    """1/(1 − R²ⱼ) for each column but the intercept, from its fit on the other independent ones.

    As for any fit here, R²ⱼ is about the mean if those others can make a column of ones.
    """
    fit = fit.unpenalised
    about_mean, making_ones = _centred_products(fit, fit.X), _making_ones(fit)

    def factor(j: int) -> Rational | Undefined:
        if j not in fit.kept:
            return undefined.DEPENDENT
        is_centred = fit.centred and j not in making_ones
        return fit.inverse[j, j] * (about_mean[j, j] if is_centred else fit.xtx[j, j])

    return {column: factor(j) for j, column in enumerate(fit.design.columns) if column.parts}


def correlations(fit: Fit) -> dict[Column, list[float | Undefined]]:
    """The rows of the correlation matrix of the response and each column but the intercept."""
    design = fit.design
    columns = list(dict.fromkeys([design.response, *(c for c in design.columns if c.parts)]))
    vectors = design.unscaled(columns)
    products, whole = _centred_products(fit, vectors), fit.space.products(vectors, vectors)
    floors = [0 if design.is_exact(c) else NOISE * whole[j, j] for j, c in enumerate(columns)]
    varies = [products[j, j] > floor for j, floor in enumerate(floors)]

    def between(j: int, k: int) -> float | Undefined:
        if not (varies[j] and varies[k]):
            return _CONSTANT
        square = products[j, k] ** 2 / (products[j, j] * products[k, k])
        return root(square if vectors.exact or square > NOISE else fmpq(0), products[j, k])

    places = range(len(columns))
    return {columns[j]: [between(j, k) for k in places] for j in paced(places)}


def singular_values(fit: Fit) -> list[float]:
    """Of X itself, largest first: the roots of XᵀX's eigenvalues, by the QR algorithm.

    Its error is a share of the largest, so bits are added until the least stands clear of it.
    Isolating exact roots would take minutes for poly(…), whose eigenvalues all but coincide.
    """
    gram, bits = (fit.X.T @ fit.X).core, 2 * _SPARE_BITS
    while True:
        with ctx.workprec(bits):
            found = acb_mat(gram).eig(algorithm="approx")
            squares = sorted((value.real.mid() for value in found), reverse=True)[: fit.rank]
            if not squares or squares[-1] * 2 ** (bits - _SPARE_BITS) > squares[0]:
                zeros = [0.0] * (min(fit.n, fit.p) - fit.rank)
                return [float(square.sqrt()) for square in squares] + zeros
        bits *= 2


def _centred_products(fit: Fit, vectors: Matrix) -> Matrix:
    """The sums of squares and products about the means."""
    products = fit.space.products
    totals, count = products(fit.ones, vectors), products(fit.ones, fit.ones).scalar
    return products(vectors, vectors) - totals.T @ totals * (1 / count)


def _making_ones(fit: Fit) -> set[int]:
    """The independent columns without which the ones vector would leave col(X)."""
    if fit.design.model.intercept:
        return {0}
    weights, floor = fit.solve(fit.ones), 0 if fit.space.exact else NOISE * fit.n
    return {j for j in fit.kept if weights[j, 0] ** 2 > floor * fit.inverse[j, j]}
