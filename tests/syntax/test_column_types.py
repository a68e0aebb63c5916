"""A column has one type, in the grid as in a file."""

import json
from datetime import date
from fractions import Fraction

import pytest
from export.running import run_python, worst_error

import hatmatrix
from hatmatrix import UserError
from hatmatrix.document import Document, Table, new_document
from hatmatrix.export.scripts.numpy_script import NumpyScript
from hatmatrix.files.saved import decode, encode
from hatmatrix.regression import derive
from hatmatrix.syntax.column_types import ColumnType

Y = ["3", "4", "9", "8"]


def days(year, month, day):
    return (date(year, month, day) - date(1970, 1, 1)).days


def typed(cells, formula=None):
    return new_document(Table.of({"x": cells, "y": Y[: len(cells)]}), formula)


def values(cells):
    (run,) = derive(typed(cells)).columns.numbers("x")
    assert not run.problems
    return [run[i] and Fraction(str(run[i].number)) for i in range(len(cells))]


MAY = [days(2024, 5, 17), days(2024, 6, 3)]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["2024-05-17", "2024/6/3"], MAY),
        (["17/05/2024", "03/06/2024"], MAY),
        (["5/17/24", "6/3/24"], MAY),
        (["17 May 2024", "Monday, June 3rd, 2024"], MAY),
        (["17-May-24", "03JUN2024"], MAY),
        (["01.02.2024", "02.02.2024"], [days(2024, 2, 1), days(2024, 2, 2)]),
        (["2024-01", "Feb 2024", "03/2024"], [days(2024, month, 1) for month in (1, 2, 3)]),
        (["1970-01-02 06:00", "1970-01-02T13:00:00+01:00"], [1.25, 1.5]),
        (["8:30", "1:15 PM", "12am", "26:00:36"], [8.5, 13.25, 0, Fraction("26.01")]),
        (["1h 30m", "45 min", "1 day, 2:00:00"], [1.5, 0.75, 26]),
        (["1:07.5", "2:30.0"], [1.125, 2.5]),
        (["2 kg", "2.5kg", "?", "3"], [2, 2.5, None, 3]),
        (["-4°C", "1 1/2 °C"], [-4, 1.5]),
        (["1 year", "2 years"], [1, 2]),
        (["5 min", "10 min"], [5, 10]),
        (["TRUE", "false", "NA"], [1, 0, None]),
        (["1/2", "3/4", "29 2/16", "-1½"], [0.5, 0.75, 29.125, -1.5]),
        (["1", "..", "#NULL!", "***"], [1, None, None, None]),
    ],
)
def test_cells_are_numbers_by_their_column(cells, numbers):
    assert values(cells) == numbers


@pytest.mark.parametrize(
    "cells",
    [
        ["2018/19", "2019/20"],
        ["2010-11", "2011-12"],
        ["01/24", "11/24"],
        ["120/80", "135/85"],
        ["2-1", "0-0", "1-2"],
        ["-", "+"],
        ["5 mg", "placebo", "10 mg", "placebo"],
        ["1A", "2A"],
        ["1st", "21st"],
    ],
)
def test_labels_are_not_worked_out(cells):
    assert derive(typed(cells)).columns.type_of("x") is ColumnType.CATEGORY
    assert typed(cells).formula == "y ~ 1"
    with pytest.raises(UserError, match="column “x”"):
        hatmatrix.fit(typed(cells, "x ~ y"))


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        (["03/01/2024", "04/01/2024"], "3 January 2024 or 1 March 2024"),
        (["2024-01-03", "2024-01-04", "04/01/2024"], "does not settle"),
        (["2024-02-28", "2024-02-29", "2024-02-30"], "not a date"),
        (["2 kg", "3 kg", "500 g"], "not in kg"),
        (["900", "1.2k", "3k"], "not a number"),
    ],
)
def test_a_cell_in_doubt_is_pointed_at(cells, reason):
    with pytest.raises(UserError, match=reason):
        hatmatrix.fit(typed(cells, "y ~ x"))


def test_dates_are_days_and_their_factor_is_dummies():
    cells = ["2024-01-10", "9 Jan 2024", "2024-01-09", "2024-01-10"]
    assert hatmatrix.fit(typed(cells)).beta[1] == -1
    assert hatmatrix.fit(typed(cells, "y ~ factor(x)")).terms[1:] == ["factor(x)2024-01-10"]


def test_a_logical_column_is_a_category_a_response_and_a_number():
    cells = ["False", "True", "True", "False"]
    assert hatmatrix.fit(typed(cells, "y ~ x")).terms[1:] == ["xTRUE"]
    assert hatmatrix.fit(typed(cells, "x ~ 1")).beta == [0.5]
    assert hatmatrix.fit(typed(cells, "y ~ I(2*x)")).beta == [5.5, 0.5]


@pytest.mark.parametrize(
    ("cells", "terms", "slope"),
    [
        (["2024-01-01", "2024-01-08"] * 2, ["x2024-01-08"], 0),
        (["8:30", "9:30", "9:30", "8:30"], ["x9:30"], 1),
        (["2 kg", "4 kg", "4 kg", "2 kg"], ["x4 kg"], 1),
        (["F", "T", "T", "F"], ["xT"], 1),
        (["½", "whole", "whole", "½"], ["x½"], -1),
        (["01/02", "03/02", "03/02", "01/02"], ["x"], 1),
        (["2-1", "3-1", "3-1", "2-1"], ["x"], 1),
    ],
)
def test_a_version_1_document_keeps_its_results(cells, terms, slope):
    fields = json.loads(encode(Document(Table.of({"x": cells, "y": Y}), "y ~ x")))
    del fields["types"]
    opened = decode(json.dumps(fields | {"version": 1}).encode(), "old")
    for document in (opened, decode(encode(opened), "saved again")):
        fit = hatmatrix.fit(document)
        assert (fit.terms[1:], fit.beta[1]) == (terms, slope)


@pytest.mark.parametrize(
    "cell", ["2 1/2", "−2 1/2", "2⁴", "(1+2)²", "log10(100)", "log(8, 2)", "½"]
)
@pytest.mark.parametrize("others", [("1", "3", "4"), ("1/2", "3/4", "sqrt(2)")])
def test_a_row_that_version_1_left_out_stays_out(cell, others):
    fields = json.loads(encode(typed([others[0], cell, *others[1:]])))
    opened = decode(json.dumps(fields | {"version": 1}).encode(), "old")
    assert hatmatrix.fit(opened).rows_used == [1, 3, 4]


def test_a_script_counts_dates_times_and_units_as_the_fit_does(tmp_path):
    cells = {
        "day": ["2024-01-03", "17 Jan 2024", "2024-02-04 06:00", "2024-03-21", "2024-04-09"],
        "at": ["8:30", "9:10", "7:00", "12:45", "10:00"],
        "mass": ["2 kg", "1 1/2 kg", "4 kg", "5 kg", "3 kg"],
        "y": ["TRUE", "FALSE", "TRUE", "TRUE", "FALSE"],
    }
    snapshot = derive(new_document(Table.of(cells), "y ~ day + at + mass"))
    (tmp_path / "fit.py").write_text(script := str(NumpyScript(snapshot)), "utf-8")
    assert "day is in days since 1970" in script
    assert worst_error(run_python(tmp_path / "fit.py")[0], snapshot.fit) < 1e-7
