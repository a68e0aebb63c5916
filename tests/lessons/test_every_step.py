"""The one test that every lesson passes. A new lesson is covered by being in LESSONS."""

import random
import re
from dataclasses import replace

import pytest
from lessons.models import KINDS, anything, fit_of, from_definitions, model, steps_of
from sympy import Sum

from hatmatrix.algebra import Line, Values, equation
from hatmatrix.algebra.nodes import ShownScalar
from hatmatrix.files import examples, load_example
from hatmatrix.lessons import LESSONS
from hatmatrix.notation import PRESETS, Course, Notation
from hatmatrix.regression import Matrix, derive
from hatmatrix.typeset import Context, Engine, Look, Plain, Printer, Typst

NOTATIONS = [
    *PRESETS.values(),
    Notation(transpose="′", response="Y", sse="SSR", columns="p+1"),
    replace(PRESETS["linear-algebra"], transpose="′", sse="RSS", columns="p+1"),
]


def text_of(step, context, shapes=False):
    printer = Printer(Plain(), context, shapes)
    lines = map(printer.line, [*step.general, *step.numbers, *step.headline])
    prose = Printer(Plain(), context).prose
    return "\n".join([prose(step.reason), *lines, prose(step.remark)])


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", KINDS)
def test_every_line_is_true(kind, seed):
    fit, chance = model(kind, seed), random.Random(seed)
    defined = from_definitions(fit, chance)
    fitted = Values.of_fit(fit).where(anything(fit, chance))
    printer = Printer(Plain(), Context.of(fit, Notation()))
    false = []
    for lesson, number, step in steps_of(fit, list(Course)[seed]):
        in_prose = [part for part in (*step.reason, *step.remark) if isinstance(part, Line)]
        claims = [(line, defined) for line in [*in_prose, *step.general, *step.numbers]]
        claims += [(line, defined) for line in step.headline]
        claims += [(line, fitted) for line in step.numbers]
        false += [
            (lesson.name, number, printer.line(line))
            for line, values in claims
            if not line.holds(values)
        ]
    assert not false


@pytest.mark.parametrize("kind", ["line", "ones last", "only ones", "no intercept"])
def test_a_sum_that_stands_for_a_product_has_its_value(kind):
    fit = model(kind)
    values = from_definitions(fit, random.Random(0))
    lines = [line for _, _, step in steps_of(fit) for line in [*step.general, *step.numbers]]
    shown = {node for line in lines for side in line.sides for node in side.atoms(ShownScalar)}
    aliases = [node.args for node in shown if node.args[1].name == "alias"]
    sums = [(meaning, written) for meaning, _, written in aliases if written.has(Sum)]
    assert sums
    assert all(values.of(meaning).equals(values.of(written)) for meaning, written in sums)


@pytest.mark.parametrize("kind", ["line", "dependent", "no intercept", "only ones", "square"])
def test_a_line_that_opens_with_its_sign_carries_on_from_the_line_above(kind):
    fit = model(kind)
    values = from_definitions(fit, random.Random(0))
    above = None
    for lesson, number, step in steps_of(fit):
        for line in [*step.general, *step.numbers]:
            if line.continues and line.relations[0] == "=":
                assert equation(above, line.sides[0]).holds(values), (lesson.name, number)
            above = line.sides[-1] if line in step.general else above


def test_the_kinds_reach_every_lesson_and_every_obstacle_offers_a_way_out():
    names = {example.name for example in examples()}
    for lesson in LESSONS.values():
        obstacles = [lesson.obstacle(model(kind)) for kind in KINDS]
        assert None in obstacles
        for example in {o.example_in(course) for o in obstacles if o for course in Course}:
            assert example in names
            assert lesson.obstacle(derive(load_example(example)).fit) is None


@pytest.mark.parametrize("kind", KINDS)
def test_every_step_can_be_written_and_has_a_focus(kind):
    fit = model(kind)
    context = Context.of(fit, Notation())
    for _, number, step in steps_of(fit):
        assert text_of(step, context, shapes=True).splitlines()[0].endswith(".")
        assert step.focus
        assert set(step.focus) <= {"X", "y", "yhat", "e"}
        assert step.heading or number > 1
        assert bool(step.heading) == bool(step.headline or step.remark)


@pytest.mark.parametrize(
    ("kind", "notation"),
    [
        *(("line", notation) for notation in NOTATIONS),
        *(("dependent", notation) for notation in NOTATIONS[1:3]),
        *((kind, NOTATIONS[3]) for kind in ("only ones", "square", "all zero", "logarithm")),
    ],
)
def test_every_step_compiles(kind, notation):
    fit = model(kind)
    context = Context.of(fit, notation)
    printer, prose = Printer(Typst(), context, notation.columns != "p"), Printer(Typst(), context)
    markup = [
        f"#reason({number})[{prose.prose(step.reason)}]"
        + "".join(map(printer.line, [*step.general, *step.numbers, *step.headline]))
        for _, number, step in steps_of(fit, notation.course)
    ]
    assert Engine().png("".join(markup), Look(), pixel_ratio=0.1).startswith(b"\x89PNG")


@pytest.mark.parametrize("kind", ["line", "dependent", "no intercept", "perfect", "only ones"])
def test_symbols_that_courses_disagree_on_are_defined_where_they_first_appear(kind):
    fit = model(kind)
    context = Context.of(fit, Notation(sse="RSS"))
    meanings = {"RSS": "squared residuals", "ESS": "regression's", "TSS": "total sum of squares"}
    seen = set()
    for lesson, number, step in steps_of(fit):
        text = text_of(replace(step, headline=(), remark=()), context, shapes=True)
        for symbol, meaning in [*meanings.items(), ("p", "p columns")]:
            if re.search(rf"\b{symbol}\b", text) and (lesson.name, symbol) not in seen:
                seen.add((lesson.name, symbol))
                assert meaning in text, (lesson.name, number)


@pytest.mark.parametrize("formula", ["y ~ a", "y ~ 0 + a + b + I(a + b)", "y ~ a + factor(b)"])
def test_no_lesson_touches_every_row(formula, monkeypatch):
    rows = range(3000)
    columns = {"a": [k % 97 for k in rows], "b": [k % 12 for k in rows], "y": [k % 7 for k in rows]}
    fit = fit_of(columns, formula)
    block = Matrix._block

    def few(matrix, rows, columns):
        assert max(len(rows), len(columns)) < 100
        return block(matrix, rows, columns)

    monkeypatch.setattr(Matrix, "_block", few)
    monkeypatch.delattr(Matrix, "runs")
    context = Context.of(fit, Notation())
    assert all(len(text_of(step, context)) < 3000 for _, _, step in steps_of(fit))
