"""What `import hatmatrix` offers. The layers below are imported only when they are used."""

from typing import TYPE_CHECKING

from hatmatrix.export.result import FitResult
from hatmatrix.files import load
from hatmatrix.regression import derive

if TYPE_CHECKING:
    from hatmatrix.ui import TutorWidget

__all__ = ["FitResult", "fit", "show"]


def fit(data: object, formula: str | None = None) -> FitResult:
    """Fit a model exactly to a path, a mapping of columns or a data frame.

    Raises UserError, naming the cell, if the model needs a cell that is not a number.
    """
    return FitResult(derive(load(data, formula).document).strict_fit())


def show(data: object = None, formula: str | None = None) -> "TutorWidget":
    """Open the tutor. Returns when it is closed, or at once under `%gui qt` or in a Qt program."""
    from hatmatrix.ui.shell.application import open_window

    return open_window(None if data is None else load(data, formula))
