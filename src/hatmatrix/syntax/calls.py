"""The functions of a formula: their spellings in R and Python, and the arguments that they take."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal

from hatmatrix import limits
from hatmatrix.errors import TextError, quoted
from hatmatrix.lazy import regex
from hatmatrix.syntax.tree import (
    Binary,
    Bracket,
    Call,
    Fixed,
    Function,
    Logical,
    Name,
    Node,
    Number,
    Operator,
    Option,
    PolyColumn,
    Quotation,
    Unary,
    write,
    write_literal,
)

STATISTICS = frozenset(map(Function, ["mean", "sd", "var", "median", "min", "max"]))
"""The functions that make one number of a whole column."""

FACTORS = frozenset([Function.FACTOR, Function.AS_FACTOR, Function.RELEVEL])
_ANY_NUMBER_OF_ARGUMENTS = frozenset([Function.PMAX, Function.PMIN, Function.LIST])
_OPTIONS: dict[Function, tuple[str, ...]] = {
    Function.LOG: ("base",),
    Function.POLY: ("degree", "raw"),
    Function.SCALE: ("center", "scale"),
    Function.FACTOR: ("levels", "labels"),
    Function.RELEVEL: ("ref",),
    Function.IFELSE: ("yes", "no"),
    **dict.fromkeys(STATISTICS, ("na.rm",)),
}
_NEEDED = {Function.RELEVEL: 'relevel(g, ref = "b")', Function.IFELSE: "ifelse(x > 3, 1, 0)"}
_TOO_MANY = {
    Function.MAX: " For the larger of two numbers in each row, use pmax.",
    Function.MIN: " For the smaller of two numbers in each row, use pmin.",
    Function.AS_IS: " Decimals take a point, not a comma.",
}
_IN_NUMPY = regex("log(10|2|1p)?|exp|sqrt|abs|sin|cos|mean|median|min|max")
_SPELLINGS = {
    **{function.lower(): function for function in Function},
    "ln": Function.LOG,
    **{f"np.{function}": function for function in Function if _IN_NUMPY.fullmatch(function)},
    "np.maximum": Function.PMAX,
    "np.minimum": Function.PMIN,
    "np.where": Function.IFELSE,
}
_TRUTHS = {"TRUE": True, "True": True, "T": True, "FALSE": False, "False": False, "F": False}


def truth(name: Name) -> Logical | None:
    if name.name not in _TRUTHS:
        return None
    return Logical(_TRUTHS[name.name], short=len(name.name) == 1, at=name.at)


def check_known(name: str, at: int) -> None:
    if _key(name) not in _SPELLINGS and _key(name) not in _TRANSLATIONS:
        known = ", ".join(function for function in Function if function is not Function.LIST)
        raise TextError(f"{quoted(name)} is not one of the functions {known}.", at)


def make_call(name: str, arguments: Sequence[Option], at: int) -> Node:
    """The tree of a call in R's terms, however it was spelt. Raises TextError."""
    if not arguments:
        raise TextError(f"{name}(…) needs something between its brackets.", at)
    (keyword, operand), *rest = arguments
    if keyword not in ("", "x", "test", "reference"):
        raise TextError(f"{name}(…) takes its column first, before {quoted(keyword)}.", at)
    if translation := _TRANSLATIONS.get(_key(name)):
        return translation(operand, rest, at)
    call = Call(_SPELLINGS[_key(name)], operand, tuple(rest), at=at)
    if call.function in (Function.POLY, Function.SCALE, *STATISTICS):
        # Here T means TRUE, even beside a column named t.
        flags = (Option(k, (isinstance(v, Name) and truth(v)) or v) for k, v in rest)
        call = replace(call, options=tuple(flags))
    options_of(call)
    return call


def options_of(call: Call) -> dict[str, Node]:
    """A call's options by their full names, matched as R does it. Raises TextError."""
    function, found = call.function, {}
    names = _OPTIONS.get(function, ())
    for keyword, value in call.options:
        if keyword:
            matches = [name for name in names if name.startswith(keyword) and name not in found]
            if len(matches) != 1:
                takes = f"It takes {' and '.join(names)}." if names else "It takes no options."
                reason = f"{quoted(keyword)} cannot be used in {function}(…). {takes}"
                raise TextError(reason, value.at)
            found[matches[0]] = value
    if function in _ANY_NUMBER_OF_ARGUMENTS:
        return found
    free = [name for name in names if name not in found and function not in STATISTICS]
    for value in (option.value for option in call.options if not option.name):
        if not free:
            advice = _TOO_MANY.get(function, "")
            raise TextError(f"{function}(…) has too many arguments.{advice}", value.at)
        found[free.pop(0)] = value
    if free and function in _NEEDED:
        raise TextError(f"{function}(…) needs more, as in {_NEEDED[function]}.", call.at)
    return found


