"""One grammar for cells and formulas, with R's order of operations."""

import re
from decimal import Decimal
from functools import cache, reduce
from typing import TYPE_CHECKING, Any, cast

from hatmatrix import limits
from hatmatrix.errors import TextError, quoted
from hatmatrix.syntax.tree import BARE_NAME, Binary, Bracket, Call, Dot, Name, Node, Number, Unary

if TYPE_CHECKING:
    from lark import Lark, Token

NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+\-−]?[0-9]+)?"
TOO_BIG = f"Numbers must be between 1e-{limits.MAGNITUDE} and 1e{limits.MAGNITUDE} in size."

_QUOTED = r"`(?:[^`\\]|\\.)+`"
_GRAMMAR = rf"""
formula: sum "~" sum
?sum: product | sum SIGN product -> binary
?product: crossed | product TIMES crossed -> binary
?crossed: signed | crossed COLON signed -> binary
?signed: power | SIGN signed -> unary
?power: atom | atom POWER signed -> binary
?atom: NUMBER -> number
     | NAME -> name
     | QUOTED -> quoted_name
     | NAME OPEN sum ")" -> call
     | OPEN sum ")" -> bracket
SIGN: /[+\-−–]/
TIMES: /[*×·\/÷]/
POWER.2: "^" | "**"
COLON: ":"
OPEN: "("
NUMBER: /{NUMBER}/
NAME: /{BARE_NAME}/
QUOTED: /{_QUOTED}/
%ignore /\s+/
"""
_PLAIN_NAME = r"[A-Za-z][A-Za-z0-9_.]*+"
_SUM_OF_NAMES = re.compile(rf"{_PLAIN_NAME} *~ *{_PLAIN_NAME}(?: *\+ *{_PLAIN_NAME})*")
_OPERATORS = {"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "**": "^"}


def parse_expression(text: str) -> Node:
    return cast(Node, _parse(text, "sum"))


def parse_formula(text: str) -> tuple[Node, Node]:
    """The trees to the left and to the right of the ~."""
    if "~" not in text:
        raise TextError("A model needs a ~ after the response, as in y ~ x.", len(text))
    if len(text) < limits.OPERATORS and _SUM_OF_NAMES.fullmatch(text):
        # The usual formula is read here, which spares the start-up the loading of lark.
        response, right, *more = (Name(m[0], at=m.start()) for m in re.finditer(_PLAIN_NAME, text))
        return response, reduce(
            lambda a, b: Binary("+", a, b, at=text.rindex("+", 0, b.at)), more, cast(Node, right)
        )
    return cast(tuple[Node, Node], _parse(text, "formula"))


def read_literal(text: str, at: int = 0) -> Decimal:
    """The value of text that matches NUMBER, with or without a sign."""
    if len(text) > limits.CELL_CHARACTERS:
        raise TextError(f"A number can have at most {limits.CELL_CHARACTERS} characters.", at)
    try:
        value = Decimal(text.replace("−", "-"))
    except ArithmeticError:
        raise TextError(TOO_BIG, at) from None
    if value and abs(value.adjusted()) > limits.MAGNITUDE:
        raise TextError(TOO_BIG, at)
    return value or Decimal(0)


def check_size(text: str) -> None:
    """Refuse text whose tree would be too deep or too large to work with."""
    depth = operators = 0
    # The closing backtick is optional here, or each escaped one would start a search of its own.
    for match in re.finditer(rf"{_QUOTED}?|[-−–+*×·/÷^:()]", text):
        depth += {"(": 1, ")": -1}.get(match[0], 0)
        operators += match[0][0] not in "`)"
        if depth > limits.BRACKET_DEPTH:
            reason = f"Brackets can be at most {limits.BRACKET_DEPTH} deep."
            raise TextError(reason, match.start())
        if operators > limits.OPERATORS:
            reason = f"A formula can have at most {limits.OPERATORS} operators."
            raise TextError(reason, match.start())


def _parse(text: str, start: str) -> Any:
    from lark import UnexpectedCharacters, UnexpectedToken

    check_size(text)
    try:
        return _parser().parse(text, start=start)
    except UnexpectedCharacters as error:
        position = error.pos_in_stream or 0
        raise TextError(_explain_character(text[position]), position) from None
    except UnexpectedToken as error:
        if error.token.type != "$END":
            raise TextError(_explain_token(error.token), error.token.start_pos or 0) from None
        unclosed = "NUMBER" not in error.expected and text.count("(") > text.count(")")
        reason = "A closing bracket is missing." if unclosed else "Something is missing at the end."
        raise TextError(reason, len(text)) from None


def _explain_character(character: str) -> str:
    if character == "`":
        return "This backtick needs a name and a second backtick after it."
    if character == ",":
        return "A comma cannot be used here. Decimals take a point, and terms are joined by +."
    return f"{quoted(character)} cannot be used here."


def _explain_token(token: "Token") -> str:
    if token.type in ("NAME", "QUOTED", "NUMBER", "OPEN"):
        return f"An operator such as + or * is missing before {quoted(token)}."
    return f"{quoted(token)} is out of place."


@cache
def _parser() -> "Lark":
    # Plain numbers never reach the parser, so most of the program runs before lark is loaded.
    from lark import Lark

    return Lark(
        _GRAMMAR, start=["sum", "formula"], parser="lalr", lexer="basic", transformer=_Builder()
    )


class _Builder:
    """Makes a node for each rule of the grammar, as it is recognised."""

    def formula(self, sides: list[Node]) -> tuple[Node, ...]:
        return tuple(sides)

    def number(self, parts: list[Any]) -> Node:
        (token,) = parts
        return Number(read_literal(str(token), token.start_pos), at=token.start_pos)

    def name(self, parts: list[Any]) -> Node:
        (token,) = parts
        return Dot(at=token.start_pos) if token == "." else Name(str(token), at=token.start_pos)

    def quoted_name(self, parts: list[Any]) -> Node:
        (token,) = parts
        return Name(re.sub(r"\\([\\`])", r"\1", token[1:-1]), at=token.start_pos)

    def call(self, parts: list[Any]) -> Node:
        function, _, operand = parts
        name = "I" if function == "i" or function == "I" else function.lower()
        return Call(name, operand, at=function.start_pos)

    def bracket(self, parts: list[Any]) -> Node:
        opening, operand = parts
        return Bracket(operand, at=opening.start_pos)

    def unary(self, parts: list[Any]) -> Node:
        sign, operand = parts
        return Unary(_OPERATORS.get(sign, str(sign)), operand, at=sign.start_pos)

    def binary(self, parts: list[Any]) -> Node:
        left, operator, right = parts
        return Binary(_OPERATORS.get(operator, str(operator)), left, right, at=operator.start_pos)
