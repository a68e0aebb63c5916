"""hatmatrix simulate"""

import json
import shlex
import subprocess
import sys

import numpy as np
import pytest

from hatmatrix.cli import main


@pytest.fixture
def run(tmp_path, capsys):
    def run(options="", data="x,y\n1,2\n2,5\n4,3\n7,8\n9,9\n"):
        (path := tmp_path / "data.csv").write_text(data)
        return main(["simulate", str(path), *shlex.split(options)]), *capsys.readouterr()

    return run


def test_json(run):
    options = "--beta -1,1/2 --sigma 2 --draws 20000 --seed 5 --json"
    status, out, _ = run(options)
    result, X = json.loads(out), np.c_[np.ones(5), [1, 2, 4, 7, 9]]
    assert (status, result["simulated"]) == (0, True)
    assert result["mean"] == pytest.approx([-1, 0.5], abs=0.04)
    assert np.array(result["covariance"]) == pytest.approx(4 * np.linalg.inv(X.T @ X), rel=0.04)
    assert result["coverage"] == pytest.approx([0.95, 0.95], abs=0.006)
    assert run(options)[1] == out
    blank = "x,y\n1,\n2,\n4,\n7,\n9,\n"
    assert run(f"{options} --formula y~x", blank)[1] == out


def test_text_is_labelled_and_in_the_chosen_letters(run):
    out = run("--notation kutner --errors skewed --rival end-points")[1]
    assert out.startswith("Simulated: 1,000 draws of Y = Xβ + ε")
    assert "b₁ is unbiased; σ²(X′X)⁻¹ gives Var b₁" in out
    assert "least squares wins" in out


def test_what_is_undefined_is_null(run):
    _, out, err = run("--json --draws 1", "x,v,y\n1,2,2\n2,4,5\n")
    result = json.loads(out, parse_constant=pytest.fail)
    assert [value is None for value in result["mean"]] == [False, False, True]
    assert result["coverage"] == result["covariance"][0] == [None] * 3
    assert "so it is 1" in err
    assert "no intervals" in run("", "x,y\n1,2\n2,5\n")[1]


def test_a_ridge_fit_is_simulated_only_as_the_rival(run):
    assert "choose ridge as the rival" in run("--ridge 3")[2]
    assert json.loads(run("--ridge 3 --rival ridge --json")[1])["rival"]["lambda"] == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--sigma 0", "σ must be positive"),
        ("--sigma -1/2", "σ must be positive"),
        ("--sigma nan", "is not a number"),
        ("--sigma 1e200", "too large or too small"),
        ("--beta 1e300,1", "too large or too small"),
        ("--beta 1", "needs 2 numbers"),
        ("--beta 1,", "not a number"),
        ("--draws 0", "at least 1 draw"),
        ("--draws 2.5", "whole number"),
        ("--draws 1e12", "The limit is 1,000,000"),
        ("--seed -1", "not negative"),
        ("--omit x", "none to spare"),
        ("--omit x --errors skewed", "one assumption at a time"),
        ("--lambda 0", "λ must be positive"),
        ("--formula 'y ~ 1' --rival ridge", "nothing to shrink"),
        ("--formula 'y ~ x + I(x^2)' --rival end-points", "an intercept and one predictor"),
    ],
)
def test_refusals(run, options, message):
    status, out, err = run(options)
    assert (status, out) == (2, "")
    assert message in err


def test_the_limit_on_draws_falls_with_the_rows(run):
    data = "x,y\n" + "".join(f"{i},{i % 7}\n" for i in range(2000))
    assert "With 2,000 rows and 2 columns, the limit is 500,000." in run("--draws 500001", data)[2]


def test_opening_the_window_imports_none_of_it():
    code = (
        "import sys; from qtpy.QtWidgets import QApplication; a = QApplication([]);"
        "from hatmatrix.ui import TutorWidget; t = TutorWidget();"
        "print([m for m in sys.modules if '.simulat' in m or '.sampling.' in m])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
