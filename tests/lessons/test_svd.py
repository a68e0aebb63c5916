"""The SVD, against numpy, mpmath and pencil and paper."""

import random
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from lessons.systems import lesson_text, system

from hatmatrix.algebra import Values
from hatmatrix.algebra.nodes import Manner, ShownMatrix, manner_of
from hatmatrix.language import MatrixValue, Scope, Truth, calculate, scalars
from hatmatrix.lessons import LESSONS
from hatmatrix.lessons.singular_values import decomposition
from hatmatrix.regression import derive


def random_matrix(seed):
    """Tall, square or wide, often of low rank, and sometimes with columns on other scales."""
    chance = random.Random(seed)
    rows, columns = chance.randint(1, 6), chance.randint(1, 5)
    inner = chance.choice([chance.randint(1, min(rows, columns)), 6])
    left, right = (
        np.array([[chance.choice([-3, -2, -1, 1, 2, 4]) for _ in range(b)] for _ in range(a)])
        for a, b in ((rows, inner), (inner, columns))
    )
    product = left @ right
    product[0, 0] += not product.any()
    scales = [10 ** chance.choice([0, 3, 9]) if seed % 4 == 0 else 1 for _ in range(columns)]
    return (product * scales).tolist()


def precise(rows):
    numbers = [map(scalars.approximate, row) for row in rows]
    return mpmath.matrix([[mpmath.mpf(int(v.p)) / int(v.q) for v in row] for row in numbers])


def calculated(A, *lines, b=None):
    scope = Scope.of(derive(system(A, b or [1] * len(A))))
    return calculate(lines, scope)


REPEATED = [[1, 1, 0, 0], [0, 1, 0, 0], [0, 0, 1, 1], [0, 0, 0, 1]]


@pytest.mark.parametrize(
    "A", [*map(random_matrix, range(40)), REPEATED, np.eye(3, dtype=int).tolist()]
)
def test_the_lesson_and_the_calculator_agree_with_mpmath(A):
    fit = derive(system(A, [1] * len(A))).fit
    values = Values.of_fit(fit)
    in_lesson = [values.of(factor).tolist() for factor in decomposition(fit.rank).letters]
    typed = [result.value.rows() for result in calculated(A, "U", "Σ", "V")]
    with mpmath.workdps(80):
        matrix = mpmath.matrix(A)
        expected = sorted(mpmath.svd_r(matrix, compute_uv=False), reverse=True)
        assert all(rest < 1e-50 for rest in expected[fit.rank :])
        for U, Sigma, V in (map(precise, in_lesson), map(precise, typed)):
            assert all(abs(Sigma[k, k] / expected[k] - 1) < 1e-35 for k in range(fit.rank))
            assert mpmath.norm(U * Sigma * V.T - matrix) < 1e-35 * expected[0]
            assert all(mpmath.norm(Q.T * Q - mpmath.eye(fit.rank)) < 1e-35 for Q in (U, V))
        pairs = zip(in_lesson, typed, strict=True)
        assert all(mpmath.norm(precise(a) - precise(b)) < 1e-25 for a, b in pairs)


@pytest.mark.parametrize("seed", [1, 2, 3, 5, 6, 7, 9, 10])
def test_the_pseudoinverse_and_the_full_svd_agree_with_numpy(seed):
    A = random_matrix(seed)
    results = calculated(A, "V Σ^-1 U'", "U_full", "Σ_full", "V_full")
    inverse, U, Sigma, V = (np.array(precise(r.value.rows()).tolist(), float) for r in results)
    assert np.allclose(inverse, np.linalg.pinv(A, 1e-10))
    assert np.allclose(Sigma.diagonal(), np.linalg.svd(A, compute_uv=False))
    assert np.allclose(U @ Sigma @ V.T, A)
    assert np.allclose(U @ U.T, np.eye(len(A)))
    assert np.allclose(V @ V.T, np.eye(len(A[0])))


