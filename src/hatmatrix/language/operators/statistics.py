"""Functions of each entry, summaries of a column, and the t, F, normal and χ² distributions."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any, cast

from flint import arb, ctx, fmpq

from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.tables import identity
from hatmatrix.language import elementary, scalars
from hatmatrix.language.effort import spend
from hatmatrix.language.faults import DoesNotExist, Misfit, Refusal
from hatmatrix.language.fitting import Fitter
from hatmatrix.language.operators.rules import (
    as_column,
    by_entries,
    from_parts,
    length_of,
    like_operand,
    number_of_values,
    of_numbers,
    of_values,
)
from hatmatrix.language.scalars import Entry
from hatmatrix.language.sizes import SCALAR, Dimensions
from hatmatrix.language.tree import Builtin, Form, Tree
from hatmatrix.language.values import MatrixValue

_DIGITS = 15
"""Of a probability or a quantile, which are found in double precision."""

_BISECTIONS = 62
_MOST_DEGREES = 10**7

Tail = Callable[..., float]
"""P(|T| > x) or P(F > x), for x ≥ 0 and then the degrees of freedom."""


def _of_each(
    spellings: tuple[str, ...], of_balls: Callable[[arb], arb], of_formulas: Callable[[Any], Any]
) -> Builtin:
    def value(matrix: MatrixValue) -> MatrixValue:
        spend(25 * matrix.shape[0] * matrix.shape[1])
        return matrix.entrywise(lambda entry: elementary.applied(of_balls, of_formulas, entry))

    shape = by_entries(like_operand)
    return Builtin(spellings[0], spellings, ("x",), shape, of_values(value), bare=True)


def _total(vector: MatrixValue) -> Entry:
    if frame := vector.frames[0]:
        ones = Matrix(identity(frame.width), frame).column(0)
        return (MatrixValue.of(ones).T @ vector).entry
    return sum(vector.flat(), fmpq(0))


def _centred_product(u: MatrixValue, v: MatrixValue) -> Entry:
    """Σ(uᵢ − ū)(vᵢ − v̄)."""
    u, v = as_column(u), as_column(v)
    totals = [_total(vector) for vector in (u, v)]
    return (u.T @ v).entry - totals[0] * totals[1] / u.shape[0]


def _deviation(vector: MatrixValue) -> Entry:
    if max(vector.shape) < 2:
        raise DoesNotExist("A standard deviation needs two numbers or more.")
    return scalars.square_root(_centred_product(vector, vector) / (max(vector.shape) - 1))


def _correlation(u: MatrixValue, v: MatrixValue) -> Entry:
    spread = _centred_product(u, u) * _centred_product(v, v)
    if not spread:
        raise DoesNotExist("A constant has no correlation.")
    return _centred_product(u, v) / scalars.square_root(spread)


def _paired(fitter: Fitter, *vectors: Tree) -> Dimensions:
    for vector in vectors:
        length_of(fitter, vector)
    fitter.same(Misfit.ENTRYWISE, vectors)
    return SCALAR


def _extreme(choose: Callable[..., Entry]) -> Builtin:
    def value(*values: MatrixValue) -> Entry:
        entries = [entry for each in values for entry in each.flat()]
        if not entries:
            raise DoesNotExist("There are no entries.")
        return choose(entries, key=scalars.approximate)

    name, shape = choose.__name__, by_entries(from_parts(lambda fitter, *parts: SCALAR))
    return Builtin(name, (name,), ("v", "…"), shape, number_of_values(value))


def _f_tail(x: fmpq, above: fmpq | int, below: fmpq) -> float:
    from hatmatrix.regression.distributions import f_tail

    return f_tail(x, cast(int, above), cast(int, below))


def _chi_squared_tail(x: fmpq, degrees: fmpq) -> float:
    with ctx.workprec(256):
        return float((arb(x) / 2).gamma_upper(arb(degrees) / 2, regularized=1))


def _tail_effort(degrees: tuple[fmpq, ...]) -> float:
    return 30 + 3 * math.sqrt(float(min(degrees) if len(degrees) > 1 else 1))


@lru_cache(maxsize=256)
def _quantile(tail: Tail, degrees: tuple[fmpq, ...], wanted: float) -> float:
    """The x > 0 with this tail, by bisection of log x. Marking asks for one many times over."""
    low, high = -300.0, 300.0
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        is_below = tail(fmpq(*math.exp(middle).as_integer_ratio()), *degrees) > wanted
        low, high = (middle, high) if is_below else (low, middle)
    return math.exp(low)


def _distribution(
    name: str, degrees: tuple[str, ...], tail: Tail, symmetric: bool, example: str = ""
) -> tuple[Builtin, Builtin]:
    """Its probability and quantile functions, with R's names and arguments."""

    def arguments(values: tuple[MatrixValue, ...]) -> tuple[fmpq, tuple[fmpq, ...], bool]:
        first, *rest = (scalars.approximate(value.entry) for value in values)
        if not all(1 <= count <= _MOST_DEGREES for count in rest[: len(degrees)]):
            raise DoesNotExist(f"Degrees of freedom lie between 1 and {_MOST_DEGREES:,}.")
        return first, tuple(rest[: len(degrees)]), rest[len(degrees) :] != [0]

    def probability(*values: MatrixValue) -> MatrixValue:
        x, counts, lower = arguments(values)
        spend(_tail_effort(counts))
        if abs(x) > 10**100:
            x = fmpq(10**100 if x > 0 else -(10**100))
        if symmetric:
            half = fmpq(*(tail(abs(x), *counts) / 2).as_integer_ratio())
            return _rounded(1 - half if (x > 0) == lower else half)
        upper = fmpq(*(tail(x, *counts) if x > 0 else 1.0).as_integer_ratio())
        return _rounded(1 - upper if lower else upper)

    def quantile(*values: MatrixValue) -> MatrixValue:
        level, counts, lower = arguments(values)
        if not 0 < level < 1:
            raise DoesNotExist("A probability here lies between 0 and 1, as 0.975 does.")
        if min(level, 1 - level) < fmpq(1, 10**20):
            raise Refusal("A probability here is at least 10⁻²⁰ from 0 and from 1.")
        upper = 1 - level if lower else level
        if symmetric and 2 * upper == 1:
            return MatrixValue.number(0)
        spend(_BISECTIONS * (150 + _tail_effort(counts)))
        x = _quantile(tail, counts, float(2 * min(upper, 1 - upper) if symmetric else upper))
        return _rounded(fmpq(*(-x if symmetric and 2 * upper > 1 else x).as_integer_ratio()))

    title = name.upper() if name == "f" else name
    listed = [
        ("p", "q", probability, f"The probability below q, in the {title} distribution", "2"),
        ("q", "p", quantile, f"The quantile of the {title} distribution", "0.975"),
    ]
    first, second = (
        Builtin(
            prefix + name, (prefix + name,), (parameter, *degrees, "lower.tail?"), of_numbers,
            of_values(value), summary=summary if example else "",
            example=f"{prefix}{name}({at}, {example})" if example else "",
        )
        for prefix, parameter, value, summary, at in listed
    )  # fmt: skip
    return first, second


