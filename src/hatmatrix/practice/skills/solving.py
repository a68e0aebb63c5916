"""Skills of finding the coefficients: inverses, the normal equations, formulas and the gradient."""

from hatmatrix.document.tasks import AnswerForm
from hatmatrix.notation import Notation
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.problem import Layout, ProblemData, ProblemDraft
from hatmatrix.practice.problem_kinds import PARABOLA, STRAIGHT_LINE
from hatmatrix.practice.skills import designs, sums
from hatmatrix.practice.skills.designs import WholeData, matrix_sample, small_line
from hatmatrix.practice.skills.products import TWO_COLUMNS
from hatmatrix.practice.skills.sheet import TaskSheet
from hatmatrix.practice.skills.skill import BOTH, Skill
from hatmatrix.practice.stories import Trend, story_for
from hatmatrix.practice.wording import CourseTemplate

THREE_COLUMNS = CourseTemplate(
    "{X} has just the columns {a1}, {a2} and {a3}.", "The columns of A are {a1}, {a2} and {a3}."
)


def _ask_determinant(sheet: TaskSheet, idea: str, **mistakes: str) -> None:
    label, question = "det({X}{T}{X})", "Find the determinant of {X}{T}{X}."
    sheet.ask("determinant", label, question, label, idea, AnswerForm.MATRIX, (), **mistakes)


def _small_inverse(dice: Dice, notation: Notation) -> ProblemDraft:
    while True:
        data = matrix_sample(dice, 3, 2).data
        if len({designs.dot(column, column) for column in data.layout.columns}) == 2:
            break
    sheet = TaskSheet(data, notation)
    sheet.steps("xtx")
    _ask_determinant(
        sheet,
        "Multiply down the diagonal, and take away the product of the other two: ad − bc.",
        determinant_added="det({X}{T}{X}) + 2 ({X}{T}{X})[1, 2]^2",
    )
    sheet.steps("xtx_inv", "xty", "beta")
    return sheet.draft(TWO_COLUMNS)


def _large_inverse(dice: Dice, notation: Notation) -> ProblemDraft:
    sheet = TaskSheet(matrix_sample(dice, 4, 3, 4, 24).data, notation)
    sheet.steps("xtx")
    sheet.let(G="({X}{T}{X})")
    _ask_determinant(
        sheet,
        "Go along the first row. Multiply each entry by the determinant that is left when its "
        "row and column are struck out, and add with the signs +, −, +.",
        cofactor_signs="det{G} + 2 {G}[1, 2] det({G}[2:3, -2])",
    )
    sheet.steps("xtx_inv", "xty", "beta")
    return sheet.draft(THREE_COLUMNS)


def _normal_equations(dice: Dice, notation: Notation) -> ProblemDraft:
    sample = small_line(dice, 4)
    sheet = TaskSheet(sample.data, notation, sample.story)
    sheet.steps("xtx", "xty", "beta")
    return sheet.draft(STRAIGHT_LINE)


def _curve(dice: Dice, notation: Notation) -> ProblemDraft:
    def attempt() -> WholeData | None:
        x = dice.pick([(-2, -1, 0, 1, 2), (-1, 0, 0, 1, 2), (-2, -1, 0, 0, 1), (-2, -1, -1, 0, 1)])
        return designs.sample_on(dice, Layout.parabola(x))

    sample = designs.until(attempt)
    x, y = sample.data.layout.columns[1], sample.data.response
    story = story_for(dice, Trend.PEAKS, [x], y) if sample.coefficients[2] < 0 else None
    sheet = TaskSheet(sample.data, notation, story)
    sheet.steps("xtx", "xty", "beta")
    sheet.let(at=x[-1] + 1)
    sheet.ask(
        "height",
        "Height at {at}",
        "Find the height of the parabola at {x} = {at}.",
        "[1, {at}, {at}^2] {betahat}",
        "Put {x} = {at} into the parabola, whose three numbers are the entries of {betahat}.",
        coefficients_reversed="[{at}^2, {at}, 1] {betahat}",
    )
    return sheet.draft(PARABOLA)


