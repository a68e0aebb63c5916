"""Numbers in spellings that could pass for labels, and labels that could pass for two."""

import json

import pytest

import hatmatrix
from hatmatrix.document import edits
from hatmatrix.files import Options, load, read_clipboard
from hatmatrix.files.saved import decode, encode
from hatmatrix.regression import derive
from hatmatrix.syntax import read_number


def loaded(tmp_path, cells, **arguments):
    lines = (f"{cell};{k * k}" for k, cell in enumerate(cells.split("|")))
    (tmp_path / "data.csv").write_text("\n".join(["x;y", *lines]), "utf-8")
    return load(tmp_path / "data.csv", **arguments)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ("900K|1.2M|750k|2B", [900_000, 1_200_000, 750_000, 2 * 10**9]),
        ("900K|1,5M|950|-2M", [900_000, 1_500_000, 950, -2_000_000]),
        ("300K|310K|273K", [300, 310, 273]),
        ("5'4\"|5'11\"|6'|5′ 7″|6 ft 2 in", [64, 71, 72, 67, 74]),
        ("3x|10×|4X|1", [3, 10, 4, 1]),
        ("'1|'-2|5|'30", [1, -2, 5, 30]),
        ('="1"|="007"|=5', [1, 7, 5]),
        ("'98|'99|'00|'01", [1998, 1999, 2000, 2001]),
    ],
)
def test_they_are_numbers_and_a_notice_says_so(tmp_path, cells, numbers):
    found = loaded(tmp_path, cells)
    assert [read_number(cell).number for cell in found.document.table.column(0)] == numbers
    assert hatmatrix.fit(found).terms == ["(Intercept)", "x"]
    assert f"{cells.partition('|')[0]} is read as" in found.notices[0]


@pytest.mark.parametrize("cells", ["1B|2B|3B|1B", "~5|~7|~9|~5", "4'35\"|4'50\"|5'02\"|4'35\""])
def test_those_in_doubt_are_labels_and_a_notice_says_so(tmp_path, cells):
    found = loaded(tmp_path, cells)
    assert found.document.table.column(0) == cells.split("|")
    assert "is read as a label" in found.notices[0]


@pytest.mark.parametrize(
    ("cells", "arguments"),
    [
        ("1A|1B|2A|2B", {}),
        ("25M|30F|41M", {}),
        ("3x|2x|5x", {"symbols": {"x": "2"}, "formula": "y ~ 1"}),
        ("5K|10K|5K", {"options": Options(types={"x": "category"})}),
    ],
)
def test_labels_stay_as_they_are(tmp_path, cells, arguments):
    assert loaded(tmp_path, cells, **arguments).document.table.column(0) == cells.split("|")


def test_a_paste_with_no_header_in_which_every_number_is_kept_as_text():
    pasted = read_clipboard('="1",="2"\n="3",="4.5"\n="5",="7"')
    assert (pasted.names, pasted.columns) == (None, [["1", "3", "5"], ["2", "4.5", "7"]])


def test_two_spellings_of_an_accented_label_are_one_category():
    whole, in_parts = "caf\u00e9", "cafe\u0301"
    data = {"g": [whole, "bar", "other", "bar", "tea"], "y": [1, 2, 4, 8, 9]}
    document = load(data, "y ~ g").document
    fields = json.loads(encode(document)) | {"baselines": {"g": in_parts}}
    fields["rows"][2][0] = in_parts
    saved = decode(json.dumps(fields).encode(), "saved")
    assert hatmatrix.fit(saved).terms == ["(Intercept)", "gbar", "gtea"]
    assert hatmatrix.fit(saved, f'y ~ I(g == "{in_parts}")').beta[1] * 6 == 15 - 38
    assert derive(edits.set_cell(document, 2, 0, in_parts)).fit.p == 3
