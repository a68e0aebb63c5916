"""The first skills: sizes, dot products, and the two products of the normal equations."""

from hatmatrix.document.tasks import AnswerForm
from hatmatrix.notation import Notation
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.problem import Layout, ProblemData, ProblemDraft
from hatmatrix.practice.skills.designs import dot, matrix_sample, vector
from hatmatrix.practice.skills.sheet import TaskSheet
from hatmatrix.practice.skills.skill import BOTH, STATISTICS, Skill
from hatmatrix.practice.wording import CourseTemplate

TWO_COLUMNS = CourseTemplate(
    "{X} has just the columns {a1} and {a2}.", "The columns of A are {a1} and {a2}."
)
_SQUARE = (("{X}{T}{X}", "{p}", "{n}"), ("{X}{X}{T}", "{n}", "{p}"))
_OBLONG = (
    ("{X}{T}{y}", "{p}", "1"),
    ("{y}{T}{X}", "1", "{p}"),
    ("{X}{X}{T}{X}", "{n}", "{p}"),
    ("{X}{X}{T}{y}", "{n}", "1"),
    ("{y}{T}{X}{X}{T}", "1", "{n}"),
)
_INNER_SIZES = (
    "{X} is {n} × {p}, and {y} is {n} × 1. Write each factor’s size under it. The inner sizes "
    "must agree, and the outer ones are left."
)


def _ask_size(
    sheet: TaskSheet, name: str, matrix: str, size: str, idea: str, **mistakes: str
) -> None:
    question = f"What size is {matrix}?"
    sheet.ask(name, f"Size of {matrix}", question, size, idea, AnswerForm.SIZE, (), **mistakes)


def _sizes(dice: Dice, notation: Notation) -> ProblemDraft:
    count = dice.roll(2, 3)
    n = count + dice.roll(1, 3)
    layout = Layout.matrix(*(vector(dice, n, -2, 4) for _ in range(count)))
    sheet = TaskSheet(ProblemData(layout, vector(dice, n, -3, 6)), notation)
    idea = "{X} has {n} rows and {p} columns. A transpose turns each column into a row."
    _ask_size(
        sheet, "size_of_transpose", "{X}{T}", "[{p}; {n}]", idea, rows_for_columns="[{n}; {p}]"
    )
    matrix, side, other = dice.pick(_SQUARE)
    size, reversed_size = f"[{side}; {side}]", f"[{other}; {other}]"
    _ask_size(sheet, "size_of_square", matrix, size, _INNER_SIZES, product_reversed=reversed_size)
    matrix, rows, columns = dice.pick(_OBLONG)
    size, reversed_size = f"[{rows}; {columns}]", f"[{columns}; {rows}]"
    _ask_size(sheet, "size_of_oblong", matrix, size, _INNER_SIZES, rows_for_columns=reversed_size)
    sheet.let(j=dice.roll(1, count))
    sheet.ask(
        "one_entry",
        "Entry {j} of {X}{T}{y}",
        "Find entry {j} of {X}{T}{y}.",
        "{X}[, {j}]{T}{y}",
        "Row {j} of {X}{T} is column {j} of {X}. Multiply it by {y} in pairs, and add.",
        product_of_sums="sum({X}[, {j}]) sum({y})",
    )
    columns = "{a1} and {a2}" if count == 2 else "{a1}, {a2} and {a3}"
    setting = CourseTemplate(f"{{X}} has just the columns {columns}. ", "")
    return sheet.draft(setting.template(notation) + "Give each size as rows × columns.")


