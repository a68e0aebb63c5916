"""Simulated draws agree with theory, and with plain least squares on the same errors."""

from dataclasses import replace

import numpy as np
import pytest
from fitting import document_of, fit_of
from flint import fmpq

from hatmatrix.notation import Notation
from hatmatrix.progress import watching
from hatmatrix.regression import derive
from hatmatrix.simulation.drawing import Simulation
from hatmatrix.simulation.experiment import Experiment, Flaw, Rival, omittable
from hatmatrix.simulation.sample import last_sample
from hatmatrix.simulation.summing import SumCache
from hatmatrix.simulation.verdicts import Verdicts

XS = np.array([4, 1, 2, 7, 9, 12, 13, 15, 20, 18, 5, 10])
US = np.array([3, 1, 0, 5, 4, 9, 5, 8, 9, 12, 1, 2])
WS = np.array([1, 4, 2, 1, 9, 3, 1, 5, 2, 8, 1, 6])
DATA = {"x": XS, "u": US, "w": WS, "y": XS % 5 + 1}
X = np.c_[np.ones(12), XS]
WIDE = np.c_[X, US]
SIGMA = 3


def simulated(fit=None, beta=(1, 2), **settings):
    experiment = Experiment(beta=tuple(map(fmpq, beta)), sigma=fmpq(SIGMA), **settings)
    return Simulation(fit or fit_of("y ~ x", **DATA), experiment)


def normals(draws, n=12, seed=1):
    return np.random.default_rng(seed).standard_normal((draws, n))


def error_covariance(flaw):
    if flaw is Flaw.UNEQUAL_VARIANCE:
        variances = 100 ** ((XS - 1) / 19)
        return SIGMA**2 * np.diag(variances / variances.mean())
    gaps = np.abs(np.subtract.outer(range(12), range(12)))
    return SIGMA**2 * (0.8 if flaw is Flaw.CORRELATED else 0) ** gaps


@pytest.mark.parametrize("flaw", [flaw for flaw in Flaw if flaw is not Flaw.OMITTED])
def test_moments_agree_with_theory(flaw):
    draws, solver, errors = 40_000, np.linalg.pinv(X), error_covariance(flaw)
    simulation = simulated(draws=draws, flaw=flaw)
    estimates, covariance = simulation.least_squares, solver @ errors @ solver.T
    assert estimates.covariance == pytest.approx(covariance, rel=1e-9)
    s2 = np.trace((np.eye(12) - X @ solver) @ errors) / 10 / SIGMA**2
    assert simulation.expected_variance_ratio == pytest.approx(s2)
    products = (estimates.errors[:, :, None] * estimates.errors[:, None]).reshape(draws, 4)
    drawn = np.c_[estimates.errors, products, simulation.variance_ratios]
    gaps = drawn.mean(axis=0) - [0, 0, *covariance.ravel(), s2]
    assert (np.abs(gaps) < 4 * drawn.std(axis=0) / draws**0.5).all()


@pytest.mark.parametrize("level", [0.8, 0.95])
@pytest.mark.parametrize("rows", [3, 12])
def test_coverage_is_the_level(level, rows):
    simulation = simulated(fit_of(x=XS[:rows], y=US[:rows]), draws=40_000, level=level)
    for k in range(2):
        assert abs(simulation.coverage(k) - level) < 4 * (level * (1 - level) / 40_000) ** 0.5


@pytest.mark.parametrize("weights", ["", "w"])
def test_each_draw_is_the_least_squares_fit_of_its_sample(weights):
    fit = derive(replace(document_of("y ~ x + u", **DATA), weights=weights)).fit
    simulation, roots = (
        simulated(fit, (1, 2, -1), draws=20),
        np.sqrt(WS if weights else np.ones(12)),
    )
    ys = WIDE @ [1, 2, -1] + SIGMA * normals(20) / roots
    betas, squares, *_ = np.linalg.lstsq(WIDE * roots[:, None], (ys * roots).T)
    errors = betas.T - [1, 2, -1]
    assert simulation.least_squares.errors == pytest.approx(errors)
    variances = np.outer(squares / 9, np.linalg.inv(WIDE.T * roots**2 @ WIDE).diagonal())
    assert simulation.t == pytest.approx(errors / np.sqrt(variances))


