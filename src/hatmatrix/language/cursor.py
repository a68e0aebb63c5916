"""The parser's place among the tokens, and its messages about what it finds there."""

from collections.abc import Iterator
from contextlib import contextmanager

from hatmatrix import limits
from hatmatrix.errors import TextError, quoted
from hatmatrix.language import spelling
from hatmatrix.language.tokens import Lexeme, TokenKind
from hatmatrix.language.tree import Apply, Tree

CLOSING = {
    "(": ")",
    "[": "]",
    "{": "}",
    "⦃": "⦄",
    "⟨": "⟩",
    "|": "|",
    "‖": "‖",
    spelling.OPEN_MATRIX: spelling.CLOSE_MATRIX,
}
_SHOWN = {spelling.CLOSE_MATRIX: r"\end{bmatrix}", "‖": "||", "⦄": r"\}"}
_ADVICE = {
    ",": "A matrix goes between square brackets, as in [1, 2; 3, 4], and a decimal has a point.",
    ";": "A matrix goes between square brackets, as in [1, 2; 3, 4].",
    "'": "A transpose comes after its matrix, as in X'.",
    "^": "A power comes after its base, and a hat is spelt out, as in betahat.",
}
_TOO_DEEP = f"Brackets and functions can be nested at most {limits.BRACKET_DEPTH} deep."


class TokenCursor:
    """Tokens that are taken one by one. The last, END, is never used up."""

    def __init__(self, lexemes: list[Lexeme]) -> None:
        self._lexemes = lexemes
        self._at = 0
        self.next = lexemes[0]
        self.depth = 0
        self.closer = ""
        """Of the innermost bracket that is open."""

        self.spaces_separate = False
        """As they do in [1 2]."""

    @property
    def last(self) -> Lexeme:
        return self.ahead(-1)

    def ahead(self, count: int) -> Lexeme:
        return self._lexemes[max(0, min(self._at + count, len(self._lexemes) - 1))]

    def take(self) -> Lexeme:
        token = self.next
        self._at = min(self._at + 1, len(self._lexemes) - 1)
        self.next = self._lexemes[self._at]
        return token

    def put_back(self, token: Lexeme) -> None:
        self._lexemes.insert(self._at, token)
        self.next = token

    def drop(self, count: int) -> None:
        """Pass over the token that is `count` ahead."""
        del self._lexemes[self._at + count]
        self.next = self._lexemes[self._at]

    def level(self, start: int = 0) -> list[Lexeme]:
        """The tokens from `start` ahead to the closing bracket, without those nested deeper."""
        found, depth = [], 0
        for place in range(self._at + start, len(self._lexemes) - 1):
            token = self._lexemes[place]
            if token.is_sign(")", "]", "}", "⦄", spelling.CLOSE_MATRIX):
                depth -= 1
                if depth < 0:
                    break
            elif not depth:
                found.append(token)
            depth += token.is_sign("(", "[", "{", "⦃", spelling.OPEN_MATRIX)
        return found

    def starts_entry(self) -> bool:
        """Whether the next token starts a new entry of a matrix, as the − of [1 -2] does."""
        if not (self.spaces_separate and self.next.spaced):
            return False
        return not (self.next.is_sign("+", "-") and self.ahead(1).spaced)

    @contextmanager
    def deeper(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > limits.BRACKET_DEPTH + 1:
            raise self.fault(_TOO_DEEP)
        yield
        self.depth -= 1

    def shallow(self, tree: Tree) -> Tree:
        """For an operator that nests without brackets."""
        inner = tree
        for _ in range(limits.BRACKET_DEPTH):
            if not isinstance(inner, Apply) or not inner.parts:
                return tree
            inner = inner.parts[0]
        raise self.fault(_TOO_DEEP)

    @contextmanager
    def inside(self, opening: Lexeme, spaces_separate: bool = False) -> Iterator[None]:
        """Read what a bracket holds, and then take its closing bracket."""
        outer = self.closer, self.spaces_separate
        self.closer, self.spaces_separate = CLOSING[opening.text], spaces_separate
        yield
        self.close(opening)
        self.closer, self.spaces_separate = outer

    def close(self, opening: Lexeme) -> None:
        closer = CLOSING[opening.text]
        if self.next.is_sign(closer):
            self.take()
        elif self.next.kind is TokenKind.END or self.next.is_sign(*CLOSING.values(), "="):
            reason = f"This bracket is never closed. A {_SHOWN.get(closer, closer)} is missing."
            raise TextError(reason, opening.span.start)
        else:
            raise self.unexpected()

    def expect(self, sign: str) -> None:
        if not self.next.is_sign(sign):
            raise self.fault(f"{quoted(sign)} is missing here.")
        self.take()

    def finish(self) -> None:
        if self.next.kind is not TokenKind.END:
            raise self.unexpected()

    def fault(self, reason: str) -> TextError:
        return TextError(reason, self.next.span.start)

    def unexpected(self) -> TextError:
        token = self.next
        if token.kind is TokenKind.END:
            return self.fault("Something is missing at the end.")
        if token.is_sign(")", "]", "}") and not self.closer:
            return self.fault("This bracket was never opened.")
        if token.is_sign(")", "]", "}", "="):
            return self.fault(f"Something is missing before {quoted(token.text)}.")
        shown = quoted(_SHOWN.get(token.text, token.text))
        return self.fault(f"{shown} is out of place. {_ADVICE.get(token.text, '')}".strip())
