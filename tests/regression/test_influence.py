"""The closed forms against real refits, and the floats against the closed forms."""

import math
from fractions import Fraction

import numpy as np
import pytest
from flint import fmpq
from hypothesis import example, given, settings
from hypothesis import strategies as st

from hatmatrix.document.edits import switch_rows
from hatmatrix.exact.roots import long_root
from hatmatrix.files import load
from hatmatrix.plotdata.influence_arrays import Measure, Measures
from hatmatrix.regression import Influence, Undefined, derive, undefined

NAMES = [
    "leverage",
    "loo_residual",
    "rstandard",
    "rstudent",
    "cooks_distance",
    "dffits",
    "covratio",
]
FORMULAS = ["y ~ x", "y ~ x + z", "y ~ 0 + x", "y ~ 1", "y ~ x * z", "y ~ x + I(2 * x) + z"]

# Few different values, so that ties, perfect fits and leverage 1 all come up.
cells = st.sampled_from(["0", "1", "2", "-3", "0.5", "7/3", "40"])
tables = st.lists(st.tuples(cells, cells, cells), min_size=2, max_size=9).map(
    lambda rows: dict(zip("xzy", zip(*rows, strict=True), strict=True))
)


def fit_of(columns, formula):
    return derive(load(columns, formula).document).strict_fit()


def in_errors(change, variance):
    """change / √variance, where 0/0 is undefined and anything else over 0 is infinite."""
    if variance:
        return pytest.approx(float(change) / math.sqrt(float(variance)), rel=1e-13, abs=0)
    return math.copysign(math.inf, float(change)) if change else undefined.ZERO_OVER_ZERO


@settings(max_examples=250)
@given(tables, st.sampled_from(FORMULAS))
@example({"x": [1, 2, 3, 4, 5], "z": [0] * 5, "y": [1, 2, 9, 4, 5]}, "y ~ x")
@example({"x": [1, 2, 3, 4, 5], "z": [0, 0, 0, 0, 1], "y": [1, 3, 2, 6, 5]}, "y ~ x + z")
def test_leaving_a_row_out_agrees_with_a_refit(columns, formula):
    document = load(columns, formula).document
    fit = derive(document).fit
    for i, together in enumerate(Influence.of_all(fit)):
        refit = derive(switch_rows(document, [i], on=False)).fit
        for row in together, Influence.at(fit, i):
            check_against_refit(row, fit, refit)


def check_against_refit(row, fit, refit):
    if refit.rank < fit.rank:
        assert row.leverage == 1
        assert row.loo_residual == row.beta_without == undefined.LEVERAGE_ONE
        assert all(isinstance(getattr(row, name), Undefined) for name in NAMES[1:])
        return
    x, change = fit.X.row(row.position), fit.beta - refit.beta
    miss = fit.y[row.position, 0] - (x @ refit.beta).scalar
    assert row.loo_residual == miss
    assert row.beta_without.equals(refit.beta)
    if not fit.sse:
        assert row.rstandard == row.rstudent == row.cooks_distance == undefined.PERFECT_FIT
        return
    s2, s2_without, moved = fit.sigma_squared, refit.sigma_squared, fit.X @ change
    assert row.rstandard == in_errors(row.residual, s2 * (1 - row.leverage))
    if fit.rank:
        assert row.cooks_distance == moved.dot(moved) / (fit.rank * s2)
    if not refit.df_residual:
        assert row.rstudent == row.dffits == row.covratio == undefined.NO_SPARE_DEGREE
        return
    assert row.rstudent == in_errors(miss, s2_without * (1 + (x @ refit.inverse @ x.T).scalar))
    if row.leverage:
        assert row.dffits == in_errors((x @ change).scalar, s2_without * row.leverage)
    assert list(row.dfbetas) == [
        in_errors(change[j, 0], s2_without * fit.inverse[j, j])
        if j in fit.kept
        else undefined.DEPENDENT
        for j in range(fit.p)
    ]
    if fit.full_rank:
        ratio = (refit.inverse * s2_without).core.det() / (fit.inverse * s2).core.det()
        assert row.covratio == pytest.approx(float(ratio), rel=1e-14, abs=0)


def check_floats(fit):
    measures = Measures(fit)
    for measure in [*map(Measure, NAMES), *(Measure("dfbetas", j) for j in range(fit.p))]:
        exact = [measure.of(row) for row in Influence.of_all(fit)]
        unit = (measure.name == "loo_residual" and long_root(fit.sse)) or 1
        expected = [math.nan if isinstance(v, Undefined) else float(v / unit) for v in exact]
        np.testing.assert_allclose(measures.floats(measure), expected, rtol=1e-8, atol=1e-9)
        gaps = {k: gap for gap, positions in measures.gaps(measure).items() for k in positions}
        assert gaps == {k: v for k, v in enumerate(exact) if isinstance(v, Undefined)}


@settings(max_examples=150)
@given(tables, st.sampled_from([*FORMULAS, "y ~ sin(x) + z", "exp(y) ~ x"]))
def test_floats_agree_with_the_exact_values(columns, formula):
    check_floats(fit_of(columns, formula))


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([1, 2, 3, 4, 10**12], [2, 1, 5, 3, 4]),
        ([1, 2, 3, 4, 6], [2, 1, 10**14, 3, 4]),
        ([1_760_000_000 + k for k in (0, 1, 2, 4, 9)], [2, 1, 5, 3, 4]),
        (["1e-200", "2e-200", "4e-200", "5e-200"], ["3e250", "1e250", "7e250", "4e250"]),
    ],
)
def test_floats_near_leverage_1_and_at_extreme_scales(x, y):
    check_floats(fit_of({"x": x, "y": y}, "y ~ x"))


def test_rounded_data_still_reach_infinity_and_zero_over_zero():
    fit = fit_of({"x": [1, 2, 4, 8, 16], "y": [0, 1, 9, 3, 4]}, "y ~ I(log(x) - log(4))")
    for row in Influence.at(fit, 2), Influence.of_all(fit)[2]:
        assert (row.rstudent, row.covratio) == (math.inf, 0)
        assert row.dfbetas == [math.inf, undefined.ZERO_OVER_ZERO]


def test_a_value_on_the_cutoff_is_not_flagged():
    measures = Measures(fit_of({"x": [1, 1, 1, 1, 2, 0], "y": [1, 2, 3, 4, 5, 7]}, "y ~ 0 + x"))
    assert list(measures.flags(Measure("leverage"))) == [False] * 4 + [True, False]
    tied = Measures(fit_of({"x": ["0.1"] * 3 + [0] * 3, "y": [1, 2, 3, 4, 5, 7]}, "y ~ 0 + x"))
    assert tied.row(0).leverage == fmpq(2, 6)
    assert not tied.flags(Measure("leverage")).any()


def test_sorting_keeps_ties_in_row_order_and_undefined_last():
    x = [Fraction(k, 10) for k in (1, 2, 3, 4, 5, 9)]
    columns = {"x": x, "z": [0, 0, 0, 0, 0, 1], "y": [1, 3, 2, 7, 4, 5]}
    measures = Measures(fit_of(columns, "y ~ x + z"))
    assert list(measures.order(Measure("leverage"), descending=True)) == [5, 0, 4, 1, 3, 2]
    assert list(measures.order(Measure("rstandard"), descending=True)) == [3, 1, 0, 2, 4, 5]
    assert list(measures.order(Measure("rstandard"), descending=False)) == [4, 2, 0, 1, 3, 5]
