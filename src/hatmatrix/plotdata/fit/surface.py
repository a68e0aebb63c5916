"""With two predictors: the fit as a plane or a surface among the points, in a box."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from hatmatrix.exact.matrix import Matrix
from hatmatrix.plotdata.axis import Axis
from hatmatrix.plotdata.camera import Camera
from hatmatrix.plotdata.fit import overlays as shared
from hatmatrix.plotdata.fit.curves import Path, Profile
from hatmatrix.plotdata.fit.groups import Group
from hatmatrix.plotdata.fit.overlays import Overlays
from hatmatrix.plotdata.fit.scatter import Scatter
from hatmatrix.plotdata.floats import Floats
from hatmatrix.plotdata.marks import (
    FEW,
    MANY,
    Caption,
    Colour,
    Curve,
    Dash,
    Label,
    Mark,
    Phrase,
    Region,
    halo,
    strokes,
)
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.wording import Wording
from hatmatrix.progress import paced

_NODES = 7
"""Along each side of the mesh."""

_HEIGHT = 0.8
"""The box runs from −1 to 1 along the predictors, and this far down and up."""

_FARTHEST = 1e6
_MOST_SURFACES = 12


class SurfaceBox:
    """The points and the surfaces, scaled to fit a box. None of it depends on the viewpoint."""

    def __init__(self, scatter: Scatter, overlays: Overlays, wording: Wording) -> None:
        self.scatter, self.overlays = scatter, overlays
        fit, groups = scatter.fit, scatter.grouping.groups[:_MOST_SURFACES]
        grids = [] if overlays.concealed else self._grids(scatter.profile, groups)
        fitted = [self._heights(grid, fit.beta) for grid in grids]
        self.axes = [*scatter.axes, _taking_in(scatter.y_axis, fitted)]
        self.surfaces = [
            (self._mesh(heights), Colour.FITTED, group.dash)
            for heights, group in zip(fitted, groups, strict=False)
        ]
        self.points = self._scaled(*scatter.across, scatter.y)
        self.left_out = self._scaled(*scatter.left_out)
        self.feet = self._scaled(*scatter.across, scatter.fitted)
        self.phrases: list[Phrase] = []
        if not overlays.concealed:
            name = wording.notation.say("{yhat}")
            self.phrases.append(Phrase(wording.equation(fit, fit.beta, name), Colour.FITTED))
            if scatter.held:
                self.phrases.append(shared.held_phrase(scatter, wording, "surface"))
        self.phrases += shared.key(scatter, not overlays.concealed, wording)
        if (beta := overlays.trial) and not overlays.concealed:
            self._add(grids, beta, Colour.TRIAL, Dash.SOLID)
            self.feet = self._scaled(*scatter.across, scatter.heights(fit.X @ beta))
            self.phrases += shared.trial_phrases(scatter, beta, wording)
        pinned = None if overlays.concealed else overlays.pinned
        if pinned and (profile := shared.pinned_profile(scatter, pinned)):
            own = {tuple(g.values.values()): g for g in map(profile.own, groups) if g}
            self._add(
                self._grids(profile, [*own.values()]), pinned.fit.beta, Colour.PINNED, Dash.DASHED
            )
            self.phrases.append(shared.pinned_phrase(pinned, wording))

    def _add(self, grids: list[Path], beta: Matrix, colour: Colour, dash: Dash) -> None:
        self.surfaces += [(self._mesh(self._heights(grid, beta)), colour, dash) for grid in grids]

    def _grids(self, profile: Profile, groups: list[Group]) -> list[Path]:
        return [self._grid(profile, group) for group in paced(groups)]

    def _grid(self, profile: Profile, group: Group) -> Path:
        """The rows of X at the nodes of the mesh. Its corners are enough, where it is straight."""
        row, (first, second) = profile.rows(group), self.scatter.axes

        def at(a: float, b: float) -> Matrix | None:
            return row([first.scale.value(a), second.scale.value(b)])

        count = 2 if profile.straight else _NODES
        across, away = (np.linspace(axis.low, axis.high, count) for axis in (first, second))
        a0, b0 = (float(values[0]) for values in self.scatter.across)
        whole_across = _unbroken(
            profile.along(lambda a: at(a, b0), first.low, first.high, False), across
        )
        whole_away = _unbroken(
            profile.along(lambda b: at(a0, b), second.low, second.high, False), away
        )
        nodes = product(
            zip(across.tolist(), whole_across, strict=True),
            zip(away.tolist(), whole_away, strict=True),
        )
        return Path([(a, at(a, b) if u and v else None) for (a, u), (b, v) in nodes])

    def _heights(self, grid: Path, beta: Matrix) -> Floats:
        heights = self.scatter.curve(grid, beta)
        count = math.isqrt(len(heights))
        if count == _NODES:
            return heights.reshape(count, count)
        weights = np.linspace([1, 0], [0, 1], _NODES)
        with np.errstate(all="ignore"):
            between: Floats = weights @ heights.reshape(2, 2) @ weights.T
        return between

    def _mesh(self, heights: Floats) -> Floats:
        first, second = (np.linspace(axis.low, axis.high, _NODES) for axis in self.scatter.axes)
        return self._scaled(*np.meshgrid(first, second, indexing="ij"), heights)

    def _scaled(self, *values: ArrayLike) -> Floats:
        with np.errstate(all="ignore"):
            shares = [
                (np.asarray(v) - a.low) / a.span for v, a in zip(values, self.axes, strict=True)
            ]
            places: Floats = (2 * np.stack(shares, axis=-1) - 1) * [1, 1, _HEIGHT]
        return np.where(np.abs(places) < _FARTHEST, places, np.nan)


def box_camera(box: SurfaceBox) -> Camera:
    """The view, of a few from the front, that shows both the surface and the gaps from it."""
    options = [
        Camera(math.radians(turn), math.radians(20)) for turn in (-35, 35, -60, 60, -125, 125)
    ]
    if not box.surfaces or not np.isfinite(mesh := box.surfaces[0][0]).all():
        return options[0]
    normal = np.cross(mesh[-1, -1] - mesh[0, 0], mesh[0, -1] - mesh[-1, 0])
    normal /= np.linalg.norm(normal)
    return min(options, key=lambda camera: round(abs(camera.directions[2] @ normal - 0.4), 1))


def surface_picture(box: SurfaceBox, camera: Camera) -> Picture:
    scatter, overlays = box.scatter, box.overlays
    marks, labels = _walls(box, camera)
    for mesh, colour, dash in box.surfaces:
        seen, opacity = camera.see(mesh), overlays.opacity("yhat")
        corners = np.stack([seen[:-1, :-1], seen[1:, :-1], seen[1:, 1:], seen[:-1, 1:]], axis=2)
        cells = corners[~np.isnan(corners).any(axis=(2, 3))]
        lines = np.concatenate([seen, seen.transpose(1, 0, 2)])
        marks += [
            Region(*strokes(cells), colour, 0.13 * opacity),
            Curve(*strokes(lines), colour, 1, opacity=0.3 * opacity),
            Curve(*strokes(lines[[0, _NODES - 1, _NODES, -1]]), colour, 1.5, dash, opacity),
        ]
    points, few = camera.see(box.points), scatter.fit.n <= FEW
    if box.surfaces and scatter.fit.n <= MANY:
        stems = strokes(np.stack([points, camera.see(box.feet)], axis=1))
        colour = Colour.TRIAL if overlays.trial else Colour.RESIDUAL
        marks.append(Curve(*stems, colour, 2 if few else 1, opacity=overlays.opacity("e")))
    position, left_out = scatter.fit.frame.position(overlays.selected), camera.see(box.left_out)
    if position is not None:
        marks.append(halo(*points[position]))
    elif overlays.selected in scatter.left_out_rows:
        marks.append(halo(*left_out[scatter.left_out_rows.index(overlays.selected)]))
    if len(left_out):
        marks.append(shared.left_out_points(scatter, *left_out.T))
    marks += shared.grouped_points(scatter, *points.T)
    # The frame holds the box at any turn about the upright, so that turning does not resize it.
    up = _HEIGHT * math.cos(camera.elevation) + math.sqrt(2) * abs(math.sin(camera.elevation))
    name = " and ".join(axis.name for axis in box.axes)
    x, y = Axis(name, -1.95, 1.75), Axis(name, -up - 0.25, up + 0.05)
    header = Caption(box.phrases, 1)
    return Picture(marks, x, y, labels, header, framed=False, to_scale=True, hint="Drag to turn.")


def _walls(box: SurfaceBox, camera: Camera) -> tuple[list[Mark], list[Label]]:
    """The three far sides of the box, ruled at the ticks, and numbers along three near edges."""
    half = np.array([1, 1, _HEIGHT])
    far = np.where(camera.directions[2] > 0, -half, half)
    left = min(([-far[0], far[1], 0], [far[0], -far[1], 0]), key=lambda at: camera.place(at)[0])
    edges = np.array([[0, -far[1], far[2]], [-far[0], 0, far[2]], left])
    rules, outlines, titles, numbers = [], [], [], []
    for k, (axis, edge, along) in enumerate(zip(box.axes, edges, np.diag(half), strict=True)):
        outwards = camera.see(edge * [1, 1, 0] + [0, 0, -0.3 if k < 2 else 0])
        towards = float(outwards[0]), float(outwards[1])
        outlines.append([edge - along, edge + along])
        is_seen = np.hypot(*camera.see(along)) > 0.2
        for value, text in axis.ticks(170, 7, upright=k == 2) if is_seen else ():
            share = 2 * (value - axis.low) / axis.span - 1
            rules += list(_rulings(far, k, share * half[k]))
            at = camera.place(edge + share * along)
            numbers.append(Label(text, at, Colour.MUTED, towards, bold=False, optional=True))
        if is_seen:
            beside = camera.see(edge) + 0.33 * outwards / np.hypot(*outwards)
            at = camera.place(edge + 1.08 * along) if k == 2 else (beside[0], beside[1])
            titles.append(Label(axis.title, at, towards=(0, 1) if k == 2 else towards, bold=False))
    rules += [line for k in range(3) for end in (-1, 1) for line in _rulings(far, k, end * half[k])]
    marks: list[Mark] = [
        Curve(*strokes(camera.see(rules)), Colour.RULE, 1),
        Curve(*strokes(camera.see(outlines)), Colour.MUTED, 1),
    ]
    return marks, titles + numbers


def _rulings(far: Floats, k: int, value: float) -> Iterator[list[Floats]]:
    """Where coordinate k has this value, on the two far walls that it runs along."""
    corner = far.copy()
    corner[k] = value
    for other in {0, 1, 2} - {k}:
        yield [corner, np.where(np.arange(3) == other, -corner, corner)]


def _unbroken(path: Path, nodes: Floats) -> list[bool]:
    """Which nodes stay: not the nearest to a pole or a jump, so that no cell bridges it."""
    dropped = {int(np.abs(nodes - x).argmin()) for x in path.breaks}
    return [k not in dropped for k in range(len(nodes))]


def _taking_in(axis: Axis, surfaces: list[Floats]) -> Axis:
    """The upright axis, with room for the surfaces as long as that does not flatten the data."""
    low, high = axis.content or (axis.low, axis.high)
    reach = (np.clip(heights.ravel(), low - axis.span, high + axis.span) for heights in surfaces)
    around = Axis.around(axis.name, np.array([low, high]), *reach)
    return replace(axis, low=around.low, high=around.high)
