"""Exact linear algebra that knows nothing of regression."""
