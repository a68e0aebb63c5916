"""Pictures of weighted and ridge fits, against numpy."""

import math

import numpy as np
import pytest
from fitting import document_of
from plotting import marks

from hatmatrix.document.weighting import set_ridge, set_weights
from hatmatrix.notation import Notation, NumberStyle
from hatmatrix.plotdata.bowl import Bowl, bowl_axes, bowl_picture
from hatmatrix.plotdata.hat_matrix import HeatMap, heat_picture
from hatmatrix.plotdata.marks import Colour, Curve, Dash, Points, Shades
from hatmatrix.plotdata.projection.named import scene_with
from hatmatrix.plotdata.projection.staging import Setting, Staging
from hatmatrix.plotdata.report_pictures import report_pictures
from hatmatrix.plotdata.vectors import NamedVector
from hatmatrix.plotdata.wording import Wording
from hatmatrix.regression import derive

WORDING = Wording(Notation(), NumberStyle())
A, B, Y, W = np.array([[1, 2, 3, 6], [2, 0, 5, 1], [2, 5, 3, 8], [100, 400, 200, 50]])
X = np.column_stack([A, B])
DOCUMENT = document_of("y ~ 0 + a + b", a=A, b=B, w=W, y=Y)
WEIGHTED, RIDGE = derive(set_weights(DOCUMENT, "w")), derive(set_ridge(DOCUMENT, "20"))
H = X @ np.linalg.solve(X.T * W @ X, X.T * W)
SHRUNK = np.linalg.solve(X.T @ X + 20 * np.eye(2), X.T @ Y)


def lengths(scene):
    return {vector.name: math.dist(vector.tip, vector.tail) for vector in scene.vectors}


def test_with_weights_lengths_are_weighted_and_points_sized():
    staging = Staging(WEIGHTED.fit, Setting(), WORDING)
    found = lengths(scene_with(staging, (NamedVector("u", tuple(map(float, A + Y))),)))
    for name, vector in (("e", Y - H @ Y), ("ŷ = Hy", H @ Y), ("u", A + Y)):
        assert found[name] ** 2 == pytest.approx((W @ vector**2) / (W @ Y**2))
    (points,) = marks(report_pictures(WEIGHTED)["fit"], Points)
    assert points.radius**2 / W == pytest.approx(points.radius[0] ** 2 / W[0])


def test_with_weights_the_heat_map_is_not_symmetric():
    heat = HeatMap.of(WEIGHTED.fit.space)
    (shades,) = marks(heat_picture(heat, heat.axes, False, None, Notation()), Shades)
    expected = np.clip(H / H.diagonal().max(), -1, 1)
    assert shades.strengths * np.abs(shades.strengths) == pytest.approx(expected)


def test_with_ridge_the_right_angle_is_at_the_least_squares_fit():
    scene = Staging(RIDGE.fit, Setting(), WORDING).scene
    found, unit = lengths(scene), np.linalg.norm(Y)
    assert found["e"] * unit == pytest.approx(np.linalg.norm(Y - X @ SHRUNK))
    assert found["λ = 0"] * unit == pytest.approx(np.linalg.norm(X @ np.linalg.pinv(X) @ Y))
    assert [math.hypot(*angle.corner) for angle in scene.right_angles] == [found["λ = 0"]]


def test_the_penalty_touches_a_contour_at_the_ridge_coefficients():
    bowl = Bowl(RIDGE.fit, (0, 1))
    picture = bowl_picture(bowl, bowl_axes(bowl, None, Notation()), None, WORDING)
    (point,) = marks(picture, Points, Colour.FITTED)
    (circle,) = (curve for curve in marks(picture, Curve) if curve.dash is Dash.DASHED)
    contour = marks(picture, Curve, Colour.RESIDUAL)[-1]
    assert [*point.x, *point.y] == pytest.approx(SHRUNK)
    assert np.hypot(circle.x, circle.y) == pytest.approx(np.linalg.norm(SHRUNK))
    sums = ((Y[:, None] - X @ [contour.x, contour.y]) ** 2).sum(axis=0)
    assert sums == pytest.approx(((Y - X @ SHRUNK) ** 2).sum())


def test_the_penalty_is_a_whole_round_circle():
    bowl = Bowl(RIDGE.fit, (0, 1))
    picture = bowl_picture(bowl, bowl_axes(bowl, None, Notation()), None, WORDING)
    radius = np.linalg.norm(SHRUNK)
    assert picture.to_scale
    assert all(axis.low < -radius and radius < axis.high for axis in (picture.x, picture.y))
