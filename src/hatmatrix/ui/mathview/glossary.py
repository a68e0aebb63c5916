"""What each typeset symbol means, for when the mouse rests on it."""

from hatmatrix.notation import Course, Glyph, Notation
from hatmatrix.typeset import Typst
from hatmatrix.typeset.dialect import Ink

# By the quantity's name in the code. The first of a pair is for the matrix or vector, which is
# bold, and the second for one of its entries.
_MEANINGS = {
    "X": (
        "the design matrix: a row for each observation, a column for each coefficient",
        "a predictor",
    ),
    "y": ("the vector of observed responses", "one observed response"),
    "response": ("", "the response"),
    "ybar": ("the mean response, in every row", "the mean of the responses"),
    "yhat": ("the fitted values: the point of col({X}) nearest to {y}", "one fitted value"),
    "beta": ("any vector of coefficients", "one coefficient"),
    "betahat": ("the least squares coefficients, which make {e}{T}{e} smallest", "one estimate"),
    "epsilon": ("the errors: what the model leaves to chance", "one error"),
    "e": ("the residuals, {y} − {yhat}", "one residual: observed less fitted"),
    "H": ("the hat matrix, which projects {y} onto col({X})", ""),
    "h": ("", "an entry of {H}. Those on its diagonal are the leverages"),
    "I": ("the identity matrix, which changes nothing", ""),
    "n": ("", "the number of observations: the rows of {X}"),
    "p": ("", "{X} has {p} columns"),
    "SSE": ("", "the sum of the squared residuals, {e}{T}{e}"),
}
_LINEAR_ALGEBRA = _MEANINGS | {
    "X": ("the matrix: a row for each equation, a column for each unknown", "one of its entries"),
    "y": ("the right-hand side", "one entry of the right-hand side"),
    "response": ("", "one entry of the right-hand side"),
    "ybar": ("the mean of {y}, in every row", "the mean of the entries of {y}"),
    "yhat": ("the projection: the point of col({X}) nearest to {y}", "one entry of the projection"),
    "beta": ("any vector of unknowns", "one unknown"),
    "betahat": ("a least squares solution, which makes ‖{e}‖ smallest", "one entry of it"),
    "e": ("the error, {y} − {yhat}", "one entry of the error"),
    "H": ("the matrix that projects onto col({X})", ""),
    "h": ("", "an entry of {H}"),
    "n": ("", "the number of rows of {X}"),
    "SSE": ("", "the squared length of the error, {e}{T}{e}"),
}
_LETTERS = {
    "1": "a column of ones",
    "0": "every entry is zero",
    "i": "the number of a row",
    "j": "the number of a column, or of another row",
    "r": "the rank: how many of the columns are independent",
    "z": "a combination of the columns that gives zero",
    "σ": "the standard deviation of the errors. With a subscript, it is a singular value of {X}",
    "Σ": "the singular values of {X}, down a diagonal",
    "κ": "the condition number: the largest singular value over the least",
    "L": "a basis of the left null space of {X}",
    "col": "the column space: every combination of the columns",
    "null": "the null space: every vector that the matrix sends to zero",
    "span": "every combination of these vectors",
    "dim": "the dimension: how many vectors a basis has",
    "unit": "the vector over its length",
    "proj": "the projection of the first vector onto the second. For one vector, its matrix",
    "cond": "the condition number: the largest singular value over the least",
    "s": "the estimate of σ, from the residuals",
    "R": "the triangular factor in QR. With a number, it is that row of the table",
    "R²": "squared, the share of the variation that the fit explains",
    "N": "a basis of the null space of {X}",
    "Q": "orthonormal columns that span col({X})",
    "∇": "the gradient: one partial derivative for each entry of {beta}. ∇² is the Hessian",
    "∑": "the sum, over the rows unless it has an index of its own",
    "tr": "the trace: the sum of the diagonal",
    "det": "the determinant, which is 0 exactly when there is no inverse",
    "T": "transpose: rows become columns",
}


class Glossed(Typst):
    """Typst in which the spots are the symbols and not the numbers. The layout is the same."""

    def __init__(self, notation: Notation) -> None:
        self._notation = notation
        self.meanings: list[tuple[str, str]] = []
        """Each spot's markup, and what it means."""

    def letter(self, glyph: Glyph, bold: bool = False, role: Ink | None = None) -> str:
        names = (name for name, own in self._notation.glyphs.items() if own == glyph)
        known = _LINEAR_ALGEBRA if self._notation.course is Course.LINEAR_ALGEBRA else _MEANINGS
        options = (known[name][not bold] for name in names if name in known)
        letter = "R²" if glyph.letter == "R" and not bold else str(glyph)
        meaning = next(filter(None, options), _LETTERS.get(letter, "introduced in this lesson"))
        return self._gloss(str(glyph), meaning, super().letter(glyph, bold, role))

    def sign(self, sign: str) -> str:
        written = super().sign(sign)
        return self._gloss(sign, _LETTERS[sign], written) if sign in ("∇", "∑") else written

    def operator(self, word: str) -> str:
        written = super().operator(word)
        return self._gloss(word, _LETTERS[word], written) if word in _LETTERS else written

    def scripts(self, base: str, below: str = "", above: str = "") -> str:
        return super().scripts(
            base, below, self._gloss("T", _LETTERS["T"], above) if above == "T" else above
        )

    def spot(self, index: int, body: str) -> str:
        return body

    def _gloss(self, symbol: str, meaning: str, written: str) -> str:
        self.meanings.append((written, f"{symbol}: {self._notation.say(meaning)}"))
        return super().spot(len(self.meanings) - 1, written)
