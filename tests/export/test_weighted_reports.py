"""Reports and notebooks say what kind of fit they hold, and nothing that is false of it."""

import pytest

import hatmatrix
from hatmatrix.cli import main


@pytest.mark.parametrize(
    ("example", "phrases"),
    [
        ("weighted", ["Weights: w.", "Weighted least squares", "only in the sense that"]),
        ("ridge", ["Ridge regression", "smoother, and no projection", "Effective degrees"]),
    ],
)
def test_a_report_derives_this_fit(example, phrases, tmp_path):
    assert main(["export", "--example", example, "-o", str(tmp_path / "report.tex")]) == 0
    text = (tmp_path / "report.tex").read_text("utf-8")
    assert [phrase for phrase in phrases if phrase not in text] == []
    assert "It is symmetric" not in text
    assert "does not apply" not in text
    assert main(["export", "--example", example, "-o", str(tmp_path / "report.pdf")]) == 0


def test_a_notebook_shows_the_formula_that_was_used():
    data = {"x": [1, 2, 4], "y": [2, 1, 6]}
    assert r"\mathbf{W}" in hatmatrix.fit(data, weights="x")._repr_latex_()
    assert r"\lambda" in hatmatrix.fit(data, ridge=2)._repr_latex_()
