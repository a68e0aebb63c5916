"""The condition number, and one problem solved in a few digits by each of two routes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial

from sympy import Integer, Symbol

from hatmatrix.algebra import Expression, Line, T, entry, equation, over, power, root, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import Beside, decimals, function_of, named, to_digits, value
from hatmatrix.algebra.rounded_work import Rounded, WorkPart
from hatmatrix.algebra.spectral import Eigenvalue, SingularValue
from hatmatrix.exact.eigen import eigenpairs
from hatmatrix.exact.few_digits import MOST_ROWS, USUAL_DIGITS, SolvingMethod
from hatmatrix.exact.roots import rational_root
from hatmatrix.lessons.basis import WHOLE, Basis
from hatmatrix.lessons.phrases import SIZES, say
from hatmatrix.lessons.singular_values import needs_few_columns
from hatmatrix.lessons.step import Obstacle, Prose, Step, section
from hatmatrix.notation import NumberStyle, counted
from hatmatrix.regression import Fit
from hatmatrix.regression.rounded_routes import RoundedRoutes

_SHOWN = 5
"""Significant digits of a condition number."""

_MOST_TABLED = 4
"""Columns for which the rounded tables are written out."""

_FUNCTIONS = {SolvingMethod.NORMAL_EQUATIONS: "normalsolve", SolvingMethod.QR: "qrsolve"}
"""As the calculator has them."""


def steps(fit: Fit, digits: int = USUAL_DIGITS) -> Sequence[Step]:
    basis = Basis.of(fit)
    conditioning = _conditioning(basis, fit.rank, _has_short_root(fit))
    if fit.n > MOST_ROWS:
        reason = say(
            f"The problem is solved again in a few digits only for at most {MOST_ROWS} rows. To"
            " see that, open the example “Nearly parallel columns”."
        )
        step = Step(reason, heading="In a few digits", remark=reason, focus=("X",))
        return [*conditioning, step]
    routes = RoundedRoutes(fit)
    solved = tuple(routes.work(route, digits).solution is not None for route in SolvingMethod)
    first, *rest, last = _solving(basis, fit.rank, digits, solved)
    outcome = _outcome(routes, digits)
    return [
        *conditioning,
        replace(first, remark=outcome),
        *rest,
        replace(last, reason=(*last.reason, " ", *outcome)),
    ]


def _has_short_root(fit: Fit) -> bool:
    """Whether κ is irrational, and the root of a fraction that can be read."""
    gram = fit.xtx.columns(fit.kept).T.columns(fit.kept)
    largest, *_, least = [*eigenpairs(gram)] * 2
    if not gram.exact or largest.degree > 1 or least.degree > 1:
        return False
    square = largest.value / least.value
    return rational_root(square) is None and not NumberStyle().numeral(square).rounded


def _outcome(routes: RoundedRoutes, digits: int) -> Prose:
    def result(route: SolvingMethod) -> str:
        if routes.work(route, digits).solution is None:
            return "no answer: a pivot becomes 0"
        if routes.is_exact(route, digits):
            return "the exact answer"
        right = round(routes.correct_digits(route, digits))
        return f"about {counted(right, 'digit')} right" if right else "no digit right"

    return (
        f"The normal equations get {result(SolvingMethod.NORMAL_EQUATIONS)}."
        f" QR gets {result(SolvingMethod.QR)}.",
    )


@cache
def _conditioning(basis: Basis, rank: int, has_root: bool) -> tuple[Step, ...]:
    B, gram = basis.X, basis.gram
    ends = (0, rank - 1)
    largest, least = (entry(SingularValue(1, 1, gram, k)) for k in ends)
    squared = over(*(entry(Eigenvalue(1, 1, gram, k)) for k in ends))
    ratio = root(squared)
    kappa, condition = named(ratio, "κ"), partial(function_of, ratio, Symbol("cond"))
    of_gram = function_of(squared, Symbol("cond"), gram)
    in_letters = over(named(largest, "σ_#", 0), named(least, "σ_#", rank - 1))
    R = named(B, "R")
    size = [root(value(squared)), decimals(kappa)] if has_root else [to_digits(kappa, _SHOWN)]
    kept = (
        ""
        if basis == WHOLE
        else " Dependent columns would make it infinite, so keep only the independent ones, {B}."
    )
    steps = (
        Step(
            say(
                SIZES + " Its singular values say how much it stretches a vector. The condition"
                " number {kappa} is the most over the least. It is 1 for orthonormal columns, and"
                " large for nearly dependent ones." + kept,
                kappa=kappa,
                B=B,
            ),
            [equation(kappa, condition(B), *([in_letters] if basis == WHOLE else []))],
            [equation(kappa, over(value(largest), value(least)), decimals(kappa))],
            focus=("X",),
        ),
        Step(
            say(
                "Solving a system can magnify a rounding error by its condition number: each"
                " factor of 10 costs about one digit. The normal equations use {gram}, which"
                " stretches twice over.",
                gram=gram,
            ),
            [equation(of_gram, power(kappa, 2))],
            [equation(of_gram, to_digits(of_gram, _SHOWN))],
            focus=("X",),
        ),
        Step(
            say(
                "QR solves a system with {R} instead. Orthonormal columns keep every length, so"
                " {R} stretches just as {B} does. It loses about half as many digits, if {y} lies"
                " near {col}.",
                R=R,
                B=B,
            ),
            [equation(condition(R), kappa)],
            focus=("X",),
        ),
    )
    headline = [
        equation(kappa, condition(B), *size),
        equation(of_gram, power(kappa, 2), to_digits(of_gram, _SHOWN)),
    ]
    remark = say("Each factor of 10 can cost a digit. The normal equations square it.")
    return section("The condition number", headline, steps, remark)


@lru_cache(maxsize=32)
def _solving(basis: Basis, rank: int, digits: int, solved: tuple[bool, ...]) -> tuple[Step, ...]:
    B, gram, wide = basis.X, basis.gram, s.rank + 1
    problem, is_tabled = Beside(wide, B, s.y), rank <= _MOST_TABLED

    def found(route: SolvingMethod, part: WorkPart) -> Expression:
        width = 1 if part is WorkPart.SOLUTION else wide
        return Rounded(s.rank, width, problem, digits, int(route), int(part))

    def table(route: SolvingMethod, part: WorkPart) -> list[Line]:
        return [Line((to_digits(found(route, part), digits, rank),), ())] if is_tabled else []

    def answer(route: SolvingMethod) -> list[Line]:
        solution = found(route, WorkPart.SOLUTION)
        name = function_of(solution, Symbol(_FUNCTIONS[route]), B, s.y, Integer(digits))
        return [equation(name, to_digits(solution, digits))] if solved[route] else []

    normal, qr = SolvingMethod
    system = Beside(wide, gram, times(T(B), s.y))
    exact = equation(basis.betahat, to_digits(basis.betahat, digits + 2))
    Q, R = named(B, "Q"), named(gram, "R")
    steps = (
        Step(
            say(
                f"Now keep only {digits} significant digits, as a computer keeps about 16. Round"
                " each number as it is read, and after every operation. First, the normal"
                " equations as they should be."
            ),
            [equation(times(gram, basis.betahat), times(T(B), s.y))],
            [equation(system, to_digits(system, 2 * digits + 2, rank))] if is_tabled else [],
        ),
        Step(
            say(
                "Here they are with each product and sum rounded. If the columns are nearly"
                " dependent, the lost digits are the ones that tell them apart."
            ),
            numbers=table(normal, WorkPart.SYSTEM),
        ),
        Step(
            say(
                "Eliminate with the largest pivot in each column, still rounding. "
                + (
                    "Then solve from the last row upwards."
                    if solved[normal]
                    else "A pivot has become 0, so this route gives no answer at all."
                )
            ),
            numbers=[*table(normal, WorkPart.TRIANGLE), *answer(normal)],
        ),
        Step(
            say(
                "QR never forms {gram}. Run Gram–Schmidt on the columns and then on {y}, taking"
                " each projection from what is left so far. That gives {triangle}. "
                + (
                    "Solve it from the last row upwards."
                    if solved[qr]
                    else "With so few digits, even this has a pivot of 0."
                ),
                gram=gram,
                triangle=Beside(wide, R, times(T(Q), s.y)),
            ),
            numbers=[*table(qr, WorkPart.TRIANGLE), *answer(qr)],
        ),
        Step(
            say(
                "The condition number gives the worst case. If it is large only because the"
                " columns differ in size, both routes do well. Compare with the exact answer,"
                " counting digits from its largest entry."
            ),
            numbers=[exact, *answer(normal), *answer(qr)],
        ),
    )
    focused = [replace(step, focus=("X", "y")) for step in steps]
    return section(f"This problem in {digits} digits", steps[-1].numbers, focused, needs_y=True)


def obstacle(fit: Fit) -> Obstacle | None:
    return needs_few_columns(fit, "nearly-parallel")
