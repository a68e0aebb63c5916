"""Small exercises, and answers to them as a student types them."""

from dataclasses import replace

from hatmatrix.document import Table, new_document
from hatmatrix.document.document import Answer
from hatmatrix.notation import Notation
from hatmatrix.practice import Exercise, mark_exercise


def exercise_of(formula=None, tasks=(), notation=None, **columns):
    table = Table.of({name: list(map(str, cells)) for name, cells in columns.items()})
    document = new_document(table, formula)
    return Exercise.of(replace(document, tasks=tuple(tasks), notation=notation or Notation()))


def column(*cells, factor=""):
    return Answer(tuple((cell,) for cell in cells), factor)


def marks_of(exercise, **typed):
    """Each answer is one text, a list of texts for a column, or a list of rows."""

    def answer(cells):
        rows = [cells] if isinstance(cells, str) else cells
        return Answer(tuple((row,) if isinstance(row, str) else tuple(row) for row in rows))

    return mark_exercise(exercise, {name: answer(cells) for name, cells in typed.items()})