def test_each_rival_is_what_its_name_says():
    ys, weights = X @ [1, 2] + SIGMA * normals(20), 100 ** -((XS - 1) / 19)
    slopes = (ys[:, 8] - ys[:, 1]) / 19
    expected = {
        Rival.END_POINTS: np.c_[ys[:, 1] - slopes, slopes],
        Rival.WEIGHTED: np.linalg.solve(X.T * weights @ X, X.T * weights @ ys.T).T,
        Rival.RIDGE: np.linalg.solve(X.T @ X + np.diag([0, 50]), X.T @ ys.T).T,
    }
    for rival, betas in expected.items():
        estimates = simulated(draws=20, rival=rival, penalty=fmpq(50)).rival
        assert estimates.errors + np.array([1, 2]) == pytest.approx(betas)
    shrunk = np.linalg.solve(X.T @ X + np.diag([0, 50]), X.T @ X @ [1, 2])
    assert estimates.bias == pytest.approx(shrunk - [1, 2])


def test_an_omitted_column_gives_the_textbook_bias():
    fit = fit_of("y ~ x + u", **DATA)
    simulation = simulated(fit, (1, 2, 5), draws=20, flaw=Flaw.OMITTED, omitted=2)
    betas, squares, *_ = np.linalg.lstsq(X, (WIDE @ [1, 2, 5] + SIGMA * normals(20)).T)
    assert simulation.least_squares.errors == pytest.approx(betas.T - [1, 2])
    assert simulation.variance_ratios == pytest.approx(squares / 10 / SIGMA**2)
    assert simulation.least_squares.bias == pytest.approx(5 * np.linalg.pinv(X) @ US)
    hidden = simulated(flaw=Flaw.OMITTED).least_squares.bias[1]
    assert hidden == pytest.approx(0.7 * SIGMA / XS.std())


@pytest.mark.parametrize(
    ("formula", "columns"),
    [("y ~ x", []), ("y ~ x + u", [1, 2]), ("y ~ x * u", [3]), ("y ~ poly(x, 2) + u", [3])],
)
def test_only_a_whole_outermost_term_can_be_omitted(formula, columns):
    assert omittable(fit_of(formula, **DATA)) == columns


@pytest.mark.parametrize("flaw", Flaw)
def test_a_draw_depends_on_the_seed_and_not_on_the_chunks(flaw, monkeypatch):
    whole = simulated(draws=30, flaw=flaw).least_squares.errors
    assert simulated(draws=30, flaw=flaw, seed=2).least_squares.errors != pytest.approx(whole)
    monkeypatch.setattr("hatmatrix.simulation.summing._CHUNK", 50)
    totals = []
    with watching(lambda _, total: totals.append(total)):
        assert simulated(draws=21, flaw=flaw).least_squares.errors == pytest.approx(whole[:21])
    assert totals.count(6) == 6


def test_spreading_x_narrows_the_slope_with_the_same_errors():
    wide = simulated(fit_of(x=4 * XS, y=US)).least_squares.errors[:, 1]
    assert 4 * wide == pytest.approx(simulated().least_squares.errors[:, 1])


def test_timestamps_lose_no_digits():
    far = simulated(fit_of(x=XS + 10**15, y=US))
    assert far.t[:, 1] == pytest.approx(simulated().t[:, 1], abs=1e-8)


def test_dependent_columns_estimate_the_same_mean():
    simulation = simulated(fit_of("y ~ x + v", x=XS, v=2 * XS + 1, y=US), (1, 2, 3))
    assert simulation.truth == [4, 8]
    assert simulation.t == pytest.approx(simulated().t)


@pytest.mark.parametrize("weights", ["", "w", "1/y"])
@pytest.mark.parametrize("omitted", [None, 2])
@pytest.mark.parametrize("formula", ["y ~ x + u", "log(y) ~ . + offset(w)", "y ~ scale(x) + u"])
def test_the_exact_fit_of_one_sample_is_the_last_draw(formula, omitted, weights):
    document = replace(document_of(formula, **{**DATA, "y": [*DATA["y"][1:], ""]}), weights=weights)
    fit = derive(document).fit
    settings = {"draws": 3, "flaw": Flaw.OMITTED, "omitted": omitted}
    simulation = simulated(fit, range(1, fit.p + 1), **settings)
    sample = last_sample(simulation, document).fit
    errors = [float(b - t) for b, t in zip(sample.coefficients, simulation.truth, strict=True)]
    assert errors == pytest.approx(simulation.least_squares.errors[-1], abs=0.01)


