"""A syntax tree as Python that works on numpy's arrays."""

from collections.abc import Callable
from functools import reduce

from hatmatrix.syntax.calls import flag, items_of, options_of
from hatmatrix.syntax.tree import (
    Binary,
    Bracket,
    Call,
    Constant,
    Function,
    Logical,
    Node,
    Operator,
    PolyColumn,
    Quotation,
    Unary,
    is_condition,
    unwrapped,
    write,
)

POLY = '''def poly(x, degree, basis=None):
    """One column of R's poly(x, degree): orthogonal to lower powers, of length 1."""
    before, column, squares = 0 * x, 0 * x + 1, [1, len(x)]
    if basis:
        centres, squares = basis
    for k in range(degree):
        centre = centres[k] if basis else x @ column**2 / squares[-1]
        ratio = squares[k + 1] / squares[k]
        before, column = column, (x - centre) * column - ratio * before
        if not basis:
            squares.append(column @ column)
    return column / np.sqrt(squares[degree + 1])'''

SCALE = '''def scale(x, center=True, scale=True):
    """As in R."""
    x = x - (np.mean(x) if center is True else center)
    return x / (np.sqrt(x @ x / (len(x) - 1)) if scale is True else scale or 1)'''

_SIGNS = {Operator.POWER: "**", Operator.OVER: "/"}
_PAIRWISE = {Function.PMAX: "np.maximum", Function.PMIN: "np.minimum"}
_SPREADS = {Function.SD: "np.std", Function.VAR: "np.var"}


def string(text: str) -> str:
    """A raw string where there is a backslash, so that the text stands as typed."""
    for quote in "\"'":
        if text.isprintable() and quote not in text and not text.endswith("\\"):
            return ("r" if "\\" in text else "") + quote + text + quote
    return repr(text)


class NumpyArithmetic:
    """Writes trees as Python. `spell` writes a column's name."""

    def __init__(self, spell: Callable[[str], str]) -> None:
        self._spell = spell

    def number(self, node: Node) -> str:
        match node:
            case Logical(holds):
                return str(holds)
            case Unary() | Binary() if is_condition(node):
                return f"np.where({self.condition(node)}, 1.0, 0.0)"
            case Constant():
                return "np.pi"
            case Quotation(text):
                return string(text)
            case Call(Function.AS_IS | Function.AS_NUMERIC, operand) | Bracket(operand):
                return f"({self.number(operand)})"
            case Call():
                return self._call(node)
            case PolyColumn(call, degree):
                return self._polynomial(call, degree)
            case Unary(operator, operand):
                return operator + self.number(operand)
            case Binary(operator, left, right):
                return (
                    self.number(left) + _SIGNS.get(operator, f" {operator} ") + self.number(right)
                )
        return write(node, self._spell)

    def condition(self, tree: Node) -> str:
        """An array of True and False."""
        match node := unwrapped(tree):
            case Unary(Operator.NOT, operand):
                return f"np.logical_not({self.condition(operand)})"
            case Binary(Operator.AND | Operator.OR as operator, left, right):
                return f"({self.condition(left)}) {operator} ({self.condition(right)})"
            case Binary(Operator.IN, left, right):
                items = ", ".join(map(self.number, items_of(right)))
                return f"np.isin({self.number(left)}, [{items}])"
            case Binary(operator, left, right) if is_condition(node):
                return f"{self.number(left)} {operator} {self.number(right)}"
        return f"({self.number(node)}) != 0"

    def _call(self, call: Call) -> str:
        function, x, options = call.function, self.number(call.operand), options_of(call)
        if function in _PAIRWISE:
            others = (self.number(option.value) for option in call.options)
            return reduce(lambda a, b: f"{_PAIRWISE[function]}({a}, {b})", others, x)
        if function in _SPREADS:
            return f"{_SPREADS[function]}({x}, ddof=1)"
        match function:
            case Function.LOG if options:
                return f"(np.log({x})/np.log({self.number(options['base'])}))"
            case Function.IFELSE:
                yes, no = self.number(options["yes"]), self.number(options["no"])
                return f"(1.0 * np.where({self.condition(call.operand)}, {yes}, {no}))"
            case Function.SCALE:
                named = (f"{name}={self.number(value)}" for name, value in options.items())
                return f"scale({', '.join([x, *named])})"
        return f"np.{function}({x})"

    def _polynomial(self, call: Call, degree: int) -> str:
        x = self.number(call.operand)
        for name, basis in call.options:
            if name == "coefs":
                return f"poly({x}, {degree}, {self.number(basis)})"
        return f"({x})**{degree}" if flag(call, "raw") else f"poly({x}, {degree})"
