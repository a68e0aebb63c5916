"""Simulated students on every skill: python tests/benchmarks/skills.py [COUNT [SKILL …]]"""

import gc
import sys
from functools import partial
from pathlib import Path
from random import Random, randrange

sys.path.insert(0, str(Path(__file__).parents[1]))

from measuring import bounded, milliseconds
from practice.simulated.paper import Habits
from practice.simulated.trial import STUDENTS, Findings, guess, notations_of, try_problem, work

from hatmatrix.practice import SKILLS, Exercise, generate_skill, make_skill_problem, mark_exercise


def markings(name, seed):
    """The calls that mark a problem as it is worked: each answer wrong, and then rounded."""
    problem = make_skill_problem(name, seed, notations_of(name)[seed % len(notations_of(name))])
    exercise, paper = Exercise.of(problem.document), work(problem, Habits(3, 0, True), seed)
    # Showing a problem reads what its tasks ask for.
    for task in problem.tasks:
        exercise.form(task)
    answers = {}
    for task in problem.tasks:
        for answer in (guess(task, paper, Random(seed)), paper.answers[task.name]):
            answers = answers | {task.name: answer}
            yield partial(mark_exercise, exercise, answers)


def skills():
    """The first problem of each skill loads its modules."""
    for name in SKILLS:
        for marking in markings(name, 0):
            marking()
    seed = randrange(10**6)
    gc.freeze()
    for what, jobs in {
        "Marking any answer of any skill": [job for name in SKILLS for job in markings(name, seed)],
        "Making a skill’s problem": [partial(make_skill_problem, name, seed) for name in SKILLS],
    }.items():
        bounded(f"{what}, the slowest of {len(jobs)}", max(map(milliseconds, jobs)), 50)
    slowest = max(milliseconds(partial(generate_skill, name, seed, 300)) for name in SKILLS)
    bounded("300 different problems of the slowest skill", slowest / 1000, 5, "s")


def main(count=200, *names):
    findings = Findings()
    for seed in range(int(count)):
        for name in names or STUDENTS:
            try_problem(name, seed, findings)
            while findings.faults:
                print(*findings.faults.pop(0), sep=" | ", flush=True)
        print(f"{seed + 1} of {count}", end="\r", file=sys.stderr)
    for kind, number in sorted(findings.counts.items()):
        print(f"{number:>8,} {kind}")


if __name__ == "__main__":
    main(*sys.argv[1:])
