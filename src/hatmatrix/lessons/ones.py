"""When the rows of H sum to 1, and the residuals to 0."""

from functools import cache

from hatmatrix.algebra import T, chain, entry, equation, minus, times
from hatmatrix.algebra.nodes import alias, bracket, total, value
from hatmatrix.algebra.symbols import H, X, c, e, i, ones, y
from hatmatrix.lessons.basis import Basis
from hatmatrix.lessons.phrases import I_minus_H, either, say
from hatmatrix.lessons.step import Step, section
from hatmatrix.notation import Course


@cache
def ones_section(course: Course, basis: Basis, centred: bool) -> tuple[Step, ...]:
    sums, Xc = times(H, ones), times(X, c)
    residuals = alias(entry(times(T(ones), e)), total(entry(e, i)))
    words = {"sums": sums, "Xc": Xc, "residuals": either(course, "residuals", "errors")}
    verdict = say(
        "Here {ones} is in {col}: the rows sum to 1, and the {residuals} to 0 whatever {y} is."
        if centred
        else "Here {ones} is not in {col}: not every row sums to 1, and the {residuals} sum to 0"
        " only for special {y}.",
        **words,
    )
    row_sums = chain(sums, "=" if centred else "≠", ones)
    added_up = equation(residuals, value(residuals))
    steps = (
        Step(
            say(
                "Let {ones} be all ones, which may or may not be in {col}. The row sums of {H} make"
                " up {sums}, a combination of the columns. And {H} keeps any combination {Xc}. So"
                " {sums} is {ones} exactly when {ones} is in {col}.",
                **words,
            ),
            [
                equation(sums, times(basis.X, bracket(times(basis.inverse, T(basis.X), ones)))),
                equation(times(H, bracket(Xc)), Xc),
            ],
            [equation(sums, times(value(H), value(ones)), value(sums))],
            focus=("X",),
        ),
        Step(
            say(
                "The {residuals} sum to 0 for every {y} exactly when the last bracket is zero.",
                **words,
            ),
            [equation(residuals, times(T(ones), I_minus_H, y), times(T(minus(ones, sums)), y))],
            [equation(minus(ones, sums), value(minus(ones, sums)))],
            focus=("e",),
        ),
        Step(verdict, [row_sums], [added_up], focus=("X", "e")),
    )
    remark = say("Here {ones} is in {col}." if centred else "Here {ones} is not in {col}.")
    return section("The ones vector", [row_sums, added_up], steps, remark)
