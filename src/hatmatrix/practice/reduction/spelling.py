"""Brings the many ways in which books print a row operation to one spelling.

In that spelling row 2 is #2, any arrow or equals sign is =, a swap is ↔, and ; parts two moves.
"""

import re
import unicodedata

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_CARDINALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PARTS = ((3, "third"), (4, "(?:fourth|quarter)"), (5, "fifth"), (6, "sixth"))
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii")
_SIGNS = str.maketrans("−–—‐‑‒×✕·⋅∙∗÷⁄∕[]{}’′", "------******///()()''", "\ufe0e\ufe0f")
_ROW = r"(?:rows?|lines?|equations?|eqn?\.?|[rlfzeρ])"


def _word(pattern: str) -> str:
    """A digit may touch it, as in 3I."""
    return rf"(?<![a-z])(?:{pattern})(?![a-z])"


_MARKUP = [
    (r"\\[dt]?frac\s*(?:\{([^{}]*)\}|(\d))\s*(?:\{([^{}]*)\}|(\d))", r"((\1\2)/(\3\4))"),
    (r"\\(?:long)?leftrightarrow|\\leftrightarrows|\\rightleftarrows|\\iff", "↔"),
    (r"\\(?:long)?(?:left|right)arrow|\\(?:long)?mapsto|\\to|\\gets", "="),
    (r"\\xrightarrow|\\sim", " "),
    (r"\\cdot|\\times", "*"),
    (r"\\div", "/"),
    (r"\\rho", "ρ"),
    (r"\\(?:text|mathrm|mathbf)\s*\{([^{}]*)\}", r" \1 "),
    (r"\\left|\\right|\\[,;! ]|\$", " "),
    (r"(?<![a-z_\d₀-₉])(\d+) ?([¼-¾⅐-⅞])", r"(\1+\2)"),
    (r"[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+", r"(\g<0>)"),
    (r"(?<=[\d₀-₉)])[²³]", "^"),
]

_NAMES = [
    # Elementary matrices: A₁₂(k) adds k times row 1 to row 2, M₂(k) scales, and R₂₃ swaps.
    (r"(?<![a-z])a_?\(?([1-8]),?([1-8])\)? ?(\([^;,]+\))", r"r\2+\3*r\1"),
    (r"(?<![a-z])[md]_?\(?([1-8])\)? ?(\([^;,]+\))", r"\2*r\1"),
    (r"^r_?\(?([1-8]),?(?!\1)([1-8])\)?$", r"r\1↔r\2"),
    (r"(?<![a-z])([re])_?\(([1-8]),?([1-8])\)(?= ?\()", r"\1\2\3"),
    (r"(?<=[\d)])x", "*"),
    (r"<[-=]*>|[⟷⇔⟺⇄⇆⇌⇋↕⇅]", "↔"),
    (r"<[-=]+|[-=]+>|[:=]=|[~∼←⟵⇐→⟶⇒⟹↦➔➝]", "="),
    *((_word(f"(?:a |one[ -]){word}") + f"(?! {_word(_ROW)})", f"(1/{k})") for k, word in _PARTS),
    *((_word(f"{word}|{k}(?:st|nd|rd|th)") + f"(?: {_word(_ROW)})?", f"#{k}")
      for k, word in enumerate(_ORDINALS, 1)),
    (_word("twice"), "2*"),
    (_word("(?:a |one[ -])?half"), "(1/2)*"),
    *((_word(word), str(k)) for k, word in enumerate(_CARDINALS, 1)),
    *((_word(f"(?:{_ROW} )?{word}"), f"#{k}") for k, word in enumerate(_ROMAN, 1)),
    (rf"(?<![a-z]){_ROW} ?_? ?(?:\( ?(\d+) ?\)|#?(\d+))", r"#\1\2"),
    (_word("the|new|old|of|rows|by itself") + r"|(?<=\d)'|\.$", " "),
    (_word("times|x|multiplied by"), "*"),
    (_word("divided by|over"), "/"),
    (_word("minus|negative"), "-"),
    (_word("plus"), "+"),
    (_word("becomes|gets|into"), "="),
    (r"(?<![#\d])(\d+),(\d+)(?= ?(?:[*#)=]|$))", r"\1.\2"),
    (r"(?<![#\d./])(\d+) (\d+/\d+)", r"(\1+\2)"),
    (r"\s+", " "),
]  # fmt: skip

