"""The scene of the projection has the lengths and angles of the vectors themselves."""

import math
import re

import numpy as np
import pytest
from fitting import document_of, explicit, fit_of, free_matrices
from hypothesis import given, settings

from hatmatrix.document import edits
from hatmatrix.notation import PRESETS, Notation, NumberStyle
from hatmatrix.plotdata.marks import Colour
from hatmatrix.plotdata.projection.named import scene_with
from hatmatrix.plotdata.projection.picture import SceneLook, projection_picture
from hatmatrix.plotdata.projection.staging import Reveal, Setting, Staging
from hatmatrix.plotdata.projection.viewpoint import best_camera
from hatmatrix.plotdata.vectors import NamedVector
from hatmatrix.plotdata.wording import Wording
from hatmatrix.regression import Matrix, derive
from hatmatrix.regression.comparison import nesting

WORDING = Wording(Notation(), NumberStyle())
ALGEBRA = Wording(PRESETS["linear-algebra"], NumberStyle())


def scene_of(fit, wording=WORDING, **setting):
    return Staging(fit, Setting(**setting), wording).scene


def drawn(scene):
    camera = best_camera(scene)
    return projection_picture(scene, SceneLook(camera, camera))


def arrow(scene, colour):
    (found,) = (vector for vector in scene.vectors if vector.colour is colour)
    return np.subtract(found.tip, found.tail)


def lies_in(point, space):
    return np.allclose(space.basis.T @ (space.basis @ point), point, atol=1e-9)


@settings(max_examples=40)
@given(free_matrices(columns=(1, 5)))
def test_the_projection_is_to_scale(columns):
    fit = fit_of("y ~ 0 + .", **columns)
    scene = scene_of(fit)
    y, X = (np.array(explicit(m), float) for m in (fit.y, fit.X))
    unit = 1 if scene.axes else np.linalg.norm(y) or 1
    response = arrow(scene, Colour.INK)
    assert math.hypot(*response) * unit == pytest.approx(np.linalg.norm(y))
    assert scene.is_sliced == (fit.rank > 2 and fit.n > 3)
    if fit.sse:
        fitted, error = arrow(scene, Colour.FITTED), arrow(scene, Colour.RESIDUAL)
        assert math.hypot(*fitted) * unit == pytest.approx(
            np.linalg.norm(X @ np.linalg.pinv(X) @ y)
        )
        assert fitted + error == pytest.approx(response)
        assert all(space.basis @ error == pytest.approx(0) for space in scene.subspaces)
    for vector in (v for v in scene.vectors if v.colour is Colour.X and y.any()):
        multiple, _, name = vector.name.rpartition("·")
        column = X[:, int(name[1:]) - 1] if name[0] == "x" else np.ones(fit.n)
        column = column * float(multiple or 1) / unit
        assert math.hypot(*vector.tip) == pytest.approx(np.linalg.norm(column))
        assert vector.tip @ response == pytest.approx((column @ y).item() / unit, abs=1e-12)
        assert all(lies_in(vector.tip, space) for space in scene.subspaces)
    assert np.isfinite([drawn(scene).x.span, drawn(scene).y.span]).all()


def test_the_centred_angle_gives_r_squared():
    scene = scene_of(fit_of(x="1 2 3 6", y="1002 1005 1003 1008"), centred=True)
    assert math.hypot(*arrow(scene, Colour.FITTED)) ** 2 == pytest.approx(75 / 98)


@pytest.mark.parametrize("centred", [False, True])
@pytest.mark.parametrize("y", ["6 0 1", "3 1 4 1 9 2", "1 -1 2 -2 3 -3"])
@pytest.mark.parametrize(
    "pair",
    [("1", "a"), ("0 + a", "a"), ("1", "a + b"), ("a", "a + b"), ("0 + I(a + b)", "a + b")],
)
def test_with_a_pinned_fit_each_error_is_square_to_its_own_named_space(pair, y, centred):
    n = len(y.split())
    document = document_of(a=[0, 1, 2, 4, 5, 9][:n], b=[2, 1, 5, 0, 5, 3][:n], y=y)
    fits = [derive(edits.set_formula(document, f"y ~ {terms}")).fit for terms in pair]
    for fit, pinned in (fits, fits[::-1]):
        scene = scene_of(fit, centred=centred, nesting=nesting(fit, pinned))
        response = arrow(scene, Colour.INK)
        values = np.array(y.split(), float)
        unit = np.linalg.norm(values - scene.is_centred * values.mean()) / math.hypot(*response)
        for space in scene.subspaces:
            whose = pinned if "pinned" in space.name else fit
            foot = space.basis.T @ (space.basis @ response)
            assert space.colour is (Colour.X if whose is fit else Colour.PINNED)
            assert math.dist(foot, response) * unit == pytest.approx(math.sqrt(whose.sse))
            assert ("slice" in space.name) == (len(space.basis) < whose.rank - scene.is_centred)
            assert all(
                lies_in(v.tip, space)
                for v in scene.vectors
                if v.colour is space.colour and not v.is_error
            )
        if fit.sse:
            assert math.hypot(*arrow(scene, Colour.RESIDUAL)) * unit == pytest.approx(
                math.sqrt(fit.sse)
            )
        for corner, first, second in scene.right_angles:
            assert np.subtract(first, corner) @ np.subtract(second, corner) == pytest.approx(0)


