"""The goals that courses set. A new goal is one more record."""

from typing import NamedTuple

from hatmatrix.notation import Course, Notation

_STATISTICS = (Course.STATISTICS,)
_LINEAR_ALGEBRA = (Course.LINEAR_ALGEBRA,)


class Goal(NamedTuple):
    """Something to prove. Its texts are templates for `Notation.say`."""

    title: str
    claim: str
    between: str
    """The lines between its two sides in one proof, joined by equals signs."""

    courses: tuple[Course, ...] = tuple(Course)


PROJECTION_GOALS = (
    Goal(
        "The normal equations hold",
        "{X}{T}{X}{betahat} = {X}{T}{y}",
        "{X}{T}{X}({X}{T}{X})⁻¹{X}{T}{y}",
    ),
    Goal("{H} projects {y}", "{yhat} = {H}{y}", "{X}{betahat} = {X}({X}{T}{X})⁻¹{X}{T}{y}"),
    Goal("I − {H} leaves the error", "{e} = (I − {H}){y}", "{y} − {yhat} = {y} − {H}{y}"),
    Goal(
        "{H} is symmetric",
        "{H}{T} = {H}",
        "({X}({X}{T}{X})⁻¹{X}{T}){T} = {X}(({X}{T}{X})⁻¹){T}{X}{T} = {X}({X}{T}{X})⁻¹{X}{T}",
    ),
    Goal(
        "{H} is idempotent",
        "{H}² = {H}",
        "{X}({X}{T}{X})⁻¹{X}{T}{X}({X}{T}{X})⁻¹{X}{T} = {X}({X}{T}{X})⁻¹{X}{T}",
    ),
    Goal("{H} keeps the columns of {X}", "{H}{X} = {X}", "{X}({X}{T}{X})⁻¹{X}{T}{X}"),
    Goal("I − {H} is symmetric", "(I − {H}){T} = I − {H}", "I − {H}{T}"),
    Goal("I − {H} is idempotent", "(I − {H})² = I − {H}", "I − 2{H} + {H}{H}"),
    Goal("I − {H} removes the columns of {X}", "(I − {H}){X} = 0", "{X} − {H}{X}"),
    Goal("The two projections are orthogonal", "{H}(I − {H}) = 0", "{H} − {H}{H}"),
    Goal(
        "{e} is orthogonal to the columns",
        "{X}{T}{e} = 0",
        "{X}{T}({y} − {X}{betahat}) = {X}{T}{y} − {X}{T}{X}{betahat}",
    ),
    Goal("{e} projects to zero", "{H}{e} = 0", "{H}(I − {H}){y}"),
    Goal("Projecting twice changes nothing", "{H}{yhat} = {yhat}", "{H}{H}{y} = {H}{y}"),
    Goal("{e} is orthogonal to {yhat}", "{yhat}{T}{e} = 0", "{betahat}{T}{X}{T}{e}"),
    Goal(
        "Pythagoras",
        "‖{y}‖² = ‖{yhat}‖² + ‖{e}‖²",
        "‖{yhat} + {e}‖² = {yhat}{T}{yhat} + 2{yhat}{T}{e} + {e}{T}{e}",
    ),
)
_FURTHER_GOALS = (
    Goal(
        "A short cut to {SSE}",
        "{SSE} = {y}{T}{y} − {betahat}{T}{X}{T}{y}",
        "({y} − {X}{betahat}){T}({y} − {X}{betahat})"
        " = {y}{T}{y} − 2{betahat}{T}{X}{T}{y} + {betahat}{T}{X}{T}{X}{betahat}",
        _STATISTICS,
    ),
    Goal(
        "{SSE} is a quadratic form",
        "{SSE} = {y}{T}(I − {H}){y}",
        "{e}{T}{e} = {y}{T}(I − {H}){T}(I − {H}){y}",
        _STATISTICS,
    ),
    Goal(
        "The trace of {H}",
        "tr({H}) = {p}",
        "tr({X}({X}{T}{X})⁻¹{X}{T}) = tr(({X}{T}{X})⁻¹{X}{T}{X})",
    ),
    Goal("The trace of I − {H}", "tr(I − {H}) = {n} − {p}", "tr(I) − tr({H})"),
    Goal(
        "With an intercept, the residuals add to zero",
        "1{T}{e} = 0",
        "1{T}(I − {H}){y} = (1{T} − 1{T}{H}){y}",
        _STATISTICS,
    ),
    Goal("Centring is idempotent", "(I − J/{n})² = I − J/{n}", "I − 2J/{n} + JJ/{n}²", _STATISTICS),
    Goal(
        "The gradient of the squared error",
        "∇‖{y} − {X}{beta}‖² = 2{X}{T}{X}{beta} − 2{X}{T}{y}",
        "∇({y}{T}{y} − 2{beta}{T}{X}{T}{y} + {beta}{T}{X}{T}{X}{beta})",
    ),
)
MOMENT_GOALS = (
    Goal(
        "{betahat} is unbiased",
        "E({betahat}) = {beta}",
        "E(({X}{T}{X})⁻¹{X}{T}{y}) = ({X}{T}{X})⁻¹{X}{T}E({y}) = ({X}{T}{X})⁻¹{X}{T}{X}{beta}",
        _STATISTICS,
    ),
    Goal(
        "The residuals have mean zero",
        "E({e}) = 0",
        "(I − {H})E({y}) = (I − {H}){X}{beta}",
        _STATISTICS,
    ),
    Goal(
        "The variance of {betahat}",
        "Var({betahat}) = σ²({X}{T}{X})⁻¹",
        "Var(({X}{T}{X})⁻¹{X}{T}{y}) = ({X}{T}{X})⁻¹{X}{T}Var({y}){X}({X}{T}{X})⁻¹",
        _STATISTICS,
    ),
    Goal(
        "The variance of the fitted values",
        "Var({yhat}) = σ²{H}",
        "{H} Var({y}) {H}{T} = σ² {H}{H}{T}",
        _STATISTICS,
    ),
    Goal(
        "The variance of the residuals",
        "Var({e}) = σ²(I − {H})",
        "Var((I − {H}){y}) = (I − {H})Var({y})(I − {H}){T} = σ²(I − {H})(I − {H})",
        _STATISTICS,
    ),
    Goal(
        "The expectation of {SSE}",
        "E({SSE}) = ({n} − {p})σ²",
        "E({y}{T}(I − {H}){y}) = σ² tr(I − {H}) + {beta}{T}{X}{T}(I − {H}){X}{beta}",
        _STATISTICS,
    ),
)
_LATER_GOALS = (
    Goal(
        "{betahat} and {e} are uncorrelated",
        "Cov({betahat}, {e}) = 0",
        "Cov(({X}{T}{X})⁻¹{X}{T}{y}, (I − {H}){y}) = σ²({X}{T}{X})⁻¹{X}{T}(I − {H}){T}",
        _STATISTICS,
    ),
    Goal("A reflection undoes itself", "(2{H} − I)² = I", "4{H}{H} − 4{H} + I", _LINEAR_ALGEBRA),
    Goal("Q keeps lengths", "‖Q{beta}‖² = ‖{beta}‖²", "{beta}{T}Q{T}Q{beta}", _LINEAR_ALGEBRA),
    Goal("{X}{T}{X} from QR", "{X}{T}{X} = R{T}R", "R{T}Q{T}QR", _LINEAR_ALGEBRA),
    Goal(
        "{H} from QR",
        "{H} = QQ{T}",
        "{X}({X}{T}{X})⁻¹{X}{T} = QR(R{T}R)⁻¹R{T}Q{T}",
        _LINEAR_ALGEBRA,
    ),
    Goal(
        "{betahat} from QR",
        "{betahat} = R⁻¹Q{T}{y}",
        "({X}{T}{X})⁻¹{X}{T}{y} = (R{T}R)⁻¹R{T}Q{T}{y}",
        _LINEAR_ALGEBRA,
    ),
)
GOALS = (*PROJECTION_GOALS, *_FURTHER_GOALS, *MOMENT_GOALS, *_LATER_GOALS)


def goals_for(notation: Notation) -> list[Goal]:
    """Those of its course, in its letters."""
    offered = (goal for goal in GOALS if notation.course in goal.courses)
    say = notation.say
    return [Goal(say(g.title), say(g.claim), say(g.between), g.courses) for g in offered]
