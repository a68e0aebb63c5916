import math
from dataclasses import replace
from fractions import Fraction

import pytest
import sympy
from fitting import document_of, explicit, fit_of, free_matrices, projection
from flint import fmpq
from hypothesis import given
from hypothesis import strategies as st

import hatmatrix
from hatmatrix.document import edits
from hatmatrix.document.table import BLOCK_ROWS
from hatmatrix.errors import UserError
from hatmatrix.notation import NumberStyle
from hatmatrix.regression import derive, undefined


@given(free_matrices())
def test_any_matrix_agrees_with_the_pseudo_inverse(columns):
    fit = fit_of("y ~ 0 + .", **columns)
    *predictors, y = (sympy.Matrix(cells) for cells in columns.values())
    X = sympy.Matrix.hstack(*predictors)
    H = projection(X)
    assert fit.kept == X.rref()[1]
    assert explicit(fit.hat) == H
    assert explicit(fit.fitted) == X * explicit(fit.beta) == H * y
    assert [str(h) for h in fit.leverages] == [str(h) for h in H.diagonal()]
    assert str(fit.sse) == str((y - H * y).dot(y - H * y))
    assert fit.centred == (H * sympy.ones(fit.n, 1) == sympy.ones(fit.n, 1))
    for dependency in fit.dependencies:
        assert (X * explicit(fit.null_vector(dependency))).is_zero_matrix


@given(free_matrices())
def test_identities_hold_through_the_factors(columns):
    fit = fit_of("y ~ .", **columns)
    rest = fit.identity - fit.hat
    assert (fit.hat @ fit.hat).equals(fit.hat)
    assert (rest @ fit.y).equals(fit.residuals)
    assert rest.trace() == fit.df_residual
    assert rest.is_zero() == (fit.rank == fit.n)


def test_decimals_are_exact():
    result = hatmatrix.fit({"x": [0.1, 0.2, 0.3], "y": [0.3, 0.6, 0.9]})
    assert (result.beta, result.sse, result.exact) == ([0, Fraction(3)], 0, True)


@pytest.mark.parametrize(
    ("total", "text"),
    [
        ("7 7 12 12", "total = quiz + exam"),
        ("5 7 11 13", "total = 1 + 2 quiz"),
        ("0 0 0 0", "total = 0"),
    ],
)
def test_a_dependency_is_named(total, text):
    fit = fit_of(quiz="2 3 5 6", exam="5 4 7 6", total=total, y="11 12 20 19")
    assert [dependency.text(NumberStyle()) for dependency in fit.dependencies] == [text]
    assert fit.coefficients[3] == undefined.DEPENDENT


def test_constant_y_has_no_r_squared():
    assert fit_of(x="1 2 3", y="4 4 4").r_squared == undefined.CONSTANT_RESPONSE


def test_r_squared_is_centred_when_the_columns_add_up_to_ones():
    hidden = fit_of("y ~ 0 + a + b", a="1 0 3 -1", b="0 1 -2 2", y="2 5 3 8")
    assert hidden.r_squared == fit_of("y ~ a", a="1 0 3 -1", y="2 5 3 8").r_squared


class TestApproximateColumns:
    def test_rounding_does_not_hide_a_dependency(self):
        fit = fit_of("y ~ log(x) + log(x^2)", x="2 3 5 7", y="1 4 2 8")
        assert (fit.rank, fit.exact) == (2, False)
        assert fit.dependencies[0].text(NumberStyle(places=0)).startswith("log(x²) ≈ 2")

    def test_a_perfect_fit_leaves_no_noise(self):
        fit = fit_of("y ~ log(x) + x", x="1 2 3 5", y="log(2) log(8) log(18) log(50)")
        assert (fit.sse, fit.beta[2, 0]) == (0, 0)
        assert float(fit.beta[0, 0]) == pytest.approx(math.log(2), rel=1e-15)

    def test_ones_made_of_sine_and_cosine_count_as_an_intercept(self):
        fit = fit_of("y ~ 0 + I(sin(x)^2) + I(cos(x)^2)", x="1 2 3 4", y="1 4 2 8")
        assert fit.centred

    def test_leverage_one_is_exactly_one(self):
        fit = fit_of("y ~ x + z", x="sqrt(2) sqrt(8) sqrt(18) 1", z="1 2 3 5", y="1 4 2 8")
        assert (fit.leverage(3), fit.residuals[3, 0]) == (1, 0)

    def test_an_approximate_response_leaves_the_rank_exact(self):
        t = [1_760_000_000 + k for k in range(8)]
        fit = fit_of("log(y) ~ t + I(t^2) + I(t^3) + I(t^4)", t=t, y="3 1 4 1 5 9 2 6")
        assert (fit.rank, fit.hat.exact) == (5, True)

    def test_a_row_that_is_left_out_does_not_count(self):
        assert fit_of(x="1 2 3 pi", y="1 4 2 _").exact

    def test_reciprocals_stay_exact_until_their_denominator_is_too_long(self):
        def exact(rows):
            return fit_of("y ~ I(1/x)", x=range(1, rows), y=range(1, rows)).exact

        assert exact(100)
        assert not exact(400)


