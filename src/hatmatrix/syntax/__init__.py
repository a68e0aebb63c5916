"""Typed text to trees and exact numbers. Nothing here runs text as code."""

from hatmatrix.syntax.arithmetic import NoValue, Value, calculate
from hatmatrix.syntax.book import book_label
from hatmatrix.syntax.cells import NotANumber, is_blank, looks_numeric, read_number
from hatmatrix.syntax.formula import Formula, Term, read_formula
from hatmatrix.syntax.numbers import Numbers, read_numbers
from hatmatrix.syntax.parser import parse_expression, parse_formula
from hatmatrix.syntax.tree import (
    Binary,
    Bracket,
    Call,
    Function,
    Name,
    Node,
    Number,
    Operator,
    Unary,
    names_in,
    write,
)

__all__ = [
    "Binary",
    "Bracket",
    "Call",
    "Formula",
    "Function",
    "Name",
    "NoValue",
    "Node",
    "NotANumber",
    "Number",
    "Numbers",
    "Operator",
    "Term",
    "Unary",
    "Value",
    "book_label",
    "calculate",
    "is_blank",
    "looks_numeric",
    "names_in",
    "parse_expression",
    "parse_formula",
    "read_formula",
    "read_number",
    "read_numbers",
    "write",
]
