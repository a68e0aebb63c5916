"""Text to tokens. Letters that touch are split into the longest words that are known."""

import difflib
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from hatmatrix.errors import TextError, quoted
from hatmatrix.language import spelling, tables
from hatmatrix.language.operators import CALLED
from hatmatrix.language.spelling import BAR, BREAK, GREEK, HAT, TILDE, Spelt
from hatmatrix.language.tree import TextRange
from hatmatrix.language.values import MatrixValue


class TokenKind(Enum):
    NUMBER = auto()
    NAME = auto()
    FUNCTION = auto()
    KEYWORD = auto()
    SUBSCRIPT = auto()
    SIGN = auto()
    TABLE = auto()
    END = auto()


class Lexeme(NamedTuple):
    """One token. `spaced` is whether a space stands before it."""

    kind: TokenKind
    text: str
    span: TextRange
    spaced: bool
    table: MatrixValue | None = None

    def is_sign(self, *signs: str) -> bool:
        return self.kind is TokenKind.SIGN and self.text in signs


_SPELT_LETTERS = {
    **{word: letter for word, letter in GREEK.items() if word not in ("xi", "nu", "eta")},
    "eps": "ε",
    "lam": "λ",
    "lamda": "λ",
    "lmbda": "λ",
    "Beta": "β",
}
_WORDS = {
    **_SPELT_LETTERS,
    **{word: word for word in ("SSE", "SSR", "SST", "SSTO", "SSM", "RSS", "ESS", "TSS", "PRESS")},
    **{word: word for word in ("MSE", "MSR", "SSres", "SSreg", "SStot", "SSRes", "SSReg", "SSTot")},
    **{f"S{a}": f"S_{a}" for a in ("xx", "xy", "yy", "XX", "XY", "YY")},
    **{word.lower(): word for word in ("SSE", "SSR", "SST", "RSS", "TSS", "MSE")},
    **{word: word for word in ("VIF", "AIC", "BIC", "RMSE")},
    **dict.fromkeys(("resid", "residuals"), "e"),
    "R2": "R²",
    "Rsq": "R²",
    "TRUE": "TRUE",
    "True": "TRUE",
    "FALSE": "FALSE",
    "False": "FALSE",
}
_SIGNS = {
    "%*%": "@",
    "**": "^",
    "%^%": "^",
    "==": "=",
    "!=": "≠",
    "<>": "≠",
    "~=": "≠",
    "=/=": "≠",
    "<=": "≤",
    ">=": "≥",
    "||": "‖",
    "~": "∼",
    "⊙": ".*",
    "∘": ".*",
    "⊘": "./",
    "≡": "=",
    ".*": ".*",
    "./": "./",
    ".^": ".^",
    ".'": "'",
    "⊤": "'",
    "Σ": "∑",
    "_|_": "⊥",
    **{sign: sign for sign in "+-*/^'()[]{},;:|‖=≠≈<≤>≥∼⊥∈·@&\\†√∑∇⟨⟩⦃⦄."},
    **{s: s for s in (spelling.FRACTION, spelling.OPEN_MATRIX, spelling.CLOSE_MATRIX)},
    **{s: s for s in (spelling.NEW_ROW, spelling.ONES)},
}
_PROSE = ("and", "or", "so", "if", "iff", "for", "where", "when", "implies")
_ONE_CLAIM = "Write one claim on each line."
_ADVICE = {
    "%": "For a product write AB, A*B or A %*% B.",
    '"': "Put a column's name between backticks, as in `my column`.",
    "!": "For “is not equal to”, write != or ≠.",
    "∂": "Write a derivative as ∂/∂β (…), or as grad(…).",
    "±": "Write each end on a line of its own, one with + and one with −.",
    **dict.fromkeys("≻⪰≽", "Say it of any vector, as in v'Hv >= 0."),
    **dict.fromkeys("⇒→⇔", _ONE_CLAIM),
}
_SIGN = re.compile("|".join(map(re.escape, sorted(_SIGNS, key=len, reverse=True))))
_NUMBER = re.compile(r"(?:[0-9]+(?:\.[0-9]+|\.(?=[\s,\])]))?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_RUN = re.compile(r"[^\W\d_]+")
_KEYWORD = re.compile(r"([a-z][\w.]*)\s*=(?!=)")
_ACCENT = re.compile(
    rf"{BREAK}*(?:([{HAT}{BAR}{TILDE}])"
    r"|(?:[_.^-]| (?!\w+\(\w+\)))?(?i:(hat|bar|tilde))|_\{(hat|bar)\}|\^(?=\s*(?:=|$)))"
)
_SQUARES_KINDS = {
    **dict.fromkeys(("residual", "resid", "res", "error", "err", "e"), "E"),
    **dict.fromkeys(("regression", "reg", "model", "r"), "R"),
    **dict.fromkeys(("total", "tot", "t"), "T"),
}
_KINDS = f"(?i:{'|'.join(_SQUARES_KINDS)})"
_SQUARES = re.compile(
    rf"(SS|MS){BREAK}*(?:_{BREAK}*({_KINDS})|_?[{{(]{BREAK}*({_KINDS}){BREAK}*[}})])"
)
_ACCENT_FIRST = re.compile(r"(hat|bar)\((\w+)\)")
_MARKS = {"hat": HAT, "bar": BAR, "tilde": TILDE}
_SHORT_SUBSCRIPT = re.compile(
    r"\([^()]*\)|-?[0-9]+|-i|(?i:new|min|short|long|full|aug|origin|res|reg|tot(?:al)?|ols|wls|perp)|beta|theta"
    rf"|[ijkl]=[0-9]|[ijkl]{{1,2}}|[xyXY]{{2}}|[^\W_]{HAT}?|[*⊥∞]"
)


@dataclass(frozen=True)
class Vocabulary:
    """The names that a scope adds to the built-in words."""

    names: frozenset[str] = frozenset()
    """Of columns and definitions."""

    letters: frozenset[str] = frozenset()
    """The single letters that mean something."""

    @cached_property
    def words(self) -> Mapping[str, str]:
        own = {_spelt(name): name for name in self.names if "\\" not in name}
        return {**_WORDS, **own}

    @cached_property
    def by_initial(self) -> Mapping[str, list[str]]:
        """Every word and function under its first character, the longest first."""
        table: dict[str, list[str]] = {}
        for word in sorted({*self.words, *CALLED} - {""}, key=len, reverse=True):
            table.setdefault(word[0], []).append(word)
        return table


def tokens(text: str, vocabulary: Vocabulary) -> list[Lexeme]:
    """Raises TextError."""
    return list(_Scanner(text, spelling.respelt(text), vocabulary).scan())


@lru_cache(maxsize=1024)
def _spelt(name: str) -> str:
    """Each line of a page asks about every name above it."""
    return spelling.respelt(name).text


@lru_cache(maxsize=256)
def _closest(word: str, among: Collection[str]) -> str | None:
    by_case = {known.lower(): known for known in sorted(among) if len(known) > 1}
    close = difflib.get_close_matches(word.lower(), by_case, 1, 0.75)
    return by_case[close[0]] if close else None


class _Scanner:
    def __init__(self, typed: str, spelt: Spelt, vocabulary: Vocabulary) -> None:
        self._typed = typed
        self._text, self._origins = spelt
        self._vocabulary = vocabulary
        self._at = 0
        self._spaced = False
        self._last: Lexeme | None = None
        self._matrices = 0
        self._calls: list[bool] = []

    def scan(self) -> Iterator[Lexeme]:
        while self._at < len(self._text):
            character = self._text[self._at]
            ignored = character in ("&", spelling.NEW_ROW) and not self._matrices
            if character.isspace() or character == BREAK or ignored:
                self._spaced |= character != BREAK
                self._at += 1
            elif character.isalpha() and character != "Σ":
                yield from self._words()
            else:
                yield self._other(character)
        yield Lexeme(TokenKind.END, "", TextRange(len(self._typed), len(self._typed)), True)

    def _take(self, kind: TokenKind, text: str, end: int) -> Lexeme:
        start = self._origins[self._at]
        span = TextRange(start, max(self._origins[end], self._origins[end - 1] + 1))
        self._last = Lexeme(kind, text, span, self._spaced)
        self._at, self._spaced = end, False
        return self._last

    def _fault(self, reason: str) -> TextError:
        return TextError(reason, self._origins[self._at])

    def _other(self, character: str) -> Lexeme:
        text, at = self._text, self._at
        if found := _NUMBER.match(text, at):
            return self._take(TokenKind.NUMBER, found[0], found.end())
        if (found := tables.BRACKETS.match(text, at)) and (table := tables.table_in(found[1])):
            return self._take(TokenKind.TABLE, "[…]", found.end())._replace(table=table)
        if character == "`":
            end = text.find("`", at + 1)
            if end < 0:
                return self._take(TokenKind.SIGN, "'", at + 1)
            name = self._typed[self._origins[at] + 1 : self._origins[end]]
            if name not in self._vocabulary.names:
                raise self._unknown(name)
            return self._take(TokenKind.NAME, f"`{name}", end + 1)
        if found := _SIGN.match(text, at):
            sign = _SIGNS[found[0]]
            self._matrices += (sign == spelling.OPEN_MATRIX) - (sign == spelling.CLOSE_MATRIX)
            if sign == "(":
                self._calls.append(bool(self._last and self._last.kind is TokenKind.FUNCTION))
            elif sign == ")" and self._calls:
                self._calls.pop()
            return self._take(TokenKind.SIGN, sign, found.end())
        if character == "_":
            return self._subscript()
        typed = self._typed[self._origins[at]]
        raise self._fault(f"{quoted(typed)} cannot be used here. {_ADVICE.get(typed, '')}".strip())

    def _subscript(self) -> Lexeme:
        text, start = self._text, self._at + 1
        while text[start : start + 1] in (BREAK, " "):
            start += 1
        if text[start : start + 1] == "{":
            depth = 0
            for end in range(start, len(text)):
                depth += (text[end] == "{") - (text[end] == "}")
                if not depth:
                    inside = re.sub(rf"[\s{BREAK}]", "", text[start + 1 : end])
                    if inside:
                        return self._take(TokenKind.SUBSCRIPT, inside, end + 1)
                    break
        elif found := _SHORT_SUBSCRIPT.match(text, start):
            return self._take(TokenKind.SUBSCRIPT, found[0].replace(" ", ""), found.end())
        raise self._fault("After _ comes a subscript, as in e_i or h_{2,3}.")

    def _words(self) -> list[Lexeme]:
        """The tokens of one run of letters."""
        text, start = self._text, self._at
        after_comma = self._last and self._last.is_sign(",", "(")
        if self._calls[-1:] == [True] and after_comma and (key := _KEYWORD.match(text, start)):
            return [self._take(TokenKind.KEYWORD, key[1], key.end())]
        if (found := _SQUARES.match(text, start)) and not self._starts_name(start, 2):
            kind = _SQUARES_KINDS[(found[2] or found[3]).lower()]
            return [self._take(TokenKind.NAME, found[1] + kind, found.end())]
        if found := _ACCENT_FIRST.match(text, start):
            name = _WORDS.get(found[2], found[2]) + _MARKS[found[1]]
            return [self._take(TokenKind.NAME, name, found.end())]
        run = _RUN.match(text, start)
        assert run
        if run[0] == "in" and self._spaced and "in" not in self._vocabulary.names:
            return [self._take(TokenKind.SIGN, "∈", run.end())]
        if run[0] in _PROSE and self._spaced and run[0] not in self._vocabulary.names:
            raise self._fault(f"{quoted(run[0])} cannot be used here. {_ONE_CLAIM}")
        pieces: list[Lexeme] = []
        while self._at < run.end():
            pieces.append(self._other("Σ") if text[self._at] == "Σ" else self._word())
        if len(pieces) > 1 and self._is_misspelt(run, pieces):
            self._at = start
            raise self._unknown(run[0], called=text[run.end() : run.end() + 1] == "(")
        return pieces

    def _word(self) -> Lexeme:
        text, at, vocabulary = self._text, self._at, self._vocabulary
        name, end = text[at], at + 1
        for word in vocabulary.by_initial.get(name, ()):
            if text.startswith(word, at):
                after = at + len(word)
                cuts_number = word[-1].isdigit() and text[after : after + 1].isdigit()
                if word in CALLED and self._is_call(word, after):
                    return self._take(TokenKind.FUNCTION, word, after)
                if word in vocabulary.words and not cuts_number:
                    # Beside a column named beta, betahat is still β̂.
                    is_letter = word in _SPELT_LETTERS and _ACCENT.match(text, after)
                    name, end = (_WORDS if is_letter else vocabulary.words)[word], after
                    break
        while name[1:] in ("", HAT) and (accent := _ACCENT.match(text, end)):
            is_apart = accent[0].startswith(" ")
            if accent[2] and self._starts_name(accent.start(2), len(accent[2]) + (not is_apart)):
                break
            name += accent[1] or _MARKS[(accent[2] or accent[3] or "hat").lower()]
            end = accent.end()
        if name in ("T", "t", "i", "j") and name in vocabulary.names and self._touches_name():
            # It would otherwise be taken for a transpose or a subscript.
            name = f"`{name}"
        return self._take(TokenKind.NAME, name, end)

    def _touches_name(self) -> bool:
        return not self._spaced and self._last is not None and self._last.kind is TokenKind.NAME

    def _starts_name(self, place: int, shortest: int) -> bool:
        """Whether the "bar" here is the start of a column such as barley. A column b is not it."""
        names = (name for name in self._vocabulary.names if len(name) >= shortest)
        return any(self._text.startswith(name, place) for name in names)

    def _is_call(self, word: str, after: int) -> bool:
        rest = self._text[after:].lstrip(BREAK)
        if word in self._vocabulary.names:
            is_transpose = word == "t" and re.match(r"\([A-Z]\)", rest)
            return bool(is_transpose) or (len(word) > 1 and rest.startswith("("))
        if word == "ones" or (word == "V" and rest.startswith("[")):
            return True
        if len(word) == 1 and word != "E":
            # These are letters too: t(X) and c(1, 2) are calls, but t(1 - t) and c(u + v) are not.
            is_list = re.match(r"\((?:[^()]|\([^()]*\))*[,:]", rest)
            return bool(is_list if word == "c" else re.match(r"[(⦃](?![0-9]+\s*[-+]|t\b)", rest))
        rest = rest.lstrip(f" {BREAK}")
        if word == "E":
            return bool(re.match(r"[(\[{⦃‖∑a-zα-ωY]|SS|MS|RSS|\|\|", rest))
        return CALLED[word].bare or rest.startswith(tuple("([{⦃_") if len(word) > 2 else "(")

    def _is_misspelt(self, run: re.Match[str], pieces: list[Lexeme]) -> bool:
        """Whether a run of letters is rather an unknown word than a product."""
        known = self._vocabulary.letters | self._vocabulary.names
        lower = [p.text for p in pieces if len(p.text) == 1 and "a" <= p.text <= "z"]
        strange = len([letter for letter in lower if letter not in known and letter not in "ij"])
        if len(run[0]) < 3 or not strange:
            return run[0] in CALLED and len(run[0]) > 2
        if self._text[run.end() : run.end() + 1] == "(" and len(lower) > 1 + (len(set(lower)) < 2):
            return pieces[-1].kind is not TokenKind.FUNCTION or len(lower) > 2
        if len(set(lower)) > 3 or run[0] in CALLED or (strange > 2 and len(run[0]) > 3):
            return True
        close = _closest(run[0], self._vocabulary.names | frozenset(CALLED))
        return len(run[0]) > 3 and close is not None and len(close) > 2

    def _unknown(self, word: str, called: bool = False) -> TextError:
        if word in CALLED:
            return self._fault(f"{word} needs brackets, as in {word}(A).")
        names = frozenset(CALLED) if called else frozenset({*self._vocabulary.words, *CALLED})
        close = _closest(word, names)
        advice = f"Did you mean {close}?" if close else "For a product, put * between the letters."
        kind = "function" if called else "name"
        return self._fault(f"{quoted(word)} is not a {kind} that is known here. {advice}")