def _dot_products(dice: Dice, notation: Notation) -> ProblemDraft:
    while True:
        a, y = vector(dice, 3, -3, 4), vector(dice, 3, -4, 5)
        if dot(a, y) and dot(a, a) <= 30 and dot(a, y) ** 2 < dot(a, a) * dot(y, y):
            break
    sheet = TaskSheet(ProblemData(Layout.matrix(a), y), notation)
    sheet.ask(
        "dot_product",
        "{a1}{T}{y}",
        "Find the dot product {a1}{T}{y}.",
        "{a1}{T}{y}",
        "Multiply the entries in pairs, and add.",
        product_of_sums="sum({a1}) sum({y})",
    )
    for name, which in (("length", "{a1}"), ("other_length", "{y}")):
        sheet.ask(
            name,
            f"‖{which}‖",
            f"Find the length of {which}. You may leave it as a root, such as √7 or sqrt(7).",
            f"sqrt({which}{{T}}{which})",
            "Square each entry, add, and take the square root.",
            root_forgotten=f"{which}{{T}}{which}",
            lengths_unsquared=f"sum(abs({which}))",
        )
    sheet.ask(
        "unit_vector",
        "q",
        "Find the unit vector q in the direction of {a1}.",
        "{a1}/{length}",
        "Divide each entry by the length.",
        divided_by_square="{a1}/({a1}{T}{a1})",
    )
    sheet.ask(
        "cosine",
        "cos θ",
        "Find the cosine of the angle θ between {a1} and {y}.",
        "{dot_product}/({length} {other_length})",
        "Divide the dot product by both lengths.",
        divided_by_square="{dot_product}/(({a1}{T}{a1}) ({y}{T}{y}))",
    )
    return sheet.draft("Here are two vectors in ℝ³, {a1} and {y}.")


def _products(dice: Dice, notation: Notation) -> ProblemDraft:
    sheet = TaskSheet(matrix_sample(dice, 4, 2, most=60).data, notation)
    sheet.steps("xtx", "xty")
    sheet.let(first=dice.roll(2, 3), second=-dice.roll(1, 3))
    sheet.ask(
        "combination",
        "{X}c",
        "Find {X}c, where c = ({first}, {second}).",
        "{X} [{first}; {second}]",
        "Take {first} times the first column, plus {second} times the second.",
        coefficients_reversed="{X} [{second}; {first}]",
    )
    return sheet.draft(TWO_COLUMNS)


def _design_matrix(dice: Dice, notation: Notation) -> ProblemDraft:
    x = dice.shuffled(range(-2, 4))[:5]
    layout, statement = dice.pick(
        [
            (Layout.parabola(sorted(x)), "Fit a parabola in {x}, with an intercept."),
            (
                Layout.predictors(x, vector(dice, 5, 0, 3)),
                "Fit {y} to {a1} and {a2}, with an intercept.",
            ),
            (
                Layout.groups([0, *dice.shuffled([1, 2, *dice.shuffled([0, 1, 2])[:2]])]),
                "Compare the groups, with an intercept and with A as the baseline.",
            ),
        ]
    )
    sheet = TaskSheet(ProblemData(layout, vector(dice, 5, 1, 9)), notation)
    sheet.ask(
        "design",
        "{X}",
        "Write the design matrix {X}, with the intercept’s column first.",
        "{X}",
        "It has a row for each observation, and a column for each coefficient. The intercept’s "
        "column is all ones, and a group’s column has 1 in that group’s rows and 0 elsewhere.",
        ones_left_out="{X}[, 2:3]",
        coefficients_reversed="{X} [1, 0, 0; 0, 0, 1; 0, 1, 0]",
    )
    return sheet.draft(statement)


SKILLS = (
    Skill("sizes", CourseTemplate("Sizes and shapes"), BOTH, ("by-hand",), _sizes),
    Skill(
        "dot-products",
        CourseTemplate("Lengths and angles"),
        BOTH,
        ("onto-a-line",),
        _dot_products,
    ),
    Skill("products", CourseTemplate("Matrix products"), BOTH, ("by-hand",), _products),
    Skill(
        "design-matrix",
        CourseTemplate("The design matrix"),
        STATISTICS,
        ("calculus", "anova"),
        _design_matrix,
    ),
)
