"""One language for matrices: read it, work it out, and judge it. It needs no Qt, and little SymPy."""

from hatmatrix.language.environment import Environment
from hatmatrix.language.faults import DoesNotExist, LineError, Misfit, Refusal, ShapeError
from hatmatrix.language.judging import Judgement, Truth, holds, judge, unreadable, verify
from hatmatrix.language.page import LineKind, LineResult, calculate
from hatmatrix.language.reading import evaluate, fit, parse, read, resolve, value_of
from hatmatrix.language.scope import Scope
from hatmatrix.language.tree import Apply, Constant, Known, Message, Relation, Role, Statement, Tree, Variable
from hatmatrix.language.values import MatrixValue

__all__ = ["Environment","DoesNotExist","LineError","Misfit","Refusal","ShapeError","Judgement","Truth","holds","judge","unreadable","verify","LineKind","LineResult","calculate","evaluate","fit","parse","read","resolve","value_of","Scope","Apply","Constant","Known","Message","Relation","Role","Statement","Tree","Variable","MatrixValue"]
