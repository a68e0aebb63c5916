"""The nine tasks of a least squares calculation by hand. Marks, hints and sheets come from here."""

from collections.abc import Callable

from hatmatrix.practice import routes
from hatmatrix.practice.task import AnswerForm, Task
from hatmatrix.practice.wording import CourseTemplate
from hatmatrix.practice.working import Route, Working, diagonal
from hatmatrix.regression import Fit, Matrix


def _hat_routes(part: Callable[[Matrix], Matrix]) -> tuple[Route, ...]:
    """X(XᵀX)⁻¹Xᵀ at once, or with either half written down first."""
    inverse = ("xtx_inv",)
    return (
        Route(inverse, lambda w: part(w["X"] @ w["xtx_inv"] @ w["X"].T)),
        Route(inverse, lambda w: part(w.rounded(w["X"] @ w["xtx_inv"]) @ w["X"].T), rounds=True),
        Route(inverse, lambda w: part(w["X"] @ w.rounded(w["xtx_inv"] @ w["X"].T)), rounds=True),
    )


def _less_explained(needs: tuple[str, ...], explained: Callable[[Working], Matrix]) -> Route:
    """yᵀy, less one of the ways to write ŷᵀŷ."""
    return Route(needs, lambda w: routes.total_squares(w) - explained(w))


def _squares(vector: Matrix) -> Matrix:
    return vector.T @ vector


