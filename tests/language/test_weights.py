"""W and λ in the calculator, and what the fit's own quantities mean beside them."""

import json

import pytest

from hatmatrix.cli import main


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
        ("ridge", "betahat = inv(X'X + λ [0 0 0; 0 1 0; 0 0 1]) X'y", True),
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
