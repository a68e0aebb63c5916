"""Tokens to a statement as it was typed, which says nothing yet about meanings or shapes."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from flint import fmpq

from hatmatrix import limits
from hatmatrix.errors import TextError, quoted
from hatmatrix.language import calls, dots, literals, spelling
from hatmatrix.language import operators as op
from hatmatrix.language.cursor import CLOSING, TokenCursor
from hatmatrix.language.tokens import Lexeme, TokenKind, Vocabulary, tokens
from hatmatrix.language.tree import (
    Apply,
    Identifier,
    Joint,
    Known,
    NumberLiteral,
    Relation,
    Statement,
    TextRange,
    Tree,
    whole,
)

_JOINTS = {"*": Joint.STAR, "·": Joint.DOT, "@": Joint.DOT, ".": Joint.DOT}
_ENTRYWISE = {".*": op.ENTRYWISE_PRODUCT, "./": op.ENTRYWISE_QUOTIENT, "\\": op.LEAST_SQUARES}
_OPENERS = (*CLOSING, "√", "∑", "∇", spelling.FRACTION, spelling.ONES)
_UNKNOWNS: dict[Tree, str] = {Identifier(name): name + spelling.HAT for name in "xβθw"}
"""x* and x⁺ are solutions, and not a transpose and a pseudoinverse."""

_MOST_MARKS = 6
_SAME = re.compile(r"\s*(?:(?:np|numpy)\.(?:allclose|isclose|array_equal)|all\.equal|identical)\(")


@lru_cache(maxsize=1024)
def parse_line(text: str, vocabulary: Vocabulary) -> Statement:
    """Raises TextError."""
    if len(text) > limits.LINE_CHARACTERS:
        reason = f"A line can have at most {limits.LINE_CHARACTERS:,} characters."
        raise TextError(reason, limits.LINE_CHARACTERS)
    if same := _SAME.match(text):
        parser = LineParser(tokens(" " * (same.end() - 1) + text[same.end() - 1 :], vocabulary))
        return parser.comparison()
    return LineParser(tokens(text, vocabulary)).statement()


class LineParser(TokenCursor):
    """Recursive descent, from sums down to atoms. `calls` and `literals` read the longer atoms."""

    def statement(self) -> Statement:
        if self.next.kind is TokenKind.END:
            raise TextError("The line is empty.", 0)
        continues = self._at_relation()
        sides = [] if continues else [self.sum()]
        relations = []
        while self._at_relation():
            relations.append(Relation(self.take().text))
            sides.append(self.sum())
        self.finish()
        return Statement(tuple(sides), tuple(relations), continues)

    def comparison(self) -> Statement:
        """The brackets of np.allclose(a, b)."""
        opening = self.take()
        left = self.sum()
        self.expect(",")
        right = self.sum()
        self.close(opening)
        self.finish()
        return Statement((left, right), (Relation.EQUAL,))

    def sum(self) -> Tree:
        terms = [self._signed(self.product)]
        while self.next.is_sign("+", "-") and not self.starts_entry():
            if self.next.text == "+" and all(self.ahead(k).is_sign(".", "·") for k in (1, 2, 3)):
                _, dot, *_ = [self.take() for _ in range(4)]
                self.expect("+")
                terms = dots.filled_in(terms, self.product(), dot.span.start)
            else:
                terms.append(self._signed(self.product))
        return op.SUM(*terms) if len(terms) > 1 else terms[0]

    def product(self, ends: Callable[[], bool] = lambda: False) -> Tree:
        """`ends` says whether the next token ends the operand of a function with no brackets."""
        factors = [self.factor()]
        while not ends():
            token = self.next
            if token.is_sign(*_JOINTS):
                self.take()
                factors.append(replace(self._signed(self.factor), joint=_JOINTS[token.text]))
            elif token.is_sign("/"):
                self.take()
                factors.append(op.RECIPROCAL(self._signed(self.factor)))
            elif token.is_sign(*_ENTRYWISE):
                self.take()
                with self.deeper():
                    left = op.PRODUCT(*factors) if len(factors) > 1 else factors[0]
                    right = self.product(ends) if token.text == "\\" else self._signed(self.factor)
                factors = [self.shallow(_ENTRYWISE[token.text](left, right))]
            elif self.starts_operand() and not self.starts_entry():
                self._refuse_two_numbers()
                joint = Joint.SPACE if token.spaced else Joint.TOUCH
                factors.append(self.factor().changed(joint=joint))
            else:
                break
        return op.PRODUCT(*factors) if len(factors) > 1 else factors[0]

    def factor(self) -> Tree:
        """An atom, with the transposes, powers and indices after it."""
        start = self.next.span.start
        with self.deeper():
            tree = self.atom()
            for _ in range(_MOST_MARKS):
                marked = self._marked(tree)
                if marked is None:
                    return tree.changed(span=TextRange(start, self.last.span.end))
                tree = marked.changed(span=TextRange(start, self.last.span.end))
        raise self.fault("There are too many transposes and powers in a row.")

    def atom(self) -> Tree:
        token = self.next
        if token.kind is TokenKind.NUMBER:
            return self._number()
        if token.table:
            return Known(token.table, bar=0, span=self.take().span)
        if token.kind is TokenKind.NAME:
            return calls.name(self)
        if token.kind is TokenKind.FUNCTION:
            return calls.function(self)
        if token.is_sign("∑"):
            return calls.series(self)
        if token.is_sign("∇"):
            return calls.gradient(self)
        if token.is_sign("[", spelling.OPEN_MATRIX):
            return literals.matrix(self)
        if not token.is_sign(*_OPENERS):
            raise self.unexpected()
        self.take()
        if token.text == spelling.ONES:
            return Apply(op.ONES, span=token.span)
        if token.text == "√":
            return op.ROOT(self.atom() if self.next.is_sign("(", "{") else self.factor())
        if token.text == spelling.FRACTION:
            top, bottom = self.atom(), self.atom()
            return replace(op.PRODUCT(top, op.RECIPROCAL(bottom)), bracketed=True)
        return literals.enclosed(self, token)

    def starts_operand(self) -> bool:
        token = self.next
        if token.is_sign("‖") and self.closer == "|":
            self.take()
            for _ in range(2):
                self.put_back(token._replace(text="|"))
            return False
        if (
            token.is_sign("|")
            and self.ahead(1).text == "X"
            and self.ahead(2).is_sign(self.closer)
            and self.closer != "|"
        ):
            return False
        if token.is_sign("|", "‖"):
            return token.text != self.closer and not (token.text == "|" and self.closer == "]")
        operands = (TokenKind.NUMBER, TokenKind.NAME, TokenKind.FUNCTION, TokenKind.TABLE)
        return token.kind in operands or token.is_sign(*_OPENERS)

    def is_outer_ones(self) -> bool:
        """Whether 11ᵀ comes next."""
        if self.next.text != "11":
            return False
        mark = self.ahead(3) if self.ahead(2).is_sign("{") else self.ahead(2)
        is_raised = self.ahead(1).is_sign("^") and mark.text in ("T", "t", "'")
        return is_raised or self.ahead(1).is_sign("'")

    def inner(self, text: str, at: Lexeme) -> Tree:
        """The expression in a subscript."""
        try:
            parser = LineParser([t._replace(span=at.span) for t in tokens(text, Vocabulary())])
            parser.depth = self.depth
            tree = parser.sum()
            parser.finish()
        except TextError:
            reason = f"The subscript {quoted(text)} cannot be read."
            raise TextError(reason, at.span.start) from None
        return tree

    def exponent(self) -> Tree:
        """What follows ^, where X^-1X' means (X^-1)X'."""
        if self.next.is_sign("-", "+"):
            with self.deeper():
                return op.NEGATIVE(self.exponent()) if self.take().text == "-" else self.exponent()
        if self.next.kind is TokenKind.NAME:
            return Identifier(self.next.text, span=self.take().span)
        if self.next.kind is TokenKind.NUMBER:
            number = self._constant(self.take())
            if self.next.is_sign("^") and self.ahead(1).kind is TokenKind.NUMBER:
                self.take()
                with self.deeper():
                    return op.POWER(number, self.exponent())
            return number
        if not self.starts_operand():
            raise self.fault("After ^ comes T, -1, + or a power, as in X^T or H^2.")
        return replace(self.atom(), bracketed=False)

    def _at_relation(self) -> bool:
        return self.next.is_sign(*Relation)

    def _signed(self, operand: Callable[[], Tree]) -> Tree:
        start, negative = self.next.span.start, False
        while self.next.is_sign("+", "-"):
            negative ^= self.take().text == "-"
        tree = operand()
        return (
            Apply(op.NEGATIVE, (tree,), span=TextRange(start, tree.span.end)) if negative else tree
        )

    def _refuse_two_numbers(self) -> None:
        both = self.next.kind is self.last.kind is TokenKind.NUMBER
        if both and self.next.text not in ("1", "11") and not self.ahead(-2).is_sign("^", "-"):
            raise self.fault("Two numbers stand side by side. Put *, a comma or ; between them.")

    def _marked(self, tree: Tree) -> Tree | None:
        token = self.next
        if token.is_sign("'", "†"):
            return (op.TRANSPOSE if self.take().text == "'" else op.PSEUDOINVERSE)(tree)
        if token.is_sign("^"):
            self.take()
            return self._raised(tree)
        if token.is_sign(".^"):
            self.take()
            return op.ENTRYWISE_POWER(tree, self.exponent())
        if token.kind is TokenKind.SUBSCRIPT:
            return calls.subscripted(self, tree, self.take())
        if token.spaced:
            return None
        if token.is_sign("["):
            return literals.indexed(self, tree)
        return calls.attached(self, tree)

    def _raised(self, base: Tree) -> Tree:
        closer = CLOSING[self.next.text] if self.next.is_sign("{", "(") else None
        first = int(closer is not None)
        for marks, operators in _MARKS:
            count = first + len(marks)
            found = tuple(self.ahead(k).text for k in range(first, count))
            is_whole = not closer or self.ahead(count).is_sign(closer)
            is_signed = not closer and marks[-1] in "+-" and self._is_power(count, marks[-1])
            if found == marks and is_whole and not is_signed:
                for _ in range(count + first):
                    self.take()
                if base in _UNKNOWNS and marks in (("*",), ("+",)):
                    label = "_min" if marks == ("+",) else ""
                    return Identifier(_UNKNOWNS[base] + label, span=base.span)
                for operator in operators:
                    base = operator(base)
                return base
        if closer and self.ahead(1).is_sign(".*"):
            self.drop(1)
            return op.ENTRYWISE_POWER(base, self.exponent())
        exponent = self.exponent()
        if exponent == op.NEGATIVE(whole(1)):
            return op.INVERSE(base)
        return op.POWER(base, exponent)

    def _is_power(self, place: int, sign: str) -> bool:
        """Whether the sign after ^ belongs to a number, as it does not in A^+ b."""
        token = self.ahead(place)
        if token.kind is TokenKind.NUMBER:
            return sign == "-" or not token.spaced
        is_letter = token.kind is TokenKind.NAME and token.text.islower()
        return sign == "-" and not token.spaced and (is_letter or token.is_sign("(", "{"))

    def _number(self) -> Tree:
        is_outer = self.is_outer_ones()
        token = self.take()
        if is_outer:
            self.put_back(token._replace(text="1", spaced=False))
            return Apply(op.ONES, span=token.span)
        return self._constant(token)

    def _constant(self, token: Lexeme) -> NumberLiteral:
        digits, _, power = token.text.lower().partition("e")
        before, _, after = digits.partition(".")
        if len(digits) > limits.DIGITS or len(power) > 5 or abs(int(power or 0)) > limits.MAGNITUDE:
            raise TextError("This number is too long or too large.", token.span.start)
        value = int(before + after) * fmpq(10) ** (int(power or 0) - len(after))
        return NumberLiteral(value, token.text if after or power else "", span=token.span)


_MARKS = (
    *((("-", mark), (op.INVERSE, op.TRANSPOSE)) for mark in ("T", "'")),
    *(((mark,), (op.TRANSPOSE,)) for mark in ("T", "t", "'", "*")),
    *(((mark,), (op.PSEUDOINVERSE,)) for mark in ("+", "†", "-")),
    (("⊥",), (op.COMPLEMENT,)),
)