class TestTerms:
    """The expected names are those that R's model.matrix gives."""

    @pytest.mark.parametrize(
        ("formula", "names"),
        [
            ("y ~ x*g", "(Intercept) x gb gc x:gb x:gc"),
            ("y ~ x:g + x", "(Intercept) x x:gb x:gc"),
            ("y ~ g:x", "(Intercept) ga:x gb:x gc:x"),
            ("y ~ 0 + x + g + h", "x ga gb gc hv"),
            ("y ~ g*h - 1", "ga gb gc hv gb:hv gc:hv"),
            ("y ~ (x + h)^2 - h", "(Intercept) x x:hv"),
            ("y ~ x + x:y", "(Intercept) x y:x"),
            ("y ~ . - g", "(Intercept) x hv"),
            ("log(Y) ~ factor(X)", "(Intercept) factor(x)2 factor(x)10"),
            ("y ~ I(x/.50) - 0", "(Intercept) I(x/0.5)"),
        ],
    )
    def test_columns(self, formula, names):
        fit = fit_of(
            formula, x="1 2 10 1 2.0 10", g="a b c c a b", h="u u u v v v", y="3 1 4 1 5 9"
        )
        assert [column.name for column in fit.design.columns] == names.split()

    def test_the_baseline_can_be_chosen(self):
        document = edits.set_baseline(document_of("y ~ g", g="a b c", y="1 4 9"), "g", "b")
        fit = derive(document).fit
        assert [column.name for column in fit.design.columns] == ["(Intercept)", "ga", "gc"]
        assert fit.coefficients == [4, -3, 5]

    def test_a_centred_column_sums_to_zero_over_the_rows_that_are_on(self):
        document = document_of("y ~ I(x - mean(x))", x="1 2 6 100", y="1 4 2 8")
        assert derive(edits.switch_rows(document, [3], on=False)).fit.xtx[0, 1] == 0


@pytest.mark.parametrize(
    ("formula", "x", "message"),
    [
        ("y ~ x", "1 oops 3", "Row 2, column “x”: “oops” is not a number"),
        ("y ~ x", "1,5 2,5 3,5", "Row 1, column “x”"),
        ("y ~ x", "1 2024-05-17 3", "looks like a date"),
        ("y ~ log(x)", "1 2 0", "Row 3, column “x”: log.x. has no value here"),
        ("y ~ x", "_ _ _", "“x” has no numbers yet"),
        ("y ~ x", "0 1-2 3+", r"write factor\(x\)"),
        ("x ~ y", "a b a", "response must be numbers"),
        ("y ~ 0", "1 2 3", "X has no columns"),
        ("y ~ x^2", "1 2 3", r"write I\(x\^2\)"),
        ("y ~ xx", "1 2 3", "Did you mean x"),
    ],
)
def test_refusals_name_the_cause(formula, x, message):
    with pytest.raises(UserError, match=message):
        fit_of(formula, x=x, y="1 2 4")


def test_too_many_categories_are_refused():
    with pytest.raises(UserError, match=r"at most 50 columns.*60 categories"):
        fit_of("y ~ factor(x)", x=range(60), y=range(60))


_ROWS = 2 * BLOCK_ROWS + 5
_LONG = document_of("y ~ x", x=range(_ROWS), y=[k * k % 11 for k in range(_ROWS)])
_row = st.sampled_from([0, BLOCK_ROWS - 1, BLOCK_ROWS, _ROWS - 10])
_edit = st.one_of(
    st.tuples(
        st.just(edits.set_cell), _row, st.integers(0, 1), st.sampled_from(["", "2/3", "1.25", "?"])
    ),
    st.tuples(st.just(edits.insert_rows), _row),
    st.tuples(st.just(edits.delete_rows), st.lists(_row, max_size=2)),
    st.tuples(st.just(edits.switch_rows), st.lists(_row, max_size=2), st.booleans()),
)


@given(st.lists(_edit, min_size=1, max_size=4))
def test_reusing_earlier_work_changes_no_result(changes):
    snapshot = derive(_LONG)
    for change, *arguments in changes:
        snapshot = derive(change(snapshot.document, *arguments), snapshot)
    table = snapshot.document.table
    rebuilt = table.of({"x": table.column(0), "y": table.column(1)}, table.switched_off)
    fresh = derive(replace(snapshot.document, table=rebuilt)).fit
    assert rebuilt == table
    assert snapshot.fit.xtx.core == fresh.xtx.core
    assert (snapshot.fit.sse, snapshot.fit.leverage(BLOCK_ROWS)) == (
        fresh.sse,
        fresh.leverage(BLOCK_ROWS),
    )
    assert list(snapshot.fit.frame.table_rows()) == list(fresh.frame.table_rows())
    assert snapshot.fit.hat.trace() == fmpq(2)
