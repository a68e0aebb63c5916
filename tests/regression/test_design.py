"""The columns that formulas build, checked against numpy and against plainer formulas."""

import json
import math
from dataclasses import replace

import numpy as np
import pytest
import sympy
from fitting import document_of, explicit, fit_of
from flint import fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

from hatmatrix import UserError
from hatmatrix.algebra.symbolic import symbolic_json
from hatmatrix.cli import main
from hatmatrix.document import edits, letters
from hatmatrix.export.result import FitResult
from hatmatrix.files import load, save
from hatmatrix.regression import derive
from hatmatrix.regression.left_out import Cause
from hatmatrix.regression.prediction import Prediction
from hatmatrix.syntax import Name, NoValue, Value, calculate, read_formula, read_numbers
from hatmatrix.syntax.bulk import calculate_run

DATA = {
    "x": "1 2 4 5 7 8 10 13",
    "z": "3 1 4 1 5 9 2 6",
    "g": "a b c a b c a b",
    "b": "TRUE FALSE FALSE TRUE TRUE FALSE TRUE FALSE",
    "y": "2 7 1 8 2 8 1 9",
}
X, Z, Y = (np.array(DATA[name].split(), float) for name in "xzy")
G, B = np.array(DATA["g"].split()), np.array(DATA["b"].split()) == "TRUE"


def floats(matrix):
    return np.array([[float(value) for value in row] for row in matrix.tolist()])


def predict(fit, levels=(), **texts):
    return Prediction.typed(fit, texts, dict(zip(fit.design.categorical, levels, strict=True)), {})


def with_symbols(formula, symbols, **columns):
    return replace(document_of("y ~ 1", **columns), formula=formula, symbols=symbols)


@pytest.mark.parametrize(
    ("term", "names", "columns"),
    [
        ("scale(x)", ["scale(x)"], [(X - X.mean()) / X.std(ddof=1)]),
        ("scale(x, FALSE)", ["scale(x, FALSE)"], [X / math.sqrt(X @ X / 7)]),
        ("poly(x, 2, raw = T)", ["poly(x, 2, raw = T)1", "poly(x, 2, raw = T)2"], [X, X**2]),
        ("log(x, base = 3)", ["log(x, base = 3)"], [np.log(X) / np.log(3)]),
        ("(x > median(z))", ["x > median(z)TRUE"], [np.median(Z) < X]),
        ('ifelse(g != "a", x, -1)', ['ifelse(g != "a", x, -1)'], [np.where(G != "a", X, -1)]),
        ("pmin(x, z, 4)", ["pmin(x, z, 4)"], [np.minimum(np.minimum(X, Z), 4)]),
        ("I(x * b) + b", ["I(x * b)", "bTRUE"], [X * B, B]),
        ('relevel(g, "c")', ['relevel(g, "c")a', 'relevel(g, "c")b'], [G == "a", G == "b"]),
        ("b/x", ["bTRUE", "bFALSE:x", "bTRUE:x"], [B, X * ~B, X * B]),
    ],
)
def test_columns_and_their_names(term, names, columns):
    fit = fit_of(f"y ~ {term}", **DATA)
    assert [column.name for column in fit.design.columns[1:]] == names
    assert floats(fit.X)[:, 1:] == pytest.approx(np.column_stack(columns).astype(float))


def test_poly_is_the_qr_of_the_powers():
    Q, R = np.linalg.qr(np.vander(X - X.mean(), 4, increasing=True))
    ours = floats(fit_of("y ~ poly(x, 3)", **DATA).X)
    assert ours[:, 1:] == pytest.approx((Q * np.sign(np.diag(R)))[:, 1:])


@pytest.mark.parametrize(
    ("formula", "plain"),
    [
        ("y ~ poly(x, 3)", "y ~ x + I(x^2) + I(x^3)"),
        ("y ~ scale(x) * scale(z)", "y ~ x * z"),
        ("y ~ I((x - mean(x))/sd(x)) + I(scale(x)^2)", "y ~ x + I(x^2)"),
        ("y ~ poly(x, 2):b + b", "y ~ b/(x + I(x^2))"),
    ],
)
def test_a_change_of_basis_keeps_the_projection_exact(formula, plain):
    fit, other = fit_of(formula, **DATA), fit_of(plain, **DATA)
    assert (fit.hat.exact, fit.fitted.exact, fit.residuals.exact) == (True, True, True)
    assert explicit(fit.hat) == explicit(other.hat)
    assert FitResult(fit).to_json()["fitted"] == FitResult(other).to_json()["fitted"]
    levels = ["TRUE"] * len(fit.design.categorical)
    new = [predict(one, levels, x="20", z="-3") for one in (fit, other)]
    assert float(new[0].value) == pytest.approx(float(new[1].value), rel=1e-14)
    assert float(new[0].leverage) == pytest.approx(float(new[1].leverage), rel=1e-14)


