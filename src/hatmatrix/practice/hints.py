"""Four hints for each step of the hand calculation: idea, formula, one entry worked, answer."""

import re

from sympy import Determinant

from hatmatrix.algebra import Expression, Line, T, entry, equation, inv, minus, over, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.build import negative, power
from hatmatrix.algebra.nodes import DOTS, Words, alias, array, row_of, total, value
from hatmatrix.algebra.symbols import H, X, betahat, e, y, yhat
from hatmatrix.document.document import Answer
from hatmatrix.lessons import Prose, Step
from hatmatrix.lessons.phrases import XtX, XtX_inverse, Xty, elided_sum
from hatmatrix.practice.answers import place
from hatmatrix.practice.working import shape_of
from hatmatrix.regression import Fit

HINTS = 4
_TERMS = 6
_MOST_SHOWN = 8

QUANTITIES = {
    "xtx": XtX,
    "xty": Xty,
    "xtx_inv": XtX_inverse,
    "beta": betahat,
    "fitted": yhat,
    "residuals": e,
    "sse": s.SSE,
    "hat": H,
    "leverage": entry(H, s.i, s.i),
}

NEEDS = {
    "xtx_inv": ("xtx",),
    "beta": ("xtx_inv", "xty"),
    "fitted": ("beta",),
    "residuals": ("fitted",),
    "sse": ("residuals",),
    "hat": ("xtx_inv",),
    "leverage": ("hat", "xtx_inv"),
}
"""The earlier answers that a student wants in view."""

_IDEAS: dict[str, Prose] = {
    "xtx": ("Each entry is one column of ", X, " times another: multiply in pairs, and add."),
    "xty": ("Each entry is one column of ", X, " times ", y, ": multiply in pairs, and add."),
    "xtx_inv": ("Find the determinant first. Unless it is 0, divide the adjugate by it.",),
    "beta": ("Solve the normal equations, ", equation(times(XtX, betahat), Xty), "."),
    "fitted": ("Put each row of ", X, " into the fitted equation."),
    "residuals": ("A residual is what the fit leaves over: observed minus fitted.",),
    "sse": ("Square each residual, and then add.",),
    "hat": (
        "This is the matrix that turns ",
        y,
        " into ",
        yhat,
        ". It is made from ",
        X,
        " alone.",
    ),
    "leverage": ("The leverages are the diagonal of ", H, ". They add up to the rank of ", X, "."),
}


def hints(key: str, fit: Fit) -> list[Step]:
    formula, worked = _formula(key, fit), _worked(key, fit)
    kept = not fit.full_rank and key in ("beta", "hat", "leverage")
    aside = (" ", s.X_kept, " has just the independent columns.") if kept else ()
    if key == "xtx_inv" and not fit.full_rank:
        answer = Step(("The answer: the determinant is 0, so there is no inverse.",))
    else:
        answer = Step(("The answer.",), numbers=[_answer(key, fit)])
    return [
        Step(_IDEAS[key]),
        Step(("The formula.", *aside), [formula]),
        Step(("One entry, worked." if key != "sse" else "The sum, written out.",), numbers=worked),
        answer,
    ]


def as_written(answer: Answer) -> Expression:
    """For typesetting only: what the student typed, right or wrong."""

    def written(text: str) -> Expression:
        if fraction := re.fullmatch(r"\s*(-?)([0-9]{1,9})/([0-9]{1,9})\s*", text):
            size = over(int(fraction[2]), int(fraction[3]))
            return negative(size) if fraction[1] else size
        return Words(text.strip().replace("-", "−")[:24] or "?")

    rows = [list(map(written, row[:_MOST_SHOWN])) for row in answer.rows[:_MOST_SHOWN]]
    if max(answer.shape) > _MOST_SHOWN:
        rows.append([DOTS] * len(rows[0]))
    matrix = rows[0][0] if answer.shape == (1, 1) else array(rows)
    return times(written(answer.factor), matrix) if answer.factor.strip() else matrix


