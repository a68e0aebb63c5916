"""The editor for each form of answer."""

from collections.abc import Mapping

from hatmatrix.document.tasks import AnswerForm
from hatmatrix.ui.answering.choice_editor import ChoiceEditor
from hatmatrix.ui.answering.editor import AnswerEditor, ProblemPart
from hatmatrix.ui.answering.example_editor import ExampleEditor
from hatmatrix.ui.answering.matrix_editor import MatrixEditor
from hatmatrix.ui.answering.point_editor import PointEditor
from hatmatrix.ui.answering.proof_editor import ProofEditor
from hatmatrix.ui.answering.reduction_editor import ReductionEditor
from hatmatrix.ui.answering.value_editors import (
    BasisEditor,
    GeneralSolutionEditor,
    InverseEditor,
    SizeEditor,
)

EDITORS: Mapping[AnswerForm, type[AnswerEditor]] = {
    AnswerForm.MATRIX: MatrixEditor,
    AnswerForm.LIST: MatrixEditor,
    AnswerForm.SIZE: SizeEditor,
    AnswerForm.INVERSE: InverseEditor,
    AnswerForm.SOLUTION: MatrixEditor,
    AnswerForm.GENERAL_SOLUTION: GeneralSolutionEditor,
    AnswerForm.BASIS: BasisEditor,
    AnswerForm.DIRECTION: MatrixEditor,
    AnswerForm.ROW_REDUCTION: ReductionEditor,
    AnswerForm.ECHELON_FORM: ReductionEditor,
    AnswerForm.PROOF: ProofEditor,
    AnswerForm.CHOICE: ChoiceEditor,
    AnswerForm.EXAMPLE: ExampleEditor,
    AnswerForm.POINT: PointEditor,
}


def editor_for(part: ProblemPart) -> type[AnswerEditor]:
    return EDITORS[part.form]
