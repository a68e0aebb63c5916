"""The goals that courses set. A new goal is one more record in GOALS."""

from typing import NamedTuple

from hatmatrix.notation import Course, Notation

_STATISTICS = (Course.STATISTICS,)
_LINEAR_ALGEBRA = (Course.LINEAR_ALGEBRA,)


class Goal(NamedTuple):
    """Something to prove. Its title and its claim are templates for `Notation.say`."""

    title: str
    claim: str
    courses: tuple[Course, ...] = tuple(Course)


GOALS = (
    Goal("The normal equations hold", "{X}{T}{X}{betahat} = {X}{T}{y}"),
    Goal("{H} projects {y}", "{yhat} = {H}{y}"),
    Goal("I − {H} leaves the error", "{e} = (I − {H}){y}"),
    Goal("{H} is symmetric", "{H}{T} = {H}"),
    Goal("{H} is idempotent", "{H}² = {H}"),
    Goal("{H} keeps the columns of {X}", "{H}{X} = {X}"),
    Goal("I − {H} is symmetric", "(I − {H}){T} = I − {H}"),
    Goal("I − {H} is idempotent", "(I − {H})² = I − {H}"),
    Goal("I − {H} removes the columns of {X}", "(I − {H}){X} = 0"),
    Goal("The two projections are orthogonal", "{H}(I − {H}) = 0"),
    Goal("{e} is orthogonal to the columns", "{X}{T}{e} = 0"),
    Goal("{e} projects to zero", "{H}{e} = 0"),
    Goal("Projecting twice changes nothing", "{H}{yhat} = {yhat}"),
    Goal("{e} is orthogonal to {yhat}", "{yhat}{T}{e} = 0"),
    Goal("Pythagoras", "‖{y}‖² = ‖{yhat}‖² + ‖{e}‖²"),
    Goal("A short cut to {SSE}", "{SSE} = {y}{T}{y} − {betahat}{T}{X}{T}{y}", _STATISTICS),
    Goal("{SSE} is a quadratic form", "{SSE} = {y}{T}(I − {H}){y}", _STATISTICS),
    Goal("The trace of {H}", "tr({H}) = {p}"),
    Goal("The trace of I − {H}", "tr(I − {H}) = {n} − {p}"),
    Goal("With an intercept, the residuals add to zero", "1{T}{e} = 0", _STATISTICS),
    Goal("Centring is idempotent", "(I − J/{n})² = I − J/{n}", _STATISTICS),
    Goal(
        "The gradient of the squared error",
        "∇‖{y} − {X}{beta}‖² = 2{X}{T}{X}{beta} − 2{X}{T}{y}",
    ),
    Goal("{betahat} is unbiased", "E({betahat}) = {beta}", _STATISTICS),
    Goal("The residuals have mean zero", "E({e}) = 0", _STATISTICS),
    Goal("The variance of {betahat}", "Var({betahat}) = σ²({X}{T}{X})⁻¹", _STATISTICS),
    Goal("The variance of the fitted values", "Var({yhat}) = σ²{H}", _STATISTICS),
    Goal("The variance of the residuals", "Var({e}) = σ²(I − {H})", _STATISTICS),
    Goal("{betahat} and {e} are uncorrelated", "Cov({betahat}, {e}) = 0", _STATISTICS),
    Goal("The expectation of {SSE}", "E({SSE}) = ({n} − {p})σ²", _STATISTICS),
    Goal("A reflection undoes itself", "(2{H} − I)² = I", _LINEAR_ALGEBRA),
    Goal("Q keeps lengths", "‖Q{beta}‖² = ‖{beta}‖²", _LINEAR_ALGEBRA),
    Goal("{X}{T}{X} from QR", "{X}{T}{X} = R{T}R", _LINEAR_ALGEBRA),
    Goal("{H} from QR", "{H} = QQ{T}", _LINEAR_ALGEBRA),
    Goal("{betahat} from QR", "{betahat} = R⁻¹Q{T}{y}", _LINEAR_ALGEBRA),
)


def goals_for(notation: Notation) -> list[Goal]:
    """Those of its course, in its letters."""
    offered = (goal for goal in GOALS if notation.course in goal.courses)
    return [
        Goal(notation.say(title), notation.say(claim), *rest) for title, claim, *rest in offered
    ]
