"""Skills of inference: sums of squares, s², standard errors, t, intervals and F."""

from hatmatrix.document.tasks import AnswerForm
from hatmatrix.notation import Notation
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.problem import ProblemDraft
from hatmatrix.practice.skills import sums
from hatmatrix.practice.skills.designs import measured_line, measured_plane
from hatmatrix.practice.skills.sheet import TaskList, TaskSheet
from hatmatrix.practice.skills.skill import FIT, FIT_AND_SSE, SUMMARY, of_statistics
from hatmatrix.practice.skills.sums import fitted_sheet, interval

_ENDS = "Give its lower end and then its upper."
_WHICH_T = "Which value t* from the table does a {percent}% interval use?"


def _squares(dice: Dice, notation: Notation) -> ProblemDraft:
    sheet = fitted_sheet(measured_line(dice, 5), notation)
    sheet.steps("residuals", "sse")
    sums.ask_total(sheet)
    sums.ask_explained(sheet)
    sums.ask_r_squared(sheet)
    return sheet.draft("{fit}.")


def ask_deviation(sheet: TaskList) -> None:
    sheet.ask(
        "deviation",
        "s",
        "Estimate the standard deviation of the errors, s.",
        "sqrt({variance})",
        "Take the square root of s².",
        root_forgotten="{variance}",
    )


def _error_variance(dice: Dice, notation: Notation) -> ProblemDraft:
    sample = measured_plane(dice) if dice.roll(0, 1) else measured_line(dice, 6)
    sheet = fitted_sheet(sample, notation)
    sheet.steps("residuals", "sse")
    sums.ask_variance(sheet)
    ask_deviation(sheet)
    return sheet.draft("{fit}.")


def ask_standard_errors(sheet: TaskList) -> None:
    sheet.ask(
        "covariance",
        "s²({X}{T}{X})⁻¹",
        "Estimate the variance–covariance matrix of the coefficients.",
        "{variance} inv({X}{T}{X})",
        "Var({betahat}) is σ²({X}{T}{X})⁻¹. Put s² in place of σ².",
        s_for_variance="sqrt({variance}) inv({X}{T}{X})",
        variance_left_out="inv({X}{T}{X})",
    )
    sheet.ask(
        "standard_errors",
        "se({betahat})",
        "Find the standard error of each coefficient.",
        "sqrt(diag({covariance}))",
        "The variances are on the diagonal. Take their square roots.",
        AnswerForm.LIST,
        root_forgotten="diag({covariance})",
        variance_left_out="sqrt(diag(inv({X}{T}{X})))",
    )


def _standard_errors(dice: Dice, notation: Notation) -> ProblemDraft:
    sheet = fitted_sheet(measured_line(dice, 5), notation)
    sums.ask_variance(sheet, "{sse_value}")
    sheet.steps("xtx", "xtx_inv")
    ask_standard_errors(sheet)
    return sheet.draft("{fit}, with {given_sse}.")


def _ask_slope_error(sheet: TaskSheet) -> None:
    sheet.ask(
        "slope_error",
        "se({slope})",
        "Find the standard error of the slope.",
        "sqrt({variance}/{spread})",
        "The slope’s variance is σ²/{Sxx}. Put s² in place of σ², and take the square root.",
        routes=["sqrt({variance})/sqrt({spread})"],
        root_forgotten="{variance}/{spread}",
        variance_for_s="{variance}/sqrt({spread})",
        variance_left_out="sqrt(1/{spread})",
    )


def _t_test(dice: Dice, notation: Notation) -> ProblemDraft:
    sheet = fitted_sheet(measured_line(dice, 6), notation)
    sums.ask_variance(sheet)
    sums.ask_spread(sheet)
    _ask_slope_error(sheet)
    table = sums.t_table(sheet, dice)
    sheet.ask(
        "t_ratio",
        "t",
        "Find the t statistic.",
        "{slope}/{slope_error}",
        "It counts how many standard errors the slope is from 0.",
        ratio_inverted="{slope_error}/{slope}",
        variance_for_s=("{slope}/({variance}/{spread})", "{slope}/{slope_error}^2"),
    )
    sums.ask_multiplier(sheet, "Which value t* from the table must |t| pass for H₀ to be rejected?")
    return sheet.draft(
        "{fit}, with {given_sse}. Test H₀: {true_slope} = 0 against {true_slope} ≠ 0, at "
        "α = {alpha}. " + table
    )


