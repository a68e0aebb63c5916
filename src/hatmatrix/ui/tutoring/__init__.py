"""Check my work, and practice problems."""

from hatmatrix.ui.tutoring.tutoring import Tutoring

__all__ = ["Tutoring"]
