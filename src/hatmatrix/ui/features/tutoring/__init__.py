"""Check my work, and practice problems."""

from hatmatrix.ui.features.tutoring.tutoring import Tutoring

__all__ = ["Tutoring"]
