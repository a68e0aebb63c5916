"""Really running what was exported, and models that are hard to export."""

import contextlib
import io
import re
import runpy
import subprocess
from fractions import Fraction

from hatmatrix.document import Document, Table

HOSTILE = '=1+1 #read("a.txt") $x_ \\b %<i>'


def document(columns, formula, off=(), **fields):
    cells = {k: v.split() if isinstance(v, str) else list(map(str, v)) for k, v in columns.items()}
    return Document(Table.of(cells, off), formula, **fields)


def _quoted(name):
    return "`" + name.replace("\\", "\\\\") + "`"


_X, _Y = "1 2 3 6 8 9 11 12", "2 5 3 8 7 12 10 17"
_GROUPS = {"g": "a b c " * 6, "h": "u v w v w u w u v " * 2, "y": [k * k % 17 for k in range(18)]}
_LONG = {"x": range(2500), "g": "a b " * 1250, "y": [k % 6 + k for k in range(2500)]}
_MIXED = _GROUPS | {
    "x": [k * k % 13 / 2 + 1 for k in range(18)],
    "z": [k * 7 % 10 for k in range(18)],
    "b": ["TRUE" if k % 5 < 2 else "FALSE" for k in range(18)],
    "gap": ["NA" if k == 4 else k**3 % 7 for k in range(18)],
    "day": [f"2024-03-{k + 1:02}" for k in range(18)],
    "y": [k * k % 17 + 1 for k in range(18)],
}
_YEARS = range(1990, 2010)

_WEIGHED = {"x": "1 2 3 5 7 8", "w": "2 0 1/2 3 1 4", "g": "a b a b b a", "y": "2 5 3 8 9 16"}

AWKWARD = {
    "weighted": document(_WEIGHED, "y ~ x * g", weights="w"),
    "weighted-by-arithmetic": document(_WEIGHED, "y ~ w + I(2*w)", weights="1/x^2"),
    "weighted-by-group": document(_WEIGHED, "y ~ x", weights='ifelse(g == "a", 2, 1)'),
    "weighted-years": document(_WEIGHED, "y ~ I(x + 2000) + I((x + 2000)^2)", weights="x"),
    "ridge": document(_WEIGHED, "y ~ x + w + I(x + w)", ridge="1/3"),
    "ridge-one-column": document(_WEIGHED, "y ~ 0 + x", weights="w", ridge="2"),
    "hostile": document(
        {HOSTILE: _X, "g": [HOSTILE, "-b"] * 4, "y": _Y},
        f"y ~ {_quoted(HOSTILE)} + g",
        title=HOSTILE,
        note=f"{HOSTILE}\ncoding: utf-7\rstop('run') \\end{{document}} ]*",
    ),
    "baseline": document({"g": "a b c a b c a b", "y": _Y}, "y ~ g", baselines={"g": "c"}),
    "switched-off": document({"x": _X, "y": _Y}, "y ~ I(x - mean(x))", off=[0, 4]),
    "mean-past-a-blank": document(
        {"x": "-1 -2 -3 -6 -8", "y": "2 5 NA 8 7"}, "y ~ I((x - mean(x))^2) + I(2^mean(x) * x)"
    ),
    "arithmetic": document(
        {"x": ["2/3", "sqrt(2)", "−2^2", "007", "π", "1e2", "+4", "2^-1"], "y": _Y}, "y ~ x"
    ),
    "symbols": document(
        {"x": ["a", "2*a", "np", "y + 1", "c"], "y": "2 5 3 8 a/2"},
        "y ~ x",
        symbols={"a": "3", "np": "1/7", "y": "-2", "c": "sqrt(5)"},
    ),
    "keywords": document(
        {"if": _X, "TRUE": "1 0 0 4 2 2 7 1", "größe β 高": "3 1 4 1 5 9 2 6", "pi": _Y},
        "log(pi) ~ `if` * `TRUE` + sqrt(`größe β 高`)",
    ),
    "number-and-factor": document(
        {"x": "1 2 3 1 2 3 1 2", "z": _X, "y": _Y}, "y ~ factor(x) + x:z"
    ),
    "interaction-order": document(_GROUPS, "y ~ h:g + g"),
    "cell-means": document(_GROUPS, "y ~ 0 + g + h"),
    "dependent": document({"a": _X, "b": "2 4 6 12 16 18 22 24", "y": _Y}, "y ~ a + b + I(a^2)"),
    "rank-zero": document({"x": "0 0 0", "y": "1 2 4"}, "y ~ 0 + x"),
    "one-row": document({"y": "5"}, "y ~ 1"),
    "quadratic-in-year": document(
        {"t": _YEARS, "y": [t * t % 23 for t in _YEARS]}, "y ~ t + I(t^2)"
    ),
    "quartic-in-year": document(
        {"t": _YEARS, "y": [t * t % 23 for t in _YEARS]}, "y ~ t + I(t^2) + I(t^3) + I(t^4)"
    ),
    "polynomials": document(_MIXED, "scale(y) ~ poly(x, 2) * h + scale(z, scale = F)"),
    "polynomials-past-a-blank": document(
        _MIXED, "y ~ poly(x, 2) + scale(z) + I(gap/sd(x)) + I(z > median(z))"
    ),
    "offset": document(_MIXED, "log(y, 2) ~ log10(x) + pmax(z - 4, 0) + offset(z/9) + offset(-x)"),
    "conditions": document(
        _MIXED, 'y ~ b + I(x * b) + (x > 3 & !b) + I(g %in% c("a", "c")) + ifelse(h != "u", z, 0)'
    ),
    "levels": document(_MIXED, 'b ~ relevel(factor(g), "c")/x + ifelse(z > 4, "Hi", "lo")'),
    "letters-and-dates": document(
        _MIXED,
        'I(g == "a") ~ I(e*x² + c) + I(day >= "2024-03-09") + poly(z, 2, raw = T)',
        symbols={"e": "3", "c": "1/2"},
    ),
    "roots": document(
        {"a1": "1/√2 0 -√2/2", "a2": "1/√3 1/√3 1/√3", "y": "2² 1 5"}, "y ~ 0 + a1 + a2"
    ),
    "nanoseconds": document({"t": [17 * 10**17 + k * k for k in range(8)], "y": _Y}, "y ~ t"),
    "huge": document({"x": "1e200 2e200 5e200", "y": "1 3 4"}, "y ~ x"),
    "long": document(_LONG, "y ~ x + g", off=[7]),
    "long-in-time": document({**_LONG, "x": range(10**12, 10**12 + 2500)}, "y ~ x"),
}


