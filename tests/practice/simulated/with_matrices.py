"""Students of the skills that both courses have."""

import re

import numpy as np
import sympy
from numpy.linalg import det, inv, norm
from practice.simulated.paper import cleared


def gram(s):
    return s.write("xtx", s.X.T @ s.X, xxt_for_xtx=s.X @ s.X.T)


def right_side(s):
    return s.write("xty", s.X.T @ s.y)


def inverse(s, G):
    found = np.linalg.pinv(G)
    return s.write("xtx_inv", found, determinant_forgotten=found * det(G))


def solve(s, G=None, right=None):
    if G is None or G.shape != (s.p, s.p):
        G = s.X.T @ s.X
    beta = np.linalg.solve(G, s.X.T @ s.y if right is None else right)
    return s.write("beta", beta, **({"coefficients_reversed": beta[::-1]} if s.p == 2 else {}))


def residuals(s, fitted):
    return s.write("residuals", s.y - fitted, residuals_reversed=fitted - s.y)


def squares(s, e):
    return s.write("sse", e @ e, residuals_unsquared=abs(e).sum(), length_for_square=norm(e))


def square_gram(s):
    """Someone who wrote XXᵀ notices when it does not fit, and leaves it on the page."""
    G = gram(s)
    return G if G.shape == (s.p, s.p) else s.X.T @ s.X


def shadow(of, on):
    return (on @ of) / (on @ on) * on


def distance(s, e):
    s.write("distance", norm(e), root_forgotten=e @ e, lengths_unsquared=abs(e).sum())


def exactly(matrix):
    return sympy.Matrix(np.round(matrix).astype(int))


def as_columns(vectors):
    return np.array(sympy.Matrix.hstack(*vectors), dtype=float)


def sizes(s):
    for task in s.problem.tasks[:3]:
        product = re.search(r"size is (\S+)\?", task.ask)[1]
        factors = [
            (s.X if letter in "XA" else s.y[:, None]).transpose((1, 0) if mark else (0, 1))
            for letter, mark in re.findall(r"(\w)([ᵀ′]?)", product.replace("ᵀ", "′"))
        ]
        shape = (len(factors[0]), factors[-1].shape[1])
        if task.name == "size_of_square":
            s.write(task.name, shape, product_reversed=(factors[1] @ factors[0]).shape)
        else:
            s.write(task.name, shape, rows_for_columns=shape[::-1])
    column = s.X[:, int(s.read(r"entry (\d)", "one_entry")) - 1]
    s.write("one_entry", column @ s.y, product_of_sums=column.sum() * s.y.sum())


def dot_products(s):
    a, y = s.X[:, 0], s.y
    dot = s.write("dot_product", a @ y, product_of_sums=a.sum() * y.sum())
    first, second = (
        s.write(name, norm(v), root_forgotten=v @ v, lengths_unsquared=abs(v).sum())
        for name, v in (("length", a), ("other_length", y))
    )
    s.write("unit_vector", a / first, divided_by_square=a / (a @ a))
    s.write("cosine", dot / s.jot(first * second), divided_by_square=dot / (a @ a) / (y @ y))


def products(s):
    gram(s), right_side(s)
    c = s.read(r"c = (\(.*\))", "combination")
    s.write("combination", s.X @ c, coefficients_reversed=s.X @ c[::-1])


def design_matrix(s):
    s.write("design", s.X, ones_left_out=s.X[:, 1:], coefficients_reversed=s.X[:, [0, 2, 1]])


def normal_equations(s):
    return solve(s, gram(s), right_side(s))


def by_inverse(s):
    G = square_gram(s)
    if s.p == 2:
        s.write("determinant", det(G), determinant_added=G[0, 0] * G[1, 1] + G[0, 1] ** 2)
    else:
        minors = [det(np.delete(G[1:], j, axis=1)) for j in range(3)]
        s.write("determinant", det(G), cofactor_signs=G[0] @ minors)
    s.write("beta", inverse(s, G) @ right_side(s))


