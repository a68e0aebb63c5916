"""The routes to an answer that take more than a line."""

from collections.abc import Mapping, Sequence

from flint import fmpq_mat

from hatmatrix.exact.rationals import Rational
from hatmatrix.exact.tables import submatrix
from hatmatrix.practice.working import Route, Working, inverted
from hatmatrix.regression import Matrix


def inverse(w: Working) -> Matrix:
    return w.fit.inverse if w["xtx"].core == w.fit.xtx.core else inverted(w["xtx"])


def inverse_by_decimal_factor(w: Working) -> Matrix:
    """The adjugate times 1/det, which was first turned into a decimal."""
    determinant = w["xtx"].core.det()
    return inverted(w["xtx"]) * (determinant * w.rounding(1 / determinant))


def solution_on_chosen_columns(w: Working) -> Matrix:
    """With dependent columns: the normal equations without those whose coefficient is 0."""
    chosen, table = _normal_equations(w)
    reduced, _ = table.rref()
    return _placed(chosen, [reduced[k, len(chosen)] for k in range(len(chosen))], w)


def back_substitution(w: Working) -> Matrix:
    """Each coefficient from the later ones as they were written, like b₀ = ȳ − b₁x̄."""
    chosen, table = _normal_equations(w)
    assert w.written
    rows, values = table.tolist(), []
    for k, row in enumerate(rows):
        row[:] = [value / row[k] for value in row]
        for below in rows[k + 1 :]:
            below[:] = [a - below[k] * b for a, b in zip(below, row, strict=True)]
        later = (w.rounding(row[m]) * w.written[chosen[m], 0] for m in range(k + 1, len(rows)))
        values.append(w.rounding(row[-1]) - sum(later))
    return _placed(chosen, values, w)


def from_coefficients(keys: Mapping[int, str]) -> Route:
    """β̂ put together from those of its entries that were asked for one by one."""

    def gathered(w: Working) -> Matrix:
        rows = w.fit.beta.tolist()
        for place, key in keys.items():
            rows[place] = w[key].tolist()[0]
        return Matrix.of(rows, w.fit.exact)

    return Route(tuple(keys.values()), gathered)


def first_from_the_others(w: Working) -> Matrix:
    """By the first normal equation, which with an intercept is b₀ = ȳ − b₁x̄."""
    xtx, beta = w.fit.xtx, w["beta"]
    if beta.shape != w.fit.beta.shape:
        raise ValueError("The shapes do not fit.")
    others = sum(xtx[0, j] * beta[j, 0] for j in range(1, w.fit.p))
    return Matrix.of([[(w.fit.xty[0, 0] - others) / xtx[0, 0]]], w.fit.exact)


def total_squares(w: Working) -> Matrix:
    return w["y"].T @ w["y"]


def about_the_mean(w: Working, left: Matrix, right: Matrix) -> Matrix:
    """Σ(left − ȳ)(right − ȳ), which splits only when the ones vector is in col(X)."""
    if not w.fit.centred:
        raise ValueError("The ones vector is not in the column space.")
    mean = w.fit.ones * w.fit.mean
    return (left - mean).T @ (right - mean)


def unexplained(w: Working, fitted: Matrix) -> Matrix:
    """SST − SSR."""
    return about_the_mean(w, w["y"], w["y"]) - about_the_mean(w, fitted, fitted)


def through_the_means(w: Working) -> Matrix:
    """The fitted values from the slopes alone, as Syy − b₁Sxy and Syy − b₁²Sxx have them."""
    fitted, ones = w["X"] @ w["beta"], w.fit.ones
    return fitted + ones * (w.fit.mean - ones.dot(fitted) / w.fit.n)


def _normal_equations(w: Working) -> tuple[list[int], fmpq_mat]:
    """The columns that the student solved for, and [XᵀX | Xᵀy] for those."""
    written, gram, right = w.written, w["xtx"], w["xty"]
    size = gram.shape[0]
    if not written or gram.shape != (size, size) or not written.shape == right.shape == (size, 1):
        raise ValueError("The shapes do not fit.")
    chosen = [j for j in range(size) if w.fit.full_rank or written[j, 0]]
    square = submatrix(gram.core, chosen, chosen)
    if len(chosen) < min(size, w.fit.rank) or not square.det():
        raise ZeroDivisionError("These columns do not give one solution.")
    rows = [[*row, right.core[j, 0]] for j, row in zip(chosen, square.tolist(), strict=True)]
    return chosen, fmpq_mat(rows)


def _placed(chosen: list[int], values: Sequence[Rational], w: Working) -> Matrix:
    found = dict(zip(chosen, values, strict=True))
    return Matrix.of([[found.get(j, 0)] for j in range(w["xty"].shape[0])], w.fit.exact)
