"""One grammar for cells and formulas, with R's order of operations."""

import re
import unicodedata
from decimal import Decimal
from functools import cache, reduce
from typing import TYPE_CHECKING, Any, cast

from hatmatrix import limits
from hatmatrix.errors import TextError, quoted
from hatmatrix.lazy import regex
from hatmatrix.syntax.calls import check_known, make_call
from hatmatrix.syntax.pasted_call import formula_in
from hatmatrix.syntax.tree import (
    BARE_NAME,
    SUPERSCRIPTS,
    Binary,
    Bracket,
    Call,
    Dot,
    Function,
    Name,
    Node,
    Number,
    Operator,
    Option,
    Quotation,
    Unary,
    is_condition,
    walk,
)

if TYPE_CHECKING:
    from lark import Lark, Token

NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+\-−]?[0-9]+)?"
TOO_BIG = f"Numbers must be between 1e-{limits.MAGNITUDE} and 1e{limits.MAGNITUDE} in size."

_QUOTED = r"`(?:[^`\\]|\\.)+`"
_STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|“[^”]*”|‘[^’]*’"""
_GRAMMAR = rf"""
formula: either "~" either
?either: both | either OR both -> binary
?both: negated | both AND negated -> binary
?negated: compared | NOT negated -> unary
?compared: sum | sum COMPARE sum -> binary
?sum: product | sum SIGN product -> binary
?product: within | product TIMES within -> binary
?within: crossed | within IN crossed -> binary
?crossed: signed | crossed COLON signed -> binary
?signed: power | SIGN signed -> unary
?power: atom
      | atom POWER signed -> binary
      | atom SUPERSCRIPT -> raised
      | ROOT power -> root
      | NUMBER ROOT power -> multiple_of_root
?atom: NUMBER -> number
     | column
     | NAME "$" column -> of_frame
     | NAME SQUARE STRING "]" -> of_frame
     | STRING -> quotation
     | NAME OPEN (argument ("," argument)*)? ")" -> call
     | SQUARE argument ("," argument)* "]" -> listing
     | OPEN either ")" -> bracket
