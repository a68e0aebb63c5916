"""Weights and ridge, against the same problems written as ordinary ones, and against numpy."""

import json
import random
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from fitting import document_of, explicit, fit_of
from flint import fmpq

import hatmatrix
from hatmatrix.cli import main
from hatmatrix.document import edits
from hatmatrix.document.weighting import set_ridge, set_weights
from hatmatrix.errors import UserError
from hatmatrix.export.result import FitResult
from hatmatrix.files.saved import decode, encode
from hatmatrix.plotdata.influence_arrays import Measure, Measures
from hatmatrix.regression import Influence, derive, undefined
from hatmatrix.regression.anova import sequential
from hatmatrix.regression.comparison import nesting
from hatmatrix.regression.ridge import leave_one_out_error

X, Z, Y = [1, 2, 3, 5, 7, 8, 9], [3, 1, 4, 1, 5, 9, 2], [2, 5, 3, 8, 9, 16, 11]
ROOTS = [1, 2, 1, 3, 2, 1, 4]
DATA = {"x": X, "z": Z, "y": Y, "w": [r * r for r in ROOTS]}


def snapshot_of(formula, weights="", ridge="", **columns):
    return derive(set_ridge(set_weights(document_of(formula, **DATA | columns), weights), ridge))


def fitted(formula, weights="", ridge="", **columns):
    return snapshot_of(formula, weights, ridge, **columns).strict_fit()


def test_weights_are_an_ordinary_fit_to_rows_times_their_roots():
    fit = fitted("y ~ x + z", "w")
    rows = {k: [r * v for r, v in zip(ROOTS, DATA[k], strict=True)] for k in "xzy"}
    ours, theirs = FitResult(fit), FitResult(fit_of("y ~ 0 + r + x + z", r=ROOTS, **rows))
    for key in ("beta", "sse", "leverage", "cooks_distance", "std_errors", "p_values"):
        assert getattr(ours, key) == getattr(theirs, key)
    for key in ("rstandard", "rstudent", "dffits", "covratio", "dfbetas"):
        np.testing.assert_allclose(getattr(ours, key), getattr(theirs, key), rtol=1e-13)
    assert [r * e for r, e in zip(ROOTS, ours.residuals, strict=True)] == theirs.residuals
    H = explicit(fit.hat)
    assert H * H == H != H.T
    assert fit.space.is_projection
    assert fit.is_orthogonal
    assert (fit.hat @ fit.y).equals(fit.fitted)


def test_whole_weights_have_the_sums_of_squares_of_repeated_rows():
    fit = fitted("y ~ x + z", "w")
    repeated = {
        k: [v for v, w in zip(DATA[k], DATA["w"], strict=True) for _ in range(w)] for k in "xzy"
    }
    other = fit_of("y ~ x + z", **repeated)
    assert (fit.sse, fit.sst, fit.r_squared) == (other.sse, other.sst, other.r_squared)
    squares = [[part.sum_of_squares for part in sequential(f).values()] for f in (fit, other)]
    assert squares[0] == squares[1]


@pytest.mark.parametrize(("weights", "ridge"), [("1/x^2", ""), ("log(z + 1)", ""), ("w", "3/2")])
def test_the_plots_floats_are_the_exact_measures(weights, ridge):
    fit = fitted("y ~ x + z", weights, ridge)
    measures = Measures(fit)
    names = [] if ridge else ["cooks_distance", "rstudent", "dffits", "covratio"]
    for measure in [
        *map(Measure, ["leverage", *names]),
        *([] if ridge else [Measure("dfbetas", 1)]),
    ]:
        exact = [float(measure.of(Influence.at(fit, i))) for i in range(fit.n)]
        assert measures.floats(measure) == pytest.approx(exact, rel=1e-9)


@pytest.mark.parametrize(
    "formula", ["y ~ x + z", "y ~ 0 + x + z", "y ~ x + z + I(x + z)", "y ~ poly(x, 2)"]
)
@pytest.mark.parametrize("weights", ["", "1/x"])
def test_ridge_is_least_squares_on_stacked_matrices(formula, weights):
    fit = fitted(formula, weights, "2.5")
    roots = np.sqrt([float(fit.weight(i)) for i in range(fit.n)])[:, None]
    design = np.array(fit.X.tolist(), float)
    penalty = np.diag([2.5**0.5 * bool(column.parts) for column in fit.design.columns])
    solver = np.linalg.pinv(np.vstack([roots * design, penalty]))[:, : fit.n] * roots.T
    result = FitResult(fit)
    assert result.beta == pytest.approx(solver @ Y, rel=1e-10)
    assert result.leverage == pytest.approx(np.diag(design @ solver), rel=1e-10)
    assert float(fit.space.effective_df) == pytest.approx(np.trace(design @ solver))
    assert set(result.t + result.std_errors + result.cooks_distance) == {None}
    assert not fit.space.is_projection
    assert "ridge shrinks" in repr(result)


def test_the_leave_one_out_error_is_that_of_refitting():
    snapshot, total = snapshot_of("y ~ x + z", "w", "4"), 0
    for row in range(7):
        beta = derive(edits.switch_rows(snapshot.document, [row], False)).fit.beta
        assert Influence.at(snapshot.fit, row).beta_without.equals(beta)
        total += DATA["w"][row] * (Y[row] - (snapshot.fit.X.row(row) @ beta).scalar) ** 2
    assert leave_one_out_error(snapshot.fit) == pytest.approx(float(total / 7), rel=1e-14)


