"""The Sampling pane, as a lecturer uses it."""

from dataclasses import replace

import numpy as np
import pytest
from driving import LEFT, column, drag, finish_jobs, press, show, type_text
from plotting import double_click, marks, pick_from, pieces
from qtpy.QtCore import QPointF
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QAbstractButton, QLineEdit

from hatmatrix.files import load_example
from hatmatrix.plotdata.marks import Colour, Curve, Points, Region, Shape
from hatmatrix.plotdata.sampling.subjects import Subject


@pytest.fixture
def pane(tutor):
    return show(tutor, "sampling")


def said(pane):
    return pane.plot.accessibleDescription()


def enter(field, text):
    field.setFocus()
    field.selectAll()
    type_text(text + "\n")


def test_it_opens_on_the_present_fit(pane):
    assert (pane.controls.beta.text(), pane.controls.sigma.text()) == ("9/7, 15/14", "1.570")
    assert "Simulated: 1,000 draws" in said(pane)
    ((x, y),) = pieces(*marks(pane.plot, Curve, Colour.TRIAL))
    assert y == pytest.approx(9 / 7 + 15 / 14 * x)
    assert len(pieces(*marks(pane.plot, Curve, Colour.FITTED))) == 100
    controls = [*pane.findChildren(QAbstractButton), *pane.findChildren(QLineEdit)]
    assert all(control.accessibleName() or control.text() for control in controls)


def test_one_draw_moves_through_the_other_plots_and_leaves_the_data(tutor, pane):
    fit, projection = show(tutor, "fit_plot"), tutor.arrangement.places["projection_plot"].pane
    document, seen = tutor.workspace.document, []
    for number in (1, 2):
        press("Ctrl+Shift+D")
        assert all(f"Simulated draw {number}." in said(each) for each in (fit, projection))
        seen.append(marks(fit.plot, Points, Colour.INK)[0].y)
    x = np.array([1, 2, 3, 6])
    errors = np.sqrt(69 / 28) * np.random.default_rng(1).standard_normal((2, 4))
    assert np.array(seen) == pytest.approx(9 / 7 + 15 / 14 * x + errors, abs=2e-3)
    point = fit.plot.canvas.point(6, seen[1][3])
    drag(fit.plot, point, point - QPointF(30, 30))
    assert "Simulated" not in said(fit) + said(projection)
    assert tutor.workspace.history.current is document
    QTest.mouseClick(pane.one_button, LEFT)
    assert "Simulated draw 3." in said(fit)
    double_click(fit.plot, fit.plot.canvas.point(5, 1))
    assert tutor.workspace.history.current is document
    QTest.mouseClick(pane.one_button, LEFT)
    show(tutor, "influence")
    assert list(marks(fit.plot, Points, Colour.INK)[0].y) == [2, 5, 3, 8]


def test_spreading_x_narrows_the_cloud_on_steady_axes(tutor, pane):
    pick_from(pane.subject_button, "Cloud of β̂")
    fit = show(tutor, "fit_plot")
    axes, before = (pane.plot.picture.x, pane.plot.picture.y), marks(pane.plot, Points)[0].y
    point = fit.plot.canvas.point
    drag(fit.plot, point(3, 3), point(6, 3), release=False)
    during = marks(pane.plot, Points)[0].y
    QTest.mouseRelease(fit.plot.viewport(), LEFT, pos=point(6, 3).toPoint())
    assert column(tutor, "x") == ["1", "2", "6", "6"]
    assert during.std() / before.std() == pytest.approx((14 / 20.75) ** 0.5, rel=0.05)
    assert np.corrcoef(before, during)[0, 1] > 0.75
    assert (pane.plot.picture.x, pane.plot.picture.y) == axes
    assert "before the change" in said(pane)
    assert pane.controls.beta.text() == "9/7, 15/14"
    QTest.mouseClick(pane.controls.refit, LEFT)
    assert pane.controls.beta.text() != "9/7, 15/14"


