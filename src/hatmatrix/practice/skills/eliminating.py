"""Skills of row reduction: a system as it stands, the normal equations, and an inverse."""

from collections.abc import Sequence

from flint import fmpq

from hatmatrix.document.tasks import AnswerForm, Choice, Task, WrongFormula
from hatmatrix.notation import Notation
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.problem import Column, ProblemData, ProblemDraft
from hatmatrix.practice.reduction.working import Reduction
from hatmatrix.practice.skills.designs import combination, dot, matrix_sample, until
from hatmatrix.practice.skills.products import TWO_COLUMNS
from hatmatrix.practice.skills.sheet import TaskList, TaskSheet
from hatmatrix.practice.skills.skill import BOTH, Skill
from hatmatrix.practice.skills.solving import THREE_COLUMNS
from hatmatrix.practice.wording import CourseTemplate

_IDEA = "Work from the left, one column at a time, and use each pivot to clear its column."


def ask_normal_reduction(tasks: TaskList) -> None:
    label = "[{X}{T}{X} | {X}{T}{y}]"
    question = f"Row-reduce the normal equations, {label}, to the reduced form."
    answer = "rref([{X}{T}{X}, {X}{T}{y}])"
    tasks.ask("normal_reduction", label, question, answer, _IDEA, AnswerForm.ROW_REDUCTION)


def ask_inverse_reduction(tasks: TaskList) -> None:
    label = "[{X}{T}{X} | I]"
    question = f"Row-reduce {label} until its left part is in the reduced form."
    answer = "rref([{X}{T}{X}, I])"
    tasks.ask("inverse_reduction", label, question, answer, _IDEA, AnswerForm.ROW_REDUCTION)


def ask_system_reduction(tasks: TaskList) -> None:
    label = "[{X} | {y}]"
    question = f"Row-reduce {label} to an echelon form."
    tasks.ask(
        "system_reduction", label, question, "rref([{X}, {y}])", _IDEA, AnswerForm.ECHELON_FORM
    )


def ask_full_reductions(tasks: TaskList) -> None:
    for name, label, matrix in (
        ("reduced_system", "[{X} | {y}]", "[{X}, {y}]"),
        ("reduced_matrix", "{X}", "{X}"),
    ):
        question = f"Row-reduce {label} to the reduced form."
        tasks.ask(name, label, question, f"rref({matrix})", _IDEA, AnswerForm.ROW_REDUCTION)


def _is_kind(
    columns: Sequence[Column], bar: int, moves: range, denominator: int = 1, echelon: bool = False
) -> bool:
    """Whether the lessons' route takes so many moves, and meets only small numbers."""
    reduction = Reduction(
        [list(map(fmpq, row)) for row in zip(*columns, strict=True)], bar, echelon
    )
    steps = reduction.operations_from(reduction.start)
    entries = (entry for step, rows in steps for row in step.applied_to(rows) for entry in row)
    return len(steps) in moves and all(e.q <= denominator and abs(e.p) <= 30 for e in entries)


def _products(columns: Sequence[Column], others: Sequence[Column]) -> list[list[int]]:
    return [[dot(column, other) for column in columns] for other in others]


def _system(dice: Dice, notation: Notation) -> ProblemDraft:
    is_consistent = dice.roll(0, 2) == 0

    def attempt() -> ProblemData | None:
        sample = matrix_sample(dice, 3, 2)
        layout = sample.data.layout
        reached = combination(layout.columns, sample.coefficients)
        y = reached if is_consistent else sample.data.response
        is_kind = _is_kind([*layout.columns, y], 2, range(3, 5), echelon=True)
        is_plain = not all(layout.columns[0]) or len(set(zip(*layout.columns, strict=True))) < 3
        return ProblemData(layout, y) if is_kind and not is_plain else None

    sheet = TaskSheet(until(attempt), notation)
    ask_system_reduction(sheet)
    same, less = (sheet.say(f"rank({{X}}) {sign} rank([{{X}}, {{y}}])") for sign in "=<")
    last = "Its last row says 0 = 0, which asks for nothing."
    if not is_consistent:
        last = "The last row says that 0 equals a number that is not 0."
    pivots = "Each column has a pivot, so no unknown is free."
    choices = (
        Choice("None", less, last),
        Choice("Exactly one", same, f"{last} {pivots}" if is_consistent else last),
        Choice("Infinitely many", sheet.say("rank([{X}, {y}]) < ncol({X})"), pivots),
    )
    sheet.tasks.append(
        Task(
            "count",
            sheet.say("How many solutions has {X}{beta} = {y}?"),
            "2" if is_consistent else "1",
            form=AnswerForm.CHOICE,
            label="Solutions",
            idea="Read the last row of the echelon form as an equation.",
            choices=choices,
            mistakes=(WrongFormula("inconsistency_missed", less if is_consistent else same),),
            notation=notation,
        )
    )
    sheet.ask(
        "nearest",
        "{betahat}",
        "Find the {betahat} that solves it or, if none does, that comes closest.",
        "{betahat}",
        "If there is a solution, substitute back. If not, solve {X}{T}{X}{betahat} = {X}{T}{y}.",
    )
    return sheet.draft(TWO_COLUMNS)


def _normal_equations(dice: Dice, notation: Notation) -> ProblemDraft:
    def attempt() -> ProblemData | None:
        sample = matrix_sample(dice, 3, 2)
        columns = sample.data.layout.columns
        reached = combination(columns, sample.coefficients)
        is_kind = _is_kind(_products(columns, [*columns, reached]), 2, range(4, 6))
        return sample.data if is_kind else None

    sheet = TaskSheet(until(attempt), notation)
    sheet.steps("xtx", "xty")
    ask_normal_reduction(sheet)
    sheet.steps("beta")
    return sheet.draft(TWO_COLUMNS)


def _inverse(dice: Dice, notation: Notation) -> ProblemDraft:
    def attempt() -> ProblemData | None:
        data = matrix_sample(dice, 4, 3, 2, 12).data
        columns, unit = data.layout.columns, [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
        return (
            data if _is_kind([*_products(columns, columns), *unit], 3, range(7, 11), 12) else None
        )

    sheet = TaskSheet(until(attempt), notation)
    sheet.steps("xtx")
    ask_inverse_reduction(sheet)
    sheet.steps("xtx_inv")
    return sheet.draft(THREE_COLUMNS)


SKILLS = (
    Skill("echelon-form", CourseTemplate("Echelon form"), BOTH, ("no-solution",), _system),
    Skill(
        "row-reduction",
        CourseTemplate("Solving by row reduction"),
        BOTH,
        ("by-hand",),
        _normal_equations,
    ),
    Skill(
        "gauss-jordan", CourseTemplate("Inverting by row reduction"), BOTH, ("by-hand",), _inverse
    ),
)
