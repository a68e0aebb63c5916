import shutil
import subprocess
from dataclasses import replace

import pytest
from export.running import pdf_text

from hatmatrix.cli import main
from hatmatrix.document.document import Answer
from hatmatrix.errors import UserError
from hatmatrix.export.reports import pdf
from hatmatrix.export.reports.worksheets import write_worksheets
from hatmatrix.files import load, save
from hatmatrix.practice import KINDS, Exercise, generate, make_problem
from hatmatrix.practice.hints import worked
from hatmatrix.progress import watching


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler is not installed")
def test_each_problem_has_one_sheet_a_key_that_starts_a_page_and_a_document(tmp_path):
    problems = [make_problem(kind, 40 + k) for k, kind in enumerate(KINDS)]
    write_worksheets(problems, tmp_path / "new" / "set", "letter")
    sheets, pages = (
        pdf_text(tmp_path / "new" / "set" / name).split("\f")[:-1]
        for name in ("worksheets.pdf", "key.pdf")
    )
    keys = [page for page in pages if page.startswith("Key to problem")]
    for number, (problem, sheet, key) in enumerate(zip(problems, sheets, keys, strict=True), 1):
        assert f"Problem {number}" in sheet and f"Key to problem {number}" in key
        assert f"seed {problem.seed}" in sheet and f"seed {problem.seed}" in key
        assert "=" not in sheet
        document = load(tmp_path / "new" / "set" / f"problem-{number:02}.hatmatrix").document
        assert document == problem.document and document.exercise


@pytest.mark.parametrize("kind", KINDS)
def test_every_equation_of_a_key_is_true(kind):
    exercise = Exercise.of(make_problem(kind, 3).document)
    steps = [step for task in exercise.tasks for step in worked(exercise, task, brief=True)]
    lines = [line for step in steps for line in step.lines if set(line.relations) == {"="}]
    assert len(lines) >= 8
    for line in lines:
        first, *others = (exercise.expressions.value(side).rows() for side in line.sides)
        assert all(other == first for other in others)


def test_a_document_with_answers_in_it_is_never_replaced(tmp_path):
    write_worksheets(generate("line", 1, 2), tmp_path)
    path = tmp_path / "problem-02.hatmatrix"
    save(replace(load(path).document, answers={"sse": Answer((("4",),))}), path)
    before = contents(tmp_path)
    with pytest.raises(UserError, match="someone’s work"):
        write_worksheets(generate("line", 2, 2), tmp_path)
    assert contents(tmp_path) == before


def test_a_smaller_set_leaves_no_problem_of_the_last_one_behind(tmp_path):
    write_worksheets(generate("line", 1, 3), tmp_path)
    write_worksheets(generate("line", 2, 1), tmp_path)
    assert set(contents(tmp_path)) == {"problem-01.hatmatrix", "worksheets.pdf", "key.pdf"}


@pytest.mark.parametrize("name", ["key.pdf", "worksheets.pdf", "problem-01.hatmatrix"])
def test_a_file_of_the_users_own_is_replaced_only_by_force(name, tmp_path, capsys):
    (tmp_path / name).write_text("mine")
    command = ["practice", "-o", str(tmp_path)]
    assert main(command) == 2
    assert f"“{name}”" in (message := capsys.readouterr().err) and "--force" in message
    assert contents(tmp_path) == {name: b"mine"}
    assert main([*command, "--force"]) == 0
    assert contents(tmp_path)[name] != b"mine"


def test_an_annotated_key_is_no_longer_ours(tmp_path):
    write_worksheets(generate("line", 1, 1), tmp_path)
    with (tmp_path / "key.pdf").open("ab") as key:
        key.write(b"9 0 obj <</Type /Annot>> endobj")
    with pytest.raises(UserError, match="“key"):
        write_worksheets(generate("line", 2, 1), tmp_path)


def test_even_force_deletes_nobodys_work(tmp_path):
    write_worksheets(generate("line", 1, 3), tmp_path)
    path = tmp_path / "problem-03.hatmatrix"
    save(replace(load(path).document, note="My working"), path)
    write_worksheets(generate("line", 2, 1), tmp_path, force=True)
    assert load(path).document.note == "My working"
    assert not (tmp_path / "problem-02.hatmatrix").exists()


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler is not installed")
def test_a_set_made_in_batches_counts_its_progress_and_its_pages_upwards(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf, "BATCH_CHARACTERS", 2000)
    counts = []
    with watching(lambda done, total: total == 1000 and counts.append(done)):
        write_worksheets(generate("line", 1, 3), tmp_path)
    assert counts == sorted(counts) and len(set(counts)) > 5
    for name in ("worksheets.pdf", "key.pdf"):
        pages = pdf_text(tmp_path / name).split("\f")[:-1]
        assert [int(page.split()[-1]) for page in pages] == list(range(1, max(len(pages), 3) + 1))


def test_cancelling_ends_typst_and_writes_nothing(tmp_path, monkeypatch):
    started, start = [], subprocess.Popen

    def recorded(*arguments, **options):
        started.append(start(*arguments, **options))
        return started[-1]

    def cancel(done, total):
        if started:
            raise KeyboardInterrupt

    monkeypatch.setattr(subprocess, "Popen", recorded)
    with watching(cancel), pytest.raises(KeyboardInterrupt):
        write_worksheets(generate("line", 1, 5), tmp_path / "set")
    assert [process.poll() not in (None, 0) for process in started] == [True]
    assert contents(tmp_path) == {}


def test_a_failure_on_the_last_file_puts_everything_back(tmp_path):
    write_worksheets(generate("line", 1, 1), tmp_path)
    (tmp_path / "key.pdf").unlink()
    (tmp_path / "key.pdf").mkdir()
    before = contents(tmp_path)
    with pytest.raises(UserError, match="It is a folder"):
        write_worksheets(generate("line", 2, 3), tmp_path)
    assert contents(tmp_path) == before


def test_a_file_in_the_place_of_the_folder_is_refused(tmp_path):
    (tmp_path / "set").write_text("mine")
    with pytest.raises(UserError, match="cannot be used as a folder"):
        write_worksheets(generate("line", 1, 1), tmp_path / "set")
