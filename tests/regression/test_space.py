"""What depends on X alone outlives an edit to y, and nothing else does."""

import pytest
from fitting import document_of

from hatmatrix.document import edits
from hatmatrix.export.result import FitResult
from hatmatrix.regression import derive

COLUMNS = {"x": "1 2 4 5 7 9", "g": "a b a b a b", "y": "2 5 6 11 12 13", "unused": "1 1 2 3 5 8"}


@pytest.mark.parametrize("formula", ["y ~ x", "y ~ log(x) * g", "log(y) ~ x + I(2*x)"])
@pytest.mark.parametrize(
    ("edit", "is_kept"),
    [
        ((edits.set_cell, 1, 2, "5.25"), True),
        ((edits.set_cell, 1, 2, "sqrt(2)"), True),
        ((edits.set_cell, 1, 3, "7"), True),
        ((edits.set_cell, 1, 2, ""), False),
        ((edits.set_cell, 1, 0, "3"), False),
        ((edits.switch_rows, [2], False), False),
    ],
)
def test_the_space_is_kept_just_when_x_is_unchanged(formula, edit, is_kept):
    before = derive(document_of(formula, **COLUMNS))
    assert before.fit.space.is_projection
    document = edit[0](before.document, *edit[1:])
    fit = derive(document, before).fit
    assert (fit.space is before.fit.space) == is_kept
    assert FitResult(fit).to_json() == FitResult(derive(document).fit).to_json()
    assert (fit.hat @ fit.y).equals(fit.fitted)
    assert (fit.hat @ fit.y).left is fit.frame


def test_another_response_keeps_the_space():
    before = derive(document_of("y ~ x", **COLUMNS))
    fit = derive(edits.set_formula(before.document, "log(unused) ~ x"), before).fit
    assert fit.space is before.fit.space
    assert (fit.hat @ fit.y).equals(fit.fitted)
