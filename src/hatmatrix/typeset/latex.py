"""LaTeX that needs only amsmath and amssymb, and that pdflatex can set in its default fonts."""

import re
import unicodedata
from collections.abc import Sequence
from string import ascii_letters

from hatmatrix.notation import Glyph, Numeral
from hatmatrix.typeset.dialect import Bracket, Ink


def _commands(characters: str, names: str) -> dict[str, str]:
    return {c: f"\\{name}" for c, name in zip(characters, names.split(), strict=True)}


_MATHEMATICS = {
    **_commands(
        "αβγδεϵζηθικλμµνξπρσςτυφϕχψωΓΔΘΛΞΠΣΥΦΨΩ",
        """alpha beta gamma delta varepsilon epsilon zeta eta theta iota kappa lambda mu mu nu xi pi
        rho sigma varsigma tau upsilon varphi phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma
        Upsilon Phi Psi Omega""",
    ),
    **_commands(
        "·×÷±≈≠≤≥∼←→↔⇒⇔∇∂∑∞∈⊥∥‖⋯⋮⋱√",
        """cdot times div pm approx ne le ge sim leftarrow rightarrow leftrightarrow Rightarrow
        Leftrightarrow nabla partial sum infty in perp parallel | cdots vdots ddots surd""",
    ),
    **dict(zip("οΑΒΕΖΗΙΚΜΝΟΡΤΧ−", "oABEZHIKMNOPTX-", strict=True)),
    "∘": r"\circ",
    "⊘": r"\oslash",
    "ℓ": r"\ell",
    "ℝ": r"\mathbb{R}",
    "′": r"{}^{\prime}",
    "°": r"{}^{\circ}",
}
_TEXT = {
    **{c: f"\\{c}" for c in "#$%&_{}"},
    # The default text font has no such characters, or has others in their places.
    **{c: rf"\texttt{{\symbol{{{ord(c)}}}}}" for c in '"^~'},
    "`": r"\texttt{\symbol{18}}",
    "\\": r"\textbackslash{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "£": r"\pounds{}",
    "…": r"\dots{}",
    **dict(zip("‘’“”–—", ("{`}", "{'}", "{``}", "{''}", "{--}", "{---}"), strict=True)),
    **{c: f"{name}{{}}" for c, name in _commands("ßæÆøØœŒłŁ", "ss ae AE o O oe OE l L").items()},
}
_TEXT_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308", "`'^~=u.\"", strict=True)
) | dict(zip("\u030a\u030b\u030c\u0323\u0327", "rHvdc", strict=True))
_MATH_ACCENTS = {"\u0302": "hat", "\u0304": "bar"}
_CLUSTER = re.compile(r"--+|''+|.[\u0300-\u036f]*", re.DOTALL)
_BRACKETS = {"(": ("(", ")"), "[": ("[", "]"), "‖": (r"\|", r"\|"), "|": ("|", "|")}
_TALL = re.compile(r"\\(?:frac|begin|sum|left|sqrt)")
_WIDEST_BMATRIX = 10


def escaped(text: str) -> str:
    """Text that stays text. A character that LaTeX has no command for is left as it is."""
    return _CLUSTER.sub(lambda found: _cluster(found[0]), unicodedata.normalize("NFC", text))


def _cluster(cluster: str) -> str:
    if cluster[:2] in ("--", "''"):
        return "{}".join(cluster)
    if cluster in _TEXT:
        return _TEXT[cluster]
    if cluster in _MATHEMATICS:
        return rf"\ensuremath{{{_MATHEMATICS[cluster]}}}"
    if not cluster.isprintable():
        return " "
    base, *marks = list(unicodedata.normalize("NFD", cluster))
    if marks and base in ascii_letters and set(marks) <= _TEXT_ACCENTS.keys():
        for mark in marks:
            base = f"\\{_TEXT_ACCENTS[mark]}{{{base}}}"
        return base
    if len(marks) == 1 and base in _MATHEMATICS and marks[0] in _MATH_ACCENTS:
        return rf"\ensuremath{{\{_MATH_ACCENTS[marks[0]]}{{{_MATHEMATICS[base]}}}}}"
    if len(cluster) > 1:
        return "".join(map(_cluster, cluster))
    place = {"<super>": "^", "<sub>": "_"}.get(unicodedata.decomposition(cluster).split(" ")[0])
    if place:
        script = escaped(unicodedata.normalize("NFKC", cluster))
        return rf"\ensuremath{{{{}}{place}{{\text{{{script}}}}}}}"
    return cluster


class Latex:
    """The dialect of LaTeX."""

    def letter(self, glyph: Glyph, bold: bool = False, role: Ink | None = None) -> str:
        written = _MATHEMATICS.get(glyph.letter, glyph.letter)
        if len(glyph.letter) > 1:
            written = rf"\mathrm{{{written}}}"
        elif bold:
            written = (r"\mathbf{%s}" if glyph.letter.isascii() else r"\boldsymbol{%s}") % written
        return rf"\{glyph.accent}{{{written}}}" if glyph.accent else written

    def name(self, text: str) -> str:
        return text if len(text) == 1 and text in ascii_letters else rf"\,\text{{{escaped(text)}}}"

    def sign(self, sign: str) -> str:
        return _MATHEMATICS.get(sign, sign)

    def operator(self, word: str) -> str:
        return rf"\operatorname{{{word}}}"

    def number(self, numeral: Numeral) -> str:
        written = self.sign(numeral.digits)
        if numeral.denominator:
            written = self.fraction(written, numeral.denominator)
        elif numeral.exponent is not None:
            written += rf" \times 10^{{{numeral.exponent}}}"
        return f"-{written}" if numeral.negative else written

    def beside(self, *parts: str) -> str:
        return " ".join(filter(None, parts))

    def fraction(self, top: str, bottom: str) -> str:
        return rf"\frac{{{top}}}{{{bottom}}}"

    def root(self, body: str) -> str:
        return rf"\sqrt{{{body}}}"

    def scripts(self, base: str, below: str = "", above: str = "") -> str:
        # A second script in the same place is an error, unless the base is one group.
        taken = (below and "_" in base) or (above and re.search("[\\^']", base))
        scripts = (f"{place}{{{part}}}" for place, part in (("_", below), ("^", above)) if part)
        return (f"{{{base}}}" if taken and not base.endswith(")") else base) + "".join(scripts)

    def prime(self, base: str) -> str:
        return self.scripts(base, above=r"\prime")

    def brackets(self, body: str, kind: Bracket = "(") -> str:
        left, right = _BRACKETS[kind]
        return rf"\left{left} {body} \right{right}" if _TALL.search(body) else left + body + right

    def matrix(self, rows: Sequence[Sequence[str]], bar: int = 0) -> str:
        # After \\, an opening [ or * would be read as an option.
        lines = (" & ".join(row) for row in rows)
        guarded = (f"{{}}{line}" if line[:1] in "[*" else line for line in lines)
        body, width = r" \\ ".join(guarded), len(rows[0])
        if not bar and width <= _WIDEST_BMATRIX:
            return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"
        columns = "|".join(filter(None, ["r" * bar, "r" * (width - bar)]))
        return rf"\left[\begin{{array}}{{{columns}}} {body} \end{{array}}\right]"

    def shaped(self, body: str, shape: str) -> str:
        return rf"\underset{{\,{shape}\,}}{{{body}}}"

    def spot(self, index: int, body: str) -> str:
        return body

    def inline(self, body: str) -> str:
        return rf"\({body}\)"

    def words(self, text: str) -> str:
        return escaped(text)

    def line(self, sides: Sequence[Sequence[str]]) -> str:
        return rf"\[ {' '.join(piece for side in sides for piece in side)} \]"
