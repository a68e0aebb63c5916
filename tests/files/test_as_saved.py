"""Gradebooks, agencies' exports, books' tables and workbooks, as they are really saved."""

import threading
from datetime import date

import pytest
from bs4.dammit import UnicodeDammit
from files.test_finding import BODY, CLEAN, NAMED, X, Y, below_header, columns, opened
from files.workbooks import xlsx
from openpyxl import Workbook

import hatmatrix
from hatmatrix import UserError
from hatmatrix.files import Ambiguous, Options, load
from hatmatrix.files.importing.sources import workbooks
from hatmatrix.files.importing.sources.text import decode_text, plain_lines
from hatmatrix.progress import watching

__all__ = ["opened"]

WITH_IDS = "".join(f"S{k},{k + 70},{line}\n" for k, line in enumerate(BODY.split()))
FILES = {
    "a remark under one heading": "who,id,x,y\n,,Manual Posting,\n" + WITH_IDS,
    "numbered columns": below_header(CLEAN, "(1),(2)"),
    "numbered columns above": "(1),(2)\n" + CLEAN,
    "uncertainties": below_header(CLEAN, "±0.5,±1"),
    "a total beside a mean": NAMED + "Total/avg,31,11.8\n",
    "results with no gap": NAMED + "Slope,1.45,\nCorrelation,0.95,\n",
    "commented names and units": "#x y\n#m kg\n" + BODY.replace(",", " "),
    "printed vectors": "> x\n[1]  2  3  5\n[4]  8 13\n> y\n[1]  7  4 12 15 21\n",
    "a printed list": "$x\n[1]  2  3  5  8 13\n\n$y\n[1]  7  4 12 15 21\n",
    "many empty lines": CLEAN + ",\n\n" * 150_000,
}


@pytest.mark.parametrize("kind", FILES)
def test_the_table_comes_back(opened, kind):
    found = columns(opened(FILES[kind], "y ~ x"))
    assert (found["x"], found["y"]) == (X, Y)


def test_a_long_gap_is_closed_up_only_in_a_file_past_the_limit_on_rows():
    assert plain_lines("1\n" + "\n" * 300_000 + "2\n").count("\n") < 200
    assert plain_lines("1\n" + "\n" * 300 + "2\n").count("\n") == 302


@pytest.mark.parametrize(
    "text",
    [
        below_header(NAMED, "Max,20,25"),
        NAMED + "Possible,20,25\n",
        NAMED + "Weighted average,6.5,12.25\n",
        NAMED + "Max score,20,25",
    ],
)
def test_a_row_that_may_be_full_marks_or_another_mean_is_asked_about(opened, text):
    with pytest.raises(Ambiguous, match="--totals"):
        opened(text)
    assert columns(opened(text, totals="yes"))["y"] == Y


@pytest.mark.parametrize("row", ["Max,20,25", "Possible,4,9"])
def test_an_observation_with_such_a_label_stays(opened, row):
    assert len(columns(opened(NAMED + row))["y"]) == 6


def test_successive_years_beside_a_word_are_a_header(opened):
    assert columns(opened(NAMED.replace("x,y", "2019,2020")))["2020"] == Y


@pytest.mark.parametrize(
    ("note", "cell"),
    [("Missing: -999", "-999.00"), ("# Missing months are denoted by -99.99.", "-99.99")],
)
def test_a_code_that_the_notes_declare_is_missing(opened, note, cell):
    loaded = opened(f"{note}\n{CLEAN}21,{cell}\n")
    assert columns(loaded)["y"] == [*Y, ""]
    assert "is read as missing" in " ".join(loaded.notices)
    assert columns(opened(f"{CLEAN}21,{cell}\n"))["y"] == [*Y, cell]


def test_repeated_headings_with_no_gap_are_asked_about(opened):
    text = "x y x y\n1 2 4 9\n2 3 5 9\n3 7 6 14\n"
    with pytest.raises(Ambiguous, match="--range A1:B4 or --range C1:D4 or --range A1:D4"):
        opened(text)
    assert columns(opened(text, range="C1:D4"))["y"] == ["9", "9", "14"]


@pytest.mark.parametrize(
    "cells", [("Nov-23", "Dec-23", "Feb-24"), ("2023M11", "2023M12", "2024M02")]
)
def test_months_count_in_days(opened, cells):
    days = [
        (date(*month, 1) - date(1970, 1, 1)).days for month in [(2023, 11), (2023, 12), (2024, 2)]
    ]
    text = "x,y\n" + "".join(f"{cell},{2 * day}\n" for cell, day in zip(cells, days, strict=True))
    assert hatmatrix.fit(opened(text, "y ~ x")).beta == [0, 2]


