"""Between the trees of typed algebra and SymPy expressions."""

from fractions import Fraction

import sympy
from sympy.matrices.expressions.matexpr import MatrixElement

from hatmatrix.algebra import nodes
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.build import Expression, power
from hatmatrix.syntax.algebra import NAMES, Tree, joined, name, number

_SEEN_THROUGH = (nodes.Manner.BRACKET, nodes.Manner.FUNCTION)
_SYMBOLS = {key: getattr(s, key) for key in NAMES.values()}
_KEYS = {symbol: key for key, symbol in _SYMBOLS.items()}
_SIZES = {"n": s.n, "p": s.p, "1": sympy.S.One}


class NotPlain(Exception):
    """The expression cannot be typed."""


def to_expression(tree: Tree) -> Expression:
    """Any tree can be written. One that `fit_shapes` has passed can also be evaluated."""
    parts = list(map(to_expression, tree.parts))
    match tree.kind:
        case "name":
            return _SYMBOLS[tree.value]
        case "number":
            return sympy.Rational(tree.value.numerator, tree.value.denominator)
        case "identity":
            return sympy.Identity(_SIZES[tree.value[0]])
        case "zero":
            return sympy.ZeroMatrix(*map(_SIZES.get, tree.value))
        case "sum":
            return _operation(sympy.MatAdd, sympy.Add, parts)
        case "negative":
            return _operation(sympy.MatMul, sympy.Mul, [sympy.S.NegativeOne, *parts])
        case "product":
            return _operation(sympy.MatMul, sympy.Mul, parts)
        case "reciprocal":
            return sympy.Mul._from_args([sympy.S.One, power(_scalar(parts[0]), -1)], True)
        case "scalar":
            return _scalar(parts[0])
        case "alias":
            return nodes.alias(parts[0], nodes.Words(tree.value))
        case "grad":
            return nodes.Gradient(parts[0])
    (operand,) = parts
    if not operand.is_Matrix:
        return power(operand, tree.value) if tree.kind == "power" else operand
    if tree.kind == "tr":
        return _unchecked(sympy.Trace, nodes.bracket(operand))
    if tree.kind == "transpose":
        return _unchecked(sympy.Transpose, operand)
    if tree.value > 0:
        return _unchecked(sympy.MatPow, operand, sympy.Integer(tree.value))
    inverse = _unchecked(sympy.Inverse, operand, sympy.S.NegativeOne)
    if tree.value == -1:
        return inverse
    return _unchecked(sympy.MatPow, inverse, sympy.Integer(-tree.value))


def to_tree(expression: Expression) -> Tree:
    """Raises NotPlain for an expression with numbers from the data, indices or other symbols."""
    args = expression.args
    if expression in _KEYS:
        return name(_KEYS[expression])
    match expression:
        case nodes.ShownMatrix() | nodes.ShownScalar() if (
            nodes.manner_of(expression) in _SEEN_THROUGH
        ):
            return to_tree(args[0])
        case MatrixElement() if args[0].shape == (1, 1):
            return to_tree(args[0])
        case sympy.Identity():
            return name("I")
        case sympy.ZeroMatrix():
            return number(0)
        case sympy.Rational():
            size = number(Fraction(abs(expression.p), expression.q))
            return Tree("negative", (size,)) if expression.p < 0 else size
        case sympy.Add():
            return joined("sum", *map(to_tree, args))
        case sympy.Mul() if args[0].is_Rational and args[0] < 0:
            factors = args[1:] if args[0] == -1 else (-args[0], *args[1:])
            return Tree("negative", (joined("product", *map(to_tree, factors)),))
        case sympy.Mul():
            return joined("product", *map(to_tree, args))
        case sympy.Inverse():
            return Tree("power", (to_tree(args[0]),), -1)
        case sympy.Pow() | sympy.MatPow() if args[1].is_Integer:
            return Tree("power", (to_tree(args[0]),), int(args[1]))
        case sympy.Transpose():
            return Tree("transpose", (to_tree(args[0]),))
        case sympy.Trace():
            return Tree("tr", (to_tree(args[0]),))
        case nodes.Gradient():
            return Tree("grad", (to_tree(args[0]),))
        case nodes.SquaredLength():
            vector = to_tree(args[0])
            return joined("product", Tree("transpose", (vector,)), vector)
    raise NotPlain


def _unchecked(kind: type, *args: Expression) -> Expression:
    """SymPy's constructors refuse wrong shapes, but a wrong line must still be shown as typed."""
    return sympy.Basic.__new__(kind, *args)


def _operation(of_matrices: type, of_scalars: Expression, parts: list[Expression]) -> Expression:
    matrices = [part.is_Matrix for part in parts]
    if all(matrices) if of_scalars is sympy.Add else any(matrices):
        return _unchecked(of_matrices, *parts)
    return of_scalars._from_args(parts, True)


def _scalar(expression: Expression) -> Expression:
    if not expression.is_Matrix:
        return expression
    return nodes.ShownScalar(expression, sympy.Symbol(nodes.Manner.ALIAS.value), expression)
