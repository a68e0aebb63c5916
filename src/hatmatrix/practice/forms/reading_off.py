"""A solution or an inverse that an earlier row reduction has already found."""

from hatmatrix.calculator.working.pieces import known, table
from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.errors import UserError
from hatmatrix.language import MatrixValue, Statement, linear
from hatmatrix.practice.exercise import Exercise
from hatmatrix.practice.explanation import WorkedStep
from hatmatrix.practice.forms.row_reduction import reduction_of

_IDEA = "Read it off the row reduction. With I on the left, it stands on the right of the bar."


def reading_off(exercise: Exercise, task: Task) -> list[WorkedStep] | None:
    """The idea, and then the answer. None unless the task's answer is such a right part."""
    for earlier in exercise.tasks[: exercise.tasks.index(task)]:
        if earlier.form is not AnswerForm.ROW_REDUCTION:
            continue
        try:
            bar, wanted = reduction_of(exercise, earlier).bar, exercise.right(task)
        except UserError:
            continue
        rows = exercise.right(earlier).rows()
        left = MatrixValue.from_rows([row[:bar] for row in rows])
        right = MatrixValue.from_rows([row[bar:] for row in rows])
        if bar and left.equals(linear.unit(bar)) and right.equals(wanted):
            return [
                WorkedStep((_IDEA,), [Statement((table(rows, bar),))]),
                WorkedStep((f"So {task.title} is:",), [Statement((known(right),))]),
            ]
    return None
