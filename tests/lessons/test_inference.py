"""The numbers that the lessons on inference arrive at, against R's for the same data."""

import random
import subprocess
import sys

import pytest
from lessons.models import fit_of, from_definitions, model
from lessons.test_wording import text_of

from hatmatrix.lessons import LESSONS, TypedHypothesis
from hatmatrix.notation import Notation

TABLE = {
    "a": [1, 2, 4, 5, 7, 8, 9, 12],
    "b": [3, 1, 1, 6, 2, 9, 4, 4],
    "g": list("uvuvuvww"),
    "y": [2, 3, 7, 8, 15, 14, 19, 26],
}


@pytest.mark.parametrize(
    ("name", "formula", "results"),
    [
        ("likelihood", "y ~ a + b", ["ℓ_{max} ≈ −9.4160", "AIC ≈ 26.8321", "BIC ≈ 27.1498"]),
        ("distributions", "y ~ b + a", ["−2.5479", "p-value is 0.0514", "F ≈ 240.5976"]),
        (
            "intervals",
            "y ~ a + b",
            ["from 2.0392 to 2.6113", "from −1.1984 to 2.0264", "from −2.6054 to 3.4334"],
        ),
        ("units", "y ~ a + b", ["1.0404", "−0.1268", "0.9881"]),
        ("collinearity", "y ~ a + b", ["1.2050"]),
        ("omitted", "y ~ a + b", ["of a is 53/24"]),
        ("anova", "y ~ g", ["F ≈ 4.5034", "p-value is 0.07613"]),
    ],
)
def test_a_lesson_reaches_what_r_prints(name, formula, results):
    text = text_of(LESSONS[name], fit_of(TABLE, formula))
    assert [result for result in results if result not in text] == []


def test_the_rival_is_weighed_alike_whether_or_not_its_weights_are_written():
    rows = range(60)
    fit = fit_of({"a": [k % 7 for k in rows], "y": [k * k % 11 for k in rows]}, "y ~ a")
    rest = fit_of({"a": [k % 7 for k in rows[1:]], "y": [k * k % 11 for k in rows[1:]]}, "y ~ a")
    text = text_of(LESSONS["gauss-markov"], fit)
    assert "row 1 ignored" in text
    assert f"{float(rest.beta[1, 0]):.5f}".replace("-", "−") in text
    assert f"Var(aᵀy) = ({rest.inverse[1, 1]})σ²" in text


@pytest.mark.parametrize(
    ("kind", "typed"),
    [("plane", "a = 2b + 1/3"), ("plane", "b0 = b1 = b2 = 1"), ("dependent", "a = b")],
)
def test_every_line_is_true_of_a_typed_hypothesis(kind, typed):
    fit = model(kind)
    steps = LESSONS["hypothesis"].about(TypedHypothesis(typed, Notation())).steps(fit)
    values = from_definitions(fit, random.Random(0))
    assert steps is not LESSONS["hypothesis"].steps(fit)
    assert all(line.holds(values) for step in steps for line in (*step.general, *step.numbers))


def test_listing_the_lessons_loads_none_of_these():
    code = "import sys, hatmatrix.lessons; sys.exit('hatmatrix.lessons.ratios' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("name", ["gauss-markov", "distributions", "intervals", "hypothesis"])
def test_with_dependent_columns_it_says_whose_coefficients_these_are(name):
    caution = "cannot be estimated or tested"
    assert caution in text_of(LESSONS[name], fit_of(TABLE, "y ~ a + I(2*a)"))
    assert caution not in text_of(LESSONS[name], fit_of(TABLE, "y ~ a"))


def test_a_group_is_named_so_that_it_cannot_be_read_as_a_word():
    text = text_of(LESSONS["anova"], fit_of(TABLE | {"g": list("aaabbbcc")}, "y ~ g"))
    assert "Give group “a” no dummy." in text
