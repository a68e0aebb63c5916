"""Lessons' expressions and typed lines to Typst, LaTeX and plain text, and Typst to pictures.

The names here are loaded when they are asked for, so that `trees` can be used without SymPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hatmatrix.typeset.dialect import Dialect
    from hatmatrix.typeset.engine import Engine, Look
    from hatmatrix.typeset.letters import Context
    from hatmatrix.typeset.numbers import Spot
    from hatmatrix.typeset.plain import Plain
    from hatmatrix.typeset.printer import Printer
    from hatmatrix.typeset.typst import Typst

__all__ = ["Context", "Dialect", "Engine", "Look", "Plain", "Printer", "Spot", "Typst"]

_HOMES = {"Context": "letters", "Look": "engine", "Spot": "numbers"}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, name.lower())}"), name)
