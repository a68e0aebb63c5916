"""From a transformed response, such as log y, back to the column as it was typed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from hatmatrix.plotdata.floats import Floats, floats
from hatmatrix.regression.design import Design
from hatmatrix.regression.scales import constant_of
from hatmatrix.syntax import Name, Node
from hatmatrix.syntax.tree import Binary, Call, Function, Operator, Option, unwrapped

_Function = Callable[[Floats], Floats]
_UNDOING: dict[Function, tuple[_Function, bool]] = {
    Function.LOG: (np.exp, False),
    Function.LOG2: (np.exp2, False),
    Function.LOG10: (partial(np.power, 10.0), False),
    Function.LOG1P: (np.expm1, False),
    Function.EXP: (np.log, True),
    Function.SQRT: (np.square, True),
}


@dataclass(frozen=True)
class InverseFunction:
    """Undoes a logarithm, an exponential or a power of one column."""

    column: Name
    undo: _Function
    positive_only: bool
    """Whether no value of the column gives a result below 0."""

    def of(self, heights: Floats, saturate: bool = False) -> Floats:
        """A height that no value gives is NaN, or with `saturate` counts as 0."""
        if self.positive_only:
            heights = np.where(heights < 0, 0.0 if saturate else np.nan, heights)
        with np.errstate(all="ignore"):
            return self.undo(heights)


def inverse_of(design: Design, response: Node | None = None) -> InverseFunction | None:
    """Of the response, if it has one. By default that is what is fitted, less any offset."""
    match unwrapped(response or design.response.term[0]):
        case Call(Function.LOG, Name() as column, (Option(_, base),)) if constant_of(base):
            return InverseFunction(column, partial(np.power, constant_of(base)), False)
        case Call(function, Name() as column, ()) if function in _UNDOING:
            return InverseFunction(column, *_UNDOING[function])
        case Call(Function.LOG, Binary(Operator.PLUS, Name() as column, added), ()) if (
            shift := constant_of(added)
        ):
            return InverseFunction(column, lambda heights: np.exp(heights) - shift, False)
        case Binary(Operator.OVER, top, Name() as column) if constant_of(top) == 1:
            return _of_power(design, column, -1)
        case Binary(Operator.POWER, Name() as column, power):
            return _of_power(design, column, constant_of(power))
    return None


def _of_power(design: Design, column: Name, power: float) -> InverseFunction | None:
    if not power or floats(design.typed(column.name)).min() < 0:
        return None
    return InverseFunction(column, lambda heights: heights ** (1 / power), True)
