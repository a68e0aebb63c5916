"""W and λ in the calculator, and what the fit's own quantities mean beside them."""

import json
from fractions import Fraction

import pytest

import hatmatrix
from hatmatrix.cli import main
from hatmatrix.files import load_example


def results(capsys, example, *lines):
    arguments = [part for line in lines for part in ("-e", line)]
    main(["calc", "--example", example, "--json", *arguments])
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("example", "claim", "holds"),
    [
        ("weighted", "betahat = inv(X'WX) X'Wy", True),
        ("weighted", "betahat = inv(X'X) X'y", False),
        ("weighted", "H = X inv(X'WX) X'W", True),
        ("weighted", "HH = H", True),
        ("weighted", "H' = H", False),
        ("weighted", "X'We = 0", True),
        ("weighted", "SSE = e'We", True),
        ("weighted", "SST = (y - ybar)'W(y - ybar)", True),
        ("weighted", "Var(betahat) = σ^2 inv(X'WX)", True),
        ("weighted", "Var(y) = σ^2 inv(W)", True),
        ("weighted", "E(s^2) = σ^2", True),
        ("weighted", "E(e'(w .* e)) = 2 σ^2", True),
        ("weighted", "E(||y - X beta||^2) = σ^2 tr(inv(W))", True),
        ("weighted", "Var(ybar) = σ^2/12", True),
        ("weighted", "betahat_1 = S_xy/S_xx", True),
        ("weighted", "betahat_0 = ybar - betahat_1 xbar", True),
        ("weighted", "betahat_min = betahat", True),
        ("ridge", "betahat = inv(X'X + λ [0 0 0; 0 1 0; 0 0 1]) X'y", True),
        ("weighted", "betahat_ols = inv(X'X) X'y", True),
        ("weighted", "X'WX betahat_WLS = X'Wy", True),
        ("weighted", "betahat - betahat_ols = 0", False),
        ("ridge", "betahat - betahat_ridge = 0", True),
        ("ridge", "X'X betahat_ols = X'y", True),
        ("ridge", "HH = H", False),
        ("ridge", "yhat = Hy", True),
    ],
)
def test_claims(capsys, example, claim, holds):
    (result,) = results(capsys, example, claim)
    assert result["holds"] is holds
    assert "in general" not in result["message"]


def test_values(capsys):
    assert results(capsys, "weighted", "tr(W)")[0]["value"] == [["12"]]
    assert results(capsys, "ridge", "λ")[0]["value"] == [["1"]]


@pytest.mark.parametrize("example", ["weighted", "first-line"])
def test_the_calculator_agrees_with_the_summary(example):
    document = load_example(example)
    fit = hatmatrix.fit(document)
    lines = {"AIC": fit.aic, "BIC": fit.bic, "RMSE": fit.rmse, "PRESS": fit.press}
    lines |= {"se(betahat_1)": fit.std_errors[1], "F": fit.f_statistic}
    found = {line: float(hatmatrix.calc(line, document)) for line in lines}
    assert found == pytest.approx(lines)


def test_ridge_has_no_aic(capsys):
    assert "ridge shrinks" in results(capsys, "ridge", "AIC")[0]["message"]


def test_a_lessons_letters_have_values(capsys):
    found = results(capsys, "four-subspaces", "N", "L'A", "cos(θ_1)^2")
    assert found[0]["value"] == [["-1"], ["-1"], ["1"]]
    assert found[1]["value"] == [["0"] * 3] * 2
    # a₁ᵀb = 9, and the squared lengths are 3 and 42.
    assert float(Fraction(found[2]["value"][0][0])) == pytest.approx(81 / 126)


@pytest.mark.parametrize("example", ["weighted", "ridge"])
def test_leaving_a_row_out_gives_no_ordinary_fit_instead(capsys, example):
    (result,) = results(capsys, example, "betahat_(1)")
    assert result["value"] is None
    assert "Switch the row off" in result["message"]
