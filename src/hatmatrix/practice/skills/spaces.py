"""Skills with subspaces, dependent columns and singular values."""

from math import isqrt

from hatmatrix.document.tasks import AnswerForm
from hatmatrix.notation import Notation
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.hand_calculation import STEPS
from hatmatrix.practice.problem import Draft, Layout, ProblemData
from hatmatrix.practice.skills import designs
from hatmatrix.practice.skills.designs import Sample, combination, dot, sample_on, until, vector
from hatmatrix.practice.skills.products import TWO_COLUMNS
from hatmatrix.practice.skills.sheet import Sheet, TaskList
from hatmatrix.practice.skills.skill import BOTH, Skill
from hatmatrix.practice.skills.solving import THREE_COLUMNS
from hatmatrix.practice.wording import CourseTemplate


def ask_column_space(sheet: TaskList) -> None:
    sheet.ask(
        "column_space",
        "col({X})",
        "Give a basis of the column space of {X}, as the columns of a matrix.",
        "col({X})",
        "Row-reduce {X} to see which columns have pivots. Take those columns of {X} itself.",
        AnswerForm.BASIS,
        reduced_columns="col(rref({X}))",
        other_subspace="col({X}{T})",
    )


def ask_row_space(sheet: TaskList) -> None:
    sheet.ask(
        "row_space",
        "col({X}{T})",
        "Give a basis of the row space of {X}, as the columns of a matrix.",
        "col({X}{T})",
        "Take the nonzero rows of the reduced {X}, since row operations do not change the row "
        "space. Or treat {X}{T} as you would for a column space.",
        AnswerForm.BASIS,
        other_subspace=("col({X})", "null({X})"),
    )


def ask_null_space(sheet: TaskList, **mistakes: str) -> None:
    sheet.ask(
        "null_space",
        "null({X})",
        "Give a basis of the null space of {X}, as the columns of a matrix.",
        "null({X})",
        "Row-reduce {X}. Set one free unknown to 1 and any others to 0, and solve for the rest.",
        AnswerForm.BASIS,
        (),
        other_subspace="null({X}{T})",
        **mistakes,
    )


def ask_left_null_space(sheet: TaskList) -> None:
    sheet.ask(
        "left_null_space",
        "null({X}{T})",
        "Give a basis of the left null space of {X}, as the columns of a matrix.",
        "null({X}{T})",
        "Solve {X}{T}z = 0: these are the combinations of the rows of {X} that give 0.",
        AnswerForm.BASIS,
        other_subspace="null({X})",
        reduced_columns="null(rref({X}){T})",
    )


def ask_general_solution(sheet: TaskList, **mistakes: str) -> None:
    """After the null space."""
    sheet.ask(
        "every_solution",
        "{beta}",
        "Give every least squares solution at once, with a letter such as t for each free choice.",
        "[{betahat}, {null_space}]",
        "Adding a vector of the null space does not change {X}{beta}. So take one solution, and "
        "add any multiple of each vector in the null space’s basis.",
        AnswerForm.GENERAL_SOLUTION,
        (),
        particular_left_out="[0 {betahat}, {null_space}]",
        **mistakes,
    )


def _of_rank_two(dice: Dice, n: int, count: int) -> tuple[ProblemData, str]:
    """The data, and the matrix that changes the sign of a vector's free entries."""
    while True:
        data = designs.matrix_sample(dice, n, 2, most=20).data
        basis = data.layout.columns
        others = [combination(basis, [dice.nonzero(2), dice.nonzero(2)]) for _ in range(count - 2)]
        columns, signs = [*basis, *others], ["1", "1", *["-1"] * len(others)]
        if dice.roll(0, 2) == 0:
            # The pivots are not always in the first two columns.
            columns[1:3] = [combination(basis[:1], [dice.pick([-2, -1, 2])]), basis[1]]
            signs[1:3] = ["-1", "1"]
        if len(set(map(tuple, columns))) == count and max(max(map(abs, c)) for c in columns) <= 5:
            return ProblemData(
                Layout.matrix(*columns), data.response
            ), f"diag([{'; '.join(signs)}])"


def _subspaces(dice: Dice, notation: Notation) -> Draft:
    while True:
        data, signs = _of_rank_two(dice, 3, 4)
        if any(column[2] for column in data.layout.columns):
            break
    sheet = Sheet(data, notation)
    ask_column_space(sheet)
    ask_row_space(sheet)
    ask_null_space(sheet, free_signs_kept=signs + " null({X})")
    ask_left_null_space(sheet)
    sheet.ask(
        "leftover",
        "{e}",
        "Find the part of {y} that lies in the left null space.",
        "proj({y}, {left_null_space})",
        "That space is a line here, so project {y} onto its one basis vector.",
        other_part="{yhat}",
    )
    setting = CourseTemplate("{X} has just the columns {a1} to {a4}. ", "")
    return sheet.draft(
        setting.template(notation) + "Find the four subspaces of {X}. Any basis will do."
    )


def _general_solution(dice: Dice, notation: Notation) -> Draft:
    data, signs = _of_rank_two(dice, 4, 3)
    sheet = Sheet(data, notation)
    sheet.steps("xtx", "xty")
    sheet.ask(
        "beta",
        "{betahat}",
        "Find any one solution of the normal equations.",
        "{betahat}",
        "Row-reduce [{X}{T}{X} | {X}{T}{y}], and give the free unknown any value, such as 0.",
        AnswerForm.SOLUTION,
    )
    ask_null_space(sheet, free_signs_kept=signs + " null({X})")
    ask_general_solution(sheet, free_signs_kept=f"[{{betahat}}, {signs} {{null_space}}]")
    sheet.steps("fitted")
    return sheet.draft(
        THREE_COLUMNS.template(notation)
        + " Find one solution of the normal equations, and then all of them."
    )


def _with_whole_eigenvalues(dice: Dice, least: int, most: int) -> Sample:
    """3 × 2, and the ratio of the eigenvalues of XᵀX is from `least` to `most`."""

    def attempt() -> Sample | None:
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
        "Find the singular values of {X}, the largest first. You may leave roots.",
        "sqrt({eigenvalues})",
        "They are the square roots of the eigenvalues of {X}{T}{X}.",
        AnswerForm.LIST,
        eigenvalues_for_singular="{eigenvalues}",
    )


def _singular_values(dice: Dice, notation: Notation) -> Draft:
    sheet = Sheet(ProblemData(_with_whole_eigenvalues(dice, 1, 9).data.layout), notation)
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


def _pseudoinverse(dice: Dice, notation: Notation) -> Draft:
    while True:
        u, y = vector(dice, 3, -2, 2), vector(dice, 3, -4, 7)
        v = [dice.roll(1, 2), dice.nonzero(2)]
        size, along = dot(u, u) * dot(v, v), dot(u, y)
        is_kind = along and size <= 45 and not along % dot(u, u)
        if is_kind and along**2 < dot(u, u) * dot(y, y):
            break
    sheet = Sheet(ProblemData(Layout.matrix(*(combination([u], [k]) for k in v)), y), notation)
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


def _condition_number(dice: Dice, notation: Notation) -> Draft:
    sheet = Sheet(_with_whole_eigenvalues(dice, 8, 60).data, notation)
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
    Skill("subspaces", CourseTemplate("The four subspaces"), BOTH, ("subspaces",), _subspaces),
    Skill(
        "general-solution",
        CourseTemplate("Dependent columns"),
        BOTH,
        ("dependent",),
        _general_solution,
    ),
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
