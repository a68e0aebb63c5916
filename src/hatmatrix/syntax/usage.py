"""Where each kind of thing may stand in a variable of a formula. A fault raises TextError."""

from hatmatrix.errors import TextError
from hatmatrix.syntax.calls import FACTORS, STATISTICS, degree_of, flag, items_of, options_of
from hatmatrix.syntax.tree import (
    COMPARISONS,
    Binary,
    Call,
    Dot,
    Function,
    Node,
    Operator,
    Quotation,
    children,
    is_condition,
    names_in,
    unwrapped,
    walk,
    write,
)

_MISPLACED = {
    **{f: f"{f}(…) makes categories, but a number is needed here." for f in FACTORS},
    Function.POLY: "poly(…) makes several columns, so it must be a term of its own.",
    Function.OFFSET: "offset(…) must be a term of its own, as in y ~ x + offset(z).",
    Function.LIST: "A list of values can only follow %in%, levels = or labels =.",
}


def check_variable(node: Node) -> None:
    """Something that stands as a term, or as a factor of one."""
    match node:
        case Call(Function.POLY, operand):
            degree_of(node)
            flag(node, "raw")
            check_arithmetic(operand)
        case Call(function, operand) if function in FACTORS:
            for name, value in options_of(node).items():
                if len(items_of(value)) > 1 and name == "ref":
                    raise TextError("ref must be one category.", value.at)
            _check_categories(operand)
        case _:
            _check_categories(node)


def check_arithmetic(node: Node) -> None:
    """Something whose value is a number, or TRUE or FALSE."""
    operands = children(node)
    match node:
        case Call(function) if function in _MISPLACED:
            raise TextError(_MISPLACED[function], node.at)
        case Call(function, operand) if function in STATISTICS or function is Function.SCALE:
            if not names_in(operand):
                raise TextError(f"{function}(…) needs a column.", node.at)
            for option in operands[1:]:
                if is_by_row(option):
                    raise TextError(f"One number is needed here, in {function}(…).", option.at)
        case Binary(Operator.IN, left, right):
            items_of(right)
            operands = [left]
        case Binary(operator) if operator in COMPARISONS:
            words: list[Node] = [
                operand for operand in operands if not isinstance(operand, Quotation)
            ]
            operands = words or operands
        case Dot() | Binary(Operator.COLON):
            raise TextError("This joins terms, and cannot be used in arithmetic.", node.at)
        case Quotation():
            reason = f"{write(node)} is text, which can only be compared with a column."
            raise TextError(reason, node.at)
    for operand in operands:
        check_arithmetic(operand)


def is_by_row(node: Node) -> bool:
    """Whether its value can differ from row to row, as that of mean(x) cannot."""
    if isinstance(node, Call) and node.function in STATISTICS:
        return False
    below = children(node)
    return any(map(is_by_row, below)) if below else bool(names_in(node))


def chooses_words(node: Node) -> bool:
    """Whether it is like ifelse(x > 3, "high", "low")."""
    match unwrapped(node):
        case Call(Function.IFELSE, _, options):
            branches = (option.value for option in options)
            return all(isinstance(one, Quotation) or chooses_words(one) for one in branches)
    return False


def has_condition(node: Node) -> bool:
    return any(
        is_condition(part) or (isinstance(part, Call) and part.function is Function.IFELSE)
        for part in walk(node)
    )


def _check_categories(node: Node) -> None:
    inner = unwrapped(node)
    if isinstance(inner, Call) and inner.function in FACTORS:
        check_variable(inner)
    elif isinstance(inner, Call) and chooses_words(inner):
        check_arithmetic(inner.operand)
        for _, branch in inner.options:
            if not isinstance(branch, Quotation):
                _check_categories(branch)
    else:
        check_arithmetic(node)
