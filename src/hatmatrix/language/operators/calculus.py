"""Gradients, by central differences. Those are exact for a quadratic, and need no rule for each
operator. For anything else the step is tiny, and the result is rounded.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from flint import fmpq

from hatmatrix.errors import TextError
from hatmatrix.language import linear
from hatmatrix.language.effort import spend
from hatmatrix.language.faults import Misfit, Refusal, ShapeError
from hatmatrix.language.fitting import Fitter
from hatmatrix.language.operators.indexing import INDEX, SUBSCRIPT
from hatmatrix.language.operators.rules import (
    BLANK,
    length_of,
    shaped,
)
from hatmatrix.language.sizes import ONE, SCALAR, Dimensions
from hatmatrix.language.tree import Apply, Builtin, Form, Identifier, Tree
from hatmatrix.language.values import MatrixValue

if TYPE_CHECKING:
    from hatmatrix.language.environment import Environment

_FEW_ROWS = 50
_TINY_STEP = fmpq(1, 2**80)


def _fit_gradient(fitter: Fitter, tree: Apply) -> Tree:
    function, by = (fitter.firm(fitter.fit(part)) for part in tree.parts)
    if not isinstance(_entry_of(by)[0], Identifier):
        raise TextError("A gradient is with respect to a name, as in grad(f, u).", by.span.start)
    if fitter.is_number(function) or fitter.is_number(by):
        shape = by.shape if fitter.is_number(function) else function.shape
    elif ONE in fitter.shape(function):
        shape = Dimensions(length_of(fitter, by), length_of(fitter, function))
    elif fitter.match(function.shape, SCALAR):
        shape = by.shape
    else:
        raise ShapeError(Misfit.GRADIENT, function)
    return shaped(tree, [function, by], shape)


def _entry_of(by: Tree) -> Sequence[Tree]:
    """The variable, and the row and the column if just one entry of it is meant."""
    return by.parts_of(SUBSCRIPT) or by.parts_of(INDEX) or (by,)


def in_letters_from_numbers(
    environment: "Environment",
    function: Callable[[MatrixValue], MatrixValue],
    vector: MatrixValue,
    degree: float,
) -> MatrixValue:
    """function(vector). With many rows, Xβ in letters is too long to write out, so a function
    that is at most quadratic is found from its values at a few vectors of numbers."""
    numbers = environment.scope.numbers
    has_many_rows = numbers and numbers.fit and numbers.fit.n > _FEW_ROWS
    if not (vector.lettered and has_many_rows and degree <= 2):
        return function(vector)
    letters = vector.flat()
    units = [environment.unit_at(len(letters), 1, k, 0) for k in range(len(letters))]
    total = level = function(units[0].times(0))
    ups = [function(unit) - level for unit in units]
    for j, letter in enumerate(letters):
        down = function(-units[j]) - level if degree > 1 else -ups[j]
        terms = [(ups[j] - down, letter / 2), (ups[j] + down, letter * letter / 2)]
        for k in range(j) if degree > 1 else ():
            both = function(units[j] + units[k]) - level - ups[j] - ups[k]
            terms.append((both, letter * letters[k]))
        total = sum((value.times(factor) for value, factor in terms if not value.is_zero()), total)
    return total


def _gradient(environment: "Environment", tree: Apply) -> MatrixValue:
    variable = _entry_of(tree.parts[1])[0]
    assert isinstance(variable, Identifier)
    degree = environment.degree(tree.parts[0], {variable})

    def at(value: MatrixValue) -> MatrixValue:
        return _differences(environment.where({variable: value}), tree, degree)

    return in_letters_from_numbers(environment, at, environment.value(variable), degree - 1)


def _differences(environment: "Environment", tree: Apply, degree: float) -> MatrixValue:
    function, by = tree.parts
    variable, *place = _entry_of(by)
    assert isinstance(variable, Identifier)
    at, is_exact = environment.value(variable), degree <= 2
    if at.lettered and not is_exact:
        raise Refusal("With letters, only what is linear or quadratic has its gradient worked out.")
    step = fmpq(1) if is_exact else _TINY_STEP
    function = environment.hoisted(function, variable)
    rows, columns = at.shape
    places = [(i, j) for i in range(rows) for j in range(columns)]
    if place:
        environment.value(by)
        i, j = (environment.value(index).whole("An index") - 1 for index in place)
        places = [(i, j)]
    spend(len(places) * (100 + rows * columns))
    slopes = []
    for i, j in places:
        nudge = environment.unit_at(rows, columns, i, j).times(step)
        up, down = (
            environment.where({variable: v}).value(function) for v in (at + nudge, at - nudge)
        )
        slopes.append((up - down).times(1 / (2 * step)))
    if len(slopes) == 1 and by.shape == SCALAR:
        result = slopes[0]
    elif slopes[0].is_number:
        flat = [slope.entry for slope in slopes]
        result = MatrixValue.from_rows([flat[i * columns : (i + 1) * columns] for i in range(rows)])
    else:
        result = linear.beside([s if s.shape[1] == 1 else s.T for s in slopes]).T
    return result if is_exact else replace(result.rounded(), digits=20)


GRADIENT = Builtin(
    "grad",
    ("grad", "gradient", "nabla", "diff"),
    ("f", "u?"),
    _fit_gradient,
    _gradient,
    form=Form.GRADIENT,
    degree=lambda tree, degrees: degrees[0],
    binds=True,
    bare=True,
    summary="The gradient with respect to β, or to the vector that is named second",
    example="grad(e'e)",
)
HESSIAN = Builtin(
    "hessian",
    ("hessian", "Hess"),
    ("f", "u?"),
    expand=lambda f, *by: GRADIENT(GRADIENT(f, *by or [BLANK()]), *by or [BLANK()]),
)
FUNCTIONS = (GRADIENT, HESSIAN)
