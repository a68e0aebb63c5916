"""The derivation, the hat matrix, and two fits compared."""

from hatmatrix.ui.panes.compare import ComparePane
from hatmatrix.ui.panes.derivation import DerivationPane
from hatmatrix.ui.panes.hat import HatPane

__all__ = ["ComparePane", "DerivationPane", "HatPane"]
