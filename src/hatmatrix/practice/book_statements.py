"""Answers that are written as a statistics book states them: intervals and fitted equations."""

import re
from dataclasses import replace
from unicodedata import digit

from hatmatrix import limits
from hatmatrix.document.document import Answer
from hatmatrix.document.tasks import AnswerForm
from hatmatrix.practice.typed_matrices import last_side, read_matrix

_UNIT = r"(?:\s*[^\W\d_][^0-9()\[\]]*)?"
_CAPTION = re.compile(
    r"(?i)(?:[0-9.]+ ?% ?)?(?:C\.?I\.?|P\.?I\.?|[a-z ]*interval)(?: is|:| ?=)?\s*"
)
_BELOW, _ABOVE = r"\s*(?:<=?|≤|⩽|\\leq?)\s*", r"\s*(?:>=?|≥|⩾|\\geq?)\s*"
_RANGES = (
    re.compile(rf"(?P<low>[^<≤]+?){_BELOW}[^<≤]+?{_BELOW}(?P<high>[^<≤]+)"),
    re.compile(rf"(?P<high>[^>≥]+?){_ABOVE}[^>≥]+?{_ABOVE}(?P<low>[^>≥]+)"),
    re.compile(r"(?i)\(?(?:from )?(?P<low>[^()]+?) to (?P<high>[^()]+)\)?"),
    re.compile(r"(?P<low>[-−]?[0-9.]+)(?: - |-| ?– ?)(?P<high>[0-9.]+)"),
    re.compile(r"(?i)between (?P<low>.+?) and (?P<high>.+)"),
)
_MARGIN = re.compile(rf"(?P<centre>.+?)\s*(?:±|\+/?-|\\pm)\s*(?P<margin>.*[0-9)]){_UNIT}")
_PAIR = re.compile(rf"([(\[].*[)\]]){_UNIT}")
_TERM = re.compile(
    r"\s*(?P<sign>[-−–+]?)\s*(?P<size>\([-−0-9./ ]+\)|[0-9.,/]*)\s*[*·×]?\s*"
    r"(?:(?P<name>[^\W\d_²³]+)_?(?P<index>[0-9₀-₉]?)(?:\^(?P<power>[2-9])|(?P<raised>[²³]))?)?"
)
_SLOPE_FIRST = re.compile(
    r"(?i)slope ?[=:] ?(?P<slope>.+?)(?:[,;]| and) intercept ?[=:] ?(?P<intercept>.+)"
)
_COEFFICIENT = re.compile(r"(?i)\s*(?:b|β|beta)(?:\u0302|\^|_?hat)?_?\{?([0-9₀-₉])\}?(?:hat)?\s*=")


def restated(answer: Answer, form: AnswerForm, shape: tuple[int, int]) -> Answer | None:
    """In cells, if it is one statement, or an interval in each row, or numbered coefficients."""
    rows = [[cell.strip() for cell in row if cell.strip()] for row in answer.rows]
    texts = [text for row in rows for text in row]
    if not texts or max(map(len, texts)) > limits.CELL_CHARACTERS:
        return None
    if shape == (2, 1) and (line := _SLOPE_FIRST.fullmatch(", ".join(texts))):
        return replace(answer, rows=((line["intercept"],), (line["slope"],)))
    if len(texts) == 1 and form is AnswerForm.SOLUTION and shape[0] > 1:
        terms = _coefficients(texts[0])
        return replace(answer, rows=tuple(zip(terms))) if len(terms) == shape[0] else None
    if len(texts) == 1 and sorted(shape) == [1, 2] and (ends := _worded_ends(texts[0])):
        return replace(answer, rows=(ends,) if shape[0] == 1 else tuple(zip(ends)))
    if shape == (len(rows), 2) and len(texts) < 2 * len(rows) and form is AnswerForm.MATRIX:
        pairs = [_row_of_ends(row) for row in rows]
        return replace(answer, rows=tuple(pairs)) if all(pairs) else None
    places = [digit(found[1]) for text in texts if (found := _COEFFICIENT.match(text))]
    if answer.shape == shape == (len(set(places)), 1) and places != sorted(places):
        return replace(answer, rows=tuple((t,) for _, t in sorted(zip(places, texts, strict=True))))
    return None


def _worded_ends(text: str) -> tuple[str, ...]:
    """Of 2.85 ≤ β₁ ≤ 4.29, 2.85 to 4.29 or 95% CI: (2.85, 4.29). Nothing for a bare pair."""
    body = text[caption.end() :] if (caption := _CAPTION.match(text)) else text
    for pattern in _RANGES:
        if found := pattern.fullmatch(body.removesuffix(".")):
            return found["low"], found["high"]
    has_unit = body[-1:].isalpha() and body[-1] not in "Ttᵀ"
    return _signed_ends(body) if caption or has_unit else ()


def _signed_ends(text: str) -> tuple[str, ...]:
    """Of 3.57 ± 0.72 or (2.85, 4.29)."""
    text = last_side(text)
    if found := _MARGIN.fullmatch(text):
        return tuple(f"{found['centre']} {sign} ({found['margin']})" for sign in "-+")
    pair = read_matrix(found[1] if (found := _PAIR.fullmatch(text)) else text, 2)
    cells = tuple(cell for row in pair.answer.rows for cell in row) if pair else ()
    return cells if pair and len(cells) == 2 and not pair.answer.factor else ()


def _row_of_ends(texts: list[str]) -> tuple[str, ...]:
    if len(texts) != 1:
        return tuple(texts)
    return _worded_ends(texts[0]) or _signed_ends(texts[0])


def _coefficients(text: str) -> list[str]:
    """Those of ŷ = 4x + 10.2: the constant, then numbered predictors and powers in their order."""
    text, at = last_side(text), 0
    terms: list[tuple[tuple[int, int, int], str]] = []
    names: list[str] = [""]
    while at < len(text):
        term = _TERM.match(text, at)
        if not term or not (term["size"] or term["name"]) or (at and not term["sign"]):
            return []
        name, at = (term["name"] or "").lower(), term.end()
        names += [] if name in names else [name]
        index, power = digit(term["index"] or "0"), digit(term["power"] or term["raised"] or "1")
        terms.append(((names.index(name), power, index), term["sign"] + (term["size"] or "1")))
    is_equation = len(names) > 1 and len(dict(terms)) == len(terms)
    # 5i + 2j and e₁ − e₂ are vectors, which say for themselves where each entry goes.
    is_vector = {*names} <= {"", "i", "j", "k", "e"}
    return [size for _, size in sorted(terms)] if is_equation and not is_vector else []
