"""The nine steps of a least squares calculation by hand."""

from collections.abc import Callable
from functools import cache

from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.notation import Notation
from hatmatrix.practice import routes
from hatmatrix.practice.hand_step import HandStep
from hatmatrix.practice.wording import CourseTemplate
from hatmatrix.practice.working import Route, Working, diagonal
from hatmatrix.regression import Matrix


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
_STEPS = (
    HandStep(
        name="xtx",
        answer="{X}{T}{X}",
        meanings=("X'X",),
        label=CourseTemplate("{X}{T}{X}"),
        asked=CourseTemplate("{X}{T}{X}"),
        right=lambda fit: fit.xtx,
        routes=(Route((), lambda w: _squares(w["X"])),),
        idea=CourseTemplate(
            "Each entry is one column of {X} times another: multiply in pairs, and add."
        ),
        guidance=lambda guide: guide.gram(),
    ),
    HandStep(
        name="xty",
        answer="{X}{T}{y}",
        meanings=("X'y",),
        label=CourseTemplate("{X}{T}{y}"),
        asked=CourseTemplate("{X}{T}{y}"),
        right=lambda fit: fit.xty,
        routes=(Route((), lambda w: w["X"].T @ w["y"]),),
        idea=CourseTemplate(
            "Each entry is one column of {X} times {y}: multiply in pairs, and add."
        ),
        guidance=lambda guide: guide.right_side(),
        may_be_plain=True,
    ),
    HandStep(
        name="xtx_inv",
        answer="inv({X}{T}{X})",
        meanings=("inv(X'X)",),
        label=CourseTemplate("({X}{T}{X})⁻¹"),
        asked=CourseTemplate("the inverse of {X}{T}{X}"),
        form=AnswerForm.INVERSE,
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
    HandStep(
        name="beta",
        answer="{betahat}",
        meanings=("betahat", "inv(X'X) X'y", "inv(X'X) (X'y)", "lstsq(X, y)"),
        label=CourseTemplate("{betahat}"),
        asked=CourseTemplate("the coefficients", "the least squares solution {betahat}"),
        form=AnswerForm.SOLUTION,
        right=lambda fit: fit.beta,
        routes=(
            Route(("xtx_inv", "xty"), lambda w: w["xtx_inv"] @ w["xty"]),
            Route(_BOTH, routes.solution_on_chosen_columns),
            Route(_BOTH, routes.back_substitution, reads_itself=True),
            Route(_BOTH, routes.back_substitution, reads_itself=True, rounds=True),
            Route(("xtx_inv", "xty"), lambda w: w.longhand(w["xtx_inv"], w["xty"]), rounds=True),
        ),
        idea=CourseTemplate("Solve the normal equations, {X}{T}{X}{betahat} = {X}{T}{y}."),
        guidance=lambda guide: guide.solution(),
        may_be_plain=True,
    ),
    HandStep(
        name="fitted",
        answer="{yhat}",
        meanings=("yhat", "X betahat", "H y", "X inv(X'X) X'y", "proj(y, X)"),
        label=CourseTemplate("{yhat}"),
        asked=CourseTemplate("the fitted values", "the projection {yhat}"),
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
    HandStep(
        name="residuals",
        answer="{e}",
        meanings=("e", "y - yhat", "y - X betahat", "y - H y", "(I - H) y"),
        label=CourseTemplate("{e}"),
        asked=CourseTemplate("the residuals", "the error {e}"),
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
    HandStep(
        name="sse",
        answer="{e}{T}{e}",
        meanings=("SSE", "e'e", "||e||^2", "||y - yhat||^2", "||y - X betahat||^2"),
        label=CourseTemplate("{SSE}", "‖{e}‖²"),
        asked=CourseTemplate("their sum of squares", "its squared length"),
        alone=CourseTemplate("the sum of squared residuals", "the squared length of the error"),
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
    HandStep(
        name="hat",
        answer="{H}",
        meanings=("H", "X inv(X'X) X'", "proj(X)"),
        label=CourseTemplate("{H}"),
        asked=CourseTemplate("the hat matrix", "the projection matrix {H}"),
        right=lambda fit: fit.hat,
        routes=_hat_routes(lambda hat: hat),
        idea=CourseTemplate(
            "This is the matrix that turns {y} into {yhat}. It is made from {X} alone."
        ),
        guidance=lambda guide: guide.hat(),
        one_scale=True,
    ),
    HandStep(
        name="leverage",
        answer="diag({H})",
        meanings=("diag(H)", "h"),
        label=CourseTemplate("{h}ᵢᵢ"),
        asked=CourseTemplate("the leverages", "its diagonal"),
        alone=CourseTemplate("the leverages", "the diagonal of {H}"),
        form=AnswerForm.LIST,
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

STEPS = {step.name: step for step in _STEPS}
"""In the order in which they are asked."""

MARKING_ORDER = (*_STEPS[:4], *_STEPS[7:], *_STEPS[4:7])
"""H comes before ŷ, which can be worked out from it."""


@cache
def hand_tasks(notation: Notation) -> tuple[Task, ...]:
    return tuple(step.task(notation) for step in _STEPS)
