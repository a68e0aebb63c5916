"""What the judge says beside its verdict."""

import pytest

from hatmatrix.language import Misfit, verify
from hatmatrix.language.explaining import shape_text
from hatmatrix.notation import PRESETS, Notation
from hatmatrix.typeset.plain import Plain
from hatmatrix.typeset.trees import TreeWriter

SQUARES = "(y - X beta)'(y - X beta)"


def said(line, notation=None):
    notation = notation or Notation()
    return TreeWriter(notation).prose(verify(line, notation).explanation, Plain())


@pytest.mark.parametrize(
    "line",
    [
        "H^2 = H*H = H′",
        "(X^{T}X)^{-1}X'X = I = (X'X)(X'X)⁻¹",
        "tr(ee') = e'e",
        "e'e/(n-p) (X'X)^-1 = (X'X)^-1 e'e (n-p)^-1",
        "X y'y beta = y'y X beta",
        "(y'y)^-1 y'y + 1 = 2",
        "1/2 y = 0.5y",
        f"grad({SQUARES}) = -2X'(y - X beta)",
    ],
)
def test_a_true_line_is_said_to_be_tried_and_not_proved(line):
    assert verify(line).verdict == "true"
    assert "every trial" in said(line) and "prove" not in said(line)


@pytest.mark.parametrize(
    ("line", "verdict", "mistake"),
    [
        ("(X'X)^-1 = X^-1 (X')^-1", "shape", "inverse_split"),
        ("(X'X)^-1 = (X')^-1 X^-1", "shape", "inverse_split"),
        ("X(X'X)^-1X' = I", "false", "inverse_split"),
        ("(AB)^-1 = A^-1 B^-1", "false", "inverse_order"),
        ("(A + B)^-1 = A^-1 + B^-1", "false", "inverse_of_sum"),
        ("det(A - B) = det A - det B", "false", "determinant_of_sum"),
        ("||y|| = ||yhat|| + ||e||", "false", "lengths_added"),
        ("(Xbeta)' = X'beta'", "shape", "transpose_order"),
        ("(Hyy')' = H'(yy')'", "false", "transpose_order"),
        (f"{SQUARES} = y'y - y'Xbeta - X'beta'y + X'beta'Xbeta", "shape", "transpose_order"),
        ("X'X = XX'", "shape", "factors_commuted"),
        ("betahat = X'y(X'X)^-1", "shape", "factors_commuted"),
        ("yy'H = Hyy'", "false", "factors_commuted"),
        (f"{SQUARES} = y'y + beta'X'Xbeta", "false", "cross_terms_dropped"),
        ("(I - H)^2 = I + H^2", "false", "cross_terms_dropped"),
        ("grad(beta'X'Xbeta) = X'Xbeta", "false", "gradient_two_lost"),
        ("-2X'y + X'Xbetahat = 0", "false", "gradient_two_lost"),
        ("tr(H) = n", "false", None),
        ("1'1 = 1", "false", None),
        ("X'Xbeta = X'y", "false", None),
        ("H^-1 = H", "false", None),
        ("X + y = X", "shape", None),
        ("H + 1 = H", "shape", None),
    ],
)
def test_a_misconception_is_named_only_if_it_explains_the_line(line, verdict, mistake):
    judgement = verify(line)
    assert (judgement.verdict, judgement.mistake) == (verdict, mistake)


def test_a_shape_error_has_both_shapes_in_the_courses_letters():
    notation = PRESETS["linear-algebra"]
    misfit = verify("Ab = b", notation).misfit
    assert misfit.misfit is Misfit.PRODUCT
    assert [shape_text(tree.shape, notation) for tree in misfit.culprits] == ["m × n", "m × 1"]
    assert said("[X y] = X").startswith("[X | y] is n × (p + 1), but X is n × p.")


def test_a_counterexample_is_small_and_real():
    assert said("Hy = y") == (
        "This is false. For X = [1, 0; 1, 1; 1, 2] and y = [6; 0; 0]: "
        "Hy = [5; 2; −1] ≠ [6; 0; 0] = y."
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("tr(I) = n", "I is n × n"),
        ("tr(I) = p", "I is p × p"),
        ("b = (X'X)^-1 X'y", "b is β̂"),
        ("b1 = Sxy/Sxx", "X has 2 columns"),
        ("X'X beta = X'y", "It holds for β̂"),
        ("P^2 = P", "P is any matrix"),
        ("(AB)' = B'A", "if A is symmetric"),
        ("sum(e) = 0", "X = [1, 0; 0, 1; 1, 1]"),
    ],
)
def test_the_verdict_says_what_it_took_for_granted(line, words):
    assert words in said(line)


def test_p_can_count_the_columns_after_the_first():
    assert verify("tr(H) = p + 1", Notation(columns="p+1")).verdict == "true"
    assert verify("tr(I_{p+1}) = tr(H)", Notation(columns="p+1")).verdict == "true"
    assert verify("SSR = e'e", Notation(sse="SSR")).verdict == "true"
