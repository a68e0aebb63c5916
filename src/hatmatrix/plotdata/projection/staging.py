"""From a fit to its scene: y, its projection, the columns, and whatever is compared with them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

import numpy as np
from flint import fmpq

from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.roots import root
from hatmatrix.notation import Course, Notation, superscript
from hatmatrix.plotdata.floats import Floats, power_of_ten
from hatmatrix.plotdata.marks import Colour, Phrase
from hatmatrix.plotdata.projection.captions import fit_phrases, ridge_phrases, whereabouts
from hatmatrix.plotdata.projection.coordinates import (
    ORIGIN,
    Coordinates,
    Entries,
    Point,
    Slice,
    orthogonal,
    unit,
)
from hatmatrix.plotdata.projection.multiples import column_name, tidy_multiple
from hatmatrix.plotdata.projection.scene import Handle, RightAngle, Scene, Subspace, Vector
from hatmatrix.plotdata.wording import Wording
from hatmatrix.regression.coding import Column
from hatmatrix.regression.comparison import Nesting
from hatmatrix.regression.fit import Fit
from hatmatrix.syntax.column_types import ColumnType

FARTHEST = 40
"""Times the picture's size. A longer vector would shrink all the others out of sight."""

_MOST_ARROWS = 5


class Reveal(Enum):
    """How much of the problem is drawn."""

    COLUMNS = auto()
    RESPONSE = auto()
    PROJECTION = auto()


@dataclass(frozen=True)
class Setting:
    """How the projection is being looked at."""

    centred: bool = False
    reveal: Reveal = Reveal.PROJECTION
    trial: Matrix | None = None
    nesting: Nesting | None = None
    """With the pinned fit, if one lies inside the other."""

    movable: bool = True
    """Whether vectors of ℝ² and ℝ³ have handles."""


def can_centre(fit: Fit, nesting: Nesting | None) -> bool:
    """Subtracting means keeps the angles only if every space in the picture holds the ones."""
    return nesting.smaller.centred if nesting else fit.centred


def needs_centring(fit: Fit, notation: Notation, is_centred: bool = False) -> bool:
    """Whether y lies too nearly along the ones to see. Two thresholds keep it from flickering."""
    if fit.n <= 3 or notation.course is Course.LINEAR_ALGEBRA or not (fit.centred and fit.sst):
        return False
    return root(fit.sst / fit.y.inner(fit.y)) < (0.25 if is_centred else 0.12)


