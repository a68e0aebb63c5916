"""Sums, products, transposes, inverses and powers."""

import math
from collections.abc import Callable, Sequence
from functools import reduce
from typing import TYPE_CHECKING

from flint import fmpq

from hatmatrix import limits
from hatmatrix.language import elementary, framed, linear
from hatmatrix.language import tree as trees
from hatmatrix.language.effort import check_bits, spend
from hatmatrix.language.faults import DoesNotExist, Misfit, Refusal
from hatmatrix.language.fitting import Fitter, Openness
from hatmatrix.language.operators.rules import from_parts, of_values, shaped
from hatmatrix.language.scalars import Entry
from hatmatrix.language.sizes import ONE, Dimensions
from hatmatrix.language.tree import (
    Apply,
    Builtin,
    Form,
    HandMethod,
    Identifier,
    NumberLiteral,
    Role,
    Tree,
)
from hatmatrix.language.values import MatrixValue

if TYPE_CHECKING:
    from hatmatrix.language.environment import Environment

_MEANS = ("ybar", "xbar")


def _fit_sum(fitter: Fitter, tree: Apply) -> Tree:
    parts = list(map(fitter.fit, tree.parts))
    shapes = [fitter.shape(part) for part in parts]
    vector = next((s for s in shapes if s.rows != ONE and not fitter.openness(s.rows)), None)
    if vector and vector.columns == ONE:
        parts = [_spread(fitter, part, vector) for part in parts]
    fitter.same(Misfit.SUM, parts)
    return shaped(tree, parts, parts[0].shape)


def _spread(fitter: Fitter, term: Tree, shape: Dimensions) -> Tree:
    """A mean or an intercept among vectors stands for each entry, as in y − ȳ."""
    inner = (term.parts_of(NEGATIVE) or (term,))[0]
    head = inner.parts[0] if isinstance(inner, Apply) and inner.parts else inner
    is_mean = isinstance(inner, Apply) and inner.operator.name == "mean"
    is_named = isinstance(head, Identifier) and head.key in (*_MEANS, "beta", "betahat")
    is_entry = inner is head or (isinstance(inner, Apply) and inner.operator.form is Form.SUBSCRIPT)
    is_typed = isinstance(inner, NumberLiteral) and not fitter.scope.is_general
    if not fitter.is_number(term) or not (is_mean or (is_named and is_entry) or is_typed):
        return term
    spread = PRODUCT(inner, ONES().changed(shape=shape)).changed(shape=shape, written=inner)
    return spread if inner is term else NEGATIVE(spread).changed(shape=shape)


def _fit_negative(fitter: Fitter, tree: Apply) -> Tree:
    part = fitter.fit(tree.parts[0])
    return shaped(tree, [part], part.shape)


def _fit_product(fitter: Fitter, tree: Apply) -> Tree:
    from hatmatrix.language.operators.products import fit_product

    return fit_product(fitter, tree)


def _product(*factors: MatrixValue) -> MatrixValue:
    """Numbers last, since they may hold letters, and otherwise from the narrower end."""
    matrices = [factor for factor in factors if not factor.is_number]
    numbers = [factor for factor in factors if factor.is_number]
    if len(matrices) > 2 and matrices[-1].shape[1] < matrices[0].shape[0]:
        matrices = [reduce(lambda right, left: (left @ right).checked(), reversed(matrices))]
    groups = [reduce(_multiplied, group) for group in (matrices, numbers) if group]
    return reduce(MatrixValue.__matmul__, groups)


def _multiplied(a: MatrixValue, b: MatrixValue) -> MatrixValue:
    return (a @ b).checked()


def _fit_power(fitter: Fitter, tree: Apply) -> Tree:
    base, exponent = fitter.firm(fitter.fit(tree.parts[0])), fitter.number(tree.parts[1])
    rows, columns = fitter.shape(base)
    if fitter.entrywise and columns == ONE != rows:
        written = shaped(tree, [base, exponent], base.shape)
        return written.changed(operator=ENTRYWISE_POWER, written=written)
    return shaped(tree, [base, exponent], fitter.square(base, Misfit.POWER))