def _slope_interval(dice: Dice, notation: Notation) -> ProblemDraft:
    sheet = sums.summarised_line(measured_line(dice, 6), notation)
    _ask_slope_error(sheet)
    table = sums.t_table(sheet, dice)
    sums.ask_multiplier(sheet, _WHICH_T)
    sheet.ask(
        "slope_interval",
        "CI",
        "Find a {percent}% confidence interval for the slope. " + _ENDS,
        interval("{slope}", "{multiplier}*{slope_error}"),
        "Go t* standard errors to each side of the estimate.",
        AnswerForm.LIST,
        z_for_t=interval("{slope}", "{z}*{slope_error}"),
        multiplier_left_out=interval("{slope}", "{slope_error}"),
    )
    return sheet.draft("{summary}. " + table)


def _prediction(dice: Dice, notation: Notation) -> ProblemDraft:
    sample = measured_line(dice, 5)
    x = sample.data.layout.columns[1]
    sheet = sums.summarised_line(sample, notation)
    table = sums.t_table(sheet, dice)
    sheet.let(at=dice.pick([v for v in range(x[0] + 1, x[-1] + 1) if 5 * v != sum(x)]))
    sheet.ask(
        "prediction",
        "{yhat}ₕ",
        "Predict {y} at {x} = {at}.",
        "{level} + {at}*{slope}",
        "Put {x} = {at} into the fitted equation.",
    )
    sheet.let(reach="1/{n} + ({at} - {xbar})^2/{spread}")
    sheet.let(of_mean="sqrt({variance}*({reach}))", of_new="sqrt({variance}*(1 + {reach}))")
    sheet.ask(
        "mean_error",
        "se(mean)",
        "Find the standard error of {yhat}ₕ as an estimate of the mean of {y} there.",
        "{of_mean}",
        "Its variance is σ²(1/{n} + ({x} − {xbar})²/{Sxx}). Put s² for σ², and take the root.",
        routes=["sqrt({variance}) sqrt({reach})"],
        prediction_for_confidence="{of_new}",
        root_forgotten="{variance}*({reach})",
    )
    sheet.ask(
        "new_error",
        "se(pred)",
        "Find its standard error as a prediction of one new observation there.",
        "{of_new}",
        "A new observation has an error of its own, so add s² to the variance of the mean.",
        routes=["sqrt({variance} + {mean_error}^2)", "sqrt({variance}) sqrt(1 + {reach})"],
        confidence_for_prediction="{mean_error}",
        lengths_added="sqrt({variance}) + {mean_error}",
        root_forgotten="{variance}*(1 + {reach})",
    )
    sums.ask_multiplier(sheet, _WHICH_T)
    sheet.let(
        narrow=interval("{prediction}", "{multiplier}*{mean_error}"),
        wide=interval("{prediction}", "{multiplier}*{new_error}"),
    )
    sheet.ask(
        "mean_interval",
        "CI",
        "Find a {percent}% confidence interval for the mean of {y} at {x} = {at}. " + _ENDS,
        "{narrow}",
        "Go t* times the standard error of the mean to each side of {yhat}ₕ.",
        AnswerForm.LIST,
        prediction_for_confidence=("{wide}", interval("{prediction}", "{table_t}*{new_error}")),
        z_for_t=interval("{prediction}", "{z}*{mean_error}"),
    )
    sheet.ask(
        "prediction_interval",
        "PI",
        "Find a {percent}% prediction interval for one new observation there. " + _ENDS,
        "{wide}",
        "Go t* times the standard error of a prediction to each side of {yhat}ₕ.",
        AnswerForm.LIST,
        confidence_for_prediction=("{narrow}", interval("{prediction}", "{table_t}*{mean_error}")),
        z_for_t=interval("{prediction}", "{z}*{new_error}"),
    )
    return sheet.draft("{summary}. " + table)


def _anova_table(dice: Dice, notation: Notation) -> ProblemDraft:
    sheet = fitted_sheet(measured_plane(dice), notation)
    sums.ask_total(sheet)
    sums.ask_explained(sheet)
    sheet.ask(
        "model_df",
        "Regression df",
        "How many degrees of freedom has {SSM}?",
        "{p} - 1",
        "There is one for each coefficient but the intercept.",
        intercept_counted="{p}",
    )
    sheet.ask(
        "df",
        "Error df",
        "How many degrees of freedom has {SSE}?",
        "{n} - {p}",
        "Count the rows, and take away one for each coefficient.",
        n_for_n_minus_p="{n}",
        n_minus_1_for_n_minus_p="{n} - 1",
    )
    sums.ask_variance(sheet)
    sums.ask_f(sheet)
    return sheet.draft("{fit}, with {given_sse}. Complete the analysis of variance table.")


