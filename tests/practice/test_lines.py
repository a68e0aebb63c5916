import pytest
from hypothesis import given
from hypothesis import strategies as st

from hatmatrix.algebra.from_syntax import to_expression
from hatmatrix.errors import UserError
from hatmatrix.files import load_example
from hatmatrix.lessons import LESSONS
from hatmatrix.notation import PRESETS, Notation
from hatmatrix.practice.lines import preview, verify
from hatmatrix.practice.next_line import challenge
from hatmatrix.regression import derive
from hatmatrix.typeset import Context, Engine, Look, Plain, Printer, Typst

SQUARES = "(y - X beta)'(y - X beta)"
FIT = derive(load_example("first-line")).fit
ENGINE = Engine()


def said(judgement):
    return Printer(Plain(), Context(judgement.values)).prose(judgement.message)


@pytest.mark.parametrize(
    "line",
    [
        "HX = X",
        "H^2 = H*H = H′",
        "XᵀXβ̂ = Xᵀy",
        "betahat=(X^TX)^-1X^Ty",
        "(X^{T}X)^{-1}X'X = I = (X'X)(X'X)⁻¹",
        "(I-H)X = 0",
        "X'e = 0",
        "ŷ'e = 0",
        "tr(I - H) = n - p",
        "tr(I) = p",
        "tr(ee') = e'e",
        "y'Xbeta = beta'X'y",
        "e'e/(n-p) (X'X)^-1 = (X'X)^-1 e'e (n-p)^-1",
        "X y'y beta = y'y X beta",
        "(y'y)^-1 y'y + 1 = 2",
        "1/2 y = 0.5y",
        f"{SQUARES} = y'y - 2beta'X'y + beta'X'Xbeta",
        f"grad({SQUARES}) = -2X'(y - X beta)",
    ],
)
def test_true_lines(line):
    judgement = verify(line)
    assert (judgement.verdict, judgement.mistake) == ("true", None)
    assert "every trial" in said(judgement) and "prove" not in said(judgement)


@pytest.mark.parametrize(
    ("line", "verdict", "mistake"),
    [
        ("(X'X)^-1 = X^-1 (X')^-1", "shape", "inverse_split"),
        ("(X'X)^-1 = (X')^-1 X^-1", "shape", "inverse_split"),
        ("X(X'X)^-1X' = I", "false", "inverse_split"),
        ("(Xbeta)' = X'beta'", "shape", "transpose_order"),
        ("(Hyy')' = H'(yy')'", "false", "transpose_order"),
        (f"{SQUARES} = y'y - y'Xbeta - X'beta'y + X'beta'Xbeta", "shape", "transpose_order"),
        ("X'X = XX'", "shape", "factors_commuted"),
        ("betahat = X'y(X'X)^-1", "shape", "factors_commuted"),
        ("yy'H = Hyy'", "false", "factors_commuted"),
        (f"{SQUARES} = y'y + beta'X'Xbeta", "false", "cross_terms_dropped"),
        ("(I - H)^2 = I + H^2", "false", "cross_terms_dropped"),
        ("grad(beta'X'Xbeta) = X'Xbeta", "false", "gradient_two_lost"),
        ("-2X'y + X'Xbetahat = 0", "false", "gradient_two_lost"),
        ("tr(H) = n", "false", None),
        ("n = p + 1", "false", None),
        ("X'Xbeta = X'y", "false", None),
        ("H^-1 = H", "false", None),
        ("X + y = X", "shape", None),
        ("H + 1 = H", "shape", None),
        ("tr(X) = p", "shape", None),
    ],
)
def test_wrong_lines(line, verdict, mistake):
    judgement = verify(line)
    assert (judgement.verdict, judgement.mistake) == (verdict, mistake)


def test_a_shape_error_names_both_shapes():
    assert said(verify("Xy = y")).startswith("X is n × p, but y is n × 1.")


def test_a_counterexample_is_small_and_real():
    judgement = verify("Hy = y")
    lines = list(map(Printer(Plain(), Context(judgement.values)).line, judgement.example))
    assert lines == ["X = [1, 0; 1, 1; 1, 2]", "y = [6; 0; 0]", "Hy = [5; 2; −1] ≠ [6; 0; 0] = y"]