def test_typed_roots_keep_the_projection_exact():
    fit = fit_of("y ~ 0 + u + v", u="1/√2 0 -sqrt(2)/2", v="1/√3 3^(-1/2) √3/3", y="3 1 5")
    assert (fit.fitted.exact, fit.fitted.values()) == (True, [2, 3, 4])
    assert floats(fit.beta)[:, 0] == pytest.approx([-math.sqrt(2), 3 * math.sqrt(3)])
    assert float(predict(fit, u="1", v="0").value) == pytest.approx(-math.sqrt(2))
    assert not fit_of("y ~ 0 + u", u="√2 1 √3", y="3 1 5").fitted.exact


def test_an_offset_is_taken_from_the_response_and_given_back():
    fit, moved = fit_of("y ~ x + offset(2*z)", **DATA), fit_of("I(y - 2*z) ~ x", **DATA)
    result = FitResult(fit)
    assert (result.beta, fit.r_squared) == (FitResult(moved).beta, moved.r_squared)
    assert [a + e for a, e in zip(result.fitted, result.residuals, strict=True)] == list(Y)
    assert predict(fit, x="3", z="10").value == predict(moved, x="3").value + 20
    assert fit.design.response.label == "(y − 2·z)"


def test_a_comparison_follows_the_new_row():
    fit = fit_of('y ~ I(x > 4) + I(g == "b")', **DATA)
    assert (fit.design.numeric_predictors, fit.design.categorical) == (("x",), (Name("g"),))
    assert predict(fit, ["b"], x="4").row.tolist() == [[1, 0, 1]]
    assert predict(fit, ["c"], x="4.1").row.tolist() == [[1, 1, 0]]
    assert [column.label for column in fit.design.columns] == ["1", "[x > 4]", "[g = b]"]


def test_a_part_of_the_formula_can_be_given():
    design = fit_of("y ~ log(x) + I(log(x)^2)", **DATA).design
    given = {design.model.variables[0]: Value(fmpq(3))}
    assert design.row_at({}, {}, given).tolist() == [[1, 3, 9]]


def test_why_rows_are_left_out():
    columns = {"x": "1 _ 0 4 5 6 7", "g": "a b a c b a b", "y": "1 2 3 4 5 6 7"}
    document = document_of('y ~ log(x) + factor(g, levels = c("b", "a"))', **columns)
    design = derive(edits.switch_rows(document, [0], on=False)).design
    causes = [reason and reason.cause for reason in map(design.why_left_out, range(5))]
    assert causes == [Cause.SWITCHED_OFF, Cause.BLANK, Cause.NO_VALUE, Cause.UNLISTED, None]


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y ~ x/z", r"write I\(x/z\)"),
        ("y ~ poly(b, 2)", "needs 3 different values"),
        ("y ~ scale(0*x)", "does not vary"),
        ('y ~ relevel(g, "d")', "no category “d”. It has “a”, “b” and “c”"),
        ('y ~ factor(g, c("A", "b", "c"))', "no category “A”"),
        ("y ~ relevel(factor(z), 9)", 'write ref = "9"'),
        ('y ~ I(g == "B")', "no category “B”"),
        ('y ~ I(g > "a")', "no order"),
    ],
)
def test_what_the_data_do_not_allow(formula, message):
    with pytest.raises(UserError, match=message):
        fit_of(formula, **DATA)


_LEAVES = st.sampled_from(["x", "z", "x", "2", "0.5", "pi"])
_SHAPES = ["({} + {})", "({} - {})", "({} * {})", "({}/{})", "({} >= {})", "pmax({}, {})"]
_SHAPES += ["log({})", "log10({})", "sqrt({})", "exp({})", "({})^3", "({})^-2", "({})^(2/3)"]


def _joined(parts):
    return st.builds(str.format, st.sampled_from(_SHAPES), parts, parts)


