"""Values that are kept as balls show the digits of the exact fractions, and decide exactly."""

import random
from fractions import Fraction

import numpy as np
import pytest
from fitting import fit_of
from flint import arb, ctx, fmpq, fmpq_mat
from hypothesis import given, settings
from hypothesis import strategies as st

from hatmatrix.exact.doubles import doubles
from hatmatrix.exact.rationals import LongRational, exactly, if_short
from hatmatrix.exact.roots import root
from hatmatrix.exact.solver import Solver
from hatmatrix.export.result import FitResult
from hatmatrix.notation import NumberStyle, decimal
from hatmatrix.regression import Inference, Influence
from hatmatrix.regression.anova import sequential
from hatmatrix.regression.distributions import to_float
from hatmatrix.regression.quartiles import residual_quartiles
from hatmatrix.summary.text import summary_text

STYLES = [NumberStyle(), NumberStyle(decimals=True, places=0), NumberStyle(typed_decimals=True)]


def shown(value):
    """Every way in which a number reaches the screen."""
    return (
        [style.numeral(value, exact) for style in STYLES for exact in (True, False)],
        [style.factored([value, fmpq(1, 2)]) for style in STYLES],
        [decimal(value, places, digits) for places, digits in ((0, 4), (4, 4), (3, 15), (0, 30))],
        (to_float(value), root(value * value, value), value.floor()),
    )


def doubles_of(seed, rows, names):
    rng = random.Random(seed)
    return {name: [repr(rng.uniform(1, 10)) for _ in range(rows)] for name in names}


def wide_columns(seed=1, rows=30, count=10):
    return doubles_of(seed, rows, [*(f"x{j}" for j in range(count)), "y"])


def by_dense_fractions(design_rows, y):
    """β̂, (XᵀX)⁻¹, H and e by FLINT's plain matrices, with no frame, ball or chain."""
    X, y = fmpq_mat(design_rows), fmpq_mat([[value] for value in y])
    inverse = (X.transpose() * X).inv()
    beta = inverse * X.transpose() * y
    return beta, inverse, X * inverse * X.transpose(), y - X * beta


def read(cells):
    return [fmpq(*Fraction(cell).as_integer_ratio()) for cell in cells]


@pytest.fixture
def no_exact_solving(monkeypatch):
    def refuse(solver, right):
        raise AssertionError("a long fraction was made")

    monkeypatch.setattr(Solver, "solution", refuse)


@settings(max_examples=12, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.booleans(), st.sampled_from([0, 2000, 1_760_000_000]))
def test_every_digit_from_a_ball_is_the_exact_values(seed, is_polynomial, origin):
    columns = wide_columns(seed, rows=14, count=1 if is_polynomial else 9)
    columns["x0"] = [f"{origin + int(cell[0])}{cell[1:]}" for cell in columns["x0"]]
    *xs, y = map(read, columns.values())
    powers = range(2, 8) if is_polynomial else ()
    fit = fit_of("y ~ ." + "".join(f" + I(x0^{k})" for k in powers), **columns)
    rows = [[1, *row, *(row[0] ** k for k in powers)] for row in zip(*xs, strict=True)]
    beta, inverse, hat, e = by_dense_fractions(rows, y)
    sse = (e.transpose() * e)[0, 0]
    pairs = [
        (fit.sse, sse),
        (fit.hat[0, 5], hat[0, 5]),
        (fit.inverse[1, 2], inverse[1, 2]),
        (Inference(fit).variances[1], sse / fit.df_residual * inverse[1, 1]),
        *((fit.beta[j, 0], beta[j, 0]) for j in range(fit.p)),
        *((fit.residuals[i, 0], e[i, 0]) for i in range(4)),
        *((fit.leverage(i), hat[i, i]) for i in range(4)),
        (residual_quartiles(fit)[2], sum(sorted(e)[6:8]) / 2),
    ]
    for value, truth in pairs:
        assert isinstance(value, LongRational)
        assert shown(value) == shown(truth)
        assert exactly(value) == truth
    basis = fit.space.orthonormal_basis
    assert basis @ basis.T == pytest.approx(np.array(hat.tolist(), float), abs=1e-9)
    assert doubles(fit.residuals, 1e-12)[0] == pytest.approx(list(map(float, e)), abs=1e-12)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.sampled_from([1, 5, 12345, 99995, 100005, 999995, 2302363]),
    st.sampled_from([1, 3, 7, 8192]),
    st.integers(-25, 25),
    st.sampled_from([0, 1, -1]),
    st.integers(10, 120),
    st.sampled_from([40, 100, 256]),
)
def test_a_ball_across_a_boundary_of_rounding_is_settled_exactly(
    top, bottom, power, side, nearness, bits
):
    truth = fmpq(top, bottom) * fmpq(10) ** power * (1 + side * fmpq(1, 10**nearness))
    for signed in (truth, -truth):
        with ctx.workprec(bits):
            ball = arb(signed) * 3 / 3
        assert shown(LongRational(ball, bits, lambda value=signed: value)) == shown(signed)


