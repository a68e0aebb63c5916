"""Skills of projecting: onto a line, onto a plane, and by a matrix."""

from math import gcd

from hatmatrix.document.tasks import AnswerForm
from hatmatrix.notation import Notation
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.hand_calculation import STEPS
from hatmatrix.practice.problem import Layout, ProblemData, ProblemDraft
from hatmatrix.practice.problem_kinds import STRAIGHT_LINE
from hatmatrix.practice.skills import designs
from hatmatrix.practice.skills.designs import dot, matrix_sample, vector
from hatmatrix.practice.skills.products import TWO_COLUMNS
from hatmatrix.practice.skills.sheet import TaskSheet
from hatmatrix.practice.skills.skill import BOTH, LINEAR_ALGEBRA, Skill
from hatmatrix.practice.wording import CourseTemplate


def shadow(of: str, on: str) -> str:
    """The projection of one vector onto another, written as it is worked."""
    return f"(({on}{{T}}{of})/({on}{{T}}{on})) {on}"


def shadow_by_length(of: str, on: str) -> str:
    return f"(({on}{{T}}{of})/norm({on})) {on}"


def _on_a_line(dice: Dice) -> ProblemData:
    """The multiple is a small fraction or a whole number, and y is off the line."""
    while True:
        a, y = vector(dice, 3, -2, 3), vector(dice, 3, -4, 7)
        top, bottom = dot(a, y), dot(a, a)
        is_kind = bottom // gcd(top, bottom) <= 3 and 3 <= bottom <= 18
        if is_kind and top not in (0, bottom) and top**2 < bottom * dot(y, y):
            return ProblemData(Layout.matrix(a), y)


def ask_distance(sheet: TaskSheet, error: str, space: str) -> None:
    sheet.ask(
        "distance",
        "‖{e}‖",
        f"How far is {{y}} from {space}? You may leave a root.",
        f"norm({error})",
        "The distance is the length of {e}. Square its entries, add, and take the square root.",
        root_forgotten=f"norm({error})^2",
        lengths_unsquared=f"sum(abs({error}))",
    )


def _onto_a_line(dice: Dice, notation: Notation) -> ProblemDraft:
    sheet = TaskSheet(_on_a_line(dice), notation)
    sheet.ask(
        "multiple",
        "{betahat}",
        "Find the number {betahat} for which {betahat}{a1} is closest to {y}.",
        "({a1}{T}{y})/({a1}{T}{a1})",
        "What is left of {y} must be at right angles to {a1}. So divide {a1}{T}{y} by {a1}{T}{a1}.",
        divided_by_length="({a1}{T}{y})/norm({a1})",
        projected_other_way="({a1}{T}{y})/({y}{T}{y})",
        ratio_inverted="({a1}{T}{a1})/({a1}{T}{y})",
    )
    sheet.ask(
        "projection",
        "{yhat}",
        "Find the projection {yhat}.",
        "{multiple} {a1}",
        "It lies on the line: it is {betahat} times {a1}.",
        divided_by_length=shadow_by_length("{y}", "{a1}"),
        projected_other_way=("{multiple} {y}", shadow("{a1}", "{y}")),
    )
    sheet.ask(
        "leftover",
        "{e}",
        "Find {e}, the part of {y} that is at right angles to the line.",
        "{y} - {projection}",
        "Take the projection away from {y}. As a check, {a1}{T}{e} should be 0.",
        residuals_reversed="{projection} - {y}",
    )
    ask_distance(sheet, "{leftover}", "the line")
    return sheet.draft("Project {y} onto the line through {a1}.")


def _rank_one(dice: Dice, notation: Notation) -> ProblemDraft:
    sheet = TaskSheet(_on_a_line(dice), notation)
    sheet.ask(
        "outer_product",
        "{a1}{a1}{T}",
        "Find {a1}{a1}{T}.",
        "{a1} {a1}{T}",
        "A column times a row is a table of products: each column is a multiple of {a1}.",
        product_reversed="{a1}{T}{a1}",
    )
    sheet.ask(
        "onto_line",
        "{H}",
        "Find the matrix {H} that projects onto the line.",
        "{outer_product}/({a1}{T}{a1})",
        "Divide {a1}{a1}{T} by the number {a1}{T}{a1}.",
        divided_by_length="{outer_product}/norm({a1})",
        taken_as_unit="{outer_product}",
    )
    sheet.ask(
        "projection",
        "{H}{y}",
        "Use it to project {y}.",
        "{onto_line} {y}",
        "Multiply each row of {H} by {y}.",
    )
    sheet.ask(
        "onto_plane",
        "I − {H}",
        "Find the matrix that projects onto the plane at right angles to {a1}.",
        "I - {onto_line}",
        "It gives what {H} leaves over, so it is I − {H}.",
        ones_for_identity="ones(3, 3) - {onto_line}",
    )
    return sheet.draft("Every vector in ℝ³ is to be projected onto the line through {a1}.")


