"""The language: one line, a page that follows an edit, and `hatmatrix calc` beside SymPy."""

import random
import statistics
import subprocess
import sys
from functools import partial

from measuring import alternate, bounded, compared, milliseconds, random_columns

from hatmatrix.document import edits
from hatmatrix.files import load
from hatmatrix.language import Scope, calculate
from hatmatrix.regression import derive

FRAME = 16
PAGE = [
    *("X'X", "inv(X'X)", "X'y", "betahat", "M = I - H", "M M = M", "M y", "tr(M)", "norm(e)"),
    *("X'e = 0", "Q", "R", "R betahat = Q'y", "u = [1; -2; 1]", "u'u", "rref([X'X X'y])"),
    *("SSE/(n - p)", "H[2,3]", "sum(e_i^2) = e'e", "SST = SSR + SSE"),
]
SYMPY = {
    "inv": "A.inv()",
    "rref": "A.rref()[0]",
    "pinv": "A.pinv()",
    "svdvals": "[sympy.sqrt(r) for r in (A.T * A).charpoly().nroots(30, maxsteps=2000)]",
}
"""SymPy's own singular_values finds no roots past 4 × 4, so it is given this quicker way."""

SCRIPT = (
    "import sympy; A = sympy.Matrix([[*map(sympy.Rational, r)] for r in {rows}]); print({work})"
)
LONGEST_BASELINE = 10


def fractions(size):
    return [
        [f"{random.randint(-9, 9)}/{random.randint(1, 9)}" for _ in range(size)]
        for _ in range(size)
    ]


def typed(rows):
    return f"[{'; '.join(map(', '.join, rows))}]"


def lines():
    scope = Scope.of(derive(load(random_columns(6, 2)).document))
    forms = [*(f"{name}({{}})" for name in (*SYMPY, "det", "null", "orth")), "{0}'{0} = {0}{0}'"]
    claims = ["Var(e) = σ²(I - H)", "grad(e'e) = -2X'y + 2X'X beta", "Hy = y", "e'e <= y'y"]
    calculate(claims, scope)
    times = [
        statistics.median(
            milliseconds(partial(calculate, [form.format(typed(fractions(6)))], scope))
            for _ in range(5)
        )
        for form in [*forms, *claims]
    ]
    bounded(f"A line up to 6 × 6, the slowest of {len(times)}", max(times), FRAME)


def page():
    snapshot = derive(load(random_columns(6)).document)
    results, times = calculate(PAGE, Scope.of(snapshot)), []
    for _ in range(15):
        document = edits.set_cell(snapshot.document, 2, 0, str(random.randint(0, 99)))
        snapshot = derive(document, snapshot)
        times.append(milliseconds(partial(calculate, PAGE, Scope.of(snapshot), results)))
    bounded(f"A page of {len(PAGE)} lines after an edit", statistics.median(times), 50)


def run(*arguments, timeout=None):
    command = [sys.executable, *arguments]
    subprocess.run(command, check=True, capture_output=True, timeout=timeout)


def calc():
    for size in (4, 10, 30):
        rows = fractions(size)
        for name, work in SYMPY.items():
            what = f"`calc` {name}, {size} × {size}, beside SymPy"
            ours = partial(run, "-m", "hatmatrix", "calc", "--json", "-e", f"{name}({typed(rows)})")
            theirs = partial(
                run, "-c", SCRIPT.format(rows=rows, work=work), timeout=LONGEST_BASELINE
            )
            try:
                compared(what, *alternate(ours, theirs, 3), most=0.5)
            except subprocess.TimeoutExpired:
                stopped = f"{what}, which was stopped after {LONGEST_BASELINE} s"
                bounded(stopped, milliseconds(ours), 500 * LONGEST_BASELINE)
