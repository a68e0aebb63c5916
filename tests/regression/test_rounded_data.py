"""A column that a computer worked out from others is dependent, and no honest column is."""

import math
import random
from decimal import Decimal

import numpy as np
import pytest
from fitting import fit_of
from flint import fmpq

from hatmatrix.notation import NumberStyle
from hatmatrix.regression import Matrix
from hatmatrix.regression.comparison import nesting

SAVED_AS = ["{!r}", "{:.18e}", "{:.9f}", "{:.12f}", *(f"{{:.{k}g}}" for k in (9, 10, 12, 15, 17))]


def measured(seed, rows=12, places=1, low=1, high=40):
    rng = random.Random(seed)
    return [round(rng.uniform(low, high), places) for _ in range(rows)]


def saved(values, form="{!r}"):
    return [form.format(value) for value in values]


def relations(fit):
    return [dependency.text(NumberStyle(typed_decimals=True)) for dependency in fit.dependencies]


def test_the_relation_is_named_and_the_fit_is_the_one_without_the_column():
    c, y = measured(1), measured(2)
    fit = fit_of("y ~ C + F", C=c, F=[value * 9 / 5 + 32 for value in c], y=y)
    assert relations(fit) == ["F ≈ 32 + 1.8 C"]
    assert fit.coefficients[:2] == fit_of("y ~ C", C=c, y=y).coefficients
    assert (fit.rank, fit.df_residual) == (2, 10)
    assert (fit.X @ fit.null_vector(fit.dependencies[0])).is_zero()
    assert (fit.X.T @ fit.residuals).is_zero()


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize("rows", [5, 40, 1200])
def test_any_number_of_saved_digits_in_any_order(form, rows):
    a, b, other = (measured(seed, rows) for seed in (rows, 2, 3))
    mixed = saved([u / 3 + v / 7 - 1 for u, v in zip(a, b, strict=True)], form)
    for order in ("a + b + mixed + other", "mixed + other + a + b", "a + mixed + b + other"):
        fit = fit_of(f"y ~ {order}", a=a, b=b, mixed=mixed, other=other, y=measured(4, rows))
        (dependency,) = fit.dependencies
        assert dependency.column.name == order.replace(" + other", "").split()[-1]
        assert "other" not in relations(fit)[0]


@pytest.mark.parametrize("form", SAVED_AS)
def test_columns_that_were_all_rounded_after_the_sum(form):
    a, b = measured(5, places=20), measured(6, places=20, low=-1e3, high=1e3)
    total = [u + v for u, v in zip(a, b, strict=True)]
    fit = fit_of(a=saved(a, form), b=saved(b, form), total=saved(total, form), y=measured(7))
    assert [text.replace("=", "≈") for text in relations(fit)] == ["total ≈ a + b"]


def test_a_difference_carries_the_rounding_of_its_large_terms():
    sales = measured(8, places=2, low=90_000, high=90_050)
    costs = measured(9, places=2, low=90_000, high=90_050)
    profit = [u - v for u, v in zip(sales, costs, strict=True)]
    fit = fit_of(sales=sales, costs=costs, profit=profit, y=measured(10))
    assert relations(fit) == ["profit ≈ sales − costs"]


def test_shares_add_up_to_the_intercept():
    counts = [measured(seed, 30) for seed in (11, 12, 13)]
    a, b, c = (np.array(counts) / np.sum(counts, axis=0)).tolist()
    assert relations(fit_of(a=a, b=b, c=c, y=counts[0])) == ["c ≈ 1 − a − b"]
    total = list(map(sum, zip(a, b, c, strict=True)))
    assert len(set(total)) > 1
    assert relations(fit_of(total=total, y=counts[0])) == ["total ≈ 1"]


