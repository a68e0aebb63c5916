"""The one cache of everything that is derived from a fit."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, TypeVarTuple

from hatmatrix.errors import UserError

_MOST_PER_FUNCTION = 8
"""A drag asks one function about a new value in every frame, and never returns to the old."""

_T = TypeVar("_T")
_Inputs = TypeVarTuple("_Inputs")


@dataclass(eq=False, slots=True)
class _Kept:
    inputs: tuple[object, ...]
    value: Any = None
    refusal: UserError | None = None
    is_used: bool = True


class Results:
    """The values of pure functions, each kept under the inputs that it was worked out from.

    Inputs are compared with ==, which for a `Fit` is identity. So a result lasts for exactly as
    long as what it really depends on, and nobody has to say when it is out of date.
    """

    def __init__(self) -> None:
        self._kept: dict[object, list[_Kept]] = {}

    def has(self, function: Callable[[*_Inputs], object], *inputs: *_Inputs) -> bool:
        return self._find(function, inputs) is not None

    def get(self, function: Callable[[*_Inputs], _T], *inputs: *_Inputs) -> _T:
        """A UserError is a result too, and is raised each time."""
        kept = self._find(function, inputs)
        if kept is None:
            kept = _Kept(inputs)
            try:
                kept.value = function(*inputs)
            except UserError as error:
                kept.refusal = error
            self._kept[function] = [kept, *self._kept.get(function, ())][:_MOST_PER_FUNCTION]
        # Inputs that are only equal to these may be holding on to a whole earlier fit.
        kept.inputs, kept.is_used = inputs, True
        if kept.refusal:
            raise kept.refusal.with_traceback(None)
        value: _T = kept.value
        return value

    def forget_unused(self) -> None:
        """Let go of whatever has not been asked for since the last call, so memory stays flat."""
        used = {key: [k for k in found if k.is_used] for key, found in self._kept.items()}
        self._kept = {key: found for key, found in used.items() if found}
        for found in self._kept.values():
            for kept in found:
                kept.is_used = False

    def _find(self, function: object, inputs: tuple[object, ...]) -> _Kept | None:
        for kept in self._kept.get(function, ()):
            if kept.inputs == inputs:
                return kept
        return None
