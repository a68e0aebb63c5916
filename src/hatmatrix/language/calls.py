"""The parser's names and functions: subscripts, arguments, sums with an index, and gradients."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING

from hatmatrix.errors import TextError, quoted
from hatmatrix.language import literals
from hatmatrix.language import operators as op
from hatmatrix.language.spelling import BAR, HAT
from hatmatrix.language.tokens import Lexeme, TokenKind
from hatmatrix.language.tree import Apply, Builtin, Identifier, TextRange, Tree, whole

if TYPE_CHECKING:
    from hatmatrix.language.parser import LineParser

_INDICES = re.compile(r"[ijkl]{1,2}|[0-9]+|[ijkl][0-9]|[0-9][ijkl]|[nmp]{1,2}")
_LEFT_OUT = re.compile(r"\(-?([ijkl]|[0-9]+)\)|-([ijkl]|[0-9]+)")
_RANDOM = re.compile(rf"\b[yYbeε]\b|{HAT}")
_KUTNER = {"σ": (op.DEVIATION, op.VARIANCE), "s": (op.STANDARD_ERROR, op.ESTIMATED_VARIANCE)}


def name(parser: "LineParser") -> Tree:
    """A name, with the digits or index letters that touch it, as in b1 and hii."""
    token = parser.take()
    tree = Identifier(token.text, span=token.span)
    if token.text in ("TRUE", "FALSE"):
        return whole(token.text == "TRUE")
    if token.text in _KUTNER and (spread := _spread(parser, *_KUTNER[token.text])):
        return spread
    after = parser.next
    if after.spaced or len(token.text.rstrip(HAT + BAR)) > 1:
        return tree
    if after.kind is TokenKind.NUMBER and after.text.isdigit():
        if after.text == "2" and token.text in ("σ", "s", "σ" + HAT):
            parser.take()
            return op.POWER(tree, whole(2))
        multiplies = token.text in "HPJAMCWnm" or token.text.endswith(BAR)
        if not (multiplies and after.text in ("1", "11")) and not parser.is_outer_ones():
            return subscripted(parser, tree, parser.take())
    elif after.kind is TokenKind.NAME and after.text in "ij" and token.text[0] in "xyXYehHβbεuvd":
        index = parser.take()
        if parser.next.text in ("i", "j") and not parser.next.spaced:
            index = index._replace(text=index.text + parser.take().text)
        return subscripted(parser, tree, index)
    return tree


def _spread(parser: "LineParser", plain: Builtin, squared: Builtin) -> Tree | None:
    """Kutner's σ²{b}, s²{b}, s{b₁} and σ{b₀, b₁}."""
    texts = [parser.ahead(k).text for k in range(5)]
    forms: tuple[list[str], ...] = ([], ["2"], ["^", "2"], ["^", "{", "2", "}"])
    for power in forms:
        opens = texts[: len(power) + 1] in ([*power, "{"], [*power, "⦃"])
        if opens and _RANDOM.search(" ".join(_texts_in_braces(parser, len(power)))):
            for _ in power:
                parser.take()
            parts = _arguments(parser, op.VARIANCE)
            operator = op.VARIANCE if len(parts) > 1 else squared if power else plain
            return _applied(operator, parser.last, parts)
    return None


def _texts_in_braces(parser: "LineParser", start: int) -> Iterator[str]:
    depth = 0
    for place in count(start):
        token = parser.ahead(place)
        depth += token.is_sign("{", "⦃") - token.is_sign("}", "⦄")
        if not depth or token.kind is TokenKind.END:
            return
        yield token.text


def subscripted(parser: "LineParser", base: Tree, token: Lexeme) -> Tree:
    text = token.text
    if found := _LEFT_OUT.fullmatch(text):
        return op.LEFT_OUT(base, parser.inner(found[1] or found[2], token))
    if found := re.fullmatch(r"([ijkl])?,?\(-?([ijkl])\)(?(1)|,?([ijkl]))", text):
        left_out = op.LEFT_OUT(base, parser.inner(found[2], token))
        return op.SUBSCRIPT(left_out, parser.inner(found[1] or found[3], token))
    if _INDICES.fullmatch(text):
        pieces = [text] if text.isdigit() else list(text)
    elif re.search(r"[,+\-]|.[*x].", text):
        pieces = re.split("[,*x]", text.strip("()"))
    elif isinstance(base, Identifier):
        return replace(base, key=f"{base.key}_{'⊥' if text == 'perp' else text}")
    else:
        pieces = [text]
    return op.SUBSCRIPT(base, *(parser.inner(piece, token) for piece in pieces))