@pytest.mark.usefixtures("no_exact_solving")
@pytest.mark.parametrize("term", ["x{}", "log(x{})", "I(x0^1{})"])
def test_a_wide_model_is_shown_and_checked_without_its_long_fractions(term):
    fit = fit_of("y ~ " + " + ".join(map(term.format, range(10))), **wide_columns())
    assert fit.space.is_projection
    assert fit.is_orthogonal
    assert (fit.X.T @ fit.residuals)[3, 0] == 0
    assert fit.fitted.dot(fit.residuals) == 0
    assert (fit.hat @ fit.y).equals(fit.fitted)
    assert not (fit.hat @ fit.y).equals(fit.y)
    assert not (fit.hat * 2).equals(fit.hat)
    assert 0 < Influence.at(fit, 2).cooks_distance < 1 + abs(Influence.at(fit, 2).dfbetas[1])
    parts = sum(source.sum_of_squares for source in sequential(fit).values())
    assert float(parts) == float(fit.sst - fit.sse)
    assert summary_text(fit).count("\n") > fit.p


def test_a_residual_far_below_any_ball_is_not_zero():
    columns = wide_columns()
    totals = [a + 2 * b for a, b in zip(read(columns["x0"]), read(columns["x3"]), strict=True)]
    perfect = fit_of(**columns | {"y": totals})
    assert perfect.sse == 0
    gains = [source.sum_of_squares for source in sequential(perfect).values()]
    assert list(map(bool, gains)) == [True] * 4 + [False] * 6
    assert perfect.coefficients == [0, 1, 0, 0, 2, *[0] * 6]
    nudged = fit_of(**columns | {"y": [f"{totals[0]} + 1e-150", *totals[1:]]})
    assert nudged.sse > 0
    assert nudged.sse * 10**300 == 1 - nudged.leverage(0)
    assert all(nudged.coefficients)


def test_short_values_among_long_ones_are_found():
    fit = fit_of(**{"solo": [1] + [0] * 29} | wide_columns())
    assert (fit.leverage(0), fit.residuals[0, 0]) == (1, 0)
    assert NumberStyle().text(fit.fitted.dot(fit.residuals) + fmpq(2, 7)) == "2/7"
    assert if_short(fit.sse) is None


def test_dependence_among_wide_columns_is_exact():
    columns = wide_columns()
    whole = [random.Random(k).randrange(10**17) for k in range(30)]
    extra = {"a": whole, "b": [3 * value + 1 for value in whole]}
    assert fit_of(**extra | columns).dependencies[0].text(NumberStyle()) == "b = 1 + 3 a"
    extra["b"][0] += 1
    assert fit_of(**extra | columns).full_rank


def test_json_has_the_whole_fractions():
    columns = wide_columns(rows=14)
    *xs, y = map(read, columns.values())
    beta, _, hat, e = by_dense_fractions([[1, *row] for row in zip(*xs, strict=True)], y)
    result = FitResult(fit_of(**columns)).to_json()
    assert result["beta"] == list(map(str, beta))
    assert result["residuals"] == list(map(str, e))
    assert result["leverage"] == [str(hat[i, i]) for i in range(14)]


def test_a_sum_over_many_rows_can_be_made_exactly():
    sse = fit_of(**wide_columns()).sse
    assert exactly(sum([sse] * 3000)) == 3000 * exactly(sse)
