"""The editor for each form of answer."""

from collections.abc import Mapping

from hatmatrix.document.tasks import AnswerForm
from hatmatrix.ui.answering.editor import AnswerEditor, Part
from hatmatrix.ui.answering.value_editors import (
    BasisEditor,
    GeneralSolutionEditor,
    InverseEditor,
    MatrixEditor,
)

EDITORS: Mapping[AnswerForm, type[AnswerEditor]] = {
    AnswerForm.MATRIX: MatrixEditor,
    AnswerForm.LIST: MatrixEditor,
    AnswerForm.INVERSE: InverseEditor,
    AnswerForm.SOLUTION: MatrixEditor,
    AnswerForm.GENERAL_SOLUTION: GeneralSolutionEditor,
    AnswerForm.BASIS: BasisEditor,
    AnswerForm.DIRECTION: MatrixEditor,
}


def editor_for(part: Part) -> type[AnswerEditor]:
    return EDITORS[part.form]
