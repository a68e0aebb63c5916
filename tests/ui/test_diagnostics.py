"""The Summary, Influence and Residuals tabs, as a student uses them."""

from dataclasses import replace

import numpy as np
import pytest
from driving import LEFT, NO_KEYS, click_cell, page_text, press, show, type_text
from plotting import marks, pick_by_title
from qtpy.QtCore import QPoint, Qt
from qtpy.QtGui import QHelpEvent
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication, QToolTip
from sympy import Integer, Symbol

from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.blocks import scalar
from hatmatrix.document import edits
from hatmatrix.exact.roots import long_root
from hatmatrix.files import load_example
from hatmatrix.notation import PRESETS
from hatmatrix.plotdata.influence_arrays import Measure, Measures
from hatmatrix.plotdata.marks import Colour, Curve
from hatmatrix.plotdata.residual_pictures import ResidualPlot
from hatmatrix.regression import Inference, Influence
from hatmatrix.ui.features.diagnostics import definitions

GAPPY = {"x": [1, 2, 3, None, 5, 6, 7, 8], "y": [2, None, 6, 7, 11, 12, 30, 15]}
LEVERAGE_ONE = {"x": [1, 2, 3, 4, 5], "z": [0, 0, 0, 0, 1], "y": [1, 3, 2, 6, 5]}
SUMMED = {"a": [1, 2, 4, 5, 7], "b": [3, 1, 1, 6, 2], "t": [4, 3, 5, 11, 9], "y": [1, 3, 2, 6, 5]}
HARD = {
    "dependent": (SUMMED, "y ~ a + b + t", "t = a + b", "combination of earlier ones"),
    "flagged at 1": (LEVERAGE_ONE, "y ~ x + z", "", "Flagged at 1, or above 2p/n = 1.2: row 5."),
    "leverage 1": (LEVERAGE_ONE, "y ~ x + z", "", "row 5: its leverage is 1"),
    "perfect": ({"x": [1, 2, 4, 5], "y": [3, 5, 9, 11]}, "y ~ x", "fit is perfect", "is perfect"),
    "n = rank": ({"x": [1, 2], "y": [4, 1]}, "y ~ x", "only as many rows", "only as many rows"),
    "one row": ({"y": [4]}, "y ~ 1", "only as many rows", "only as many rows"),
    "1 df": ({"x": [1, 2, 4], "y": [4, 1, 3]}, "y ~ x", "", "no degrees of freedom would"),
    "constant": ({"x": [1, 2, 4], "y": [3, 3, 3]}, "y ~ x", "does not vary", "is perfect"),
    "mean": ({"y": [3, 8, 4, 11]}, "y ~ 1", "no predictor to test", ""),
    "origin": ({"x": [1, 2, 4, 5], "y": [4, 1, 3, 9]}, "y ~ 0 + x", "R² (uncentred)", ""),
    "rank 0": ({"x": [0, 0, 0], "y": [4, 1, 3]}, "y ~ 0 + x", "no coefficient", "no predictor"),
    "infinite": ({"x": [1, 2, 3, 4, 5], "y": [1, 2, -9, 4, 5]}, "y ~ x", "", "Infinite for row 3"),
    "timestamps": ({"t": [17 * 10**8 + k for k in (0, 1, 2, 5)], "y": [4, 1, 3, 8]}, None, "", ""),
    "extreme": ({"x": ["1e-200", "3e-200", "4e-200"], "y": ["1e250", "5e250", 0]}, None, "", ""),
    "rounded": (SUMMED, "log(y) ~ log(a) + log(a^2)", "about 40 digits", "earlier ones"),
    "bad cell": ({"x": [1, 2, 3, 4, 6], "y": [2, "E", 6, 5, 9]}, "y ~ x", "Row 2 is left out", ""),
    "no fit": ({"x": [1, None], "y": [None, 2]}, "y ~ x", "No row is complete", "No row is"),
}


