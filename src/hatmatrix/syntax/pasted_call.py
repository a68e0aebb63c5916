"""The formula inside a whole pasted call, such as fit <- lm(y ~ x, data = d)."""

import re
from collections.abc import Iterator

from hatmatrix.errors import TextError, quoted
from hatmatrix.lazy import regex

_OPENING = regex(
    r"\s*(?:>\s*)?(?:Call:\s*)?(?:[\w.]+\s*(?:<-|=)\s*)?(?:(?:summary|anova|coef|print)\s*\(\s*)*"
    r"(?:[\w.]+(?:\.|::))??(lm|aov|ols|from_formula|formula|glm|lmer|rlm|nls|gam|logit|wls)\s*\("
)
_LEAST_SQUARES = ("lm", "aov", "ols", "from_formula", "formula")
_PIECE = regex(r"""`[^`]*`|"[^"]*"|'[^']*'|[()\[\],]""")
_FORMULA = regex(r"""\s*(?:formula\s*=\s*)?(["']?)(.*)\1""", re.DOTALL)
_DATA = r"""[\w.]+|(?:\w+\.)?read[._]\w+\(\s*["'][^"']*["']\s*\)"""
_HARMLESS = regex(rf"\s*(?:(?:data\s*=\s*)?(?:{_DATA})|na\.action\s*=\s*na\.(?:omit|exclude))\s*")
_ENDING = regex(r"(?:[\s);]|\.fit\(\)|\.summary\(\))*(?:#.*)?\s*")


def formula_in(text: str) -> str:
    """`text` with spaces in the place of all before the formula, so that positions stay true."""
    opening = _OPENING.match(text)
    if opening is None:
        return _formula(text, 0, len(text))
    if opening[1] not in _LEAST_SQUARES:
        reason = (
            f"{quoted(opening[1])} does not fit ordinary least squares. Give its formula alone."
        )
        raise TextError(reason, opening.start(1))
    arguments = list(_arguments(text, opening.end()))
    if not _ENDING.fullmatch(text, end := arguments[-1][1]):
        raise TextError(f"Nothing can follow {opening[1]}(…).", end + 1)
    formula = next((span for span in arguments if "~" in text[slice(*span)]), arguments[0])
    for start, end in arguments:
        if (start, end) != formula and not _HARMLESS.fullmatch(text, start, end):
            argument = text[start:end]
            advice = (
                "Give weights with “Weight the rows by” in the Model menu, or with --weights."
                if argument.lstrip().startswith("weights")
                else "Only the formula is read, and the data are those of the table."
            )
            reason = f"{quoted(argument)} cannot be used in {opening[1]}(…) here. {advice}"
            raise TextError(reason, end - len(argument.lstrip()))
    return _formula(text, *formula)


def _formula(text: str, start: int, end: int) -> str:
    inner = _FORMULA.fullmatch(text[start:end].rstrip())
    assert inner
    return " " * (start + inner.start(2)) + inner[2]


def _arguments(text: str, start: int) -> Iterator[tuple[int, int]]:
    """Where each begins and ends."""
    depth = 0
    for piece in _PIECE.finditer(text, start):
        if piece[0] in ",)" and not depth:
            yield start, piece.start()
            if piece[0] == ")":
                return
            start = piece.end()
        depth += (piece[0] in "([") - (piece[0] in ")]")
    raise TextError("A closing bracket is missing.", len(text))
