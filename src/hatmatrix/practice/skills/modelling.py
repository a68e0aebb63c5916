"""Skills of building a model, and of finding the rows and columns that matter."""

from hatmatrix.document.tasks import AnswerForm
from hatmatrix.notation import Notation, subscript
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.problem import ProblemDraft
from hatmatrix.practice.skills import designs, sums
from hatmatrix.practice.skills.designs import dot, measured_line, measured_plane
from hatmatrix.practice.skills.sheet import TaskSheet
from hatmatrix.practice.skills.skill import FIT, SUMMARY, of_statistics
from hatmatrix.practice.skills.sums import fitted_sheet


def _gauss_markov(dice: Dice, notation: Notation) -> ProblemDraft:
    sample = measured_line(dice, 5)
    sheet = TaskSheet(sample.data, notation, sample.story)
    sheet.let(sigma=dice.roll(3, 5), run="({xs}[5] - {xs}[1])")
    sums.ask_spread(sheet)
    sheet.ask(
        "slope_weights",
        "k",
        "The least squares slope is Σkᵢ{y}ᵢ. Find the five weights k.",
        "({xs} - {xbar})/{spread}",
        "The slope is Σ({x} − {xbar}){y}, over {Sxx}. Read off what multiplies each {y}.",
        AnswerForm.LIST,
        not_centred="{xs}/{spread}",
        divided_by_length="({xs} - {xbar})/sqrt({spread})",
    )
    sheet.ask(
        "slope_variance",
        "Var({slope})",
        "Find the variance of that slope.",
        "{sigma}^2 norm({slope_weights})^2",
        "For uncorrelated {y}, the variance of Σkᵢ{y}ᵢ is σ²Σkᵢ².",
        routes=["{sigma}^2/{spread}"],
        s_for_variance="{sigma}/{spread}",
        variance_left_out="1/{spread}",
    )
    sheet.ask(
        "rival_variance",
        "Var(rival)",
        "The slope from the first point to the last is unbiased too. Find its variance.",
        "2*{sigma}^2/{run}^2",
        "It is the difference of two {y}, over a constant. The two variances add, and the "
        "constant comes out squared.",
        constant_unsquared="2*{sigma}^2/{run}",
        s_for_variance="2*{sigma}/{run}^2",
    )
    return sheet.draft("The errors about a straight line are uncorrelated, with σ = {sigma}.")


def _units(dice: Dice, notation: Notation) -> ProblemDraft:
    sample = measured_line(dice, 5)
    sheet = fitted_sheet(sample, notation)
    sheet.let(scale=dice.pick([2, 4, 5, 10]), origin=dice.roll(2, 5))
    sheet.ask(
        "new_slope",
        "New slope",
        "Suppose that {x} is replaced by z = {scale}({x} − {origin}). Find the slope on z.",
        "{slope}/{scale}",
        "The fitted values stay the same, and one step in {x} is now {scale} steps in z.",
        scaled_wrong_way="{scale}*{slope}",
    )
    sheet.ask(
        "new_level",
        "New intercept",
        "Find the intercept of the line in z.",
        "{level} + {origin}*{slope}",
        "The intercept is the fitted value where z = 0. Which {x} is that?",
        routes=["{level} + {origin}*{scale}*{new_slope}"],
        dropped_sign="{level} - {origin}*{slope}",
    )
    sums.ask_spread(sheet)
    sums.ask_total(sheet)
    sheet.ask(
        "correlation",
        "r",
        "Find the correlation r, which is the slope when both are in standard units.",
        "{slope} sqrt({spread}/{SST})",
        "Multiply the slope by the spread of {x} over the spread of {y}: by √({Sxx}/{SST}).",
        routes=["{slope} sqrt({spread})/sqrt({SST})"],
        root_forgotten="{slope}^2 {spread}/{SST}",
        ratio_inverted="{slope} sqrt({SST}/{spread})",
    )
    return sheet.draft("{fit}.")


