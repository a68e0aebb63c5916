"""Paints the pictures that `plotdata` makes. It needs a theme, and knows nothing of a workspace."""

# qtpy must precede pyqtgraph, which then uses the same binding.
import qtpy  # noqa: F401
