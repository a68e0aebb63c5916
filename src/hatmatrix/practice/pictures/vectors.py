"""The columns and the response as arrows, with the vectors that the student has found."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from hatmatrix.document.tasks import AnswerForm
from hatmatrix.notation import listed, subscript, superscript
from hatmatrix.plotdata.camera import Camera
from hatmatrix.plotdata.floats import Floats, floats
from hatmatrix.plotdata.marks import Colour, Phrase
from hatmatrix.plotdata.projection.coordinates import ORIGIN, Point
from hatmatrix.plotdata.projection.scene import RightAngle, Scene, Subspace, Vector
from hatmatrix.plotdata.projection.viewpoint import best_camera
from hatmatrix.plotdata.wording import lettered
from hatmatrix.practice.exercise import Exercise
from hatmatrix.practice.pictures.own_values import FIT_STEPS, OwnValue, by_step, entries

_MOST_COLUMNS = 4
_MOST_ROWS = 400
_SLACK = 0.01
"""As a share of a length: what rounding may leave over, and no eye would see."""

_FARTHEST = 8
"""Times the data's size. A longer vector would shrink all the others out of sight."""


@dataclass(frozen=True, eq=False)
class _Arrow:
    name: str
    tip: Floats
    colour: Colour
    quantity: str = ""
    tail: Floats | None = None


def vectors_scene(
    exercise: Exercise, values: list[OwnValue], shows_fit: bool = False
) -> Scene | None:
    """With `shows_fit`, the right projection is drawn whether or not it has been found."""
    if not 2 <= exercise.fit.n <= _MOST_ROWS:
        return None
    with np.errstate(all="ignore"):
        return _Sketch(exercise, values, shows_fit).scene()


def camera_for(scene: Scene) -> Camera:
    """Without a plane or axes to go by, a solid figure is seen as if it had axes."""
    is_solid = any(abs(vector.tip[1]) > _SLACK * scene.size for vector in scene.vectors)
    return best_camera(
        replace(scene, axes=3) if is_solid and not (scene.axes or scene.plane) else scene
    )


