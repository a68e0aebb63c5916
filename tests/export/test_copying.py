import numpy as np
import pytest
from export.running import AWKWARD, HOSTILE
from flint import fmpq

from hatmatrix.errors import UserError
from hatmatrix.export.cells import table_without_fractions
from hatmatrix.export.copying import WholeMatrix
from hatmatrix.files import load, load_example
from hatmatrix.notation import NumberStyle
from hatmatrix.regression import Matrix, derive
from hatmatrix.typeset.latex import escaped


def whole(matrix, **style):
    return WholeMatrix(matrix, NumberStyle(**style))


def test_each_form_of_a_small_matrix():
    matrix = whole(Matrix.of([[fmpq(9, 7), 2], [-1, fmpq(1, 14)]]))
    assert matrix.latex() == r"\frac{1}{14} \begin{bmatrix} 18 & 28 \\ -14 & 1 \end{bmatrix}"
    assert matrix.spreadsheet() == f"{9 / 7}\t2\n-1\t{1 / 14}\n"
    assert matrix.r() == "matrix(c(\n  9/7, 2,\n  -1, 1/14\n), nrow = 2, byrow = TRUE)"
    assert matrix.numpy() == "np.array([\n    [9/7, 2],\n    [-1, 1/14],\n], float)"


def test_a_fraction_too_long_for_the_screen_is_copied_exactly():
    number = whole(Matrix.of([[fmpq(-123456789012, 98765432101)]]))
    assert number.r() == "-123456789012/98765432101"
    assert number.latex() == r"-\frac{123456789012}{98765432101}"


def test_results_of_float_data_are_copied_as_decimals_in_every_form():
    x, y = np.random.default_rng(4).normal(size=(2, 9))
    fit = derive(load({"x": list(x), "y": list(y)}).document).strict_fit()
    fitted = whole(fit.fitted)
    for text in (fitted.spreadsheet(), fitted.r(), fitted.numpy(), fitted.latex()):
        assert "/" not in text and "frac" not in text and len(text) < 300
    expected = np.polyval(np.polyfit(x, y, 1), x)
    assert np.loadtxt(fitted.spreadsheet().splitlines()) == pytest.approx(expected, abs=1e-14)


def test_a_spreadsheet_gets_no_fraction_and_no_markup():
    assert table_without_fractions([["1.5", "a/b"]]) == ""
    assert "<td>-0.25</td><td>&lt;b&gt;</td>" in table_without_fractions([["-1/4", "<b>"]])


def test_a_matrix_that_the_screen_elides_is_copied_whole():
    fit = derive(load_example("duke-forest")).strict_fit()
    hat = np.loadtxt(whole(fit.hat).spreadsheet().splitlines())
    X = np.loadtxt(whole(fit.X).spreadsheet().splitlines())
    assert hat == pytest.approx(X @ np.linalg.pinv(X))
    assert whole(fit.X.T).latex().count("&") == 2 * 97


def test_a_huge_hat_matrix_is_refused_with_the_limit():
    with pytest.raises(UserError, match="2,499 × 2,499, and at most 1,000,000"):
        whole(derive(AWKWARD["long"]).strict_fit().hat).r()


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        (HOSTILE[:5] + HOSTILE[-11:], r"=1+1 \$x\_ \textbackslash{}b \%\textless{}i\textgreater{}"),
        ("größe ŷ β̂", r"gr\"{o}\ss{}e \^{y} \ensuremath{\hat{\beta}}"),
        ("a--b\n\nc", r"a-{}-b  c"),
        ("m²", r"m\ensuremath{{}^{\text{2}}}"),
    ],
)
def test_text_stays_text_in_latex(text, latex):
    assert escaped(text) == latex
