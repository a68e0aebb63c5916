"""Running whole processes, and timings of the tutor's judgements outside the window."""

import gc
import random
import subprocess
from functools import partial
from pathlib import Path

from measuring import bounded, milliseconds
from practice import pencil

from hatmatrix.language import verify
from hatmatrix.practice import Exercise, generate, make_problem, mark_exercise

HERE = Path(__file__).parent
LINES = [
    "(y - X beta)'(y - X beta) = y'y - 2 beta'X'y + beta'X'X beta",
    "(y - X beta)'(y - X beta) = y'y - beta'X'y + beta'X'X beta",
    "(y - X beta)'(y - X beta) = y'y - y'X beta - X'beta'y + X'beta'X beta",
    "X(X'X)^-1 X'X(X'X)^-1 X' = X(X'X)^-1 X'",
    "X(X'X)^-1 X'X(X'X)^-1 X'yy'H = yy'X(X'X)^-1 X' + ee'",
    "(X'X)^-1 = X^-1 (X')^-1",
    "grad((y - X beta)'(y - X beta)) = -2X'y + X'X beta",
    "grad((y - X beta)'(y - X beta)) = -2X'y + 2X'X beta",
    "tr(I - H) = n - p",
]


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True, cwd=HERE).stdout


def tutoring():
    problems = generate("mixed", random.randrange(10**6), 40)
    answers = [
        {key: pencil.typed(pencil.guess(m, random)) for key, m in pencil.solution(p).items()}
        for p in problems
    ]
    # The first call of each loads its modules.
    verify("H = H")
    mark_exercise(Exercise.of(problems[0].document), answers[0])
    gc.freeze()
    for what, jobs in {
        "Marking nine wrong answers": [
            partial(mark_exercise, Exercise.of(p.document), a)
            for p, a in zip(problems, answers, strict=True)
        ],
        "Judging a line": [partial(verify, line) for line in LINES],
        "Generating a problem": [partial(make_problem, p.kind, p.seed) for p in problems],
    }.items():
        bounded(f"{what}, the slowest of {len(jobs)}", max(map(milliseconds, jobs)), 50)
