"""What the fit plot draws, against numpy's own least squares."""

import math

import numpy as np
import pytest
from fitting import document_of
from plotting import marks, pieces

from hatmatrix.document import edits
from hatmatrix.notation import Notation, NumberStyle
from hatmatrix.plotdata.camera import Camera
from hatmatrix.plotdata.date_ticks import date_ticks
from hatmatrix.plotdata.fit.axis_choice import AxisChoice
from hatmatrix.plotdata.fit.cells import directions, new_cells
from hatmatrix.plotdata.fit.overlays import Overlays
from hatmatrix.plotdata.fit.picture import fit_picture
from hatmatrix.plotdata.fit.predictors import Across, Predictors
from hatmatrix.plotdata.fit.scatter import Scatter
from hatmatrix.plotdata.fit.surface import SurfaceBox, surface_picture
from hatmatrix.plotdata.marks import Colour, Curve, Points, Region, Stems
from hatmatrix.plotdata.wording import Wording
from hatmatrix.regression import derive

WORDING = Wording(Notation(), NumberStyle())
X, Y = np.array([1, 3, 10, 30, 100]), np.array([2, 5, 9, 30, 55])


def scatter_of(document, choice=None, pinned=None):
    predictors = Predictors(derive(document).strict_fit())
    across = (choice or AxisChoice()).across(predictors, document.table.names, pinned, False)
    return Scatter(predictors, across, Notation())


def picture_of(document, original=False, pin=None, **overlays):
    pinned = pin and Predictors(derive(edits.set_formula(document, pin)).fit)
    scatter = scatter_of(document, AxisChoice(original=original), pinned)
    axes = scatter.axes[0], scatter.y_axis
    paths = scatter.profile.paths(scatter.stretches(axes[0]))
    return fit_picture(scatter, paths, axes, Overlays(pinned=pinned, **overlays), WORDING)


def solved(y, *columns):
    return np.linalg.lstsq(np.column_stack([np.ones(len(y)), *columns]), y)[0]


@pytest.mark.parametrize(
    ("term", "function"),
    [
        ("log(x)", np.log),
        ("log10(x)", np.log10),
        ("sqrt(x)", np.sqrt),
        ("I(1/x)", lambda x: 1 / x),
        ("I(x^2)", np.square),
        ("scale(x)", lambda x: (x - X.mean()) / X.std(ddof=1)),
    ],
)
def test_a_transformed_predictor_is_the_axis_and_the_original_scale_a_choice(term, function):
    document = document_of(f"log(y) ~ {term}", x=X, y=Y)
    a, b = solved(np.log(Y), function(X))
    picture = picture_of(document)
    (points,), (line,) = marks(picture, Points), marks(picture, Curve)
    assert (points.x, points.y) == (pytest.approx(function(X)), pytest.approx(np.log(Y)))
    assert line.y == pytest.approx(a + b * line.x)
    picture = picture_of(document, original=True)
    (points,), (curve,) = marks(picture, Points), marks(picture, Curve)
    assert (picture.x.title, picture.y.title) == ("x", "y")
    assert (points.x, points.y) == (pytest.approx(X), pytest.approx(Y))
    x, y = (v[curve.x >= 1] for v in (curve.x, curve.y))
    assert y == pytest.approx(np.exp(a + b * function(x)))
    assert not marks(picture, Stems)


@pytest.mark.parametrize(
    ("response", "function"),
    [("sqrt(y)", np.sqrt), ("I(1/y)", lambda y: 1 / y), ("log(y, 2)", np.log2)],
)
def test_other_responses_go_back_to_their_scale(response, function):
    a, b = solved(function(Y), X)
    (curve,) = marks(picture_of(document_of(f"{response} ~ x", x=X, y=Y), original=True), Curve)
    ((x, y),) = pieces(curve)
    assert function(y) == pytest.approx(a + b * x)
    assert (y >= 0).all()


def test_a_polynomial_in_a_logarithm_is_drawn_against_the_logarithm():
    a, b, c = solved(Y, np.log(X), np.log(X) ** 2)
    (curve,) = marks(picture_of(document_of("y ~ log(x) + I(log(x)^2)", x=X, y=Y)), Curve)
    assert curve.y == pytest.approx(a + b * curve.x + c * curve.x**2)