@pytest.mark.parametrize(
    "line",
    [
        "",
        "X",
        "X =",
        "Q = X",
        "(X = X",
        "H^999999 = H",
        "((XX')^20)^20 = H",
        "X" + "'" * 300 + "= X",
        "(" * 50 + "X" + ")" * 50 + "= X",
        "X" * 5000,
        "grad(beta'beta beta'beta) = beta",
        "open('a') = 1",
    ],
)
def test_unreadable_lines(line):
    assert verify(line).verdict == "unreadable"


def test_the_courses_own_letters():
    assert verify("A'A xhat = A'b", PRESETS["linear-algebra"]).verdict == "true"
    assert verify("p = Pb", PRESETS["linear-algebra"]).verdict == "true"
    assert verify("b = (X'X)^-1 X'Y", PRESETS["kutner"]).verdict == "true"
    assert verify("tr(H) = p + 1", Notation(columns="p+1")).verdict == "true"


ATOMS = st.sampled_from(["X", "y", "H", "I", "0", "2", "e", "n", "beta", "X'", "y'", "y'y"])
FORMS = ["{}{}", "({} + {})", "({} - {})'", "({})^-1", "({})^2", "tr({})", "{}/({})", "grad({})"]
SIDES = st.recursive(
    ATOMS,
    lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner),
    max_leaves=6,
)


@given(SIDES, SIDES)
def test_any_line_gets_a_verdict_that_can_be_typeset(left, right):
    assert verify(f"{left} = {left}").example == ()
    judgement = verify(f"{left} = {right}")
    assert verify(f"{right} = {left}").verdict == judgement.verdict
    printer = Printer(Typst(), Context(judgement.values))
    try:
        lines = [preview(f"{left} = {right}", Notation()), *judgement.example]
    except UserError:
        lines = []
    markup = printer.prose(judgement.message) + "".join(map(printer.line, lines))
    assert ENGINE.png(markup, Look())


def step(words):
    steps = LESSONS["calculus"].steps(FIT)
    printer = Printer(Plain(), Context.of(FIT, Notation()))
    return challenge(
        steps, next(k for k, s in enumerate(steps) if words in printer.prose(s.reason))
    )


@pytest.mark.parametrize(
    ("words", "line", "verdict"),
    [
        ("four terms", "= y'y - y'Xbeta - beta'X'y + beta'X'Xbeta", "true"),
        ("four terms", "(Xbeta)'(Xbeta) + y'y - 2y'Xbeta", "true"),
        ("four terms", "e(beta)'e(beta) = y'y - 2y'Xbeta + beta'X'Xbeta", "true"),
        ("four terms", "(y' - beta'X')(y - Xbeta)", "repeat"),
        ("four terms", "1(-beta'X' + y')((y - Xbeta)) + 0", "repeat"),
        ("four terms", SQUARES, "repeat"),
        ("four terms", "HX = X", "unrelated"),
        ("four terms", "y'y + beta'X'Xbeta", "false"),
        ("four terms", "X'X", "shape"),
        ("gradient is zero", "X'y", "true"),
        ("gradient is zero", "X'(y - Xbetahat) = 0", "true"),
        ("gradient is zero", "2X'Xbetahat = 2X'y", "true"),
        ("gradient is zero", "X'y = X'y", "repeat"),
        ("gradient is zero", "HH = H", "unrelated"),
        ("Multiply both sides", "X'Xbetahat = X'y", "repeat"),
    ],
)
def test_the_next_line(words, line, verdict):
    assert step(words).judge(line, Notation()).verdict == verdict


def test_a_lost_two_is_named_in_the_lesson():
    assert step("both rules").judge("-2X'y + X'Xbeta", Notation()).mistake == "gradient_two_lost"


@pytest.mark.parametrize("notation", PRESETS.values())
def test_every_step_that_can_be_typed_accepts_what_the_lesson_shows(notation):
    printer, count = Printer(Plain(), Context.of(FIT, notation)), 0
    for steps in (lesson.steps(FIT) for lesson in LESSONS.values() if not lesson.obstacle(FIT)):
        for task in filter(None, (challenge(steps, k) for k in range(len(steps)))):
            text = printer.expression(to_expression(task.lines[0][-1]))
            assert task.judge(text, notation).verdict == "true", text
            count += 1
    assert count >= 10