def run_python(path):
    output = io.StringIO()
    with contextlib.redirect_stdout(output):
        variables = runpy.run_path(str(path))
    return output.getvalue(), variables


def run_r(path):
    done = subprocess.run(["Rscript", "--vanilla", path], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def run_pdflatex(path):
    """The text of the compiled pages. Nothing may stick out into the margin, or be missing."""
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"]
    done = subprocess.run([*command, path.name], cwd=path.parent, capture_output=True)
    log = path.with_suffix(".log").read_text("latin-1")
    assert done.returncode == 0, log[-1500:]
    assert "Missing character" not in log
    assert max(map(float, re.findall(r"Overfull \\hbox \(([\d.]+)pt", log)), default=0) < 20
    return pdf_text(path.with_suffix(".pdf"))


def pdf_text(path, *options):
    done = subprocess.run(["pdftotext", *options, path, "-"], capture_output=True, check=True)
    return done.stdout.decode()


def worst_error(printed, fit):
    """Relative, among the printed coefficients. One that should be 0 is compared with ‖y‖/‖x‖."""
    lines = printed.split("Coefficients, from")[1].split("\n\n")[0].splitlines()[1:]
    rows = [row for line in lines if (row := line.split(None, 2))[0] != "NA"]
    assert [row[2] for row in rows] == [fit.design.columns[j].name for j in fit.space.span.chosen]
    errors = [0.0]
    for j, row in zip(fit.space.span.chosen, rows, strict=True):
        exact = Fraction(str(fit.beta[j, 0]))
        scale = abs(exact) or float(fit.y.dot(fit.y) / fit.xtx[j, j]) ** 0.5 or 1
        errors.append(float(abs(Fraction(float(row[0])) - exact) / scale))
    return max(errors)
