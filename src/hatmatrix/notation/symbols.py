"""The letters that a course uses for each quantity."""

import re
import unicodedata
from enum import StrEnum
from functools import cached_property

from hatmatrix.records import record

_SUBSCRIPTS = str.maketrans("0123456789-+()ijknmp", "₀₁₂₃₄₅₆₇₈₉₋₊₍₎ᵢⱼₖₙₘₚ")
_SUPERSCRIPTS = str.maketrans("0123456789-−nm", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻ⁿᵐ")


def with_column_subscripts(text: str) -> str:
    """The columns of a system, a1 and a2, as a₁ and a₂."""
    return re.sub(r"\ba([0-9]+)\b", lambda found: "a" + subscript(found[1]), text)


def subscript(text: object) -> str:
    return str(text).translate(_SUBSCRIPTS)


def superscript(text: object) -> str:
    return str(text).translate(_SUPERSCRIPTS)


@record
class Glyph:
    letter: str
    accent: str = ""
    """"hat", "bar" or nothing."""

    def __str__(self) -> str:
        mark = {"hat": "\u0302", "bar": "\u0304", "": ""}[self.accent]
        return unicodedata.normalize("NFC", self.letter + mark)


class Course(StrEnum):
    """The course that the tutor speaks for. Each has its own words, lessons and examples."""

    STATISTICS = "statistics"
    LINEAR_ALGEBRA = "linear-algebra"


@record
class Notation:
    """A textbook's letters for the quantities of least squares."""

    letters: str = "statistics"
    """A key of PRESETS."""

    transpose: str = "T"
    """"T" or "′"."""

    response: str = "y"
    """"y" or "Y". Linear algebra's b takes the place of both."""

    sse: str = "SSE"
    """"SSE", "SSR" or "RSS"."""

    columns: str = "p"
    """"p", or "p+1" where p counts the columns after the first."""

    @cached_property
    def glyphs(self) -> dict[str, Glyph]:
        """The symbol for each quantity, by its name in the code.

        x is a single predictor, `column` a column or row of X as a vector, and SSM the model's
        sum of squares.
        """
        y = "b" if self.letters == "linear-algebra" else self.response
        x = {"y": "x", "Y": "X", "b": "t"}[y]
        # Where SSR is the residual sum of squares, the regression's needs another name.
        explained, total = {"SSE": ("SSR", "SST"), "SSR": ("ESS", "SST")}.get(
            self.sse, ("ESS", "TSS")
        )
        glyphs = {
            **{name: Glyph(name) for name in ("X", "e", "H", "I", "n", "p")},
            "y": Glyph(y),
            "response": Glyph("b" if y == "b" else "Y"),
            "ybar": Glyph(y, "bar"),
            "yhat": Glyph(y, "hat"),
            "beta": Glyph("β"),
            "betahat": Glyph("β", "hat"),
            "epsilon": Glyph("ε"),
            "h": Glyph("h"),
            "x": Glyph(x),
            "xbar": Glyph(x, "bar"),
            "predictor": Glyph("t" if y == "b" else "X"),
            "column": Glyph("a" if y == "b" else x),
            "SSE": Glyph(self.sse),
            "SSM": Glyph(explained),
            "SST": Glyph(total),
        }
        if self.letters == "kutner":
            glyphs |= {"betahat": Glyph("b"), "SST": Glyph("SSTO")}
        if self.letters == "linear-algebra":
            letters = {"X": "A", "beta": "x", "yhat": "p", "H": "P", "h": "P", "n": "m", "p": "n"}
            glyphs |= {name: Glyph(letter) for name, letter in letters.items()}
            glyphs["betahat"] = Glyph("x", "hat")
        return glyphs

    @cached_property
    def _words(self) -> dict[str, str]:
        words = {name: str(glyph) for name, glyph in self.glyphs.items()}
        words["T"] = "ᵀ" if self.transpose == "T" else self.transpose
        if self.columns == "p+1":
            words["p"] = f"({words['p']} + 1)"
        return words

    def say(self, template: str, **values: object) -> str:
        """Fill a template such as "{X}{T}{e} = 0". Users' text goes in `values`, never in it."""
        return template.format_map(self._words | values)

    @property
    def course(self) -> Course:
        return Course.LINEAR_ALGEBRA if self.letters == "linear-algebra" else Course.STATISTICS

    def either(self, statistics: str, linear_algebra: str, **values: object) -> str:
        """`say` whichever template is in this course's words."""
        chosen = linear_algebra if self.course is Course.LINEAR_ALGEBRA else statistics
        return self.say(chosen, **values)

    def first_coefficient(self, leading_ones: bool) -> int:
        """The subscript of the first entry of β."""
        return 0 if leading_ones and self.letters != "linear-algebra" else 1


PRESETS = {
    "statistics": Notation(),
    "kutner": Notation("kutner", transpose="′", response="Y"),
    "linear-algebra": Notation("linear-algebra"),
}
