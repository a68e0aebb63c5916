"""Several problems in one document. One is on show, and the document carries the others."""

from collections.abc import Sequence
from dataclasses import replace

from hatmatrix import limits
from hatmatrix.document.assignment import Cover
from hatmatrix.document.document import Document
from hatmatrix.errors import UserError

MOST_ROWS_BY_HAND = 12
"""Up to here, any problem may be meant for pencil and paper."""


def problems_of(document: Document) -> tuple[Document, ...]:
    """Each as a document of its own, in order, and without the cover."""
    if document.cover is None:
        return (document,)
    others, place = document.other_problems, document.cover.position
    return (*others[:place], replace(document, cover=None, other_problems=()), *others[place:])


def without_work(problem: Document) -> Document:
    """Less all that a student adds to it."""
    return replace(problem, answers={}, hints_used={}, calculator=(), proofs=())


def bound(cover: Cover, problems: Sequence[Document]) -> Document:
    """One document of them all, with the problem at `cover.position` on show."""
    if not 1 <= len(problems) <= limits.PROBLEMS:
        raise UserError(f"An assignment has from 1 to {limits.PROBLEMS} problems.")
    others = [replace(problem, cover=None, other_problems=()) for problem in problems]
    shown = others.pop(cover.position)
    return replace(shown, cover=cover, other_problems=tuple(others))


def needs_calculator(document: Document) -> bool:
    """Whether it is a student's homework with more rows than anyone would add up by hand."""
    return document.student is not None and document.table.row_count > MOST_ROWS_BY_HAND


def turn_to(document: Document, position: int) -> Document:
    """With another of its problems on show."""
    if document.cover is None or position == document.cover.position:
        return document
    return bound(replace(document.cover, position=position), problems_of(document))
