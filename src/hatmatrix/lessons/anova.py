"""One-way analysis of variance as a regression on dummies, in three codings."""

from collections.abc import Sequence
from functools import lru_cache

from sympy import Integer

from hatmatrix.algebra import Expression, Line, T, entry, equation, inv, minus, plus, power, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import array, named, value
from hatmatrix.algebra.symbols import SSE, X, y
from hatmatrix.errors import quoted
from hatmatrix.lessons.error_model import needs_scatter
from hatmatrix.lessons.phrases import SIZES, elided_sum, say, worked, ybar
from hatmatrix.lessons.ratios import FRatio
from hatmatrix.lessons.squares import sums_of_squares
from hatmatrix.lessons.step import Obstacle, Step, section
from hatmatrix.lessons.units import refitted
from hatmatrix.notation import listed
from hatmatrix.regression import Fit
from hatmatrix.syntax import book_label

_EXAMPLE = "three-groups"


def obstacle(fit: Fit) -> Obstacle | None:
    terms = fit.design.model.terms
    if len(terms) != 1 or len(terms[0]) != 1 or fit.design.columns[-1].parts[0].level is None:
        reason = (
            "This takes a model whose only predictor is a column of categories. Numbers that"
            " stand for groups become categories inside factor( )."
        )
        return Obstacle(reason, _EXAMPLE)
    found = needs_scatter(fit)
    return found and Obstacle(found.reason, _EXAMPLE)


def steps(fit: Fit) -> Sequence[Step]:
    ((factor,),) = fit.design.model.terms
    levels = tuple(fit.design.factor_levels[factor])
    return _argument(book_label(factor), levels, fit.design.model.intercept)


def _coding(rows: Sequence[Sequence[int]]) -> Expression:
    """Row g is the row of the design matrix for a member of group g."""
    return named(array([[Integer(1), *map(Integer, row)] for row in rows]), "M")


@lru_cache(maxsize=8)
def _argument(name: str, levels: tuple[str, ...], has_intercept: bool) -> tuple[Step, ...]:
    count = len(levels)
    units = [[int(k == g) for k in range(count - 1)] for g in range(count - 1)]
    baseline, effects = _coding([[0] * (count - 1), *units]), _coding([*units, [-1] * (count - 1)])
    G = named(times(X, inv(baseline)) if has_intercept else X, "G")
    counts, totals = times(T(G), G), times(T(G), y)
    averages = times(inv(counts), totals)
    means = named(averages, "ybar_G")
    labels = list(map(quoted, levels))
    words = {"G": G, "name": name, "levels": listed(labels), "first": labels[0], "last": labels[-1]}
    words |= {"M": baseline, "GM": times(G, baseline), "ybar": ybar}

    def coded(M: Expression) -> list[Line]:
        found = times(inv(M), means)
        return [
            equation(M, value(M)),
            equation(found, times(value(inv(M)), value(means)), value(found)),
        ]

    def result(left: Expression, right: Expression) -> list[Line]:
        return [equation(times(value(inv(left)), value(right)), value(times(inv(left), right)))]

    by_means = [
        Step(
            say(
                SIZES + " The groups of {name} are {levels}. Give each a column of {G}, with 1 in"
                " its own rows and 0 elsewhere. No two overlap, so {counts} is diagonal, and holds"
                " the groups' sizes.",
                counts=counts,
                **words,
            ),
            numbers=[equation(G, value(G)), equation(counts, value(counts))],
            focus=("X",),
        ),
        Step(
            say(
                "Solve the normal equations for {G}. {totals} holds the groups' totals, so each"
                " coefficient is a total over a size: the mean of its group.",
                totals=totals,
                **words,
            ),
            numbers=[
                equation(means, averages, times(value(inv(counts)), value(totals)), value(means))
            ],
            focus=("y", "yhat"),
        ),
    ]
    own = " This is your model's coding, and R's." if has_intercept else " This is R's coding."
    by_baseline = [
        Step(
            say(
                "The columns of {G} add up to the ones, so an intercept must replace one of them."
                " Any coding is {GM}, where {M} has the row that each group gets. The fit is the"
                " same, and the coefficients are recombined.",
                **words,
            ),
            [equation(refitted(G, baseline), times(inv(baseline), averages))],
            focus=("X",),
        ),
        Step(
            say(
                "Give group {first} no dummy. Then the intercept is its mean, and each other"
                " coefficient is a group's mean less that one." + own,
                **words,
            ),
            numbers=coded(baseline),
            focus=("X", "yhat"),
        ),
    ]
    by_effects = Step(
        say(
            "Instead, put −1 in every dummy for group {last}. Then the intercept is the plain"
            " average of the group means, which is {ybar} if the groups are equally large. Each"
            " other coefficient is a group's mean less that average. The one for {last} is minus"
            " their sum.",
            **words,
        ),
        numbers=coded(effects),
        focus=("X", "yhat"),
    )
    remarks = (
        "With a dummy for each of {levels} and no intercept, the coefficients are their means.",
        "The coefficients are the mean of {first}, and then each other mean less that one.",
        "The coefficients are the average of the means, and then each but the last, less that.",
    )
    of_means, of_baseline, of_effects = (say(remark, **words) for remark in remarks)
    return (
        *section("One mean for each group", result(counts, totals), by_means, of_means),
        *section("Differences from a baseline", result(baseline, means), by_baseline, of_baseline),
        *section("Effects that sum to 0", result(effects, means), [by_effects], of_effects),
        *_table(counts, means, count),
    )


def _table(counts: Expression, means: Expression, count: int) -> tuple[Step, ...]:
    whole, model = sums_of_squares(centred=True)
    ratio, split = FRatio(model, minus(s.rank, 1)), equation(whole, plus(model, SSE))

    def between(g: int) -> Expression:
        gap = minus(value(entry(means, g)), value(ybar))
        return times(value(entry(counts, g, g)), power(gap, 2))

    return section(
        "The analysis of variance",
        [split, equation(ratio.F, ratio.formula)],
        [
            Step(
                say(
                    "In every coding, each fitted value is its group's mean. So the regression's"
                    " sum of squares {model} measures the spread between the groups.",
                    model=model,
                ),
                [equation(model, model.args[0])],
                [worked(ybar), worked(model, elided_sum(count, between, model, most=4))],
                focus=("yhat",),
            ),
            Step(
                say(
                    "{SSE}, the sum of the squared residuals, measures the spread within them."
                    " The two add up to the total sum of squares."
                ),
                [split],
                [worked(whole, plus(value(model), value(SSE)))],
                focus=("y", "yhat", "e"),
            ),
            Step(
                say(
                    "There are {rank} groups. With normal errors of one variance, the regression's"
                    " {F} tests whether their true means are all equal. It is the same in every"
                    " coding. The p-value is the area to its right, which pf leaves out.",
                    F=ratio.F,
                ),
                [equation(ratio.F, ratio.formula)],
                ratio.working,
                focus=("yhat", "e"),
            ),
        ],
        ratio.verdict,
    )