@pytest.mark.parametrize(
    ("A", "expected"),
    [
        ([[2, 2], [-1, 2]], ["σ₁ = 3", "V = [(1/√5), (2/√5); (2/√5), −(1/√5)]", "λ² − 13λ + 36"]),
        ([[1, 1], [0, 1]], ["σ₁ = (1/2) + (√5/2) ≈ 1.6180", "λ₂ = (3/2) − (√5/2)"]),
        ([[1, 0], [1, 1], [1, 2]], ["σ₂ = √(4 − √10) ≈ 0.9153", "(1/6)[5, 2, −1; −3, 0, 3]"]),
        ([[1, 2, 2]], ["σ₁ = 3", "The other 2 are 0", "Σ_{full} = [3, 0, 0]"]),
        ([["1/√2", "1/√3"], ["-1/√2", "1/√3"], [0, "1/√3"]], ["σ₂ = 1", "V = [1, 0; 0, 1]"]),
    ],
)
def test_roots_stay_exact(A, expected):
    text = lesson_text("svd", A, [1] * len(A))
    assert [line for line in expected if line not in text] == []


@pytest.mark.parametrize("A", [[[1, 1], [0, 1]], [[1, 0], [1, 1], [1, 2]], [[1, 1, 0], [0, 1, 0]]])
def test_what_is_written_in_roots_is_the_number_that_is_proved(A):
    fit = derive(system(A, [1] * len(A))).fit
    values, steps = Values.of_fit(fit), LESSONS["svd"].steps(fit)
    sides = [side for step in steps for line in step.numbers for side in line.sides]
    shown = {part for side in sides for part in side.atoms(ShownMatrix)}
    written = [part.args[0] for part in shown if manner_of(part) is Manner.IN_ROOTS]
    assert len(written) > 3
    for node in written:
        exactly = node.in_roots(*map(values.of, node.args[2:]))
        assert exactly.exact
        assert exactly.equals(MatrixValue.of(values.of(node)))


def test_an_entry_that_is_zero_is_shown_as_zero():
    A = [[2, 1, 0, 0], [1, 2, 1, 0], [0, 1, 2, 1], [0, 0, 1, 3]]
    assert "; 0.5774, 0, −0.5774, 0.5774;" in lesson_text("svd", A, [1] * 4).split("U ≈ ")[1][:150]


def test_the_symbols_have_their_values_in_the_calculator():
    lines = ["σ_1", "λ_2", "κ", "u_1", "v_2", "A^+", "angle([1; 0], [0; 2]) - acos(0)"]
    found = [result.value.strings() for result in calculated([[2, 2], [-1, 2]], *lines)]
    assert found[:3] == [[["3"]], [["4"]], [["3/2"]]]
    assert found[3:5] == [[["2*sqrt(5)/5"], ["sqrt(5)/5"]], [["2*sqrt(5)/5"], ["-sqrt(5)/5"]]]
    assert [list(map(Fraction, row)) for row in found[5]] == [
        [Fraction(1, 3), Fraction(-1, 3)],
        [Fraction(1, 6), Fraction(1, 3)],
    ]
    assert float(found[6][0][0]) == 0


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("A v_1 = σ_1 u_1", Truth.TRUE),
        ("A' u_2 = σ_2 v_2", Truth.TRUE),
        ("A'A = V Σ^2 V'", Truth.TRUE),
        ("A v_1 = σ_2 u_1", Truth.FALSE),
        ("U Σ = A", Truth.FALSE),
        ("A^+ = V Σ U'", Truth.FALSE),
        ("cond(A'A) = κ", Truth.FALSE),
    ],
)
def test_claims_about_the_svd_are_judged(claim, verdict):
    (result,) = calculated([[1, 0], [1, 1], [1, 2]], claim)
    assert (result.here.verdict, result.general.verdict) == (verdict, verdict)


def test_the_letters_can_still_be_defined():
    results = calculated([[1, 0], [1, 1]], "U = [1 2; 3 4]", "det(U)", "u_1 = [5; 6]", "u_1'u_1")
    assert [results[k].value.strings() for k in (1, 3)] == [[["-2"]], [["61"]]]
