"""Tasks that suit any data, for an instructor to choose from."""

from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.notation import Notation
from hatmatrix.practice.hand_calculation import hand_tasks
from hatmatrix.practice.skills import eliminating, inference, singular, spaces, sums
from hatmatrix.practice.skills.sheet import TaskList
from hatmatrix.practice.wording import is_linear_algebra


def task_library(notation: Notation) -> tuple[Task, ...]:
    """The nine steps with row reduction among them, and then others for the course."""
    tasks, reductions, steps = TaskList(notation), TaskList(notation), hand_tasks(notation)
    eliminating.ask_normal_reduction(reductions)
    eliminating.ask_inverse_reduction(reductions)
    eliminating.ask_system_reduction(reductions)
    eliminating.ask_full_reductions(reductions)
    if not is_linear_algebra(notation):
        _inference(tasks)
        _diagnostics(tasks)
    _bases(tasks)
    return (*steps[:2], *reductions.tasks, *steps[2:], *tasks.tasks)


def _inference(tasks: TaskList) -> None:
    tasks.let(df="({n} - rank({X}))", model_df="(rank({X}) - 1)", upper="0.975")
    sums.ask_total(tasks)
    sums.ask_explained(tasks)
    sums.ask_r_squared(tasks)
    sums.ask_variance(tasks)
    tasks.ask(
        "adjusted_r_squared",
        "Adjusted R²",
        "Find the adjusted R².",
        "1 - {variance}/({SST}/({n} - 1))",
        "It is R² with each sum of squares divided by its degrees of freedom.",
        routes=["1 - (1 - {r_squared}) ({n} - 1)/{df}"],
        sums_for_mean_squares="{r_squared}",
    )
    inference.ask_deviation(tasks)
    sums.ask_f(tasks, may_be_line=True)
    inference.ask_standard_errors(tasks)
    tasks.ask(
        "t_ratios",
        "t",
        "Find each coefficient’s t statistic.",
        "{betahat} ./ {standard_errors}",
        "Divide each coefficient by its standard error.",
        AnswerForm.LIST,
        variance_for_s="{betahat} ./ diag({covariance})",
        ratio_inverted="{standard_errors} ./ {betahat}",
    )
    tasks.let(margin="qt(0.975, {df})*{standard_errors}", rough="qnorm(0.975)*{standard_errors}")
    tasks.let(narrow="qt(0.95, {df})*{standard_errors}", of_n="qt(0.975, {n})*{standard_errors}")
    tasks.ask(
        "intervals",
        "95% intervals",
        "Find a 95% confidence interval for each coefficient: a row of its lower and upper ends.",
        "[{betahat} - {margin}, {betahat} + {margin}]",
        "Go t* standard errors to each side, where t* has the degrees of freedom of s².",
        one_tail="[{betahat} - {narrow}, {betahat} + {narrow}]",
        n_for_n_minus_p="[{betahat} - {of_n}, {betahat} + {of_n}]",
        z_for_t="[{betahat} - {rough}, {betahat} + {rough}]",
        multiplier_left_out="[{betahat} - {standard_errors}, {betahat} + {standard_errors}]",
    )


def _diagnostics(tasks: TaskList) -> None:
    tasks.let(rest="(1 - diag({H}))")
    tasks.ask(
        "deleted_residuals",
        "d",
        "Find each row’s leave-one-out residual.",
        "{e} ./ {rest}",
        "Divide each residual by 1 − {h}ᵢᵢ.",
        AnswerForm.LIST,
        other_share="{e} ./ diag({H})",
        multiplied_for_divided="{e} .* {rest}",
        studentised_root="{e} ./ sqrt{rest}",
    )
    tasks.ask(
        "press",
        "PRESS",
        "Find PRESS, the sum of the squared leave-one-out residuals.",
        "norm({deleted_residuals})^2",
        "Square each leave-one-out residual, and add.",
        length_for_square="norm({deleted_residuals})",
    )
    tasks.ask(
        "studentised_residuals",
        "r",
        "Find each row’s (internally) studentised residual.",
        "{e} ./ sqrt({variance}*{rest})",
        "Divide each residual by its own standard error, the root of s²(1 − {h}ᵢᵢ).",
        AnswerForm.LIST,
        variance_for_s="{e} ./ ({variance}*{rest})",
    )
    tasks.ask(
        "cooks_distances",
        "D",
        "Find each row’s Cook’s distance.",
        "({deleted_residuals} .* {deleted_residuals} .* diag({H}))/(rank({X}) {variance})",
        "It is the squared leave-one-out residual times the leverage, over {p}s².",
        AnswerForm.LIST,
    )


def _bases(tasks: TaskList) -> None:
    tasks.ask(
        "distance",
        "‖{e}‖",
        "Find the distance from {y} to the column space of {X}.",
        "norm({e})",
        "It is the length of {e}.",
        root_forgotten="norm({e})^2",
    )
    tasks.ask(
        "orthogonal",
        "U",
        "Find an orthogonal basis by Gram–Schmidt on the columns of {X}, in order. Give it as the "
        "columns of a matrix, each at any scale.",
        "gs({X})",
        "From each column, take its projections onto the new columns before it.",
        AnswerForm.DIRECTION,
        projection_left_out="{X}",
    )
    tasks.ask(
        "orthonormal",
        "Q",
        "Apply Gram–Schmidt to the columns of {X}, in order, and give the orthonormal Q.",
        "unit(gs({X}))",
        "From each column, take its projections onto the new columns before it. Then divide each "
        "by its length.",
        projection_left_out="unit({X})",
        length_left="{orthogonal}",
    )
    tasks.ask(
        "triangle",
        "R",
        "Find the upper triangular R for which {X} = QR.",
        "{orthonormal}{T}{X}",
        "R is Q{T}{X}.",
        triangle_transposed="{X}{T}{orthonormal}",
    )
    spaces.ask_column_space(tasks)
    spaces.ask_row_space(tasks)
    spaces.ask_null_space(tasks)
    spaces.ask_left_null_space(tasks)
    spaces.ask_general_solution(tasks)
    singular.ask_eigenvalues(tasks)
    singular.ask_singular_values(tasks)
    singular.ask_pseudoinverse(
        tasks,
        "pinv({X})",
        "With independent columns it is ({X}{T}{X})⁻¹{X}{T}. In general it is VΣ⁻¹U{T}.",
    )
