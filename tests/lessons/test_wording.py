"""What the lessons say is in the course's words, and true of the data at hand."""

import re
from dataclasses import replace

import pytest
from lessons.models import fit_of, model

from hatmatrix.files import load_example
from hatmatrix.lessons import LESSONS, derivation, syllabus
from hatmatrix.notation import PRESETS, Notation
from hatmatrix.regression import derive
from hatmatrix.typeset import Context, Plain, Printer

LINEAR_ALGEBRA = replace(PRESETS["linear-algebra"], transpose="′")
AWKWARD = ["line", "dependent", "no intercept", "only ones", "one column", "square", "all zero"]
STATISTICAL_WORDS = (
    r"(?i:predictor|intercept|response|leverage|residual|observation|regression|hat matrix"
    r"|\bfit(ted|s)?\b|\bmodel|estimat|coefficient)|\bNA\b|SSE|ε"
)


def text_of(lesson, fit, notation=PRESETS["statistics"]):
    printer = Printer(Plain(), Context.of(fit, notation))
    found = derivation(fit, lesson.in_course(notation.course))
    texts = [lesson.title, found.obstacle.reason if found.obstacle else ""]
    for step in found.steps:
        texts += [step.heading, printer.prose(step.remark), printer.prose(step.reason)]
        texts += map(printer.line, [*step.headline, *step.general, *step.numbers])
    return "\n".join(texts)


def lines_with(pattern, text):
    return [line for line in text.splitlines() if re.search(pattern, line)]


@pytest.mark.parametrize("kind", AWKWARD)
def test_linear_algebra_has_its_own_letters_and_words(kind):
    for group, lessons in syllabus(LINEAR_ALGEBRA.course).items():
        for lesson in lessons:
            text = text_of(lesson, model(kind), LINEAR_ALGEBRA)
            assert not lines_with(r"[Xβŷᵀ]|(?<!SS)H(?![a-z])|\by\b", text)
            if group != "In statistics":
                assert not lines_with(STATISTICAL_WORDS, text)


@pytest.mark.parametrize("notation", [Notation(sse="RSS"), PRESETS["kutner"]])
@pytest.mark.parametrize("kind", AWKWARD[:4])
def test_statistics_has_none_of_the_letters_of_linear_algebra(kind, notation):
    foreign = r"x̂|\bA(?! [a-z1])(?![a-z]|NOVA\b|IC\b)|(?<![A-Za-z])P(?![a-z])|\bm\b"
    for lesson in LESSONS.values():
        text = text_of(lesson, model(kind), notation)
        assert not lines_with(foreign, text)
        if notation.letters == "kutner":
            assert not lines_with(r"β̂|ŷ|ᵀ|\bSST\b", text)


def test_linear_algebra_shows_lengths_as_well_as_squares():
    fit = fit_of({"t": [0, 1, 2], "b": [6, 0, 0]}, "b ~ t")
    text = text_of(LESSONS["geometry"], fit, LINEAR_ALGEBRA)
    assert "‖e‖² = 6" in text
    assert "‖e‖ = √6 ≈ 2.4495" in text
    assert "‖b‖ = √36 = 6" in text


@pytest.mark.parametrize("notation", [Notation(), LINEAR_ALGEBRA])
@pytest.mark.parametrize("kind", ["dependent", "wide", "all zero"])
def test_a_singular_matrix_is_never_said_to_have_one_solution(kind, notation):
    for name in ("calculus", "geometry", "by-hand", "dependent", "qr"):
        text = text_of(LESSONS[name], model(kind), notation)
        assert not re.search("one solution|The solution", text)
        assert "infinitely many" in text or LESSONS[name].obstacle(model(kind))


def test_a_row_with_leverage_1_is_named_and_no_other_is_called_the_most_influential():
    text = text_of(LESSONS["leave-one-out"], derive(load_example("anscombe-4")).fit)
    assert "Row 8 has leverage 1" in text
    assert "row 4, which has the largest Cook's distance of the rows that can be left out" in text


def test_rows_with_leverage_1_are_found_among_hundreds():
    rows = range(300)
    groups = {170: "b", 250: "c"}
    columns = {"g": [groups.get(k, "a") for k in rows], "y": [k % 7 for k in rows]}
    text = text_of(LESSONS["leave-one-out"], fit_of(columns, "y ~ g"))
    assert "Rows 171 and 251 have leverage 1" in text
    assert "shares the largest Cook's distance" in text


def test_a_row_with_leverage_1_is_found_among_thousands():
    columns = {"x": [int(k == 1100) for k in range(1200)], "y": [k % 7 for k in range(1200)]}
    assert "Row 1101 has leverage 1" in text_of(LESSONS["leave-one-out"], fit_of(columns, "y ~ x"))


def test_the_ones_vector_is_not_assumed_to_be_in_the_column_space():
    text = text_of(LESSONS["hat"], model("no intercept"))
    assert "may or may not be in col(X)" in text
    assert "Here 1 is not in col(X)" in text
    assert "Here 1 is in col(X)" not in text


def test_a_zero_vector_is_not_offered_as_an_eigenvector():
    assert "= 0e" in text_of(LESSONS["hat"], model("line"))
    assert "= 0e" not in text_of(LESSONS["hat"], model("perfect"))


def test_a_row_of_x_is_never_written_like_a_column():
    for name in ("leave-one-out", "uncertainty"):
        text = text_of(LESSONS[name], model("line"))
        assert re.search(r"v(ᵢ|_\{new\})ᵀ", text)
        assert not re.search(r"\bx[ᵢ₀-₉_]", text)


def test_the_gradient_is_defined_and_the_inverse_is_shown_to_exist():
    fit = model("line")
    text = text_of(LESSONS["calculus"], fit)
    order = [
        "column of partial derivatives",
        "βᵀc = ∑ₖβₖcₖ",
        "2∑ₖSⱼₖβₖ",
        "= ‖Xv‖²",
        "by that inverse",
    ]
    assert sorted(order, key=text.index) == order


def test_orthonormal_columns_are_written_as_a_textbook_would():
    columns = {"u": ["1/√2", "1/√2", 0], "v": [0, 0, 1], "b": [3, 1, 2]}
    text = text_of(LESSONS["geometry"], fit_of(columns, "b ~ 0 + u + v"), LINEAR_ALGEBRA)
    assert "x̂ = (A′A)⁻¹A′b = [1, 0; 0, 1][2√2; 2] = [2√2; 2]" in text
    assert "‖e‖ = √2 ≈ 1.4142" in text