def test_days_of_a_month_are_not_taken_for_years(opened):
    found = columns(opened("x,y\nJan-24,1\nJan-25,3\nJan-29,4\nFeb-02,4\n", "y ~ 1"))
    assert found["x"][0] == "Jan-24"


@pytest.mark.parametrize(
    "cells",
    [
        ('1"', '2"', '4"'),
        ("0.1D+01", "0.2D+01", "40D-01"),
        ("10 x 10^-1", "0.2x10^1", "4"),
        ("$0.001K", "$2", "$0.000004M"),
        ("1k", "2k", "4k"),
    ],
)
def test_inches_and_other_powers_of_ten_are_numbers(opened, cells):
    text = "x\ty\n{}\t3\n{}\t5\n{}\t9\n".format(*cells)
    assert hatmatrix.fit(opened(text, "y ~ x")).beta == [1, 2]


@pytest.mark.parametrize("formula", ["y ˜ x", "y ∼ x", 'lm(y ~ x, data = read.csv("a.csv"))'])
def test_a_formula_copied_from_a_handout(opened, formula):
    assert hatmatrix.fit(opened(CLEAN, formula)).beta == hatmatrix.fit(opened(CLEAN)).beta


@pytest.mark.parametrize("band", [2024, "Day 2"])
def test_a_cell_merged_across_the_table_is_a_subheading(tmp_path, band):
    book = Workbook()
    for row in [("x", "y"), (2, 7), (3, 4), (band,), (5, 12), (8, 15), (13, 21)]:
        book.active.append(row)
    book.active.merge_cells("A4:B4")
    book.save(tmp_path / "a.xlsx")
    assert columns(load(tmp_path / "a.xlsx")) == {"x": X, "y": Y}


def test_a_large_workbook_is_read_without_a_thread(tmp_path, monkeypatch):
    monkeypatch.setattr(workbooks, "_QUICK_WORKBOOK", 0)
    rows = "".join(f"<row><c><v>{k}</v></c><c><v>{k % 7}</v></c></row>" for k in range(60))
    path, threads = xlsx(tmp_path / "a.xlsx", rows), set()
    direct = load(path).document
    monkeypatch.setattr(workbooks, "_opened", None)
    with watching(lambda *_: threads.add(threading.active_count())):
        assert load(path).document == direct
        with pytest.raises(UserError, match="no sheet named “B”"):
            load(path, options=Options(sheet="B"))
    assert threads == {threading.active_count()}


@pytest.mark.parametrize(
    "data",
    [bytes(range(128)), b"+/v8,1", b'<?xml encoding="utf-16"?>', "x,y".encode("utf-16-le"), b"1"],
)
def test_ascii_is_what_the_decoding_library_would_give(data):
    expected = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup
    assert decode_text(data, None) == expected


def test_numbers_that_a_loop_printed_are_one_vector(opened):
    assert columns(opened("".join(f"[1] {y}\n" for y in Y))) == {"y": Y}


@pytest.mark.parametrize(
    "cells", [("18/19", "19/20", "20/21"), ("120 / 80", "131 / 85", "110 / 71")]
)
def test_short_seasons_and_spaced_pressures_are_not_divided(opened, cells):
    loaded = opened("s,x,y\n{},1,3\n{},2,5\n{},4,9\n".format(*cells))
    assert loaded.document.formula == "y ~ x"


def test_two_levels_of_row_names(opened):
    rows = zip("aabbb", "01012", BODY.split(), strict=True)
    loaded = opened(",,x,y\n" + "\n".join(map(",".join, rows)))
    assert (loaded.document.formula, columns(loaded)["x"]) == ("y ~ x", X)


def test_one_word_down_a_column_is_a_category_and_no_mistake(opened):
    loaded = opened("section,x,y\n" + "".join(f"Tue 9,{row}\n" for row in BODY.split()))
    assert (loaded.document.formula, loaded.document.types) == ("y ~ x", {"section": "category"})


@pytest.mark.parametrize("root", ["1/sqrt3", "1/sqrt(3)", "1/√3"])
def test_a_root_in_the_first_row_is_data_however_it_is_spelt(tmp_path, root):
    path = tmp_path / "roots.csv"
    path.write_text(f"x,y\n{root},about 2\n2,5\n3,3\n6,8\n", encoding="utf-8")
    assert load(path).document.table.row_count == 4