def summary_part(tutor, index):
    return show(tutor, ["summary", "anova", "covariance", "prediction"][index])


def words(pane):
    return " ".join(pane.view.toPlainText().split())


def pick(box, text):
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def down(table, column):
    model = table.model()
    rows = range(model.rowCount())
    return {
        model.headerData(k, Qt.Orientation.Vertical): model.index(k, column).data() for k in rows
    }


def click_heading(table, column):
    table.scrollTo(table.model().index(0, column))
    header = table.horizontalHeader()
    place = QPoint(header.sectionViewportPosition(column) + 20, 10)
    QTest.mouseClick(header.viewport(), LEFT, NO_KEYS, place)


def test_duke_forest_reads_as_in_r_without_scrolling(tutor):
    tutor.workspace.start(load_example("duke-forest"))
    pane = show(tutor, "summary")
    assert "(Intercept) 116,652.3251 53,302.463" in words(pane)
    assert "area 159.4833 18.171 8.777 6.292e-14 123.414 195.552" in words(pane)
    assert pane.view.horizontalScrollBar().maximum() == 0
    pane = summary_part(tutor, 1)
    assert "Residuals 96 2.735e+12 2.849e+10" in words(pane)
    assert "n − rank = 96" in words(pane)


def test_the_summary_follows_typing_and_gives_the_exact_value_on_hover(tutor):
    pane = show(tutor, "summary")
    assert "SSE = 69/14" in words(pane)
    place = pane.view.cursorRect(pane.view.document().find("1.07")).center()
    event = QHelpEvent(QHelpEvent.Type.ToolTip, place, pane.view.mapToGlobal(place))
    QApplication.sendEvent(pane.view.viewport(), event)
    assert "Exactly 15/14" in QToolTip.text()
    QToolTip.hideText()
    click_cell(tutor, 3, "y")
    type_text("9\n")
    assert "SSE = 157/28" in words(pane)


