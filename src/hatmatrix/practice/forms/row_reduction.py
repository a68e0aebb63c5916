"""Row reduction as a task. Its answer is an expression such as rref([A'A, A'b])."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from flint import fmpq

from hatmatrix import limits
from hatmatrix.algebra.elimination import OperationKind, Rows
from hatmatrix.calculator.working.pieces import LARGEST, table
from hatmatrix.calculator.working.reduction import operations
from hatmatrix.document.document import Answer
from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.errors import UserError
from hatmatrix.language import Statement, Tree
from hatmatrix.language import operators as op
from hatmatrix.lessons.hand_methods import operation_reason
from hatmatrix.practice.answers import ParsedAnswer, all_accepted
from hatmatrix.practice.arranging import arranged
from hatmatrix.practice.exercise import Exercise
from hatmatrix.practice.explanation import Hint, WorkedStep
from hatmatrix.practice.forms.form import Answers, FormRules
from hatmatrix.practice.reduction.moves import RowCombination, move_for, number_text
from hatmatrix.practice.reduction.working import (
    Line,
    Reduction,
    answer_from,
    is_bare_matrix,
    lines_of,
    replayed,
)
from hatmatrix.practice.verdicts import AnswerMark, AnswerVerdict
from hatmatrix.regression import Matrix


def reduction_of(exercise: Exercise, task: Task, answers: Answers | None = None) -> Reduction:
    """It starts from the student's own earlier answers, if they are given. Raises UserError."""
    matrix = _matrix(exercise, task)
    value = exercise.expressions.value(matrix)
    if max(value.shape[0], value.shape[1] - LARGEST) > LARGEST or not all(value.shape):
        raise UserError(f"Row reduction by hand is for up to {LARGEST} rows and {LARGEST} columns.")
    if not value.fractions:
        raise UserError("Row reduction by hand is for whole numbers, fractions and decimals.")
    rows = [[fmpq(entry) for entry in row] for row in value.fractions.dense().core.tolist()]
    spans = _spans(exercise, matrix)
    bar = spans[-1][1].start if len(spans) > 1 else 0
    for earlier, columns in _sources(exercise, task) if answers else ():
        right = Matrix.of([row[columns] for row in rows])
        if own := _differing((answers or {}).get(earlier.name), right):
            for row, entries in zip(rows, own.tolist(), strict=True):
                row[columns] = entries
    return Reduction(rows, bar, task.form is AnswerForm.ECHELON_FORM)


def awaited(exercise: Exercise, task: Task, answers: Answers) -> Task | None:
    """An earlier task that the matrix comes from, and that has no answer to go on from yet."""
    for earlier, _ in _sources(exercise, task):
        if not _parsed(answers.get(earlier.name), exercise.right(earlier).shape):
            return earlier
    return None


def _sources(exercise: Exercise, task: Task) -> list[tuple[Task, slice]]:
    """The earlier tasks that ask for a part of the matrix, each with the columns that it fills."""
    matrix, tree = _matrix(exercise, task), exercise.expressions.tree
    parts = dict(_spans(exercise, matrix)) | {matrix: slice(None)}
    earlier = exercise.tasks[: exercise.tasks.index(task)] if task in exercise.tasks else ()
    asked = ((t, tree(t.answer, t)) for t in earlier if t.form in _MATRICES)
    return [(each, parts[answer]) for each, answer in asked if answer in parts]


_MATRICES = (AnswerForm.MATRIX, AnswerForm.LIST)


def _matrix(exercise: Exercise, task: Task) -> Tree:
    reduced = exercise.expressions.tree(task.answer, task).parts_of(op.ROW_REDUCED)
    if not reduced:
        raise UserError("The answer of a row reduction is written as rref(…).")
    return reduced[0]


def _spans(exercise: Exercise, matrix: Tree) -> list[tuple[Tree, slice]]:
    """The blocks that stand side by side in it, with their columns."""
    rows = matrix.parts_of(op.MATRIX)
    blocks = rows[0].parts_of(op.ROW) if len(rows) == 1 else ()
    widths = [exercise.expressions.value(block).shape[1] for block in blocks]
    ends = zip(blocks, widths, accumulate(widths), strict=True)
    return [(block, slice(end - width, end)) for block, width, end in ends]


def _differing(answer: Answer | None, right: Matrix) -> Matrix | None:
    """An earlier answer that is wrong, but can be gone on from."""
    parsed = _parsed(answer, right.shape, right)
    return parsed.matrix if parsed and not all_accepted(parsed.compare(right)) else None


def _parsed(
    answer: Answer | None, shape: tuple[int, int], right: Matrix | None = None
) -> ParsedAnswer | None:
    """If it is a matrix of numbers, of that shape."""
    parsed = answer and ParsedAnswer(arranged(answer, AnswerForm.MATRIX, shape), right)
    return parsed if parsed and parsed.shape == shape and not parsed.fault else None


def _mark(exercise: Exercise, task: Task, answers: Answers) -> AnswerMark:
    answer, right = answers[task.name], reduction_of(exercise, task)
    own = reduction_of(exercise, task, answers)
    found = _judged(right, answer)
    if own == right or found.earned:
        return found
    found = _judged(own, answer)
    # A matrix that is all but reduced already would leave no work to be given credit for.
    if not found.earned or 2 * _effort(own) < _effort(right):
        return found if not found.earned else _wrong("The matrix that it starts from is not right.")
    source = next(
        t for t, at in _sources(exercise, task) if _columns(own, at) != _columns(right, at)
    )
    message = f"The moves are right, but go back to {source.title}, which they start from."
    return replace(found, verdict=AnswerVerdict.FOLLOWS, message=message, source=source.name)


