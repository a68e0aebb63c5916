"""What books print and programs write, beyond the usual spellings. Verdicts are model-labelled."""

import pytest

from hatmatrix.files import load
from hatmatrix.language import LineKind, Scope, calculate, verify
from hatmatrix.notation import PRESETS
from hatmatrix.regression import derive

CLAIMS = {
    "statistics": r"""
        false  rank(AB) = rank(BA)
        false  rank(B^2) = rank(B)
        true   rank(AB) <= rank(B)
        true   rank(AA') = rank(A)
        shape  11' = 1
        shape  J = 1
        ones   rowSums(H) = 1
        true   betahat_1 = cov(x, y)/var(x)
        true   y'1/n = ybar
        true   H 1/2 = H/2
        false  1'1 = p
        true   ||H||_2 = 1
        true   ||H||_F^2 = p
        true   np.linalg.norm(y - X @ betahat, ord=2)**2 = SSE
        true   norm(e, 2) <= norm(e, 1)
        true   X'resid = 0
        true   colMeans(X) = X'1/n
        true   \sum v = v'1
        true   u'Σu = tr(Σuu')
        true   ^y = X^β
        true   X'X^β = X'y
        true   (XTX)−1XTy = β ̂
        true   yhat <- X %*% betahat;
        false  H := XX'
        true   H \overset{def}{=} X(X'X)^{-1}X'
        true   betahat = (X'X)\(X'y)
        true   \(X^Te = 0\)
        true   np.linalg.lstsq(X, y, rcond=None)[0] = betahat
        true   X.shape[0] - X.shape[1] = tr(I - H)
        true   \sum_{i=1}^N e_i^2 = RSS
        false  tr(I_N - H) = N
        true   H(I - H) = O
        false  HX = O
        true   \hat\beta^{ls} = X^+ y
        true   (X'X + λI)\hat\beta^{\text{ridge}} = X'y
        false  betahat_ridge = betahat
        true   X\hat\theta = Hy
        true   X'X = VD^2V'
        true   SS_{\rm Res} = e'e
        ones   {1 \over n}\iota'e = 0
        true   \mathcal{R}(H) = \mathcal{R}(X)
        true   ||e||^2 - e_1^2 = e_2^2 + ... + e_n^2
        true   ||e||^2_2 = ||e||^{2}_{2}
    """,
    "linear-algebra": r"""
        true   xhat = R \ (Q'b)
        true   (Qx)·(Qy) = x·y
        true   q_i^Tq_j = \delta_{ij}
        true   p = \hat x_1 a_1 + \cdots + \hat x_n a_n
        false  b = q_1(q_1^Tb) + … + q_n(q_n^Tb)
        true   ||v||^2 = v_1^2 + v_2^2 + ⋯ + v_n^2
        true   dist(b, p) = ||e||
        true   C(AB) ⊆ C(A)
    """,
    "kutner": r"""
        true   s^2(b) = MSE(X'X)^-1
        true   sigma^2[e] = sigma^2 (I - H)
        true   Ŷ_h = b_0 + b_1X_h
        true   σ²{Ŷ_h} = σ²[1/n + (X_h - X̄)²/Σ(X_i - X̄)²]
        true   s²{pred} = MSE + s²{Ŷ_h}
        true   b_{p \times 1} = (X'X)^{-1}_{p \times p}X'Y
        true   hbar = p/n
    """,
}


@pytest.mark.parametrize(
    ("notation", "verdict", "line"),
    [
        (notation, *row.split(maxsplit=1))
        for notation, rows in CLAIMS.items()
        for row in rows.strip().splitlines()
    ],
)
def test_the_verdict(notation, verdict, line):
    judgement = verify(line, PRESETS[notation])
    assert (judgement.holds_if or judgement.verdict) == verdict


def test_a_line_that_fails_only_on_the_diagonal_says_so():
    assert "only where i ≠ j" in verify("Cov(e_i, e_j) = -sigma^2 h_ij").remarks
    assert "only where" not in verify("Cov(e_i, e_j) = sigma^2 h_ij").remarks


def last(text, scope=None):
    return calculate(text.split("\n"), scope or Scope.free())[-1]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1^2 + 2^2 + ... + 10^2", [["385"]]),
        ("<1, 2, 3>·<1, 0, 2>", [["7"]]),
        ("u = [1; 2]\n∑u", [["3"]]),
        ("v = [3; 4]\n||v||^2 - v_1^2", [["16"]]),
        ("A = [1 0; 0 2]\nu = [3; 4]\nrref [A | u]", [["1", "0", "3"], ["0", "1", "2"]]),
        ("A = [1 0; 0 2]\nu = [3; 4]\nrank[A u]", [["2"]]),
        ("det([cos t, -sin t; sin t, cos t])", [["1"]]),
        ("var(c(1, 2, 6))", [["7"]]),
        ("u = [1; 2; 6]\nv = [0; 0; 3]\ncov(u, v)", [["9/2"]]),
        ("s = 2\ne = 3\ns(e)", [["6"]]),
        ("t(.975; 8) - qt(0.975, 8) + F(.9; 2, 8) - qf(0.9, 2, 8)", [["0"]]),
    ],
)
def test_the_value(text, rows):
    assert last(text).value.strings() == rows


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("AB = BA and A = B", "one claim on each line"),
        ("3 ± 2", "each end"),
        ("1 + 3 + ... + 9", "not clear"),
        ("A = [1 2; 3 4]\nqr(A)", "qrQ(A)"),
        ("a = 2b\nb = a + 1", "in terms of itself"),
    ],
)
def test_the_fault(text, words):
    result = last(text)
    assert result.kind is LineKind.FAULT and words in result.message[0]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        # By hand: Ŷ = 1 + X, MSE = 2, X̄ = 1 and Sxx = 4.
        ("ΣX_iY_i", "12"),
        ("X_h = [1; 3]\nŶ_h", "4"),
        ("X_h = 3\nŶ_h", "4"),
        ("X_h = 3\ns²{Ŷ_h}", "5/2"),
        ("X_h = [1; 3]\ns²{pred}", "9/2"),
        ("Var(Y_1)", "sigma**2"),
        ("F* = MSR/MSE", "2"),
    ],
)
def test_an_exercise_on_a_straight_line(text, value):
    snapshot = derive(load({"X": [0, 0, 2, 2], "Y": [0, 2, 2, 4]}, "Y ~ X").document)
    assert last(text, Scope.of(snapshot, PRESETS["kutner"])).value.strings() == [[value]]
