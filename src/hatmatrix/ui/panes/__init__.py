"""The panes that are made of typeset mathematics."""

from hatmatrix.ui.panes.derivation import DerivationPane
from hatmatrix.ui.panes.hat import HatPane

__all__ = ["DerivationPane", "HatPane"]
