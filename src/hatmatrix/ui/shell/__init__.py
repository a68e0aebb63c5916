"""What holds the features together: the application, the window and the tutor."""

# The order matters. Once PySide is loaded it reads the source of every module imported, so the
# large libraries go first. And qtpy precedes pyqtgraph, which then uses the same binding.
# ruff: noqa: F401, I001
import numpy
import hatmatrix.lessons
import hatmatrix.typeset
import qtpy