class Staging:
    """Builds `scene`. With two fits, the larger one's column space sets the stage."""

    def __init__(self, fit: Fit, setting: Setting, wording: Wording) -> None:
        self._notation, self._say, self.rows = wording.notation, wording.notation.say, fit.n
        self._is_movable = setting.movable
        solved = setting.reveal is Reveal.PROJECTION
        trial = setting.trial if solved else None
        nesting = self._nesting = setting.nesting if solved and not trial else None
        given, self._is_penalised = fit, bool(fit.ridge)
        # Ridge is drawn as a second point of the space onto which least squares projects.
        ridge, fit = given if given.ridge and solved and not trial else None, given.unpenalised
        self._fit, self._larger = fit, nesting.larger if nesting else fit
        larger, self._centred = self._larger, setting.centred and can_centre(fit, nesting)
        self._bar = self._say(" − {ybar}") if self._centred else ""
        self._y, self._fitted = self._shifted(larger.y), self._shifted(larger.fitted)
        other = fit.X @ trial if trial else nesting.smaller_fitted if nesting else None
        other = ridge.fitted if ridge else other
        self._other = self._shifted(other) if other else None
        self._inner = list(islice(self._inner_columns(), _MOST_ARROWS))
        self.scene = Scene(is_centred=self._centred)
        self._via: Column | None = None
        self._in_slice: dict[Column, Matrix] = {}
        self._square = self._y.inner(self._y)
        self.coordinates = self._chosen_coordinates()
        self._top = self.coordinates.place(self._y)
        columns = self._add_columns()
        self._add_space(larger, self._basis(larger))
        if setting.reveal is not Reveal.COLUMNS:
            self._add_response(solved and not self._is_penalised)
        if ridge:
            self._add_ridge()
            self.scene.phrases[:0] = ridge_phrases(ridge, wording)
        elif solved:
            self._add_feet(trial is not None)
            self.scene.phrases[:0] = fit_phrases(given, self._centred, trial, wording)
        self.scene.vectors += columns
        has_response = setting.reveal is not Reveal.COLUMNS
        self.scene.phrases += whereabouts(
            self.scene, fit, self._via, has_response, wording.notation
        )

    def _shifted(self, vector: Matrix) -> Matrix:
        ones = self._larger.ones
        return vector - ones * (ones.inner(vector) / ones.inner(ones)) if self._centred else vector

    def _columns(self) -> Iterator[tuple[Column, Matrix]]:
        """The larger fit's, less any that centring reduces to nothing."""
        for j, column in enumerate(self._larger.design.columns):
            vector = self._shifted(self._larger.X.column(j))
            if not (self._centred and vector.is_zero()):
                yield column, vector

    def _inner_columns(self) -> Iterator[tuple[Column, Matrix]]:
        """The smaller fit's, as vectors that can be combined with the larger one's."""
        if not self._nesting:
            return
        smaller, larger = self._nesting.smaller, self._larger
        cross = larger.frame.cross(smaller.frame)
        assert cross is not None
        overlap = Matrix(larger.X.stored).T @ Matrix(cross)
        for j, column in enumerate(smaller.design.columns):
            weights = larger.inverse @ (overlap @ Matrix(smaller.X.column(j).weighted.stored))
            if not (vector := self._shifted(larger.X @ weights)).is_zero():
                yield column, vector

    def _chosen_coordinates(self) -> Coordinates:
        larger, scene, square = self._larger, self.scene, self._square
        if larger.n in (2, 3) and not (self._centred or larger.is_weighted):
            entries = Entries(square or larger.xtx.trace())
            scene.axes, scene.scale = larger.n, entries.scale
            return entries
        scene.is_sliced = larger.rank - self._centred > 2
        return Slice(self._spanning(), larger, square)

    def _spanning(self) -> Iterator[Matrix]:
        """Vectors for the plane, until it has enough. It notes which columns then lie in it."""
        larger, columns = self._larger, (pair for pair in self._columns() if not pair[1].is_zero())
        others = [self._other] if self._other and not self._other.is_zero() else []
        others += [vector for _, vector in self._inner]
        if self.scene.is_sliced and others:
            yield from (self._fitted, others[0])
        elif self.scene.is_sliced:
            is_statistics = self._notation.course is Course.STATISTICS
            has_ones = is_statistics and larger.centred and not self._centred
            self._via, vector = (Column(), larger.ones) if has_ones else next(columns)
            self._in_slice[self._via] = vector
            yield from (vector, self._fitted)
        for column, vector in columns:
            self._in_slice[column] = vector
            yield vector

    def _basis(self, fit: Fit) -> Floats:
        """Of the part of a fit's column space that is drawn."""
        if fit is self._larger and isinstance(self.coordinates, Slice):
            return np.eye(3)[: self.coordinates.dimension]
        if fit is self._larger:
            vectors = [fit.X.column(j) for j in fit.kept]
        elif self.scene.axes:
            vectors = [vector for _, vector in self._inner]
        else:
            assert self._other
            inner = [self._other, *(vector for _, vector in self._inner)]
            vectors = [vector for vector in inner if not vector.is_zero()][:1]
        rows = [unit(self.coordinates.place(self._tamed(v))) for v, _ in orthogonal(vectors, 3)]
        return np.array(rows).reshape(-1, 3)

    def _tamed(self, vector: Matrix) -> Matrix:
        """A multiple of the vector that is about as long as y."""
        ratio = vector.inner(vector) / (self._square or self._larger.xtx.trace())
        return vector * fmpq(10) ** -(power_of_ten(ratio) // 2)

    def _add_space(self, fit: Fit, basis: Floats) -> None:
        is_part = len(basis) < fit.rank - self._centred
        kind = "slice of " if is_part else "centred " if self._centred else ""
        whose, colour = ("", Colour.X) if fit is self._fit else ("pinned ", Colour.PINNED)
        name = self._say("{kind}{whose}col({X})", kind=kind, whose=whose)
        if self.scene.axes and len(basis) == self.scene.axes:
            text = f"{name} is all of ℝ{superscript(self.scene.axes)}."
            self.scene.phrases.append(Phrase(text, colour))
        elif len(basis):
            self.scene.subspaces.append(Subspace(name, basis, colour))

    def _add_columns(self) -> list[Vector]:
        """The present fit's, and then any others that a larger, pinned one has."""
        scene = self.scene
        columns = dict(
            islice(self._in_slice.items() if scene.is_sliced else self._columns(), _MOST_ARROWS)
        )
        arrows = [(column, vector, Colour.X) for column, vector in columns.items()]
        if self._larger is not self._fit:
            is_whole = not scene.is_sliced or self._fit.rank - self._centred == 1
            own = dict(self._inner if is_whole else [])
            arrows = [(column, vector, Colour.X) for column, vector in own.items()]
            arrows += [(c, vector, Colour.PINNED) for c, vector in columns.items() if c not in own]
        return [
            self._column_arrow(*arrow) for arrow in arrows if scene.axes or not arrow[1].is_zero()
        ]

    def _column_arrow(self, column: Column, vector: Matrix, colour: Colour) -> Vector:
        """A column far longer or shorter than y is drawn as a tidy multiple of itself."""
        square = self._square
        if not (square or self.scene.axes):
            square = max(v.inner(v) for _, v in islice(self._columns(), _MOST_ARROWS))
        ratio = vector.inner(vector) / square if square else fmpq(0)
        multiple = tidy_multiple(ratio, has_axes=bool(self.scene.axes))
        name = column_name(column, multiple, self._centred, self._fit.n, self._notation)
        handle = self._handle(column, vector) if multiple == 1 and colour is Colour.X else None
        return Vector(name, self.coordinates.place(vector * multiple), colour, "X", handle=handle)

    def _handle(self, column: Column, vector: Matrix) -> Handle | None:
        if not (self.scene.axes and column.typed and self._is_movable):
            return None
        if self._fit.design.cell_format(column.typed).type is not ColumnType.NUMBER:
            return None
        return Handle(column.typed, tuple(self._fit.frame.table_rows()), tuple(vector.values()))

    def _add_response(self, solved: bool) -> None:
        name = self._say("{y}") + self._bar
        if solved and not self._fit.sse:
            name += self._say(" = {yhat}") + self._bar
        tip, handle = self._top, self._handle(self._fit.design.response, self._y)
        self.scene.vectors.append(
            Vector(name, tip, Colour.INK, "y", towards=(0.4, 1), handle=handle)
        )

    def _add_feet(self, is_trial: bool) -> None:
        self._add_foot(self._larger, self._fitted, self.scene.subspaces[:1])
        if self._nesting and self._other:
            before = len(self.scene.subspaces)
            self._add_space(self._nesting.smaller, self._basis(self._nesting.smaller))
            self._add_foot(self._nesting.smaller, self._other, self.scene.subspaces[before:])
        elif is_trial and self._other:
            name, tip = self._say("{X}{beta}") + self._bar, self.coordinates.place(self._other)
            if math.hypot(*tip) < FARTHEST * self.scene.size:
                self._add_pair(name, "", tip, Colour.TRIAL, Colour.TRIAL)
            else:
                self.scene.phrases.append(
                    Phrase(f"{name} is far outside the picture.", Colour.TRIAL)
                )

    def _add_ridge(self) -> None:
        assert self._other
        name = self._say("{yhat}") + self._bar
        self._add_pair(
            name,
            self._say("{e}"),
            self.coordinates.place(self._other),
            Colour.FITTED,
            Colour.RESIDUAL,
        )
        self._add_foot(self._fit, self._fitted, self.scene.subspaces)

    def _add_foot(self, fit: Fit, fitted: Matrix, spaces: list[Subspace]) -> None:
        foot = self.coordinates.place(fitted)
        name = self._say("{yhat}") + self._bar
        if self._is_penalised:
            self._add_pair("λ = 0", "", foot, Colour.MUTED, Colour.MUTED)
            self._add_right_angle(fit, foot, spaces)
            return
        if not any(foot):
            name += " = 0"
        elif not (self._other or self._centred) and fit.sse:
            name += self._say(" = {H}{y}")
        if fit is not self._fit:
            self._add_pair(f"pinned {name}", "", foot, Colour.PINNED, Colour.PINNED)
        elif fit.sse:
            self._add_pair(name, self._say("{e}"), foot, Colour.FITTED, Colour.RESIDUAL)
        self._add_right_angle(fit, foot, spaces)

    def _add_right_angle(self, fit: Fit, foot: Point, spaces: list[Subspace]) -> None:
        if fit.sse and spaces:
            a, b, c = spaces[0].basis[0] * self.scene.size
            self.scene.right_angles.append(
                RightAngle(foot, self._top, ORIGIN if any(foot) else (a, b, c))
            )

    def _add_pair(self, name: str, error: str, foot: Point, colour: Colour, rest: Colour) -> None:
        """A point of the column space, and the error that leads from it to y."""
        self.scene.vectors += [
            Vector(name, foot, colour, "yhat", towards=(1, -1)),
            Vector(error, self._top, rest, "e", foot, (1, 0), is_error=True),
        ]
