"""Stata, SPSS, SAS and R files."""

import gzip
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest

import hatmatrix
from hatmatrix import UserError
from hatmatrix.files import Options, load, save

FRAME = pd.DataFrame(
    {
        "dose": [1.0, 2, 2, 1, 3, 3],
        "mood": [1.0, 2, 5, 3, 5, 1],
        "x": [0.1, 2, 4, None, 7, 1],
        "y": [3.0, 4, 9, 8, 12, 5],
    }
)
LABELS = {"dose": {1: "low", 2: "medium", 3: "high"}, "mood": {1: "sad", 5: "glad"}}


@pytest.mark.parametrize("write", [pyreadstat.write_dta, pyreadstat.write_sav])
def test_value_labels_name_the_categories(tmp_path, write):
    write(FRAME, path := tmp_path / "data", variable_value_labels=LABELS)
    loaded = load(path)
    assert loaded.document.formula == "y ~ mood + x"
    assert hatmatrix.fit(loaded, "y ~ dose").terms == ["(Intercept)", "dosemedium", "dosehigh"]
    save(loaded.document, tmp_path / "a.hatmatrix")
    assert hatmatrix.fit(tmp_path / "a.hatmatrix", "y ~ factor(dose)").beta == [5.5, 1, 3]
    relevelled = hatmatrix.fit(loaded, 'y ~ relevel(dose, ref = "medium")')
    assert relevelled.beta == [6.5, -1, 2]
    assert hatmatrix.fit(path, "dose ~ 1").beta == [2]
    codes = load(path, "y ~ dose", Options(types={"dose": "number"}))
    assert hatmatrix.fit(codes).terms[1:] == ["dose"]
    assert "5 for “glad”" in " ".join(codes.notices)


@pytest.mark.parametrize(
    "write",
    [pyreadstat.write_xport, pyreadstat.write_por],
)
def test_the_numbers_are_those_of_the_frame(tmp_path, write):
    write(FRAME, path := tmp_path / "data")
    assert hatmatrix.fit(path, "y ~ x").beta == hatmatrix.fit(FRAME, "y ~ x").beta


def test_a_damaged_file_is_refused(tmp_path):
    pyreadstat.write_sav(FRAME, path := tmp_path / "data")
    path.write_bytes(path.read_bytes()[:150])
    with pytest.raises(UserError, match=r"damaged|no data"):
        load(path)


def test_sas():
    fit = hatmatrix.fit(Path(__file__).parent / "fixtures" / "doses.sas7bdat", "y ~ dose + x")
    assert fit.beta == hatmatrix.fit(FRAME, "y ~ dose + x").beta


def test_stata_s_short_floats_and_dates(tmp_path):
    days = pd.to_datetime([date(2024, 5, 17), date(2024, 5, 18)])
    frame = pd.DataFrame({"day": days, "y": np.array([0.1, 2.35], "float32")})
    frame.to_stata(tmp_path / "data.dta", write_index=False, convert_dates={"day": "td"})
    table = load(tmp_path / "data.dta").document.table
    assert (table.column(0), table.column(1)) == (["2024-05-17", "2024-05-18"], ["0.1", "2.35"])


@pytest.mark.parametrize(
    ("name", "call"), [("a.rds", 'readRDS("a.rds")'), ("a.RData", 'get(load("a.RData"))')]
)
def test_r_s_own_files_get_advice(tmp_path, name, call):
    (tmp_path / name).write_bytes(gzip.compress(b"X\n"))
    with pytest.raises(UserError) as refusal:
        load(tmp_path / name)
    assert f'write.csv({call}, "data.csv"' in str(refusal.value)
