"""What `import hatmatrix` offers. The layers below are imported only when they are used."""

from typing import TYPE_CHECKING, Any

from hatmatrix.errors import UserError
from hatmatrix.export.result import FitResult
from hatmatrix.files import load
from hatmatrix.files.loading import weighted
from hatmatrix.regression import derive, fit_once

if TYPE_CHECKING:
    from hatmatrix.ui import TutorWidget

__all__ = ["FitResult", "calc", "fit", "show"]


def fit(
    data: object, formula: str | None = None, *, weights: object = None, ridge: object = None
) -> FitResult:
    """Fit a model exactly to a path, a mapping of columns or a data frame.

    `weights` is a column, arithmetic such as "1/x^2", or a number for each row. `ridge` is λ.
    Raises UserError, naming the cell, if the model needs a cell that is not a number.
    """
    loaded = weighted(load(data, formula), weights, ridge, is_guess=formula is None)
    return FitResult(fit_once(loaded.document))


def calc(line: str, data: object = None, formula: str | None = None) -> Any:
    """The exact value of a line of the calculator: a SymPy number or matrix, or true or false.

    Several lines may be given, one under another, and the last is returned. Raises UserError.
    """
    import sympy

    from hatmatrix.language import LineKind, Scope, calculate
    from hatmatrix.typeset.plain import Plain
    from hatmatrix.typeset.trees import TreeWriter

    is_free = data is None
    scope = Scope.free() if is_free else Scope.strictly_of(derive(load(data, formula).document))
    results = [r for r in calculate(line.splitlines(), scope) if r.kind is not LineKind.BLANK]
    if not results:
        raise UserError("The line is empty.")
    for result in results:
        if result.kind is LineKind.FAULT or (
            result is results[-1] and not result.value and not result.here
        ):
            raise UserError(TreeWriter(scope.notation).prose(result.message, Plain()))
    return results[-1].value.to_sympy() if results[-1].value else sympy.S(results[-1].holds)


def show(data: object = None, formula: str | None = None) -> "TutorWidget":
    """Open the tutor. Returns when it is closed, or at once under `%gui qt` or in a Qt program."""
    from hatmatrix.ui.shell.application import open_window

    return open_window(None if data is None else load(data, formula))