def _rounded(number: fmpq) -> MatrixValue:
    return MatrixValue.number(scalars.rounded(number), _DIGITS)


ROOT = Builtin(
    "sqrt",
    ("sqrt", "Sqrt"),
    ("x",),
    by_entries(like_operand),
    of_values(lambda matrix: matrix.entrywise(scalars.square_root)),
    form=Form.ROOT,
    bare=True,
    summary="The square root, of each entry",
    example="sqrt(24)",
)
ARCCOSINE = _of_each(("acos", "arccos"), arb.acos, lambda sympy: sympy.acos)
FUNCTIONS = (
    ROOT,
    Builtin(
        "abs",
        ("abs",),
        ("x",),
        by_entries(like_operand),
        of_values(lambda matrix: matrix.entrywise(elementary.absolute)),
    ),
    _of_each(("log", "ln"), arb.log, lambda sympy: sympy.log),
    _of_each(("exp",), arb.exp, lambda sympy: sympy.exp),
    _of_each(("sin",), arb.sin, lambda sympy: sympy.sin),
    _of_each(("cos",), arb.cos, lambda sympy: sympy.cos),
    _of_each(("tan",), arb.tan, lambda sympy: sympy.tan),
    ARCCOSINE,
    *map(_extreme, (min, max)),
    Builtin("sd", ("sd",), ("v",), from_parts(_paired), number_of_values(_deviation)),
    Builtin("cor", ("cor",), ("u", "v"), from_parts(_paired), number_of_values(_correlation)),
    *_distribution("t", ("df",), lambda x, df: _f_tail(x * x, 1, df), True, "4"),
    *_distribution("f", ("df1", "df2"), _f_tail, False, "2, 10"),
    *_distribution("norm", (), lambda x: math.erfc(float(x) / math.sqrt(2)), True),
    *_distribution("chisq", ("df",), _chi_squared_tail, False),
)
