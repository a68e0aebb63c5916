"""A document as linear algebra sees it: a matrix A and a vector b, with no formula to speak of."""

from dataclasses import replace

from hatmatrix.document import edits
from hatmatrix.document.document import Document
from hatmatrix.document.pasting import paste_system
from hatmatrix.notation import Course, Notation
from hatmatrix.syntax import Formula, Name


def is_system(document: Document) -> bool:
    """Whether it is in linear algebra's notation, and its table is just A beside b."""
    if document.notation.course is not Course.LINEAR_ALGEBRA:
        return False
    *columns, last = map(Name, document.table.names)
    return (
        bool(columns)
        and not document.types
        and not document.weights
        and document.model == Formula(last, tuple((name,) for name in columns), intercept=False)
    )


def blank_system(rows: int, columns: int, notation: Notation) -> Document:
    names = [*(f"a{j + 1}" for j in range(columns)), "b"]
    start = replace(edits.blank(0, 0), notation=notation)
    return paste_system(start, [[""] * rows] * len(names), names)


def set_in_new_column(document: Document, row: int, text: str) -> Document:
    """Type just right of A, which gives it another column."""
    width = len(document.table.names) - 1
    if not text:
        return document
    return edits.set_cell(edits.insert_predictor(document, width), row, width, text)


def resize(document: Document, rows: int, columns: int) -> Document:
    """Add blank rows and columns to A, or take away its last ones."""
    height, width = document.table.row_count, len(document.table.names) - 1
    for column in range(width, columns):
        document = edits.insert_predictor(document, column)
    document = edits.delete_columns(document, range(columns, width))
    if rows > height:
        return edits.insert_rows(document, height, rows - height)
    return edits.delete_rows(document, range(rows, height))