?column: NAME -> name | QUOTED -> quoted_name
argument: (NAME "=")? either
OR: "|"
AND: "&"
NOT: "!"
COMPARE.2: /[<>=!]=|[<>≤≥≠]/
SIGN: /[+\-−–]/
TIMES: /[*×·\/÷]/
IN: "%in%"
POWER.2: "^" | "**"
SUPERSCRIPT: /⁻?[{SUPERSCRIPTS}]+/
ROOT: "√"
COLON: ":"
OPEN: "("
SQUARE: "["
NUMBER: /{NUMBER}/
NAME: /{BARE_NAME}/
QUOTED: /{_QUOTED}/
STRING: /{_STRING}/
%ignore /\s+/
"""
_PLAIN_NAME = r"[A-Za-z][A-Za-z0-9_.]*+"
_ALL_OTHERS = regex(rf" *({_PLAIN_NAME}) *~ *\. *")
_SUM_OF_NAMES = regex(rf"{_PLAIN_NAME} *~ *{_PLAIN_NAME}(?: *\+ *{_PLAIN_NAME})*")
_OPERATORS = dict(zip([*"−–×·÷≤≥≠", "**"], [*"--**/", "<=", ">=", "!=", "^"], strict=True))
_LOWERED = str.maketrans(f"⁻{SUPERSCRIPTS}", "-0123456789")
_CALLED = regex(rf"{_QUOTED}?|{_STRING}|{NUMBER}|({BARE_NAME})(\s*\()?")
_DOUBTFUL_ROOT = regex(rf"(?:[/÷^√]|\*\*)[-−+\s]*{NUMBER}\s*√")
_OUT_OF_PLACE = {
    "`": "This backtick needs a name and a second backtick after it.",
    ",": "A comma cannot be used here. Decimals take a point, and terms are joined by +.",
    "=": "“=” cannot be used here. A comparison is written ==.",
    "[": "“[” cannot be used here. To leave rows out, switch them off.",
    **dict.fromkeys("\"'“‘", "This quotation mark needs a second one after it."),
}


def parse_expression(text: str) -> Node:
    """Arithmetic, as a cell may hold it."""
    tree: Node = _parse(text, "sum")
    for node in filter(is_condition, walk(tree)):
        raise TextError("A comparison cannot be used here.", node.at)
    return tree


def parse_formula(text: str) -> tuple[Node, Node]:
    """The trees to the left and to the right of the ~, also from inside a pasted lm(…)."""
    check_size(text)
    if "~" not in text:
        # A PDF has one of these in its place.
        text = re.sub("[˜∼～]", "~", text, count=1)
    text = formula_in(text)
    if "~" not in text:
        raise TextError("A model needs a ~ after the response, as in y ~ x.", len(text))
    if len(text) < limits.OPERATORS and _SUM_OF_NAMES.fullmatch(text):
        # The usual formula is read here, which spares the start-up the loading of lark.
        response, right, *more = (Name(m[0], at=m.start()) for m in re.finditer(_PLAIN_NAME, text))
        return response, reduce(
            lambda a, b: Binary(Operator.PLUS, a, b, at=text.rindex("+", 0, b.at)),
            more,
            cast(Node, right),
        )
    if all_others := _ALL_OTHERS.fullmatch(text):
        return Name(all_others[1], at=all_others.start(1)), Dot(at=text.index(".", text.index("~")))
    return cast(tuple[Node, Node], _parse(text, "formula"))


def raised(base: Node, superscript: str, at: int) -> Node:
    """The tree of x² or x⁻¹."""
    digits = superscript.translate(_LOWERED)
    exponent: Node = Number(read_literal(digits.lstrip("-"), at), at=at)
    if digits.startswith("-"):
        exponent = Unary(Operator.MINUS, exponent, at=at)
    return Binary(Operator.POWER, base, exponent, raised=True, at=at)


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
    for match in re.finditer(rf"{_QUOTED}?|[-−–+*×·/÷^:()\[\]&|!%√<>]", text):
        depth += {"(": 1, "[": 1, ")": -1, "]": -1}.get(match[0], 0)
        operators += match[0][0] not in "`)]"
        if depth > limits.BRACKET_DEPTH:
            reason = f"Brackets can be at most {limits.BRACKET_DEPTH} deep."
            raise TextError(reason, match.start())
        if operators > limits.OPERATORS:
            reason = f"A formula can have at most {limits.OPERATORS} operators."
            raise TextError(reason, match.start())


def _parse(text: str, start: str) -> Any:
    from lark import UnexpectedCharacters, UnexpectedToken

    check_size(text)
    # An unknown function is the first thing to say, whatever its arguments look like.
    for match in _CALLED.finditer(text):
        if match[2]:
            check_known(match[1], match.start())
    if match_of_root := _DOUBTFUL_ROOT.search(text):
        reason = "Use brackets to show what the root multiplies, as in 1/(2√3) or (1/2)*√3."
        raise TextError(reason, match_of_root.end() - 1)
    try:
        return _parser().parse(text, start=start)
    except UnexpectedCharacters as error:
        position = error.pos_in_stream or 0
        raise TextError(_explain_character(text[position:]), position) from None
    except UnexpectedToken as error:
        if error.token.type != "$END":
            raise TextError(_explain_token(error.token), error.token.start_pos or 0) from None
        unclosed = "NUMBER" not in error.expected and text.count("(") > text.count(")")
        reason = "A closing bracket is missing." if unclosed else "Something is missing at the end."
        raise TextError(reason, len(text)) from None


def _explain_character(rest: str) -> str:
    special = re.match(r"%[^%\s]*%", rest)
    culprit = special[0] if special else rest[0]
    return _OUT_OF_PLACE.get(culprit, f"{quoted(culprit)} cannot be used here.")


def _explain_token(token: "Token") -> str:
    if token.type in ("NAME", "QUOTED", "NUMBER", "OPEN", "ROOT"):
        return f"An operator such as + or * is missing before {quoted(token)}."
    return _OUT_OF_PLACE.get(str(token), f"{quoted(token)} is out of place.")


def _operator(token: "Token") -> Operator:
    return Operator(_OPERATORS.get(token, str(token)))


def _unquoted(token: "Token") -> str:
    return re.sub(r"\\([\\`\"'])", r"\1", token[1:-1])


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
        return Name(_unquoted(token), at=token.start_pos)

    def of_frame(self, parts: list[Any]) -> Node:
        """d$x or d["x"]. There is one table, whatever it is called."""
        column = parts[-1]
        return column if isinstance(column, Name | Dot) else self.quoted_name([column])

    def quotation(self, parts: list[Any]) -> Node:
        (token,) = parts
        return Quotation(unicodedata.normalize("NFC", _unquoted(token)), at=token.start_pos)

    def argument(self, parts: list[Any]) -> Option:
        return Option(str(parts[0]) if len(parts) > 1 else "", parts[-1])

    def call(self, parts: list[Any]) -> Node:
        function, _, *arguments = parts
        return make_call(str(function), arguments, function.start_pos)

    def listing(self, parts: list[Any]) -> Node:
        opening, *items = parts
        return make_call(Function.LIST, items, opening.start_pos)

    def bracket(self, parts: list[Any]) -> Node:
        opening, operand = parts
        return Bracket(operand, at=opening.start_pos)

    def raised(self, parts: list[Any]) -> Node:
        base, superscript = parts
        return raised(base, str(superscript), superscript.start_pos)

    def root(self, parts: list[Any]) -> Node:
        sign, operand = parts
        inner = operand.operand if isinstance(operand, Bracket) else operand
        return Call(Function.SQRT, inner, at=sign.start_pos)

    def multiple_of_root(self, parts: list[Any]) -> Node:
        root = self.root(parts[1:])
        return Binary(Operator.TIMES, self.number(parts[:1]), root, at=root.at)

    def unary(self, parts: list[Any]) -> Node:
        sign, operand = parts
        return Unary(_operator(sign), operand, at=sign.start_pos)

    def binary(self, parts: list[Any]) -> Node:
        left, sign, right = parts
        return Binary(_operator(sign), left, right, at=sign.start_pos)