def _group_means(dice: Dice, notation: Notation) -> ProblemDraft:
    sample = designs.measured_groups(dice)
    second, third = (list(column).index(1) for column in sample.data.layout.columns[1:])
    sheet = TaskSheet(sample.data, notation, sample.story)
    spans = [(1, second), (second + 1, third), (third + 1, 7)]
    sheet.let(model_df="({p} - 1)")
    sheet.ask(
        "means",
        "Means",
        "Find the means of the groups A, B and C.",
        "[{}]".format("; ".join(f"mean({{y}}[{first}:{last}])" for first, last in spans)),
        "Average {y} within each group. These are the fitted values.",
        AnswerForm.LIST,
    )
    sheet.ask(
        "effects",
        "{betahat}",
        "Find the three coefficients, with A as the baseline.",
        "[1, 0, 0; -1, 1, 0; -1, 0, 1] {means}",
        "The intercept is the mean of A. Each other one is a group’s mean less that of A.",
        AnswerForm.LIST,
        means_for_differences="{means}",
    )
    sheet.steps("sse")
    sums.ask_total(sheet)
    sums.ask_explained(sheet)
    sums.ask_variance(sheet)
    sums.ask_f(sheet)
    return sheet.draft("Do the groups differ? Fit an intercept, and a 0/1 column for B and for C.")


def _with_own_part(dice: Dice, notation: Notation) -> TaskSheet:
    """A sheet on two predictors, which first asks for the slope of the second on the first."""
    sheet = fitted_sheet(measured_plane(dice), notation)
    sheet.let(c1="({a1} - mean({a1}))", c2="({a2} - mean({a2}))")
    sheet.ask(
        "tilt",
        "δ",
        "Fit a straight line to {a2} on {a1}. Find its slope δ.",
        "({c1}{T}{c2})/({c1}{T}{c1})",
        "Centre both columns. Divide their dot product by the sum of squares of the centred {a1}.",
        x_y_exchanged="({c1}{T}{c2})/({c2}{T}{c2})",
        not_centred="({a1}{T}{a2})/({a1}{T}{a1})",
    )
    return sheet


def _ask_own_part(sheet: TaskSheet) -> None:
    sheet.ask(
        "own_part",
        "{a2}⊥",
        "Find that line’s residuals, {a2}⊥: the part of {a2} that is its own.",
        "{c2} - {tilt} {c1}",
        "From the centred {a2}, take δ times the centred {a1}.",
        AnswerForm.LIST,
        residuals_reversed="{tilt} {c1} - {c2}",
        not_centred="{a2} - {tilt} {a1}",
    )


def _controlling(dice: Dice, notation: Notation) -> ProblemDraft:
    sheet = _with_own_part(dice, notation)
    _ask_own_part(sheet)
    sheet.ask(
        "partial_slope",
        "{slope2}",
        "Use it to find the coefficient of {a2} in the model with both predictors.",
        "({own_part}{T}{y})/({own_part}{T}{own_part})",
        "Project {y} onto {a2}⊥ alone. That is what controlling for {a1} means.",
        separate_slopes="({c2}{T}{y})/({c2}{T}{c2})",
        divided_by_length="({own_part}{T}{y})/norm({own_part})",
    )
    return sheet.draft("What is the effect of {a2} on {y}, controlling for {a1}? Use no inverse.")


def _collinearity(dice: Dice, notation: Notation) -> ProblemDraft:
    sheet = _with_own_part(dice, notation)
    _ask_own_part(sheet)
    sheet.ask(
        "shared",
        "R₂²",
        "Find the R² of that line.",
        "1 - norm({own_part})^2/norm{c2}^2",
        "Compare the sum of squares of {a2}⊥ with that of the centred {a2}.",
        unexplained_share="norm({own_part})^2/norm{c2}^2",
    )
    sheet.ask(
        "inflation",
        "VIF",
        "Find the variance inflation factor of {a2}.",
        "1/(1 - {shared})",
        "It is 1 over the share of {a2} that is its own.",
        routes=["norm{c2}^2/norm({own_part})^2"],
        unexplained_share="1/{shared}",
        ratio_inverted="1 - {shared}",
    )
    return sheet.draft("How much does the overlap of {a1} and {a2} cost in precision?")


def _omitted(dice: Dice, notation: Notation) -> ProblemDraft:
    sheet = _with_own_part(dice, notation)
    sheet.ask(
        "bias",
        "Change",
        "Find the change in the coefficient of {a1} when {a2} is left out. A fall is negative.",
        "{tilt} {slope2}",
        "Each step in {a1} comes with δ steps in {a2}, and {a1} now takes the credit for them.",
        wrong_coefficient="{tilt} {slope}",
    )
    sheet.ask(
        "short_slope",
        "Short slope",
        "Find the slope of {y} on {a1} alone.",
        "{slope} + {bias}",
        "Add that change to the coefficient of {a1} in the full model.",
        dropped_sign="{slope} - {bias}",
    )
    return sheet.draft("{fit}. What happens if {a2} is left out?")