@pytest.mark.parametrize("title", ["One coefficient", "Histogram of s²", "Histogram of t"])
def test_a_histogram_stands_under_its_curve(pane, title):
    for _ in range(9):
        QTest.mouseClick(pane.many_button, LEFT)
    pick_from(pane.subject_button, title)
    assert "Simulated: 10,000 draws" in said(pane)
    (curve,) = marks(pane.plot, Curve, Colour.X)
    bars = np.array([(x.mean(), y.max()) for x, y in pieces(*marks(pane.plot, Region))])
    assert np.abs(np.interp(bars[:, 0], curve.x, curve.y) - bars[:, 1]).max() < 0.1 * max(curve.y)


def test_misses_have_a_shape_and_are_counted(pane):
    enter(pane.controls.beta, "1, 2")
    pick_from(pane.subject_button, "Intervals")
    missed = pieces(*marks(pane.plot, Curve, Colour.WARNING))
    assert missed
    assert all((x[0] - 2) * (x[1] - 2) > 0 for x, _ in missed)
    assert all(x[0] < 2 < x[1] for x, _ in pieces(*marks(pane.plot, Curve, Colour.FITTED)))
    (signs,) = marks(pane.plot, Points, Colour.WARNING)
    assert (len(signs.x), signs.shape) == (len(missed), Shape.HOURGLASS)
    assert f"Caught: {pane.simulation.covered[:, 1].sum()} of 1,000" in said(pane)


def test_a_bad_sigma_is_refused_and_changes_nothing(tutor, pane, qtbot):
    before = pane.simulation
    with qtbot.waitSignal(tutor.workspace.noticed) as noticed:
        enter(pane.controls.sigma, "0")
    assert noticed.args == ["σ must be positive, but it is “0”."]
    QTest.mouseClick(pane.one_button, LEFT)
    assert pane.simulation is before
    press("Esc")
    assert pane.controls.sigma.text() == "1.570"


def test_too_many_draws_are_refused(tutor, pane, qtbot, monkeypatch):
    monkeypatch.setattr("hatmatrix.limits.DRAWS", 1500)
    with qtbot.waitSignal(tutor.workspace.noticed) as noticed:
        QTest.mouseClick(pane.many_button, LEFT)
    assert noticed.args == ["That is too many draws. The limit is 1,500."]


def test_a_broken_assumption_and_a_rival(tutor, pane):
    tutor.workspace.start(load_example("duke-forest"))
    pick_from(pane.controls.flaw, "Unequal variance")
    pick_from(pane.controls.rival, "Weighted fit")
    for words in ("Holds: β̂₁ is unbiased", "Fails: Var β̂₁", "it beats least squares"):
        assert words in said(pane)


def test_a_ridge_document_is_declined(tutor, pane):
    tutor.workspace.start(replace(tutor.workspace.document, ridge="2"))
    assert "choose ridge as the rival" in said(pane)


def test_every_picture_of_other_models(tutor, pane):
    for example in ("two-predictors", "dummy-trap", "perfect-fit", "mean", "two-groups"):
        tutor.workspace.start(load_example(example))
        pane.one_button.click()
        for subject in Subject:
            pane.choose(subject)
            pane.repaint()
            has_none = (example, subject) == ("mean", Subject.CLOUD)
            assert ("needs two coefficients" if has_none else "Simulated: 1 draw") in said(pane)


def test_as_many_coefficients_as_rows(tutor, pane):
    tutor.set_data({"x": [1, 2], "y": [3, 5]})
    assert "Simulated" in said(pane)
    assert pane.controls.sigma.text() == "1"
    pick_from(pane.subject_button, "Intervals")
    assert "no t and no interval" in said(pane)


def test_long_work_is_a_job(tutor, pane, pausing):
    QTest.mouseClick(pane.one_button, LEFT)
    assert tutor.workspace.jobs.running
    finish_jobs(tutor)
    assert "Simulated: 1 draw" in said(pane)
    assert "Simulated draw 1." in said(show(tutor, "fit_plot"))


def test_choosing_the_same_picture_again_leaves_it_as_it_was(pane):
    before = pane.plot.grab().toImage()
    pick_from(pane.subject_button, "Fitted lines")
    assert pane.plot.grab().toImage() == before
