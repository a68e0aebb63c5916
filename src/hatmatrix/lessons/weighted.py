"""Weighted least squares: the same projection, in another inner product."""

from collections.abc import Sequence
from functools import cache

from sympy import Trace

from hatmatrix.algebra import T, chain, entry, equation, inv, minus, over, plus, power, then, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import alias, total, value
from hatmatrix.algebra.symbols import H, X, beta, betahat, e, i, y, yhat
from hatmatrix.algebra.weighting import W, inner, w
from hatmatrix.lessons.basis import WHOLE, Basis, needs_a_column
from hatmatrix.lessons.phrases import SIZES, Xbeta, either, is_short, say
from hatmatrix.lessons.step import Finding, Obstacle, Step, in_both_courses, section
from hatmatrix.notation import Course
from hatmatrix.regression import Fit

_miss = minus(y, Xbeta)
_OTHER_BOOKS = (
    " Some books multiply each equation by a number instead. The weight here is its square."
)


def _obstacle(fit: Fit) -> Obstacle | None:
    if fit.ridge:
        return Obstacle("This fit has a penalty, so it is no projection.", "weighted")
    if not fit.is_weighted:
        reason = "The rows have no weights. “Weight the rows by”, in the menus, gives them some."
        return Obstacle(reason, "weighted")
    return Obstacle(none.reason, "weighted") if (none := needs_a_column(fit)) else None


def _steps(course: Course, fit: Fit) -> Sequence[Step]:
    basis = Basis.of(fit)
    is_symmetric = fit.hat.T.equals(fit.hat)
    return [
        *_aim(course, is_short(fit)),
        *_solution(basis),
        *_projection(basis, is_symmetric, is_short(fit)),
        *(_precision(basis) if course is Course.STATISTICS else ()),
    ]


@cache
def _aim(course: Course, is_small: bool) -> tuple[Step, ...]:
    summed = alias(inner(e, e), total(times(entry(w, i), power(entry(e, i), 2))))
    weights = equation(W, value(W)) if is_small else equation(w, value(w))
    steps = (
        Step(
            say(
                SIZES + " Each row has a positive weight, and these are the diagonal of {W}. A row"
                " of weight 2 counts like two copies of it.",
                W=W,
            ),
            numbers=[equation(X, value(X)), equation(y, value(y)), weights],
            focus=("X", "y"),
        ),
        Step(
            say(
                "Each squared miss is multiplied by its row's weight. Their sum is to be least."
                + either(course, "", _OTHER_BOOKS)
            ),
            [equation(inner(e, e), summed)],
            focus=("e",),
        ),
    )
    return section("What is made least", [equation(inner(e, e), summed), weights], steps)


@cache
def _solution(basis: Basis) -> tuple[Step, ...]:
    B, solved = basis
    gram, right, gap = inner(B, B), inner(B, y), times(X, minus(beta, betahat))
    perpendicular = equation(inner(X, e), s.zero_p)
    formula = equation(solved, times(inv(gram), right), value(solved))
    independent = (
        "The columns are independent and the weights positive, so {gram} has an inverse."
        if basis == WHOLE
        else "The columns are dependent, so keep the independent ones, {X_kept}. Then {gram} has an"
        " inverse. This is one of infinitely many solutions, which all give the same {yhat}."
    )
    steps = (
        Step(
            say(
                "Measure angles with {W} as well. Choose {betahat} so that {e} is perpendicular, in"
                " that sense, to every column.",
                W=W,
            ),
            [equation(e, minus(y, times(X, betahat))), perpendicular],
            focus=("e", "X"),
        ),
        Step(
            say("Multiply out. These are the weighted normal equations."),
            [equation(times(inner(X, X), betahat), inner(X, y))],
            [equation(times(value(inner(X, X)), betahat), value(inner(X, y)))],
            focus=("X", "y"),
        ),
        Step(
            say(independent, gram=gram),
            [equation(solved, times(inv(gram), right))],
            [equation(solved, value(solved))],
            finds=Finding.SOLUTION,
            focus=("yhat",),
        ),
        Step(
            say("Any other {beta} does no better: the cross term is 0, and a square is added."),
            [
                equation(_miss, minus(e, gap)),
                chain(
                    inner(_miss, _miss), "=", plus(inner(e, e), inner(gap, gap)), "≥", inner(e, e)
                ),
            ],
            [equation(inner(X, e), value(inner(X, e))), equation(inner(e, e), value(inner(e, e)))],
            focus=("e",),
        ),
    )
    remark = () if basis == WHOLE else say("It is one of infinitely many solutions.")
    return section("The solution", [perpendicular, formula], steps, remark)