def _onto_a_plane(dice: Dice, notation: Notation) -> ProblemDraft:
    sheet = TaskSheet(matrix_sample(dice, 3, 2).data, notation)
    sheet.steps("xtx", "xty", "beta", "fitted", "residuals")
    ask_distance(sheet, "{e}", "the plane")
    return sheet.draft(
        TWO_COLUMNS.template(notation) + " Find the point of their plane that is closest to {y}."
    )


def _fitted_values(dice: Dice, notation: Notation) -> ProblemDraft:
    sample = designs.small_line(dice, 4)
    sheet = TaskSheet(sample.data, notation, sample.story)
    sheet.steps("beta", "fitted", "residuals", "sse")
    return sheet.draft(STRAIGHT_LINE)


def _whole_fit(dice: Dice, notation: Notation) -> ProblemDraft:
    sample = designs.small_line(dice, 4)
    sheet = TaskSheet(sample.data, notation, sample.story)
    sheet.steps(*STEPS)
    return sheet.draft(STRAIGHT_LINE)


def _projection_matrix(dice: Dice, notation: Notation) -> ProblemDraft:
    sheet = TaskSheet(matrix_sample(dice, 3, 2, most=14).data, notation)
    sheet.steps("xtx", "xtx_inv", "hat")
    sheet.ask(
        "projection",
        "{H}{y}",
        "Use {H} to project {y}.",
        "{H} {y}",
        "Multiply each row of {H} by {y}.",
        other_part="{y} - {H} {y}",
    )
    return sheet.draft(TWO_COLUMNS)


def _no_solution(dice: Dice, notation: Notation) -> ProblemDraft:
    sheet = TaskSheet(matrix_sample(dice, 3, 2).data, notation)
    sheet.ask(
        "normal",
        "z",
        "Find a vector z, not 0, that is at right angles to both columns.",
        "null({X}{T})[, 1]",
        "Solve {X}{T}z = 0. Any nonzero multiple will do.",
        AnswerForm.DIRECTION,
    )
    sheet.ask(
        "leftover",
        "{e}",
        "Find the part of {y} along z, which no combination of the columns can reach.",
        shadow("{y}", "{normal}"),
        "Project {y} onto the line through z. This is not 0, so {X}{beta} = {y} has no solution.",
        divided_by_length=shadow_by_length("{y}", "{normal}"),
        other_part="{yhat}",
    )
    sheet.ask(
        "projection",
        "{yhat}",
        "Find the vector {yhat} nearest to {y} for which {X}{beta} = {yhat} has a solution.",
        "{y} - {leftover}",
        "Take from {y} the part that cannot be reached.",
        dropped_sign="{y} + {leftover}",
    )
    return sheet.draft(
        TWO_COLUMNS.template(notation) + " The equations {X}{beta} = {y} have no solution."
    )


SKILLS = (
    Skill(
        "onto-a-line",
        CourseTemplate("Projection onto a line"),
        BOTH,
        ("onto-a-line",),
        _onto_a_line,
    ),
    Skill(
        "rank-one",
        CourseTemplate("The matrix for a line"),
        LINEAR_ALGEBRA,
        ("onto-a-line", "hat"),
        _rank_one,
    ),
    Skill(
        "onto-a-plane",
        CourseTemplate("Projection onto a plane"),
        BOTH,
        ("geometry",),
        _onto_a_plane,
    ),
    Skill(
        "fitted-values",
        CourseTemplate("Fitted values and residuals", "The closest line"),
        BOTH,
        ("geometry", "calculus"),
        _fitted_values,
    ),
    Skill(
        "projection-matrix",
        CourseTemplate("The hat matrix", "The projection matrix"),
        BOTH,
        ("hat",),
        _projection_matrix,
    ),
    Skill("whole-fit", CourseTemplate("All nine steps"), BOTH, ("calculus", "hat"), _whole_fit),
    Skill(
        "no-solution",
        CourseTemplate("What cannot be reached"),
        BOTH,
        ("no-solution",),
        _no_solution,
    ),
)
