"""Each goal can be proved in two ways, and in no way that only says it again."""

from pathlib import Path

import pytest

from hatmatrix.language import verify
from hatmatrix.notation import PRESETS, Course, Notation
from hatmatrix.proofs import LinkVerdict, hint, prove
from hatmatrix.proofs.goals import GOALS, goals_for
from hatmatrix.proofs.rules import RULES

CLAIMS = [Notation().say(goal.claim) for goal in GOALS]


def routes():
    found = {}
    for row in Path(__file__).with_name("goal_proofs.txt").read_text("utf-8").splitlines()[1:]:
        if row.startswith(" "):
            found[next(reversed(found))].append(row.strip().split(" = "))
        else:
            found[row] = []
    return found


ROUTES = routes()


def verdicts(*sides):
    return [link.verdict for link in prove(" = ".join(sides)).links]


@pytest.mark.parametrize("claim", CLAIMS)
def test_two_different_proofs_pass_in_either_direction(claim):
    left, right = claim.split(" = ")
    first, second = ROUTES[claim]
    assert first != second
    for chain in ([left, *first, right], [left, *second, right], [right, *first[::-1], left]):
        assert verdicts(*chain) == [LinkVerdict.STEP] * (len(chain) - 1), chain


@pytest.mark.parametrize("claim", CLAIMS)
def test_the_goal_is_a_leap_however_it_is_padded(claim):
    left, right = claim.split(" = ")
    assert verdicts(left, right) == [LinkVerdict.LEAP]
    paddings = [f"({left}) + 0", f"2({left}) - ({left})", f"(({left})')'"]
    paddings += [f"{right} + ({left}) - ({left})"]
    is_number = verify(claim).statement.sides[0].shape.rows.constant == 1
    paddings += [f"({left}) + n - n" if is_number else f"I({left})"]
    for padded in paddings:
        assert sorted(verdicts(left, padded, right)) == ["leap", "step"], padded
    assert verdicts(left, ROUTES[claim][0][0], left, right) == ["step", "step", "leap"]


@pytest.mark.parametrize("claim", CLAIMS)
def test_an_irrelevant_true_line_is_no_help(claim):
    left, right = claim.split(" = ")
    found = verdicts(left, f"({left}) tr(HH)/tr(H')", right)
    assert LinkVerdict.LEAP in found and set(found) <= {"leap", "step"}


@pytest.mark.parametrize(
    "notation", [PRESETS["linear-algebra"], Notation("kutner", "′", "Y", "SSR", "p+1")]
)
def test_every_goal_reads_in_its_courses_letters(notation):
    goals = goals_for(notation)
    assert len(goals) >= 20
    for goal in goals:
        (link,) = prove(goal.claim, notation).links
        assert link.verdict is LinkVerdict.LEAP, goal
        assert notation.course is Course.STATISTICS or hint(link)[0] == "Try ", goal


def test_linear_algebra_is_offered_no_statistics():
    claims = [goal.claim for goal in goals_for(PRESETS[Course.LINEAR_ALGEBRA])]
    assert {"P² = P", "Pᵀ = P"} <= {*claims}
    assert not any(word in claim for claim in claims for word in ("Var", "E(", "SSE"))


def test_every_rule_is_true():
    for rule in RULES:
        for equation in rule.equations:
            judgement = verify(equation)
            assert judgement.verdict == "true" or (rule.needs_ones and judgement.holds_if), equation