def test_the_level_and_the_bands(tutor):
    pane = show(tutor, "summary")
    pick(pane.level, "80%")
    QTest.mouseClick(pane.bands, LEFT, NO_KEYS, QPoint(8, pane.bands.height() // 2))
    assert (tutor.workspace.view.confidence, tutor.workspace.view.bands) == (0.8, True)
    assert "Lower 80%" in words(pane)
    assert "0.2803 1.863" in words(pane)


def test_prediction_keeps_what_was_typed(tutor):
    tutor.set_data({"x": [1, 2, 3, 1, 2, 3], "g": list("aaabbb"), "y": [1, 2, 4, 6, 8, 9]}, "y~x+g")
    pane = summary_part(tutor, 3)
    pane.new_row.fields["x"].setFocus()
    pane.new_row.fields["x"].selectAll()
    type_text("4")
    assert "= 16/3" in words(pane)
    pick(*pane.new_row.lists.values(), "b")
    assert "= 32/3" in words(pane)
    tutor.workspace.edit(edits.set_formula, "y ~ x")
    assert "= 8 " in words(pane)
    pane.new_row.fields["x"].setFocus()
    type_text(" <b>")
    assert "“4 <b>” is not a number" in words(pane)
    tutor.set_data({"y": [1, 3]}, "y ~ 1")
    assert "= 2 " in words(pane)
    assert not pane.new_row.isVisible()


def test_a_prediction_that_is_not_estimable_says_so(tutor):
    tutor.set_data(SUMMED, "y ~ a + b + t")
    pane = summary_part(tutor, 3)
    assert "Confidence" in words(pane)
    QTest.keyClicks(pane.new_row.fields["t"], "1")
    assert "not estimable here. In every row of the data t = a + b" in words(pane)


def test_names_stay_text_and_wide_tables_wrap(tutor):
    rng = np.random.default_rng(1)
    names = ["<i>{a}&amp;", "a very long name for a column of this table", *"bcdefgh", "y"]
    tutor.set_data({name: rng.integers(0, 999, 15).tolist() for name in names})
    for part in range(3):
        pane = summary_part(tutor, part)
        assert names[0] in words(pane)
        assert pane.view.horizontalScrollBar().maximum() == 0
    bar = pane.view.verticalScrollBar()
    bar.setValue(150)
    tutor.workspace.edit(edits.set_cell, 0, 0, "5")
    assert bar.value() == 150


def test_the_table_sorts_flags_and_keeps_row_numbers(tutor):
    tutor.set_data(GAPPY)
    pane = show(tutor, "influence")
    assert list(down(pane.table, 0)) == list("135678")
    click_heading(pane.table, 3)
    assert list(down(pane.table, 3)) == list("713568")
    assert [row for row, text in down(pane.table, 3).items() if "⚑" in text] == ["7"]
    assert "Flagged beyond ±2: row 7." in page_text(tutor, pane.page)
    click_heading(pane.table, 3)
    assert list(down(pane.table, 3)) == list("865317")
    click_heading(pane.table, 3)
    assert list(down(pane.table, 3)) == list("135678")


def test_the_table_and_the_plot_share_the_selection(tutor, qtmodeltester):
    tutor.set_data(GAPPY)
    table, pane = show(tutor, "influence").table, show(tutor, "residual_plot")
    qtmodeltester.check(table.model())
    click_heading(table, 1)
    QTest.mouseClick(
        table.viewport(), LEFT, NO_KEYS, table.visualRect(table.model().index(0, 1)).center()
    )
    assert tutor.workspace.view.selected == 6
    assert "Row 7:" in pane.plot.picture.description
    table.setFocus()
    press("Down", "Ctrl+C")
    assert tutor.workspace.view.selected == 7
    assert QApplication.clipboard().text() == str(tutor.fit.cooks_distance[5])
    point = pane.plot.canvas.point(pane.cloud.x[1], pane.cloud.y[1]).toPoint()
    QTest.mouseClick(pane.plot.viewport(), LEFT, NO_KEYS, point)
    assert tutor.workspace.view.selected == 2
    current = table.currentIndex()
    assert table.model().headerData(current.row(), Qt.Orientation.Vertical) == "3"
    colour = table.viewport().grab().toImage().pixelColor(3, table.visualRect(current).center().y())
    assert colour.name() == tutor.workspace.theme.selection
    pane.plot.setFocus()
    press("Right")
    assert tutor.workspace.view.selected == 4


def test_only_rows_in_view_are_exact_and_nothing_is_done_while_hidden(tutor, monkeypatch):
    rng = np.random.default_rng(2)
    tutor.set_data({name: rng.integers(0, 999, 3000).tolist() for name in "xy"})
    asked, at = [], Influence.at
    monkeypatch.setattr(Influence, "at", lambda fit, k: asked.append(k) or at(fit, k))
    table = show(tutor, "influence").table
    click_heading(table, 1)
    table.verticalScrollBar().setValue(500)
    tutor.workspace.edit(edits.delete_rows, [0])
    QApplication.processEvents()
    assert 0 < len(asked) < 80
    assert table.verticalScrollBar().value() == 500
    for name in "summary", "residual_plot", "hat_matrix":
        show(tutor, name)
    for unseen in (Measures, Inference):
        monkeypatch.setattr(unseen, "__init__", None)
    tutor.workspace.edit(edits.set_cell, 0, 0, "5")
    assert tutor.workspace.fit


def test_each_formula_gives_its_measure(tutor):
    tutor.set_data(SUMMED, "y ~ a + b")
    fit, shown = tutor.workspace.fit, definitions.definitions(full_rank=False)
    row, j = Influence.at(fit, 3), 1
    without = (fit.sse - row.residual * row.loo_residual) / (fit.df_residual - 1)
    given = {
        s.i: scalar(3),
        s.j: scalar(j),
        definitions.SIGMA: scalar(long_root(fit.sigma_squared)),
        definitions.SIGMA_WITHOUT: scalar(long_root(without)),
        definitions.BETA_WITHOUT: scalar(row.beta_without[j, 0]),
    }
    formulas = dict(definition.formula.sides for definition in shown.values())
    del formulas[shown["leverage"].formula.sides[0]]
    values = tutor.workspace.context.values.where(given | formulas)
    for name, definition in shown.items():
        expected = Measure(name, j if name == "dfbetas" else None).of(row)
        formula = definition.formula.sides[1].xreplace({Symbol("rank"): Integer(fit.rank)})
        assert float(values.of(formula).scalar) == pytest.approx(float(expected))


def test_the_notation_is_the_course_s(tutor):
    tutor.workspace.edit(replace, notation=PRESETS["linear-algebra"])
    assert "AᵀA" in words(summary_part(tutor, 2))
    text = page_text(tutor, show(tutor, "influence").page)
    assert "AᵀA" in text
    assert "2n/m = 1" in text


def test_points_and_lines_of_the_plots(tutor):
    pane = show(tutor, "residual_plot")
    np.testing.assert_allclose(pane.cloud.x, np.array([33, 48, 63, 108]) / 14)
    np.testing.assert_allclose(pane.cloud.y, np.array([-5, 22, -21, 4]) / 14)
    pick_by_title(pane, "Scale-location")
    np.testing.assert_allclose(pane.cloud.y**2, np.abs(tutor.fit.rstandard))
    pick_by_title(pane, "Residuals against leverage")
    contours = marks(pane.plot, Curve, Colour.WARNING)
    for contour, distance in zip(contours, (0.5, 0.5, 1, 1), strict=True):
        np.testing.assert_allclose(contour.y**2 * contour.x / (2 * (1 - contour.x)), distance)
    pick_by_title(pane, "Added variable")
    np.testing.assert_allclose(pane.cloud.x, [-2, -1, 0, 3], atol=1e-12)
    assert "Slope = 15/14" in pane.plot.picture.description


def test_nothing_is_given_away_while_working_by_hand(tutor):
    tutor.workspace.edit(replace, exercise=True)
    assert tutor.workspace.obstacle
    assert words(show(tutor, "summary")) == tutor.workspace.obstacle
    assert not show(tutor, "influence").table.isVisible()
    assert show(tutor, "residual_plot").plot.picture.description == tutor.workspace.obstacle


def everything_shown(tutor):
    """The text of the whole summary, and that of the table and the plots, each of them painted."""
    summary, rest = [], []
    for part in range(4):
        summary.append(words(summary_part(tutor, part)))
    pane = show(tutor, "influence")
    for column in range(pane.table.model().columnCount() if tutor.fit else 0):
        click_heading(pane.table, column)
        pane.grab()
        rest += [*down(pane.table, column).values(), page_text(tutor, pane.page)]
    pane = show(tutor, "residual_plot")
    for kind in ResidualPlot:
        pick_by_title(pane, kind.value)
        for j in range(max(1, pane.variable.isVisible() * pane.variable.count())):
            pick(pane.variable, pane.variable.itemText(j))
            pane.grab()
            rest.append(pane.plot.picture.description)
    return "\n".join(summary), "\n".join(rest)


def test_every_view_of_the_hard_cases(tutor):
    for name, (columns, formula, in_summary, in_rest) in HARD.items():
        tutor.set_data(columns, formula)
        if tutor.fit:
            tutor.workspace.select_position(tutor.workspace.fit.n - 1)
        summary, rest = everything_shown(tutor)
        assert in_summary in summary, name
        assert in_rest in rest, name
        assert not {"nan", "inf"} & set((summary + rest).lower().replace("≈", " ").split()), name
        assert ("−∞" in rest) == (name == "infinite"), name
