"""Lessons' expressions and typed lines to Typst, LaTeX and plain text, and Typst to pictures.

The names here are loaded when they are asked for, so that `trees` can be used without SymPy.
"""

from typing import TYPE_CHECKING

from hatmatrix.lazy import names_on_demand

if TYPE_CHECKING:
    from hatmatrix.typeset.dialect import Dialect
    from hatmatrix.typeset.engine import Engine, Look
    from hatmatrix.typeset.letters import Context
    from hatmatrix.typeset.numbers import Spot
    from hatmatrix.typeset.plain import Plain
    from hatmatrix.typeset.printer import Printer
    from hatmatrix.typeset.typst import Typst
else:
    __getattr__ = names_on_demand(
        __name__,
        {
            "dialect": "Dialect",
            "engine": "Engine Look",
            "letters": "Context",
            "numbers": "Spot",
            "plain": "Plain",
            "printer": "Printer",
            "typst": "Typst",
        },
    )

__all__ = ["Context", "Dialect", "Engine", "Look", "Plain", "Printer", "Spot", "Typst"]
