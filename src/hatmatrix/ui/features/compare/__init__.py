"""Two fits side by side."""
