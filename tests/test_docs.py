"""The manual's examples run, and its links lead somewhere."""

import json
import re
import shlex
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from fitting import fit_of

from hatmatrix.algebra import Values
from hatmatrix.cli import main
from hatmatrix.document.document import Answer
from hatmatrix.files import load, load_example, save
from hatmatrix.files.saved_tasks import tasks_from_json
from hatmatrix.practice import Exercise, mark_exercise, read_answers, right_answer
from hatmatrix.ui.shell.manual import CONTENTS, SHORTCUTS, anchor_of

ROOT = Path(__file__).parent.parent
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
JSON = r"^```json\n(.*?)^```"
FOR_DEVELOPERS = {"architecture", "developing", "performance"}
RUN_ELSEWHERE = ("plugins", "deployment")
"""Their examples open windows, so the tests of hosts run them in processes of their own."""


@pytest.fixture
def _files_named_in_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("points.csv").write_text("x,y\n1,2\n2,5\n3,3\na,8\n")
    book = openpyxl.Workbook()
    book.active.title = "Spring"
    for row in (("x", "y"), (1, 2), (2, 5), (3, 3)):
        book.active.append(row)
    book.save("marks.xlsx")
    blocks = re.findall(JSON, (ROOT / "docs/marking.md").read_text(encoding="utf-8"), re.M | re.S)
    for name, text in zip(("tasks.json", "answers.json"), blocks, strict=True):
        Path(name).write_text(text, encoding="utf-8")
    Path("roster.csv").write_text("id,name\n007,Ada\n")
    Path("handed-in").mkdir()
    answered = replace(load_example("first-line"), answers={"sse": Answer((("69/14",),))})
    for path in ("ada.hatmatrix", "handed-in/ada.hatmatrix"):
        save(answered, Path(path))


def found(pattern):
    return [
        pytest.param(text, id=f"{page.stem}-{k}")
        for page in MANUAL
        if page.stem not in RUN_ELSEWHERE
        for k, text in enumerate(re.findall(pattern, page.read_text(encoding="utf-8"), re.M | re.S))
    ]


@pytest.mark.parametrize("code", found(r"^```python\n(.*?)^```"))
def test_python_examples(code, _files_named_in_the_manual):
    names = {}
    exec(code, names)  # noqa: S102 - the manual's own text
    if "LESSON" in names:
        fit = fit_of(x="1 2 3 6", y="2 5 3 8")
        lines = [
            line for step in names["LESSON"].steps(fit) for line in (*step.general, *step.numbers)
        ]
        assert lines
        assert all(line.holds(Values.of_fit(fit)) for line in lines)


@pytest.mark.parametrize("command", found(r"^(?:\$ )?hatmatrix ([^\n]*)$"))
def test_commands(command, _files_named_in_the_manual, capsys):
    if "--against week-3" in command:
        main(shlex.split("assign ada.hatmatrix --roster roster.csv --paper none -o week-3"))
        capsys.readouterr()
    before = set(Path().iterdir())
    assert main(shlex.split(command, comments=True)) == 0
    assert capsys.readouterr().out or set(Path().iterdir()) > before


@pytest.mark.parametrize("text", found(JSON))
def test_json_examples(text, tmp_path):
    """Each is a document, a list of tasks or a set of answers."""
    path, line, fields = tmp_path / "a.hatmatrix", load_example("first-line"), json.loads(text)
    path.write_text(text, encoding="utf-8")
    if "format" in fields:
        assert Exercise.of(load(path).document).fit.rank
    elif isinstance(fields, list):
        tasks = tasks_from_json(fields, line.notation)
        exercise = Exercise.of(replace(line, tasks=tasks))
        answers = {task.name: right_answer(exercise, task) for task in tasks}
        assert all(mark.earned for mark in mark_exercise(exercise, answers).values())
    else:
        marks = mark_exercise(Exercise.of(line), read_answers(path, Exercise.of(line)))
        assert marks.keys() == fields.keys() and all(mark.earned for mark in marks.values())


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.stem)
def test_links_lead_to_a_page_and_a_heading(page):
    for target, anchor in links(page):
        assert (page.parent / target).exists()
        if anchor:
            text = (page.parent / target if target else page).read_text(encoding="utf-8")
            assert anchor in map(anchor_of, re.findall(r"^#+ (.*)", text, re.M)), (target, anchor)


def test_the_help_menu_has_the_users_pages_and_nothing_for_developers():
    in_help = {name for names in CONTENTS.values() for name in names} - {SHORTCUTS}
    assert in_help == {page.stem for page in MANUAL[1:]} - FOR_DEVELOPERS
    for page in (page for page in MANUAL if page.stem in in_help):
        assert {Path(target).stem for target, _ in links(page) if target} <= in_help, page


def test_the_readme_lists_every_page():
    listed = {Path(target).stem for target, _ in links(MANUAL[0]) if target.startswith("docs/")}
    assert listed >= {page.stem for page in MANUAL[1:]}


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