def _line_formulas(dice: Dice, notation: Notation) -> ProblemDraft:
    sample = designs.measured_line(dice, 5)
    sheet = TaskSheet(sample.data, notation, sample.story)
    sums.ask_mean(sheet, "x_mean", "{xbar}", "{x}")
    sums.ask_mean(sheet, "y_mean", "{ybar}", "{y}")
    sums.ask_spread(sheet)
    sheet.ask(
        "cross_products",
        "{Sxy}",
        "Find {Sxy} = Σ({x} − {xbar})({y} − {ybar}).",
        "({xs} - {xbar}){T}({y} - {ybar})",
        "Take each column’s mean from its entries. Then multiply in pairs, and add.",
        routes=["{xs}{T}{y} - {n} {xbar} {ybar}"],
        not_centred="{xs}{T}{y}",
    )
    sheet.ask(
        "line_slope",
        "{slope}",
        "Find the slope.",
        "{cross_products}/{spread}",
        "Divide {Sxy} by {Sxx}.",
        ratio_inverted="{spread}/{cross_products}",
        x_y_exchanged="{cross_products}/norm({y} - {ybar})^2",
    )
    sheet.ask(
        "line_level",
        "{level}",
        CourseTemplate("Find the intercept.", "Find the height of the line at t = 0."),
        "{ybar} - {line_slope} {xbar}",
        "The line passes through the point of the means, ({xbar}, {ybar}).",
        dropped_sign="{ybar} + {line_slope} {xbar}",
        x_y_exchanged="{xbar} - {line_slope} {ybar}",
    )
    return sheet.draft(
        STRAIGHT_LINE.template(notation) + " Work from the means, without any matrix."
    )


def _gradient(dice: Dice, notation: Notation) -> ProblemDraft:
    sample = matrix_sample(dice, 3, 2)
    first, second = (value + dice.nonzero(1) for value in sample.coefficients)
    sheet = TaskSheet(sample.data, notation)
    sheet.let(first=first, second=second, trial="[{first}; {second}]")
    sheet.ask(
        "miss",
        "{y} − {X}{beta}",
        "Find {y} − {X}{beta} at that point.",
        "{y} - {X} {trial}",
        "Combine the columns of {X} with the entries of {beta}, and take the result from {y}.",
        residuals_reversed="{X} {trial} - {y}",
    )
    sheet.ask(
        "height",
        "f({beta})",
        "Find f there.",
        "{miss}{T}{miss}",
        "Square each entry of {y} − {X}{beta}, and add.",
        length_for_square="norm({miss})",
        residuals_unsquared=("sum({miss})", "sum(abs({miss}))"),
    )
    sheet.ask(
        "gradient",
        "∇f",
        "Find the gradient of f there.",
        "-2 {X}{T}{miss}",
        "The gradient is 2{X}{T}{X}{beta} − 2{X}{T}{y}, which is −2{X}{T}({y} − {X}{beta}).",
        AnswerForm.LIST,
        gradient_two_lost="-{X}{T}{miss}",
        dropped_sign="2 {X}{T}{miss}",
    )
    sheet.ask(
        "lowest_point",
        "{betahat}",
        "At which {beta} is the gradient 0?",
        "{betahat}",
        "Setting the gradient to 0 gives the normal equations, {X}{T}{X}{beta} = {X}{T}{y}.",
        AnswerForm.SOLUTION,
    )
    return sheet.draft(
        TWO_COLUMNS.template(notation)
        + " Let f({beta}) = ‖{y} − {X}{beta}‖², and start at {beta} = ({first}, {second})."
    )


