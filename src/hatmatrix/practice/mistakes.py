"""Known mistakes, each as a way to replay it on any data. To add one, list it in MISTAKES."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from hatmatrix.practice import replays
from hatmatrix.practice.form_mistakes import FORM_MISTAKES
from hatmatrix.practice.skill_mistakes import OF_MATRICES, OF_STATISTICS
from hatmatrix.practice.wording import CourseTemplate
from hatmatrix.practice.working import BY_HAND, Changes, Working
from hatmatrix.regression import Matrix


@dataclass(frozen=True, eq=False)
class Mistake:
    """A slip that students are known to make."""

    name: str
    title: CourseTemplate
    advice: CourseTemplate
    replays: Mapping[str, Callable[[Working], Iterable[Matrix]]]
    """For each step where it can be made, the values that the step would then have."""

    misreadings: Callable[[Working], Iterable[Changes]] = lambda w: ()
    """For a mistake in setting up, the X and y that it starts from."""


DROPPED_SIGN = Mistake(
    "dropped_sign",
    CourseTemplate("a dropped sign"),
    CourseTemplate("The sizes are right, but a minus sign has gone astray."),
    {},
)
INVERSE_ROUNDED = Mistake(
    "inverse_rounded",
    CourseTemplate("an inverse rounded too early"),
    CourseTemplate(
        "The inverse was rounded too early, and its errors grow in each product. Keep 1/det"
        " in front, and divide last."
    ),
    {"xtx_inv": replays.rounded_inverses},
)

_KNOWN = [
    Mistake(
        "xxt_for_xtx",
        CourseTemplate("{X}{X}{T} for {X}{T}{X}"),
        CourseTemplate(
            "This comes from {X}{X}{T}, which pairs the rows. {X}{T}{X} pairs the columns."
        ),
        {"xtx": lambda w: [w["X"] @ w["X"].T] if w.fit.n <= BY_HAND else []},
    ),
    Mistake(
        "ones_left_out",
        CourseTemplate("the column of ones left out"),
        CourseTemplate(
            "The column of ones is left out. The model has an intercept, so {X} starts with one.",
            "The column of ones is left out. It is the first column of {X}.",
        ),
        {"beta": replays.zero_intercept},
        replays.without_ones,
    ),
    Mistake(
        "square_of_sum",
        CourseTemplate("(Σ{x})² for Σ{x}²", "a sum squared for a sum of squares"),
        CourseTemplate(
            "This uses (Σ{x})² for Σ{x}². Square each entry first, and then add.",
            "This squares the sum of a column. Square each entry first, and then add.",
        ),
        {"xtx": replays.squared_sums},
    ),
    Mistake(
        "product_of_sums",
        CourseTemplate("Σ{x}Σ{y} for Σ{x}{y}", "sums multiplied for a dot product"),
        CourseTemplate(
            "This uses Σ{x}Σ{y} for Σ{x}{y}. Multiply each pair first, and then add.",
            "This multiplies the sum of a column by the sum of {y}. Multiply each pair first, "
            "and then add.",
        ),
        {"xty": replays.multiplied_sums},
    ),
    Mistake(
        "determinant_forgotten",
        CourseTemplate("1/det forgotten"),
        CourseTemplate(
            "The factor 1/det is missing. The inverse is the adjugate divided by the determinant."
        ),
        {"xtx_inv": replays.adjugate},
    ),
    Mistake(
        "determinant_added",
        CourseTemplate("ad + bc for the determinant"),
        CourseTemplate("This takes the determinant to be ad + bc. It is ad − bc."),
        {"xtx_inv": replays.two_by_two(lambda a, b, c, d: (a * d + b * c, d, -b, -c, a))},
    ),
    Mistake(
        "adjugate_signs",
        CourseTemplate("the adjugate's signs missed"),
        CourseTemplate(
            "The adjugate's signs are missed. They alternate like the squares of a chessboard."
        ),
        {"xtx_inv": replays.unsigned_cofactors},
    ),
    Mistake(
        "adjugate_swap",
        CourseTemplate("the adjugate's swap missed"),
        CourseTemplate(
            "The two diagonal entries were not swapped. In the adjugate, a and d change places."
        ),
        {"xtx_inv": replays.two_by_two(lambda a, b, c, d: (a * d - b * c, a, -b, -c, d))},
    ),
    Mistake(
        "adjugate_skipped",
        CourseTemplate("the adjugate left out"),
        CourseTemplate(
            "This only divides by the determinant. Also swap a and d, and change the signs of b"
            " and c."
        ),
        {"xtx_inv": replays.two_by_two(lambda a, b, c, d: (a * d - b * c, a, b, c, d))},
    ),
    Mistake(
        "entrywise_inverse",
        CourseTemplate("the inverse taken entry by entry"),
        CourseTemplate(
            "This takes 1 over each entry. The inverse is the matrix whose product with "
            "{X}{T}{X} is {I}."
        ),
        {"xtx_inv": replays.reciprocals},
    ),
    Mistake(
        "coefficients_reversed",
        CourseTemplate("coefficients in the other order", "entries in the other order"),
        CourseTemplate(
            "The order is changed. The entries follow the columns of {X}, from left to right."
        ),
        {"beta": replays.reversed_coefficients},
        replays.columns_reversed,
    ),
    Mistake(
        "entrywise_product",
        CourseTemplate("entrywise products"),
        CourseTemplate(
            "This multiplies entry by entry. Each entry of a product is a whole row times a "
            "whole column, added up."
        ),
        {
            "xtx": lambda w: [
                *replays.entrywise(lambda w: (w["X"].T, w["X"]))(w),
                *replays.entrywise(lambda w: (w["X"], w["X"]))(w),
            ],
            "xty": replays.entrywise(lambda w: (w["X"].T, w["y"])),
            "beta": replays.entrywise(lambda w: (w["xtx_inv"], w["xty"])),
            "fitted": replays.entrywise(lambda w: (w["X"], w["beta"])),
            "sse": replays.entrywise(lambda w: (w["residuals"], w["residuals"])),
        },
    ),
    Mistake(
        "x_y_exchanged",
        CourseTemplate("{x} and {y} exchanged", "a column of {X} exchanged with {y}"),
        CourseTemplate(
            "A predictor and the response have changed places. The response belongs in {y} alone.",
            "A column of {X} has changed places with {y}. Project {y} onto the columns of {X}.",
        ),
        {},
        replays.exchanged,
    ),
    Mistake(
        "separate_slopes",
        CourseTemplate("each slope fitted on its own", "each column taken on its own"),
        CourseTemplate(
            "Each coefficient was fitted on its own. That works only when the columns are at "
            "right angles, so solve for all of them together.",
            "This projects {y} onto each column on its own. That works only when the columns "
            "are at right angles, so solve for all the entries together.",
        ),
        {"beta": replays.separate_slopes},
    ),
    Mistake(
        "residuals_reversed",
        CourseTemplate("{yhat} − {y} for {e}"),
        CourseTemplate(
            "This uses {yhat} − {y}. A residual is observed minus fitted: {e} = {y} − {yhat}.",
            "This uses {yhat} − {y}. The error is {e} = {y} − {yhat}.",
        ),
        {"residuals": lambda w: [-w["residuals"]]},
    ),
    Mistake(
        "residuals_unsquared",
        CourseTemplate("residuals summed unsquared", "errors summed unsquared"),
        CourseTemplate(
            "The residuals were added without being squared. Square each one first.",
            "The entries of {e} were added without being squared. Square each one first.",
        ),
        {"sse": replays.unsquared},
    ),
    Mistake(
        "length_for_square",
        CourseTemplate("‖{e}‖ for {SSE}, or a root for its square", "a length for its square"),
        CourseTemplate(
            "This has a square root where the square itself belongs. Leave the root out."
        ),
        {"sse": replays.length_of_residuals},
    ),
    DROPPED_SIGN,
    INVERSE_ROUNDED,
    *(
        Mistake(name, CourseTemplate(title), CourseTemplate(advice), {})
        for name, (title, advice) in (FORM_MISTAKES | OF_MATRICES | OF_STATISTICS).items()
    ),
]

MISTAKES = {mistake.name: mistake for mistake in _KNOWN}
"""Where two give the same numbers at the same step, the earlier one is named."""
