"""The lessons' pictures have the lengths and angles of the numbers."""

import numpy as np
import pytest
from lessons.models import KINDS, model
from lessons.systems import NOTATION, system

from hatmatrix.lessons import LESSONS
from hatmatrix.notation import NumberStyle
from hatmatrix.plotdata.lessons import LessonPicture
from hatmatrix.plotdata.lessons.drawing import LessonState, has_picture, lesson_picture
from hatmatrix.plotdata.marks import Arrow, Colour, Curve
from hatmatrix.plotdata.wording import Wording
from hatmatrix.regression import derive

WORDING = Wording(NOTATION, NumberStyle())


def drawn(which, A, b, **state):
    snapshot = derive(system(A, b))
    return lesson_picture(which, snapshot.fit, WORDING, LessonState(4, **state), snapshot)


def arrows(picture, colour):
    found = (m for m in picture.marks if isinstance(m, Arrow) and m.colour is colour)
    return [np.subtract(arrow.tip, arrow.tail) for arrow in found]


def test_in_the_plane_b_and_its_projection_are_drawn_as_they_are():
    picture = drawn(LessonPicture.LINE, [[2], [1]], [1, -7])
    vectors = [arrows(picture, c)[0] for c in (Colour.INK, Colour.FITTED, Colour.RESIDUAL)]
    assert np.allclose(np.array(vectors) * 50**0.5, [[1, -7], [-2, -1], [3, -6]])


def test_the_projection_waits_until_the_lesson_has_found_it():
    assert not arrows(drawn(LessonPicture.LINE, [[2], [1]], [1, 3], solved=False), Colour.FITTED)


@pytest.mark.parametrize(("second", "add"), [(-1, True), (2, False)])
def test_two_projections_add_only_for_perpendicular_columns(second, add):
    picture = drawn(LessonPicture.ADDING, [[1, 1], [1, second], [0, 1]], [1, 4, 1])
    first, other, *_ = arrows(picture, Colour.TRIAL)
    (nearest,) = arrows(picture, Colour.FITTED)
    assert np.allclose([(nearest - foot) @ foot for foot in (first, other)], 0)
    assert np.allclose(first + other, nearest) == add


def test_each_line_is_one_equation():
    A, b = [[1, 1], [1, -1], [0, 3]], [4, 2, 6]
    lines = [m for m in drawn(LessonPicture.EQUATIONS, A, b).marks if isinstance(m, Curve)]
    for row, right, line in zip(A, b, lines, strict=True):
        assert np.allclose(np.dot(row, [line.x, line.y]), right)


def test_the_ellipse_is_the_image_of_the_circle():
    A = np.array([[2, 1], [-1, 3]])
    picture = drawn(LessonPicture.ELLIPSE, A.tolist(), [1, 1])
    circle, ellipse = (
        np.array([m.x, m.y]) for m in picture.marks if isinstance(m, Curve) and m.colour is Colour.X
    )
    assert np.allclose(np.hypot(*circle), 1)
    assert np.allclose(A @ circle, ellipse - ellipse[:, :-1].mean(axis=1, keepdims=True))


def test_the_subspaces_are_named_with_their_dimensions():
    picture = drawn(LessonPicture.SUBSPACES, [[1, 2, 3]] * 4, [1, 2, 3, 4])
    expected = {"col(Aᵀ): dim 1", "null(A): dim 2", "col(A): dim 1", "null(Aᵀ): dim 3"}
    assert expected <= {label.text for label in picture.labels}


@pytest.mark.parametrize("kind", KINDS)
def test_every_picture_of_every_kind_of_model_has_a_frame(kind):
    fit, source = model(kind), derive(system([[1]], [1]))
    for which in LessonPicture:
        if not LESSONS[which.lesson].obstacle(fit) and has_picture(which, fit):
            picture = lesson_picture(which, fit, WORDING, LessonState(4), source)
            assert 0 < picture.x.span < np.inf
            assert 0 < picture.y.span < np.inf
            assert np.isfinite([label.at for label in picture.labels]).all()
