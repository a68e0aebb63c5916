import shutil
from dataclasses import replace

import pytest
from export.running import pdf_text

from hatmatrix.document import Document, Table
from hatmatrix.document.document import Answer
from hatmatrix.document.tasks import Task
from hatmatrix.export.reports.handouts import Handout, key_pdf, sheet_pdfs, working_pdf
from hatmatrix.notation import PRESETS
from hatmatrix.practice import Exercise, make_skill_problem, right_answer

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler is not installed")

MARKUP = '#pagebreak() $x$ *bold* "q" \\ ] <b> @ref // Ωμέγα Жук'
PARABOLA = Document(
    Table.of({"x": ["-1", "0", "1", "2"], "unused": list("7777"), "y": ["2", "1", "3", "9"]}),
    "y ~ x + I(x^2)",
    tasks=(Task("inverse", "Invert it.", "inv(X'X)", points=2.5),),
)


@pytest.fixture
def read(tmp_path):
    def read(pdf):
        (tmp_path / "out.pdf").write_bytes(pdf)
        return " ".join(pdf_text(tmp_path / "out.pdf", "-layout").split())

    return read


def test_names_questions_and_answers_stay_text(read):
    task = replace(PARABOLA.tasks[0], ask=f"ask {MARKUP}")
    answers = {"inverse": Answer((("#h(1fr)", "$1$"),))}
    problem = replace(PARABOLA, note=f"note {MARKUP}", tasks=(task,), answers=answers)
    handout = Handout("Week 1", f"name {MARKUP}", [problem])
    sheet, working = read(sheet_pdfs([handout], "a4")[0]), read(working_pdf(handout, "a4"))
    for text in (sheet, working):
        assert all(f"{start} {MARKUP}" in text for start in ("ask", "note", "name"))
        assert "2.5 points" in text and "unused" not in text
    assert "#h(1fr) $1$" in working and "#h(1fr)" not in sheet


def test_a_key_inverts_a_three_by_three_by_hand(read):
    key = read(key_pdf([Handout("Key", "", [PARABOLA])], "Key", "letter"))
    assert key.count("Clear the entry") >= 5
    # XᵀX is [4 2 6; 2 6 8; 6 8 18], whose inverse is [11 3 −5; 3 9 −5; −5 −5 5]/20.
    assert "0.55 0.15 −0.25" in key


def test_a_sheet_lists_every_row_in_use(read):
    xs = [str(1000 + k) for k in range(110)]
    table = Table.of({"x": xs, "y": [str(k * k % 97) for k in range(110)]}, switched_off=[4])
    sheet = read(sheet_pdfs([Handout("Data", "", [Document(table, "y ~ x")])], "a4")[0])
    assert [x for x in xs if x not in sheet.split()] == ["1004"]


@pytest.mark.parametrize("skill", ["row-reduction", "gram-schmidt"])
def test_working_shows_each_answer_and_says_nothing_of_marks(skill, read):
    problem = make_skill_problem(skill, 1, PRESETS["linear-algebra"]).document
    exercise = Exercise.of(problem)
    answers = {task.name: right_answer(exercise, task) for task in exercise.tasks[:-1]}
    problem = replace(problem, answers=answers, hints_used={exercise.tasks[0].name: 2})
    text = read(working_pdf(Handout("Week 2", "Ann", [problem]), "a4"))
    assert text.count("Not answered.") == 1 and "2 hints." in text and "✓" not in text
    assert all(answer.rows[-1][0].replace("-", "−")[:2] in text for answer in answers.values())


def test_a_key_numbers_the_coefficients_from_zero_after_they_were_found(read):
    tasks = (Task("line", "Fit it.", "betahat"), Task("at", "Predict.", "b0 + 7 b1 + 49 b2"))
    key = read(key_pdf([Handout("Key", "", [replace(PARABOLA, tasks=tasks)])], "Key", "a4"))
    formula = key.partition("Predict.")[2].partition("=")[0]
    assert "".join(filter(str.isdigit, formula)).endswith("071492")


def test_working_lists_what_was_typed_in_the_calculator(read):
    problem = replace(PARABOLA, calculator=("G = X'X", "#h(1fr) $1$"))
    text = read(working_pdf(Handout("Week 2", "Ann", [problem]), "a4"))
    assert "Typed in the calculator G = X'X #h(1fr) $1$" in text