@pytest.mark.parametrize("form", ["{!r}", "{:.10g}"])
@pytest.mark.parametrize(
    ("terms", "function"),
    [
        ("log(x)", math.log),
        ("x + I(x^2)", lambda x: x * x),
        ("sqrt(x)", math.sqrt),
        ("x", lambda x: (x - 20.3) / 11.7),
    ],
)
def test_a_saved_column_can_repeat_what_the_formula_builds(terms, function, form):
    x = measured(14, places=20)
    columns = {"x": saved(x, form), "z": saved(map(function, x), form), "y": measured(15)}
    assert len(fit_of(f"y ~ {terms} + z", **columns).dependencies) == 1
    assert len(fit_of(f"y ~ z + {terms}", **columns).dependencies) == 1


def test_a_rounded_value_for_each_group():
    groups = list("abc" * 4)
    means = [{"a": 0.1, "b": 0.7, "c": 1.9}[g] + k - k for k, g in enumerate(groups, 1)]
    assert len(set(means)) > 3
    assert fit_of("y ~ g + mean", g=groups, mean=means, y=measured(16)).rank == 3


def test_the_rank_that_rounding_took_up_goes_to_a_later_column():
    c = [29.4, 0.4, 17.3]
    fit = fit_of(C=c, F=[value * 9 / 5 + 32 for value in c], z=[1, 5, 2], y=[1, 2, 4])
    assert fit.kept == (0, 1, 3)


@pytest.mark.parametrize("seed", range(4))
def test_powers_of_one_rounded_column_keep_their_rank(seed):
    columns = {"x": measured(seed, 60, 9, -9, -3), "y": measured(17, 60)}
    powers = " + ".join(f"I(x^{k})" for k in range(1, 13))
    assert fit_of(f"y ~ {powers}", **columns).full_rank
    columns["z"] = measured(18, 60, places=12)
    assert fit_of(f"y ~ {powers} + z", **columns).full_rank
    assert fit_of(f"y ~ z + {powers}", **columns).full_rank


@pytest.mark.parametrize("step", ["1", "0.1", "0.001", "0.000001"])
@pytest.mark.parametrize("terms", ["t", "t + z", "z + t + I(t^2) + I(t^3)", "t * g + z"])
def test_timestamps_keep_their_rank(step, terms):
    t = [1_760_000_000 + Decimal(step) * k for k in range(12)]
    z = [k + noise for k, noise in enumerate(measured(19, places=15, low=-1, high=1))]
    assert fit_of(f"y ~ {terms}", t=t, z=z, g="a b " * 6, y=measured(20)).full_rank


@pytest.mark.parametrize(
    "second",
    ["1 1 1e-8", "1 1 1.00000001", "1 1.00000001 0.99999999", "1 1 1+1e-12", "1 1 1+1/3^40"],
)
def test_a_typed_matrix_keeps_its_rank(second):
    first = "1 1 0" if second.endswith(" 1e-8") else "1 1 1"
    assert fit_of("y ~ 0 + a + b", a=first, b=second, y="1 2 4").full_rank


def test_a_rounded_bystander_does_not_make_typed_columns_dependent():
    a = [0, *range(1, 12)]
    fit = fit_of(r=measured(21, places=20), a=a, b=["1e-20", *a[1:]], y=measured(22))
    assert fit.full_rank


def test_a_difference_above_the_last_digit_is_real():
    x = measured(23)
    noise = measured(24, places=5, low=-1, high=1)
    near = saved([u / 3 + 1e-7 * v for u, v in zip(x, noise, strict=True)], "{:.10f}")
    assert fit_of(x=x, near=near, y=noise).full_rank
    assert fit_of(x=x, third=saved([u / 3 for u in x], "{:.6f}"), y=noise).full_rank


def test_predictions_and_comparisons_allow_for_the_rounding():
    c = measured(1)
    columns = {"C": c, "F": saved([v / 0.7 for v in c], "{:.10g}"), "z": measured(3), "y": c[::-1]}
    fit = fit_of("y ~ C + F + z", **columns)
    assert not fit.space.broken_by(Matrix.of([[1, 100, fmpq(1428571429, 10**7), 5]]))
    assert fit.space.broken_by(Matrix.of([[1, 100, fmpq(142857, 1000), 5]]))
    assert nesting(fit_of("y ~ F", **columns), fit).df == 1