@pytest.mark.parametrize(
    ("terms", "breaks"),
    [
        ("I(1/x)", [0]),
        ("x + I(1/x)", [0]),
        ("I(1/(x - 0.37))", [0.37]),
        ("I(1/(x - 0.37)^2)", [0.37]),
        ("I(1/(x^2 - 7))", [-math.sqrt(7), math.sqrt(7)]),
        ("log(abs(x - 1.51))", [1.51]),
        ("x + I(x > 1.3)", [1.3]),
        ("x + I(x * (x > 1.3))", [1.3]),
        ("x + pmax(x - 1.3, 0)", []),
        ("sqrt(abs(x - 1.3))", []),
        ("exp(x)", []),
    ],
)
def test_a_curve_is_broken_at_each_pole_and_jump_and_nowhere_else(terms, breaks):
    document = document_of(f"y ~ {terms}", x="-4 -2 -1 1 2 4 8", y="1 1.01 1 1.02 1 1 1.01")
    (curve,) = marks(picture_of(document, original=True), Curve)
    ends = [end for x, _ in pieces(curve) for end in (x[0], x[-1])][1:-1]
    assert ends == pytest.approx(np.repeat(breaks, 2), abs=0.01)


def test_a_seasonal_curve_keeps_all_its_waves():
    t = np.arange(90) / 3
    document = document_of("y ~ t + sin(2*pi*t)", t=[f"{k}/3" for k in range(90)], y=[0, 9, 1] * 30)
    a, b, c = solved([0, 9, 1] * 30, t, np.sin(2 * np.pi * t))
    ((x, y),) = pieces(*marks(picture_of(document), Curve))
    fine = np.linspace(0, 30, 2000)
    assert np.interp(fine, x, y) == pytest.approx(
        a + b * fine + c * np.sin(2 * np.pi * fine), abs=0.4
    )


@pytest.mark.parametrize("levels", [(0, 1), (1, 2), (-1, 1), ("FALSE", "TRUE"), ("no", "yes")])
def test_two_groups_get_a_line_each_however_they_are_coded(levels):
    x, d, y = np.arange(6), np.array([0, 1, 0, 1, 1, 0]), [1, 5, 2, 9, 12, 3]
    a, b, c, e = solved(y, x, d, x * d)
    picture = picture_of(document_of("y ~ d * x", x=x, d=[levels[k] for k in d], y=y))
    lines, points = marks(picture, Curve), marks(picture, Points)
    for k, (line, group) in enumerate(zip(lines, points, strict=True)):
        assert line.y == pytest.approx(a + c * k + (b + e * k) * line.x)
        assert list(group.x) == list(x[d == k])
    key = [phrase for phrase in picture.header.phrases if phrase.sample]
    assert [(p.sample.dash, p.sample.shape) for p in key] == [
        (line.dash, group.shape) for line, group in zip(lines, points, strict=True)
    ]
    assert [phrase.text.split()[-1].replace("−", "-") for phrase in key] == list(map(str, levels))


def test_crossed_groups_differ_in_dash_and_shape_and_hold_their_fitted_values():
    y = [k * k % 7 + k for k in range(16)]
    picture = picture_of(
        document_of("y ~ x + g + d", x=range(16), g="a b c d " * 4, d=[0] * 7 + [1] * 9, y=y)
    )
    lines, points, (stems,) = (marks(picture, kind) for kind in (Curve, Points, Stems))
    assert len({line.dash for line in lines}) == len({group.shape for group in points}) == 8
    assert not any(group.hollow for group in points)
    assert not picture.labels
    for line, group in zip(lines, points, strict=True):
        assert np.interp(group.x, line.x, line.y) == pytest.approx(stems.end[group.x.astype(int)])


class TestLeftOut:
    def hollow(self, picture):
        (points,) = (mark for mark in marks(picture, Points) if mark.hollow)
        return [(x, y) for x, y in zip(points.x, points.y, strict=True) if not np.isnan(x + y)]

    def test_a_row_that_is_off_is_hollow_and_in_view(self):
        picture = picture_of(edits.switch_rows(document_of("y ~ log(x)", x=X, y=Y), [4], False))
        assert self.hollow(picture) == [pytest.approx((math.log(100), 55))]
        assert picture.y.high > 55
        assert "left out" in picture.description

    def test_a_wild_one_does_not_flatten_the_rest(self):
        picture = picture_of(edits.switch_rows(document_of(x="1 2 3 4", y="1 3 2 9e9"), [3], False))
        assert picture.y.high < 5
        assert "1 row far off the plot" in picture.description

    def test_against_fitted_it_stands_at_its_prediction(self):
        document = document_of(a="1 2 3 4 5 1", b="2 0 5 1 3 _", y="6 3 14 7 0 8")
        assert self.hollow(picture_of(edits.switch_rows(document, [4], False))) == [
            pytest.approx((12, 0))
        ]

    def test_among_categories_it_stands_over_its_own(self):
        document = document_of("y ~ g", g="a b b a b c", y="1 2 3 4 5 6")
        assert self.hollow(picture_of(edits.switch_rows(document, [4, 5], False))) == [(2, 5)]