def _power(base: MatrixValue, exponent: MatrixValue) -> MatrixValue:
    count = exponent.entry
    if base.is_number:
        digits = min(base.digits, exponent.digits)
        return MatrixValue.number(elementary.power(base.entry, count), digits)
    if not isinstance(count, fmpq) or count.q != 1:
        diagonal = linear.diagonal(base).flat()
        if not linear.diagonal_matrix(diagonal).equals(base):
            raise Refusal("A power that is not a whole number needs a diagonal matrix here.")
        powers = [elementary.power(entry, count) for entry in diagonal]
        return linear.diagonal_matrix(powers, base.digits)
    if abs(count) > limits.POWER:
        raise Refusal(f"A power can be at most {limits.POWER:,} in size.")
    if not count:
        return linear.unit(base.shape[0])
    result = base = linear.inverse(base) if count < 0 else base
    for bit in bin(abs(int(count)))[3:]:
        check_bits(2 * max(map(framed.bits, result.terms.values()), default=0))
        result = result @ result
        result = result @ base if bit == "1" else result
    return result


def _power_degree(tree: Apply, degrees: Sequence[float]) -> float:
    exponent = tree.parts[1]
    if isinstance(exponent, NumberLiteral) and exponent.value.q == 1 and exponent.value < 100:
        return degrees[0] * int(exponent.value) if exponent.value else 0
    return math.inf if any(degrees) else 0


def _entrywise_shape(fitter: Fitter, a: Tree, b: Tree) -> Dimensions:
    if fitter.is_number(a) or fitter.is_number(b):
        return b.shape if fitter.is_number(a) else a.shape
    fitter.same(Misfit.ENTRYWISE, (a, b))
    return a.shape


def _entrywise(name: str, symbol: str, function: Callable[[Entry, Entry], Entry]) -> Builtin:
    def value(a: MatrixValue, b: MatrixValue) -> MatrixValue:
        if a.is_number or b.is_number:
            number, rest = (b.entry, a) if b.is_number else (a.entry, b)
            return rest.entrywise(
                lambda entry: function(entry, number) if rest is a else function(number, entry)
            )
        spend(a.shape[0] * a.shape[1] * 2)
        rows = [list(map(function, *pair)) for pair in zip(a.rows(), b.rows(), strict=True)]
        return MatrixValue.from_rows(rows, min(a.digits, b.digits))

    degree = {"∘": trees.multilinear, ".^": _power_degree}.get(symbol, trees.nonlinear)
    shape = from_parts(_entrywise_shape)
    return Builtin(
        name, shape=shape, value=of_values(value), form=Form.INFIX, symbol=symbol, degree=degree
    )


def _quotient(top: Entry, bottom: Entry) -> Entry:
    if not bottom:
        raise DoesNotExist("This divides by zero.")
    return top / bottom


def _fit_ones(fitter: Fitter, tree: Apply) -> Tree:
    sizes = [fitter.size_in(part) for part in _sizes_in(tree)]
    if not sizes:
        has_ones = tree.operator in (ONES, ALL_ONES)
        rows = fitter.length_of_ones() if has_ones else fitter.open(Openness.SPARE)
        sizes = [rows] if tree.operator is ONES else [rows, rows]
    default = sizes[0] if tree.operator in (IDENTITY, ALL_ONES) else ONE
    return tree.changed(shape=Dimensions(*[*sizes, default][:2]))


def _sizes_in(tree: Apply) -> Sequence[Tree]:
    """numpy's ones((n, 1)) has its sizes in a list."""
    listed = tree.parts[0] if len(tree.parts) == 1 else None
    if isinstance(listed, Apply) and listed.operator.form is Form.MATRIX:
        return [part for row in listed.parts if isinstance(row, Apply) for part in row.parts][:2]
    return tree.parts


