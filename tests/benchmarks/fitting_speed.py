"""Fits through the commands and Python, beside R, statsmodels and an earlier release."""

import json
import os
import shutil
import sys
import tempfile
import warnings
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from baselines import R_SCRIPT
from measuring import alternate, bounded, compared, milliseconds, row
from outside import run

import hatmatrix

COMMAND = sys.executable, "-m", "hatmatrix"
SHORT, FULL, WHOLE, CATEGORIES = "2 places", "17 digits", "whole numbers", "categories"


def random_frame(rows, predictors, kind):
    dice = np.random.default_rng()
    names = [f"x{j + 1}" for j in range(predictors)]
    frame = pd.DataFrame(dice.normal(5, 3, (rows, predictors)), columns=names)
    frame["y"] = frame.sum(axis=1) + dice.normal(0, 2, rows)
    if kind == WHOLE:
        return (10 * frame).round().astype(int)
    if kind == CATEGORIES:
        regions = dice.permutation(np.resize(["north", "south", "east"], rows))
        return frame.round(2).assign(x1=pd.Categorical(regions))
    return frame if kind == FULL else frame.round(2)


@contextmanager
def saved(frame):
    with tempfile.TemporaryDirectory() as folder:
        frame.to_csv(path := Path(folder, "data.csv"), index=False)
        yield path


def command():
    if not shutil.which("Rscript"):
        row("`hatmatrix fit`", "", "Rscript is not installed", "", "not measured")
        return
    for rows in (6, 1000, 10_000, 100_000):
        for predictors, kind in ((3, SHORT), (3, FULL), (20, SHORT), (20, FULL)):
            repeats = 1 if (rows, predictors, kind) == (100_000, 20, FULL) else 3
            with saved(random_frame(rows, predictors, kind)) as path:
                ours = partial(run, *COMMAND, "fit", path)
                times = alternate(ours, partial(run, "Rscript", "-e", R_SCRIPT, path), repeats)
            compared(f"`hatmatrix fit`, {rows:,} × {predictors}, {kind}", *times, most=1)


def large():
    """With RELEASED set to the `hatmatrix` command of version 0.1.0, that is the baseline."""
    with saved(random_frame(100_000, 3, SHORT)) as path:
        beside_release("`fit --json`, 100,000 × 3", 1, "fit", path, "--json")
    with saved(random_frame(200_000, 3, SHORT)) as path:
        answers = path.with_name("answers.json")
        answers.write_text(json.dumps({"beta": [0.01, 1, 1, 1], "sse": 800_000}))
        beside_release("`check`, 200,000 × 3", 3, "check", path, "--answers", answers)
        beside_release(
            "A PDF report, 200,000 × 3", 3, "export", path, "-o", path.with_name("a.pdf")
        )


def beside_release(what, most_seconds, *arguments):
    def work(*program):
        run(*program, *arguments)
        arguments[1].with_name("a.pdf").unlink(missing_ok=True)

    if released := os.environ.get("RELEASED"):
        compared(what, *alternate(partial(work, *COMMAND), partial(work, released), 1), most=0.25)
    else:
        seconds = min(milliseconds(partial(work, *COMMAND)) for _ in range(3)) / 1000
        bounded(what, seconds, most_seconds, "s")


def python():
    cases = [(3, WHOLE), (3, SHORT), (3, FULL), (3, CATEGORIES), (20, SHORT), (20, FULL)]
    for rows in (6, 100, 1000, 10_000, 100_000):
        for predictors, kind in cases:
            frame = random_frame(rows, predictors, kind)
            formula = f"y ~ {' + '.join(frame.columns[:-1])}"
            with warnings.catch_warnings(action="ignore"):
                times = alternate(
                    lambda frame=frame, formula=formula: hatmatrix.fit(frame, formula).std_errors,
                    lambda frame=frame, formula=formula: smf.ols(formula, frame).fit().bse,
                    9,
                )
            compared(f"`hatmatrix.fit`, {rows:,} × {predictors}, {kind}", *times, most=1)