def attached(parser: "LineParser", base: Tree) -> Tree | None:
    """What touches a factor and belongs to it: numpy's .T and .dot(y), and the T of XTX."""
    token, after = parser.next, parser.ahead(1)
    marks = ("T", "t") if isinstance(base, Identifier) and base.key in "XAQ" else ("T",)
    if token.kind is TokenKind.NAME and isinstance(base, Identifier) and token.text in marks:
        parser.take()
        return op.TRANSPOSE(base)
    if not token.is_sign(".") or after.spaced:
        return None
    if after.kind is TokenKind.NAME and after.text in ("T", "I"):
        parser.take()
        return (op.TRANSPOSE if parser.take().text == "T" else op.INVERSE)(base)
    if after.kind is TokenKind.FUNCTION and parser.ahead(2).is_sign("("):
        parser.take()
        operator = op.CALLED[parser.take().text]
        return _applied(operator, after, _arguments(parser, operator, base))
    return None


def function(parser: "LineParser") -> Tree:
    token = parser.next
    operator = op.CALLED[token.text]
    if operator is op.TOTAL:
        return series(parser)
    if operator is op.GRADIENT:
        return gradient(parser)
    parser.take()
    if operator is op.ONES and not parser.next.is_sign("("):
        return Apply(op.ONES, span=token.span)
    power, first = None, []
    if parser.next.kind is TokenKind.SUBSCRIPT and operator is op.PROJECTION:
        first = [parser.inner(parser.next.text, parser.take())]
        return operator(_operand(parser), *first)
    if parser.next.is_sign("^"):
        parser.take()
        power = parser.exponent()
    if parser.next.is_sign("(", "[", "{", "⦃") and not _is_matrix(parser):
        parts = _arguments(parser, operator)
    elif parser.starts_operand():
        parts = [_operand(parser)]
    else:
        example = operator.example or f"{token.text}(A)"
        raise TextError(f"{token.text} needs something to work on, as in {example}.", token.span[0])
    tree = _applied(operator, token, parts)
    return tree if power is None else op.POWER(tree, power)


def _is_matrix(parser: "LineParser") -> bool:
    """As in det[1 2; 3 4]."""
    return parser.next.is_sign("[") and any(token.is_sign(";") for token in parser.level(1))


def _operand(parser: "LineParser") -> Tree:
    """Of a function with no brackets: tr AB takes both, and det A det B one each."""
    return parser.product(
        lambda: parser.next.kind is TokenKind.FUNCTION or parser.next.is_sign("/", "*", "·", "∑")
    )


def _arguments(parser: "LineParser", operator: Builtin, *first: Tree) -> list[Tree]:
    parts = list(first)
    names = [parameter.rstrip("?") for parameter in operator.parameters]
    named: dict[int, Tree] = {}
    with parser.inside(parser.take()):
        while not parser.next.is_sign(parser.closer):
            if parser.next.kind is not TokenKind.KEYWORD:
                parts.append(literals.ranged(parser))
            elif parser.next.text in names:
                place = names.index(parser.take().text)
                named[place] = literals.ranged(parser)
            else:
                raise parser.fault(f"{operator.name} has no {quoted(parser.next.text)} to set.")
            if parser.next.is_sign("|") and parser.ahead(1).text == "X":
                # Econometrics conditions on X, which here is fixed anyway.
                parser.take()
                parser.take()
            if not parser.next.is_sign(","):
                break
            parser.take()
            if parser.next.text in ("float", "int"):
                parser.take()
    for place, part in sorted(named.items()):
        parts += [op.BLANK()] * (place - len(parts))
        parts.insert(place, part)
    return parts


def _applied(operator: Builtin, token: Lexeme, parts: list[Tree]) -> Tree:
    needed = [p for p in operator.parameters if not p.endswith("?") and p != "…"]
    too_many = len(parts) > len(operator.parameters) and "…" not in operator.parameters
    if too_many or len(parts) < len(needed) or op.BLANK() in parts[: len(needed)]:
        usage = f"{token.text}({', '.join(needed)})"
        example = f", as in {operator.example}" if operator.example else ""
        raise TextError(f"Write {usage}{example}.", token.span.start)
    tree = operator.expand(*parts) if operator.expand else operator(*parts)
    return replace(tree, span=TextRange(token.span.start, tree.span.end))