def test_a_multiple_of_the_ones_does_not_read_as_a_size():
    names = [vector.name for vector in scene_of(fit_of(x="1 2 3 6", y="12 25 13 38")).vectors]
    assert "10·(1, …, 1)" in names


def test_in_three_dimensions_the_coordinates_are_the_entries():
    scene = scene_of(fit_of("b ~ t", t="0 1 2", b="6 0 0"), ALGEBRA)
    tips = {vector.name: vector.tip for vector in scene.vectors}
    assert tips == {
        "b": (6, 0, 0),
        "p = Pb": (5, 2, -1),
        "e": (6, 0, 0),
        "1": (1, 1, 1),
        "t": (0, 1, 2),
    }
    assert [vector.name for vector in scene.handles] == ["b", "t"]
    assert {"‖b‖ = 6", "‖p‖ = √30", "‖e‖ = √6"} <= {phrase.text for phrase in scene.phrases}
    camera, picture = best_camera(scene), drawn(scene)
    twos = [label.at for label in picture.labels if label.text == "2"]
    assert twos == [pytest.approx(camera.place(2 * axis)) for axis in np.eye(3)]


@pytest.mark.parametrize(
    ("square", "text"),
    [
        ("9/4", "= 3/2"),
        ("12", "= 2√3"),
        ("1/2", "= 1/√2"),
        ("3/8", "= 3/(2√6)"),
        ("161/5", "= √(161/5)"),
    ],
)
def test_a_length_keeps_its_root(square, text):
    value = fit_of(x=[square], y=[square]).y[0, 0]
    assert ALGEBRA.length("e", value, True) == f"‖e‖ {text}"


@pytest.mark.parametrize("formula", ["b ~ t", "b ~ t + I(t^2)", "b ~ 0 + t + I(t^2) + I(t^3)"])
def test_linear_algebra_meets_no_word_of_statistics(formula):
    fit = fit_of(formula, t="1 2 3 4 6", b="1001 1002 1000 1005 1009")
    for trial in (None, Matrix.of([[1]] * fit.p)):
        picture = drawn(scene_of(fit, ALGEBRA, trial=trial))
        words = " ".join([picture.description, *(label.text for label in picture.labels)])
        assert not re.search(r"\b(X|y|H|SSE|mean|fits?)\b|ŷ|β|I\(", words)


@pytest.mark.parametrize("rows", [2, 3, 5])
def test_what_is_not_revealed_is_not_drawn(rows):
    fit = fit_of("y ~ 0 + x", x=range(1, rows + 1), y=[3, 1, 4, 1, 5][:rows])
    for reveal, names in ((Reveal.COLUMNS, ["x"]), (Reveal.RESPONSE, ["y", "x"])):
        scene = scene_of(fit, reveal=reveal)
        assert [vector.name for vector in scene.vectors] == names
        assert [space.name for space in scene.subspaces] == ["col(X)"]
        assert "=" not in drawn(scene).description


def test_a_named_vector_is_drawn_only_where_it_truly_is():
    staging = Staging(fit_of(x="1 2 3 6", y="2 5 3 8"), Setting(), WORDING)
    inside, outside = NamedVector("u", (3, 7, 6, 14)), NamedVector("v", (1, 0, 0, 0))
    scene = scene_with(staging, (inside, outside, NamedVector("w", (1, 2))))
    tips = {vector.name: np.array(vector.tip) for vector in scene.vectors}
    assert tips["u"] == pytest.approx(tips["x"] + tips["y"])
    assert not {"v", "w"} & tips.keys()
    assert "Not drawn: v, outside" in drawn(scene).description
    assert "Not drawn: w, in ℝ²." in drawn(scene).description


def test_named_vectors_of_another_size_stand_alone():
    for staging in (None, Staging(fit_of(x="1 2 3 6", y="2 5 3 8"), Setting(), WORDING)):
        scene = scene_with(staging, (NamedVector("w", (1, 2)),))
        assert (scene.axes, [vector.tip for vector in scene.vectors]) == (2, [(1, 2, 0)])
