"""One problem of a skill, done carefully, with a planted mistake, and at random."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from random import Random

import numpy as np
from practice.simulated import with_matrices, with_reasons, with_statistics
from practice.simulated.paper import Habits, Paper

from hatmatrix.document.document import Answer
from hatmatrix.document.tasks import AnswerForm
from hatmatrix.notation import PRESETS
from hatmatrix.practice import SKILLS, Exercise, make_skill_problem, mark_exercise

STUDENTS = with_matrices.STUDENTS | with_statistics.STUDENTS | with_reasons.STUDENTS


@dataclass
class Findings:
    counts: Counter = field(default_factory=Counter)
    faults: list = field(default_factory=list)
    """What should not have happened: its kind, and then the case."""


def notations_of(name):
    return [notation for notation in PRESETS.values() if notation.course in SKILLS[name].courses]


def work(problem, habits, seed, planted=None):
    paper = Paper(problem, habits, Random(seed), planted)
    # A student whose mistake leads to dividing by 0 stops there.
    with np.errstate(all="ignore"), suppress(ZeroDivisionError):
        STUDENTS[problem.kind](paper)
    return paper


def try_problem(name, seed, findings):
    random, notations = Random(f"{name} {seed}"), notations_of(name)
    problem = make_skill_problem(name, seed, notations[seed % len(notations)])
    exercise, habits = Exercise.of(problem.document), Habits.drawn(random)

    marked = partial(mark_exercise, exercise)

    def note(kind, task, answers, marks, *more):
        findings.counts[kind] += 1
        case = (name, seed, habits, task, *more, answers[task].rows, marks[task].message)
        findings.faults.append((kind, *case))

    careful = work(problem, habits, seed)
    assert set(careful.answers) == {task.name for task in problem.tasks}
    marks = marked(careful.answers)
    findings.counts["careful answers"] += len(marks)
    for task in (task for task, mark in marks.items() if not mark.earned):
        note("careful, but wrong", task, careful.answers, marks)

    if careful.slips:
        task, slip = random.choice(careful.slips)
        slipped = work(problem, habits, seed, (task, slip))
        marks = marked(slipped.answers)
        findings.counts["planted mistakes"] += 1
        if marks[task].earned or not marks[task].mistake:
            note("planted, but not named", task, slipped.answers, marks, slip)
        elif marks[task].mistake != slip:
            note("planted, and given another name", task, slipped.answers, marks, slip)
        for later in (key for key, mark in marks.items() if key != task and not mark.earned):
            note("not followed through", later, slipped.answers, marks, task, slip)

    # Two in a row, so that one could be taken to follow from the other.
    guessed = problem.tasks[random.randrange(len(problem.tasks)) :][:2]
    guesses = {t.name: guess(t, careful, random) for t in guessed}
    marks = marked(guesses)
    findings.counts["random answers"] += len(marks)
    for task in (task for task, mark in marks.items() if mark.earned):
        note("random, but earned", task, guesses, marks)


def guess(task, paper, random):
    """Numbers like 7.31 in the right shape, or moves at random, or another of the choices."""

    def number():
        return f"{random.uniform(-30, 30):.2f}"

    answer = paper.answers[task.name]
    if task.form is AnswerForm.POINT:
        return Answer((paper.missed_places.get(task.name, ("", "")),))
    if task.form is AnswerForm.CHOICE:
        others = {str(k + 1) for k in range(len(task.choices))} - {answer.rows[0][0]}
        return Answer(((random.choice(sorted(others)),),))
    if task.form in (AnswerForm.ROW_REDUCTION, AnswerForm.ECHELON_FORM):
        pairs = (random.sample("12", 2) for _ in answer.rows)
        return Answer(tuple((f"R{i} + {random.randint(11, 30)}R{j}",) for i, j in pairs))
    return Answer(tuple(tuple(number() for _ in row) for row in answer.rows))
