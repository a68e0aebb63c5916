"""The opening of the derivation: from one equation per row to y = Xβ + ε, or to Ax = b."""

from functools import cache, lru_cache

from sympy import Symbol

from hatmatrix.algebra import Expression, entry, equation, minus, plus, then, times
from hatmatrix.algebra.nodes import Words, alias, entries, value
from hatmatrix.algebra.symbols import X, beta, epsilon, i, y
from hatmatrix.lessons.phrases import SIZES, Xbeta, e_of_beta, elided_sum, say
from hatmatrix.lessons.step import Step
from hatmatrix.notation import Course
from hatmatrix.regression import Fit


def model_steps(course: Course, fit: Fit) -> tuple[Step, ...]:
    if course is Course.LINEAR_ALGEBRA:
        return _system()
    names = tuple(column.label for column in fit.design.columns)
    return _model(fit.design.response.label, names, fit.leading_ones)


@cache
def _system() -> tuple[Step, ...]:
    error = equation(e_of_beta, minus(y, Xbeta))
    return (
        Step(
            say(SIZES + " {Xbeta} = {y} may have no solution, so see how far each {beta} misses."),
            [error],
            [then(e_of_beta, minus(value(y), times(value(X), entries(beta))))],
            heading="The problem",
            shapes=True,
            focus=("X", "y"),
            headline=[error],
        ),
    )


@lru_cache(maxsize=8)
def _model(response: str, names: tuple[str, ...], leading_ones: bool) -> tuple[Step, ...]:
    def sum_of(variables: list[Expression]) -> Expression:
        def term(k: int) -> Expression:
            if k == 0 and leading_ones:
                return entry(beta, 0)
            return times(entry(beta, k), alias(entry(X, i, k), variables[k]))

        predicted = elided_sum(len(names), term, entry(Xbeta, i), most=6)
        return plus(predicted, alias(entry(epsilon, i), Symbol("epsilon")))

    single = len(names) - leading_ones == 1
    letters = [
        Symbol("predictor" if single else f"predictor_{k + 1 - leading_ones}")
        for k in range(len(names))
    ]
    stacked = equation(y, plus(Xbeta, epsilon))
    return (
        Step(
            ("Each response is a weighted sum of its row, plus an error.",),
            [equation(alias(entry(y, i), Symbol("response")), sum_of(letters))],
            [equation(alias(entry(y, i), Words(response)), sum_of(list(map(Words, names))))],
            heading="The model",
            focus=("y",),
            headline=[stacked],
        ),
        Step(
            say("Stack the rows, and the equations become one. " + SIZES),
            [stacked],
            [equation(value(y), plus(times(value(X), entries(beta)), entries(epsilon)))],
            shapes=True,
            focus=("X", "y"),
        ),
    )