def curve_fitting(s):
    beta, at = normal_equations(s), s.read(r"= (\S+)\.", "height")
    s.write("height", np.polyval(beta[::-1], at), coefficients_reversed=np.polyval(beta, at))


def line_formulas(s):
    x, y = s.X[:, 1], s.y
    xbar, ybar = s.write("x_mean", x.mean()), s.write("y_mean", y.mean())
    Sxx = s.write("spread", x @ x - s.n * xbar**2, not_centred=x @ x)
    Sxy = s.write("cross_products", (x - xbar) @ (y - ybar), not_centred=x @ y)
    slope = s.write(
        "line_slope", Sxy / Sxx, ratio_inverted=Sxx / Sxy, x_y_exchanged=Sxy / (s.n * y.var())
    )
    s.write(
        "line_level",
        ybar - slope * xbar,
        dropped_sign=ybar + slope * xbar,
        x_y_exchanged=xbar - slope * ybar,
    )


def gradient(s):
    trial = s.read(r"start at \S+ = (.*)")
    e = s.write("miss", s.y - s.X @ trial, residuals_reversed=s.X @ trial - s.y)
    s.write("height", e @ e, length_for_square=norm(e), residuals_unsquared=abs(e).sum())
    slope = s.choose(-2 * s.X.T @ e, 2 * s.X.T @ s.X @ trial - 2 * s.X.T @ s.y)
    s.write("gradient", slope, gradient_two_lost=slope / 2, dropped_sign=-slope)
    s.write("lowest_point", np.linalg.lstsq(s.X, s.y)[0])


def weights(s):
    w = np.array(s.problem.columns["w"], dtype=float)
    G, right = (
        s.write(name, s.X.T * w @ v, weights_ignored=s.X.T @ v, weights_squared=s.X.T * w**2 @ v)
        for name, v in (("weighted_xtx", s.X), ("weighted_xty", s.y))
    )
    beta = s.write(
        "weighted_solution",
        inv(G) @ right,
        weights_ignored=np.linalg.lstsq(s.X, s.y)[0],
        determinant_forgotten=det(G) * inv(G) @ right,
    )
    e = s.y - s.X @ beta
    s.write("weighted_squares", w @ e**2, weights_ignored=e @ e, weights_squared=w**2 @ e**2)


def ridge(s):
    penalty, G = s.read(r"λ = (\d+)"), s.X.T @ s.X
    M = s.write(
        "penalised",
        G + penalty * np.eye(2),
        penalty_everywhere=G + penalty,
        penalty_squared=G + penalty**2 * np.eye(2),
        penalty_ignored=G,
    )
    right = right_side(s)
    beta = np.linalg.pinv(M) @ right
    s.write(
        "ridge_solution", beta, penalty_ignored=inv(G) @ right, determinant_forgotten=det(M) * beta
    )


def onto_a_line(s):
    a, y = s.X[:, 0], s.y
    c = s.write(
        "multiple",
        a @ y / (a @ a),
        divided_by_length=a @ y / norm(a),
        projected_other_way=a @ y / (y @ y),
        ratio_inverted=a @ a / (a @ y),
    )
    p = s.write(
        "projection", c * a, divided_by_length=a @ y / norm(a) * a, projected_other_way=c * y
    )
    distance(s, s.write("leftover", y - p, residuals_reversed=p - y))


def rank_one(s):
    a = s.X[:, 0]
    outer = np.outer(a, a)
    s.write("outer_product", outer, product_reversed=a @ a)
    P = s.write(
        "onto_line", outer / (a @ a), divided_by_length=outer / norm(a), taken_as_unit=outer
    )
    s.write("projection", P @ s.y)
    s.write("onto_plane", np.eye(3) - P, ones_for_identity=1 - P)


def onto_a_plane(s):
    distance(s, residuals(s, s.write("fitted", s.X @ normal_equations(s))))


