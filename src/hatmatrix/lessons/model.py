"""The opening of the derivation: from one equation per observation to y = Xβ + ε."""

from functools import lru_cache

from sympy import Symbol

from hatmatrix.algebra import Expression, entry, equation, plus, times
from hatmatrix.algebra.nodes import Words, alias, entries, value
from hatmatrix.algebra.symbols import X, beta, epsilon, i, y
from hatmatrix.lessons.phrases import SIZES, Xbeta, elided_sum, say
from hatmatrix.lessons.step import Step
from hatmatrix.regression import Fit


def model_steps(fit: Fit) -> tuple[Step, ...]:
    names = tuple(column.name for column in fit.design.columns)
    return _steps(fit.design.response.name, names, fit.leading_ones)


@lru_cache(maxsize=8)
def _steps(response: str, names: tuple[str, ...], leading_ones: bool) -> tuple[Step, ...]:
    def sum_of(variables: list[Expression]) -> Expression:
        def term(k: int) -> Expression:
            if k == 0 and leading_ones:
                return entry(beta, 0)
            return times(entry(beta, k), alias(entry(X, i, k), variables[k]))

        predicted = elided_sum(len(names), term, entry(Xbeta, i), most=6)
        return plus(predicted, alias(entry(epsilon, i), Symbol("epsilon")))

    single = len(names) - leading_ones == 1
    letters = [
        Symbol("predictor" + f"_{k + 1 - leading_ones}" * (not single)) for k in range(len(names))
    ]
    return (
        Step(
            ("Each response is a weighted sum of its row, plus an error.",),
            [equation(alias(entry(y, i), Symbol("response")), sum_of(letters))],
            [equation(alias(entry(y, i), Words(response)), sum_of(list(map(Words, names))))],
            heading="The model",
            focus=("y",),
        ),
        Step(
            say("Stack the rows, and the equations become one. " + SIZES),
            [equation(y, plus(Xbeta, epsilon))],
            [equation(value(y), plus(times(value(X), entries(beta)), entries(epsilon)))],
            shapes=True,
            focus=("X", "y"),
        ),
    )
