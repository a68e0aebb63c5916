"""Save, then open: nothing changes, and nothing is lost when either goes wrong."""

import errno
import json
import os
import subprocess
import sys
from dataclasses import fields, replace
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hatmatrix
from hatmatrix import UserError
from hatmatrix.document import Document, Table
from hatmatrix.document.document import Answer
from hatmatrix.files import examples, load, load_example, save, write_bytes
from hatmatrix.files.recent import forget_recent_files, recent_files, remember, state_folder
from hatmatrix.files.saved import decode, encode
from hatmatrix.notation import PRESETS, Notation
from hatmatrix.syntax import Formula, Name
from hatmatrix.syntax.column_types import ColumnType

FIXTURE = Path(__file__).parent / "fixtures" / "version-1.hatmatrix"
TEXT = st.text(st.characters() | st.sampled_from('",[]\\\n'), max_size=8)
ANSWERS = st.builds(Answer, st.tuples(st.tuples(TEXT, TEXT)), TEXT)


@st.composite
def documents(draw):
    names = draw(st.lists(TEXT.filter(str.strip), min_size=1, max_size=3, unique=True))
    rows = draw(st.integers(0, 4))
    columns = {name: draw(st.lists(TEXT, min_size=rows, max_size=rows)) for name in names}
    return Document(
        Table.of(columns, [row for row in range(rows) if draw(st.booleans())]),
        str(Formula(Name(names[-1]), tuple((Name(name),) for name in names[:-1]))),
        baselines=draw(st.dictionaries(st.sampled_from(names), TEXT)),
        symbols=draw(st.dictionaries(st.sampled_from("abc"), st.sampled_from(["2", "1/3", "pi"]))),
        types=draw(st.dictionaries(st.sampled_from(names), st.sampled_from(ColumnType))),
        title=draw(TEXT),
        note=draw(TEXT),
        answers=draw(st.dictionaries(st.sampled_from(["beta", "slope"]), ANSWERS, max_size=2)),
        exercise=draw(st.booleans()),
        notation=draw(st.sampled_from([*PRESETS.values(), Notation(sse="SSR", columns="p+1")])),
    )


@settings(max_examples=150)
@given(documents())
def test_save_then_open_changes_nothing(document):
    assert decode(encode(document), "work") == document


def test_a_table_of_several_blocks_survives(tmp_path):
    document = Document(Table.of({"y": list(map(str, range(2500)))}, [0, 2499]), "y ~ 1")
    save(document, tmp_path / "long.hatmatrix")
    loaded = load(tmp_path / "long.hatmatrix")
    assert (loaded.document, loaded.path) == (document, tmp_path / "long.hatmatrix")


def test_every_field_of_a_document_is_written():
    document = load(FIXTURE).document
    written = json.loads(encode(replace(document, other_problems=(document,)))).keys() | {"table"}
    assert {field.name for field in fields(Document)} <= written


def test_version_1_still_opens():
    document = load(FIXTURE).document
    assert document.title == "Seedlings, week 3"
    assert document.notation == Notation("kutner", "′", "Y", "RSS", "p+1")
    assert document.table.column(2) == ["2.50", "a", "9/2", "0", "6.5", "NA"]
    fit = hatmatrix.fit(FIXTURE)
    assert (fit.rows_used, fit.terms[-1]) == ([1, 2, 3, 5], "lightshade")
    assert fit.beta == [Fraction(7, 2), 1, -2]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 3', "newer version"),
        ('"version": 1', '"version": "1"', "“version” is not valid"),
        ('"hatmatrix"', '"other"', "not a Hat Matrix document"),
        ("  ]\n}", "", "Line 20 cannot be read"),
        ('"rows"', '"lines"', "“rows” is missing"),
        ('"2.50"', "2.5", "Row 1 "),
        (', "a"]', "]", "Row 2 "),
        ('"rows"', '"answers": {"beta": {"rows": [[]]}}, "rows"', "“answers” is not valid"),
        ("[4]", "[7]", "does not exist"),
        ('"kutner"', "[]", "“notation” is not valid"),
        ('"sse"', '"colour"', "“notation” is not valid"),
        ('"7/2"', '"9^9^9^9"', "exponent"),
        ("~ week", "~ month", "no column named “month”"),
        ('["week", "light"', '["week", "week"', "already a column"),
        ('"Seedlings, week 3"', "null", "“title” is not valid"),
        ('"Seedlings, week 3"', "[" * 5000 + "]" * 5000, "damaged"),
    ],
    ids=lambda value: value[:16],
)
def test_a_damaged_or_newer_file_is_explained_and_left_alone(tmp_path, old, new, message):
    content = FIXTURE.read_text("utf-8").replace(old, new).encode()
    (tmp_path / "work.hatmatrix").write_bytes(content)
    with pytest.raises(UserError, match=message):
        load(tmp_path / "work.hatmatrix")
    assert (tmp_path / "work.hatmatrix").read_bytes() == content


