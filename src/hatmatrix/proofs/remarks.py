"""The words that people write beside a proof's lines, which are no part of its mathematics."""

import re

from hatmatrix import limits

_REASON = r"(?:since|because|by|using|from|as|where)\s+\S"
_CLOSING = r"(?:q\.?e\.?d\.?|as required|as desired|done|[∎□■✓✔])"
_IN_WORDS = re.compile(
    rf"(?i)(?<=\S)(?:[,.;]?\s+[(\[]?{_REASON}.*|[,.;]?\s*[(\[]?(?<![a-z]){_CLOSING}[.)\]]*|\s*∵.*)$"
)
_IN_BRACKETS = re.compile(r"(?<=\S)\s+(\[[^\[\]]*\]|\((?:[^()]|\([^()]*\))*\))\.?$")
_A_REASON = re.compile(r"(?i)=|defin|idempot|symmetr|associat|cancel|distribut|normal eq")
_SIDE = re.compile(r"(?i)(^|=)\s*([LR])\.?H\.?S\.?\s*(?==|$)")


def without_remark(line: str) -> str:
    """With no reason or closing word at its end. What is left keeps its places."""
    if len(line) > limits.PROOF_LINE_CHARACTERS:
        return line
    line = _IN_WORDS.sub("", line.rstrip())
    found = _IN_BRACKETS.search(line)
    return line[: found.start()] if found and _A_REASON.search(found[1]) else line


def with_sides(line: str, goal: str) -> str:
    """With the goal's own sides in the place of LHS and RHS."""
    left, _, right = goal.rpartition("=")
    sides = {"L": left, "R": right}
    return _SIDE.sub(lambda found: found[1] + sides[found[2].upper()], without_remark(line))
