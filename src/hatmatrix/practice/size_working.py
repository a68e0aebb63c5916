"""The hints and working for a size, which is read as 3 × 2 and not as a column of two numbers."""

from hatmatrix.document.tasks import Task
from hatmatrix.language import operators as op
from hatmatrix.practice.exercise import Exercise
from hatmatrix.practice.explanation import WorkedStep


def size_steps(exercise: Exercise, task: Task) -> list[WorkedStep]:
    """The idea, the size in letters, the data's own size, and the answer."""
    tree, say = exercise.expressions.tree(task.answer, task), exercise.notation.say
    sides = [part for row in tree.parts_of(op.MATRIX) for part in row.parts_of(op.ROW) or (row,)]
    in_letters = ("In letters, it is ", sides[0], " × ", sides[1], ".") if len(sides) == 2 else ()
    counts = f"Here {{n}} is {exercise.fit.n}, and {{p}} is {exercise.fit.p}."
    size = " × ".join(cell for row in exercise.right(task).strings() for cell in row)
    return [
        WorkedStep((task.idea or "Count the rows, and then the columns.",)),
        WorkedStep(in_letters or ("Give the rows first.",)),
        WorkedStep((say(counts),)),
        WorkedStep((f"The answer: {size}.",)),
    ]