def _hypothesis(dice: Dice, notation: Notation) -> ProblemDraft:
    sample = measured_line(dice, 5)
    x, (level, slope) = sample.data.layout.columns[1], sample.coefficients
    at = dice.roll(max(2, x[0]), x[-1])
    sheet = fitted_sheet(sample, notation)
    sheet.let(at=at, claimed=level + slope * at + dice.pick([-4, -3, -2, 2, 3, 4]), C="[1, {at}]")
    sheet.ask(
        "gap",
        "g",
        "Write H₀ as C{beta} = d, with C = [1  {at}]. Find the gap g = C{betahat} − d.",
        "{C} {betahat} - {claimed}",
        "Put the estimates in place of the true coefficients, and take away d.",
        claim_left_out="{C} {betahat}",
    )
    sheet.steps("xtx", "xtx_inv")
    sheet.ask(
        "gap_scale",
        "C({X}{T}{X})⁻¹C{T}",
        "Find C({X}{T}{X})⁻¹C{T}, the variance of the gap in units of σ².",
        "{C} inv({X}{T}{X}) {C}{T}",
        "Multiply the inverse by C{T}, and then C by the result.",
        covariance_left_out="{C} diag(diag(inv({X}{T}{X}))) {C}{T}",
    )
    sums.ask_variance(sheet, "{sse_value}")
    sheet.ask(
        "f_ratio",
        "F",
        "Find the F statistic.",
        "{gap}^2/({variance} {gap_scale})",
        "With one constraint, F is the square of the gap, over the gap’s estimated variance.",
        variance_left_out="{gap}^2/{gap_scale}",
        length_for_square="abs({gap})/sqrt({variance} {gap_scale})",
    )
    return sheet.draft(
        "{fit}, with {given_sse}. Test H₀: {true_level} + {at}{true_slope} = {claimed}."
    )


def _likelihood(dice: Dice, notation: Notation) -> ProblemDraft:
    sheet = fitted_sheet(measured_line(dice, 5), notation)
    sheet.steps("sse")
    sheet.ask(
        "likeliest_variance",
        "σ̂²",
        "Find the maximum likelihood estimate of σ².",
        "{SSE}/{n}",
        "The likelihood is highest at the plain mean of the squared residuals.",
        unbiased_for_likeliest="{SSE}/{df}",
    )
    sheet.ask(
        "log_likelihood",
        "ℓ",
        "Find the log-likelihood at its highest, with natural logarithms.",
        "-({n}/2) (log(2 π {likeliest_variance}) + 1)",
        "It is −({n}/2) ln(2πσ²) − {SSE}/(2σ²). At the estimate, the last term is {n}/2.",
        common_logarithm="-({n}/2) (log(2 π {likeliest_variance})/log(10) + 1)",
    )
    sheet.ask(
        "akaike",
        "AIC",
        "Find AIC = −2ℓ + 2k, where k counts every parameter that was estimated, as R does.",
        "-2 {log_likelihood} + 2 ({p} + 1)",
        "The parameters are the coefficients, and σ² too.",
        variance_not_counted="-2 {log_likelihood} + 2 {p}",
    )
    return sheet.draft("{fit}. Suppose that the errors are independent and normal.")


SKILLS = (
    of_statistics("sums-of-squares", "Sums of squares and R²", ("squares",), _squares, FIT),
    of_statistics("error-variance", "Estimating σ²", ("uncertainty",), _error_variance, FIT),
    of_statistics(
        "standard-errors", "Standard errors", ("uncertainty",), _standard_errors, FIT_AND_SSE
    ),
    of_statistics("likelihood", "Maximum likelihood", ("likelihood",), _likelihood, FIT),
    of_statistics("t-test", "A t test for the slope", ("distributions",), _t_test, FIT_AND_SSE),
    of_statistics(
        "slope-interval", "An interval for the slope", ("intervals",), _slope_interval, SUMMARY
    ),
    of_statistics("prediction", "Confidence or prediction", ("intervals",), _prediction, SUMMARY),
    of_statistics(
        "anova-table", "The ANOVA table", ("distributions", "squares"), _anova_table, FIT_AND_SSE
    ),
    of_statistics("hypothesis", "A linear hypothesis", ("hypothesis",), _hypothesis, FIT_AND_SSE),
)
