"""A fit in a few short facts, in each course's words."""

from hatmatrix.notation import Course, Notation, NumberStyle, counted
from hatmatrix.notation.alike import alike, grouped, trimmed
from hatmatrix.plotdata.wording import Wording
from hatmatrix.regression import Fit, Undefined

_MOST_COEFFICIENTS = 4
_MOST_COLUMNS_EXPLAINED = 6


def size_facts(fit: Fit, left_out: int, notation: Notation) -> list[str]:
    if notation.course is Course.LINEAR_ALGEBRA:
        note = f" ({counted(left_out, 'row')} left out)" if left_out else ""
        return [notation.say("{X} is {rows:,} × {columns}", rows=fit.n, columns=fit.p) + note]
    note = f" ({left_out:,} left out)" if left_out else ""
    return [counted(fit.n, "row") + note, counted(fit.p, "column")]


def rank_fact(fit: Fit, style: NumberStyle) -> str:
    shown = fit.dependencies[:1] if fit.p <= _MOST_COLUMNS_EXPLAINED else ()
    return f"rank {fit.rank}" + "".join(f" ({dependency.text(style)})" for dependency in shown)


def solution_facts(fit: Fit, notation: Notation, style: NumberStyle) -> list[str]:
    exact, say = fit.residuals.exact, notation.say
    precision = "exact" if exact else "≈ about 40 digits"
    solution = [_solution(fit, notation, style)] if fit.p <= _MOST_COEFFICIENTS else []
    if notation.course is Course.LINEAR_ALGEBRA and fit.is_ordinary:
        place = say("{y} is not in col({X})" if fit.sse else "{y} is in col({X})")
        length = Wording(notation, style).length(say("{e}"), fit.sse, exact)
        return [place, *solution, length, precision]
    squares = say("{e}{T}W{e}" if fit.is_weighted else "{e}{T}{e}")
    sse = f"{squares} {grouped(trimmed(fit.sse, exact, style).equated)}"
    if isinstance(fit.r_squared, Undefined) or notation.course is Course.LINEAR_ALGEBRA:
        return [precision, *solution, sse]
    name = "R²" if fit.centred else "uncentred R²"
    return [precision, *solution, sse, f"{name} {style.numeral(fit.r_squared, exact).equated}"]


def _solution(fit: Fit, notation: Notation, style: NumberStyle) -> str:
    beta = alike([fit.beta[j, 0] for j in range(fit.p)], fit.exact, style)
    sign = "≈" if any(numeral.rounded for numeral in beta) else "="
    is_unique = fit.full_rank or fit.ridge
    name = notation.say("{betahat}" if is_unique else "one of many solutions: {betahat}")
    return f"{name} {sign} ({', '.join(numeral.bare for numeral in beta)})"