def flag(call: Call, name: str) -> bool:
    """An option that is FALSE unless it is given."""
    value = options_of(call).get(name, Logical(False))
    if not isinstance(value, Logical):
        raise TextError(f"In {call.function}(…), {name} must be TRUE or FALSE.", value.at)
    return value.value


def degree_of(poly: Call) -> int:
    match options_of(poly).get("degree", Number(Decimal(1))):
        case Number(value) if value == int(value) and 1 <= value <= limits.POLY_DEGREE:
            return int(value)
        case other:
            reason = (
                "poly(…) takes one column, and a degree that is a whole number "
                f"from 1 to {limits.POLY_DEGREE}, as in poly(x, 2)."
            )
            raise TextError(reason, other.at)


def columns_of(variable: Node) -> list[Node]:
    """The columns that a numeric variable stands for. Only poly(…) has several."""
    if isinstance(variable, Call) and variable.function is Function.POLY:
        degree = degree_of(variable)
        return [PolyColumn(variable, k + 1, alone=degree == 1) for k in range(degree)]
    return [variable]


def items_of(node: Node) -> list[Node]:
    """The numbers or quoted words of c(…), of a range such as 1:3, or of one that stands alone."""
    match node:
        case Call(Function.LIST, first, rest):
            return [item for part in (first, *(o.value for o in rest)) for item in items_of(part)]
        case Bracket(operand):
            return items_of(operand)
        case Binary(Operator.COLON, Number(first), Number(last)):
            if abs(last - first) < limits.ROWS // 100:
                step = 1 if last >= first else -1
                return [Number(first + step * k) for k in range(int(abs(last - first)) + 1)]
        case Unary(Operator.MINUS, Number(value)):
            return [Number(-value)]
        case Number() | Quotation() | Logical() | Fixed():
            return [node]
    raise TextError('A list of values is needed here, such as c("a", "b") or 1:3.', node.at)


def _key(name: str) -> str:
    return name if name == "C" else name.lower().replace("numpy.", "np.").replace("math.", "np.")


def _refuse_options(name: str, options: Sequence[Option]) -> None:
    if options:
        raise TextError(f"{name}(…) has too many arguments.", options[0].value.at)


def _categories(operand: Node, options: Sequence[Option], at: int) -> Node:
    """statsmodels' C(g), with a Treatment(…) or levels."""
    levels = tuple(option for option in options if option.name == "levels")
    call = Call(Function.FACTOR, operand, levels, at=at)
    for keyword, value in options:
        match value:
            case Call(Function.RELEVEL, Name("Treatment"), reference):
                call = Call(Function.RELEVEL, call, reference, at=at)
            case Name("Treatment"):
                pass
            case _ if keyword != "levels":
                reason = f"{quoted(write(value))} cannot be used in C(…), only Treatment or levels."
                raise TextError(reason, value.at)
    return call


def _treatment(reference: Node, options: Sequence[Option], at: int) -> Node:
    """Half of a relevel(…), which the C(…) around it completes. A number is a level."""
    _refuse_options("Treatment", options)
    if isinstance(reference, Number):
        reference = Quotation(write_literal(reference.value), at=reference.at)
    return Call(Function.RELEVEL, Name("Treatment", at=at), (Option("ref", reference),), at=at)


def _quoted_name(operand: Node, options: Sequence[Option], at: int) -> Node:
    if options or not isinstance(operand, Quotation):
        raise TextError('Q(…) takes the name of a column in quotes, as in Q("study time").', at)
    return Name(operand.text, at=at)


def _centred(operand: Node, options: Sequence[Option], at: int) -> Node:
    _refuse_options("center", options)
    mean = Call(Function.MEAN, operand, at=at)
    return Call(Function.AS_IS, Binary(Operator.MINUS, operand, mean, at=at), at=at)


def _power(operand: Node, options: Sequence[Option], at: int) -> Node:
    if len(options) != 1:
        raise TextError("np.power(…) takes a column and a power, as in np.power(x, 2).", at)
    base, exponent = (
        Bracket(node) if isinstance(node, Unary | Binary) else node
        for node in (operand, options[0].value)
    )
    return Call(Function.AS_IS, Binary(Operator.POWER, base, exponent, at=at), at=at)


def _square(operand: Node, options: Sequence[Option], at: int) -> Node:
    _refuse_options("np.square", options)
    return _power(operand, [Option("", Number(Decimal(2)))], at)


_TRANSLATIONS: dict[str, Callable[[Node, Sequence[Option], int], Node]] = {
    "C": _categories,
    "treatment": _treatment,
    "q": _quoted_name,
    "center": _centred,
    "np.power": _power,
    "np.square": _square,
}
"""Python's functions that R writes in another way."""
