"""Correct digits in the worst coefficient of each NIST set, with each program's defaults.

The sets are read from the folder named by NIST_FOLDER: a CSV file for each, and certified.json.
"""

import json
import math
import os
import shutil
import subprocess
import warnings
from fractions import Fraction
from pathlib import Path

import pandas as pd
import statsmodels.formula.api as smf
from measuring import row

import hatmatrix

FOLDER = Path(os.environ.get("NIST_FOLDER", Path(__file__).parents[3] / "shared/reference/nist"))
IN_R = "a <- commandArgs(TRUE); cat(sprintf('%.17g', coef(lm(as.formula(a[2]), read.csv(a[1])))))"


def digits(estimates, certified):
    """The certified values have 15 digits, so an estimate that rounds to one has them all."""

    def correct(estimate, text):
        if estimate == "NA":
            return 0
        error = abs(Fraction(estimate) - Fraction(text))
        if error <= Fraction(10) ** (math.floor(math.log10(abs(float(text)))) - 14) / 2:
            return 15
        return min(15, max(0, -math.log10(error / abs(Fraction(text)))))

    return f"{min(map(correct, estimates, certified)):.1f}"


def nist():
    if not FOLDER.is_dir() or not shutil.which("Rscript"):
        print("\nAccuracy needs Rscript, and the NIST sets in NIST_FOLDER.")
        return
    print("\n| Set | Hat Matrix | R `lm` | statsmodels |\n|---|---|---|---|")
    for name, case in json.loads((FOLDER / "certified.json").read_text()).items():
        path, formula = FOLDER / f"{name}.csv", case["formula"]
        in_r = subprocess.run(
            ["Rscript", "-e", IN_R, path, formula], capture_output=True, text=True, check=True
        )
        with warnings.catch_warnings(action="ignore"):
            theirs = smf.ols(formula.replace("^", "**"), pd.read_csv(path)).fit().params
        results = hatmatrix.fit(path, formula).beta, in_r.stdout.split(), theirs
        row(name, *(digits(estimates, case["beta"]) for estimates in results))
