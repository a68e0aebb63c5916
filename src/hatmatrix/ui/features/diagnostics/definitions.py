"""Each measure's name, formula and meaning, and the rule by which it flags a row."""

from dataclasses import dataclass
from functools import cache

from sympy import Symbol

from hatmatrix.algebra import Expression, Line, T, entry, equation, inv, minus, over, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.build import power, root
from hatmatrix.algebra.nodes import named, row_of
from hatmatrix.algebra.weighting import inner, penalised, w
from hatmatrix.lessons import Prose
from hatmatrix.plotdata.influence_arrays import MeasureName

SIGMA, SIGMA_WITHOUT = Symbol("s"), Symbol("s_(i)")


@dataclass(frozen=True, eq=False)
class Definition:
    title: str
    symbol: str
    """A template for `Notation.say`, as is `rule`."""

    formula: Line
    meaning: Prose
    rule: str = ""
    """With {rank} for the number of independent columns, and {cutoff} for the rule's value."""


@cache
def definitions(
    full_rank: bool, is_weighted: bool = False, is_ridge: bool = False
) -> dict[MeasureName, Definition]:
    """By the measure's name, in the order of the table's columns."""
    rank = s.p if full_rank else Symbol("rank")
    e, h, r, t = entry(s.e, s.i), entry(s.H, s.i, s.i), Symbol("r_i"), Symbol("t_i")
    spare = minus(1, h)
    x = named(T(row_of(s.X, s.i)), "v_i")
    row = ("row ", s.i)
    inverse = inv(penalised(is_weighted) if is_ridge else inner(s.X, s.X, is_weighted))
    weight = [entry(w, s.i)] if is_weighted else []
    scaled = times(root(*weight), e) if weight else e
    return {
        "leverage": Definition(
            "Leverage",
            "{h}ᵢᵢ",
            equation(h, times(*weight, T(x), inverse, x)),
            (
                "How hard ",
                *row,
                ", ",
                T(x),
                ", could pull the fit. It does not depend on ",
                s.y,
                ".",
            ),
            "at 1, or above 2{rank}/{n} {cutoff}",
        ),
        "cooks_distance": Definition(
            "Cook’s",
            "Dᵢ",
            equation(Symbol("D_i"), times(over(power(r, 2), rank), over(h, spare))),
            ("How far the whole fit moves when ", *row, " is left out."),
            "above 1",
        ),
        "rstandard": Definition(
            "Standardised",
            "rᵢ",
            equation(r, over(scaled, times(SIGMA, root(spare)))),
            ("The residual, measured in its own standard errors.",),
            "beyond ±2",
        ),
        "rstudent": Definition(
            "Studentised",
            "tᵢ",
            equation(t, over(scaled, times(SIGMA_WITHOUT, root(spare)))),
            ("The residual measured with ", SIGMA_WITHOUT, ", from the fit without ", *row, "."),
            "beyond ±2",
        ),
        "loo_residual": Definition(
            "Leave-one-out",
            "{e}₍ᵢ₎",
            equation(Symbol("e_(i)"), over(e, spare)),
            ("By how much the fit to all the other rows misses ", entry(s.y, s.i), "."),
        ),
        "dffits": Definition(
            "DFFITS",
            "",
            equation(Symbol("DFFITS_i"), times(t, root(over(h, spare)))),
            ("By how many standard errors ", *row, " moves its own fitted value."),
            "beyond ±2√({rank}/{n}) {cutoff}",
        ),
        "covratio": Definition(
            "COVRATIO",
            "",
            equation(Symbol("COVRATIO_i"), _covratio(rank, spare)),
            ("Above 1, ", *row, " makes the coefficients more precise."),
            "if further from 1 than 3{rank}/{n} {cutoff}",
        ),
        "dfbetas": Definition(
            "DFBETAS",
            "",
            equation(Symbol("DFBETAS_i,j"), _dfbetas(inverse)),
            ("By how many standard errors ", *row, " moves the coefficient ", _BETA_J, "."),
            "beyond ±2/√{n} {cutoff}",
        ),
    }


_BETA_J = entry(s.betahat, s.j)
BETA_WITHOUT = entry(named(s.betahat, "betahat_(i)"), s.j)


def _covratio(rank: Expression, spare: Expression) -> Expression:
    shrinkage = over(power(SIGMA_WITHOUT, 2), power(SIGMA, 2))
    return times(over(1, spare), power(shrinkage, rank))


def _dfbetas(inverse: Expression) -> Expression:
    error = times(SIGMA_WITHOUT, root(entry(inverse, s.j, s.j)))
    return over(minus(_BETA_J, BETA_WITHOUT), error)