def _weights(dice: Dice, notation: Notation) -> ProblemDraft:
    while True:
        weights = dice.shuffled([1, 1, 2, dice.roll(2, 3)])
        sample = small_line(dice, 4, weights)
        if any(designs.dot(column, sample.residuals) for column in sample.data.layout.columns):
            break
    sheet = TaskSheet(sample.data, notation)
    for name, right in (("weighted_xtx", "{X}"), ("weighted_xty", "{y}")):
        sheet.ask(
            name,
            "{X}{T}W" + right,
            f"Find {{X}}{{T}}W{right}.",
            "{X}{T} W " + right,
            f"Multiply each row of {right} by its weight. Then multiply by {{X}}{{T}} as usual.",
            weights_ignored="{X}{T}" + right,
            weights_squared="{X}{T} W W " + right,
        )
    sheet.ask(
        "weighted_solution",
        "{betahat}",
        "Find the weighted least squares solution {betahat}.",
        "inv({weighted_xtx}) {weighted_xty}",
        "Solve {X}{T}W{X}{betahat} = {X}{T}W{y}.",
        weights_ignored=("inv({X}{T}{X}) {X}{T}{y}", "inv({weighted_xtx}) {X}{T}{y}"),
        determinant_forgotten="det({weighted_xtx}) inv({weighted_xtx}) {weighted_xty}",
    )
    sheet.let(left="({y} - {X} {weighted_solution})")
    sheet.ask(
        "weighted_squares",
        "{e}{T}W{e}",
        "Find the sum that was made least, {e}{T}W{e}, where {e} = {y} − {X}{betahat}.",
        "{left}{T} W {left}",
        "Square each entry of {e}, multiply it by its row’s weight, and add.",
        weights_ignored="{left}{T}{left}",
        weights_squared="{left}{T} W W {left}",
    )
    return sheet.draft(
        STRAIGHT_LINE.template(notation)
        + " Some points are trusted more than others: W is diagonal, and holds the weights w."
    )


def _ridge(dice: Dice, notation: Notation) -> ProblemDraft:
    def attempt() -> ProblemData | None:
        # Ridge is the ordinary fit when Xᵀe = λβ in place of 0.
        columns, penalty = designs.slanted_columns(dice, 3, 2, 3, 20), dice.roll(2, 3)
        for _ in range(60):
            left = dice.rolls(3, -4, 4)
            pulls = [designs.dot(column, left) for column in columns]
            if all(pull and not pull % penalty and abs(pull) <= 3 * penalty for pull in pulls):
                y = designs.combination([*columns, left], [*(v // penalty for v in pulls), 1])
                data = ProblemData(Layout.matrix(*columns), y, ridge=penalty)
                return data if max(map(abs, y)) <= 12 else None
        return None

    data = designs.until(attempt)
    sheet = TaskSheet(data, notation)
    sheet.let(penalty=data.ridge)
    sheet.ask(
        "penalised",
        "{X}{T}{X} + λI",
        "Find {X}{T}{X} + λI.",
        "{X}{T}{X} + {penalty} I",
        "Find {X}{T}{X}, and add λ to each entry of its diagonal.",
        penalty_everywhere="{X}{T}{X} + {penalty} ones(2, 2)",
        penalty_squared="{X}{T}{X} + {penalty}^2 I",
        penalty_ignored="{X}{T}{X}",
    )
    sheet.steps("xty")
    sheet.ask(
        "ridge_solution",
        "{betahat}",
        "Find the {beta} that makes it least.",
        "inv({penalised}) ({X}{T}{y})",
        "Solve ({X}{T}{X} + λI){betahat} = {X}{T}{y}.",
        penalty_ignored="inv({X}{T}{X}) {X}{T}{y}",
        determinant_forgotten="det({penalised}) inv({penalised}) ({X}{T}{y})",
    )
    return sheet.draft(
        TWO_COLUMNS.template(notation)
        + " Make ‖{y} − {X}{beta}‖² + λ‖{beta}‖² least, with λ = {penalty}."
    )


SKILLS = (
    Skill(
        "normal-equations",
        CourseTemplate("The normal equations"),
        BOTH,
        ("geometry", "by-hand"),
        _normal_equations,
    ),
    Skill("inverse-2x2", CourseTemplate("A 2 × 2 inverse"), BOTH, ("by-hand",), _small_inverse),
    Skill("inverse-3x3", CourseTemplate("A 3 × 3 inverse"), BOTH, ("by-hand",), _large_inverse),
    Skill("curve-fitting", CourseTemplate("Fitting a parabola"), BOTH, ("by-hand",), _curve),
    Skill(
        "line-formulas",
        CourseTemplate("A line from its means"),
        BOTH,
        ("formulas",),
        _line_formulas,
    ),
    Skill("gradient", CourseTemplate("The gradient"), BOTH, ("calculus",), _gradient),
    Skill("weights", CourseTemplate("Weighted least squares"), BOTH, ("weighted",), _weights),
    Skill("ridge", CourseTemplate("Ridge", "A penalty on length"), BOTH, ("ridge",), _ridge),
)
