"""Skills with the four subspaces, and with dependent columns."""

from hatmatrix.document.tasks import AnswerForm
from hatmatrix.notation import Notation
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.problem import Layout, ProblemData, ProblemDraft
from hatmatrix.practice.skills import designs
from hatmatrix.practice.skills.designs import combination
from hatmatrix.practice.skills.sheet import TaskList, TaskSheet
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
    # A task may be called beta, and its field would then hide the letter.
    sheet.let(unknown=sheet.notation.say("{beta}"))
    sheet.ask(
        "every_solution",
        "{unknown}",
        "Give every least squares solution at once, with a letter such as t for each free choice.",
        "[{betahat}, {null_space}]",
        "Adding a vector of the null space does not change {X}{unknown}. So take one solution, "
        "and add any multiple of each vector in the null space’s basis.",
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


def _subspaces(dice: Dice, notation: Notation) -> ProblemDraft:
    while True:
        data, signs = _of_rank_two(dice, 3, 4)
        if any(column[2] for column in data.layout.columns):
            break
    sheet = TaskSheet(data, notation)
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


def _general_solution(dice: Dice, notation: Notation) -> ProblemDraft:
    data, signs = _of_rank_two(dice, 4, 3)
    sheet = TaskSheet(data, notation)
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


SKILLS = (
    Skill("subspaces", CourseTemplate("The four subspaces"), BOTH, ("subspaces",), _subspaces),
    Skill(
        "general-solution",
        CourseTemplate("Dependent columns"),
        BOTH,
        ("dependent",),
        _general_solution,
    ),
)
