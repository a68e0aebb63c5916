"""No course meets another's letters or words."""

import json
import re
import shutil
import unicodedata
from dataclasses import replace

import pytest
from export.running import pdf_text
from practice import pencil

from hatmatrix.cli import main
from hatmatrix.document.document import Answer
from hatmatrix.document.edits import set_cell
from hatmatrix.export.reports.worksheets import write_worksheets
from hatmatrix.files import save
from hatmatrix.notation import PRESETS
from hatmatrix.practice import (
    KINDS,
    MISTAKES,
    STEPS,
    Exercise,
    generate,
    in_notation,
    kind_titles,
    make_problem,
    mark_exercise,
    short_question,
)
from hatmatrix.practice.form_mistakes import FORM_MISTAKES
from hatmatrix.practice.hints import hints, worked
from hatmatrix.practice.skill_mistakes import OF_MATRICES, OF_STATISTICS
from hatmatrix.regression import derive
from hatmatrix.typeset import Context, Plain, Printer

OF_LINEAR_ALGEBRA = r"Aᵀ|A′|x̂|\bP\b|Pᵢ|\ba[123]\b|\b[Tt]he error\b"
FOREIGN = {
    "statistics": rf"{OF_LINEAR_ALGEBRA}|X′|\b[YŶ]\b",
    "kutner": rf"{OF_LINEAR_ALGEBRA}|ᵀ|β|ŷ|\b[xy][12²]?\b|Σ[xy]|xt[xy]|beta",
    "linear-algebra": (
        r"X|\b[yYH]\b|[βŷŶ~]|hᵢ|SSE|\bx[12]\b|xt[xy]|beta|(?i:formula|intercept|predictor|response"
        r"|leverage|residual|fitted|coefficient|hat matrix|observ|regression|model)|\bR\b"
    ),
}
_OF_SKILLS = FORM_MISTAKES | OF_MATRICES | OF_STATISTICS
each_notation = pytest.mark.parametrize("name", PRESETS)


def foreign(texts, name):
    texts = [texts] if isinstance(texts, str) else list(texts)
    assert all(texts) and texts
    return [line for text in texts for line in text.splitlines() if re.search(FOREIGN[name], line)]


@each_notation
def test_problems_mistakes_and_questions(name):
    notation = PRESETS[name]
    problems = [make_problem(kind, 2, notation) for kind in KINDS]
    texts = [text for p in problems for text in (p.title, p.statement, *p.columns)]
    texts += kind_titles(notation).values()
    # The other mistakes are checked with the skills that have them, in those skills' courses.
    mistakes = [m for m in MISTAKES.values() if m.name not in _OF_SKILLS]
    texts += [words.say(notation) for m in mistakes for words in (m.title, m.advice)]
    for question in (short_question(seed, notation) for seed in range(70)):
        (task,) = question.tasks
        texts += [task.ask, task.choices[0].why, *question.columns]
    assert foreign(texts, name) == []


@each_notation
@pytest.mark.parametrize("kind", ["line", "parabola", "dependent"])
def test_hints_and_marks(name, kind):
    notation = PRESETS[name]
    exercise = Exercise.of(make_problem(kind, 2, notation).document)
    printer, texts = Printer(Plain(), Context.of(exercise.fit, notation)), []
    for task in exercise.tasks:
        rungs = hints(exercise, task, {})
        texts += [task.ask, *(hint.title for hint in rungs)]
        for step in (*(step for hint in rungs for step in hint.steps), *worked(exercise, task)):
            texts += filter(None, [printer.prose(step.prose), *map(printer.line, step.lines)])
    X, y = pencil.design(make_problem(kind, 2))
    slipped = pencil.work(X, y, xtx_inv=pencil.adjugate(pencil.work(X, y)["xtx"]))
    marks = mark_exercise(exercise, {key: pencil.typed(m) for key, m in slipped.items()})
    assert foreign([*texts, *(found.message for found in marks.values())], name) == []


@each_notation
def test_the_commands(name, tmp_path, capsys):
    answers = {key: Answer((("0",),)) for key in STEPS}
    save(replace(make_problem("line", 2).document, answers=answers), tmp_path / "a.hatmatrix")
    for command in (
        ["practice", "--kind", "mixed", "--seed", "3", "--count", "25"],
        ["check", str(tmp_path / "a.hatmatrix")],
        ["check", str(tmp_path)],
    ):
        assert main([*command, "--notation", name]) == 0
        assert foreign(capsys.readouterr().out, name) == []


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler is not installed")
@pytest.mark.parametrize("name", ["kutner", "linear-algebra"])
def test_worksheets_and_keys(name, tmp_path):
    kinds = ("leverage", "parabola", "dependent")
    write_worksheets([make_problem(kind, 2, PRESETS[name]) for kind in kinds], tmp_path)
    for file in ("worksheets.pdf", "key.pdf"):
        text = pdf_text(tmp_path / file).replace("Hat Matrix", "")
        assert len(re.findall(r"(?:Key to p|P)roblem [123]\b", text)) >= len(kinds)
        # The letters of mathematics are italic characters of their own.
        assert foreign(unicodedata.normalize("NFKC", text), name) == []


@pytest.mark.parametrize("name", ["kutner", "linear-algebra"])
def test_a_seed_gives_the_same_numbers_in_every_notation(name, capsys):
    for usual, other in zip(
        *(generate("mixed", 6, 40, PRESETS[n]) for n in ("statistics", name)), strict=True
    ):
        first, second = (derive(problem.document).fit for problem in (usual, other))
        assert (usual.kind, usual.seed) == (other.kind, other.seed)
        assert (first.X.tolist(), first.y.tolist()) == (second.X.tolist(), second.y.tolist())
    for seed in range(12):
        usual, other = short_question(seed), short_question(seed, PRESETS[name])
        assert (usual.data, usual.tasks[0].answer) == (other.data, other.tasks[0].answer)
    main(["practice", "--seed", "7", "--json", "--notation", name])
    *_, response = json.loads(capsys.readouterr().out)[0]["columns"].values()
    assert response == ["1", "-1", "-6"]


@pytest.mark.parametrize("kind", KINDS)
def test_an_open_problem_follows_a_change_of_notation(kind):
    answers = {"sse": Answer((("4",),))}
    document = replace(make_problem(kind, 9).document, answers=answers)
    for name in ("linear-algebra", "kutner", "statistics"):
        document = in_notation(document, PRESETS[name])
        assert document == replace(make_problem(kind, 9, PRESETS[name]).document, answers=answers)


def test_a_change_of_notation_keeps_what_was_edited():
    edited = replace(set_cell(make_problem("line", 9).document, 0, 0, "40"), title="Mine")
    changed = in_notation(edited, PRESETS["linear-algebra"])
    assert (changed.table, changed.formula, changed.title) == (edited.table, "y ~ x", "Mine")
    assert foreign(changed.note, "linear-algebra") == []
