"""Getting work in and out of the tutor: opening, saving, and recovery after a crash."""

from hatmatrix.ui.filing.filing import Filing

__all__ = ["Filing"]
