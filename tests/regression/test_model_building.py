"""Criteria, VIFs, hypotheses and coefficients in words, against refits in numpy."""

import json
import math
import re

import numpy as np
import pytest

import hatmatrix
from hatmatrix.cli import main

_chance = np.random.default_rng(3)
DATA = {name: _chance.integers(10, 99, 14) / 10 for name in ("a", "b", "c", "w", "y")}
TABLE = {**{name: column.tolist() for name, column in DATA.items()}, "g": list("uvwuvwuvwuvwuv")}
A, B, C, W, Y = DATA.values()
ONES = np.ones(14)
V, LAST = (np.array([float(g == level) for g in TABLE["g"]]) for level in "vw")
DESIGNS = {
    "y ~ a + b + c": [ONES, A, B, C],
    "y ~ log(a) + g + log(a):b": [ONES, np.log(A), V, LAST, np.log(A) * B],
    "y ~ 0 + a + b": [A, B],
}


def solved(X, y, w):
    beta = np.linalg.lstsq(X * np.sqrt(w)[:, None], y * np.sqrt(w))[0]
    return beta, w @ (y - X @ beta) ** 2


@pytest.mark.parametrize("weights", [None, "w"])
@pytest.mark.parametrize("formula", DESIGNS)
def test_the_measures_agree_with_their_definitions(formula, weights):
    X, w = np.column_stack(DESIGNS[formula]), W if weights else ONES
    (n, p), (beta, sse) = X.shape, solved(X, Y, w)
    has_ones = int("0 +" not in formula)

    def total(v):
        return w @ (v - has_ones * np.average(v, weights=w)) ** 2

    def missed(i):
        return Y[i] - X[i] @ solved(*(np.delete(v, i, 0) for v in (X, Y, w)))[0]

    spreads = sse / n / w
    height = np.log(np.exp(-((Y - X @ beta) ** 2) / spreads / 2) / np.sqrt(2 * np.pi * spreads))
    expected = {
        "adj_r_squared": 1 - sse / (n - p) / (total(Y) / (n - has_ones)),
        "rmse": math.sqrt(sse / n),
        "press": sum(w[i] * missed(i) ** 2 for i in range(n)),
        "aic": -2 * height.sum() + 2 * (p + 1),
        "bic": -2 * height.sum() + math.log(n) * (p + 1),
        "vif": [
            total(X[:, j]) / solved(np.delete(X, j, 1), X[:, j], w)[1] for j in range(has_ones, p)
        ],
        "singular_values": np.linalg.svd(X)[1].tolist(),
    }
    fit = hatmatrix.fit(TABLE, formula, weights=weights)
    found = fit.to_json()
    for key, value in expected.items():
        assert found[key] == pytest.approx(value, rel=1e-10), key
    spread = np.cov([Y, *X.T[has_ones:]], aweights=w)
    correlations = [list(row.values()) for row in fit.correlations.values()]
    assert correlations == pytest.approx(spread / np.sqrt(np.outer(*[np.diag(spread)] * 2)))


def test_what_does_not_exist_is_null():
    perfect = hatmatrix.fit({"x": [1, 2, 4], "y": [3, 5, 9]}, "y ~ x")
    assert (perfect.aic, perfect.bic, perfect.rmse, perfect.press) == (None, None, 0, 0)
    assert perfect.test("x = 1") == {"f": None, "df": 1, "p_value": None}
    assert hatmatrix.fit({"x": [0, 0, 1], "y": [3, 5, 9]}, "y ~ x").press is None
    dependent = hatmatrix.fit(TABLE, "y ~ a + I(2*a) + I(0*b + 1)")
    assert (dependent.vif, dependent.singular_values[2:]) == ([1, None, None], [0, 0])
    assert dependent.correlations["y"]["I(0 * b + 1)"] is None
    assert len(hatmatrix.fit({"a": [1, 2], "b": [5, 3], "y": [1, 7]}).singular_values) == 2
    assert hatmatrix.fit(TABLE, "y ~ a", ridge=2).aic is None


