"""The working that is printed gives the answer that is printed."""

import random
import re

import pytest
from lessons.models import fit_of, model, steps_of
from lessons.reading_back import misses

from hatmatrix.algebra import symbols
from hatmatrix.algebra.nodes import value
from hatmatrix.cli import main
from hatmatrix.files import load_example
from hatmatrix.lessons import LESSONS
from hatmatrix.notation import Course, Notation, superscript
from hatmatrix.regression import derive
from hatmatrix.typeset import Context, Plain, Printer

_chance = random.Random(7)
TABLE = {
    "year": range(2014, 2021),
    "sales": [31.2, 35.9, 34.1, 42.7, 47.3, 46.8, 58.4],
    "u": [_chance.uniform(1, 9) for _ in range(7)],
    "v": [_chance.uniform(900, 901) for _ in range(7)],
    "root": [f"{k}/√2" for k in (1, 3, 2, 5, 4, 9, 7)],
    "tiny": [f"{_chance.randint(100, 999)}e-11" for _ in range(7)],
    "huge": [f"{_chance.randint(100, 999)}e11" for _ in range(7)],
}
FORMULAS = [
    "sales ~ year",
    "sales ~ year + I(year^2)",
    "log(sales) ~ log(year)",
    "sales ~ u + v",
    "u ~ 0 + v",
    "huge ~ tiny",
    "year ~ root",
    "tiny ~ huge + u",
    "sales ~ log(u) + log(u^2) + v",
]
FITS = {
    "duke": lambda: derive(load_example("duke-forest")).fit,
    "thirds": lambda: model("plane", 1),
    "five columns": lambda: model("five columns"),
    **{formula: lambda formula=formula: fit_of(TABLE, formula) for formula in FORMULAS},
}


def test_the_reader_notices_working_that_is_out():
    assert misses("β̂ ≈ [0.3333, 0; 0, 2][3000; 1] ≈ [1000.0000; 2]") == [1000]
    assert misses("β̂ = (1/(4·2 − 1))[7; −14] = [1; −2]") == [0]


@pytest.mark.parametrize("decimals", [False, True])
@pytest.mark.parametrize("name", FITS)
def test_printed_working_gives_the_printed_answer(name, decimals):
    fit = FITS[name]()
    printer = Printer(Plain(), Context.of(fit, Notation(), decimals))
    steps = {step for course in Course for _, _, step in steps_of(fit, course)}
    distinct = {line.sides: line for step in steps for line in (*step.numbers, *step.headline)}
    lines = map(printer.line, distinct.values())
    checked = {line: max(found) for line in lines if (found := misses(line))}
    assert len(checked) > 10
    assert [line for line, miss in checked.items() if miss > 1] == []


def test_working_that_would_need_too_many_digits_is_left_out():
    fit = fit_of(TABLE, "log(sales) ~ year + I(year^2)")
    printer = Printer(Plain(), Context.of(fit, Notation()))
    lines = [printer.line(line) for step in LESSONS["calculus"].steps(fit) for line in step.numbers]

    assert f"≈ {printer.expression(value(symbols.betahat))}" in lines


def test_row_reduction_marks_each_number_that_it_rounds():
    fit = fit_of(TABLE, "sales ~ year + I(year^2)")
    printer = Printer(Plain(), Context.of(fit, Notation()))
    lines = [printer.line(line) for step in LESSONS["by-hand"].steps(fit) for line in step.numbers]
    operations = "\n".join(line for line in lines if "∼" in line or "←" in line)
    long_decimals = re.findall(r"(≈ ?−?)?\b\d+\.\d{4,}", operations)
    assert long_decimals
    assert all(long_decimals)


def typed_from(latex):
    """A report's line, as plain text."""
    text = re.sub(r"\\piece|\\left|\\right|\{\}", "", latex.replace("\n", " "))
    text = re.sub(r" \\times 10\^\{(-?\d+)\}", lambda power: "×10" + superscript(power[1]), text)
    for _ in range(2):
        text = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", text.replace("^{2}", "²"))
    signs = {r"\begin{bmatrix}": "[", r"\end{bmatrix}": "]", r"\approx": "≈", r"\cdot ": "·"}
    signs |= {r"\vdots": "⋮", "\\\\": ";", "&": ",", "-": "−", "{": "", "}": ""}
    for command, sign in signs.items():
        text = text.replace(command, sign)
    return text


def test_a_report_multiplies_out(tmp_path):
    report = tmp_path / "report.tex"
    assert main(["export", "--example", "duke-forest", "--lesson", "all", "-o", str(report)]) == 0
    lines = re.findall(r"\\begin\{mathline\}(.*?)\\end\{mathline\}", report.read_text(), re.S)
    checked = {line: max(found) for line in map(typed_from, lines) if (found := misses(line))}
    assert sum("116652.3251" in line for line in checked) > 3
    assert [line for line, miss in checked.items() if miss > 1] == []
