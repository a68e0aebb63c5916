"""One language for matrices: read it, work it out, and judge it. Only letters need SymPy."""

from hatmatrix.language.environment import Environment
from hatmatrix.language.faults import DoesNotExist, LineError, Misfit, Refusal, ShapeError
from hatmatrix.language.judging import Judgement, Truth, holds, judge, unreadable, verify
from hatmatrix.language.page import LineKind, LineResult, calculate
from hatmatrix.language.reading import evaluate, fit, parse, read, resolve, value_of
from hatmatrix.language.scope import Scope
from hatmatrix.language.tree import (
    Apply,
    Identifier,
    Known,
    Message,
    NumberLiteral,
    Relation,
    Role,
    Statement,
    Tree,
)
from hatmatrix.language.values import MatrixValue

__all__ = [
    "Apply",
    "DoesNotExist",
    "Environment",
    "Identifier",
    "Judgement",
    "Known",
    "LineError",
    "LineKind",
    "LineResult",
    "MatrixValue",
    "Message",
    "Misfit",
    "NumberLiteral",
    "Refusal",
    "Relation",
    "Role",
    "Scope",
    "ShapeError",
    "Statement",
    "Tree",
    "Truth",
    "calculate",
    "evaluate",
    "fit",
    "holds",
    "judge",
    "parse",
    "read",
    "resolve",
    "unreadable",
    "value_of",
    "verify",
]
