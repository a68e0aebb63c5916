"""The hand calculation, carried on from whatever values are put in the place of the right ones."""

from collections.abc import Callable, Mapping

from hatmatrix.notation import Notation
from hatmatrix.regression import Fit, Matrix

BY_HAND = 40
"""The most rows that anyone works through by hand."""

Changes = Mapping[str, Matrix]
"""Values for X, y or any step."""

IMPOSSIBLE = (ZeroDivisionError, ValueError)
"""What a step raises when it meets a singular matrix, or shapes that do not fit."""

_LABELS = {
    "xtx": "{X}{T}{X}",
    "xty": "{X}{T}{y}",
    "xtx_inv": "({X}{T}{X})⁻¹",
    "beta": "{betahat}",
    "fitted": "{yhat}",
    "residuals": "{e}",
    "sse": "{SSE}",
    "hat": "{H}",
    "leverage": "{h}ᵢᵢ",
}


def label(key: str, notation: Notation) -> str:
    return notation.say(_LABELS[key])


def shape_of(key: str, fit: Fit) -> tuple[int, int]:
    n, p = fit.n, fit.p
    shapes = {"xtx": (p, p), "xtx_inv": (p, p), "xty": (p, 1), "beta": (p, 1), "hat": (n, n)}
    return (1, 1) if key == "sse" else shapes.get(key, (n, 1))


def has_shape(key: str, fit: Fit, shape: tuple[int, int]) -> bool:
    return shape == shape_of(key, fit) or (key == "leverage" and shape == (1, fit.n))


def right_answer(key: str, fit: Fit) -> Matrix:
    if key == "leverage":
        return Matrix.of([[value] for value in fit.leverages], fit.X.exact)
    if key == "sse":
        return Matrix.of([[fit.sse]], fit.exact)
    matrix: Matrix = getattr(fit, "inverse" if key == "xtx_inv" else key)
    return matrix


def diagonal(matrix: Matrix) -> Matrix:
    if matrix.shape[0] != matrix.shape[1]:
        raise ValueError("Only a square matrix has a diagonal.")
    values = matrix.values() if matrix.left else [matrix.core[i, i] for i in range(matrix.shape[0])]
    return Matrix.of([[value] for value in values], matrix.exact)


class Working:
    """`used` collects the changes that the steps asked for so far have drawn on."""

    def __init__(self, fit: Fit, data: Changes, changes: Changes) -> None:
        self.fit = fit
        self.used: set[str] = set()
        self._data = data
        self._changes = changes
        self._known = dict(data)

    @classmethod
    def of(cls, fit: Fit) -> "Working":
        # For a few rows, stored entries are quicker than the form that stores nothing of size n.
        X, y = (matrix.dense() if fit.n <= BY_HAND else matrix for matrix in (fit.X, fit.y))
        return cls(fit, {"X": X, "y": y}, {})

    def where(self, changes: Changes) -> "Working":
        return Working(self.fit, self._data, {**self._changes, **changes})

    def __getitem__(self, key: str) -> Matrix:
        if key in self._changes:
            self.used.add(key)
            return self._changes[key]
        if key not in self._known:
            self._known[key] = ROUTES[key][0](self)
        return self._known[key]


def _inverse(w: Working) -> Matrix:
    return w.fit.inverse if w["xtx"].core == w.fit.xtx.core else w["xtx"].inverse()


ROUTES: dict[str, tuple[Callable[[Working], Matrix], ...]] = {
    "xtx": (lambda w: w["X"].T @ w["X"],),
    "xty": (lambda w: w["X"].T @ w["y"],),
    "xtx_inv": (_inverse,),
    "beta": (lambda w: w["xtx_inv"] @ w["xty"], lambda w: _inverse(w) @ w["xty"]),
    "hat": (lambda w: w["X"] @ w["xtx_inv"] @ w["X"].T,),
    "leverage": (
        lambda w: diagonal(w["hat"]),
        lambda w: diagonal(w["X"] @ w["xtx_inv"] @ w["X"].T),
    ),
    "fitted": (lambda w: w["X"] @ w["beta"], lambda w: w["hat"] @ w["y"]),
    "residuals": (
        lambda w: w["y"] - w["fitted"],
        lambda w: w["y"] - w["X"] @ w["beta"],
        lambda w: w["y"] - w["hat"] @ w["y"],
    ),
    "sse": (
        lambda w: w["residuals"].T @ w["residuals"],
        lambda w: w["y"].T @ w["y"] - w["beta"].T @ w["xty"],
    ),
}
"""The ways to reach each step, the usual one first. A step needs only those listed before it."""
