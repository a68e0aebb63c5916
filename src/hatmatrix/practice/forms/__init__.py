"""The forms of answer that are not a value. To add one, list its `FormRules` in FORMS."""

from hatmatrix.document.tasks import AnswerForm
from hatmatrix.practice.forms.choice import CHOICE
from hatmatrix.practice.forms.example import EXAMPLE
from hatmatrix.practice.forms.form import FormRules
from hatmatrix.practice.forms.point import POINT
from hatmatrix.practice.forms.proof import PROOF
from hatmatrix.practice.forms.row_reduction import ROW_REDUCTION

FORMS: dict[AnswerForm, FormRules] = {
    AnswerForm.ROW_REDUCTION: ROW_REDUCTION,
    AnswerForm.ECHELON_FORM: ROW_REDUCTION,
    AnswerForm.PROOF: PROOF,
    AnswerForm.CHOICE: CHOICE,
    AnswerForm.EXAMPLE: EXAMPLE,
    AnswerForm.POINT: POINT,
}

__all__ = ["FORMS", "FormRules"]
