"""Edits of the calculator's page."""

from collections.abc import Iterable
from dataclasses import replace

from hatmatrix import limits
from hatmatrix.document.document import Document
from hatmatrix.errors import UserError


def write_lines(document: Document, start: int, stop: int, texts: Iterable[str]) -> Document:
    """`texts` take the place of the lines in that slice. Blank ones are left out."""
    old = document.calculator
    new = (*old[:start], *filter(None, map(str.strip, texts)), *old[stop:])
    if len(new) > max(limits.CALCULATOR_LINES, len(old)):
        raise UserError(f"The calculator's page can have at most {limits.CALCULATOR_LINES} lines.")
    return replace(document, calculator=new)


def append_lines(document: Document, texts: Iterable[str]) -> Document:
    end = len(document.calculator)
    return write_lines(document, end, end, texts)
