"""One problem of a skill, done carefully, with a planted mistake, and at random."""

import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random

import numpy as np
from practice.simulated import with_matrices, with_statistics
from practice.simulated.paper import Habits, Paper

from hatmatrix.document.document import Answer
from hatmatrix.notation import PRESETS
from hatmatrix.practice import SKILLS, Exercise, make_skill_problem, mark_exercise

STUDENTS = with_matrices.STUDENTS | with_statistics.STUDENTS


@dataclass
class Findings:
    counts: Counter = field(default_factory=Counter)
    faults: list = field(default_factory=list)
    """What should not have happened: its kind, and then the case."""

    seconds: list = field(default_factory=list)
    """The processor's time to mark each paper's last answer."""


def notations_of(name):
    return [notation for notation in PRESETS.values() if notation.course in SKILLS[name].courses]


def work(problem, habits, seed, planted=None):
    paper = Paper(problem, habits, Random(seed), planted)
    with np.errstate(all="ignore"):
        STUDENTS[problem.kind](paper)
    return paper


def try_problem(name, seed, findings):
    random, notations = Random(f"{name} {seed}"), notations_of(name)
    problem = make_skill_problem(name, seed, notations[seed % len(notations)])
    exercise, habits = Exercise.of(problem.document), Habits.drawn(random)

    def marked(answers):
        start = time.process_time()
        marks = mark_exercise(exercise, answers)
        findings.seconds.append(time.process_time() - start)
        return marks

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

    guesses = {task: guess(answer, random) for task, answer in careful.answers.items()}
    marks = marked(guesses)
    findings.counts["random answers"] += len(marks)
    for task in (task for task, mark in marks.items() if mark.earned):
        note("random, but earned", task, guesses, marks)


def guess(answer, random):
    """Numbers like 7.31, in the right shape."""
    return Answer(
        tuple(tuple(f"{random.uniform(-30, 30):.2f}" for _ in row) for row in answer.rows)
    )