_SWAP = r"(?:swap|switch|interchange|exchange|flip|permute)"
_PHRASES = [
    (r"multiply (#\d+) by ([^#]+?),? (?:and|then) (add|subtract)(?: it| result)?", r"\3 (\2)*\1"),
    (r"^(to|from) (#\d+),? (add|subtract) (?=\S)([^,;]+)", r"\3 \4 \1 \2"),
    (r"(add|subtract) (to|from) (#\d+),? ([^,;]+)", r"\1 \4 \2 \3"),
    (r"^(#\d+) ?, ?(#\d+) ?= ?\2 ?, ?\1$", r"\1↔\2"),
    (rf"{_SWAP} ?\(? ?#?(\d+) ?(?:and|with|for|[ ,.&↔]) ?#?(\d+)(?: ?\))?", r"#\1↔#\2"),
    (rf"#(\d+) ?{_SWAP}(?: with)? ?#(\d+)", r"#\1↔#\2"),
    (r"^p ?_?\(?(\d),?(\d)\)?$", r"#\1↔#\2"),
    (r"^(add|subtract) ([^,;]+) (to|from) #?(\d) and #?(\d)$", r"\1 \2 \3 #\4;\1 \2 \3 #\5"),
    (r"(?<=#\d)( ?[-+=][^#,;]*#\d) (?=#\d ?[-+=])", r"\1;"),
    (r"^#?(\d+) ?↔ ?#?(\d+)$", r"#\1↔#\2"),
]

_SENTENCES = [
    (r"(?:subtract|take away|take) (.+?) (?:away )?from (#\d+)", r"\2=\2-(\1)"),
    (r"add (.+) (?:on ?)?to (#\d+)", r"\2=\2+(\1)"),
    (r"(?:multiply|scale) (#\d+) (?:through )?(?:by |with )?(.+)", r"\1=(\2)*\1"),
    (r"divide (#\d+) (?:through )?by (.+)", r"\1=\1/(\2)"),
    (r"replace (#\d+) (?:by|with) (.+)", r"\1=\2"),
    (r"(?:negate|change signs?) (#\d+)", r"\1=-\1"),
    (r"halve (#\d+)", r"\1=\1/2"),
    (r"double (#\d+)", r"\1=2*\1"),
    (r"(#\d+) ?([-+*/])=(.+)", r"\1=\1\2(\3)"),
    (r"(#\d+) ?:(.*#.*)", r"\1=\2"),
    (r"([^:]*#[^:]*):([^#]*(?:=.*)?)", r"\1/\2"),
]


def spelled(text: str) -> list[str]:
    """The moves in a line, each in the one spelling as far as it could be understood."""
    text = _replaced(text.lower(), _MARKUP)
    text = " ".join(unicodedata.normalize("NFKC", text).lower().translate(_SIGNS).split())
    text = _replaced(text, _NAMES).strip()
    if "#" not in text:
        # Some books number their equations: (2) − 3(1).
        text = re.sub(r"\((\d)\)", r"#\1", text)
    parts = re.split(r"[;,]|\b(?:and|then)\b", _replaced(text, _PHRASES))
    return [_in_symbols(part.strip()) for part in parts if part.strip()]


def _replaced(text: str, changes: list[tuple[str, str]]) -> str:
    for pattern, replacement in changes:
        text = re.sub(pattern, replacement, text)
    return text


def _in_symbols(move: str) -> str:
    for pattern, symbols in _SENTENCES:
        if match := re.fullmatch(pattern, move):
            return match.expand(symbols)
    return move
