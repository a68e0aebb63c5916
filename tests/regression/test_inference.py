"""Intervals, the analysis of variance, prediction, and the summary's text."""

import math
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest
from flint import fmpq

from hatmatrix.errors import UserError
from hatmatrix.files import load
from hatmatrix.notation import Notation, NumberStyle
from hatmatrix.plotdata import residual_plots
from hatmatrix.regression import Inference, derive, undefined
from hatmatrix.regression.anova import decomposition, sequential
from hatmatrix.regression.prediction import Prediction
from hatmatrix.regression.quartiles import residual_quartiles
from hatmatrix.summary import sections
from hatmatrix.summary import text as summary
from hatmatrix.summary.tabulation import square_entry

DATA = {
    "x": [1, 2, 3, 6, 7, 9, 12, 13],
    "z": [4, 1, 5, 2, 8, 3, 3, 9],
    "g": list("abcabcab"),
    "y": [2, 5, 3, 8, 7, 12, 11, 19],
}
LINE = {"x": [1, 2, 3, 6], "y": [2, 5, 3, 8]}
T_95_ON_2 = 0.95 * math.sqrt(2 / (1 - 0.95**2))


def fit_of(formula, columns=DATA):
    return derive(load(columns, formula).document).strict_fit()


def predict(fit, **texts):
    return Prediction.typed(fit, texts, {node: v[0] for node, v in fit.design.levels.items()}, {})


def test_intervals_by_the_textbook_formulas_for_a_line():
    fit, s2, sxx = fit_of("y ~ x", LINE), 69 / 28, 14
    slope = Inference(fit).confidence_intervals(0.95)[1]
    assert slope.centre == fmpq(15, 14)
    assert float(slope.margin) == pytest.approx(T_95_ON_2 * math.sqrt(s2 / sxx), rel=1e-13)
    at_ten, h = predict(fit, x="20/2"), 1 / 4 + (10 - 3) ** 2 / sxx
    assert at_ten.value == 12
    for new in False, True:
        margin = float(at_ten.interval(0.95, new).margin)
        assert margin == pytest.approx(T_95_ON_2 * math.sqrt(s2 * (h + new)), rel=1e-13)


def test_a_blank_is_the_mean_and_bad_input_is_explained():
    assert predict(fit_of("y ~ x", LINE)).value == fmpq(9, 2)
    with pytest.raises(UserError, match="For “x”: “len” is not a number"):
        predict(fit_of("y ~ x"), x="len")
    with pytest.raises(UserError, match="The model has no value there"):
        predict(fit_of("y ~ log(x)"), x="0")


@pytest.mark.parametrize("formula", ["y ~ x + z + w", "y ~ log(x) + log(z) + log(x * z) + w"])
def test_prediction_with_dependent_columns(formula):
    columns = DATA | {"w": [x + z for x, z in zip(DATA["x"], DATA["z"], strict=True)]}
    fit = fit_of(formula, columns)
    within = predict(fit, x="3", z="5", w="8")
    assert within.broken is None
    assert float(within.value) == pytest.approx(float(fit.fitted[2, 0]), rel=1e-15)
    broken = predict(fit, x="3", z="5", w="9").broken
    assert broken is None if "log" in formula else broken.column.name == "w"


@pytest.mark.parametrize(
    ("formula", "ladder"),
    [
        ("y ~ x * g + z", ["1", "x", "x + g", "x + g + z", "x * g + z"]),
        ("y ~ 0 + x + g", ["1", "x", "x + g"]),
        ("y ~ x + I(2 * x) + z", ["1", "x", "x + z"]),
    ],
)
def test_each_term_adds_what_a_refit_gains(formula, ladder):
    fit, fits = fit_of(formula), [fit_of(f"y ~ {right}") for right in ladder]
    gains = [(b.rank - a.rank, a.sse - b.sse) for a, b in pairwise(fits)]
    assert [(source.df, source.sum_of_squares) for source in sequential(fit).values()] == gains
    model, error, total = decomposition(fit)
    assert (model.df + error.df, total.df) == (7, 7)
    assert model.sum_of_squares + error.sum_of_squares == total.sum_of_squares == fits[0].sse


def test_without_ones_the_sums_of_squares_are_about_zero():
    fit = fit_of("y ~ 0 + x + z")
    total = decomposition(fit)[2]
    assert (total.df, total.sum_of_squares) == (8, sum(y * y for y in DATA["y"]))
    assert sum(s.sum_of_squares for s in sequential(fit).values()) == total.sum_of_squares - fit.sse
    assert "SST = ‖y‖², in the two together: n = 8." in sections.anova_section(fit, Notation())[1]


def test_an_added_variable_is_what_two_smaller_fits_leave():
    fit = fit_of("y ~ x + z")
    added = residual_plots.added_variable(fit, 2)
    assert added.column.values() == fit_of("z ~ x").residuals.values()
    assert added.response.values() == fit_of("y ~ x").residuals.values()
    assert residual_plots.added_variable(fit_of("y ~ x + I(2 * x)"), 2) == undefined.DEPENDENT


def test_normal_scores_are_those_of_qqnorm():
    scores = residual_plots.normal_scores(np.array([5, np.nan, -1, 2]))
    np.testing.assert_allclose(scores, [0.8694238, np.nan, -0.8694238, 0], atol=1e-7)
    assert residual_plots.normal_scores(np.arange(11.0))[0] == pytest.approx(-1.6906216)


@pytest.mark.parametrize("n", [12, 5000])
def test_the_trend_of_a_line_is_that_line(n):
    x = np.linspace(0, 3, n) ** 2
    across, up = residual_plots.trend(x, 2 * x - 1)
    assert len(across) == min(n, 100)
    np.testing.assert_allclose(up, 2 * across - 1, atol=1e-5)


def test_quartiles_by_either_route_are_numpy_s():
    fit = fit_of("y ~ x + z")
    quartiles = residual_quartiles(fit)
    assert quartiles == residual_quartiles(fit, residual_plots.residual_order(fit))
    expected = np.quantile(list(map(float, fit.residuals.values())), np.linspace(0, 1, 5))
    np.testing.assert_allclose(list(map(float, quartiles)), expected)


def test_a_narrow_interval_far_from_zero_shows_its_width():
    fit = fit_of("y ~ 1", {"y": ["1000.00000001", "1000.00000002", "1000.00000003"]})
    low, high = summary.coefficient_table(Inference(fit), 0.95).texts()[1][-2:]
    assert (low, high) == ("999.99999999516", "1,000.0000000448")


def test_long_sums_of_squares_take_a_power_of_ten():
    values = [fmpq(2, 3), fmpq(12345678), fmpq(28492742138), fmpq(999999999999), fmpq(10**15)]
    texts = ["0.6667", "12345678", "2.849e+10", "1.000e+12", "1e+15"]
    assert [square_entry(value, True).text for value in values] == texts


def test_the_covariance_is_exact():
    inference = Inference(fit_of("y ~ x", LINE))
    table = sections.covariance_section(inference, Notation(), NumberStyle())[1]
    assert table.texts()[1:] == [
        ["(Intercept)", "1725/784", "−207/392"],
        ["x", "−207/392", "69/392"],
    ]


def test_the_summary_needs_neither_numpy_nor_sympy():
    code = (
        "import sys; from hatmatrix.cli import main; main(['fit', '--example', 'duke-forest']);"
        "assert not {'numpy', 'sympy', 'qtpy'} & sys.modules.keys()"
    )
    printed = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True).stdout
    assert b"116652.3251" in printed
