"""What was typed, on paper: a problem's data, and a student's answers."""

from collections.abc import Collection, Iterator, Sequence

from hatmatrix.document import Document
from hatmatrix.document.document import Answer
from hatmatrix.document.systems import is_system
from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.export.reports.outline import WIDEST_CELL, Paragraph, PrintedTable
from hatmatrix.export.reports.pdf import array_of, markup
from hatmatrix.notation import counted
from hatmatrix.practice import Exercise
from hatmatrix.practice.forms.row_reduction import reduction_of
from hatmatrix.practice.reduction.working import Reduction, cells_of, lines_of, replayed
from hatmatrix.syntax import names_in
from hatmatrix.typeset import Context
from hatmatrix.typeset.typst import string

_Rows = Sequence[Sequence[str]]

_MOST_ROWS = 120
_ROWS_ON_A_PAGE = 40
_MOST_IN_BRACKETS = 20
_MOST_ACROSS = 12
_WIDEST_ACROSS = 80
_LONGEST_CELL = 60


def paragraphs(text: str) -> Iterator[str]:
    lines = (line for line in text.splitlines() if line.strip())
    return (markup(Paragraph((line,)), Context()) for line in lines)


def remark(text: str, introduces: bool = False) -> str:
    return f"#said(introduces: {str(introduces).lower()}, breaking({string(text)}))"


def data_markup(document: Document, most_rows: int = _MOST_ROWS) -> Iterator[str]:
    """The rows that are in use and the model's columns, as A and b or as a table."""
    table = document.table
    used = [row for row in range(table.row_count) if table.is_on(row)]
    in_brackets = is_system(document) and len(used) <= _MOST_IN_BRACKETS
    yield from paragraphs(" ".join(_settings(document, in_brackets)))
    if len(used) > most_rows:
        yield from paragraphs(f"The data, {counted(len(used), 'row')}, are in the document.")
        return
    weights = document.read_weights()
    wanted = {*document.model.sources, *(names_in(weights) if weights else ())}
    columns = [j for j, name in enumerate(table.names) if name in wanted]
    cells = [[_shown(table.cell(row, j)) for j in columns] for row in used]
    if in_brackets:
        yield _system(cells, document)
        return
    rows = [["Row", *(table.names[j] for j in columns)]]
    rows += [[str(row + 1), *texts] for row, texts in zip(used, cells, strict=True)]
    across = PrintedTable(list(zip(*rows, strict=True)))
    fits = len(used) <= _MOST_ACROSS and sum(w + 2 for w in across.widths) <= _WIDEST_ACROSS
    for band in [across] if fits else PrintedTable(rows).fitted_to_page():
        yield from _listing(band)


def _listing(table: PrintedTable) -> Iterator[str]:
    """Long cells need a table that can wrap them."""
    if max(table.widths) > WIDEST_CELL:
        yield markup(table, Context())
        return
    headings, *rows = table.rows
    for start in range(0, len(rows), _ROWS_ON_A_PAGE):
        columns = zip(*rows[start : start + _ROWS_ON_A_PAGE], strict=True)
        cells = array_of(array_of(map(string, column)) for column in columns)
        yield f"#listing({array_of(map(string, headings))}, {cells})"


def _settings(document: Document, in_brackets: bool) -> Iterator[str]:
    """A generated problem's statement gives its model in words."""
    if not in_brackets and not document.problem:
        yield f"The model is {document.formula}."
        yield from (f"The baseline of {name} is {to}." for name, to in document.baselines.items())
    yield from (f"Take {name} = {text}." for name, text in document.symbols.items())
    if document.weights:
        yield f"The weights are {document.weights}."
    if document.ridge:
        yield f"The ridge penalty is λ = {document.ridge}."


def _system(cells: _Rows, document: Document) -> str:
    say = document.notation.say
    sides = [f"$bold(upright({say('{X}')})) = {_matrix([row[:-1] for row in cells])}$"]
    if any(row[-1] for row in cells):
        sides.append(f"$quad bold(upright({say('{y}')})) = {_matrix([r[-1:] for r in cells])}$")
    return _line(sides)


def answer_markup(
    exercise: Exercise, task: Task, answer: Answer, wrong_cells: Collection[Sequence[int]] = ()
) -> Iterator[str]:
    """As it was typed. Wrong cells, counted from 1, are underlined."""
    rows = [list(map(_shown, row)) for row in answer.rows]
    match task.form:
        case AnswerForm.CHOICE:
            chosen = (each.text for k, each in enumerate(task.choices, 1) if [[str(k)]] == rows)
            yield _typed_line(next(chosen, rows[0][0]))
        case AnswerForm.PROOF:
            yield from (_typed_line(row[0]) for row in answer.rows)
        case AnswerForm.ROW_REDUCTION | AnswerForm.ECHELON_FORM if lines_of(answer):
            yield from _reduction(reduction_of(exercise, task, exercise.document.answers), answer)
        case _ if max(answer.shape) > _MOST_IN_BRACKETS:
            times = f"{_shown(answer.factor)} times " if answer.factor.strip() else ""
            between = "; " if answer.shape[1] > 1 else ", "
            yield _typed_line(f"{times}({between.join(map(', '.join, rows))})")
        case _:
            is_bare = answer.shape == (1, 1) and not answer.factor.strip()
            body = _in_math(rows[0][0]) if is_bare else _matrix(rows, wrong_cells)
            yield _line([f"${_in_math(_shown(answer.factor))} {body}$"])


def _reduction(reduction: Reduction, answer: Answer) -> Iterator[str]:
    """Each move, with the matrix that the student wrote, or else the one that the tutor gave."""

    def matrix(rows: Sequence[Sequence[object]]) -> str:
        cells = [[_shown(str(entry)) for entry in row] for row in rows]
        return f"${_matrix(cells, bar=reduction.bar)}$"

    yield _line([matrix(reduction.start)])
    for line in replayed(reduction, lines_of(answer)):
        move = f"${string(_shown(line.typed[0]))}$"
        if not line.moves:
            yield _line([move])
            continue
        rows = cells_of(line) if line.is_own_arithmetic else line.rows
        yield _line([move, "$quad arrow.long quad$", matrix(rows)])


def _typed_line(text: str) -> str:
    return f"#said(colour: look.ink, breaking({string(text)}))"


def _line(sides: Sequence[str]) -> str:
    return f"#displayed(math-line({', '.join(f'({side},)' for side in sides)}))"


def _matrix(rows: _Rows, wrong_cells: Collection[Sequence[int]] = (), bar: int = 0) -> str:
    lines = (
        ", ".join(
            f"miss({_in_math(text)})" if [i, j] in wrong_cells else _in_math(text)
            for j, text in enumerate(row, 1)
        )
        for i, row in enumerate(rows, 1)
    )
    return f"mat({f'augment: #{bar}, ' if bar else ''}{'; '.join(lines)})"


def _in_math(text: str) -> str:
    """The mathematics font hangs its √ below the line, ready for a bar."""
    return f"name({string(text)})" if "√" in text else string(text)


def _shown(cell: str) -> str:
    text = cell.strip()
    text = text if len(text) <= _LONGEST_CELL else text[:_LONGEST_CELL] + "…"
    return "−" + text[1:] if text.startswith("-") else text