@cache
def _projection(basis: Basis, is_symmetric: bool, is_small: bool) -> tuple[Step, ...]:
    B = basis.X
    inverse = inv(inner(B, B))
    hat = times(B, inverse, T(B), W)
    idempotent = equation(times(H, H), H)
    mirrored = equation(T(times(W, H)), times(W, H))
    symmetry = (
        "Here {H} happens to be symmetric, as it is when all the weights are equal. In general only"
        " {WH} is."
        if is_symmetric
        else "But {H} is not symmetric: it projects at a slant, unless angles are measured with"
        " {W}. What is symmetric is {WH}."
    )
    lopsided = chain(T(H), "=" if is_symmetric else "≠", H)
    steps = (
        Step(
            say("So {yhat} is a matrix times {y}, and that matrix ends in {W}.", W=W),
            [equation(yhat, times(H, y)), equation(H, hat)],
            [equation(H, value(H))],
            finds=Finding.HAT,
            focus=("yhat",),
        ),
        Step(
            say("Applying it twice changes nothing, since the inverse cancels in the middle."),
            [
                equation(times(H, H), times(B, inverse, inner(B, B), inverse, T(B), W)),
                then(times(H, H), H),
            ],
            [equation(Trace(H), value(Trace(H)))],
            focus=("yhat",),
        ),
        Step(say(symmetry, W=W, WH=times(W, H)), [mirrored], [lopsided], focus=("yhat", "e")),
    )
    written = equation(H, hat, value(H)) if is_small else equation(H, hat)
    return section("A slanted projection", [written, idempotent, lopsided], steps)


@cache
def _precision(basis: Basis) -> tuple[Step, ...]:
    inverse, variance = inv(inner(basis.X, basis.X)), power(s.sigma, 2)
    solver = times(inverse, T(basis.X), W)
    spread = times(variance, inverse)
    errors = times(variance, inv(W))
    steps = (
        Step(
            say(
                "Suppose that the errors are uncorrelated, and that row {i} has variance {own}. So"
                " their variance is {errors}. Multiplying each row by the root of its weight then"
                " gives every error the same variance, and ordinary least squares on those rows is"
                " this fit.",
                i=i,
                own=over(variance, entry(w, i)),
                errors=errors,
            ),
            focus=("e",),
        ),
        Step(
            say(
                "{solved} is a matrix times {y}, so its variance has that matrix on both sides of"
                " {errors}. Most of it cancels. The summary's standard errors come from this, with"
                " {sum} over the residual degrees of freedom in place of {variance}.",
                solved=basis.betahat,
                errors=errors,
                sum=inner(e, e),
                variance=variance,
            ),
            [equation(times(variance, solver, inv(W), W, basis.X, inverse), spread)],
            [equation(inverse, value(inverse))],
            focus=("yhat",),
        ),
    )
    remark = say(
        "The best weight is 1 over the row's variance. Then {solved} has variance {spread}.",
        solved=basis.betahat,
        spread=spread,
    )
    return section("Which weights to choose", [], steps, remark)


LESSON = in_both_courses("weighted", ("Weighted least squares",) * 2, _steps, _obstacle)
