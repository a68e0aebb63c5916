"""What the manual's tables say can be typed, can be."""

import re
from pathlib import Path

import pytest
from flint import fmpq

import hatmatrix
from hatmatrix.document import Table, new_document
from hatmatrix.files import load_example
from hatmatrix.language import LineKind, Scope, calculate, parse
from hatmatrix.practice import MISTAKES, SKILLS
from hatmatrix.practice.reduction.reading import read_moves
from hatmatrix.practice.spellings import readings
from hatmatrix.regression import derive

DOCS = Path(__file__).parent.parent / "docs"
PAGES_OF_NAMES = ("skills", "marking", "reasoning", "calculator")
DATA = {
    "x": [1, 2, 3, 5, 6, 8, 9, 12],
    "z": [2, 1, 4, 3, 7, 5, 9, 4],
    "w": [1, 0, 2, 5, 3, 3, 8, 1],
    "g": list("abababab"),
    "dose": [1, 2, 3, 1, 2, 3, 1, 2],
    "study time": [4, 1, 3, 3, 9, 2, 6, 5],
    "y": [2, 5, 3, 8, 9, 7, 12, 15],
}


def typed(page, header, column):
    """Each piece of code in one column of the table that has this header."""
    text = (DOCS / f"{page}.md").read_text(encoding="utf-8")
    rows = text[text.index(f"| {header} |") :].partition("\n\n")[0].splitlines()[2:]
    cells = (re.split(r"(?<!\\)\|", row)[1 + column] for row in rows)
    found = [code for cell in cells for _, code in re.findall(r"(`+) ?(.+?) ?\1", cell)]
    assert found
    return found


@pytest.mark.parametrize(("column", "example"), [(0, "first-line"), (1, "line-as-a-system")])
def test_the_calculators_first_lines(column, example):
    document = load_example(example)
    lines = typed("calculator", "In statistics", column)
    results = calculate(lines, Scope.of(derive(document)))
    assert [r.text for r in results if r.kind is LineKind.FAULT] == [("X X", "A A")[column]]


def test_every_spelling_in_the_calculator_is_read():
    only_named = {"bmatrix", "sum", "mean", "sqrt", "matrix(c(…), nrow = 2)"}
    scope = Scope.of(derive(new_document(Table.of({"x": ["1", "2"], "y": ["3", "5"]}))))
    for text in typed("calculator", "To write", 1):
        if text not in only_named and len(text) > 2:
            assert parse(text, scope).sides, text


def test_every_formula_fits():
    formulas = typed("formulas", "Formula", 0)
    terms = (term for term in typed("formulas", "Written | Gives", 0) if re.search(r"\bx\b", term))
    for formula in (*formulas, *(f"y ~ {term}" for term in terms if term != "mean(x)")):
        assert hatmatrix.fit(DATA, formula).rank, formula


def test_every_way_to_write_a_number_is_read():
    assert all(readings(text) for text in typed("marking", "Form | Examples", 1))


def test_every_row_move_is_read():
    rows = [[fmpq(v) for v in row] for row in ((1, 2, 3), (3, 1, 4), (2, 5, 9))]
    assert all(read_moves(text, rows) for text in typed("reasoning", "To | Type any of", 1))


def test_every_skill_and_mistake_is_listed():
    pages = "".join((DOCS / f"{page}.md").read_text("utf-8") for page in PAGES_OF_NAMES)
    assert [name for name in (*SKILLS, *MISTAKES) if f"`{name}`" not in pages] == []
