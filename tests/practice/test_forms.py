"""Proofs, choices, examples and moved points as tasks."""

from dataclasses import replace

import pytest
from flint import fmpq

from hatmatrix.document import Document, Table
from hatmatrix.document.document import Answer, Proof
from hatmatrix.document.tasks import REVEALED, AnswerForm, Choice, Task
from hatmatrix.errors import UserError
from hatmatrix.notation import PRESETS
from hatmatrix.practice import Exercise, mark_exercise
from hatmatrix.practice.forms.choice import played
from hatmatrix.practice.hints import hints, worked
from hatmatrix.practice.right_answers import check_tasks, right_answer
from hatmatrix.proofs.goals import goals_for
from hatmatrix.proofs.keys import key_for

PROOF = Task("t", "Prove it.", "H^2 = H", form=AnswerForm.PROOF)
CHOICE = Task(
    "t",
    "What is the slope’s sign?",
    "2",
    form=AnswerForm.CHOICE,
    choices=(
        Choice("Negative", "betahat[2] < 0", "It climbs."),
        Choice("Positive", "betahat[2] > 0"),
    ),
    mistakes=(("dropped_sign", "betahat[2] < 0"),),
    edit="[0 0; 0 3; 0 0; 0 0]",
)
EXAMPLE = Task(
    "t",
    "If Xᵀu = 0, then u = 0.",
    "[1; -2; 1; 0]",
    form=AnswerForm.EXAMPLE,
    conditions=("X'u = 0", "u ≠ 0 # a u other than 0"),
    choices=(Choice("True", "rank(X) = n"),),
)
POINT = Task(
    "t",
    "Move it.",
    "[12, 8]",
    form=AnswerForm.POINT,
    conditions=("H[4,4] > 0.95 # a leverage above 0.95", "abs(betahat[2] - betahat_(4)[2]) < 0.1"),
    row=4,
)


def exercise(task):
    table = Table.of({"x": ["1", "2", "3", "6"], "y": ["2", "5", "3", "8"]})
    return Exercise.of(Document(table, "y ~ x", tasks=(task,)))


def mark(task, *rows):
    answer = Answer(tuple((row,) if isinstance(row, str) else row for row in rows))
    return mark_exercise(exercise(task), {"t": answer})["t"]


@pytest.mark.parametrize("task", [PROOF, CHOICE, EXAMPLE, POINT])
def test_each_form_has_a_right_answer_hints_and_a_key(task):
    work = exercise(task)
    assert mark_exercise(work, {"t": right_answer(work, task)})["t"].is_exact
    assert len(hints(work, task, {})) == REVEALED and worked(work, task)
    for junk in (["?"], [("1", "2", "3")], ["1/0", ""], [("1e300", "1e-300")]):
        assert not mark(task, *junk).earned


def test_a_proof_must_arrive_by_steps():
    opened = "X(X'X)^-1X'"
    assert mark(PROOF, f"H {opened}", opened, "H").is_exact
    assert mark(PROOF, f"HH = H {opened} = {opened} = H").is_exact
    assert "not reached" in mark(PROOF, f"H {opened}").message
    assert mark(PROOF, "H").mistake == "proof_leap"
    assert mark(PROOF, "H X X^-1 (X')^-1 X'", "H").mistake == "inverse_split"


@pytest.mark.parametrize("name", PRESETS)
def test_a_listed_goal_has_its_own_key_in_each_notation(name):
    for goal in goals_for(PRESETS[name])[:: 1 if name == "linear-algebra" else 3]:
        key = key_for(Proof(goal.claim, (), PRESETS[name]))
        assert " = ".join(key.proof.lines[:-1]) == goal.between


@pytest.mark.parametrize(
    "goal", ["X'H = X'", "(I + H)(I - H/2) = I", "e'y = e'e", "E(yhat) = X beta"]
)
def test_a_key_is_found_for_an_instructors_own_goal(goal):
    task = replace(PROOF, answer=goal)
    assert mark(task, *right_answer(exercise(task), task).rows).is_exact


def test_a_choice_is_decided_by_the_data():
    assert all(mark(CHOICE, text).is_exact for text in ("2", "b", "positive."))
    wrong = mark(CHOICE, "1")
    assert (wrong.earned, wrong.message, wrong.mistake) == (False, "No. It climbs.", "dropped_sign")
    assert played(exercise(CHOICE), CHOICE, fmpq(1, 2)).table.cell(1, 1) == "6.5"


def test_any_counterexample_will_do_but_not_a_guess():
    assert mark(EXAMPLE, "4", "-5", "0", "1").is_exact
    assert mark(EXAMPLE, ("1/2", "-1", "1/2", "0")).is_exact
    assert "X'u = 0, and yours gives (0, −1)" in mark(EXAMPLE, "1", "-1", "0", "0").message
    assert "other than 0" in mark(EXAMPLE, *"0000").message
    assert not mark(EXAMPLE, "true").earned


def test_a_point_must_meet_every_condition():
    # Without row 4 the line is 7/3 + x/2.
    assert mark(POINT, ("20", "12.3")).is_exact
    assert "0.95, and yours gives 0.89" in mark(POINT, ("6", "5.3")).message
    assert not mark(POINT, ("20", "20")).earned


@pytest.mark.parametrize(
    ("task", "reason"),
    [
        (replace(PROOF, answer="H = I"), "false"),
        (replace(CHOICE, choices=CHOICE.choices[:1]), "None of its choices"),
        (replace(CHOICE, edit="y"), "each cell"),
        (replace(EXAMPLE, answer="y"), "does not meet"),
        (replace(EXAMPLE, conditions=()), "no conditions"),
        (replace(POINT, row=9), "from 1 to 4"),
    ],
)
def test_a_task_that_cannot_be_done_is_refused(task, reason):
    with pytest.raises(UserError, match=reason):
        check_tasks(exercise(task))
