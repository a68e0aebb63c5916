"""The questions and the given values that several skills of statistics share."""

from statistics import NormalDist

from flint import fmpq

from hatmatrix.notation import Notation, NumberStyle, linear_combination, plain_text
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.skills.designs import WholeData
from hatmatrix.practice.skills.sheet import TaskList, TaskSheet
from hatmatrix.regression.distributions import t_quantile


def fitted_sheet(sample: WholeData, notation: Notation) -> TaskSheet:
    """With {fit}, a sentence that gives the fitted equation, and {given_sse} for its SSE."""
    sheet = TaskSheet(sample.data, notation, sample.story)
    names = ["", "{x}"] if len(sample.coefficients) == 2 else ["", "{a1}", "{a2}"]
    numerals = (NumberStyle().numeral(fmpq(value)) for value in sample.coefficients)
    equation = linear_combination(zip(numerals, names, strict=True))
    sheet.let(fit="The least squares fit is {yhat} = " + equation, sse_value=sample.sse)
    sheet.let(given_sse="{SSE} = {sse_value}")
    return sheet


def summarised_line(sample: WholeData, notation: Notation) -> TaskSheet:
    """With {summary}, which gives the fitted line, x̄, Sxx and s², which are not asked for."""
    sheet, x = fitted_sheet(sample, notation), sample.data.layout.columns[1]
    mean, variance = sum(x) // len(x), plain_text(fmpq(sample.sse, len(x) - 2))
    spread = sum((value - mean) ** 2 for value in x)
    sheet.let(
        variance="MSE",
        spread=notation.either("S_{x}{x}", "S_xx"),
        summary=f"{{fit}}, with {{xbar}} = {mean}, {{Sxx}} = {spread} and s² = MSE = {variance}",
    )
    return sheet


def ask_mean(sheet: TaskList, name: str, mean: str, column: str) -> None:
    question, idea = f"Find the mean {mean}.", f"Add up {column}, and divide by {{n}}."
    sheet.ask(name, mean, question, mean, idea)


def ask_spread(sheet: TaskSheet) -> None:
    sheet.ask(
        "spread",
        "{Sxx}",
        "Find {Sxx} = Σ({x} − {xbar})².",
        "({xs} - {xbar}){T}({xs} - {xbar})",
        "Take the mean from each {x}. Then square each difference, and add.",
        routes=["{xs}{T}{xs} - {n} {xbar}^2"],
        not_centred="{xs}{T}{xs}",
    )


def ask_total(sheet: TaskList) -> None:
    sheet.ask(
        "total",
        "{SST}",
        "Find the total sum of squares, {SST}.",
        "{SST}",
        "Take the mean {ybar} from each {y}. Then square each difference, and add.",
        routes=["{y}{T}{y} - {n} {ybar}^2"],
        not_centred="{y}{T}{y}",
        length_for_square="sqrt({SST})",
    )


def ask_explained(sheet: TaskList) -> None:
    sheet.ask(
        "explained",
        "{SSM}",
        "Find the regression sum of squares, {SSM}.",
        "{SST} - {SSE}",
        "The total splits in two: {SST} = {SSM} + {SSE}.",
        routes=["{SSM}"],
        lengths_added="(sqrt({SST}) - sqrt({SSE}))^2",
    )


def ask_r_squared(sheet: TaskList) -> None:
    sheet.ask(
        "r_squared",
        "R²",
        "Find R².",
        "1 - {SSE}/{SST}",
        "It is the share of {SST} that is not left in the residuals.",
        routes=["{explained}/{SST}"],
        unexplained_share="{SSE}/{SST}",
        length_for_square="sqrt(1 - {SSE}/{SST})",
    )


def ask_variance(sheet: TaskList, squares: str = "{SSE}") -> None:
    """`squares` is the number itself where a given SSE must not follow from a rounded inverse."""
    sheet.ask(
        "variance",
        "s²",
        "Estimate the variance of the errors by s², which is also called MSE.",
        squares + "/{df}",
        "Divide {SSE} by its degrees of freedom: the rows, less one for each coefficient.",
        n_for_n_minus_p=squares + "/{n}",
        n_minus_1_for_n_minus_p=squares + "/({n} - 1)",
        length_for_square=f"sqrt({squares})/{{df}}",
    )


def ask_f(sheet: TaskList, may_be_line: bool = False) -> None:
    """After the regression sum of squares and s². For a line, F is also t²."""
    sheet.ask(
        "mean_square",
        "MSR",
        "Find the regression mean square, MSR.",
        "{explained}/{model_df}",
        "Divide {SSM} by its degrees of freedom: one for each coefficient but the intercept.",
        intercept_counted="{explained}/({model_df} + 1)",
    )
    sheet.ask(
        "f_ratio",
        "F",
        "Find the F statistic.",
        "{mean_square}/{variance}",
        "Divide MSR by MSE, which is s².",
        routes=["({betahat}[2]/sqrt({variance} inv({X}{T}{X})[2, 2]))^2"] if may_be_line else (),
        sums_for_mean_squares="{explained}/{SSE}",
        ratio_inverted="{variance}/{mean_square}",
    )


def t_table(sheet: TaskSheet, dice: Dice) -> str:
    """Gives a row of a t table. It sets {percent} and {alpha}, and {table_t} and {z} as printed."""
    percent = dice.pick([90, 95, 95, 99])
    tail = (100 + percent) / 200
    sheet.let(percent=percent, alpha=f"{1 - percent / 100:.2f}", upper=f"{tail:g}")
    sheet.let(z=f"{NormalDist().inv_cdf(tail):.3f}")
    sheet.let(table_t=f"{t_quantile(percent / 100, sheet.residual_df):.3f}")
    values = ", ".join(f"{t_quantile(percent / 100, df):.3f}" for df in range(2, 7))
    return f"With 2, 3, 4, 5 and 6 degrees of freedom, the {tail:g} quantiles of t are {values}."


def ask_multiplier(sheet: TaskList, question: str) -> None:
    sheet.ask(
        "multiplier",
        "t*",
        question,
        "qt({upper}, {df})",
        "Its degrees of freedom are those of s²: the rows, less one for each coefficient.",
        one_tail="qt(2*{upper} - 1, {df})",
        n_for_n_minus_p="qt({upper}, {n})",
        n_minus_1_for_n_minus_p="qt({upper}, {n} - 1)",
    )


def interval(centre: str, margin: str) -> str:
    return f"[{centre} - {margin}; {centre} + {margin}]"