@pytest.mark.parametrize("weights", [None, "w"])
@pytest.mark.parametrize(
    ("typed", "columns", "known"),
    [
        (["a = b"], [ONES, A + B, V, LAST], 0),
        (["2a - b/2 = 1"], [ONES, A + 4 * B, V, LAST], -2 * B),
        (["a = -3", "gv = gw"], [ONES, B, V + LAST], -3 * A),
        (["a = b = 0, a + b = 0"], [ONES, V, LAST], 0),
        (["g = 0"], [ONES, A, B], 0),
        (["(Intercept) == 5 and β₁ = `b`"], [A + B, V, LAST], 5),
        (["−(b1 − 0.5) = 3(beta_2 + 1e-1)"], [ONES, B - 3 * A, V, LAST], 0.2 * A),
    ],
)
def test_a_hypothesis_is_the_f_test_of_the_restricted_refit(typed, columns, known, weights):
    w = W if weights else ONES
    full = solved(np.column_stack([ONES, A, B, V, LAST]), Y, w)[1]
    restricted, df = solved(np.column_stack(columns), Y - known, w)[1], 5 - len(columns)
    found = hatmatrix.fit(TABLE, "y ~ a + b + g", weights=weights).test(*typed)
    assert (found["f"], found["df"]) == (pytest.approx((restricted - full) / df / (full / 9)), df)


@pytest.mark.parametrize(
    "formula",
    ["y ~ poly(a, 2) + log(b):g", "y ~ I(a^2) * I(b > 5) + `my x`", "y ~ a + a.1 + a1 + `1` + e"],
)
def test_every_name_that_is_printed_can_be_tested(formula):
    more = dict(zip(["my x", "a.1", "a1", "1", "e"], (C, B, C, W, C * W), strict=True))
    fit = hatmatrix.fit(TABLE | {name: v.tolist() for name, v in more.items()}, formula)
    names = [f"`{term}`" if term.isdigit() else term for term in fit.terms]
    found = [fit.test(f"{name} = 0")["p_value"] for name in names]
    assert found == pytest.approx(fit.p_values)


def test_with_dependent_columns_an_estimable_combination_is_tested():
    found = hatmatrix.fit(TABLE, "y ~ a + b + I(a + b)").test("a = b")
    assert found == hatmatrix.fit(TABLE, "y ~ a + b").test("a = b")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("a = 0", "cannot be estimated. In every row I(a + b) = a + b"),
        ("c = 1; 2c = 3", "contradicts itself: “2 c = 3”"),
        ("c + 1 = c", "contradicts itself"),
        ("c = c", "nothing to test"),
        ("c > 0", "is an equation"),
        ("c", "needs an equals sign"),
        ("c = ", "something on each side"),
        ("c * a = 0", "“c * a” is neither a term"),
        ("cc = 0", "“cc” is not a term of the model, which has (Intercept), a, b, c"),
        ("c / 0 = 1", "divides by zero"),
        ("c = 1," * 400, "at most 2,000 characters"),
    ],
)
def test_a_hypothesis_that_cannot_be_tested_says_why(typed, message):
    with pytest.raises(hatmatrix.UserError, match=re.escape(message)):
        hatmatrix.fit(TABLE, "y ~ a + b + c + I(a + b)").test(typed)