@settings(max_examples=150)
@given(
    st.recursive(_LEAVES, _joined, max_leaves=5).filter(
        lambda text: "x" in text.replace("ex", "").replace("ax", "")
    )
)
def test_whole_columns_agree_with_single_rows(text):
    tree = read_formula(f"y ~ I({text})", ("x", "z", "y")).variables[0]
    cells = {"x": "1 0 -2 0.25 8 100 1.001 sqrt(2) NA", "z": "1 3 2 4 0.125 -7 1 2 5"}
    inputs = {Name(name): read_numbers(column.split()) for name, column in cells.items()}
    run = calculate_run(tree, inputs, "No.")
    assert run[8] is None
    for i in range(8):
        try:
            expected = calculate(tree, {name: column[i] for name, column in inputs.items()})
        except NoValue as error:
            assert run[i] == f"No. {error}"
        else:
            assert abs(run[i].number - expected.number) <= abs(expected.number) / 10**36
            assert run[i].exact == expected.exact


class TestLetters:
    def test_in_a_formula_beside_groups_of_the_same_names(self):
        document = with_symbols("y ~ I(a*x + c) + g", {"a": "2", "c": "1"}, **DATA)
        assert floats(derive(document).fit.X)[:, 1:].tolist() == (
            np.column_stack([2 * X + 1, G == "b", G == "c"]).tolist()
        )

    @pytest.mark.parametrize(
        "formula",
        [
            *("y ~ I(a*x + 1)", "y ~ poly(x, 2)", "y ~ scale(x)", "y ~ poly(z, 2) + offset(x)"),
            *("y ~ poly(x, 2, raw = TRUE)", "y ~ I(z > 1) + ifelse(z > 3, x, 0)"),
        ],
    )
    def test_formulas_in_them_hold_at_other_values(self, formula):
        document = with_symbols(formula, {"a": "3"}, x="0 1 2 a", z="1 4 2 5", y="1 3 2 6")
        fit = derive(replace(document, symbols={"a": "7"})).fit
        found = symbolic_json(document)
        for key, values in (("beta", FitResult(fit).beta), ("fitted", FitResult(fit).fitted)):
            at_seven = [float(sympy.sympify(text).subs("a", 7)) for text in found[key]]
            assert at_seven == pytest.approx(list(map(float, values)))

    def test_a_column_of_algebra_offers_all_its_letters(self):
        document = document_of(x="c a+c 3*a+c", y="1 2 4")
        assert document.formula == "y ~ x"
        with pytest.raises(UserError, match="To use a and c in algebra"):
            derive(document).strict_fit()
        made = letters.add_symbols(document, letters.offered(document, 0, "x"))
        assert derive(made).strict_fit().rank == 2

    @pytest.mark.parametrize("cell", ["sqrt(a)", "2^a", "log(a)", "a^(1/2)", "abs(a)", "pi*a"])
    def test_a_function_of_one_is_fitted_and_explained(self, cell, tmp_path, capsys):
        (tmp_path / "d.csv").write_text(f"x,y\n1,2\n{cell},3\n5,7\n")
        assert main(["fit", str(tmp_path / "d.csv"), "--symbol", "a=4"]) == 0
        assert "The symbols cannot be left in" in capsys.readouterr().out

    def test_the_command_takes_them_in_a_formula(self, tmp_path, capsys):
        (tmp_path / "d.csv").write_text("x,y\n0,1\n1,7\n")
        options = ["--formula", "y ~ I(a*x)", "--symbol", "a=2", "--json"]
        assert main(["fit", str(tmp_path / "d.csv"), *options]) == 0
        assert json.loads(capsys.readouterr().out)["beta"] == ["1", "3"]


def test_edits_keep_the_new_terms():
    document = with_symbols('y ~ I(a*x) + (g == "a") + offset(z)', {"a": "2"}, **DATA)
    renamed = edits.rename_column(edits.switch_intercept(document, False), 1, "log z")
    assert renamed.formula == 'y ~ 0 + I(a * x) + (g == "a") + offset(`log z`)'
    assert edits.delete_columns(document, [1, 2]).formula == "y ~ I(a * x)"
    with pytest.raises(UserError, match="as a symbol"):
        edits.rename_column(document, 3, "A")


@pytest.mark.parametrize(
    ("formula", "x", "terms"),
    [("y ~ 1*x", "1 2 4", "x"), ("y ~ x", "c a+c 3*a+c", "xa+c xc")],
)
def test_a_version_1_document_keeps_its_model(formula, x, terms, tmp_path):
    path = tmp_path / "old.hatmatrix"
    save(document_of("y ~ 1", x=x, y="1 3 4"), path)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"version": 1, "formula": formula}))
    assert FitResult(derive(load(path).document).strict_fit()).terms[1:] == terms.split()
