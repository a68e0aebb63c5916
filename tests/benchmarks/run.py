"""Prints the tables of docs/performance.md. Name some parts to run only those.

Run: python installers/run.py benchmark [PART ...]
"""

import os
import sys
from pathlib import Path

os.environ.setdefault("QT_API", "pyside6")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
sys.path.append(str(Path(__file__).parents[1]))

import accuracy
import calculating
import display
import fitting_speed
import footprint
import growth
import in_window
import outside
import proving
import sampling
import skills
import weighting
import wide

WINDOW = [in_window.edits, in_window.weighting, in_window.views, in_window.drags]
WINDOW += [in_window.opening, wide.wide, sampling.sampling]
WINDOW += [weighting.weighting, growth.growth]
OUTSIDE = [footprint.start, fitting_speed.command, fitting_speed.large, fitting_speed.python]
OUTSIDE += [outside.tutoring, skills.skills, footprint.memory]
OUTSIDE += [calculating.lines, calculating.page, calculating.calc, proving.links]


def wanted(parts):
    return [part for part in parts if part.__name__ in sys.argv[1:] or len(sys.argv) == 1]


display.start()
print("| What | Hat Matrix | Baseline | Ratio | Goal |\n|---|---|---|---|---|")
for part in wanted(OUTSIDE):
    part()
bench = in_window.Bench()
for part in wanted([*WINDOW, in_window.limits]):
    part(bench)
for part in wanted([accuracy.nist]):
    part()
