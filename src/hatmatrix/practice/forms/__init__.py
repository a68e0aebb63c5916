"""The forms of answer that are not a value. To add one, list its `Form` in FORMS."""

from hatmatrix.document.tasks import AnswerForm
from hatmatrix.practice.forms.form import Form

FORMS: dict[AnswerForm, Form] = {}

__all__ = ["FORMS", "Form"]