def test_a_full_disk_keeps_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "work").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match="disk is full"):
        write_bytes(tmp_path / "work", b"new")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"work": b"old"}


def test_a_read_only_file_and_a_vanished_folder(tmp_path):
    (tmp_path / "work").write_bytes(b"old")
    (tmp_path / "work").chmod(0o444)
    with pytest.raises(UserError, match="read-only"):
        write_bytes(tmp_path / "work", b"new")
    assert (tmp_path / "work").read_bytes() == b"old"
    with pytest.raises(UserError, match="folder does not exist"):
        write_bytes(tmp_path / "gone" / "work", b"new")


@pytest.mark.skipif(os.name != "posix", reason="needs links and permissions")
def test_saving_keeps_a_link_and_a_private_file_private(tmp_path):
    (tmp_path / "work").touch(0o600)
    (tmp_path / "link").symlink_to("work")
    write_bytes(tmp_path / "link", b"new")
    assert (tmp_path / "work").read_bytes() == b"new"
    assert (tmp_path / "work").stat().st_mode & 0o777 == 0o600


def test_killing_in_mid_save_keeps_the_old_file(tmp_path):
    stall = (
        "import os, sys; from hatmatrix.files import load_example, save\n"
        "os.fsync = lambda _: (print('writing', flush=True), input())\n"
        "save(load_example('mean'), sys.argv[1])"
    )
    path = tmp_path / "work.hatmatrix"
    save(load_example("parabola"), path)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", stall, path], **pipes) as saver:
        assert saver.stdout.readline().strip() == b"writing"
        saver.kill()
        saver.wait()
    assert load(path).document == load_example("parabola")
    (draft,) = tmp_path.glob(".*.tmp")
    os.utime(draft, (0, 0))
    save(load_example("mean"), path)
    assert list(tmp_path.iterdir()) == [path]


def test_recent_files(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_state_path", lambda *_, **__: tmp_path / "state")
    paths = [tmp_path / f"{k}.csv" for k in range(10)]
    for path in [*paths, paths[5]]:
        path.touch()
        remember(path)
    paths[8].unlink()
    assert [path.stem for path in recent_files()] == list("5976432")
    forget_recent_files()
    assert not list(state_folder().iterdir())


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.name)
def test_every_example_fits_and_says_its_point(example):
    document = load_example(example.name)
    assert document.title == example.title
    assert document.note.endswith(".")
    assert len(hatmatrix.fit(document).rows_used) == document.table.row_count


def test_the_examples_show_what_their_notes_say():
    flip = load_example("sign-flip")
    assert hatmatrix.fit(flip, "score ~ tutoring").beta[1] < 0 < hatmatrix.fit(flip).beta[1]
    lever = hatmatrix.fit(load_example("high-leverage"))
    assert lever.leverage[-1] > 0.9 and lever.cooks_distance[-1] < 0.05
    assert hatmatrix.fit(load_example("dummy-trap")).beta[-1] is None
    with pytest.raises(UserError, match="first-line"):
        load_example("../examples/mean")
