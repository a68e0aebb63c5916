"""The singular value decomposition, the ellipse that it describes, and the pseudoinverse."""

from collections.abc import Sequence
from functools import cache, lru_cache

from sympy import Identity, Integer

from hatmatrix.algebra import Expression, T, chain, equation, inv, over, plus, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import (
    Beside,
    SquaredLength,
    length,
    named,
    over_roots,
    pseudoinverse,
    unfactored,
    value,
)
from hatmatrix.algebra.subspaces import OrthogonalBasis, Padded
from hatmatrix.algebra.symbols import H, X, y
from hatmatrix.lessons.basis import KEPT, WHOLE
from hatmatrix.lessons.dependent import shortest_solution
from hatmatrix.lessons.phrases import Xbeta, XtX, is_short, say
from hatmatrix.lessons.singular_values import (
    MOST_BY_HAND,
    Kind,
    decomposition,
    eigenvalue,
    eigenvector_lines,
    kinds_of,
    needs_few_columns,
    singular_value,
    singular_value_steps,
    unit_columns,
)
from hatmatrix.lessons.step import Finding, Obstacle, Step, section
from hatmatrix.lessons.subspaces import left_null_basis
from hatmatrix.regression import Fit

_MOST_PIECES = 3


def obstacle(fit: Fit) -> Obstacle | None:
    return needs_few_columns(fit, "circle-to-ellipse")


def steps(fit: Fit) -> Sequence[Step]:
    kinds = kinds_of(fit)
    short = is_short(fit) and fit.p <= MOST_BY_HAND
    is_square = fit.n == fit.p == fit.rank
    return [
        *singular_value_steps(fit.p, kinds),
        *_factors(fit.p, kinds, short),
        *_ellipse(fit.rank, fit.full_rank),
        *_pseudoinverse(fit.rank, fit.full_rank, short),
        *(_full(fit.rank, fit.rank < fit.n, not fit.full_rank) if short and not is_square else ()),
    ]


@lru_cache(maxsize=16)
def _factors(p: int, kinds: tuple[Kind, ...], short: bool) -> tuple[Step, ...]:
    rank, unit = len(kinds), Identity(s.rank)
    svd = decomposition(rank)
    (U, Sigma, V), here = svd.letters, svd.numbers
    u, v, sigma = svd.u(s.j), svd.v(s.j), svd.any_singular_value
    names = {"U": U, "Sigma": Sigma, "V": V, "u": u, "v": v, "sigma": sigma}
    product = times(U, Sigma, T(V))
    each = range(rank if p <= MOST_BY_HAND else 0)
    pieces = plus(*(times(singular_value(k), svd.u(k), T(svd.v(k))) for k in range(rank)))

    def left_vector(k: int) -> list[Expression]:
        working = times(svd.shrinking(k), value(X), unit_columns(svd.vectors[k]))
        return [svd.u(k), *([working] if short else []), unit_columns(times(X, svd.vectors[k]))]

    steps = (
        Step(
            say(
                "For each of those eigenvalues, solve for an eigenvector {v}, and divide it by its"
                " length to make a unit vector. Either sign will do.",
                **names,
            ),
            [equation(times(XtX, v), times(svd.any_eigenvalue, v))],
            [line for k in each for line in eigenvector_lines(k, p, kinds)],
            focus=("X",),
        ),
        Step(
            say("They are the columns of {V}: an orthonormal basis of the row space.", **names),
            [equation(times(T(V), V), unit)],
            [equation(V, here.V)],
            focus=("X",),
        ),
        Step(
            say("{X} stretches {v} to the length {sigma}. Dividing by that gives {u}.", **names),
            [
                equation(SquaredLength(times(X, v)), times(T(v), XtX, v), svd.any_eigenvalue),
                equation(u, times(over(1, sigma), X, v)),
            ],
            [equation(*left_vector(k)) for k in each],
            focus=("X",),
        ),
        Step(
            say(
                "Put these in {U}, and the singular values down the diagonal of {Sigma}. The"
                " columns of {U} are perpendicular too: an orthonormal basis of {col}.",
                **names,
            ),
            [
                equation(times(X, V), times(U, Sigma)),
                equation(times(T(U), U), times(inv(Sigma), T(V), XtX, V, inv(Sigma)), unit),
            ],
            [equation(U, here.U), equation(Sigma, here.Sigma)],
            focus=("X",),
        ),
        Step(
            say(
                "{VVt} projects onto the row space, so it leaves the rows of {X} as they are. This"
                " is the singular value decomposition, or SVD, in its reduced form.",
                VVt=times(V, T(V)),
            ),
            [
                equation(X, times(X, V, T(V)), product),
                *([equation(X, pieces)] if rank <= _MOST_PIECES else []),
            ],
            [equation(product, times(here.U, here.Sigma, svd.transposed_right), value(X))]
            if short
            else [],
            focus=("X",),
        ),
    )
    shown = [equation(*pair) for pair in zip(svd.letters, here, strict=True)] if short else []
    return section("The three factors", [equation(X, product), *shown], steps)


