import json
from pathlib import Path

import pytest
from homework.classroom import TASKS

from hatmatrix.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """A command, in a folder that has line.csv and tasks.json."""
    monkeypatch.setattr("hatmatrix.homework.variants.by_hand._LAYOUT_TRIES", 20)
    (tmp_path / "desk").mkdir()
    monkeypatch.chdir(tmp_path / "desk")
    Path("line.csv").write_text("x,y\n1,2\n2,5\n3,3\n6,8\n")
    Path("tasks.json").write_text(json.dumps(TASKS))

    def run(*arguments):
        status = main(list(map(str, arguments)))
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def assign(run):
    """Issues to some ids, or to a roster that is already there."""

    def assign(roster, *options, data="line.csv", to="hw"):
        if not isinstance(roster, str):
            Path("roster.csv").write_text("\n".join(["id", *roster]), encoding="utf-8")
            roster = "roster.csv"
        usual = ("--tasks", "tasks.json", "--seed", 1, "--paper", "none", "--title", "Lines")
        return run("assign", data, "--roster", roster, "-o", to, *usual, *options)

    return assign


@pytest.fixture
def marked(run):
    def marked(source="in", *options):
        status, out, err = run("check", source, "--against", "hw", "--json", *options)
        assert status == 0, err
        return json.loads(out)

    return marked
