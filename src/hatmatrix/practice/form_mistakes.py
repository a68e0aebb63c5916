"""The known mistakes of row reduction, proofs and choices: each one's title and advice."""

from hatmatrix.document.tasks import AnswerForm, Task

_IN_REDUCTIONS = {
    "row_move_illegal": (
        "a move that is not a row operation",
        "Swap two rows, multiply one by a number other than 0, or add a multiple of another.",
    ),
    "row_right_side_left": (
        "the right of the bar left behind",
        "A move changes the whole row, on both sides of the bar.",
    ),
    "row_order_reversed": (
        "rows subtracted in the other order",
        "Keep the order of the move in every entry.",
    ),
    "row_sign_slipped": (
        "a sign slipped in a row operation",
        "Write out each entry’s sum, with brackets round its negative numbers.",
    ),
    "row_multiplier_left": (
        "a row’s multiplier left out",
        "The multiplier applies to every entry of its row.",
    ),
    "row_scaled_inversely": (
        "a row multiplied where it should be divided",
        "To make a pivot 1, divide its row by it.",
    ),
    "row_other_changed": (
        "the wrong row changed",
        "A move changes one row. The row that it uses stays as it was.",
    ),
}
_IN_PROOFS = {
    "proof_leap": ("a leap in a proof", "Use no more than two rules on each line."),
    "inverse_split": ("({X}{T}{X})⁻¹ split", "{X} is not square, so it has no inverse."),
    "inverse_order": ("a product inverted in the same order", "Inverting reverses the order."),
    "transpose_order": ("a product transposed in the same order", "Transposing reverses it."),
    "inverse_of_sum": ("an inverse shared over a sum", "Add first, and then invert."),
    "determinant_of_sum": ("a determinant shared over a sum", "Add first."),
    "factors_commuted": ("factors commuted", "The order of a matrix product matters."),
    "cross_terms_dropped": ("the cross terms dropped", "Multiply every term by every other."),
}
_IN_CHOICES = {
    "inconsistency_missed": (
        "a row 0 = c misread",
        "A row of zeros with another number after the bar means that there is no solution.",
    ),
    "slope_turned_round": (
        "a slope read the wrong way round",
        "A slope is the change in the response for one unit of the predictor.",
    ),
    "change_for_level": (
        "a difference read as a level",
        "A slope or a group’s coefficient compares two predictions. It is not itself one.",
    ),
    "wrong_baseline": (
        "a group compared with the wrong baseline",
        "A group’s coefficient compares it with the group that has no column.",
    ),
    "others_not_fixed": (
        "the other predictors not held fixed",
        "With several predictors, a slope compares rows that agree in all of the others.",
    ),
    "log_scale_misread": (
        "a logarithm’s coefficient misread",
        "Adding to a logarithm multiplies the quantity itself.",
    ),
}
FORM_MISTAKES = _IN_REDUCTIONS | _IN_PROOFS | _IN_CHOICES

_BY_FORM = {
    AnswerForm.ROW_REDUCTION: _IN_REDUCTIONS,
    AnswerForm.ECHELON_FORM: _IN_REDUCTIONS,
    AnswerForm.PROOF: _IN_PROOFS,
}


def mistakes_of(task: Task) -> set[str]:
    """The names of those that it lists, and of those that go with its form."""
    return {*(wrong.mistake for wrong in task.mistakes), *_BY_FORM.get(task.form, ())}