def _identity(environment: "Environment", tree: Apply) -> MatrixValue:
    rows, columns = environment.dimensions(tree.shape)
    if rows != columns:
        raise DoesNotExist("An identity matrix is square.")
    return environment.identity(rows)


def _sized(
    name: str, symbol: str, entry: int | None, spellings: tuple[str, ...] = (), **listing: str
) -> Builtin:
    def filled(environment: "Environment", tree: Apply) -> MatrixValue:
        return environment.filled(tree.shape, entry or 0)

    value = _identity if entry is None else filled
    form, parameters = Form.LETTER, ("n", "m?")
    summary, example = listing.get("summary", ""), listing.get("example", "")
    return Builtin(
        name, spellings, parameters, _fit_ones, value, None, form, symbol,
        summary=summary, example=example,
    )  # fmt: skip


def is_index(tree: Tree) -> bool:
    return isinstance(tree, Identifier) and tree.role is Role.INDEX


SUM = Builtin(
    "plus",
    shape=_fit_sum,
    value=of_values(lambda *terms: reduce(MatrixValue.__add__, terms)),
    form=Form.SUM,
    degree=trees.linear,
)
NEGATIVE = Builtin(
    "negative",
    shape=_fit_negative,
    value=of_values(MatrixValue.__neg__),
    form=Form.NEGATIVE,
    degree=trees.linear,
)
PRODUCT = Builtin(
    "times",
    shape=_fit_product,
    value=of_values(_product),
    form=Form.PRODUCT,
    degree=trees.multilinear,
    working=HandMethod.PRODUCT,
)
"""Once it is fitted, its factors are numbers, and matrices that chain."""

RECIPROCAL = Builtin(
    "over",
    shape=lambda f, tree: shaped(
        tree, [f.number(tree.parts[0], Misfit.DIVISOR)], Dimensions(ONE, ONE)
    ),
    value=of_values(linear.inverse),
    form=Form.RECIPROCAL,
)
"""The factor that /x is in a product."""

TRANSPOSE = Builtin(
    "transpose",
    ("t", "transpose", "Transpose"),
    shape=from_parts(lambda fitter, matrix: matrix.shape.T, vectors=True),
    value=of_values(lambda matrix: matrix.T),
    form=Form.TRANSPOSE,
    degree=trees.linear,
    summary="The transpose, also typed A' or A^T",
    example="[1 2; 3 4]'",
)
INVERSE = Builtin(
    "inverse",
    ("inv", "inverse", "Inverse", "Inv"),
    shape=from_parts(lambda fitter, matrix: fitter.square(matrix, Misfit.INVERSE)),
    value=of_values(linear.inverse),
    form=Form.SUPERSCRIPT,
    symbol="-1",
    summary="The inverse, also typed A^-1",
    example="inv([1 2; 3 4])",
    working=HandMethod.INVERSE,
)
POWER = Builtin(
    "power",
    ("matrix_power",),
    ("A", "k"),
    _fit_power,
    of_values(_power),
    form=Form.POWER,
    degree=_power_degree,
)
ENTRYWISE_PRODUCT = _entrywise("entrywise product", "∘", lambda a, b: a * b)
ENTRYWISE_QUOTIENT = _entrywise("entrywise quotient", "⊘", _quotient)
ENTRYWISE_POWER = _entrywise("entrywise power", ".^", elementary.power)
IDENTITY = _sized(
    "identity",
    "I",
    None,
    ("eye", "identity"),
    summary="The identity. A bare I takes the size that fits",
    example="I(3)",
)
ONES = _sized(
    "ones",
    "1",
    1,
    ("ones",),
    summary="A column of ones, or a matrix of them. A bare 1 or J takes the size that fits",
    example="ones(3)",
)
ALL_ONES = _sized("J", "J", 1)
ZEROS = _sized("zeros", "0", 0, ("zeros",))