def series(parser: "LineParser") -> Tree:
    """sum(e), sum(e_i^2), ∑ eᵢ² or \\sum_{i=1}^n: the term, its index, and the index's bounds."""
    token = parser.take()
    if token.is_sign("∑") and parser.next.text == "full":
        return subscripted(parser, Identifier("Σ", span=token.span), parser.take())
    if token.is_sign("∑") and _is_covariance(parser):
        return Identifier("Σ", span=token.span)
    index: Tree = op.BLANK()
    low: Tree = op.BLANK()
    high: Tree = op.BLANK()
    skipped: Tree = op.BLANK()
    second = None
    for _ in range(2):
        if parser.next.kind is TokenKind.SUBSCRIPT:
            below = parser.take()
            found = re.fullmatch(r"\(?([a-z])(?:=([^()]+)|(?:≠|!=)(\w)|,?([ijkl]))?\)?", below.text)
            if not found:
                raise TextError("Write the index of a sum as in sum_{i=1}^n.", below.span.start)
            index, low, skipped, second = (
                parser.inner(text, below) if text else op.BLANK() for text in found.groups()
            )
        elif parser.next.is_sign("^"):
            parser.take()
            high = parser.exponent()
    if token.kind is TokenKind.FUNCTION and parser.next.is_sign("(") and not _runs_on(parser):
        term, *bounds = _arguments(parser, op.TOTAL) or [op.BLANK()]
        if term == op.BLANK() or len(bounds) not in (0, 1, 3):
            raise TextError("Write sum(v), sum(e_i^2) or sum(i^2, i, 1, 10).", token.span.start)
        index, low, high = (*bounds, *(index, low, high)[len(bounds) :])
    else:
        term = parser.product(lambda: _ends_term(parser))
    if second and second != op.BLANK():
        term = op.SERIES(term, second, low, high, skipped)
    return op.SERIES(term, index, low, high, skipped)


def _is_covariance(parser: "LineParser") -> bool:
    """Whether Σ is rather a matrix than a sum, as in AΣA'."""
    after = parser.next
    if after.kind is TokenKind.SUBSCRIPT:
        return False
    is_factor = after.text in ("U", "V") and parser.ahead(1).kind is not TokenKind.SUBSCRIPT
    if is_factor or not parser.starts_operand():
        return True
    has_index = any(token.kind is TokenKind.SUBSCRIPT for token in parser.level())
    is_plain = after.kind is TokenKind.NAME and not parser.ahead(1).text.startswith(("i", "j"))
    return not has_index and is_plain and after.text[0] not in "exyXYε"


def _runs_on(parser: "LineParser") -> bool:
    """Whether sum(x_i - xbar)^2 goes on after its bracket, as it would after ∑."""
    level = parser.level(1)
    adds = any(token.is_sign("+", "-") for token in level[1:])
    has_index = any(t.kind is TokenKind.SUBSCRIPT or t.text == "i" for t in level)
    return adds and has_index


def _ends_term(parser: "LineParser") -> bool:
    after = 1 if parser.next.is_sign("/", "*", "·") else 0
    after += parser.ahead(after).is_sign("(")
    return parser.ahead(after).text in ("∑", "sum") and parser.ahead(after + 1).text != "j"


def gradient(parser: "LineParser") -> Tree:
    """grad(f), grad(f, u), ∇f, ∇_β f or ∇²f."""
    token = parser.take()
    by: Tree = op.BLANK()
    twice = False
    if parser.next.text == "β" and parser.ahead(1).is_sign("(") and not parser.next.spaced:
        by = Identifier("β", span=parser.take().span)
    for _ in range(2):
        if parser.next.kind is TokenKind.SUBSCRIPT:
            by = parser.inner(parser.next.text, parser.take())
        elif parser.next.is_sign("^"):
            parser.take()
            twice = parser.exponent() == whole(2)
    is_call = parser.next.is_sign("(", "[", "{", "⦃") and not _goes_on(parser)
    if is_call:
        function, *rest = _arguments(parser, op.GRADIENT) or [op.BLANK()]
        if function == op.BLANK() or len(rest) > 1:
            raise TextError("Write grad(f), or grad(f, u) to name the vector.", token.span.start)
        by = rest[0] if rest else by
    else:
        function = parser.product()
    tree: Apply = op.GRADIENT(function, by)
    return op.GRADIENT(tree, by) if twice else tree


def _goes_on(parser: "LineParser") -> bool:
    """Whether the bracket is just the first factor, as in ∇(y − Xβ)ᵀ(y − Xβ)."""
    place, depth = 0, 0
    while (token := parser.ahead(place)).kind is not TokenKind.END:
        depth += token.is_sign("(", "[", "{", "⦃") - token.is_sign(")", "]", "}", "⦄")
        place += 1
        if not depth:
            break
    marks = 0
    while parser.ahead(place + marks).text in ("'", "^", "{", "}", "T", "2"):
        marks += 1
    after = parser.ahead(place + marks)
    is_squared = any(parser.ahead(place + k).text == "2" for k in range(marks))
    is_operand = after.kind is TokenKind.NAME or after.is_sign("(")
    return is_squared or (is_operand and (marks > 0 or parser.ahead(1).kind is TokenKind.NUMBER))