@cache
def _ellipse(rank: int, full_rank: bool) -> tuple[Step, ...]:
    svd, last = decomposition(rank), rank - 1
    U, Sigma, V = svd.letters
    axis = equation(times(X, svd.v(s.j)), times(svd.any_singular_value, svd.u(s.j)))
    most = chain(SquaredLength(Xbeta), "≤", times(eigenvalue(0), SquaredLength(s.beta)))
    flat = "" if full_rank else " What lies in the null space is flattened to zero."
    steps = (
        Step(
            say(
                "Read {product} from the right. {Vt} measures a vector along each {v}, {Sigma}"
                " stretches each part, and {U} lays it along {u}." + flat,
                product=times(U, Sigma, T(V)),
                Vt=T(V),
                Sigma=Sigma,
                U=U,
                u=svd.u(s.j),
                v=svd.v(s.j),
            ),
            [axis],
            focus=("X",),
        ),
        Step(
            say(
                (
                    "So a circle of unit vectors becomes an ellipse, whose half-axes are singular"
                    " values."
                    if rank > 1
                    else "With one singular value, the ellipse is only a piece of a line."
                )
                + " No vector is stretched more than {first} is.",
                first=svd.v(0),
            ),
            [
                *(
                    equation(length(times(X, svd.v(k))), singular_value(k))
                    for k in sorted({0, last})
                ),
                *([most] if rank > 1 or not full_rank else []),
            ],
            focus=("X",),
        ),
    )
    return section("The circle and its ellipse", [axis], steps)


@cache
def _pseudoinverse(rank: int, full_rank: bool, short: bool) -> tuple[Step, ...]:
    svd = decomposition(rank)
    (U, Sigma, V), here = svd.letters, svd.numbers
    rows = times(T(X), KEPT.X)
    meaning = (
        times(WHOLE.inverse, T(X))
        if full_rank
        else times(rows, inv(times(T(rows), rows)), T(KEPT.X))
    )
    inverse = pseudoinverse(meaning, X)
    solution = s.betahat if full_rank else shortest_solution()
    formula = equation(inverse, times(V, inv(Sigma), T(U)))
    projection = equation(H, times(U, T(U)))
    working = times(here.V, svd.inverse_stretches, svd.transposed_left)
    steps = (
        Step(
            say("The columns of {U} are an orthonormal basis of {col}, so {H} is simple.", U=U),
            [projection],
            [
                equation(H, *([times(here.U, svd.transposed_left)] if short else []), value(H)),
            ],
            focus=("X",),
            finds=Finding.HAT,
        ),
        Step(
            say(
                "Undo the three factors in reverse order. That gives the pseudoinverse. Its square"
                " roots cancel."
            ),
            [formula],
            [equation(inverse, *([working] if short else []), value(inverse))],
            focus=("X",),
        ),
        Step(
            say(
                "It undoes {X} as far as anything can. One way round it projects onto {col}, and"
                " the other way onto the row space"
                + (", which here is the whole space." if full_rank else ".")
            ),
            [
                equation(times(X, inverse), times(U, T(U)), H),
                equation(
                    times(inverse, X), times(V, T(V)), *([Identity(s.p)] if full_rank else [])
                ),
                *([equation(inverse, meaning)] if full_rank else []),
            ],
            focus=("X",),
        ),
        Step(
            say(
                "So {X} takes {product} to the projection {yhat}, which makes it a least squares"
                " solution."
                + (
                    ""
                    if full_rank
                    else " Of infinitely many, it is the one in the row space: the shortest."
                ),
                product=times(inverse, y),
            ),
            [
                equation(times(X, inverse, y), times(H, y), s.yhat),
                equation(solution, times(inverse, y)),
            ],
            [
                equation(
                    solution, *([times(value(inverse), value(y))] if short else []), value(solution)
                )
            ],
            focus=("yhat",),
            finds=Finding.SOLUTION,
        ),
    )
    headline = [
        projection,
        equation(*formula.sides, *([value(inverse)] if short else [])),
        equation(solution, times(inverse, y), unfactored(solution)),
    ]
    return section("The pseudoinverse", headline, steps)


@cache
def _full(rank: int, has_left_null: bool, has_null: bool) -> tuple[Step, ...]:
    svd = decomposition(rank)

    def completed(columns: Expression, size: Expression, rest: Expression) -> Expression:
        return Beside(size, columns, OrthogonalBasis(size, rest.shape[1], rest))

    left = completed(svd.left, s.n, left_null_basis()) if has_left_null else svd.left
    right = completed(svd.right, s.p, s.N) if has_null else svd.right
    stretches = over_roots(
        Padded(s.n, s.p, svd.squares, s.n, s.p, Integer(0)),
        Padded(s.p, s.p, svd.squares, s.p, s.p, Integer(1)),
    )
    U, Sigma, V = svd.letters
    full = [unit_columns(left), stretches, unit_columns(right)]
    wide = [named(each.args[0], f"{letter}_full") for each, letter in zip(full, "UΣV", strict=True)]
    extras = [
        *(["{U} with an orthonormal basis of the left null space"] if has_left_null else []),
        *(["{V} with an orthonormal basis of the null space"] if has_null else []),
    ]
    product = equation(X, times(wide[0], wide[1], T(wide[2])))
    step = Step(
        say(
            f"Complete {', and '.join(extras)}. Pad {{Sigma}} with zeros to the shape of {{X}}, so"
            " that the new columns add nothing.",
            U=U,
            Sigma=Sigma,
            V=V,
        ),
        [product],
        [equation(*pair) for pair in zip(wide, full, strict=True)],
        focus=("X",),
    )
    remark = say("Many books make {U} and {V} square. The product is the same.", U=U, V=V)
    return section("The full SVD", (), [step], remark)
