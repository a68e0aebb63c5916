"""Skills of proof. Each problem has one of the course's goals, and one with fresh numbers."""

from collections.abc import Sequence
from functools import partial

from hatmatrix.document.tasks import AnswerForm
from hatmatrix.notation import Notation
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.problem import ProblemDraft
from hatmatrix.practice.skills.designs import matrix_sample
from hatmatrix.practice.skills.sheet import TaskList, TaskSheet
from hatmatrix.practice.skills.skill import BOTH, Skill, of_statistics
from hatmatrix.practice.wording import CourseTemplate
from hatmatrix.proofs.goals import MOMENT_GOALS, PROJECTION_GOALS, Goal

_BY_DEFINITION = (
    "Start from one side. Put in a definition, such as {H} = {X}({X}{T}{X})⁻¹{X}{T} or "
    "{e} = {y} − {yhat}, or multiply out, and look for what cancels."
)
_BY_THE_MODEL = (
    "Write what is random as a fixed matrix times {y}, and take that matrix outside. Then use "
    "E({y}) = {X}{beta} or Var({y}) = σ²I."
)

_FRESH_PROJECTIONS = (
    Goal("", "{H}({a}{yhat} + {b}{e}) = {a}{yhat}", "{a}{H}{yhat} + {b}{H}{e} = {a}{H}{yhat}"),
    Goal("", "(I + {a}{H})(I + {b}{H}) = I + {all}{H}", "I + {sum}{H} + {product}{H}{H}"),
    Goal("", "({a}I + {b}{H}){X} = {sum}{X}", "{a}{X} + {b}{H}{X}"),
    Goal("", "{X}{T}({a}{y} + {b}{e}) = {a}{X}{T}{y}", "{a}{X}{T}{y} + {b}{X}{T}{e}"),
    Goal("", "{H}({a}I + {b}{H}) = {sum}{H}", "{a}{H} + {b}{H}{H}"),
    Goal("", "({a}I + {b}{H}){e} = {a}{e}", "{a}{e} + {b}{H}{e}"),
)
_FRESH_MOMENTS = (
    Goal(
        "",
        "E({a}{yhat} + {b}{e}) = {a}{X}{beta}",
        "{a}E({yhat}) + {b}E({e}) = {a}E({yhat})",
    ),
    Goal(
        "",
        "E({a}{y} + {b}{yhat}) = {sum}{X}{beta}",
        "{a}E({y}) + {b}E({yhat}) = {a}{X}{beta} + {b}E({yhat})",
    ),
    Goal(
        "",
        "Cov({a}{yhat}, {b}{y}) = {product}σ²{H}",
        "Cov({a}{H}{y}, {b}{y}) = {product}{H} Var({y})",
    ),
)


def ask_proof(tasks: TaskList, name: str, goal: Goal, idea: str = _BY_DEFINITION) -> None:
    question, between = f"Prove that {goal.claim}.", goal.between.split(" = ")
    tasks.ask(name, "Proof", question, goal.claim, idea, AnswerForm.PROOF, between)


def _two_proofs(
    known: Sequence[Goal], fresh: Sequence[Goal], idea: str, dice: Dice, notation: Notation
) -> ProblemDraft:
    sheet = TaskSheet(matrix_sample(dice, 3, 2).data, notation)
    a, b = dice.shuffled(range(2, 8))[:2]
    sheet.let(a=a, b=b, sum=a + b, product=a * b, all=a + b + a * b)
    ask_proof(sheet, "proof", dice.pick(known), idea)
    ask_proof(sheet, "second_proof", dice.pick(fresh), idea)
    return sheet.draft(
        "These numbers are only one example. Prove each line for every {y}, and every {X} with "
        "independent columns."
    )


SKILLS = (
    Skill(
        "projection-proofs",
        CourseTemplate("Proofs about {H}"),
        BOTH,
        ("hat",),
        partial(_two_proofs, PROJECTION_GOALS, _FRESH_PROJECTIONS, _BY_DEFINITION),
    ),
    of_statistics(
        "moment-proofs",
        "Proofs about means and variances",
        ("uncertainty",),
        partial(_two_proofs, MOMENT_GOALS, _FRESH_MOMENTS, _BY_THE_MODEL),
    ),
)