def fitted_values(s):
    squares(s, residuals(s, s.write("fitted", s.X @ solve(s))))


def projection_matrix(s):
    H = s.write("hat", s.X @ inverse(s, square_gram(s)) @ s.X.T)
    s.write("projection", H @ s.y, other_part=s.y - H @ s.y)


def whole_fit(s):
    V = inverse(s, square_gram(s))
    beta = s.write("beta", V @ right_side(s))
    squares(s, residuals(s, s.write("fitted", s.X @ beta)))
    s.write("leverage", np.diag(s.write("hat", s.X @ V @ s.X.T)))


def no_solution(s):
    z = s.direction("normal", s.choose(1, -1) * np.cross(*s.X.T))
    e = shadow(s.y, z)
    e = s.write("leftover", e, divided_by_length=e * norm(z), other_part=s.y - e)
    s.write("projection", s.y - e, dropped_sign=s.y + e)


def orthogonal_columns(s):
    c = [
        s.write(
            f"multiple_{j}",
            a @ s.y / (a @ a),
            divided_by_length=a @ s.y / norm(a),
            taken_as_unit=a @ s.y,
        )
        for j, a in enumerate(s.X.T, 1)
    ]
    distance(s, s.y - s.write("projection", s.X @ c, coefficients_reversed=s.X @ c[::-1]))


def second_vector(s):
    a, b = s.X.T[:2]
    return s.direction(
        "second",
        b - s.jot(a @ b / (a @ a)) * a,
        divided_by_length=b - a @ b / norm(a) * a,
        taken_as_unit=b - (a @ b) * a,
        projected_other_way=b - a @ b / (b @ b) * a,
        projection_added=b + shadow(b, a),
    )


def units(s, *vectors):
    return np.column_stack(
        [
            s.write(f"unit_{j}", u / s.jot(norm(u)), divided_by_square=u / (u @ u))
            for j, u in enumerate(vectors, 1)
        ]
    )


def gram_schmidt(s):
    a, b, c = s.X.T
    u = second_vector(s)
    v = s.direction(
        "third",
        c - shadow(c, a) - shadow(c, u),
        projected_on_original=c - shadow(c, a) - shadow(c, b),
        divided_by_length=c - norm(a) * shadow(c, a) - norm(u) * shadow(c, u),
        projection_left_out=c - shadow(c, a),
    )
    units(s, a, u, v)


def qr(s):
    u = second_vector(s)
    Q = units(s, s.X[:, 0], u)
    R = np.triu(Q.T @ s.X)
    R[0, 0] = s.choose(R[0, 0], norm(s.X[:, 0]))
    R = s.write(
        "triangle",
        R,
        triangle_transposed=R.T,
        original_length=[R[0], [0, norm(s.X[:, 1])]],
        scaled_length=[R[0], [0, norm(u)]],
    )
    c = s.write("turned", Q.T @ s.y)
    if R[1, 0]:
        s.write("by_qr", np.linalg.solve(R, c))
        return
    second = c[1] / R[1, 1]
    first = (c[0] - R[0, 1] * s.jot(second)) / R[0, 0]
    s.write("by_qr", [first, second], triangle_transposed=np.linalg.solve(R.T, c))


def null_space(s, **slips):
    """The special solutions, and what they are when the signs are not changed."""
    A = exactly(s.X)
    special = as_columns(A.nullspace())
    unsigned = special.copy()
    unsigned[list(A.rref()[1])] *= -1
    return s.basis("null_space", special, free_signs_kept=unsigned, **slips), unsigned


