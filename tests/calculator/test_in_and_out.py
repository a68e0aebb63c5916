"""What goes into the calculator's page, and what comes out of it."""

import shutil
import subprocess
from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from pypdf import PdfReader

from hatmatrix.calculator.drafts import pasted_lines
from hatmatrix.calculator.placing import as_matrix, as_response
from hatmatrix.calculator.sending import typed_lines
from hatmatrix.calculator.words import completions, examples
from hatmatrix.cli import main
from hatmatrix.document.calculator import append_lines
from hatmatrix.document.pasting import paste, paste_system
from hatmatrix.errors import UserError
from hatmatrix.export.whole_value import WholeValue
from hatmatrix.files import load
from hatmatrix.files.saved import decode, encode, save
from hatmatrix.language import LineKind, Scope, calculate, value_of
from hatmatrix.lessons import lessons_of
from hatmatrix.notation import PRESETS, NumberStyle
from hatmatrix.regression import derive
from hatmatrix.typeset import Context

DOCUMENT = load({"x": [1, 2, 4, 7], "y": [3, 1, 6, 8]}, "y ~ x").document


def value(line, document=DOCUMENT):
    return value_of(line, Scope.of(derive(document)))


def test_the_page_is_saved_and_outlives_a_pasted_table():
    document = append_lines(DOCUMENT, ["X'X", " ", "β̂ # a comment"])
    assert decode(encode(document), "a").calculator == ("X'X", "β̂ # a comment")
    columns = [["1", "2"], ["3", "5"]]
    assert paste(document, 0, 0, columns, ["s", "t"]).calculator == document.calculator
    assert paste_system(document, columns, ["a1", "b"]).calculator == document.calculator
    with pytest.raises(UserError, match="at most 200 lines"):
        append_lines(document, ["1"] * 199)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("X'X\r\n\r\nu = [1; 2]\n", ["X'X", "u = [1; 2]"]),
        ("1\t2\n-3\t4/5\n", ["[1, 2; -3, 4/5]"]),
        ("B = [1 2\n3 4]\ndet(B)", ["B = [1 2; 3 4]", "det(B)"]),
        ("np.array([\n  [1, 2],\n  [3, 4],\n])", ["np.array([ [1, 2], [3, 4], ])"]),
        ("inv(X'X\nX'y", ["inv(X'X", "X'y"]),
        ("1 + 2\n3 - 4", ["1 + 2", "3 - 4"]),
        ("1/2 - 1/3\n2 - 1", ["1/2 - 1/3", "2 - 1"]),
    ],
)
def test_pasted_text(text, lines):
    assert pasted_lines(text) == lines


@pytest.mark.parametrize("name", PRESETS)
def test_every_example_in_the_list_works_in_every_notation(name):
    scope = Scope.of(derive(DOCUMENT), PRESETS[name])
    texts = [each.text for group in examples(PRESETS[name]).values() for each in group]
    assert [r.text for r in calculate(texts, scope) if r.kind is LineKind.FAULT] == []


def test_completions_are_in_the_course_s_letters():
    scope = Scope.of(derive(DOCUMENT), PRESETS["linear-algebra"])
    assert [each.text for each in completions("xh", scope)] == ["xhat"]
    assert not completions("betah", scope)


@pytest.mark.parametrize("name", ["statistics", "linear-algebra"])
def test_every_general_line_of_a_lesson_can_be_sent(name):
    notation, snapshot = PRESETS[name], derive(DOCUMENT)
    scope, context = Scope.of(snapshot, notation), Context.of(snapshot.fit, notation)
    lesson = next(iter(lessons_of(notation.course)))
    for step in lesson.steps(snapshot.fit):
        for line in step.general:
            [text] = typed_lines([line], context, scope)
            assert calculate([text], scope)[0].kind is not LineKind.FAULT, text
        for text in typed_lines(step.numbers, context, scope):
            result = calculate([text], scope)[0]
            assert result.kind is not LineKind.FAULT, text
            assert result.holds is not False, text


@pytest.mark.parametrize("line", ["orth(X)", "H", "betahat", "sqrt(2)/3", "log(2) [1 2]"])
def test_a_copied_value_is_the_same_elsewhere(line):
    original = value(line)
    whole, numbers = WholeValue(original, NumberStyle()), np.array(original.to_sympy(), float)
    assert np.allclose(eval(whole.numpy()), numbers)  # noqa: S307
    for text in (whole.text(), whole.r()):
        assert np.allclose(np.array(value(text).to_sympy(), float), numbers), text
    assert np.allclose(np.array(value(whole.latex()).to_sympy(), float), numbers, rtol=1e-3)
    cells = [row.split("\t") for row in whole.spreadsheet().splitlines()]
    assert np.allclose(np.array(cells, float), numbers)


def test_a_value_becomes_the_grid():
    document = as_matrix(DOCUMENT, value("[1 x x.^2]"))
    assert document.formula == "y ~ x1 + x2"
    assert value("X", document).equals(value("[1 x x.^2]"))
    assert value("y", document).equals(value("y"))
    assert value("e", as_response(DOCUMENT, value("yhat"))).is_zero()
    roots = derive(as_matrix(DOCUMENT, value("orth(X)"))).fit
    assert roots.hat.equals(derive(DOCUMENT).fit.hat)


def test_a_new_response_goes_in_the_rows_that_are_used():
    document = replace(DOCUMENT, table=DOCUMENT.table.switch_rows([1], False))
    changed = as_response(document, value("[9; 8; 7]"))
    assert changed.table.column(1) == ["9", "1", "8", "7"]
    logged = as_response(replace(DOCUMENT, formula="log(y) ~ x"), value("[1; 0; 0; 2]"))
    assert value("y", logged).equals(value("[1; 0; 0; 2]"))
    assert value("X", logged).equals(value("X"))


def test_what_cannot_go_in_the_grid():
    with pytest.raises(UserError, match="2 entries, but X has 4 rows"):
        as_response(DOCUMENT, value("[1; 2]"))
    with pytest.raises(UserError, match="Only numbers"):
        as_matrix(DOCUMENT, value("[a 1; 0 1]"))


LINES = ["# Part_1 & 50%", "norm(y - X betahat)", "H y = y", "X X", "invv(X) \\evil{", "H^2 = H"]


@pytest.mark.parametrize("has_response", [True, False])
def test_the_page_is_in_reports(tmp_path, has_response):
    document = append_lines(DOCUMENT, ["det(X'X)", *LINES])
    if not has_response:
        document = replace(document, table=document.table.write(0, 1, [""] * 4))
    source = tmp_path / "page.hatmatrix"
    save(document, source)
    for name in ("page.tex", "page.pdf"):
        assert main(["export", str(source), "-o", str(tmp_path / name)]) == 0
    pages = PdfReader(BytesIO((tmp_path / "page.pdf").read_bytes())).pages
    for text in ("".join(p.extract_text() for p in pages), (tmp_path / "page.tex").read_text()):
        page = text.partition("The calculator")[2]
        assert "84" in page
        assert "True on these numbers" in page
        assert "cannot be multiplied" in page
        assert ("False on these numbers" in page) == has_response
    assert r"\evil" not in text
    if shutil.which("pdflatex"):
        command = ["pdflatex", "-halt-on-error", "-draftmode", "page.tex"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