def _formula(key: str, fit: Fit) -> Line:
    columns, solution = (X, betahat) if fit.full_rank else (s.X_kept, s.betahat_kept)
    inverse, row = inv(times(T(columns), columns)), alias(row_of(columns, s.i), Words("(row i)"))
    match key:
        case "xtx":
            return equation(XtX, times(value(T(X)), value(X)))
        case "xty":
            return equation(Xty, times(value(T(X)), value(y)))
        case "xtx_inv" if fit.p == 2:
            a, b, c, d = map(Words, "abcd")
            factor = over(1, minus(times(a, d), times(b, c)))
            adjugate = array([[d, negative(b)], [negative(c), a]])
            return equation(inv(array([[a, b], [c, d]])), times(factor, adjugate))
        case "xtx_inv":
            cofactors = alias(XtX, Words("(the matrix of signed cofactors)"))
            return equation(XtX_inverse, times(over(1, Determinant(XtX)), cofactors))
        case "beta":
            return equation(solution, times(inverse, T(columns), y))
        case "fitted":
            return equation(yhat, times(X, betahat))
        case "residuals":
            return equation(e, minus(y, yhat))
        case "sse":
            return equation(s.SSE, times(T(e), e), total(power(entry(e, s.i), 2)))
        case "hat":
            return equation(H, times(columns, inverse, T(columns)))
    return equation(entry(H, s.i, s.i), times(row, inverse, T(row)))


def _worked(key: str, fit: Fit) -> list[Line]:
    def product(whole: Expression, left: Expression, right: Expression, terms: int) -> Line:
        def term(k: int) -> Expression:
            return times(value(entry(left, row, k)), value(entry(right, k, column)))

        target = entry(whole, row, column)
        return equation(placed(target), elided_sum(terms, term, target, _TERMS), value(target))

    def placed(target: Expression) -> Expression:
        """In words, since a subscript would count from 0 wherever the coefficients do."""
        return alias(target, Words(place(row, column, shape_of(key, fit))))

    row = fit.p - 1 if key in ("xtx", "xty") else 0
    column = row if key == "xtx" else 0
    columns, solution = (X, betahat) if fit.full_rank else (s.X_kept, s.betahat_kept)
    inverse, determinant = inv(times(T(columns), columns)), Determinant(XtX)
    if not fit.rank and key in ("beta", "hat", "leverage"):
        return [equation(X, value(X))]
    match key:
        case "xtx" | "xty":
            return [product(QUANTITIES[key], T(X), X if key == "xtx" else y, fit.n)]
        case "xtx_inv":
            first = entry(XtX_inverse, 0, 0)
            fraction = over(value(times(determinant, first)), value(determinant))
            steps = []
            if fit.p == 2:
                a, b, c, d = (value(entry(XtX, i, j)) for i in range(2) for j in range(2))
                steps.append(minus(times(a, d), times(b, c)))
            lines = [
                equation(determinant, *steps, value(determinant)),
                equation(placed(first), fraction),
            ]
            return lines[: 1 + fit.full_rank]
        case "beta":
            return [product(solution, inverse, times(T(columns), y), fit.rank)]
        case "fitted":
            return [product(yhat, X, betahat, fit.p)]
        case "residuals":
            gap = minus(value(entry(y, 0)), value(entry(yhat, 0)))
            return [equation(entry(e, 0), gap, value(entry(e, 0)))]
        case "sse":
            squares = elided_sum(fit.n, lambda k: power(value(entry(e, k)), 2), s.SSE, _TERMS)
            return [equation(s.SSE, squares)]
    first_row = row_of(columns, 0)
    written = times(value(first_row), value(inverse), value(T(first_row)))
    return [equation(entry(H, 0, 0), written, value(entry(H, 0, 0)))]


def _answer(key: str, fit: Fit) -> Line:
    if key != "leverage":
        return equation(QUANTITIES[key], value(QUANTITIES[key]))
    rows = [[value(entry(H, i, i))] for i in range(min(fit.n, _MOST_SHOWN))]
    return equation(QUANTITIES[key], array(rows + [[DOTS]] * (fit.n > len(rows))))
