"""The scripts are run. tests/checks/exports.py does the same for more models, and for LaTeX."""

import re
import shutil

import numpy as np
import pytest
from export.running import AWKWARD, HOSTILE, document, run_python, run_r, worst_error

from hatmatrix.export.scripts.numpy_script import NumpyScript
from hatmatrix.export.scripts.r_script import RScript
from hatmatrix.files import load_example
from hatmatrix.regression import derive

needs_r = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")


def script(language, source):
    return str(language(derive(source)))


@pytest.mark.parametrize("name", AWKWARD)
def test_numpy_gives_our_results(name, tmp_path):
    fit = derive(AWKWARD[name]).strict_fit()
    (tmp_path / "fit.py").write_text(script(NumpyScript, AWKWARD[name]), "utf-8")
    printed, found = run_python(tmp_path / "fit.py")
    assert worst_error(printed, fit) < 1e-8
    assert list(found["rows"]) == [row + 1 for row in fit.frame.table_rows()]
    exact = {"y_hat": fit.fitted.values(), "e": fit.residuals.values(), "leverage": fit.leverages}
    for key, values in exact.items():
        assert found[key] == pytest.approx(np.array(list(map(float, values))), rel=1e-7, abs=1e-7)


@needs_r
def test_r_gives_our_coefficients(tmp_path):
    scripts = [script(RScript, source) for source in AWKWARD.values()]
    (tmp_path / "all.R").write_text('cat("\\f"); rm(list = ls())\n'.join(scripts), "utf-8")
    for name, printed in zip(AWKWARD, run_r(tmp_path / "all.R").split("\f"), strict=True):
        assert worst_error(printed, derive(AWKWARD[name]).strict_fit()) < 1e-8, name


@needs_r
def test_lm_lines_up_with_our_columns_when_r_would_order_them_otherwise(tmp_path):
    (tmp_path / "fit.R").write_text(script(RScript, AWKWARD["interaction-order"]))
    lines = run_r(tmp_path / "fit.R").split("lm:\n")[1].split("\n\n")[0].splitlines()
    ours, theirs = np.array([line.split()[:2] for line in lines], float).T
    assert ours == pytest.approx(theirs, abs=1e-8)


def test_no_statement_is_so_long_that_r_would_crawl_through_it():
    statements = re.split(r"\n(?=\w)", script(RScript, AWKWARD["long-in-time"]))
    assert max(statement.count("\n") for statement in statements) < 200


def test_an_ordinary_fit_uses_the_textbook_formula():
    source = load_example("first-line")
    in_r, in_python = script(RScript, source), script(NumpyScript, source)
    assert "X <- model.matrix(model, data)\n" in in_r
    assert "beta <- solve(t(X) %*% X) %*% t(X) %*% y\n" in in_r
    assert "beta = np.linalg.inv(X.T @ X) @ X.T @ y\n" in in_python
    assert "trusted" not in in_r + in_python


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("dependent", "The columns are dependent (b = 2 a)"),
        ("quadratic-in-year", "uses the QR decomposition instead"),
        ("quartic-in-year", "orthogonal in exact arithmetic"),
    ],
)
def test_a_script_says_why_it_leaves_the_formula(name, words, tmp_path):
    (tmp_path / "fit.py").write_text(script(NumpyScript, AWKWARD[name]))
    assert words in " ".join(run_python(tmp_path / "fit.py")[0].split())


def test_a_coefficient_near_zero_does_not_condemn_the_formula():
    source = document({"x": "-1 0 1", "y": "5 9 5.00000000001"}, "y ~ x")
    assert "beta <- solve(t(X) %*% X)" in script(RScript, source)


def test_a_response_that_doubles_cannot_hold_is_admitted():
    source = document({"x": "1 2 3", "y": [10**20 + k for k in (1, 3, 8)]}, "y ~ x")
    assert "Even rounding y to a double" in script(RScript, source)


@pytest.mark.parametrize("language", [RScript, NumpyScript])
def test_a_hostile_name_stands_as_typed(language):
    assert HOSTILE in script(language, AWKWARD["hostile"])


@pytest.mark.parametrize("name", ['a)"b\\', ')-"\')"', "tab\there", "\u202eback", "`a`", "'''"])
def test_no_name_breaks_out_of_its_string(name, tmp_path):
    source = document({"g": [name, "z", name, "z"], "y": "1 2 4 7"}, "y ~ 0 + g", title=name)
    (tmp_path / "fit.py").write_text(script(NumpyScript, source), "utf-8")
    assert sorted(run_python(tmp_path / "fit.py")[1]["beta"]) == [2.5, 4.5]
    if shutil.which("Rscript"):
        (tmp_path / "fit.R").write_text(script(RScript, source), "utf-8")
        assert "2.500000000  g" in run_r(tmp_path / "fit.R")
