"""The projection of y onto col(X)."""
