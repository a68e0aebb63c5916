"""Writing a lesson's next line."""

import pytest

from hatmatrix.files import load_example
from hatmatrix.lessons import LESSONS
from hatmatrix.notation import PRESETS, Notation
from hatmatrix.proofs.next_line import challenge
from hatmatrix.regression import derive
from hatmatrix.typeset import Context, Plain, Printer

FIT = derive(load_example("first-line")).fit
CONTEXT = Context.of(FIT, Notation())


def step(words):
    steps, printer = LESSONS["calculus"].steps(FIT), Printer(Plain(), CONTEXT)
    index = next(k for k, each in enumerate(steps) if words in printer.prose(each.reason))
    return challenge(steps, index, CONTEXT)


@pytest.mark.parametrize(
    ("words", "line", "progress"),
    [
        ("four terms", "= y'y - y'Xbeta - beta'X'y + beta'X'Xbeta", "accepted"),
        ("four terms", "(Xbeta)'(Xbeta) + y'y - 2y'Xbeta", "accepted"),
        ("four terms", "e(beta)'e(beta) = y'y - 2y'Xbeta + beta'X'Xbeta", "accepted"),
        ("four terms", "e'e = y'y - 2y'Xbeta + beta'X'Xbeta", "accepted"),
        ("four terms", "(y' - beta'X')(y - Xbeta)", "repeat"),
        ("four terms", "1(-beta'X' + y')((y - Xbeta)) + 0", "repeat"),
        ("four terms", "(y - X beta)'(y - X beta)", "repeat"),
        ("four terms", "HX = X", "unrelated"),
        ("four terms", "y'y + beta'X'Xbeta", "wrong"),
        ("four terms", "X'X", "wrong"),
        ("four terms", "y'y +", "wrong"),
        ("gradient is zero", "X'y", "accepted"),
        ("gradient is zero", "X'(y - Xbetahat) = 0", "accepted"),
        ("gradient is zero", "2X'Xbetahat = 2X'y", "accepted"),
        ("gradient is zero", "0 = X'y - X'X betahat", "accepted"),
        ("gradient is zero", "betahat'X'X = y'X", "accepted"),
        ("gradient is zero", "X'Xbetahat/n = X'y/n", "accepted"),
        ("gradient is zero", "X'e = 0", "accepted"),
        ("gradient is zero", "X'y = X'y", "repeat"),
        ("gradient is zero", "0 = H - H", "repeat"),
        ("gradient is zero", "0 = HH - H", "unrelated"),
        ("gradient is zero", "X'y = X'X(X'X)^-1X'y", "unrelated"),
        ("gradient is zero", "X'(HX - X)beta = 0", "unrelated"),
        ("gradient is zero", "HH = H", "unrelated"),
        ("Multiply both sides", "X'Xbetahat = X'y", "repeat"),
        ("Multiply both sides", "(X'X)^-1X'Xbetahat = (X'X)^-1X'y", "accepted"),
    ],
)
def test_the_next_line(words, line, progress):
    assert step(words).judge(line).progress.name.lower() == progress


@pytest.mark.parametrize(
    ("asked", "line", "is_accepted"),
    [
        ("ŷ = Hy", "H = X inv(X'X) X'", True),
        ("ŷ = Hy", "H^2 = H", False),
        ("ŷ = Hy", "H = H'", False),
        ("y = Xβ + ε", "epsilon = y - X beta", True),
        ("y = Xβ + ε", "y = yhat + e", False),
    ],
)
def test_a_definition_is_not_given_by_a_line_that_only_uses_it(asked, line, is_accepted):
    steps = LESSONS["calculus"].steps(FIT)
    tasks = filter(None, (challenge(steps, k, CONTEXT) for k in range(len(steps))))
    task = next(each for each in tasks if asked in each.lines)
    assert task.judge(line).is_accepted == is_accepted


def test_a_lost_two_is_named_in_the_lesson():
    assert step("both rules").judge("-2X'y + X'Xbeta").judgement.mistake == "gradient_two_lost"


@pytest.mark.parametrize("notation", PRESETS.values())
def test_every_step_that_can_be_typed_accepts_what_the_lesson_shows(notation):
    context, count = Context.of(FIT, notation), 0
    lessons = (LESSONS[name].in_course(notation.course) for name in ("calculus", "hat"))
    for steps in (lesson.steps(FIT) for lesson in lessons):
        for task in filter(None, (challenge(steps, k, context) for k in range(len(steps)))):
            assert task.judge(task.lines[0]).is_accepted, task.lines[0]
            assert not task.judge("0 = I - I").is_accepted
            count += 1
    assert count >= 20
