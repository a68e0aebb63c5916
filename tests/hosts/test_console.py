"""Loading from a host's console and sending results back, through the real dialogs."""

import numpy as np
import pandas as pd
import pytest
from driving import click_cell, column, headers, type_text
from qtpy.QtCore import QTimer
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication, QDialogButtonBox, QMessageBox

from hatmatrix import UserError, fit
from hatmatrix.hosts.dialogs import LoadDialog, SendDialog
from hatmatrix.hosts.exchange import MOST_ROWS_OF_H, Variable, from_arrays

Button = QMessageBox.StandardButton


class Namespace(dict):
    """A console that lives in this process."""

    def variables(self):
        return [Variable(k, np.shape(v), isinstance(v, pd.DataFrame)) for k, v in self.items()]

    def has(self, name):
        return name in self

    def put(self, values):
        self.update(values)


def opened(kind, tutor, console):
    dialog = kind(tutor, console)
    dialog.open()
    return dialog


def confirm(dialog, answer=None):
    """Returns the question that was asked on the way, if one was."""
    asked = []

    def reply():
        box = QApplication.activeModalWidget()
        asked.append(box.text())
        box.button(answer).click()

    if answer is not None:
        QTimer.singleShot(0, reply)
    role = QDialogButtonBox.ButtonRole.AcceptRole
    next(b for b in dialog.buttons.buttons() if dialog.buttons.buttonRole(b) == role).click()
    return "".join(asked)


def test_a_data_frame_is_loaded_once_its_formula_is_mended(tutor):
    frame = pd.DataFrame({"hours": [1, 2, 3], "score": [0.1, 0.2, 0.4]})
    dialog = opened(LoadDialog, tutor, Namespace(marks=frame))
    QTest.keyClicks(dialog.formula, "score ~ hour")
    confirm(dialog)
    assert dialog.isVisible() and "hour" in dialog.problem.text()
    QTest.keyClicks(dialog.formula, "s")
    confirm(dialog)
    assert column(tutor, "score") == ["0.1", "0.2", "0.4"]
    assert (tutor.filing.name, tutor.fit.formula) == ("marks", "score ~ hours")


def test_loading_arrays_asks_about_unsaved_work(tutor):
    click_cell(tutor, 0, "y")
    type_text("7\n")
    console = Namespace(a=np.zeros(3), y=np.array([1, 2, 4]), X=np.array([[1, 5], [2, 3], [4, 4]]))
    dialog = opened(LoadDialog, tutor, console)
    assert "Save the changes" in confirm(dialog, Button.Cancel)
    assert column(tutor, "y")[0] == "7"
    confirm(dialog, Button.Discard)
    assert {"x1", "x2"} <= set(headers(tutor)) and column(tutor, "y") == ["1", "2", "4"]


@pytest.mark.parametrize(
    ("X", "y", "add_ones", "formula"),
    [
        ([0, 1, 2], [1, 2, 4], True, "y ~ x"),
        ([0, 1, 2], [[1], [2], [4]], False, "y ~ 0 + x"),
        (np.array([[1.0, 0], [1, 1], [1, 2]]), (1, 2, 4), False, "y ~ x"),
        (np.array([[0, 1], [1, 1], [2, 1]]), [1, 2, 4], True, "y ~ 0 + x1 + x2"),
        (np.ones((3, 1)), [1, 2, 4], True, "y ~ 1"),
        (pd.DataFrame({"my x": [0, 1, 2]}), pd.Series([1, 2, 4], name="z"), True, "z ~ `my x`"),
        (pd.DataFrame({"y": [0, 1, 2]}), [1, 2, 4], True, "y.1 ~ y"),
        (pd.DataFrame([[0, 5], [1, 3], [2, 9]]), pd.Series([1, 2, 4]), True, "y ~ x1 + x2"),
    ],
)
def test_arrays_have_one_column_of_ones_at_most(X, y, add_ones, formula):
    result = fit(from_arrays(X, y, add_ones))
    assert result.formula == formula and result.rank == len(result.terms)


@pytest.mark.parametrize(
    ("X", "y", "reason"),
    [
        ([1, 2, 3], [1, 2], "X has 3 rows, but y has 2"),
        ([1, 2], [[1, 2], [3, 4]], "y must be one column"),
        ([[1, 2], [3]], [1, 2], "equally long"),
        (np.zeros((2, 2, 2)), [1, 2], "must be a vector"),
        (None, [1, 2], "must be a vector"),
        ([], [], "X is empty"),
    ],
)
def test_arrays_that_do_not_fit_are_explained(X, y, reason):
    with pytest.raises(UserError, match=reason):
        from_arrays(X, y, True)


def test_results_agree_with_numpy_and_say_which_rows_they_cover(tutor):
    x, y = np.array([1, 2, 3, 4, 6.5]), np.array([2, 5, np.nan, 3, 8])
    tutor.set_data({"x": x, "twice": 2 * x, "y": y})
    console = Namespace()
    confirm(opened(SendDialog, tutor, console))
    rows = console["rows"]
    X = np.column_stack([np.ones(5), x])[rows]
    assert list(rows) == [0, 1, 3, 4]
    np.testing.assert_allclose(console["beta_hat"], [*np.linalg.pinv(X) @ y[rows], np.nan])
    np.testing.assert_allclose(console["H"], X @ np.linalg.pinv(X))
    np.testing.assert_allclose(console["y_hat"], console["H"] @ y[rows])
    np.testing.assert_allclose(console["e"], y[rows] - console["y_hat"])


def test_h_keeps_its_digits_for_a_cubic_in_the_year(tutor):
    years = np.arange(2010, 2022)
    tutor.set_data({"x": years, "y": years % 5}, "y ~ x + I(x^2) + I(x^3)")
    console = Namespace()
    confirm(opened(SendDialog, tutor, console))
    centred = np.vander(years - 2015.5, 4)
    np.testing.assert_allclose(console["H"], centred @ np.linalg.pinv(centred), atol=1e-13)


def test_nothing_is_sent_until_overwriting_is_agreed(tutor):
    console = Namespace(e=2.718)
    dialog = opened(SendDialog, tutor, console)
    assert "already has e." in confirm(dialog, Button.Cancel)
    assert console == {"e": 2.718} and dialog.isVisible()
    confirm(dialog, Button.Yes)
    assert set(console) == {"beta_hat", "y_hat", "e", "H"}
    assert list(console["e"] * 14) == pytest.approx([-5, 22, -21, 4])


@pytest.mark.parametrize(("name", "reason"), [("lambda", "cannot be"), ("ℋ", "used twice")])
def test_a_name_that_python_cannot_use_is_refused(tutor, name, reason):
    console = Namespace()
    dialog = opened(SendDialog, tutor, console)
    dialog.rows[0][2].setText(name)
    confirm(dialog)
    assert reason in dialog.problem.text() and not console


def test_a_long_table_sends_the_diagonal_of_h(tutor):
    x = np.arange(MOST_ROWS_OF_H + 1)
    tutor.set_data({"x": x, "y": x % 7})
    console = Namespace()
    confirm(opened(SendDialog, tutor, console))
    assert "H" not in console and console["leverage"].sum() == pytest.approx(2)


def test_concealed_answers_are_not_sent(tutor):
    tutor.arrangement.bring_forward("check_my_work")
    with pytest.raises(UserError, match="no results"):
        SendDialog(tutor, Namespace())
