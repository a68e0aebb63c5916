"""A problem's data, typeset."""

from collections.abc import Sequence

from hatmatrix.algebra import Line, equation
from hatmatrix.algebra.nodes import Words, unfactored
from hatmatrix.algebra.symbols import X, y
from hatmatrix.document.document import Answer
from hatmatrix.document.tasks import Task
from hatmatrix.notation import listed
from hatmatrix.practice.written import as_written
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.mathview.block import Block

MOST_ROWS_SHOWN = 8
_MOST_NAMED = 6
_X, _Y = (equation(symbol, unfactored(symbol)) for symbol in (X, y))


def data_blocks(workspace: Workspace, tasks: Sequence[Task]) -> list[Block]:
    """X and y, or the table's own columns where the student has to build X."""
    document = workspace.snapshot.document
    if _asks_for_x(tasks):
        return [
            Block(
                "data",
                [_column(workspace, name) for name in document.table.names[:_MOST_NAMED]],
                abreast=True,
            )
        ]
    lines = [_X, _Y] if workspace.fit else [_X]
    if document.weights in document.table.names:
        lines.append(_column(workspace, document.weights))
    return [Block("data", lines, abreast=True)]


def data_caption(workspace: Workspace, tasks: Sequence[Task]) -> str:
    """What the columns are, unless the data are a bare system or a statement says so."""
    fit, say = workspace.columns_fit, workspace.notation.say
    sentences = []
    is_explained = workspace.in_brackets or workspace.document.problem or _asks_for_x(tasks)
    if fit and not is_explained:
        names = listed([column.label for column in fit.design.columns], _MOST_NAMED)
        opening = "The columns of {X} are {names}" if fit.p > 1 else "The column of {X} is {names}"
        response = fit.design.response.label
        is_named = workspace.fit and response != say("{y}")
        ending = ", and {y} is {response}." if is_named else "."
        sentences.append(say(opening + ending, names=names, response=response))
    document = workspace.document
    if not document.problem:
        sentences += [f"The weights are {document.weights}."] if document.weights else []
        sentences += [f"The penalty is λ = {document.ridge}."] if document.ridge else []
    if fit and fit.n > MOST_ROWS_SHOWN:
        sentences.append(f"There are {fit.n:,} rows.")
    return " ".join(sentences)


def _asks_for_x(tasks: Sequence[Task]) -> bool:
    return any(task.answer.strip() == task.notation.say("{X}") for task in tasks)


def _column(workspace: Workspace, name: str) -> Line:
    table = workspace.snapshot.document.table
    rows = range(min(table.row_count, MOST_ROWS_SHOWN + 1))
    cells = tuple((table.cell(row, table.names.index(name)),) for row in rows)
    return equation(Words(name), as_written(Answer(cells))[0].sides[0])
