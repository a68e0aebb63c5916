"""A problem whose data a student changes, until its parts have no answers, stays on its feet."""

import os
from dataclasses import replace

import pytest
from driving import finish_jobs
from practice.by_keys import problem

from hatmatrix.document import edits
from hatmatrix.notation import Course
from hatmatrix.practice import Exercise, make_skill_problem, path_of, right_answer

ONE_OF_EACH_FORM = ("sizes", "row-reduction", "true-or-false", "moving-a-point", "subspaces")
EVERY_SKILL = [skill.name for skill in path_of(Course.STATISTICS)]


def changes(document):
    last = len(document.table.names) - 1
    yield edits.set_cell(document, 0, 0, "sqrt(2)")
    yield edits.set_cell(document, 1, last, "")
    yield replace(document, formula=f"{document.table.names[last]} ~ 1", weights="")


@pytest.mark.parametrize("name", EVERY_SKILL if os.getenv("EVERY_SKILL") else ONE_OF_EACH_FORM)
def test_each_part_is_shown_or_says_why_it_cannot_be_worked(tutor, name):
    document = make_skill_problem(name, 1).document
    exercise = Exercise.of(document)
    answers = {task.name: right_answer(exercise, task) for task in exercise.tasks}
    tutor.set_data(replace(document, answers=answers))
    tutor.activity = "practise"
    for changed in changes(tutor.workspace.document):
        tutor.workspace.edit(lambda _, changed=changed: changed)
        finish_jobs(tutor)
        view = problem(tutor)
        for _ in view.parts:
            view.attempt.turn(1)
            finish_jobs(tutor)
        assert list(view.parts) == list(answers) or view.caption.text()
