"""SymPy expressions to Typst, LaTeX and plain text, and Typst to pictures."""

from hatmatrix.typeset.dialect import Dialect
from hatmatrix.typeset.engine import Engine, Look
from hatmatrix.typeset.letters import Context
from hatmatrix.typeset.numbers import Spot
from hatmatrix.typeset.plain import Plain
from hatmatrix.typeset.printer import Printer
from hatmatrix.typeset.typst import Typst

__all__ = ["Context", "Dialect", "Engine", "Look", "Plain", "Printer", "Spot", "Typst"]
