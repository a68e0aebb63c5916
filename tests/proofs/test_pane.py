"""The Proofs pane, driven by keys and the mouse, and what it leaves in the document."""

from dataclasses import replace

import pytest
from driving import LEFT, NO_KEYS, choose, finish_jobs, press, show, type_text
from qtpy.QtCore import QPoint
from qtpy.QtTest import QTest

from hatmatrix.cli import main
from hatmatrix.document import proofs
from hatmatrix.document.document import Proof
from hatmatrix.errors import UserError
from hatmatrix.files import load_example, save
from hatmatrix.files.saved import decode, encode
from hatmatrix.notation import PRESETS
from hatmatrix.proofs.written import check_written


@pytest.fixture
def pane(tutor):
    choose(tutor, "View", "Proofs")
    finish_jobs(tutor)
    return show(tutor, "proofs")


@pytest.fixture
def write(tutor, pane):
    """Types, and returns what the page then shows."""

    def write(text=""):
        for line in text.splitlines(keepends=True):
            type_text(line)
            finish_jobs(tutor)
        finish_jobs(tutor)
        return pane.page.text_in_view()

    return write


def lines(tutor):
    return tutor.workspace.document.proofs[-1].lines


def test_a_listed_goal_is_proved_a_line_at_a_time(tutor, pane, write):
    press(*["Down"] * 4, "Return")
    assert "H² = H" in write()
    assert "▸ = X(XᵀX)⁻¹XᵀH" in write("X(X'X)^-1X'H")
    shown = write("\nX(X'X)^-1X'\n")
    assert "✓ = X(XᵀX)⁻¹XᵀH the definition of H" in shown and "Proved" not in shown
    assert "✓ Proved." in write("H\n")
    write("\n")
    assert pane.goals.hasFocus() and pane.goals.topLevelItem(4).text(2) == "✓ proved"


def test_a_leap_takes_a_hint_and_a_line_between(tutor, pane, write):
    pane.goal_field.setFocus()
    assert "it is the goal itself" in write("(I-H)^2 = I-H\nI-H\n")
    QTest.mouseClick(pane.hint_button, LEFT)
    assert "Hint: Try multiplying out next." in write()
    assert "✓ Proved." in write("I-2H+HH\n")
    assert lines(tutor) == ("I-2H+HH", "I-H")
    tutor.workspace.undo()
    assert lines(tutor) == ("I-H",) and "a leap" in write()


def test_a_false_line_is_explained_and_mended_in_place(tutor, pane, write):
    pane.goal_field.setFocus()
    shown = write("(I-H)^2 = I-H\nI + HH\n")
    assert "cross terms" in shown and "A counterexample" in shown
    assert "multiplying out" in write(" - 2H\n")
    assert lines(tutor) == ("I + HH - 2H",)
    top = next(top for block, top in pane.page.tops() if block.key == ("line", 0))
    QTest.mouseClick(pane.page.viewport(), LEFT, NO_KEYS, QPoint(60, round(top) + 8))
    assert pane.field.text() == "I + HH - 2H"
    QTest.mouseClick(pane.take_back_button, LEFT)
    assert lines(tutor) == () and pane.field.text() == ""


def test_moving_to_another_line_keeps_what_was_typed(tutor, pane, write):
    pane.goal_field.setFocus()
    write("HH = H\nX(X'X)^-1X'H\nX(X'X)^-1X'")
    assert tutor.workspace.unfinished.texts == {"proof line": "X(X'X)^-1X'"}
    press("Up")
    write()
    assert lines(tutor) == ("X(X'X)^-1X'H", "X(X'X)^-1X'") and pane.field.text() == lines(tutor)[0]


def test_a_false_goal_is_refused_with_its_counterexample(tutor, pane, write):
    pane.goal_field.setFocus()
    assert "A counterexample" in write("Hy = y\n")
    assert not tutor.workspace.document.proofs and pane.goal_field.text() == "Hy = y"


def test_a_proof_keeps_its_letters_when_the_course_changes(tutor, pane, write):
    tutor.workspace.edit(proofs.start, "HX = X")
    tutor.workspace.edit(replace, notation=PRESETS["linear-algebra"])
    write()
    pane.enter()
    assert "✓ Proved." in write("X(X'X)^-1X'X = X\n")
    QTest.mouseClick(pane.goals_button, LEFT)
    write()
    assert pane.goals.topLevelItem(5).text(0) == "P² = P"


@pytest.mark.parametrize(
    ("typed", "proved"),
    [
        (("HX = X(X'X)^-1X'X", "= X"), True),
        (("HX = X(X'X)^-1X'X", "HX = X"), True),
        (("X = X(X'X)^-1X'X", "HX"), True),
        (("X(X'X)^-1X'X",), False),
        (("X",), False),
        (("X = X",), False),
        (("",), False),
    ],
)
def test_lines_may_repeat_a_side_or_run_backwards(typed, proved):
    assert check_written(Proof("HX = X", typed)).checked.proved == proved


def test_proofs_are_saved_and_printed(tmp_path):
    written = (Proof("PA = A", ("A(A'A)^-1A'A", "A"), PRESETS["linear-algebra"]),)
    written += (Proof("H' = H", ("I", "\\input{x} ?")), Proof("H = ?", ("H",)))
    document = replace(load_example("first-line"), proofs=written)
    assert decode(encode(document), "proofs").proofs == written
    with pytest.raises(UserError, match="proofs"):
        decode(encode(document).replace(b'"goal"', b'"aim"'), "proofs")
    save(document, tmp_path / "a.hatmatrix")
    for name in ("a.tex", "a.pdf"):
        assert main(["export", str(tmp_path / "a.hatmatrix"), "-o", str(tmp_path / name)]) == 0
    report = (tmp_path / "a.tex").read_text("utf-8")
    assert "an inverse cancelling" in report and report.count("Not proved yet.") == 2
    assert "\\input{x}" not in report


def test_lines_that_are_entered_before_the_last_is_checked_keep_their_order(tutor, pane, write):
    pane.goal_field.setFocus()
    typed = ("(I-H)Var(y)(I-H)'", "sigma^2(I-H)(I-H)'", "sigma^2(I-H)")
    type_text("\n".join(["Var(e) = sigma^2(I-H)", *typed, ""]))
    assert "✓ Proved." in write() and lines(tutor) == typed
