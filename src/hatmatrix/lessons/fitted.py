"""From β̂ to ŷ, e and H."""

from functools import cache
from typing import NamedTuple

from sympy import Sum, ZeroMatrix

from hatmatrix.algebra import Expression, Line, T, entry, equation, minus, then, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import SquaredLength, bracket, row_of, unfactored, value
from hatmatrix.algebra.symbols import H, X, betahat, e, i, j, y, yhat
from hatmatrix.lessons.basis import WHOLE, Basis
from hatmatrix.lessons.phrases import I_minus_H, either, is_short, measured, say
from hatmatrix.lessons.step import Finding, Step, section
from hatmatrix.notation import Course
from hatmatrix.regression import Fit

_Xbetahat, _Hy = times(X, betahat), times(H, y)


class _Form(NamedTuple):
    """All that these steps depend on."""

    course: Course
    basis: Basis | None
    short: bool

    @classmethod
    def of(cls, course: Course, fit: Fit) -> "_Form":
        return cls(course, Basis.of(fit) if fit.rank else None, is_short(fit))

    @property
    def formula(self) -> Expression:
        return self.basis.hat if self.basis else ZeroMatrix(s.n, s.n)

    @property
    def heading(self) -> str:
        return either(self.course, "The hat matrix", "The projection matrix")

    @property
    def hat(self) -> Line:
        return equation(H, self.formula, *([value(H)] if self.short else []))


def hat_section(course: Course, fit: Fit) -> tuple[Step, ...]:
    """H first, and e from it."""
    return _hat_and_residuals(_Form.of(course, fit))


def projection_section(course: Course, fit: Fit) -> tuple[Step, ...]:
    """ŷ and e, without H."""
    return _projection(_Form.of(course, fit))


def projector_section(course: Course, fit: Fit) -> tuple[Step, ...]:
    """H, when ŷ is known."""
    return _projector(_Form.of(course, fit))


def _putting_back(form: _Form) -> Step:
    reason = either(
        form.course,
        "Put {betahat} back in, to get the fitted values.",
        "Put {betahat} back in, to get the projection {yhat} of {y}.",
    )
    if form.basis != WHOLE:
        reason += " Every solution gives the same {yhat}."
    return Step(
        say(reason),
        [equation(yhat, _Xbetahat, times(form.formula, y))],
        [then(yhat, times(value(X), value(betahat)), value(yhat))],
        focus=("X", "yhat"),
    )


def _naming(form: _Form) -> Step:
    reason = either(
        form.course,
        "What multiplies {y} is {H}, the hat matrix: it turns {y} into the fit, {yhat}.",
        "What multiplies {y} is the projection matrix {H}. It depends on {X} alone.",
    )
    return Step(
        say(reason),
        [equation(H, form.formula), equation(yhat, _Hy)],
        [equation(H, value(H)), equation(yhat, times(value(H), value(y)), value(yhat))],
        focus=("y", "yhat"),
        finds=Finding.HAT,
    )


def _leftover(course: Course, *forms: Expression) -> Step:
    reason = either(
        course,
        "The residuals are what the fit leaves over.",
        "The error {e} is what is left of {y}.",
    )
    return Step(
        say(reason),
        [equation(e, minus(y, yhat), *forms)],
        [then(e, minus(value(y), value(yhat)), value(e))],
        focus=("e",),
    )


def _right_angle(reason: str) -> Step:
    Xte = times(T(X), e)
    return Step(
        say(reason),
        [equation(Xte, minus(times(T(X), y), times(T(X), bracket(_Xbetahat))), s.zero_p)],
        [equation(Xte, times(value(T(X)), value(e)), value(Xte))],
        focus=("X", "e"),
    )


@cache
def _hat_and_residuals(form: _Form) -> tuple[Step, ...]:
    course, ete = form.course, times(T(e), e)
    projects = either(
        course,
        "{H} is also the projection matrix: {e} is at right angles to every column of {X}.",
        "It is at right angles to every column of {X}, which is what makes {yhat} a projection.",
    )
    weighs = either(
        course,
        "And the influence matrix: {h} is the pull of {source} on {target}.",
        "Each entry of {yhat} is a weighted sum: {h} is the weight of {source} in {target}.",
    )
    steps = (
        _putting_back(form),
        _naming(form),
        _leftover(course, minus(y, _Hy), times(I_minus_H, y)),
        _right_angle(projects),
        Step(
            say(weighs, h=entry(H, i, j), source=entry(y, j), target=entry(yhat, i)),
            [equation(entry(yhat, i), Sum(times(entry(H, i, j), entry(y, j)), (j, 0, s.last)))],
            [equation(entry(yhat, 0), times(value(row_of(H, 0)), value(y)), value(entry(yhat, 0)))],
            focus=("y", "yhat"),
        ),
    )
    headline = [
        form.hat,
        equation(yhat, _Hy),
        equation(e, times(I_minus_H, y)),
        either(course, equation(ete, value(ete)), measured(e)),
    ]
    return section(form.heading, headline, steps)


@cache
def _projection(form: _Form) -> tuple[Step, ...]:
    square = SquaredLength(e)
    steps = (
        _putting_back(form),
        _leftover(form.course),
        _right_angle("It is perpendicular to every column, as it was meant to be."),
        Step(
            say("The length of {e} is the distance from {y} to {col}."),
            [equation(square, times(T(e), e))],
            [equation(square, times(value(T(e)), value(e)), value(square)), measured(e)],
            focus=("e",),
        ),
    )
    headline = [
        equation(vector, formula, *([unfactored(vector)] if form.short else []))
        for vector, formula in [(yhat, _Xbetahat), (e, minus(y, yhat))]
    ]
    heading = either(form.course, "The fit and the residuals", "The projection and the error")
    return section(heading, [*headline, equation(square, value(square)), measured(e)], steps)


@cache
def _projector(form: _Form) -> tuple[Step, ...]:
    return section(form.heading, [form.hat], [_naming(form)])
