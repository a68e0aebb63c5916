"""Hat Matrix: least squares in matrix form, exactly.

Importing this package loads nothing heavy. `fit` needs no Qt, and `show` opens the tutor.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hatmatrix.errors import UserError

if TYPE_CHECKING:
    from hatmatrix.api import FitResult, calc, fit, show

__version__ = "0.1.0"
__all__ = ["FitResult", "UserError", "calc", "fit", "show"]


def __getattr__(name: str) -> Any:
    if name in __all__:
        return getattr(import_module("hatmatrix.api"), name)
    if name == "ui":
        return import_module("hatmatrix.ui")
    raise AttributeError(f"module 'hatmatrix' has no attribute {name!r}")
