"""Whatever a lesson prints in general can be typed back in, and is true."""

from dataclasses import replace
from functools import cache

import pytest

from hatmatrix.algebra import Line
from hatmatrix.errors import UserError
from hatmatrix.export.copying import passage
from hatmatrix.files import load
from hatmatrix.language import Scope, Truth, judge, parse, unreadable
from hatmatrix.lessons import LESSONS
from hatmatrix.notation import PRESETS
from hatmatrix.regression import derive
from hatmatrix.typeset import Context, Plain, Printer
from hatmatrix.typeset.latex import Latex

COLUMNS = {"x": [1, 2, 4, 5, 8], "z": [3, 1, 0, 2, 7], "y": [2, 1, 6, 4, 11], "g": [*"aabbc"]}
FORMULAS = [
    *(("y ~ x",), ("y ~ x + z",), ("y ~ x + I(2*x) + z",), ("y ~ 0 + x",), ("y ~ g",)),
    *(("y ~ x", "1/x"), ("y ~ x + z", "", "3"), ("y ~ z", "x", "2")),
]
"""Each with its weights and its λ, if it has any."""


@cache
def snapshot(model):
    formula, weights, ridge = (*model, "", "")[:3]
    return derive(replace(load(COLUMNS, formula).document, weights=weights, ridge=ridge))


def copied_lines(name, notation):
    """Each general line as it is copied, with the first formula that shows it."""
    lesson, found = LESSONS[name].in_course(notation.course), {}
    for formula in FORMULAS:
        fit = snapshot(formula).fit
        printers = [Printer(dialect, Context.of(fit, notation)) for dialect in (Plain(), Latex())]
        for step in () if lesson.obstacle(fit) else lesson.steps(fit):
            for line in [*step.general, *step.headline]:
                whole = Line(line.sides, line.relations)
                if passage(printers[0], (), [whole]) not in found:
                    found |= {passage(printer, (), [whole]): formula for printer in printers}
    return found


@cache
def scope_of(formula, notation):
    return Scope.of(snapshot(formula), notation)


@cache
def judged(line, scope):
    """The text and the LaTeX mostly read as the same statement."""
    return judge(line, scope)


def verdict_on(text, scope):
    try:
        return judged(parse(text, scope), scope)
    except UserError as error:
        return unreadable(error)


@pytest.mark.parametrize("notation", PRESETS)
@pytest.mark.parametrize("name", LESSONS)
def test_every_general_line_reads_back_and_is_true(name, notation):
    lines = copied_lines(name, PRESETS[notation])
    assert lines
    wrong = [
        text
        for text, formula in lines.items()
        if verdict_on(text, scope_of(formula, PRESETS[notation])).verdict != Truth.TRUE
    ]
    assert not wrong
