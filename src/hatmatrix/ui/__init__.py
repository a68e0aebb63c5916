"""The tutor's widgets. qtpy comes first, so that pyqtgraph uses the binding that it chose."""

import qtpy  # noqa: F401

from hatmatrix.ui.tutor import TutorWidget

__all__ = ["TutorWidget"]
