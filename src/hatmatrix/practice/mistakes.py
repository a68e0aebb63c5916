"""Known mistakes, each as a way to replay it on any data. To add one, list it in MISTAKES."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from hatmatrix.practice import replays
from hatmatrix.practice.working import BY_HAND, Changes, Working
from hatmatrix.regression import Matrix


@dataclass(frozen=True, eq=False)
class Mistake:
    name: str
    title: str
    advice: str
    """This and the title are templates for `Notation.say`."""

    replays: Mapping[str, Callable[[Working], Iterable[Matrix]]]
    """For each step where it can be made, the values that the step would then have."""

    misreadings: Callable[[Working], Iterable[Changes]] = lambda w: ()
    """For a mistake in setting up, the X and y that it starts from."""


DROPPED_SIGN = Mistake(
    "dropped_sign", "a dropped sign", "The sizes are right, but a minus sign has gone astray.", {}
)
INVERSE_ROUNDED = Mistake(
    "inverse_rounded",
    "an inverse rounded too early",
    "The inverse was rounded too early, and its errors grow in each product. "
    "Keep 1/det in front, and divide last.",
    {"xtx_inv": replays.rounded_inverses},
)

_KNOWN = [
    Mistake(
        "xxt_for_xtx",
        "{X}{X}{T} for {X}{T}{X}",
        "This comes from {X}{X}{T}, which pairs the rows. {X}{T}{X} pairs the columns.",
        {"xtx": lambda w: [w["X"] @ w["X"].T] if w.fit.n <= BY_HAND else []},
    ),
    Mistake(
        "ones_left_out",
        "the column of ones left out",
        "The column of ones is left out. The model has an intercept, so {X} starts with one.",
        {"beta": replays.zero_intercept},
        replays.without_ones,
    ),
    Mistake(
        "square_of_sum",
        "(Σx)² for Σx²",
        "This uses (Σx)² for Σx². Square each entry first, and then add.",
        {"xtx": replays.squared_sums},
    ),
    Mistake(
        "product_of_sums",
        "ΣxΣy for Σxy",
        "This uses ΣxΣy for Σxy. Multiply each pair first, and then add.",
        {"xty": replays.multiplied_sums},
    ),
    Mistake(
        "determinant_forgotten",
        "1/det forgotten",
        "The factor 1/det is missing. The inverse is the adjugate divided by the determinant.",
        {"xtx_inv": replays.adjugate},
    ),
    Mistake(
        "determinant_added",
        "ad + bc for the determinant",
        "This takes the determinant to be ad + bc. It is ad − bc.",
        {"xtx_inv": replays.two_by_two(lambda a, b, c, d: (a * d + b * c, d, -b, -c, a))},
    ),
    Mistake(
        "adjugate_signs",
        "the adjugate's signs missed",
        "The adjugate's signs are missed. They alternate like the squares of a chessboard.",
        {"xtx_inv": replays.unsigned_cofactors},
    ),
    Mistake(
        "adjugate_swap",
        "the adjugate's swap missed",
        "The two diagonal entries were not swapped. In the adjugate, a and d change places.",
        {"xtx_inv": replays.two_by_two(lambda a, b, c, d: (a * d - b * c, a, -b, -c, d))},
    ),
    Mistake(
        "adjugate_skipped",
        "the adjugate left out",
        "This only divides by the determinant. Also swap a and d, and change the signs of b and c.",
        {"xtx_inv": replays.two_by_two(lambda a, b, c, d: (a * d - b * c, a, b, c, d))},
    ),
    Mistake(
        "entrywise_inverse",
        "the inverse taken entry by entry",
        "This takes 1 over each entry. The inverse is the matrix whose product with "
        "{X}{T}{X} is {I}.",
        {"xtx_inv": replays.reciprocals},
    ),
    Mistake(
        "coefficients_reversed",
        "coefficients in the other order",
        "The order is changed. The entries follow the columns of {X}, from left to right.",
        {"beta": replays.reversed_coefficients},
        replays.columns_reversed,
    ),
    Mistake(
        "entrywise_product",
        "entrywise products",
        "This multiplies entry by entry. Each entry of a product is a whole row times a whole "
        "column, added up.",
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
        "x and y exchanged",
        "A predictor and the response have changed places. The response belongs in {y} alone.",
        {},
        replays.exchanged,
    ),
    Mistake(
        "separate_slopes",
        "each slope fitted on its own",
        "Each coefficient was fitted on its own. That works only when the columns are at right "
        "angles, so solve for all of them together.",
        {"beta": replays.separate_slopes},
    ),
    Mistake(
        "residuals_reversed",
        "{yhat} − {y} for {e}",
        "This uses {yhat} − {y}. A residual is observed minus fitted: {e} = {y} − {yhat}.",
        {"residuals": lambda w: [-w["residuals"]]},
    ),
    Mistake(
        "residuals_unsquared",
        "residuals summed unsquared",
        "The residuals were added without being squared. Square each one first.",
        {"sse": replays.unsquared},
    ),
    DROPPED_SIGN,
    INVERSE_ROUNDED,
]

MISTAKES = {mistake.name: mistake for mistake in _KNOWN}
"""Where two give the same numbers at the same step, the earlier one is named."""