_BOTH = ("xtx", "xty")
_TASKS = (
    Task(
        name="xtx",
        label=CourseTemplate("{X}{T}{X}"),
        asked=CourseTemplate("{X}{T}{X}"),
        shape=lambda fit: (fit.p, fit.p),
        right=lambda fit: fit.xtx,
        routes=(Route((), lambda w: _squares(w["X"])),),
        idea=CourseTemplate(
            "Each entry is one column of {X} times another: multiply in pairs, and add."
        ),
        guidance=lambda guide: guide.gram(),
    ),
    Task(
        name="xty",
        label=CourseTemplate("{X}{T}{y}"),
        asked=CourseTemplate("{X}{T}{y}"),
        shape=lambda fit: (fit.p, 1),
        right=lambda fit: fit.xty,
        routes=(Route((), lambda w: w["X"].T @ w["y"]),),
        idea=CourseTemplate(
            "Each entry is one column of {X} times {y}: multiply in pairs, and add."
        ),
        guidance=lambda guide: guide.right_side(),
        may_be_plain=True,
    ),
    Task(
        name="xtx_inv",
        label=CourseTemplate("({X}{T}{X})⁻¹"),
        asked=CourseTemplate("the inverse of {X}{T}{X}"),
        form=AnswerForm.INVERSE,
        shape=lambda fit: (fit.p, fit.p),
        right=lambda fit: fit.inverse,
        routes=(
            Route(("xtx",), routes.inverse),
            Route(("xtx",), routes.inverse_by_decimal_factor, rounds=True),
        ),
        idea=CourseTemplate(
            "Find the determinant first. Unless it is 0, divide the adjugate by it."
        ),
        guidance=lambda guide: guide.inverse(),
    ),
    Task(
        name="beta",
        label=CourseTemplate("{betahat}"),
        asked=CourseTemplate("the coefficients", "the least squares solution {betahat}"),
        form=AnswerForm.SOLUTION,
        shape=lambda fit: (fit.p, 1),
        right=lambda fit: fit.beta,
        routes=(
            Route(("xtx_inv", "xty"), lambda w: w["xtx_inv"] @ w["xty"]),
            Route(_BOTH, routes.solution_on_chosen_columns),
            Route(_BOTH, routes.back_substitution, reads_itself=True),
            Route(_BOTH, routes.back_substitution, reads_itself=True, rounds=True),
            Route(("xtx_inv", "xty"), lambda w: w.longhand(w["xtx_inv"], w["xty"]), rounds=True),
        ),
        idea=CourseTemplate("Solve the normal equations, {normal_equations}."),
        guidance=lambda guide: guide.solution(),
        may_be_plain=True,
    ),
    Task(
        name="fitted",
        label=CourseTemplate("{yhat}"),
        asked=CourseTemplate("the fitted values", "the projection {yhat}"),
        shape=lambda fit: (fit.n, 1),
        right=lambda fit: fit.fitted,
        routes=(
            Route(("beta",), lambda w: w["X"] @ w["beta"]),
            Route(("hat",), lambda w: w["hat"] @ w["y"]),
            Route(("residuals",), lambda w: w["y"] - w["residuals"]),
            Route(("beta",), lambda w: w.longhand(w["X"], w["beta"]), rounds=True),
            Route(("beta",), lambda w: w["X"] @ w.rounded(w["beta"]), rounds=True),
            Route(("hat",), lambda w: w.longhand(w["hat"], w["y"]), rounds=True),
        ),
        idea=CourseTemplate(
            "Put each row of {X} into the fitted equation.",
            "Combine the columns of {X}, with the entries of {betahat} as the weights.",
        ),
        guidance=lambda guide: guide.fitted(),
        one_scale=True,
    ),
    Task(
        name="residuals",
        label=CourseTemplate("{e}"),
        asked=CourseTemplate("the residuals", "the error {e}"),
        shape=lambda fit: (fit.n, 1),
        right=lambda fit: fit.residuals,
        routes=(
            Route(("fitted",), lambda w: w["y"] - w["fitted"]),
            Route(("beta",), lambda w: w["y"] - w["X"] @ w["beta"]),
            Route(("hat",), lambda w: w["y"] - w["hat"] @ w["y"]),
        ),
        idea=CourseTemplate(
            "A residual is what the fit leaves over: observed minus fitted.",
            "The error is what is left of {y} when its projection is taken away.",
        ),
        guidance=lambda guide: guide.residuals(),
        one_scale=True,
    ),
    Task(
        name="sse",
        label=CourseTemplate("{SSE}", "‖{e}‖²"),
        asked=CourseTemplate("their sum of squares", "its squared length"),
        form=AnswerForm.NUMBER,
        shape=lambda fit: (1, 1),
        right=lambda fit: Matrix.of([[fit.sse]], fit.exact),
        routes=(
            Route(("residuals",), lambda w: _squares(w["residuals"])),
            Route(("residuals",), lambda w: w["y"].T @ w["residuals"]),
            Route(("fitted",), lambda w: _squares(w["y"] - w["fitted"])),
            Route(("beta",), lambda w: _squares(w["y"] - w["X"] @ w["beta"])),
            _less_explained(("beta", "xty"), lambda w: w["beta"].T @ w["xty"]),
            _less_explained(("beta", "xtx"), lambda w: w["beta"].T @ w["xtx"] @ w["beta"]),
            _less_explained(("fitted",), lambda w: _squares(w["fitted"])),
            Route(("fitted",), lambda w: routes.unexplained(w, w["fitted"])),
            Route(("beta",), lambda w: routes.unexplained(w, routes.through_the_means(w))),
            Route(("beta",), lambda w: w["y"].T @ (w["y"] - routes.through_the_means(w))),
            Route(
                ("residuals",), lambda w: w.longhand(w["residuals"].T, w["residuals"]), rounds=True
            ),
            Route(("residuals",), lambda w: _squares(w.rounded(w["residuals"])), rounds=True),
        ),
        idea=CourseTemplate(
            "Square each residual, and then add.", "Square each entry of {e}, and then add."
        ),
        guidance=lambda guide: guide.squares(),
    ),
    Task(
        name="hat",
        label=CourseTemplate("{H}"),
        asked=CourseTemplate("the hat matrix", "the projection matrix {H}"),
        shape=lambda fit: (fit.n, fit.n),
        right=lambda fit: fit.hat,
        routes=_hat_routes(lambda hat: hat),
        idea=CourseTemplate(
            "This is the matrix that turns {y} into {yhat}. It is made from {X} alone."
        ),
        guidance=lambda guide: guide.hat(),
        one_scale=True,
    ),
    Task(
        name="leverage",
        label=CourseTemplate("{h}ᵢᵢ"),
        asked=CourseTemplate("the leverages", "its diagonal"),
        form=AnswerForm.LIST,
        shape=lambda fit: (fit.n, 1),
        right=lambda fit: Matrix.of([[value] for value in fit.leverages], fit.X.exact),
        routes=(Route(("hat",), lambda w: diagonal(w["hat"])), *_hat_routes(diagonal)),
        idea=CourseTemplate(
            "The leverages are the diagonal of {H}. They add up to the rank of {X}.",
            "Read down the diagonal of {H}. Its entries add up to the rank of {X}.",
        ),
        guidance=lambda guide: guide.diagonal(),
        one_scale=True,
    ),
)

TASKS = {task.name: task for task in _TASKS}
"""In the order in which they are asked."""

MARKING_ORDER = (*_TASKS[:4], *_TASKS[7:], *_TASKS[4:7])
"""H comes before ŷ, which can be worked out from it."""


def right_working(fit: Fit) -> Working:
    return Working.of(fit, {task.name: task.routes[0] for task in _TASKS})


def builds_on(task: Task) -> list[Task]:
    """The earlier tasks whose answers a student wants in view."""
    needs = task.routes[0].needs
    if task.form is AnswerForm.LIST:
        needs += task.routes[1].needs
    return [TASKS[name] for name in needs]
