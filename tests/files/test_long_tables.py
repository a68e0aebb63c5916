"""A long table is packed in arrays. Nothing that a user sees may depend on that."""

import csv
import io
import json
import random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hatmatrix
from hatmatrix.cli import main
from hatmatrix.document import edits
from hatmatrix.files import load
from hatmatrix.files.importing.packed_rows import split_packed
from hatmatrix.files.saved import decode, encode
from hatmatrix.regression import derive
from hatmatrix.regression.ranking import highest_leverages
from hatmatrix.syntax.packed import PackedCells

ROWS = 300


@pytest.fixture(autouse=True)
def _several_blocks(monkeypatch):
    monkeypatch.setattr("hatmatrix.document.table.BLOCK_ROWS", 128)


def both_ways(work):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("hatmatrix.syntax.packed._FEWEST_ROWS", 10**9)
        cell_by_cell = work()
    assert work() == cell_by_cell
    return cell_by_cell


def outcome(data, formula=None, **options):
    try:
        loaded = load(data, formula)
        result = hatmatrix.fit(loaded, **options)
    except hatmatrix.UserError as error:
        return str(error)
    is_file = formula is None
    return encode(loaded.document), loaded.notices, repr(result), is_file or result.to_json()


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*'1a,,\n\n "é', '"b"', '"1,\n2"', '""']), max_size=14))
def test_lines_are_split_as_the_csv_module_splits_them(pieces):
    text = "".join(pieces) + "\n"
    if (rows := split_packed('# a, "b\n', text, ",")) is not None:
        expected = map(tuple, csv.reader(io.StringIO(text), skipinitialspace=True))
        assert list(rows) == [('# a, "b',), *expected]


def lines(delimiter=",", spell="{:.2f}".format):
    dice = random.Random(1)
    rows = ([spell(dice.gauss(1, 9)) for _ in range(3)] for _ in range(ROWS))
    return [delimiter.join(row) for row in (["u", "v", "y"], *rows)]


def among(*extra, at=200):
    return [*lines()[:at], *extra, *lines()[at:]]


FILES = {
    "plain": lines(),
    "doubles": lines(spell=repr),
    "exponents": lines(";", "{:.18e}".format),
    "no header": lines("\t")[1:],
    "one column": [line.partition(",")[0] for line in lines()],
    "spaces after commas": lines(", "),
    "decimal commas": [line.replace(".", ",") for line in lines(";")],
    "points that may group": lines(";", lambda x: f"{abs(x) + 1:.3f}"),
    "from R": [f'"{i or ""}",{line},"{"gab"[i and 1 + i % 2]}"' for i, line in enumerate(lines())],
    "titles and notes": ["# By hand, 2024", "Survey", "", *lines(), "", "Source: our own work"],
    "a declared code": ["Missing: -999", *among("1,-999,2")],
    "blanks": among("1,,2", "NA,3,4", "5,6", ",,"),
    "markers": among("1,?,2", "-,3,4"),
    "arithmetic": among("1/3,sqrt(2),1e3", "+4,.5,6."),
    "a stray word": among("1,abc,2"),
    "a repeated header": among("u,v,y"),
    "a rule and a comment": among("---,---,---", "# halfway"),
    "a total": [*lines(), "Total,1,2"],
    "a second table": among("", "a,b,c"),
    "an extra cell": among("1,2,3,4"),
    "an open quote": among('1,"2,3'),
    "a lost tab": [*lines("\t"), "1 2\t3"],
    "a remark beside": among("1,2,3,,check this", at=3),
}


@pytest.mark.parametrize("kind", FILES)
def test_files(kind, tmp_path):
    path = tmp_path / "data.csv"
    path.write_text("\r\n".join(FILES[kind]), "utf-8")
    both_ways(lambda: outcome(path))


def frame():
    dice = np.random.default_rng(2)
    x = dice.normal(size=ROWS)
    return pd.DataFrame(
        {
            "x": x,
            "short": dice.uniform(1, 9, ROWS).round(2),
            "whole": dice.integers(1, 4, ROWS, dtype="int32"),
            "gaps": np.where(dice.random(ROWS) < 0.1, np.nan, dice.normal(size=ROWS) * 1e-7),
            "twice": 2 * x + 1,
            "g": pd.Categorical(dice.choice(["b", "a", None], ROWS), ["c", "b", "a"]),
            "y": x + dice.normal(size=ROWS),
            "alone": 1 * (np.arange(ROWS) == 7),
            "outlying": x + 1e6 * (np.arange(ROWS) == 9),
        }
    )


@pytest.mark.parametrize(
    ("formula", "options"),
    [
        ("y ~ x + short + gaps", {}),
        ("y ~ x * g + factor(whole)", {}),
        ("y ~ x + twice", {}),
        ("log(short) ~ poly(x, 2) + x:short + log2(whole) + I(x^3 * short)", {}),
        ("y ~ x + g", {"weights": "short"}),
        ("y ~ x + short", {"ridge": 2}),
        ("whole ~ g", {}),
        ("outlying ~ short + alone", {}),
        ("twice ~ I(2 * x)", {}),
    ],
)
def test_data_frames(formula, options):
    assert not isinstance(both_ways(lambda: outcome(frame(), formula, **options)), str)


def test_the_json_of_many_rows_is_the_same_from_the_command(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("hatmatrix.cli.fit._MANY_ROWS", ROWS)
    frame().to_csv(path := tmp_path / "data.csv", index=False)
    assert main(["fit", str(path), "--formula", "y ~ x + alone", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == hatmatrix.fit(frame(), "y ~ x + alone").to_json()


@pytest.mark.parametrize("formula", ["y ~ x + short", "y ~ g"])
def test_the_highest_leverages_are_those_of_an_exact_sort(formula):
    fit = derive(load(frame(), formula).document).fit
    assert highest_leverages(fit, 10) == sorted(range(fit.n), key=lambda i: -fit.leverages[i])[:10]


def test_a_frame_that_changes_later_leaves_its_document_alone():
    numbers = np.arange(2.0 * ROWS).reshape(-1, 2)
    table = load(numbers).document.table
    numbers[:] = 7
    assert isinstance(table.blocks[0].columns[0], PackedCells)
    assert table.cell(ROWS - 1, 1) == str(2 * ROWS - 1)


def test_edits_to_packed_blocks_give_the_fit_of_the_saved_document():
    snapshot = derive(load(frame(), "y ~ x + short + g").document)
    for edit, *arguments in [
        (edits.set_cell, 5, 0, "1/3"),
        (edits.set_cell, 6, 0, "2"),
        (edits.set_cell, 200, 6, "-4.5"),
        (edits.switch_rows, range(128, 256), False),
        (edits.delete_rows, [0, 299]),
        (edits.switch_rows, range(127, 255), True),
    ]:
        snapshot = derive(edit(snapshot.document, *arguments), snapshot)
        saved = encode(snapshot.document)
        gram = both_ways(lambda saved=saved: derive(decode(saved, "saved")).fit.frame.gram)
        assert snapshot.fit.frame.gram == gram
