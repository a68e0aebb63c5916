"""A folder of a course's own examples."""

import os
from dataclasses import replace

import pytest
from driving import choose, column

from hatmatrix.cli import main
from hatmatrix.files import examples, load, load_example, save


@pytest.fixture
def course(tmp_path, monkeypatch):
    document = load({"x": [1, 2, 3], "y": [4, 4, 7]}).document
    save(replace(document, title="Week 2 & on"), tmp_path / "b.hatmatrix")
    save(document, tmp_path / "a.hatmatrix")
    save(replace(document, title="Our outlier"), tmp_path / "outlier.hatmatrix")
    (tmp_path / "notes.txt").write_text("Not an example")
    monkeypatch.setenv("HATMATRIX_EXAMPLES", os.pathsep.join([str(tmp_path / "no"), str(tmp_path)]))
    return tmp_path


def test_they_join_the_menu_and_open_as_copies(course, tutor):
    titles = [command.title for command in tutor.filing.example_commands() if command]
    assert titles[-3:] == ["a", "Week 2 & on", "Our outlier"]
    choose(tutor, "File", "Examples", "Week 2")
    assert column(tutor, "y") == ["4", "4", "7"] and tutor.filing.save_state.path is None


def test_they_never_hide_a_built_in_example(course):
    assert load_example("outlier").title != "Our outlier" == load_example("course-outlier").title


def test_a_damaged_one_is_left_out_and_fails_the_self_test(course, qapp, capsys, monkeypatch):
    monkeypatch.setenv("QT_API", os.environ["QT_API"])
    (course / "c.hatmatrix").write_text("{")
    assert "c" not in dict(examples())
    assert main(["--self-test"]) == 1
    assert "c.hatmatrix" in capsys.readouterr().err