def test_the_command_tests_and_explains(capsys):
    command = ["fit", "--example", "two-predictors", "--test", "x1 = 2", "--test", "x2 = 2"]
    assert main([*command, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)["hypothesis"]
    assert found == {"f": pytest.approx(3 / 16), "df": 2, "p_value": pytest.approx(1.125**-1.5)}
    assert main([*command, "--explain"]) == 0
    text = capsys.readouterr().out
    assert "F = 0.1875 on 2 and 3 degrees of freedom" in text
    assert "RMSE (divided by n = 6): 0.4714" in text
    assert "x1: Each extra unit of x1 raises the predicted y by 2, with x2 held fixed." in text
    assert main([*command, "x1 = 3"]) == 2


GRID = {
    "x": [1, 2, 4, 8] * 4,
    "z": [1] * 4 + [3] * 4 + [2] * 4 + [5] * 4,
    "g": ["a"] * 8 + ["b"] * 8,
}


def exactly_following(rule):
    return {**GRID, "y": [rule(x, z, g == "b") for x, z, g in zip(*GRID.values(), strict=True)]}


@pytest.mark.parametrize(
    ("formula", "rule", "sentences"),
    [
        (
            "y ~ x * g + z",
            lambda x, z, b: 5 + 2 * x - 3 * b + 4 * x * b + z,
            [
                "The predicted y is 5 when x = 0, g = a and z = 0.",
                "Each extra unit of x raises the predicted y by 2 when g = a, with z held fixed.",
                "Going from g = a to g = b lowers the predicted y by 3 when x = 0, with z held",
                "with x and g held fixed.",
                "Going from g = a to g = b adds 4 to the effect of each extra unit of x",
            ],
        ),
        (
            "log(y) ~ log(x) + z + g",
            lambda x, z, b: f"7 * {x}^2 * 0.9^{z} * 3^{int(b)}",
            [
                "is 7.000 when x = 1, z = 0 and g = a",
                "Each 1% rise in x raises the predicted y by 2.010%",
                "lowers the predicted y by 10.0",
                "multiplies the predicted y by 3.000",
            ],
        ),
        (
            "y ~ log2(x) + I(z - 2)",
            lambda x, z, b: 3 * x.bit_length() + z,
            ["when x = 1 and z = 2", "Each doubling of x raises the predicted y by 3", "unit of z"],
        ),
        (
            "y ~ x + I(x^2)",
            lambda x, z, b: 1 + 6 * x - x * x,
            [
                "is 1 when x = 0.",
                "The slope of the curve of y against x is 6 when x = 0.",
                "bends downward: its slope falls by 2 for each extra unit of x, and is 0 at x = 3.",
            ],
        ),
        (
            "y ~ g / x",
            lambda x, z, b: 1 + b + (5 if b else 2) * x,
            ["when g = a and x = 0.", "by 1 when x = 0.", "by 2 when g = a.", "by 5 when g = b."],
        ),
        ("y ~ 0 + g", lambda x, z, b: 2 + b, ["is 2 when g = a.", "is 3 when g = b."]),
        (
            "y ~ x + pmax(x - 2, 0) + I(z > 2)",
            lambda x, z, b: x + 3 * max(x - 2, 0) - (z > 2),
            [
                "when every other column is 0",
                "apart from what comes through max(x − 2, 0)",
                "Past x = 2, the slope of y in x rises by 3.",
                "Going from z ≤ 2 to z > 2 lowers",
            ],
        ),
        ("y ~ poly(x, 2)", lambda x, z, b: x * x, ["the mean of y", "no unit", "no unit"]),
        ("y ~ x + I(2*x)", lambda x, z, b: x, ["is 0", "no meaning of its own", "no meaning"]),
    ],
)
def test_each_coefficient_is_put_in_words(formula, rule, sentences):
    meanings = hatmatrix.fit(exactly_following(rule), formula).meanings
    assert [m for m, wanted in zip(meanings, sentences, strict=True) if wanted not in m] == []


def test_singular_values_keep_their_digits_however_far_apart_they_are():
    table = {"a": ["1e150", 0, 0], "b": [0, "sqrt(2)/1e120", 0], "y": [1, 2, 3]}
    found = hatmatrix.fit(table, "y ~ 0 + a + b").singular_values
    assert found == pytest.approx([1e150, math.sqrt(2) / 1e120], rel=1e-14, abs=0)
    assert hatmatrix.fit(TABLE, "y ~ poly(a, 11)").singular_values == [math.sqrt(14), *[1] * 11]


@pytest.mark.parametrize("label", ["H0: ", "H₀:", "H_0 : "])
def test_a_hypothesis_may_be_labelled_as_in_a_book(label):
    fit = hatmatrix.fit({"x": [1, 2, 4, 7], "y": [3, 1, 6, 8]})
    assert fit.test(f"{label}β₁ = 2") == fit.test("x = 2")