def test_a_pinned_line_in_x_brings_the_axis_back_to_x():
    picture = picture_of(document_of("y ~ log(x)", x=X, y=Y), pin="y ~ x")
    (pinned,), (a, b) = marks(picture, Curve, Colour.PINNED), solved(Y, X)
    assert picture.x.title == "x"
    assert pinned.y == pytest.approx(a + b * pinned.x)


def test_a_pinned_fit_of_another_response_draws_no_line():
    picture = picture_of(document_of("log(y) ~ x", x=X, y=Y), pin="y ~ x")
    assert not marks(picture, Curve, Colour.PINNED)
    assert "The pinned fit has no line on these axes." in picture.description


def test_the_bands_stop_at_a_pole():
    document = document_of("y ~ x + I(1/x)", x="-4 -2 -1 1 2 4", y="1 3 2 6 4 5")
    for band in marks(picture_of(document, bands=0.95), Region):
        left, right = pieces(band)
        assert left[0].max() < 0 < right[0].min()


@pytest.mark.parametrize(
    ("term", "place", "cell"),
    [("log(x)", math.log(50), "50"), ("I(1/x)", -0.5, None), ("I(x^2)", 49, "-7")],
)
def test_a_place_on_a_transformed_axis_gives_its_cell(term, place, cell):
    sign = -1 if "^" in term else 1
    scatter = scatter_of(document_of(f"y ~ {term}", x=sign * np.array([1, 3, 9]), y="1 2 4"))
    across, _ = directions(scatter, scatter.axes[0], scatter.y_axis)
    assert across.cell(place, near=1).get("x") == cell


def test_a_new_point_takes_its_columns_own_kind_of_cell():
    document = document_of(
        "y ~ day + on", day="2024-01-05 2024-02-10 2024-03-20 2024-05-02", on="T F T F", y="1 6 2 7"
    )
    scatter = scatter_of(document)
    cells = new_cells(scatter, document.table, scatter.axes[0], scatter.y_axis, (19800.2, 6.5))
    assert cells == {"day": "2024-03-18", "on": "F", "y": "6.5"}


@pytest.mark.parametrize(
    ("low", "high", "texts"),
    [
        (19720, 19940, ["2024-01", "2024-03", "2024-05", "2024-07"]),
        (-9000, 2000, ["1950", "1955", "1960", "1965", "1970", "1975"]),
        (19782.9, 19783.6, ["2024-03-01", "06:00", "12:00"]),
    ],
)
def test_dates_are_ticked_at_the_starts_of_their_units(low, high, texts):
    ticks = date_ticks(low, high, 45)
    assert [text for _, text in ticks] == texts
    assert ticks[0][0] == np.datetime64(texts[0]).astype("datetime64[D]").astype(int)


def test_the_plane_passes_through_the_fitted_values():
    a, b, y = [1, 2, 3, 6, 4], [2, 9, 4, 1, 30], [2, 5, 3, 8, 1]
    predictors = Predictors(derive(document_of("y ~ a + log(b)", a=a, b=b, y=y)).fit)
    box = SurfaceBox(
        Scatter(predictors, Across(predictors.variables), Notation()), Overlays(), WORDING
    )
    ((mesh, _, _),) = box.surfaces
    on_it = np.vstack([mesh.reshape(-1, 3), box.feet])
    assert np.linalg.matrix_rank(on_it - on_it[0], tol=1e-9) == 2
    residuals = y - np.column_stack([np.ones(5), a, np.log(b)]) @ solved(y, a, np.log(b))
    gaps = box.points - box.feet
    assert gaps / gaps[0, 2] == pytest.approx(np.outer(residuals / residuals[0], [0, 0, 1]))
    titles = {label.text for label in surface_picture(box, Camera(0.5, 0.3)).labels}
    assert {"a", "log b", "y"} <= titles
