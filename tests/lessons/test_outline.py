"""Sections, the order of lessons, and what is held back."""

from dataclasses import replace

import pytest
from lessons.models import fit_of, model

from hatmatrix.algebra import T, Values, equation, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import value
from hatmatrix.lessons import (
    LESSONS,
    Finding,
    Lesson,
    Step,
    derivation,
    lesson_in,
    lessons_of,
    syllabus,
)
from hatmatrix.lessons.matrix_only import numbers_in
from hatmatrix.notation import PRESETS, Course
from hatmatrix.typeset import Context, Plain, Printer

GIVEAWAYS = {Finding.SOLUTION: (s.betahat, s.betahat_kept, s.yhat), Finding.HAT: (s.H,)}


@pytest.mark.parametrize("course", Course)
def test_each_course_has_every_lesson_once(course):
    assert sorted(lesson.name for lesson in lessons_of(course)) == sorted(LESSONS)


def test_each_course_opens_on_its_own_route():
    assert [lessons_of(course)[0].name for course in Course] == ["calculus", "geometry"]


@pytest.mark.parametrize("course", Course)
@pytest.mark.parametrize("kind", ["line", "dependent", "only ones", "plane"])
def test_no_step_or_headline_shows_a_finding_before_the_step_that_finds_it(kind, course):
    for lesson in lessons_of(course):
        found = derivation(model(kind), lesson)
        shown = [(k, step.numbers) for k, step in enumerate(found.steps, 1)]
        shown += [(section.end, section.headline) for section in found.sections]
        for reached, lines in shown:
            numbers = [part for line in lines for side in line.sides for part in numbers_in(side)]
            for finding in found.withheld(reached):
                assert not any(part.has(*GIVEAWAYS[finding]) for part in numbers), lesson.name


@pytest.mark.parametrize("name", ["calculus", "geometry", "by-hand", "qr", "formulas"])
@pytest.mark.parametrize("kind", ["line", "one column"])
def test_a_lesson_that_solves_holds_the_solution_back_until_then(name, kind):
    found = derivation(model(kind), LESSONS[name])
    assert Finding.SOLUTION in found.withheld(1)
    assert not found.withheld(len(found.steps))


def test_a_lesson_without_headlines_or_a_place_in_a_course_is_still_an_outline(monkeypatch):
    product = times(T(s.yhat), s.e)
    step = Step(("So.",), [equation(product, 0)], [equation(value(product), 0)])
    lesson = Lesson("right-angle", "A right angle", lambda fit: [step, step])
    monkeypatch.setitem(LESSONS, lesson.name, lesson)
    assert syllabus.__wrapped__(Course.LINEAR_ALGEBRA)["More lessons"] == [lesson]
    (section,) = derivation(model("line"), lesson).sections
    assert (section.heading, len(section.steps)) == ("A right angle", 2)
    assert [line.holds(Values.of_fit(model("line"))) for line in section.headline] == [True, True]


@pytest.mark.parametrize("kind", ["line", "dependent", "square", "one column"])
def test_without_b_nothing_that_is_printed_depends_on_it(kind):
    fit = model(kind)
    other = Values.of_fit(fit).where(dict.fromkeys([s.y, s.betahat, s.yhat, s.e], missing))
    printer = Printer(Plain(), replace(Context.of(fit, PRESETS["linear-algebra"]), values=other))
    for lesson in lessons_of(Course.LINEAR_ALGEBRA):
        found = derivation(fit, lesson, has_y=False)
        assert found.obstacle or not lesson.needs_y
        for step in found.steps:
            assert all(map(printer.line, [*step.headline, *step.general, *step.numbers]))


def missing():
    raise AssertionError("This needs b.")


@pytest.mark.parametrize(
    ("name", "columns", "results"),
    [
        ("geometry", [0, 1, 2], ["[3, 3; 3, 5]x̂ = Aᵀb", "(1/6)[5, 2, −1; 2, 2, 2; −1, 2, 5]"]),
        ("qr", [0, 1, 2], ["u₂ = [−1; 0; 1]", "R = [√3, √3; 0, √2]"]),
        ("by-hand", [0, 1, 2], ["(AᵀA)⁻¹ = (1/6)[5, −3; −3, 3]"]),
        ("dependent", [2, 2, 2], ["N = [−2; 1]"]),
    ],
)
def test_without_b_the_headlines_keep_all_that_needs_only_a(name, columns, results):
    fit = fit_of({"u": [1, 1, 1], "v": columns, "b": [0, 0, 0]}, "b ~ 0 + u + v")
    printer = Printer(Plain(), Context.of(fit, PRESETS["linear-algebra"]))
    found = derivation(fit, lesson_in(Course.LINEAR_ALGEBRA, name), has_y=False)
    text = "\n".join(printer.line(line) for section in found.sections for line in section.headline)
    assert [result for result in results if result not in text] == []
