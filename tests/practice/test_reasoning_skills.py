"""What the skills of reasoning promise, besides what their simulated students check."""

from collections import Counter
from random import Random

import pytest
from practice.simulated.paper import Habits, Paper
from practice.simulated.with_reasons import predicting

from hatmatrix.document.document import Answer
from hatmatrix.document.tasks import AnswerForm
from hatmatrix.notation import PRESETS
from hatmatrix.practice import (
    SKILLS,
    Exercise,
    in_notation,
    make_skill_problem,
    mark_exercise,
    short_question,
)
from hatmatrix.practice.forms.choice import is_right

SIZES = {
    **dict.fromkeys(["XXᵀ", "H", "eeᵀ"], "5 × 5"),
    **dict.fromkeys(["Xᵀy", "Xᵀe"], "2 × 1"),
    "XᵀX": "2 × 2",
    "(XᵀX)⁻¹Xᵀ": "2 × 5",
    "HX": "5 × 2",
    "Xβ̂": "5 × 1",
    "eᵀe": "1 × 1",
}


@pytest.mark.parametrize("name", ["echelon-form", "predicting", "interpreting"])
def test_just_one_choice_is_true_and_its_place_varies(name):
    places = Counter()
    for seed in range(15):
        exercise = Exercise.of(make_skill_problem(name, seed).document)
        (task,) = (task for task in exercise.tasks if task.form is AnswerForm.CHOICE)
        true = [str(k) for k, c in enumerate(task.choices, 1) if is_right(exercise, task, c)]
        assert true == [task.answer] and len(exercise.tasks) > 1
        places[task.answer] += 1
    assert max(places.values()) < 12


def test_saying_true_throughout_never_finishes_a_problem():
    for seed in range(15):
        exercise = Exercise.of(make_skill_problem("true-or-false", seed).document)
        marks = mark_exercise(exercise, {t.name: Answer((("true",),)) for t in exercise.tasks})
        assert {mark.earned for mark in marks.values()} == {True, False}


def test_short_questions_ask_for_sizes_and_predictions():
    asked = Counter()
    for seed in range(20):
        question = short_question(seed)
        (task,) = question.tasks
        paper = Paper(question, Habits(), Random(0))
        if task.edit:
            predicting(paper)
        else:
            paper.tick("size", SIZES[task.ask.removeprefix("What size is ").removesuffix("?")])
        for mark in mark_exercise(Exercise.of(question.document), paper.answers).values():
            asked[task.name] += 1
            assert mark.is_exact
    assert asked["trend"] and asked["size"]
    algebra = PRESETS["linear-algebra"]
    assert in_notation(question.document, algebra) == short_question(seed, algebra).document


def test_a_named_slip_brings_back_a_problem_that_can_show_it():
    assert "row_sign_slipped" in SKILLS["row-reduction"].mistakes
    for mistake in (
        "others_not_fixed",
        "wrong_baseline",
        "log_scale_misread",
        "slope_turned_round",
    ):
        problem = make_skill_problem("interpreting", 40, showing=mistake)
        assert mistake in {wrong.mistake for wrong in problem.tasks[0].mistakes}
