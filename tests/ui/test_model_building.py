"""Building a model in the Analyse activity."""

import numpy as np
import pytest
from driving import finish_jobs, page_text, pane, press, show, type_text
from plotting import pick_by_title

import hatmatrix
from hatmatrix.document import edits

DATA = {
    "a": [1, 2, 4, 5, 7, 8, 9, 12],
    "b": [3, 1, 1, 6, 2, 9, 4, 4],
    "c": [5, None, 2, 8, 1, 3, 9, 6],
    "g": list("uvuvuvww"),
    "y": [2, 3, 7, 8, 15, 14, 19, 26],
}
A, B, Y = (np.array(DATA[name], float) for name in "aby")


def words(shown):
    return " ".join(shown.view.toPlainText().split())


def pin(tutor, *formulas):
    for formula in formulas:
        tutor.workspace.edit(edits.set_formula, formula)
        press("Ctrl+B")
    finish_jobs(tutor)
    return pane(tutor, "compare")


def row(compare, title):
    table = compare.table
    (k,) = (k for k in range(table.rowCount()) if table.verticalHeaderItem(k).text() == title)
    return [table.item(k, j) for j in range(table.columnCount())]


def test_compare_marks_the_best_of_those_that_can_be_compared(tutor):
    tutor.set_data(DATA, "y ~ 1")
    compare = pin(tutor, "y ~ 1", "y ~ a + c", "log(y) ~ a", "y ~ a + b", "y ~ a")
    X = np.column_stack([A**0, A, B])
    H = X @ np.linalg.pinv(X)
    press_sum = (((Y - H @ Y) / (1 - np.diag(H))) ** 2).sum()
    assert float(row(compare, "PRESS")[3].entry.value) == pytest.approx(press_sum, rel=1e-9)
    assert [item.font().bold() for item in row(compare, "AIC")] == [k == 3 for k in range(6)]
    verdict = compare.verdict.text()
    assert "Fit 2 has other rows" in verdict
    assert "Fit 3 has another response" in verdict
    assert "Fit 4 and the present fit: the larger model adds 1 dimension" in verdict
    compare.table.setCurrentCell(1, 0)
    assert "Fit 1 and the present fit" in compare.verdict.text()


def test_six_fits_can_be_pinned_and_each_unpinned(tutor):
    tutor.set_data(DATA, "y ~ 1")
    notices = []
    tutor.workspace.noticed.connect(notices.append)
    compare = pin(tutor, "y ~ a", *(f"y ~ I(a^{k})" for k in (2, 2, 3, 4, 5, 6, 7)))
    assert notices == [
        "This fit is pinned already.",
        "At most 6 fits can be pinned. Unpin one first.",
    ]
    assert compare.table.columnCount() == 7
    next(compare.unpin_choices()).run()
    finish_jobs(tutor)
    assert [item.text() for item in row(compare, "Model")] == [f"y ~ I(a^{k})" for k in range(2, 8)]


def test_a_typed_hypothesis_follows_the_model(tutor):
    tutor.set_data(DATA, "y ~ a + b")
    shown = show(tutor, "hypothesis")
    assert "The terms are (Intercept), a and b." in words(shown)
    shown.setFocus()
    type_text("a = b = 0")
    assert "on 2 and 5 degrees of freedom" in words(shown)
    assert "At the 5% level, the data reject the hypothesis." in words(shown)
    tutor.workspace.edit(edits.set_formula, "y ~ a")
    assert "“b” is not a term of the model" in words(shown)


def test_the_summary_has_words_and_the_vifs_have_a_pane(tutor):
    tutor.set_data(DATA, "y ~ a + b")
    summary = show(tutor, "summary")
    assert "RMSE (divided by n = 8)" in words(summary)
    summary.words.click()
    assert "a: Each extra unit of a raises the predicted y by" in words(summary)
    r = np.corrcoef(A, B)[0, 1]
    assert f"a {1 / (1 - r * r):.3f} {r * r:.4f}" in words(show(tutor, "collinearity"))


@pytest.mark.parametrize("response", ["log(y)", "log10(y)"])
def test_a_prediction_comes_back_from_a_log_scale(tutor, response):
    tutor.set_data(DATA, f"{response} ~ a")
    (slope, level), (sse,), *_ = np.polyfit(A, np.log(Y), 1, full=True)
    median, text = np.exp(level + slope * A.mean()), words(show(tutor, "prediction"))
    assert f"Back on the scale of y, the prediction is {median:.3f}." in text
    assert f"the mean is higher: about {median * np.exp(sse / 6 / 2):.3f}." in text


def test_residuals_go_against_any_column(tutor):
    tutor.set_data(DATA, "y ~ log(a)")
    plot = show(tutor, "residual_plot")
    pick_by_title(plot, "Residuals against a column")
    found = {}
    for k in range(plot.across.count()):
        plot.across.setCurrentIndex(k)
        plot.across.activated.emit(k)
        finish_jobs(tutor)
        found[plot.across.currentText()] = plot.cloud
    assert found["a"].x == pytest.approx(A)
    assert found["log a"].x == pytest.approx(np.log(A))
    assert found["b (not in the model)"].x == pytest.approx(B)
    assert found["c (not in the model)"].gaps == "No point for 1 row with no value there."
    assert found["g (not in the model)"].axes[0].categories == ("u", "v", "w")
    assert found["Order of the rows"].x.tolist() == list(range(1, 9))


def test_the_lesson_works_through_the_typed_hypothesis(tutor):
    tutor.set_data(DATA, "y ~ a + b")
    show(tutor, "hypothesis").setFocus()
    type_text("2a - b = 4")
    f = hatmatrix.fit(DATA, "y ~ a + b").test("2a - b = 4")["f"]
    lesson = show(tutor, "derivation")
    lesson.choose("hypothesis")
    finish_jobs(tutor)
    assert "[0, 2, −1]β̂ " in page_text(tutor, lesson.page)
    assert f"F ≈ {f:.4f} on 1 and 5 degrees" in page_text(tutor, lesson.page)
    tutor.workspace.edit(edits.set_formula, "y ~ a")
    finish_jobs(tutor)
    assert "The one that you typed cannot be tested" in page_text(tutor, lesson.page)


def test_the_present_fit_stays_in_view_as_pins_crowd_the_table(tutor, qtbot):
    tutor.set_data(DATA, "y ~ 1")
    table = pin(tutor, *(f"y ~ I(a^{k}) + I(b/10^{k})" for k in range(4, 10))).table
    assert table.horizontalScrollBar().maximum()
    qtbot.waitUntil(
        lambda: table.viewport().rect().contains(table.visualItemRect(table.item(1, 6)))
    )
    # A column that was partly hidden would show numbers without their first digits.
    assert table.columnViewportPosition(table.columnAt(0)) == 0
