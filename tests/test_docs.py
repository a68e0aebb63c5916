"""The manual's examples run, and its links lead somewhere."""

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
from hatmatrix.files import load_example, save
from hatmatrix.ui.shell.help import PAGES

ROOT = Path(__file__).parent.parent
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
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


@pytest.mark.parametrize("command", found(r"^(?:\$ )?hatmatrix ([^\n[]*)$"))
def test_commands(command, _files_named_in_the_manual, capsys):
    before = set(Path().iterdir())
    assert main(shlex.split(command, comments=True)) == 0
    assert capsys.readouterr().out or set(Path().iterdir()) > before


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.stem)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_help_menu_and_the_readme_list_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert (
        {page.stem for page in MANUAL[1:]}
        == set(PAGES)
        == set(re.findall(r"docs/([\w-]+)\.md", readme))
    )
