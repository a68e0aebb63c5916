from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import hatmatrix
from hatmatrix import UserError
from hatmatrix.files import load


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ([0.1, 2.0, 1e-7, 1e22], ["0.1", "2", "1e-07", "1e+22"]),
        ([Fraction(1, 3), Decimal("2.50"), 10**30], ["1/3", "2.50", str(10**30)]),
        ([True, False], ["1", "0"]),
        ([None, float("nan"), pd.NA, pd.NaT, Decimal("NaN")], [""] * 5),
        (range(2), ["0", "1"]),
        (np.array([0.1, 2], dtype="float32"), ["0.1", "2"]),
        (np.ma.array([1, 2], mask=[0, 1]), ["1", ""]),
        (pd.Series([0.1, None], dtype="float32"), ["0.1", ""]),
        (pd.Series([0.1, None], dtype="Float32"), ["0.1", ""]),
        (pd.Series([1, None], dtype="Int64", index=[5, 3]), ["1", ""]),
        (pd.Series(["a", None]), ["a", ""]),
        (pd.to_datetime(["2024-05-17", None]), ["2024-05-17", ""]),
    ],
)
def test_values_become_cells(column, cells):
    assert load({"y": column}).document.table.column(0) == cells


def test_categoricals_stay_categories_with_their_first_as_baseline():
    frame = pd.DataFrame(
        {
            "cyl": pd.Categorical([4, 6, 8, 4, 6, 8, 4]),
            "dose": pd.Categorical(["low"] * 3 + ["high"] * 4, ["none", "low", "high"]),
            "y": [1, 2, 4, 3, 5, 9, 2],
        }
    )
    terms = hatmatrix.fit(frame, "y ~ cyl + dose").terms
    assert terms == ["(Intercept)", "cyl[6]", "cyl[8]", "dosehigh"]
    assert hatmatrix.fit(frame).formula == "y ~ 1"


def test_arrays_and_unnamed_columns():
    rows = [[1, 2], [2, 5], [3, 3], [6, 8]]
    line = [Fraction(9, 7), Fraction(15, 14)]
    assert hatmatrix.fit(np.array(rows)).beta == hatmatrix.fit(pd.DataFrame(rows)).beta == line


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (42, "type is int"),
        ({}, "at least one column"),
        ({"y": 3}, "list of values"),
        ({"y": "123"}, "list of values"),
        ({"y": np.ones((2, 2))}, "list of values"),
        ({"x": [1], "y": [1, 2]}, "equally long"),
        ({"y": range(10**12)}, "200,000 rows"),
        ({"y": [10**5000]}, "200 characters"),
        ({"y": [1, float("inf")]}, "Row 2"),
        ("no such file.csv", "no such file"),
        ("a\0b", "cannot be opened"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, cause):
    with pytest.raises(UserError, match=cause):
        hatmatrix.fit(data)


def test_a_frame_s_dates_times_and_units_are_numbers():
    moments = pd.to_datetime(["1970-01-02 00:00", "1970-01-03 12:00"])
    frame = pd.DataFrame(
        {
            "moment": moments,
            "zoned": moments.tz_localize("Etc/GMT-6"),
            "day": moments.date,
            "clock": moments.time,
            "span": pd.to_timedelta(["-30min", "26h"]),
            "stay": pd.to_timedelta([2, 5], unit="D"),
            "mass": ["2 kg", "3 kg"],
            "batch": pd.Categorical(["2024-01-01", "2024-01-08"]),
            "y": [1, 4],
        }
    )
    means = [hatmatrix.fit(frame, f"{name} ~ 1").beta[0] for name in frame.columns[:7]]
    assert means == [1.75, 1.5, 1.5, 6, 12.75, 3.5, 2.5]
    assert hatmatrix.fit(frame, "y ~ batch").terms[1:] == ["batch2024-01-08"]
    assert hatmatrix.fit({"day": moments.to_numpy(), "y": [1, 4]}).beta == [-1, 2]