class _Sketch:
    def __init__(self, exercise: Exercise, values: list[OwnValue], shows_fit: bool) -> None:
        self._exercise, self._values = exercise, values
        self._fit = fit = exercise.fit
        self._say = exercise.notation.say
        self._columns = [floats(fit.X.column(j)) for j in range(fit.p)]
        self._y = floats(fit.y) if exercise.snapshot.fit else None
        self._phrases: list[Phrase] = []
        self._foot: Floats | None = None
        """The projection, once it may be shown."""

        self._own = [*self._projection(shows_fit), *self._other_vectors()]

    def scene(self) -> Scene | None:
        fit, y = self._fit, self._y
        given = [
            _Arrow(lettered(column.label, self._exercise.notation), vector, Colour.X, "X")
            for column, vector in zip(
                fit.design.columns[:_MOST_COLUMNS], self._columns, strict=False
            )
        ]
        given += [_Arrow(self._say("{y}"), y, Colour.INK, "y")] if y is not None else []
        size = max(np.linalg.norm(arrow.tip) for arrow in given)
        if not 1e-3 < size < 1e6:
            return None
        self._frame = self._chosen_frame()
        scene = Scene(axes=fit.n if fit.n <= 3 else 0, phrases=self._phrases)
        absent = []
        for arrow in _merged([*given, *self._own]):
            tip = self._place(arrow.tip)
            tail = ORIGIN if arrow.tail is None else self._place(arrow.tail)
            if tip and tail and np.linalg.norm([tip, tail]) < _FARTHEST * size:
                scene.vectors.append(_vector(arrow, tip, tail))
            elif arrow.colour is not Colour.X:
                absent.append(arrow.name)
        scene.subspaces += self._column_space(scene)
        scene.right_angles += self._right_angles()
        if absent:
            scene.phrases.append(Phrase(f"Outside this picture: {listed(absent, 3)}."))
        if not scene.axes:
            scene.phrases.append(Phrase(f"Part of ℝ{superscript(fit.n)}, to scale."))
        return scene

    def _projection(self, shows_fit: bool) -> Iterator[_Arrow]:
        """From the latest of β̂, ŷ and e that has gone wrong, or else from those that are right."""
        fit, y, say, own = self._fit, self._y, self._say, by_step(self._values)
        if y is None:
            return
        beta, fitted, error = (own.get(step) for step in FIT_STEPS)
        is_plain = fit.is_ordinary
        if shows_fit or any(found and found.is_right for found in (beta, fitted, error)):
            self._foot = foot = floats(fit.fitted)
            name = (
                "{yhat}"
                if shows_fit or not beta or (fitted and fitted.is_right)
                else "{X}{betahat}"
            )
            yield _Arrow(say(name), foot, Colour.FITTED, "yhat")
            if shows_fit or (error and error.is_right):
                yield _Arrow(say("{e}"), y, Colour.RESIDUAL, "e", foot)
        if beta and not beta.is_right:
            wrong, name = floats(fit.X @ beta.value), say("your {X}{betahat}")
        elif fitted and not fitted.is_right:
            wrong, name = entries(fitted.value), say("your {yhat}")
        else:
            if error and not error.is_right:
                tail = y * 0 if self._foot is None else self._foot
                yield _Arrow(say("your {e}"), tail + entries(error.value), Colour.TRIAL, "e", tail)
                self._remark(say("{e} should lead from {yhat} to {y}."))
            return
        yield _Arrow(name, wrong, Colour.TRIAL, "yhat")
        yield _Arrow("", y, Colour.TRIAL, "e", wrong)
        if is_plain and not all(_is_perpendicular(y - wrong, a) for a in self._columns):
            self._remark(say("Your error, dashed, is not perpendicular to col({X})."))

    def _other_vectors(self) -> Iterator[_Arrow]:
        """Vectors of the data's own space, singly or as the columns of a tall matrix."""
        earlier: list[_Arrow] = []
        for own in self._values:
            (rows, count), task = own.value.shape, own.task
            is_tall = count < min(rows, _MOST_COLUMNS) or task.form is AnswerForm.BASIS
            if own.step or rows != self._fit.n or not is_tall:
                continue
            for j in range(min(count, _MOST_COLUMNS)):
                name = task.label if count == 1 else _column_name(task.label, j)
                name = "" if task.form is AnswerForm.BASIS else name
                vector = entries(own.value.column(j))
                if own.is_right:
                    earlier.append(_Arrow(name, vector, Colour.FITTED))
                    yield earlier[-1]
                    continue
                yield _Arrow(f"your {name}" if name else "yours", vector, Colour.TRIAL)
                if task.form is not AnswerForm.BASIS:
                    self._note_slant(own, j, name, [*earlier, self._first_column()])

    def _first_column(self) -> _Arrow:
        name = lettered(self._fit.design.columns[0].label, self._exercise.notation)
        return _Arrow(name, self._columns[0], Colour.X)

    def _note_slant(self, own: OwnValue, column: int, name: str, others: list[_Arrow]) -> None:
        """Say so if the right vector is perpendicular to one that is drawn, and this is not."""
        right = self._exercise.method(own.task).right
        assert right
        wanted, given = entries(right.column(column)), entries(own.value.column(column))
        for other in others:
            if _is_perpendicular(wanted, other.tip) and not _is_perpendicular(given, other.tip):
                self._remark(f"Your {name or 'vector'} is not perpendicular to {other.name}.")
                return

    def _remark(self, text: str) -> None:
        self._phrases.append(Phrase(text, Colour.TRIAL))

    def _chosen_frame(self) -> Floats:
        """Orthonormal rows. Past ℝ³ the first two are in col(X), and the third is towards y."""
        fit, y = self._fit, self._y
        if fit.n <= 3:
            return np.eye(fit.n)
        own = [arrow.tip for arrow in self._own]
        if y is None or (not any(arrow.quantity for arrow in self._own) and own):
            return _orthonormal([*self._columns, *own], 3)
        span = _orthonormal(self._columns, fit.n)
        inside = [v for v in own if _lies_in(span, v)]
        leading = [span.T @ (span @ y), *inside] if len(span) > 2 else []
        return _orthonormal([*_orthonormal([*leading, *self._columns], 2), y, *own], 3)

    def _place(self, vector: Floats) -> Point | None:
        if not _lies_in(self._frame, vector):
            return None
        a, b, c, *_ = (*map(float, self._frame @ vector), *ORIGIN)
        return a, b, c

    def _column_space(self, scene: Scene) -> list[Subspace]:
        """It is not drawn while it would tell the rank of dependent columns, or a basis's size."""
        right = {own.task.name for own in self._values if own.is_right}
        bases = {task.name for task in self._exercise.tasks if task.form is AnswerForm.BASIS}
        if self._foot is None and not (bases & right if bases else self._fit.full_rank):
            return []
        span = _orthonormal(self._columns, self._fit.n)
        inside = span if scene.axes else [row for row in self._frame if _lies_in(span, row)]
        if not 0 < len(inside) < (scene.axes or 3):
            return []
        name = self._say("col({X})" if len(inside) == len(span) else "slice of col({X})")
        return [Subspace(name, np.array([self._place(row) for row in inside]), Colour.X)]

    def _right_angles(self) -> Iterator[RightAngle]:
        corners = []
        if self._fit.is_ordinary:
            corners += [
                (a.tail, a.tip, a.tip * 0) for a in self._own if a.colour is Colour.RESIDUAL
            ]
        right = [a.tip for a in self._own if a.colour is Colour.FITTED and not a.quantity]
        pairs = combinations([self._columns[0], *right], 2)
        corners += [(u * 0, u, v) for u, v in pairs if _is_perpendicular(u, v)]
        for corner in corners:
            at, first, second = (None if v is None else self._place(v) for v in corner)
            if at and first and second:
                yield RightAngle(at, first, second)