@pytest.mark.parametrize(
    ("flaw", "holding", "failing"),
    [
        (Flaw.NONE, "β̂₁ is unbiased; σ²(XᵀX)⁻¹ gives Var β̂₁; s² is unbiased; 9", ""),
        (Flaw.SKEWED, "σ²(XᵀX)⁻¹ gives Var β̂₁", "β̂₁ is not exactly normal"),
        (Flaw.UNEQUAL_VARIANCE, "Holds: β̂₁ is unbiased.", "caught β₁, which is too few"),
        (Flaw.CORRELATED, "Holds: β̂₁ is unbiased.", "times what σ²(XᵀX)⁻¹ gives"),
        (Flaw.OMITTED, "gives Var β̂₁", f"β̂₁ is {2.1 / XS.std():.3f} too high"),
    ],
)
def test_what_survives(flaw, holding, failing):
    holds, fails = Verdicts(simulated(draws=4000, flaw=flaw), Notation()).survival(1)
    assert holding in holds
    assert failing in fails if failing else not fails


def test_the_weighted_fit_wins_only_when_the_variances_are_unequal():
    def verdict(**settings):
        return Verdicts(simulated(rival=Rival.WEIGHTED, **settings), Notation()).rivalry(1)

    assert verdict().endswith("least squares wins, as Gauss–Markov says.")
    assert verdict(flaw=Flaw.UNEQUAL_VARIANCE).endswith("it beats least squares.")


def long_fit(changed=None):
    x = np.random.default_rng(5).integers(1, 99, 1300)
    x[700] = changed or x[700]
    return x, fit_of("y ~ x", x=x, y=x % 7)


@pytest.mark.parametrize("flaw", list(Flaw))
@pytest.mark.parametrize("changed", [50, 400])
def test_sums_kept_through_an_edit_change_no_draw(flaw, changed):
    experiment = Experiment(
        beta=(fmpq(1), fmpq(2)), sigma=fmpq(SIGMA), draws=20, flaw=flaw, rival=Rival.END_POINTS
    )
    cache, (x, edited) = SumCache(), long_fit(changed)
    Simulation(long_fit()[1], experiment, cache)
    kept, fresh = Simulation(edited, experiment, cache), Simulation(edited, experiment)
    assert kept.t == pytest.approx(fresh.t, rel=1e-7, abs=1e-8)
    assert kept.rival.errors == pytest.approx(fresh.rival.errors, rel=1e-7, abs=1e-8)
    errors, (square,), *_ = np.linalg.lstsq(np.c_[np.ones(1300), x], SIGMA * kept.last_errors)
    assert kept.least_squares.errors[-1] == pytest.approx(errors)
    assert kept.variance_ratios[-1] == pytest.approx(square / 1298 / SIGMA**2)


def test_an_edit_draws_only_its_own_block_again(monkeypatch):
    experiment, cache = Experiment(beta=(fmpq(1), fmpq(2)), sigma=fmpq(1), draws=5), SumCache()
    Simulation(long_fit()[1], experiment, cache)
    edited, seeds, generator = long_fit(400)[1], [], np.random.default_rng
    monkeypatch.setattr(np.random, "default_rng", lambda s: seeds.append(s) or generator(s))
    Simulation(edited, experiment, cache)
    assert seeds == [[1, 1]]


def test_neighbours_are_correlated_across_the_edge_of_a_block():
    fit = long_fit()[1]
    pairs = [
        simulated(fit, draws=1, seed=seed, flaw=Flaw.CORRELATED).last_errors[511:513]
        for seed in range(300)
    ]
    assert np.cov(np.transpose(pairs)) == pytest.approx(np.array([[1, 0.8], [0.8, 1]]), abs=0.2)
