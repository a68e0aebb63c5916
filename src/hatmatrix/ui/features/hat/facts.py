"""The mathematics that the hat matrix pane shows."""

from dataclasses import dataclass
from functools import cache, lru_cache

from sympy import Symbol, Trace

from hatmatrix.algebra import Expression, Line, T, entry, equation, minus, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import alias, decimals, row_of, value
from hatmatrix.algebra.weighting import W, inner
from hatmatrix.lessons import Prose
from hatmatrix.lessons.phrases import elided_sum
from hatmatrix.notation import Course


@dataclass(frozen=True, eq=False)
class HatFacts:
    """What is said of H, or of I − H, whatever the numbers."""

    written_out: Line
    identities: tuple[Line, ...]
    """Those that need X alone."""

    orthogonality: Line
    smoother: Prose
    trace: Line
    """These two stand in their place under ridge."""

    meaning: Prose


def _matrix(complement: bool) -> Expression:
    return minus(s.I, s.H) if complement else s.H


@cache
def hat_facts(complement: bool, course: Course, is_weighted: bool = False) -> HatFacts:
    matrix = _matrix(complement)
    symmetric = times(W, matrix) if is_weighted else matrix
    rank = minus(s.n, s.rank) if complement else s.rank
    identities = (
        equation(T(symmetric), symmetric),
        equation(times(matrix, matrix), matrix),
        equation(Trace(matrix), alias(rank, _rank_in_words(complement)), value(rank)),
    )
    result = s.e if complement else s.yhat
    diagonal = (
        ()
        if complement or course is Course.LINEAR_ALGEBRA
        else (" The marked diagonal entries, ", entry(s.H, s.i, s.i), ", are the leverages.")
    )
    meaning = (
        "Row ",
        s.i,
        " holds the weights that turn ",
        s.y,
        " into ",
        entry(result, s.i),
        ".",
        *diagonal,
    )
    orthogonality = equation(inner(s.X, s.e, is_weighted), s.zero_p)
    trace = equation(Trace(s.H), decimals(Trace(s.H)))
    smoother = ("With the penalty, ", s.H, " is a smoother and no projection:")
    written_out = equation(matrix, value(matrix))
    return HatFacts(written_out, identities, orthogonality, smoother, trace, meaning)


def _rank_in_words(complement: bool) -> Expression:
    return minus(s.n, Symbol("rank")) if complement else Symbol("rank")


@lru_cache(maxsize=32)
def weighted_sum(complement: bool, position: int, n: int) -> Line:
    """ŷᵢ = Σ hᵢⱼyⱼ, or eᵢ likewise, in the student's numbers."""
    matrix, result = _matrix(complement), entry(s.e if complement else s.yhat, position)

    def term(k: int) -> Expression:
        return times(value(entry(row_of(matrix, position), 0, k)), value(entry(s.y, k)))

    total = entry(times(row_of(matrix, position), s.y))
    return equation(result, elided_sum(n, term, total, most=8 if n <= 8 else 3), value(result))