def test_a_wide_weighted_ridge_fit():
    rng = random.Random(1)
    data = {name: [rng.uniform(1, 9) for _ in range(25)] for name in [*"abcdefghijk", "y"]}
    design = np.column_stack([np.ones(25), *list(data.values())[:-1]])
    weighted = design.T / data["a"]
    beta = np.linalg.solve(weighted @ design + np.diag([0] + [0.5] * 11), weighted @ data["y"])
    assert hatmatrix.fit(data, "y ~ .", weights="1/a", ridge=0.5).beta == pytest.approx(beta)


def test_zero_leaves_a_row_out_and_a_bad_weight_is_pointed_at():
    snapshot = snapshot_of("y ~ x", "w", w="1 0 2 -1 heavy _ 3")
    assert list(snapshot.fit.frame.table_rows()) == [0, 2, 6]
    assert str(snapshot.design.why_left_out(1)) == "Its weight is 0."
    assert snapshot.cell_problem(3, "w") == "A weight cannot be negative."
    assert "not a number" in snapshot.cell_problem(4, "w")
    with pytest.raises(UserError, match=r"Row 4, column “w”: A weight cannot be negative"):
        snapshot.strict_fit()
    with pytest.raises(UserError, match=r"Row 1, column “x”: A weight cannot be negative"):
        fitted("y ~ z", "x - 2")


@pytest.mark.parametrize(
    ("edit", "text", "message"),
    [
        (set_ridge, "-1", "cannot be negative"),
        (set_ridge, "big", "not a number"),
        (set_weights, "2", "a column, or arithmetic"),
        (set_weights, "1/q", "q"),
    ],
)
def test_refusals(edit, text, message):
    with pytest.raises(UserError, match=message):
        edit(document_of("y ~ x", **DATA), text)


def test_they_are_saved_and_follow_their_columns():
    document = snapshot_of("y ~ x", "1/w^2", "1/3").document
    again = decode(encode(document), "saved")
    assert (again.weights, again.ridge) == ("1/w^2", "1/3")
    assert edits.rename_column(document, 3, "n obs").weights == "1/`n obs`^2"
    assert edits.delete_columns(document, [3]).weights == ""


def test_the_space_follows_weights_and_lambda_but_not_y():
    before = snapshot_of("y ~ x", "w", "2")
    for document, is_kept in [
        (edits.set_cell(before.document, 0, 2, "7"), True),
        (edits.set_cell(before.document, 0, 3, "7"), False),
        (replace(before.document, ridge="3"), False),
        (replace(before.document, weights=""), False),
    ]:
        fit = derive(document, before).fit
        assert (fit.space is before.fit.space) == is_kept
        assert FitResult(fit).to_json() == FitResult(derive(document).fit).to_json()


def test_models_are_compared_only_under_the_same_weights():
    small, large = fitted("y ~ x", "w"), fitted("y ~ x + z", "w")
    assert float(nesting(small, large).f_statistic) == pytest.approx(FitResult(large).t[2] ** 2)
    assert "same weights" in nesting(fitted("y ~ x"), large).reason
    assert nesting(small, fitted("y ~ x + z", "w", "1")) == undefined.RIDGE


def test_python_and_the_command(tmp_path, capsys):
    expected = FitResult(fitted("y ~ x + z", "w", "1/2")).to_json()
    path = tmp_path / "data.csv"
    path.write_text(
        "\n".join(",".join(map(str, row)) for row in [DATA, *zip(*DATA.values(), strict=True)])
    )
    assert main(["fit", str(path), "--weights", "w", "--ridge", "0.5", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["beta"] == expected["beta"]
    data = {k: DATA[k] for k in "xzy"}
    result = hatmatrix.fit(data, "y ~ .", weights=np.array(DATA["w"]), ridge=Fraction(1, 2))
    assert result.to_json()["beta"] == expected["beta"]
    assert fitted("y ~ x", ridge="0").ridge == fmpq(0)
    assert main(["fit", str(path), "--ridge=-1"]) == 2


def test_a_weight_of_zero_is_named_as_the_cause():
    assert "Row 2 is left out, with weight 0." in str(
        hatmatrix.fit(DATA, "y ~ x", weights="abs(x - 2)")
    )
    with pytest.raises(UserError, match="a weight above 0"):
        fitted("y ~ x", "0*x")


def test_options_may_start_with_a_minus_and_follow_a_notation(capsys):
    assert main(["fit", "--example", "ridge", "--ridge", "-1/2"]) == 2
    assert "cannot be negative" in capsys.readouterr().err
    line = ["fit", "--example", "first-line", "--json", "--test"]
    assert main([*line, "-x=-15/14"]) == 0
    assert json.loads(capsys.readouterr().out)["hypothesis"]["f"] == 0
    # Linear algebra counts the unknowns from 1, so its second is the slope.
    assert main([*line, "beta2 = 15/14", "--notation", "linear-algebra"]) == 0
    assert json.loads(capsys.readouterr().out)["hypothesis"]["f"] == 0


def test_weights_in_a_pasted_call_say_where_they_go():
    with pytest.raises(UserError, match="with --weights"):
        hatmatrix.fit(DATA, "lm(y ~ x, weights = w)")
