import csv
import io

import pytest
from export.running import AWKWARD, HOSTILE, document

import hatmatrix
from hatmatrix.export.results_csv import results_csv
from hatmatrix.files import load_example
from hatmatrix.regression import derive


def table(source):
    text = results_csv(derive(source)).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_results_are_decimals_that_agree_with_the_fit():
    source = load_example("two-predictors")
    rows, fit = table(source), hatmatrix.fit(source)
    names = {"residual": "residuals"}
    for name in ("fitted", "residual", "leverage", "rstudent", "cooks_distance", "covratio"):
        wanted = list(map(float, getattr(fit, names.get(name, name))))
        assert [float(row[name]) for row in rows] == wanted
    assert [float(row["dfbetas_(Intercept)"]) for row in rows] == [row[0] for row in fit.dfbetas]


def test_rows_keep_their_numbers_and_say_why_they_are_left_out():
    rows = table(document({"x": "1 2/3 3 -6 7", "y": "2 5 NA 8 1"}, "y ~ x", off=[0]))
    assert [row["row"] for row in rows] == ["1", "2", "3", "4", "5"]
    assert [row["x"] for row in rows] == ["1", "0.6666666666666666", "3", "-6", "7"]
    assert [bool(row["fitted"]) for row in rows] == [False, True, False, True, True]
    assert [row["left_out"] for row in rows[:3]] == ["It is switched off.", "", "“y” is blank."]


def test_a_hostile_name_stands_behind_an_apostrophe():
    first, second, *_ = table(AWKWARD["hostile"])
    assert first[f"'{HOSTILE}"] == "1"
    assert (first["g"], second["g"]) == (f"'{HOSTILE}", "'-b")


@pytest.mark.parametrize("cell", ["=A1", "+cmd", "-x", "@SUM(A1)", " =A1", "\t=A1"])
def test_no_text_becomes_a_formula(cell):
    assert table(document({"note": [cell], "y": "1"}, "y ~ 1"))[0]["note"] == f"'{cell}"


def test_undefined_is_blank_and_the_data_keeps_its_own_names():
    row = table(document({"fitted": "1 2", "row": "3 7"}, "row ~ fitted"))[1]
    assert (row["row.1"], row["row"], row["fitted"], row["fitted.1"]) == ("2", "7", "2", "7")
    assert row["rstandard"] == row["cooks_distance"] == ""
