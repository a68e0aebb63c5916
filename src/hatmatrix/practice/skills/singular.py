"""Skills with singular values: finding them, the pseudoinverse and the condition number."""

from math import isqrt

from hatmatrix.document.tasks import AnswerForm
from hatmatrix.notation import Notation
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.hand_calculation import STEPS
from hatmatrix.practice.problem import Layout, ProblemData, ProblemDraft
from hatmatrix.practice.skills.designs import WholeData, combination, dot, sample_on, until, vector
from hatmatrix.practice.skills.products import TWO_COLUMNS
from hatmatrix.practice.skills.sheet import TaskList, TaskSheet
from hatmatrix.practice.skills.skill import BOTH, Skill
from hatmatrix.practice.wording import CourseTemplate


def _with_whole_eigenvalues(dice: Dice, least: int, most: int) -> WholeData:
    """3 × 2, and the ratio of the eigenvalues of XᵀX is from `least` to `most`."""

    def attempt() -> WholeData | None:
        u, v = dice.rolls(3, -2, 3), dice.rolls(3, -2, 3)
        total, gap = dot(u, u) + dot(v, v), (dot(u, u) - dot(v, v)) ** 2 + 4 * dot(u, v) ** 2
        large, small = total + isqrt(gap), total - isqrt(gap)
        if isqrt(gap) ** 2 != gap or not dot(u, v) or not least * small <= large <= most * small:
            return None
        return sample_on(dice, Layout.matrix(u, v), 4)

    return until(attempt)


def ask_eigenvalues(sheet: TaskList) -> None:
    sheet.ask(
        "eigenvalues",
        "λ",
        "Find the eigenvalues of {X}{T}{X}, the largest first.",
        "eigvals({X}{T}{X})",
        "Solve det({X}{T}{X} − λI) = 0. As a check, they add up to the sum of the diagonal.",
        AnswerForm.LIST,
        diagonal_for_eigenvalues="[max(diag({X}{T}{X})); min(diag({X}{T}{X}))]",
    )


def ask_singular_values(sheet: TaskList) -> None:
    sheet.ask(
        "singular_values",
        "σ",
        "Find the singular values of {X}, one for each column and the largest first. You may "
        "leave roots.",
        "sqrt({eigenvalues})",
        "They are the square roots of the eigenvalues of {X}{T}{X}.",
        AnswerForm.LIST,
        eigenvalues_for_singular="{eigenvalues}",
    )


def _singular_values(dice: Dice, notation: Notation) -> ProblemDraft:
    sheet = TaskSheet(ProblemData(_with_whole_eigenvalues(dice, 1, 9).data.layout), notation)
    # With no response there are no steps of the hand calculation to borrow its mistakes from.
    step = STEPS["xtx"]
    sheet.ask(
        step.name, step.label, "Find {X}{T}{X}.", step.answer, step.idea, xxt_for_xtx="{X}{X}{T}"
    )
    ask_eigenvalues(sheet)
    ask_singular_values(sheet)
    sheet.ask(
        "right_direction",
        "v₁",
        "Find the direction v₁ that {X} stretches most. Any length will do.",
        "null({X}{T}{X} - max({eigenvalues}) I)[, 1]",
        "It is an eigenvector of {X}{T}{X} for the largest eigenvalue.",
        AnswerForm.DIRECTION,
        other_eigenvector="null({X}{T}{X} - min({eigenvalues}) I)[, 1]",
    )
    sheet.ask(
        "left_direction",
        "u₁",
        "Find the direction u₁ that v₁ is sent to. Any length will do.",
        "{X} {right_direction}",
        "{X}v₁ = σ₁u₁, so multiply v₁ by {X}.",
        AnswerForm.DIRECTION,
    )
    return sheet.draft(TWO_COLUMNS)


def ask_pseudoinverse(sheet: TaskList, answer: str, idea: str, **mistakes: str) -> None:
    question = "Find the pseudoinverse {X}⁺."
    sheet.ask("pseudoinverse", "{X}⁺", question, answer, idea, AnswerForm.MATRIX, (), **mistakes)
    sheet.ask(
        "shortest",
        "{X}⁺{y}",
        "Find the shortest least squares solution.",
        "{pseudoinverse} {y}",
        "Multiply {y} by the pseudoinverse. The result lies in the row space of {X}.",
        not_shortest="{betahat}",
    )


def _pseudoinverse(dice: Dice, notation: Notation) -> ProblemDraft:
    while True:
        u, y = vector(dice, 3, -2, 2), vector(dice, 3, -4, 7)
        v = [dice.roll(1, 2), dice.nonzero(2)]
        size, along = dot(u, u) * dot(v, v), dot(u, y)
        is_kind = along and size <= 45 and not along % dot(u, u)
        if is_kind and along**2 < dot(u, u) * dot(y, y):
            break
    sheet = TaskSheet(ProblemData(Layout.matrix(*(combination([u], [k]) for k in v)), y), notation)
    sheet.steps("xtx")
    sheet.ask(
        "singular_value",
        "σ₁",
        "Find the one singular value that is not 0. You may leave a root.",
        "sqrt(tr({X}{T}{X}))",
        "One eigenvalue of {X}{T}{X} is 0, so the other is the sum of its diagonal. Take the root.",
        eigenvalues_for_singular="tr({X}{T}{X})",
    )
    ask_pseudoinverse(
        sheet,
        "{X}{T}/{singular_value}^2",
        "{X} is σ₁u₁v₁{T}, with unit vectors. So {X}⁺ is v₁u₁{T}/σ₁, which is {X}{T}/σ₁².",
        singular_value_kept="{X}{T}",
        singular_value_once="{X}{T}/{singular_value}",
        transpose_forgotten="{X}/{singular_value}^2",
    )
    return sheet.draft(TWO_COLUMNS.template(notation) + " They are dependent, so {X} has rank 1.")


def _condition_number(dice: Dice, notation: Notation) -> ProblemDraft:
    sheet = TaskSheet(_with_whole_eigenvalues(dice, 8, 60).data, notation)
    sheet.steps("xtx")
    ask_eigenvalues(sheet)
    sheet.ask(
        "gram_condition",
        "κ({X}{T}{X})",
        "Find the condition number of {X}{T}{X}, which the normal equations have to face.",
        "max({eigenvalues})/min({eigenvalues})",
        "Divide its largest eigenvalue by its smallest.",
        ratio_inverted="min({eigenvalues})/max({eigenvalues})",
    )
    sheet.ask(
        "own_condition",
        "κ({X})",
        "Find the condition number of {X} itself, which is all that QR faces.",
        "sqrt({gram_condition})",
        "Divide the largest singular value by the smallest. Each is the root of an eigenvalue.",
        routes=["sqrt(max({eigenvalues}))/sqrt(min({eigenvalues}))"],
        eigenvalues_for_singular="{gram_condition}",
    )
    sheet.steps("beta")
    return sheet.draft(
        TWO_COLUMNS.template(notation) + " How much could rounding harm the least squares solution?"
    )


SKILLS = (
    Skill("singular-values", CourseTemplate("Singular values"), BOTH, ("svd",), _singular_values),
    Skill(
        "pseudoinverse",
        CourseTemplate("The pseudoinverse"),
        BOTH,
        ("svd", "dependent"),
        _pseudoinverse,
    ),
    Skill(
        "condition-number",
        CourseTemplate("The condition number"),
        BOTH,
        ("why-qr",),
        _condition_number,
    ),
)
