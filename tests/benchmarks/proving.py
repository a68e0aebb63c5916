"""Proofs: how long a link takes, in textbooks' proofs and in the leaps that search longest."""

import gc
import statistics
from functools import partial
from pathlib import Path

from measuring import bounded, milliseconds, row

from hatmatrix.notation import PRESETS
from hatmatrix.proofs import prove
from hatmatrix.proofs.checking import check_chain, sides_in
from hatmatrix.proofs.goals import goals_for

MOST = 50
TEXTBOOKS = Path(__file__).parents[1] / "proofs" / "textbook_proofs.txt"


def link_times(chain, notation):
    """As a student writes it, a line at a time."""
    sides = sides_in(chain, notation)
    check = partial(check_chain, goal=(sides[0], sides[-1]), notation=notation)
    return [milliseconds(partial(check, sides[:count])) for count in range(2, len(sides) + 1)]


def links():
    first = milliseconds(partial(prove, "H = H'"))
    row("The first link of all, which also reads the rules", f"{first:.0f} ms", "", "", "")
    # As the window does, so that no link pays for a collection of the libraries' objects.
    gc.freeze()
    steps, leaps, notation = [], [], PRESETS["statistics"]
    for goal in goals_for(notation):
        left, right = goal.claim.split(" = ")
        leaps += link_times(f"{left} = ({left}) tr(H)/p = {right}", notation)
    for text in TEXTBOOKS.read_text("utf-8").splitlines()[1:]:
        if text.strip("[]") in PRESETS:
            notation = PRESETS[text.strip("[]")]
        else:
            steps += link_times(text, notation)
    for kind, times in (("textbooks' links", steps), ("links of padded goals", leaps)):
        bounded(f"The median of {len(times)} {kind}", statistics.median(times), MOST)
        bounded("The 95th percentile of those", statistics.quantiles(times, n=20)[-1], MOST)
        bounded("The slowest of those", max(times), MOST)


if __name__ == "__main__":
    links()