def _vector(arrow: _Arrow, tip: Point, tail: Point) -> Vector:
    towards = {"y": (0.4, 1), "yhat": (1, -1), "e": (1, 0)}.get(arrow.quantity)
    is_error = arrow.tail is not None
    return Vector(arrow.name, tip, arrow.colour, arrow.quantity, tail, towards, is_error)


def _merged(arrows: list[_Arrow]) -> list[_Arrow]:
    """Arrows that coincide become one, as in v₁ = a₁."""
    merged: list[_Arrow] = []
    for arrow in arrows:
        for k, other in enumerate(merged):
            if arrow.tail is other.tail is None and np.allclose(arrow.tip, other.tip, _SLACK, 1e-9):
                names = dict.fromkeys(filter(None, [*other.name.split(" = "), arrow.name]))
                colour = other.colour if arrow.colour is Colour.X else arrow.colour
                merged[k] = replace(other, name=" = ".join(list(names)[:2]), colour=colour)
                break
        else:
            merged.append(arrow)
    return merged


def _column_name(label: str, column: int) -> str:
    return f"{label.lower()}{subscript(column + 1)}" if len(label) == 1 else ""


def _orthonormal(vectors: list[Floats], most: int) -> Floats:
    rows = np.empty((0, len(vectors[0])))
    for vector in vectors:
        if len(rows) < most and np.isfinite(vector).all() and not _lies_in(rows, vector, 1e-7):
            rest = vector - rows.T @ (rows @ vector)
            rows = np.vstack([rows, rest / np.linalg.norm(rest)])
    return rows


def _lies_in(rows: Floats, vector: Floats, slack: float = _SLACK) -> bool:
    return bool(np.linalg.norm(vector - rows.T @ (rows @ vector)) <= slack * np.linalg.norm(vector))


def _is_perpendicular(first: Floats, second: Floats) -> bool:
    return bool(abs(first @ second) <= _SLACK * np.linalg.norm(first) * np.linalg.norm(second))