def _effort(reduction: Reduction) -> int:
    return len(reduction.operations_from(reduction.start))


def _columns(reduction: Reduction, columns: slice) -> Rows:
    return [row[columns] for row in reduction.start]


def _judged(reduction: Reduction, answer: Answer) -> AnswerMark:
    if is_bare_matrix(answer):
        return _judged_by_its_end(reduction, answer)
    lines = lines_of(answer)
    if len(lines) > limits.ROW_MOVES:
        return _wrong(f"A row reduction can have at most {limits.ROW_MOVES} moves.")
    checked = replayed(reduction, lines)
    for number, line in enumerate(checked, 1):
        if line.fault:
            where = "" if number == len(lines) else f"Move {number}: "
            return _wrong(where + line.fault, line.mistake)
    rows = checked[-1].rows if checked else reduction.start
    if shortfall := reduction.shortfall(rows):
        return replace(
            _wrong(f"Right so far, but it is not finished. {shortfall}"), unreadable=True
        )
    return AnswerMark(AnswerVerdict.CORRECT, _conclusion(reduction), [])


def _judged_by_its_end(reduction: Reduction, answer: Answer) -> AnswerMark:
    """Someone who worked on paper may hand in just the last matrix."""
    reduced = Matrix.of(reduction.start).core.rref()[0]
    parsed = ParsedAnswer(answer, Matrix(reduced))
    if not parsed.fault and parsed.shape == Matrix(reduced).shape:
        given = parsed.matrix
        is_exact = given.core.rref()[0] == reduced and not reduction.shortfall(given.tolist())
        if is_exact or all_accepted(parsed.compare(Matrix(reduced))):
            verdict = AnswerVerdict.CORRECT if is_exact else AnswerVerdict.ROUNDED
            return AnswerMark(verdict, _conclusion(reduction), [])
    return _wrong("That is not what the matrix reduces to. Write each move, to have it checked.")


def _wrong(message: str, mistake: str | None = None) -> AnswerMark:
    return AnswerMark(AnswerVerdict.WRONG, message, [], mistake)


def _conclusion(reduction: Reduction) -> str:
    return "That is an echelon form." if reduction.to_echelon else "That is the reduced form."


def _right_answer(exercise: Exercise, task: Task) -> Answer:
    reduction = reduction_of(exercise, task)
    lines: list[Line] = []
    for operation, rows in reduction.operations_from(reduction.start):
        cells = (str(entry) for row in operation.applied_to(rows) for entry in row)
        lines.append((str(move_for(operation, rows)), *cells))
    return answer_from(lines) or unmoved(reduction)


def unmoved(reduction: Reduction) -> Answer:
    """The answer for a matrix that needs no move."""
    return Answer(tuple(tuple(map(str, row)) for row in reduction.start))


def _hints(exercise: Exercise, task: Task, answers: Answers) -> Sequence[Hint]:
    """A line with a slip in it is still to be done, so the hints are about its move."""
    reduction = reduction_of(exercise, task, answers)
    checked = replayed(reduction, lines_of(answers.get(task.name)))
    faulty = next((line for line in checked if line.fault), None)
    rows = faulty.before if faulty else checked[-1].rows if checked else reduction.start
    steps = reduction.operations_from(rows)
    rest = Hint("Show the answer", list(_steps_from(reduction, rows)))
    if not steps:
        done = Hint("Hint", [WorkedStep(("No more moves are needed.",))])
        return [done, *[Hint("Hint", ())] * 2, rest]
    operation = steps[0][0]
    move, (kind, target, source, column) = move_for(operation, rows), operation
    entry, pivot = (number_text(rows[row][column]) for row in (target, source))
    why = {
        OperationKind.SWAP: "A pivot cannot be 0, and one that divides the rest avoids fractions.",
        OperationKind.SCALE: f"The pivot is {pivot}. Divide every entry of the row by it.",
        OperationKind.CLEAR: f"Take away row {source + 1} times the entry ({entry}) over the "
        f"pivot ({pivot}). That leaves 0 in column {column + 1}.",
    }[OperationKind(kind)]
    made = faulty.moves[0] if faulty and len(faulty.moves) == 1 else move
    if isinstance(made, RowCombination):
        sums = [made.arithmetic(rows, j) for j in range(len(rows[0]))]
        working = f"The entries of the new row {made.target + 1} are:  {';  '.join(sums)}."
    else:
        working = "Write each of the two rows in the other’s place, from end to end."
    sentences = {
        "Hint": f"{operation_reason(operation)} A good move is {move}.",
        "Why that move?": why,
        "Show the working": working,
    }
    return [*(Hint(title, [WorkedStep((text,))]) for title, text in sentences.items()), rest]


def _worked(exercise: Exercise, task: Task) -> Sequence[WorkedStep]:
    reduction = reduction_of(exercise, task)
    return list(_steps_from(reduction, reduction.start))


def _steps_from(reduction: Reduction, rows: Rows) -> Iterator[WorkedStep]:
    opening = "Work from the left, one column at a time."
    yield WorkedStep((opening,), (Statement((table(rows, reduction.bar),)),))
    planned = [operation for operation, _ in reduction.operations_from(rows)]
    for passage in operations(rows, planned, reduction.bar):
        yield WorkedStep(passage.prose, passage.lines)
    yield WorkedStep((_conclusion(reduction),))


ROW_REDUCTION = FormRules(mark=_mark, right_answer=_right_answer, hints=_hints, worked=_worked)
