"""Unicode, LaTeX, R and numpy spellings, brought to the few that the tokens know.

Each character keeps the place where it was typed, so that a fault can be pointed at.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from hatmatrix.errors import TextError, quoted

HAT, BAR, TILDE = "\u0302", "\u0304", "\u0303"
BREAK = "\u200b"
"""Ends a word without being a space."""

ONES = "𝟙"
FRACTION, OPEN_MATRIX, CLOSE_MATRIX, NEW_ROW = "⁄", "⟦", "⟧", "⏎"

GREEK = dict(
    zip(
        """alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi
        chi psi omega Gamma Delta Theta Lambda Sigma Phi Omega""".split(),  # noqa: SIM905
        "αβγδεζηθκλμνξπρστφχψωΓΔΘΛΣΦΩ",
        strict=True,
    )
)


def _each(target: str, sources: str) -> dict[str, str]:
    return dict.fromkeys(sources.split(), target)


_CHARACTERS = {
    **_each("-", "− – — ‐ ‑"),
    **_each("'", "′ ’ ‘ ʹ ´ ʼ"),
    **_each("·", "⋅ ∙ •"),
    **_each("*", "∗ ×"),
    **_each(ONES, "𝟏 𝟙 𝟭"),
    **_each("‖", "∥"),
    **_each("=", "≜ ≝ ≔ ≟"),
    **_each("∈", "⊆ ⊂"),
    "⋯": "...",
    "ι": ONES,
    **dict(zip("÷ϵµ⩽⩾≦≧⟂〈〉ˆ\u0305⊺", "/εμ≤≥≤≥⊥⟨⟩^\u0304⊤", strict=True)),
    "″": "''",
    "½": "(1/2)",
    "\ufeff": "",
}
_BELOW, _ABOVE = "₀-₎ₐ-ₜᵢ-ᵪⱼ", "⁰¹²³⁴-ⁿᵀᵗᵐᵏᵖ"
_SCRIPT = re.compile(f"[{_BELOW}{_ABOVE}]")

_COMMANDS = {
    **GREEK,
    **_each("ε", "varepsilon"),
    **_each("φ", "varphi"),
    **_each("⊤", "top intercal T"),
    **_each("'", "prime"),
    **_each("·", "cdot bullet"),
    **_each("*", "times ast"),
    **_each("≤", "le leq leqslant"),
    **_each("≥", "ge geq geqslant"),
    **_each("≠", "ne neq"),
    **_each("=", "equiv triangleq coloneqq"),
    **_each("∈", "subseteq subset"),
    **_each("...", "dots cdots ldots"),
    "iota": ONES,
    **dict(zip(("pm", "succ", "succeq"), "±≻⪰", strict=True)),
    **_each("‖", "| Vert lVert rVert"),
    **_each("|", "vert lvert rvert mid"),
    **_each("⊥", "perp bot"),
    **_each(FRACTION, "frac dfrac tfrac"),
    **_each(" ", ", ; : quad qquad"),
    **_each("", "! [ ] ( ) displaystyle textstyle limits nolimits nonumber bf rm it sf"),
    "ell": "l",
    **dict(zip(("approx", "sim", "in", "nabla", "partial", "sum", "sqrt"), "≈∼∈∇∂∑√", strict=True)),
    **dict(zip(("langle", "rangle", "dagger", "infty", "div", "odot"), "⟨⟩†∞/⊙", strict=True)),
    "circ": "∘",
    "oslash": "⊘",
    "{": "⦃",
    "}": "⦄",
    " ": " ",
    "\\": NEW_ROW,
}
_WORD_COMMANDS = "det tr Tr trace rank diag dim ker log ln exp sin cos tan min max Var Cov E"
_FONTS = "math(?:bf|rm|sf|it|bb|cal|op|bbm|ds)|boldsymbol|bm|pmb|text(?:bf|rm|it|sf)?|operatorname"
_ACCENTS = {"hat": HAT, "bar": BAR, "overline": BAR, "tilde": TILDE}
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_GAP = rf"[\s{BREAK}]*"
_BY = (
    rf"{_GAP}((?:beta|theta|[^\W\d_])(?:_?hat|{HAT})?{BREAK}*(?:_\{{\w+\}}|_\w|\d)?){_GAP}"
    r"(?:'|\^\{?[T⊤]\}?)?"
)
_TWICE = r"(?:\^\{?2\}?)"
_LABEL = r"(?i:ols|ls|mle|ridge|pred)"
_SPREAD = rf"((?<![a-z])(?:σ|sigma|s){BREAK}*{_TWICE}?)"
_BOOK_FORMS: "tuple[tuple[str, Replacement], ...]" = (
    # An assignment, outside the calculator, claims that its sides are equal.
    (r"^([^<=(]+)(?:<-|:=)", [1, "="]),
    # Copied from a PDF, a hat stands before its letter and an inverse loses its height.
    (r"((?:^|[=(+\-,])\s*|[XA](?=\^(?:β|beta)))\^(beta|[βyYx])", [1, BREAK, 2, HAT]),
    (r"(\(([XA])(?:['T⊤]|\^T) ?\2\))-1(?![\d'^.])", [1, "^{-1}"]),
    (rf"(?<=[{HAT}t]){BREAK}*\^(?:\{{{_GAP}({_LABEL}){_GAP}\}}|({_LABEL})\b)", ["_{", 1, 2, "}"]),
    (rf"_({_LABEL})\b", ["_{", 1, "}"]),
    # Sizes written under a matrix are no index, and a block matrix needs no round brackets.
    (rf"([^IJ01{ONES}{BREAK}\s]{BREAK}*)_\{{\s*\w\s*\*\s*\w\s*\}}", [1]),
    (r"\b(rref|rank)\s*(\[[^\[\]]*\])", [1, "(", 2, ")"]),
    (
        r"\b(?:(?:np|numpy|la|LA|linalg)\.){0,2}norm\(((?:[^(),]|\([^()]*\))*),\s*(?:(?:ord|type)\s*=\s*)?\"?([12])\"?\)",
        ["(‖(", 1, ")‖_{", 2, "})"],
    ),
    # Σu may be a matrix times u, but ∑u is a sum.
    (rf"∑(?={_GAP}[a-df-w](?![_ij]))", [BREAK, "sum "]),
    # Kutner's percentiles, and his variances where braces were not to hand.
    (r"\bt\(([^()\[;]+);([^();]+)\)", ["qt(", 1, ",", 2, ")"]),
    (r"\bF\(([^()\[;]+);([^();]+)\)", ["qf(", 1, ",", 2, ")"]),
    (rf"{_SPREAD}[{{⦃(]{_GAP}pred{_GAP}[}}⦄)]", [1, f"{{Y_h-Y{HAT}_h}}"]),
    (
        rf"{_SPREAD}(?:(?<=[2}}])|(?=.b))[(\[]([beY](?:{HAT}|_?hat)?(?:_?[\dijkh]|_\{{\w\}})?)[)\]]",
        [1, "{", 2, "}"],
    ),
)

Replacement = Sequence[str | int]
"""New text, and the numbers of the groups that stay as they are."""


class Spelt(NamedTuple):
    """Text, and where each of its characters, and its end, stood in what was typed."""

    text: str
    origins: Sequence[int]

    def replaced(
        self, pattern: str, change: Replacement | Callable[[re.Match[str]], Replacement]
    ) -> "Spelt":
        pieces: list[str] = []
        origins: list[int] = []
        done = 0

        def keep(start: int, end: int) -> None:
            pieces.append(self.text[start:end])
            origins.extend(self.origins[start:end])

        for found in re.finditer(pattern, self.text):
            keep(done, found.start())
            place = found.start()
            for item in change(found) if callable(change) else change:
                if isinstance(item, str):
                    pieces.append(item)
                    origins += [self.origins[place]] * len(item)
                elif found[item]:
                    keep(*found.span(item))
                    place = found.end() - 1
            done = found.end()
        return Spelt("".join(pieces) + self.text[done:], [*origins, *self.origins[done:]])


def respelt(text: str) -> Spelt:
    """Raises TextError for a LaTeX command that has no meaning here."""
    spelt = Spelt(text, range(len(text) + 1))
    if not text.isascii():
        # Copied from a PDF, a hat stands before its letter or after it.
        spelt = spelt.replaced(r"ˆ([βyYx])|(?<=[^\W\d])ˆ", [1, HAT])
        spelt = spelt.replaced(f" (?=[{HAT}{BAR}])", [])
        spelt = spelt.replaced(r"[^\x00-\x7f]", lambda found: [_character(found[0])])
        spelt = spelt.replaced(f"[{_BELOW}]+", lambda found: ["_{", _lowered(found[0]), "}"])
        spelt = spelt.replaced(f"(?:⁻¹/²|[{_ABOVE}])+", _superscripts)
    if "\\" in text:
        spelt = _without_latex(spelt)
    spelt = spelt.replaced(r",\s*(?:dtype\s*=\s*)?(?:np\.)?(?:float|int)(?:64)?\s*(?=\))", [])
    for pattern, change in _BOOK_FORMS:
        spelt = spelt.replaced(pattern, change)
    if "<" in spelt.text:
        spelt = spelt.replaced(r"<(?![=\-])([^<>=,]+(?:,[^<>=,]+)+)>", ["⟨", 1, "⟩"])
    if re.search(r"[.$:#;,]", spelt.text):
        spelt = _without_code(spelt)
    if re.search(r"∂|d.*[/{]\s*d", spelt.text):
        spelt = _with_gradients(spelt)
    return spelt


def _character(character: str) -> str:
    if character in _CHARACTERS:
        return _CHARACTERS[character]
    if _SCRIPT.match(character):
        return character
    apart = unicodedata.normalize("NFD", character)
    if apart[1:] in (HAT, BAR):
        return apart
    plain = unicodedata.normalize("NFKC", character)
    return _CHARACTERS.get(plain, plain)


def _lowered(script: str) -> str:
    return unicodedata.normalize("NFKC", script).replace("−", "-")


def _superscripts(found: re.Match[str]) -> Replacement:
    marks = re.findall(r"-?[Tt]|[^Tt]+", _lowered(found[0]))
    return [f"^{{{mark}}}" for mark in marks]


def _without_latex(spelt: Spelt) -> Spelt:
    spelt = spelt.replaced(r"\\(?:left|right|middle|[bB]igg?[lrm]?)(?![a-zA-Z])\.?", [])
    spelt = spelt.replaced(rf"\\(?:underset|overset|stackrel|tag|label|hspace){_GROUP}", [])
    spelt = spelt.replaced(r"\{(=)\}|(?<=\{)\\rm\s+", [1])
    spelt = spelt.replaced(r"\{([^{}]*)\\over\b([^{}]*)\}", [FRACTION + "{", 1, "}{", 2, "}"])
    spelt = spelt.replaced(rf"\\underbrace({_GROUP})_{_GROUP}", [1])
    spelt = spelt.replaced(r"\\(?:begin|end)\{(?:equation|align|aligned|gather|split)\*?\}", [])
    spelt = spelt.replaced(r"\\math(?:cal|scr)\s*\{?R\}?(?=\()", [BREAK, "col"])
    spelt = spelt.replaced(r"\\begin\{vmatrix\}", [BREAK, "det", OPEN_MATRIX])
    spelt = spelt.replaced(r"\\begin\{(?:\w*matrix\}|array\}\{[^{}]*\})", [OPEN_MATRIX])
    spelt = spelt.replaced(r"\\end\{(?:\w*matrix|array)\}", [CLOSE_MATRIX])
    spelt = spelt.replaced(rf"\\(?:{_FONTS}|vec)\s*(?:\{{1\}}|1)|\{{\\bf\s*1\}}", [ONES])

    def command(found: re.Match[str]) -> Replacement:
        name = found[1]
        if name in "( " and not re.search(r"\\(?:[a-zA-Z]{2}|[),;|])|\{", spelt.text):
            # With no other LaTeX about, this is the left division of R \ (Q'b).
            return [0]
        if name in _COMMANDS:
            return [BREAK + _COMMANDS[name] if name in GREEK else _COMMANDS[name]]
        if name in _WORD_COMMANDS.split():
            return [BREAK, 1, BREAK]
        if len(name) == 1 or re.fullmatch(f"{_FONTS}|vec|(wide)?({'|'.join(_ACCENTS)})", name):
            return [0]
        if found.start() and re.match(r"[\w)\]']", spelt.text[found.start() - 1]) and len(name) < 3:
            return [0]
        place = spelt.origins[found.start()]
        raise TextError(f"The LaTeX command {quoted(found[0])} has no meaning here.", place)

    spelt = spelt.replaced(r"\\([a-zA-Z]+|[^a-zA-Z])", command)
    accent = rf"\\(?:wide)?({'|'.join(_ACCENTS)})"
    letter = rf"{_GAP}([^\W\d_]{HAT}?){_GAP}"
    spelt = spelt.replaced(rf"\\(?:{_FONTS}|vec)(?=[\s{BREAK}]+[^\s{{])\s*", [BREAK])
    for _ in range(4):
        before = spelt.text
        spelt = spelt.replaced(rf"\\(?:{_FONTS}|vec)\s*\{{([^{{}}\\]*)\}}", [BREAK, 1, BREAK])
        spelt = spelt.replaced(
            rf"{accent}(?:{letter}|\s*\{{{letter}(_\w|_\{{[^{{}}]*\}})?\}})",
            lambda found: [BREAK, 2, 3, _ACCENTS[found[1]], 4],
        )
        if spelt.text == before:
            break
    spelt = spelt.replaced(rf"\\(?:{_FONTS}|vec)\s*", [BREAK])
    spelt = spelt.replaced(rf"{accent}\s*\{{{_GAP}[Vv]ar{_GAP}\}}", [BREAK, "vcov"])
    spelt = spelt.replaced(rf"{BREAK}\s+(?=\[)", [])
    return spelt.replaced(rf"{FRACTION}\s*(\w)(?:\s*(\w))?", _short_fraction)


def _short_fraction(found: re.Match[str]) -> Replacement:
    return [FRACTION + "{", 1, "}{", 2, "}"] if found[2] else [FRACTION + "{", 1, "}"]


def _without_code(spelt: Spelt) -> Spelt:
    """Comments, and the packages and wrappers of R and Python."""
    spelt = spelt.replaced(r"(`[^`]*`)|#.*", [1])
    spelt = spelt.replaced(r"\b(?:(?:np|numpy|scipy|sp|la|LA|linalg|math)\.)+|\b\w+::", [])
    call = r"(\((?:[^()]|\([^()]*\))*\))"
    spelt = spelt.replaced(r",\s*rcond\s*=\s*[-\w]+", [])
    spelt = spelt.replaced(rf"(\blstsq{call})\[0\]", [1])
    for place, size in enumerate(("nrow(", "ncol(")):
        spelt = spelt.replaced(rf"\b(\w+)\.shape\[{place}\]", [size, 1, ")"])
    spelt = spelt.replaced(rf"\bqr\.([QR])\(qr{call}\)", ["qr", 1, 2])
    parts = (("eigen", "values", "eigvals"), ("svd", "d", "svdvals"), ("qr", "rank", "rank"))
    for function, part, word in parts:
        spelt = spelt.replaced(rf"\b{function}{call}\${part}\b", [word, 1])
    return spelt.replaced(r"\$|[.,;]\s*\$*\s*$", [])


def _with_gradients(spelt: Spelt) -> Spelt:
    """Each way to write a derivative, as ∇ with a subscript."""

    def gradient(found: re.Match[str]) -> Replacement:
        nabla: Replacement = ["∇_{", 3, "}^{2}" if found[1] else "}"]
        return [*nabla, "(", 2, ")"] if found[2].strip(f" {BREAK}") else [*nabla, " "]

    spelt = spelt.replaced(r"(?<=/[d∂])\((beta|\w)\)", [1])
    for d, by in (("∂", _BY), (r"(?<![a-zA-Z])d", rf"(?={_GAP}(?:beta|theta|[βθxbuvw])){_BY}")):
        below = rf"{d}{by}(?:{_TWICE}|{d}{_BY})?{_GAP}"
        top = rf"{_GAP}{d}{_GAP}({_TWICE})?"
        for pattern in (
            rf"{FRACTION}\{{{top}((?:[^{{}}]|{_GROUP})*)\}}\s*\{{{_GAP}{below}\}}",
            rf"\({top}({_GAP})/\({below}\)\)",
            rf"{d}({_TWICE})?([^=∂/]*)/{_GAP}\({below}\)",
            rf"\({top}({_GAP})/{_GAP}{below}\)",
            rf"{d}({_TWICE})?([^=∂/]*)/{_GAP}{below}",
        ):
            spelt = spelt.replaced(pattern, gradient)
    return spelt