def _ask_leverage(sheet: TaskSheet, name: str, row: int, question: str) -> None:
    reach = f"({{xs}}[{row}] - {{xbar}})^2/{{spread}}"
    sheet.ask(
        name,
        "{h}" + subscript(row) * 2,
        question,
        "1/{n} + " + reach,
        "For a straight line, the leverage of a row is 1/{n} + ({x} − {xbar})²/{Sxx}.",
        one_over_n_left_out=reach,
        constant_unsquared=f"1/{{n}} + abs({{xs}}[{row}] - {{xbar}})/{{spread}}",
    )


def _leverages(dice: Dice, notation: Notation) -> ProblemDraft:
    every = designs.deviations(6, (20, 24, 30, 32, 40, 48), 3)
    shapes = [d for d in every if 3 * max(d[0] ** 2, d[-1] ** 2) > 2 * dot(d, d)]
    sample = measured_line(dice, 6, shapes)
    x = sample.data.layout.columns[1]
    far = 6 if 3 * (x[0] + x[-1]) > sum(x) else 1
    near = dice.pick([i for i, v in enumerate(x, 1) if i != far and 6 * v != sum(x)])
    sheet = TaskSheet(sample.data, notation, sample.story)
    sheet.let(far=far, near=near, step=dice.roll(2, 6))
    sums.ask_mean(sheet, "x_mean", "{xbar}", "{x}")
    sums.ask_spread(sheet)
    _ask_leverage(sheet, "near_leverage", near, "Find the leverage of row {near}.")
    _ask_leverage(sheet, "far_leverage", far, "Find the leverage of row {far}.")
    sheet.ask(
        "pull",
        "Rise in {yhat}" + subscript(far),
        "If {y} in row {far} went up by {step}, how far would its fitted value go up?",
        "{step}*{far_leverage}",
        "A row’s leverage is the weight that its own {y} has in its fitted value.",
        other_share="{step}*(1 - {far_leverage})",
    )
    return sheet.draft("A straight line is fitted, with an intercept. Which rows can pull it most?")


def _leave_one_out(dice: Dice, notation: Notation) -> ProblemDraft:
    sample = measured_line(dice, 5)
    x = sample.data.layout.columns[1]
    rows = [i for i, e in enumerate(sample.residuals, 1) if e and 5 * x[i - 1] != sum(x)]
    row = dice.pick(rows)
    sheet = sums.summarised_line(sample, notation)
    sheet.let(row=row, i=subscript(row))
    sheet.ask(
        "residual",
        "{e}{i}",
        "Find the residual of row {row}.",
        "{y}[{row}] - ({level} + {slope}*{xs}[{row}])",
        "A residual is observed minus fitted.",
        residuals_reversed="-{e}[{row}]",
    )
    _ask_leverage(sheet, "own_leverage", row, "Find its leverage.")
    sheet.ask(
        "deleted_residual",
        "d{i}",
        "Find its leave-one-out residual: {y} less what the line fitted without row {row} would "
        "predict. Do not refit.",
        "{residual}/(1 - {own_leverage})",
        "The row pulled the line towards itself. To undo that, divide its residual by 1 − {h}ᵢᵢ.",
        other_share="{residual}/{own_leverage}",
        multiplied_for_divided="{residual}*(1 - {own_leverage})",
        studentised_root="{residual}/sqrt(1 - {own_leverage})",
    )
    sheet.ask(
        "cooks_distance",
        "D{i}",
        "Find its Cook’s distance.",
        "{deleted_residual}^2 {own_leverage}/({p} {variance})",
        "It is the squared leave-one-out residual times the leverage, over {p}s².",
        routes=["({residual}^2/({p} {variance})) ({own_leverage}/(1 - {own_leverage})^2)"],
        variance_left_out="{deleted_residual}^2 {own_leverage}/{p}",
    )
    return sheet.draft("{summary}. How much does row {row} matter?")


SKILLS = (
    of_statistics("gauss-markov", "The least variance", ("gauss-markov",), _gauss_markov),
    of_statistics("units", "Units and correlation", ("units",), _units, FIT),
    of_statistics("group-means", "Comparing groups", ("anova",), _group_means),
    of_statistics("controlling", "Controlling for a variable", ("controlling",), _controlling),
    of_statistics("collinearity", "The VIF", ("collinearity",), _collinearity),
    of_statistics("omitted", "An omitted variable", ("omitted",), _omitted, FIT),
    of_statistics("leverages", "Leverage", ("hat", "formulas"), _leverages),
    of_statistics("leave-one-out", "Leaving one out", ("leave-one-out",), _leave_one_out, SUMMARY),
)