def subspaces(s):
    A = exactly(s.X)
    reduced = A.rref()[0]
    columns, left = as_columns(A.columnspace()), as_columns(A.T.nullspace())
    rows = np.array(reduced[:2, :].T, dtype=float)
    s.basis("column_space", columns, reduced_columns=np.eye(3)[:, :2], other_subspace=rows)
    s.basis("row_space", rows, other_subspace=columns)
    null_space(s, other_subspace=left)
    z = s.basis(
        "left_null_space",
        left,
        other_subspace=as_columns(A.nullspace()),
        reduced_columns=np.eye(3)[:, 2:],
    )
    e = shadow(s.y, z[:, 0]) if len(z) == 3 else shadow(s.y, left[:, 0])
    s.write("leftover", e, other_part=s.y - e)


def general_solution(s):
    G, right = square_gram(s), right_side(s)
    z = cleared(as_columns(exactly(G).nullspace())[:, 0])
    shortest = np.linalg.pinv(G, 1e-9) @ right
    zeroed = s.choose(*np.flatnonzero(z))
    one = s.choose(shortest, shortest - shortest[zeroed] / z[zeroed] * z)
    beta = s.write("beta", one)
    found, unsigned = null_space(s)
    s.family(
        "every_solution",
        beta,
        cleared(found[:, 0]) if np.allclose(found, found.round()) else z,
        free_signs_kept=(beta, unsigned[:, 0]),
        particular_left_out=(0 * one, z),
    )
    s.write("fitted", s.X @ beta)


def eigenvalues(s, G):
    found = np.linalg.eigvalsh(G)[::-1]
    return s.write("eigenvalues", found, diagonal_for_eigenvalues=sorted(np.diag(G))[::-1])


def singular_values(s):
    G = square_gram(s)
    roots = eigenvalues(s, G)
    s.write("singular_values", np.sqrt(roots), eigenvalues_for_singular=roots)
    small, large = np.linalg.eigh(G)[1].T
    v = s.choose(large, large / large[1], -large / large[0])
    s.direction("left_direction", s.X @ s.direction("right_direction", v, other_eigenvector=small))


def pseudoinverse(s):
    square_gram(s)
    sigma = np.linalg.svd(s.X)[1][0]
    written = s.write("singular_value", sigma, eigenvalues_for_singular=sigma**2)
    plus = s.write(
        "pseudoinverse",
        s.choose(np.linalg.pinv(s.X, 1e-9), s.X.T / written**2),
        singular_value_kept=s.X.T,
        singular_value_once=s.X.T / sigma,
        transpose_forgotten=s.X / sigma**2,
    )
    a = s.X[:, 0]
    plus = plus if plus.shape == (2, 3) else s.X.T / sigma**2
    s.write("shortest", plus @ s.y, not_shortest=[a @ s.y / (a @ a), 0])


def condition_number(s):
    G = square_gram(s)
    large, small = eigenvalues(s, G)
    ratio = s.write("gram_condition", large / small, ratio_inverted=small / large)
    own = s.choose(np.sqrt(ratio), s.jot(np.sqrt(large)) / s.jot(np.sqrt(small)))
    s.write("own_condition", own, eigenvalues_for_singular=ratio)
    solve(s, G)


STUDENTS = {
    "sizes": sizes,
    "dot-products": dot_products,
    "products": products,
    "design-matrix": design_matrix,
    "normal-equations": normal_equations,
    "inverse-2x2": by_inverse,
    "inverse-3x3": by_inverse,
    "curve-fitting": curve_fitting,
    "line-formulas": line_formulas,
    "gradient": gradient,
    "weights": weights,
    "ridge": ridge,
    "onto-a-line": onto_a_line,
    "rank-one": rank_one,
    "onto-a-plane": onto_a_plane,
    "fitted-values": fitted_values,
    "projection-matrix": projection_matrix,
    "whole-fit": whole_fit,
    "no-solution": no_solution,
    "orthogonal-columns": orthogonal_columns,
    "gram-schmidt": gram_schmidt,
    "qr": qr,
    "subspaces": subspaces,
    "general-solution": general_solution,
    "singular-values": singular_values,
    "pseudoinverse": pseudoinverse,
    "condition-number": condition_number,
}
